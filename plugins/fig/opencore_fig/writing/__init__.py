"""From a document to the bytes of a `.fig` file."""

from __future__ import annotations

from dataclasses import replace

from opencore.document import Document, Record
from opencore.errors import FileError
from opencore_fig import container, kiwi
from opencore_fig.raw import Raw
from opencore_fig.reading.original import MISFITS, Original
from opencore_fig.writing.keeping import add_notes
from opencore_fig.writing.leftovers import Leftovers
from opencore_fig.writing.output import Output
from opencore_fig.writing.preview import new_preview, write_meta
from opencore_fig.writing.source import kept_entries, original_of, own_schema
from opencore_fig.writing.tree import affected, write_nodes


class MisfitError(FileError):
    """The file's own schema gives one of Figma's fields another type."""


def write(document: Document) -> bytes:
    archive = write_parts(document)
    return container.write_archive(archive) if archive.entries else archive.canvas


def write_parts(document: Document) -> container.Archive:
    """Without entries, it is a bare canvas."""
    document.settle()
    original, entries = original_of(document), kept_entries(document)
    with original.lock:
        out = Output(document, original, is_zip=bool(entries) or not original.key)
        touched = affected(out)
        canvas, unused_images = write_canvas(out, original, write_nodes(out, touched), touched)
        preview = new_preview(out, touched, entries.get(container.META))
    if not out.is_zip:
        chunks = [preview.png, *canvas.extra_chunks[1:]] if preview else canvas.extra_chunks
        return container.Archive(container.write_canvas(replace(canvas, extra_chunks=chunks)))
    if preview:
        entries[container.THUMBNAIL] = preview.png
        entries[container.META] = write_meta(document, preview, entries.get(container.META))
    for hash in unused_images:
        entries.pop(container.IMAGES + hash, None)
    entries |= {container.IMAGES + hash: data for hash, data in out.images.items()}
    return container.Archive(container.write_canvas(canvas), entries)


def write_canvas(
    out: Output, original: Original, changes: dict[str, Raw | None], touched: set[Record], fields: Raw | None = None
) -> tuple[container.Canvas, list[str]]:
    """The canvas with these nodes changed, and the hashes of the images that it no longer uses."""
    try:
        add_notes(out, changes, touched)
        leftovers = Leftovers(original, changes)
        message = original.nodes.fields | (fields or {}) | {"nodeChanges": original.nodes.spliced(changes)}
        if out.blobs:
            unused = leftovers.blobs()
            message["blobs"] = [{"bytes": b"" if at in unused else data} for at, data in enumerate(out.blobs)]
        canvas = _encoded(original, message)
        return canvas, leftovers.images(canvas.message)
    except MISFITS as cause:
        raise MisfitError(
            f"A value does not fit the schema of the .fig file ({cause!r}). Save the document as .design instead."
        ) from cause


def _encoded(original: Original, message: Raw) -> container.Canvas:
    """By the file's own schema, which is extended only if an edit needs what it lacks."""
    try:
        return replace(original.canvas, message=kiwi.encode(original.schema, message))
    except KeyError:
        schema = original.schema.extended(own_schema())
        return replace(original.canvas, schema=schema.to_bytes(), message=kiwi.encode(schema, message))
