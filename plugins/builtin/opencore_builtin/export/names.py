"""File names for layers: lower case, with hyphens, and safe on every system."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter

from opencore import Node

_LONGEST_PART = 60
"""In characters, each of up to four bytes."""
_DEEPEST = 6
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_EXTENSION = re.compile(r"\.(png|jpe?g|webp|gif|svg|pdf)\s*$", re.IGNORECASE)


def words(text: str) -> str:
    """Letters, digits and their marks in any script, joined by hyphens."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    spaced = "".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in letters)
    return "-".join(spaced.split())[:_LONGEST_PART].strip("-")


def stem(node: Node) -> str:
    """A slash in a name makes a folder, as in Figma. A variant is named by its set and its values."""
    name, parent = _EXTENSION.sub("", node.name), node.parent
    if parent is not None and parent.type == "COMPONENT_SET":
        pairs = (pair.partition("=") for pair in name.replace("/", " ").split(","))
        values = (
            f"{key} {value}" if value.strip().lower() in ("true", "false") else value or key for key, _, value in pairs
        )
        name = f"{parent.name} {' '.join(values)}"
    parts = [part for part in map(words, name.split("/")) if part][-_DEEPEST:] or [words(node.type)]
    return "/".join(f"{part}-layer" if _RESERVED.fullmatch(part) else part for part in parts)


def suffix(text: str) -> str:
    """One from export settings keeps its usual signs, as in `@2x` and `_dark`."""
    return re.sub(r"[^\w@.-]+", "-", text.strip().casefold())[:20].rstrip(".-")


class Unique:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def __call__(self, name: str) -> str:
        """The name, with a number where it is taken."""
        found = name
        while self._counts[found]:
            self._counts[name] += 1
            found = f"{name}-{self._counts[name]}"
        self._counts[found] = 1
        return found
