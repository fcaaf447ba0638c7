"""Component properties: their definitions, the layers that follow them, and the values that instances give them."""

from __future__ import annotations

from typing import Any

from opencore.document import Props, Record, Resolver, is_alias, rescaled, value_of
from opencore_fig import names
from opencore_fig.raw import NO_GUID, Raw, amended, id_of, inverted
from opencore_fig.reading.components import assigned_frame, assigned_text
from opencore_fig.writing.bindings import consumption
from opencore_fig.writing.output import Output
from opencore_fig.writing.positions import positions
from opencore_fig.writing.text import write_text

_TYPES, _FIELDS = inverted(names.PROPERTY_TYPES), inverted(names.REFERENCE_FIELDS)
_PREFERRED = inverted(names.PREFERRED_TYPES)
_DATA_TYPES = {
    "visible": "BOOLEAN",
    "characters": "TEXT_DATA",
    "mainComponent": "SYMBOL_ID",
    "slotContentId": "SLOT_CONTENT_ID",
}
_VARIANT = {"value": {"textValue": ""}, "dataType": "STRING", "resolvedDataType": "STRING"}


def set_of(component: Record) -> Record | None:
    parent = component.parent
    return parent if component.type == "COMPONENT" and parent and parent.type == "COMPONENT_SET" else None


def _own(record: Record | None) -> dict[str, Props]:
    definitions: dict[str, Props] = value_of(record.props, "propertyDefinitions") if record else {}
    return definitions


def definitions_of(component: Record) -> dict[str, Props]:
    return _own(set_of(component)) | _own(component)


def _key_guid(out: Output, key: str) -> Raw:
    return out.loose_guid(key.rpartition("#")[2])


def definition_guid(out: Output, component: Record, key: str) -> Raw:
    """A variant has a guid of its own for each property of its set."""
    guid = _key_guid(out, key)
    if key in _own(component) or not set_of(component):
        return guid
    for raw in out.raw(component.id).get("componentPropDefs", ()):
        if "id" in raw and guid in (raw["id"], raw.get("parentPropDefId")):
            return dict(raw["id"])
    return out.spare_guid((component.id, id_of(guid)))


def _values(out: Output, type: str, value: Any, consumer: Record | None = None) -> tuple[Raw, Raw | None]:
    """The old spelling and the new one."""
    if is_alias(value):
        resolved = Resolver(out.document.records, consumer).variable(value["id"])
        return _values(out, type, resolved or "")[0], out.alias(value["id"])
    if type == "BOOLEAN":
        old, new, kind = {"boolValue": bool(value)}, {"boolValue": bool(value)}, "BOOLEAN"
        return old, {"value": new, "dataType": kind, "resolvedDataType": kind}
    if type == "TEXT":
        text = value if isinstance(value, dict) else {"characters": str(value)}
        return {"textValue": text}, {
            "value": {"textDataValue": text},
            "dataType": "TEXT_DATA",
            "resolvedDataType": "TEXT_DATA",
        }
    if type == "SLOT":
        content, kind = {"slotContentIdValue": {"guid": out.guid(value) if value else NO_GUID}}, "SLOT_CONTENT_ID"
        return {}, {"value": content, "dataType": kind, "resolvedDataType": kind}
    if value not in out.document.records:
        return {}, None
    symbol = {"symbolIdValue": {"guid": out.guid(value)}}
    return {"guidValue": out.guid(value)}, {"value": symbol, "dataType": "SYMBOL_ID", "resolvedDataType": "SYMBOL_ID"}


