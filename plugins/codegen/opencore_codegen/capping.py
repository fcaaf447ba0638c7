"""Finds how much fits into a reply."""

from __future__ import annotations

from collections.abc import Callable

from opencore.replies import byte_length

_SMALLEST_ITEM = 10
"""In bytes. It bounds the counts that are worth trying."""


def count_that_fits(write: Callable[[int], str], most: int, limit: int) -> int:
    """The largest count from 1 to `most` whose text stays within the limit, or else 0."""
    low, high, step = 0, min(most, limit // _SMALLEST_ITEM), 1
    while low + step <= high:  # From below, so that no text is much longer than the limit.
        if byte_length(write(low + step)) > limit:
            high = low + step - 1
            break
        low, step = low + step, step * 2
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if byte_length(write(middle)) <= limit else (low, middle - 1)
    return low


def most_that_fits(write: Callable[[int], str], most: int, limit: int) -> str:
    return write(max(1, count_that_fits(write, most, limit)))
