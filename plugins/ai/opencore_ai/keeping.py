"""Keeps a pending proposal and its conversation on disk, for after a restart.

They hold the whole design and all that was said, so they lie in the user's own folder and not in the project.
"""

from __future__ import annotations

import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock, Timeout
from platformdirs import user_state_path

from opencore import FileError
from opencore.files import read_bytes, write_atomically

JSON = dict[str, Any]
_VERSION = 1


class Keeper:
    """One conversation's files: its content, a label that names the design, and a lock that says it is in use."""

    def __init__(self, design: Path) -> None:
        self._design = design
        self._folder = user_state_path("opencore", appauthor=False) / "proposals"
        self._use(secrets.token_hex(8))

    def _use(self, name: str) -> None:
        self._content, self._label = self._folder / f"{name}.json", self._folder / f"{name}.label"
        self._lock = FileLock(self._folder / f"{name}.lock", timeout=0, thread_local=False)

    def take_over(self) -> tuple[JSON, bytes] | None:
        """What an ended conversation on this design left: its state and its draft."""
        for name, is_renamed in self._candidates():
            own = self._content.stem
            self._use(name)
            if is_renamed:  # An editor may open the new name before it closes the old.
                left = self._content
                self._use(own)
                self._lock.acquire()
                left.replace(self._content)
                for suffix in (".label", ".lock"):
                    with suppress(OSError):
                        left.with_suffix(suffix).unlink()
            else:
                try:
                    self._lock.acquire()
                except Timeout:
                    self._use(own)
                    continue
            self.follow()
            return self._read()
        return None

    def _candidates(self) -> Iterator[tuple[str, bool]]:
        """The newest first. Renaming a file keeps its size and its time, by which it is known again."""
        found = []
        for path in self._folder.glob("*.label"):
            with suppress(OSError, ValueError, KeyError):
                label = orjson.loads(path.read_bytes())
                is_renamed = not Path(label["path"]).exists() and label["stamp"] == self._stamp()
                if is_renamed or label["path"] == str(self._design):
                    found.append((path.with_suffix(".json").stat().st_mtime_ns, path.stem, is_renamed))
        return (each[1:] for each in sorted(found, reverse=True))

    def _stamp(self) -> list[int]:
        status = self._design.stat()
        return [status.st_size, status.st_mtime_ns]

    def _read(self) -> tuple[JSON, bytes]:
        try:
            content = orjson.loads(read_bytes(self._content))
            if content["version"] > _VERSION:
                raise FileError("A newer OpenCore wrote it.")
            return content["state"], b64decode(content["draft"])
        except (ValueError, KeyError, TypeError):
            raise FileError("It is damaged.") from None

    def leave(self) -> Path:
        """Leave what cannot be restored where it is, and go on under another name."""
        left = self._content
        self.close()
        self._use(secrets.token_hex(8))
        return left

    def save(self, state: JSON, draft: bytes) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        content = {"version": _VERSION, "state": state, "draft": b64encode(draft).decode()}
        write_atomically(self._content, orjson.dumps(content))
        self.follow()

    def follow(self) -> None:
        """Note the design's size and time, after a change to it."""
        if self._lock.is_locked and self._content.exists():
            with suppress(OSError, FileError):  # It has gone, and its last label stands.
                write_atomically(self._label, orjson.dumps({"path": str(self._design), "stamp": self._stamp()}))

    def forget(self) -> None:
        if self._lock.is_locked:
            for path in (self._label, self._content):
                path.unlink(missing_ok=True)
            self.close()

    def close(self) -> None:
        self._lock.release(force=True)
        if not self._content.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def storable(memory: JSON) -> JSON:
    """A backend's memory, as far as JSON can hold it."""
    kept = {}
    for name, value in memory.items():
        if name == "messages" and value and hasattr(value[0], "parts"):
            from pydantic_ai.messages import ModelMessagesTypeAdapter  # Whatever made them has loaded it.

            name, value = "stored_messages", ModelMessagesTypeAdapter.dump_json(value).decode()
        with suppress(TypeError):
            kept[name] = orjson.loads(orjson.dumps(value))
    return kept
