"""How a frame behaves in a prototype: where a flow starts, what scrolls, and how an overlay opens."""

from __future__ import annotations

from opencore import Node, ToolError
from opencore.document import kinds, parse_color
from opencore.document.node_types import FRAMES
from opencore.errors import show
from opencore_prototype.graph import screen_of

_position = kinds.choice(
    *("CENTER", "TOP_LEFT", "TOP_CENTER", "TOP_RIGHT", "BOTTOM_LEFT", "BOTTOM_CENTER", "BOTTOM_RIGHT", "MANUAL"),
    TOP="TOP_CENTER",
    BOTTOM="BOTTOM_CENTER",
    LEFT="TOP_LEFT",
    RIGHT="TOP_RIGHT",
)


def start_flow(screen: Node, name: str) -> None:
    """The empty name removes the starting point."""
    page = screen.page
    if page is None or screen_of(screen) != screen:
        raise ToolError(f"{show(screen.name)} is no top-level frame, so no flow can start at it.")
    points = [each for each in page.flow_starting_points if screen.figma.get_node_by_id(each["nodeId"])]
    at = next((at for at, each in enumerate(points) if each["nodeId"] == screen.id), len(points))
    points[at : at + 1] = [{"nodeId": screen.id, "name": name}] if kinds.string(name) else []
    page.flow_starting_points = points


def set_scrolling(frame: Node, direction: str) -> None:
    frame.overflow_direction = direction
    if frame.overflow_direction != "NONE":
        frame.clips_content = True


def set_overlay_position(frame: Node, position: str) -> None:
    frame.overlay_position_type = _position(position)


def set_backdrop(frame: Node, color: str) -> None:
    is_none = color == "none"
    frame.overlay_background = {"type": "NONE"} if is_none else {"type": "SOLID_COLOR", "color": parse_color(color)}


def set_dismissable(frame: Node, closes: bool) -> None:
    frame.overlay_background_interaction = "CLOSE_ON_CLICK_OUTSIDE" if kinds.boolean(closes) else "NONE"


def fixed_children(frame: Node) -> list[Node]:
    count = frame.value("numberOfFixedChildren") if frame.kind in FRAMES else 0
    return frame.children[-count:] if count else []


def set_fixed(node: Node, fixed: bool) -> None:
    """Figma's fixed children are a frame's topmost, so the node changes its place among the layers."""
    frame = node.parent
    if frame is None or frame.kind not in FRAMES:
        raise ToolError(f"{show(node.name)} is not directly inside a frame, so it cannot be fixed in one.")
    others = [each for each in fixed_children(frame) if each != node]
    if kinds.boolean(fixed) == (node in fixed_children(frame)):
        return
    if node.in_flow:
        _leave_flow(node, frame)
    frame.number_of_fixed_children = 0  # Or the node could not cross the line.
    frame.adopt(node, None if fixed else len(frame.children) - len(others) - 1)
    frame.number_of_fixed_children = len(others) + kinds.boolean(fixed)


def _leave_flow(node: Node, frame: Node) -> None:
    """A bar at either end of a column leaves padding behind, so that the content starts where it did."""
    flowing = [each for each in frame.children if each.in_flow]
    is_wide, is_column = node.layout_sizing_horizontal == "FILL", frame.layout_mode == "VERTICAL"
    is_top, is_bottom = is_column and node == flowing[0], is_column and len(flowing) > 1 and node == flowing[-1]
    is_tall = node.layout_sizing_vertical == "FILL"
    if is_wide or is_tall:
        node.set_size(node.width if is_wide else None, node.height if is_tall else None)
    node.layout_positioning = "ABSOLUTE"
    if is_top or is_bottom:
        side = "paddingTop" if is_top else "paddingBottom"
        frame.assign(side, frame.value(side) + max(0, node.height + frame.item_spacing))
    if is_bottom:
        node.y = frame.height - frame.padding_bottom + max(0, frame.item_spacing)
    node.constraints = {"horizontal": "STRETCH" if is_wide else "MIN", "vertical": "MAX" if is_bottom else "MIN"}
