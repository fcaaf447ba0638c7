"""Draws in other processes. Skia holds the GIL, so here a large picture would stop every thread, and use one core."""

from __future__ import annotations

import atexit
import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread, Timer
from typing import Any

from opencore import LimitError, OpenCoreError
from opencore.geometry import Path
from opencore.scene import Glyphs, Scene
from opencore_builtin.skia.fonts import is_readable

Render = Callable[[Scene], bytes]
_IDLE_SECONDS = 5
_POLL_SECONDS = 0.1
_DEEPEST_SCENE = 20_000
_idle: list[_Worker] = []
_lock = Lock()


def render_apart(render: Render, scene: Scene) -> bytes:
    """`render` must be a module's function."""
    try:
        job = _packed(render, scene)
        with _lock:
            worker = _idle.pop() if _idle else None
        worker = worker or _Worker()
    except (OSError, RecursionError):  # No process may be started, or the scene is too deep to send.
        return render(scene)
    try:
        result = worker.run(job, scene)
    except BaseException:
        worker.close()
        raise
    worker.rest()
    return result


def _packed(render: Render, scene: Scene) -> bytes:
    def portable(glyphs: Glyphs) -> Any:
        """The text engine stays here, so outlines go along only where Skia could not make them."""
        outline = Path if is_readable(glyphs.run.face) else partial(Path, *glyphs.outline())
        return Glyphs, (glyphs.run._replace(values={}, fills=[]), glyphs.paints, glyphs.bounds, outline)

    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {Glyphs: portable}
    pickler.dump((render, {each.name: getattr(scene, each.name) for each in fields(scene) if each.compare}))
    return buffer.getvalue()


class _Worker:
    def __init__(self) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))}
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._timer: Timer | None = None
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(("error", LimitError("Drawing ended early, most likely out of memory. Lower the scale.")))

    def run(self, job: bytes, scene: Scene) -> bytes:
        assert self._process.stdin
        if self._timer:
            self._timer.cancel()
        with suppress(OSError):  # It has ended, and its listener says so.
            self._process.stdin.write(job)
            self._process.stdin.flush()
        scene.progress(done := 0.0)
        while True:
            try:
                kind, value = self._replies.get(timeout=_POLL_SECONDS)
            except Empty:
                kind, value = "progress", done
            if kind == "result":
                return bytes(value)
            if kind == "error":
                raise value
            if kind == "warning":
                scene.warn(value)
            else:
                scene.progress(done := value)

    def rest(self) -> None:
        self._timer = Timer(_IDLE_SECONDS, self.retire)
        self._timer.daemon = True
        self._timer.start()
        with _lock:
            _idle.append(self)

    def retire(self) -> None:
        with _lock:
            if self not in _idle:
                return
            _idle.remove(self)
        self.close()

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()


@atexit.register
def _retire_all() -> None:
    for worker in list(_idle):
        worker.retire()


def serve() -> None:
    """The worker's side. It ends when its parent does."""
    sys.setrecursionlimit(_DEEPEST_SCENE)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints stays out of the replies.

    def send(kind: str, value: object) -> None:
        pickle.dump((kind, value), replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            render, parts = pickle.load(sys.stdin.buffer)
            try:
                send(
                    "result", render(Scene(**parts, warn=partial(send, "warning"), progress=partial(send, "progress")))
                )
            except OpenCoreError as error:
                send("error", error)