def write_definitions(out: Output, record: Record, raw: Raw) -> Raw:
    """Definitions of the kinds that we lack stay, and so do those marked as deleted."""
    stored = {id_of(each["id"]): each for each in raw.get("componentPropDefs", ()) if "id" in each}
    old = out.components.definitions(raw)
    old_by_id = {key.rpartition("#")[2]: definition for key, definition in old.items()}
    ids = [id_of(_key_guid(out, key)) for key in _own(record)]
    order = positions(ids, {id: stored[id].get("sortPosition", "") for id in old_by_id})
    result = {id: each for id, each in stored.items() if id not in old_by_id}
    for id, position, (key, definition) in zip(ids, order, _own(record).items(), strict=True):
        head = {"id": _key_guid(out, key), "name": key.rpartition("#")[0] or key, "sortPosition": position or None}
        body = {} if old_by_id.get(id) == definition else _definition(out, definition)
        result[id] = amended(stored.get(id, {}), head | body | {"parentPropDefId": None})
    for key in _own(set_of(record)).keys() - _own(record).keys():
        guid = definition_guid(out, record, key)
        result[id_of(guid)] = {"id": guid, "parentPropDefId": _key_guid(out, key)}
    listed = [result.pop(id) for id in stored if id in result] + [result[id] for id in sorted(result)]
    return {"componentPropDefs": listed or None}


def _definition(out: Output, definition: Props) -> Raw:
    initial, data = _values(out, definition["type"], definition["defaultValue"])
    settings = definition.get("slotSettings", {})
    preferred = [
        {"type": _PREFERRED[each["type"]], "key": each["key"]} for each in definition.get("preferredValues", ())
    ]
    return {
        "type": _TYPES[definition["type"]],
        "initialValue": initial,
        "varValue": data,
        "preferredValues": {"instanceSwapValues": preferred} if preferred else {},
        "description": definition.get("description"),
        "slotPropConfig": amended({}, {field: settings.get(name) for field, name in names.SLOT_SETTINGS.items()})
        or None,
    }


def write_former_name(out: Output, old: Record, raw: Raw) -> Raw:
    """Tells the reader that instances which are stored under this name have none of their own."""
    mains = old.children if old.type == "COMPONENT_SET" else [old]
    entry = {"pluginID": names.KEEPER_ID, "value": value_of(old.props, "name"), "key": names.FORMER_NAME}
    entries = raw.get("pluginData", [])
    is_needed = entry not in entries and any(out.before.user_count(main.id) for main in mains)
    return {"pluginData": [*entries, entry]} if is_needed else {}


def _variant_values(variant: Record) -> dict[str, str]:
    pairs = (part.partition("=") for part in value_of(variant.props, "name").split(","))
    return {name.strip(): value.strip() for name, equals, value in pairs if equals}


def _variant_guid(out: Output, group: Record, name: str) -> Raw:
    for raw in out.raw(group.id).get("componentPropDefs", ()):
        if raw.get("type") == "VARIANT" and raw.get("name") == name and "id" in raw:
            return dict(raw["id"])
    return out.spare_guid((group.id, "variant", name))


def write_variant_axes(out: Output, group: Record, raw: Raw) -> Raw:
    """The variant properties of a set, which follow from the names of its variants."""
    options: dict[str, dict[str, None]] = {}
    for variant in group.children:
        for name, value in _variant_values(variant).items():
            options.setdefault(name, {})[value] = None
    stored = {each.get("property"): each.get("values", []) for each in raw.get("stateGroupPropertyValueOrders", ())}
    orders = [
        {
            "property": name,
            "values": [each for each in {**dict.fromkeys(stored.get(name, ())), **values} if each in values],
        }
        for name in {**stored, **options}
        if (values := options.get(name))
    ]
    patch: Raw = {"stateGroupPropertyValueOrders": orders}
    if "variantPropSpecs" in out.known:
        kept = [
            each
            for each in raw.get("componentPropDefs", ())
            if each.get("type") != "VARIANT" or each.get("name") in options
        ]
        present = {each.get("name") for each in kept if each.get("type") == "VARIANT"}
        added = [
            {
                "id": _variant_guid(out, group, name),
                "name": name,
                "initialValue": {},
                "type": "VARIANT",
                "varValue": _VARIANT,
            }
            for name in options
            if name not in present
        ]
        patch["componentPropDefs"] = kept + added or None
    return patch


