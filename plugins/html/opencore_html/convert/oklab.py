"""Gradients that blend in Oklab, as Tailwind's do. A design's blend in sRGB, so they need stops in between."""

from __future__ import annotations

from itertools import pairwise
from math import cbrt

from opencore.document import Props, parse_color

_TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_TO_OKLAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_VISIBLE = 0.05


def through_oklab(stops: list[Props]) -> list[Props]:
    result = stops[:1]
    for first, last in pairwise(stops):
        one, other, length = first["color"], last["color"], last["position"] - first["position"]
        middle = _mixed(one, other, 0.5)
        if length > 0 and any(abs(middle[name] - (one[name] + other[name]) / 2) > _VISIBLE for name in "rgb"):
            result += [
                {"position": first["position"] + length * at, "color": _mixed(one, other, at)}
                for at in (0.25, 0.5, 0.75)
            ]
        result.append(last)
    return result


def _mixed(one: Props, other: Props, share: float) -> Props:
    channels = " ".join(f"{a + (b - a) * share:.5f}" for a, b in zip(_oklab(one), _oklab(other), strict=True))
    return parse_color(f"oklab({channels})") | {"a": one["a"] + (other["a"] - one["a"]) * share}


def _oklab(color: Props) -> list[float]:
    linear = [
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in (color[name] for name in "rgb")
    ]
    cones = [cbrt(sum(a * b for a, b in zip(row, linear, strict=True))) for row in _TO_CONES]
    return [sum(a * b for a, b in zip(row, cones, strict=True)) for row in _TO_OKLAB]
