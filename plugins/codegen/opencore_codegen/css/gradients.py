"""Gradient paints as CSS gradients."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, ceil, cos, degrees, hypot, isclose, sin, sqrt

from opencore import InvalidValueError
from opencore.document import Props, to_hex
from opencore.geometry import apply, from_rows, invert, multiply, scaling
from opencore_codegen.css.layer import Styled
from opencore_codegen.spelling import number, percent

_FLAT = 1e-3
_INVISIBLE_ERROR = 2 / 255


def gradient(layer: Styled, paint: Props) -> str | None:
    """None where CSS has no such gradient."""
    stops = sorted(paint["gradientStops"], key=lambda stop: stop["position"])
    stops *= 2 if len(stops) == 1 else 1
    return _linear(layer, paint, stops) if paint["type"] == "GRADIENT_LINEAR" else _round(layer, paint, stops)


def _spelled(layer: Styled, paint: Props, stops: list[Props], start: float = 0, scale: float = 1) -> str:
    def color(stop: Props) -> str:
        return layer.color(stop) if paint["opacity"] == 1 else to_hex(stop["color"], paint["opacity"])

    return ", ".join(f"{color(stop)} {percent(start + scale * stop['position'])}" for stop in _premultiplied(stops))


def _premultiplied(stops: list[Props]) -> Iterator[Props]:
    """Figma blends colour and alpha apart, and CSS weighs colour by alpha. Stops in between even that out."""
    yield stops[0]
    for first, second in pairwise(stops):
        (a, b), span = (first["color"], second["color"]), second["position"] - first["position"]
        error = abs(a["a"] - b["a"]) * max(abs(a[channel] - b[channel]) for channel in "rgb") / 4
        follows_modes = "boundVariables" in first or "boundVariables" in second
        steps = ceil(sqrt(error / _INVISIBLE_ERROR)) if span and not follows_modes else 0
        for share in (step / steps for step in range(1, steps)):
            color = {channel: a[channel] + (b[channel] - a[channel]) * share for channel in "rgba"}
            yield {"position": first["position"] + span * share, "color": color}
        yield second


def _linear(layer: Styled, paint: Props, stops: list[Props]) -> str | None:
    """CSS runs its line through the centre and out to the corners, so the stops move along it."""
    across, down, start = paint["gradientTransform"][0]
    x, y = across / layer.width, down / layer.height
    if not (slope := hypot(x, y)):
        return None
    angle, middle = atan2(x, -y), across / 2 + down / 2 + start
    scale = 1 / slope / (abs(layer.width * sin(angle)) + abs(layer.height * cos(angle)))
    spelled = _spelled(layer, paint, stops, 0.5 - middle * scale, scale)
    return f"linear-gradient({number(degrees(angle) % 360)}deg, {spelled})"


def _round(layer: Styled, paint: Props, stops: list[Props]) -> str | None:
    try:
        matrix = multiply(scaling(layer.width, layer.height), invert(from_rows(paint["gradientTransform"])))
    except InvalidValueError:
        return None
    a, b, c, d = (each / 2 for each in matrix[:4])
    x, y = apply(matrix, 0.5, 0.5)
    centre = f"at {percent(x / layer.width)} {percent(y / layer.height)}"
    tolerance = _FLAT * hypot(a, b, c, d) ** 2
    if paint["type"] == "GRADIENT_RADIAL" and abs(a * b + c * d) < tolerance:  # The ellipse's axes are upright.
        radii = f"{percent(hypot(a, c) / layer.width)} {percent(hypot(b, d) / layer.height)}"
        return f"radial-gradient({radii} {centre}, {_spelled(layer, paint, stops)})"
    if paint["type"] == "GRADIENT_ANGULAR" and isclose(a, d, abs_tol=0.1) and isclose(b, -c, abs_tol=0.1):
        first, last = stops[0], stops[-1]
        if first["position"] > 0 or last["position"] < 1:  # Figma's colours go on around the circle.
            stops = [last | {"position": last["position"] - 1}, *stops, first | {"position": first["position"] + 1}]
        turn = number((degrees(atan2(b, a)) + 90) % 360)
        return f"conic-gradient(from {turn}deg {centre}, {_spelled(layer, paint, stops)})"
    return None
