"""Places the copies of a pattern's source."""

from __future__ import annotations

from collections.abc import Sequence

from opencore.document import Props
from opencore.geometry import intersection, translation
from opencore.scene.bounds import moved, reach
from opencore.scene.model import Item, Layer, Pattern

_SHARES = {"START": 0, "CENTER": 0.5, "END": 1}
_CLOSEST = 0.25
"""Copies overlap no further than to this share of their size."""
_LATTICES = {
    "RECTANGULAR": ((1, 1), ((0, 0),)),
    "HORIZONTAL_HEXAGONAL": ((1, 2), ((0, 0), (0.5, 1))),
    "VERTICAL_HEXAGONAL": ((2, 1), ((0, 0), (1, 0.5))),
}
"""The size of what repeats, and the copies in it, in steps from one copy to the next."""


def pattern(
    paint: Props, source: Sequence[Item], size: tuple[float, float], area: tuple[float, float], blend: str
) -> Pattern | None:
    """`source` has `size` and lies at the origin. `area` is the size of the node that is painted."""
    bounds = reach(source)
    if bounds is None or min(size) <= 0:
        return None
    across, down = (side * max(1 + paint["spacing"][axis], _CLOSEST) for side, axis in zip(size, "xy", strict=True))
    (columns, rows), places = _LATTICES[paint["tileType"]]
    cell = (0, 0, columns * across, rows * down)
    offsets = (
        ((x + column * columns) * across, (y + row * rows) * down)
        for row in range(-4, 2)
        for x, y in places
        for column in range(-4, 2)
    )
    copies = tuple(
        Layer(tuple(source), bounds, translation(*offset))
        for offset in offsets
        if (shown := intersection(moved(bounds, offset), cell)) and min(shown[2:]) > 0
    )
    scale, alignments = paint["scalingFactor"], (paint["horizontalAlignment"], paint.get("verticalAlignment", "START"))
    x, y = ((room - side * scale) * _SHARES[each] for room, side, each in zip(area, size, alignments, strict=True))
    return Pattern(copies, cell[2:], (scale, 0, 0, scale, x, y), paint["opacity"], blend)
