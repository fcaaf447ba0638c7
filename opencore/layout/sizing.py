"""What a node's values say about its size: fixed, hug or fill, and within which limits."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf

from opencore.document.properties import DEFAULTS, SIDES, value_of
from opencore.document.record import Props
from opencore.document.structures import AUTOMATIC_GAPS

Insets = tuple[float, float, float, float]
"""Top, right, bottom, left."""

HELD = ("heldWidth", "heldHeight")
NO_INSETS: Insets = (0, 0, 0, 0)
_LIMITS = (("minWidth", "maxWidth"), ("minHeight", "maxHeight"))
_OUTSIDE_SHARE = {"INSIDE": 0.0, "CENTER": 0.5, "OUTSIDE": 1.0}


def hugs(type: str, values: Props) -> tuple[bool, bool]:
    """Whether the width and the height follow the content."""
    if type == "TEXT":
        resize = values.get("textAutoResize")
        return resize == "WIDTH_AND_HEIGHT", resize in ("WIDTH_AND_HEIGHT", "HEIGHT")
    mode = values.get("layoutMode", DEFAULTS["layoutMode"])
    if mode == "NONE":
        return False, False
    primary = values.get("primaryAxisSizingMode", DEFAULTS["primaryAxisSizingMode"]) == "AUTO"
    counter = values.get("counterAxisSizingMode") == "AUTO"
    return (counter, primary) if mode == "VERTICAL" else (primary, counter)


def has_content_size(type: str, values: Props) -> tuple[bool, bool]:
    """Whether content could give the node its width and its height, were neither fixed."""
    if type == "TEXT":
        grows = hugs(type, values)[1]
        return grows, grows
    if values.get("layoutMode") in ("HORIZONTAL", "VERTICAL"):
        wraps, vertical = values.get("layoutWrap") == "WRAP", values["layoutMode"] == "VERTICAL"
        along = not wraps or hugs(type, values)[vertical]
        return (True, along) if vertical else (along, True)
    return hugs(type, values)


def in_flow(values: Props, parent: Props) -> bool:
    """Whether the parent's auto-layout places the node."""
    return (
        parent.get("layoutMode", DEFAULTS["layoutMode"]) != "NONE"
        and values.get("visible", DEFAULTS["visible"])
        and values.get("layoutPositioning") != "ABSOLUTE"
    )


def fills(values: Props, parent_mode: str) -> tuple[bool, bool]:
    """Whether the width and the height come from an auto-layout parent."""
    grow, stretch = values.get("layoutGrow", DEFAULTS["layoutGrow"]) > 0, values.get("layoutAlign") == "STRETCH"
    return (stretch, grow) if parent_mode == "VERTICAL" else (grow, stretch)


def holds_size(values: Props, axis: int, children_fill: Iterable[bool]) -> bool:
    """Whether a hugging stack's children depend on its length, so that Figma leaves it the length that it had.

    `children_fill` says for each child in the flow whether it fills this axis. With an upper limit, the frame
    follows its content up to there.
    """
    mode = value_of(values, "layoutMode")
    if mode not in ("HORIZONTAL", "VERTICAL") or not hugs("FRAME", values)[axis] or limits(values, axis)[1] < inf:
        return False
    filling = list(children_fill)
    if axis != (mode == "VERTICAL"):
        return bool(filling) and all(filling)
    is_spread = value_of(values, "primaryAxisAlignItems") in AUTOMATIC_GAPS
    return bool(filling) and (any(filling) or is_spread or value_of(values, "layoutWrap") == "WRAP")


def limits(values: Props, axis: int) -> tuple[float, float]:
    """The least and the most for the width (0) or the height (1). The least wins a conflict."""
    least, most = _LIMITS[axis]
    low, high = values.get(least) or 0, values.get(most) or inf
    return low, max(low, high)


def clamp(length: float, values: Props, axis: int) -> float:
    least, most = _LIMITS[axis]
    if length >= 0 and least not in values and most not in values:
        return length
    low, high = limits(values, axis)
    return low if length < low else high if length > high else length


def padding(values: Props) -> Insets:
    get = values.get
    top, right, bottom, left = (
        get("paddingTop", 0),
        get("paddingRight", 0),
        get("paddingBottom", 0),
        get("paddingLeft", 0),
    )
    if get("strokesIncludedInLayout"):
        extra = stroke_insets(values, outside=False)
        return (top + extra[0], right + extra[1], bottom + extra[2], left + extra[3])
    return (top, right, bottom, left)


def padding_along(values: Props, axis: int) -> tuple[float, float]:
    """Left and right, or top and bottom."""
    top, right, bottom, left = padding(values)
    return (top, bottom) if axis else (left, right)


def stroke_insets(values: Props, *, outside: bool) -> Insets:
    """How far visible strokes reach outside, or inside, each edge."""
    if not any(paint["visible"] for paint in values.get("strokes", ())):
        return NO_INSETS
    share = _OUTSIDE_SHARE[value_of(values, "strokeAlign")]
    top, right, bottom, left = (value_of(values, side) * (share if outside else 1 - share) for side in SIDES)
    return (top, right, bottom, left)
