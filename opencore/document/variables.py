"""Resolves styles, variables and modes into the plain values that layout and drawing use."""

from __future__ import annotations

from binascii import a2b_base64
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from opencore.document.extensions import extension_with, value_in_mode
from opencore.document.fonts import changed_font, parse_style, style_name
from opencore.document.instances import scope_of
from opencore.document.layering import FONT_FIELDS, rescaled
from opencore.document.properties import DEFAULTS, PROPERTIES
from opencore.document.record import Props, Record
from opencore.errors import InvalidValueError
from opencore.geometry.packed_network import unpack_network

BINDABLE = {name: each.bind for name, each in PROPERTIES.items() if each.bind} | FONT_FIELDS
"""The variable type that each bindable field takes."""

STYLE_TYPES = {
    "fillStyleId": "PAINT_STYLE",
    "strokeStyleId": "PAINT_STYLE",
    "effectStyleId": "EFFECT_STYLE",
    "gridStyleId": "GRID_STYLE",
    "textStyleId": "TEXT_STYLE",
}
STYLED = {key: [name for name, each in PROPERTIES.items() if each.style == key] for key in STYLE_TYPES}
BOUND_LISTS = ("fills", "strokes", "effects", "layoutGrids")
_INDIRECT = frozenset({*STYLE_TYPES, "bindings", "textRuns", "packedNetwork"})


def is_alias(value: Any) -> bool:
    return isinstance(value, dict) and value.get("type") == "VARIABLE_ALIAS"


def item_aliases(item: Props) -> Iterator[Props]:
    """The aliases in one paint, effect or layout grid."""
    yield from item.get("boundVariables", {}).values()
    for stop in item.get("gradientStops", ()):
        yield from stop.get("boundVariables", {}).values()


def styled_props(key: str, style: Record) -> Props:
    """What a style supplies to a node that names it in the property `key`."""
    if key == "strokeStyleId":
        return {"strokes": style.props.get("fills", [])}
    return {name: style.props.get(name, DEFAULTS[name]) for name in STYLED[key]}


def needs_resolving(props: Props) -> bool:
    if not _INDIRECT.isdisjoint(props):
        return True
    for name in BOUND_LISTS:
        if name in props:
            for item in props[name]:
                if "boundVariables" in item or "gradientStops" in item:
                    return True
    return False


def bound_props(values: Props, field: str, value: Any) -> Props:
    """The properties that a variable's value stands for when it is bound to `field`."""
    if field in FONT_FIELDS:
        font = values.get("fontName", DEFAULTS["fontName"])
        if field == "fontWeight":
            value = style_name(value, parse_style(font["style"])[1])
        return {"fontName": changed_font(font, value) if field == "fontFamily" else changed_font(font, style=value)}
    if field in ("lineHeight", "letterSpacing"):
        value = {"unit": "PIXELS", "value": value}
    elif field == "opacity":
        value = min(1, max(0, value / 100))  # Figma's opacity variables are percentages.
    elif field == "characters" and not isinstance(value, str):
        value = f"{value:.15g}"
    elif field == "visible" and isinstance(value, str):
        value = value.lower() == "true"
    try:
        return {field: PROPERTIES[field].kind(value)}
    except InvalidValueError:
        # A variable can hold what a field cannot, such as a negative padding: take the nearest.
        return {field: 1 if field == "fontSize" else 0} if isinstance(value, int | float) else {}


@lru_cache(maxsize=1024)
def _unpacked(packed: str) -> Props:
    """Copies and instances share one value, and so its cached outline."""
    return unpack_network(a2b_base64(packed))


class Resolver:
    """Resolves values as one record sees them, under the modes set on it and above it."""

    def __init__(self, records: Mapping[str, Record], consumer: Record | None) -> None:
        self._records = records
        self._consumer = consumer

    def mode(self, collection: Record) -> str:
        modes = [mode["modeId"] for mode in collection.props["modes"]]
        record = self._consumer
        while record is not None:
            props = scope_of(record, self._records).props if record.type == "INSTANCE" else record.props
            chosen = props["variableModes"].get(collection.id) if "variableModes" in props else None
            if chosen and (chosen in modes or extension_with(self._records, chosen)):
                return str(chosen)
            record = record.parent
        return str(modes[0])

    def variable(self, id: str) -> Any:
        """The value at the end of a variable's aliases, or None where one is missing."""
        seen = set()
        while id not in seen and (variable := self._records.get(id)) and variable.type == "VARIABLE":
            seen.add(id)
            assert variable.parent is not None
            value = value_in_mode(self._records, variable, self.mode(variable.parent))
            if not is_alias(value):
                return value
            id = value["id"]
        return None

    def props(self, props: Props, base: Props | None = None) -> Props:
        """Resolve a node's properties, or with `base` those of one of its text runs."""
        values = dict(props)
        bindings = props.get("bindings", {})
        for key in STYLE_TYPES.keys() & props.keys():
            if style := self._records.get(props[key]):
                values.update(rescaled(styled_props(key, style), self._scale(key)))
                bindings = style.props.get("bindings", {}) | bindings
        for field in sorted(bindings):
            if field in BINDABLE and (value := self.variable(bindings[field])) is not None:
                bound = bound_props(base | values if base else values, field, value)
                values.update(rescaled(bound, self._scale(field)))
        for name in BOUND_LISTS:
            if name in values:
                values[name] = [self.item(item) for item in values[name]]
        if packed := values.pop("packedNetwork", None):
            values["network"] = _unpacked(packed)
        if "textRuns" in values:
            same_text = values.get("characters") == props.get("characters")
            values["textRuns"] = [self.props(run, values) for run in values["textRuns"] if same_text]
        return values

    def _scale(self, name: str) -> float:
        """A rescaled instance also rescales what styles and variables give to its component's layers."""
        record = self._consumer
        if record is None or record.type != "INSTANCE":
            return record.outer.scale if record and record.outer else 1
        scope = scope_of(record, self._records)
        own = scope.layers[0]
        return own.scale if name in own.props or name in own.props.get("bindings", ()) else scope.scale

    def item(self, item: Props) -> Props:
        """Resolve one paint, effect or layout grid."""
        if "gradientStops" in item:
            item = item | {"gradientStops": [self.item(stop) for stop in item["gradientStops"]]}
        for field, alias in item.get("boundVariables", {}).items():
            value = self.variable(alias["id"])
            if value is None or isinstance(value, dict) != (field == "color") or isinstance(value, str):
                continue
            if item.get("type") == "SOLID":
                item = item | {"color": {key: value[key] for key in "rgb"}, "opacity": value["a"]}
            elif field in ("offsetX", "offsetY"):
                item = item | {"offset": item.get("offset", {}) | {field[-1].lower(): value}}
            else:
                item = item | {field: max(0, value) if field == "radius" else value}
        return item
