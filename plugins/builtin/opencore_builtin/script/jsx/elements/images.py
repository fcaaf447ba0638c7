"""`<Image>`: a photo, an SVG, or a placeholder."""

from __future__ import annotations

import re
from base64 import b64decode
from dataclasses import replace
from functools import partial
from math import isclose
from typing import Any
from urllib.parse import unquote_to_bytes

from opencore import FigmaAPI, Node
from opencore.document import Resolver, kinds
from opencore.errors import FileError, InvalidValueError, NotFoundError, show
from opencore_builtin.script.hooks import Element, JsxBuilder
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.elements.svg import import_svg
from opencore_builtin.script.jsx.syntax import as_text, flatten

_OWN = ("src", "fit", "objectFit", "alt")
_BACKGROUNDS = ("bg", "fill", "background", "backgroundColor", "fills")
_SVG_SOURCE = re.compile(r"data:image/svg|(?!data:).*\.svgz?\Z", re.IGNORECASE | re.DOTALL)
_fit = kinds.choice("FILL", "FIT", "CROP", "TILE", COVER="FILL", CONTAIN="FIT")

_PLACEHOLDER_SIZE = (300, 200)
_LIGHT, _DARK = "#E2E8F0", "#475569"
_LANDSCAPE = "M0 18L8 6L13.5 14L17 10L24 18Z M21 3.5A2.5 2.5 0 1 1 16 3.5A2.5 2.5 0 1 1 21 3.5Z"
_SMALLEST_LABELLED = (96, 72)


def image(builder: JsxBuilder, element: Element) -> Node:
    with builder.at(element, "src"):
        source = kinds.string(element.props.get("src") or "")
    with builder.at(element, "fit"):
        fit = kinds.optional(_fit)(element.get("fit", "objectFit"))
    if element.get("name") is None:
        element = _with(element, name=as_text(element.props.get("alt") or "Image"))
    if not source:
        return _placeholder(builder, element)
    with builder.at(element, "src"):
        data = _read(builder.figma, source)
        if _SVG_SOURCE.match(source):
            return _drawing(builder, element, import_svg(builder, element, data), fit or "FIT")
        picture = builder.figma.create_image(data)
    size = picture.get_size()
    type = "FRAME" if flatten(element.children) else "RECTANGLE"
    node = builder.create(type, _sized(element, size["width"], size["height"]), _OWN)
    paint = builder.paints({"type": "IMAGE", "imageHash": picture.hash, "scaleMode": fit or "FILL"})
    has_background = element.get(*_BACKGROUNDS, "color", "fillStyleId", "bind") is not None
    node.store({"fills": [*(node.value("fills") if has_background else ()), *paint]})
    return _in_proportion(node, element, size["width"], size["height"])


def _in_proportion(node: Node, element: Element, width: float, height: float) -> Node:
    """Where only layout knows the width, a locked aspect ratio gives the height."""
    if element.get("h", "height") is None and element.get("w", "width") in ("fill", "100%"):
        node.store({"aspectRatio": {"x": width, "y": height}, "width": width})
    return node


def _read(figma: FigmaAPI, source: str) -> bytes:
    if source.startswith("data:"):
        header, _, data = source.partition(",")
        try:
            return b64decode(data + "==") if header.endswith(";base64") else unquote_to_bytes(data)
        except ValueError:
            raise InvalidValueError("the data URL is not valid base64") from None
    if re.match(r"[a-z]+://", source):
        raise InvalidValueError(
            "images are not fetched from the network. Use a file under the root or a data URL, "
            "or leave out src for a placeholder"
        )
    try:
        return figma.ctx.read_file(source)
    except FileError:
        raise NotFoundError(f"cannot read {show(source)}. Paths start at the root") from None


def _with(element: Element, **props: Any) -> Element:
    return replace(element, props=element.props | props)


def _pixels(element: Element, side: str) -> float | None:
    found = css.measure(css.pixels(element.get(side[0], side)))
    return found[0] if found and not found[1] else None


def _sized(element: Element, width: float, height: float) -> Element:
    """A side that is not given follows the picture's proportions."""
    natural = {"width": width, "height": height}
    scale = next((given / natural[side] for side in natural if (given := _pixels(element, side))), 1)
    missing = {side: length * scale for side, length in natural.items() if element.get(side[0], side) is None}
    return _with(element, **missing)


def _drawing(builder: JsxBuilder, element: Element, art: Node, fit: str) -> Node:
    if fit == "TILE":
        raise InvalidValueError('an SVG cannot be tiled. Use fit="contain" or "cover"')
    natural = art.value("width"), art.value("height")
    given, element, own = element, _sized(element, *natural), (*_OWN, "color")
    width, height = _pixels(element, "width"), _pixels(element, "height")
    if width and height and isclose(width * natural[1], height * natural[0]) and not flatten(element.children):
        art.rescale(width / natural[0])
        return builder.adopt(art, element, own, rigid=True)
    frame = builder.create("FRAME", replace(element, props={"overflow": "hidden"} | element.props), own)
    builder.later(frame, partial(_centre, art, min if fit == "FIT" else max))
    return _in_proportion(frame, given, *natural)


def _centre(art: Node, pick: Any, frame: Node) -> None:
    width, height = frame.width, frame.height
    art.rescale(pick(width / art.value("width"), height / art.value("height")))
    frame.insert_child(0, art)
    if art.in_flow:
        art.layout_positioning = "ABSOLUTE"
    art.set({"x": (width - art.value("width")) / 2, "y": (height - art.value("height")) / 2})


def _placeholder(builder: JsxBuilder, element: Element) -> Node:
    """Children are mostly white words over a photo, so under them it is dark, and its label keeps to a corner."""
    element, has_children = _sized(element, *_PLACEHOLDER_SIZE), bool(flatten(element.children))
    if (background := element.get(*_BACKGROUNDS)) is None:
        element = _with(element, bg=(background := _DARK if has_children else _LIGHT))
    with builder.at(element, "bg"):
        ink = "#FFFFFF" if _is_dark(builder, background) else _DARK
    width, height = (_pixels(element, side) or float("inf") for side in ("width", "height"))
    alt = as_text(element.props.get("alt") or "") if width >= _SMALLEST_LABELLED[0] else ""
    label = {"name": "Label", "text": alt, "size": 12, "color": ink}
    props: dict[str, Any] = {"overflow": "hidden"}
    if has_children:
        children = [*element.children, Element("Text", label | {"right": 12, "bottom": 8}) if alt else None]
    else:
        props |= {"flex": "col", "justify": "center", "items": "center", "gap": 8}
        side = max(1, min(32, width / 2, height / 2))
        glyph = {"name": "Picture", "d": _LANDSCAPE, "w": side, "h": side * 17 / 24, "bg": ink, "opacity": 0.45}
        children = [Element("Vector", glyph)]
        if alt and height >= _SMALLEST_LABELLED[1]:
            props["px"] = 12
            children.append(Element("Text", label | {"w": "fill", "textAlign": "center", "maxLines": 2}))
    return builder.create("FRAME", replace(element, props=props | element.props, children=children), _OWN)


def _is_dark(builder: JsxBuilder, background: Any) -> bool:
    paints = [Resolver(builder.figma.document.records, None).item(each) for each in builder.paints(background)]
    colors = [each["color"] for paint in paints[-1:] for each in paint.get("gradientStops", [paint]) if "color" in each]
    brightness = sum(0.3 * each["r"] + 0.59 * each["g"] + 0.11 * each["b"] for each in colors)
    return brightness < 0.55 * len(colors) and paints[-1]["opacity"] > 0.5
