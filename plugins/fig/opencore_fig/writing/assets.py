"""Variables, their collections and styles, and what a library says of those and of components."""

from __future__ import annotations

from typing import Any

from opencore.document import Props, Record, is_alias, value_of
from opencore.document.node_types import COMPONENTS, STYLES
from opencore.errors import show
from opencore_fig import names
from opencore_fig.raw import IDENTITY, Raw, amended, id_of, inverted, vector
from opencore_fig.reading.assets import read_value, sort_position
from opencore_fig.reading.nodes import REMOTE_MARKS
from opencore_fig.writing.output import Output
from opencore_fig.writing.positions import positions
from opencore_fig.writing.source import own_schema

_SCOPES, _STYLE_TYPES = inverted(names.SCOPES), inverted(names.STYLE_TYPES)
_REFUSED_IN_NAMES = frozenset(".{}")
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
    if "deleted" in wanted:
        patch |= {"isSoftDeleted": props.get("deleted"), "isSoftDeletedStyle": None}
    if "hiddenFromPublishing" in wanted:
        patch["isPublishable"] = not props.get("hiddenFromPublishing")
    return patch


def write_asset(out: Output, record: Record, wanted: set[str], raw: Raw) -> Raw:
    props, patch = record.props, Raw()
    if "modes" in wanted:
        patch["variableSetModes"] = _modes(out, record, raw.get("variableSetModes", []))
    if "valuesByMode" in wanted and record.parent:
        values = dict.fromkeys(each["modeId"] for each in record.parent.props["modes"]) | value_of(
            props, "valuesByMode"
        )
        patch["variableDataValues"] = write_values(out, value_of(props, "resolvedType"), values, raw)
    if (
        record.type == "VARIABLE"
        and "name" in wanted
        and _REFUSED_IN_NAMES.intersection(name := value_of(props, "name"))
    ):
        out.document.warn(
            f'Figma refuses ".", "{{" and "}}" in the name of a variable. Rename {show(name)}; "/" makes groups.'
        )
    if "scopes" in wanted:
        known = own_schema().field_names("VariableScope").union(raw.get("variableScopes", ()))
        scopes = [_SCOPES.get(scope, scope) for scope in value_of(props, "scopes")]
        patch["variableScopes"] = [scope for scope in scopes if scope in known]
        for scope in sorted(set(scopes) - known):
            out.document.warn(f"The variable scope {scope} has no place in a .fig file, so only OpenCore will read it.")
    if "codeSyntax" in wanted:
        syntax = value_of(props, "codeSyntax").items()
        patch["codeSyntax"] = {"entries": [{"platform": platform, "value": text} for platform, text in syntax]}
    if "fills" in wanted and raw.get("styleType") == "STROKE":
        patch |= {"styleType": "FILL", "strokePaints": None}
    return patch


def _modes(out: Output, collection: Record, raws: list[Raw]) -> list[Raw]:
    stored = {id_of(raw["id"]): raw for raw in sorted(raws, key=sort_position) if "id" in raw}
    modes, parent = collection.props["modes"], value_of(collection.props, "parentCollectionId")
    ids = [id_of(out.mode_guid(mode["modeId"])) for mode in modes]
    written = []
    for id, mode, at in zip(
        ids, modes, positions(ids, {id: sort_position(raw) for id, raw in stored.items()}), strict=True
    ):
        patch = {"id": out.mode_guid(mode["modeId"]), "name": mode["name"], "sortPosition": at}
        if "parentModeId" in mode and parent in out.document.records:
            patch |= {"parentVariableSetId": out.reference(parent), "parentModeId": out.mode_guid(mode["parentModeId"])}
        written.append(amended(stored.get(id, {}), patch))
    return written


def write_values(out: Output, type: str, values: Props, raw: Raw) -> Raw:
    """Values that we cannot read, such as expressions, stay until they are set."""
    listed = raw.get("variableDataValues", {}).get("entries", ())
    stored = {id_of(each["modeID"]): each for each in listed if "modeID" in each}
    entries = []
    for mode, value in values.items():
        old = stored.get(id_of(out.mode_guid(mode)))
        if old and read_value(out.index, type, old.get("variableData", {})) == value:
            entries.append(old)
        elif value is not None and (data := _data(out, type, value)):
            entries.append({"modeID": out.mode_guid(mode), "variableData": data})
    return {"entries": entries}


def _data(out: Output, type: str, value: Any) -> Raw | None:
    if is_alias(value):
        return out.alias(value["id"])
    return {"value": {names.VALUE_FIELDS[type]: value}, "dataType": type, "resolvedDataType": type}
