"""The `revisions` service."""

from pathlib import Path
from typing import Protocol

from opencore.services import ServiceName


class Revisions(Protocol):
    def content(self, file: Path, revision: str) -> bytes | None:
        """The file as a checkout of the revision would give it, or None where the revision lacks it."""

    def ends(self, file: Path, span: str) -> tuple[str, str | None]:
        """The two revisions that `A`, `A..B` or `A...B` compares. None is the working file."""


REVISIONS: ServiceName[Revisions] = ServiceName("revisions")
