"""Takes CSS values apart without reading them."""

from __future__ import annotations

import re
from collections.abc import Iterator

_PIECE = re.compile(r"""[({]|[)}]|"[^"]*"|(?<!\w)'[^']*'|[^(){}"',\s]+|.""", re.DOTALL)
_CALL = re.compile(r"([\w-]+)\((.*)\)", re.DOTALL)


def _pieces(text: str, start: int = 0) -> Iterator[tuple[re.Match[str], int]]:
    """Each with the depth of brackets after it."""
    depth = 0
    for piece in _PIECE.finditer(text, start):
        depth += (piece[0] in "({") - (piece[0] in ")}")
        yield piece, depth


def split(text: str, separator: str = " ") -> list[str]:
    """At the commas, or else the spaces, that stand outside brackets and quotes."""
    cuts = [
        piece.start()
        for piece, depth in _pieces(text)
        if not depth and (piece[0].isspace() if separator == " " else piece[0] == separator)
    ]
    parts = (text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [part for part in parts if part]


def end_of_call(text: str, start: int) -> int:
    """Just past the bracket that closes the function at `start`."""
    return next((piece.end() for piece, depth in _pieces(text, start) if piece[0] == ")" and not depth), len(text))


def as_call(text: str) -> tuple[str, str]:
    """The name and the arguments of a value that is one function, or else two empty strings."""
    match = _CALL.fullmatch(text)
    return (match[1].lower(), match[2].strip()) if match and end_of_call(text, 0) == len(text) else ("", "")
