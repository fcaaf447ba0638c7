"""Figma's stored names for the parts of a prototype and of an annotation, and the Plugin API's."""

from __future__ import annotations

_SAME_TRIGGERS = "ON_CLICK ON_HOVER ON_PRESS AFTER_TIMEOUT MOUSE_DOWN MOUSE_UP MOUSE_ENTER MOUSE_LEAVE ON_KEY_DOWN"
TRIGGERS = {name: name for name in (*_SAME_TRIGGERS.split(), "ON_MEDIA_HIT", "ON_MEDIA_END")} | {"DRAG": "ON_DRAG"}
OLD_TRIGGERS = {"MOUSE_IN": "MOUSE_ENTER", "MOUSE_OUT": "MOUSE_LEAVE"}
"""The Plugin API marks these with `deprecatedVersion`."""
NAVIGATIONS = {name: name for name in ("NAVIGATE", "OVERLAY", "SWAP", "SCROLL_TO")} | {"SWAP_STATE": "CHANGE_TO"}
ACTION_FLAGS = {
    "transitionPreserveScroll": "preserveScrollPosition",
    "transitionResetVideoPosition": "resetVideoPosition",
    "transitionResetScrollPosition": "resetScrollPosition",
    "transitionResetInteractiveComponents": "resetInteractiveComponents",
}
MEDIA_NUMBERS = {"mediaSkipByAmount": "amountToSkip", "mediaSkipToTime": "newTimestamp"}

_OPPOSITE = {"LEFT": "RIGHT", "RIGHT": "LEFT", "TOP": "BOTTOM", "BOTTOM": "TOP"}
TRANSITIONS: dict[str, tuple[str, str | None]] = {
    **{name: (name, None) for name in ("DISSOLVE", "SMART_ANIMATE", "SCROLL_ANIMATE")},
    "FADE": ("DISSOLVE", None),
    "MAGIC_MOVE": ("SMART_ANIMATE", None),
    **{
        f"{stored}_FROM_{side}": (type, direction)
        for stored, type in (("SLIDE", "SLIDE_IN"), ("MOVE", "MOVE_IN"), ("PUSH", "PUSH"))
        for side, direction in _OPPOSITE.items()
    },
    **{f"{type}_TO_{side}": (type, side) for type in ("SLIDE_OUT", "MOVE_OUT") for side in _OPPOSITE},
}
"""The type and the direction. A file names the side that a screen comes from, and the API the way that it moves."""
EASINGS = {
    "IN_CUBIC": "EASE_IN",
    "OUT_CUBIC": "EASE_OUT",
    "INOUT_CUBIC": "EASE_IN_AND_OUT",
    "LINEAR": "LINEAR",
    "IN_BACK_CUBIC": "EASE_IN_BACK",
    "OUT_BACK_CUBIC": "EASE_OUT_BACK",
    "INOUT_BACK_CUBIC": "EASE_IN_AND_OUT_BACK",
    "CUSTOM_CUBIC": "CUSTOM_CUBIC_BEZIER",
    "GENTLE_SPRING": "GENTLE",
    "SPRING": "GENTLE",
    "SPRING_PRESET_ONE": "QUICK",
    "SPRING_PRESET_TWO": "BOUNCY",
    "SPRING_PRESET_THREE": "SLOW",
    "CUSTOM_SPRING": "CUSTOM_SPRING",
}
CURVES = {
    "CUSTOM_CUBIC_BEZIER": ("easingFunctionCubicBezier", ("x1", "y1", "x2", "y2")),
    "CUSTOM_SPRING": ("easingFunctionSpring", ("mass", "stiffness", "damping", "initialVelocity")),
}
"""What the four numbers of `easingFunction` are."""
EXPRESSIONS = {"MULTIPLY": "MULTIPLICATION", "DIVIDE": "DIVISION"}
FIXED = "FIXED_WHEN_CHILD_OF_SCROLLING_FRAME"

ANNOTATED = {
    "FILL": "fills",
    "STROKE": "strokes",
    "WIDTH": "width",
    "HEIGHT": "height",
    "MIN_WIDTH": "minWidth",
    "MIN_HEIGHT": "minHeight",
    "MAX_WIDTH": "maxWidth",
    "MAX_HEIGHT": "maxHeight",
    "STROKE_WIDTH": "strokeWeight",
    "CORNER_RADIUS": "cornerRadius",
    "EFFECT": "effects",
    "TEXT_STYLE": "textStyleId",
    "TEXT_ALIGN_HORIZONTAL": "textAlignHorizontal",
    "FONT_FAMILY": "fontFamily",
    "FONT_SIZE": "fontSize",
    "FONT_WEIGHT": "fontWeight",
    "LINE_HEIGHT": "lineHeight",
    "LETTER_SPACING": "letterSpacing",
    "STACK_SPACING": "itemSpacing",
    "STACK_PADDING": "padding",
    "STACK_MODE": "layoutMode",
    "STACK_ALIGNMENT": "alignItems",
    "OPACITY": "opacity",
    "COMPONENT": "mainComponent",
    "FONT_STYLE": "fontStyle",
    "GRID_ROW_GAP": "gridRowGap",
    "GRID_COLUMN_GAP": "gridColumnGap",
    "GRID_ROW_COUNT": "gridRowCount",
    "GRID_COLUMN_COUNT": "gridColumnCount",
    "GRID_ROW_ANCHOR_INDEX": "gridRowAnchorIndex",
    "GRID_COLUMN_ANCHOR_INDEX": "gridColumnAnchorIndex",
    "GRID_ROW_SPAN": "gridRowSpan",
    "GRID_COLUMN_SPAN": "gridColumnSpan",
}
