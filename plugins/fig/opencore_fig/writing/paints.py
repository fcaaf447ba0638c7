"""Paints, effects, layout grids and export settings."""

from __future__ import annotations

from collections.abc import Callable

from opencore.document import Props, structures
from opencore.errors import OpenCoreError
from opencore.figma import FigmaAPI
from opencore_fig import names
from opencore_fig.raw import MATRIX_FIELDS, Raw, amended, inverted, vector
from opencore_fig.reading.paints import LISTS
from opencore_fig.writing.output import Output
from opencore_fig.writing.prototypes import write_annotation, write_reaction
from opencore_fig.writing.source import own_schema

_EFFECT_TYPES, _SCALE_MODES = inverted(names.EFFECT_TYPES), inverted(names.SCALE_MODES)
_FORMATS = inverted(names.EXPORT_FORMATS) | {"SVG_STRING": "SVG"}
_CONSTRAINTS = inverted(names.EXPORT_CONSTRAINTS)
_GRID_COLOR = {"r": 1, "g": 0, "b": 0, "a": 0.1}


def write_list(out: Output, field: str, items: list[Props], raws: list[Raw]) -> list[Raw]:
    """Unchanged items stay as they were stored, and so do those of a kind that we lack."""
    read = [LISTS[field][1](out.index, raw) for raw in raws]
    unused = {at: item for at, item in enumerate(read) if item is not None}
    same = [_take(unused, lambda old, item=item: old == item) for item in items]  # type: ignore[misc]
    result = []
    for item, at in zip(items, same, strict=True):
        if at is None:
            like = _take(unused, lambda old, item=item: _kind(old) == _kind(item))  # type: ignore[misc]
            stored = {} if like is None else raws[like]
            if (patch := _WRITERS[field](out, item, stored)) is not None:
                result.append(amended(stored, patch))
            else:
                what = item.get("type") or "malformed"
                out.document.warn(f"Figma has no {what} {LISTS[field][0]}, so only OpenCore will read them.")
        else:
            result.append(raws[at])
    for at, old in enumerate(read):
        if old is None:
            result.insert(at, raws[at])
    return result


def _take(items: dict[int, Props], fits: Callable[[Props], bool]) -> int | None:
    at = next((at for at, item in items.items() if fits(item)), None)
    if at is not None:
        del items[at]
    return at


def _kind(item: Props) -> tuple[object, ...]:
    return item.get("type"), item.get("imageHash"), item.get("format")


def _aliases(out: Output, item: Props, fields: dict[str, str]) -> Raw:
    bound = item.get("boundVariables", {})
    return {field: out.alias(bound[name]["id"]) if name in bound else None for field, name in fields.items()}


def _matrix(rows: list[list[float]]) -> Raw:
    return dict(zip(MATRIX_FIELDS, [*rows[0], *rows[1]], strict=True))


def _paint(out: Output, paint: Props, stored: Raw) -> Raw | None:
    if paint["type"] not in own_schema().fields("PaintType"):
        return None
    raw = {name: paint[name] for name in ("type", "opacity", "visible", "blendMode")}
    return raw | PAINT_WRITERS[structures.PAINT_TYPES[paint["type"]].family](out, paint, stored)


def _solid(out: Output, paint: Props, stored: Raw) -> Raw:
    return {"color": paint["color"] | {"a": 1}} | _aliases(out, paint, {"colorVar": "color"})


def _pattern(out: Output, paint: Props, stored: Raw) -> Raw:
    raw = {field: paint.get(name) for field, name in names.PATTERN_CHOICES.items()}
    source = out.link(paint["sourceNodeId"])
    return raw | {"sourceNodeId": source, "scale": paint["scalingFactor"], "patternSpacing": paint["spacing"]}


def _gradient(out: Output, paint: Props, stored: Raw) -> Raw:
    stops = [{"color": stop["color"], "position": stop["position"]} for stop in paint["gradientStops"]]
    bound = [
        amended(plain, _aliases(out, stop, {"colorVar": "color"}))
        for plain, stop in zip(stops, paint["gradientStops"], strict=True)
    ]
    transform = _matrix(paint["gradientTransform"])
    return {"stops": stops, "stopsVar": bound if bound != stops else None, "transform": transform}


def _image_paint(out: Output, paint: Props, stored: Raw) -> Raw:
    filters = paint.get("filters", {})
    adjustments = {field: filters.get(name) for field, name in names.IMAGE_FILTERS.items()}
    raw = {
        "imageScaleMode": _SCALE_MODES[paint["scaleMode"]],
        "transform": _matrix(paint["imageTransform"]),
        "scale": paint["scalingFactor"],
        "rotation": paint["rotation"],
        "paintFilter": amended(stored.get("paintFilter", {}), adjustments) or None,
        "filterColorAdjust": None,
    }
    if stored:  # It shows the same image, or the video that has it as a poster.
        return raw | {"type": stored["type"]}
    return raw | _image(out, paint["imageHash"]) if paint["imageHash"] else raw


