"""A private copy of what is shown. Drawing from it never holds up a writer, and its caches outlast changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import RLock
from typing import NamedTuple

from opencore import FigmaAPI, OpenCoreError, Session
from opencore.document import Blobs, Row
from opencore_studio.canvas.damage import Damage, areas_of, merged

_KEPT_IMAGES = 64


class Contents(NamedTuple):
    rows: dict[str, Row]
    blobs: Blobs

    @classmethod
    def of(cls, session: Session) -> Contents:
        with session.read() as figma:
            return cls(figma.document.rows(), figma.document.blobs)


class Mirror:
    def __init__(self, session: Session) -> None:
        self._document = session.snapshot()
        self._rows = self._document.rows()
        self.lock = RLock()
        self.version = 0
        self.trials: dict[str, Callable[[FigmaAPI], object]] = {}
        """Edits that are shown but not yet made. `show` takes them in."""
        self._tried: dict[str, Row | None] = {}

    @contextmanager
    def read(self) -> Iterator[FigmaAPI]:
        with self.lock, self._document.savepoint(writable=False):
            yield FigmaAPI(self._document)

    def show(self, contents: Contents | None = None) -> Damage:
        """Become these contents, or the last ones, with the trials on top. Says which parts may look different."""
        with self.lock:
            old, new = self._rows, contents.rows if contents else self._rows
            changed = {id: new.get(id) for id in self._tried}
            if contents:
                changed |= {id: new.get(id) for id in old.keys() | new.keys() if old.get(id) != new.get(id)}
                self._document.blobs = Blobs(lru_cache(_KEPT_IMAGES)(contents.blobs.get), contents.blobs.all_keys)
            damage = self._restore(changed)
            self._rows, self._tried = new, self._rows_of_trials()
            self.version += bool(changed or self._tried)
            return merged(damage, self._restore(self._tried))

    @property
    def shows_trials(self) -> bool:
        return bool(self._tried)

    def _restore(self, rows: dict[str, Row | None]) -> Damage:
        if not rows:
            return {}
        with self._document.savepoint():
            before = areas_of(self._document, rows)
            self._document.restore(rows)
            return merged(before, areas_of(self._document, rows))

    def _rows_of_trials(self) -> dict[str, Row | None]:
        document = self._document
        with document.savepoint() as start:
            for trial in list(self.trials.values()):
                with suppress(OpenCoreError), document.savepoint():
                    trial(FigmaAPI(document))
                    document.settle()
            rows = {id: document.row(id) for id in document.change_since(start).edits}
            document.roll_back(start)
        document.warnings = {}
        return rows
