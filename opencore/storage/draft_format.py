"""A draft as bytes: the records that it began with, its changes to them, and the images that those use."""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from typing import Any, NamedTuple

import orjson

from opencore.document import Row
from opencore.errors import FileError
from opencore.settings import Limits
from opencore.storage.migrations import FORMAT_VERSION, migrate_props
from opencore.storage.rows import checked_row

_MAGIC = b"opencore draft\n"


class StoredDraft(NamedTuple):
    original: dict[str, Row | None]
    changed: dict[str, Row | None]
    disputed: dict[str, Row | None]
    choices: dict[str, Any]
    blobs: dict[str, bytes]


def write(draft: StoredDraft) -> bytes:
    tables = [{id: row and tuple(row) for id, row in rows.items()} for rows in draft[:3]]
    blobs = {key: b64encode(data).decode() for key, data in draft.blobs.items()}
    content = {"version": FORMAT_VERSION, "tables": tables, "choices": draft.choices, "blobs": blobs}
    return _MAGIC + zlib.compress(orjson.dumps(content), 1)


def read(data: bytes, limits: Limits) -> StoredDraft:
    try:
        if not data.startswith(_MAGIC):
            raise ValueError("it is some other kind of file")
        content = orjson.loads(zlib.decompressobj().decompress(data[len(_MAGIC) :], limits.inflated_bytes))
        if (version := content["version"]) > FORMAT_VERSION:
            raise FileError(f"The draft has format version {version}. Upgrade OpenCore.")
        original, changed, disputed = (
            {id: None if row is None else _row(version, *row) for id, row in rows.items()} for rows in content["tables"]
        )
        blobs = {key: b64decode(text) for key, text in content["blobs"].items()}
        return StoredDraft(original, changed, disputed, dict(content["choices"]), blobs)
    except (ValueError, TypeError, KeyError, AttributeError, zlib.error) as error:
        raise FileError(f"The stored draft cannot be read ({error}). Start a new one.") from None


def _row(version: int, type: str, parent: str | None, order: float, props: Any, box: Any) -> Row:
    return checked_row(Row(type, parent, order, migrate_props(version, type, props), box and tuple(box)))
