"""CSS declarations as Tailwind 4 classes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from opencore_codegen.hooks import Style
from opencore_codegen.spelling import number
from opencore_codegen.tokens.theme import TEXT_PARTS

_KEYWORDS = {
    "position": {"absolute": "absolute", "relative": "relative", "static": "static"},
    "display": {each: each for each in ("flex", "inline-flex", "grid", "block", "contents")}
    | {"none": "hidden", "-webkit-box": ""},
    "cursor": {"pointer": "cursor-pointer"},
    "appearance": {"none": "appearance-none"},
    "resize": {"none": "resize-none"},
    "vertical-align": {"top": "align-top"},
    "text-wrap": {"balance": "text-balance", "pretty": "text-pretty"},
    "mask-size": {"100% 100%": "mask-size-[100%_100%]"},
    "border-radius": {"0": "rounded-none"},
    "box-shadow": {"none": "shadow-none"},
    "background-image": {"none": "bg-none"},
    "outline-offset": {
        f"{sign}{width}px": f"{sign}outline-offset-{width}" for sign in ("", "-") for width in (1, 2, 4)
    },
    "text-rendering": {"geometricPrecision": "**:[text-rendering:geometricPrecision]"},  # Controls do not inherit it.
    "-webkit-box-orient": {"vertical": ""},
    "isolation": {"isolate": "isolate"},
    "flex-direction": {"column": "flex-col"},
    "flex-wrap": {"wrap": "flex-wrap"},
    "flex-shrink": {"0": "shrink-0"},
    "flex": {"1": "flex-1", "1 1 auto": "flex-auto"},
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
    "color": {"transparent": "text-transparent"},
    "background-color": {"transparent": "bg-transparent"},
    "max-width": {"none": "max-w-none"},
    "max-height": {"none": "max-h-none"},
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
_LENGTHS |= {side: side for side in ("left", "right", "top", "bottom")} | {"padding-inline-start": "ps"}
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
_THEMED = {"color": ("text", "color"), "background-color": ("bg", "color"), "font-size": ("text", "text")}
_THEMED |= {"font-family": ("font", "font"), "font-weight": ("font", "font-weight"), "opacity": ("opacity", "opacity")}
_THEMED |= {"border-radius": ("rounded", "radius"), "line-height": ("leading", "leading")}
_THEMED |= {"letter-spacing": ("tracking", "tracking"), "box-shadow": ("shadow", "shadow")}
"""The prefix of the class, and the theme's namespace."""
_LINES = {"border": "border", "outline": "outline"}
_LINES |= {f"border-{side}": f"border-{side[0]}" for side in ("top", "right", "bottom", "left")}
_SIZES = {"0": "0", "100%": "full", "max-content": "max", "0%": "0", "auto": "auto", "100dvh": "dvh"}
_FITS_A_CLASS = re.compile(r"""(?:[-A-Za-z0-9 #%.,()/+]|(?<=[-\w])[^\W\x00-\x7f]|"[-A-Za-z0-9 .,]*")+""")
_VALUES = re.compile(r"(?:[^ (]|\([^)]*\))+")
_EQUAL_TRACKS = re.compile(r"repeat\((\d+), minmax\(0, 1fr\)\)")
_VARIABLE = re.compile(r"var\((--[\w-]+), (?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
_PIXELS = re.compile(r"(-?)(\d+)px")
_IMPORTANT = " !important"
_LONGEST_CLASS = 400
_LARGEST_ON_SCALE = 384


@lru_cache(maxsize=4096)
def fits_a_class(value: str) -> bool:
    return len(value) <= _LONGEST_CLASS and "url(" not in value and bool(_FITS_A_CLASS.fullmatch(value))


class Classes:
    def __init__(self, theme: Mapping[str, list[str]], *, scale: bool) -> None:
        """`theme` gives the theme's variables for each custom property. With `scale`, 16 px is `p-4`."""
        self._theme, self._scale = theme, scale
        self._spelled: dict[tuple[object, ...], str] = {}
        self._known: dict[tuple[str, str, bool], list[str]] = {}

    def __call__(self, style: Style, states: tuple[str, ...] = (), group: str = "") -> str:
        key = (states, group, *style.items())
        if (spelled := self._spelled.get(key)) is None:
            spelled = self._spelled[key] = self._spell(style, states, group)
        return spelled

    def _spell(self, style: Style, states: tuple[str, ...], group: str) -> str:
        prefix = "".join(f"{_of_group(state, group)}:" for state in states)
        implied, found = self._implied(style), {}
        for key, value in style.items():
            state, _, name = key.rpartition(":")
            is_important = value.endswith(_IMPORTANT)
            lookup = (name, value.removesuffix(_IMPORTANT), is_important or bool(states))
            if lookup not in self._known:
                self._known[lookup] = self._classes(*lookup).split()
            if key not in implied:
                found[key] = [
                    f"{prefix}{state}{':' * bool(state)}{each}{'!' * is_important}" for each in self._known[lookup]
                ]
        if "width" in found and [found["width"][0].replace("w-", "h-", 1)] == found.get("height"):
            found["width"] = [found.pop("height")[0].replace("h-", "size-", 1)]
        return " ".join(each for spelled in found.values() for each in spelled)

    def _implied(self, style: Style) -> list[str]:
        """`text-body` sets more than the size."""
        size = _VARIABLE.fullmatch(style.get("font-size", ""))
        if not size or not size[1].endswith("-font-size") or not self._themed("text", size[0]):
            return []
        start = f"var({size[1].removesuffix('font-size')}"
        return [part for part in TEXT_PARTS if style.get(part, "").startswith(f"{start}{part},")]

    def _themed(self, namespace: str, value: str) -> str:
        match = _VARIABLE.fullmatch(value) if self._theme else None
        keys = (key for key in self._theme.get(match[1], ()) if key.startswith(f"--{namespace}-")) if match else ()
        return next((key[len(namespace) + 3 :] for key in keys if "--" not in key[2:]), "")

    def _classes(self, name: str, value: str, replaces: bool) -> str:
        """One that `replaces` another class must also set the sides that are zero."""
        if value in _KEYWORDS.get(name, ()):
            return _KEYWORDS[name][value]
        if name in _THEMED and (
            themed := self._themed(
                _THEMED[name][1], value.rpartition("), ")[0] + ")" if name == "font-family" else value
            )
        ):
            return f"{_THEMED[name][0]}-{themed}"
        if value == "unset" or (name == "align-content" and value.startswith("unsafe ")):
            return f"[{name}:{_packed(value)}]"
        if name in _NAMED:
            return f"{_NAMED[name]}-{value.removeprefix('flex-').removeprefix('space-')}"
        if name in _LENGTHS:
            return self._length(_LENGTHS[name], value)
        if name in ("padding", "margin"):
            return self._sides(name[0], _VALUES.findall(value), replaces)
        if name in _LINES:
            return self._line(name, value, replaces)
        if name in _TYPED:
            return _typed(*_TYPED[name], value)
        if name.startswith("grid-template") and (match := _EQUAL_TRACKS.fullmatch(value)):
            return f"{_ARBITRARY[name]}-{match[1]}"
        if (name, value) == ("outline-offset", "0"):
            return "outline-offset-0"
        if name == "opacity" and value[0].isdigit():
            return f"opacity-{round(float(value) * 100)}"
        if name in _ARBITRARY and not (name.endswith("shadow") and "var(" in value):  # Tailwind rewrites their colours.
            return f"{_ARBITRARY[name]}-[{_packed(value)}]"
        return f"[{name}:{_packed(value)}]"

    def _line(self, name: str, value: str, replaces: bool) -> str:
        prefix = _LINES[name]
        if value in ("0", "none"):
            return f"{prefix}-{value}"
        width, line, color = _VALUES.findall(value)
        weight = (
            prefix
            if width == "1px"
            else f"{prefix}-{width[:-2]}"
            if width[:-2].isdigit()
            else _typed(prefix, "length", width)
        )
        themed = self._themed("color", color)
        dashes = [f"{name.partition('-')[0]}-{line}"] * (line != "solid")
        return " ".join([weight, *dashes, f"{prefix}-{themed}" if themed else _typed(prefix, "color", color)])

    def _length(self, prefix: str, value: str) -> str:
        if named := _SIZES.get(value) or self._themed("spacing", value):
            return f"{prefix}-{named}"
        if self._scale and (match := _PIXELS.fullmatch(value)):
            sign, pixels = match[1], int(match[2])
            if pixels == 1 or (pixels <= _LARGEST_ON_SCALE and pixels % (2 if pixels < 48 else 4) == 0):
                return f"{sign}{prefix}-{'px' if pixels == 1 else number(pixels / 4)}"
        return f"{prefix}-[{_packed(value)}]"

    def _sides(self, prefix: str, values: list[str], replaces: bool) -> str:
        top, right, bottom, left = (
            values[index] for index in ((0,) * 4, (0, 1) * 2, (0, 1, 2, 1), range(4))[len(values) - 1]
        )
        sides = {"x": left} if left == right else {"l": left, "r": right}
        sides |= {"y": top} if top == bottom else {"t": top, "b": bottom}
        sides = {"": top} if len(values) == 1 else sides
        return " ".join(self._length(prefix + side, value) for side, value in sides.items() if replaces or value != "0")


def _of_group(state: str, group: str) -> str:
    negation = "not-" * state.startswith("not-")
    return f"{negation}group-{state.removeprefix('not-')}/{group}" if group else state


def _packed(value: str) -> str:
    return value.replace(", ", ",").replace(" ", "_").replace('"', "'")


def _typed(prefix: str, type: str, value: str) -> str:
    if value in ("#ffffff", "#000000"):
        return f"{prefix}-{'white' if value == '#ffffff' else 'black'}"
    hint = f"{type}:" if type != "color" and (value.startswith("var(") or ")," in value) else ""
    hint = "color:" if value == "Highlight" else hint
    return f"{prefix}-[{hint}{_packed(value)}]"
