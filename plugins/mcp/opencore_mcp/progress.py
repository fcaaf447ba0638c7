"""Carries a tool's progress from its thread to the client, without making the tool wait."""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Callable
from math import inf

import anyio

_INTERVAL_SECONDS = 0.1
_MOST_AT_ONCE = 3


class ProgressRelay:
    def __init__(self, notify: Callable[[float, float | None, str | None], Awaitable[None]]) -> None:
        self._notify = notify
        self._reports: deque[tuple[float, float | None, str]] = deque(maxlen=_MOST_AT_ONCE)
        self._sent = -inf

    def report(self, done: float, total: float | None, message: str) -> None:
        self._reports.append((done, total, message))

    async def run(self) -> None:
        while True:
            await anyio.sleep(_INTERVAL_SECONDS)
            await self.flush()

    async def flush(self) -> None:
        for _ in range(len(self._reports)):
            done, total, message = self._reports.popleft()
            if done > self._sent:  # The protocol wants it to rise, and a call that is repeated counts anew.
                self._sent = done
                await self._notify(done, total, message or None)
