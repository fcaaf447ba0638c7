"""CSS spellings of lengths, shadows and grid tracks."""

from __future__ import annotations

import re
from typing import Any

from opencore.document import Props, kinds
from opencore.errors import InvalidValueError, show

_MEASURE = re.compile(r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*([a-z%]*)\s*")
_REPEAT = re.compile(r"repeat\(\s*([0-9]{1,4})\s*,(.*)\)")
_PIXELS = {"": 1, "px": 1, "rem": 16}
_LARGEST_MULTIPLE = 4
"""A line height without a unit is a multiple of the font size below this, and pixels from it on."""
_track_count = kinds.integer(1, 1000)


def measure(value: Any) -> tuple[float, str] | None:
    """The number and the unit of a value such as `"1.5em"`."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value, ""
    match = _MEASURE.fullmatch(value.lower()) if isinstance(value, str) else None
    return (float(match[1]), match[2]) if match else None


def pixels(value: Any) -> Any:
    """`"12px"` as 12. What is no length stays as it is, for the property's own check to refuse."""
    found = measure(value) if isinstance(value, str) else None
    return found[0] * _PIXELS[found[1]] if found and found[1] in _PIXELS else value


def split(text: str, separators: str = " \t\n") -> list[str]:
    """Split outside parentheses."""
    parts, depth, start = [], 0, 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if character in separators and not depth:
            parts.append(text[start:index])
            start = index + 1
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def four(value: Any) -> list[Any]:
    """One to four values, completed as CSS does for sides and corners."""
    parts = split(value) if isinstance(value, str) and not value.startswith("$") else value
    if not isinstance(parts, list):
        return [value] * 4
    if not 1 <= len(parts) <= 4:
        raise InvalidValueError(f"expected one to four lengths, got {show(value)}")
    return [parts[index] for index in ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), (0, 1, 2, 3))[len(parts) - 1]]


def text_measure(value: Any, *, multiples: bool) -> Any:
    """A line height or a letter spacing, as the Plugin API has it."""
    if isinstance(value, dict):
        return value
    if isinstance(value, str) and value.lower() in ("auto", "normal"):
        return {"unit": "AUTO"} if multiples else {"unit": "PERCENT", "value": 0}
    amount, unit = measure(value) or (0, "?")
    if unit == "em" or (multiples and not unit and amount < _LARGEST_MULTIPLE):
        return {"unit": "PERCENT", "value": round(amount * 100, 6)}
    if unit == "%":
        return {"unit": "PERCENT", "value": amount}
    if unit not in _PIXELS:
        raise InvalidValueError(f'expected pixels, or a string such as "150%", got {show(value)}')
    return {"unit": "PIXELS", "value": amount * _PIXELS[unit]}


def axes(value: Any) -> dict[str, float]:
    """From `{wdth: 80}`, or CSS's `"wdth" 80, "opsz" 32`."""
    if isinstance(value, str):
        pairs = [] if value == "normal" else [re.sub("[\"']", " ", part).split() for part in value.split(",")]
        value = dict(pairs) if all(len(pair) == 2 for pair in pairs) else value
    if not isinstance(value, dict) or any(len(tag) != 4 for tag in value):
        raise InvalidValueError(f"expected numbers by four-letter tag, such as {{{{wdth: 80}}}}, got {show(value)}")
    return kinds.map_of(kinds.real)(value)


def shadows(value: Any) -> list[Props]:
    """Effects, whose colours are still text. CSS lists the topmost first, and Figma last."""
    effects = []
    for shadow in [] if value == "none" else split(kinds.string(value), ","):
        words = [pixels(word) for word in split(shadow)]
        lengths = [word for word in words if not isinstance(word, str)]
        color = " ".join(word for word in words if isinstance(word, str) and word != "inset")
        if not 2 <= len(lengths) <= 4:
            raise InvalidValueError(f'expected "x y blur [spread] colour", got {show(shadow)}')
        x, y, radius, spread = (*lengths, 0, 0)[:4]
        effect = {"type": "INNER_SHADOW" if "inset" in words else "DROP_SHADOW", "color": color or "#00000040"}
        effects.append(effect | {"offset": {"x": x, "y": y}, "radius": radius, "spread": spread})
    return effects[::-1]


def tracks(value: Any) -> list[Any]:
    """From a count, or from a string or array such as `"1fr 200 auto"`."""
    if isinstance(value, int | float) or (isinstance(value, str) and value.strip().isdigit()):
        return [{"type": "FLEX", "value": 1}] * _track_count(value)
    found: list[Any] = []
    for word in value if isinstance(value, list) else split(kinds.string(value)):
        amount, unit = measure(word) or (0, "?")
        if isinstance(word, dict):
            found.append(word)
        elif word in ("auto", "hug", "min-content", "max-content"):
            found.append({"type": "HUG"})
        elif unit == "fr" or unit in _PIXELS:
            found.append({"type": "FLEX" if unit == "fr" else "FIXED", "value": amount * _PIXELS.get(unit, 1)})
        elif (repeat := _REPEAT.fullmatch(str(word))) and "repeat" not in repeat[2]:
            found += tracks(split(repeat[2])) * _track_count(repeat[1])
        else:
            raise InvalidValueError(f'{show(word)} is not a track. Use a count, or sizes such as "1fr 200 auto"')
        _track_count(len(found))
    return found
