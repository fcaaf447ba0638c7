"""CSS gradients as Figma paints."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from itertools import pairwise

from opencore.document import Props, parse_color
from opencore.errors import InvalidValueError, show
from opencore_builtin.script.jsx.css import measure, split
from opencore_builtin.script.jsx.gradient_stops import figma_stops

Size = tuple[float, float]

_GRADIENT = re.compile(r"(linear|radial|conic)-gradient\((.*)\)", re.DOTALL | re.IGNORECASE)
_TYPES = {"linear": "GRADIENT_LINEAR", "radial": "GRADIENT_RADIAL", "conic": "GRADIENT_ANGULAR"}
_DEGREES = {"deg": 1, "": 1, "turn": 360, "rad": 180 / math.pi, "grad": 0.9}
_SIDES = {"left": (0, -1), "right": (0, 1), "top": (1, -1), "bottom": (1, 1)}
_EXTENTS = {"farthest-corner", "farthest-side", "closest-corner", "closest-side"}
_GEOMETRY = {"to", "at", "from", "circle", "ellipse", *_EXTENTS}


class Gradients:
    """The `gradients` service."""

    def paint(self, css: str, size: Size, bind: Callable[[Props], Props] = dict) -> Props:
        return gradient(css, size, bind)


def gradient(text: str, size: Size, bind: Callable[[Props], Props]) -> Props:
    """The paint for a node of this size. `bind` resolves a stop whose colour names a variable."""
    match = _GRADIENT.fullmatch(text)
    if match is None or not (arguments := split(match[2], ",")):
        raise InvalidValueError(f"{show(text)} is not a linear-gradient(), radial-gradient() or conic-gradient()")
    kind, words = match[1].lower(), split(arguments[0].lower())
    if words[0] in _GEOMETRY or measure(words[0]):
        del arguments[0]
    else:
        words = []
    size = (size[0] or 1, size[1] or 1)
    if kind == "linear":
        rows, length = _linear(words, size)
    else:
        at = words.index("at") if "at" in words else len(words)
        rows, length = (_radial if kind == "radial" else _conic)(words[:at], _centre(words[at + 1 :], size), size)
    return {
        "type": _TYPES[kind],
        "gradientStops": figma_stops(_stops(arguments, length, bind), kind == "conic"),
        "gradientTransform": rows,
    }


def _direction(words: list[str]) -> Size:
    amount, unit = (measure(words[0]) if len(words) == 1 else None) or (0, "?")
    if unit not in _DEGREES or not math.isfinite(amount):
        raise InvalidValueError(f'expected an angle such as 90deg, or "to right", got {show(" ".join(words))}')
    angle = math.radians(amount * _DEGREES[unit])
    return round(math.sin(angle), 12), round(-math.cos(angle), 12)


def _rows(centre: Size, direction: Size, scale: Size) -> list[list[float]]:
    """From the node's unit square to that of the gradient, whose middle is `centre`."""
    (dx, dy), (sx, sy) = direction, scale
    return [[a, b, 0.5 - a * centre[0] - b * centre[1]] for a, b in ((dx * sx, dy * sy), (-dy * sx, dx * sy))]


def _linear(words: list[str], size: Size) -> tuple[list[list[float]], float]:
    words = words or ["to", "bottom"]
    if words[0] == "to" and words[1:] and _SIDES.keys() >= set(words[1:]):
        signs = dict(_SIDES[word] for word in words[1:])
        dx, dy = signs.get(0, 0) / size[0], signs.get(1, 0) / size[1]
        dx, dy = dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)
    else:
        dx, dy = _direction(words)
    length = abs(size[0] * dx) + abs(size[1] * dy)
    return _rows((0.5, 0.5), (dx, dy), (size[0] / length, size[1] / length)), length


def _radial(words: list[str], centre: Size, size: Size) -> tuple[list[list[float]], float]:
    lengths = [word for word in words if word not in _GEOMETRY]
    extent = next((word for word in words if word in _EXTENTS), "farthest-corner")
    pick = max if extent.startswith("farthest") else min
    rx, ry = (pick(abs(middle), abs(1 - middle)) * side for middle, side in zip(centre, size, strict=True))
    if lengths:
        rx = _fraction(lengths[0], size[0]) * size[0]
        ry = _fraction(lengths[1], size[1]) * size[1] if lengths[1:] else rx
    elif "circle" in words:
        rx = ry = math.hypot(rx, ry) if extent.endswith("corner") else pick(rx, ry)
    elif extent.endswith("corner"):
        rx, ry = rx * math.sqrt(2), ry * math.sqrt(2)
    rx, ry = max(rx, 0.01), max(ry, 0.01)
    return _rows(centre, (1, 0), (size[0] / rx / 2, size[1] / ry / 2)), rx


def _conic(words: list[str], centre: Size, size: Size) -> tuple[list[list[float]], float]:
    direction = _direction([word for word in words if word != "from"] or ["0"])
    return _rows(centre, direction, (size[0] / max(size), size[1] / max(size))), 360


def _centre(words: list[str], size: Size) -> Size:
    centre = [0.5, 0.5]
    for index, word in enumerate(words):
        if word in _SIDES:
            axis, sign = _SIDES[word]
            centre[axis] = (sign + 1) / 2
        elif word != "center":
            centre[index % 2] = _fraction(word, size[index % 2])
    return centre[0], centre[1]


def _fraction(word: str, length: float) -> float:
    amount, unit = measure(word) or (0, "?")
    if unit not in ("%", "px", *_DEGREES):
        raise InvalidValueError(f"expected a position such as 50% in the gradient, got {show(word)}")
    return amount / 100 if unit == "%" else amount * _DEGREES.get(unit, 1) / length


def _stops(arguments: list[str], length: float, bind: Callable[[Props], Props]) -> list[Props]:
    """As CSS has them: at any position, and with a `hint` where the way from the last one has a midpoint."""
    stops: list[Props] = []
    known: dict[int, float] = {}
    hint: Props = {}
    furthest = -math.inf
    for argument in arguments:
        words = split(argument)
        if stops and len(words) == 1 and (amount := measure(words[0])) and amount[1]:
            hint = {"hint": _fraction(words[0], length)}
            continue
        count = next((index for index, word in enumerate(words) if index and measure(word)), len(words))
        stop = bind({"color": " ".join(words[:count])})
        for position in words[count:] or ["" if stops else "0"]:
            if position:
                known[len(stops)] = furthest = max(furthest, _fraction(position, length))
            stops.append(stop | hint | {"color": parse_color(stop["color"])})
            hint = {}
    if len(stops) < 2:
        raise InvalidValueError("a gradient needs at least two colours")
    known.setdefault(len(stops) - 1, max(1, furthest))
    for first, last in pairwise(sorted(known)):
        for index in range(first + 1, last):
            known[index] = known[first] + (known[last] - known[first]) * (index - first) / (last - first)
    return [stop | {"position": known[index]} for index, stop in enumerate(stops)]
