"""Tells the user when a model is slow to answer, and gives up on one that has gone silent."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from opencore_ai.errors import ChatError
from opencore_ai.settings import ChatSettings
from opencore_ai.turn import Turn

_NOTICE_SECONDS = 30


class SilenceWatch:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._seconds = turn.draft.registry.settings_of(ChatSettings).silence_seconds
        self._notice_seconds = min(_NOTICE_SECONDS, self._seconds / 2)
        self._deadline: asyncio.Timeout | None = None
        self._notice: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None) as deadline:
                self._deadline = deadline
                self.progressed()
                yield
        except TimeoutError:
            if not deadline.expired():
                raise
            raise ChatError(
                "connection",
                f"{self._turn.actor} sent nothing for {self._seconds:g} seconds. Try again, or choose another model. "
                "For a slow server, raise plugin.chat.silence_seconds.",
            ) from None
        finally:
            self._deadline = None
            if self._notice:
                self._notice.cancel()

    def heard(self) -> None:
        """Some bytes came. A provider sends keep-alives while its model thinks, or writes a long call."""
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._seconds)

    def progressed(self) -> None:
        """A piece of the answer came."""
        self.heard()
        if self._notice:
            self._notice.cancel()
        self._notice = asyncio.get_running_loop().call_later(self._notice_seconds, self._tell)

    def _tell(self) -> None:
        message = f"No answer from {self._turn.actor} for {self._notice_seconds:g} seconds. Still waiting."
        self._turn.report("notice", message=message)
