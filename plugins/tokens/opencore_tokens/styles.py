"""Typography, shadow and gradient tokens as the properties of styles, bound to the variables that they name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from opencore import ToolContext
from opencore.document import Props, parse_style, style_name
from opencore.errors import show
from opencore.protocols import GRADIENTS
from opencore_tokens.arithmetic import REM, Quantity, evaluate
from opencore_tokens.colors import color, required_color
from opencore_tokens.css_text import as_call, split
from opencore_tokens.model import Report, Token, TokenError, squeezed
from opencore_tokens.references import References
from opencore_tokens.values import font_family, font_weight, is_same, plain

Stored = Callable[[Token], tuple[str, Any] | None]
"""The id of a token's variable, and its value in the default mode."""

_CASES = {"none": "ORIGINAL", "uppercase": "UPPER", "lowercase": "LOWER", "capitalize": "TITLE"}
_CASES |= {"original": "ORIGINAL", "upper": "UPPER", "lower": "LOWER", "title": "TITLE", "smallcaps": "SMALL_CAPS"}
_DECORATIONS = {"none": "NONE", "underline": "UNDERLINE", "linethrough": "STRIKETHROUGH"}
_DECORATIONS |= {"strikethrough": "STRIKETHROUGH"}
_KEYWORDS = {"textCase": _CASES, "textTransform": _CASES, "textDecoration": _DECORATIONS}
_TEXT_PARTS = {"fontFamily", "fontSize", "fontWeight", "fontStyle", "lineHeight", "letterSpacing"}
_TEXT_PARTS |= {"paragraphSpacing", "paragraphIndent", *_KEYWORDS}
_SHADOW_PARTS = {"offsetX": ("offsetX", "x"), "offsetY": ("offsetY", "y"), "radius": ("blur",), "spread": ("spread",)}
_LARGEST_RATIO = 4
"""A line height with no unit is a multiple of the font size up to here, and in pixels above."""
_INTERPOLATION = re.compile(r"\bin ([\w-]+)(?: \w+ hue)?")
_DOWNWARD = [[0, 1, 0], [-1, 0, 1]]
_FONT_SHORTHAND = re.compile(r"(?P<before>(?:\S+\s+)*?)(?P<size>[\d.]+(?:px|rem|pt))(?:\s*/\s*(?P<height>\S+))?\s+(.+)")


def alias(id: str) -> Props:
    return {"type": "VARIABLE_ALIAS", "id": id}


