"""Fields that mean the same on a node, in an override and in a range of text."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache, partial
from math import isfinite
from typing import Any

from opencore.document import PROPERTIES, STYLE_TYPES, Props
from opencore.errors import InvalidValueError
from opencore_fig import names
from opencore_fig.raw import NO_GUID, Raw, id_of, point, real, size, unit
from opencore_fig.reading.index import Index
from opencore_fig.reading.paints import LISTS, read_list, read_paint
from opencore_fig.reading.prototypes import old_reactions, overlay_background

Reader = Callable[[Index, Raw, Any], Props]
"""From the index, the node and the field's value to properties."""

_USUAL_LINE_HEIGHT = 1.2
_FEATURE_FIELDS = (*names.FEATURE_FLAGS, *names.FEATURE_CHOICES, "toggledOnOTFeatures", "toggledOffOTFeatures")
_PARTS = [(parts, (parts.whole, parts.flag, *parts.fields)) for parts in names.PARTS]


def read_fields(index: Index, raw: Raw, base: Raw | None = None) -> Props:
    """The properties that `raw` speaks of. Where it is partial, `base` is the node that it amends."""
    props: Props = {}
    whole, is_first = base | raw if base else raw, index.edition == 1
    plain, readers = _FIRST_EDITION if is_first else _LATER_EDITIONS
    for field, value in raw.items():
        if field in plain:
            name, checked = plain[field](value)
            if checked is None:
                _warn_of_option(index, whole, field, value)
            elif not (is_first and index.lacks(value)):
                props[name] = checked
        elif field in readers:
            props |= readers[field](index, raw if field in names.CONSUMPTION_MAPS else whole, value)
    for parts, fields in _PARTS:
        if not raw.keys().isdisjoint(fields):
            props.update(_parts(parts, raw, whole))
    if not raw.keys().isdisjoint(_FEATURE_FIELDS):
        props["openTypeFeatures"] = _features(whole)
    return props


def _plain(field: str, value: Any) -> tuple[str, Any]:
    """None stands for a value that our property cannot hold. The file keeps it."""
    name, spellings = names.PLAIN[field]
    try:
        return name, PROPERTIES[name].kind(real(value) if isinstance(value, float) else spellings.get(value, value))
    except InvalidValueError:
        return name, 1 if name == "fontSize" else None


def is_unknown(field: str, value: object) -> bool:
    """For a field that holds an enum."""
    return value is not None and _PLAIN[field](value)[1] is None


def _warn_of_option(index: Index, node: Raw, field: str, value: object) -> None:
    if type(value) is str or (type(value) is int and index.message.is_enum(field)):
        index.warn(
            f'The {names.PLAIN[field].property} of "{node.get("name", "")}" is {value}, which OpenCore does not know. '
            "Layers stay where Figma put them, and saving as .fig keeps the value."
        )


def _font(index: Index, node: Raw, value: object) -> Props:
    font = node.get("fontName") or PROPERTIES["fontName"].default
    variations = node.get("fontVariations", ()) if index.edition > 1 else ()
    axes = {_tag(each["axisTag"]): real(each.get("value", 0)) for each in variations if "axisTag" in each}
    name = {"family": str(font["family"]), "style": str(font["style"])}
    return {"fontName": name | {"variationSettings": axes} if axes else name}


def _variations(index: Index, node: Raw, axes: list[Raw]) -> Props:
    """An override or a range often has an empty list, which says nothing without a font."""
    return _font(index, node, axes) if axes else {}


def _tag(number: int) -> str:
    return (number & 0xFFFFFFFF).to_bytes(4, "big").decode("latin-1")


def _parts(parts: names.Parts, raw: Raw, whole: Raw) -> Props:
    if whole.get(parts.flag):
        apart = {name: size(whole.get(field, 0)) for field, name in parts.fields.items()}
        return ({parts.whole: size(raw[parts.whole])} if parts.whole in raw else {}) | apart
    if parts.whole in raw:
        return {parts.whole: size(raw[parts.whole])}
    given = [raw[field] for field in parts.fields if field in raw]
    return {parts.whole: size(given[0])} if given else {}


def _features(node: Raw) -> Props:
    features = {
        tag: not usual for field, (tag, usual) in names.FEATURE_FLAGS.items() if node.get(field, usual) != usual
    }
    features |= {tags[node[field]]: True for field, tags in names.FEATURE_CHOICES.items() if node.get(field) in tags}
    features |= dict.fromkeys(map(str, node.get("toggledOnOTFeatures", ())), True)
    return features | dict.fromkeys(map(str, node.get("toggledOffOTFeatures", ())), False)


