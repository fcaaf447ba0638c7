"""Paths to Skia's and back."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator

import skia

from opencore.geometry import Command, Path

_EVEN_ODD = (skia.PathFillType.kEvenOdd, skia.PathFillType.kInverseEvenOdd)
_VERBS = (("M", 2), ("L", 2), ("Q", 4), ("", 4), ("C", 6), ("Z", 0))
"""By Skia's code, with the count of their numbers. The nameless one is a conic."""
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
    """Conics become cubics. It is read in one call, in the form in which Skia stores paths."""
    plain = skia.Path(path)
    plain.lineTo(0, 0)  # Or an oval would be stored as its box. The line is not read.
    stored = bytes(plain.serialize())
    version, count, conics = struct.unpack_from("3i", stored)
    assert version & 0xFF == _STORED_VERSION
    end = 16 + 8 * count + 4 * conics
    numbers = array("f", stored[16:end]).tolist()
    weights, at = iter(numbers[2 * count :]), 0
    commands: list[Command] = []
    for code in stored[end : end + path.countVerbs()]:
        verb, length = _VERBS[code]
        if verb:
            commands.append((verb, *numbers[at : at + length]))
        else:
            start, control, last = (complex(*numbers[each : each + 2]) for each in (at - 2, at, at + 2))
            commands += _cubics(start, control, last, next(weights))
        at += length
    return Path(tuple(commands), path.getFillType() in _EVEN_ODD)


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
