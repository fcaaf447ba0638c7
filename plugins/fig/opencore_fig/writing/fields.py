"""From properties to fields, where they mean the same on a node, in an override and in a range of text."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable
from functools import partial
from math import inf, nan
from typing import Any

from opencore.document import CORNERS, DEFAULTS, PROPERTIES, SIDES, Props, value_of
from opencore_fig import names
from opencore_fig.raw import NO_GUID, Raw, amended, inverted, vector
from opencore_fig.reading.fields import plugin_data_place
from opencore_fig.reading.paints import LISTS
from opencore_fig.reading.text import STYLE_OVERRIDES
from opencore_fig.writing.bindings import write_bindings, write_modes
from opencore_fig.writing.output import Output
from opencore_fig.writing.paints import write_list
from opencore_fig.writing.prototypes import write_overlay_background, write_prototype_background
from opencore_fig.writing.source import own_schema

Writer = Callable[[Output, Props, Raw], Raw]
"""From the output, the values and what is stored now, to all of its fields. None removes one."""

_FONT_PARTS = ("fontFamily", "fontStyle", "fontWeight")
_PADDINGS = {field: each.property for field, each in names.PLAIN.items() if each.property.startswith("padding")}
_FIGMAS_NAMESPACE = re.compile(r"[\w.]+", re.ASCII)
_AXIS_NAMES = {"wght": "Weight", "wdth": "Width", "opsz": "Optical size", "slnt": "Slant", "ital": "Italic"}
_TOGETHER = (
    {"cornerRadius", *CORNERS},
    {"strokeWeight", *SIDES},
    {"minWidth", "minHeight"},
    {"maxWidth", "maxHeight"},
)
"""The format holds the properties of each group in one value."""
_DEV_STATUSES = inverted(names.DEV_STATUSES)


def changed(old: Props, new: Props) -> set[str]:
    return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}


def write_fields(out: Output, wanted: Iterable[str], values: Props, raw: Raw) -> Raw:
    """The patch to `raw` for the wanted properties."""
    patch: Raw = {}
    for writer in dict.fromkeys(WRITERS[name] for name in sorted(wanted) if name in WRITERS):
        patch |= writer(out, values, raw)
    return patch


def stored_names(layer: Props, base: Props) -> Props:
    """The properties that an override or a range must spell out, as keys.

    Figma stores what a style or a variable supplies beside it, and a plain value does not end a style there.
    """
    implied = ["fontName" if field in _FONT_PARTS else field for field in layer.get("bindings", ())]
    implied += [name for key, members in _STYLED.items() if layer.get(key) for name in members]
    implied += [key for key, members in _STYLED.items() if base.get(key) and not members.isdisjoint(layer)]
    implied += [name for group in _TOGETHER if not group.isdisjoint([*layer, *implied]) for name in sorted(group)]
    return dict.fromkeys([*layer, *implied])


def amend_layer(out: Output, raw: Raw, old: Props, new: Props, values: Props) -> Raw:
    """Amend an override or a range that said `old`, to say `new`. `values` are all those in effect."""
    dropped = dict.fromkeys(write_fields(out, old.keys() - new.keys(), values, raw))
    if not dropped.keys().isdisjoint(("pluginData", *names.CONSUMPTION_MAPS)):  # These hold what we do not model, too.
        bare = write_fields(out, {"pluginData", "bindings"}, {}, raw)
        dropped |= {field: bare[field] for field in dropped.keys() & bare.keys()}
    shared = {WRITERS.get(name) for name in old.keys() - new.keys()}
    wanted = [name for name in new if name not in old or old[name] != new[name] or WRITERS.get(name) in shared]
    raw = amended(raw, dropped | write_fields(out, wanted, values, raw))
    return without_former_entries(raw, {*wanted, *old.keys() - new.keys()})


def _plain(field: str, spellings: dict[str, str], out: Output, values: Props, raw: Raw) -> Raw:
    value = value_of(values, names.PLAIN[field].property)
    return {field: spellings.get(value, value)}


def _parts(parts: names.Parts, out: Output, values: Props, raw: Raw) -> Raw:
    is_apart = any(values.get(name) is not None for name in parts.fields.values())
    each = {field: value_of(values, name) if is_apart or field in raw else None for field, name in parts.fields.items()}
    flag = is_apart if is_apart or "guid" not in raw else None  # In an override it must outvote the source's.
    return {parts.whole: value_of(values, parts.whole), parts.flag: flag, **each}


def _paddings(out: Output, values: Props, raw: Raw) -> Raw:
    """All four, since in the oldest files an absent one mirrors its opposite."""
    return {field: value_of(values, name) for field, name in _PADDINGS.items()}


def _padding(field: str, out: Output, values: Props, raw: Raw) -> Raw:
    return _paddings(out, values, raw) if out.index.mirrors_padding else _plain(field, {}, out, values, raw)


def _list(field: str, out: Output, values: Props, raw: Raw) -> Raw:
    return {field: write_list(out, field, value_of(values, LISTS[field][0]), raw.get(field, []))}


def _style(name: str, out: Output, values: Props, raw: Raw) -> Raw:
    present, older = names.STYLE_FIELDS[name]
    id = values.get(name, "")
    patch: Raw = {present: None, older: None} | dict.fromkeys(STYLE_OVERRIDES if name == "textStyleId" else ())
    exists = id in out.document.records
    if not exists and "guid" in raw:
        return patch
    if present not in out.known and older in out.known:
        return patch | {older: out.guid(id) if exists else NO_GUID}
    return patch | {present: out.reference(id) if exists else {"guid": NO_GUID}}


def _limits(prefix: str, unset: float, out: Output, values: Props, raw: Raw) -> Raw:
    width, height = values.get(f"{prefix}Width"), values.get(f"{prefix}Height")
    return {f"{prefix}Size": {"value": vector(width or unset, height or unset)} if width or height else {}}


def _aspect_ratio(out: Output, values: Props, raw: Raw) -> Raw:
    ratio = values.get("aspectRatio")
    return {"targetAspectRatio": {"value": ratio} if ratio else {}, "proportionsConstrained": bool(ratio)}


def _mask_type(out: Output, values: Props, raw: Raw) -> Raw:
    type = value_of(values, "maskType")
    return {"maskType": "OUTLINE" if type == "VECTOR" else type, "maskIsOutline": type == "VECTOR"}


def _resizing(out: Output, values: Props, raw: Raw) -> Raw:
    """TRUNCATE is an old name for a fixed size with an ellipsis."""
    resize = value_of(values, "textAutoResize")
    return (
        {"textAutoResize": "NONE", "textTruncation": "ENDING"} if resize == "TRUNCATE" else {"textAutoResize": resize}
    )


def _font(out: Output, values: Props, raw: Raw) -> Raw:
    font = value_of(values, "fontName")
    settings, stored = (
        font.get("variationSettings", {}),
        {each.get("axisTag"): each for each in raw.get("fontVariations", ())},
    )
    tags = {tag: int.from_bytes(tag.encode("latin-1", "replace")[:4].ljust(4), "big") for tag in settings}
    axes = [
        amended(
            stored.get(number, {"axisTag": number, "axisName": _AXIS_NAMES.get(tag, tag)}), {"value": settings[tag]}
        )
        for tag, number in tags.items()
    ]
    patch: Raw = {"fontName": {"family": font["family"], "style": font["style"], "postscript": ""}, "fontVersion": None}
    if axes or "fontVariations" in out.known:
        patch |= {"fontVariations": axes, "detachOpticalSizeFromFontSize": "opsz" in settings or None}
    return patch


def _wrap_style(out: Output, values: Props, raw: Raw) -> Raw:
    """We know its id only from a file that has the field."""
    if "textWrapStyle" in out.known:
        return {"textWrapStyle": value_of(values, "textWrapStyle")}
    if value_of(values, "textWrapStyle") != DEFAULTS["textWrapStyle"]:
        out.document.warn("This .fig file has no field for textWrapStyle. OpenCore reads it back, and Figma does not.")
    return {}


def _reactions(out: Output, values: Props, raw: Raw) -> Raw:
    return _list("prototypeInteractions", out, values, raw) | dict.fromkeys(("transitionNodeID", "connectionType"))


def _line_height(out: Output, values: Props, raw: Raw) -> Raw:
    height = value_of(values, "lineHeight")
    if height["unit"] == "PERCENT":
        return {"lineHeight": {"value": height["value"] / 100, "units": "RAW"}}
    is_auto = height["unit"] == "AUTO"
    return {"lineHeight": {"value": 100 if is_auto else height["value"], "units": "PERCENT" if is_auto else "PIXELS"}}


def _measure(name: str, field: str, out: Output, values: Props, raw: Raw) -> Raw:
    measure = value_of(values, name)
    number = {"value": measure.get("value", 0), "units": "RAW" if measure["unit"] == "AUTO" else measure["unit"]}
    return {field: number} | ({"textTracking": None} if name == "letterSpacing" else {})


def _features(out: Output, values: Props, raw: Raw) -> Raw:
    left = {tag.upper(): on for tag, on in value_of(values, "openTypeFeatures").items()}
    patch: Raw = {field: left.pop(tag, usual) for field, (tag, usual) in names.FEATURE_FLAGS.items()}
    for field, tags in names.FEATURE_CHOICES.items():
        chosen = [choice for choice, tag in tags.items() if left.pop(tag, False)]
        patch[field] = chosen[-1] if chosen else "NORMAL"
    known = (
        own_schema()
        .field_names("OpenTypeFeature")
        .union(raw.get("toggledOnOTFeatures", ()), raw.get("toggledOffOTFeatures", ()))
    )
    for tag in sorted(left.keys() - known):
        out.document.warn(f"The OpenType feature {tag} has no place in a .fig file, so only OpenCore will read it.")
    for field, state in (("toggledOnOTFeatures", True), ("toggledOffOTFeatures", False)):
        patch[field] = [tag for tag, on in left.items() if on == state and tag in known]
    return patch


def _hyperlink(out: Output, values: Props, raw: Raw) -> Raw:
    link = values.get("hyperlink")
    if not link:
        return {"hyperlink": None if "guid" in raw else {}}
    return {"hyperlink": {"url": link["value"]} if link["type"] == "URL" else {"guid": out.link(link["value"])}}


def _decoration_color(out: Output, values: Props, raw: Raw) -> Raw:
    paint = value_of(values, "textDecorationColor")["value"]
    return {"textDecorationFillPaints": write_list(out, "fillPaints", [] if paint == "AUTO" else [paint], [])}


def _plugin_data(out: Output, values: Props, raw: Raw) -> Raw:
    """Other plugins' private entries stay."""
    entries = [each for each in raw.get("pluginData", ()) if not plugin_data_place(each)]
    for namespace, data in value_of(values, "pluginData").items():
        if _FIGMAS_NAMESPACE.fullmatch(namespace):
            plugin, prefix = "", namespace + names.SHARED_DATA
        else:
            plugin, prefix = f"{names.PLUGIN_ID}:{namespace}" if namespace else names.PLUGIN_ID, ""
        entries += [{"pluginID": plugin, "value": text, "key": prefix + key} for key, text in data.items() if text]
    return {"pluginData": entries or None}


