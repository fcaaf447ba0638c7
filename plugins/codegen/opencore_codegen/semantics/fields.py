"""Finds the parts of a text field, and turns its text into the element that takes the typing."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from opencore.geometry import Box
from opencore_codegen.css.layer import DRAWN, CssLayer
from opencore_codegen.hooks import Style, Value
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.semantics.naming import spoken_name
from opencore_codegen.spelling import px, words_of

FOCUS_RING = {"outline": "2px solid Highlight"}
_NARROWEST, _LOWEST, _HIGHEST = 64, 20, 240
_LOWEST_TEXTAREA = 84
_MOST_TEXTS = 5
_TYPES = {"password": "password", "email": "email", "mail": "email", "phone": "tel", "search": "search"}
_TYPES |= {"url": "url", "website": "url"}
_OF_TEXT_BLOCKS = ("white-space", "align-content", "display", "overflow", "-webkit-box-orient", "-webkit-line-clamp")


class Field(NamedTuple):
    box: CssLayer
    value: CssLayer | None
    label: CssLayer | None
    room: float
    """From the value's left edge to what follows it in the box."""


def _placed(layer: CssLayer, x: float, y: float, others: Container[CssLayer]) -> Iterator[tuple[CssLayer, Box]]:
    yield layer, (x, y, *layer.bounds[2:])
    for child in layer.children if layer.type not in DRAWN else ():
        if child not in others:
            yield from _placed(child, x + child.bounds[0], y + child.bounds[1], others)


def _holds(box: Box, inner: Box) -> bool:
    return all(box[axis] <= inner[axis] + inner[axis + 2] / 2 <= box[axis] + box[axis + 2] for axis in (0, 1))


def find_field(layer: CssLayer, buttons: Container[CssLayer]) -> Field | None:
    """By geometry, since the box may be the text's parent or a rectangle behind it. Its `buttons` are no part."""
    if layer.height > 2 * _HIGHEST or layer.width < _NARROWEST or layer.type == "TEXT":
        return None
    placed = list(_placed(layer, 0, 0, buttons))
    texts = [pair for pair in placed if pair[0].type == "TEXT"]
    boxes = [
        (each, box)
        for each, box in placed
        if each.type != "TEXT" and box[2] >= _NARROWEST and _LOWEST <= box[3] <= _HIGHEST
        if each.shown("fills") or each.shown("strokes")
    ]
    if not boxes or len(texts) > _MOST_TEXTS:
        return None
    widest = max(box[2] for _, box in boxes)
    surface, box = min((pair for pair in boxes if pair[1][2] > widest * 0.6), key=lambda pair: pair[1][2] * pair[1][3])
    inside = [pair for pair in texts if _holds(box, pair[1])]
    above = [each for each, at in texts if not _holds(box, at) and (at[1] < box[1] or at[0] + at[2] <= box[0])]
    if not inside:
        return Field(surface, None, above[0] if above else None, 0) if surface.type not in DRAWN else None
    value, at = max(inside, key=lambda pair: (pair[0]["visible"], pair[0]["fontSize"], len(pair[0]["characters"])))
    floating = [each for each, other in inside if other[1] + other[3] <= at[1] + 1]
    following = [other[0] for _, other in placed if _holds(box, other) and other[0] >= at[0] + at[2]]
    room = min([*following, box[0] + box[2] - min(at[0] - box[0], 16)]) - at[0]
    return Field(surface, value, next(iter(above + floating), None), max(room, at[2]))


