"""Incremental layout: starts at each outdated node, and climbs only while sizes change."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from opencore.document.extent import check_expansion
from opencore.document.instances import scope_of, source_path
from opencore.document.node_types import GROUPS, SHAPES
from opencore.document.properties import DEFAULTS
from opencore.document.record import Record
from opencore.document.slots import holder_of
from opencore.layout.engine import Layout
from opencore.layout.items import Item, item_of
from opencore.layout.sizing import fills, hugs, in_flow

if TYPE_CHECKING:
    from opencore.document.document import Document

_PLAIN_TYPES = SHAPES | {"FRAME"}
_NEEDING_LAYOUT = frozenset(
    {"bindings", "constraintBase", "aspectRatio", "minWidth", "maxWidth", "minHeight", "maxHeight"}
)
_X, _Y, _WIDTH, _HEIGHT = (DEFAULTS[name] for name in ("x", "y", "width", "height"))


def settle(document: Document) -> None:
    while document.dirty:
        ids, document.dirty = document.dirty, {}
        outdated = [document.records[id] for id in ids if id in document.records]
        if document.has_slot_content:
            outdated = _without_slot_content(document, outdated)
        outdated = [record for record in outdated if not _settle_as_authored(document, record)]
        if instances := [record for record in outdated if record.type == "INSTANCE"]:
            check_expansion(document, instances)
        layout, by_depth = Layout(document, set(outdated)), defaultdict(list)
        for record in outdated:
            if record.box is not None:
                record.repaint()  # Some are outdated only through their parent or their component.
            if record.parent not in layout.stale:
                by_depth[sum(1 for _ in record.ancestors())].append(record)
        for depth in range(max(by_depth, default=0), 0, -1):
            for record in by_depth[depth]:
                parent = record.parent
                if parent and parent not in layout.stale and not _settle_alone(layout, record, parent):
                    layout.stale.add(parent)
                    by_depth[depth - 1].append(parent)


def _without_slot_content(document: Document, records: list[Record]) -> list[Record]:
    """Stored content has no box. Its mirrors in the slot are laid out with the instance."""
    others = []
    for record in records:
        if holder_of(record) is None:
            others.append(record)
        else:
            document.set_computed(record, None)
            document.drop_stored_boxes(record)
    return others


def _settle_as_authored(document: Document, record: Record) -> bool:
    """An empty shape or frame that nothing else sizes or places needs no layout."""
    props, parent = record.props, record.parent
    if record.type not in _PLAIN_TYPES or record.children or not _NEEDING_LAYOUT.isdisjoint(props):
        return False
    if parent is None or parent.type in GROUPS or "layoutMode" in parent.props:
        return False
    get = props.get
    document.set_computed(record, (get("x", _X), get("y", _Y), get("width", _WIDTH), get("height", _HEIGHT)))
    return True


def _settle_alone(layout: Layout, record: Record, parent: Record) -> bool:
    """Lay out `record` without its parent, unless the parent would notice the difference."""
    if parent_notices(layout, record, parent):
        return False
    if record.box and in_flow(layout.document.values(record), layout.document.values(parent)):
        layout.place(record, record.box)
    else:
        layout.place_free(record)
    return True


def parent_notices(layout: Layout, record: Record, parent: Record) -> bool:
    """Whether a new layout of `record` calls for one of its parent."""
    if parent.type in GROUPS:
        return True
    document = layout.document
    values, parent_values = document.values(record), document.values(parent)
    if not in_flow(values, parent_values):
        return False
    item = item_of(layout, record, values, parent_values)
    if record.box is None or type(item) is not Item:
        return True
    if (item.fill_width and _measures(document, parent, 0)) or (item.fill_height and _measures(document, parent, 1)):
        return True
    item.width = record.box[2] if item.fill_width else item.natural_width()
    is_resized = item.width != record.box[2] or (not item.fill_height and item.natural_height() != record.box[3])
    return is_resized or _shares_a_baseline(record)


def _measures(document: Document, frame: Record, axis: int) -> bool:
    """Whether the content of its filling children matters, to the frame or to one that it fills in turn."""
    values = document.values(frame)
    if hugs(frame.type, values)[axis] or values["layoutMode"] == "GRID" or values.get("layoutWrap") == "WRAP":
        return True
    assert frame.parent is not None
    above = document.values(frame.parent)
    return (
        in_flow(values, above) and fills(values, above["layoutMode"])[axis] and _measures(document, frame.parent, axis)
    )


def _shares_a_baseline(record: Record) -> bool:
    return any(each.props.get("counterAxisAlignItems") == "BASELINE" for each in record.ancestors())


def place_inside(document: Document, owner: Record) -> None:
    """Give every layer inside a settled instance its box."""
    scope = scope_of(owner, document.records)
    scope.placed = scope.has_boxes = True
    if owner.box is None:  # It is content that no slot shows at present.
        return
    if "storedBoxes" not in owner.props:
        try:
            Layout(document, set()).arrange(owner, True)
        except BaseException:  # A call that is stopped must not leave half of the boxes for the next.
            scope.placed = False
            raise
        return
    for record in document.walk(owner):
        if record.outer is not None and record.source is not None:
            box = [part * record.outer.scale for part in record.source.box or (0, 0, 0, 0)]
            path = source_path(record)
            for layer in record.outer.layers:
                stored = (layer.props.get("storedBoxes") or {}).get(path[layer.path_start :], ())
                for index, part in enumerate(stored):
                    if part is not None:
                        box[index] = part * layer.scale
            record.box = (box[0], box[1], box[2], box[3])
