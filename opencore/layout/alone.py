"""The size or place of one node while layout is outdated, so that a loop over a long list stays linear."""

from __future__ import annotations

from bisect import bisect_left
from itertools import islice
from typing import TYPE_CHECKING

from opencore.document.extent import check_expansion
from opencore.document.node_types import GROUPS
from opencore.document.properties import value_of
from opencore.document.record import Record, Settled, sibling_order
from opencore.document.slots import holder_of
from opencore.layout import prefix
from opencore.layout.engine import Layout
from opencore.layout.items import Item, item_of
from opencore.layout.settle import parent_notices
from opencore.layout.sizing import fills, hugs, in_flow, padding

if TYPE_CHECKING:
    from opencore.document.document import Document

_MOST_LAYERS = 64
_MOVED = ("CENTER", "MAX")


def size_of(document: Document, record: Record) -> tuple[float, float]:
    """What `Document.box` gives, but without a layout of the node's siblings where they cannot matter."""
    is_worthwhile = document.dirty and any(len(each.children) >= prefix.SHORTEST_STACK for each in record.ancestors())
    layout = _layout_of_subtree(document, record) if is_worthwhile and record.source is None else None
    return (layout and _size(layout, record)) or document.box(record)[2:]


def position_in_stack(document: Document, record: Record, axis: int) -> float | None:
    """The x or y of a child of a long, plain stack, without a layout of the children after it. For any other, None."""
    parent = record.parent
    if not document.dirty or parent is None or (memory := parent.settled) is None or record.type in GROUPS:
        return None
    values, stack = document.values(record), document.values(parent)
    if memory.values != stack or not in_flow(values, stack) or value_of(stack, "layoutWrap") == "WRAP":
        return None
    if type(item_of(Layout(document, set()), record, values, stack)) is not Item:
        return None
    top, _, _, left = padding(stack)
    if axis == (stack["layoutMode"] == "VERTICAL"):
        index = bisect_left(parent.children, sibling_order(record), key=sibling_order)
        offset = _length_before(document, parent, memory, index, axis)
        return None if offset is None else offset + (left, top)[axis]
    is_at_start = value_of(stack, "counterAxisAlignItems") == "MIN" and value_of(values, "layoutAlign") not in _MOVED
    return (left, top)[axis] if is_at_start else None


def _length_before(document: Document, parent: Record, memory: Settled, index: int, axis: int) -> float | None:
    ends, stack = memory.ends, memory.values
    for child in parent.children[len(ends) : index]:
        end, follows_width = ends[-1] if ends else (0, False)
        if in_flow(values := document.values(child), stack):
            layout = _layout_of_subtree(document, child)
            if not (size := layout and _size(layout, child)):
                return None
            end += size[axis] + value_of(stack, "itemSpacing")
            follows_width |= fills(values, stack["layoutMode"])[0]
        ends.append((end, follows_width))
    end, follows_width = ends[index - 1] if index else (0, False)
    is_as_wide = parent.box and parent.box[2] == memory.size[0]
    return None if follows_width and not (is_as_wide and _keeps_width(Layout(document, set()), parent)) else end


def _layout_of_subtree(document: Document, root: Record) -> Layout | None:
    """One that holds as stale what `settle` would, by the time that it climbs to `root`."""
    layers = list(islice(root.subtree(), _MOST_LAYERS + 1))
    if len(layers) > _MOST_LAYERS or any("storedBoxes" in each.props or each.contents for each in layers):
        return None
    if document.has_slot_content and holder_of(root):
        return None
    outdated = [each for each in layers if each.id in document.dirty]
    if instances := [each for each in outdated if each.type == "INSTANCE"]:
        check_expansion(document, instances)
    for each in outdated:
        each.repaint()
    layout = Layout(document, set(outdated))
    for each in layers[:0:-1]:
        parent = each.parent
        if parent and each in layout.stale and parent not in layout.stale and parent_notices(layout, each, parent):
            layout.stale.add(parent)
    return layout


def _size(layout: Layout, record: Record) -> tuple[float, float] | None:
    document, parent = layout.document, record.parent
    if parent is None or record.type in GROUPS:
        return None
    values, parent_values = document.values(record), document.values(parent)
    if not in_flow(values, parent_values):
        if not _is_unstretched(document, record) or (parent.type in GROUPS and record not in layout.stale):
            return None
        width = layout.width(record, trust_box=True)
        return width, layout.height(record, width, trust_box=True)
    item = item_of(layout, record, values, parent_values)
    if type(item) is not Item or item.fill_height or parent_values["layoutMode"] == "GRID":
        return None
    if item.fill_width and not (record.box and _keeps_width(layout, record)):
        return None
    item.width = record.box[2] if item.fill_width and record.box else item.natural_width()
    return item.width, item.natural_height()


def _is_unstretched(document: Document, record: Record) -> bool:
    """Of a node outside any flow: whether neither constraints nor a group that fills its parent resize it."""
    if "constraintBase" in record.props:
        return False
    while record.parent is not None and record.parent.type in GROUPS:
        record = record.parent
    return record.parent is None or not in_flow(document.values(record), document.values(record.parent))


def _keeps_width(layout: Layout, record: Record) -> bool:
    """Whether a width that does not follow the node's content will be what its box says."""
    document, parent = layout.document, record.parent
    if parent is None or record.box is None or record.type in GROUPS:
        return False
    values, parent_values = document.values(record), document.values(parent)
    flows = in_flow(values, parent_values)
    item = item_of(layout, record, values, parent_values) if flows else None
    if item is not None and (type(item) is not Item or parent_values["layoutMode"] == "GRID"):
        return False
    if item is None or not item.fill_width:
        is_fixed = not hugs(record.type, values)[0] and (flows or _is_unstretched(document, record))
        return is_fixed and layout.width(record) == record.box[2]
    is_column = parent_values["layoutMode"] == "VERTICAL" and value_of(parent_values, "layoutWrap") != "WRAP"
    if parent.box is None or not is_column or not _keeps_width(layout, parent):
        return False
    _, right, _, left = padding(parent_values)
    return item.fit(parent.box[2] - left - right, 0) == record.box[2]
