"""Starts, reuses and stops the child processes."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any

from opencore import ToolContext
from opencore.errors import LimitError, NotInstalledError, ToolError
from opencore.services import ServiceName
from opencore_builtin.script.sandbox.wire import parse

_HERE = Path(__file__).parent
_PRELUDE_NAMES = ("wire", "objects", "reading", "platform", "locale", "console", "promises", "jsx", "run")
_PRELUDE = [_HERE / "js" / f"{name}.js" for name in _PRELUDE_NAMES]
_MOST_IDLE = 2
_POLL_SECONDS = 0.05
_LONGEST_SECONDS = 86_400


class Budget:
    """The time and memory of one script."""

    def __init__(self, seconds: float, megabytes: int, cancelled: Event) -> None:
        self.seconds, self.megabytes, self.cancelled = seconds, megabytes, cancelled
        self.deadline = monotonic() + seconds
        self.sent = 0
        """The bytes that the script has sent. They count as its memory, since the host may keep them."""

    def overrun(self) -> ToolError | None:
        if self.cancelled.is_set():
            return ToolError("The script was cancelled.")
        if monotonic() >= self.deadline:
            return LimitError(
                f"The script timed out at its time limit of {self.seconds:g} s. Look for an endless loop, "
                "or split the work. The setting is limits.script_seconds."
            )
        return None

    def out_of_memory(self) -> LimitError:
        return LimitError(
            f"The script ran out of memory at its limit of {self.megabytes} MB. Keep less data at a time. "
            "The setting is limits.script_memory_mb."
        )


class Worker:
    def __init__(self) -> None:
        engine = find_spec("quickjs")
        if engine is None or engine.origin is None:
            raise NotInstalledError("Scripts need the JavaScript engine. Run: pip install quickjs-ng")
        arguments = [_HERE / "worker.py", Path(engine.origin).parent.parent, *_PRELUDE]
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdin is not None and self.process.stdout is not None
        self._input, self._output = self.process.stdin, self.process.stdout

    def send(self, line: str) -> None:
        with suppress(OSError):  # `receive` reports a process that has gone.
            self._input.write(line.encode() + b"\n")
            self._input.flush()

    def receive(self, budget: Budget) -> list[Any]:
        line = self._output.readline()
        if error := budget.overrun():
            raise error
        budget.sent += len(line)
        if budget.sent > budget.megabytes << 20:
            raise budget.out_of_memory()
        if not line.endswith(b"\n"):
            raise ToolError(f"The script's process was stopped from outside (status {self.process.wait()}). Try again.")
        text = line[:-1].decode()
        message: list[Any] = text.split("\t") if text.startswith("batch") else parse(text)
        if message[0] == "exhausted":
            raise budget.out_of_memory()
        return message

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._output.close()
        with suppress(OSError):
            self._input.close()


class Pool:
    """Each running script has a process to itself, so sessions never wait for each other."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._lock = Lock()
        self._owner = os.getpid()

    @contextmanager
    def start(self, job: dict[str, Any], budget: Budget) -> Iterator[Worker]:
        """Run a job. Its process is reused only if the block reads it to its end and does not raise."""
        worker, done, budget.sent = self._take(), Event(), 0

        def watch() -> None:
            while not done.wait(_POLL_SECONDS):
                if budget.overrun():
                    worker.process.kill()

        watchdog = Thread(target=watch, daemon=True)
        watchdog.start()
        reusable = False
        try:
            worker.send(f"{budget.megabytes} {min(budget.seconds, _LONGEST_SECONDS)} {json.dumps(job)}")
            yield worker
            reusable = True
        finally:
            done.set()
            watchdog.join()
            with self._lock:
                if reusable := reusable and len(self._idle) < _MOST_IDLE and not budget.overrun():
                    self._idle.append(worker)
            if not reusable:
                worker.stop()

    def run_alone(self, job: dict[str, Any], ctx: ToolContext) -> list[Any]:
        """Run a job that has no `figma` to talk to, and give its last message."""
        limits = ctx.registry.settings.limits
        budget = Budget(limits.script_seconds, limits.script_memory_mb, ctx.cancelled)
        with self.start(job, budget) as worker:
            while (message := worker.receive(budget))[0] == "log":
                ctx.logs.append(message[1])
        return message

    def _take(self) -> Worker:
        with self._lock:
            if self._owner != os.getpid():  # After a fork, the idle processes are the parent's.
                self._owner, self._idle = os.getpid(), []
            while self._idle:
                worker = self._idle.pop()
                if worker.process.poll() is None:
                    return worker
                worker.stop()
        return Worker()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().stop()


SANDBOX: ServiceName[Pool] = ServiceName("sandbox")
"""This plugin's own service, which scripts and JSX share, so that a registry closes its processes."""
