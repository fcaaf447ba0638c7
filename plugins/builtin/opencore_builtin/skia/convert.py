"""Paths to Skia's and back."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator

import skia

from opencore.geometry import Command, Path

_EVEN_ODD = (skia.PathFillType.kEvenOdd, skia.PathFillType.kInverseEvenOdd)
_VERBS = {
    skia.Path.kMove_Verb: "M",
    skia.Path.kLine_Verb: "L",
    skia.Path.kQuad_Verb: "Q",
    skia.Path.kCubic_Verb: "C",
}
_STORED_VERSION = 5
_STORED_VERBS = bytes.maketrans(bytes(range(5)), bytes((5, 0, 1, 2, 4)))
_WIDEST_CONIC = 0.7
"""The weight of a quarter circle. One cubic follows that to 0.03% of the radius."""


def to_skia(path: Path) -> skia.Path:
    result = skia.Path()
    draw = {"M": result.moveTo, "L": result.lineTo, "Q": result.quadTo, "C": result.cubicTo, "Z": result.close}
    for command in path.commands:
        draw[command[0]](*command[1:])
    if path.even_odd:
        result.setFillType(skia.PathFillType.kEvenOdd)
    return result


def from_points(verbs: bytes, coordinates: array[float]) -> skia.Path:
    """Verbs index `ZMLQC`. Skia reads them in one call, in the form in which it stores paths itself."""
    path = skia.Path()
    header = struct.pack("4i", _STORED_VERSION, len(coordinates) // 2, 0, len(verbs))
    path.readFromMemory(header + coordinates.tobytes() + verbs.translate(_STORED_VERBS) + bytes(-len(verbs) % 4))
    return path


def from_skia(path: skia.Path) -> Path:
    """Conics become cubics."""
    commands: list[Command] = []
    iterator = skia.Path.RawIter(path)
    while True:
        verb, points = iterator.next()
        if verb == skia.Path.kDone_Verb:
            return Path(tuple(commands), path.getFillType() in _EVEN_ODD)
        if verb == skia.Path.kClose_Verb:
            commands.append(("Z",))
        elif verb == skia.Path.kConic_Verb:
            start, control, end = (complex(point.fX, point.fY) for point in points)
            commands += _cubics(start, control, end, iterator.conicWeight())
        else:
            drawn = points[:1] if verb == skia.Path.kMove_Verb else points[1:]
            commands.append((_VERBS[verb], *(part for point in drawn for part in (point.fX, point.fY))))


def _cubics(start: complex, control: complex, end: complex, weight: float) -> Iterator[Command]:
    if not _WIDEST_CONIC <= weight <= 1 / _WIDEST_CONIC and weight < float("inf"):
        before, after = ((point + weight * control) / (1 + weight) for point in (start, end))
        middle, half = (before + after) / 2, ((1 + weight) / 2) ** 0.5
        yield from _cubics(start, before, middle, half)
        yield from _cubics(middle, after, end, half)
        return
    pull = 4 * weight / (3 * (1 + weight))
    a, b = start + (control - start) * pull, end + (control - end) * pull
    yield ("C", a.real, a.imag, b.real, b.imag, end.real, end.imag)
