"""Drafts: work that is reviewed before it reaches the document."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opencore.document import Change, Document, Row, structure_problems
from opencore.document.ids import IdAllocator
from opencore.errors import ConflictError, FileError, InvalidValueError, NotFoundError, show
from opencore.framework.contributions import Commit
from opencore.runtime.context import Result
from opencore.runtime.history import listed
from opencore.runtime.session import Session
from opencore.storage.memory import MemoryStore

if TYPE_CHECKING:
    from opencore.merging import Conflict, Side


class Preview(NamedTuple):
    document: Document
    """A copy of the live document with the draft applied. An unresolved conflict shows the live side."""
    change: Change
    """From the live document to that one."""
    conflicts: list[Conflict]
    """All of them. `Draft.choices` has those that are resolved."""


class Draft(Session):
    """A session on a private copy. To reject it, just drop it. In its conflicts, `ours` is the live document."""

    is_draft = True

    def __init__(self, base: Session, document: Document, base_revision: str) -> None:
        super().__init__(base.workspace, MemoryStore(document))
        self.base = base
        self.choices: dict[str, Side] = {}
        """By the key of a conflict, the side that was chosen."""
        self._base_revision = base_revision
        self._original = document.rows()
        self._disputed: dict[str, Row | None] = {}
        """What the original had before `catch_up`, wherever a conflict was then unresolved."""
        document.ids = IdAllocator(next_prefix=2)  # It may leave no trace, so it cannot claim the first prefix.

    @property
    def path(self) -> Path | None:
        return self.base.path

    @property
    def history_note(self) -> str:
        return " A draft can undo only its own steps, since it last caught up with the document."

    def _announce(self, commit: Commit) -> list[str]:
        return []

    def before(self) -> Document:
        """The document as the draft found it, or last caught up with it."""
        with self._open(write=False) as document:
            return Document(self._original, blobs=document.copy().blobs)

    def proposed(self) -> Change:
        """Everything that the draft has changed."""
        with self._open(write=False) as document:
            ids = dict.fromkeys([*document.records, *self._original])
            return Change.between(((id, self._original.get(id), document.row(id)) for id in ids), document.row)

    # The draft on top of the live document

    def _common_rows(self) -> dict[str, Row]:
        return {id: row for id, row in (self._original | self._disputed).items() if row}

    def _is_based_on(self, revision: str) -> bool:
        """The view, which follows the slash, does not count."""
        return bool(revision) and revision.partition("/")[0] == self._base_revision.partition("/")[0]

    def _merge_into(self, document: Document, draft: Document, revision: str, only: set[str] | None) -> list[Conflict]:
        if only is None and self._is_based_on(revision) and not self._disputed:
            document.apply(self.proposed())
            document.blobs.unsaved |= draft.blobs.unsaved
            return []
        from opencore.merging import merge  # It loads the Plugin API.

        base, rows = self._common_rows(), draft.rows()
        return merge(document, base, rows if only is None else _partly(base, rows, only), draft.blobs)

    def _on_live(self, draft: Document, unresolved: Side) -> tuple[Preview, dict[str, Row], str]:
        """Also the live rows, and their revision."""
        from opencore.merging import resolve

        with self.base._open(write=False) as live:
            document, revision = live.copy(), self.base._store.revision
        rows = document.rows()
        with document.savepoint() as start:
            conflicts = self._merge_into(document, draft, revision, None)
            for conflict in conflicts:
                with suppress(ConflictError):
                    resolve(document, conflict, self.choices.get(conflict.key, unresolved))
            document.settle()
            document.warnings = {}
            return Preview(document, document.change_since(start), conflicts), rows, revision

    def preview(self) -> Preview:
        """What accepting would give now. Neither the draft nor the document changes."""
        with self._open(write=False) as draft:
            return self._on_live(draft, "ours")[0]

    def choose(self, key: str, side: Side) -> None:
        """Resolve the conflict with this key: `ours` keeps the live document's side, and `theirs` takes the draft's."""
        from opencore.merging import resolve

        if side not in ("ours", "theirs"):
            raise InvalidValueError(f'The side is "ours" or "theirs", not {show(side)}.')
        with self._open(write=False) as draft:
            trial = self.base.snapshot()
            with trial.savepoint():
                conflict = next((each for each in self._merge_into(trial, draft, "", None) if each.key == key), None)
                if conflict is None:
                    raise NotFoundError(f"There is no conflict {show(key)} any more. Look at the preview again.")
                resolve(trial, conflict, side)
            self.choices = self.choices | {key: side}
            self._store.commit(Change(), None)  # Whoever shows it sees a new revision.

    def catch_up(self) -> None:
        """Take in the live document's edits, page and selection. Open conflicts stay, and show the draft's side."""
        with self._open(write=False) as draft:
            with self.base._open(write=False) as live:
                if self._is_based_on(self.base._store.revision):
                    draft.view = live.view
                    return
            from opencore.merging.parts import disputed_base

            (document, _, conflicts), rows, self._base_revision = self._on_live(draft, "theirs")
            unresolved = [each for each in conflicts if each.key not in self.choices]
            self._original, self._disputed = rows, disputed_base(unresolved, self._common_rows(), rows)
            document.ids, document.blobs.unsaved = draft.ids, draft.blobs.unsaved | document.blobs.unsaved
            self._store, self.choices = MemoryStore(document), {}

    def accept(self, description: str = "", *, actor: str | None = None, only: Iterable[str] | None = None) -> Result:
        """Make the draft one step of the document, or raise `ConflictError` and change nothing.

        `only` takes the changes of these records, with those that they depend on. The draft keeps the rest.
        """
        ctx = self.base._context(actor)
        ctx.description = description
        ctx.authorize("proposal", True, {})
        with self._open(write=False) as draft:
            part = None if only is None else _part(self._common_rows(), draft.rows(), only)
            with self.base._transaction("proposal", ctx, writable=True) as figma:
                conflicts = self._merge_into(figma.document, draft, self.base._store.revision, part)
                self._resolve_as_chosen(figma.document, conflicts)
        if part is not None:
            self.catch_up()
        return ctx.result(ctx.change.counts())

    def discard(self, ids: Iterable[str]) -> None:
        """Take the changes of these records out of the draft, with those that depend on them."""
        from opencore.merging import merge

        with self._transaction("discard", self._context(None), writable=True) as figma:
            base, rows = self._common_rows(), figma.document.rows()
            merge(figma.document, rows, _partly(rows, base, _part(rows, base, ids)), figma.document.blobs)

    def _resolve_as_chosen(self, document: Document, conflicts: list[Conflict]) -> None:
        if open := [each.describe("the document", "the draft") for each in conflicts if each.key not in self.choices]:
            raise ConflictError(
                f"The document changed since the draft began: {listed(open)}. "
                "Nothing was applied. Choose a side for each, or start a new draft."
            )
        for conflict in conflicts:
            from opencore.merging import resolve  # Most drafts have none, and never load it.

            resolve(document, conflict, self.choices[conflict.key])

    # Across a restart

    def to_bytes(self) -> bytes:
        """Its changes, choices and images. Its own undo history is left out."""
        from opencore.storage import draft_format

        with self._open(write=False) as draft:
            changed = {id: draft.row(id) for id in self.proposed().edits}
            used = draft.blobs.named_in(row.props for row in changed.values() if row)
            blobs = {key: used.get(key) or b"" for key in used.all_keys()} | draft.blobs.unsaved
            stored = draft_format.StoredDraft({**self._original}, changed, self._disputed, self.choices, blobs)
            return draft_format.write(stored)

    @classmethod
    def from_bytes(cls, base: Session, data: bytes) -> Draft:
        """The draft that `to_bytes` stored, caught up with `base` as it now is."""
        from opencore.storage import draft_format

        stored = draft_format.read(data, base.registry.settings.limits)
        rows = {id: row for id, row in (stored.original | stored.changed).items() if row}
        document = Document(rows, blobs=base.snapshot().blobs)
        for problem in structure_problems(document):
            raise FileError(f"The stored draft is damaged ({problem}). Start a new one.")
        document.blobs.unsaved = stored.blobs
        draft = cls(base, document, base_revision="")
        draft._original = {id: row for id, row in stored.original.items() if row}
        draft._disputed, draft.choices = stored.disputed, stored.choices
        draft.catch_up()
        return draft


def _part(old: dict[str, Row], new: dict[str, Row], ids: Iterable[str]) -> set[str]:
    from opencore.merging.parts import with_dependencies

    for id in (ids := list(ids)):
        if old.get(id) == new.get(id):
            raise NotFoundError(f"The draft does not change {show(id)}. Take ids from its list of changes.")
    return with_dependencies(old, new, ids)


def _partly(old: dict[str, Row], new: dict[str, Row], ids: set[str]) -> dict[str, Row]:
    return {id: row for id in old | new if (row := (new if id in ids else old).get(id))}
