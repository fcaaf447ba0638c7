"""Tools that draw, read and transform vector paths."""

import json
from typing import Annotated, Any, Literal

from opencore import Color, Param, define_tool
from opencore.document import node_types, solid_paint
from opencore.errors import InvalidValueError, ToolError
from opencore.figma import FigmaAPI, Node
from opencore.geometry import to_vector_paths, transform_network
from opencore.outline import fill_regions, network_of

PathText = Annotated[str, Param("SVG path data, or JSON of vectorPaths or a vectorNetwork", format="json")]

_NO_TANGENT = {"x": 0, "y": 0}


@define_tool(category="vector", mutates=True)
def create_vector(
    figma: FigmaAPI,
    x: float,
    y: float,
    name: str | None = None,
    path: PathText | None = None,
    fill: Color | None = None,
    stroke: Color | None = None,
    stroke_weight: Annotated[float, Param(minimum=0)] = 1,
    parent_id: str | None = None,
) -> dict[str, Any]:
    """Draw a vector whose path has its origin at x, y. With no fill or stroke it is stroked black."""
    node = figma.create("VECTOR", figma.node(parent_id) if parent_id else None)
    node.set({"name": "Vector" if name is None else name, "x": x, "y": y, "strokeWeight": stroke_weight})
    if fill or stroke:
        node.set({"fills": [solid_paint(fill)] if fill else [], "strokes": [solid_paint(stroke)] if stroke else []})
    if path is not None:
        _draw(node, path)
    return node.summary()


@define_tool(category="vector", mutates=False)
def path_get(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """A shape's outline in its own coordinates, as SVG path data (vectorPaths) and as a vectorNetwork."""
    node = figma.node(id)
    if "fillGeometry" not in node.members():
        raise ToolError(f"{node.id} is a {node.type}, which has no path. Give the id of a shape or a text.")
    network = network_of(figma.document, node.record)
    segments = [{key: value for key, value in each.items() if value != _NO_TANGENT} for each in network["segments"]]
    return {"id": node.id, "vectorPaths": to_vector_paths(network), "vectorNetwork": network | {"segments": segments}}


@define_tool(category="vector", mutates=True)
def path_set(figma: FigmaAPI, id: str, path: PathText) -> dict[str, Any]:
    """Replace a vector's path, given in its own coordinates. Its box refits."""
    node = _vector(figma, id)
    _draw(node, path)
    return {"id": node.id}


@define_tool(category="vector", mutates=True)
def path_scale(figma: FigmaAPI, id: str, factor: Annotated[float, Param(minimum=0.001)]) -> dict[str, Any]:
    """Scale a vector's path about its centre. The stroke weight stays."""
    return {"id": _stretch(_vector(figma, id), factor, factor), "factor": factor}


@define_tool(category="vector", mutates=True)
def path_flip(figma: FigmaAPI, id: str, axis: Literal["horizontal", "vertical"]) -> dict[str, Any]:
    """Mirror a vector's path in place; horizontal swaps left and right."""
    return {"id": _stretch(_vector(figma, id), *((-1, 1) if axis == "horizontal" else (1, -1))), "axis": axis}


@define_tool(category="vector", mutates=True)
def path_move(figma: FigmaAPI, id: str, dx: float, dy: float) -> dict[str, Any]:
    """Shift a vector's path along its own axes. Its box follows."""
    node = _vector(figma, id)
    if node.in_flow:
        raise ToolError(f'Auto-layout places {node.id}, so it cannot shift. Set layoutPositioning to "ABSOLUTE" first.')
    node.vector_network = transform_network(_drawn_network(node), (1, 0, 0, 1, dx, dy))
    return {"id": node.id, "dx": dx, "dy": dy}


@define_tool(category="vector", mutates=True, destructive=True)
def flatten_nodes(figma: FigmaAPI, ids: list[str]) -> dict[str, Any]:
    """Replace shapes, text, booleans or groups with one vector that looks the same."""
    return figma.flatten_node(ids).summary()


@define_tool(category="vector", mutates=True, destructive=True, listed=False)
def outline_stroke(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Turn a node's stroke into a filled vector. A node that was only a stroke is replaced."""
    node = figma.node(id)
    outline = node.outline_stroke() if "outlineStroke" in node.members() else None
    if outline is None:
        raise ToolError(f"{node.id} has no stroke to outline. Give it one with set_stroke.")
    is_filled = any(
        node.value("fills") if region.paints is None else region.paints
        for region in fill_regions(figma.document, node.record)
    )
    if is_filled or node.kind not in node_types.SHAPES or outline.parent != node.parent:
        node.strokes = []
    else:
        outline.set({name: getattr(node, name) for name in ("name", "effects", "is_mask", "layout_positioning")})
        outline.constraints = node.constraints
        node.remove()
    return outline.summary()


def _vector(figma: FigmaAPI, id: str) -> Node:
    node = figma.node(id)
    if node.kind != "VECTOR":
        raise ToolError(f"{node.id} is a {node.type}, not a VECTOR. Turn it into one with flatten_nodes.")
    return node


def _draw(node: Node, text: str) -> None:
    if not text.lstrip().startswith(("{", "[")):
        is_even_odd = any(region["windingRule"] == "EVENODD" for region in node.value("network")["regions"])
        node.vector_paths = [{"data": text, "windingRule": "EVENODD" if is_even_odd else "NONZERO"}]
    else:
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InvalidValueError(f'The path is not valid JSON ({error}). Fix it, or give "M 0 0 L …".') from None
        node.assign("vectorPaths" if isinstance(value, list) else "vectorNetwork", value)
    if not node.value("network")["segments"]:
        raise InvalidValueError('The path draws nothing. Give at least one segment, such as "M 0 0 L 10 0".')


def _drawn_network(node: Node) -> dict[str, Any]:
    network = network_of(node.document, node.record)
    if not network["segments"]:
        raise ToolError(f"{node.id} has no path yet. Give it one with path_set.")
    return network


def _stretch(node: Node, across: float, down: float) -> str:
    about_center = (across, 0, 0, down, node.width * (1 - across) / 2, node.height * (1 - down) / 2)
    node.vector_network = transform_network(_drawn_network(node), about_center)
    return node.id
