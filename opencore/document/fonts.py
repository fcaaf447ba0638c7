"""Font style names, as Figma spells them, and the weights they stand for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from opencore.document import kinds
from opencore.errors import InvalidValueError, show

STYLE_NAMES = {
    100: "Thin",
    200: "Extra Light",
    300: "Light",
    400: "Regular",
    500: "Medium",
    600: "Semi Bold",
    700: "Bold",
    800: "Extra Bold",
    900: "Black",
}
FONT_WEIGHTS = {name.lower().replace(" ", ""): weight for weight, name in STYLE_NAMES.items()}
FONT_WEIGHTS |= {"hairline": 100, "ultralight": 200, "normal": 400, "book": 400, "demibold": 600}
FONT_WEIGHTS |= {"demi": 600, "ultrabold": 800, "heavy": 900}


@lru_cache(maxsize=512)
def parse_style(style: str) -> tuple[int, bool]:
    """The weight and slant that a style name such as `Semi Bold Italic` asks for."""
    squeezed = re.sub(r"[\s_-]", "", style.lower())
    italic = "italic" in squeezed or "oblique" in squeezed
    for word in sorted(FONT_WEIGHTS, key=len, reverse=True):
        if word in squeezed:
            return FONT_WEIGHTS[word], italic
    digits = re.search(r"[1-9]00", squeezed)
    return (int(digits[0]) if digits else 400), italic


def style_name(weight: float, italic: bool = False) -> str:
    name = STYLE_NAMES[min(900, max(100, round(weight / 100) * 100))]
    if italic:
        return "Italic" if name == "Regular" else f"{name} Italic"
    return name


_font_input = kinds.record(
    {"family": kinds.string}, style=kinds.string, variationSettings=kinds.optional(kinds.map_of(kinds.number()))
)


def font_name(value: Any) -> dict[str, Any]:
    """Checks a `fontName`. Without a style, it gets the one that is nearest to its axes."""
    font = _font_input(value)
    axes = font.get("variationSettings") or {}
    for tag in axes:
        if len(tag) != 4 or not tag.isascii():
            raise InvalidValueError(
                f'variationSettings: {show(tag)} is no axis. A tag has four letters, such as "wght"'
            )
    if "style" not in font and not axes:
        raise InvalidValueError(f'the key "style" is missing from {show(value)}')
    style = font.get("style", style_name(axes.get("wght", 400), bool(axes.get("ital") or axes.get("slnt"))))
    return {"family": font["family"], "style": style} | ({"variationSettings": axes} if axes else {})


def changed_font(font: Mapping[str, Any], family: str | None = None, style: str | None = None) -> dict[str, Any]:
    """A `fontName` with another family or style, less the axis values that would contradict it."""
    axes = font.get("variationSettings", {})
    if family not in (None, font["family"]):
        axes = {tag: value for tag, value in axes.items() if tag == "wght"}
    if style not in (None, font["style"]):
        axes = {tag: value for tag, value in axes.items() if tag not in ("wght", "ital", "slnt")}
    names = {"family": font["family"] if family is None else family, "style": font["style"] if style is None else style}
    return names | ({"variationSettings": axes} if axes else {})


def font_weight(font: Mapping[str, Any]) -> float:
    """The weight of a `fontName`: its `wght` axis, or else what its style says."""
    weight: float = font.get("variationSettings", {}).get("wght", parse_style(font["style"])[0])
    return weight
