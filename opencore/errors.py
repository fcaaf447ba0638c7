"""Errors that are meant for a person or a model: each names the cause and the fix."""

from __future__ import annotations

import re
from collections.abc import Iterable

CONTROLS = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
"""A pattern: control characters but the tab, line separators, and the marks that reorder a line."""


class OpenCoreError(Exception):
    """Base of every error that adapters show without a traceback."""


class ToolError(OpenCoreError):
    """A call could not be carried out. The document is as it was."""


class InvalidValueError(ToolError, ValueError):
    """A value does not fit the property or parameter it was given for."""


class NotFoundError(ToolError):
    """No node, page, variable, tool or file goes by the given id or name."""


class NoSuchMemberError(ToolError, AttributeError):
    """The object has no such member in the Plugin API."""


class NotSupportedError(ToolError):
    """The member exists in Figma, but not here."""


class LimitError(ToolError):
    """A configured limit was reached."""


class RefusedError(ToolError):
    """A policy or a guard refused the call."""


class ConflictError(ToolError):
    """A change no longer fits the document, because another writer got there first."""


class NotInstalledError(OpenCoreError):
    """The plugin that provides something is absent."""


class FileError(OpenCoreError):
    """A file cannot be read or written."""


class InternalError(OpenCoreError):
    """A tool crashed. The original exception is the cause; the call was rolled back."""


def suggest(word: str, options: Iterable[str]) -> str:
    """Return ` Did you mean "x"?` for the nearest spelling, or an empty string."""
    from difflib import get_close_matches

    by_lower = {option.lower(): option for option in options}
    nearest = get_close_matches(word.lower()[:100], by_lower, n=1)
    return f' Did you mean "{by_lower[nearest[0]]}"?' if nearest else ""


def show(value: object) -> str:
    """Quote a value in a message, briefly."""
    text = f'"{value}"' if isinstance(value, str) else repr(value)
    text = text.encode("utf-8", "backslashreplace").decode()
    return text if len(text) <= 80 else text[:77] + "..."


def printable(line: str) -> str:
    """With escapes for the characters by which a document's text could drive a terminal."""
    return re.sub(CONTROLS, lambda match: match[0].encode("unicode_escape").decode(), line)
