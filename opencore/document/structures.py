"""Kinds of the Plugin API's structured values: paints, effects, grids, text metrics, networks."""

from __future__ import annotations

from binascii import a2b_base64
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from opencore.document.colors import parse_color
from opencore.document.kinds import (
    Kind,
    boolean,
    choice,
    integer,
    json_value,
    list_of,
    map_of,
    number,
    optional,
    point,
    real,
    record,
    size,
    string,
    tagged,
    transform,
    unit,
)
from opencore.errors import InvalidValueError
from opencore.geometry.packed_network import is_packed_network

BLEND_MODES = (
    *("PASS_THROUGH", "NORMAL", "DARKEN", "MULTIPLY", "LINEAR_BURN", "COLOR_BURN", "LIGHTEN"),
    *("SCREEN", "LINEAR_DODGE", "COLOR_DODGE", "OVERLAY", "SOFT_LIGHT", "HARD_LIGHT"),
    *("DIFFERENCE", "EXCLUSION", "HUE", "SATURATION", "COLOR", "LUMINOSITY"),
)

blend_mode = choice(*BLEND_MODES)
stroke_cap = choice(
    *("NONE", "ROUND", "SQUARE", "ARROW_LINES", "ARROW_EQUILATERAL"),
    *("DIAMOND_FILLED", "TRIANGLE_FILLED", "CIRCLE_FILLED"),
)
stroke_join = choice("MITER", "BEVEL", "ROUND")
handle_mirroring = choice("NONE", "ANGLE", "ANGLE_AND_LENGTH")
alias = record({"type": choice("VARIABLE_ALIAS"), "id": string})
_aliases = map_of(alias)


def _filled(kind: Kind[dict[str, Any]], **defaults: Any) -> Kind[dict[str, Any]]:
    """Complete an object with its defaults, as Figma does, so that readers need none."""

    def check(value: Any) -> dict[str, Any]:
        result = kind(value)
        if not result.get("boundVariables", True):
            del result["boundVariables"]
        return defaults | result

    return check


def _refusing(types: tuple[str, ...], kind: Kind[dict[str, Any]]) -> Kind[dict[str, Any]]:
    """Tell the types that Figma has and we do not draw from misspelt ones."""

    def check(value: Any) -> dict[str, Any]:
        if isinstance(value, dict) and value.get("type") in types:
            raise InvalidValueError(f"the type {value['type']} is not supported by OpenCore. Leave it out")
        return kind(value)

    return check


def _paint(required: dict[str, Kind[Any]], defaults: dict[str, Any], **others: Kind[Any]) -> Kind[dict[str, Any]]:
    shape = record(
        {"type": string, **required},
        visible=boolean,
        opacity=unit,
        blendMode=blend_mode,
        boundVariables=_aliases,
        **others,
    )
    return _filled(shape, type="", visible=True, opacity=1, blendMode="NORMAL", **defaults)


_solid_shape = _paint({"color": parse_color}, {})


def _solid(value: Any) -> dict[str, Any]:
    result = _solid_shape(value)
    result["opacity"] *= result["color"].pop("a")
    return result


def _stops(value: Any) -> list[dict[str, Any]]:
    stops = _stop_list(value)
    if not stops:
        raise InvalidValueError("a gradient needs at least one stop")
    return stops


_IDENTITY = [[1, 0, 0], [0, 1, 0]]
_FILTERS = ("exposure", "contrast", "saturation", "temperature", "tint", "highlights", "shadows")
_stop_list = list_of(_filled(record({"position": unit, "color": parse_color}, boundVariables=_aliases)))
_gradient = _paint({"gradientStops": _stops}, {"gradientTransform": _IDENTITY}, gradientTransform=transform)
_image = _paint(
    {"imageHash": optional(string)},
    {"scaleMode": "FILL", "imageTransform": _IDENTITY, "scalingFactor": 1, "rotation": 0},
    scaleMode=choice("FILL", "FIT", "CROP", "TILE"),
    imageTransform=transform,
    scalingFactor=number(1e-6),
    rotation=real,
    filters=record({}, **dict.fromkeys(_FILTERS, number(-1, 1))),
)
_pattern = _paint(
    {"sourceNodeId": string},
    {"tileType": "RECTANGULAR", "scalingFactor": 1, "spacing": {"x": 0, "y": 0}, "horizontalAlignment": "START"},
    tileType=choice("RECTANGULAR", "HORIZONTAL_HEXAGONAL", "VERTICAL_HEXAGONAL"),
    scalingFactor=number(1e-6),
    spacing=point,
    horizontalAlignment=choice("START", "CENTER", "END"),
    verticalAlignment=choice("START", "CENTER", "END"),
)


