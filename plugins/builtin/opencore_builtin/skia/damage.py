"""Where the pictures of two scenes can differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from opencore.geometry import Box, Matrix, multiply, transform_box
from opencore.scene import Item, Layer, reach


def differences(old: Sequence[Item], new: Sequence[Item], matrix: Matrix) -> Iterator[Box]:
    """Boxes under `matrix`. What an edit did not touch is the same object in both, and costs nothing to compare."""
    if len(old) != len(new):
        shared = min(len(old), len(new))
        start = next((at for at in range(shared) if not _same(old[at], new[at])), shared)
        end = next((at for at in range(shared - start) if not _same(old[-1 - at], new[-1 - at])), shared - start)
        yield from _covered((*old[start : len(old) - end], *new[start : len(new) - end]), matrix)
        return
    for before, after in zip(old, new, strict=True):
        if before is after:
            continue
        if isinstance(before, Layer) and isinstance(after, Layer) and _shell(before) == _shell(after):
            inside = differences(before.items, after.items, multiply(matrix, after.matrix))
            if not (after.blur or after.roughness):
                yield from inside
            elif any(inside):
                yield from _covered((after,), matrix)
        elif not _same(before, after):
            yield from _covered((before, after), matrix)


def _same(first: Item, second: Item) -> bool:
    return first is second or (type(first) is type(second) and first == second)


def _shell(layer: Layer) -> Layer:
    """All that decides how its items show. Bounds do only where they size a picture of its own."""
    return layer._replace(items=(), id="", name="", bounds=layer.bounds if layer.isolates else (0, 0, 0, 0))


def _covered(items: Sequence[Item], matrix: Matrix) -> Iterator[Box]:
    if bounds := reach(items):
        yield transform_box(matrix, bounds)
