"""Aligns a block's lines in the node's box, and turns them into glyph runs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from opencore.services import Decoration, GlyphRun, TextLayout, TextLine
from opencore_builtin.text.bidi import visual_order
from opencore_builtin.text.decorations import decorate
from opencore_builtin.text.lines import LIST_INDENT, Block, Line
from opencore_builtin.text.lists import BULLET
from opencore_builtin.text.paragraph import Paragraph
from opencore_builtin.text.style import Style, Values, round_half_up

_SHARES = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_NUMBER_GAP = 0.3
"""Between a list item's number and its text, in em."""

Placed = tuple[GlyphRun, Style, float]
"""A run, with its style and its left edge."""


def place(block: Block, values: Values, width: float | None, height: float | None) -> TextLayout:
    room = block.width if width is None else width
    top = 0 if height is None else (height - block.height) * _SHARES.get(values.get("textAlignVertical", "TOP"), 0)
    align = values.get("textAlignHorizontal", "LEFT")
    runs: list[GlyphRun] = []
    decorations: list[Decoration] = []
    lines: list[TextLine] = []
    for number, line in enumerate(block.lines):
        rtl, used = bool(line.paragraph.level), line.width
        baseline = round_half_up(top + line.baseline)  # Figma draws it on a whole pixel, but reports it as it is.
        free, stretch = room - line.indent - used, 0.0
        if align == "JUSTIFIED" and line.wrapped and (gaps := line.paragraph.text.count(" ", line.start, line.end)):
            # Here Figma does count the letter spacing after the last character.
            stretch = (room - line.indent - sum(line.paragraph.advances[line.start : line.end])) / gaps
            used, free = used + stretch * gaps, 0
        share = float(rtl) if align == "JUSTIFIED" else _SHARES.get(align, 0)
        left = free * share + (0 if rtl else line.indent)
        if line.marker:
            x = _marker_left(line, line.marker, left, used)
            runs += [run for run, _, _ in _runs(line.marker, 0, len(line.marker.text), x, baseline, number)]
        dots = sum(line.ellipsis.advances) if line.ellipsis else 0
        placed = list(_runs(line.paragraph, line.start, line.end, left + dots * rtl, baseline, number, stretch))
        if line.ellipsis:
            ellipsis = list(_runs(line.ellipsis, 0, 1, left if rtl else left + used - dots, baseline, number))
            placed = ellipsis + placed if rtl else placed + ellipsis
        runs += [run for run, _, _ in placed]
        for style, group in groupby(placed, lambda each: each[1]):
            if style["textDecoration"] != "NONE":
                members = list(group)
                end = min(members[-1][2] + members[-1][0].width, left + used)
                decorations.append(decorate(style, [run for run, _, _ in members], members[0][2], end, baseline))
        lines.append(TextLine(*line.source, left, top + line.top, used, line.height, top + line.baseline))
    return TextLayout(
        tuple(runs), tuple(decorations), tuple(lines), block.width, block.height, block.truncated, block.warnings
    )


def _marker_left(line: Line, marker: Paragraph, left: float, used: float) -> float:
    width, size = marker.width(0, len(marker.text)), line.style.size
    gap = (LIST_INDENT * size - width) / 2 if marker.text == BULLET else _NUMBER_GAP * size
    return left + used + gap if line.paragraph.level else left - gap - width


def _runs(
    paragraph: Paragraph, start: int, end: int, x: float, baseline: float, line: int, stretch: float = 0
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
            x += paragraph.advances[index] + (stretch if paragraph.text[index] == " " else 0)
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
