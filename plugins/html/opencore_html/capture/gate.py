"""Answers every request of a page: from files under the root, from allowed origins, or not at all."""

from __future__ import annotations

import mimetypes
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from playwright.async_api import Error, Route

from opencore import FileError, RefusedError
from opencore.files import confine, read_bytes

FILES = "http://files.localhost"
"""Where the root appears to the page. The name is never looked up."""
OURS = "http://opencore.localhost"
"""Where the fonts that we lend to the page appear."""
_PORTS = {"http": 80, "https": 443}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript", ".svg": "image/svg+xml"}
_TAILWIND_SCRIPTS = ("//cdn.tailwindcss.com", "/@tailwindcss/browser")
_ASSET = re.compile(r"[^/]\.(?:css|m?js|svg|png|jpe?g|gif|webp|avif|woff2?|[ot]tf)$")
"""What a page may load from a hidden folder, such as a build tool's."""
_MOST_REDIRECTS = 10


def origin_of(url: str) -> tuple[str, str | None, int | None] | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or _PORTS.get(parts.scheme)
    return None


def is_allowed(url: str, origins: Iterable[str]) -> bool:
    origin = origin_of(url)
    return origin is not None and origin[0] in _PORTS and "\\" not in url and origin in map(origin_of, origins)


@dataclass(frozen=True)
class PageSource:
    """A page on a server, or else `markup`, which stands at `url` among the root's files."""

    url: str
    markup: bytes | None = None

    @classmethod
    def local(cls, markup: bytes, path: str = "index.html") -> PageSource:
        return cls(f"{FILES}/{quote(path)}", markup)


class Gate:
    def __init__(self, source: PageSource, root: Path, origins: tuple[str, ...], most_bytes: int) -> None:
        self._source, self._root, self._origins, self._room = source, root, origins, most_bytes
        self.lent: dict[str, tuple[bytes, str]] = {}
        self.loaded: dict[str, bytes] = {}
        """Images and fonts, by address."""
        self.blocked: dict[str, str] = {}
        self.lacks_style_sheet = False
        self.tailwind_script = ""
        self.requests = self.open_requests = 0
        self.has_opened = False
        self.moved_to = ""
        """Where the server redirected the page itself."""

    async def answer(self, route: Route) -> None:
        request = route.request
        self.requests += 1
        self.open_requests += 1
        try:
            if request.is_navigation_request() and self.has_opened and not self._is_in_frame(route):
                self.block(request.url, "the page tried to go there")
                await route.fulfill(status=204)  # The browser stays where it is.
            elif reason := await self._serve(route):
                self.block(request.url, reason)
                self.lacks_style_sheet |= request.resource_type == "stylesheet" and not _is_optional(request.url)
                await route.abort("blockedbyclient")
        except Error:  # The page has been closed.
            pass
        finally:
            self.open_requests -= 1

    def lend(self, url: str, body: bytes, kind: str) -> str:
        """Answer this address with content of ours."""
        self.lent[url] = body, kind
        return url

    def block(self, url: str, reason: str) -> None:
        if not url.endswith("/favicon.ico"):
            self.blocked.setdefault(url.removeprefix(f"{FILES}/"), reason)

    @staticmethod
    def _is_in_frame(route: Route) -> bool:
        with suppress(Error):  # A popup has no frame yet.
            return route.request.frame.parent_frame is not None
        return False

    async def _serve(self, route: Route) -> str | None:
        """Fulfil the request, or give the reason not to."""
        request, markup = route.request, self._source.markup
        url, is_page = request.url, request.is_navigation_request() and not self.has_opened
        self.has_opened |= is_page
        if is_page and markup is not None:
            return await self._send(route, markup, _html_type(markup))
        if url in self.lent:
            return await self._send(route, *self.lent[url])
        if url.startswith(f"{FILES}/") and markup is not None:
            return await self._serve_file(route)
        if is_allowed(url, self._origins):
            if markup is not None and request.method != "GET":
                return "a file may only read from a server"
            return await self._forward(route, is_page)
        if request.resource_type == "script" and any(part in url for part in _TAILWIND_SCRIPTS):
            self.tailwind_script = url
            return await self._send(route, b"globalThis.tailwind = {}", _TYPES[".js"])
        return "its origin is not in allowed_origins"

    async def _serve_file(self, route: Route) -> str | None:
        name = unquote(urlsplit(route.request.url).path).lstrip("/")
        if any(part.startswith(".") for part in re.split(r"[/\\]", name)) and not _ASSET.search(name):
            return "it is a hidden file"
        # A built site names its files from its own folder, as /assets/app.css.
        for folder in (Path(), *Path(unquote(urlsplit(self._source.url).path).lstrip("/")).parents):
            try:
                path = confine(self._root, folder / name)
                if path.is_file():
                    if path.stat().st_size > self._room:
                        return "it is beyond plugin.html.resource_bytes"
                    kind = _TYPES.get(path.suffix.lower()) or mimetypes.guess_type(path.name)[0] or ""
                    return await self._send(route, read_bytes(path), kind or "application/octet-stream")
            except RefusedError:
                return "it is outside the root"
            except FileError:
                return "it cannot be read"
        return "there is no such file under the root"

    async def _forward(self, route: Route, is_page: bool) -> str | None:
        """Redirects are followed here, so that each address is checked."""
        url = route.request.url
        for _ in range(_MOST_REDIRECTS):
            try:
                response = await route.fetch(url=url, max_redirects=0)
            except Error:
                return "its server does not answer"
            if not (300 <= response.status < 400 and "location" in response.headers):
                if response.status >= 400 and route.request.resource_type not in ("fetch", "xhr"):
                    return f"its server answers {response.status}"
                if not self._take(route, await response.body()):
                    return "it is beyond plugin.html.resource_bytes"
                await route.fulfill(response=response)
                return None
            url = urljoin(url, response.headers["location"])
            if not is_allowed(url, self._origins):
                return f"it redirects to {url}, which is not in allowed_origins"
            if is_page:  # Its relative addresses start from the new one, so it is opened again there.
                self.moved_to, self.has_opened = url, False
                return await self._send(route, b"", "text/html")
        return "it redirects without end"

    def _take(self, route: Route, body: bytes) -> bool:
        if len(body) > self._room:
            return False
        self._room -= len(body)
        if route.request.resource_type in ("image", "font"):
            self.loaded[route.request.url] = body
        return True

    async def _send(self, route: Route, body: bytes, kind: str) -> str | None:
        if not self._take(route, body):
            return "it is beyond plugin.html.resource_bytes"
        shared = {"Access-Control-Allow-Origin": "*"} if route.request.url in self.lent else {}
        await route.fulfill(body=body, content_type=kind, headers=shared)
        return None


def _html_type(markup: bytes) -> str:
    """What is not UTF-8 is left to the browser, which reads a byte-order mark or a `meta` tag."""
    return "text/html; charset=utf-8" if markup.decode(errors="ignore").encode() == markup else "text/html"


def _is_optional(url: str) -> bool:
    """Whether a missing style sheet says nothing about which framework the page's classes are from."""
    return any(word in url.lower() for word in ("font", "icon", "tailwind"))
