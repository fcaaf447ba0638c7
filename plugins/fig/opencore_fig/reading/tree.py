"""The tree of records, without their properties."""

from __future__ import annotations

from opencore.document import Props, Row
from opencore.document.node_types import ASSETS_ID, CONTAINERS, ID_PREFIXES, PAGE, ROOT_ID, SCENE
from opencore_fig.reading.assets import sort_position
from opencore_fig.reading.index import Index

_PARENTS = CONTAINERS - {"INSTANCE"}
_UNREAD: Props = {}


def tree_rows(index: Index) -> dict[str, Row]:
    rows = {ROOT_ID: Row("DOCUMENT", None, 0, _UNREAD, None)}
    pending, types, children = [ROOT_ID], index.types, index.children
    left_out = []
    while pending:
        parent = pending.pop()
        allowed = PAGE if parent == ROOT_ID else SCENE
        for order, id in enumerate(children.get(parent, ())):
            if (type := types[id]) not in allowed:
                left_out += [id, *index.descendants(id)]
                continue
            rows[id] = Row(type, parent, order, _UNREAD, None)
            if id in children:
                pending.append(id) if type in _PARENTS else left_out.extend(index.descendants(id))
    if lost := len(types) - len(rows) - len(left_out):
        index.warn(f"{lost} nodes are left out, because their parents are missing or form a cycle.")
    index.unplaced = types.keys() - rows.keys()
    return rows | _asset_rows(index)


def _asset_rows(index: Index) -> dict[str, Row]:
    rows = {ASSETS_ID: Row("ASSETS", None, 0, _UNREAD, None)}
    for order, id in enumerate(sorted(index.assets, key=lambda id: sort_position(index.nodes[id]))):
        type, collection = index.types[id], index.nodes[id].get("variableSetID")
        if parent := index.target(collection, "VARIABLE_COLLECTION") if type == "VARIABLE" else ASSETS_ID:
            rows[ID_PREFIXES[type] + id] = Row(type, parent, order, _UNREAD, None)
    return rows
