"""The parsed form of JSX, and places in its source."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from opencore.errors import InvalidValueError
from opencore.settings import Limits, check_size
from opencore_builtin.script.hooks import Element

_FENCE = re.compile(r"\A(\s*)(`{3,}|~{3,})[\w-]*(.*?)\2\s*\Z", re.DOTALL)


class SourceError(InvalidValueError):
    """An error that already names its line."""


def checked_source(what: str, text: str, limits: Limits) -> str:
    """Without a byte-order mark, carriage returns or a Markdown fence. Lines keep their numbers."""
    check_size(what, len(text.encode(errors="replace")), limits, "source_bytes")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCE.match(text)
    return fenced[1] + fenced[3] if fenced else text


@dataclass(frozen=True)
class JsxSource:
    text: str

    def place(self, offset: int) -> str:
        line, column = self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        return f"line {line}, column {column}"

    def error(self, offset: int, message: str) -> SourceError:
        return SourceError(f"JSX {self.place(offset)}: {message}{'' if message.endswith(('.', '?')) else '.'}")


@dataclass(slots=True)
class Code:
    """JavaScript, with the elements that stand in it. Until it is evaluated, it may be a prop or a child."""

    offset: int
    parts: list[str | Element]


def flatten(children: list[Any]) -> list[Any]:
    """Children as React sees them: no arrays or fragments, no null or booleans, and numbers as text."""
    flat: list[Any] = []
    for child in children:
        if isinstance(child, Element):
            if child.tag:
                flat.append(child)
            else:
                flat += flatten(child.children)
        elif isinstance(child, list):
            flat += flatten(child)
        elif child is not None and not isinstance(child, bool):
            flat.append(as_text(child) if isinstance(child, int | float) else child)
    return flat


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
