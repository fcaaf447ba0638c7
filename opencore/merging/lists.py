"""Merges lists: a parent's children, and the values of properties such as effects and modes."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from typing import Any

from opencore.document.change import alike

_UNORDERED = frozenset({"reactions", "exportSettings", "guides", "annotations", "flowStartingPoints", "layoutGrids"})
_UNORDERED |= {"documentationLinks"}
_STACKED = frozenset({"fills", "strokes", "effects"})


def combined(name: str, base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any] | None:
    """A list that holds both sides' edits, or None where they conflict."""
    if name == "modes":
        return _modes(base, ours, theirs)
    size = len(base)
    if name not in _UNORDERED | _STACKED or min(len(ours), len(theirs)) < size:
        return None
    kept = [_one(*items) for items in zip(base, ours, theirs, strict=False)]
    added = sorted((ours[size:], theirs[size:]), key=repr)
    if name in _STACKED and all(added) and not base:  # Each gave a bare layer its fill, or its shadow.
        types = [{item["type"] for item in items} for items in added]
        if name != "effects" or not types[0].isdisjoint(types[1]):
            return None
    # Where a side also grew, an item that differs may only have shifted.
    if None in kept or any(len(side) > size and not alike(side[:size], base) for side in (ours, theirs)):
        return None
    return kept + added[0] + [item for item in added[1] if item not in added[0]]


def _one(base: Any, ours: Any, theirs: Any) -> Any:
    return theirs if alike(ours, base) else ours if alike(theirs, base) or alike(ours, theirs) else None


def _modes(*sides: list[Any]) -> list[Any] | None:
    base, ours, theirs = ({mode["modeId"]: mode for mode in side} for side in sides)
    ids = merged_order(list(base), list(ours), list(theirs), ours | theirs)[0]
    modes = [_one(base.get(id, {}), ours.get(id, {}), theirs.get(id, {})) for id in ids]
    return None if None in modes else [mode for mode in modes if mode] or None


def rising(keys: Sequence[float]) -> list[int]:
    """The positions of a longest run of keys that strictly rise."""
    ends: list[int] = []
    before: list[int | None] = []
    for at, key in enumerate(keys):
        length = len(ends) if ends and keys[ends[-1]] < key else bisect_left(ends, key, key=keys.__getitem__)
        before.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [at]
    found, last = [], ends[-1] if ends else None
    while last is not None:
        found.append(last)
        last = before[last]
    return found[::-1]


def _placements(ranks: Mapping[str, int], side: list[str]) -> dict[str, int]:
    """The items that a side inserted or moved, in its order, each with the rank of the unmoved item before it."""
    old = [id for id in side if id in ranks]
    unmoved = {old[at] for at in rising([ranks[id] for id in old])}
    placements, anchor = {}, -1
    for id in side:
        if id in unmoved:
            anchor = ranks[id]
        else:
            placements[id] = anchor
    return placements


def merged_order(
    base: list[str], ours: list[str], theirs: list[str], members: Container[str]
) -> tuple[list[str], list[str]]:
    """The members in an order that keeps both sides' moves, and those that the two put in different places."""
    ranks = {id: rank for rank, id in enumerate(base)}
    sides = [{id: at for id, at in _placements(ranks, side).items() if id in members} for side in (ours, theirs)]
    twice = [[id for id in side if sides[0].get(id) == sides[1].get(id)] for side in sides]
    disputed = [id for id in sides[0] if sides[1].get(id, sides[0][id]) != sides[0][id]]
    disputed += [mine for mine, other in zip(*twice, strict=True) if mine != other]
    for id in disputed:
        del sides[1][id]
    runs: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for index, side in enumerate(sides):
        for id, anchor in side.items():
            runs[anchor][index].append(id)
    order: list[str] = []
    for rank in range(-1, len(base)):
        if rank >= 0 and (id := base[rank]) in members and id not in sides[0] and id not in sides[1]:
            order.append(id)
        if rank in runs:
            order += _interleaved(*runs[rank])
    return order, disputed


def _interleaved(first: list[str], second: list[str]) -> list[str]:
    """Two runs that were put in one gap, whose shared items are in one order. It is the same from either side."""
    shared = set(first) & set(second)
    pieces: list[list[list[str]]] = []
    for run in (first, second):
        pieces.append([[]])
        for id in run:
            if id in shared:
                pieces[-1] += [[id], []]
            else:
                pieces[-1][-1].append(id)
    return [id for pair in zip(*pieces, strict=True) for piece in sorted(set(map(tuple, pair))) for id in piece]


def sort_keys(order: list[str], present: Mapping[str, float]) -> dict[str, float]:
    """Sort keys that give this order. As many as can keep the key that they have."""
    old = [id for id in order if id in present]
    keys = {old[at]: present[old[at]] for at in rising([present[id] for id in old])}
    fixed = [-1, *(at for at, id in enumerate(order) if id in keys), len(order)]
    for start, end in pairwise(fixed):
        gap = end - start
        high = keys[order[end]] if end < len(order) else None
        low = keys[order[start]] if start >= 0 else -1 if high is None else high - gap
        step = 1 if high is None else (high - low) / gap
        keys |= {order[start + count]: low + step * count for count in range(1, gap)}
    if any(keys[first] >= keys[second] for first, second in pairwise(order)):
        return {id: at for at, id in enumerate(order)}
    return keys
