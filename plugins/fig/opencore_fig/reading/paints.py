"""Paints, effects, layout grids and export settings. Each reader gives None for a kind that we lack."""

from __future__ import annotations

from collections.abc import Callable

from opencore.document import Props, structures
from opencore.document.structures import BLEND_MODES, GRADIENTS
from opencore.errors import InvalidValueError
from opencore_fig import names
from opencore_fig.raw import Raw, color, id_of, matrix_rows, point, real, size, unit
from opencore_fig.reading.index import Index
from opencore_fig.reading.prototypes import read_annotation, read_reaction

_BLACK = {"r": 0, "g": 0, "b": 0, "a": 1}
_BLEND_MODES = frozenset(BLEND_MODES) - {"PASS_THROUGH"}


def _blend_mode(raw: Raw) -> str:
    return str(raw["blendMode"]) if raw.get("blendMode") in _BLEND_MODES else "NORMAL"


def _bound(index: Index, raw: Raw, fields: dict[str, str]) -> Props:
    aliases = {name: alias for field, name in fields.items() if field in raw and (alias := index.alias(raw[field]))}
    return {"boundVariables": aliases} if aliases else {}


def _unsupported(index: Index, raw: Raw, what: str) -> None:
    if raw.get("visible", True):
        index.warn(f"{raw.get('type')} {what} are not drawn. They are kept when the file is saved as .fig.")


def read_paint(index: Index, raw: Raw) -> Props | None:
    type = raw.get("type", "SOLID")
    paint = {
        "type": type,
        "visible": bool(raw.get("visible", True)),
        "opacity": unit(raw.get("opacity", 1)),
        "blendMode": _blend_mode(raw),
    }
    if type == "SOLID":
        paint["color"] = rgb = color(raw.get("color", _BLACK))
        paint["opacity"] *= rgb.pop("a")
        return paint | _bound(index, raw, {"colorVar": "color"}) if "colorVar" in raw else paint
    if type in GRADIENTS and (stops := raw.get("stops") or raw.get("stopsVar")):
        if len(raw.get("stopsVar", ())) == len(stops):
            stops = [bound | stop for bound, stop in zip(raw["stopsVar"], stops, strict=True)]
        paint["gradientTransform"] = matrix_rows(raw.get("transform"))
        paint["gradientStops"] = [
            {"position": unit(stop.get("position", 0)), "color": color(stop.get("color", _BLACK))}
            | _bound(index, stop, {"colorVar": "color"})
            for stop in stops
        ]
        return paint
    if type in ("IMAGE", "VIDEO"):  # A video shows its poster.
        return paint | _image(index, raw)
    if type == "PATTERN" and "sourceNodeId" in raw and not index.lacks(type):
        return _complete(structures.paint, paint | _pattern(raw), index, raw, "paints")
    _unsupported(index, raw, "paints")
    return None


def _complete(kind: Callable[[Props], Props], item: Props, index: Index, raw: Raw, what: str) -> Props | None:
    """With the core's defaults, unless it has an option that we lack."""
    try:
        return kind(item)
    except InvalidValueError:
        _unsupported(index, raw, what)
        return None


def _pattern(raw: Raw) -> Props:
    gap = raw.get("spacing", 0)
    return {name: raw[field] for field, name in names.PATTERN_CHOICES.items() if field in raw} | {
        "sourceNodeId": id_of(raw["sourceNodeId"]),
        "scalingFactor": max(1e-6, size(raw.get("scale", 1)) or 1),
        "spacing": point(raw.get("patternSpacing", {"x": gap, "y": gap})),
    }


def _image(index: Index, raw: Raw) -> Props:
    image = raw.get("image", {})
    hash = image["hash"].hex() if image.get("hash") else None
    if hash and index.images.get(hash) is None:
        index.images[hash] = image.get("dataBlob")
        if not (index.blob(index.images[hash]) or index.has_image(hash)):
            index.warn(f"The image {hash} is missing from {index.medium}, so its fills are not drawn.")
    stored = raw.get("paintFilter") or raw.get("filterColorAdjust") or {}
    filters = {
        ours: max(-1, min(1, real(stored[name]))) for name, ours in names.IMAGE_FILTERS.items() if stored.get(name)
    }
    return {
        "type": "IMAGE",
        "imageHash": hash,
        "scaleMode": names.SCALE_MODES.get(raw.get("imageScaleMode", "STRETCH"), "FILL"),
        "imageTransform": matrix_rows(raw.get("transform")),
        "scalingFactor": max(1e-6, size(raw.get("scale", 1)) or 1),
        "rotation": real(raw.get("rotation", 0)),
    } | ({"filters": filters} if filters else {})


def _grain(raw: Raw) -> Props:
    x, y = (size(raw["noiseSize"][axis]) for axis in "xy") if "noiseSize" in raw else (1, 1)
    return {"noiseSize": x} | ({"noiseSizeVector": {"x": x, "y": y}} if x != y else {})


