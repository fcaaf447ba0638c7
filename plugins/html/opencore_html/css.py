"""Reads the CSS values that a browser computes, which are far more regular than those that people write."""

from __future__ import annotations

import re
from functools import lru_cache

from opencore.document import parse_color

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
_PIXELS = re.compile(rf"({_NUMBER})px")
_TERM = re.compile(rf"([-+] )?({_NUMBER})(px|%)")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[(),\s]|[^"(),\s]+')
_COLOR = re.compile(r"(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)")
_LONGEST = 1e6


@lru_cache(maxsize=4096)
def pixels(value: str) -> float:
    """Zero for a keyword."""
    match = _PIXELS.fullmatch(value)
    return _bounded(float(match[1])) if match else 0


def is_pixels(value: str) -> bool:
    return bool(_PIXELS.fullmatch(value))


def length(value: str, whole: float) -> float:
    """Pixels, a percentage of `whole`, or a `calc()` sum of both."""
    terms = (
        _bounded(float(number)) * (-1 if sign == "- " else 1) * (whole / 100 if unit == "%" else 1)
        for sign, number, unit in _TERM.findall(value)
    )
    return _bounded(sum(terms))


def _bounded(number: float) -> float:
    return max(-_LONGEST, min(number, _LONGEST))


def split(value: str, separator: str = ",") -> list[str]:
    """At the commas, or spaces, that are outside brackets and strings."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(value):
        depth += (token == "(") - (token == ")")
        if token == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return [text for part in parts if (text := "".join(part).strip())]


def function(value: str) -> tuple[str, str]:
    """The name and the arguments."""
    name, _, rest = value.partition("(")
    return name, rest[:-1]


def address(value: str) -> str | None:
    """Of a `url()`, or of the first in an `image-set()`."""
    match = re.search(r'url\("((?:[^"\\]|\\.)*)"\)', value)
    return re.sub(r"\\(.)", r"\1", match[1]) if match else None


def is_color(value: str) -> bool:
    return bool(_COLOR.fullmatch(value))


def is_clear(color: str) -> bool:
    return parse_color(color)["a"] == 0
