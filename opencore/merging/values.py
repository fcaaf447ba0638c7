"""Comparing and showing stored values."""

from __future__ import annotations

from math import isclose
from typing import Any

from opencore.document import to_hex


def alike(first: Any, second: Any) -> bool:
    """Equal, but for the precision that a number loses in a `.fig`."""
    if first == second:
        return True
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(alike(item, second[key]) for key, item in first.items())
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(alike, first, second))
    are_numbers = isinstance(first, int | float) and isinstance(second, int | float)
    return are_numbers and isclose(first, second, rel_tol=1e-6, abs_tol=1e-6)


def readable(value: Any) -> Any:
    """Colours and plain solid paints as hex, and numbers without their binary noise."""
    match value:
        case {"type": "SOLID", "color": color, "opacity": alpha, "visible": True, "blendMode": "NORMAL", **rest}:
            return {"color": to_hex(color, alpha), **rest} if rest else to_hex(color, alpha)
        case {"r": int() | float(), "g": int() | float(), "b": int() | float()}:
            return to_hex(value)
        case dict():
            return {key: readable(item) for key, item in value.items()}
        case list():
            return [readable(item) for item in value]
        case float():
            return int(value) if value.is_integer() else round(value, 4)
    return value
