"""Runs calls off the event loop, in the order of their arrival."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from typing import Any

import anyio
import anyio.to_thread

from opencore import NotFoundError, RefusedError, Result, Session, Tool, ToolError, Workspace


class Calls:
    """Calls take turns, since one may open the file or make the node that the next is about."""

    def __init__(self, workspace: Workspace, tools: Sequence[Tool[..., Any]]) -> None:
        self._workspace = workspace
        self._tools = {tool.name: tool for tool in tools}
        self.offered = [tool for tool in self._tools.values() if not (tool.mutates and workspace.read_only)]
        self._queue = anyio.Lock()
        self._running = threading.Lock()
        """Held until a call has really ended, which for a cancelled one is after it leaves the queue."""
        self._documents: dict[str, Session] = {}
        self._last_actor = ""

    async def run(self, name: str, arguments: Mapping[str, Any], actor: str) -> Result:
        cancelled = threading.Event()
        async with self._queue:
            try:
                return await anyio.to_thread.run_sync(
                    self._run, name, arguments, actor, cancelled, abandon_on_cancel=True
                )
            except anyio.get_cancelled_exc_class():
                cancelled.set()
                raise

    def how_to_open(self) -> str:
        ways = [f"call {tool.name}" for tool in self.offered if tool.name in ("open_file", "new_document")]
        ways += {f"pass a path as {each.document_parameter}" for each in self.offered if each.document_parameter}
        return f"No document is open: {', or '.join(ways) or 'start the server with a file'}."

    def _run(self, name: str, arguments: Mapping[str, Any], actor: str, cancelled: threading.Event) -> Result:
        workspace = self._workspace
        tool = self._tools.get(name) or workspace.registry.tool(name)
        if name not in self._tools:
            raise RefusedError(f"{name} is installed, but this server does not offer it. Use a tool that it lists.")
        with self._running:
            if cancelled.is_set():
                raise ToolError("The call was cancelled, and changed nothing.")
            self._return_to_document(actor)
            if not workspace.has_current and tool.needs_document and not arguments.get(tool.document_parameter or ""):
                raise NotFoundError(self.how_to_open())
            try:
                return workspace.call(name, arguments, actor=actor, cancelled=cancelled)
            finally:
                if workspace.has_current:
                    self._documents[actor] = workspace.current

    def _return_to_document(self, actor: str) -> None:
        """One client's `open_file` must not send another client's edits to that file."""
        own = self._documents.get(actor)
        if own and actor != self._last_actor and (own.path is None or own in self._workspace.sessions.values()):
            self._workspace.current = own
        self._last_actor = actor
