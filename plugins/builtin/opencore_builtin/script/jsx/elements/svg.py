"""Inline SVG and icons, as editable vectors."""

from __future__ import annotations

import re
from dataclasses import replace
from html import escape
from math import isclose
from typing import Any

from opencore import Node
from opencore.document import Props, Resolver, kinds, parse_color, to_hex
from opencore.errors import InvalidValueError, show
from opencore.protocols import ICONS, SVG
from opencore_builtin.script.hooks import Element, JsxBuilder
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.syntax import as_text, flatten

_CURRENT_COLOR = "rgb(1.37 2.41 3.59)"
"""Stands in for `currentColor` until a variable or gradient replaces it. No colour of 8 bits equals it."""
_SVG_ROOT_PROP = re.compile(r"viewBox|preserveAspectRatio|xmlns.*|version|(fill|stroke|clip|font|aria|class).*|role|id")
_CAMEL_CASE_IN_SVG = re.compile(r"viewBox|preserveAspectRatio|.*(Units|Transform)|spreadMethod|stdDeviation|pathLength")
_positive = kinds.number(0.01)


def icon(builder: JsxBuilder, element: Element) -> Node:
    with builder.at(element, "name"):
        icons, name = builder.figma.document.services.get(ICONS), kinds.string(element.props.get("name"))
        markup = icons.svg(name)
    prefix = name.rpartition(":")[0].strip().lower()
    if prefix not in ("", "lucide"):
        builder.report("licences", {prefix: icons.licence(name)})
    if element.props.get("strokeWidth") is not None:
        with builder.at(element, "strokeWidth"):
            weight = kinds.size(css.pixels(element.props["strokeWidth"]))
        markup, count = re.subn(r'stroke-width="[^"]*"', f'stroke-width="{weight}"', markup)
        if not count:
            builder.warn(element, "strokeWidth", "this icon is drawn with fills, so strokeWidth was ignored.")
    return _place(builder, element, import_svg(builder, element, markup), ["strokeWidth"])


def inline_svg(builder: JsxBuilder, element: Element) -> Node:
    props = {name: value for name, value in element.props.items() if _SVG_ROOT_PROP.fullmatch(name)}
    own = list(props)
    if "viewBox" not in props:
        for name in ("width", "height"):
            length = css.pixels(element.get(name, name[0], "size"))
            props[name] = length if css.measure(length) else None
    props |= {"xmlns": "http://www.w3.org/2000/svg", "xmlnsXlink": None, "xmlns:xlink": "http://www.w3.org/1999/xlink"}
    node = import_svg(builder, element, _markup(replace(element, tag="svg", props=props)))
    return _place(builder, replace(element, children=[]), node, own)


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


def import_svg(builder: JsxBuilder, element: Element, markup: str | bytes) -> Node:
    """A frame on the current page, with the element's `color` for `currentColor`."""
    figma, bound = builder.figma, element.props.get("bind")
    with builder.at(element, "color"):
        bound = bound.get("color") if isinstance(bound, dict) else None
        color = element.get("color") if bound is None else "$" + kinds.string(bound).removeprefix("$")
        ink = builder.paints(color or "#000")
    importer = figma.document.services.get(SVG)
    if len(ink) == 1 and ink == builder.paints(plain := _first_color(builder, ink)):
        return importer.create(figma, markup, color=plain)
    node = importer.create(figma, markup, color=_CURRENT_COLOR)
    stop_color = parse_color(_first_color(builder, ink))
    for layer in node.descendants():
        for name in layer.values.keys() & {"fills", "strokes"}:
            layer.store({name: [new for paint in layer.value(name) for new in _inked(paint, ink, stop_color)]})
    return node


def _first_color(builder: JsxBuilder, ink: list[Props]) -> str:
    paint = Resolver(builder.figma.document.records, None).item(ink[0]) if ink else {}
    colored = paint.get("gradientStops", [paint])[0]
    return to_hex(colored["color"], paint["opacity"]) if "color" in colored else "#0000"


def _is_current(item: Props) -> bool:
    marker = parse_color(_CURRENT_COLOR)
    return "color" in item and all(isclose(item["color"][each], marker[each], abs_tol=1e-6) for each in "rgb")


def _inked(paint: Props, ink: list[Props], stop_color: Props) -> list[Props]:
    if _is_current(paint):
        return [each | {"opacity": each["opacity"] * paint["opacity"]} for each in ink]
    if "gradientStops" not in paint:
        return [paint]
    stops = [
        stop | {"color": stop_color | {"a": stop_color["a"] * stop["color"]["a"]}} if _is_current(stop) else stop
        for stop in paint["gradientStops"]
    ]
    return [paint | {"gradientStops": stops}]


def _place(builder: JsxBuilder, element: Element, node: Node, own: list[str]) -> Node:
    """Scale it, strokes too, to `size` or to the sides that are given in pixels."""
    size, wanted = element.props.get("size"), []
    for name in ("width", "height"):
        with builder.at(element, "size"):
            length = css.pixels(element.get(name[0], name))
            if css.measure(length):
                own = [*own, name, name[0]]
            else:
                is_by_height = name == "width" and node.value("width") != node.value("height")  # A wide logo.
                length = None if is_by_height else css.pixels(size)
            wanted.append(None if length is None else _positive(length))
    factors = [
        new / old for new, old in zip(wanted, (node.value("width"), node.value("height")), strict=True) if new and old
    ]
    if factors and min(factors) != 1:
        node.rescale(min(factors))
    if len(set(factors)) > 1 and size is None:
        node.set_size(*wanted)
    return builder.adopt(node, element, [*own, "size", "color"], rigid=True)
