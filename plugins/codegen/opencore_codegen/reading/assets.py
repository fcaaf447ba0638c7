"""The image, SVG and font files that generated code points to."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from os.path import relpath
from pathlib import Path
from urllib.parse import quote

from opencore import FileError, RefusedError, ToolContext
from opencore.files import confine, read_bytes
from opencore_codegen.spelling import kebab

_LARGEST_INLINE = 2000
_MIME_TYPES = {"svg": "image/svg+xml", "jpg": "image/jpeg", "ttf": "font/ttf", "txt": "text/plain"}


def data_url(data: bytes, extension: str) -> str:
    return f"data:{_MIME_TYPES.get(extension, f'image/{extension}')};base64,{b64encode(data).decode()}"


class Assets:
    """Files are named by their content, so asking twice writes once, and no file is ever replaced."""

    def __init__(self, ctx: ToolContext, folder: str | Path, base: Path | None = None) -> None:
        """URLs are relative to the folder `base`, or else begin at the root."""
        self._ctx, self._base = ctx, base
        self._folder = confine(ctx.root, folder)
        self._urls: dict[bytes, str] = {}
        self._files: dict[str, tuple[Path, bytes | None]] = {}
        """By URL. There are no bytes for a file that is there already."""
        self.names: dict[str, str] = {}
        """By URL: the layer that each is named after."""
        self.written: list[str] = []
        self._missing = 0
        self._obstacle: str | None = None

    @property
    def obstacle(self) -> str:
        """Why nothing can be written, if so."""
        if self._obstacle is None:
            self._obstacle = "This is a dry run" if self._ctx.dry_run else ""
            try:
                self._ctx.output_path(self._folder / "image.svg", overwrite=True)
            except (RefusedError, FileError) as error:
                self._obstacle = self._reason(error)
        return self._obstacle

    def _reason(self, error: Exception) -> str:
        if not isinstance(error, RefusedError):
            return f"The folder {self._shown(self._folder)} cannot be written"
        return "This workspace is read-only" if self._ctx.workspace.read_only else "Writing is refused"

    def add(self, name: str, data: bytes, extension: str) -> str:
        """The URL for these bytes. Only `write` makes the file."""
        digest = sha256(data).digest()
        if digest not in self._urls:
            path, is_there = self._place(f"{kebab(name, 'image')}-{digest.hex()[:8]}", data, extension)
            if not is_there and self.obstacle and len(data) <= _LARGEST_INLINE:
                url = data_url(data, extension)
            else:
                url = self.url(path)
                self._files[url] = (path, None if is_there else data)
            self._urls[digest], self.names[url] = url, name
        return self._urls[digest]

    def _place(self, stem: str, data: bytes, extension: str) -> tuple[Path, bool]:
        paths = (self._folder / f"{stem}{f'-{index}' * (index > 1)}.{extension}" for index in count(1))
        while (path := next(paths)).exists() or path.is_symlink():
            if path.is_file() and not path.is_symlink() and read_bytes(path) == data:
                return path, True
        return path, False

    def write(self, urls: Iterable[str]) -> None:
        """Those that the code has come to use."""
        for path, data in (self._files.pop(url) for url in urls if url in self._files):
            try:
                if data is not None and not self.obstacle:
                    self._ctx.write_file(path, data)
            except (RefusedError, FileError) as error:
                self._obstacle = self._reason(error)
            if data is not None and self.obstacle:
                self._missing += 1
            else:
                self.written.append(self._shown(path))

    def _shown(self, path: Path) -> str:
        return path.relative_to(self._ctx.root).as_posix()

    def url(self, path: Path) -> str:
        return quote(Path(relpath(path, self._base)).as_posix() if self._base else f"/{self._shown(path)}")

    def note(self) -> str | None:
        """What the caller must know where files could not be written."""
        if not self._missing:
            return None
        return (
            f"{self.obstacle}, so {self._missing} of the files that the code names were not written. "
            "Call again where writing is allowed, or export those layers by their data-node-id."
        )
