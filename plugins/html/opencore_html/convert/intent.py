"""What an element's CSS says about its size and place, in the words of auto layout."""

from __future__ import annotations

from opencore.document import Props
from opencore_html import css
from opencore_html.convert.box import SIZE_NAMES, Box, Sizing, constrain
from opencore_html.page import Element
from opencore_html.rect import SIDE_NAMES, Rect, X, Y, same

_ALIGNMENTS = {"center": "CENTER", "end": "MAX", "flex-end": "MAX", "self-end": "MAX", "right": "MAX"}
_ALIGNMENTS |= {"-webkit-center": "CENTER", "-webkit-right": "MAX", "baseline": "BASELINE"}
_ALIGNMENTS |= {"space-between": "SPACE_BETWEEN", "space-around": "SPACE_AROUND", "space-evenly": "SPACE_EVENLY"}
NEARLY_FULL = 0.6
"""Content that takes this share of its room is likely to meet the end of it when a design is resized."""
_SIZES = ("width", "height")


def is_flex(element: Element) -> bool:
    return element.display.endswith("flex")


def is_grid(element: Element) -> bool:
    return element.display.endswith("grid")


def flow_axis(element: Element) -> int:
    is_row = is_flex(element) and element.style["flex-direction"].startswith("row")
    return X if is_row or element.display == "table-row" else Y


def text_alignment(style: dict[str, str]) -> str:
    align = style["text-align"]
    if align in ("start", "end"):
        align = "right" if (align == "end") == (style["direction"] == "ltr") else "left"
    return _ALIGNMENTS.get(align, "MIN")


def alignments(element: Element) -> list[str]:
    """Where it puts its content, by axis."""
    style = element.style
    if is_flex(element):
        along, across = (_ALIGNMENTS.get(style[name].split()[-1], "MIN") for name in ("justify-content", "align-items"))
        return [along, across] if flow_axis(element) == X else [across, along]
    is_centred = element.tag == "button" or (element.display == "table-cell" and style["vertical-align"] == "middle")
    return [text_alignment(style), "CENTER" if is_centred else "MIN"]


def gaps(element: Element) -> list[float]:
    if not (is_flex(element) or is_grid(element)):
        return [0, 0]
    return [
        css.length(element.style[name], element.content.size(axis))
        for axis, name in enumerate(("column-gap", "row-gap"))
    ]


def size_in_flow(box: Box, element: Element, parent: Element) -> None:
    is_auto = [element.specified(f"margin-{side}") == "auto" for side in SIDE_NAMES]
    has_margins = not element.display.startswith("table-") or element.display == "table-caption"
    if has_margins:
        box.margins = [0 if auto else each for auto, each in zip(is_auto, element.sides("margin-{}"), strict=True)]
    box.leans = ["CENTER" if is_auto[axis] and is_auto[axis + 2] else "MAX" if is_auto[axis] else "" for axis in (X, Y)]
    if element.style["float"] == "right":
        box.leans[X] = "MAX"
    box.limits = limits(element, parent.content.height * (parent.specified("height") != "auto"))
    box.sizing = [_width(box, element, parent), _height(box, element, parent)]
    is_item = is_flex(parent) and flow_axis(parent) == X
    basis = element.style["flex-basis"] if is_item else "auto"
    is_percentage = "%" in (element.specified("width") if basis == "auto" else basis)
    grows = is_item and element.style["flex-grow"] != "0" and "%" not in element.style["max-width"]
    box.is_share = box.sizing[X] == "FILL" and is_percentage and not grows and not box.is_at_limit("max", X)


def _width(box: Box, element: Element, parent: Element) -> Sizing:
    style, width = element.style, element.specified("width")
    spans = same(box.outer.width, parent.content.width) or (is_grid(parent) and width == "auto" and not box.leans[X])
    if element.display.startswith("table-"):
        return "FILL"
    if is_flex(parent) and flow_axis(parent) == X:
        if style["flex-grow"] != "0":
            return "FILL"
        width = width if style["flex-basis"] == "auto" else style["flex-basis"]
    elif width == "auto" and _stretches(element, parent) and (spans or box.is_at_limit("max", X)):
        return "FILL"
    if "%" in width:
        return "FILL"
    if css.is_pixels(width) or element.is_replaced:
        # With a percentage for its limit, a wide element shrinks with its parent.
        if "%" not in style["max-width"] or box.outer.width < parent.content.width * NEARLY_FULL:
            return "FIXED"
        if not spans or css.is_pixels(width):
            box.limits["maxWidth"] = max(element.rect.width, css.pixels(width))
        return "FILL"
    return "HUG"


