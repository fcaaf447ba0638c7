"""Sizes that follow from a node's own few layers, or from the frames around it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opencore.document.extent import check_expansion
from opencore.document.node_types import GROUPS
from opencore.document.properties import value_of
from opencore.document.record import Record, Settled
from opencore.layout.engine import Layout
from opencore.layout.items import Item, item_of
from opencore.layout.settle import parent_notices
from opencore.layout.sizing import HELD, clamp, hugs, in_flow, padding

if TYPE_CHECKING:
    from opencore.document.document import Document

MOST_LAYERS = 64


def layout_of_subtree(document: Document, root: Record) -> Layout | None:
    """One that holds as stale what `settle` would, by the time that it climbs to `root`. None for a large one."""
    layers = [root]
    for each in layers:
        if "storedBoxes" in each.props or each.contents or len(layers) + len(each.stored_children()) > MOST_LAYERS:
            return None
        layers += each.stored_children()
    outdated = [each for each in layers if each.id in document.dirty]
    if instances := [each for each in outdated if each.type == "INSTANCE"]:
        check_expansion(document, instances)
    layout = Layout(document, set(outdated))
    for each in layers[:0:-1]:
        parent = each.parent
        if parent and each in layout.stale and parent not in layout.stale and parent_notices(layout, each, parent):
            layout.stale.add(parent)
    return layout


def plain_item(document: Document, record: Record, parent: Record) -> Item | None:
    """A child in the flow, ready to be measured, if its slot is its box."""
    layout = layout_of_subtree(document, record) if record.type not in GROUPS else None
    item = layout and item_of(layout, record, document.values(record), document.values(parent))
    return item if type(item) is Item else None


def measured(document: Document, record: Record) -> tuple[float, float] | None:
    """The size of a node with few layers, which its siblings do not affect."""
    parent = record.parent
    if parent is None or record.type in GROUPS:
        return None
    if not in_flow(document.values(record), document.values(parent)):
        layout = layout_of_subtree(document, record) if _is_unstretched(document, record) else None
        if layout is None or (parent.type in GROUPS and record not in layout.stale):
            return None
        own_width = layout.width(record, trust_box=True)
        return own_width, layout.height(record, own_width, trust_box=True)
    if (item := plain_item(document, record, parent)) is None or item.fill_height:
        return None
    if (width := fixed_width(document, record) if item.fill_width else item.natural_width()) is None:
        return None
    item.width = width
    return width, item.natural_height()


def _is_unstretched(document: Document, record: Record) -> bool:
    """Of a node outside any flow: whether neither constraints nor a group that fills its parent resize it."""
    if "constraintBase" in record.props:
        return False
    while record.parent is not None and record.parent.type in GROUPS:
        record = record.parent
    return record.parent is None or not in_flow(document.values(record), document.values(record.parent))


def _sizes_itself(document: Document, record: Record, axis: int) -> bool:
    assert record.parent is not None
    values, around = document.values(record), document.values(record.parent)
    if not in_flow(values, around):
        return _is_unstretched(document, record)
    item = item_of(Layout(document, set()), record, values, around)
    return type(item) is Item and not (item.fill_height if axis else item.fill_width)


def fixed_width(document: Document, record: Record) -> float | None:
    """A width that does not follow the node's content, and is no other than its box says."""
    parent = record.parent
    if parent is None or record.type in GROUPS:
        return None
    values, around, layout = document.values(record), document.values(parent), Layout(document, set())
    if _sizes_itself(document, record, 0):
        width = None if hugs(record.type, values)[0] else layout.width(record)
    elif in_flow(values, around) and around["layoutMode"] == "VERTICAL" and value_of(around, "layoutWrap") != "WRAP":
        item, room = item_of(layout, record, values, around), fixed_width(document, parent)
        _, right, _, left = padding(around)
        width = None if room is None or type(item) is not Item else item.fit(room - left - right, 0)
    else:
        return None
    return width if record.box is None or record.box[2] == width else None


def frame_length(document: Document, frame: Record, axis: int, content: float | None) -> float | None:
    """The width or height of an auto-layout frame, given what its children need, with its padding."""
    values = document.values(frame)
    if not _sizes_itself(document, frame, axis):
        return None if axis else fixed_width(document, frame)
    if values.get("aspectRatio") or values.get(HELD[axis]):
        return None
    length = content if hugs(frame.type, values)[axis] else value_of(values, ("width", "height")[axis])
    return None if length is None else clamp(length, values, axis)


def memory_of(document: Document, frame: Record) -> Settled:
    values = document.values(frame)
    if frame.settled is None or frame.settled.values != values:
        frame.settled = Settled(values)
    return frame.settled


def is_computed(document: Document, frame: Record) -> bool:
    """Whether the boxes of its children are ours, or are about to be. Imported ones stand until then."""
    return frame.id in document.dirty or (frame.settled is not None and frame.settled.size is not None)


def is_growing(document: Document, frame: Record) -> bool:
    """Only then is adding up all its children worthwhile, since the sums of all but the last few are kept."""
    return bool(frame.children) and frame.children[-1].id in document.dirty
