"""Variables, their collections and styles, and what a library says of those and of components."""

from __future__ import annotations

from typing import Any

from opencore.document import Props, Record, is_alias, value_of
from opencore.document.node_types import COMPONENTS, STYLES
from opencore_fig import names
from opencore_fig.raw import IDENTITY, Raw, amended, id_of, inverted, vector
from opencore_fig.reading.assets import VALUE_FIELDS, read_value, sort_position
from opencore_fig.reading.nodes import REMOTE_MARKS
from opencore_fig.writing.output import Output
from opencore_fig.writing.positions import positions
from opencore_fig.writing.source import own_schema

_SCOPES, _STYLE_TYPES = inverted(names.SCOPES), inverted(names.STYLE_TYPES)
_CARRIERS = {"TEXT_STYLE": "TEXT", "GRID_STYLE": "FRAME", "VARIABLE": "VARIABLE", "VARIABLE_COLLECTION": "VARIABLE_SET"}


def new_asset(record: Record) -> Raw:
    """A style is a node of the kind that could use it."""
    raw: Raw = {"type": _CARRIERS.get(record.type, "ROUNDED_RECTANGLE"), "isPublishable": True}
    if record.type not in STYLES:
        return raw | {"visible": False, "locked": True}
    raw |= {"styleType": _STYLE_TYPES[record.type], "visible": True, "opacity": 1}
    raw |= {"size": vector(100, 100), "transform": IDENTITY, "strokeWeight": 1, "strokeAlign": "INSIDE"}
    sample = {"textData": {"characters": "Ag"}, "textAlignVertical": "TOP"}
    return raw | sample if record.type == "TEXT_STYLE" else raw


def write_publishing(record: Record, wanted: set[str], raw: Raw) -> Raw:
    props, is_component, patch = record.props, record.type in COMPONENTS, Raw()
    if "description" in wanted:
        own = "symbolDescription" if is_component else "styleDescription" if record.type in STYLES else "description"
        patch |= {"symbolDescription": None, "styleDescription": None, "description": None}
        patch[own] = props.get("description")
    if "documentationLinks" in wanted:
        stored = {link.get("uri"): link for link in raw.get("symbolLinks", ())}
        patch["symbolLinks"] = [stored.get(link["uri"], link) for link in value_of(props, "documentationLinks")] or None
    if "key" in wanted:
        patch["componentKey" if is_component else "key"] = props.get("key")
    if "remote" in wanted:
        patch |= dict.fromkeys(REMOTE_MARKS) | {"sourceLibraryKey": names.PLUGIN_ID if props.get("remote") else None}
    if "hiddenFromPublishing" in wanted:
        patch["isPublishable"] = not props.get("hiddenFromPublishing")
    return patch


def write_asset(out: Output, record: Record, wanted: set[str], raw: Raw) -> Raw:
    props, patch = record.props, Raw()
    if "modes" in wanted:
        patch["variableSetModes"] = _modes(out, props["modes"], raw.get("variableSetModes", []))
    if "valuesByMode" in wanted:
        patch["variableDataValues"] = {"entries": _values(out, record, raw)}
    if "scopes" in wanted:
        known = own_schema().field_names("VariableScope").union(raw.get("variableScopes", ()))
        scopes = [_SCOPES.get(scope, scope) for scope in value_of(props, "scopes")]
        patch["variableScopes"] = [scope for scope in scopes if scope in known]
        for scope in sorted(set(scopes) - known):
            out.document.warn(f"The variable scope {scope} has no place in a .fig file, and is left out.")
    if "codeSyntax" in wanted:
        syntax = value_of(props, "codeSyntax").items()
        patch["codeSyntax"] = {"entries": [{"platform": platform, "value": text} for platform, text in syntax]}
    if "fills" in wanted and raw.get("styleType") == "STROKE":
        patch |= {"styleType": "FILL", "strokePaints": None}
    return patch


def _modes(out: Output, modes: list[Props], raws: list[Raw]) -> list[Raw]:
    stored = {id_of(raw["id"]): raw for raw in sorted(raws, key=sort_position) if "id" in raw}
    order = positions([mode["modeId"] for mode in modes], {id: sort_position(raw) for id, raw in stored.items()})
    return [
        amended(
            stored.get(mode["modeId"], {}),
            {"id": out.loose_guid(mode["modeId"]), "name": mode["name"], "sortPosition": at},
        )
        for mode, at in zip(modes, order, strict=True)
    ]


def _values(out: Output, variable: Record, raw: Raw) -> list[Raw]:
    """Values that we cannot read, such as expressions, stay until they are set."""
    assert variable.parent is not None
    type, values = value_of(variable.props, "resolvedType"), value_of(variable.props, "valuesByMode")
    stored = {
        id_of(each["modeID"]): each for each in raw.get("variableDataValues", {}).get("entries", ()) if "modeID" in each
    }
    entries = []
    for mode in {**dict.fromkeys(each["modeId"] for each in variable.parent.props["modes"]), **values}:
        value = values.get(mode)
        if mode in stored and read_value(out.index, type, stored[mode].get("variableData", {})) == value:
            entries.append(stored[mode])
        elif value is not None and (data := _data(out, type, value)):
            entries.append({"modeID": out.loose_guid(mode), "variableData": data})
    return entries


def _data(out: Output, type: str, value: Any) -> Raw | None:
    if is_alias(value):
        return out.alias(value["id"])
    return {"value": {VALUE_FIELDS[type]: value}, "dataType": type, "resolvedDataType": type}
