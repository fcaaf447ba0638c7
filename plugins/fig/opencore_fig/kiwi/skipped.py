"""Long arrays that are seldom looked at. They are stepped over, and decoded on first use."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from opencore_fig.kiwi import patterns
from opencore_fig.kiwi.schema import Schema

_STRIDE = 8


class Skipped(Sequence[Any]):
    """It compares and prints as its list does. `decode` gives that list without keeping it."""

    def __init__(self, length: int, decode: Callable[[], list[Any]]) -> None:
        self._length, self.decode = length, decode

    @cached_property
    def _items(self) -> list[Any]:
        return self.decode()

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, at: Any) -> Any:
        return self._items[at]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return self is other or other == self._items

    def __repr__(self) -> str:
        return repr(self._items)


class Skipper:
    """For an array of messages of one type."""

    def __init__(self, schema: Schema, type: int) -> None:
        item = b"(?:%b*+\\0)" % patterns.any_of(schema, schema.definitions[type].fields)
        self._one, self._many = (re.compile(item + b"{%d}" % count, re.DOTALL) for count in (1, _STRIDE))

    def end(self, data: bytes, at: int, length: int) -> int | None:
        """None where an item has a field that is not simple."""
        while length:
            step = _STRIDE if length >= _STRIDE else 1
            if not (found := (self._many if step > 1 else self._one).match(data, at)):
                return None
            at, length = found.end(), length - step
        return at
