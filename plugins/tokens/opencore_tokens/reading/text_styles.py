"""Text styles that a style sheet spreads over several properties."""

from __future__ import annotations

import re

from opencore_tokens.arithmetic import evaluate
from opencore_tokens.model import Collection, Token

_PARTS = {"font-family": "fontFamily", "font-size": "fontSize", "font-weight": "fontWeight"}
_PARTS |= {"font-style": "fontStyle", "line-height": "lineHeight", "letter-spacing": "letterSpacing"}
_OPTIONAL_PARTS = {"text-transform": "textTransform"}
_FAMILY_AND_SIZE = ("font-family", "font-size")


def with_text_styles(collections: list[Collection]) -> list[Collection]:
    """From Tailwind's `--text-sm` with `--text-sm--line-height`, and `--h1-font-size` with `--h1-font-family`.

    Tailwind's settings and a full set of parts, as our own export has them, are no variables besides.
    """
    tokens = {token.key: token for each in collections for token in each.tokens}
    referred = set(re.findall(r"var\(\s*(--[\w-]+)", str([each.values for each in tokens.values()])))
    consumed: set[str] = set()
    for collection in collections:
        styles = []
        for token in collection.tokens:
            stem = token.key.removesuffix("-font-size")
            is_tailwinds = token.key.startswith("--text-") and _is_size(token, tokens)
            prefix = f"{token.key}--" if is_tailwinds else f"{stem}-"
            parts = {name: tokens[prefix + name] for name in _PARTS | _OPTIONAL_PARTS if prefix + name in tokens}
            if not is_tailwinds and not (stem != token.key and all(each in parts for each in _FAMILY_AND_SIZE)):
                continue
            inlined = {each.key for each in parts.values() if is_tailwinds or parts.keys() >= _PARTS.keys()} - referred
            consumed |= inlined
            if is_tailwinds:
                parts["font-size"] = token
                parts |= {"font-family": tokens["--font-sans"]} if "--font-sans" in tokens else {}
            values = {
                mode: {
                    (_PARTS | _OPTIONAL_PARTS)[name]: each.value(mode) if each.key in inlined else f"var({each.key})"
                    for name, each in parts.items()
                }
                for mode in collection.modes
            }
            name = token.name if is_tailwinds else re.sub(r"[/-]font[/-]size$", "", token.name)
            styles.append(Token(f"{stem} (text style)", name, values, "typography"))
        collection.tokens += styles
    for collection in collections:
        collection.tokens = [each for each in collection.tokens if each.key not in consumed]
    return collections


def _is_size(token: Token, tokens: dict[str, Token]) -> bool:
    """`--text-muted` may be a colour, and `--text-shadow-sm` is no text."""
    size = evaluate(str(token.value("")))
    is_length = size is not None and size.unit == "px" and "--" not in token.key[2:]
    return is_length and any(f"{token.key}--{name}" in tokens for name in _PARTS)