class PaintType(NamedTuple):
    family: str
    """`solid`, `gradient`, `image` or `pattern`: what a renderer must be able to draw."""
    shape: Kind[dict[str, Any]]


PAINT_TYPES = {
    "SOLID": PaintType("solid", _solid),
    "GRADIENT_LINEAR": PaintType("gradient", _gradient),
    "GRADIENT_RADIAL": PaintType("gradient", _gradient),
    "GRADIENT_ANGULAR": PaintType("gradient", _gradient),
    "GRADIENT_DIAMOND": PaintType("gradient", _gradient),
    "IMAGE": PaintType("image", _image),
    "PATTERN": PaintType("pattern", _pattern),
}
GRADIENTS = tuple(name for name, type in PAINT_TYPES.items() if type.family == "gradient")
paint = _refusing(("VIDEO", "SHADER"), tagged("type", {name: type.shape for name, type in PAINT_TYPES.items()}))
paints = list_of(paint)

_shadow_shape = record(
    {"type": string, "color": parse_color, "offset": point, "radius": size},
    spread=real,
    visible=boolean,
    blendMode=blend_mode,
    showShadowBehindNode=boolean,
    boundVariables=_aliases,
)
_blur = _filled(
    record(
        {"type": string, "radius": size},
        visible=boolean,
        blurType=choice("NORMAL", "PROGRESSIVE"),
        startRadius=size,
        startOffset=point,
        endOffset=point,
        boundVariables=_aliases,
    ),
    visible=True,
)
_SHADOW_DEFAULTS = {"spread": 0, "visible": True, "blendMode": "NORMAL"}


def _effect(defaults: dict[str, Any], **fields: Kind[Any]) -> Kind[dict[str, Any]]:
    shape = record({"type": string}, visible=boolean, boundVariables=_aliases, **fields)
    return _filled(shape, type="", visible=True, **defaults)


_noise_shape = _effect(
    {"noiseType": "MONOTONE", "color": parse_color("#00000040"), "noiseSize": 1, "density": 1, "blendMode": "NORMAL"},
    noiseType=choice("MONOTONE", "DUOTONE", "MULTITONE"),
    color=parse_color,
    secondaryColor=parse_color,
    opacity=unit,
    noiseSize=size,
    noiseSizeVector=point,
    density=unit,
    blendMode=blend_mode,
)
_NOISE_DEFAULTS: dict[str, dict[str, Any]] = {
    "DUOTONE": {"secondaryColor": parse_color("#ffffff40")},
    "MULTITONE": {"opacity": 0.15},
}


def _noise(value: Any) -> dict[str, Any]:
    result = _noise_shape(value)
    return result | _NOISE_DEFAULTS.get(result["noiseType"], {}) | result


_texture = _effect(
    {"noiseSize": 1, "radius": 4, "clipToShape": False},
    noiseSize=size,
    noiseSizeVector=point,
    radius=size,
    clipToShape=boolean,
)
_glass = _effect(
    {"lightIntensity": 0.8, "lightAngle": -45, "refraction": 0.8, "depth": 20, "dispersion": 0.5, "radius": 4},
    lightIntensity=unit,
    lightAngle=real,
    refraction=unit,
    depth=size,
    dispersion=unit,
    radius=size,
)


class EffectType(NamedTuple):
    family: str
    """`shadow`, `blur`, `noise`, `texture` or `glass`. The effects of a family have the same fields."""
    shape: Kind[dict[str, Any]]


EFFECT_TYPES = {
    "DROP_SHADOW": EffectType("shadow", _filled(_shadow_shape, **_SHADOW_DEFAULTS, showShadowBehindNode=False)),
    "INNER_SHADOW": EffectType("shadow", _filled(_shadow_shape, **_SHADOW_DEFAULTS)),
    "LAYER_BLUR": EffectType("blur", _blur),
    "BACKGROUND_BLUR": EffectType("blur", _blur),
    "NOISE": EffectType("noise", _noise),
    "TEXTURE": EffectType("texture", _texture),
    "GLASS": EffectType("glass", _glass),
}
SHADOWS = tuple(name for name, type in EFFECT_TYPES.items() if type.family == "shadow")
BLURS = tuple(name for name, type in EFFECT_TYPES.items() if type.family == "blur")
_drawn_effect = tagged("type", {name: type.shape for name, type in EFFECT_TYPES.items()}, FOREGROUND_BLUR="LAYER_BLUR")
effect = _refusing(("SHADER",), _drawn_effect)
effects = list_of(effect)

