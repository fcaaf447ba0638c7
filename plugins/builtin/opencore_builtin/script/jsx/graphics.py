"""Vectors, inline SVG, icons and images."""

from __future__ import annotations

import re
from base64 import b64decode
from dataclasses import replace
from html import escape
from typing import Any
from urllib.parse import unquote_to_bytes

from opencore import FigmaAPI, Node
from opencore.document import kinds, solid_paint
from opencore.errors import FileError, InvalidValueError, NotFoundError, show
from opencore.protocols import ICONS, SVG
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.reading import Reader
from opencore_builtin.script.jsx.sketch import Sketch
from opencore_builtin.script.jsx.syntax import Element, as_text, flatten

VECTOR_PROPS = ("d", "vectorPaths", "vectorNetwork")

_CURRENT_COLOR = "#010203"
"""Stands in for `currentColor` during import, so that a variable or gradient can then replace it."""
_SVG_ROOT_PROP = re.compile(r"viewBox|preserveAspectRatio|xmlns.*|version|(fill|stroke|clip|font|aria|class).*|role|id")
_CAMEL_CASE_IN_SVG = re.compile(r"viewBox|preserveAspectRatio|.*(Units|Transform)|spreadMethod|stdDeviation|pathLength")
_FITS = kinds.choice("FILL", "FIT", "CROP", "TILE", COVER="FILL", CONTAIN="FIT")
_positive = kinds.number(0.01)


def shape_vector(reader: Reader, element: Element, sketch: Sketch, node: Node) -> None:
    """Without x, y, w or h, the node is where its path data puts it."""
    name = next((name for name in VECTOR_PROPS if element.props.get(name) is not None), None)
    if name is None:
        raise InvalidValueError('give it a path, such as d="M0 0 L10 10"')
    with reader.at(element, name):
        value = element.props[name]
        if name == "d":
            node.vector_paths = [{"windingRule": "NONZERO", "data": value}]
        else:
            node.assign(name, value)
    props = sketch.props
    node.store({key: props[key] for key in props.keys() & {"x", "y"}})
    if "width" in props or "height" in props:
        node.set_size(props.get("width"), props.get("height"))


def icon(reader: Reader, element: Element) -> tuple[Node, Sketch]:
    with reader.at(element, "name"):
        name = kinds.string(element.props.get("name"))
        markup = reader.figma.document.services.get(ICONS).svg(name)
    if element.props.get("strokeWidth") is not None:
        with reader.at(element, "strokeWidth"):
            weight = kinds.size(css.pixels(element.props["strokeWidth"]))
        markup = re.sub(r'stroke-width="[^"]*"', f'stroke-width="{weight}"', markup)
    return _import(reader, element, markup, ["strokeWidth"])


def svg(reader: Reader, element: Element) -> tuple[Node, Sketch]:
    props = {name: value for name, value in element.props.items() if _SVG_ROOT_PROP.fullmatch(name)}
    own = list(props)
    if "viewBox" not in props:
        for name in ("width", "height"):
            length = css.pixels(element.props.get(name, element.props.get(name[0], element.props.get("size"))))
            props[name] = length if css.measure(length) else None
    props |= {"xmlns": "http://www.w3.org/2000/svg", "xmlnsXlink": None, "xmlns:xlink": "http://www.w3.org/1999/xlink"}
    return _import(reader, element, _markup(replace(element, tag="svg", props=props)), own)


def _markup(element: Any) -> str:
    if not isinstance(element, Element):
        return escape(as_text(element))
    attributes = ""
    for name, value in element.props.items():
        if isinstance(value, dict):
            value = ";".join(f"{_svg_name(key)}:{as_text(each)}" for key, each in value.items())
        if value is not None and name != "key":
            attributes += f' {_svg_name(name)}="{escape(as_text(value))}"'
    return f"<{element.tag}{attributes}>{''.join(map(_markup, flatten(element.children)))}</{element.tag}>"


