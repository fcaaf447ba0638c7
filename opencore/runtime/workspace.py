"""A root folder, the plugins, and the documents that are open."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from threading import Event, RLock
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from opencore.document import Blobs, Document, Row
from opencore.errors import FileError, NotFoundError
from opencore.files import confine
from opencore.framework.registry import Registry
from opencore.runtime import saving
from opencore.runtime.context import Progress, Result, ToolContext, running_call
from opencore.runtime.saving import Saved
from opencore.runtime.session import Session, run_alone
from opencore.storage import Store
from opencore.storage.memory import MemoryStore
from opencore.storage.sqlite import SqliteStore
from opencore.storage.whole_file import FileStore

if TYPE_CHECKING:
    from opencore.runtime.draft import Draft


class _Current:
    def __init__(self, session: Session | None = None) -> None:
        self.session = session


class Workspace:
    def __init__(
        self,
        root: str | Path = ".",
        *,
        registry: Registry | None = None,
        actor: str = "user",
        read_only: bool = False,
        project: str | Path | None = None,
    ) -> None:
        self.root = Path(root).resolve()
        if not self.root.is_dir():
            raise FileError(f"The root {root} is not a folder. Create it, or name another.")
        self.project = self.root if project is None else Path(project).resolve()
        """The folder whose `opencore.toml` and `fonts` count."""
        self.registry = (registry or Registry()).for_project(self.project)
        self._owns_registry = self.registry is not registry
        self.actor = actor
        """Signs the steps of calls that name no actor."""
        self.read_only = read_only
        self.sessions: dict[Path, Session] = {}
        self._shared = _Current()
        self._private: ContextVar[_Current] = ContextVar("current document")
        self._lock = RLock()

    @property
    def _current(self) -> Session | None:
        return self._private.get(self._shared).session

    @_current.setter
    def _current(self, session: Session | None) -> None:
        self._private.get(self._shared).session = session

    @contextmanager
    def private_current(self, session: Session | None) -> Iterator[None]:
        """Inside the block `current` starts as `session`, and other threads neither see nor change it.

        It is for a server with several clients, which calls `close_idle` itself.
        """
        token = self._private.set(_Current(session))
        try:
            yield
        finally:
            self._private.reset(token)

    @property
    def has_current(self) -> bool:
        return self._current is not None

    @property
    def current(self) -> Session:
        """The document that calls go to: the last one opened or created."""
        if self._current is None:
            raise NotFoundError("No document is open. Call open_file or new_document first.")
        return self._current

    @current.setter
    def current(self, session: Session) -> None:
        self._current = session

    def resolve(self, path: str | Path) -> Path:
        """Confine a path that came from a model to the root."""
        return confine(self.root, path)

    def locate(self, path: str | Path) -> Path:
        """`resolve` for a file or folder that will only be read. In a chat's draft, `resolve` gives a file's copy."""
        return self.resolve(path)

    def open(self, path: str | Path, *, create: bool = False, make_current: bool = True) -> Session:
        """Open a file, relative to the root. The path is trusted: `resolve` those from models first."""
        path = (self.root / path).resolve()
        with self._lock:
            if path not in self.sessions:
                format = saving.format_of(path, self.registry)
                if create and not path.exists():
                    if _is_dry_run():
                        return self.adopt(Document())
                    self.write(path, Document(), overwrite=False)
                if not path.is_file():
                    raise NotFoundError(f"There is no file {path}. Check the path, or create it with `opencore new`.")
                limits = self.registry.settings.limits
                encode = partial(saving.encode, format=format, registry=self.registry)
                store: Store = FileStore(path, format.read, encode, limits) if format else SqliteStore(path, limits)
                self.sessions[path] = Session(self, store)
            if make_current:
                self._current = self.sessions[path]
            return self.sessions[path]

    def new(self, path: str | Path | None = None) -> Session:
        """Create a blank document: a new file, or without a path one in memory."""
        if path is None:
            self._current = self.adopt(Document())
            return self._current
        if (self.root / path).exists():
            raise FileError(f"{path} already exists. Open it, or choose another name.")
        return self.open(path, create=True)

    def adopt(self, document: Document) -> Session:
        """A session on a document in memory, such as a snapshot. It does not become current."""
        return Session(self, MemoryStore(document))

    def draft_of(self, base: Session, copy: Document, revision: str) -> Draft:
        from opencore.runtime.draft import Draft

        return Draft(base, copy, revision)

    def write(self, path: Path, document: Document, *, overwrite: bool = True) -> Saved:
        """Write what is live of a document, in the format that the extension names. What it replaces is backed up."""
        path = self.root / path
        own = (at for at, session in self.sessions.items() if session.holds(document))
        if _is_dry_run() or any(at.exists() and path.exists() and at.samefile(path) for at in own):
            return Saved()
        return saving.write_copy(path, document, self.registry, overwrite=overwrite)

    def read_version(self, name: str, data: bytes, like: Document) -> tuple[Mapping[str, Row], Blobs]:
        """For a merge into `like`: the rows and images of another version, in the format that `name` ends in."""
        return saving.decode(data, saving.format_of(Path(name), self.registry), like, self.registry.settings.limits)

    def libraries(self) -> list[Session]:
        """The library files that the settings name."""
        try:
            return [self.open(path, make_current=False) for path in self.registry.settings.libraries]
        except (FileError, NotFoundError) as error:
            raise type(error)(f"A file in the `libraries` setting cannot be opened. {error}") from None

    def session_for(self, name: str, arguments: Mapping[str, Any]) -> Session | None:
        """The document that a call goes to, or None for a tool that needs none while none is open."""
        tool = self.registry.tool(name)
        if tool.document_parameter and (named := arguments.get(tool.document_parameter)):
            if "://" in str(named):
                raise NotFoundError(
                    f"{tool.document_parameter} is the path of a local file, not a link. "
                    "In Figma, choose File > Save local copy, and give the path of that .fig."
                )
            return self.open(self.resolve(str(named)), make_current=not self.has_current)
        return self.current if tool.needs_document else self._current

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
        """`Session.call` on the document that the arguments name, or else on the current one."""
        arguments = arguments or {}
        session = self.session_for(name, arguments)
        if self._private.get(None) is None:
            self.close_idle([session])
        if session:
            return session.call(name, arguments, actor=actor, dry_run=dry_run, cancelled=cancelled, progress=progress)
        tool, ctx = self.registry.tool(name), ToolContext(self, actor or self.actor, dry_run, cancelled or Event())
        ctx._on_progress = progress
        return run_alone(ctx, tool, ctx.admit(tool, arguments), arguments)

    def close_idle(self, keep: Collection[Session | None] = ()) -> None:
        """Close the files unused for `limits.idle_seconds`. Each is saved already, and opens again when it is named."""
        since = monotonic() - self.registry.settings.limits.idle_seconds
        for session in list(self.sessions.values()):
            if session.last_used < since and session not in (*keep, self._current):
                session.close()

    def forget(self, session: Session) -> None:
        with self._lock:
            self.sessions = {path: each for path, each in self.sessions.items() if each is not session}
            if self._current is session:
                self._current = None

    def close(self) -> None:
        for session in list(self.sessions.values()):
            session.close()
        if self._owns_registry:
            self.registry.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _is_dry_run() -> bool:
    call = running_call.get()
    return call is not None and call.dry_run
