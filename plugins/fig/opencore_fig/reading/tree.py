"""The tree of records, without their properties."""

from __future__ import annotations

from opencore.document import Props, Row
from opencore.document.node_types import ASSETS_ID, CONTAINERS, ID_PREFIXES, PAGE, ROOT_ID, SCENE, SLOT_CONTENT
from opencore_fig.reading.assets import sort_position
from opencore_fig.reading.index import Index

_PARENTS = CONTAINERS - {"INSTANCE"}
_DEEPEST_UNPLACED = 32
_UNREAD: Props = {}


def tree_rows(index: Index) -> dict[str, Row]:
    rows = {ROOT_ID: Row("DOCUMENT", None, 0, _UNREAD, None)}
    pending, types, children = [ROOT_ID], index.types, index.children
    contents: dict[str, list[str]] = {}
    for frame, (instance, _) in index.owners.items():
        contents.setdefault(instance, []).append(frame)
    while pending:
        parent = pending.pop()
        allowed = PAGE if parent == ROOT_ID else SCENE
        for order, id in enumerate(children.get(parent, ())):
            if (type := types[id]) in allowed:
                rows[id] = Row(type, parent, order, _UNREAD, None)
                if id in children and type in _PARENTS:
                    pending.append(id)
                elif id in contents:
                    rows |= {each: Row(SLOT_CONTENT, id, at, _UNREAD, None) for at, each in enumerate(contents[id])}
                    pending += contents[id]
    index.unplaced = types.keys() - rows.keys()
    if lost := sum(not _reaches_root(index, id) for id in index.unplaced):
        index.warn(f"{lost} nodes are left out, because their parents are missing or form a cycle.")
    return rows | _asset_rows(index)


def _reaches_root(index: Index, id: str) -> bool:
    for _ in range(_DEEPEST_UNPLACED):
        if id not in index.unplaced:
            return id in index.types
        id = index.parents.get(id, "")
    return False


def _asset_rows(index: Index) -> dict[str, Row]:
    rows = {ASSETS_ID: Row("ASSETS", None, 0, _UNREAD, None)}
    for order, id in enumerate(sorted(index.assets, key=lambda id: sort_position(index.nodes[id]))):
        type, collection = index.types[id], index.nodes[id].get("variableSetID")
        if parent := index.target(collection, "VARIABLE_COLLECTION") if type == "VARIABLE" else ASSETS_ID:
            rows[ID_PREFIXES[type] + id] = Row(type, parent, order, _UNREAD, None)
    return rows
