"""The values in an element that can differ between variants, instances or rows."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping
from typing import TypeVar

from opencore_codegen.hooks import Child, Element, Expression, Style, Value
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.spelling import js_string

K = TypeVar("K")
_FALLBACK = re.compile(r"(var\(--[\w-]+), (?:[^()]|\([^()]*\))*\)")
_URL = re.compile(r'`url\("\$\{(\w+)\}"\)`')
_TEXT_TAGS = frozenset({"p", "span", "h1", "h2", "h3", "h4", "h5", "h6"})


def code_of(value: Value | None) -> str:
    if isinstance(value, Expression):
        return value.code
    return "undefined" if value is None else str(value).lower() if isinstance(value, bool) else js_string(value)


def without_fallbacks(value: str | None) -> str | None:
    """A fallback differs with the mode, and the declaration does not."""
    return _FALLBACK.sub(r"\1)", value) if value and "var(" in value else value


def same_style(first: Style, second: Style) -> bool:
    return first.keys() == second.keys() and all(
        without_fallbacks(first[name]) == without_fallbacks(second[name]) for name in first
    )


def url_of(code: str) -> Expression:
    return Expression(f'`url("${{{code}}}")`')


def addresses(values: Mapping[K, Value | None]) -> dict[K, Value | None] | None:
    """Where each value is one `url()`, what is inside."""
    matches = {key: _URL.fullmatch(code_of(value)) for key, value in values.items()}
    return {key: Expression(each[1]) for key, each in matches.items() if each} if all(matches.values()) else None


def plain_text(element: Element) -> str | None:
    only = element.children[0] if element.is_text and len(element.children) == 1 else None
    return only if isinstance(only, str) else "" if isinstance(only, Element) and only.tag == "br" else None


def outline(element: LayerElement) -> Hashable:
    """Elements with the same outline can be one, with props for the rest. Their layers are compared apart."""
    if element.kind == "snippet":
        return signature(element)
    if element.kind == "call":
        return element.tag, tuple((name, *map(signature, content)) for name, content in element.slots.items())
    if plain_text(element) is not None:
        return "text" if element.tag in _TEXT_TAGS else "td" if element.tag == "th" else element.tag, "plain"
    if element.is_text:
        return element.tag, *map(signature, element.children)
    return "td" if element.tag == "th" else element.tag


def signature(child: Child) -> Hashable:
    """Equal for two that give the same code, their ids aside."""
    if not isinstance(child, Element):
        return child
    parts = (
        child.attributes,
        child.inline,
        child.props,
        {name: without_fallbacks(each) for name, each in child.style.items()},
    )
    content = (*child.children, *(each for slot in child.slots.values() for each in slot))
    shown = not isinstance(child, LayerElement) or child.shown
    return child.tag, shown, *(tuple(each.items()) for each in parts), *map(signature, content)
