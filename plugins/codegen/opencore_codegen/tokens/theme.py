"""Tokens as a Tailwind 4 theme, which points at the custom properties so that utilities follow the modes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from opencore.document import value_of
from opencore_codegen.hooks import Style
from opencore_codegen.spelling import css_rule, slug, unused
from opencore_codegen.tokens.model import StyleToken, Token, VariableToken
from opencore_codegen.tokens.reserved import PREFIX, is_tailwinds_class
from opencore_codegen.tokens.units import Measure

_WORDS = {
    "radius": r"(?:corner-|border-)?(?:radius|radii|rounded)|corners?",
    "text": r"(?:font|text)-sizes?",
    "leading": r"line-heights?|leading",
    "tracking": r"letter-spacing|tracking",
    "blur": r"blur",
    "spacing": r"spacing|space",
    "color": r"colou?rs?",
    "font": r"font-family|fonts?|family",
    "font-weight": r"(?:font-)?weights?",
    "opacity": r"opacity",
    "z-index": r"z-index|z",
    "transition-duration": r"(?:motion-)?durations?",
    "shadow": r"shadows?",
    "background-image": r"gradients?",
}
"""Tailwind's namespaces, each with the words that say the same in a token's name."""
_LENGTH_SCOPES = {"CORNER_RADIUS": "radius", "FONT_SIZE": "text", "LINE_HEIGHT": "leading"}
_LENGTH_SCOPES |= {"LETTER_SPACING": "tracking", "EFFECT_FLOAT": "blur", "GAP": "spacing"}
_MEASURES = {Measure.OPACITY: "opacity", Measure.WEIGHT: "font-weight", Measure.RATIO: "leading"}
_MEASURES |= {Measure.ORDER: "z-index", **dict.fromkeys((Measure.MILLISECONDS, Measure.SECONDS), "transition-duration")}
_SHARED_UTILITIES = {"text": "color", "shadow": "color", "background-image": "color", "font-weight": "font"}
"""`text-body` cannot be both a size and a colour."""
TEXT_PARTS = ("line-height", "font-weight", "letter-spacing")
"""What `text-NAME` sets besides the size."""


def rules(tokens: Sequence[Token]) -> list[str]:
    theme: Style = {}
    taken: dict[str, set[str]] = {}
    for token in tokens:
        namespace = _of_variable(token) if isinstance(token, VariableToken) else _of_style(token)
        if namespace is None:
            continue
        name = re.sub(rf"^(?:{PREFIX}-)?(?:{_WORDS[namespace]}|{namespace})-", "", token.property[2:])
        rivals = taken.setdefault(_SHARED_UTILITIES.get(namespace, namespace), set())
        name = unused(f"{PREFIX}-{name}" if is_tailwinds_class(namespace, name) else name, rivals, "-")
        rivals.add(name)
        key = f"--{namespace}-{name}"
        if isinstance(token, StyleToken) and token.type == "TEXT_STYLE":
            theme[key] = f"var({token.property}-font-size)"
            theme |= {f"{key}--{part}": f"var({token.property}-{part})" for part in TEXT_PARTS}
        else:
            theme[key] = f"var({token.property})"
    return [css_rule("@theme inline reference", theme)] if theme else []


def _of_style(token: StyleToken) -> str | None:
    if token.type == "TEXT_STYLE":
        return "text"
    if token.property not in token.declarations:
        return None
    if token.type == "EFFECT_STYLE":
        return "shadow"
    value = token.declarations[token.property]
    return "color" if "gradient(" not in value else "background-image" if value.endswith("%)") else None


def _of_variable(token: VariableToken) -> str | None:
    if token.measure is None:
        return "color" if value_of(token.props, "resolvedType") == "COLOR" else "font" if token.is_family() else None
    if token.measure is not Measure.LENGTH:
        return _MEASURES.get(token.measure)
    scopes, context = value_of(token.props, "scopes"), f"{slug(token.collection.name)}{token.property}"
    if len(scopes) == 1 and scopes[0] in _LENGTH_SCOPES:
        return _LENGTH_SCOPES[scopes[0]]
    named = (each for each in _LENGTH_SCOPES.values() if re.search(rf"\b(?:{_WORDS[each]})\b", context))
    return next(named, "spacing")
