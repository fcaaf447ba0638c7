"""Horizontal, vertical and wrapping auto-layout. Widths are settled first, since heights follow them."""

from __future__ import annotations

from math import inf

from opencore.document.properties import DEFAULTS, value_of
from opencore.document.record import Props
from opencore.document.structures import AUTOMATIC_GAPS
from opencore.layout.items import ALIGNMENT, Item, share_space
from opencore.layout.sizing import HELD, clamp, holds_size, padding

_WRAP_TOLERANCE = 0.01


def content_width(items: list[Item], values: Props) -> float:
    held = _held(items, values, 0)
    if held and values["layoutMode"] == "HORIZONTAL" and values.get("layoutWrap") == "WRAP":
        return held
    return max(held, _needed_width(items, values))


def _held(items: list[Item], values: Props, axis: int) -> float:
    length: float = values.get(HELD[axis], 0)
    if length and holds_size(values, axis, (item.fill_height if axis else item.fill_width for item in items)):
        return length
    return 0


def _needed_width(items: list[Item], values: Props) -> float:
    _, right, _, left = padding(values)
    if values["layoutMode"] == "VERTICAL" and values.get("layoutWrap") == "WRAP":
        is_fixed = value_of(values, "primaryAxisSizingMode") == "FIXED"
        height = value_of(values, "height") if is_fixed else _held(items, values, 1) or inf
        columns = _break_columns(items, values, _inner(values, height))
        return left + right + _run_length([_column_width(column) for column in columns], _line_gap(values))
    if values["layoutMode"] == "VERTICAL":
        leading = [item for item in items if not item.fill_width] or items
        return left + right + max([item.natural_width() for item in leading], default=0)
    return left + right + _run_length([item.natural_width() for item in items], gap_of(values))


def solve(items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]) -> float:
    top, right, bottom, left = padding(values)
    inner_height = None if height is None else height - top - bottom
    solver = (
        _rows if values["layoutMode"] != "VERTICAL" else _columns if values.get("layoutWrap") == "WRAP" else _column
    )
    needed = solver(items, values, width - left - right, inner_height, hugs)
    for item in items:
        item.x += left
        item.y += top
    return max(top + bottom + needed, _held(items, values, 1))


def is_solved_by_measuring(items: list[Item], values: Props) -> bool:
    """Whether `solve` without a height gives the slots that it would give at the height that it returns."""
    if values["layoutMode"] == "GRID" or "heldHeight" in values:
        return False
    if values["layoutMode"] == "HORIZONTAL":
        return True
    return values.get("layoutWrap") != "WRAP" and not any(item.fill_height for item in items)


def gap_of(values: Props) -> float:
    spread = values.get("primaryAxisAlignItems") in AUTOMATIC_GAPS
    return 0 if spread and values.get("layoutWrap") != "WRAP" else values.get("itemSpacing", DEFAULTS["itemSpacing"])


def _spreads_lines(values: Props) -> bool:
    return values.get("layoutWrap") == "WRAP" and values.get("counterAxisAlignContent") == "SPACE_BETWEEN"


def _line_gap(values: Props) -> float:
    return 0 if _spreads_lines(values) else float(value_of(values, "counterAxisSpacing"))


def _line_positions(sizes: list[float], space: float, values: Props) -> list[float]:
    align = "SPACE_BETWEEN" if _spreads_lines(values) else value_of(values, "counterAxisAlignItems")
    return _positions(sizes, space, _line_gap(values), align)


def _run_length(sizes: list[float], gap: float) -> float:
    return max(0, sum(sizes) + gap * (len(sizes) - 1)) if sizes else 0


def _positions(sizes: list[float], space: float, gap: float, align: str) -> list[float]:
    position: float = 0
    if align != "MIN":
        position, gap = spacing(len(sizes), space - sum(sizes) - gap * (len(sizes) - 1), gap, align)
    positions = []
    for size in sizes:
        positions.append(position)
        position += size + gap
    return positions


def spacing(count: int, free: float, gap: float, align: str) -> tuple[float, float]:
    """Where the first of so many items starts, and the gap after each."""
    if align == "SPACE_BETWEEN" and count > 1:
        return 0, gap + free / (count - 1)  # Unlike in CSS, items that do not fit overlap.
    if align in ("SPACE_AROUND", "SPACE_EVENLY") and count:
        share = max(0, free) / (count + (align == "SPACE_EVENLY"))
        return (free - share * (count - 1)) / 2, gap + share
    return free * ALIGNMENT.get(align, 0), gap


def primary_align(count: int, values: Props) -> str:
    """Unlike CSS, Figma centres an only child when the gap is automatic."""
    align: str = values.get("primaryAxisAlignItems", DEFAULTS["primaryAxisAlignItems"])
    return "CENTER" if align == "SPACE_BETWEEN" and count == 1 and values.get("layoutWrap") != "WRAP" else align


def cross_share(item: Item, values: Props) -> float:
    """How much of the room to spare across the stack comes before the item."""
    align = item.values.get("layoutAlign")
    if align not in ("MIN", "CENTER", "MAX"):
        align = values.get("counterAxisAlignItems", DEFAULTS["counterAxisAlignItems"])
    return ALIGNMENT.get(align, 0)


