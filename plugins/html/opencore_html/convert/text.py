"""The style of a text layer and its ranges, from CSS."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor

from opencore.document import Props, solid_paint
from opencore_html import css
from opencore_html.convert import intent, paints
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box
from opencore_html.convert.decoration import shadows
from opencore_html.convert.names import short
from opencore_html.page import TEXT, Element
from opencore_html.rect import Rect, Y, tidy

_CASES = {"uppercase": "UPPER", "lowercase": "LOWER", "capitalize": "TITLE"}
_ALIGNMENTS = {"MIN": "LEFT", "CENTER": "CENTER", "MAX": "RIGHT"}
LARGEST_FONT = 10_000
_FEATURES = {"tabular-nums": "TNUM", "oldstyle-nums": "ONUM", "slashed-zero": "ZERO", "diagonal-fractions": "FRAC"}


@dataclass
class Span:
    text: str
    props: Props
    source: Element


def lines_of(rects: Iterable[Rect]) -> list[list[Rect]]:
    """Glyph boxes, which come in reading order, by line."""
    lines: list[list[Rect]] = []
    for rect in rects:
        if not lines or not is_same_line(lines[-1][-1], rect):
            lines.append([])
        lines[-1].append(rect)
    return lines


def is_same_line(one: Rect, other: Rect) -> bool:
    return one.overlap(other, Y) > min(one.height, other.height) * 0.45


def line_height(style: dict[str, str], assets: Assets) -> float:
    is_normal = style["line-height"] == "normal"
    return assets.fonts.used(style).normal_line_height if is_normal else css.pixels(style["line-height"])


def line_box(glyphs: Rect, height: float) -> Rect:
    top = glyphs.top - floor((height - glyphs.height) / 2)
    return glyphs.spanning(Y, top, top + height)


def style_props(node: Element, assets: Assets, height: float) -> Props:
    """The ranged properties of a text node, or of a control's own text."""
    style, owners = node.style, [node] * (node.tag != TEXT) + list(node.ancestors())
    font, size = assets.fonts.name(style), min(max(1, tidy(node.length("font-size"))), LARGEST_FONT)
    is_auto = style["line-height"] == "normal" and assets.fonts.auto_line_height(font, size) == height
    features = {tag: True for word, tag in _FEATURES.items() if word in style["font-variant-numeric"]}
    for tag, value in re.findall(r'"(\w{4})"(?: (\d+))?', style["font-feature-settings"]):
        features[tag.upper()] = value != "0"
    spacing = node.length("letter-spacing")
    return {
        "fontName": font,
        "fontSize": size,
        "lineHeight": {"unit": "AUTO"} if is_auto else {"unit": "PIXELS", "value": round(height, 3)},
        "letterSpacing": {"unit": "PIXELS" if spacing else "PERCENT", "value": round(spacing, 3)},
        "fills": _fills(style, owners, assets),
        "textCase": _CASES.get(
            style["text-transform"], "SMALL_CAPS" if "small" in style["font-variant-caps"] else "ORIGINAL"
        ),
        "openTypeFeatures": features,
        "hyperlink": next(
            ({"type": "URL", "value": url} for each in owners if (url := each.details.get("link"))), None
        ),
        **_decoration(owners),
    }


def _fills(style: dict[str, str], owners: list[Element], assets: Assets) -> list[Props]:
    own = paints.solid(style["-webkit-text-fill-color"]) if style["visibility"] == "visible" else []
    clipped = background_owner(owners)
    return paints.backgrounds(clipped, clipped.rect, assets)[0] + own if clipped else own


def _decoration(owners: list[Element]) -> Props:
    """It is not inherited, but is drawn through the descendants that are in the flow."""
    found: Props = {"textDecoration": "NONE", "textDecorationStyle": "SOLID", "textDecorationColor": {"value": "AUTO"}}
    for owner in owners:
        style = owner.style
        if (line := style["text-decoration-line"]) not in ("none", "overline") and not css.is_clear(
            style["text-decoration-color"]
        ):
            found["textDecoration"] = "UNDERLINE" if "underline" in line else "STRIKETHROUGH"
            found["textDecorationStyle"] = {"wavy": "WAVY", "dotted": "DOTTED", "dashed": "DOTTED"}.get(
                style["text-decoration-style"], "SOLID"
            )
            if style["text-decoration-color"] != owners[0].style["color"]:
                found["textDecorationColor"] = {"value": solid_paint(style["text-decoration-color"])}
            break
        if owner.is_positioned or owner.is_floated or owner.display.startswith("inline-"):
            break
    return found


def text_box(spans: Sequence[Span], rect: Rect, block: Element) -> Box:
    """The commonest style is the layer's own, and the others are ranges."""
    weights = Counter[str]()
    for span in spans:
        weights[repr(span.props)] += len(span.text)
    base = max(spans, key=lambda span: weights[repr(span.props)])
    characters, runs, sources, start = "".join(span.text for span in spans), list[Props](), [base.source], 0
    for span in spans:
        end = start + len(span.text)
        if own := {name: value for name, value in span.props.items() if value != base.props[name]}:
            if runs and runs[-1] == own | {"start": runs[-1]["start"], "end": start}:
                runs[-1]["end"] = end
            else:
                runs.append({"start": start, "end": end} | own)
                sources.append(span.source)
        start = end
    style = block.style
    align = "JUSTIFIED" if style["text-align"] == "justify" else _ALIGNMENTS[intent.text_alignment(style)]
    look = base.props | {"characters": characters, "textRuns": runs, "textAlignHorizontal": align}
    look["effects"] = [each | {"showShadowBehindNode": True} for each in shadows(base.source.style["text-shadow"])]
    if weight := base.source.length("-webkit-text-stroke-width"):
        strokes = paints.solid(base.source.style["-webkit-text-stroke-color"])
        look |= {"strokes": strokes, "strokeWeight": weight, "strokeAlign": "CENTER"}
    look["textDirection"] = "RTL" if style["direction"] == "rtl" else "AUTO"
    look["textWrapStyle"] = {"balance": "BALANCE", "pretty": "PRETTY"}.get(style["text-wrap-style"], "AUTO")
    box = Box(short(characters), rect, "TEXT", look=look, sources=sources, paint_order=base.source.paint_order)
    box.sizing, box.snug = ["HUG", "HUG"], [True, True]
    return box


def background_owner(owners: Iterable[Element]) -> Element | None:
    return next((each for each in owners if each.style["background-clip"] == "text"), None)
