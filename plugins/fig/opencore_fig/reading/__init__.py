"""From the bytes of a `.fig` file to a document."""

from __future__ import annotations

import re
from weakref import WeakValueDictionary

from opencore.document import Blobs, Document, Row, check_expansion, structure_problems
from opencore.document.node_types import SCENE
from opencore.errors import FileError
from opencore.settings import Limits
from opencore_fig import container, names
from opencore_fig.message import FEW_NODES
from opencore_fig.raw import Raw, digest
from opencore_fig.reading.generated import lacks_geometry
from opencore_fig.reading.original import Original, as_file_errors
from opencore_fig.reading.records import RecordReader

_IMAGE_ENTRY = re.compile(re.escape(container.IMAGES) + "([0-9a-f]{40})")

originals: WeakValueDictionary[tuple[str, int], Original] = WeakValueDictionary()
"""Those of the open documents, by their canvas's key and their edition. Saving needs them again."""


def read(data: bytes, limits: Limits) -> Document:
    archive = container.read_archive(data, limits.inflated_bytes)
    return document_of(read_canvas(archive.canvas, digest(archive.canvas), limits), archive)


def read_canvas(data: bytes, key: str, limits: Limits, edition: int = names.EDITION) -> Original:
    canvas = container.read_canvas(data, limits.inflated_bytes)
    with as_file_errors():
        original = originals[key, edition] = Original(canvas, key, limits, edition)
    return original


def document_of(original: Original, archive: container.Archive, elsewhere: Blobs | None = None) -> Document:
    """A large document reads each node when it is first used. `elsewhere` may have images that the file lacks."""
    files = Blobs(elsewhere.get) if elsewhere else Blobs()
    reader = RecordReader(original, keep_files(files, archive, original.key, names.EDITION), files)
    with as_file_errors():
        is_stale = lacks_geometry(original, archive)
        is_whole = is_stale or len(original.rows) < FEW_NODES
        if is_whole:
            _check_tree(original.document)
        rows = {id: _row(reader, id, row, is_stale) for id, row in original.rows.items()} if is_whole else original.rows
        blobs, source = Blobs(reader.blob, reader.blob_keys), None if is_whole else reader
        document = Document(rows, blobs=blobs, next_prefix=original.next_prefix, source=source)
        document.limits = original.document.limits
        check_expansion(document) if is_whole else _check_tree(document)
    reader.warn_into(document)
    return document


def _check_tree(document: Document) -> None:
    for problem in structure_problems(document):
        raise FileError(f"{problem}.")


def _row(reader: RecordReader, id: str, row: Row, is_stale: bool) -> Row:
    props, box = reader.content(id)
    if is_stale and row.type in SCENE:
        props, box = {name: value for name, value in props.items() if name != "storedBoxes"}, None
    return row._replace(props=props, box=box)


def keep_files(blobs: Blobs, archive: container.Archive, key: str, edition: int) -> Raw:
    """The canvas is kept whole. Saving amends it, so nothing that we do not model is lost."""
    entries = {
        name: blobs.add(data, image[1] if (image := _IMAGE_ENTRY.fullmatch(name)) else None)
        for name, data in archive.entries.items()
    }
    return {"canvas": blobs.add(archive.canvas, key), "entries": entries, "edition": edition}
