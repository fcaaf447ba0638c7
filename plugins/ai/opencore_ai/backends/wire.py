"""The HTTP client under a provider's own. It sees what really goes out and comes in."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Callable

import httpx2
from pydantic_ai.models import create_async_httpx2_client

from opencore_ai.providers import Route

_OPENAI_IDS = ("openai-organization", "openai-project")


class Wire:
    def __init__(self, route: Route, on_bytes: Callable[[], None]) -> None:
        self._route, self._on_bytes = route, on_bytes
        self.client = create_async_httpx2_client()
        self.client.event_hooks["request"].append(self._sending)
        self.client.event_hooks["response"].append(self._receiving)
        self.wrong_type = ""
        """The type of the latest reply, if it claimed success and is no stream. Some servers only mislabel theirs."""

    async def _sending(self, request: httpx2.Request) -> None:
        self.wrong_type = ""
        if self._route.provider.borrows_openai_client:
            _drop_openai_headers(request.headers, self._route.key)

    async def _receiving(self, response: httpx2.Response) -> None:
        type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
        if response.is_success and type != "text/event-stream":
            self.wrong_type = type or "a reply of no type"
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _ReportingStream(response.stream, self._on_bytes)
        self._on_bytes()


def _drop_openai_headers(headers: httpx2.Headers, key: str) -> None:
    """OpenAI's client adds these from the environment, whichever server it talks to."""
    for name in _OPENAI_IDS:
        headers.pop(name, None)
    for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines():
        name, _, value = (part.strip() for part in line.partition(":"))
        if value and value in headers.get(name, ""):
            del headers[name]
    headers.setdefault("authorization", f"Bearer {key}")


class _ReportingStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, on_bytes: Callable[[], None]) -> None:
        self._stream, self._on_bytes = stream, on_bytes

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._on_bytes()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
