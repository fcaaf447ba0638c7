"""Aligns a block's lines in the node's box, and turns them into glyph runs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from opencore.document import value_of
from opencore.services import Decoration, GlyphRun, TextLayout, TextLine
from opencore_builtin.text.bidi import visual_order
from opencore_builtin.text.decorations import decorate
from opencore_builtin.text.lines import LIST_INDENT, Block, Line
from opencore_builtin.text.lists import BULLET
from opencore_builtin.text.paragraph import Paragraph
from opencore_builtin.text.style import Style, Values, round_half_up
from opencore_builtin.text.substitutes import EAST_ASIAN, HANGUL

_SHARES = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_NUMBER_GAP = 0.3
"""Between a list item's number and its text, in em."""

Placed = tuple[GlyphRun, Style, float]
"""A run, with its style and its left edge."""


def place(block: Block, values: Values, width: float | None, height: float | None) -> TextLayout:
    room = block.width if width is None else width
    top = 0 if height is None else (height - block.height) * _SHARES.get(value_of(values, "textAlignVertical"), 0)
    align = value_of(values, "textAlignHorizontal")
    runs: list[GlyphRun] = []
    decorations: list[Decoration] = []
    lines: list[TextLine] = []
    for number, line in enumerate(block.lines):
        rtl, used = bool(line.paragraph.level), line.width
        baseline = round_half_up(top + line.baseline)  # Figma draws it on a whole pixel, but reports it as it is.
        free, stretch = room - line.indent - used, {}
        suffix_width = sum(line.suffix.advances) if line.suffix else 0
        if align == "JUSTIFIED" and line.wrapped and (gaps := _gaps(line)):
            # Here Figma does count the letter spacing after the last character.
            spare = room - line.indent - suffix_width - sum(line.paragraph.advances[line.start : line.end])
            used, free, stretch = used + spare, 0, dict.fromkeys(gaps, spare / len(gaps))
        share = float(rtl) if align == "JUSTIFIED" else _SHARES.get(align, 0)
        left = free * share + (0 if rtl else line.indent)
        if line.marker:
            x = _marker_left(line, line.marker, left, used)
            runs += [run for run, _, _ in _runs(line.marker, 0, len(line.marker.text), x, baseline, number)]
        placed = list(_runs(line.paragraph, line.start, line.end, left + suffix_width * rtl, baseline, number, stretch))
        if line.suffix:
            suffix = list(_runs(line.suffix, 0, 1, left if rtl else left + used - suffix_width, baseline, number))
            placed = suffix + placed if rtl else placed + suffix
        runs += [run for run, _, _ in placed]
        for style, group in groupby(placed, lambda each: each[1]):
            if style["textDecoration"] != "NONE":
                members = list(group)
                end = min(members[-1][2] + members[-1][0].width, left + used)
                decorations.append(decorate(style, [run for run, _, _ in members], members[0][2], end, baseline))
        lines.append(TextLine(*line.source, left, top + line.top, used, line.height, top + line.baseline))
    return TextLayout(tuple(runs), tuple(decorations), tuple(lines), block.width, block.height, block.truncated)


def _gaps(line: Line) -> list[int]:
    """The characters after which a justified line stretches: spaces, and both sides of Chinese and Japanese ones."""
    text, glyphs = line.paragraph.text, line.paragraph.glyphs
    starts = [index for index in range(line.start, line.end) if glyphs[index]]
    wide = {index for index in starts if re.match(EAST_ASIAN, text[index]) and not re.match(HANGUL, text[index])}
    return [index for index, following in pairwise(starts) if text[index] == " " or index in wide or following in wide]


def _marker_left(line: Line, marker: Paragraph, left: float, used: float) -> float:
    width, size = marker.width(0, len(marker.text)), line.style.size
    gap = (LIST_INDENT * size - width) / 2 if marker.text == BULLET else _NUMBER_GAP * size
    return left + used + gap if line.paragraph.level else left - gap - width


def _runs(
    paragraph: Paragraph,
    start: int,
    end: int,
    x: float,
    baseline: float,
    line: int,
    stretch: Mapping[int, float] | None = None,
) -> Iterator[Placed]:
    def key(index: int) -> tuple[object, ...]:
        return paragraph.styles[index], paragraph.fonts[index], paragraph.sizes[index], paragraph.levels[index]

    for _, group in groupby((start + offset for offset in visual_order(paragraph.levels[start:end])), key):
        indices = list(group)
        first, left = min(indices), x
        style, size = paragraph.styles[first], paragraph.sizes[first]
        glyphs, positions, clusters = [], [], []
        for index in indices:
            for glyph, dx, dy in paragraph.glyphs[index]:
                glyphs.append(glyph)
                clusters.append(index - first)
                positions.append((x + dx * size, baseline + dy * size))
            x += paragraph.advances[index] + (stretch.get(index, 0) if stretch else 0)
        if glyphs:
            run = GlyphRun(
                face=paragraph.fonts[first].face,
                size=size,
                glyphs=tuple(glyphs),
                positions=tuple(positions),
                width=x - left,
                text=paragraph.text[first : first + len(indices)],
                rtl=bool(paragraph.levels[first] % 2),
                line=line,
                fills=style["fills"],
                values=style.values,
                clusters=tuple(clusters),
            )
            yield run, style, left
