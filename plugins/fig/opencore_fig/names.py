"""Figma's stored names, and ours for the same things. Reading and writing share these tables."""

from __future__ import annotations

from typing import NamedTuple

from opencore.document import CORNERS, SIDES, node_types, structures

FORMAT = "fig"
"""Our key in a record's `foreign`."""
EDITION = 2
"""How much of a file is read. Saving takes whatever a document lacks for deleted, so one that was imported under an
earlier edition is compared with its file as that edition reads it."""

_STORED_OTHERWISE = {"PAGE", "COMPONENT", "POLYGON", "COMPONENT_SET", "SLOT", node_types.FOREIGN}
NODE_TYPES = {
    "CANVAS": "PAGE",
    "SYMBOL": "COMPONENT",
    "ROUNDED_RECTANGLE": "RECTANGLE",
    "REGULAR_POLYGON": "POLYGON",
    "VARIABLE_SET": "VARIABLE_COLLECTION",
    **{name: name for name in sorted(node_types.NODES | {"VARIABLE"}) if name not in _STORED_OTHERWISE},
}
FRAME_KINDS = ("GROUP", "COMPONENT_SET", "SLOT")
"""Our types that are stored as a FRAME, and told by its fields."""
VALUE_OVERRIDE = "VARIABLE_OVERRIDE"
STYLE_TYPES = {
    "FILL": "PAINT_STYLE",
    "STROKE": "PAINT_STYLE",
    "TEXT": "TEXT_STYLE",
    "EFFECT": "EFFECT_STYLE",
    "GRID": "GRID_STYLE",
}


class Plain(NamedTuple):
    """A field that holds one property's value, at most spelled otherwise."""

    property: str
    spellings: dict[str, str] = {}  # noqa: RUF012 - never changed


_SIZING = {"RESIZE_TO_FIT_WITH_IMPLICIT_SIZE": "AUTO", "RESIZE_TO_FIT": "AUTO"}
_SPACING = {"SPACE_EVENLY": "SPACE_BETWEEN", "SPACE_EVENLY_CSS": "SPACE_EVENLY"}
_SAME = (
    *("name", "visible", "locked", "opacity", "blendMode", "sectionContentsHidden"),
    *("strokeAlign", "strokeCap", "strokeJoin", "cornerSmoothing", "handleMirroring"),
    *("gridRowGap", "gridColumnGap", "gridRowSpan", "gridColumnSpan"),
    *("gridChildHorizontalAlign", "gridChildVerticalAlign", "autoRename", "fontSize"),
    *("paragraphSpacing", "paragraphIndent", "listSpacing", "textCase", "textDecoration", "leadingTrim"),
    *("textDecorationStyle", "textDecorationSkipInk", "textAlignHorizontal", "textAlignVertical"),
    *("textAutoResize", "textTruncation", "textWrapStyle", "hangingList", "hangingPunctuation"),
    *("gridAutoTracks", "overlayPositionType", "overlayBackgroundInteraction"),
)
PLAIN = {name: Plain(name) for name in _SAME} | {
    "mask": Plain("isMask"),
    "maskType": Plain("maskType", {"OUTLINE": "VECTOR"}),
    "miterLimit": Plain("strokeMiterLimit"),
    "count": Plain("pointCount"),
    "starInnerScale": Plain("innerRadius"),
    "booleanOperation": Plain("booleanOperation", {"XOR": "EXCLUDE"}),
    "stackMode": Plain("layoutMode"),
    "stackWrap": Plain("layoutWrap"),
    "stackPrimarySizing": Plain("primaryAxisSizingMode", _SIZING),
    "stackCounterSizing": Plain("counterAxisSizingMode", _SIZING),
    "stackPrimaryAlignItems": Plain("primaryAxisAlignItems", _SPACING),
    "stackCounterAlignItems": Plain("counterAxisAlignItems"),
    "stackCounterAlignContent": Plain("counterAxisAlignContent"),
    "stackHorizontalPadding": Plain("paddingLeft"),
    "stackVerticalPadding": Plain("paddingTop"),
    "stackPaddingRight": Plain("paddingRight"),
    "stackPaddingBottom": Plain("paddingBottom"),
    "stackSpacing": Plain("itemSpacing"),
    "stackReverseZIndex": Plain("itemReverseZIndex"),
    "bordersTakeSpace": Plain("strokesIncludedInLayout"),
    "stackChildPrimaryGrow": Plain("layoutGrow"),
    "stackChildAlignSelf": Plain("layoutAlign", {"AUTO": "INHERIT", "BASELINE": "INHERIT"}),
    "stackPositioning": Plain("layoutPositioning"),
    "propsAreBubbled": Plain("isExposedInstance"),
    "internalOnly": Plain("internal"),
    "variableResolvedType": Plain("resolvedType"),
    "scrollDirection": Plain("overflowDirection"),
}

