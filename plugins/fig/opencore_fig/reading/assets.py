"""Variables, their collections, and styles."""

from __future__ import annotations

from typing import Any

from opencore.document import Props
from opencore_fig import names
from opencore_fig.raw import Raw, color, id_of, real
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.index import Index
from opencore_fig.reading.nodes import publishing

VALUE_FIELDS = {"COLOR": "colorValue", "FLOAT": "floatValue", "STRING": "textValue", "BOOLEAN": "boolValue"}


def read_asset(index: Index, id: str) -> Props:
    node, type = index.nodes[id], index.types[id]
    props = read_fields(index, node) | publishing(node)
    if type == "VARIABLE_COLLECTION":
        props["modes"] = _modes(node)
    elif type == "VARIABLE":
        props |= _variable(index, node)
    elif node["styleType"] == "STROKE":
        props["fills"] = props.get("strokes") or props.get("fills", [])
    if type in ("VARIABLE", "VARIABLE_COLLECTION") and not props["remote"]:
        props["hiddenFromPublishing"] = not node.get("isPublishable", True)
    # What was deleted still serves the layers that use it, but is no longer among the file's own.
    props["remote"] |= bool(node.get("isSoftDeleted") or node.get("isSoftDeletedStyle"))
    return props


def sort_position(node: Raw) -> str:
    return str(node.get("sortPosition") or node.get("sharedStyleMasterData", {}).get("sortPosition", "~"))


def _modes(node: Raw) -> list[Props]:
    modes = sorted(node.get("variableSetModes", ()), key=sort_position)
    listed = [{"modeId": id_of(mode["id"]), "name": str(mode.get("name", ""))} for mode in modes if "id" in mode]
    return listed or [{"modeId": id_of(node["guid"]), "name": "Mode 1"}]


def _variable(index: Index, node: Raw) -> Props:
    type = node.get("variableResolvedType", "BOOLEAN")
    values = {
        id_of(entry["modeID"]): value
        for entry in node.get("variableDataValues", {}).get("entries", ())
        if "modeID" in entry and (value := read_value(index, type, entry.get("variableData", {}))) is not None
    }
    syntax = {
        entry["platform"]: str(entry.get("value", ""))
        for entry in node.get("codeSyntax", {}).get("entries", ())
        if entry.get("platform") in ("WEB", "ANDROID", "iOS")
    }
    scopes = [names.SCOPES.get(scope, str(scope)) for scope in node.get("variableScopes", ["ALL_SCOPES"])]
    resolved_type = type if type in VALUE_FIELDS else "STRING"
    return {"resolvedType": resolved_type, "valuesByMode": values, "scopes": scopes, "codeSyntax": syntax}


def read_value(index: Index, type: str, data: Raw) -> Any:
    value = data.get("value", {}).get(VALUE_FIELDS.get(type))
    if value is None:
        return index.alias(data)
    return (
        color(value)
        if type == "COLOR"
        else real(value)
        if type == "FLOAT"
        else bool(value)
        if type == "BOOLEAN"
        else str(value)
    )
