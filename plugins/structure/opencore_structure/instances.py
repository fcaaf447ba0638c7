"""Tools for instances."""

from __future__ import annotations

from typing import Any

from opencore import FigmaAPI, InvalidValueError, Node, define_tool
from opencore.document import node_types


def _state(instance: Node) -> dict[str, Any]:
    properties = {key: each["value"] for key, each in instance.component_properties.items()}
    return {"id": instance.id, "component": instance.main_component, "properties": properties}


@define_tool(category="structure", mutates=True, listed=False)
def set_instance_properties(figma: FigmaAPI, id: str, properties: dict[str, Any]) -> dict[str, Any]:
    """Set an instance's variant, text, boolean and swap properties by name."""
    instance = figma.node(id, node_types.INSTANCE)
    if not properties:
        known = ", ".join(instance.component_properties) or "none"
        raise InvalidValueError(f"properties is empty. Give at least one; {instance.id} has: {known}.")
    instance.set_properties(properties)
    return _state(instance)


@define_tool(category="structure", mutates=True, listed=False)
def swap_instance(figma: FigmaAPI, id: str, component_id: str) -> dict[str, Any]:
    """Give an instance another component, keeping its overrides."""
    instance = figma.node(id, node_types.INSTANCE)
    instance.swap_component(figma.component(component_id))
    return _state(instance)


@define_tool(category="structure", mutates=True, destructive=True, listed=False)
def detach_instance(figma: FigmaAPI, id: str) -> Node:
    """Turn an instance into a plain frame."""
    return figma.node(id, node_types.INSTANCE).detach_instance()


@define_tool(category="structure", mutates=True, destructive=True, listed=False)
def reset_overrides(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Drop all of an instance's overrides."""
    instance = figma.node(id, node_types.INSTANCE)
    instance.reset_overrides()
    return _state(instance)
