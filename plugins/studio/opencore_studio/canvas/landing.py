"""Where something that is dragged or drawn at a point would go: into which frame, and where among its children."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from opencore import Node
from opencore.document.node_types import COMPONENTS, GROUPS, SECTIONS
from opencore.geometry import Box, apply, from_rows, invert, transform_box, union

Point = tuple[float, float]

_TAKES_CHILDREN = {"FRAME", "COMPONENT", *SECTIONS, "SLOT"}
_EDGE = 0.25
"""The part of a sibling, at either end, that means beside it and not into it."""


class Landing(NamedTuple):
    parent: Node
    before: Node | None = None
    """In auto layout, the child that it goes in front of. None is the end."""
    cell: tuple[int, int] | None = None
    """In a grid, the row and the column."""
    mark: Box | None = None
    """On the page: the line between two children, or the cell."""


def landing_at(page: Node, point: Point, moved: Sequence[Node] = ()) -> Landing:
    chain = [page, *_frames_at(page, point, moved)]
    parent = next(each for each in reversed(chain) if each == page or _takes(each, point, moved))
    mode = parent.value("layoutMode")
    if mode == "NONE":
        return Landing(parent)
    matrix = from_rows(parent.absolute_transform)
    local = apply(invert(matrix), *point)
    is_manual = mode == "GRID" and parent.value("gridItemsPositioning") == "MANUAL"
    found = _cell_at(parent, local) if is_manual else _gap_at(parent, local, moved)
    return found._replace(mark=found.mark and transform_box(matrix, found.mark))


def frame_of(node: Node) -> Node:
    """Its parent, past any groups."""
    return node.figma.wrap(next(each for each in node.record.ancestors() if each.type not in GROUPS))


def _frames_at(parent: Node, point: Point, moved: Sequence[Node]) -> Iterator[Node]:
    """The containers at a point, outermost first."""
    for child in reversed(parent.children):
        is_container = child.kind in _TAKES_CHILDREN | {"GROUP", "INSTANCE", "COMPONENT_SET"}
        if is_container and child not in moved and child.value("visible") and not child.value("locked"):
            x, y = _fractions(child, point)
            if 0 <= x <= 1 and 0 <= y <= 1:
                yield child
                yield from _frames_at(child, point, moved)
                return


def _fractions(node: Node, point: Point) -> Point:
    a, b, c, d, *_ = matrix = from_rows(node.absolute_transform)
    if not (node.width and node.height) or abs(a * d - b * c) < 1e-12:
        return (-1, -1)
    x, y = apply(invert(matrix), *point)
    return x / node.width, y / node.height


def _takes(frame: Node, point: Point, moved: Sequence[Node]) -> bool:
    if any(frame_of(each) == frame for each in moved):
        return True
    if frame.kind not in _TAKES_CHILDREN or (frame.record.source is not None and frame.kind != "SLOT"):
        return False
    kinds = {each.kind for each in moved}
    if "SECTION" in kinds and frame.kind not in SECTIONS:
        return False
    line = (frame.record, *frame.record.ancestors())
    if kinds & COMPONENTS and any(each.type in ("COMPONENT", "INSTANCE") for each in line):
        return False
    if frame.in_flow and any(frame_of(each) == frame_of(frame) for each in moved):
        along = _fractions(frame, point)[frame_of(frame).value("layoutMode") == "VERTICAL"]
        if not _EDGE < along < 1 - _EDGE:
            return False
    box = union(each.bounds for each in moved)
    return box is None or box[2] < frame.bounds[2] - 0.5 or box[3] < frame.bounds[3] - 0.5


def local_box(node: Node) -> Box:
    return transform_box(from_rows(node.relative_transform), (0, 0, node.width, node.height))


def _gap_at(frame: Node, point: Point, moved: Sequence[Node]) -> Landing:
    flowing = [each for each in frame.children if each.in_flow]
    others = [(each, local_box(each)) for each in flowing if each not in moved]
    if not others:
        return Landing(frame)
    axis = int(frame.value("layoutMode") == "VERTICAL")
    wraps = frame.value("layoutWrap") == "WRAP" or frame.value("layoutMode") == "GRID"

    def distance(box: Box) -> list[float]:
        apart = [max(box[each] - point[each], point[each] - box[each] - box[each + 2], 0) for each in (1 - axis, axis)]
        return apart if wraps else apart[1:]

    at = min(range(len(others)), key=lambda index: distance(others[index][1]))
    box = others[at][1]
    is_after = point[axis] > box[axis] + box[axis + 2] / 2
    half_gap = min(8, max(0, frame.value("itemSpacing")) / 2)
    edge = box[axis] + box[axis + 2] + half_gap if is_after else box[axis] - half_gap
    mark = (box[0], edge, box[2], 0) if axis else (edge, box[1], 0, box[3])
    return Landing(frame, next((each for each, _ in others[at + is_after :]), None), None, mark)


def _cell_at(grid: Node, point: Point) -> Landing:
    column, x, width = _track_at(grid, "Column", point[0])
    row, y, height = _track_at(grid, "Row", point[1])
    return Landing(grid, None, (row, column), (x, y, width, height))


def _track_at(grid: Node, name: str, at: float) -> tuple[int, float, float]:
    """A track's index, start and length. One that hugs is taken to be as long as its longest child."""
    axis, tracks = (1, grid.grid_row_sizes) if name == "Row" else (0, grid.grid_column_sizes)
    near, far = (grid.value(f"padding{side}") for side in (("Top", "Bottom") if axis else ("Left", "Right")))
    gap, lengths = grid.value(f"grid{name}Gap"), [each["value"] if each["type"] == "FIXED" else 0 for each in tracks]
    for child in grid.children:
        index = child.grid_row_anchor_index if axis else child.grid_column_anchor_index
        if index >= 0 and tracks[index]["type"] == "HUG" and child.value(f"grid{name}Span") == 1:
            lengths[index] = max(lengths[index], local_box(child)[axis + 2])
    free = (grid.height if axis else grid.width) - near - far - gap * (len(tracks) - 1) - sum(lengths)
    shares = [each["value"] if each["type"] == "FLEX" else 0 for each in tracks]
    lengths = [
        length + max(0, free) * share / (sum(shares) or 1) for length, share in zip(lengths, shares, strict=True)
    ]
    starts = list(accumulate((length + gap for length in lengths[:-1]), initial=near))
    index = max(0, sum(start - gap / 2 <= at for start in starts) - 1)
    return index, starts[index], lengths[index]
