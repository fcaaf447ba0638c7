"""Corners, strokes, effects, opacity and clipping as CSS."""

from __future__ import annotations

from opencore.document import CORNERS, SIDES, Props, structures, to_hex
from opencore.document.node_types import BOXES, FRAMES, SECTIONS
from opencore_codegen.css.layer import CssLayer, Styled
from opencore_codegen.css.layout import stroke_room, strokes_take_room
from opencore_codegen.css.paints import blend_mode, flat_color
from opencore_codegen.hooks import Style
from opencore_codegen.spelling import number, percent, px, shorthand

_SCROLLING = {"HORIZONTAL": "auto hidden", "VERTICAL": "hidden auto", "BOTH": "auto", "NONE": "hidden"}
_CORNERED = BOXES | SECTIONS
_INWARDS = ((0, 1), (-1, 0), (0, -1), (1, 0))


def decoration(layer: CssLayer) -> Style:
    """All of a layer's look but its fills and its type."""
    strokes, is_text = _strokes(layer), layer.type == "TEXT"
    look = effects(layer, has_surface=not is_text and bool(layer.shown("fills")), is_text=is_text)
    if "box-shadow" in look:
        named = layer.styled("effectStyleId", look["box-shadow"])
        look["box-shadow"] = f"{strokes['box-shadow']}, {named}" if "box-shadow" in strokes else named
    style = corners(layer) | strokes | look
    if layer.type in FRAMES and layer["clipsContent"] and layer.children:
        style["overflow"] = _SCROLLING[layer["overflowDirection"]]
    if "opacity" in layer.bindings:
        style["opacity"] = layer.bound("opacity", percent(layer["opacity"]))
    elif layer["opacity"] < 1:
        style["opacity"] = number(layer["opacity"])
    return style | blending(layer)


def blending(layer: CssLayer) -> Style:
    mode = blend_mode(layer.values)
    return {} if mode == "normal" else {"mix-blend-mode": mode}


def corners(layer: CssLayer) -> Style:
    if layer.type == "ELLIPSE":
        return {"border-radius": "50%"}
    if layer.type not in _CORNERED or not any(name in layer.values for name in ("cornerRadius", "bindings", *CORNERS)):
        return {}
    radii = [layer.length(name) for name in CORNERS]
    return {} if set(radii) == {"0"} else {"border-radius": shorthand(radii)}


def _strokes(layer: CssLayer) -> Style:
    """A stroke takes no room in Figma, and a border does. So it is a border only where that moves nothing."""
    paints = layer.shown("strokes")
    weights = [layer.length(side) for side in SIDES] if paints else ["0"]
    if set(weights) == {"0"}:
        return {}
    color, line = (
        layer.styled("strokeStyleId", flat_color(layer, paints)),
        "dashed" if layer["dashPattern"] else "solid",
    )
    if layer.type == "TEXT":
        outside = layer["strokeAlign"] == "OUTSIDE"
        style = {"-webkit-text-stroke": f"{px(layer['strokeWeight'] * (1 + outside))} {color}"}
        return style | {"paint-order": "stroke"} if outside else style
    if layer.divider or layer.type == "LINE":
        return {
            "border-left"
            if layer.divider and layer.divider.is_vertical
            else "border-top": f"{weights[0]} {line} {color}"
        }
    uniform = len(set(weights)) == 1
    empty = layer["layoutMode"] == "NONE" and not layer.children and _is_plain(layer)
    if layer["strokeAlign"] == "INSIDE" and (strokes_take_room(layer) or empty):
        names = ["border"] if uniform else ["border-top", "border-right", "border-bottom", "border-left"]
        return {name: f"{each} {line} {color}" for name, each in zip(names, weights, strict=False) if each != "0"}
    inside, outside = stroke_room(layer), stroke_room(layer, outside=True)
    if uniform:
        return {"outline": f"{weights[0]} {line} {color}"} | ({"outline-offset": px(-inside[0])} if inside[0] else {})
    shadows = [
        f"{prefix}{px(x * room * sign)} {px(y * room * sign)} {color}"
        for prefix, sign, rooms in (("inset ", 1, inside), ("", -1, outside))
        for (x, y), room in zip(_INWARDS, rooms, strict=True)
        if room
    ]
    return {"box-shadow": ", ".join(shadows)}


