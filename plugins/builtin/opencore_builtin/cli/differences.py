"""What turns one document into another, without what merely comes of how each was stored."""

from __future__ import annotations

from collections import Counter

from opencore.document import PROPERTIES, Change, Document, Record, Row, node_types, value_of
from opencore.merging import alike

_READ_AS = {"packedNetwork": "network"}


def difference(old: Document, new: Document) -> Change:
    """A .fig rounds numbers, renumbers siblings, and spells out defaults and what styles and variables supply."""
    before, after = _rows(old, new), _rows(new, old)
    for id in before.keys() & after.keys():
        was, now = before[id], after[id]
        if was != now:
            values = old.values(old.records[id]), new.values(new.records[id])
            same = {
                name
                for name in was.props.keys() | now.props.keys()
                if name in PROPERTIES and alike(*(value_of(each, _READ_AS.get(name, name)) for each in values))
            }
            inside = [row.props["storedBoxes"] for row in (was, now) if "storedBoxes" in row.props]
            if len(inside) == 2 and not alike(*inside):  # An instance's values lack the boxes of its layers.
                same.discard("storedBoxes")
            props = {name: value for name, value in now.props.items() if name not in same}
            props |= {name: was.props[name] for name in same & was.props.keys()}
            after[id] = now._replace(props=props, box=was.box if alike(was.box, now.box) else now.box)
    return Change.between(((id, before.get(id), after.get(id)) for id in before | after), (before | after).get)


def _rows(document: Document, other: Document) -> dict[str, Row]:
    """A row's order is its rank among the siblings that both documents give it."""
    rows = {id: record.row() for id, record in document.records.items() if not _is_empty_library(record)}
    for id, record in document.records.items():
        shared = {child.id for child in other.records[id].children} if id in other.records else set()
        ranks: Counter[str] = Counter()
        for child in record.children:
            if child.id in shared and child.id in rows:
                list_name = child.type if record.type == "ASSETS" else ""  # Each type of asset is a list of its own.
                rows[child.id] = rows[child.id]._replace(order=ranks[list_name])
                ranks[list_name] += 1
    return rows


def _is_empty_library(record: Record) -> bool:
    return bool(record.props.get("internal")) and not record.children


def affected(document: Document, change: Change) -> set[str]:
    """The records that may look different: the changed ones, what contains them, and what uses any of those."""
    records, seen = document.records, set()
    pending = [records[id] for id in change.edits if id in records]
    for record in list(pending):
        if record.type == "VARIABLE_COLLECTION":  # It may extend any other.
            pending += (each for each in document.assets.subtree() if each.type == "VARIABLE")
        elif record.type == "COMPONENT_SET" or (change.edits[record.id].fields() & {"variableModes", "$parent"}):
            pending += record.subtree()
    while pending:
        record = pending.pop()
        if record.id not in seen:
            seen.add(record.id)
            pending += [record.parent] if record.parent else []
            if record.type == "COMPONENT" or record.type in node_types.ASSETS:
                pending += document.users(record.id)
    return seen