def _list(field: str, index: Index, node: Raw, items: list[Raw]) -> Props:
    return {LISTS[field][0]: index.remembered(lambda: read_list(index, field, items), items) if items else []}


def _style(name: str, index: Index, node: Raw, reference: Raw) -> Props:
    reference = node.get(names.STYLE_FIELDS[name][0], reference)
    return {name: index.target(reference, STYLE_TYPES[name]) or ""}


def _limits(prefix: str, index: Index, node: Raw, limit: Raw) -> Props:
    vector = limit.get("value", {"x": 0, "y": 0})
    sides = ((f"{prefix}Width", vector["x"]), (f"{prefix}Height", vector["y"]))
    return {name: real(value) if 0 < value < 1e12 else None for name, value in sides}


def _aspect_ratio(index: Index, node: Raw, ratio: Raw) -> Props:
    value = point(ratio.get("value", {"x": 0, "y": 0}))
    return {"aspectRatio": value if value["x"] > 0 and value["y"] > 0 else None}


def _line_height(index: Index, node: Raw, height: Raw) -> Props:
    value = size(height["value"])
    if height["units"] == "PIXELS":
        return {"lineHeight": {"unit": "PIXELS", "value": value}}
    if height["units"] == "RAW":
        return {"lineHeight": {"unit": "PERCENT", "value": min(1e12, round(value * 100, 4))}}
    if value == 100:
        return {"lineHeight": {"unit": "AUTO"}}
    fonts = (node.get("derivedTextData") or node.get("textData") or {}).get("fontMetaData") or [{}]
    own = fonts[0].get("fontLineHeight") or _USUAL_LINE_HEIGHT  # The percentage is of the font's own line height.
    return {"lineHeight": {"unit": "PERCENT", "value": size(round(value * own, 4))}}


def _measure(name: str, index: Index, node: Raw, number: Raw) -> Props:
    if number["units"] != "RAW":
        return {name: {"unit": "PIXELS" if number["units"] == "PIXELS" else "PERCENT", "value": real(number["value"])}}
    return {
        name: {"unit": "PERCENT", "value": real(number["value"] * 100)} if name == "letterSpacing" else {"unit": "AUTO"}
    }


def _hyperlink(index: Index, node: Raw, link: Raw) -> Props:
    if link.get("url"):
        return {"hyperlink": {"type": "URL", "value": str(link["url"])}}
    target = id_of(link["guid"]) if "guid" in link else ""
    return {"hyperlink": {"type": "NODE", "value": target} if target in index.types else None}


def _decoration_color(index: Index, node: Raw, paints: list[Raw]) -> Props:
    return {"textDecorationColor": {"value": (paints and read_paint(index, paints[0])) or "AUTO"}}


def consumed(node: Raw) -> dict[str, Raw]:
    """The `VariableData` that each field takes its value from. The newer map wins."""
    return {
        entry.get("variableField", ""): entry.get("variableData", {})
        for field in names.CONSUMPTION_MAPS
        if field in node
        for entry in node[field].get("entries", ())
    }


def bound_fields(index: Index, field: str, data: Raw) -> dict[str, str]:
    """Our bindings for one entry of a consumption map."""
    sources = {names.VARIABLE_FIELDS.get(field): data}
    if font := data.get("value", {}).get("fontStyleValue"):
        sources = {name: font.get(part) for name, part in names.FONT_STYLE_PARTS.items()}
    return {name: alias["id"] for name, each in sources.items() if name and (alias := index.alias(each))}


def _bindings(index: Index, node: Raw, entries: Raw) -> Props:
    bindings: Props = {}
    for field, data in consumed(node).items():
        bindings |= bound_fields(index, field, data)
    return {"bindings": bindings} if bindings else {}


def chosen_mode(index: Index, entry: Raw) -> str:
    """Our id for the mode that an entry of `variableModeBySetMap` picks."""
    guid = entry["variableModeID"]
    extension = index.edition > 1 and index.target(entry.get("variableSetExtensionID"), "VARIABLE_COLLECTION")
    for mode in index.nodes[index.stored_id(extension)].get("variableSetModes", ()) if extension else ():
        if "id" in mode and guid in (mode["id"], mode.get("parentModeId")):
            return f"{extension}/{id_of(mode['id'])}"
    return id_of(guid)


def _modes(index: Index, node: Raw, modes: Raw) -> Props:
    chosen: dict[str, str] = {}
    for entry in modes.get("entries", ()):
        if "variableModeID" in entry and (collections := index.collections(entry.get("variableSetID"))):
            mode = chosen_mode(index, entry)
            chosen = dict.fromkeys(collections, mode) | chosen | {collections[0]: mode}
    return {"variableModes": chosen} if chosen else {}


