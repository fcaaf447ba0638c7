"""Chooses among the faces of one family, by style name and axis values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from opencore.document import FONT_WEIGHTS, parse_style
from opencore.services import Face
from opencore_builtin.text.index import Entry, Ranges

Axes = tuple[tuple[str, float], ...]

_WEIGHT_AND_SLANT = re.compile(
    "|".join([*sorted(FONT_WEIGHTS, key=len, reverse=True), "italic|oblique|roman|(?<![0-9])[1-9]00(?!pt)"])
)
_WIDTHS = {"ultracondensed": 50, "extracondensed": 62.5, "condensed": 75, "semicondensed": 87.5}
_WIDTHS |= {"semiexpanded": 112.5, "expanded": 125, "extraexpanded": 150, "ultraexpanded": 200}
_SIZE_AND_WIDTH = re.compile(rf"(?:(\d+)pt)?({'|'.join(_WIDTHS)})?")


@lru_cache(maxsize=4096)
def squeezed(name: str) -> str:
    return "".join(name.lower().replace("-", " ").replace("_", " ").split())


@lru_cache(maxsize=4096)
def traits(style: str) -> tuple[int, bool, str]:
    """Weight, slant, and what else the name says, such as `condensed`. Spellings of one style share them."""
    return *parse_style(style), _WEIGHT_AND_SLANT.sub("", squeezed(style))


def nearest(entries: Iterable[Entry], weight: float, italic: bool, qualifier: str = "") -> Entry:
    def distance(entry: Entry) -> tuple[bool, bool, bool, float, int]:
        face, own = entry.face, traits(entry.face.style)[2]
        tie = -face.weight if weight > 500 else face.weight
        return own != qualifier, bool(own), face.italic != italic, abs(face.weight - weight), tie

    return min(entries, key=distance)


def axes_in_name(style: str, ranges: Ranges) -> dict[str, float] | None:
    """The values that a name such as `9pt Condensed Bold` stands for, if a font with these axes reaches them."""
    weight, _, qualifier = traits(style)
    if not (match := _SIZE_AND_WIDTH.fullmatch(qualifier)):
        return None
    values = {"wght": float(weight)} if "wght" in ranges or weight != 400 else {}
    values |= {"opsz": float(match[1])} if match[1] else {}
    values |= {"wdth": _WIDTHS[match[2]]} if match[2] else {}
    fits = all(tag in ranges and ranges[tag][0] <= value <= ranges[tag][1] for tag, value in values.items())
    return values if fits and values else None


def with_style(entries: list[Entry], style: str) -> Iterator[Entry]:
    """Those of that name, then those of another spelling, then what variable fonts can be set to."""
    yield from (each for each in entries if squeezed(each.face.style) == squeezed(style))
    yield from (each for each in entries if traits(each.face.style) == traits(style))
    weight, italic, _ = traits(style)
    for path in dict.fromkeys(each.face.path for each in entries if each.axes):
        base = nearest([each for each in entries if each.face.path == path], 400, italic)
        values = axes_in_name(style, base.axes)
        if values and italic and not base.face.italic and "slnt" in base.axes:
            values["slnt"] = base.axes["slnt"][0]
        if values and (italic == base.face.italic or "slnt" in values):
            yield base._replace(face=set_axes(base, values.items())._replace(style=style, italic=italic, weight=weight))


def set_axes(entry: Entry, axes: Iterable[tuple[str, float]]) -> Face:
    """The face with those of the values that it has an axis for, each kept within its range."""
    ranges = entry.axes
    values = {tag: float(min(max(value, ranges[tag][0]), ranges[tag][1])) for tag, value in axes if tag in ranges}
    if not values:
        return entry.face
    variations = tuple((dict(entry.face.variations) | values).items())
    return entry.face._replace(variations=variations, weight=round(values.get("wght", entry.face.weight)))


def lacking_axes(entry: Entry, axes: Axes) -> list[str]:
    """The tags whose values the face cannot show. One that says what the face is anyway does not count."""
    face = entry.face
    given = {"wght": face.weight, "wdth": 100, "ital": face.italic}
    return [
        tag
        for tag, value in axes
        if tag not in entry.axes and not (bool(value) == face.italic if tag == "slnt" else value == given.get(tag))
    ]
