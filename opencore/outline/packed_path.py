"""Paths in Figma's binary layout: for each command, an index into `ZMLQC` and then 32-bit floats."""

from __future__ import annotations

import re
from array import array
from functools import lru_cache
from math import isfinite
from struct import Struct
from typing import NamedTuple

from opencore.geometry import Box, Command, Path

_VERBS = tuple((verb, Struct(f"<{count}f")) for verb, count in zip("ZMLQC", (0, 2, 2, 4, 6), strict=True))
_PACKED_COMMAND = re.compile(rb"([\0-\4])((?<=\x04).{24}|(?<=\x03).{16}|(?<=[\x01\x02]).{8}|(?<=\0))", re.DOTALL)
"""A verb and its numbers."""


@lru_cache(maxsize=4096)
def unpack_path(data: bytes) -> Path:
    """Damage ends the path."""
    commands: list[Command] = []
    at = 0
    while at < len(data) and data[at] < len(_VERBS):
        verb, layout = _VERBS[data[at]]
        if at + 1 + layout.size > len(data) or not isfinite(sum(numbers := layout.unpack_from(data, at + 1))):
            break
        if commands or verb == "M":
            commands.append((verb, *numbers))
        at += 1 + layout.size
    return Path(tuple(commands))


def pack_path(path: Path) -> bytes:
    codes = (("ZMLQC".index(verb), numbers) for verb, *numbers in path.commands)
    return b"".join(bytes((code,)) + _VERBS[code][1].pack(*numbers) for code, numbers in codes)


class Points(NamedTuple):
    """A packed outline, read without making a tuple of each command."""

    verbs: bytes
    """Indices into `ZMLQC`."""
    coordinates: array[float]
    hull: Box | None


@lru_cache(4096)
def points_of(outline: bytes) -> Points:
    parts = _PACKED_COMMAND.split(outline.lstrip(b"\0"))
    coordinates = array("f", b"".join(parts[2::3]))
    numbers = coordinates.tolist()
    if not (numbers and isfinite(sum(numbers))):
        return Points(b"", array("f"), None)
    xs, ys = numbers[::2], numbers[1::2]
    left, top = min(xs), min(ys)
    return Points(b"".join(parts[1::3]), coordinates, (left, top, max(xs) - left, max(ys) - top))
