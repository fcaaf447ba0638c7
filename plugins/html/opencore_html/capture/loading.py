"""Opens a page, and gives it the styles and fonts that it would have on the web."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from playwright.async_api import BrowserContext, CDPSession, Error
from playwright.async_api import Page as Tab

from opencore import LimitError, ToolError
from opencore.document import style_name
from opencore.files import read_bytes
from opencore.protocols import DownloadError
from opencore.services import TextEngine
from opencore_html.capture import tailwind
from opencore_html.capture.gate import FILES, OURS, Gate, PageSource
from opencore_html.settings import HtmlSettings

_SCRIPT = Path(__file__).with_name("page.js")
_QUIET_SECONDS = 0.15
_MOST_QUIET_WAITS = 30
_CHART_SECONDS = 1.0
"""Charts draw themselves in about this long."""
_MOST_REDIRECTS = 10
_MOST_FAMILIES = 12
_HAS_SANS_SERIF = """() => {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const width = (next) => ((context.font = `50px sans-serif, ${next}`), context.measureText("mwil0 Q").width);
  return width("monospace") === width("serif");
}"""
_FONT_HOSTS = ("fonts.googleapis.com", "fonts.bunny.net")
_TAILWIND_CONFIG = "JSON.stringify(globalThis.tailwind?.config ?? {})"


@dataclass(frozen=True)
class Job:
    """What to capture, and what may be used for it."""

    source: PageSource
    root: Path
    settings: HtmlSettings
    text: TextEngine
    tailwind_package: Callable[[], Path]
    css: tailwind.Theme
    theme: tailwind.Theme
    origins: tuple[str, ...] = ()
    selector: str | None = None
    dark: bool = False
    uses_tailwind: bool | None = None
    """None leaves it to the page's classes."""


@dataclass
class LoadedPage:
    tab: Tab
    protocol: CDPSession
    gate: Gate
    world: int = 0
    font_addresses: dict[str, list[str]] = field(default_factory=dict)
    """Of the web fonts in use, by the family that their files name."""
    warnings: list[str] = field(default_factory=list)

    async def call(self, function: str, *arguments: Any) -> Any:
        """Run a function of page.js."""
        return json.loads(
            await self.evaluate(f"(async () => JSON.stringify(await {function}(...{json.dumps(arguments)}) ?? null))()")
        )

    async def evaluate(self, code: str) -> Any:
        options = {"expression": code, "contextId": self.world, "awaitPromise": True, "returnByValue": True}
        reply = await self.protocol.send("Runtime.evaluate", options)
        if failure := reply.get("exceptionDetails"):
            raise Error(failure.get("exception", {}).get("description", failure["text"]))
        return reply["result"].get("value")

    def note_font(self, event: dict[str, Any]) -> None:
        if (font := event.get("font")) and font["src"] not in self.gate.lent:
            self.font_addresses.setdefault(font["platformFontFamily"], []).append(font["src"])


