"""The time, memory and patience that a call has left, which long work checks as it goes."""

from __future__ import annotations

import sys
from math import inf
from threading import Event
from time import monotonic

from opencore.errors import LimitError, ToolError

_MEMORY_INTERVAL = 0.05


class Budget:
    """Without arguments it never runs out."""

    def __init__(self, cancelled: Event | None = None, megabytes: float = inf) -> None:
        self._cancelled = cancelled or Event()
        self._megabytes = megabytes
        self._peak_before = _peak_megabytes() if megabytes < inf else 0
        self._next_memory_check = monotonic() + _MEMORY_INTERVAL
        self.deadline = inf
        self._time_limit = ""

    def limit_time(self, seconds: float, setting: str) -> None:
        """End the call within `seconds` from now, unless it must end sooner already."""
        if (deadline := monotonic() + seconds) < self.deadline:
            self.deadline, self._time_limit = deadline, f"{seconds:g} s. Split the work. The setting is {setting}"

    def check(self) -> None:
        if self._cancelled.is_set():
            raise ToolError("The call was cancelled, and changed nothing.")
        now = monotonic()
        if now > self.deadline:
            raise LimitError(f"The call timed out at its time limit of {self._time_limit}.")
        if now > self._next_memory_check:
            if _peak_megabytes() - self._peak_before > self._megabytes:
                raise LimitError(
                    f"The call ran out of memory at its limit of {self._megabytes:g} MB. Split the work. "
                    "The setting is limits.call_memory_mb."
                )
            self._next_memory_check = now + _MEMORY_INTERVAL


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
