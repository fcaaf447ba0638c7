"""What a session needs of the place that keeps its document."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from opencore.document import Change, Document
from opencore.frozen import Frozen


class Step(Frozen):
    """One entry in the history."""

    number: int
    """Rises with each step. One line of history never uses a number twice."""
    actor: str
    tool: str
    description: str
    time: str
    created: int
    changed: int
    deleted: int
    undone: bool = False
    id: str = ""
    """Unique also between copies of a file, and between the runs of a file that keeps no history."""
    reverts: int | None = None
    """The earlier step that this one takes back, out of turn."""
    displaced: bool = False
    """It was undone, and then a new step took its place in the line."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Store(ABC):
    document: Document
    """May be another object after `lock`, where the file was replaced meanwhile."""
    path: Path | None = None
    keeps_history = False
    """Whether history outlasts the process."""
    token = ""
    """Differs whenever the document does."""

    @property
    def revision(self) -> str:
        """Differs whenever the document or its view does. A slash parts the two."""
        return self.token

    @abstractmethod
    def lock(self, *, write: bool) -> AbstractContextManager[None]:
        """Catch up with other writers. With `write`, keep them out until the block ends."""

    @abstractmethod
    def commit(self, change: Change, step: Step | None, *, new: bool = True) -> None:
        """Make the document durable. `step` is new, or else an old one whose `undone` flips."""

    @abstractmethod
    def steps(self, limit: int | None = None, *, undone: bool | None = None, displaced: bool = False) -> list[Step]:
        """The latest steps, oldest first. `displaced` includes those that have left the line."""

    @abstractmethod
    def last_number(self) -> int:
        """The highest number that a step has had."""

    @abstractmethod
    def change(self, number: int) -> Change: ...

    @abstractmethod
    def forget(self, numbers: list[int]) -> None:
        """Drop steps. Follow it with `shrink`."""

    @abstractmethod
    def shrink(self, change: Change) -> None:
        """Save a change that is no step, and free what neither the document nor its history needs."""

    def record_outside_change(self) -> None:  # noqa: B027
        """Once the document is settled, make a step of what another program has written since the last call."""

    def new_step(self, actor: str, tool: str, description: str, change: Change, reverts: int | None = None) -> Step:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        facts: dict[str, Any] = {**change.counts(), "id": os.urandom(8).hex(), "reverts": reverts}
        return Step(self.last_number() + 1, actor, tool, description, time, **facts)

    def close(self) -> None:  # noqa: B027
        """Release the file."""