_guide_count = integer(1)
layout_grid = _filled(
    record(
        {"pattern": choice("ROWS", "COLUMNS", "GRID")},
        alignment=choice("MIN", "MAX", "STRETCH", "CENTER"),
        gutterSize=real,
        count=lambda value: None if value in (None, float("inf")) else _guide_count(value),
        sectionSize=size,
        offset=real,
        visible=boolean,
        color=parse_color,
        boundVariables=_aliases,
    ),
    visible=True,
)

CONSTRAINTS = ("MIN", "CENTER", "MAX", "STRETCH", "SCALE")
_constraint = choice(*CONSTRAINTS)
constraints = record({"horizontal": _constraint, "vertical": _constraint})
track = _filled(record({"type": choice("FLEX", "FIXED", "HUG")}, value=size), value=1)
arc = record({"startingAngle": real, "endingAngle": real, "innerRadius": unit})
letter_spacing = record({"unit": choice("PIXELS", "PERCENT"), "value": real})
_measured = record({"unit": string, "value": size})
line_height = tagged("unit", {"AUTO": record({"unit": string}), "PIXELS": _measured, "PERCENT": _measured})
_export = partial(
    record,
    constraint=record({"type": choice("SCALE", "WIDTH", "HEIGHT"), "value": number(1e-3)}),
    contentsOnly=boolean,
    useAbsoluteBounds=boolean,
    suffix=string,
    colorProfile=choice("DOCUMENT", "SRGB"),
    svgOutlineText=boolean,
    svgIdAttribute=boolean,
    svgSimplifyStroke=boolean,
)
export_setting = _export({"format": choice("PNG", "JPG", "WEBP", "SVG", "SVG_STRING", "PDF")})
export_request = _export({"format": lambda value: string(value).upper()})
"""What `exportAsync` takes: the format of any installed renderer."""
property_definition = record(
    {"type": choice("BOOLEAN", "TEXT", "INSTANCE_SWAP", "SLOT"), "defaultValue": json_value},
    slotSettings=record(
        {},
        **dict.fromkeys(("stretchChildOnInsert", "displayEmptyByDefault", "allowPreferredValuesOnly"), boolean),
        **dict.fromkeys(("minChildren", "maxChildren"), optional(integer(0))),
    ),
    preferredValues=list_of(record({"type": choice("COMPONENT", "COMPONENT_SET"), "key": string})),
    description=string,
    boundVariables=record({}, defaultValue=alias),
)
overlay_background = tagged(
    "type", {"NONE": record({"type": string}), "SOLID_COLOR": record({"type": string, "color": parse_color})}
)
overlay_position = choice(
    *("CENTER", "TOP_LEFT", "TOP_CENTER", "TOP_RIGHT", "BOTTOM_LEFT", "BOTTOM_CENTER", "BOTTOM_RIGHT", "MANUAL")
)
AUTOMATIC_GAPS = ("SPACE_BETWEEN", "SPACE_AROUND", "SPACE_EVENLY")
"""The values of `primaryAxisAlignItems` that share out the free space."""

_index = integer(0)
_ZERO = {"x": 0, "y": 0}
_vertex = record(
    {"x": real, "y": real},
    strokeCap=stroke_cap,
    strokeJoin=stroke_join,
    cornerRadius=size,
    handleMirroring=handle_mirroring,
)
_segment = _filled(
    record({"start": _index, "end": _index}, tangentStart=point, tangentEnd=point),
    tangentStart=_ZERO,
    tangentEnd=_ZERO,
)
_region = record(
    {"windingRule": choice("NONZERO", "EVENODD"), "loops": list_of(list_of(_index))},
    fills=paints,
    fillStyleId=string,
)
_network = _filled(
    record({"vertices": list_of(_vertex), "segments": list_of(_segment)}, regions=list_of(_region)),
    regions=[],
)


def vector_network(value: Any) -> dict[str, Any]:
    network = _network(value)
    vertices, segments = len(network["vertices"]), len(network["segments"])
    for index, segment in enumerate(network["segments"]):
        if max(segment["start"], segment["end"]) >= vertices:
            raise InvalidValueError(f"segment {index} names a vertex beyond the {vertices} given")
    for index, region in enumerate(network["regions"]):
        if any(each >= segments for loop in region["loops"] for each in loop):
            raise InvalidValueError(f"region {index} names a segment beyond the {segments} given")
    return network


def packed_network(value: Any) -> str:
    text = string(value)
    with suppress(ValueError):
        if is_packed_network(a2b_base64(text, strict_mode=True)):
            return text
    raise InvalidValueError("the packed vector network is damaged")
