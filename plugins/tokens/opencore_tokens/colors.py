"""Colours in every space that tokens use, mixed and modified ones too. What lies beyond sRGB is clipped."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from opencore import InvalidValueError
from opencore.document import Props, parse_color
from opencore.errors import show
from opencore_tokens.arithmetic import evaluate, quantity
from opencore_tokens.css_text import as_call, split
from opencore_tokens.model import TokenError

if TYPE_CHECKING:
    from coloraide import Color

_BARE_HSL = re.compile(r"[\d.]+(deg)?[\s,]+[\d.]+%[\s,]+[\d.]+%(\s*/\s*[\d.]+%?)?")
"""As shadcn/ui and Tailwind 3 themes keep their colours, for use inside `hsl()`."""
_BARE_RGB = re.compile(r"\d{1,3}[\s,]+\d{1,3}[\s,]+\d{1,3}")
_CALC = re.compile(r"calc\((?:[^()]|\([^()]*\))*\)")
_MIX_SPACE = re.compile(r"in\s+([\w-]+)(?:\s+(\w+)\s+hue)?")


def color(text: str, *, expected: bool = False) -> Props | None:
    """Where one is `expected`, bare digits count too, as in `ff0000` and `255 0 0`."""
    text = _CALC.sub(_calculated, text.strip())
    if _BARE_HSL.fullmatch(text) or (expected and _BARE_RGB.fullmatch(text)):
        text = f"{'hsl' if '%' in text else 'rgb'}({text})"
    if not expected and re.fullmatch(r"[\da-fA-F]+", text):
        return None
    with suppress(InvalidValueError):
        return parse_color(text)
    function, inside = as_call(text)
    arguments = split(inside, ",")
    if function in ("rgb", "rgba") and len(arguments) == 2 and (base := color(arguments[0])):  # Tokens Studio's.
        return base | {"a": _share(arguments[1])}
    with suppress(ValueError, KeyError):
        if function == "color-mix":
            return _mixed(arguments)
        if function in ("color", "rgb", "rgba", "hsl", "hsla"):
            return _channels(_precise(text))
    return None


def required_color(value: Any) -> Props:
    if not isinstance(value, str) or not (found := color(value, expected=True)):
        raise TokenError(f"{show(value)} is no colour")
    return found


def color_text(value: Props) -> str:
    """The CSS for a colour object of the W3C format, whose references are resolved."""
    space, components, alpha = str(value.get("colorSpace", "srgb")), value.get("components"), value.get("alpha", 1)
    if not isinstance(components, list) or len(components) != 3:
        fallback = required_color(value.get("hex", value))
        return _text(fallback | {"a": _share(value.get("alpha", fallback["a"]))})
    if not all(each == "none" or quantity(str(each)) for each in (*components, alpha)):
        raise TokenError(f"a colour's components and alpha must be numbers, and these are {show([*components, alpha])}")
    first, second, third = ("0" if each == "none" else str(each) for each in components)
    if space in ("hsl", "hwb"):
        return f"{space}({first} {second}% {third}% / {alpha})"
    if space in ("lab", "lch", "oklab", "oklch"):
        return f"{space}({first} {second} {third} / {alpha})"
    if space == "srgb" and any(isinstance(each, int | float) and each > 1.5 for each in components):
        raise TokenError(f"sRGB components run from 0 to 1, and these are {show(components)}")
    return f"color({space} {first} {second} {third} / {alpha})"


def modified(value: Any, change: Props) -> str:
    """Tokens Studio's lighten, darken, mix and alpha."""
    base, kind, amount = required_color(value), change.get("type"), _share(change.get("value"))
    space = {"p3": "display-p3"}.get(str(change.get("space")), str(change.get("space", "srgb")))
    if kind == "alpha":
        return _text(base | {"a": amount})
    if kind not in ("lighten", "darken", "mix") or space not in ("srgb", "display-p3", "hsl", "lch"):
        raise TokenError(f"the colour modifier {show(kind)} in {show(space)} is unknown")
    result = _precise(base).convert(space)
    if kind == "mix":
        return _text(_channels(result.mix(_precise(required_color(change.get("color"))), amount, space=space)))
    for channel in "l" if space in ("hsl", "lch") else "rgb":
        goal = 0 if kind == "darken" else 100 if space == "lch" else 1
        result[channel] += (goal - result[channel]) * amount
    if space == "lch":
        result["c"] *= 1 - amount
    return _text(_channels(result))


def _mixed(arguments: list[str]) -> Props | None:
    method = _MIX_SPACE.fullmatch(arguments[0].lower()) if arguments else None
    colors, shares = [], []
    for argument in arguments[bool(method) :]:
        words = split(argument)
        shares.append(next((_share(word) for word in words if quantity(word)), None))
        colors.append(color(" ".join(word for word in words if not quantity(word))))
    (first, second), (a, b) = colors, shares
    a = a if a is not None else 0.5 if b is None else 1 - b
    total = 1 if b is None else a + b
    if not (first and second and total):
        return None
    space, hue = (method[1], method[2] or "shorter") if method else ("oklab", "shorter")
    space = "xyz-d65" if space == "xyz" else space
    mixed = _channels(_precise(first).mix(_precise(second), 1 - a / total, space=space, hue=hue))
    return mixed | {"a": mixed["a"] * min(total, 1)}


def _share(value: Any) -> float:
    found = evaluate(str(value))
    if not found or found.unit not in ("", "%"):
        raise TokenError(f"{show(value)} is no share, such as 0.5 or 50%")
    return min(1, max(0, found.amount / 100 if found.unit else found.amount))


def _calculated(match: re.Match[str]) -> str:
    found = evaluate(match[0])
    return f"{found.amount:f}{found.unit}" if found else match[0]


def _precise(value: str | Props) -> Color:
    from coloraide import Color

    return Color(value) if isinstance(value, str) else Color("srgb", [value[each] for each in "rgb"], value["a"])


def _channels(value: Color) -> Props:
    srgb = value.convert("srgb").clip()
    return dict(
        zip("rgba", (round(each, 6) for each in (*srgb.coords(nans=False), srgb.alpha(nans=False))), strict=True)
    )


def _text(value: Props) -> str:
    return "color(srgb {r:f} {g:f} {b:f} / {a:f})".format_map(value)
