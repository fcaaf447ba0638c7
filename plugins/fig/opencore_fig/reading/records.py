"""What a document takes from its original: properties with their stored text, and blobs."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import Blobs, Document, Props, Record, Resolver, decorated_ranges, text_key
from opencore.document.node_types import ROOT_ID
from opencore.errors import FileError
from opencore.geometry import Box
from opencore_fig import names
from opencore_fig.raw import Raw, digest
from opencore_fig.reading.contents import Content
from opencore_fig.reading.glyphs import GlyphPack
from opencore_fig.reading.nodes import box_of
from opencore_fig.reading.original import MISFITS, Original, misshapen
from opencore_fig.reading.text import layout_of, stored_text

_LOOKS = ("fills", "strokes", "effects", "fillStyleId", "strokeStyleId", "effectStyleId")


def _unreadable(id: str, cause: Exception) -> FileError:
    fault = cause if isinstance(cause, FileError) else misshapen()
    return FileError(f"The node {id} of the .fig file cannot be read: {fault}")


def _typesetting(document: Document, text: Record) -> Props:
    """Its values without its paints, whose variables would have all the layers around it read."""
    props = {name: value for name, value in text.props.items() if name not in _LOOKS}
    return Resolver(document.records, text).props(props)


class RecordReader:
    def __init__(self, original: Original, kept: Raw, files: Blobs) -> None:
        self.original, self._index, self._kept, self._files = original, original.index, kept, files
        self._packs: dict[str, GlyphPack] = {}
        self._known: dict[str, Content] = {}
        self._document: Document | None = None
        self._index.has_image = lambda hash: files.get(hash) is not None

    def warn_into(self, document: Document) -> None:
        self._document = document
        document.warnings |= self._index.warnings
        self._index.warnings.clear()

    def content(self, id: str) -> Content:
        if id in self._known:
            return self._known[id]
        with self.original.lock:
            try:
                content = self._known[id] = self._read(self.original.document.records[id])
            except (*MISFITS, FileError) as cause:
                raise _unreadable(id, cause) from cause
        if self._index.warnings and self._document:
            self.warn_into(self._document)
        return content

    def box(self, id: str) -> Box | None:
        with self.original.lock:
            try:
                return self.original.contents.box(id)
            except (*MISFITS, FileError) as cause:
                raise _unreadable(id, cause) from cause

    def possible_users(self, id: str) -> Iterable[str]:
        """The original counts its own searches, and it is shared."""
        with self.original.lock:
            return [each.id for each in self.original.document.users(id)]

    def _read(self, record: Record) -> Content:
        props = record.props
        if record.type == "TEXT" and (layout := layout_of(self._index.nodes[record.id])):
            props = props | {"storedText": self._stored_text(self._pack(record), record, layout)}
        elif texts := self.original.contents.derived_texts.get(record.id):
            values, pack = dict(props.get("storedValues", ())), self._pack(record)
            for path, layout in texts:
                if (text := self.original.document.get(f"I{record.id};{path}")) and text.type == "TEXT":
                    values[path] = values.get(path, {}) | {"storedText": self._stored_text(pack, text, layout)}
            props = props | {"storedValues": values}
        elif record.id == ROOT_ID:
            props = props | {"foreign": {names.FORMAT: self._kept}}
        return props, record.box

    def _pack(self, owner: Record) -> GlyphPack:
        key = digest(f"glyphs of {owner.id} in {self.original.key}".encode())
        self._packs[key] = GlyphPack(self._index, key)
        return self._packs[key]

    def _stored_text(self, pack: GlyphPack, text: Record, layout: Raw) -> Props:
        document = self.original.document
        values, node = _typesetting(document, text), self._index.nodes[(text.source or text).id]
        laid_out = layout.get("layoutSize") if text.source and "baselines" in layout else None
        extent = box_of({"size": laid_out}) if laid_out else document.box(text)
        stored = stored_text(pack, layout, values, extent[2:], node.get("textData", {}))
        if "rules" in stored:
            stored["ruled"] = decorated_ranges(values)
        return stored | {"key": text_key(values)}

    def blob(self, key: str) -> bytes | None:
        if key in self._packs:
            try:
                return self._packs[key].data()
            except MISFITS:  # The text is then laid out anew.
                return b""
        return self._index.blob(self._index.images.get(key)) or self._files.get(key)

    def blob_keys(self) -> list[str]:
        for id, *_ in self.original.tree.places():
            self.content(id)
        return self.blob_keys_so_far()

    def blob_keys_so_far(self) -> list[str]:
        """The files, and what the records that have been read use."""
        inline = [hash for hash, blob in self._index.images.items() if self._index.blob(blob)]
        return [*self._files.unsaved, *inline, *(key for key, pack in self._packs.items() if pack.count)]
