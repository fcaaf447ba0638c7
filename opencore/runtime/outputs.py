"""The files that a call writes. They appear only once the call has succeeded."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from opencore.errors import FileError
from opencore.files import staged_write, sync_folders


class OutputFile(NamedTuple):
    path: Path
    data: bytes
    overwrite: bool


def check_free(path: Path, name: str, overwrite: bool) -> None:
    if path.is_dir():
        raise FileError(f"{name} is a folder. Name a file.")
    folder = next(each for each in path.parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise FileError(f"Cannot write {name}: {folder} is no folder, or is read-only. Choose another place.")
    if path.exists() and not overwrite:
        raise FileError(f"{name} already exists. Choose another name, or pass overwrite: true to replace it.")


@contextmanager
def writing(files: list[OutputFile]) -> Iterator[None]:
    """Put every file on disk under a scratch name, run the block, and then move them all into place."""
    with ExitStack() as stack:
        latest = {file.path: file for file in files}.values()
        staged = [(file, stack.enter_context(staged_write(file.path, file.data))) for file in latest]
        yield
        for file, publish in staged:
            if not publish(file.overwrite) and file.path.read_bytes() != file.data:
                raise FileError(f"Something else created {file.path} during the call, so it was not written.")
        sync_folders(file.path for file in latest)
