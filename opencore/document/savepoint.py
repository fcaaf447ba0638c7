"""Nested savepoints: what each record was before its first write."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from opencore.document.ids import IdAllocator
from opencore.document.record import Row

if TYPE_CHECKING:
    from opencore.document.document import Document


@dataclass(slots=True, eq=False, repr=False)
class Savepoint:
    """What a rollback returns to."""

    writable: bool
    view: dict[str, Any]
    ids: IdAllocator
    dirty: dict[str, None]
    """Settling replaces this object and writes only append to it, so a length marks its state."""
    dirty_count: int
    blob_count: int
    rows: dict[str, Row | None] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document, writable: bool) -> Savepoint:
        dirty = document.dirty
        return cls(writable, document.view, document.ids.copy(), dirty, len(dirty), len(document.blobs.unsaved))

    def absorb(self, inner: Savepoint) -> None:
        """Take over what a nested savepoint remembers, but for the records that this one has from earlier."""
        if not inner.rows:
            return
        earlier = {id: self.rows[id] for id in self.rows.keys() & inner.rows.keys()}
        self.rows |= inner.rows
        self.rows |= earlier
