"""The selection's properties, under their Plugin API names."""

from __future__ import annotations

from typing import Any

from opencore import FigmaAPI, Node
from opencore.document import CORNERS, STYLE_TYPES, references
from opencore.document.node_types import CANVASES, FRAMES
from opencore.figma import MIXED, to_json
from opencore_studio.edits.spans import Span, read
from opencore_studio.edits.text import font_styles

_SHOWN = (
    *("name", "x", "y", "width", "height", "rotation", "constrainProportions", "constraints", "opacity", "blendMode"),
    *("cornerRadius", *CORNERS, "clipsContent", "layoutMode", "layoutWrap", "itemSpacing", "counterAxisSpacing"),
    *("primaryAxisAlignItems", "counterAxisAlignItems", "paddingTop", "paddingRight", "paddingBottom", "paddingLeft"),
    *("layoutSizingHorizontal", "layoutSizingVertical", "layoutPositioning"),
    *("minWidth", "maxWidth", "minHeight", "maxHeight"),
    *("fills", "strokes", "strokeWeight", "strokeAlign", "strokeCap", "dashPattern", "effects", "layoutGrids"),
    *("characters", "fontName", "fontSize", "lineHeight", "letterSpacing", "textDecoration", "textCase"),
    *("textAlignHorizontal", "textAlignVertical", "textAutoResize", "hasMissingFont", "visible", "locked"),
    *STYLE_TYPES,
)
_OF_GRIDS = ("gridRowCount", "gridColumnCount", "gridRowGap", "gridColumnGap", "gridRowSizes", "gridColumnSizes")
_IN_GRIDS = ("gridRowSpan", "gridColumnSpan")


def describe(figma: FigmaAPI, nodes: list[Node], span: Span = None) -> dict[str, Any]:
    """`values` that all the nodes have, the names that are `mixed`, and `names` for the variables and styles in use."""
    each_node = [_values(node, span) for node in nodes]
    first = each_node[0]
    shared = [name for name in first if all(name in values for values in each_node)]
    mixed = [name for name in shared if first[name] is MIXED or any(each[name] != first[name] for each in each_node)]
    values = to_json({name: None if name in mixed else first[name] for name in shared})
    bindings = [node.value("bindings") for node in nodes]
    bound = {field: id for field, id in bindings[0].items() if all(each.get(field) == id for each in bindings)}
    records, present = figma.document.records, {name: value for name, value in values.items() if value}
    used = references(present | {"bindings": bound})
    family = values.get("fontFamily")
    return {
        "values": values,
        "mixed": mixed,
        "bound": bound,
        "names": {id: records[id].props.get("name", "") for id in used if id in records},
        "fontStyles": font_styles(figma, family) if family else [],
        "instance": _instance_properties(nodes),
        "modes": _modes(figma, nodes),
    }


def _values(node: Node, span: Span) -> dict[str, Any]:
    if node.kind == "PAGE":
        return {"name": node.name, "backgrounds": node.value("backgrounds")}
    members, parent = node.members(), node.parent
    around = parent.value("layoutMode") if parent else "NONE"
    names = (*_SHOWN, *_OF_GRIDS * (node.value("layoutMode") == "GRID"), *_IN_GRIDS * (around == "GRID"))
    values = {name: read(node, name, span) for name in names if name in members} | {"parentLayout": around}
    if node.kind == "TEXT":
        fonts = node.get_range_all_font_names(*span or (0, len(node.characters.encode("utf-16-le")) // 2))
        for name, part in (("fontFamily", "family"), ("fontStyle", "style")):
            values[name] = fonts[0][part] if len({font[part] for font in fonts}) == 1 else MIXED
    if node.kind == "INSTANCE" and (main := node.main_component):
        values |= {"mainComponent": _owner(main).name, "mainComponentId": main.id}
    return values


def _owner(component: Node) -> Node:
    parent = component.record.parent
    return component.figma.wrap(parent) if parent and parent.type == "COMPONENT_SET" else component


def _instance_properties(nodes: list[Node]) -> list[dict[str, Any]]:
    """Where all are instances of one component or set. A value in which they differ is None."""
    mains = [node.main_component if node.kind == "INSTANCE" else None for node in nodes]
    if mains[0] is None or len({main and _owner(main) for main in mains}) > 1:
        return []
    definitions, each_node = _owner(mains[0]).component_property_definitions, [n.component_properties for n in nodes]
    rows = []
    for key, entry in each_node[0].items():
        value = entry["value"] if all(each.get(key) == entry for each in each_node) else None
        swapped = nodes[0].figma.get_node_by_id(value) if entry["type"] == "INSTANCE_SWAP" and value else None
        row = {"key": key, "type": entry["type"], "value": _owner(swapped).name if swapped else value}
        rows.append(row | {"options": list(definitions.get(key, {}).get("variantOptions", ()))})
    return sorted((row for row in rows if row["type"] != "SLOT"), key=lambda row: row["type"] != "VARIANT")


def _modes(figma: FigmaAPI, nodes: list[Node]) -> list[dict[str, Any]]:
    """The collections that offer a choice, with the mode that is chosen here: "" for none, and None where mixed."""
    if not all(node.kind in FRAMES | {*CANVASES, "GROUP"} for node in nodes):
        return []
    chosen, rows = [node.explicit_variable_modes for node in nodes], []
    for collection in figma.variables.get_local_variable_collections():
        if len(collection.modes) > 1:
            modes = {each.get(collection.id, "") for each in chosen}
            options = {mode["modeId"]: mode["name"] for mode in collection.modes}
            mode = modes.pop() if len(modes) == 1 else None
            rows.append({"id": collection.id, "name": collection.name, "options": options, "mode": mode})
    return rows
