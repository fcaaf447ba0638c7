"""Tells whether imported text layout still describes a text.

Keys are stored in files, so they follow the lists here and never the property declarations.
"""

from __future__ import annotations

from typing import Any
from zlib import crc32

import orjson

from opencore.document.record import Props

FIRST_SHAPING: Props = {
    "characters": "",
    "fontName": {"family": "Inter", "style": "Regular"},
    "fontSize": 12,
    "indentation": 0,
    "leadingTrim": "NONE",
    "letterSpacing": {"unit": "PERCENT", "value": 0},
    "lineHeight": {"unit": "AUTO"},
    "listOptions": {"type": "NONE"},
    "listSpacing": 0,
    "maxLines": None,
    "openTypeFeatures": {},
    "paragraphIndent": 0,
    "paragraphSpacing": 0,
    "textAlignHorizontal": "LEFT",
    "textAlignVertical": "TOP",
    "textCase": "ORIGINAL",
    "textDirection": "AUTO",
    "textTruncation": "DISABLED",
}
"""The properties that move glyphs in format version 1, with their defaults. This never changes."""

LATER_SHAPING: Props = {"hangingList": False, "hangingPunctuation": False, "textWrapStyle": "AUTO"}
"""Those added since. Each counts only where it differs from this default, so older keys still hold."""


def text_key(values: Props) -> int:
    """A digest of the resolved values that decide which glyphs go where. Colours are not among them."""
    runs = [
        [run["start"], run["end"], shaping]
        for run in values.get("textRuns", ())
        if (shaping := {name: run[name] for name in FIRST_SHAPING if name in run} | _later(run, values))
    ]
    basis: list[Any] = [[values.get(name, default) for name, default in FIRST_SHAPING.items()], runs]
    if later := _later(values, {}):
        basis.append(later)
    return crc32(orjson.dumps(basis, option=orjson.OPT_SORT_KEYS).replace(b".0,", b",").replace(b".0}", b"}"))


def _later(values: Props, around: Props) -> Props:
    given = (name for name in LATER_SHAPING if name in values)
    return {name: values[name] for name in given if values[name] != around.get(name, LATER_SHAPING[name])}


def standing_text(values: Props) -> dict[str, Any] | None:
    """The imported layout, `{key, width, height, baseline, ...}`, unless an edit outdated it."""
    stored: dict[str, Any] | None = values.get("storedText")
    return stored if stored and stored.get("key") == text_key(values) else None
