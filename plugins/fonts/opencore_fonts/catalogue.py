"""The families of Google Fonts, and a search of them."""

from __future__ import annotations

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from opencore.errors import InvalidValueError, show, suggest

_WEIGHT_NAMES = ("Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black")
_LONGEST_QUERY = 100
_CATEGORY_WORDS = {"sans": "sans-serif", "mono": "monospace", "script": "handwriting", "handwritten": "handwriting"}


class Family(NamedTuple):
    name: str
    category: str
    variants: tuple[tuple[int, bool], ...]
    """The weight and slant of each static style."""
    scripts: tuple[str, ...]
    axes: dict[str, tuple[float, float]]
    licence: str

    @property
    def id(self) -> str:
        """Its name on npm, within a scope."""
        return self.name.lower().replace(" ", "-")

    @property
    def has_italics(self) -> bool:
        return any(italic for _, italic in self.variants)

    def summary(self) -> str:
        weights = sorted({weight for weight, _ in self.variants})
        low, high = self.axes.get("wght", (weights[0], weights[-1]))
        has_all = "wght" in self.axes or (len(weights) > 2 and len(weights) == (high - low) // 100 + 1)
        parts = [self.category, f"{low:g}-{high:g}" if has_all else " ".join(map(str, weights))]
        parts += ["italic"] if self.has_italics else []
        parts += [f"axes {' '.join(self.axes)}"] if self.axes else []
        return ", ".join(parts)


def style_of(weight: int, italic: bool) -> str:
    """As Figma spells the styles of Google's fonts."""
    name = _WEIGHT_NAMES[weight // 100 - 1]
    return name if not italic else "Italic" if weight == 400 else f"{name} Italic"


def key_of(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


@cache
def _rows() -> dict[str, list[Any]]:
    rows = orjson.loads(Path(__file__).with_name("catalogue.json").read_bytes())["families"]
    return {row[0].lower().replace(" ", ""): row for row in rows}


@cache
def _family(key: str) -> Family:
    name, category, variants, scripts, axes, licence = _rows()[key]
    weights = tuple(sorted((int(each[:3]), each.endswith("i")) for each in variants.split()))
    ranges = {tag: (low, high) for tag, (low, high) in axes.items()}
    return Family(name, category, weights, tuple(scripts.split()), ranges, licence)


def find(name: str) -> Family | None:
    return _family(key) if (key := key_of(name)) in _rows() else None


def everything() -> list[Family]:
    return [_family(key) for key in _rows()]


def search(query: str = "", category: str | None = None, script: str | None = None) -> list[Family]:
    """The best matches of the name first. Among equals, those with the most styles and scripts."""
    families = [each for each in everything() if category in (None, each.category)]
    if script:
        scripts = _scripts_meant(script)
        families = [each for each in families if not scripts.isdisjoint(each.scripts)]
    query = query[:_LONGEST_QUERY].lower()
    words, key = query.split(), key_of(query)

    def is_described(family: Family) -> bool:
        kinds = (family.category, *family.scripts)
        return all(word in family.name.lower() or _CATEGORY_WORDS.get(word, word) in kinds for word in words)

    def rank(family: Family) -> tuple[bool, bool, int, str]:
        name = key_of(family.name)
        breadth = len(family.variants) + len(family.scripts) + 2 * bool(family.axes)
        return name != key, not name.startswith(key), -breadth, family.name

    if found := [each for each in families if key in key_of(each.name) or is_described(each)]:
        return sorted(found, key=rank)
    by_key = {key_of(each.name): each for each in families}
    return [by_key[each] for each in get_close_matches(key, by_key, 5, 0.75)]


def _scripts_meant(script: str) -> set[str]:
    """`chinese` stands for its three kinds."""
    known, wanted = {name for each in everything() for name in each.scripts}, "-".join(script.lower().split())
    if found := {wanted} & known or {name for name in known if name.startswith(f"{wanted}-")}:
        return found
    raise InvalidValueError(
        f"No font has the script {show(script)}.{suggest(wanted, known)} "
        "Scripts have names such as cyrillic, arabic, japanese and chinese-simplified."
    )
