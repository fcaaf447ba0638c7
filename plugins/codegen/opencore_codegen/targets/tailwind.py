"""CSS declarations as Tailwind 4 classes."""

from __future__ import annotations

import re

from opencore_codegen.hooks import Style

_KEYWORDS = {
    "position": {"absolute": "absolute", "relative": "relative"},
    "display": {"flex": "flex", "grid": "grid", "-webkit-box": ""},
    "-webkit-box-orient": {"vertical": ""},
    "isolation": {"isolate": "isolate"},
    "flex-direction": {"column": "flex-col"},
    "flex-wrap": {"wrap": "flex-wrap"},
    "flex-shrink": {"0": "shrink-0"},
    "flex": {"1": "flex-1"},
    "scale": {"-1 1": "-scale-x-100", "1 -1": "-scale-y-100"},
    "place-items": {"start": "place-items-start"},
    "contain": {"inline-size": "contain-inline-size", "size": "contain-size"},
    "overflow": {
        "auto hidden": "overflow-x-auto overflow-y-hidden",
        "hidden auto": "overflow-x-hidden overflow-y-auto",
    },
    "overflow-wrap": {"break-word": "wrap-break-word"},
    "text-overflow": {"ellipsis": "text-ellipsis"},
    "font-style": {"italic": "italic", "normal": "not-italic"},
    "text-transform": {each: each for each in ("uppercase", "lowercase", "capitalize")} | {"none": "normal-case"},
    "text-decoration-line": {"underline": "underline", "line-through": "line-through"},
    "list-style-type": {"disc": "list-disc", "decimal": "list-decimal"},
    "background-clip": {"text": "bg-clip-text"},
    "background-size": {"cover": "bg-cover", "contain": "bg-contain"},
    "background-position": {"center": "bg-center"},
    "background-repeat": {"no-repeat": "bg-no-repeat", "repeat": "bg-repeat"},
    "color": {"#000000": "text-black", "#ffffff": "text-white", "transparent": "text-transparent"},
    "background-color": {"#000000": "bg-black", "#ffffff": "bg-white"},
    "max-width": {"none": "max-w-none"},
    "font-weight": {
        str(100 * step): f"font-{name}"
        for step, name in enumerate(
            ("thin", "extralight", "light", "normal", "medium", "semibold", "bold", "extrabold", "black"), 1
        )
    },
}
_NAMED = {
    "align-items": "items",
    "justify-content": "justify",
    "align-content": "content",
    "align-self": "self",
    "justify-self": "justify-self",
    "overflow": "overflow",
    "object-fit": "object",
    "text-align": "text",
    "white-space": "whitespace",
    "mix-blend-mode": "mix-blend",
    "text-decoration-style": "decoration",
    "z-index": "z",
    "-webkit-line-clamp": "line-clamp",
}
"""The class is the prefix and the keyword."""
_LENGTHS = {"width": "w", "height": "h", "min-width": "min-w", "max-width": "max-w", "min-height": "min-h"}
_LENGTHS |= {"max-height": "max-h", "gap": "gap", "row-gap": "gap-y", "column-gap": "gap-x"}
_LENGTHS |= {side: side for side in ("left", "right", "top", "bottom")}
_ARBITRARY = {
    "flex": "flex",
    "grid-template-columns": "grid-cols",
    "grid-template-rows": "grid-rows",
    "grid-column": "col",
    "grid-row": "row",
    "border-radius": "rounded",
    "outline-offset": "outline-offset",
    "opacity": "opacity",
    "rotate": "rotate",
    "line-height": "leading",
    "letter-spacing": "tracking",
    "box-shadow": "shadow",
    "text-shadow": "text-shadow",
}
_TYPED = {
    "color": ("text", "color"),
    "font-size": ("text", "length"),
    "font-family": ("font", "family-name"),
    "font-weight": ("font", "number"),
    "background-color": ("bg", "color"),
    "background-image": ("bg", "image"),
}
"""Prefixes that several properties share. Tailwind takes a variable for a colour, unless it is told the type."""
_LINES = {"border": "border", "outline": "outline"}
_LINES |= {f"border-{side}": f"border-{side[0]}" for side in ("top", "right", "bottom", "left")}
_SIZES = {"0": "0", "100%": "full", "max-content": "max", "0%": "0"}
_FITS_A_CLASS = re.compile(r"""(?:[-A-Za-z0-9 #%.,()/+]|"[-A-Za-z0-9 .,]*")+""")
_VALUES = re.compile(r"(?:[^ (]|\([^)]*\))+")
_EQUAL_TRACKS = re.compile(r"repeat\((\d+), minmax\(0, 1fr\)\)")
_LONGEST_CLASS = 400


def classes(style: Style) -> tuple[dict[str, str], Style]:
    """The classes for each property, and the declarations that no class can hold safely, such as URLs."""
    found, inline = {}, {}
    for name, value in style.items():
        if len(value) > _LONGEST_CLASS or "url(" in value or not _FITS_A_CLASS.fullmatch(value):
            inline[name] = value
        elif spelled := _classes(name, value):
            found[name] = spelled
    if "width" in found and found["width"][1:] == found.get("height", "")[1:]:
        found["width"] = "size" + found.pop("height")[1:]
    return found, inline


def _classes(name: str, value: str) -> str:
    if value in _KEYWORDS.get(name, ()):
        return _KEYWORDS[name][value]
    if name in _NAMED:
        return f"{_NAMED[name]}-{value.removeprefix('flex-').removeprefix('space-')}"
    if name in _LENGTHS:
        return _length(_LENGTHS[name], value)
    if name in ("padding", "margin"):
        return _sides(name[0], _VALUES.findall(value))
    if name in _LINES:
        width, line, color = _VALUES.findall(value)
        prefix = _LINES[name]
        weight = prefix if width == "1px" else _typed(prefix, "length", width)
        return " ".join(
            [weight, *[f"{name.partition('-')[0]}-{line}"] * (line != "solid"), _typed(prefix, "color", color)]
        )
    if name in _TYPED:
        return _typed(*_TYPED[name], value)
    if name.startswith("grid-template") and (match := _EQUAL_TRACKS.fullmatch(value)):
        return f"{_ARBITRARY[name]}-{match[1]}"
    if name in _ARBITRARY and not (name.endswith("shadow") and "var(" in value):  # Tailwind rewrites their colours.
        return f"{_ARBITRARY[name]}-[{_packed(value)}]"
    return f"[{name}:{_packed(value)}]"


def _packed(value: str) -> str:
    return value.replace(", ", ",").replace(" ", "_").replace('"', "'")


def _typed(prefix: str, type: str, value: str) -> str:
    hint = f"{type}:" if type != "color" and (value.startswith("var(") or ")," in value) else ""
    return f"{prefix}-[{hint}{_packed(value)}]"


def _length(prefix: str, value: str) -> str:
    return f"{prefix}-{_SIZES.get(value) or f'[{_packed(value)}]'}"


def _sides(prefix: str, values: list[str]) -> str:
    top, right, bottom, left = (
        values[index] for index in ((0,) * 4, (0, 1) * 2, (0, 1, 2, 1), range(4))[len(values) - 1]
    )
    sides = ({"x": left} if left == right else {"l": left, "r": right}) | (
        {"y": top} if top == bottom else {"t": top, "b": bottom}
    )
    sides = {"": top} if len(values) == 1 else sides
    return " ".join(_length(prefix + side, value) for side, value in sides.items() if value != "0")
