"""Lays out the end of a long stack alone, so that appending to it and reading a size costs little each time.

The children at its start that nothing has touched since the last pass go to the solver as one item.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from opencore.document.properties import value_of
from opencore.document.record import Props, Record, Settled
from opencore.document.structures import AUTOMATIC_GAPS
from opencore.layout.items import Item, flow_items, item_of
from opencore.layout.sizing import in_flow, padding

if TYPE_CHECKING:
    from opencore.layout.engine import Layout

SHORTEST_STACK = 16
_WHOLE_ROW = 1e12
_NOISE = 1e-9


class Run(NamedTuple):
    """What the children from the first up to one of them add up to."""

    items: int = 0
    length: float = 0
    """Along the stack, without gaps. Where it wraps, the height of the rows above that child's."""
    breadth: float | None = None
    """The most that one takes across the stack. None while all of them fill it."""
    follows_breadth: bool = False
    """Whether one is sized or placed by the frame's own breadth."""
    row_start: int = 0
    """Where it wraps, the index of the first child in that child's row."""
    row_top: float = 0


class Prefix(Item):
    """The untouched children, as the solver sees them. Its `record` is their parent."""

    __slots__ = ("count", "memory", "size")

    def __init__(self, layout: Layout, parent: Record, memory: Settled, count: int, size: tuple[float, float]) -> None:
        super().__init__(layout, parent, {}, "NONE")
        self.memory, self.count, self.size = memory, count, size

    def has_moved(self) -> bool:
        """Once solved. The others may take up room that was to spare before it, or leave some."""
        return not _starts_at_the_padding(self, self.memory.values)

    def natural_width(self) -> float:
        if not self.fill_width:
            return self.size[0]
        widths: list[float] = self.memory.tally("widths", None)
        values = self.memory.values
        for child in self.record.children[len(widths) : self.count]:
            own = self.layout.document.values(child)
            width = item_of(self.layout, child, own, values).natural_width() if in_flow(own, values) else 0
            widths.append(max(width, widths[-1]) if widths else width)
        return widths[self.count - 1]

    def natural_height(self) -> float:
        return self.size[1]


def shortened_items(
    layout: Layout, parent: Record, values: Props, width: float | None = None, height: float | None = None
) -> list[Item]:
    """`flow_items`, in which a `Prefix` may come first. A side that is None is being measured."""
    prefix = parent.settled and _prefix(layout, parent, values, width, height)
    if not prefix:
        return flow_items(layout, parent, values)
    rest = ((child, layout.document.values(child)) for child in parent.children[prefix.count :])
    return [prefix, *(item_of(layout, child, own, values) for child, own in rest if in_flow(own, values))]


def _prefix(layout: Layout, parent: Record, values: Props, width: float | None, height: float | None) -> Prefix | None:
    memory = parent.settled
    if memory is None or memory.size is None or not memory.runs or memory.values != values:
        return None
    count, run = len(memory.runs), memory.runs[-1]
    if value_of(values, "layoutWrap") == "WRAP":  # A later child may yet join the last row.
        is_usable = run.row_start and width == memory.size[0]
        return Prefix(layout, parent, memory, run.row_start, (_WHOLE_ROW, run.length)) if is_usable else None
    is_column = values["layoutMode"] == "VERTICAL"
    breadth = width if is_column else height
    if not run.items or (run.follows_breadth and breadth not in (None, memory.size[not is_column])):
        return None
    length = run.length + value_of(values, "itemSpacing") * (run.items - 1)
    if not is_column:
        return None if run.breadth is None else Prefix(layout, parent, memory, count, (length, run.breadth))
    prefix = Prefix(layout, parent, memory, count, (run.breadth or 0, length))
    prefix.fill_width = run.breadth is None
    return prefix


def place_items(layout: Layout, parent: Record, values: Props, items: list[Item]) -> Iterable[Record]:
    """Give solved items their boxes, and return the children that are out of the flow and may have to move."""
    memory, parent.settled = parent.settled, None
    prefix = items[0] if items and isinstance(items[0], Prefix) else None
    for item in items[1:] if prefix else items:
        layout.place(item.record, item.box())
    children = layout.document.children(parent)
    if len(children) < SHORTEST_STACK or parent.source is not None or parent.type == "INSTANCE":
        return () if len(items) == len(children) and not prefix else children
    assert parent.box is not None
    memory = memory if memory and memory.values == values else Settled(values)
    memory.keep_placed(prefix.count if prefix else 0)
    free = [*(children[index] for index in memory.free), *children[len(memory.runs) :]]
    if items and _grows_at_its_end(values) and _starts_at_the_padding(items[0], values):
        _extend(memory, parent, items)
    memory.size, parent.settled = parent.box[2:], memory
    return free


def _extend(memory: Settled, parent: Record, items: list[Item]) -> None:
    values, runs = memory.values, memory.runs
    is_column, wraps = values["layoutMode"] == "VERTICAL", value_of(values, "layoutWrap") == "WRAP"
    is_aligned = value_of(values, "counterAxisAlignItems") != "MIN"
    by_record = {item.record: item for item in items}
    run = runs[-1] if runs else Run()
    for index, child in enumerate(parent.children[len(runs) :], len(runs)):
        item = by_record.get(child)
        if item is None:
            memory.free.append(index)
        else:
            fills = (item.fill_height, item.fill_width) if is_column else (item.fill_width, item.fill_height)
            length, breadth = (item.height, item.width) if is_column else (item.width, item.height)
            follows = is_aligned or value_of(item.values, "layoutAlign") != "INHERIT"
            if fills[wraps]:
                break
            if wraps:
                if run.items and item.row_top > run.row_top:
                    run = run._replace(length=item.row_top - value_of(values, "counterAxisSpacing"), row_start=index)
                run = run._replace(items=run.items + 1, row_top=item.row_top)
            else:
                widest = run.breadth if fills[1] else max(run.breadth or 0, breadth)
                run = Run(run.items + 1, run.length + length, widest, run.follows_breadth or follows)
        runs.append(run)


def _grows_at_its_end(values: Props) -> bool:
    """Whether a new last child leaves the others as far from each other as they are."""
    if values["layoutMode"] == "GRID" or value_of(values, "counterAxisAlignItems") == "BASELINE":
        return False
    if value_of(values, "layoutWrap") != "WRAP":
        return value_of(values, "primaryAxisAlignItems") not in AUTOMATIC_GAPS
    gaps = (value_of(values, "itemSpacing"), value_of(values, "counterAxisSpacing"))
    is_packed = value_of(values, "counterAxisAlignContent") == "AUTO" and min(gaps) >= 0
    return bool(is_packed and values["layoutMode"] == "HORIZONTAL")


def _starts_at_the_padding(first: Item, values: Props) -> bool:
    top, _, _, left = padding(values)
    if value_of(values, "layoutWrap") == "WRAP":
        return abs(first.row_top) < _NOISE
    offset: float = first.y - top if values["layoutMode"] == "VERTICAL" else first.x - left
    return abs(offset) < _NOISE
