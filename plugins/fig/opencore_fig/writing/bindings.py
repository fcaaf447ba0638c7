"""The variables that a node's fields follow, and the modes that it picks."""

from __future__ import annotations

from collections.abc import Callable

from opencore.document import Props, value_of
from opencore_fig import names
from opencore_fig.raw import Raw, inverted
from opencore_fig.reading.fields import bound_fields, chosen_mode
from opencore_fig.writing.output import Output

_FIELDS = inverted(names.VARIABLE_FIELDS)


def write_bindings(out: Output, values: Props, raw: Raw) -> Raw:
    aliases = {name: alias for name, id in value_of(values, "bindings").items() if (alias := out.alias(id))}
    font = {part: aliases.pop(name) for name, part in names.FONT_STYLE_PARTS.items() if name in aliases}
    data = {_FIELDS[name]: alias for name, alias in aliases.items()}
    if font:
        data["FONT_STYLE"] = {
            "value": {"fontStyleValue": font},
            "dataType": "FONT_STYLE",
            "resolvedDataType": "FONT_STYLE",
        }

    def is_replaced(entry: Raw) -> bool:
        field = entry.get("variableField", "")
        return field in data or bool(bound_fields(out.index, field, entry.get("variableData", {})))

    return {
        field: consumption(raw, field, is_replaced, data if field in out.known or at == 0 else {})
        for at, field in enumerate(names.CONSUMPTION_MAPS)
    }


def consumption(raw: Raw, field: str, is_replaced: Callable[[Raw], bool], data: dict[str, Raw]) -> Raw | None:
    """One of the two maps, with `data` by field in place of some of its entries."""
    entries = [entry for entry in raw.get(field, {}).get("entries", ()) if not is_replaced(entry)]
    entries += [{"variableData": each, "variableField": name} for name, each in data.items()]
    return {"entries": entries} if entries or field in raw else None


def write_modes(out: Output, values: Props, raw: Raw) -> Raw:
    chosen, entries = dict(value_of(values, "variableModes")), []
    for entry in raw.get("variableModeBySetMap", {}).get("entries", ()):
        collections = out.index.collections(entry.get("variableSetID"))
        mode = chosen_mode(out.index, entry) if "variableModeID" in entry else None
        if not (collections and mode) or value_of(values, "variableModes").get(collections[0]) == mode:
            entries.append(entry)
            chosen = {id: each for id, each in chosen.items() if id not in collections or each != mode}
    records = out.document.records
    entries += [
        {"variableSetID": out.reference(collection), "variableModeID": out.mode_guid(mode)}
        | ({"variableSetExtensionID": out.reference(owner)} if (owner := mode.rpartition("/")[0]) in records else {})
        for collection, mode in chosen.items()
        if collection in records
    ]
    return {"variableModeBySetMap": {"entries": entries} if entries else None}