def make_field(root: LayerElement, layer: CssLayer, role: str, buttons: Collection[CssLayer]) -> None:
    field = find_field(layer, buttons) or Field(layer, None, None, 0)
    path = _path(root, (field.value or field.box).record.id) or [root]
    for each in path[1:]:
        each.usage = None  # The input must be the field's own, to take its attributes.
    label = field.label["characters"].strip() if field.label else ""
    is_tall = field.box.height >= _LOWEST_TEXTAREA and role == "input"
    tag, control = "textarea" if is_tall else role, path[-1]
    if field.value and control.is_text:
        _take_text(control, field, tag, path[-2])
        box = next(iter(_path(root, field.box.record.id)[-1:]), root)
        if box in path:
            control.style["outline"] = "none"
            box.style |= {f"focus-within:{name}": value for name, value in FOCUS_RING.items()}
    elif control.children or control.tag == "img":
        control = _overlay(control if control.tag != "img" else root, tag)
    else:
        control.tag = tag
    control.takes_attributes = True
    hints = [label, str(control.attributes.get("placeholder", "")), layer["name"]]
    if tag == "input" and (
        type := next((_TYPES[word] for each in hints for word in words_of(each) if word in _TYPES), "")
    ):
        control.attributes = {"type": type} | control.attributes
    if label and not buttons and root is not control:
        root.tag = "label"
    else:
        control.attributes["aria-label"] = label or spoken_name(*hints[1:], "Text")


def _path(element: LayerElement, id: str) -> list[LayerElement]:
    if element.id == id:
        return [element]
    return next(([element, *found] for child in element.layers() if (found := _path(child, id))), [])


def _overlay(box: LayerElement, tag: str) -> LayerElement:
    style = {"position": "absolute", "left": "0", "top": "0", "width": "100%", "height": "100%"}
    box.style.setdefault("position", "relative")
    box.children.insert(0, control := LayerElement(tag, style, key=(tag, 0), label=tag))
    return control


def _take_text(element: LayerElement, field: Field, tag: str, parent: LayerElement) -> None:
    assert field.value is not None
    text = field.value
    words = text["characters"].strip()
    style = {name: value for name, value in element.style.items() if name not in _OF_TEXT_BLOCKS}
    element.tag, element.is_text, element.children, element.id = tag, False, [], ""
    element.style = style | _fills_its_room(style, text, field.room, parent)
    element.key, element.label = ("field", 0), "input"
    declared = element.references.pop("characters", "")
    if tag == "select":
        option = LayerElement("option", children=[words], is_text=True, label="value")
        option.references = {"characters": declared} if declared else {}
        element.children, element.style["appearance"] = [option], "none"
        return
    attributes: dict[str, Value] = {"placeholder" if _is_placeholder(text) else "value": words}
    if "placeholder" in attributes and "color" in style:
        element.style["placeholder:color"] = style["color"]
        if field.label and (fills := field.label.shown("fills")) and fills[-1]["type"] == "SOLID":
            element.style["color"] = field.label.color(fills[-1])  # What is typed must not look like a hint.
    if tag == "textarea":
        hugs = (
            "height" not in parent.style and "flex" not in parent.style and parent.style.get("align-self") != "stretch"
        )
        height = text.height if hugs and text.in_flow else max(text.height, field.box.height - 2 * text.bounds[1])
        element.style |= {"height": px(height), "resize": "none"}
    element.attributes |= attributes


def _fills_its_room(style: Style, text: CssLayer, room: float, parent: LayerElement) -> Style:
    if not text.in_flow:
        return (
            {"width": px(room)}
            if "right" not in style and style.get("text-align") != "center"
            else {"width": px(text.width)}
        )
    if text.parent_mode != "HORIZONTAL":
        return {} if "width" in style else {"width": "100%", "min-width": px(text.width), "contain": "inline-size"}
    for name in ("flex", "flex-shrink", "width", "min-width"):
        style.pop(name, None)
    is_sized = any(name in parent.style for name in ("width", "flex")) or parent.style.get("align-self") == "stretch"
    # An input has a width of its own, which would widen a box that hugs it.
    return {"flex": "1", "width": "0"} if is_sized else {"flex": "1 1 auto", "width": px(text.width), "min-width": "0"}


def _is_placeholder(text: CssLayer) -> bool:
    """By its name or its words, or else by being paler than typed text is."""
    if (
        re.match(r"(?:placeholder|enter|type|search|your|e\.g\.)\b", text["characters"], re.IGNORECASE)
        or text["name"].lower() == "placeholder"
    ):
        return True
    fills = [each for each in text.shown("fills") if each["type"] == "SOLID"]
    if not fills:
        return "value" not in words_of(text["name"])
    brightness = sum(fills[-1]["color"][channel] for channel in "rgb") / 3
    return bool(fills[-1]["opacity"] * text["opacity"] < 0.8 or 0.36 < brightness < 0.85)
