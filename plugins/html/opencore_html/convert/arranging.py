"""Chooses the auto layout for a frame's children."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from opencore_html.convert import grids, intent
from opencore_html.convert.box import Box, around, pin
from opencore_html.convert.stacks import stack
from opencore_html.page import Element
from opencore_html.rect import SAME, Rect, X, Y, union

_DEEPEST_CUT = 6


def arrange(frame: Box, items: list[Box], element: Element, content: Rect) -> None:
    frame.align, frame.gaps = intent.alignments(element), intent.gaps(element)
    if intent.is_grid(element) and grids.css_grid(frame, items, element):
        return
    axis, is_flex = intent.flow_axis(element), intent.is_flex(element)
    css_gap = frame.gaps[axis] if is_flex else None
    may_wrap = element.style["flex-wrap"] != "nowrap" if is_flex else element.display != "table-row"
    rows = _cut(items, Y)
    is_single_file = not may_wrap or (axis == X and len(rows) == 1 and len(items) > 1 and not _fractions(items))
    if may_wrap and (axis == X or len(rows) < len(items)):
        rows = [sorted(row, key=lambda item: item.rect.left) for row in rows]
        if grids.even_grid(frame, rows, content):
            return
        is_packed = (is_flex or len(rows) > 1 or _is_nearly_full(items, content)) and frame.align[X] in (
            "MIN",
            "CENTER",
            "MAX",
        )
        if is_packed and _may_wrap(rows, content) and grids.wrapping(frame, rows, content):
            return
    for row in ([items] if is_single_file and axis == X else rows) if frame.sizing[X] != "HUG" else ():
        _let_words_shrink(row, content)
    if is_single_file:
        stack(frame, sorted(items, key=lambda item: item.outer[axis]), axis, content, css_gap)
    elif len(rows) < len(items) and _follow_each_other(items):
        stack(frame, items, Y, content)  # Negative margins make them overlap.
    elif len(items) == 1:
        stack(frame, items, axis, content)
    else:
        _divide(frame, items, content, frame.gaps[X], 0)


def _let_words_shrink(items: Sequence[Box], content: Rect) -> None:
    """In a row that is nearly full, the longest words give way and wrap, as flex items do. They grow no wider."""
    if any(item.sizing[X] == "FILL" for item in items) or not _is_nearly_full(items, content):
        return
    wordy = [item for item in items if item.sizing[X] == "HUG" and _can_wrap(item)]
    if widest := max(wordy, key=lambda item: item.rect.width, default=None):
        widest.sizing[X], widest.limits["maxWidth"] = "FILL", ceil(widest.rect.width)


def _is_nearly_full(items: Sequence[Box], content: Rect) -> bool:
    return sum(item.outer.width for item in items) > content.width * intent.NEARLY_FULL


def _can_wrap(box: Box) -> bool:
    if box.kind != "TEXT":
        return box.is_invisible and any(_can_wrap(child) for child in box.children if child.sizing[X] == "FILL")
    gives_way = "maxLines" in box.look or box.sources[0].style["text-wrap-mode"] == "wrap"
    return gives_way and box.look["characters"].count(" ") > 0


def _fractions(items: Sequence[Box]) -> bool:
    return all(item.is_share for item in items)


def _may_wrap(rows: list[list[Box]], content: Rect) -> bool:
    """Text grows by up to a pixel here, which must not push the last item of a single row down."""
    return len(rows) > 1 or content.width - union(item.outer for item in rows[0]).width > len(rows[0])


def _follow_each_other(items: Sequence[Box]) -> bool:
    return all(b.outer.top > a.outer.bottom - SAME or b.rect.top > a.rect.bottom - SAME for a, b in pairwise(items))


def _cut(items: Sequence[Box], axis: int) -> list[list[Box]]:
    """The bands along the axis that no item crosses."""
    bands: list[list[Box]] = []
    end = 0.0
    for item in sorted(items, key=lambda each: each.rect[axis]):
        start = max(item.rect[axis], item.outer[axis]) if item.margins[axis] < 0 else item.rect[axis]
        if not bands or start > end - SAME:
            bands.append([])
            end = start
        bands[-1].append(item)
        end = max(end, min(item.rect[axis + 2], item.outer[axis + 2]))
    return bands


def _divide(frame: Box, items: list[Box], content: Rect, css_gap: float, depth: int) -> None:
    """Cut the items into rows, and the rows into columns, until each part holds one."""
    for axis in (Y, X):
        if len(bands := _cut(items, axis)) > 1 and depth < _DEEPEST_CUT:
            parts = [_band(frame, band, axis, content, css_gap, depth) for band in bands]
            stack(frame, parts, axis, content, css_gap if axis == X else None)
            return
    # They overlap. The largest stays in the flow, or for a float and the blocks beside it, those.
    blocks = [item for item in items if item.sizing[X] == "FILL" and not (item.element and item.element.is_floated)]
    if not blocks or len(_cut(blocks, Y)) < len(blocks):
        blocks = [max(items, key=lambda item: item.rect.width * item.rect.height)]
    kept = set(blocks)
    frame.overlays += [pin(item, content) for item in items if item not in kept]
    stack(frame, sorted(blocks, key=lambda item: item.rect.top), Y, content)


def _band(frame: Box, items: list[Box], axis: int, content: Rect, css_gap: float, depth: int) -> Box:
    if len(items) == 1:
        return items[0]
    rect, outer = union(item.rect for item in items), union(item.outer for item in items)
    band = around("Row" if axis == Y else "Column", rect, items)
    band.margins, band.sizing[Y] = rect.insets_in(outer), "HUG"
    room = outer
    if axis == Y and frame.sizing[X] != "HUG":
        left = min(rect.left, content.left + band.margins[0])
        band.rect = rect.spanning(X, left, max(rect.right, content.right - band.margins[2]))
        band.sizing[X], room = "FILL", outer.spanning(X, content.left, content.right)
        band.align[X] = frame.align[X]
        if grids.even_grid(band, [sorted(items, key=lambda item: item.rect.left)], room):
            return band
    _divide(band, items, room, css_gap, depth + 1)
    return band
