"""One headless browser for the process, started on first need and kept warm."""

from __future__ import annotations

import asyncio
import atexit
import os
import shutil
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any, TypeVar

from playwright.async_api import Browser as Chromium
from playwright.async_api import BrowserContext, Error, Playwright, async_playwright

from opencore import LimitError, NotInstalledError, ToolError
from opencore_html.settings import HtmlSettings

T = TypeVar("T")

_COMMANDS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "chrome")
_MAC_APPS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_PROGRAMS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
_ARGUMENTS = (
    # The browser itself reaches no host, by name or by number. Every request is answered by the gate.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
    # Unhinted glyphs have the widths that they have in a design.
    "--font-render-hinting=none",
    "--js-flags=--max-old-space-size=1024",
)
_NO_PEER_CONNECTIONS = "delete globalThis.RTCPeerConnection; delete globalThis.webkitRTCPeerConnection"
_POLL_SECONDS = 0.1
_CLOSING_SECONDS = 10


def find_browser(settings: HtmlSettings) -> str:
    if settings.browser:
        if found := shutil.which(str(Path(settings.browser).expanduser())):
            return found
        raise NotInstalledError(f"There is no program {settings.browser}. Correct the setting plugin.html.browser.")
    places = [
        Path(folder, f"{app}.app/Contents/MacOS/{app}")
        for folder in ("/Applications", Path.home() / "Applications")
        for app in _MAC_APPS
    ]
    for variable in ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"):
        places += [Path(os.environ[variable], each) for each in _WINDOWS_PROGRAMS if variable in os.environ]
    for candidate in (*_COMMANDS, *map(str, places)):
        if found := shutil.which(candidate):
            return found
    raise NotInstalledError(
        "Importing HTML needs Chrome, Edge or Chromium, and none was found. Install one from google.com/chrome, "
        "or with `apt install chromium` or `brew install --cask google-chrome`. If it is in an unusual place, name "
        "it in the setting plugin.html.browser."
    )


class Browser:
    """Playwright's objects belong to one thread, so all work is handed to a loop of its own."""

    def __init__(self, settings: HtmlSettings) -> None:
        self.settings = settings
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loop_lock = Lock()
        self._launching = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None

    def run(self, work: Callable[[BrowserContext], Awaitable[T]], cancelled: Event | None = None, **options: Any) -> T:
        """Do `work` in a new profile with these options of Playwright's, within the time limit."""
        program = find_browser(self.settings)
        future = asyncio.run_coroutine_threadsafe(self._run(program, work, options), self._running_loop())
        try:
            while not wait([future], _POLL_SECONDS).done:
                if cancelled and cancelled.is_set():
                    raise ToolError("The import was cancelled.")
            return future.result()
        finally:
            future.cancel()

    def close(self) -> None:
        with self._loop_lock:
            loop, self._loop = self._loop, None
        if loop is not None:
            atexit.unregister(self.close)
            with suppress(Error, TimeoutError):
                asyncio.run_coroutine_threadsafe(self._stop(), loop).result(_CLOSING_SECONDS)
            loop.call_soon_threadsafe(loop.stop)

    def _running_loop(self) -> asyncio.AbstractEventLoop:
        with self._loop_lock:
            if self._loop is None:
                self._loop, self._launching = asyncio.new_event_loop(), asyncio.Lock()
                Thread(target=self._loop.run_forever, name="opencore-html", daemon=True).start()
                atexit.register(self.close)
            return self._loop

    async def _launched(self, program: str) -> Chromium:
        async with self._launching:
            if self._chromium is None or not self._chromium.is_connected():
                self._playwright = self._playwright or await async_playwright().start()
                is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium has no sandbox for root.
                try:
                    self._chromium = await self._playwright.chromium.launch(
                        executable_path=program, args=_ARGUMENTS, chromium_sandbox=self.settings.sandbox and not is_root
                    )
                except Error as error:
                    raise ToolError(
                        f"{program} did not start: {error.message.splitlines()[0]}. Name another browser in "
                        "plugin.html.browser. Where a container forbids its sandbox, set plugin.html.sandbox = false."
                    ) from None
            return self._chromium

    async def _run(self, program: str, work: Callable[[BrowserContext], Awaitable[T]], options: dict[str, Any]) -> T:
        chromium = await self._launched(program)
        context = await chromium.new_context(
            service_workers="block", accept_downloads=False, bypass_csp=True, reduced_motion="reduce", **options
        )
        context.set_default_timeout(0)
        started = time.monotonic()
        try:
            await context.add_init_script(_NO_PEER_CONNECTIONS)
            return await asyncio.wait_for(work(context), self.settings.seconds)
        except TimeoutError:
            raise LimitError(
                f"The page was not ready after {time.monotonic() - started:.0f} s. Look for a script that never ends, "
                "or raise plugin.html.seconds."
            ) from None
        except Error as error:
            raise ToolError(
                f"The browser failed on this page: {error.message.splitlines()[0]}. "
                "Look for a script that leaves the page or exhausts its memory."
            ) from None
        finally:
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(context.close(), _CLOSING_SECONDS)

    async def _stop(self) -> None:
        chromium, playwright, self._chromium, self._playwright = self._chromium, self._playwright, None, None
        if chromium:
            await chromium.close()
        if playwright:
            await playwright.stop()
