"""What a document was imported from. Saving compares the two, and amends only what differs."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from weakref import WeakKeyDictionary

from opencore.document import Document, Props, value_of
from opencore.document.node_types import ROOT_ID
from opencore.errors import FileError
from opencore_fig import container, kiwi, names
from opencore_fig.raw import IDENTITY, Raw, guid_of
from opencore_fig.reading import originals, read_canvas
from opencore_fig.reading.original import Original

_VERSION = 101
"""The version whose conventions we follow in a new file."""

_held: WeakKeyDictionary[Document, Original] = WeakKeyDictionary()
"""An open .fig file is saved after every call."""


@cache
def own_schema() -> kiwi.Schema:
    return kiwi.Schema.from_text(files(__package__).joinpath("schema.kiwi").read_text("utf-8"))


def original_of(document: Document) -> Original:
    """For a document that was made here, it is a blank one without a key."""
    key, edition = kept_of(document).get("canvas"), edition_of(document)
    if key is None:
        return blank_original(document)
    canvas = _blob(document, key)
    original = _held[document] = originals.get((key, edition)) or read_canvas(canvas, key, document.limits, edition)
    original.document.services = document.services
    return original


def kept_entries(document: Document) -> dict[str, bytes]:
    """The files that lay beside the canvas."""
    entries = kept_of(document).get("entries", {})
    return {name: _blob(document, key) for name, key in entries.items()} if isinstance(entries, dict) else {}


def kept_of(document: Document) -> Raw:
    return kept_in(document.root.props)


def kept_in(root: Props) -> Raw:
    kept = value_of(root, "foreign").get(names.FORMAT)
    return kept if isinstance(kept, dict) else {}


def edition_of(document: Document) -> int:
    edition = kept_of(document).get("edition")
    return edition if isinstance(edition, int) else 1


def _blob(document: Document, key: object) -> bytes:
    data = document.blobs.get(key) if isinstance(key, str) else None
    if data is None:
        raise FileError(
            f"The blob {key}, a part of the .fig file that this document came from, is missing. "
            'Restore it, or to save only what OpenCore models, remove "foreign" from the node 0:0 of the .json form.'
        )
    return data


def blank_original(document: Document) -> Original:
    root = {"guid": guid_of(ROOT_ID), "phase": "CREATED", "type": "DOCUMENT", "visible": True, "opacity": 1}
    root |= {"transform": IDENTITY, "strokeWeight": 0, "strokeAlign": "CENTER", "strokeJoin": "BEVEL"}
    message = {"type": "NODE_CHANGES", "sessionID": 0, "ackID": 0}
    message |= {"nodeChanges": [root | {"documentColorProfile": "SRGB"}], "blobs": []}
    canvas = container.Canvas(_VERSION, own_schema().to_bytes(), kiwi.encode(own_schema(), message), zstd=True)
    return Original(canvas, "", document.limits, names.EDITION)
