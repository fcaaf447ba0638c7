"""Noise, texture and glass. Figma publishes no formulas, so these follow its SVG exports and its pictures."""

from __future__ import annotations

import math
import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from opencore.document import Props
from opencore.geometry import IDENTITY, Matrix, rectangle, scaling, translation
from opencore.scene.bounds import grown, reach
from opencore.scene.effects import is_opaque, shadow, silhouette
from opencore.scene.model import RGBA, Bitmap, ImagePaint, Item, Layer, Mask, Roughness, Shape
from opencore.scene.paints import blend_of, rgba

_TILE = 256
_SPREAD = 0.09
"""The deviation of the fractal noise that Figma cuts its grains from."""
_FINEST = 0.05
_CLEAR: RGBA = (0, 0, 0, 0)


def grain_size(effect: Props) -> tuple[float, float]:
    size = effect.get("noiseSizeVector") or {"x": effect["noiseSize"], "y": effect["noiseSize"]}
    return max(size["x"], _FINEST), max(size["y"], _FINEST)


def with_noise(layer: Layer, effect: Props, fills: Sequence[Item]) -> Layer:
    """Grains over all that the layer draws but its shadows."""
    grains = ImagePaint(_grains(_palette(effect)), scaling(*grain_size(effect)), tile=True)
    content, drawn = _content(layer), [item for item in layer.items if isinstance(item, Layer | Shape)]
    if len(fills) == 1 and drawn == fills and is_opaque(fills) and not layer.blur and isinstance(fills[0], Shape):
        over: Item = fills[0]._replace(paints=(grains._replace(blend=blend_of(effect)),))
    else:
        x, y, width, height = layer.bounds
        area = Shape(rectangle(width, height).transformed(translation(x, y)), (grains,), layer.bounds)
        body = content._replace(items=tuple(item for item in content.items if not hasattr(item, "caster")))
        over = Layer((area,), layer.bounds, mask=Mask((body,)), blend=blend_of(effect))
    return layer._replace(items=(content, over) if layer.blur else (*layer.items, over), blur=0)


def _content(layer: Layer) -> Layer:
    """What a node's layer draws, before it is placed, faded and blended."""
    return Layer(layer.items, layer.bounds, IDENTITY, blur=layer.blur, isolated=layer.isolated)


def _palette(effect: Props) -> tuple[RGBA, ...]:
    """A colour for each of 256 equally likely values. At full density, one colour covers half."""
    density = effect["density"]
    if effect["noiseType"] == "MULTITONE":
        colors = [(index & 1, index >> 1 & 1, index >> 2 & 1, effect["opacity"]) for index in range(256)]
        return tuple(color if index < 256 * density else _CLEAR for index, color in enumerate(colors))
    low, high = (math.erf((edge - 1) / 4 / _SPREAD / math.sqrt(2)) for edge in (-density, density))
    count = round(128 * (high - low))
    second = rgba(effect["secondaryColor"]) if effect["noiseType"] == "DUOTONE" else _CLEAR
    return (rgba(effect["color"]),) * count + (_CLEAR,) * (256 - 2 * count) + (second,) * count


@lru_cache(32)
def _grains(palette: tuple[RGBA, ...]) -> Bitmap:
    """A PNG of random pixels, the same every time."""
    colors = list(dict.fromkeys(palette))
    pixels = Random(0).randbytes(_TILE * _TILE).translate(bytes(map(colors.index, palette)))
    rows = b"".join(b"\0" + pixels[start : start + _TILE] for start in range(0, len(pixels), _TILE))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", _TILE, _TILE, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(round(255 * channel) for color in colors for channel in color[:3]),
        b"tRNS" + bytes(round(255 * color[3]) for color in colors),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    )
    body = b"".join(struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    return Bitmap(f"noise-{hash(palette)}", "image/png", _TILE, _TILE, b"\x89PNG\r\n\x1a\n" + body)


def with_texture(layer: Layer, effect: Props) -> Layer:
    if not (distance := effect["radius"]):
        return layer
    bounds = grown(layer.bounds, distance)
    rough = Layer((_content(layer),), bounds, roughness=Roughness(distance, grain_size(effect)))
    if effect["clipToShape"]:
        rough = Layer((rough,), (bounds := layer.bounds), mask=Mask(silhouette(layer.items)))
    return layer._replace(items=(rough,), bounds=bounds, blur=0)


def glass_rim(effect: Props, surface: Sequence[Item], to_page: Matrix) -> list[Item]:
    """The light on the edge that faces it, and its fainter reflection on the far one."""
    angle, body = math.radians(effect["lightAngle"]), silhouette(surface)
    rim: list[Item] = []
    for side, strength in ((1, 0.8), (-1, 0.5)) if effect["lightIntensity"] and reach(body) else ():
        light = {
            "type": "INNER_SHADOW",
            "color": {"r": 1, "g": 1, "b": 1, "a": strength * effect["lightIntensity"]},
            "offset": {"x": -side * math.sin(angle), "y": side * math.cos(angle)},
            "radius": 1,
        }
        rim += shadow(light, body, body, to_page)
    return rim
