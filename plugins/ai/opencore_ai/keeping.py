"""Keeps a pending proposal and its conversation on disk, for after a restart.

They hold the whole design and all that was said, so they lie in the user's own folder and not in the project.
"""

from __future__ import annotations

import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock, Timeout
from platformdirs import user_state_path

from opencore import Attachment, Draft, FileError, OpenCoreError, Session
from opencore.files import read_bytes, write_atomically

JSON = dict[str, Any]
_VERSION = 1


@dataclass
class State:
    """All of a conversation that outlasts a restart, beside its draft. The field names are those on disk."""

    proposal: JSON | None = None
    can_resume: bool = False
    events: list[JSON] = field(default_factory=list)
    memory: JSON = field(default_factory=dict)
    """The backend's own."""
    requests: list[str] = field(default_factory=list)
    """What the user has asked of the pending proposal."""
    last_request: str = ""
    news: str = ""
    """The decisions that the model has yet to be told of."""
    unheard: str | None = None
    unseen: list[Attachment] = field(default_factory=list)
    """The prompt and the pictures that a failed turn did not get across."""
    heard_of: str = ""
    """The id of the document's latest step when the model last looked."""
    tokens: int = 0

    def to_json(self) -> JSON:
        unseen = [(b64encode(each.data).decode(), each.mime_type) for each in self.unseen]
        return vars(self) | {"memory": _storable(self.memory), "unseen": unseen}

    @classmethod
    def from_json(cls, stored: JSON) -> State:
        state = cls(**stored)
        state.unseen = [Attachment(b64decode(data), mime_type) for data, mime_type in stored["unseen"]]
        return state


class Keeper:
    """One conversation's files: its content, a label that names the design, and a lock that says it is in use."""

    def __init__(self, session: Session, design: Path) -> None:
        self._session, self._design = session, design
        self._folder = user_state_path("opencore", appauthor=False) / "proposals"
        self._use(secrets.token_hex(8))

    def _use(self, name: str) -> None:
        self._content, self._label = self._folder / f"{name}.json", self._folder / f"{name}.label"
        self._lock = FileLock(self._folder / f"{name}.lock", timeout=0, thread_local=False)

    def restore(self) -> tuple[State, Draft | None]:
        """What an ended conversation on this design left. What cannot be restored stays on disk, with a notice."""
        try:
            return self._read() if self._take_over() else (State(), None)
        except (OpenCoreError, OSError) as error:
            message = f"A proposal cannot be restored. {error} To be rid of it, delete {self._content}."
            self.close()
            self._use(secrets.token_hex(8))
            return State(events=[{"type": "notice", "message": message}]), None

    def _take_over(self) -> bool:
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
            return True
        return False

    def _candidates(self) -> Iterator[tuple[str, bool]]:
        """The newest first."""
        found = []
        for path in self._folder.glob("*.label"):
            with suppress(OSError, ValueError, KeyError):
                label = orjson.loads(path.read_bytes())
                is_renamed = not Path(label["path"]).exists() and self._continues(label)
                if is_renamed or label["path"] == str(self._design):
                    found.append((path.with_suffix(".json").stat().st_mtime_ns, path.stem, is_renamed))
        return (each[1:] for each in sorted(found, reverse=True))

    def _continues(self, label: JSON) -> bool:
        """Whether this is the labelled file. A rename keeps its size and time, and an edit its earlier steps.

        Likeness is no proof, since files that began as copies of one template share their layers and ids.
        """
        return label["stamp"] == self._stamp() or label["step"] in self._step_ids()

    def _stamp(self) -> list[int]:
        status = self._design.stat()
        return [status.st_size, status.st_mtime_ns]

    def _step_ids(self, limit: int | None = None) -> list[str]:
        steps = self._session.history(limit, displaced=True) if self._session.keeps_history else []
        return [step.id for step in steps if step.id]

    def _read(self) -> tuple[State, Draft]:
        try:
            content = orjson.loads(read_bytes(self._content))
            if content["version"] > _VERSION:
                raise FileError("A newer OpenCore wrote it.")
            state, draft = State.from_json(content["state"]), b64decode(content["draft"])
        except (ValueError, KeyError, TypeError):
            raise FileError("It is damaged.") from None
        return state, Draft.from_bytes(self._session, draft)

    def save(self, state: State, draft: Draft) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        content = {"version": _VERSION, "state": state.to_json(), "draft": b64encode(draft.to_bytes()).decode()}
        write_atomically(self._content, orjson.dumps(content))
        self.follow()

    def follow(self) -> None:
        """Note what the design is known by, after a change to it."""
        if self._lock.is_locked and self._content.exists():
            with suppress(OSError, OpenCoreError):  # It has gone, and its last label stands.
                stamp, step = self._stamp(), next(iter(self._step_ids(1)), None)
                write_atomically(self._label, orjson.dumps({"path": str(self._design), "stamp": stamp, "step": step}))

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


def _storable(memory: JSON) -> JSON:
    """A backend's memory, as far as JSON can hold it."""
    kept = {}
    for name, value in memory.items():
        if name == "messages" and value and hasattr(value[0], "parts"):
            from pydantic_ai.messages import ModelMessagesTypeAdapter  # Whatever made them has loaded it.

            name, value = "stored_messages", ModelMessagesTypeAdapter.dump_json(value).decode()
        with suppress(TypeError):
            kept[name] = orjson.loads(orjson.dumps(value))
    return kept
