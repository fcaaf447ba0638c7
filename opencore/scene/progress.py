"""Tells a scene's caller now and then how far the drawing has got, which also lets the caller stop it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from time import monotonic

from opencore.scene.model import Item, Layer

_INTERVAL = 0.1


class Progress:
    """Drawing the items counts for the first `share` of the work."""

    def __init__(self, report: Callable[[float], None], items: Sequence[Item], share: float) -> None:
        self._report, self._items, self._share = report, items, share
        self._drawn = self._total = 0
        self._due = monotonic() + _INTERVAL

    def drew_item(self) -> None:
        self._drawn += 1
        if monotonic() > self._due:
            self._total = self._total or _count(self._items) or 1
            self._tell(self._share * min(self._drawn / self._total, 1))

    def encoded(self, share: float) -> None:
        if monotonic() > self._due:
            self._tell(self._share + (1 - self._share) * share)

    def _tell(self, done: float) -> None:
        self._report(done)
        self._due = monotonic() + _INTERVAL


def _count(items: Iterable[Item]) -> int:
    return sum(1 + _count(item.items) if isinstance(item, Layer) else 1 for item in items)
