"""Nodes outside any flow: their constraints, and groups, whose box follows their children."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from opencore.document.node_types import GROUPS
from opencore.document.properties import DEFAULTS
from opencore.document.record import Props, Record
from opencore.geometry.matrix import IDENTITY, Box, Matrix, apply, invert, multiply, transform_box, union
from opencore.layout.items import flow_items
from opencore.layout.sizing import clamp, hugs
from opencore.layout.solvers import solver_of

if TYPE_CHECKING:
    from opencore.layout.engine import Layout

_ANCHORS = {"MIN": 0.0, "CENTER": 0.5, "MAX": 1.0, "STRETCH": 0.5, "SCALE": 0.5}
_TEXT_ANCHORS = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_SCALE_BOTH = {"horizontal": "SCALE", "vertical": "SCALE"}
_EPSILON = 1e-5
_PATH_NOISE = 1e-3
"""Paths have 32 bits. An imported boolean begins at its origin, and this noise must not shift its operands."""

Boxes = dict[Record, Box]


class Frame(NamedTuple):
    """What constraints refer to. Groups pass it on to their children."""

    size: tuple[float, float] | None = None
    to_frame: Matrix = IDENTITY
    stretching: bool = False
    """`size` is a factor for everything, as when a group fills an auto-layout parent."""


def own_matrix(values: Props, x: float, y: float) -> Matrix:
    a, b, c, d = values.get("linear") or (1, 0, 0, 1)
    return (a, b, c, d, x, y)


def free_box(layout: Layout, record: Record, frame: Frame, boxes: Boxes) -> Box:
    """The box of `record`. For a group, those of its contents are added to `boxes`."""
    values = layout.document.values(record)
    x, y = values.get("x", DEFAULTS["x"]), values.get("y", DEFAULTS["y"])
    if record.type in GROUPS:
        matrix = own_matrix(values, x, y)
        left, top, width, height = fit_group(
            layout, record, frame._replace(to_frame=multiply(frame.to_frame, matrix)), boxes
        )
        return (*apply(matrix, left, top), width, height)
    base = (1, 1) if frame.stretching else values.get("constraintBase")
    if base is None or frame.size is None:
        width = layout.width(record)
        if record.type == "TEXT" and record.source is not None and hugs("TEXT", values)[0]:
            assert record.outer is not None
            grown = width - layout.width(record.source) * record.outer.scale
            x, y = apply(own_matrix(values, x, y), -grown * _text_anchors(values)[0], 0)
        return (x, y, width, layout.height(record, width))
    return _constrained(layout, record, values, frame, base)


def _constrained(layout: Layout, record: Record, values: Props, frame: Frame, base: tuple[float, float]) -> Box:
    assert frame.size is not None
    constraints = _SCALE_BOTH if frame.stretching else values.get("constraints", {})
    rules = (constraints.get("horizontal", "MIN"), constraints.get("vertical", "MIN"))
    x, y = values.get("x", DEFAULTS["x"]), values.get("y", DEFAULTS["y"])
    width, height = values.get("width", DEFAULTS["width"]), values.get("height", DEFAULTS["height"])
    if frame.stretching:
        width = layout.width(record)
        height = layout.height(record, width)
    a, b, c, d, _, _ = matrix = multiply(frame.to_frame, own_matrix(values, x, y))
    old = transform_box(matrix, (0, 0, width, height))
    spans = [constrained_span(rules[axis], old[axis], old[axis + 2], base[axis], frame.size[axis]) for axis in (0, 1)]
    hugging = hugs(record.type, values)
    across, down = (
        rule in ("STRETCH", "SCALE") and not (hugging[axis] and base[axis] == frame.size[axis])
        for axis, rule in enumerate(rules)
    )
    kx, ky = (spans[axis][1] / old[axis + 2] if old[axis + 2] else 1 for axis in (0, 1))
    if (across and abs(a) > _EPSILON) or (down and abs(b) > _EPSILON):
        width = clamp(width * hypot(a * kx, b * ky) / hypot(a, b), values, 0)
    else:
        width = layout.width(record)
    if (across and abs(c) > _EPSILON) or (down and abs(d) > _EPSILON):
        height = clamp(height * hypot(c * kx, d * ky) / hypot(c, d), values, 1)
    else:
        height = layout.height(record, width)
    new = transform_box(matrix, (0, 0, width, height))
    anchors = _text_anchors(values) if record.type == "TEXT" else [_ANCHORS[rule] for rule in rules]
    dx, dy = (
        start - new[axis] + (length - new[axis + 2]) * anchors[axis] for axis, (start, length) in enumerate(spans)
    )
    if frame.to_frame is not IDENTITY:
        dx, dy = apply(invert((*frame.to_frame[:4], 0, 0)), dx, dy)
    return (x + dx, y + dy, width, height)


def _text_anchors(values: Props) -> list[float]:
    """Text that sizes itself grows away from the side that it is aligned to, whatever its constraints."""
    return [_TEXT_ANCHORS.get(values.get(name, ""), 0) for name in ("textAlignHorizontal", "textAlignVertical")]


def constrained_span(rule: str, start: float, length: float, old: float, new: float) -> tuple[float, float]:
    if rule == "SCALE":
        factor = new / old if old else 1
        return start * factor, length * factor
    if rule == "STRETCH":
        return start, max(0, length + new - old)
    return start + (new - old) * _ANCHORS[rule], length


def fit_group(layout: Layout, group: Record, frame: Frame, boxes: Boxes) -> Box:
    """The bounds of a group's contents, whose boxes go into `boxes` relative to those bounds."""
    document = layout.document
    children = document.children(group)
    for child in children:
        boxes[child] = free_box(layout, child, frame, boxes)
    shown = [child for child in children if document.values(child).get("visible", DEFAULTS["visible"])] or children
    for index, child in enumerate(shown):
        if child.props.get("isMask"):  # What lies above a mask cannot reach beyond it.
            shown = shown[: index + 1] + [each for each in shown[index + 1 :] if each.props.get("isMask")]
            break
    bounds = result_bounds(layout, group, boxes) if group.type == "BOOLEAN_OPERATION" else None
    bounds = bounds or union(
        transform_box(own_matrix(child.props, *boxes[child][:2]), (0, 0, *boxes[child][2:])) for child in shown
    )
    if bounds is None:
        return (0, 0, group.props.get("width", 0), group.props.get("height", 0))
    for child in children:
        x, y, width, height = boxes[child]
        boxes[child] = (x - bounds[0], y - bounds[1], width, height)
    return bounds


