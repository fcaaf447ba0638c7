"""JavaScript literals, read without a JavaScript engine."""

from __future__ import annotations

import re
from typing import Any

from opencore_builtin.script.tokens import BLANK, STRING

_TOKEN = re.compile(
    BLANK + rf"(?:(?P<string>{STRING}|`(?>(?:[^`\\$]+|\\.|\$(?!\{{))*)`)"
    r"|(?P<number>-?(?:(?:0|[1-9][0-9]{0,14})(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?(?![\w.]))"
    r"|(?P<word>[A-Za-z_$][\w$]*)|(?P<mark>.))",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "\n": ""}
_WORDS = {"true": True, "false": False, "null": None, "undefined": None}
_DEEPEST = 50


class NotLiteralError(Exception):
    """The expression needs the JavaScript engine, which also reports its syntax errors."""


def read_literal(text: str, offset: int) -> tuple[Any, int]:
    """The literal at `offset`, and the offset after the `}` that must follow it."""
    reader = _Reader(text, offset)
    value = reader.value(*reader.next(), 0)
    if reader.next()[1] != "}":
        raise NotLiteralError
    return value, reader.offset


def number_of(text: str) -> float:
    return int(text) if text.lstrip("-").isdigit() else float(text)


class _Reader:
    def __init__(self, text: str, offset: int) -> None:
        self.text, self.offset = text, offset

    def next(self) -> tuple[str, str]:
        match = _TOKEN.match(self.text, self.offset)
        if match is None or match.lastgroup is None:
            raise NotLiteralError
        self.offset = match.end()
        return match.lastgroup, match[match.lastgroup]

    def value(self, kind: str, token: str, depth: int) -> Any:
        if kind == "string":
            return _unquote(token)
        if kind == "number":
            return number_of(token)
        if token in _WORDS:
            return _WORDS[token]
        if token not in ("[", "{") or depth > _DEEPEST:
            raise NotLiteralError
        end = "]" if token == "[" else "}"
        keys, items = [], []
        while (item := self.next())[1] != end:
            if end == "}":
                if item[0] == "mark" or self.next()[1] != ":":
                    raise NotLiteralError
                keys.append(_unquote(item[1]) if item[0] == "string" else item[1])
                item = self.next()
            items.append(self.value(*item, depth + 1))
            if (after := self.next()[1]) == end:
                break
            if after != ",":
                raise NotLiteralError
        return items if end == "]" else dict(zip(keys, items, strict=True))


def _unquote(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    text = _ESCAPE.sub(_unescape, token[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _unescape(match: re.Match[str]) -> str:
    if match[4] is None:
        return chr(int(match[1] or match[2] or match[3], 16))
    if match[4] in "ux0123456789":
        raise NotLiteralError
    return _ESCAPED.get(match[4], match[4])
