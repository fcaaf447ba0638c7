"""The size or place of one node while layout is outdated, so that a loop over a long list stays linear.

Each answer is what `Document.box` would give. Where that cannot be told without settling, it is None.
"""

from __future__ import annotations

from math import isclose
from typing import TYPE_CHECKING

from opencore.document.node_types import GROUPS
from opencore.document.record import Record
from opencore.document.slots import holder_of
from opencore.geometry.matrix import Box
from opencore.layout import prefix
from opencore.layout.alone import grids, sizes, stacks
from opencore.layout.items import flow_items
from opencore.layout.sizing import hugs, in_flow
from opencore.layout.solvers import solver_of

if TYPE_CHECKING:
    from opencore.document.document import Document

_READS_PER_CHILD = 8
"""After so many, settling has paid for itself, and the reads that follow it cost next to nothing."""


def size_of(document: Document, record: Record) -> tuple[float, float]:
    """This one settles where it must."""
    return (is_worthwhile(document, record) and _size(document, record)) or document.box(record)[2:]


def is_worthwhile(document: Document, record: Record) -> bool:
    """Whether the node is in or of a long list, and can be spared a layout of it."""
    if not document.dirty or record.source is not None or (document.has_slot_content and holder_of(record)):
        return False
    longest = max(len(each.children) for each in (record, *record.ancestors()))
    document.unsettled_reads += 1
    return longest >= prefix.SHORTEST_STACK and document.unsettled_reads < longest * _READS_PER_CHILD


def position_in_flow(document: Document, record: Record, axis: int) -> float | None:
    """The x or y of a node that auto-layout places. Ask `is_worthwhile` first."""
    parent = record.parent
    if parent is None or record.type in GROUPS or not in_flow(document.values(record), document.values(parent)):
        return None
    if box := _box_in_small_frame(document, record, parent):
        return box[axis]
    if document.values(parent)["layoutMode"] == "GRID":
        box = _box_in_grid(document, record, parent)
        return box and box[axis]
    position = stacks.position(document, record, parent, axis)
    if position is None or sizes.is_computed(document, parent):
        return position
    return position if record.box and isclose(position, record.box[axis], abs_tol=1e-9) else None


def _size(document: Document, record: Record) -> tuple[float, float] | None:
    if size := sizes.measured(document, record):
        return size
    values, parent = document.values(record), record.parent
    if values.get("layoutMode") == "GRID" and (size := grids.size(document, record)):
        return size
    if parent is None or record.type in GROUPS or not in_flow(values, document.values(parent)):
        return None
    box = _box_in_small_frame(document, record, parent) or _box_in_grid(document, record, parent)
    return box and box[2:]


def _box_in_grid(document: Document, record: Record, parent: Record) -> Box | None:
    return grids.box(document, record, parent) if document.values(parent)["layoutMode"] == "GRID" else None


def _box_in_small_frame(document: Document, record: Record, parent: Record) -> Box | None:
    """Such as a row of the list."""
    if not (layout := sizes.layout_of_subtree(document, parent)) or not (size := _size(document, parent)):
        return None
    if parent not in layout.stale and parent.box and parent.box[2:] == size:
        return record.box
    values = document.values(parent)
    items = flow_items(layout, parent, values)
    solver_of(values).solve(items, values, *size, hugs(parent.type, values))
    return next(item.box() for item in items if item.record is record)
