"""Replaces a design file so that no version which something else wrote is ever lost."""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from pathlib import Path

from opencore.errors import FileError
from opencore.files import check_writable, read_bytes, remove_abandoned_writes, staged_write, sync_folders


def replace_file(path: Path, data: bytes, *, keep_ours: bool = False) -> Path | None:
    """Back up, then replace. Call it while holding the file's lock. Returns where the former content is, if anywhere.

    What we did not write goes to `NAME.bak`. With `keep_ours`, what we did write goes to `NAME.previous.bak`.
    """
    check_writable(path)
    former, ledger = read_bytes(path), path.with_name(f".{path.name}.saved")
    backup: Path | None = None
    if _digest(former) not in (ledger.read_bytes().split() if ledger.is_file() else ()):
        backup = _beside(path, ".bak")
        _set_aside(backup, path, former)
    elif keep_ours:
        backup = _beside(path, ".previous.bak")
    if backup:
        write_side_file(backup, former, path)
    # The ledger comes first and names both versions, so that it is true wherever a crash falls.
    write_side_file(ledger, b"\n".join([_digest(data), *([] if backup else [_digest(former)])]), path)
    _write(path, data, path)
    return backup


def _digest(data: bytes) -> bytes:
    from hashlib import sha256

    return sha256(data).hexdigest().encode()


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _set_aside(backup: Path, path: Path, former: bytes) -> None:
    """An earlier backup moves to the first free `NAME.N.bak`, unless that content is kept already."""
    if not backup.exists() or (earlier := read_bytes(backup)) == former:
        return
    for number in count(1):
        numbered = _beside(path, f".{number}.bak")
        if not numbered.exists():
            try:
                backup.rename(numbered)
            except OSError as error:
                raise FileError(f"Cannot move {backup} aside: {error.strerror}. Check its folder.") from None
            return
        if numbered.stat().st_size == len(earlier) and read_bytes(numbered) == earlier:
            return


def write_side_file(path: Path, data: bytes, design: Path) -> None:
    """A link in its place, which may have come with a clone, is replaced and not followed."""
    if path.is_symlink():
        with suppress(OSError):
            path.unlink()
    if path.is_symlink():
        raise FileError(f"{path} is a link that cannot be removed. Check its folder.")
    _write(path, data, design)


def _write(path: Path, data: bytes, like: Path) -> None:
    with suppress(OSError):
        remove_abandoned_writes(path)
    with staged_write(path, data, like=like) as publish:
        publish(True)
    sync_folders([path])
