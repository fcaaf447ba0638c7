"""Colour arithmetic: compositing, and WCAG 2 contrast."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from opencore.document import to_hex

RGB = tuple[float, float, float]
LUMINANCE_WEIGHTS = (0.2126, 0.7152, 0.0722)


def rgb(color: Mapping[str, float]) -> RGB:
    return color["r"], color["g"], color["b"]


def hex_of(color: RGB) -> str:
    return to_hex(dict(zip("rgb", color, strict=True)))


def mixed(under: RGB, over: RGB, share: float) -> RGB:
    r, g, b = (below + (above - below) * share for below, above in zip(under, over, strict=True))
    return r, g, b


def linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


@lru_cache(maxsize=1024)
def luminance(color: RGB) -> float:
    return sum(weight * linear(channel) for weight, channel in zip(LUMINANCE_WEIGHTS, color, strict=True))


def contrast(first: RGB, second: RGB) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def nearest_legible(color: RGB, ground: RGB, ratio: float) -> RGB:
    """The least shade or tint of `color` that has this contrast. Black or white always reaches 4.5."""
    poles: list[RGB] = [(0, 0, 0), (1, 1, 1)]
    if luminance(color) > luminance(ground):
        poles.reverse()
    pole = next((each for each in poles if contrast(each, ground) >= ratio), poles[0])
    too_little, enough = 0.0, 1.0
    for _ in range(8):
        share = (too_little + enough) / 2
        r, g, b = (round(channel * 255) / 255 for channel in mixed(color, pole, share))
        too_little, enough = (too_little, share) if contrast((r, g, b), ground) >= ratio else (share, enough)
    return mixed(color, pole, enough)
