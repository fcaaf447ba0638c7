"""Serves a turn's tools to another program, through the `mcp` adapter, on loopback and behind a token."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from opencore import Limits, Registry, Tool, ToolContext, ToolError, Workspace, hookimpl
from opencore.serving import LOOPBACK, LocalGuard, listen
from opencore_ai.turn import Turn


class _TurnTool(Tool[..., Any]):
    """Hands its call to the turn, which validates it, runs it on the draft and reports it."""

    def __init__(self, turn: Turn, definition: dict[str, Any]) -> None:
        def forward(ctx: ToolContext, arguments: Mapping[str, Any]) -> str:
            reply = turn.call_blocking(self.name, dict(arguments))
            if not reply.ok:
                raise ToolError(reply.text)
            ctx.attachments += reply.images
            return reply.text

        vars(self).update(vars(turn.toolbox.tools[definition["name"]]))
        self.function, self.injected, self.document_parameter = forward, ("ctx",), None
        self.needs_document = self.transactional = self.writes_files = False
        self._schema: dict[str, Any] = definition["input_schema"]

    @property
    def input_schema(self) -> dict[str, Any]:
        return self._schema

    def validate(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return {"arguments": arguments}


def make_server(turn: Turn) -> Any:
    """An MCP server whose registry holds the turn's tools and nothing else."""

    class TurnTools:
        @hookimpl
        def opencore_tools(self) -> list[Tool[..., Any]]:
            return [_TurnTool(turn, each) for each in turn.tools]

    registry = turn.draft.registry
    only_ours = Registry(replace(registry.settings, plugins=()), {"turn": TurnTools()})
    workspace = Workspace(turn.draft.workspace.root, registry=only_ours)
    server = registry.require("adapters", "mcp").load()(workspace, tools=only_ours.toolset())
    server.instructions = None  # They speak of files and saving, which a proposal has none of.
    return server


@asynccontextmanager
async def serving(server: Any, limits: Limits) -> AsyncIterator[dict[str, Any]]:
    """Yields the server's entry for a client's `mcpServers`."""
    import uvicorn  # It comes with the mcp plugin.

    with listen() as listener:
        guard = LocalGuard(listener.getsockname()[1], limits=limits)
        app = guard.protect(
            server.streamable_http_app(
                json_response=True, stateless_http=True, max_request_body_size=limits.request_bytes
            )
        )
        http = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        task = asyncio.create_task(http.serve([listener]))
        try:
            url = f"http://{LOOPBACK}:{guard.port}/mcp"
            yield {"type": "http", "url": url, "headers": {"Authorization": f"Bearer {guard.token}"}}
        finally:
            http.should_exit = True
            await task