class StyleReader:
    """Reads one token in one mode."""

    def __init__(
        self, token: Token, mode: str, references: References, stored: Stored, ctx: ToolContext, report: Report
    ) -> None:
        self._token, self._mode, self._references, self._stored = token, mode, references, stored
        self._ctx, self._report = ctx, report

    def props(self, type: str) -> Props:
        raw = self._references.unaliased(self._token.value(self._mode), self._mode)
        if type == "TEXT":
            return self._text(raw if isinstance(raw, dict) else self._font_shorthand(raw))
        if type == "EFFECT":  # CSS has the topmost first, and Figma last.
            return {"effects": [self._shadow(each) for each in self._layers(raw)][::-1]}
        if isinstance(raw, list):
            return {"paints": [self._gradient(raw)]}
        # Following a colour's alias would lose its binding.
        layers = self._layers(raw) if "gradient(" in str(raw) else [self._token.value(self._mode)]
        return {"paints": [self._paint(each) for each in layers][::-1]}

    def _resolved(self, raw: Any) -> Any:
        return self._references.resolve(raw, self._mode)

    def _part(self, raw: Any, read: Callable[[Any], Any], field: str, bound: dict[str, str]) -> Any:
        """The part's value. Where a variable has just that value, it is noted in `bound`."""
        if (target := self._references.target(raw)) and (stored := self._stored(target)):
            value = read(self._references.resolve(raw, ""))
            if is_same(
                value["value"] if isinstance(value, dict) and value.get("unit") == "PIXELS" else value, stored[1]
            ):
                bound[field] = stored[0]
                return value
        return read(self._resolved(raw))

    def _font_shorthand(self, raw: Any) -> Props:
        if not (match := _FONT_SHORTHAND.fullmatch(text := str(self._resolved(raw)))):
            raise TokenError(f"{show(text)} is no typography: give fontFamily, fontSize and the like")
        words = match["before"].split()
        weight = next((word for word in words if not isinstance(font_weight(word), str)), 400)
        parts = {"fontFamily": match[4], "fontSize": match["size"], "fontWeight": weight}
        return parts | {"fontStyle": "italic" if "italic" in words else "", "lineHeight": match["height"] or "normal"}

    def _text(self, given: Props) -> Props:
        parts = {name: each for name, each in given.items() if each not in ("", None)}
        for name in parts.keys() - _TEXT_PARTS:
            self._report.note(f"A text style has no {name}", self._token.key)
        bound: dict[str, str] = {}
        family = self._part(parts.get("fontFamily", "Inter"), font_family, "fontFamily", bound)
        props: Props = {"fontName": {"family": family, "style": self._font_style(parts, bound)}}
        readers: dict[str, tuple[Callable[[Any], Any], Any]] = {
            "fontSize": (_pixels, REM),
            "lineHeight": (_line_height, "auto"),
            "letterSpacing": (_letter_spacing, "0%"),
            "paragraphSpacing": (_pixels, 0),
            "paragraphIndent": (_pixels, 0),
        }
        props |= {
            name: self._part(parts.get(name, unset), read, name, bound) for name, (read, unset) in readers.items()
        }
        props |= {"textCase": "ORIGINAL", "textDecoration": "NONE"}
        for name in (each for each in _KEYWORDS if each in parts):
            if (word := squeezed(str(self._resolved(parts[name])))) not in _KEYWORDS[name]:
                raise TokenError(f"{show(word)} is no {name}")
            props["textCase" if name == "textTransform" else name] = _KEYWORDS[name][word]
        return props | {"bindings": bound}

    def _font_style(self, parts: Props, bound: dict[str, str]) -> str:
        raw = parts.get("fontWeight", 400)
        weight = self._part(raw, font_weight, "fontWeight", bound)
        italic = parse_style(str(self._resolved(parts.get("fontStyle", ""))))[1]
        if italic or not isinstance(self._resolved(raw), str) or evaluate(self._resolved(raw)):
            if isinstance(weight, str):
                bound.pop("fontWeight", None)
                return weight if parse_style(weight)[1] else f"{weight} Italic"
            return style_name(weight, italic)
        if "fontWeight" in bound and not isinstance(weight, str):
            return style_name(weight)
        bound.pop("fontWeight", None)
        name = self._part(raw, str, "fontStyle", bound)  # Tokens Studio's weights are the names of styles.
        return name if isinstance(weight, str) or "fontStyle" in bound else style_name(weight)

    def _layers(self, raw: Any) -> Iterator[Any]:
        for layer in raw if isinstance(raw, list) else split(raw, ",") if isinstance(raw, str) else [raw]:
            if (whole := self._references.unaliased(layer, self._mode)) is not layer:
                yield from self._layers(whole)
            elif layer != "none":
                yield layer

    def _shadow(self, layer: Any) -> Props:
        parts = layer if isinstance(layer, dict) else self._css_shadow(str(layer))
        bound: dict[str, str] = {}
        x, y, radius, spread = (
            self._part(next((parts[key] for key in keys if key in parts), 0), _pixels, field, bound)
            for field, keys in _SHADOW_PARTS.items()
        )
        is_inset = self._resolved(parts.get("inset")) in (True, "true") or parts.get("type") == "innerShadow"
        shadow = {"type": "INNER_SHADOW"} if is_inset else {"type": "DROP_SHADOW", "showShadowBehindNode": False}
        fill = self._part(parts.get("color", "black"), required_color, "color", bound)
        if "alpha" in parts:
            fill = required_color(
                f"rgba({self._resolved(parts.get('color', 'black'))}, {self._resolved(parts['alpha'])})"
            )
            bound.pop("color", None)
        return (
            shadow | {"color": fill, "offset": {"x": x, "y": y}, "radius": radius, "spread": spread} | _aliases(bound)
        )

    def _css_shadow(self, text: str) -> Props:
        words = []
        for word in split(text):
            pieces = split(resolved := str(self._resolved(word)))
            words += [word] if len(pieces) == 1 or color(resolved) else pieces
        lengths = [word for word in words if evaluate(str(self._resolved(word)))]
        others = [word for word in words if word not in lengths and word.lower() != "inset"]
        if not 2 <= len(lengths) <= 4 or len(others) > 1:
            raise TokenError(f"{show(text)} is no shadow")
        parts = dict(zip(("x", "y", "blur", "spread"), lengths, strict=False))
        return parts | {"inset": "inset" in map(str.lower, words)} | ({"color": others[0]} if others else {})

    def _stop(self, stop: Props) -> Props:
        bound: dict[str, str] = {}
        return {"color": self._part(stop.get("color"), required_color, "color", bound)} | _aliases(bound)

    def _gradient(self, raw: list[Any]) -> Props:
        """The W3C format gives no direction, so it has that of CSS."""
        stops = []
        for stop in self._layers(raw):
            position = evaluate(str(self._resolved(stop.get("position")))) if isinstance(stop, dict) else None
            if position is None:
                raise TokenError(f"{show(stop)} is no gradient stop with a color and a position")
            share = position.amount / 100 if position.unit == "%" else position.amount
            stops.append(self._stop(stop) | {"position": min(1, max(0, share))})
        return {"type": "GRADIENT_LINEAR", "gradientStops": stops, "gradientTransform": _DOWNWARD}

    def _paint(self, layer: Any) -> Props:
        function, inside = as_call(layer) if isinstance(layer, str) else ("", "")
        if not function.endswith("gradient"):
            stop = self._stop({"color": layer})
            return stop | {"type": "SOLID", "color": stop["color"] | {"a": 1}, "opacity": stop["color"]["a"]}
        words = [[self._unless_color(word) for word in split(argument)] for argument in split(inside, ",")]
        arguments = [" ".join(filter(None, each)) for each in words]
        if arguments and (space := _INTERPOLATION.search(arguments[0])):
            arguments[0] = arguments[0].replace(space[0], "").strip()
            if space[1] != "srgb":
                self._report.note(f"A gradient is blended in sRGB here, and not in {space[1]}", self._token.key)
        text = f"{function}({', '.join(filter(None, arguments))})"
        return self._ctx.service(GRADIENTS).paint(text, (100, 100), self._stop)

    def _unless_color(self, word: str) -> str:
        """A colour keeps its reference, to be bound."""
        resolved = str(self._resolved(word))
        return word if color(resolved) and "{" not in word.strip("{}") else resolved


def _aliases(bound: dict[str, str]) -> Props:
    return {"boundVariables": {field: alias(id) for field, id in bound.items()}} if bound else {}


def _measure(value: Any, units: tuple[str, ...]) -> Quantity:
    found = evaluate(str(value))
    if found is None or found.unit not in ("", "px", *units):
        raise TokenError(f"{show(value)} is no length that a style can hold")
    return found


def _pixels(value: Any) -> float:
    amount, unit = _measure(value, ("em",))
    return plain(amount * REM if unit == "em" else amount)


def _letter_spacing(value: Any) -> Props:
    amount, unit = _measure("0%" if value == "normal" else value, ("em", "%"))
    return {
        "unit": "PIXELS" if unit in ("", "px") else "PERCENT",
        "value": plain(amount * 100 if unit == "em" else amount),
    }


def _line_height(value: Any) -> Props:
    if str(value).lower() in ("auto", "normal"):
        return {"unit": "AUTO"}
    amount, unit = _measure(value, ("em", "%"))
    return _letter_spacing(f"{amount}em" if not unit and amount <= _LARGEST_RATIO else value)
