"""A document whose history lives in memory: an unsaved one, or a draft."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from opencore.document import Change, Document
from opencore.storage.store import Step, Store


class MemoryStore(Store):
    def __init__(self, document: Document) -> None:
        self.document = document
        self.token = os.urandom(8).hex()
        self._history: dict[int, tuple[Step, Change]] = {}
        self._last_number = 0

    @contextmanager
    def lock(self, *, write: bool) -> Iterator[None]:
        yield

    def commit(self, change: Change, step: Step | None, *, new: bool = True) -> None:
        self.token = os.urandom(8).hex()
        if step is None:
            return
        if new:
            for each in self.steps(undone=True):
                self._history[each.number] = (replace(each, displaced=True), self.change(each.number))
            self._last_number = step.number
            self._history.pop(step.number - self.document.limits.history_steps, None)
        self._history[step.number] = (step, change if new else self.change(step.number))

    def steps(self, limit: int | None = None, *, undone: bool | None = None, displaced: bool = False) -> list[Step]:
        steps = [step for step, _ in self._history.values() if undone in (None, step.undone)]
        steps = [step for step in steps if displaced or not step.displaced]
        return steps[-limit:] if limit else steps

    def last_number(self) -> int:
        return self._last_number

    def change(self, number: int) -> Change:
        return self._history[number][1]

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._history[number]

    def shrink(self, change: Change) -> None:
        self.token = os.urandom(8).hex()
