"""Variables, their collections, and styles."""

from __future__ import annotations

from typing import Any

from opencore.document import Props, value_of
from opencore_fig import names
from opencore_fig.raw import Raw, id_of, plain_value
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.index import Index
from opencore_fig.reading.nodes import is_deleted, publishing


def read_asset(index: Index, id: str) -> Props:
    node, type = index.nodes[id], index.types[id]
    props = read_fields(index, node) | publishing(index, node)
    if type == "VARIABLE_COLLECTION":
        props |= _collection(index, index.record_id(id))
    elif type == "VARIABLE":
        props |= _variable(index, node)
        collection = index.target(node.get("variableSetID"), "VARIABLE_COLLECTION")
        props["deleted"] |= bool(index.edition > 1 and collection and is_deleted(_node(index, collection)))
    elif node["styleType"] == "STROKE":
        props["fills"] = props.get("strokes") or value_of(props, "fills")
    if type in ("VARIABLE", "VARIABLE_COLLECTION") and not props["remote"]:
        props["hiddenFromPublishing"] = not node.get("isPublishable", True)
    props["remote"] |= index.edition == 1 and is_deleted(node)
    return props


def _node(index: Index, id: str) -> Raw:
    return index.nodes[index.stored_id(id)]


def sort_position(node: Raw) -> str:
    return str(node.get("sortPosition") or node.get("sharedStyleMasterData", {}).get("sortPosition", "~"))


def _parent(index: Index, collection: str) -> str | None:
    """The collection that this one extends."""
    modes = _node(index, collection).get("variableSetModes", ()) if index.edition > 1 else ()
    parents = (index.target(mode.get("parentVariableSetId"), "VARIABLE_COLLECTION") for mode in modes)
    return next((each for each in parents if each and each != collection), None)


def _mode_id(index: Index, collection: str, guid: Raw) -> str:
    return f"{collection}/{id_of(guid)}" if _parent(index, collection) else id_of(guid)


def _collection(index: Index, id: str) -> Props:
    node, parent = _node(index, id), _parent(index, id)
    modes = [
        {"modeId": _mode_id(index, id, mode["id"]), "name": str(mode.get("name", ""))}
        | ({"parentModeId": _mode_id(index, parent, mode["parentModeId"])} if parent and "parentModeId" in mode else {})
        for mode in sorted(node.get("variableSetModes", ()), key=sort_position)
        if "id" in mode
    ]
    props: Props = {"modes": modes or [{"modeId": id_of(node["guid"]), "name": "Mode 1"}]}
    if not parent:
        return props
    overrides = {
        variable: {f"{id}/{mode}": value for mode, value in values.items()}
        for variable, override in override_nodes(index, id).items()
        if (values := _values(index, _resolved_type(_node(index, variable)), index.nodes[override]))
    }
    return props | {"parentCollectionId": parent, "variableOverrides": overrides}


def override_nodes(index: Index, collection: str) -> dict[str, str]:
    """For an extended collection, the guid of the node that overrides each variable."""
    found = {}
    for id in index.value_overrides:
        node = index.nodes[id]
        owner = node.get("variableSetID") or node.get("backingVariableSetId") or node.get("parentIndex")
        variable = node.get("overriddenVariableId") or node.get("backingVariableId", {}).get("variableId")
        if index.target(owner, "VARIABLE_COLLECTION") == collection and (target := index.target(variable, "VARIABLE")):
            found[target] = id
    return found


def _resolved_type(variable: Raw) -> str:
    return str(variable.get("variableResolvedType", "BOOLEAN"))


def _values(index: Index, type: str, node: Raw) -> Props:
    return {
        id_of(entry["modeID"]): value
        for entry in node.get("variableDataValues", {}).get("entries", ())
        if "modeID" in entry and (value := read_value(index, type, entry.get("variableData", {}))) is not None
    }


def _variable(index: Index, node: Raw) -> Props:
    type = _resolved_type(node)
    syntax = {
        entry["platform"]: str(entry.get("value", ""))
        for entry in node.get("codeSyntax", {}).get("entries", ())
        if entry.get("platform") in ("WEB", "ANDROID", "iOS")
    }
    return {
        "resolvedType": type if type in names.VALUE_FIELDS else "STRING",
        "valuesByMode": _values(index, type, node),
        "scopes": [names.SCOPES.get(scope, str(scope)) for scope in node.get("variableScopes", ["ALL_SCOPES"])],
        "codeSyntax": syntax,
    }


def read_value(index: Index, type: str, data: Raw) -> Any:
    value = data.get("value", {}).get(names.VALUE_FIELDS.get(type))
    return index.alias(data) if value is None else plain_value(type, value)