def _image(out: Output, hash: str) -> Raw:
    data = out.document.blobs.get(hash)
    try:
        image: Raw = {"hash": bytes.fromhex(hash), "name": ""}
    except ValueError:
        data, image = None, {}
    if data is None:
        out.document.warn(f"The image {hash} is missing from the document, so the .fig file lacks it too.")
        return {"image": image}
    if out.is_zip:
        out.images[hash] = data
    else:
        image["dataBlob"] = out.blob(data)
    if hash not in out.cache:
        try:
            found = FigmaAPI(out.document).get_image_by_hash(hash)
            size = found.get_size() if found else {}
        except OpenCoreError:  # It is no picture that we can decode, which is no reason to lose it.
            size = {}
        out.cache[hash] = {"originalImageWidth": size.get("width"), "originalImageHeight": size.get("height")}
    return {"image": image, **out.cache[hash]}


def _effect(out: Output, effect: Props, stored: Raw) -> Raw | None:
    type = _EFFECT_TYPES.get(effect["type"])
    if type not in own_schema().fields("EffectType"):
        return None
    own = EFFECT_WRITERS[structures.EFFECT_TYPES[effect["type"]].family](effect, stored)
    return {"type": type, "visible": effect["visible"], **own, **_aliases(out, effect, names.EFFECT_VARIABLES)}


def _grain(effect: Props, stored: Raw) -> Raw:
    grain = effect.get("noiseSizeVector") or vector(effect["noiseSize"], effect["noiseSize"])
    return {"noiseSize": grain, "seed": stored.get("seed", 1)}


def _noise(effect: Props, stored: Raw) -> Raw:
    given = ("noiseType", "color", "secondaryColor", "opacity", "density", "blendMode")
    return {name: effect[name] for name in given if name in effect} | _grain(effect, stored)


def _texture(effect: Props, stored: Raw) -> Raw:
    return {"radius": effect["radius"], "clipToShape": effect["clipToShape"]} | _grain(effect, stored)


def _glass(effect: Props, stored: Raw) -> Raw:
    return {field: effect[name] for field, name in names.GLASS_FIELDS.items()} | {"radius": effect["radius"]}


def _shadow_or_blur(effect: Props, stored: Raw) -> Raw:
    is_progressive = effect.get("blurType") == "PROGRESSIVE"
    ramp = {"startRadius": 0, "startOffset": vector(0.5, 0), "endOffset": vector(0.5, 1)}
    return {
        "radius": effect["radius"],
        **{name: effect.get(name) for name in ("color", "offset", "spread", "blendMode", "showShadowBehindNode")},
        "blurOpType": "PROGRESSIVE" if is_progressive else None,
        **{name: effect.get(name, usual) if is_progressive else None for name, usual in ramp.items()},
    }


def _grid(out: Output, grid: Props, stored: Raw) -> Raw:
    return {
        "pattern": "GRID" if grid["pattern"] == "GRID" else "STRIPES",
        "axis": "Y" if grid["pattern"] == "ROWS" else "X",
        "type": grid.get("alignment", "MIN"),
        "visible": grid["visible"],
        "numSections": min(int(grid.get("count") or names.AUTO_COUNT), names.AUTO_COUNT),
        "offset": grid.get("offset", 0),
        "sectionSize": grid.get("sectionSize", 10),
        "gutterSize": grid.get("gutterSize", 0),
        "color": grid.get("color", _GRID_COLOR),
        **_aliases(out, grid, names.GRID_VARIABLES),
    }


def _export(out: Output, setting: Props, stored: Raw) -> Raw:
    if setting["format"] not in _FORMATS:
        out.document.warn(f"A .fig file has no {setting['format']} export setting, so Figma will read it as PNG.")
    format, constraint = _FORMATS.get(setting["format"], "PNG"), setting.get("constraint", {})
    raw = {
        "imageType": format,
        "suffix": setting.get("suffix", ""),
        "constraint": {"type": _CONSTRAINTS[constraint.get("type", "SCALE")], "value": constraint.get("value", 1)},
        "contentsOnly": setting.get("contentsOnly", True),
        "useAbsoluteBounds": setting.get("useAbsoluteBounds"),
    }
    if format == "SVG":
        raw["svgOutlineText"] = setting.get("svgOutlineText", True)
        raw["svgIDMode"] = "ALWAYS" if setting.get("svgIdAttribute") else "IF_NEEDED"
        raw["svgForceStrokeMasks"] = not setting.get("svgSimplifyStroke", True)
    return raw


PAINT_WRITERS = {"solid": _solid, "gradient": _gradient, "image": _image_paint, "pattern": _pattern}
EFFECT_WRITERS = {
    "shadow": _shadow_or_blur,
    "blur": _shadow_or_blur,
    "noise": _noise,
    "texture": _texture,
    "glass": _glass,
}
"""By the families of the core's tables."""
_WRITERS: dict[str, Callable[[Output, Props, Raw], Raw | None]] = {
    "prototypeInteractions": write_reaction,
    "annotations": write_annotation,
    "fillPaints": _paint,
    "strokePaints": _paint,
    "effects": _effect,
    "layoutGrids": _grid,
    "exportSettings": _export,
}