async def load(context: BrowserContext, job: Job) -> LoadedPage:
    gate = Gate(job.source, job.root, job.origins, job.settings.resource_bytes)
    await context.route("**/*", gate.answer)
    tab = await context.new_page()
    tab.on("websocket", lambda socket: gate.block(socket.url, "pages get no sockets"))
    page = LoadedPage(tab, await context.new_cdp_session(tab), gate)
    page.protocol.on("CSS.fontsUpdated", page.note_font)
    await page.protocol.send("DOM.enable")
    await page.protocol.send("CSS.enable")
    await _find_sans_serif(page)
    await _open(page, job.source.url)
    frame = (await page.protocol.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
    page.world = (await page.protocol.send("Page.createIsolatedWorld", {"frameId": frame}))["executionContextId"]
    await page.evaluate(_SCRIPT.read_text(encoding="utf-8"))
    survey = await _survey(page, job)
    if survey["hasScripts"]:
        await _quiet(gate)
        survey = await _survey(page, job)
    await _add_styles(context, page, job, survey)
    await _lend_fonts(page, job.text)
    if survey["hasScripts"]:
        await page.call("scrollThrough")
        await asyncio.sleep(_CHART_SECONDS if survey["hasCanvas"] else 0)
    await _quiet(gate, 0.01)
    await page.call("comeToRest")
    return page


async def _open(page: LoadedPage, url: str) -> None:
    for _ in range(_MOST_REDIRECTS):
        page.gate.moved_to = ""
        try:
            await page.tab.goto(url, wait_until="commit")
        except Error:
            if reason := next(iter(page.gate.blocked.values()), None):
                raise ToolError(f"{url} was not loaded: {reason}. Check the address, and start the server.") from None
            raise
        if not page.gate.moved_to:
            # A script that tries to leave the page stops its load event.
            await page.tab.wait_for_function("document.readyState === 'complete'", polling=20)
            return
        url = page.gate.moved_to
    raise ToolError(f"{url} redirects without end. Give the address of the page itself.")


async def _survey(page: LoadedPage, job: Job) -> dict[str, Any]:
    survey: dict[str, Any] = await page.call("survey")
    if survey["count"] > job.settings.elements:
        raise LimitError(
            f"The page has {survey['count']:,} elements, and the limit is {job.settings.elements:,}. "
            "Split it, or raise plugin.html.elements."
        )
    return survey


async def _quiet(gate: Gate, seconds: float = _QUIET_SECONDS) -> None:
    """Wait until the page has stopped asking for things, but not for a page that never does."""
    for _ in range(_MOST_QUIET_WAITS):
        before = gate.requests
        await asyncio.sleep(_QUIET_SECONDS if gate.open_requests else seconds)
        if not gate.open_requests and gate.requests == before:
            return


async def _add_styles(context: BrowserContext, page: LoadedPage, job: Job, survey: dict[str, Any]) -> None:
    gate, theme = page.gate, job.theme
    inline = survey["tailwindCss"]
    if job.css.css and not tailwind.has_directives(job.css.css):
        path = PurePosixPath(job.css.folder, "extra.opencore.css")  # Its own URLs start at its folder.
        url = f"{FILES}/{quote(path.as_posix())}"
        await page.call(
            "linkStyleSheet", gate.lend(url, job.css.css.encode(errors="replace"), "text/css; charset=utf-8")
        )
        survey = await _survey(page, job)
    else:
        inline += job.css.css
        if job.css.folder and not theme.folder:
            theme = job.css._replace(css=theme.css)
    guessed = not gate.lacks_style_sheet and tailwind.lacks_styles(survey["classes"], survey["styledClasses"])
    if job.uses_tailwind or (job.uses_tailwind is None and (gate.tailwind_script or inline or guessed)):
        config = await page.tab.evaluate(_TAILWIND_CONFIG) if "cdn.tailwindcss.com" in gate.tailwind_script else None
        try:
            package = await asyncio.to_thread(job.tailwind_package)
        except DownloadError as error:
            raise type(error)(f"The page needs Tailwind: {error} To do without, set tailwind to false.") from None
        theme = theme._replace(css=f"{theme.css}\n{inline}")
        compiled = await tailwind.compile_classes(context, package, theme, survey["classes"], config)
        await page.call("addStyleSheet", compiled.css)
        if compiled.skipped:
            page.warnings.append(
                f"Tailwind went on without {', '.join(dict.fromkeys(compiled.skipped))}: only CSS files under the root "
                "are loaded. To use them, build the project's CSS and link it from the page."
            )
        await _quiet(gate, 0.05)
    if job.dark:
        await page.call("useDarkTheme")


async def _find_sans_serif(page: LoadedPage) -> None:
    """Without Arial or its like, `sans-serif` means no font, and the emoji font after it would draw the digits."""
    if not await page.tab.evaluate(_HAS_SANS_SERIF):
        await page.protocol.send("Page.setFontFamilies", {"fontFamilies": {"sansSerif": "sans"}})


async def _lend_fonts(page: LoadedPage, engine: TextEngine) -> None:
    """The browser gets the fonts that the design will have, so that both break lines alike."""
    links = {url: _linked_families(url) for url in page.gate.blocked if urlsplit(url).hostname in _FONT_HOSTS}
    wanted = await page.call("missingFonts", [family for families in links.values() for family in families])
    families = list(dict.fromkeys(family for family, _, _ in wanted))[:_MOST_FAMILIES]
    fonts = []
    for family, weight, italic in dict.fromkeys(map(tuple, wanted)):
        if family in families and (path := await asyncio.to_thread(_font_file, engine, family, weight, italic)):
            url = page.gate.lend(f"{OURS}/{len(page.gate.lent)}", read_bytes(path), "font/ttf")
            fonts.append([family, weight, italic, url])
    await page.call("addFonts", fonts)
    lacking = set(families) - {font[0] for font in fonts}
    for url, linked in links.items():
        if linked and lacking.isdisjoint(linked):
            del page.gate.blocked[url]


def _font_file(engine: TextEngine, family: str, weight: float, italic: bool) -> Path | None:
    style = style_name(weight, italic)
    engine.request(family, style)
    return Path(engine.face(family, style).path) if engine.styles(family) else None


def _linked_families(url: str) -> list[str]:
    values = parse_qs(urlsplit(url).query).get("family", [])
    return [family.partition(":")[0] for value in values for family in value.split("|")]