LAYOUT_CHOICES = (
    *("stackMode", "stackWrap", "stackPrimarySizing", "stackCounterSizing", "stackPrimaryAlignItems"),
    *("stackCounterAlignItems", "stackCounterAlignContent", "gridAutoTracks"),
)
CHILD_CHOICES = ("stackChildAlignSelf", "stackPositioning", "gridChildHorizontalAlign", "gridChildVerticalAlign")
"""With `LAYOUT_CHOICES`, the enums that decide where a frame puts its children."""
SECOND_EDITION = frozenset(
    {"textWrapStyle", "hangingList", "hangingPunctuation", "fontVariations", "gridAutoTracks", "gridReflowEnabled"}
    | {"prototypeInteractions", "transitionNodeID", "connectionType", "annotations"}
    | {"overlayPositionType", "overlayBackgroundInteraction", "overlayBackgroundAppearance"}
)
"""The fields that the first edition does not read."""
SECOND_EDITION_KINDS = frozenset({"PATTERN", "NOISE", "GRAIN", "GLASS", "SLOT", "SPACE_AROUND", "SPACE_EVENLY_CSS"})

CORNER_FIELDS = {f"rectangle{name[0].upper()}{name[1:-6]}CornerRadius": name for name in CORNERS}
SIDE_FIELDS = {name.replace("stroke", "border"): name for name in SIDES}


class Parts(NamedTuple):
    """One value for the whole node, or with a flag one for each corner or side."""

    whole: str
    flag: str
    fields: dict[str, str]


PARTS = (
    Parts("cornerRadius", "rectangleCornerRadiiIndependent", CORNER_FIELDS),
    Parts("strokeWeight", "borderStrokeWeightsIndependent", SIDE_FIELDS),
)

STYLE_FIELDS = {
    "fillStyleId": ("styleIdForFill", "inheritFillStyleID"),
    "strokeStyleId": ("styleIdForStrokeFill", "inheritFillStyleIDForStroke"),
    "textStyleId": ("styleIdForText", "inheritTextStyleID"),
    "effectStyleId": ("styleIdForEffect", "inheritEffectStyleID"),
    "gridStyleId": ("styleIdForGrid", "inheritGridStyleID"),
}
"""The present field, and the older one."""

VARIABLE_FIELDS = {
    "CORNER_RADIUS": "cornerRadius",
    "PARAGRAPH_SPACING": "paragraphSpacing",
    "PARAGRAPH_INDENT": "paragraphIndent",
    "STROKE_WEIGHT": "strokeWeight",
    "STACK_SPACING": "itemSpacing",
    "STACK_PADDING_LEFT": "paddingLeft",
    "STACK_PADDING_TOP": "paddingTop",
    "STACK_PADDING_RIGHT": "paddingRight",
    "STACK_PADDING_BOTTOM": "paddingBottom",
    "VISIBLE": "visible",
    "TEXT_DATA": "characters",
    "WIDTH": "width",
    "HEIGHT": "height",
    "RECTANGLE_TOP_LEFT_CORNER_RADIUS": "topLeftRadius",
    "RECTANGLE_TOP_RIGHT_CORNER_RADIUS": "topRightRadius",
    "RECTANGLE_BOTTOM_LEFT_CORNER_RADIUS": "bottomLeftRadius",
    "RECTANGLE_BOTTOM_RIGHT_CORNER_RADIUS": "bottomRightRadius",
    "BORDER_TOP_WEIGHT": "strokeTopWeight",
    "BORDER_BOTTOM_WEIGHT": "strokeBottomWeight",
    "BORDER_LEFT_WEIGHT": "strokeLeftWeight",
    "BORDER_RIGHT_WEIGHT": "strokeRightWeight",
    "STACK_COUNTER_SPACING": "counterAxisSpacing",
    "MIN_WIDTH": "minWidth",
    "MAX_WIDTH": "maxWidth",
    "MIN_HEIGHT": "minHeight",
    "MAX_HEIGHT": "maxHeight",
    "FONT_FAMILY": "fontFamily",
    "FONT_STYLE": "fontStyle",
    "OPACITY": "opacity",
    "FONT_SIZE": "fontSize",
    "LETTER_SPACING": "letterSpacing",
    "LINE_HEIGHT": "lineHeight",
    "GRID_ROW_GAP": "gridRowGap",
    "GRID_COLUMN_GAP": "gridColumnGap",
}
FONT_STYLE_PARTS = {"fontStyle": "asString", "fontWeight": "asFloat"}
CONSUMPTION_MAPS = ("variableConsumptionMap", "parameterConsumptionMap")
VALUE_FIELDS = {"COLOR": "colorValue", "FLOAT": "floatValue", "STRING": "textValue", "BOOLEAN": "boolValue"}
REFERENCE_FIELDS = {
    "VISIBLE": "visible",
    "TEXT_DATA": "characters",
    "OVERRIDDEN_SYMBOL_ID": "mainComponent",
    "SLOT_CONTENT_ID": "slotContentId",
}
SLOT_SETTINGS = {
    name: name for name in ("stretchChildOnInsert", "allowPreferredValuesOnly", "minChildren", "maxChildren")
}
SLOT_SETTINGS["displayByDefault"] = "displayEmptyByDefault"
PROPERTY_TYPES = {"BOOL": "BOOLEAN", "TEXT": "TEXT", "INSTANCE_SWAP": "INSTANCE_SWAP", "SLOT": "SLOT"}
PREFERRED_TYPES = {"COMPONENT": "COMPONENT", "STATE_GROUP": "COMPONENT_SET"}
SCOPES = {"STROKE": "STROKE_COLOR", "FONT_VARIATIONS": "FONT_WEIGHT"}

