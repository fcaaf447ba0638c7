"""Draws many scenes on all cores."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from opencore.errors import ToolError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from opencore.scene import Scene

T = TypeVar("T")
_ALONE_SECONDS = 0.3
"""A batch that is done sooner would not repay the start of other processes."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def drawn_in_order(jobs: Iterable[tuple[Scene, str]], draw: Callable[[Scene, str], T]) -> Iterator[T]:
    """`jobs` is read on this thread alone, and only a little ahead, so it may read the document as it goes."""
    from concurrent.futures import ThreadPoolExecutor

    jobs, spent, count = iter(jobs), 0.0, cores()
    for scene, format in jobs:
        start = monotonic()
        result = draw(scene, format)
        spent += monotonic() - start
        yield result
        if spent > _ALONE_SECONDS and count > 1:
            break
    abandoned = Event()

    def stoppable(scene: Scene) -> Scene:
        def progress(share: float) -> None:
            if abandoned.is_set():
                raise ToolError("Another export of the batch failed.")
            scene.progress(share)

        return replace(scene, concurrent=True, progress=progress)

    pending: deque[Future[T]] = deque()
    pool = ThreadPoolExecutor(count)
    try:
        for scene, format in jobs:
            pending.append(pool.submit(draw, stoppable(scene), format))
            if len(pending) > 2 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
