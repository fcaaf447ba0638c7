"""Boxes in a grid that is being filled row by row, one cell for each child, from running sums over those."""

from __future__ import annotations

from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from opencore.document.properties import value_of
from opencore.document.record import Props, Record, index_in_parent
from opencore.geometry.matrix import Box
from opencore.layout import grid
from opencore.layout.alone import sizes
from opencore.layout.sizing import in_flow, padding_along

if TYPE_CHECKING:
    from opencore.document.document import Document


class _Across(NamedTuple):
    """Of the children in the flow, from the first up to one of them."""

    cell: int
    """The last one's, counted row by row."""
    items: int
    widest: tuple[float, ...]
    """In each column."""


class _Down(NamedTuple):
    """The same, once the columns have their widths."""

    row: int = 0
    tallest: float = 0
    """In that row."""
    hugged: float = 0
    """The height of the hugging rows above it."""
    unit: float = 0
    """The most that a flexible row needs for each of its shares."""


class _Rows:
    """The row tracks. There may be thousands, so sums over them take no loop."""

    def __init__(self, values: Props) -> None:
        self._listed: list[Props] = values.get("gridRowSizes", [])
        self._fixed, self._shares = (
            [0, *accumulate(each["value"] if each["type"] == type else 0 for each in self._listed)]
            for type in ("FIXED", "FLEX")
        )
        self.are_plain = all(each["value"] for each in self._listed if each["type"] == "FLEX")

    def height(self, row: int, tallest: float, unit: float) -> float:
        return self.above(row + 1, unit) - self.above(row, unit) + self.hugged(row, tallest)

    def hugged(self, row: int, tallest: float) -> float:
        return tallest if row < len(self._listed) and self._listed[row]["type"] == "HUG" else 0

    def shares(self, count: int) -> float:
        return self._shares[min(count, len(self._listed))] + max(0, count - len(self._listed))

    def above(self, row: int, unit: float) -> float:
        """The height of the fixed and flexible rows before this one."""
        return self._fixed[min(row, len(self._listed))] + self.shares(row) * unit

    def unit(self, row: int, height: float) -> float:
        track = self._listed[row] if row < len(self._listed) else grid.FLEX
        return height / track["value"] if track["type"] == "FLEX" else 0


class _Solved(NamedTuple):
    size: tuple[float, float]
    lefts: list[float]
    across: list[_Across]
    down: list[_Down]
    rows: _Rows
    unit: float


def size(document: Document, frame: Record) -> tuple[float, float] | None:
    solved = _solve(document, frame)
    return solved and solved.size


def box(document: Document, record: Record, frame: Record) -> Box | None:
    if not (item := sizes.plain_item(document, record, frame)) or not (solved := _solve(document, frame)):
        return None
    values, index, (_, lefts, across, down, rows, unit) = document.values(frame), index_in_parent(record), solved
    row, column = divmod(across[index].cell, len(lefts) - 1)
    while index + 1 < len(down) and down[index + 1].row == row:
        index += 1
    top = (
        padding_along(values, 1)[0] + rows.above(row, unit) + down[index].hugged + value_of(values, "gridRowGap") * row
    )
    grid.place_across(item, lefts, column, 1, values)
    grid.place_down(item, top, rows.height(row, down[index].tallest, unit))
    return item.box()


def _solve(document: Document, frame: Record) -> _Solved | None:
    if frame.type == "INSTANCE" or not (sizes.is_growing(document, frame) and sizes.is_computed(document, frame)):
        return None
    values, memory = document.values(frame), sizes.memory_of(document, frame)
    rows = memory.rows = memory.rows or _Rows(values)
    across: list[_Across] = memory.tally("across", None)
    if not rows.are_plain or not _add_across(document, frame, across) or not across[-1].items:
        return None
    spans = [grid.Span(column, 1, partial(float, width)) for column, width in enumerate(across[-1].widest)]
    if (width := sizes.frame_length(document, frame, 0, grid.needed_width(spans, values))) is None:
        return None
    lefts = grid.column_lefts(spans, values, width)
    down: list[_Down] = memory.tally("down", lefts)
    if not _add_down(document, frame, down, across, lefts, rows):
        return None
    last = down[-1]
    count = max(value_of(values, "gridRowCount"), last.row + 1)
    rigid = rows.above(count, 0) + last.hugged + rows.hugged(last.row, last.tallest)
    rigid += value_of(values, "gridRowGap") * (count - 1) + sum(padding_along(values, 1))
    shares = rows.shares(count)
    if (height := sizes.frame_length(document, frame, 1, rigid + shares * last.unit)) is None:
        return None
    return _Solved((width, height), lefts, across, down, rows, max(0, height - rigid) / shares if shares else 0)


def _add_across(document: Document, frame: Record, sums: list[_Across]) -> bool:
    values = document.values(frame)
    columns = value_of(values, "gridColumnCount")
    for child in frame.children[len(sums) :]:
        document.unsettled_reads += 1
        last = sums[-1] if sums else _Across(-1, 0, (0,) * columns)
        if in_flow(own := document.values(child), values):
            anchor = own.get("gridAnchor")
            cell = anchor[0] * columns + min(anchor[1], columns - 1) if anchor else last.items
            is_single = value_of(own, "gridRowSpan") == 1 == value_of(own, "gridColumnSpan")
            if cell <= last.cell or not is_single or not (item := sizes.plain_item(document, child, frame)):
                return False
            widest = list(last.widest)
            widest[cell % columns] = max(widest[cell % columns], item.natural_width())
            last = _Across(cell, last.items + 1, tuple(widest))
        sums.append(last)
    return True


def _add_down(
    document: Document, frame: Record, sums: list[_Down], across: list[_Across], lefts: list[float], rows: _Rows
) -> bool:
    values = document.values(frame)
    for child in frame.children[len(sums) :]:
        document.unsettled_reads += 1
        last = sums[-1] if sums else _Down()
        if in_flow(document.values(child), values):
            if not (item := sizes.plain_item(document, child, frame)):
                return False
            row, column = divmod(across[len(sums)].cell, len(lefts) - 1)
            if row > last.row:
                last = _Down(row, 0, last.hugged + rows.hugged(last.row, last.tallest), last.unit)
            grid.place_across(item, lefts, column, 1, values)
            height = item.natural_height()
            last = _Down(row, max(last.tallest, height), last.hugged, max(last.unit, rows.unit(row, height)))
        sums.append(last)
    return True