_OTHER_EFFECT_NAMES = {"LAYER_BLUR": "FOREGROUND_BLUR", "TEXTURE": "GRAIN"}
EFFECT_TYPES = {_OTHER_EFFECT_NAMES.get(name, name): name for name in structures.EFFECT_TYPES}
GLASS_FIELDS = {
    "specularIntensity": "lightIntensity",
    "specularAngle": "lightAngle",
    "refractionIntensity": "refraction",
    "refractionRadius": "depth",
    "chromaticAberration": "dispersion",
}
PATTERN_CHOICES = {"patternTileType": "tileType"} | {
    name: name for name in ("horizontalAlignment", "verticalAlignment")
}
EFFECT_VARIABLES = {
    "radiusVar": "radius",
    "colorVar": "color",
    "spreadVar": "spread",
    "xVar": "offsetX",
    "yVar": "offsetY",
}
GRID_VARIABLES = {
    "numSectionsVar": "count",
    "offsetVar": "offset",
    "sectionSizeVar": "sectionSize",
    "gutterSizeVar": "gutterSize",
}
AUTO_COUNT = 0x7FFFFFFF
SCALE_MODES = {"STRETCH": "CROP", "FIT": "FIT", "FILL": "FILL", "TILE": "TILE"}
IMAGE_FILTERS = {name: name for name in ("exposure", "contrast", "temperature", "tint", "highlights", "shadows")}
IMAGE_FILTERS["vibrance"] = "saturation"
EXPORT_FORMATS = {"PNG": "PNG", "JPEG": "JPG", "SVG": "SVG", "PDF": "PDF"}
EXPORT_CONSTRAINTS = {"CONTENT_SCALE": "SCALE", "CONTENT_WIDTH": "WIDTH", "CONTENT_HEIGHT": "HEIGHT"}
LIST_TYPES = {"ORDERED_LIST": "ORDERED", "UNORDERED_LIST": "UNORDERED"}
LINE_PROPERTIES = ("listOptions", "indentation", "textDirection")
FEATURE_FLAGS = {
    "fontVariantCommonLigatures": ("LIGA", True),
    "fontVariantContextualLigatures": ("CALT", True),
    "fontVariantDiscretionaryLigatures": ("DLIG", False),
    "fontVariantHistoricalLigatures": ("HLIG", False),
    "fontVariantOrdinal": ("ORDN", False),
    "fontVariantSlashedZero": ("ZERO", False),
}
"""The OpenType feature that each switches, and whether it is on by default."""
FEATURE_CHOICES = {
    "fontVariantNumericFigure": {"LINING": "LNUM", "OLDSTYLE": "ONUM"},
    "fontVariantNumericSpacing": {"PROPORTIONAL": "PNUM", "TABULAR": "TNUM"},
    "fontVariantNumericFraction": {"DIAGONAL": "FRAC", "STACKED": "AFRC"},
    "fontVariantCaps": {"SMALL": "SMCP", "ALL_SMALL": "C2SC"},
    "fontVariantPosition": {"SUB": "SUBS", "SUPER": "SUPS"},
}
SHARED_DATA = "-"
"""Plugin data that all plugins share has no plugin id, and the key `namespace-key`."""
PLUGIN_ID = "opencore"
"""After a colon follows any namespace that Figma could not share, such as a private one or one with a hyphen."""
KEEPER_ID = "opencore-properties"
NOTES = "meant"
"""The key, in the plugin data of `KEEPER_ID`, of what `kept.py` notes."""
KEPT = frozenset({"expanded", "relaunchData", "slotOrigin", "standIns", "fixedOpticalSize", "heldWidth", "heldHeight"})
"""Properties that we map to no field, and so note wherever reading would give another value."""
NEVER_KEPT = frozenset({"foreign", "foreignType", "storedText", "storedBoxes", "storedValues", "packedNetwork"})
ONCE_KEPT = ("expanded", "reactions", "flowStartingPoints", "numberOfFixedChildren", "annotations", "relaunchData")
"""Version 0.1 saved each of these as JSON under its own key."""
SLOT_OWNER = "slotOwner"
FORMER_NAME = "formerName"
DEV_STATUSES = {"BUILD": "READY_FOR_DEV", "COMPLETED": "COMPLETED"}
