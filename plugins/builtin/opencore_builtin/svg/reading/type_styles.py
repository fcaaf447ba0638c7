"""The type style of a text element or span, and measurements in it."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from opencore.document import Props, style_name
from opencore.services import TextLayout
from opencore_builtin.svg.reading.scope import Scope

_CASES = {"uppercase": "UPPER", "lowercase": "LOWER", "capitalize": "TITLE"}
_DECORATIONS = {"underline": "UNDERLINE", "line-through": "STRIKETHROUGH"}
_SANS = re.compile(r"(ui-)?(sans(-serif)?|rounded)|system-ui|-apple-system", re.I)
_GENERIC = {"serif": "Noto Serif", "monospace": "Noto Sans Mono", "cursive": "Comic Neue", "fantasy": "Anton"}
"""What to ask for where no font of the kind is installed."""
_MEASURED_SIZE = 1000


class Metrics(NamedTuple):
    """In user units, from the alphabetic baseline."""

    ascent: float
    descent: float
    x_height: float


def scale_of(scope: Scope) -> float:
    """From user units to those of a text node. Any stretch stays in the node's transform."""
    return math.hypot(*scope.matrix[2:4])


def layout(scope: Scope, props: Props) -> TextLayout:
    return scope.source.figma.document.services.text.layout(props, None, None)


def type_style(scope: Scope) -> Props:
    scale, lines = scale_of(scope), scope.get("text-decoration").split()
    small_caps = "small-caps" in scope.get("font-variant")
    return {
        "fontName": _font(scope),
        "fontSize": min(max(round(scope.em * scale, 4), 1), 100_000),
        "letterSpacing": {"unit": "PIXELS", "value": scope.length("letter-spacing", whole=scope.em) * scale},
        "textCase": "SMALL_CAPS" if small_caps else _CASES.get(scope.get("text-transform"), "ORIGINAL"),
        "textDecoration": next((kind for word, kind in _DECORATIONS.items() if word in lines), "NONE"),
        "openTypeFeatures": {"KERN": False} if scope.get("font-kerning") == "none" else {},
    }


def metrics(scope: Scope) -> Metrics:
    font, known = _font(scope), scope.source.measured
    if (key := repr(font)) not in known:
        sample = layout(scope, {"characters": "x", "fontName": font, "fontSize": _MEASURED_SIZE})
        line = sample.lines[0]
        letter = scope.source.figma.document.services.text.outline(sample.runs[0]).bounds() or (0, 0, 0, 0)
        known[key] = (line.baseline, line.height - line.baseline, letter[3])
    return Metrics(*(length * scope.em / _MEASURED_SIZE for length in known[key]))


def baseline_drop(scope: Scope, default: str) -> float:
    """How far the alphabetic baseline lies below the one that the text is placed by."""
    names = (scope.get("alignment-baseline"), scope.get("dominant-baseline"), default)
    name = next(each for each in names if each not in ("", "auto", "baseline"))
    if name == "alphabetic":
        return 0
    ascent, descent, x_height = metrics(scope)
    drops = {"middle": x_height / 2, "central": (ascent - descent) / 2, "hanging": 0.8 * ascent}
    drops |= dict.fromkeys(("text-before-edge", "before-edge", "text-top"), ascent)
    drops |= dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), -descent)
    return (drops | {"mathematical": ascent / 2}).get(name, 0)


def _font(scope: Scope) -> dict[str, str]:
    """The first family that is there. If none is, the text keeps the name, as a missing font."""
    engine = scope.source.figma.document.services.text
    style = style_name(scope.length("font-weight", 400), scope.get("font-style").startswith(("italic", "oblique")))
    names = [name for part in scope.get("font-family").split(",") if (name := part.strip(" \t\n'\""))]
    families = [name for name in names if not _SANS.fullmatch(name) and _kind(name) not in _GENERIC]
    for name in families:
        family, _, suffix = name.rpartition("-")
        if engine.styles(name):
            return {"family": name, "style": _stretched(scope, name, style)}
        if family and engine.available(family, suffix):  # Illustrator gives PostScript names.
            face = engine.face(family, suffix)
            return {"family": face.family, "style": face.style}
    if families:
        family = next((name for name in families if "-" not in name), families[0])
    elif names and (kind := _kind(names[0])) in _GENERIC:
        family = _GENERIC[kind] if (installed := engine.face(kind, style).family) == "Inter" else installed
    else:
        family = "Inter"
    return {"family": family, "style": _stretched(scope, family, style)}


def _kind(name: str) -> str:
    return name.lower().removeprefix("ui-")


def _stretched(scope: Scope, family: str, style: str) -> str:
    """As in a browser, a family that lacks the width is set in its normal one."""
    if (stretch := scope.get("font-stretch", "normal")) == "normal":
        return style
    name = f"{stretch.title().replace('-', '')} {style}".removesuffix(" Regular")
    return name if scope.source.figma.document.services.text.available(family, name) else style
