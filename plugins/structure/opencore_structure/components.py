"""Tools for variants and the definitions of component properties."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Node, NotFoundError, Param, ToolError, define_tool
from opencore.document import node_types
from opencore.errors import show

_FIELDS = {"BOOLEAN": "visible", "TEXT": "characters", "INSTANCE_SWAP": "mainComponent", "SLOT": "slotContentId"}
_LAYER_TYPES = {
    "BOOLEAN": node_types.SCENE,
    "TEXT": node_types.TEXT,
    "INSTANCE_SWAP": node_types.INSTANCE,
    "SLOT": {"FRAME", "SLOT"},
}


@define_tool(category="structure", mutates=True, listed=False)
def combine_as_variants(figma: FigmaAPI, ids: list[str]) -> Node:
    """Combine components, named like "Size=Large, State=Hover", into a set."""
    return figma.combine_as_variants([figma.node(id) for id in ids])


@define_tool(category="structure", mutates=True, destructive=True, listed=False)
def set_component_property(
    figma: FigmaAPI,
    id: str,
    name: str,
    type: Literal["TEXT", "BOOLEAN", "INSTANCE_SWAP", "SLOT", "VARIANT"] | None = None,
    default: Annotated[str | None, Param(format="json")] = None,
    layer_ids: list[str] | None = None,
    new_name: str | None = None,
    delete: bool = False,
) -> dict[str, Any]:
    """Add (needs type), edit or delete a component's property. It drives layer_ids: text, visibility, swap or slot."""
    owner = figma.node(id, node_types.COMPONENTS)
    if owner.parent and owner.parent.kind == "COMPONENT_SET":
        owner = owner.parent
    key, changes = _key(owner, name), {"name": new_name, "defaultValue": default}
    changes = {field: value for field, value in changes.items() if value is not None}
    if delete:
        if changes or layer_ids:
            raise InvalidValueError("delete goes with no default, layer_ids or new_name. Leave them out.")
        owner.delete_component_property(key or name)
        return {"id": owner.id, "deleted": key}
    if key is None:
        if type is None or new_name is not None:
            known = ", ".join(owner.component_property_definitions) or "none"
            raise NotFoundError(f"{owner.id} has no property {show(name)} (it has: {known}). To add it, give type.")
        first = _default(type, _layers(owner, type, layer_ids)) if default is None else default
        key = owner.add_component_property(name, type, first)
    elif type not in (None, found := owner.component_property_definitions[key]["type"]):
        raise ToolError(f"{show(key)} is a {found} property, and its type cannot change. Delete it and add it anew.")
    elif changes:
        key = owner.edit_component_property(key, changes)
    definition = owner.component_property_definitions[key]
    for layer in _layers(owner, definition["type"], layer_ids):
        links = layer.component_property_references or {}
        layer.component_property_references = links | {_FIELDS[definition["type"]]: key}
    return {"id": owner.id, "property": key} | definition


def _key(owner: Node, name: str) -> str | None:
    """`Label` stands for `Label#4:0`."""
    keys = list(owner.component_property_definitions)
    matches = [name] if name in keys else [key for key in keys if key.partition("#")[0].casefold() == name.casefold()]
    if len(matches) > 1:
        raise ToolError(f"Several properties are named {show(name)}. Use one of: {', '.join(matches)}.")
    return matches[0] if matches else None


def _layers(owner: Node, type: str, ids: list[str] | None) -> list[Node]:
    if ids and type == "VARIANT":
        raise ToolError("A VARIANT property drives no layers: the variants' names hold it. Leave out layer_ids.")
    layers = [owner.figma.node(id, _LAYER_TYPES[type]) for id in ids or ()]
    for layer in layers:
        if owner.record not in layer.record.ancestors():
            raise ToolError(f"{layer.id} is not inside {owner.id}. Give one of the component's own layers.")
    return layers


def _default(type: str, layers: list[Node]) -> Any:
    """What the first layer shows now, so that linking it changes nothing."""
    if type == "BOOLEAN":
        return not layers or layers[0].visible
    if type == "SLOT":
        return ""
    if not layers:
        raise InvalidValueError(f"A new {type} property needs a default value. Give default.")
    return layers[0].value("characters" if type == "TEXT" else "componentId")
