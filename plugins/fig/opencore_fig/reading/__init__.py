"""From the bytes of a `.fig` file to a document."""

from __future__ import annotations

from collections.abc import Mapping
from weakref import WeakValueDictionary

from opencore.document import (
    Blobs,
    DeferredRows,
    Document,
    Place,
    Row,
    check_expansion,
    first_free_prefix,
    structure_problems,
)
from opencore.document.node_types import SCENE
from opencore.errors import FileError
from opencore.settings import Limits
from opencore_fig import container, names
from opencore_fig.message import FEW_NODES
from opencore_fig.raw import Raw, digest
from opencore_fig.reading.comparing import unlike_records
from opencore_fig.reading.generated import lacks_geometry
from opencore_fig.reading.original import Original, as_file_errors
from opencore_fig.reading.records import RecordReader

originals: WeakValueDictionary[tuple[str, int], Original] = WeakValueDictionary()
"""Those of the open documents, by their canvas's key and their edition. Saving needs them again."""


def read(data: bytes, limits: Limits) -> Document:
    archive = container.read_archive(data, limits.inflated_bytes)
    return document_of(read_canvas(archive.canvas, digest(archive.canvas), limits), archive)


def read_version(data: bytes, limits: Limits, like: Document) -> tuple[Mapping[str, Row], Blobs]:
    """Only the records that may differ from those in the file of `like` are read."""
    archive, source = container.read_archive(data, limits.inflated_bytes), like.source
    original = read_canvas(archive.canvas, digest(archive.canvas), limits)
    with as_file_errors():
        is_comparable = len(original.nodes) >= FEW_NODES and not lacks_geometry(original, archive)
        unlike = (
            unlike_records(source.original, original) if is_comparable and isinstance(source, RecordReader) else None
        )
        if source is None or unlike is None:
            document = document_of(original, archive)
            return document.rows(), document.blobs
        _check_tree(original.whole())
        files = Blobs()
        reader = RecordReader(original, keep_files(files, archive, original.key, names.EDITION), files)
        places = {place[0]: place for place in original.tree.places()}
        own = {id: _row(reader, places[id], False) for id in sorted(unlike) if id in places}
    return DeferredRows(places, own, source), Blobs(reader.blob, reader.blob_keys_so_far)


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
        blobs, prefix = Blobs(reader.blob, reader.blob_keys), first_free_prefix(original.nodes)
        if is_stale or len(original.nodes) < FEW_NODES:
            _check_tree(original.whole())
            rows = {place[0]: _row(reader, place, is_stale) for place in original.tree.places()}
            document = Document(rows, blobs=blobs, next_prefix=prefix)
            document.limits = original.document.limits
            check_expansion(document)
        else:
            document = Document(blobs=blobs, next_prefix=prefix, source=reader)
            document.limits = original.document.limits
            document.add_unread(original.tree.places())
            _check_tree(document)
        original.tree.warn_of_strays(document.records)
    reader.warn_into(document)
    return document


def _check_tree(document: Document) -> None:
    for problem in structure_problems(document):
        raise FileError(f"{problem}.")


def _row(reader: RecordReader, place: Place, is_stale: bool) -> Row:
    id, type, parent, order = place
    props, box = reader.content(id)
    if is_stale and type in SCENE:
        props, box = {name: value for name, value in props.items() if name != "storedBoxes"}, None
    return Row(type, parent, order, props, box)


def keep_files(blobs: Blobs, archive: container.Archive, key: str, edition: int) -> Raw:
    """The canvas is kept whole. Saving amends it, so nothing that we do not model is lost."""
    entries = {
        name: blobs.add(data, image[1] if (image := container.IMAGE_ENTRY.fullmatch(name)) else None)
        for name, data in archive.entries.items()
    }
    return {"canvas": blobs.add(archive.canvas, key), "entries": entries, "edition": edition}
