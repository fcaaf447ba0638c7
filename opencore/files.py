"""Reading text, writing atomically, and keeping paths under a root."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from opencore.errors import FileError, RefusedError, show


def decode_text(data: bytes, name: str) -> str:
    """Decode a UTF-8 source, with or without a byte-order mark, to text with LF line ends."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise FileError(f"{name} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from None
    if "\0" in text:
        raise FileError(f"{name} holds NUL bytes, as UTF-16 and binary files do. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))


def check_writable(path: Path) -> None:
    """A read-only file stays as it is even for root, whom agents in containers usually run as."""
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222) and path.exists():
        raise FileError(f"{path} is read-only. Make it writable, or work on a copy.")


def write_atomically(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Write `path` durably: a crash leaves the old content or the new, never a mix.

    Without `overwrite`, a file that another process has created meanwhile stays as it is.
    """
    with staged_write(path, data) as publish:
        publish(overwrite)
    sync_folders([path])


@contextmanager
def staged_write(path: Path, data: bytes, *, like: Path | None = None) -> Iterator[Callable[[bool], bool]]:
    """Put `data` on disk beside `path`, with the mode and owner of the file there, or of `like`.

    The block gets a function that moves it into place. That takes whether to overwrite, and tells whether it wrote.
    The move is durable after `sync_folders`.
    """
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")

    def publish(overwrite: bool) -> bool:
        with _writing(path):
            return bool(scratch.replace(target)) if overwrite else _create(scratch, target)

    try:
        with _writing(path):
            check_writable(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            with scratch.open("wb") as file:
                if (model := like or target).exists():  # Before any content, which may be private.
                    _copy_permissions(model, scratch)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        yield publish
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(
            f"Cannot write {path}: {error.strerror}. Check the path, its permissions and free space."
        ) from None


def _copy_permissions(model: Path, path: Path) -> None:
    status = model.stat()
    if os.name == "posix":
        for owner in (status.st_uid, -1):  # Only root may give a file away. Others can still keep its group.
            with suppress(OSError):
                os.chown(path, owner, status.st_gid)
                break
    path.chmod(status.st_mode)


def remove_abandoned_writes(path: Path) -> None:
    """Delete what killed writers of `path` have left. Call it only while holding that file's lock."""
    for scratch in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.tmp"):
        scratch.unlink(missing_ok=True)


def _create(scratch: Path, target: Path) -> bool:
    try:
        os.link(scratch, target)
    except OSError:  # The file exists, or the file system has no hard links.
        if target.exists():
            return False
        scratch.replace(target)
    return True


def sync_folders(files: Iterable[Path]) -> None:
    """Make the names of these files durable, with one sync for each folder."""
    if os.name != "posix":  # Windows cannot open a folder, and journals renames itself.
        return
    for folder, file in {(each.resolve() if each.is_symlink() else each).parent: each for each in files}.items():
        with _writing(file):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def confine(root: Path, path: str | Path) -> Path:
    """Resolve a path from a model against `root`, links included, and refuse one that leaves it."""
    root = root.resolve()
    try:
        resolved = (root / path).resolve()
        resolved.exists()  # Raises for a name that the file system cannot hold.
    except (OSError, RuntimeError, ValueError) as error:
        raise FileError(f"{show(str(path))} is not a usable path: {error}.") from None
    if not resolved.is_relative_to(root):
        raise RefusedError(f"{show(str(path))} is outside the root {root}. Use a path under it.")
    return resolved
