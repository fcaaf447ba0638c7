"""Runs calls off the event loop: in order for each document, and side by side for different ones."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import anyio
import anyio.to_thread

from opencore import NotFoundError, OpenCoreError, Result, Session, Tool, Toolbox, ToolError, Workspace
from opencore.serving import idle_check_seconds


@dataclass
class _Client:
    has_chosen: bool = False
    """Until it has, its calls go to the document that the server began with."""
    document: Path | Session | None = None
    """A file is held by its path, since it is closed when idle."""
    order: anyio.Lock = field(default_factory=anyio.Lock)

    def choose(self, session: Session | None) -> None:
        self.has_chosen, self.document = True, session and (session.path or session)


class Calls:
    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        self._workspace, self._toolbox = workspace, toolbox
        self._clients: dict[Hashable, _Client] = {}
        self._queues: WeakKeyDictionary[Session, anyio.Lock] = WeakKeyDictionary()
        self._edited: WeakSet[Session] = WeakSet()

    async def run(
        self,
        name: str,
        arguments: Mapping[str, Any],
        *,
        client_id: Hashable,
        actor: str,
        progress: Callable[[float, float | None, str], None],
    ) -> Result:
        if isinstance(resolved := self._toolbox.resolve(name, arguments), Result):
            return resolved
        tool, arguments = resolved
        client, cancelled = self._clients.setdefault(client_id, _Client()), threading.Event()
        call = partial(self._workspace.call, tool.name, arguments, actor=actor, cancelled=cancelled, progress=progress)
        try:
            async with client.order:
                current, target = await anyio.to_thread.run_sync(self._route, client, tool, arguments)
                if target and tool.mutates:
                    self._edited.add(target)
                work = partial(self._run, call, client, current, cancelled)
                queue = self._queues.setdefault(target, anyio.Lock()) if target and _waits(tool, target) else None
                if queue is None or not tool.transactional:  # It may choose the document of the client's next call.
                    async with queue or nullcontext():
                        return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
            async with queue:
                return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
        except anyio.get_cancelled_exc_class():
            cancelled.set()
            raise

    async def close_idle_files(self) -> None:
        """Runs for as long as the server does."""
        while True:
            await anyio.sleep(idle_check_seconds(self._workspace.registry.settings.limits))
            busy = [session for session, queue in self._queues.items() if queue.locked()]
            await anyio.to_thread.run_sync(self._close_idle, busy)

    def how_to_open(self) -> str:
        offered = self._toolbox.offered.values()
        ways = [f"call {tool.name}" for tool in offered if tool.name in ("open_file", "new_document")]
        ways += {f"pass a path as {tool.document_parameter}" for tool in offered if tool.document_parameter}
        return f"No document is open: {', or '.join(ways) or 'start the server with a file'}."

    def _close_idle(self, busy: list[Session]) -> None:
        """A client's current `.fig` stays open once edited, since its steps can be undone only until it closes."""
        chosen = {client.document for client in list(self._clients.values())}
        current = [each for path, each in list(self._workspace.sessions.items()) if path in chosen]
        self._workspace.close_idle(
            [*busy, *(each for each in current if each in self._edited and not each.keeps_history)]
        )

    def _route(
        self, client: _Client, tool: Tool[..., Any], arguments: Mapping[str, Any]
    ) -> tuple[Session | None, Session | None]:
        """The client's current document, and the one that this call goes to."""
        workspace = self._workspace
        try:
            current = self._current_of(client)
        except OpenCoreError:  # Its file has gone since it was closed. The client must be able to open another.
            if tool.needs_document:
                raise
            current = None
        if current is None and tool.needs_document and not arguments.get(tool.document_parameter or ""):
            raise NotFoundError(self.how_to_open())
        with workspace.private_current(current):
            target = workspace.session_for(tool.name, arguments)
        if current is None and target is not None:
            client.choose(current := target)
        return current, target

    def _current_of(self, client: _Client) -> Session | None:
        document = client.document
        if not client.has_chosen and self._workspace.has_current:
            document = self._workspace.current.path or self._workspace.current
        return self._workspace.open(document, make_current=False) if isinstance(document, Path) else document

    def _run(
        self, call: Callable[[], Result], client: _Client, current: Session | None, cancelled: threading.Event
    ) -> Result:
        if cancelled.is_set():
            raise ToolError("The call was cancelled, and changed nothing.")
        with self._workspace.private_current(current):
            try:
                return call()
            finally:
                if (chosen := self._workspace.current if self._workspace.has_current else None) is not current:
                    client.choose(chosen)


def _waits(tool: Tool[..., Any], session: Session) -> bool:
    """Whether it follows the document's earlier calls. To leave a file for another, as `open_file` does, need not."""
    return tool.transactional or tool.mutates or tool.destructive or session.path is None
