"""Reads and writes Figma's .fig files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opencore import Format, hookimpl

if TYPE_CHECKING:
    from opencore.document import Document
    from opencore.settings import Limits


def _read(data: bytes, limits: Limits) -> Document:
    from opencore_fig.reading import read

    return read(data, limits)


def _write(document: Document) -> bytes:
    from opencore_fig.writing import write

    return write(document)


def _prune(document: Document) -> None:
    from opencore_fig.writing.pruning import prune

    prune(document)


@hookimpl
def opencore_formats() -> list[Format]:
    return [Format("fig", (".fig",), _read, _write, _prune)]
