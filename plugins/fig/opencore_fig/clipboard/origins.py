"""Tells which file, and which record of it, a copied component, style or variable came from."""

from __future__ import annotations

import os
from pathlib import Path
from weakref import WeakKeyDictionary

from opencore.document import Document
from opencore_fig.raw import digest

OURS = "opencore"
"""How the file keys that we make up begin."""
_KEY_LENGTH = 22

_unsaved: WeakKeyDictionary[Document, bytes] = WeakKeyDictionary()


def file_key(document: Document, path: Path | None) -> str:
    """It takes the place of the key in a Figma URL, and does not give the path away."""
    name = os.fsencode(path.resolve()) if path else _unsaved.setdefault(document, os.urandom(16))
    return (OURS + digest(name))[:_KEY_LENGTH]


def origin_key(file: str, guid: str) -> str:
    """The key of what has none of its own."""
    return digest(f"{file}/{guid}".encode())
