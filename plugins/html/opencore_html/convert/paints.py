"""An element's backgrounds and images, as paints."""

from __future__ import annotations

import re

from opencore import InvalidValueError
from opencore.document import Props, solid_paint, structures
from opencore_html import css
from opencore_html.capture.pictures import GRADIENTS, background_layers, is_bitmap, is_svg
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box, constrain
from opencore_html.convert.oklab import through_oklab
from opencore_html.page import Element
from opencore_html.rect import Rect, X, Y

_COLOR_SPACE = re.compile(r"\bin [\w-]+(?: \w+ hue)?")
_SVG_ROOT = re.compile(rb"<svg\b[^>]*>")


def solid(color: str) -> list[Props]:
    return [] if css.is_clear(color) else [solid_paint(color)]


def blend_mode(name: str) -> str:
    mode = {"plus-lighter": "LINEAR_DODGE"}.get(name, name.upper().replace("-", "_"))
    return mode if mode in structures.BLEND_MODES else "NORMAL"


def backgrounds(element: Element, rect: Rect, assets: Assets) -> tuple[list[Props], list[Box]]:
    """The fills, from the bottom up, and the layers for those images that are SVG."""
    if element.background_picture:
        return picture(element.background_picture, assets), []
    fills, vectors = solid(element.style["background-color"]), []
    area = rect.inset(element.borders)
    for image, size, position, repeat, blend in reversed(background_layers(element)):
        data = assets.page.images.get(css.address(image) or "", b"")
        paint = None
        if css.function(image)[0] in GRADIENTS:
            paint = _gradient(image, rect, assets)
        elif is_svg(data):
            place = _placed(_svg_size(data) or (area.width, area.height), area, size, position)
            vector = Box("Background", place, "SVG", svg=data.decode(errors="replace"), paint_order=-2)
            vectors.append(constrain(vector, *(_rule(each, size) for each in _position(position))))
        elif is_bitmap(data) and (found := assets.image(data)):
            place = _placed(found[1:], area, size, position)
            paint = _image_paint(found, place, rect)
            if repeat == "repeat" and min(rect.insets_in(place)) < -1 and size != "cover" and place.width > 0:
                paint = {
                    "type": "IMAGE",
                    "imageHash": found[0],
                    "scaleMode": "TILE",
                    "scalingFactor": place.width / found[1],
                }
        if paint:
            fills.append(paint | {"blendMode": blend_mode(blend)})
    return fills, vectors


def _gradient(image: str, rect: Rect, assets: Assets) -> Props | None:
    text = re.sub(r"\(\s*,\s*", "(", _COLOR_SPACE.sub("", image))
    try:
        paint = assets.gradients.paint(text, (rect.width, rect.height))
    except InvalidValueError as error:
        assets.warn(f"A gradient was left out: {error}.")
        return None
    # Colours that are not written as rgb() blend in Oklab, unless the gradient says otherwise.
    if "in okl" in image or ("in srgb" not in image and "okl" in image):
        paint["gradientStops"] = through_oklab(paint["gradientStops"])
    return paint


def picture(data: bytes, assets: Assets) -> list[Props]:
    found = assets.image(data)
    return [{"type": "IMAGE", "imageHash": found[0], "scaleMode": "FILL"}] if found else []


def image(element: Element, data: bytes, assets: Assets) -> list[Props]:
    """Of an `img`."""
    if not (found := assets.image(data)):
        return []
    size, position = _object_size(element, found[1:]), element.style["object-position"]
    paint = _image_paint(found, _placed(found[1:], element.content, size, position), element.rect)
    return [paint] if paint else []


def svg_image(element: Element, data: bytes) -> Rect:
    """Where an `img` shows an SVG file, which keeps its proportions even when it is told to fill."""
    natural = _svg_size(data) or (element.content.width, element.content.height)
    size = _object_size(element, natural)
    stretches = size == "100% 100%" and (b"viewBox" not in data or b'preserveAspectRatio="none"' in data)
    size = "contain" if size == "100% 100%" and not stretches else size
    return _placed(natural, element.content, size, element.style["object-position"])


def _object_size(element: Element, natural: tuple[float, float]) -> str:
    fit, room = element.style["object-fit"], element.content
    if fit == "scale-down":
        fit = "none" if natural[X] <= room.width and natural[Y] <= room.height else "contain"
    return {"fill": "100% 100%", "none": "auto"}.get(fit, fit)


def _svg_size(data: bytes) -> tuple[float, float] | None:
    root = match[0].decode(errors="replace") if (match := _SVG_ROOT.search(data)) else ""
    sizes = [re.search(rf"""\s{name}=["'](\d+\.?\d*)(?:px)?["']""", root) for name in ("width", "height")]
    view = re.search(r"""viewBox=["']\s*[-\d.]+[ ,]+[-\d.]+[ ,]+(\d+\.?\d*)[ ,]+(\d+\.?\d*)""", root)
    found = (sizes[0][1], sizes[1][1]) if sizes[0] and sizes[1] else view.groups() if view else (0, 0)
    return (float(found[0]), float(found[1])) if all(map(float, found)) else None


def _position(position: str) -> list[str]:
    return [*css.split(position, " "), "50%", "50%"][:2]


def _rule(position: str, size: str) -> str:
    if size in ("cover", "100% 100%"):
        return "STRETCH"
    return "CENTER" if position == "50%" else "MAX" if "100%" in position else "MIN"


def _placed(natural: tuple[float, float], area: Rect, size: str, position: str) -> Rect:
    """By the rules of `background-size` and `background-position`."""
    width, height = (max(each, 0.01) for each in natural)
    if size in ("cover", "contain"):
        across = down = (max if size == "cover" else min)(area.width / width, area.height / height)
    else:
        first, second = [*css.split(size, " "), "auto", "auto"][:2]
        across, down = css.length(first, area.width) / width, css.length(second, area.height) / height
        across, down = across or down or 1, down or across or 1
    width, height = width * across, height * down
    x, y = _position(position)
    return Rect.of(
        area.left + css.length(x, area.width - width), area.top + css.length(y, area.height - height), width, height
    )


def _image_paint(image: tuple[str, int, int], place: Rect, rect: Rect) -> Props | None:
    if min(place.width, place.height) <= 0:
        return None
    paint = {"type": "IMAGE", "imageHash": image[0]}
    for mode, size in (("FILL", "cover"), ("FIT", "contain")):
        if max(map(abs, place.insets_in(_placed(image[1:], rect, size, "50% 50%")))) <= 2:
            return paint | {"scaleMode": mode}
    rows = [
        [rect.width / place.width, 0, (rect.left - place.left) / place.width],
        [0, rect.height / place.height, (rect.top - place.top) / place.height],
    ]
    return paint | {"scaleMode": "CROP", "imageTransform": rows}
