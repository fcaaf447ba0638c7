"""Gives the ids inside properties other spellings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document import Props

_WORDS = frozenset(
    {"name", "characters", "description", "pluginData", "relaunchData", "codeSyntax", "annotations", "foreign"}
    | {"fontName", "exportSettings", "documentationLinks", "storedText", "url", "key"}
)
"""Properties and fields that hold a user's own text, in which "1:2" is no id."""


def with_ids(props: Props, ids: Mapping[str, str], is_text: frozenset[str] = frozenset()) -> Props:
    """`is_text` has the keys of the component properties whose values are text."""

    def renamed(text: str) -> str:
        return ";".join(ids.get(part, part) for part in text.split(";")) if ":" in text else ids.get(text, text)

    def walk(value: Any) -> Any:
        if isinstance(value, str):
            return renamed(value)
        if isinstance(value, list):
            return [walk(item) for item in value]
        if not isinstance(value, dict) or value.get("type") == "URL":
            return value
        if value.get("type") == "TEXT" and "defaultValue" in value:
            return {key: item if isinstance(item, str) else walk(item) for key, item in value.items()}
        return {renamed(key): _field(key, item) for key, item in value.items()}

    def _field(key: str, item: Any) -> Any:
        if key == "valuesByMode":
            return {renamed(mode): each if isinstance(each, str) else walk(each) for mode, each in item.items()}
        return item if key in _WORDS or (key in is_text and isinstance(item, str)) else walk(item)

    return {name: _field(name, value) for name, value in props.items()}
