"""What a token's value becomes in a variable."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import Any

from opencore.document import FONT_WEIGHTS, css_slug, to_hex
from opencore.errors import show
from opencore_tokens.arithmetic import Quantity, evaluate, quantity
from opencore_tokens.colors import color, required_color
from opencore_tokens.css_text import as_call, split
from opencore_tokens.model import Report, Token, TokenError, squeezed
from opencore_tokens.references import TEXT_TYPES, References

SCOPES = {
    "spacing": "GAP",
    "sizing": "WIDTH_HEIGHT",
    "borderradius": "CORNER_RADIUS",
    "borderwidth": "STROKE_FLOAT",
    "opacity": "OPACITY",
    "fontsizes": "FONT_SIZE",
    "fontfamilies": "FONT_FAMILY",
    "lineheights": "LINE_HEIGHT",
    "letterspacing": "LETTER_SPACING",
    "paragraphspacing": "PARAGRAPH_SPACING",
    "paragraphindent": "PARAGRAPH_INDENT",
}
"""Of the types that Tokens Studio has and the W3C format lacks."""
_NUMBER_TYPES = SCOPES.keys() - {"fontfamilies"} | {"number", "dimension", "duration", "fontsize", "lineheight"}
_WEIGHTS = FONT_WEIGHTS | {"extrablack": 950, "ultrablack": 950}
_SYSTEM_FAMILIES = {
    **dict.fromkeys(("sans-serif", "system-ui", "ui-sans-serif", "-apple-system", "blinkmacsystemfont"), "Inter"),
    **dict.fromkeys(("serif", "ui-serif"), "Tinos"),
    **dict.fromkeys(("monospace", "ui-monospace"), "Cousine"),
}
_FAMILY_NAME = re.compile(r"\b(family|families|typeface|font-stack)\b|\bfonts?\b(?!.*\b(style|weight|settings|size))")
_CSS_SIZE = re.compile(r"(?i)[a-z-]+|[a-z-]+\(.*\)|([-+]?[\d.]+([a-z]+|%)?[\s/]+)+[-+]?[\d.]+([a-z]+|%)?", re.DOTALL)
"""What CSS takes for a length and a variable cannot hold: `auto`, `clamp(1rem, 2vw, 2rem)` or `4px 8px`."""
_RELATIVE_UNIT = re.compile(r"%|em|ch|ex|r?lh|fr|[dsl]?v(w|h|i|b|min|max)|cq\w+")


class Values:
    def __init__(self, references: References, tokens: Iterable[Token], report: Report) -> None:
        self._references, self._report = references, report
        opacities = (quantity(str(each.value(""))) for each in tokens if _is_opacity(each))
        self._has_percent_scale = any(each and not each.unit and each.amount > 1 for each in opacities)
        """On a scale of opacities from 0 to 100, 1 is not opaque."""

    def of(self, token: Token, mode: str) -> Any:
        chain, value = self._references.chain(token, mode), self._references.value(token, mode)
        type = next((each.type for each in chain if each.type), "")
        if token.exported is not None and type != "color":
            token.unit = str(token.exported.get("unit", ""))
            return _as_exported(chain[-1], value)
        if value is None or isinstance(value, dict):
            raise TokenError(f"{show(value)} is no value for a variable")
        if type == "color":
            return required_color(value)
        if type == "boolean":
            return _boolean(value)
        if type in ("fontfamily", "fontfamilies"):
            return font_family(value)
        if isinstance(value, list):
            text = ", ".join(map(str, value))
            return f"cubic-bezier({text})" if type == "cubicbezier" else self._untyped(chain, text)
        if type in TEXT_TYPES or type in ("asset", "textcase", "textdecoration", "strokestyle"):
            return str(value)
        if type in ("fontweight", "fontweights"):
            weight = font_weight(value)
            return weight if type == "fontweight" or quantity(str(value)) else value
        if type in _NUMBER_TYPES:
            return self._number(chain, str(value), evaluate(str(value)))
        return value if isinstance(value, bool) else self._untyped(chain, str(value))

    def _untyped(self, chain: list[Token], text: str) -> Any:
        name = " ".join(css_slug(each.key) for each in chain)
        is_sum = as_call(text)[0] in ("calc", "min", "max", "clamp") or any(
            "{" in str(each) for each in chain[-1].values.values()
        )
        number = evaluate(text) if is_sum else quantity(text)
        if number and (number.unit in ("", "px", "ms", "deg") or _RELATIVE_UNIT.fullmatch(number.unit)):
            return self._number(chain, text, number)
        if re.search(r"\bweights?\b", name) and squeezed(text) in _WEIGHTS:
            return _WEIGHTS[squeezed(text)]
        if found := color(text, expected=bool(re.search(r"\b(rgb|colou?rs?)\b", name))):
            return found
        if re.match(r"(?i)#\w*$|(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color(-mix)?)\(", text) and len(split(text)) == 1:
            raise TokenError(f"{show(text)} is no colour that can be worked out")
        if text.lower() in ("true", "false"):
            return _boolean(text)
        if not text or text.lower() in ("initial", "inherit", "unset", "currentcolor"):
            raise TokenError("it has no value of its own")
        if is_sum and as_call(text)[0]:
            return self._number(chain, text, None)
        is_shorthand = re.search(r"\d(px|r?em)\b", text)
        return font_family(text) if _FAMILY_NAME.search(name) and not is_shorthand else text

    def _number(self, chain: list[Token], text: str, number: Quantity | None) -> float | str:
        if number and number.unit in ("", "%") and any(map(_is_opacity, chain)):
            is_fraction = not number.unit and number.amount <= 1 and not self._has_percent_scale
            return plain(number.amount * 100 if is_fraction else number.amount)
        if number and number.unit in ("", "px", "ms", "deg"):
            is_bare = not number.unit and number.amount and chain[-1].is_css  # In CSS only 0 is a length too.
            chain[0].unit = number.unit or ("none" if is_bare else chain[0].unit)
            return plain(number.amount)
        if not (_RELATIVE_UNIT.fullmatch(number.unit) if number else _CSS_SIZE.fullmatch(text)):
            raise TokenError(f"{show(text)} is no number, such as 1.5, 16px or 1rem")
        self._report.note("Kept as text, because a number variable cannot be relative or a list", chain[0].key)
        return text


def _is_opacity(token: Token) -> bool:
    return token.type == "opacity" or bool(re.search(r"\b(opacity|opacities|alpha)\b", css_slug(token.key)))


def _as_exported(token: Token, value: Any) -> Any:
    """The export writes a number as it is stored, but for opacities."""
    if token.type in (*TEXT_TYPES, "fontfamily") and isinstance(value, str):
        return value
    if token.type == "boolean":
        return _boolean(value)
    text = str(value)
    if not (number := evaluate(text.removesuffix("ms").removesuffix("s"))) or number.unit not in ("", "px"):
        raise TokenError(f"{show(value)} is no number, such as 1.5, 16px or 1rem")
    return plain(number.amount * 100 if (token.exported or {}).get("percent") else number.amount)


def _boolean(value: Any) -> bool:
    if (word := str(value).lower()) not in ("true", "false", "1", "0"):
        raise TokenError(f"{show(value)} is neither true nor false")
    return word in ("true", "1")


def font_family(value: Any) -> str:
    """The first of a stack. A design has no system font, so a free one of the kind stands for it."""
    names = value if isinstance(value, list) else split(value, ",") if isinstance(value, str) else []
    if not names or not isinstance(names[0], str) or not (first := names[0].strip(" \"'")):
        raise TokenError(f"{show(value)} is no font family")
    return _SYSTEM_FAMILIES.get(first.lower(), first) if "," not in first else font_family(first)


def font_weight(value: Any) -> float | str:
    """A number, or a style's name where that says more, as `Bold Italic` does."""
    if number := evaluate(str(value)):
        if number.unit or not 1 <= number.amount <= 1000:
            raise TokenError(f"{show(value)} is no font weight from 1 to 1000")
        return plain(number.amount)
    return _WEIGHTS.get(squeezed(str(value)), str(value))


def plain(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) and abs(rounded) < 2**53 else rounded


def variable_type(value: Any) -> str:
    types = {dict: "COLOR", bool: "BOOLEAN", str: "STRING"}
    return next((name for type, name in types.items() if isinstance(value, type)), "FLOAT")


def is_same(a: Any, b: Any) -> bool:
    """Equal but for the rounding that files bring."""
    if isinstance(a, dict) and isinstance(b, dict):
        if a.keys() >= {*"rgb"} and b.keys() >= {*"rgb"}:
            return to_hex(a) == to_hex(b) or all(is_same(a.get(each, 1), b.get(each, 1)) for each in "rgba")
        return a.keys() == b.keys() and all(is_same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(is_same, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, abs_tol=1e-4)
    return bool(a == b)
