"""The rules for a local server: loopback only, a token, checks of `Host` and `Origin`, and a limit on size."""

from __future__ import annotations

import secrets
import socket
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs

from opencore.errors import LimitError, OpenCoreError
from opencore.settings import Limits, check_size

LOOPBACK = "127.0.0.1"

_Message = MutableMapping[str, Any]
_App = Callable[[_Message, Callable[[], Awaitable[_Message]], Callable[[_Message], Awaitable[None]]], Awaitable[None]]


def listen(port: int = 0) -> socket.socket:
    """A listening socket on loopback. Port 0 takes a free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise OpenCoreError(f"Cannot listen on port {port}: {error}. Choose another, or 0 for any.") from None


def idle_check_seconds(limits: Limits) -> float:
    """How often a server calls `Workspace.close_idle`."""
    return min(60, limits.idle_seconds / 2)


@dataclass(frozen=True)
class LocalGuard:
    port: int
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    limits: Limits = field(default_factory=Limits)

    def refusal(self, headers: Mapping[str, str], query: str = "") -> tuple[int, str] | None:
        """The status and the reason to refuse a request with, given its lower-case headers."""
        hosts = {f"{name}:{self.port}" for name in (LOOPBACK, "localhost", "[::1]")}
        if headers.get("host", "").lower() not in hosts:
            return 403, f"Wrong Host header. Connect to http://{LOOPBACK}:{self.port}."
        if "origin" in headers and headers["origin"].lower() not in {f"http://{host}" for host in hosts}:
            return 403, "Requests from other web origins are refused."
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        given = bearer.strip() if scheme.lower() == "bearer" else parse_qs(query).get("token", [""])[0]
        if not secrets.compare_digest(given.encode(), self.token.encode()):
            return (
                401,
                "The token is missing or wrong. Send the one that the server printed: Authorization: Bearer TOKEN.",
            )
        length = headers.get("content-length", "")
        return self._size_refusal(int(length)) if length.isdecimal() else None

    def _size_refusal(self, size: int) -> tuple[int, str] | None:
        try:
            check_size("The request", size, self.limits, "request_bytes")
        except LimitError as error:
            return 413, str(error)
        return None

    def protect(self, app: _App) -> _App:
        """Wrap an ASGI application."""

        async def guarded(scope: _Message, receive: Any, send: Any) -> None:
            refusal = None
            if scope["type"] != "lifespan":
                headers = {key.decode("latin-1").lower(): value.decode("latin-1") for key, value in scope["headers"]}
                refusal = self.refusal(headers, scope.get("query_string", b"").decode("latin-1"))
            if refusal is None and scope["type"] == "http":
                await self._counting(app, scope, receive, send)
            elif refusal is None:
                await app(scope, receive, send)
            elif scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await _refuse(send, *refusal)

        return guarded

    async def _counting(self, app: _App, scope: _Message, receive: Any, send: Any) -> None:
        """A body that comes in chunks states no length beforehand."""
        size, is_answered, is_refused = 0, False, False

        async def counted_receive() -> _Message:
            nonlocal size, is_refused
            message: _Message = await receive()
            size += len(message.get("body", b""))
            if not (refusal := self._size_refusal(size)):
                return message
            if not (is_answered or is_refused):
                is_refused = True
                await _refuse(send, *refusal)
            return {"type": "http.disconnect"}

        async def send_unless_refused(message: _Message) -> None:
            nonlocal is_answered
            if not is_refused:
                is_answered = True
                await send(message)

        await app(scope, counted_receive, send_unless_refused)


async def _refuse(send: Any, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    if status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
