"""Type as CSS: what can differ from one character to the next."""

from __future__ import annotations

import re
from itertools import pairwise

from opencore.document import parse_style, standing_text
from opencore.scene import stored_glyphs
from opencore_codegen.css.layer import Styled
from opencore_codegen.css.paints import ImageUrl, backgrounds, flat_color, is_flat
from opencore_codegen.hooks import Style
from opencore_codegen.spelling import css_string, number, px

INITIAL = {"font-weight": "400", "font-style": "normal", "letter-spacing": "0", "text-transform": "none"}
INITIAL |= {"font-variant-caps": "normal", "font-feature-settings": "normal", "font-variation-settings": "normal"}
STYLE_PARTS = ("font-family", "font-size", "font-weight", "font-style", "line-height", "letter-spacing")
"""What a text style's tokens hold."""
_NAMED_PARTS = ("font-size", "font-weight", "line-height", "letter-spacing")
_CASES = {
    "ORIGINAL": {},
    "UPPER": {"text-transform": "uppercase"},
    "LOWER": {"text-transform": "lowercase"},
    "TITLE": {"text-transform": "capitalize"},
    "SMALL_CAPS": {"font-variant-caps": "small-caps"},
    "SMALL_CAPS_FORCED": {"font-variant-caps": "all-small-caps"},
}
_LINES = {"UNDERLINE": "underline", "STRIKETHROUGH": "line-through"}
_MONOSPACED = re.compile(r"mono|code|courier|consol|menlo", re.IGNORECASE)
_SERIFED = re.compile(r"(?<!sans )serif|slab|georgia|times|garamond|playfair|merriweather", re.IGNORECASE)
_USUAL_RATIO = 1.2
_SAMPLE_SIZE = 1000
_LENGTH = re.compile(r"([\d.]+)(px)?\)*$")


def type_style(layer: Styled, image_url: ImageUrl) -> Style:
    style = font(layer)
    if layer.styled("textStyleId", "", "-font-size"):
        style |= {part: layer.styled("textStyleId", (INITIAL | style)[part], f"-{part}") for part in _NAMED_PARTS}
    style |= case(layer)
    if features := [f"{css_string(tag.lower())} {on:d}" for tag, on in layer["openTypeFeatures"].items()]:
        style["font-feature-settings"] = ", ".join(features)
    if layer["textDecoration"] in _LINES:
        style |= _underline(layer)
    fills = layer.shown("fills")
    if is_flat(fills):
        return style | {"color": layer.styled("fillStyleId", flat_color(layer, fills))}
    return style | backgrounds(layer, image_url) | {"background-clip": "text", "color": "transparent"}


def font(layer: Styled) -> Style:
    name = layer["fontName"]
    family, (weight, italic), axes = name["family"], parse_style(name["style"]), dict(name.get("variationSettings", ()))
    generic = "monospace" if _MONOSPACED.search(family) else "serif" if _SERIFED.search(family) else "sans-serif"
    style = {"font-family": f"{layer.bound('fontFamily', css_string(family))}, {generic}"}
    style["font-size"] = layer.length("fontSize")
    face = layer.bindings.get("fontStyle")
    weight_of_face = layer.names.reference(face, number(axes.pop("wght", weight)), part="-weight")
    style["font-weight"] = layer.bound("fontWeight", weight_of_face)
    style["font-style"] = layer.names.reference(face, "italic" if italic else "normal", part="-slant")
    style["line-height"] = layer.bound("lineHeight", line_height(layer))
    spacing = layer["letterSpacing"]
    in_em = spacing["unit"] == "PERCENT" and spacing["value"]
    length = f"{number(spacing['value'] / 100, 4)}em" if in_em else px(spacing["value"])
    style["letter-spacing"] = layer.bound("letterSpacing", length)
    if "opsz" not in axes and layer.document.services.text.follows_size(family):
        style["font-optical-sizing"] = "auto"  # A screen turns it off for the fonts that keep to one size.
    if axes:
        style["font-variation-settings"] = ", ".join(f"{css_string(tag)} {number(at)}" for tag, at in axes.items())
    return {part: value for part, value in style.items() if INITIAL.get(part) != value}


def case(layer: Styled) -> Style:
    return _CASES[layer["textCase"]]


def _underline(layer: Styled) -> Style:
    style = {"text-decoration-line": _LINES[layer["textDecoration"]]}
    if layer["textDecorationStyle"] != "SOLID":
        style["text-decoration-style"] = layer["textDecorationStyle"].lower()
    if (paint := layer["textDecorationColor"]["value"]) != "AUTO":
        style["text-decoration-color"] = flat_color(layer, [paint])
    for name, key in (("text-decoration-thickness", "Thickness"), ("text-underline-offset", "Offset")):
        if (measure := layer[f"textDecoration{key}"])["unit"] != "AUTO":
            style[name] = number(measure.get("value", 0)) + ("px" if measure["unit"] == "PIXELS" else "%")
    return style


def line_height(layer: Styled) -> str:
    """Figma rounds a line to whole pixels, and browsers each round in their own way. So it is spelled out.

    Where a variable gives the size, it is a ratio, which follows that size into other modes.
    """
    height, size, scales = layer["lineHeight"], layer["fontSize"], "fontSize" in layer.bindings
    if height["unit"] == "PIXELS":
        return px(height["value"])
    if height["unit"] == "PERCENT":
        exact = size * height["value"] / 100
        return number(height["value"] / 100, 4) if scales or abs(exact - round(exact)) < 0.01 else px(int(exact + 0.5))
    measured = _natural_height(layer, _SAMPLE_SIZE if scales else size)
    if measured is None:
        imported = _imported_line_height(layer)
        return "normal" if imported is None else number(imported / size, 4) if scales else px(imported)

    return number(measured / _SAMPLE_SIZE, 4) if scales else px(measured)


def _natural_height(layer: Styled, size: float) -> float | None:
    """None for a font that is missing."""
    name, known = layer["fontName"], layer.names.line_heights
    key = (name["family"], name["style"], size)
    if key not in known:
        engine, sample = layer.document.services.text, {"characters": "x", "fontName": name, "fontSize": size}
        known[key] = engine.measure(sample, None).height if engine.available(*key[:2]) else None
    return known[key]


def line_height_ratio(css: str, size: float) -> float:
    """Of a value that `font` gave, to the font size."""
    match = _LENGTH.search(css)
    return float(match[1]) / (size if match[2] else 1) if match else _USUAL_RATIO


def _imported_line_height(layer: Styled) -> float | None:
    """For a font that is missing here, from the lines that Figma laid out."""
    stored = standing_text(layer.values)
    if not stored or layer["leadingTrim"] != "NONE" or any("fontSize" in run for run in layer["textRuns"]):
        return None
    steps = [stored["height"]]
    if stored["height"] > 1.6 * layer["fontSize"]:
        glyphs = stored_glyphs(layer.document, layer.values, (layer.width, layer.height)) or []
        steps = [below - above for above, below in pairwise(sorted({round(each.y, 1) for each in glyphs}))] or steps
    return float(min(steps)) if 0.8 < min(steps) / layer["fontSize"] < 2 else None
