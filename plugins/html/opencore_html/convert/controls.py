"""What browsers draw inside form controls."""

from __future__ import annotations

from opencore.document import parse_color, solid_paint, to_hex
from opencore_html import css
from opencore_html.convert import text
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box, constrain
from opencore_html.convert.decoration import svg_document
from opencore_html.page import Element
from opencore_html.rect import Rect, X, Y

_ACCENT, _EDGE, _TRACK, _RULE = "#0075ff", "#767676", "#dedede", "#c4c4c4"
_BUTTONS = ("button", "submit", "reset")
_ARROW_WIDTH = 16


def draw_native_edge(box: Box, element: Element) -> None:
    """A control that no CSS styles is drawn with a thin line, whatever its border computes to."""
    if element.style["visibility"] != "visible":
        return
    if element.tag in ("hr", "fieldset") and element.style["border-top-style"] in ("inset", "groove"):
        box.look["strokes"] = [solid_paint(_RULE)]
    elif element.style["appearance"] != "none" and element.style["border-top-style"] in ("inset", "outset"):
        box.look |= {"strokes": [solid_paint(_EDGE)], "strokeWeight": 1, "cornerRadius": 2}


def fill_control(box: Box, element: Element, assets: Assets) -> None:
    control, is_native = element.details["control"], element.style["appearance"] != "none"
    type, accent = control.get("type"), element.style["accent-color"]
    accent = to_hex(parse_color(accent)) if css.is_color(accent) else _ACCENT
    if type in ("checkbox", "radio"):
        if is_native:
            _become(box, _toggle(box.rect, type == "radio", control.get("checked", False), accent))
    elif "share" in control:
        _become(box, _bar(box.rect, min(1, max(0, control["share"])), type == "range", accent))
    else:
        content = element.content
        if element.tag == "select" and is_native:
            content = content.inset([4, 0, _ARROW_WIDTH, 0])
            box.overlays.append(_arrow(box.rect.inset(element.borders), element))
        if control.get("text") and min(content.width, content.height) > 0:
            _add_text(box, element, content, assets)


def _add_text(box: Box, element: Element, content: Rect, assets: Assets) -> None:
    control = element.details["control"]
    is_area, is_button = element.tag == "textarea", control.get("type") in _BUTTONS
    height = text.line_height(element.style, assets)
    height = height if is_area else min(height, content.height)
    props = text.style_props(element, assets, height)
    if "color" in control:
        paint = solid_paint(control["color"])
        props["fills"] = [paint | {"opacity": paint["opacity"] * control["opacity"]}]
    top = content.top if is_area else content.top + (content.height - height) / 2
    label = text.text_box([text.Span(control["text"], props, element)], content.spanning(Y, top, top + height), element)
    natural = assets.fonts.engine.measure(label.look, None)
    label.sizing[X], label.ascent = "FILL", natural.baseline
    if is_area:
        label.rect = label.rect._replace(bottom=top + assets.fonts.engine.measure(label.look, content.width).height)
        box.look["clipsContent"] = True
    elif is_button or content.width < natural.width < content.width + 2:
        left = content.left + (content.width - natural.width) / 2 * is_button
        label.rect, label.sizing[X] = label.rect.spanning(X, left, left + natural.width), "HUG"
        box.align[X] = "CENTER" if is_button else "MIN"
    else:
        label.look |= {"textTruncation": "ENDING", "maxLines": 1}
    box.mode, box.children, box.padding = "HORIZONTAL", [label], content.insets_in(box.rect)
    box.align[Y] = "MIN" if is_area else "CENTER"
    box.snug[Y] = not is_area and abs(height - content.height) < 0.5
    if box.snug[Y] and element.specified("height") == "auto" and box.sizing[Y] == "FIXED":
        box.sizing[Y] = "HUG"


def _become(box: Box, shapes: str) -> None:
    box.kind, box.svg, box.overlays = "SVG", svg_document(box.rect, shapes), []
    box.look = {name: value for name, value in box.look.items() if name == "opacity"}


def _toggle(rect: Rect, is_round: bool, is_checked: bool, accent: str) -> str:
    size = min(rect.width, rect.height)
    x, y = rect.width / 2, rect.height / 2
    fill, edge = accent if is_checked and not is_round else "#fff", accent if is_checked else _EDGE
    shapes = (
        f'<rect id="Box" x="{x - size / 2 + 0.5}" y="{y - size / 2 + 0.5}" width="{max(0, size - 1)}" '
        f'height="{max(0, size - 1)}" rx="{size / 2 if is_round else 2}" fill="{fill}" stroke="{edge}"/>'
    )
    if is_checked and is_round:
        shapes += f'<circle id="Dot" cx="{x}" cy="{y}" r="{size * 0.3}" fill="{accent}"/>'
    elif is_checked:
        tick = f"M{x - size * 0.3} {y}l{size * 0.2} {size * 0.2}l{size * 0.4} {-size * 0.48}"
        shapes += f'<path id="Tick" d="{tick}" fill="none" stroke="#fff" stroke-width="{size * 0.16}"/>'
    return shapes


def _bar(rect: Rect, share: float, has_thumb: bool, accent: str) -> str:
    radius = min(8, rect.height / 2) * has_thumb
    height, end = min(rect.height, 8), radius + (rect.width - 2 * radius) * share
    place = f'y="{(rect.height - height) / 2}" height="{height}" rx="{height / 2}"'
    shapes = f'<rect id="Track" {place} width="{rect.width}" fill="{_TRACK}"/>'
    shapes += f'<rect id="Value" {place} width="{end}" fill="{accent}"/>'
    return shapes + f'<circle id="Thumb" cx="{end}" cy="{rect.height / 2}" r="{radius}" fill="{accent}"/>' * has_thumb


def _arrow(room: Rect, element: Element) -> Box:
    rect = Rect.of(room.right - 13, room.top + room.height / 2 - 3, 10, 6)
    path = (
        f'<path d="M1 1l4 4l4-4" fill="none" stroke="{to_hex(parse_color(element.style["color"]))}" stroke-width="2"/>'
    )
    return constrain(
        Box("Arrow", rect, "SVG", svg=svg_document(rect, path), paint_order=element.paint_order), "MAX", "CENTER"
    )