def write_variant(out: Output, variant: Record) -> Raw:
    group = set_of(variant)
    if group is None or "variantPropSpecs" not in out.known:
        return {"variantPropSpecs": None}
    pairs = _variant_values(variant).items()
    return {
        "variantPropSpecs": [{"propDefId": _variant_guid(out, group, name), "value": value} for name, value in pairs]
    }


def write_references(out: Output, record: Record, raw: Raw) -> Raw:
    component = next((each for each in record.ancestors() if each.type == "COMPONENT"), None)
    followed = {
        name: definition_guid(out, component, key)
        for name, key in value_of(record.props, "propertyReferences").items()
        if component and key in definitions_of(component)
    }
    references = [
        each
        for each in raw.get("componentPropRefs", ())
        if each.get("componentPropNodeField", "VISIBLE") not in names.REFERENCE_FIELDS
    ] + [{"defID": guid, "componentPropNodeField": _FIELDS[name]} for name, guid in followed.items()]
    data = {
        _FIELDS[name]: {
            "value": {"propRefValue": {"defId": guid}},
            "dataType": "PROP_REF",
            "resolvedDataType": _DATA_TYPES[name],
        }
        for name, guid in followed.items()
    }

    def is_reference(entry: Raw) -> bool:
        value = entry.get("variableData", {}).get("value", {})
        return entry.get("variableField") in names.REFERENCE_FIELDS and "propRefValue" in value

    older, newer = names.CONSUMPTION_MAPS
    return {
        "componentPropRefs": references or None,
        older: consumption(raw, older, is_reference, {}),
        newer: consumption(raw, newer, is_reference, data if newer in out.known else {}),
    }


def _with_ranges(out: Output, instance: Record, key: str, value: str, stored: Raw) -> Raw | str:
    """The `TextData` of a text property's value where its layer has ranges, or had. Else the value."""
    pending = list(out.document.children(instance))
    while pending:
        layer = pending.pop()
        pending += [] if layer.type == "INSTANCE" else out.document.children(layer)
        if layer.source and value_of(layer.props, "propertyReferences").get("characters") == key:
            values = rescaled(out.document.values(layer), 1 / layer.outer.scale if layer.outer else 1)
            if value_of(values, "characters") == value and (values.get("textRuns") or "styleOverrideTable" in stored):
                return write_text(out, values, out.raw(layer.source.id) | {"textData": stored})
    return value


def write_assignments(out: Output, instance: Record, values: Props, raw: Raw, old_component: str | None) -> Raw:
    """`raw` was written for `old_component`. Values that we cannot read stay while the component does."""
    component = out.document.records.get(out.document.authored(instance).get("componentId", ""))
    keys, is_swapped = out.components.keys(old_component), component is None or component.id != old_component
    definitions = definitions_of(component) if component else {}
    owner = (instance.outer.owner if instance.outer else instance).id
    result, stored = [], {}
    for each in raw.get("componentPropAssignments", ()):
        value = out.components.value(each.get("value"), each.get("varValue"))
        if out.index.owners.get(frame := assigned_frame(each) or "", ("",))[0] == owner:
            value = frame
        if "defID" in each and id_of(each["defID"]) in keys and value is not None:
            stored[id_of(each["defID"])] = (value, each)
        elif not is_swapped:
            result.append(each)
    for key, value in values.items():
        if component and key in definitions:
            guid = definition_guid(out, component, key)
            old_value, each = stored.get(id_of(guid), (None, {}))
            text = assigned_text(each)
            if definitions[key]["type"] == "TEXT" and isinstance(value, str) and out.index.edition > 1:
                value = _with_ranges(out, instance, key, value, text)
            if (text if isinstance(value, dict) and "characters" in value else old_value) != value:
                old, new = _values(out, definitions[key]["type"], value, instance)
                each = amended({"defID": guid, "value": old}, {"varValue": new})
            result = [*(other for other in result if other.get("defID") != guid), each]
    return {"componentPropAssignments": result or None}
