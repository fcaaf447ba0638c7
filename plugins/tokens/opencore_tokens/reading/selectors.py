"""Which mode a CSS rule is about."""

from __future__ import annotations

import re
from typing import NamedTuple

_ROOT = re.compile(r":root|:host|html|body|\*|&")
_CHOICE = re.compile(r"""\.(?P<class>[\w-]+)|\[\s*(?P<attribute>[\w-]+)\s*~?=\s*["']?(?P<value>[^"'\]]+)["']?\s*\]""")
_THEME_CLASS = re.compile(r"(?:(?:theme|mode)--?)?(dark|light)(?:-(?:theme|mode))?|theme--?(.+)|(.+)-theme")
_THEME_ATTRIBUTES = re.compile(r"(\[[\w-]*(theme|mode|scheme)(=[^\]]+)?\]){2,}")
_STATE_ATTRIBUTE = re.compile(r"aria-.*|type|role|dir|lang|data-(state|slot|side|disabled)")
_SCHEME_QUERY = re.compile(r"(?:(?:only )?screen and )?\(\s*prefers-color-scheme\s*:\s*(dark|light)\s*\)")
SCHEMES = ("light", "dark")
THEME = "theme"


class Choice(NamedTuple):
    axis: str
    """`theme`, or the attribute that chooses another kind of mode, without its `data-`."""
    mode: str


BASE = Choice("", "")


def of_selectors(text: str) -> list[Choice]:
    """Empty for a rule that styles a component."""
    bare = re.sub(r":(?:where|is|host)\(([^()]*)\)", r"\1", re.sub(r":not\([^()]*\)", "", text))
    return list(dict.fromkeys(choice for each in bare.split(",") if (choice := _of_selector(each.strip()))))


def _of_selector(text: str) -> Choice | None:
    root = _ROOT.match(text)
    rest = text[root.end() :] if root else text
    if not rest:
        return BASE if root else None
    if _THEME_ATTRIBUTES.fullmatch(rest):
        values = dict.fromkeys(each["value"] for each in _CHOICE.finditer(rest) if each["value"] != "auto")
        return Choice(THEME, " ".join(values)) if values else None
    if not (match := _CHOICE.fullmatch(rest.strip())):
        return None
    if match["attribute"]:
        axis = match["attribute"].lower().removeprefix("data-")
        return None if _STATE_ATTRIBUTE.fullmatch(match["attribute"]) else Choice(axis, match["value"].strip())
    if named := _THEME_CLASS.fullmatch(match["class"].lower()):
        return Choice(THEME, next(filter(None, named.groups())))
    return Choice(THEME, match["class"]) if root and rest[0] == "." else None


def of_at_rule(keyword: str, prelude: str) -> list[Choice]:
    if keyword in ("theme", "layer") or (keyword == "supports" and not prelude.startswith("not")):
        return [BASE]
    if keyword == "media" and (scheme := _SCHEME_QUERY.fullmatch(prelude)):
        return [Choice(THEME, scheme[1])]
    if keyword == "variant" and prelude in SCHEMES:
        return [Choice(THEME, prelude)]
    return [BASE] if keyword == "media" and prelude in ("screen", "all") else []


def nested(outer: list[Choice], inner: list[Choice]) -> list[Choice]:
    """A rule under two different choices at once fits no mode."""
    pairs = ((a, b) for a in outer for b in inner if BASE in (a, b) or a.mode == b.mode)
    return list(dict.fromkeys(a if b == BASE else b for a, b in pairs))
