"""What a container takes from its children, and room for nodes that name no place."""

from __future__ import annotations

from math import ceil

from opencore import Node
from opencore.document import PROPERTIES, top_right
from opencore.document.node_types import GROUPS, SECTIONS, SHAPES
from opencore.errors import InvalidValueError
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx.spec import NodeSpec

SPACING = 100
FOLLOWING_CHILDREN = GROUPS | {"COMPONENT_SET"}
"""The types for which `prepare` looks at the children."""
_PLACES = ("x", "y", "left", "top", "relativeTransform")
_VARIANT_SPACING = 20


def has_place(element: Element) -> bool:
    return element.get(*_PLACES) is not None


def prepare(spec: NodeSpec, children: list[Element]) -> None:
    """The defaults that depend on other props, or on the children."""
    type, props = spec.type, spec.props
    if type == "LINE":
        if props.get("height") or (spec.hints.get("height") == "fill" and "linear" not in props):
            raise InvalidValueError("a line has no height. Use strokeWidth, rotate it, or use a <Rect>")
    elif type in SHAPES:
        if "strokes" in props or "strokeStyleId" in props:
            props.setdefault("fills", [])
        elif type == "VECTOR" and ("fills" in props or "fillStyleId" in props):
            props["strokes"] = []
    elif not children and type in FOLLOWING_CHILDREN:
        raise InvalidValueError("it needs at least one child")
    elif type == "COMPONENT_SET" and "layoutMode" not in props and not any(map(has_place, children)):
        props["layoutMode"] = "HORIZONTAL"
        props.setdefault("itemSpacing", _VARIANT_SPACING)


def line_up(nodes: list[Node], x: float, y: float) -> None:
    """Put nodes side by side, the first at x and y."""
    for node, width in [(node, node.bounds[2]) for node in nodes]:
        node.store({"x": PROPERTIES["x"].check(x), "y": y})
        x += width + SPACING


def free_space(parent: Node, newcomers: list[Node], margin: float) -> tuple[float, float]:
    """To the right of all else in a page or section."""
    corner = top_right(parent.document, parent.record, {node.record for node in newcomers})
    return (ceil(corner[0]) + SPACING, round(corner[1])) if corner else (margin, margin)


def fit(node: Node, spec: NodeSpec, children: list[Element]) -> None:
    if node.kind in SECTIONS:
        _fit_section(node, spec, children)
    elif node.kind in GROUPS:
        if "width" in spec.props or "height" in spec.props:
            node.set_size(spec.props.get("width"), spec.props.get("height"))
    else:
        _add_rows(node)


def _fit_section(section: Node, spec: NodeSpec, elements: list[Element]) -> None:
    children, margin = section.children, SPACING / 2
    unplaced = [child for child, element in zip(children, elements, strict=True) if not has_place(element)]
    line_up(unplaced, *free_space(section, unplaced, margin))
    for name, near in (("width", "x"), ("height", "y")):
        if children and name not in spec.props:
            section.store({name: max(0, *(getattr(each, near) + getattr(each, name) for each in children)) + margin})


def _add_rows(grid: Node) -> None:
    """Rows beyond those given hug their content, as in CSS."""
    flowing = [child for child in grid.children if child.in_flow]
    anchored = [child for child in flowing if child.value("gridAnchor")]
    unanchored = [child for child in flowing if not child.value("gridAnchor")]
    ends = [child.value("gridAnchor")[0] + child.value("gridRowSpan") for child in anchored]
    last = [child for child in unanchored if child.value("gridRowSpan") > 1] + unanchored[-1:]
    ends += [child.grid_row_anchor_index + child.value("gridRowSpan") for child in last]
    given = grid.value("gridRowSizes")
    if (needed := max(ends, default=0)) > len(given):
        grid.grid_row_sizes = [*given, *[{"type": "HUG"}] * (needed - len(given))]
