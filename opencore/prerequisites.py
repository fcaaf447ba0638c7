"""Slow work that a call finds it needs, such as a download, done while no document is locked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from threading import Event
from typing import NamedTuple

from opencore.errors import LimitError, ToolError

_MOST_IN_A_CALL = 100
_MOST_AT_ONCE = 8
_POLL_SECONDS = 0.25
_MOST_NAMED = 3


class CancelledError(ToolError):
    """The caller has given up. It says nothing about whether the work could be done."""

    def __init__(self) -> None:
        super().__init__("The call was cancelled, and changed nothing.")


class _Need(NamedTuple):
    work: Callable[[], object]
    download: str


@dataclass(eq=False, repr=False)
class Prerequisites:
    """Those of one call, through all its attempts."""

    cancelled: Event = field(default_factory=Event)
    progress: Callable[[float, float | None, str], object] | None = None
    pending: dict[str, _Need] = field(default_factory=dict)
    done: set[str] = field(default_factory=set)
    _downloads: int = 0
    _has_failed: bool = False

    def fulfil(self) -> None:
        pending, self.pending = self.pending, {}
        if len(self.done) + len(pending) > _MOST_IN_A_CALL:
            raise LimitError(f"The call needs more than {_MOST_IN_A_CALL} downloads. Split the work.")
        self.done.update(pending)
        token = _fulfilling.set(self)
        try:
            self._download([need for need in pending.values() if need.download])
            for need in pending.values():
                if not need.download:
                    need.work()
        except BaseException:
            self._has_failed = True  # Stops the downloads that are still running.
            raise
        finally:
            _fulfilling.reset(token)

    def _download(self, needs: list[_Need]) -> None:
        from concurrent.futures import ThreadPoolExecutor, wait

        self._downloads += len(needs)
        pool = ThreadPoolExecutor(_MOST_AT_ONCE, "download")
        try:
            running, polls = {pool.submit(copy_context().run, need.work): need.download for need in needs}, 0
            while running:
                check_cancelled()
                self._report(list(running.values()), polls)
                for future in wait(running, _POLL_SECONDS).done:
                    del running[future]
                    future.result()
                polls += 1
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _report(self, names: list[str], polls: int) -> None:
        """The figure creeps towards the next whole number, since clients take only a rise as a sign of life."""
        if self.progress:
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            done = self._downloads - len(names) + polls / (polls + 100)
            self.progress(done, self._downloads, f"Fetching {', '.join(names[:_MOST_NAMED])}{more}")


_current: ContextVar[Prerequisites | None] = ContextVar("prerequisites", default=None)
_fulfilling: ContextVar[Prerequisites | None] = ContextVar("fulfilling", default=None)


def require(key: str, work: Callable[[], object], *, download: str = "") -> bool:
    """Have `work` done once for the running call, outside its lock and its time limit. True means that it is done.

    On False, go on with a stand-in or raise: this attempt is dropped, the work is done, and the call runs again.
    Where there is no call to repeat, as in `session.transaction`, the work is done at once.
    Work that names its `download` runs on a thread of its own, beside others, and the caller hears of its progress.
    """
    prerequisites = _current.get()
    if prerequisites is None:
        work()
        return True
    if key not in prerequisites.done:
        prerequisites.pending.setdefault(key, _Need(work, download))
    return key in prerequisites.done


def will_repeat() -> bool:
    """Whether this attempt is going to be dropped, so that long work may as well stop."""
    prerequisites = _current.get()
    return prerequisites is not None and bool(prerequisites.pending)


def check_cancelled() -> None:
    """Required work calls this as it goes. It raises `CancelledError` once nobody waits for the work."""
    prerequisites = _fulfilling.get()
    if prerequisites is not None and (prerequisites._has_failed or prerequisites.cancelled.is_set()):
        raise CancelledError


@contextmanager
def together() -> Iterator[None]:
    """Where there is no call to repeat: what the block requires is done at its end, the downloads side by side."""
    prerequisites = _fulfilling.get() or Prerequisites()
    with collecting(prerequisites):
        yield
    prerequisites.fulfil()


@contextmanager
def collecting(prerequisites: Prerequisites) -> Iterator[None]:
    token = _current.set(prerequisites)
    try:
        yield
    finally:
        _current.reset(token)