def _is_plain(layer: CssLayer) -> bool:
    """A border would shrink a gradient or an image, and could outgrow a thin layer."""
    thick = 2 * max(stroke_room(layer)) > min(layer.width, layer.height)
    return not thick and all(paint["type"] == "SOLID" for paint in layer.shown("fills"))


def effects(layer: Styled, *, has_surface: bool, is_text: bool = False) -> Style:
    found: dict[str, list[str]] = {}
    for effect in reversed(layer.shown("effects")):
        for name, value in _effect(layer, effect, has_surface, is_text).items():
            found.setdefault(name, []).append(value)
    return {name: (" " if name.endswith("filter") else ", ").join(values) for name, values in found.items()}


def _effect(layer: Styled, effect: Props, has_surface: bool, is_text: bool) -> Style:
    """Noise is a background, and CSS has nothing for a texture."""
    kind, family = effect["type"], structures.EFFECT_TYPES[effect["type"]].family
    if family == "blur":
        return {"filter" if kind == "LAYER_BLUR" else "backdrop-filter": f"blur({_sigma(layer, effect)})"}
    if family == "glass":
        rim = to_hex({"r": 1, "g": 1, "b": 1}, effect["lightIntensity"] / 2)
        return {"backdrop-filter": f"blur({_sigma(layer, effect)})", "box-shadow": f"inset 0 0 0 1px {rim}"}
    if family != "shadow" or (kind == "INNER_SHADOW" and is_text):
        return {}
    if is_text:
        return {"text-shadow": _shadow(layer, effect, _radius(layer, effect))}
    if kind == "DROP_SHADOW" and not has_surface:  # Without a fill, what is inside casts the shadow.
        return {"filter": f"drop-shadow({_shadow(layer, effect, _sigma(layer, effect))})"}
    spread = layer.part(effect, "spread", px(effect["spread"]))
    value = _shadow(layer, effect, _radius(layer, effect), *[spread] * (spread != "0"))
    return {"box-shadow": f"inset {value}" if kind == "INNER_SHADOW" else value}


def noise_tile(effect: Props) -> bytes:
    """An SVG of specks in the effect's colour, which repeats without a seam."""
    color, coverage = effect["color"], effect["density"] / 2
    steps = " ".join(number(color["a"] * (step / 20 > 0.75 - coverage / 2)) for step in range(20))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128">'
        '<filter id="n" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">'
        f'<feTurbulence type="fractalNoise" baseFrequency="{number(0.9 / max(effect["noiseSize"], 1))}" '
        'stitchTiles="stitch"/><feComponentTransfer>'
        + "".join(
            f'<feFunc{each.upper()} type="linear" slope="0" intercept="{number(color[each])}"/>' for each in "rgb"
        )
        + f'<feFuncA type="discrete" tableValues="{steps}"/></feComponentTransfer></filter>'
        '<rect width="128" height="128" filter="url(#n)"/></svg>'
    ).encode()


def _radius(layer: Styled, effect: Props) -> str:
    return layer.part(effect, "radius", px(effect["radius"]))


def _sigma(layer: Styled, effect: Props) -> str:
    radius = _radius(layer, effect)
    return f"calc({radius} / 2)" if radius.startswith("var(") else px(effect["radius"] / 2)


def _shadow(layer: Styled, effect: Props, *lengths: str) -> str:
    offsets = [layer.part(effect, f"offset{axis.upper()}", px(effect["offset"][axis])) for axis in "xy"]
    return " ".join([*offsets, *lengths, layer.color(effect)])
