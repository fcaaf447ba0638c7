"""Layouts with rows and columns: CSS grids, rows of percentage columns, and items that wrap."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from opencore.document import Props
from opencore_html import css
from opencore_html.convert import intent
from opencore_html.convert.box import Box, around, pin
from opencore_html.convert.stacks import stack
from opencore_html.convert.tracks import HUG, even_columns, fixed, flexible, put
from opencore_html.page import Element
from opencore_html.rect import SAME, Rect, X, Y, all_same, same, union

Span = tuple[float, float]
_TEMPLATES = ("grid-template-columns", "grid-template-rows")
_MOST_TRACKS = 1000


def css_grid(frame: Box, items: Sequence[Box], element: Element) -> bool:
    gaps, content = intent.gaps(element), element.content
    sizes = [[css.pixels(each) for each in _track_list(element.style[name])] for name in _TEMPLATES]
    sizes[X] = [size for size in sizes[X] if size or not gaps[X]]  # auto-fit collapses empty columns.
    if not all(0 < len(each) <= _MOST_TRACKS for each in sizes) or len(sizes[X]) == 1:
        return False
    tracks = []
    for axis in (X, Y):
        starts = accumulate((size + gaps[axis] for size in sizes[axis]), initial=content[axis])
        tracks.append([(start, start + size) for start, size in zip(starts, sizes[axis], strict=False)])
    is_packed = element.style["justify-content"] in ("normal", "start", "flex-start", "stretch")
    if element.style["direction"] == "rtl" or not (is_packed or same(tracks[X][-1][1], content.right)):
        return False
    if element.style["align-content"] not in ("normal", "start", "flex-start", "stretch"):
        return False
    written = _written_tracks(element.specified(_TEMPLATES[X]), len(sizes[X]))
    columns = [_column(each, size, element) for each, size in zip(written, sizes[X], strict=True)]
    frame.padding, frame.gaps = content.insets_in(frame.rect), gaps
    _fill_cells(frame, items, tracks, flexible(columns))
    frame.snug[Y] = same(tracks[Y][-1][1], content.bottom)
    frame.snug[X] = same(tracks[X][-1][1], content.right) and all(each["type"] != "FLEX" for each in columns)
    return True


def _track_list(value: str) -> list[str]:
    return [each for each in css.split(re.sub(r"\[[^\]]*\]", "", value), " ") if each not in ("none", "subgrid")]


def _written_tracks(template: str, count: int) -> list[str]:
    tracks: list[str] = []
    for each in _track_list(template):
        name, arguments = css.function(each)
        if name == "repeat":
            times, _, pattern = arguments.partition(",")
            tracks += _track_list(pattern) * (min(count, int(times)) if times.isdecimal() else count)
        else:
            tracks.append(each)
    return (tracks + ["auto"] * count)[:count]


def _column(written: str, size: float, element: Element) -> Props:
    others_flex = "fr" in element.specified(_TEMPLATES[X])
    if "fr" in written or "%" in written or (written == "auto" and not others_flex):
        return {"type": "FLEX", "value": size}
    return HUG if written in ("auto", "max-content") else fixed(size)


def even_grid(frame: Box, rows: Sequence[Sequence[Box]], content: Rect) -> bool:
    """Items whose widths are fractions of the row's, as in a framework's twelve columns."""
    items = [item for row in rows for item in row]
    if frame.sizing[X] == "HUG" or not all(item.is_share for item in items) or len(rows) == len(items) > 1:
        return False
    extents = [union(item.rect for item in row) for row in rows]
    row_gaps = [second.top - first.bottom for first, second in pairwise(extents)]
    between = [second.rect.left - first.rect.right for row in rows for first, second in pairwise(row)]
    gap = min(between, default=items[0].margins[0] + items[0].margins[2])
    left, right = content.left + items[0].margins[0], content.right - items[0].margins[2]
    even = even_columns([item.rect for item in items], left, right, gap)
    is_inside = (
        frame.rect.left - SAME < left < right < frame.rect.right + SAME and extents[0].top > frame.rect.top - SAME
    )
    if (
        even is None
        or not is_inside
        or not all_same(row_gaps)
        or min(gap, *row_gaps, 0) < 0
        or len(rows) > _MOST_TRACKS
    ):
        return False
    count, spans = even
    outer = union(item.outer for item in items)
    if len(rows) == 1 and len(spans) == count:
        return False  # A plain row does it.
    if frame.sizing[Y] != "HUG" and not same(outer.bottom, content.bottom):
        return False
    pitch = (right - left + gap) / count
    columns = [(left + index * pitch, left + (index + 1) * pitch - gap) for index in range(count)]
    frame.padding = [
        max(0, each) for each in Rect(left, extents[0].top, right, extents[-1].bottom).insets_in(frame.rect)
    ]
    frame.gaps = [gap, row_gaps[0] if row_gaps else 0]
    for item in items:
        item.margins = [0.0] * 4
    _fill_cells(
        frame, items, [columns, [(each.top, each.bottom) for each in extents]], [{"type": "FLEX", "value": 1}] * count
    )
    frame.snug[Y] = True
    return True


def _fill_cells(frame: Box, items: Sequence[Box], tracks: list[list[Span]], columns: list[Props]) -> None:
    frame.mode, frame.children = "GRID", []
    taken: set[tuple[int, int]] = set()
    rows = [fixed(end - start) for start, end in tracks[Y]]
    for item in items:
        across, down = (_covering(tracks[axis], item.outer[axis], item.outer[axis + 2]) for axis in (X, Y))
        cells = {(column, row) for column in across for row in down}
        if not taken.isdisjoint(cells):
            frame.overlays.append(pin(item, frame.rect))
            continue
        taken |= cells
        cell = Rect(tracks[X][across[0]][0], tracks[Y][down[0]][0], tracks[X][across[-1]][1], tracks[Y][down[-1]][1])
        align = [_alignment(item, cell, axis) for axis in (X, Y)]
        if not all(align):
            holder = around(f"{item.name} cell", cell, [item])
            holder.sizing, align = ["FILL", "FILL"], ["MIN", "MIN"]
            stack(holder, [item], Y, cell)
            item = holder
        put(item, down[0], across[0], (len(across), len(down)), align)
        frame.children.append(item)
        if len(down) == 1 and item.holds_size(Y) and same(item.rect.height, cell.height):
            rows[down[0]] = HUG
    frame.tracks = [columns, rows]


def _covering(tracks: list[Span], start: float, end: float) -> range:
    first = max((index for index, track in enumerate(tracks) if track[0] < start + 1), default=0)
    last = next((index for index in range(first, len(tracks)) if tracks[index][1] > end - 1), len(tracks) - 1)
    return range(first, last + 1)


def _alignment(item: Box, cell: Rect, axis: int) -> str:
    """Empty where no alignment gives its place."""
    before, after = item.rect.insets_in(cell)[axis::2]
    if item.sizing[axis] == "FILL" and not item.is_at_limit("max", axis):
        return "MIN" if same(before, 0) and same(after, 0) else ""
    return "MIN" if same(before, 0) else "MAX" if same(after, 0) else "CENTER" if abs(before - after) < 1 else ""


def wrapping(frame: Box, rows: Sequence[Sequence[Box]], content: Rect) -> bool:
    """Items of their own widths, evenly spaced, that go on in the next row when one is full."""
    items = [item for row in rows for item in row]
    if frame.sizing[X] == "HUG" or any(item.sizing[X] == "FILL" for item in items):
        return False
    extents = [union(item.rect for item in row) for row in rows]
    gaps = [second.rect.left - first.rect.right for row in rows for first, second in pairwise(row)]
    row_gaps = [second.top - first.bottom for first, second in pairwise(extents)]
    if not gaps or not all_same(gaps) or not all_same(row_gaps) or min(gaps + row_gaps) < 0:
        return False
    left, right = content.left + items[0].margins[0], content.right - items[0].margins[2]
    inner = Rect(left, extents[0].top, right, extents[-1].bottom)
    would_fit = (
        extent.width + gaps[0] + row[0].rect.width < inner.width for extent, row in zip(extents, rows[1:], strict=False)
    )
    across = _shared_alignment([(extent, inner) for extent in extents], X)
    down = _shared_alignment(
        [(item.rect, extent) for row, extent in zip(rows, extents, strict=True) for item in row], Y
    )
    is_filled = frame.sizing[Y] == "HUG" or same(union(item.outer for item in items).height, content.height)
    if any(would_fit) or not (across and down and is_filled) or min(inner.insets_in(frame.rect)) < -SAME:
        return False
    for item, extent in ((item, extent) for row, extent in zip(rows, extents, strict=True) for item in row):
        if item.sizing[Y] == "FILL" and item.snug[Y] and same(item.rect.height, extent.height):
            item.sizing[Y] = "HUG"
    frame.mode, frame.wraps, frame.children, frame.align = "HORIZONTAL", True, items, [across, down]
    frame.gaps = [gaps[0], row_gaps[0] if row_gaps else frame.gaps[Y]]
    frame.padding, frame.snug[Y] = [max(0, each) for each in inner.insets_in(frame.rect)], True
    return True


def _shared_alignment(pairs: Sequence[tuple[Rect, Rect]], axis: int) -> str:
    insets = [rect.insets_in(room)[axis::2] for rect, room in pairs]
    tests = {"MIN": (1, 0), "CENTER": (0.5, -0.5), "MAX": (0, 1)}
    return next((name for name, (a, b) in tests.items() if all(abs(a * x + b * y) < 0.8 for x, y in insets)), "")
