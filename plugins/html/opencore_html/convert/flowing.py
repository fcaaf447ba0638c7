"""A text layer is one rectangle, so a paragraph is cut where it leaves a float's side or goes on in the next column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from opencore_html.convert.box import Box
from opencore_html.page import Element
from opencore_html.rect import SAME, Rect, X, Y

Part = Element | Box
_FARTHEST_FLOAT = 3
"""How many ancestors are searched for floats that push a paragraph's lines aside."""


def sections(parts: Sequence[Part], block: Element) -> list[tuple[list[Part], Rect]]:
    """The runs of lines that have the same room, each with that room."""
    owners = [block, *islice(block.ancestors(), _FARTHEST_FLOAT)]
    content = block.content
    floats = [rect for owner in owners for each, rect in owner.floats if each not in owners and rect.overlaps(content)]
    columns = next(
        (each for each in owners if {each.style["column-count"], each.style["column-width"]} != {"auto"}), None
    )
    if not floats and not columns:
        return [(list(parts), content)]
    found: list[tuple[list[Part], Rect]] = []
    previous = None
    for part in (line for each in parts for line in _by_fragment(each)):
        glyphs = part.fragments[0] if isinstance(part, Element) and part.fragments else None
        room = _room(glyphs, content, floats) if glyphs else content
        goes_up = bool(glyphs and previous and glyphs.bottom < previous.top + previous.height / 4)
        if not found or (glyphs and previous and (goes_up or not room.matches(found[-1][1], X))):
            found.append(([], room))
        elif glyphs and not previous:
            found[-1] = (found[-1][0], room)
        found[-1][0].append(part)
        previous = glyphs or previous
    return list(_in_columns([own for own, _ in found], columns)) if columns and not floats and len(found) > 1 else found


def _by_fragment(part: Part) -> Iterator[Part]:
    if isinstance(part, Box) or len(part.fragments) < 2 or part.starts != sorted(set(part.starts)):
        yield part
        return
    starts = [0, *part.starts[1:]]
    for rect, start, end in zip(part.fragments, starts, [*starts[1:], None], strict=True):
        text = part.text[start:end]
        yield replace(part, text=text, shown=text.strip(), fragments=[rect], starts=[0], rect=rect)


def _room(glyphs: Rect, content: Rect, floats: list[Rect]) -> Rect:
    beside = [each for each in floats if each.overlap(glyphs, Y) > 0]
    left = max([content.left, *(each.right for each in beside if each.right < glyphs.left + SAME)])
    right = min([content.right, *(each.left for each in beside if each.left > glyphs.right - SAME)])
    return content.spanning(X, left, right)


def _in_columns(found: list[list[Part]], owner: Element) -> Iterator[tuple[list[Part], Rect]]:
    """The browser gives the lines of later columns as if they were in the paragraph's first, so they are moved."""
    style, content = owner.style, owner.content
    gap = owner.length("font-size" if style["column-gap"] == "normal" else "column-gap")
    fitting = (content.width + gap) // max(1, owner.length("column-width") + gap)
    count = min(fitting, int(style["column-count"])) if style["column-count"].isdecimal() else fitting
    pitch, column = max(1, (content.width + gap) / max(1, count)), -1.0
    for parts in found:
        nodes = [part for part in parts if isinstance(part, Element) and part.fragments]
        if not nodes:
            continue
        first = nodes[0].fragments[0]
        own = (first.left + SAME - content.left) // pitch
        if own <= column:
            lead = max(0, nodes[0].length("line-height") - first.height) // 2
            dx, dy, own = (column + 1 - own) * pitch, content.top + lead - first.top, column + 1
            parts = [
                replace(part, fragments=[each.moved(dx, dy) for each in part.fragments])
                if isinstance(part, Element)
                else part
                for part in parts
            ]
        column, left = own, content.left + own * pitch
        yield parts, content.spanning(X, left, left + pitch - gap)