def _svg_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w:-]*", name):
        raise InvalidValueError(f"{show(name)} is not an SVG attribute")
    if _CAMEL_CASE_IN_SVG.fullmatch(name):
        return name
    return {"className": "class", "xlinkHref": "href"}.get(name) or re.sub("([A-Z])", r"-\1", name).lower()


def _import(reader: Reader, element: Element, markup: str, own: list[str]) -> tuple[Node, Sketch]:
    figma = reader.figma
    sketch = reader.sketch(element, "FRAME", {}, [*own, "size", "color"])
    sketch.wishes["rigid"] = True
    node: Node = figma.document.services.get(SVG).create(figma, markup, color=_CURRENT_COLOR)
    props, size = sketch.props, element.props.get("size")
    with reader.at(element, "size"):
        wanted = [props.pop(name, None) or (size and _positive(css.pixels(size))) for name in ("width", "height")]
    factors = [
        new / old for new, old in zip(wanted, (node.value("width"), node.value("height")), strict=True) if new and old
    ]
    if factors and min(factors) != 1:
        node.rescale(min(factors))
    if len(set(factors)) > 1 and element.props.get("size") is None:
        node.set_size(*wanted)
    ink = Sketch(figma, "VECTOR", {}, reader.variables)
    with reader.at(element, "color"):
        bound = element.props.get("bind")
        bound = bound.get("color") if isinstance(bound, dict) else None
        if bound is not None:
            ink.put_paints("fills", "$" + kinds.string(bound).removeprefix("$"))
        else:
            ink.put_paints("fills", element.props.get("color") or "#000")
    _recolor(node, ink.props["fills"])
    return node, sketch


def _recolor(root: Node, ink: list[dict[str, Any]]) -> None:
    marker = solid_paint(_CURRENT_COLOR)["color"]
    for node in root.descendants():
        for name in node.values.keys() & {"fills", "strokes"}:
            paints = []
            for paint in node.value(name):
                marked = paint["type"] == "SOLID" and all(abs(paint["color"][c] - marker[c]) < 1e-4 for c in "rgb")
                paints += (
                    [each | {"opacity": each["opacity"] * paint["opacity"]} for each in ink] if marked else [paint]
                )
            node.store({name: paints})


def image(reader: Reader, element: Element) -> Sketch:
    """A rectangle, or a frame where it has children. A side that is not given follows the picture's proportions."""
    props = element.props
    type = "FRAME" if flatten(element.children) else "RECTANGLE"
    sketch = reader.sketch(element, type, {"name": as_text(props.get("alt") or "Image")}, ["src", "fit", "alt"])
    with reader.at(element, "src"):
        picture = reader.figma.create_image(_image_bytes(reader.figma, kinds.string(props.get("src"))))
    with reader.at(element, "fit"):
        paint = {"type": "IMAGE", "imageHash": picture.hash, "scaleMode": _FITS(props.get("fit") or "FILL")}
    sketch.put("fills", [*sketch.props.get("fills", ()), paint])
    size = picture.get_size()
    scale = next((sketch.props[name] / size[name] for name in ("width", "height") if name in sketch.props), 1)
    for name in ("width", "height"):
        sketch.props.setdefault(name, size[name] * scale)
        sketch.wishes.setdefault(name, "fixed")
    return sketch


def _image_bytes(figma: FigmaAPI, source: str) -> bytes:
    if source.startswith("data:"):
        header, _, data = source.partition(",")
        try:
            return b64decode(data + "==") if header.endswith(";base64") else unquote_to_bytes(data)
        except ValueError:
            raise InvalidValueError("the data URL is not valid base64") from None
    if re.match(r"[a-z]+://", source):
        raise InvalidValueError("images are not fetched from the network. Use a file under the root, or a data URL")
    try:
        return figma.ctx.read_file(source)
    except FileError:
        raise NotFoundError(f"cannot read {show(source)}. Paths start at the root") from None
