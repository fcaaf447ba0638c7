"""The layout that comes with imported text.

A `storedText` value holds:

- `key`: the `text_key` that it was laid out for.
- `width`, `boxHeight`: the box that it was laid out in.
- `height`, `baseline`: those of the lines themselves.
- `unwrapped`: whether only line ends break it. `textWidth` is the width at which they would.
- `glyphs`: [blob key, offset, count] of `GLYPH` records. The same blob holds their outlines.
- `lines`: [x, baseline, width, top, height, first character, end character] for each.
- `rules`: [x, y, width, height, character] of underlines and strike-throughs, and `ruled`,
  the `decorated_ranges` that those were made for.
"""

from __future__ import annotations

from struct import Struct
from typing import Any

from opencore.document.properties import value_of
from opencore.document.record import Props

GLYPH = Struct("<IIfffffI?")
"""The offset and length of the outline, then x, y, size, advance, rotation, character, and whether it is an emoji."""


def decorated_ranges(values: Props) -> list[list[Any]]:
    """[start, end, decoration] of every underlined or struck range."""
    base, at, ranges = value_of(values, "textDecoration"), 0, []
    for run in value_of(values, "textRuns"):
        if run.get("textDecoration", base) != base:
            ranges += [[at, run["start"], base], [run["start"], run["end"], run["textDecoration"]]]
            at = run["end"]
    ranges.append([at, len(value_of(values, "characters")), base])
    return [each for each in ranges if each[0] < each[1] and each[2] != "NONE"]
