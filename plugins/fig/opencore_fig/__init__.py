"""Reads and writes Figma's .fig files and its clipboard."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Command, Format, Importer, hookimpl, tools_in

if TYPE_CHECKING:
    from collections.abc import Mapping

    import click

    from opencore import Tool
    from opencore.document import Blobs, Document, Row
    from opencore.settings import Limits


def _read(data: bytes, limits: Limits) -> Document:
    from opencore_fig.reading import read

    return read(data, limits)


def _read_version(data: bytes, limits: Limits, like: Document) -> tuple[Mapping[str, Row], Blobs]:
    from opencore_fig.reading import read_version

    return read_version(data, limits, like)


def _write(document: Document) -> bytes:
    from opencore_fig.writing import write

    return write(document)


def _prune(document: Document) -> None:
    from opencore_fig.writing.pruning import prune

    prune(document)


def _merge_kept(
    document: Document, base: tuple[Mapping[str, Row], Blobs], theirs: tuple[Mapping[str, Row], Blobs]
) -> list[tuple[str, str]]:
    from opencore_fig.merging import merge_kept

    return merge_kept(document, base, theirs)


def _paste() -> click.Command:
    from opencore_fig.clipboard.commands import paste

    return paste


def _copy() -> click.Command:
    from opencore_fig.clipboard.commands import copy

    return copy


@hookimpl
def opencore_formats() -> list[Format]:
    return [Format("fig", (".fig",), _read, _write, _prune, _read_version, _merge_kept)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_fig.clipboard import tools

    return tools_in(tools)


@hookimpl
def opencore_importers() -> list[Importer]:
    def recognizes(data: bytes) -> bool:
        return b"--(figma)" in data.replace(b"\0", b"")

    return [Importer("figma-clipboard", (".html", ".htm"), "import_figma_clipboard", "html", recognizes)]


@hookimpl
def opencore_commands() -> list[Command]:
    return [
        Command("paste", "Add the layers that were copied in Figma to FILE.", _paste),
        Command("copy", "Put layers of FILE on the clipboard, for pasting into Figma.", _copy),
    ]
