"""A clone without Git LFS has a few lines of text in place of each large file."""

from opencore.errors import FileError


def refuse_lfs_pointer(start: bytes, name: str) -> None:
    if start.startswith(b"version https://git-lfs"):
        raise FileError(f"{name} is a Git LFS pointer, not the design. Fetch it with `git lfs pull`.") from None
