"""Takes screenshots of what layers cannot show."""

from __future__ import annotations

from base64 import b64decode
from collections import Counter

from opencore_html.capture import pictures
from opencore_html.capture.loading import LoadedPage
from opencore_html.capture.snapshot import KEY
from opencore_html.page import TEXT, Element, Page
from opencore_html.rect import Rect

_MOST_PICTURES = 60
_PICTURE_SCALE = 2
_LONGEST_PICTURE_EDGE = 4096


async def take_pictures(loaded: LoadedPage, page: Page) -> None:
    wanted: list[tuple[Element, str]] = []
    pending = [page.root]
    while pending:
        element = pending.pop()
        if element.tag == TEXT or pictures.is_hidden(element):
            continue
        is_page = element.tag in ("html", "body")
        if element.style["visibility"] == "visible" and min(element.rect.width, element.rect.height) >= 1:
            if not is_page and (reason := pictures.lacking_counterpart(element, page.images)):
                wanted.append((element, reason))
                continue
            if pictures.background_lacks_counterpart(element, page.images):
                wanted.append((element, "background"))
        pending += reversed(element.children)
    if not wanted:
        return
    clear = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}}
    await loaded.protocol.send("Emulation.setDefaultBackgroundColorOverride", clear)
    taken: dict[object, bytes] = {}
    for element, reason in wanted:
        # Icons that are drawn with a mask recur by the hundred.
        is_plain = reason in ("background", "mask-image") and (reason == "background" or not element.children)
        look = (*_look(element), element.rect.width, element.rect.height) if is_plain else element
        if look not in taken and len(taken) < _MOST_PICTURES:
            taken[look] = await _screenshot(loaded, page.viewport, element, reason == "background")
        if reason == "background":
            element.background_picture = taken.get(look)
        else:
            element.picture = taken.get(look)
    done = Counter(reason for element, reason in wanted if element.picture or element.background_picture)
    listed = ", ".join(f"{reason} ({count})" for reason, count in done.items())
    page.warnings.append(f"These have no counterpart among layers, and became images: {listed}.")
    if left := len(wanted) - done.total():
        page.warnings.append(f"{left} more need an image and got none. Import the page in parts, by selector.")


def _look(element: Element) -> list[str]:
    return [value for name, value in element.style.items() if name.startswith(("background", "mask", "border", "clip"))]


async def _screenshot(loaded: LoadedPage, viewport: Rect, element: Element, background_only: bool) -> bytes:
    is_pseudo = element.tag.startswith("::")
    owner, rect = element.parent if is_pseudo else element, element.rect
    assert owner is not None
    top = 0 if rect.bottom <= viewport.bottom or rect.height > viewport.height else rect.top
    key = owner.attributes.get(KEY, "")
    await loaded.call("isolate", int(key) if key.isdecimal() else -1, element.tag * is_pseudo, background_only, top)
    scale = min(_PICTURE_SCALE, _LONGEST_PICTURE_EDGE / max(rect.width, rect.height))
    clip = {"x": rect.left, "y": rect.top, "width": rect.width, "height": rect.height, "scale": scale}
    beyond = rect.height > viewport.height
    reply = await loaded.protocol.send("Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": beyond})
    return b64decode(reply["data"])
