"""Affine transforms and boxes, as plain tuples."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from opencore.errors import InvalidValueError

Matrix = tuple[float, float, float, float, float, float]
"""(a, b, c, d, e, f) as in SVG: x' = a·x + c·y + e and y' = b·x + d·y + f."""

Box = tuple[float, float, float, float]
"""(x, y, width, height)."""

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def multiply(outer: Matrix, inner: Matrix) -> Matrix:
    """The transform that applies `inner`, then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return (a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f)


def invert(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    det = a * d - b * c
    if abs(det) < 1e-18:
        raise InvalidValueError("The transform collapses to a line. Give it two independent axes.")
    return (d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)


def apply(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return (a * x + c * y + e, b * x + d * y + f)


def translation(x: float, y: float) -> Matrix:
    return (1, 0, 0, 1, x, y)


def scaling(x: float, y: float) -> Matrix:
    return (x, 0, 0, y, 0, 0)


def rotation(degrees: float) -> Matrix:
    """Counter-clockwise on screen, as Figma counts it."""
    angle = math.radians(degrees)
    cos, sin = round(math.cos(angle), 15) + 0.0, round(math.sin(angle), 15) + 0.0
    return (cos, 0.0 - sin, sin, cos, 0, 0)


def from_rows(rows: Sequence[Sequence[float]]) -> Matrix:
    """From the Plugin API's `[[a, c, e], [b, d, f]]`."""
    (a, c, e), (b, d, f) = rows
    return (a, b, c, d, e, f)


def to_rows(matrix: Matrix) -> list[list[float]]:
    a, b, c, d, e, f = matrix
    return [[a, c, e], [b, d, f]]


def transform_box(matrix: Matrix, box: Box) -> Box:
    """The upright bounds of a transformed box."""
    a, b, c, d, e, f = matrix
    x, y, width, height = box
    x, y, aw, bw, ch, dh = a * x + c * y + e, b * x + d * y + f, a * width, b * width, c * height, d * height
    if aw >= 0 and bw >= 0 and ch >= 0 and dh >= 0:
        return (x, y, aw + ch, bw + dh)
    return (x + min(aw, 0) + min(ch, 0), y + min(bw, 0) + min(dh, 0), abs(aw) + abs(ch), abs(bw) + abs(dh))


def union(boxes: Iterable[Box]) -> Box | None:
    left = top = math.inf
    right = bottom = -math.inf
    for x, y, width, height in boxes:  # Comparisons take a third of the time of `min` and `max`.
        left, top = x if x < left else left, y if y < top else top
        x, y = x + width, y + height
        right, bottom = x if x > right else right, y if y > bottom else bottom
    return None if left == math.inf else (left, top, right - left, bottom - top)


def intersection(first: Box, second: Box) -> Box | None:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right = min(first[0] + first[2], second[0] + second[2])
    bottom = min(first[1] + first[3], second[1] + second[3])
    return (left, top, right - left, bottom - top) if right >= left and bottom >= top else None
