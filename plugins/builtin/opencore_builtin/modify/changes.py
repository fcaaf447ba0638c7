"""Applies the short property names that the tools share to a node."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from opencore import InvalidValueError, Node, Param, ToolError
from opencore.document import PROPERTIES, changed_font, kinds, parse_style, solid_paint, style_name

Length = Annotated[float, Param(minimum=1)]
Distance = Annotated[float, Param(minimum=0)]
Fraction = Annotated[float, Param(minimum=0, maximum=1)]

_MEMBERS = {
    "direction": ["layoutMode"],
    "spacing": ["itemSpacing"],
    "padding": ["paddingTop", "paddingRight", "paddingBottom", "paddingLeft"],
    "padding_horizontal": ["paddingLeft", "paddingRight"],
    "padding_vertical": ["paddingTop", "paddingBottom"],
    "align": ["primaryAxisAlignItems"],
    "sizing_horizontal": ["layoutSizingHorizontal"],
    "sizing_vertical": ["layoutSizingVertical"],
    "grow": ["layoutGrow"],
    "align_self": ["layoutAlign"],
    "positioning": ["layoutPositioning"],
    "auto_resize": ["textAutoResize"],
    "radius": ["cornerRadius"],
    **{corner: [f"{corner}_radius"] for corner in ("top_left", "top_right", "bottom_right", "bottom_left")},
}
# What the others depend on or refine comes first, in whatever order the caller wrote them.
_FIRST = ("direction", "layoutMode", "positioning", "layoutPositioning", "width", "height", "padding", "radius")
_TEXT_ONLY = frozenset({"text", "font_size", "font_weight", "auto_resize"})


def options(name: str) -> tuple[str, ...]:
    """The values that a property takes."""
    return kinds.options_of(PROPERTIES[name].kind)


COUNTER_ALIGNMENTS = (*options("counterAxisAlignItems"), "STRETCH")
_counter_align = kinds.choice(*COUNTER_ALIGNMENTS)


def given(**values: Any) -> dict[str, Any]:
    """The arguments that the caller gave. At least one is needed."""
    present = {name: value for name, value in values.items() if value is not None}
    if not present:
        raise InvalidValueError(f"There is nothing to change. Give at least one of: {', '.join(values)}.")
    return present


def apply(node: Node, props: Mapping[str, Any]) -> list[str]:
    """Set short names and Plugin API members, and return the names that were set."""
    for name in sorted(props, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST)):
        if name in _TEXT_ONLY and node.kind != "TEXT":
            raise ToolError(f"{node.id} is a {node.type}, and only a TEXT takes {name}. Use the id of a text layer.")
        if setter := _SETTERS.get(name):
            try:
                setter(node, props[name])
            except InvalidValueError as error:
                raise InvalidValueError(f"{name}: {error}") from None
        else:
            for member in _MEMBERS.get(name, [name]):
                node.assign(member, props[name])
    return list(props)


def _fill(node: Node, color: Any) -> None:
    if node.kind == "LINE":
        node.document.warn(f"{node.id} is a line, which shows no fill. Colour it with set_stroke.")
    node.assign("backgrounds" if node.kind == "PAGE" else "fills", [] if color is None else [solid_paint(color)])


def _stroke(node: Node, color: Any) -> None:
    node.strokes = [] if color is None else [solid_paint(color)]


def _font_weight(node: Node, weight: Any) -> None:
    font = node.value("fontName")
    node.font_name = changed_font(font, style=style_name(kinds.number(1, 1000)(weight), parse_style(font["style"])[1]))


def _align_across(node: Node, value: Any) -> None:
    """Figma has no STRETCH on the frame: each child stretches itself."""
    align = _counter_align(value)
    node.counter_axis_align_items = "MIN" if align == "STRETCH" else align
    if align == "STRETCH":
        for child in node.children:
            if child.in_flow:
                child.layout_align = "STRETCH"


_SETTERS: dict[str, Callable[[Node, Any], None]] = {
    "width": lambda node, value: node.set_size(width=kinds.size(value)),
    "height": lambda node, value: node.set_size(height=kinds.size(value)),
    "text": lambda node, value: node.replace_text(value),
    "fill": _fill,
    "stroke": _stroke,
    "font_weight": _font_weight,
    "counter_align": _align_across,
}
