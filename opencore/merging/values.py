"""Stored values as people read them."""

from __future__ import annotations

from typing import Any

from opencore.document import to_hex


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
