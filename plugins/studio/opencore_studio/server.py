"""Serves the page's files on loopback, and carries its messages over a WebSocket."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from contextlib import closing, suppress
from typing import Any
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from opencore.serving import LOOPBACK, LocalGuard
from opencore_studio.studio import Studio

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
# The player is a page of its own with its script inline. The sandbox keeps it from the studio's origin and socket.
_PLAYER_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:; "
    "frame-ancestors 'self'; sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox"
)


def address(guard: LocalGuard) -> str:
    """The token is a folder, so that every relative URL carries it. A cookie would reach other ports too."""
    return f"http://{LOOPBACK}:{guard.port}/{guard.token}/"


def make_server(studio: Studio, guard: LocalGuard) -> uvicorn.Server:
    config = uvicorn.Config(
        _application(studio, guard),
        log_level="error",
        access_log=False,  # It would hold the token.
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=guard.limits.request_bytes,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def _application(studio: Studio, guard: LocalGuard) -> ASGIApp:
    async def socket(websocket: WebSocket) -> None:
        await _carry(websocket, studio)

    async def no_socket(websocket: WebSocket) -> None:
        await websocket.close(1008)

    async def prototype(request: Request) -> HTMLResponse:
        return HTMLResponse(studio.prototype, headers={"content-security-policy": _PLAYER_POLICY})

    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say text/plain, which no module runs as.
    routes = [
        WebSocketRoute("/socket", socket),
        WebSocketRoute("/{other:path}", no_socket),
        Route("/prototype", prototype),
        Mount("/", StaticFiles(directory=Studio.assets, html=True)),
    ]
    guarded = guard.protect(Starlette(routes=[Mount(f"/{guard.token}", routes=routes)]))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({name: value for name, value in _HEADERS.items() if name not in headers})
            await send(message)

        query = urlencode({"token": scope["path"].removeprefix("/").partition("/")[0]})
        await guarded({**scope, "query_string": query.encode()}, receive, send_with_headers)

    return application


async def _carry(websocket: WebSocket, studio: Studio) -> None:
    loop, outbox = asyncio.get_running_loop(), asyncio.Queue[str]()

    def post(message: dict[str, Any]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(outbox.put_nowait, json.dumps(message))

    async def deliver() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await websocket.send_text(await outbox.get())

    await websocket.accept()
    delivery = asyncio.create_task(deliver())
    try:
        with closing(studio.connect(post)) as view:
            while (frame := await websocket.receive())["type"] == "websocket.receive":
                view.receive(_decoded(frame.get("text") or ""))
    finally:
        delivery.cancel()


def _decoded(text: str) -> Any:
    """What is not JSON goes on as it is, and the view refuses it like any other malformed request."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
