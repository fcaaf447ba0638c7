"""One import: captures the page at each width, and adds a frame for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextvars import ContextVar
from functools import partial
from math import ceil
from typing import Any

from opencore import FigmaAPI, InvalidValueError, Node, ToolContext, ToolError
from opencore.prerequisites import require, will_repeat
from opencore_html.capture.loading import Job
from opencore_html.capture.measuring import capture
from opencore_html.convert.assets import Assets
from opencore_html.convert.checking import Checker
from opencore_html.convert.names import short
from opencore_html.convert.tokens import TokenBinder
from opencore_html.convert.tree import TreeBuilder
from opencore_html.convert.writing import Writer
from opencore_html.page import Page

SPACING = 100
_MOST_LISTED = 20
_MOST_CAUSES = 3
_captured: ContextVar[tuple[str, list[Page]] | None] = ContextVar("captured", default=None)
"""From the work that a call asked for to its next attempt."""


def captured_pages(ctx: ToolContext, job: Job, widths: Sequence[int], height: int) -> list[Page]:
    """The browser works while the document is unlocked, so that others need not wait for a slow page."""
    key = f"html {hash((job.source, job.selector, job.dark, job.css, job.theme, job.uses_tailwind, *widths, height))}"

    def work() -> list[Page]:
        pages = []
        for index, width in enumerate(widths):
            ctx.progress(index, len(widths), f"Measuring the page at {width} px")
            options = {"viewport": {"width": width, "height": height}, "color_scheme": "dark" if job.dark else "light"}
            pages.append(ctx.service("html_browser").run(partial(capture, job=job), ctx.cancelled, **options))
        _captured.set((key, pages))
        return pages

    if not require(key, work):
        raise ToolError("The page is yet to be measured.")
    kept = _captured.get()
    return kept[1] if kept and kept[0] == key else work()


def add_frames(
    figma: FigmaAPI,
    pages: Sequence[Page],
    name: str,
    parent: Node | None,
    place: tuple[float | None, float | None],
    *,
    dark: bool,
) -> dict[str, Any]:
    x, y = _free_place(parent or figma.current_page)
    x, y = x if place[0] is None else place[0], y if place[1] is None else place[1]
    frames = []
    for page in pages:
        frame = _convert(figma, page, parent, dark)
        frame.name = short(name or frame.name) + (f" {page.viewport.width:g}" if len(pages) > 1 else "")
        if not frame.in_flow:
            frame.x, frame.y = x, y
        elif place != (None, None):
            figma.document.warn("The parent's auto layout places the frame, so x and y were not used.")
        x += ceil(frame.width) + SPACING
        frames.append(
            frame.summary()
            | {"width": frame.width, "height": frame.height, "layers": sum(1 for _ in frame.record.subtree())}
        )
    if not will_repeat():
        _captured.set(None)
    report = frames[0] | ({"siblings": frames[1:]} if len(frames) > 1 else {})
    return report | _blocked(figma, {url: reason for page in pages for url, reason in page.blocked.items()})


def _convert(figma: FigmaAPI, page: Page, parent: Node | None, dark: bool) -> Node:
    assets, warn = Assets(figma, page), figma.document.warn
    root = TreeBuilder(assets, dark=dark).build()
    if page.root.tag == "html" and not root.children and not root.overlays and len(root.look["fills"]) == 1:
        raise InvalidValueError(_why_empty(page))
    writer = Writer(figma, root)
    frame = writer.write(parent)
    Checker(writer).reconcile()
    writer.apply_transforms()
    tokens = TokenBinder(figma, page.root, frame, dark=dark)
    for box, record in writer.records.items():
        tokens.bind(box, record)
    for warning in page.warnings:
        warn(warning)
    if replaced := ", ".join(f"{used} for {wanted}" for wanted, used in assets.fonts.replaced.items()):
        warn(f"The browser lacks some of the page's fonts, and used {replaced}. Install them for a closer match.")
    if tokens.differing:
        names = ", ".join(tokens.differing[:_MOST_LISTED])
        warn(f"The design's variables have other values than the page for {names}. The layers follow the design.")
    return frame


def _why_empty(page: Page) -> str:
    lacking = [f"{url[:200]} was not loaded: {reason}." for url, reason in page.blocked.items()][:_MOST_CAUSES]
    advice = lacking or ["Check that it has content, and that no style hides it."]
    return " ".join([f"The page shows nothing at {page.viewport.width:g} px, so nothing was imported.", *advice])


def _free_place(parent: Node) -> tuple[float, float]:
    """To the right of all else on a page."""
    boxes = [child.bounds for child in parent.children] if parent.kind == "PAGE" else []
    if not boxes:
        return 0, 0
    return ceil(max(box[0] + box[2] for box in boxes)) + SPACING, round(min(box[1] for box in boxes))


def _blocked(figma: FigmaAPI, blocked: dict[str, str]) -> dict[str, Any]:
    if not blocked:
        return {}
    by_reason = defaultdict(list)
    for url, reason in blocked.items():
        by_reason[reason].append(url[:200])
    figma.document.warn(f"{len(blocked)} of the page's resources were not loaded. `blocked` says which, and why.")
    for urls in by_reason.values():
        if len(urls) > _MOST_LISTED:
            urls[_MOST_LISTED:] = [f"and {len(urls) - _MOST_LISTED} more"]
    return {"blocked": dict(list(by_reason.items())[:_MOST_LISTED])}