def without_former_entries(raw: Raw, written: Container[str]) -> Raw:
    """A property that version 0.1 saved as plugin data leaves it once it is written anew."""
    entries = raw.get("pluginData", [])
    left = [each for each in entries if each.get("pluginID") != names.KEEPER_ID or each.get("key") not in written]
    return raw if left == entries else amended(raw, {"pluginData": left or None})


def _dev_status(out: Output, values: Props, raw: Raw) -> Raw:
    status = values.get("devStatus") or {}
    patch = {"status": _DEV_STATUSES.get(status.get("type", ""), "NONE"), "description": status.get("description")}
    return {"sectionStatusInfo": amended(raw.get("sectionStatusInfo", {}), patch)}


def _detached(out: Output, values: Props, raw: Raw) -> Raw:
    id = values.get("detachedFrom")
    return {"detachedSymbolId": {"guid": out.guid(id)} if id else None}


def _converted(name: str, field: str, convert: Callable[[Any], Any]) -> dict[str, Writer]:
    return {name: lambda out, values, raw: {field: convert(values.get(name, DEFAULTS[name]))}}


_STYLED = {key: frozenset(name for name, each in PROPERTIES.items() if each.style == key) for key in names.STYLE_FIELDS}
WRITERS: dict[str, Writer] = {
    **{each.property: partial(_plain, field, inverted(each.spellings)) for field, each in names.PLAIN.items()},
    **{name: partial(_padding, field) for field, name in _PADDINGS.items()},
    **{name: partial(_list, field) for field, (name, _) in LISTS.items()},
    **{name: partial(_style, name) for name in names.STYLE_FIELDS},
    **dict.fromkeys(("cornerRadius", *names.CORNER_FIELDS.values()), partial(_parts, names.PARTS[0])),
    **dict.fromkeys(("strokeWeight", *names.SIDE_FIELDS.values()), partial(_parts, names.PARTS[1])),
    **dict.fromkeys(("minWidth", "minHeight"), partial(_limits, "min", 0)),
    **dict.fromkeys(("maxWidth", "maxHeight"), partial(_limits, "max", inf)),
    **_converted("clipsContent", "frameMaskDisabled", lambda clips: not clips),
    **_converted("dashPattern", "dashPattern", list),
    **_converted("counterAxisSpacing", "stackCounterSpacing", lambda gap: nan if gap is None else gap),
    **_converted("maxLines", "maxLines", lambda lines: min(lines or 0, names.AUTO_COUNT)),
    **_converted("arcData", "arcData", dict),
    **_converted("guides", "guides", list),
    "pluginData": _plugin_data,
    "aspectRatio": _aspect_ratio,
    "maskType": _mask_type,
    "textAutoResize": _resizing,
    "fontName": _font,
    "textWrapStyle": _wrap_style,
    "reactions": _reactions,
    "overlayBackground": write_overlay_background,
    "prototypeBackgrounds": write_prototype_background,
    **_converted("gridItemsPositioning", "gridReflowEnabled", lambda mode: mode == "ROW_AUTO_FLOW"),
    "lineHeight": _line_height,
    "letterSpacing": partial(_measure, "letterSpacing", "letterSpacing"),
    "textDecorationOffset": partial(_measure, "textDecorationOffset", "textUnderlineOffset"),
    "textDecorationThickness": partial(_measure, "textDecorationThickness", "textDecorationThickness"),
    "textDecorationColor": _decoration_color,
    "openTypeFeatures": _features,
    "hyperlink": _hyperlink,
    "bindings": write_bindings,
    "variableModes": write_modes,
    "devStatus": _dev_status,
    "detachedFrom": _detached,
}
