"""One open document. Every adapter's call passes through `Session.call`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from threading import Event, RLock
from time import monotonic
from typing import TYPE_CHECKING, Any

from opencore.collector import deferred_gc
from opencore.document import Change, Document
from opencore.document.budget import Budget
from opencore.document.stand_ins import following_fonts
from opencore.errors import NotFoundError, OpenCoreError, ToolError
from opencore.framework.contributions import Commit
from opencore.prerequisites import Prerequisites, collecting, will_repeat
from opencore.runtime import history, outputs, saving
from opencore.runtime.context import Progress, Result, ToolContext, running_call
from opencore.runtime.saving import Saved
from opencore.services import Services
from opencore.storage import Step, Store

if TYPE_CHECKING:
    from opencore.figma import FigmaAPI
    from opencore.framework.tool import Tool
    from opencore.runtime.draft import Draft
    from opencore.runtime.workspace import Workspace

_FRAMES_PER_LEVEL = 16


class Session:
    """Safe to share between threads: calls take turns."""

    is_draft = False

    def __init__(self, workspace: Workspace, store: Store) -> None:
        self.workspace = workspace
        self.registry = workspace.registry
        self._store = store
        self._lock = RLock()
        self._inside = False
        self._calls: list[ToolContext] = []
        """Those whose transactions are open, the outermost first."""
        self.last_used = monotonic()
        self._services = Services(self.registry, workspace.project)
        self._limits = self.registry.settings.limits
        # Layout and drawing recurse, and Python's default stops short of the deepest allowed tree.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + _FRAMES_PER_LEVEL * self._limits.tree_depth))

    @property
    def path(self) -> Path | None:
        return self._store.path

    @property
    def keeps_history(self) -> bool:
        """Whether history outlasts this process, as it does in a `.design`."""
        return self._store.keeps_history

    def holds(self, document: Document) -> bool:
        """Whether it is this session's own document, and no copy."""
        return self._store.document is document

    def revision(self) -> str:
        """A token that differs after any change, by any process."""
        with self._open(write=False):
            return self._store.revision

    def call(
        self,
        name: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        actor: str | None = None,
        dry_run: bool = False,
        cancelled: Event | None = None,
        progress: Progress | None = None,
    ) -> Result:
        """Validate, authorize and run a tool. It commits as one step, or raises and changes nothing."""
        tool = self.registry.tool(name)
        ctx = self._context(actor, dry_run, cancelled)
        ctx._on_progress = progress
        keywords = ctx.admit(tool, arguments or {})
        if not tool.transactional:
            return run_alone(ctx, tool, keywords, arguments)
        if running_call.get():  # Only the outermost call can let go of its lock.
            return self._attempt(ctx, tool, keywords, arguments)
        prerequisites = Prerequisites(ctx.cancelled, progress)
        while True:
            try:
                with collecting(prerequisites):
                    return self._attempt(ctx, tool, keywords, arguments)
            except OpenCoreError:
                if not prerequisites.pending or ctx.cancelled.is_set():
                    raise
            prerequisites.fulfil()
            ctx, keywords = self._context(actor, dry_run, ctx.cancelled), tool.validate(arguments or {})
            ctx._on_progress = progress

    def _attempt(
        self, ctx: ToolContext, tool: Tool[..., Any], keywords: dict[str, Any], arguments: Mapping[str, Any] | None
    ) -> Result:
        with self._transaction(tool.name, ctx, writable=tool.mutates) as figma:
            figma.document.budget.limit_time(self._limits.call_seconds, "limits.call_seconds")
            value = ctx.run(tool, keywords, arguments)
            figma.document.settle()
            if will_repeat():
                raise ToolError("The call needs something that is not here yet, and will run again.")
        return ctx.result(value)

    @contextmanager
    def transaction(self, description: str = "", *, actor: str | None = None) -> Iterator[FigmaAPI]:
        """Use `figma` directly. The block is one step, or nothing if it raises."""
        ctx = self._context(actor)
        ctx.description = description
        ctx.authorize("transaction", True, {})
        with self._transaction("transaction", ctx, writable=True) as figma:
            yield figma

    @contextmanager
    def read(self, *, actor: str | None = None) -> Iterator[FigmaAPI]:
        """Use `figma` to read the document as it now is."""
        ctx = self._context(actor)
        ctx.authorize("read", False, {})
        with self._transaction("read", ctx, writable=False) as figma:
            yield figma

    @contextmanager
    def read_records(self, *, actor: str | None = None) -> Iterator[Document]:
        """Read the records themselves, which spares a short command the loading of the Plugin API."""
        self._context(actor).authorize("read", False, {})
        with self._open(write=False) as document, document.savepoint(writable=False):
            yield document

    def _context(self, actor: str | None, dry_run: bool = False, cancelled: Event | None = None) -> ToolContext:
        if outer := running_call.get():  # A tool's dry run covers every stored document that the tool reaches.
            is_scratch = self._store.path is None and outer._session is not self
            dry_run = dry_run or (outer.dry_run and not is_scratch and not self._calls)
            actor, cancelled = actor or outer.actor, cancelled or outer.cancelled
        return ToolContext(self.workspace, actor or self.workspace.actor, dry_run, cancelled or Event(), _session=self)

    def _turn(self) -> AbstractContextManager[Any]:
        """An async tool may run on another thread than the one that holds the lock for its call."""
        call = running_call.get()
        return nullcontext() if call is not None and call in self._calls else self._lock

    @contextmanager
    def _open(self, *, write: bool) -> Iterator[Document]:
        with self._turn():
            if self._inside:
                if write:
                    raise ToolError(
                        "This cannot be part of the call that is running on the document. "
                        "Do it on its own, or from a tool that is declared with transactional=False."
                    )
                yield self._store.document
                return
            with deferred_gc(), self._store.lock(write=write):
                document = self._store.document
                document.services, document.limits = self._services, self._limits
                self._inside = True
                try:
                    document.settle()  # Only a file that was written without geometry has any to do.
                    self._store.record_outside_change()
                    yield document
                finally:
                    self._inside, self.last_used = False, monotonic()

    @contextmanager
    def _transaction(self, label: str, ctx: ToolContext, *, writable: bool) -> Iterator[FigmaAPI]:
        from opencore.figma import FigmaAPI  # Commands that only read records never load the Plugin API.

        with self._turn():
            outer = self._calls[-1] if self._calls else None
            with (
                self._open(write=writable and not ctx.dry_run and outer is None) as document,
                self._running(ctx, document),
                document.savepoint(writable=writable) as start,
                nullcontext()
                if outer
                else following_fonts(document, fetch=writable or self._fetches_to_draw(document)),
            ):
                ctx._figma = FigmaAPI(document, ctx)
                yield ctx._figma
                document.settle()
                if ctx.cancelled.is_set():
                    raise ToolError("The call was cancelled, and changed nothing.")
                ctx.change = document.change_since(start) if writable else Change()
                if ctx.dry_run or not writable:
                    document.roll_back(start)
                if outer is not None:  # It is part of that call's step, and so are its files.
                    outer._outputs += ctx._outputs
                    return
                with outputs.writing(ctx._outputs):
                    has_new_blobs = len(document.blobs.unsaved) > start.blob_count
                    if writable and not ctx.dry_run and (ctx.change or document.view != start.view or has_new_blobs):
                        self._commit(label, ctx, document)
        if ctx.step is not None:
            ctx.warnings += self._announce(Commit("step", ctx.actor, ctx.step, ctx.change, self.path))

    def _fetches_to_draw(self, document: Document) -> bool:
        """Another program's file brings the outlines of its text, so looking at it downloads no font."""
        return self.keeps_history or "foreign" not in document.root.props

    @contextmanager
    def _running(self, ctx: ToolContext, document: Document) -> Iterator[None]:
        """Give the outermost call its budget, and every call the warnings that arise in it."""
        is_outermost, budget = not self._calls, document.budget
        self._calls.append(ctx)
        if is_outermost:
            document.budget = Budget(ctx.cancelled, self._limits.call_memory_mb)
        try:
            yield
        finally:
            self._calls.pop()
            document.budget = budget
            ctx.warnings += document.warnings
            if is_outermost:
                document.warnings = {}

    def _commit(self, label: str, ctx: ToolContext, document: Document) -> None:
        document.budget = Budget()  # The work is done. Saving it is not cut short.
        ctx.step = self._store.new_step(ctx.actor, label, ctx.description, ctx.change) if ctx.change else None
        self._store.commit(ctx.change, ctx.step)

    def _announce(self, commit: Commit) -> list[str]:
        return self.registry.committed(commit)

    # History

    def history(self, limit: int | None = None, *, displaced: bool = False) -> list[Step]:
        """The latest steps of all actors, oldest first. Those that can be redone are marked `undone`.

        `displaced` adds the undone steps whose place a later one took. `redo(step=...)` brings one back.
        """
        with self._open(write=False):
            return self._store.steps(limit, displaced=displaced)

    def undo(
        self, *, actor: str | None = None, dry_run: bool = False, own: bool = False, step: int | str | None = None
    ) -> Result:
        """Revert the latest step, whoever made it. With `own` it is the actor's latest, and `step` is a number or id.

        A step that others have followed is taken back by a new step, or `ConflictError` says what is in the way.
        """
        return self._travel("undo", self._context(actor, dry_run), own, step)

    def redo(
        self, *, actor: str | None = None, dry_run: bool = False, own: bool = False, step: int | str | None = None
    ) -> Result:
        return self._travel("redo", self._context(actor, dry_run), own, step)

    def _travel(self, action: str, ctx: ToolContext, own: bool, wanted: int | str | None) -> Result:
        ctx.authorize(action, True, {} if wanted is None else {"step": wanted})
        with self._open(write=not ctx.dry_run) as document, self._running(ctx, document), document.savepoint() as start:
            move = history.choose(self._store, action, ctx.actor if own else None, wanted, self.history_note)
            change = self._store.change(move.step.number)
            ctx.change = change.inverted() if move.backwards else change
            step = replace(move.step, undone=action == "undo")
            if not move.in_turn:
                history.apply_out_of_turn(self._store, document, action, move.step, ctx.change)
                document.settle()
                ctx.change = document.change_since(start)
                number = move.step.reverts if action == "redo" and move.backwards else move.step.number
                ctx.description = f"{'Undid' if action == 'undo' else 'Redid'} step {number}"
                ctx.step = self._store.new_step(
                    ctx.actor, action, ctx.description, ctx.change, move.step.number if move.backwards else None
                )
            elif not ctx.dry_run:
                document.apply(ctx.change)
                ctx.step = step
            if ctx.dry_run:
                document.roll_back(start)
                ctx.step = None
            else:
                self._store.commit(ctx.change, ctx.step, new=not move.in_turn)
        if ctx.step is not None:
            kind = action if move.in_turn else "step"
            ctx.warnings += self._announce(Commit(kind, ctx.actor, ctx.step, ctx.change, self.path))
        return ctx.result(step.to_json())

    @property
    def history_note(self) -> str:
        """For a file that keeps no history, a sentence that says so; else empty."""
        if self.keeps_history or self.path is None:
            return ""
        return (
            f" History for a {self.path.suffix} file lasts only while a process has it open. "
            f"To keep it, run `opencore convert {self.path.name} {self.path.stem}.design`."
        )

    def change(self, step: int | None = None) -> Change:
        """What a step changed. The default is the latest one in effect."""
        with self._open(write=False):
            if step is not None:
                step = history.find(self._store.steps(displaced=True), step, self.history_note).number
            elif not (latest := self._store.steps(1, undone=False)):
                raise NotFoundError(f"There is no step yet.{self.history_note}")
            return self._store.change(step or latest[0].number)

    def compact(self, keep: int = 0, *, actor: str | None = None) -> None:
        """Forget all but the latest `keep` steps, drop what only the others needed, and shrink the file."""
        ctx = self._context(actor)
        ctx.authorize("compact", True, {"keep": keep})
        if ctx.dry_run:
            return
        with self._open(write=True) as document, document.savepoint() as start:
            self._store.forget(history.forgotten_by_compacting(self._store.steps(displaced=True), keep))
            if not self._store.steps(1):  # A step that is kept may bring deleted content back.
                saving.prune(document, self.registry)
            self._store.shrink(document.change_since(start))

    # Copies

    def snapshot(self, after_step: int | None = None) -> Document:
        """An independent copy of the document: as it is, or as it was after a step."""
        with self._open(write=False) as document:
            twin = document.copy()
            steps = self._store.steps() if after_step is not None else []
            if after_step is not None and not (steps and steps[0].number - 1 <= after_step <= steps[-1].number):
                raise NotFoundError(f"There is no step {after_step}. See the history for those that are kept.")
            with twin.savepoint():
                for step in reversed(steps):
                    if not step.undone and step.number > (after_step or 0):
                        twin.apply(self._store.change(step.number).inverted())
                for step in steps:
                    if step.undone and step.number <= (after_step or 0):
                        twin.apply(self._store.change(step.number))
            return twin

    def draft(self) -> Draft:
        """A private copy to work on, whose changes can later be accepted as one step."""
        with self._open(write=False):
            return self.workspace.draft_of(self, self.snapshot(), self._store.revision)

    def save_as(self, path: str | Path) -> Saved:
        """Write a copy of what is live, without history, in the format that the extension names.

        A file that is there already is backed up first. The document's own file is saved already, and stays.
        """
        with self._open(write=False) as document:
            return self.workspace.write(Path(path), document)

    def _repr_png_(self) -> bytes | None:
        """A notebook shows the current page."""
        with self.read() as figma:
            return figma.current_page._repr_png_() if figma.current_page.children else None

    def close(self) -> None:
        with self._lock:
            self._store.close()
        self.workspace.forget(self)


def run_alone(
    ctx: ToolContext, tool: Tool[..., Any], keywords: dict[str, Any], arguments: Mapping[str, Any] | None
) -> Result:
    """Run a tool outside any transaction."""
    value = ctx.run(tool, keywords, arguments)
    with outputs.writing(ctx._outputs):
        return ctx.result(value)
