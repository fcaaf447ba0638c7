"""All that matters about one node, compactly: hex colours, rounded numbers, and no defaults."""

from __future__ import annotations

from typing import Any

from opencore import Node
from opencore.document import DEFAULTS, PROPERTIES, STYLE_TYPES, font_weight, is_alias, node_types, to_hex, value_of
from opencore_builtin.read.outline import children_of, placed

# Shown in another form below, or kept only for the engine and for file formats.
_OMITTED = frozenset(
    {"name", "x", "y", "width", "height", "linear", "constraintBase", "gridAnchor", "network", "networkSize"}
    | {"primaryAxisSizingMode", "counterAxisSizingMode", "layoutGrow", "layoutAlign", "autoRename", "expanded"}
    | {"componentId", "overridesByPath", "propertyValues", "propertyDefinitions", "bindings", "variableModes"}
    | {
        "foreign",
        "foreignType",
        "packedNetwork",
        "storedText",
        "storedBoxes",
        "storedValues",
        "pluginData",
        "slotOrigin",
        *STYLE_TYPES,
    }
)
_RENAMED = {"propertyReferences": "componentPropertyReferences", "aspectRatio": "targetAspectRatio"}
_ITEM_DEFAULTS = {
    "visible": True,
    "opacity": 1,
    "blendMode": "NORMAL",
    "spread": 0,
    "rotation": 0,
    "scalingFactor": 1,
    "showShadowBehindNode": False,
    "imageTransform": [[1, 0, 0], [0, 1, 0]],
    "gradientTransform": [[1, 0, 0], [0, 1, 0]],
}


def details(node: Node) -> dict[str, Any]:
    entry = placed(node)
    if parent := node.parent:
        entry["parentId"] = parent.id
    if node.kind in node_types.IN_LAYOUT:
        entry |= _placement(node)
    if node.kind == "TEXT":
        entry |= {name: node.value(name) for name in ("characters", "fontName", "fontSize")}
        entry["fontWeight"] = font_weight(entry["fontName"])
    if node.kind in node_types.PAINTED and node.value("strokes"):
        entry |= {name: node.value(name) for name in ("strokeWeight", "strokeAlign")}
    for name, value in node.values.items():
        declared = PROPERTIES.get(name)
        matters = declared and name not in _OMITTED and node.kind in declared.types and value is not None
        if matters and value != (node.value(declared.fallback) if declared and declared.fallback else DEFAULTS[name]):
            entry[_RENAMED.get(name, name)] = _compact(node, value)
    extras = _references(node) | _component_data(node) | {"children": [each.summary() for each in children_of(node)]}
    return entry | {key: value for key, value in extras.items() if value}


def _placement(node: Node) -> dict[str, Any]:
    found: dict[str, Any] = {
        "rotation": round(node.rotation, 2),
        "layoutSizingHorizontal": node.layout_sizing_horizontal,
        "layoutSizingVertical": node.layout_sizing_vertical,
    }
    if node.value("layoutGrow") not in (0, 1):
        found["layoutGrow"] = node.value("layoutGrow")
    found = {key: value for key, value in found.items() if value not in (0, "FIXED")}
    if (row := node.grid_row_anchor_index) >= 0:
        found |= {"gridRowAnchorIndex": row, "gridColumnAnchorIndex": node.grid_column_anchor_index}
    return found


def _named(node: Node, id: str) -> dict[str, str]:
    record = node.document.records.get(id)
    return {"id": id, "name": value_of(record.props, "name")} if record else {"id": id}


def _references(node: Node) -> dict[str, Any]:
    """The styles, variables and modes that the node names."""
    modes = {}
    for id, mode_id in node.explicit_variable_modes.items() if node.value("variableModes") else ():
        if collection := node.document.records.get(id):
            names = {mode["modeId"]: mode["name"] for mode in collection.props["modes"]}
            modes[collection.props.get("name", id)] = names.get(mode_id, mode_id)
    return {
        "styles": {key.removesuffix("StyleId"): _named(node, id) for key in STYLE_TYPES if (id := node.value(key))},
        "boundVariables": {field: _named(node, id) for field, id in node.value("bindings").items() if id},
        "modes": modes,
    }


def _component_data(node: Node) -> dict[str, Any]:
    if node.kind == "INSTANCE":
        return {
            "mainComponent": _named(node, node.value("componentId")),
            "componentProperties": {name: each["value"] for name, each in node.component_properties.items()},
            "overrides": node.overrides,
        }
    if node.kind not in node_types.COMPONENTS:
        return {}
    parent = node.record.parent
    if parent is not None and parent.type == "COMPONENT_SET":
        return {"variantProperties": node.variant_properties}
    return {"componentPropertyDefinitions": node.component_property_definitions}


def _compact(node: Node, value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 3)
    if isinstance(value, list):
        return [_compact(node, item) for item in value]
    if not isinstance(value, dict):
        return value
    if is_alias(value):
        return _named(node, value["id"])
    if value.keys() >= {"r", "g", "b"}:
        return to_hex(value)
    return {
        key: _compact(node, item)
        for key, item in value.items()
        if "type" not in value or key not in _ITEM_DEFAULTS or item != _ITEM_DEFAULTS[key]
    }
