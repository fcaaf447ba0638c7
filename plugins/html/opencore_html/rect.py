"""Rectangles and insets. In both, index `axis` is the start of that axis and `axis + 2` its end."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

X, Y = 0, 1
SIDE_NAMES = ("left", "top", "right", "bottom")
SAME = 0.5
"""Lengths that differ by less than this many pixels are equal."""


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x, y, x + width, y + height)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def size(self, axis: int) -> float:
        return self[axis + 2] - self[axis]

    def inset(self, by: Sequence[float]) -> Rect:
        return Rect(self.left + by[0], self.top + by[1], self.right - by[2], self.bottom - by[3])

    def outset(self, by: Sequence[float]) -> Rect:
        return self.inset([-each for each in by])

    def insets_in(self, outer: Rect) -> list[float]:
        return [self.left - outer.left, self.top - outer.top, outer.right - self.right, outer.bottom - self.bottom]

    def spanning(self, axis: int, start: float, end: float) -> Rect:
        return Rect(self.left, start, self.right, end) if axis else Rect(start, self.top, end, self.bottom)

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def overlap(self, other: Rect, axis: int) -> float:
        return min(self[axis + 2], other[axis + 2]) - max(self[axis], other[axis])

    def overlaps(self, other: Rect) -> bool:
        return self.overlap(other, X) > SAME and self.overlap(other, Y) > SAME

    def matches(self, other: Rect, axis: int) -> bool:
        return same(self[axis], other[axis]) and same(self[axis + 2], other[axis + 2])


def same(one: float, other: float) -> bool:
    return abs(one - other) < SAME


def all_same(lengths: Sequence[float]) -> bool:
    return not lengths or same(min(lengths), max(lengths))


def union(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def tidy(length: float) -> float:
    """Without the noise of the browser's 64ths of a pixel."""
    return round(length) if abs(length - round(length)) < 0.04 else round(length, 2)
