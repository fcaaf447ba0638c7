"""Drops deleted and replaced content from what a document keeps of its `.fig` file."""

from __future__ import annotations

from collections.abc import Callable
from struct import error
from typing import Any

from opencore.document import GLYPH, Document, Props, Record, standing_text
from opencore_fig import names
from opencore_fig.raw import digest
from opencore_fig.reading import keep_files
from opencore_fig.reading.glyphs import pack_glyphs
from opencore_fig.writing import MisfitError, write_parts
from opencore_fig.writing.source import edition_of, kept_of

Pointer = tuple[str, int, int]


def prune(document: Document) -> None:
    key = kept_of(document).get("canvas")
    if isinstance(key, str) and document.blobs.get(key) is not None:
        _renew_original(document)
    _repack_glyphs(document)


def _renew_original(document: Document) -> None:
    """The file as it would be saved now takes the place of the one that was opened."""
    warnings = dict(document.warnings)  # They are about a .fig file, and none is written.
    try:
        archive = write_parts(document)
        kept = keep_files(document.blobs, archive, digest(archive.canvas), edition_of(document))
    except MisfitError:
        kept = {}
        warnings["The .fig file that this came from cannot be amended, so what only it holds is left out."] = None
    document.warnings = warnings
    document.set(document.root, {"foreign": document.root.props["foreign"] | {names.FORMAT: kept}})


def _repack_glyphs(document: Document) -> None:
    """Glyphs spell their text. Those of the texts that still show them go into one new blob."""
    live = {record: _live_props(document, record) for record in document.records.values() if _has_stored_text(record)}
    offsets: dict[Pointer, int] = {}
    glyphs: list[tuple[Any, ...]] = []
    sources: dict[str, bytes] = {}

    def gather(stored: Props) -> Props:
        if (pointer := _pointer(stored)) and pointer not in offsets:
            key, offset, count = pointer
            data = sources[key] = sources.get(key) or document.blobs.get(key) or b""
            try:
                records = list(GLYPH.iter_unpack(data[offset : offset + count * GLYPH.size]))
            except error:
                return stored
            if len(records) == count:
                offsets[pointer] = len(glyphs) * GLYPH.size
                glyphs.extend((data[start : start + length], *rest) for start, length, *rest in records)
        return stored

    for _, props in sorted(live.items(), key=lambda pair: pair[0].id):
        _mapped(props, gather)
    key = document.blobs.add(pack_glyphs(glyphs, len(glyphs))) if glyphs else ""

    def repointed(stored: Props) -> Props:
        if (pointer := _pointer(stored)) and pointer in offsets:
            return stored | {"glyphs": [key, offsets[pointer], pointer[2]]}
        return {name: value for name, value in stored.items() if name != "glyphs"}

    rows = {record.id: record.row()._replace(props=_mapped(props, repointed)) for record, props in live.items()}
    document.restore({id: row for id, row in rows.items() if row != document.row(id)})


def _has_stored_text(record: Record) -> bool:
    return "storedText" in record.props or "storedValues" in record.props


def _pointer(stored: Props) -> Pointer | None:
    match stored.get("glyphs"):
        case [str(key), int(offset), int(count)]:
            return key, offset, count
    return None


def _live_props(document: Document, record: Record) -> Props:
    def live(layer: Props, text: Record | None) -> Props:
        is_shown = text is not None and standing_text(document.values(text) | {"storedText": layer.get("storedText")})
        return layer if is_shown else {name: value for name, value in layer.items() if name != "storedText"}

    props = live(record.props, record)
    if "storedValues" not in props:
        return props
    layers = (
        (path, live(layer, document.get(f"I{record.id};{path}"))) for path, layer in props["storedValues"].items()
    )
    return props | {"storedValues": {path: layer for path, layer in layers if layer}}


def _mapped(props: Props, change: Callable[[Props], Props]) -> Props:
    if "storedValues" in props:
        layers = sorted(props["storedValues"].items())
        return props | {"storedValues": {path: _mapped(layer, change) for path, layer in layers}}
    return props | {"storedText": change(props["storedText"])} if props.get("storedText") else props
