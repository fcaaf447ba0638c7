"""Measures a loaded page."""

from __future__ import annotations

import asyncio
import json
import re
from typing import Any

from playwright.async_api import BrowserContext

from opencore import InvalidValueError, LimitError
from opencore.errors import show
from opencore_html.capture import pictures
from opencore_html.capture.loading import Job, LoadedPage, load
from opencore_html.capture.screenshots import take_pictures
from opencore_html.capture.snapshot import KEY, STYLES, read_snapshot
from opencore_html.page import TEXT, Element, Page, UsedFont, font_key
from opencore_html.rect import Rect

_OTHER_COLOR_SPACE = re.compile(r"color\((?!srgb )[a-z][\w-]+(?: [-\d.e]+| none){3}(?: / [\d.]+)?\)")


async def capture(context: BrowserContext, job: Job) -> Page:
    loaded = await load(context, job)
    # From here on the page's scripts would only move things between two measurements.
    await loaded.protocol.send("Emulation.setScriptExecutionDisabled", {"value": True})
    found = await loaded.call("describe", job.selector)
    if "error" in found:
        raise InvalidValueError(f"The selector {show(job.selector)} {found['error']}. Give one such as #pricing.")
    if len(found["described"]) > job.settings.elements:
        raise LimitError("The page's scripts keep adding elements. Stop them, or raise plugin.html.elements.")
    options = {"computedStyles": STYLES, "includePaintOrder": True}
    snapshot = await loaded.protocol.send("DOMSnapshot.captureSnapshot", options)
    described = await _in_srgb(loaded, snapshot["strings"], found["described"])
    html = read_snapshot(snapshot, described)
    root = next((each for each in html.walk() if each.attributes.get(KEY) == str(found["root"])), None)
    if root is None:
        raise InvalidValueError("Nothing of the page shows: its html element is hidden. Check its styles.")
    size, document = loaded.tab.viewport_size, snapshot["documents"][0]
    assert size is not None
    title = snapshot["strings"][document["title"]] if document["title"] >= 0 else ""
    page = Page(title, root, Rect(0, 0, size["width"], size["height"]), document["contentHeight"])
    for url in {url for element in html.walk() for url in pictures.image_addresses(element)}:
        if data := pictures.data_of(url, loaded.gate.loaded):
            page.images[url] = data
    await _name_fonts(loaded, page)
    await take_pictures(loaded, page)
    await _find_window_widths(loaded, page, described)
    page.blocked = loaded.gate.blocked
    page.warnings += loaded.warnings
    return page


async def _in_srgb(loaded: LoadedPage, strings: list[str], described: list[Any]) -> Any:
    """Converts wide-gamut colours in `strings`, and in a copy of `described`."""
    details = json.dumps(described)
    colors = list({color for text in (*strings, details) for color in _OTHER_COLOR_SPACE.findall(text)})
    if not colors:
        return described
    converted = dict(zip(colors, await loaded.call("inSrgb", colors), strict=True))
    *strings[:], details = (
        _OTHER_COLOR_SPACE.sub(lambda match: converted[match[0]], each) for each in (*strings, details)
    )
    return json.loads(details)


async def _find_window_widths(loaded: LoadedPage, page: Page, described: list[Any]) -> None:
    """Widths in `vw` compute to pixels. They follow the window as percentages do, and are noted as such."""
    if before := await loaded.call("fixedWidths"):
        await loaded.tab.set_viewport_size({"width": int(page.viewport.width) + 1, "height": int(page.viewport.height)})
        for key, width in (await loaded.call("fixedWidths")).items():
            if 0.01 < (share := width - before.get(key, width)) < 1.01 and "specified" in described[int(key)]:
                described[int(key)]["specified"]["width"] = f"{share:.0%}"


async def _name_fonts(loaded: LoadedPage, page: Page) -> None:
    send = loaded.protocol.send
    keys = list({font_key(style, text) for each in page.root.walk() for style, text in _samples(each)})
    metrics = await loaded.call("probeFonts", keys)
    document = (await send("DOM.getDocument", {"depth": 0}))["root"]["nodeId"]
    probes = (await send("DOM.querySelectorAll", {"nodeId": document, "selector": "html > opencore-font"}))["nodeIds"]
    own_probes = probes[len(probes) - len(keys) :]
    replies = await asyncio.gather(*(send("CSS.getPlatformFontsForNode", {"nodeId": each}) for each in own_probes))
    for key, own, reply in zip(keys, metrics, replies, strict=True):
        font: dict[str, Any] = max(reply["fonts"], key=lambda each: each["glyphCount"], default={})
        page.fonts[key] = UsedFont(font.get("familyName", ""), font.get("isCustomFont", False), *own)
    for family, urls in loaded.font_addresses.items():
        files = (pictures.data_of(url, loaded.gate.loaded) for url in dict.fromkeys(urls))
        page.font_files[family] = [data for data in files if data]


def _samples(element: Element) -> list[tuple[dict[str, str], str]]:
    if element.tag == TEXT:
        return [(element.style, ""), (element.style, element.text)]
    has_lines = element.tag == "br" or any(child.display == "inline" for child in element.children)
    return [(element.style, "")] if has_lines or "control" in element.details else []