def _stretches(element: Element, parent: Element) -> bool:
    if is_flex(parent) or is_grid(parent):
        own, shared = ("align-self", "align-items") if is_flex(parent) else ("justify-self", "justify-items")
        align = parent.style[shared] if element.style[own] == "auto" else element.style[own]
        return align in ("normal", "stretch", "legacy")
    is_block = not element.display.startswith(("inline", "table")) and not element.is_floated
    return is_block and not element.is_replaced and element.tag != "button"


def _height(box: Box, element: Element, parent: Element) -> Sizing:
    style, height = element.style, element.specified("height")
    if element.display == "table-cell":
        return "FILL"
    if is_flex(parent) and flow_axis(parent) == Y:
        if style["flex-grow"] != "0":
            return "FILL"
        height = height if style["flex-basis"] in ("auto", "0%") else style["flex-basis"]
    elif height == "auto" and (is_flex(parent) or is_grid(parent)) and style["aspect-ratio"] == "auto":
        align = parent.style["align-items"] if style["align-self"] == "auto" else style["align-self"]
        if align in ("normal", "stretch") and not box.leans[Y] and not (element.is_replaced and is_grid(parent)):
            return "FILL"
    if "%" in height and (same(box.outer.height, parent.content.height) or is_grid(parent)):
        return "FILL"
    is_measured = height == "auto" or "%" in height or height.endswith("content")
    has_ratio = style["aspect-ratio"] != "auto"
    return "HUG" if is_measured and not element.is_replaced and not has_ratio else "FIXED"


def limits(element: Element, full_height: float) -> Props:
    """`full_height` is what a least height of 100% means."""
    found = {}
    for axis in (X, Y):
        is_outer = element.style["box-sizing"] == "border-box"
        extra = 0 if is_outer else element.rect.size(axis) - element.content.size(axis)
        for which in ("min", "max"):
            value = element.style[f"{which}-{_SIZES[axis]}"]
            size = css.length(value, full_height) if (which, axis) == ("min", Y) else css.pixels(value)
            holds = (element.rect.size(axis) - size - extra) * (1 if which == "min" else -1) > -0.5
            if size > 1 and holds:
                found[which + SIZE_NAMES[axis]] = size + extra
    return found


def size_positioned(box: Box, element: Element, room: Rect) -> None:
    """`room` is its containing block."""
    rules = []
    box.limits = limits(element, room.height)
    for axis in (X, Y):
        start, end = element.specified(SIDE_NAMES[axis]), element.specified(SIDE_NAMES[axis + 2])
        size = element.specified(_SIZES[axis])
        is_measured = size == "auto" or size.endswith("content")
        box.sizing[axis] = "HUG" if is_measured and not element.is_replaced else "FIXED"
        is_tied = "auto" not in (start, end)
        if size == "100%" or (is_tied and size == "auto" and not element.is_replaced):
            rule = "CENTER" if box.is_at_limit("max", axis) else "STRETCH"
        elif "%" in size:
            rule = "STRETCH" if "100%" in size else "SCALE"
        elif "50%" in (start, end) or (is_tied and element.specified(f"margin-{SIDE_NAMES[axis]}") == "auto"):
            rule = "CENTER"
        else:
            rule = "MAX" if (start == "auto" and end not in ("auto", "100%")) or start == "100%" else "MIN"
        if rule == "STRETCH" or (is_tied and size == "auto"):
            box.sizing[axis] = "FIXED"
        rules.append(rule)
    if element.style["position"] == "fixed":  # The frame grows with the page, and the window does not.
        rules[Y] = "MIN"
    constrain(box, *rules)


def keeps_ratio(element: Element) -> bool:
    """Whether its height follows its width."""
    if element.specified("height") != "auto":
        return False
    spacers = (element, *(each for each in element.children if each.tag.startswith("::")))
    has_percentage = any(
        each.specified(f"padding-{side}").endswith("%") for each in spacers for side in ("top", "bottom")
    )
    return has_percentage or element.tag in ("img", "svg", "video") or element.style["aspect-ratio"] != "auto"


def has_static_position(element: Element) -> bool:
    return all(element.specified(side) == "auto" for side in SIDE_NAMES)


def contains_positioned(element: Element, position: str) -> bool:
    style = element.style
    is_transformed = bool(element.details.get("transform")) or {style["filter"], style["backdrop-filter"]} != {"none"}
    return is_transformed or (position == "absolute" and style["position"] != "static")
