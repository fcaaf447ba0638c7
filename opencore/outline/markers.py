"""The shapes at the open ends of a stroke: caps, arrowheads and markers."""

from __future__ import annotations

import cmath
import math

from opencore.geometry import Path
from opencore.geometry.curves import Contour, Curve, Ruler, arc, arrival, path_of, polyline, stretch_of

PLAIN_CAPS = ("NONE", "ROUND", "SQUARE")

# In stroke weights, for a stroke that arrives at the origin from the left.
_HEAD = 5
_HALF_BASE = _HEAD / math.sqrt(3)
_BARB = 4.5
_SHAFT_GAP = {"ARROW_EQUILATERAL": 4.5, "ARROW_LINES": 0.5}


def _open_arrow() -> Contour:
    upper, lower = cmath.rect(1, -0.75 * math.pi), cmath.rect(1, 0.75 * math.pi)
    tip = arc(0, 0.5, -math.pi / 4, math.pi / 2)
    lower_end = arc(lower * _BARB, 0.5, math.pi / 4, math.pi)
    upper_end = arc(upper * _BARB, 0.5, 0.75 * math.pi, math.pi)
    notch = complex(-math.sqrt(0.5))
    curves: list[Curve] = [*tip, (tip[-1][-1], lower_end[0][0]), *lower_end, (lower_end[-1][-1], notch)]
    curves += [(notch, upper_end[0][0]), *upper_end, (upper_end[-1][-1], tip[0][0])]
    return Contour(tuple(tuple(point - 0.5 for point in curve) for curve in curves), True)


_HALF_CIRCLE = arc(0, 0.5, -math.pi / 2, math.pi)
_SHAPES = {
    "ROUND": Contour((*_HALF_CIRCLE, (0.5j, -0.5j)), True),
    "SQUARE": polyline([-0.5j, 0.5 - 0.5j, 0.5 + 0.5j, 0.5j]),
    "ARROW_LINES": _open_arrow(),
    "ARROW_EQUILATERAL": polyline([0, complex(-_HEAD, _HALF_BASE), complex(-_HEAD, -_HALF_BASE)]),
    "TRIANGLE_FILLED": polyline([-_HEAD, -1j * _HALF_BASE, 1j * _HALF_BASE]),
    "DIAMOND_FILLED": polyline([_HALF_BASE * 1j**quarter for quarter in range(4)]),
    "CIRCLE_FILLED": Contour(tuple(arc(0, 8 / 3, 0, math.tau)), True),
}


def end_marker(contour: Contour, cap: str, weight: float) -> tuple[Contour, Path]:
    """What remains to be stroked of an open contour, and the shape at its end."""
    direction = next(filter(None, map(arrival, contour.curves[::-1])), 0j)
    if cap == "NONE" or not direction:
        return contour, Path()
    tip = contour.curves[-1][-1]
    if cap in _SHAFT_GAP:
        rulers = [Ruler(curve) for curve in contour.curves]
        shaft = stretch_of(rulers, 0, sum(ruler.length for ruler in rulers) - _SHAFT_GAP[cap] * weight)
        if shaft:  # On a curve, the head continues the shaft rather than the last tangent.
            direction = arrival((shaft[-1][-1], tip)) or direction
        contour = Contour(tuple(shaft), False)
    axis = direction * weight
    return contour, path_of([_SHAPES[cap]]).transformed(
        (axis.real, axis.imag, -axis.imag, axis.real, tip.real, tip.imag)
    )
