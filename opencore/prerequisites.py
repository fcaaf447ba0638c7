"""Slow work that a call finds it needs, such as a download, done while no document is locked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from opencore.errors import LimitError

_MOST_IN_A_CALL = 100


@dataclass
class Prerequisites:
    """Those of one call, through all its attempts."""

    pending: dict[str, Callable[[], object]] = field(default_factory=dict)
    done: set[str] = field(default_factory=set)

    def fulfil(self) -> None:
        pending, self.pending = self.pending, {}
        if len(self.done) + len(pending) > _MOST_IN_A_CALL:
            raise LimitError(f"The call needs more than {_MOST_IN_A_CALL} downloads. Split the work.")
        self.done.update(pending)
        for work in pending.values():
            work()


_current: ContextVar[Prerequisites | None] = ContextVar("prerequisites", default=None)


def require(key: str, work: Callable[[], object]) -> bool:
    """Have `work` done once for the running call, outside its lock and its time limit. True means that it is done.

    On False, go on with a stand-in or raise: this attempt is dropped, the work is done, and the call runs again.
    Where there is no call to repeat, as in `session.transaction`, the work is done at once.
    """
    prerequisites = _current.get()
    if prerequisites is None:
        work()
        return True
    if key not in prerequisites.done:
        prerequisites.pending.setdefault(key, work)
    return key in prerequisites.done


def will_repeat() -> bool:
    """Whether this attempt is going to be dropped, so that long work may as well stop."""
    prerequisites = _current.get()
    return prerequisites is not None and bool(prerequisites.pending)


@contextmanager
def collecting(prerequisites: Prerequisites) -> Iterator[None]:
    token = _current.set(prerequisites)
    try:
        yield
    finally:
        _current.reset(token)
