"""SVG's small languages: numbers, lengths, transforms and references. What does not parse gives None."""

from __future__ import annotations

import math
import re

from opencore import InvalidValueError
from opencore.document import parse_color
from opencore.geometry import IDENTITY, Box, Matrix, multiply, rotation, scaling, translation

_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_MEASURE = re.compile(rf"({_NUMBER})(%|[a-zA-Z]*)")
_FUNCTIONS = re.compile(r"[\s,]*([a-zA-Z-]+)\s*\(((?:[^()]|\([^()]*\))*)\)")
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))\s*\)(.*)""", re.S)
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "q": 96 / 101.6,
    "rem": 16,
}
_DEGREES = {"deg": 1, "rad": 180 / math.pi, "grad": 0.9, "turn": 360}
_ALIGNMENTS = {"Min": 0, "Mid": 0.5, "Max": 1}
_LARGEST = 1e9


def length(text: str, whole: float = 1, em: float = 16) -> float | None:
    """In pixels, or degrees for an angle. A percentage is one of `whole`."""
    match = _MEASURE.fullmatch(text)
    if match is None:
        return None
    unit = match[2].lower()
    factor = _PIXELS.get(unit) or (_DEGREES | {"%": whole / 100, "em": em, "ex": em / 2, "ch": em / 2}).get(unit)
    return None if factor is None or abs(float(match[1])) > _LARGEST else float(match[1]) * factor


def lengths(text: str, whole: float = 1, em: float = 16) -> list[float] | None:
    found = [length(match[0], whole, em) for match in _MEASURE.finditer(text)]
    if None in found or _MEASURE.sub("", text).strip(" ,\t\r\n"):
        return None
    return [each for each in found if each is not None]


def leading_numbers(text: str) -> list[float]:
    """Those before the first fault."""
    valid = re.match(rf"(?:[\s,]*+(?>{_NUMBER}))*+", text)
    return (valid and lengths(valid[0])) or []


def is_number(text: str) -> bool:
    return re.fullmatch(_NUMBER, text) is not None


def functions(text: str) -> list[tuple[str, str]] | None:
    """The names and arguments of `a(1) b(2 3)`."""
    found, position = [], 0
    while match := _FUNCTIONS.match(text, position):
        found.append((match[1], match[2].strip()))
        position = match.end()
    return None if text[position:].strip(" ,;\t\r\n") not in ("", "none") else found


def transform(text: str) -> Matrix | None:
    steps, matrix = functions(text), IDENTITY
    for name, arguments in steps or ():
        step = _step(name, lengths(arguments) or [])
        if step is None:
            return None
        matrix = multiply(matrix, step)
    return None if steps is None else matrix


def _step(name: str, arguments: list[float]) -> Matrix | None:
    match name, *arguments:
        case "matrix", *six if len(six) == 6:
            a, b, c, d, e, f = arguments
            return (a, b, c, d, e, f)
        case ("translate", _, _) | ("translate" | "translateX", _):
            return translation(*[*arguments, 0][:2])
        case "translateY", _:
            return translation(0, arguments[0])
        case ("scale", _) | ("scale", _, _):
            return scaling(arguments[0], arguments[-1])
        case "scaleX" | "scaleY", _:
            return scaling(arguments[0], 1) if name == "scaleX" else scaling(1, arguments[0])
        case ("rotate", _) | ("rotate", _, _, _):
            return about(rotation(-arguments[0]), *(arguments[1:] or (0, 0)))
        case "skewX" | "skewY", _:
            slope = math.tan(math.radians(arguments[0]))
            return (1, 0, slope, 1, 0, 0) if name == "skewX" else (1, slope, 0, 1, 0, 0)
    return None


def about(matrix: Matrix, x: float, y: float) -> Matrix:
    return multiply(translation(x, y), multiply(matrix, translation(-x, -y)))


def onto(box: Box) -> Matrix:
    """From the unit square."""
    return (box[2], 0, 0, box[3], box[0], box[1])


def magnification(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))


def fitted(view: Box, port: Box, aspect: str) -> Matrix:
    """From a viewBox to its viewport, by `preserveAspectRatio`."""
    across, down = port[2] / view[2], port[3] / view[3]
    if "none" not in aspect:
        across = down = (max if "slice" in aspect else min)(across, down)
    align = re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    left, top = (_ALIGNMENTS[each] for each in (align.groups() if align else ("Mid", "Mid")))
    x, y = port[0] + (port[2] - view[2] * across) * left, port[1] + (port[3] - view[3] * down) * top
    return (across, 0, 0, down, x - view[0] * across, y - view[1] * down)


def url(text: str) -> tuple[str, str] | None:
    """The target of `url(...)`, and what follows it."""
    match = _URL.match(text)
    return ((match[1] or match[2] or match[3] or "").strip(), match[4].strip()) if match else None


def color(text: str) -> dict[str, float] | None:
    try:
        return parse_color(text.partition("icc-color")[0])
    except InvalidValueError:
        return None


def is_paint(text: str) -> bool:
    keywords = ("none", "inherit", "unset", "currentcolor", "context-", "url(", "var(")
    return text.lower().startswith(keywords) or color(text) is not None
