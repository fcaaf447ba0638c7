"""Nodes before they exist. Groups have no transform, so every leaf is placed in the imported frame."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from opencore.document import Props, solid_paint, value_of
from opencore.geometry import (
    Box,
    Matrix,
    Path,
    apply,
    fit_network,
    invert,
    multiply,
    rectangle,
    scaling,
    to_network,
    translation,
    union,
)
from opencore_builtin.svg.reading.values import magnification, onto

_THINNEST = 1e-3
"""The size at which a flat node's paints are placed."""
_SEEN_BLUR = 0.9
"""In radii. Figma's own exports cut a blur off at one."""


@dataclass
class Sketch:
    type: str
    props: Props
    children: list[Sketch] = field(default_factory=list)
    outline: Path = field(default_factory=Path)
    """A leaf's geometry in the frame."""
    named: bool = False
    in_bounds: bool = True
    """Whether it counts in a bounding box, as markers and what has `display: none` do not."""

    def leaves(self) -> Iterator[Sketch]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def group(children: list[Sketch], name: str = "Group") -> Sketch:
    return Sketch("GROUP", {"name": name}, children)


def as_one(sketches: list[Sketch], *free: str) -> Sketch:
    """A single node, which has none of the `free` properties yet."""
    alone = len(sketches) == 1 and sketches[0].props.keys().isdisjoint(free)
    return sketches[0] if alone else group(sketches)


def masked(content: list[Sketch], mask: list[Sketch], kind: str, name: str) -> list[Sketch]:
    if not (content and mask):
        return []
    stencil = as_one(mask, "isMask", "visible")
    stencil.props |= {"isMask": True, "maskType": kind}
    return [group([stencil, *content], name)]


def cropped(content: list[Sketch], box: Box, matrix: Matrix) -> list[Sketch]:
    """What shows through a viewport."""
    inside = ink(content, matrix)
    if inside is None or contains(box, inside):
        return content
    stencil = Placement.of_box(box, matrix).sketch("RECTANGLE", "Rectangle")
    stencil.props["fills"] = [solid_paint("black")]
    return masked(content, [stencil], "ALPHA", "Clip path group")


def contains(outer: Box, inner: Box) -> bool:
    slack = 1e-6 * max(outer[2:])
    return all(
        outer[at] - slack <= inner[at] and inner[at] + inner[at + 2] <= outer[at] + outer[at + 2] + slack
        for at in (0, 1)
    )


def bounds(sketches: Iterable[Sketch], space: Matrix) -> Box | None:
    """The geometry's bounds in the user space that `space` leads from."""
    counted = (each for each in sketches if each.in_bounds and not each.props.get("isMask"))
    boxes = (
        bounds(each.children, space) if each.children else each.outline.transformed(invert(space)).bounds()
        for each in counted
    )
    return union(box for box in boxes if box)


def ink(sketches: Iterable[Sketch], space: Matrix) -> Box | None:
    """The same with strokes, markers, and as much of shadows and blurs as the eye would miss."""
    boxes, scale = [], magnification(space)
    for each in sketches:
        box = ink(each.children, space) if each.children else each.outline.transformed(invert(space)).bounds()
        if box is None or not value_of(each.props, "visible") or each.props.get("isMask"):
            continue
        box = grown(box, each.props["strokeWeight"] / 2 / scale if each.props.get("strokes") else 0)
        boxes.append(box)
        for effect in each.props.get("effects", ()):
            if effect["type"] in ("DROP_SHADOW", "LAYER_BLUR"):
                offset = effect.get("offset", {"x": 0, "y": 0})
                x, y = apply((*invert(space)[:4], 0, 0), offset["x"], offset["y"])
                reach = (_SEEN_BLUR * effect["radius"] + effect.get("spread", 0)) / scale
                boxes.append(grown((box[0] + x, box[1] + y, *box[2:]), reach))
    return union(boxes)


def grown(box: Box, margin: float) -> Box:
    return (box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin)


def squeezed(content: Sketch, across: float, down: float) -> Sketch:
    """A frame around the content, in which lengths such as a blur's radius count so many times along each axis."""
    inner = Sketch("FRAME", {"name": "Content", "linear": [1 / across, 0, 0, 1 / down]}, [content])
    return Sketch("FRAME", {"name": "Directional blur", "linear": [across, 0, 0, down]}, [inner])


def box_path(box: Box) -> Path:
    return rectangle(*box[2:]).transformed(translation(*box[:2]))


def is_similarity(matrix: Matrix) -> bool:
    """Whether it keeps circles round, near enough."""
    a, b, c, d = matrix[:4]
    return a * a + b * b + c * c + d * d < 2.001 * abs(a * d - b * c)


@dataclass
class Placement:
    """Where a leaf lies. Scale goes into its size, and any turn, flip or skew into its transform."""

    props: Props
    outline: Path
    unit: Matrix
    """From the node's unit square to user space, for paints."""
    scale: float
    """Of lengths, from user space to the node."""

    @classmethod
    def of_box(cls, box: Box, matrix: Matrix, *, evenly: bool = False, scale: float = 0) -> Placement:
        """With `evenly` or a `scale`, a stretch stays in the transform, and reaches strokes, corners and glyphs."""
        across, down = math.hypot(*matrix[:2]), math.hypot(*matrix[2:4])
        if scale or (evenly and not is_similarity(matrix)):
            across = down = scale or down
        x, y = apply(matrix, *box[:2])
        props: Props = {"x": x, "y": y, "width": box[2] * across, "height": box[3] * down}
        linear = [round(part, 9) + 0.0 for part in multiply(matrix, scaling(1 / across, 1 / down))[:4]]
        if linear != [1, 0, 0, 1]:
            props["linear"] = linear
        return cls(props, box_path(box).transformed(matrix), onto(box), down)

    @classmethod
    def of_path(cls, path: Path, matrix: Matrix, *, evenly: bool) -> Placement:
        scale = magnification(matrix)
        stretched = evenly and not is_similarity(matrix)
        baked = scaling(scale, scale) if stretched else matrix
        network, (x, y, width, height) = fit_network(to_network([path.transformed(baked)]))
        unit = multiply(invert(baked), onto((x, y, max(width, _THINNEST), max(height, _THINNEST))))
        props: Props = {
            "network": network,
            "networkSize": [width, height],
            "x": x,
            "y": y,
            "width": width,
            "height": height,
        }
        if stretched:
            rest = multiply(matrix, invert(baked))
            props["x"], props["y"] = apply(rest, x, y)
            props["linear"] = list(rest[:4])
        return cls(props, path.transformed(matrix), unit, scale)

    def sketch(self, type: str, name: str) -> Sketch:
        return Sketch(type, self.props | {"name": name}, outline=self.outline)