def _noise(raw: Raw) -> Props:
    type = raw.get("noiseType", "MULTITONE")
    colors = ("color", "secondaryColor") if type == "DUOTONE" else ("color",)
    shares = ("density", "opacity") if type == "MULTITONE" else ("density",)
    noise = {name: color(raw[name]) for name in colors if name in raw} | _grain(raw)
    return (
        noise
        | {name: unit(raw[name]) for name in shares if name in raw}
        | {"noiseType": type, "blendMode": _blend_mode(raw)}
    )


def _texture(raw: Raw) -> Props:
    return _grain(raw) | {"radius": size(raw.get("radius", 0)), "clipToShape": bool(raw.get("clipToShape"))}


def _glass(raw: Raw) -> Props:
    numbers = {"lightAngle": real, "depth": size}
    given = {name: numbers.get(name, unit)(raw[field]) for field, name in names.GLASS_FIELDS.items() if field in raw}
    return given | {"radius": size(raw.get("radius", 0))}


_SURFACES = {"noise": _noise, "texture": _texture, "glass": _glass}


def read_effect(index: Index, raw: Raw) -> Props | None:
    type = names.EFFECT_TYPES.get(raw.get("type", "INNER_SHADOW"))
    family = structures.EFFECT_TYPES[type].family if type and not index.lacks(raw.get("type")) else None
    if family in _SURFACES:
        effect = {"type": type, "visible": bool(raw.get("visible", True)), **_SURFACES[family](raw)}
        bound = _bound(index, raw, {"radiusVar": "radius"} if "radius" in effect else {"colorVar": "color"})
        return _complete(structures.effect, effect | bound, index, raw, "effects")
    if family not in ("shadow", "blur"):
        _unsupported(index, raw, "effects")
        return None
    effect = {"type": type, "radius": size(raw.get("radius", 0)), "visible": bool(raw.get("visible", True))}
    if family == "blur":
        if raw.get("blurOpType") == "PROGRESSIVE":
            effect |= {
                "blurType": "PROGRESSIVE",
                "startRadius": size(raw.get("startRadius", 0)),
                "startOffset": point(raw.get("startOffset", {"x": 0.5, "y": 0})),
                "endOffset": point(raw.get("endOffset", {"x": 0.5, "y": 1})),
            }
        return effect | _bound(index, raw, {"radiusVar": "radius"})
    effect |= {
        "color": color(raw.get("color", _BLACK)),
        "offset": point(raw.get("offset", {"x": 0, "y": 0})),
        "spread": real(raw.get("spread", 0)),
        "blendMode": _blend_mode(raw),
    }
    if type == "DROP_SHADOW":  # Files from before the setting always show it.
        effect["showShadowBehindNode"] = bool(raw.get("showShadowBehindNode", True))
    return effect | _bound(index, raw, names.EFFECT_VARIABLES)


def read_grid(index: Index, raw: Raw) -> Props | None:
    grid: Props = {
        "pattern": "GRID" if raw.get("pattern") == "GRID" else "ROWS" if raw.get("axis") == "Y" else "COLUMNS",
        "visible": bool(raw.get("visible", True)),
        "sectionSize": size(raw.get("sectionSize", 0)),
        "color": color(raw.get("color", _BLACK)),
    }
    if grid["pattern"] != "GRID":
        count = int(raw.get("numSections", 1))
        grid |= {
            "alignment": raw["type"] if raw.get("type") in ("CENTER", "STRETCH", "MAX") else "MIN",
            "gutterSize": real(raw.get("gutterSize", 0)),
            "offset": real(raw.get("offset", 0)),
            "count": count if 0 < count < names.AUTO_COUNT else None,
        }
    return grid | _bound(index, raw, names.GRID_VARIABLES)


def read_export(index: Index, raw: Raw) -> Props | None:
    format, constraint = names.EXPORT_FORMATS.get(raw.get("imageType", "PNG")), raw.get("constraint", {})
    if format is None:
        return None
    setting = {
        "format": format,
        "suffix": str(raw.get("suffix", "")),
        "contentsOnly": bool(raw.get("contentsOnly", True)),
    }
    if raw.get("useAbsoluteBounds"):
        setting["useAbsoluteBounds"] = True
    if format == "SVG":
        setting["svgOutlineText"] = bool(raw.get("svgOutlineText", True))
        setting["svgIdAttribute"] = raw.get("svgIDMode") == "ALWAYS"
        setting["svgSimplifyStroke"] = not raw.get("svgForceStrokeMasks")
    elif format != "PDF":
        type = names.EXPORT_CONSTRAINTS.get(constraint.get("type"), "SCALE")
        setting["constraint"] = {"type": type, "value": max(1e-3, size(constraint.get("value", 1)))}
    return setting


ItemReader = Callable[[Index, Raw], Props | None]
LISTS: dict[str, tuple[str, ItemReader]] = {
    "fillPaints": ("fills", read_paint),
    "strokePaints": ("strokes", read_paint),
    "effects": ("effects", read_effect),
    "layoutGrids": ("layoutGrids", read_grid),
    "exportSettings": ("exportSettings", read_export),
    "prototypeInteractions": ("reactions", read_reaction),
    "annotations": ("annotations", read_annotation),
}


def read_list(index: Index, field: str, items: list[Raw]) -> list[Props]:
    reader = LISTS[field][1]
    return [item for raw in items if (item := reader(index, raw)) is not None]
