"""Follows references: `{color.brand}`, `var(--color-brand)` and Tokens Studio's older `$color.brand`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from opencore.errors import show
from opencore_tokens.arithmetic import evaluate, quantity
from opencore_tokens.colors import color_text, modified
from opencore_tokens.css_text import as_call, end_of_call
from opencore_tokens.model import Token, TokenError

TEXT_TYPES = frozenset({"string", "text", "content"})
"""Their values stay as they are, unless the whole is a reference."""
_REFERENCE = re.compile(r"\{([^{}]+)\}|\$([A-Za-z][\w.-]*)|(?<![\w-])var\(", re.IGNORECASE)
_DEEPEST = 100
_LARGEST = 100_000
"""In characters. References that double a value at each step would otherwise fill the memory."""


class References:
    def __init__(self, tokens: Iterable[Token], outside: Callable[[str], Token | None]) -> None:
        """`outside` finds what the source lacks among the document's variables."""
        self._tokens = {token.key: token for token in tokens}
        for key, token in list(self._tokens.items()):
            if ".--" in key:  # A custom property that a tool has put in a group.
                self._tokens.setdefault(key[key.index(".--") + 1 :], token)
        self._outside = outside
        self._resolved: dict[tuple[Token, str], Any] = {}
        self._path: list[Token] = []

    def add(self, token: Token) -> None:
        self._tokens.setdefault(token.key, token)

    def find(self, key: str) -> Token | None:
        """Style Dictionary ends its references in `.value`, and a group stands for its `$root`."""
        for each in (key, f"{key}.$root", re.sub(r"\.\$?value$", "", key)):
            if token := self._tokens.get(each):
                return token
        return self._outside(key)

    def target(self, raw: Any) -> Token | None:
        """The token that a value is an alias of."""
        if isinstance(raw, dict) and "$alias" in raw:
            return next(filter(None, map(self.find, raw["$alias"])), None)
        if not isinstance(raw, str):
            return None
        function, inside = as_call(text := raw.strip())
        if function in ("hsl", "rgb") and as_call(inside)[0] == "var":
            function, inside = as_call(inside)
        if function == "var":
            key, fallback = _key_and_fallback(inside)
            return self.find(key) or self.target(fallback)
        match = _REFERENCE.fullmatch(text)
        return self.find((match[1] or match[2] or "").strip()) if match else None

    def chain(self, token: Token, mode: str) -> list[Token]:
        """The token, the one that it is an alias of, and so on."""
        self.value(token, mode)  # It refuses a circle.
        chain = [token]
        while (target := self.target(chain[-1].value(mode))) and len(chain) <= _DEEPEST:
            chain.append(target)
        return chain

    def unaliased(self, raw: Any, mode: str) -> Any:
        """The value at the end of the aliases, with the references in its parts still there."""
        target = self.target(raw)
        return self.chain(target, mode)[-1].value(mode) if target else raw

    def value(self, token: Token, mode: str) -> Any:
        if (token, mode) not in self._resolved:
            raw = token.value(mode)
            is_text = token.type in TEXT_TYPES and isinstance(raw, str) and not self.target(raw)
            if is_text and (token.exported is not None or token.is_css or not re.fullmatch(r"\{[^{}\s]+\}", raw)):
                return raw
            with self._visiting(token):
                self._resolved[token, mode] = _bounded(self.resolve(raw, mode))
        return self._resolved[token, mode]

    def resolve(self, raw: Any, mode: str) -> Any:
        """With no references left, and with colour and dimension objects as CSS text."""
        if isinstance(raw, str):
            return self._substituted(raw.strip(), mode)
        if isinstance(raw, list):
            return [self.resolve(each, mode) for each in raw]
        if not isinstance(raw, dict):
            return raw
        if "$alias" in raw:
            target = self.target(raw)
            return self.value(target, mode) if target else self.resolve(raw["fallback"], mode)
        parts = {name: self.resolve(each, mode) for name, each in raw.items()}
        if "$modify" in parts:
            return modified(parts["color"], parts["$modify"])
        if "colorSpace" in parts or "hex" in parts:
            return color_text(parts)
        return f"{parts['value']}{parts['unit']}" if parts.keys() == {"value", "unit"} else parts

    @contextmanager
    def _visiting(self, token: Token) -> Iterator[None]:
        if token in self._path:
            circle = [each.key for each in self._path[self._path.index(token) :]]
            first = circle.index(min(circle))  # One circle reads the same from wherever it is entered.
            raise TokenError(f"the aliases {' → '.join(circle[first:] + circle[: first + 1])} are circular")
        if len(self._path) >= _DEEPEST:
            raise TokenError(f"its aliases are more than {_DEEPEST} deep")
        self._path.append(token)
        try:
            yield
        finally:
            self._path.pop()

    def _substituted(self, text: str, mode: str) -> Any:
        result, position = "", 0
        while match := _REFERENCE.search(text, position):
            end = match.end() if match.lastindex else end_of_call(text, match.start())
            value = self._referred(match, end, mode)
            if (match.start(), end) == (0, len(text)):
                return value
            result = _bounded(result + text[position : match.start()] + _inlined(value, text))
            position = end
        return result + text[position:]

    def _referred(self, match: re.Match[str], end: int, mode: str) -> Any:
        key, fallback = (match[1] or match[2] or "").strip(), None
        if not match.lastindex:
            key, fallback = _key_and_fallback(match.string[match.end() : end - 1])
        if token := self.find(key):
            return self.value(token, mode)
        if fallback is not None:
            return self.resolve(fallback, mode)
        return match[0] if match[2] and "." not in key else self._part(key, mode)

    def _part(self, key: str, mode: str) -> Any:
        """Of another token's value, such as a text style's `fontSize` or a colour's `components.0`."""
        words = key.split(".")
        for count in range(len(words) - 1, 0, -1):
            if token := self._tokens.get(".".join(words[:count])):
                part = token.value(mode)
                for word in (each for each in words[count:] if each != "$value"):
                    part = self.unaliased(part, mode)
                    parts = {str(at): each for at, each in enumerate(part)} if isinstance(part, list) else part
                    part = parts.get(word) if isinstance(parts, dict) else None
                if part is not None:
                    with self._visiting(self._tokens.setdefault(f"{key} ", Token(key, key, {"": part}))):
                        return self.resolve(part, mode)
        raise TokenError(f"the alias {show(key)} names no token")


def _key_and_fallback(arguments: str) -> tuple[str, str | None]:
    key, comma, fallback = arguments.partition(",")
    return key.strip().replace("\\", ""), fallback.strip() if comma else None


def _inlined(value: Any, into: str) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ", ".join(value)
    if isinstance(value, dict | list):
        raise TokenError(f"{show(into)} has a composite token in the middle of its text")
    text = str(value)
    return f"calc({text})" if not quantity(text) and not as_call(text)[0] and evaluate(text) else text


def _bounded(value: Any) -> Any:
    if len(str(value)) > _LARGEST:
        raise TokenError(f"its value grows past {_LARGEST:,} characters")
    return value
