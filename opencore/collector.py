"""Tunes the garbage collector for the `opencore` command. In a host's process it is left alone."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_STARTING = (150_000, 10, 10)
"""Imports make many objects and little garbage, which the collector's default would rescan again and again."""
_RUNNING = (10_000, 10, 10)
"""From the first collection on, since a server that waited as long would keep tens of megabytes of garbage."""
_DEFERRED = (300_000, -1, 300_000)
"""With -1, one scan takes survivors straight to the oldest generation."""


def _end_start_up(phase: str, info: dict[str, int]) -> None:
    if gc.get_threshold() == _STARTING:
        gc.set_threshold(*_RUNNING)


def take_over() -> None:
    """Call this only from a program that owns its process."""
    gc.set_threshold(*_STARTING)
    gc.callbacks.append(_end_start_up)


@contextmanager
def deferred_gc() -> Iterator[None]:
    """Loads and large edits make many objects and little garbage, which the collector would keep rescanning."""
    usual = gc.get_threshold()
    if _end_start_up not in gc.callbacks or usual == _DEFERRED:
        yield
        return
    gc.set_threshold(*_DEFERRED)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
