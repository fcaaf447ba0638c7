"""Finds the lines and vectors that are plain rules, which a border draws."""

from __future__ import annotations

from typing import NamedTuple

from opencore.document import Props, value_of
from opencore.geometry import Box, Matrix, transform_box

_THIN = 0.05
_PLAIN_CAPS = ("NONE", "ROUND", "SQUARE")
_THICKEST_WITH_CAPS = 2


class Divider(NamedTuple):
    box: Box
    """Upright, in the parent, and without thickness."""
    is_vertical: bool
    before: float
    after: float
    """How far its stroke reaches above or left of the box, and below or right of it."""


def divider_of(type: str, values: Props, matrix: Matrix, size: tuple[float, float]) -> Divider | None:
    if type not in ("LINE", "VECTOR") or min(size) > _THIN or not _is_plain(type, values):
        return None
    x, y, width, height = transform_box(matrix, (0, 0, *size))
    weight, is_vertical = value_of(values, "strokeWeight"), height > width
    if min(width, height) > _THIN or max(width, height) < weight:
        return None
    share = 0.5 if type == "VECTOR" else float(matrix[2 if is_vertical else 3] > 0)  # A line's stroke lies above it.
    box = (x, y, 0, height) if is_vertical else (x, y, width, 0)
    return Divider(box, is_vertical, weight * share, weight * (1 - share))


def _is_plain(type: str, values: Props) -> bool:
    strokes = [each["type"] for each in value_of(values, "strokes") if each["visible"]]
    vertices = value_of(values, "network")["vertices"]
    caps = {value_of(values, "strokeCap"), *(each["strokeCap"] for each in vertices if "strokeCap" in each)}
    has_square_ends = caps == {"NONE"} or value_of(values, "strokeWeight") <= _THICKEST_WITH_CAPS
    is_one_line = type == "LINE" or len(vertices) == 2
    return strokes == ["SOLID"] and is_one_line and has_square_ends and caps.issubset(_PLAIN_CAPS)
