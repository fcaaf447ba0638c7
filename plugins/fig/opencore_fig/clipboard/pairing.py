"""Pairs the layers, modes or properties of two versions of one thing."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from opencore.document import Props, Record, value_of

T = TypeVar("T")
Test = tuple[Callable[[Any], object], Callable[[Any], object]]
"""What must be equal: of an item in the paste, and of one in the document."""


def paired(own: Sequence[T], theirs: Sequence[T], tests: Sequence[Test]) -> list[tuple[T, T]] | None:
    """A partner for each of `own`, by the first test that gives one. None if any stays without."""
    partners: dict[int, int] = {}
    for of_own, of_theirs in tests if own else ():
        free: dict[object, deque[int]] = {}
        for at in sorted(set(range(len(theirs))) - set(partners.values())):
            free.setdefault(of_theirs(theirs[at]), deque()).append(at)
        for at, each in enumerate(own):
            if at not in partners and (waiting := free.get(of_own(each))):
                partners[at] = waiting.popleft()
    return [(each, theirs[partners[at]]) for at, each in enumerate(own)] if len(partners) == len(own) else None


def key_pairs(layers: list[tuple[Record, Record]]) -> dict[str, str] | None:
    """The counterpart of each component property that the paired layers declare."""

    def by_key(item: tuple[str, Props]) -> object:
        return item[0], item[1]["type"]

    def by_name(item: tuple[str, Props]) -> object:
        return item[0].rpartition("#")[0], item[1]["type"]

    def by_id(item: tuple[str, Props]) -> object:
        return item[0].rpartition("#")[2], item[1]["type"]

    keys: dict[str, str] = {}
    for pair in layers:
        own, theirs = (list(value_of(each.props, "propertyDefinitions").items()) for each in pair)
        if (found := paired(own, theirs, [(each, each) for each in (by_key, by_name, by_id)])) is None:
            return None
        keys |= {first[0]: second[0] for first, second in found}
    return keys
