"""The image, SVG and font files that generated code points to."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256
from itertools import count
from os.path import relpath
from pathlib import Path
from urllib.parse import quote

from opencore import FileError, RefusedError, ToolContext
from opencore.files import confine, read_bytes
from opencore_codegen.spelling import kebab

_LARGEST_INLINE = 2000
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8": "jpg", b"GIF8": "gif", b"RIFF": "webp"}
_MIME_TYPES = {"svg": "image/svg+xml", "jpg": "image/jpeg", "ttf": "font/ttf", "txt": "text/plain"}


def image_extension(data: bytes) -> str | None:
    return next((extension for start, extension in _SIGNATURES.items() if data.startswith(start)), None)


class Assets:
    """Files are named by their content, so asking twice writes once, and no file is ever replaced."""

    def __init__(self, ctx: ToolContext, folder: str, base: Path | None = None) -> None:
        """URLs are relative to the folder `base`, or else begin at the root."""
        self._ctx, self._base = ctx, base
        self._folder = confine(ctx.workspace.root, folder)
        self._urls: dict[bytes, str] = {}
        self.names: dict[str, str] = {}
        """By URL: the layer that each is named after."""
        self.written: list[str] = []
        self.missing: list[str] = []
        """Those that are too large to go inline, where nothing can be written."""
        self.obstacle = "This is a dry run" if ctx.dry_run else ""
        """Why nothing can be written, if so."""

    def add(self, name: str, data: bytes, extension: str) -> str:
        """The URL for these bytes."""
        digest = sha256(data).digest()
        if digest not in self._urls:
            url = self._store(f"{kebab(name, 'image')}-{digest.hex()[:8]}", data, extension)
            self._urls[digest], self.names[url] = url, name
        return self._urls[digest]

    def _store(self, stem: str, data: bytes, extension: str) -> str:
        path = self._folder / f"{stem}.{extension}"
        try:
            for index in count(2):
                if not (path.exists() or path.is_symlink() or self.obstacle):
                    self.written.append(self._ctx.write_file(path, data))
                    return self._url(path)
                if path.is_file() and not path.is_symlink() and read_bytes(path) == data:
                    self.written.append(self._shown(path))
                    return self._url(path)
                if self.obstacle:
                    break
                path = self._folder / f"{stem}-{index}.{extension}"
        except RefusedError:
            self.obstacle = "This workspace is read-only" if self._ctx.workspace.read_only else "Writing is refused"
        except (FileError, OSError):
            self.obstacle = f"The folder {self._shown(self._folder)} cannot be written"
        if len(data) <= _LARGEST_INLINE:
            return f"data:{_MIME_TYPES.get(extension, f'image/{extension}')};base64,{b64encode(data).decode()}"
        self.missing.append(self._shown(path))
        return self._url(path)

    def _shown(self, path: Path) -> str:
        return path.relative_to(self._ctx.root).as_posix()

    def _url(self, path: Path) -> str:
        return quote(Path(relpath(path, self._base)).as_posix() if self._base else f"/{self._shown(path)}")

    def note(self) -> str | None:
        """What the caller must know where files could not be written."""
        if not self.missing:
            return None
        return (
            f"{self.obstacle}, so {len(self.missing)} of the files that the code names were not written. "
            "Call again where writing is allowed, or export those layers by their data-node-id."
        )
