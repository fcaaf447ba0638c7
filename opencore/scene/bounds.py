"""How far scene items reach: a quick upper bound for drawing, and Figma's render bounds."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.geometry import IDENTITY, Box, Matrix, Path, intersection, multiply, transform_box, union
from opencore.scene.model import Glyphs, Item, Layer, Paint, Shadow, Shape

BLUR_REACH = 3
"""Beyond this many sigmas, a blur leaves nothing that shows."""
RADIUS_PER_SIGMA = 2
"""Figma's blur radius, at which its render bounds end."""


def grown(box: Box, by: float) -> Box:
    return (box[0] - by, box[1] - by, box[2] + 2 * by, box[3] + 2 * by)


def moved(box: Box, offset: tuple[float, float]) -> Box:
    return (box[0] + offset[0], box[1] + offset[1], box[2], box[3])


def contains(outer: Box, inner: Box) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and inner[0] + inner[2] <= outer[0] + outer[2]
        and inner[1] + inner[3] <= outer[1] + outer[3]
    )


def hull(path: Path) -> Box | None:
    """The bounds of a path's points, control points included: quick, and never too small."""
    numbers = [number for command in path.commands for number in command[1:]]
    if not numbers:
        return None
    xs, ys = numbers[::2], numbers[1::2]
    left, top = min(xs), min(ys)
    return (left, top, max(xs) - left, max(ys) - top)


def shape(path: Path, paints: tuple[Paint, ...]) -> list[Item]:
    """The filled path, or nothing where it would not show."""
    bounds = hull(path) if paints else None
    return [Shape(path, paints, bounds)] if bounds else []


def reach(items: Iterable[Item]) -> Box | None:
    """A box that holds all that the items draw."""
    return union(transform_box(item.matrix, item.bounds) if type(item) is Layer else item.bounds for item in items)


def ink_bounds(items: Iterable[Item], matrix: Matrix = IDENTITY, known: Box | None = None) -> Box | None:
    """The tight upright bounds of `known` and of the items under a transform."""
    for item in items:
        placed = multiply(matrix, item.matrix) if type(item) is Layer else matrix
        box: Box | None = transform_box(placed, item.bounds)
        if known and box and contains(known, box):
            continue
        if type(item) is Layer and item.on_backdrop:
            continue
        if type(item) is Layer:
            plain = not (item.clip or item.mask or item.blur or item.roughness)
            box = ink_bounds(item.items, placed, known if plain else None)
            if box and item.clip:
                clip = item.clip.transformed(placed).bounds()
                box = clip and intersection(box, clip)
            if box and item.mask:
                mask = ink_bounds(item.mask.items, placed)
                box = mask and intersection(box, mask)
            box = box and grown(box, RADIUS_PER_SIGMA * item.blur + (item.roughness.distance if item.roughness else 0))
        elif type(item) is Shadow:
            shifted = multiply(placed, (1, 0, 0, 1, *item.offset))
            box = None if item.inner else ink_bounds(item.caster, shifted)
            box = box and grown(box, RADIUS_PER_SIGMA * item.sigma)
        elif type(item) is Glyphs:
            box = _glyph_bounds(item, placed)
        elif type(item) is Shape:
            box = item.path.transformed(placed).bounds()
        if box:
            known = union((known, box)) if known else box
    return known


def _glyph_bounds(glyphs: Glyphs, matrix: Matrix) -> Box | None:
    run = glyphs.run
    if run.face.color:
        x, baseline = run.positions[0]
        return transform_box(matrix, (x, baseline - 0.95 * run.size, run.width, 1.2 * run.size))
    if matrix[1] or matrix[2]:
        return glyphs.outline().transformed(matrix).bounds()
    return transform_box(matrix, glyphs.bounds)
