"""What must hold in every document. Each finding starts with a stable code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from opencore.document.declaration import PROPERTIES
from opencore.document.node_types import ASSETS, ASSETS_ID, CONTAINERS, EVERYTHING, ROOT_ID, SLOT_CONTENT
from opencore.document.record import Record
from opencore.errors import InvalidValueError

if TYPE_CHECKING:
    from opencore.document.document import Document

_PARENTS = {"PAGE": "DOCUMENT", "VARIABLE": "VARIABLE_COLLECTION", SLOT_CONTENT: "INSTANCE"}
_HOLDING_LAYERS = (CONTAINERS | {SLOT_CONTENT}) - {"DOCUMENT"}


def structure_problems(document: Document) -> Iterator[str]:
    """Faults of the tree itself. Cheap enough for every load."""
    records = document.records
    for id, type in ((ROOT_ID, "DOCUMENT"), (ASSETS_ID, "ASSETS")):
        if id not in records or records[id].type != type or records[id].parent is not None:
            yield f"no-root: there is no {type} with the id {id}"
            return
    if not any(not page.props.get("internal") for page in document.root.children):
        yield "no-page: the document has no page"
    level, reached, depth = [document.root, document.assets], 0, -1
    while level:
        reached, depth = reached + len(level), depth + 1
        level = [child for record in level for child in record.stored_children()]
    if reached != len(records):
        yield f"unreachable: {len(records) - reached} nodes form a cycle of parents, or have no place in the tree"
    if depth - 1 > document.limits.tree_depth:
        yield f"too-deep: layers are nested {depth - 1} deep, and limits.tree_depth is {document.limits.tree_depth}"


def problems(document: Document, records: Iterable[Record] | None = None) -> Iterator[str]:
    """Every fault of the tree, and of the place and values of `records` or else of all."""
    yield from structure_problems(document)
    for record in document.records.values() if records is None else records:
        if record.type not in EVERYTHING:
            yield f"unknown-type: {record.id} has the type {record.type}"
        elif record.parent is not None and not can_hold(record.parent.type, record.type):
            yield f"wrong-parent: the {record.type} {record.id} is inside a {record.parent.type}"
        if record.type == "VARIABLE_COLLECTION" and not record.props.get("modes"):
            yield f"no-mode: the collection {record.id} has no mode"
        layers = [record.props]
        while layers:
            for name, value in layers.pop().items():
                try:
                    if name in PROPERTIES:  # Others belong to a later version, and are kept.
                        checked = PROPERTIES[name].kind(value)
                        if name in ("overridesByPath", "textRuns"):
                            layers += checked.values() if name == "overridesByPath" else checked
                except InvalidValueError as error:
                    yield f"bad-value: {name} of {record.id}: {error}"


def can_hold(parent_type: str, type: str) -> bool:
    """The least that a file needs. The Plugin API allows less."""
    if type in _PARENTS:
        return parent_type == _PARENTS[type]
    return parent_type == "ASSETS" if type in ASSETS else parent_type in _HOLDING_LAYERS
