"""The current page, the selection and the viewport, in a file beside the design, so that looking changes nothing."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import orjson

from opencore.document import Document, kinds
from opencore.errors import FileError
from opencore.storage.backups import write_side_file

_ids = kinds.list_of(kinds.string)
_view = kinds.record(
    {}, page=kinds.string, selection=kinds.map_of(_ids), placeholders=_ids, center=kinds.point, zoom=kinds.number(1e-9)
)


def view_path(design: Path) -> Path:
    return design.with_name(f".{design.name}.view")


def forget_view(design: Path) -> None:
    with suppress(OSError):
        view_path(design).unlink()


class ViewFile:
    """Every process that has the design open shares it. Write it only while holding the design's lock."""

    def __init__(self, design: Path) -> None:
        self._design, self._path = design, view_path(design)
        self._seen: bytes | None = None
        self._view: dict[str, object] = {}

    @property
    def exists(self) -> bool:
        return self._seen is not None

    @property
    def revision(self) -> str:
        return f"{crc32(orjson.dumps(self._view)):08x}"

    def catch_up(self, document: Document) -> None:
        """Without a readable file, the document keeps the view that it has."""
        data = None
        with suppress(OSError, ValueError):
            data = self._path.read_bytes() if self._path.is_file() else None
            is_news = data != self._seen or document.view != self._view
            if data and is_news:
                _view(view := orjson.loads(data))
                document.view = view
        self._seen, self._view = data, document.view

    def save(self, document: Document, *, create: bool = True) -> None:
        if document.view != self._view and (create or self.exists):
            data = orjson.dumps(document.view)
            try:
                write_side_file(self._path, data, self._design)
                self._seen = data
            except FileError as error:
                document.warn(f"Other programs will not see this page and selection. {error}")
        self._view = document.view
