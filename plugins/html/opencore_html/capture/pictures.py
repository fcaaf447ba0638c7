"""Finds an element's images, and what of it layers cannot show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.request import urlopen

from opencore_html import css
from opencore_html.page import TEXT, Element

_EMBEDDED = frozenset({"canvas", "video", "audio", "iframe", "embed", "object", "math"})
_DRAWN_CONTROLS = frozenset({"file", "color", "image", "select-multiple"})
_BITMAP = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP", re.DOTALL)
_SVG = re.compile(rb"<svg[\s>]")
GRADIENTS = ("linear-gradient", "radial-gradient", "conic-gradient")


def is_bitmap(data: bytes) -> bool:
    return bool(_BITMAP.match(data))


def is_svg(data: bytes) -> bool:
    return not is_bitmap(data) and bool(_SVG.search(data, 0, 4096))


def data_of(url: str, loaded: dict[str, bytes]) -> bytes | None:
    if url.startswith("data:"):
        with suppress(ValueError, OSError), urlopen(url) as inline:
            return bytes(inline.read())
    return loaded.get(url.partition("#")[0])


def image_addresses(element: Element) -> Iterator[str]:
    if element.details.get("image"):
        yield element.details["image"]
    if element.tag != TEXT and "url(" in element.style["background-image"]:
        yield from filter(None, map(css.address, css.split(element.style["background-image"])))


def background_layers(element: Element) -> list[tuple[str, str, str, str, str]]:
    """The image, size, position, repeat and blend mode of each, from the top one down."""
    style = element.style
    if style["background-image"] == "none":
        return []
    lists = [css.split(style[f"background-{name}"]) for name in ("size", "position", "repeat", "blend-mode")]
    layers = []
    for index, image in enumerate(css.split(style["background-image"])):
        size, position, repeat, blend = (each[index % len(each)] for each in lists)
        if image != "none":
            layers.append((image, size, position, repeat, blend))
    return layers


def lacking_counterpart(element: Element, images: dict[str, bytes]) -> str | None:
    """What makes a picture of the whole element necessary."""
    style, details = element.style, element.details
    control = details.get("control", {})
    if element.tag in _EMBEDDED:
        return f"<{element.tag}>"
    if control.get("type") in _DRAWN_CONTROLS or control.get("isList"):
        return "form control"
    if "<foreignObject" in details.get("svg", "") or re.search(r'<use[^>]*href="[^#]', details.get("svg", "")):
        return "SVG that refers to other content"
    if url := details.get("image"):
        data = images.get(url)
        if url.startswith("blob:") or (data and not is_bitmap(data) and not is_svg(data)):
            return "image format"
    if style["writing-mode"] != "horizontal-tb":
        return "vertical text"
    if style["border-image-source"] != "none":
        return "border-image"
    if not _holds_text(element):  # Text is worth more than the effect.
        return next(iter(unsupported_effects(element)), None)
    return None


def unsupported_effects(element: Element) -> list[str]:
    style = element.style
    filters = [css.function(each) for each in css.split(style["filter"], " ") if each != "none"]
    neutral = {"0": ("grayscale", "invert", "sepia"), "1": ("brightness", "contrast", "saturate", "opacity")}
    found = ["filter" for name, amount in filters if name not in ("blur", "drop-shadow", *neutral.get(amount, ()))]
    return found[:1] + [name for name in ("clip-path", "mask-image") if style[name] != "none"]


def _holds_text(element: Element) -> bool:
    return any(each.text.strip() for each in element.walk())


def background_lacks_counterpart(element: Element, images: dict[str, bytes]) -> bool:
    is_painted = element.style["background-image"] != "none" or not css.is_clear(element.style["background-color"])
    if is_painted and {"clip-path", "mask-image"} & set(unsupported_effects(element)):
        return True
    for image, size, _, repeat, _ in background_layers(element):
        if (url := css.address(image)) is None:
            if css.function(image)[0] not in GRADIENTS or size not in ("auto", "100% 100%", "100%", "cover", "contain"):
                return True
        elif data := images.get(url):
            tiles = repeat != "no-repeat" and size != "cover"
            if (tiles and repeat != "repeat") or not (is_bitmap(data) or (is_svg(data) and not tiles)):
                return True
    return False


def is_hidden(element: Element) -> bool:
    """Whether nothing in it can show, as in text that is meant for screen readers."""
    style = element.style
    if element.tag == TEXT:
        return False
    clips = style["overflow-x"] != "visible" and element.display != "inline" and element.tag not in ("html", "body")
    a, b, c, d, *_ = element.details.get("transform") or (1, 0, 0, 1)
    return (
        float(style["opacity"]) == 0
        or (clips and (min(element.rect.width, element.rect.height) <= 0 or max(*map(element.rect.size, (0, 1))) <= 1))
        or (element.is_positioned and style["clip"].startswith(("rect(0px, 0px", "rect(1px, 1px")))
        or style["clip-path"] in ("inset(50%)", "inset(100%)")
        or abs(a * d - b * c) < 1e-4
        or (a * d - b * c < 0 and style["backface-visibility"] == "hidden")
    )
