"""Serves an MCP server over stdio, or over streamable HTTP on loopback."""

from __future__ import annotations

import signal
import socket
import sys
from contextlib import redirect_stdout
from typing import Any

import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server

from opencore.serving import LocalGuard


def serve_stdio(server: Server[Any]) -> None:
    """While this runs, the SDK sends whatever else is written to stdout to stderr."""

    async def serve() -> None:
        async with stdio_server() as (reader, writer):
            sys.stdout.flush()  # Left in the buffer, a plugin's print would reach the client at exit.
            with redirect_stdout(sys.stderr):
                await server.run(reader, writer, server.create_initialization_options())

    # The SDK's read of stdin cannot be interrupted. Dying is safe, since every write is atomic.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(serve)


def serve_http(server: Server[Any], listener: socket.socket, guard: LocalGuard) -> None:
    import uvicorn

    app = guard.protect(server.streamable_http_app(max_request_body_size=guard.limits.request_bytes))
    # An access log would hold the token of a client that sends it in the URL.
    config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run(sockets=[listener])
