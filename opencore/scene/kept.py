"""What a document's nodes drew last time, for those that no edit has touched since."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from opencore.document import Document, Record
from opencore.geometry import Matrix
from opencore.scene.lettering import StoredOutlines
from opencore.scene.model import Bitmap, Glyphs, Item, Link, Shape
from opencore.services import TEXT

CAPACITY = 1_000_000
"""In path commands and glyphs, each about 200 bytes. Past it, a document's scenes are dropped."""
_BYTES_PER_UNIT = 200
_NODE_WEIGHT = 5


class Drawn(NamedTuple):
    """A node's part of a scene, in its parent's coordinates."""

    items: list[Item]
    links: list[Link]
    backdrop_reach: float = 0
    """How far the widest background blur in it looks."""


class _Entry(NamedTuple):
    stamp: object
    setting: Hashable
    drawn: Drawn
    weight: int


class Kept:
    def __init__(self, pixel_limit: int) -> None:
        self.pixel_limit = pixel_limit
        self.weight = 0
        self.bitmaps: dict[str, tuple[Bitmap, Matrix]] = {}
        self.fonts: int | None = None
        """The text engine's generation, once it has shaped something."""
        self._entries: dict[str, _Entry] = {}
        self._swept_count = 0

    def get(self, record: Record, setting: Hashable) -> Drawn | None:
        """`setting` is whatever outside the node decides how it is drawn."""
        entry = self._entries.get(record.id)
        return entry.drawn if entry and entry.stamp is record.stamp and entry.setting == setting else None

    def put(self, record: Record, setting: Hashable, drawn: Drawn, weight: int) -> None:
        record.stamp = record.stamp or object()
        former = self._entries.get(record.id)
        self.weight += weight - (former.weight if former else 0)
        self._entries[record.id] = _Entry(record.stamp, setting, drawn, weight)

    def sweep(self, document: Document) -> None:
        """Drop the scenes of deleted nodes. Waiting until the entries have doubled keeps the cost in step with them."""
        if len(self._entries) > 2 * self._swept_count:
            for id in [id for id in self._entries if id not in document.records]:
                self.weight -= self._entries.pop(id).weight
            self._swept_count = len(self._entries)

    def put_bitmap(self, key: str, found: tuple[Bitmap, Matrix]) -> None:
        self.bitmaps[key] = found
        self.weight += len(found[0].data) // _BYTES_PER_UNIT


_by_document: WeakKeyDictionary[Document, Kept] = WeakKeyDictionary()


def take(document: Document) -> Kept:
    """The document's, until `give_back`. So a build that fails, or one on another thread, shares nothing."""
    kept = _by_document.pop(document, None)
    if (
        kept
        and kept.pixel_limit == document.limits.pixels
        and (kept.fonts is None or kept.fonts == font_generation(document))
    ):
        return kept
    return Kept(document.limits.pixels)


def give_back(document: Document, kept: Kept) -> None:
    kept.sweep(document)
    if kept.weight <= CAPACITY:
        _by_document[document] = kept


def font_generation(document: Document) -> int:
    return document.services.get(TEXT).generation


def weight_of(items: Iterable[Item]) -> int:
    """Of a node with these fills and strokes."""
    weight = _NODE_WEIGHT
    for item in items:
        if isinstance(item, Glyphs):
            weight += len(item.run.glyphs)
        elif isinstance(item, Shape):
            commands: object = item.path.commands
            weight += 2 * len(commands.glyphs) if isinstance(commands, StoredOutlines) else len(item.path.commands)
    return weight