def plugin_data_place(entry: Raw) -> tuple[str, str] | None:
    """Our namespace and key. None is for what other plugins keep to themselves, which stays in the file unread."""
    plugin, key = str(entry.get("pluginID", "")), str(entry.get("key", ""))
    if not plugin:
        namespace, hyphen, key = key.partition(names.SHARED_DATA)
        return (namespace, key) if namespace and hyphen else None
    owner, _, namespace = plugin.partition(":")
    return (namespace, key) if owner == names.PLUGIN_ID else None


def _plugin_data(index: Index, node: Raw, entries: list[Raw]) -> Props:
    data: dict[str, dict[str, str]] = {}
    props: Props = {}
    for entry in entries:
        key, value = entry.get("key"), str(entry.get("value", ""))
        if value and (place := plugin_data_place(entry)):
            data.setdefault(place[0], {})[place[1]] = value
        elif entry.get("pluginID") == names.KEEPER_ID and key in names.ONCE_KEPT:
            try:
                props[key] = PROPERTIES[key].kind(json.loads(value))
            except (InvalidValueError, ValueError):
                index.warn(f'The {key} of "{node.get("name", "")}" are damaged, and are left out.')
    return props | {"pluginData": data} if data else props


def _detached(index: Index, node: Raw, symbol: Raw) -> Props:
    """The component may be gone by now."""
    guid = symbol.get("guid", NO_GUID)
    return {"detachedFrom": id_of(guid) if guid != NO_GUID else index.target(symbol, "COMPONENT") or ""}


def _dev_status(index: Index, node: Raw, info: Raw) -> Props:
    type = names.DEV_STATUSES.get(info.get("status", ""))
    note = {"description": str(info["description"])} if info.get("description") else {}
    return {"devStatus": {"type": type, **note} if type else None}


def _arc(index: Index, node: Raw, arc: Raw) -> Props:
    angles = {name: real(arc.get(name, 0)) for name in ("startingAngle", "endingAngle")}
    whole = PROPERTIES["arcData"].default
    if angles["startingAngle"] == 0 and abs(angles["endingAngle"] - whole["endingAngle"]) < 1e-5:
        angles = whole
    return {"arcData": angles | {"innerRadius": unit(arc.get("innerRadius", 0))}}


def _guides(index: Index, node: Raw, guides: list[Raw]) -> Props:
    return {
        "guides": [
            {"axis": "Y" if each.get("axis") == "Y" else "X", "offset": real(each.get("offset", 0))} for each in guides
        ]
    }


_READERS: dict[str, Reader] = {
    **{field: partial(_list, field) for field in LISTS},
    **{field: partial(_style, name) for name, fields in names.STYLE_FIELDS.items() for field in fields},
    **dict.fromkeys(names.CONSUMPTION_MAPS, _bindings),
    "frameMaskDisabled": lambda index, node, disabled: {"clipsContent": not disabled},
    "dashPattern": lambda index, node, dashes: {"dashPattern": [size(each) for each in dashes]},
    "stackCounterSpacing": lambda index, node, gap: {"counterAxisSpacing": size(gap) if isfinite(gap) else None},
    "maxLines": lambda index, node, lines: {"maxLines": int(lines) if lines > 0 else None},
    "fontName": _font,
    "fontVariations": _variations,
    "gridReflowEnabled": lambda index, node, flows: {"gridItemsPositioning": "ROW_AUTO_FLOW" if flows else "MANUAL"},
    "transitionNodeID": old_reactions,
    "connectionType": old_reactions,
    "overlayBackgroundAppearance": overlay_background,
    "minSize": partial(_limits, "min"),
    "maxSize": partial(_limits, "max"),
    "targetAspectRatio": _aspect_ratio,
    "lineHeight": _line_height,
    "letterSpacing": partial(_measure, "letterSpacing"),
    "textUnderlineOffset": partial(_measure, "textDecorationOffset"),
    "textDecorationThickness": partial(_measure, "textDecorationThickness"),
    "textDecorationFillPaints": _decoration_color,
    "hyperlink": _hyperlink,
    "variableModeBySetMap": _modes,
    "pluginData": _plugin_data,
    "sectionStatusInfo": _dev_status,
    "detachedSymbolId": _detached,
    "arcData": _arc,
    "guides": _guides,
}
_PLAIN = {field: lru_cache(256, typed=True)(partial(_plain, field)) for field in names.PLAIN}
_LATER_EDITIONS = (_PLAIN, _READERS)
_FIRST_EDITION = (
    {field: read for field, read in _PLAIN.items() if field not in names.SECOND_EDITION},
    {field: read for field, read in _READERS.items() if field not in names.SECOND_EDITION},
)
