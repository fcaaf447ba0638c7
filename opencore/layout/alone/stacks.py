"""The place of a child in a row or column that does not wrap, from running sums over its siblings."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from opencore.document.properties import value_of
from opencore.document.record import Record, index_in_parent
from opencore.layout import stack
from opencore.layout.alone import sizes
from opencore.layout.engine import Layout
from opencore.layout.items import Item, item_of
from opencore.layout.sizing import in_flow, padding_along

if TYPE_CHECKING:
    from opencore.document.document import Document


class _Sum(NamedTuple):
    """Of the children in the flow, from the first up to one of them."""

    items: int = 0
    length: float = 0
    """Without gaps."""
    breadth: float = 0


def position(document: Document, record: Record, frame: Record, axis: int) -> float | None:
    values = document.values(frame)
    item = item_of(Layout(document, set()), record, document.values(record), values)
    if type(item) is not Item or value_of(values, "layoutWrap") == "WRAP":
        return None
    is_along = axis == (values["layoutMode"] == "VERTICAL")
    offset = _along(document, record, frame, axis) if is_along else _across(document, item, frame, axis)
    return None if offset is None else offset + padding_along(values, axis)[0]


def _along(document: Document, record: Record, frame: Record, axis: int) -> float | None:
    values = document.values(frame)
    start, gap = 0.0, stack.gap_of(values)
    if value_of(values, "primaryAxisAlignItems") != "MIN":
        if (total := _total(document, frame)) is None:
            return None
        needed = total.length + gap * (total.items - 1)
        if (room := _room(document, frame, axis, max(0, needed))) is None:
            return None
        start, gap = stack.spacing(total.items, room - needed, gap, stack.primary_align(total.items, values))
    before = _sum(document, frame, index_in_parent(record))
    return before and start + before.length + gap * before.items


def _across(document: Document, item: Item, frame: Record, axis: int) -> float | None:
    values = document.values(frame)
    if value_of(values, "counterAxisAlignItems") == "BASELINE":
        return None
    if not (share := stack.cross_share(item, values)):
        return 0
    width = None if axis else sizes.fixed_width(document, item.record)
    if width is None and (size := sizes.measured(document, item.record)):
        width = size[axis]
    if width is None:
        return None
    room = _room(document, frame, axis, None)
    if room is None and (total := _total(document, frame)):
        room = _room(document, frame, axis, total.breadth)
    return None if room is None else (room - width) * share


def _room(document: Document, frame: Record, axis: int, needed: float | None) -> float | None:
    padding = sum(padding_along(document.values(frame), axis))
    length = sizes.frame_length(document, frame, axis, None if needed is None else needed + padding)
    return None if length is None else length - padding


def _total(document: Document, frame: Record) -> _Sum | None:
    return _sum(document, frame, len(frame.children)) if sizes.is_growing(document, frame) else None


def _sum(document: Document, frame: Record, count: int) -> _Sum | None:
    values = document.values(frame)
    axis = values["layoutMode"] == "VERTICAL"
    sums: list[_Sum] = sizes.memory_of(document, frame).tally("stack", sizes.fixed_width(document, frame))
    for child in frame.children[len(sums) : count]:
        document.unsettled_reads += 1
        last = sums[-1] if sums else _Sum()
        if in_flow(document.values(child), values):
            if not (size := sizes.measured(document, child)):
                return None
            last = _Sum(last.items + 1, last.length + size[axis], max(last.breadth, size[not axis]))
        sums.append(last)
    return sums[count - 1] if count else _Sum()
