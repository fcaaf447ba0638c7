"""Moving, resizing, aligning and reordering. Distances and boxes are on the page."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from typing import Annotated, Literal

from pydantic import Field

from opencore import FigmaAPI, Node, ToolError
from opencore.geometry import Box, apply, from_rows, invert, multiply, to_rows, union
from opencore_studio import wording
from opencore_studio.canvas.landing import Landing, Point, frame_of, landing_at
from opencore_studio.edits.base import Done, edit, parent_of

Axis = Literal[0, 1]
Length = Annotated[float, Field(ge=0)]


def shift(node: Node, dx: float, dy: float) -> None:
    if abs(dx) + abs(dy) > 1e-9:
        to_parent = multiply(from_rows(node.relative_transform), invert(from_rows(node.absolute_transform)))
        right, down = apply((*to_parent[:4], 0, 0), dx, dy)
        node.set({"x": round(node.x + right, 6), "y": round(node.y + down, 6)})


def bounds_of(nodes: Sequence[Node]) -> Box:
    return union(node.bounds for node in nodes) or (0, 0, 0, 0)


def put(nodes: list[Node], landing: Landing) -> None:
    """Make them children there. Each keeps its place on the page, and whether it fills or hugs."""
    parent = landing.parent
    for node in nodes:
        sizing = sizing_of(node) if node.in_flow and parent.value("layoutMode") != "NONE" else []
        left = (node.grid_row_anchor_index, node.grid_column_anchor_index) if parent_of(node) == parent else None
        others = [each for each in parent.children if each != node]
        if not (landing.cell and left):
            parent.adopt(node, others.index(landing.before) if landing.before in others else None, in_place=True)
        restore_sizing(node, sizing)
        if landing.cell and node.in_flow and len(nodes) == 1:
            _take_cell(node, landing.cell, left)


def _take_cell(node: Node, cell: tuple[int, int], left: tuple[int, int] | None) -> None:
    """Within its grid it changes places with what is there. From outside it takes the next free cell instead."""
    cells = {
        each: (each.grid_row_anchor_index, each.grid_column_anchor_index)
        for each in parent_of(node).children
        if each.in_flow and each != node
    }
    if left or cell not in cells.values():
        for other, its in cells.items():
            other.set_grid_child_position(*(left if left and its == cell else its))
        node.set_grid_child_position(*cell)


def sizing_of(node: Node) -> list[str | float]:
    """For its width and its height: "FILL", "HUG" or the fixed length."""
    if "layoutSizingHorizontal" not in node.members():
        return []
    sides = (node.layout_sizing_horizontal, node.width), (node.layout_sizing_vertical, node.height)
    return [length if sizing == "FIXED" else sizing for sizing, length in sides]


def restore_sizing(node: Node, sizing: list[str | float]) -> None:
    """The engine keeps these along and across the flow, and a designer thinks of width and height."""
    for axis, wanted in enumerate(sizing):
        if sizing_of(node)[axis] == wanted:
            continue
        if isinstance(wanted, str):
            node.assign(("layoutSizingHorizontal", "layoutSizingVertical")[axis], wanted)
        else:
            node.set_size(*((None, wanted) if axis else (wanted, None)))


def copies_of(figma: FigmaAPI, nodes: list[Node]) -> list[Node]:
    """Each just above its original. A main component gives an instance, as in Figma, and a variant another variant."""
    others = [node for node in nodes if node.kind != "COMPONENT" or parent_of(node).kind == "COMPONENT_SET"]
    copies = dict(zip(others, figma.duplicate(others), strict=True))
    return [copies.get(node) or _instance_above(node) for node in nodes]


def _instance_above(component: Node) -> Node:
    parent, instance = parent_of(component), component.create_instance()
    parent.adopt(instance, parent.children.index(component) + 1)
    if component.in_flow:
        restore_sizing(instance, sizing_of(component))
    else:
        if instance.in_flow:
            instance.layout_positioning = "ABSOLUTE"
        instance.relative_transform = component.relative_transform
    return instance


def _movable(figma: FigmaAPI, nodes: list[Node]) -> list[Node]:
    for node in nodes:
        if node.value("locked"):
            raise ToolError(f"{wording.layers([node])} is locked. Unlock it in Layers first.")
    return figma.in_stacking_order(nodes, "move")


@edit()
def move(figma: FigmaAPI, nodes: list[Node], dx: float, dy: float, at: Point | None = None, copy: bool = False) -> Done:
    """With `at`, the layers go into the frame that is there, or to that place in its auto layout."""
    nodes, subject = _movable(figma, nodes), wording.layers(nodes)
    page = nodes[0].page
    landing = landing_at(page, at, nodes) if at and page else None
    starts = [node.bounds for node in nodes]
    if copy:
        nodes = copies_of(figma, nodes)
    arriving = [node for node in nodes if landing and (node.in_flow or frame_of(node) != landing.parent)]
    is_new_home = bool(landing and any(frame_of(node) != landing.parent for node in arriving))
    if landing:
        put(arriving, landing)
    for node, start in zip(nodes, starts, strict=True):
        if not node.in_flow:
            shift(node, start[0] + dx - node.bounds[0], start[1] + dy - node.bounds[1])
    into = f" into {wording.layers([landing.parent])}" if landing and is_new_home else ""
    return Done(f"{'Duplicated' if copy else 'Moved'} {subject}{into}", nodes)


@edit()
def nudge(figma: FigmaAPI, nodes: list[Node], dx: float, dy: float, steps: tuple[int, int] = (0, 0)) -> Done:
    """In auto layout, each of the `steps` along the flow passes one sibling."""
    nodes = _movable(figma, nodes)
    for node in nodes[::-1] if sum(steps) > 0 else nodes:
        parent = parent_of(node)
        if not node.in_flow:
            shift(node, dx, dy)
        elif parent.value("layoutMode") == "GRID" and parent.value("gridItemsPositioning") == "MANUAL":
            row, column = node.grid_row_anchor_index, node.grid_column_anchor_index
            cell = _within(row + steps[1], parent.grid_row_count), _within(column + steps[0], parent.grid_column_count)
            _take_cell(node, cell, (row, column))
        else:
            _pass_siblings(node, steps[parent.value("layoutMode") == "VERTICAL"], nodes)
    return Done(f"Moved {wording.layers(nodes)}")


def _within(index: int, count: int) -> int:
    return max(0, min(count - 1, index))


def _pass_siblings(node: Node, count: int, together: list[Node]) -> None:
    parent = parent_of(node)
    siblings = parent.children
    at = start = siblings.index(node)
    step = 1 if count > 0 else -1
    while abs(at - start) < abs(count) and 0 <= at + step < len(siblings) and siblings[at + step] not in together:
        at += step
    if at != start:
        parent.adopt(node, at)


@edit()
def restack(figma: FigmaAPI, nodes: list[Node], to: Literal["front", "forward", "backward", "back"]) -> Done:
    nodes = figma.in_stacking_order(nodes, "reorder")
    sign = 1 if to in ("front", "forward") else -1
    for node in nodes[::-sign]:
        _pass_siblings(node, sign * (len(parent_of(node).children) if to in ("front", "back") else 1), nodes)
    words = {"front": "Brought {} to the front", "back": "Sent {} to the back", "forward": "Brought {} forward"}
    return Done(words.get(to, "Sent {} backward").format(wording.layers(nodes)))


@edit()
def drop(figma: FigmaAPI, nodes: list[Node], target: str, where: Literal["above", "below", "into"]) -> Done:
    """A drop in Layers, which lists the front first, but auto layout in reading order."""
    nodes, row = figma.in_stacking_order(nodes, "move"), figma.node(target)
    parent = row if where == "into" else parent_of(row)
    before = None
    if where != "into":
        is_after = (where == "below") == (parent.value("layoutMode") != "NONE")
        later = parent.children[parent.children.index(row) + is_after :]
        before = next((each for each in later if each not in nodes), None)
    arriving = [node for node in nodes if parent_of(node) != parent]
    put(nodes, Landing(parent, before))
    for node in arriving:
        if parent.value("clipsContent") and not node.in_flow:
            bring_into_view(node, parent.bounds)
    into = f" into {wording.layers([parent])}" if arriving else ""
    return Done(f"{'Moved' if arriving else 'Reordered'} {wording.layers(nodes)}{into}", nodes)


def bring_into_view(node: Node, view: Box) -> None:
    shift(node, *way_into(node.bounds, view))


def way_into(box: Box, view: Box) -> tuple[float, float]:
    """Centres a box on each axis on which it lies wholly outside."""

    def along(axis: int) -> float:
        is_outside = box[axis] >= view[axis] + view[axis + 2] or box[axis] + box[axis + 2] <= view[axis]
        return round(view[axis] + (view[axis + 2] - box[axis + 2]) / 2) - box[axis] if is_outside else 0

    return along(0), along(1)


@edit()
def resize(
    figma: FigmaAPI,
    nodes: list[Node],
    width: Length | None = None,
    height: Length | None = None,
    dx: float = 0,
    dy: float = 0,
) -> Done:
    """One layer along its own axes, or the box around several. Its origin moves by `dx` and `dy`."""
    nodes = _movable(figma, nodes)
    if len(nodes) == 1:
        nodes[0].set_size(width, height)
        if not nodes[0].in_flow:
            shift(nodes[0], dx, dy)
    else:
        x, y, old_width, old_height = bounds_of(nodes)
        kx, ky = (new / old if new and old else 1 for new, old in ((width, old_width), (height, old_height)))
        for node, box in [(node, node.bounds) for node in nodes]:
            a, b, c, d, *_ = from_rows(node.absolute_transform)
            factors = (hypot(a * kx, b * ky), node.width), (hypot(c * kx, d * ky), node.height)
            node.set_size(*(None if abs(k - 1) < 1e-9 else round(length * k, 2) for k, length in factors))
            if not node.in_flow:
                now = node.bounds
                centre = (x + dx + (box[0] + box[2] / 2 - x) * kx, y + dy + (box[1] + box[3] / 2 - y) * ky)
                shift(node, centre[0] - now[0] - now[2] / 2, centre[1] - now[1] - now[3] / 2)
    return Done(f"Resized {wording.layers(nodes)}")


def _free(figma: FigmaAPI, nodes: list[Node]) -> list[Node]:
    if placed := [node for node in nodes if node.in_flow]:
        raise ToolError(f"Auto layout places {wording.layers(placed)}. Change the alignment of its frame instead.")
    return _movable(figma, nodes)


@edit()
def align(figma: FigmaAPI, nodes: list[Node], axis: Axis, to: Annotated[float, Field(ge=0, le=1)]) -> Done:
    """Several to each other, and one to its parent. `to` is 0 for the near edges, and 1 for the far ones."""
    nodes = _free(figma, nodes)
    if len(nodes) == 1 and parent_of(nodes[0]).kind == "PAGE":
        raise ToolError("There is nothing to align to. Select more layers, or one inside a frame.")
    box = bounds_of(nodes if len(nodes) > 1 else [parent_of(nodes[0])])
    for node in nodes:
        own = node.bounds
        _shift_along(node, axis, box[axis] + to * (box[axis + 2] - own[axis + 2]) - own[axis])
    return Done(f"Aligned {wording.layers(nodes)}")


@edit()
def distribute(figma: FigmaAPI, nodes: list[Node], axis: Axis) -> Done:
    if len(nodes) < 3:
        raise ToolError("Select three layers or more to space them evenly.")
    nodes, box = sorted(_free(figma, nodes), key=lambda node: node.bounds[axis]), bounds_of(nodes)
    gap, at = (box[axis + 2] - sum(node.bounds[axis + 2] for node in nodes)) / (len(nodes) - 1), box[axis]
    for node in nodes:
        _shift_along(node, axis, at - node.bounds[axis])
        at += node.bounds[axis + 2] + gap
    return Done(f"Spaced {wording.layers(nodes)} evenly")


@edit()
def flip(figma: FigmaAPI, nodes: list[Node], axis: Axis) -> Done:
    box = bounds_of(nodes)
    across = 2 * box[axis] + box[axis + 2]
    mirror = (1, 0, 0, -1, 0, across) if axis else (-1, 0, 0, 1, across, 0)
    for node in _movable(figma, nodes):
        on_page = from_rows(node.absolute_transform)
        to_parent = multiply(from_rows(node.relative_transform), invert(on_page))
        node.relative_transform = to_rows(multiply(to_parent, multiply(mirror, on_page)))
    return Done(f"Flipped {wording.layers(nodes)}")


def _shift_along(node: Node, axis: int, distance: float) -> None:
    shift(node, *((0, distance) if axis else (distance, 0)))