def result_bounds(layout: Layout, boolean: Record, boxes: Boxes) -> Box | None:
    """The bounds of what a boolean operation leaves of its operands, while these have only tentative boxes."""
    from opencore.outline.outliner import Outliner  # Few documents have a boolean, and it is slow to load.

    inside: Boxes = {}

    def box_of(record: Record) -> Box:
        if record not in boxes and record not in inside:  # It lies within a frame, which is placed later.
            assert record.parent is not None
            inside.update(_child_boxes(layout, record.parent, box_of(record.parent)))
        return boxes.get(record) or inside[record]

    bounds = Outliner(layout.document, box_of).boolean(boolean).bounds()
    if bounds is None:
        return None
    x, y = (0.0 if abs(each) < _PATH_NOISE else each for each in bounds[:2])
    return (x, y, *bounds[2:])


def _child_boxes(layout: Layout, parent: Record, box: Box) -> Boxes:
    values, boxes = layout.document.values(parent), Boxes()
    if parent.type in GROUPS:
        fit_group(layout, parent, Frame(), boxes)
        return boxes
    if values.get("layoutMode", DEFAULTS["layoutMode"]) != "NONE":
        items = flow_items(layout, parent, values)
        solver_of(values).solve(items, values, *box[2:], hugs(parent.type, values))
        boxes = {item.record: item.box() for item in items}
    for child in layout.document.children(parent):
        if child not in boxes:
            boxes[child] = free_box(layout, child, Frame(box[2:]), boxes)
    return boxes


def follows_frame(layout: Layout, record: Record) -> bool:
    """Whether a resize of the enclosing frame can move the node."""
    if record.type in GROUPS:
        return any(follows_frame(layout, child) for child in layout.document.children(record))
    return "constraintBase" in record.props
