"""Chooses a file's format, and writes copies that hold only what is live."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from opencore.collector import deferred_gc
from opencore.document import Blobs, Document, Row
from opencore.errors import FileError, NotInstalledError
from opencore.files import write_atomically
from opencore.framework.contributions import Format
from opencore.framework.registry import Registry
from opencore.services import Services
from opencore.settings import Limits
from opencore.storage import sqlite
from opencore.storage.backups import replace_file
from opencore.storage.journal import journal_of
from opencore.storage.view_file import forget_view
from opencore.storage.whole_file import writer_lock

NATIVE_SUFFIX = ".design"


class Saved(NamedTuple):
    warnings: tuple[str, ...] = ()
    """What the format could not hold."""
    backup: Path | None = None
    """Where the file that was replaced now is."""


def format_of(path: Path, registry: Registry) -> Format | None:
    """None for a `.design`."""
    suffix = path.suffix.lower()
    if suffix == NATIVE_SUFFIX:
        return None
    from opencore.storage import text_format  # Most commands are given a .design.

    formats = [Format("json", (".json",), text_format.read, text_format.write), *registry.formats.values()]
    for format in formats:
        if suffix in format.extensions:
            return format
    if advice := registry.advice("formats", suffix[1:]):
        raise NotInstalledError(f"Cannot read or write {path.name}. {advice}")
    known = ", ".join([NATIVE_SUFFIX, *(each for format in formats for each in format.extensions)])
    raise FileError(f"{path.name} is not a design file. Its extension must be one of {known}.")


def prune(document: Document, registry: Registry) -> None:
    """Have each format drop deleted content from the source that it keeps. It needs a savepoint."""
    if "foreign" in document.root.props:
        for format in registry.formats.values():
            if format.prune and format.name in document.root.props["foreign"]:
                format.prune(document)


def encode(document: Document, format: Format | None, registry: Registry) -> bytes:
    """Its warnings go to `document`."""
    if format is not None and format.write is None:
        raise FileError(
            f"A {format.name} file can be read but not written. Run `opencore convert` to a .design, and change that."
        )
    if format and format.write and format.prune:  # It needs the whole of its source, to see what has gone.
        return format.write(document)
    copy = document.copy()
    copy.services = Services(registry)
    with copy.savepoint():
        prune(copy, registry)
    copy.drop_unused_blobs()
    data = format.write(copy) if format and format.write else sqlite.encode(copy)
    document.warnings |= copy.warnings
    return data


def decode(data: bytes, format: Format | None, like: Document, limits: Limits) -> tuple[Mapping[str, Row], Blobs]:
    from opencore.storage import text_format

    with deferred_gc():
        if format is None:
            return sqlite.decode(data, like)
        if format.read_version:
            return format.read_version(data, limits, like)
        is_text = format.read is text_format.read
        document = text_format.read(data, limits, like) if is_text else format.read(data, limits)
        return document.rows(), document.blobs


def write_copy(path: Path, document: Document, registry: Registry, *, overwrite: bool) -> Saved:
    format, limits = format_of(path, registry), registry.settings.limits
    earlier, document.warnings = document.warnings, {}
    try:
        data = encode(document, format, registry)
        warnings = tuple(document.warnings)
    finally:
        document.warnings = earlier
    path = path.resolve()
    if not (overwrite and path.exists()):
        if format is None and journal_of(path).exists() and not path.exists():
            with suppress(OSError):  # It is that of a file which has been deleted.
                journal_of(path).unlink()
        if not path.exists():
            forget_view(path)
        write_atomically(path, data, overwrite=False)
        return Saved(warnings)
    with writer_lock(path, limits.lock_seconds):
        backup = replace_file(path, data, keep_ours=True) if format else sqlite.replace_database(path, data, limits)
        forget_view(path)
    return Saved(warnings, backup)
