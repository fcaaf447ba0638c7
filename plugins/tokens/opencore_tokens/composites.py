"""Which tokens are styles, and which are split into a variable for each part."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from opencore.errors import show
from opencore_tokens.arithmetic import evaluate
from opencore_tokens.colors import color
from opencore_tokens.css_text import split
from opencore_tokens.model import Token, TokenError, legal_name, squeezed
from opencore_tokens.references import TEXT_TYPES, References

_STYLE_TYPES = {"typography": "TEXT", "shadow": "EFFECT", "boxshadow": "EFFECT", "gradient": "PAINT"}
_PART_TYPES = {"color": "color", "width": "dimension", "duration": "duration", "delay": "duration"}
_PART_TYPES |= {"timingfunction": "cubicbezier"}


def style_type(token: Token, references: References) -> str:
    """`TEXT`, `EFFECT` or `PAINT`, or empty for a variable."""
    if token.exported is not None:
        if (kind := token.exported.get("styles", "")) not in ("", "TEXT", "EFFECT", "PAINT"):
            raise TokenError(f"{show(kind)} is no kind of style")
        return str(kind)
    type = next((each.type for each in references.chain(token, "") if each.type), "")
    values = [references.value(token, mode) for mode in token.values]
    found = (_by_shape(value, "shadow" in token.key.lower()) for value in values if type not in TEXT_TYPES)
    return _STYLE_TYPES.get(type) or next(filter(None, found), "") * (type != "composition")


def _by_shape(value: Any, is_named_shadow: bool) -> str:
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, dict):
        kinds = {"fontSize": "TEXT", "offsetY": "EFFECT", "blur": "EFFECT", "position": "PAINT"}
        return next((kind for key, kind in kinds.items() if key in first), "")
    if not isinstance(value, str) or not (layers := split(value, ",")):
        return ""
    if re.match(r"(?i)(linear|radial|conic)-gradient\(", layers[0]):
        return "PAINT"
    words = [word for word in split(layers[0]) if word.lower() != "inset"]
    others = [word for word in words if not (length := evaluate(word)) or length.unit not in ("", "px", "em")]
    has_color = len(others) == 1 and color(others[0]) is not None
    is_shadow = 2 <= len(words) - len(others) <= 4 and (has_color or (is_named_shadow and not others))
    return "EFFECT" if is_shadow and not color(value, expected=True) else ""


def parts_of(token: Token, references: References) -> Iterator[Token]:
    """Of a border, a transition or another composite that no style fits. Any other token is its own only part."""
    value = references.value(token, "")
    if not isinstance(value, dict):
        yield token
        return
    for part in value:
        values = {}
        for mode in token.values:
            whole = references.unaliased(token.value(mode), mode)
            if isinstance(whole, dict) and part in whole:
                values[mode] = whole[part]
        name, type = f"{token.name}/{legal_name(part)}", _PART_TYPES.get(squeezed(part), "")
        piece = Token(f"{token.key}.{part}", name, values or {"": value[part]}, type, token.description)
        references.add(piece)
        yield from [piece] if style_type(piece, references) else parts_of(piece, references)
