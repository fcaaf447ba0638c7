"""Rows for a layer that leaves its parent, and keeps the geometry that it has."""

from __future__ import annotations

from collections.abc import Iterator

from opencore.document import Document, Record, Row, value_of
from opencore.document.node_types import COMPONENTS, GROUPS
from opencore.geometry import Matrix

_OF_THE_PARENT = ("constraintBase", "gridAnchor", "gridRowSpan", "gridColumnSpan", "slotOrigin")


def loose_rows(document: Document, top: Record, page: str, order: float, place: Matrix) -> dict[str, Row]:
    """`top` and all that is in it, as a child of `page` with the transform `place`."""
    rows = {each.id: each.row() for each in top.subtree()}
    for record in _through_groups(top):
        values, box = document.values(record), document.box(record)
        sides = zip(("x", "y", "width", "height"), box, strict=True)
        props = {name: value for name, value in record.props.items() if name not in _OF_THE_PARENT}
        rows[record.id] = record.row()._replace(
            props=props | {name: side for name, side in sides if side != value_of(values, name)}, box=box
        )
    a, b, c, d, x, y = place
    props = {name: value for name, value in rows[top.id].props.items() if name != "linear"} | {"x": x, "y": y}
    if (linear := [round(part, 12) + 0.0 for part in (a, b, c, d)]) != [1, 0, 0, 1]:
        props["linear"] = linear
    rows[top.id] = Row(top.type, page, order, props, (x, y, *document.box(top)[2:]))
    for record in _outside_components(top):
        props = {name: value for name, value in rows[record.id].props.items() if name != "propertyReferences"}
        rows[record.id] = rows[record.id]._replace(props=props)
    return rows


def _through_groups(record: Record) -> Iterator[Record]:
    """The layers whose constraints refer to the parent of `record`."""
    yield record
    for child in record.children if record.type in GROUPS else ():
        yield from _through_groups(child)


def _outside_components(top: Record) -> Iterator[Record]:
    """Those that follow a property, though their component stays behind."""
    pending = [top]
    while pending:
        if (record := pending.pop()).type not in COMPONENTS:
            pending += record.stored_children()
            yield from [record] if "propertyReferences" in record.props else ()
