"""Drafts: work that is reviewed before it reaches the document."""

from __future__ import annotations

import secrets
from pathlib import Path

from opencore.document import Change, Document, rebase
from opencore.document.ids import IdAllocator
from opencore.errors import ConflictError
from opencore.framework.contributions import Commit
from opencore.runtime.context import Result
from opencore.runtime.history import listed
from opencore.runtime.session import Session
from opencore.storage.memory import MemoryStore

_PREFIX_GAP = 10_000
"""A draft may leave no trace, so it cannot claim a prefix. It picks one far beyond the writers'."""


class Draft(Session):
    """A session on a private copy. To reject it, just drop it."""

    is_draft = True

    def __init__(self, base: Session, document: Document, base_revision: str) -> None:
        super().__init__(base.workspace, MemoryStore(document))
        self.base = base
        self._base_revision = base_revision
        self._original = document.rows()
        free = document.ids.next_prefix
        document.ids = IdAllocator(free, free + _PREFIX_GAP + secrets.randbelow(9 * _PREFIX_GAP))

    @property
    def path(self) -> Path | None:
        return self.base.path

    @property
    def history_note(self) -> str:
        return " A draft can undo only its own steps."

    def _announce(self, commit: Commit) -> list[str]:
        return []

    def before(self) -> Document:
        """The document as the draft found it."""
        with self._open(write=False) as document:
            return Document(self._original, blobs=document.copy().blobs)

    def proposed(self) -> Change:
        """Everything that the draft has changed."""
        with self._open(write=False) as document:
            ids = dict.fromkeys([*document.records, *self._original])
            return Change.between(((id, self._original.get(id), document.row(id)) for id in ids), document.row)

    def accept(self, description: str = "", *, actor: str | None = None) -> Result:
        """Make the draft one step of the document, or raise `ConflictError` and change nothing."""
        ctx = self.base._context(actor)
        ctx.description = description
        ctx.authorize("proposal", True, {})
        with self._open(write=False) as draft, self.base._transaction("proposal", ctx, writable=True) as figma:
            document, change = figma.document, self.proposed()
            if self.base._store.revision == self._base_revision:
                document.apply(change)
            elif conflicts := rebase(document, change, self._original.get):
                raise ConflictError(
                    f"The document changed since the draft began: {listed(conflicts)}. "
                    "Nothing was applied. Start a new draft from the current document."
                )
            document.blobs.unsaved |= draft.blobs.unsaved
        return ctx.result(ctx.change.counts())