def _is_exactly(space: float, needed: float) -> bool:
    return abs(space - needed) < 1e-6


def _column(items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]) -> float:
    gap = gap_of(values)
    natural = height is None or hugs[1]
    heights, growing = [], []
    for item in items:
        item.width = item.fit(width, 0) if item.fill_width else item.natural_width()
        item.height = item.natural_height() if natural or not item.fill_height else 0
        item.x = (width - item.width) * cross_share(item, values)
        heights.append(item.height)
        if item.fill_height:
            growing.append(item)
    needed = _run_length(heights, gap)
    space = needed if height is None else height
    if growing and not (natural and _is_exactly(space, needed)):
        taken = sum(item.height for item in items if not item.fill_height) + gap * (len(items) - 1)
        for item, size in zip(growing, share_space(growing, space - taken, 1), strict=True):
            item.height = size
        heights = [item.height for item in items]
    for item, y in zip(items, _positions(heights, space, gap, primary_align(len(items), values)), strict=True):
        item.y = y
    return needed


def _inner(values: Props, height: float) -> float:
    top, _, bottom, _ = padding(values)
    return clamp(height, values, 1) - top - bottom


def _break_columns(items: list[Item], values: Props, height: float) -> list[list[Item]]:
    for item in items:
        item.width = item.natural_width()
        item.height = item.limits(1)[0] if item.fill_height and height < inf else item.natural_height()
    return _break_lines(items, [item.height for item in items], height, gap_of(values))


def _column_width(column: list[Item]) -> float:
    return max(item.width for item in [item for item in column if not item.fill_width] or column)


def _columns(items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]) -> float:
    longest = _inner(values, _held(items, values, 1) or inf) if height is None else height
    columns = _break_columns(items, values, longest)
    widths = [_column_width(column) for column in columns]
    free = width - _run_length(widths, _line_gap(values))
    if free > 0 and not _spreads_lines(values) and all(item.fill_width for item in items):
        widths = [each + free / len(columns) for each in widths]
    needed = 0.0
    for column, column_width, x in zip(columns, widths, _line_positions(widths, width, values), strict=True):
        needed = max(needed, _column(column, values, column_width, height, hugs))
        for item in column:
            item.x += x
    return needed


def _rows(items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]) -> float:
    gap, wraps = gap_of(values), values.get("layoutWrap") == "WRAP"
    for item in items:
        item.width = item.natural_width() if hugs[0] or not item.fill_width else item.limits(0)[0]
    snug = hugs[0] and _is_exactly(width, _run_length([item.width for item in items], gap))
    if not wraps:
        _place_across(items, values, width, gap, grow=not snug)
        needed = _row_height(items, values, measured=height is None)
        _place_down(items, values, 0, needed if height is None else height)
        return needed
    rows = _break_lines(items, [item.width for item in items], width, gap)
    for row in rows:
        _place_across(row, values, width, gap, grow=not snug)
    heights = [_row_height(row, values, measured=True) for row in rows]
    needed = _run_length(heights, _line_gap(values))
    space = needed if height is None else height
    if not _spreads_lines(values) and space > needed and all(item.fill_height for item in items):
        heights = [each + (space - needed) / len(rows) for each in heights]
    for row, row_height, y in zip(rows, heights, _line_positions(heights, space, values), strict=True):
        _place_down(row, values, y, row_height)
    return needed


def _break_lines(items: list[Item], lengths: list[float], space: float, gap: float) -> list[list[Item]]:
    lines: list[list[Item]] = []
    end = 0.0
    for item, length in zip(items, lengths, strict=True):
        if not lines or end + length > space + _WRAP_TOLERANCE:
            lines.append([])
            end = 0
        lines[-1].append(item)
        end += length + gap
    return lines


def _place_across(row: list[Item], values: Props, width: float, gap: float, grow: bool) -> None:
    if grow and (growing := [item for item in row if item.fill_width]):
        taken = sum(item.width for item in row if not item.fill_width) + gap * (len(row) - 1)
        for item, size in zip(growing, share_space(growing, width - taken, 0), strict=True):
            item.width = size
    align = primary_align(len(row), values)
    for item, x in zip(row, _positions([item.width for item in row], width, gap, align), strict=True):
        item.x = x


def _row_height(row: list[Item], values: Props, measured: bool) -> float:
    """Filling items follow the others. Only where all fill do their own heights count."""
    leading = [item for item in row if not item.fill_height] or (row if measured else [])
    for item in leading:
        item.height = item.natural_height()
    if values.get("counterAxisAlignItems") == "BASELINE" and leading:
        baselines = [item.baseline() for item in leading]
        return max(baselines) + max(item.height - each for item, each in zip(leading, baselines, strict=True))
    return max((item.height for item in leading), default=0)


def _place_down(row: list[Item], values: Props, y: float, height: float) -> None:
    for item in row:
        if item.fill_height:
            item.height = item.fit(height, 1)
        item.row_top, item.y = y, y + (height - item.height) * cross_share(item, values)
    if values.get("counterAxisAlignItems") == "BASELINE":
        baselines = {item: item.baseline() for item in row if not item.fill_height}
        lowest = max(baselines.values(), default=0)
        for item, baseline in baselines.items():
            item.y = y + lowest - baseline
