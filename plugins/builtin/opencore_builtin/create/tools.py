"""Tools that create shapes, pages, components and instances."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal

from opencore import FigmaAPI, Node, Param, define_tool
from opencore.document.node_types import LAYER_TYPES, NODE_TYPES

_WITH_OWN_TOOL = ("COMPONENT", "SLICE", "VECTOR")
Length = Annotated[float, Param(minimum=1)]
if TYPE_CHECKING:
    Shape = str
else:
    Shape = Literal[tuple(name for name in LAYER_TYPES if NODE_TYPES[name].initial and name not in _WITH_OWN_TOOL)]


def _create(
    figma: FigmaAPI, type: str, x: float, y: float, width: float, height: float, name: str | None, parent_id: str | None
) -> Node:
    node = figma.create(type, figma.node(parent_id) if parent_id else None)
    if type == "LINE" and height > 1:
        figma.document.warn("A line has no height. Thicken it with set_stroke, or turn it with set_rotation.")
    node.resize(width, 0 if type == "LINE" else height)
    if not node.in_flow:
        node.x, node.y = x, y
    if name:
        node.name = name
    return node


@define_tool(category="create", mutates=True)
def create_shape(
    figma: FigmaAPI,
    type: Shape,
    x: float,
    y: float,
    width: Length,
    height: Length,
    name: str | None = None,
    parent_id: str | None = None,
) -> Node:
    """Create one shape, frame, section or empty text. For more than one, use render."""
    return _create(figma, type, x, y, width, height, name, parent_id)


@define_tool(category="create", mutates=True)
def create_slice(
    figma: FigmaAPI,
    x: float,
    y: float,
    width: Length,
    height: Length,
    name: str | None = None,
    parent_id: str | None = None,
) -> Node:
    """Create a slice: a region to export."""
    return _create(figma, "SLICE", x, y, width, height, name, parent_id)


@define_tool(category="create", mutates=True)
def create_page(figma: FigmaAPI, name: str) -> dict[str, Any]:
    """Add a page. switch_page makes it current."""
    page = figma.create_page()
    page.name = name
    return {"id": page.id, "name": page.name}


@define_tool(category="create", mutates=True)
def create_component(figma: FigmaAPI, id: str) -> Node:
    """Turn a node into a component."""
    return figma.create_component_from_node(figma.node(id))


@define_tool(category="create", mutates=True)
def create_instance(
    figma: FigmaAPI,
    component_id: str,
    x: float | None = None,
    y: float | None = None,
    parent_id: str | None = None,
) -> Node:
    """Create an instance of a component, or of a set's default variant, by id or name."""
    instance = figma.component(component_id).create_instance()
    if parent_id:
        figma.node(parent_id).adopt(instance)
    return instance.set({name: value for name, value in (("x", x), ("y", y)) if value is not None})
