"""Pairs a library's assets with a document's copies of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any
from zlib import crc32

from opencore.document import Props, Record, Row, references
from opencore.document.ids import LIBRARY_PREFIXES
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS
from opencore.document.renaming import Renaming
from opencore.figma.assets import Published, assets_named, is_deleted, names_of, published_records
from opencore.figma.variants import property_owner

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI

ORIGIN = "opencore-library"
"""The namespace of the plugin data in which a copy names its library."""
PUBLISHED = COMPONENTS | ASSETS
_PREFIX = re.compile(r"(?<!\d)\d{1,9}(?=:\d)")


def unit_of(record: Record) -> Record | None:
    """What is imported and updated as a whole: a component set, a lone component, a style or a collection."""
    found = next((each for each in (record, *record.ancestors()) if each.type in PUBLISHED), None)
    return found and (found.parent if found.type == "VARIABLE" else property_owner(found))


def by_key(figma: FigmaAPI) -> dict[str, Record]:
    """Of several with one key, the document's own comes first, and then one that is not deleted."""
    records = sorted(published_records(figma.document), key=lambda e: ("remote" in e.props, "deleted" in e.props))
    return {Published(figma, each).key: each for each in reversed(records)}


class LibraryLink:
    """A copy's ids follow from the library's name and the original ids, so overrides outlast an update."""

    def __init__(self, library: FigmaAPI, figma: FigmaAPI, owned: Collection[str] = ()) -> None:
        """`owned` has the keys that some library has the original of. Another's copy of those is no source."""
        self.name, self.source, self.target = library.file_name, library.document, figma.document
        self._library, self._figma, self._owned = library, figma, owned
        self._ids: dict[str, str] = {}
        self._renaming = Renaming(_LazyIds(self), self.source.components)

    @cached_property
    def originals(self) -> dict[str, Record]:
        return by_key(self._library)

    @cached_property
    def copies(self) -> dict[str, Record]:
        """The document's assets as they were when first asked for, by key."""
        return by_key(self._figma)

    def key(self, original: Record) -> str:
        return Published(self._library, original).key

    def is_source(self, original: Record) -> bool:
        return not (original.props.get("remote") and self.key(original) in self._owned)

    def keys_of_components(self, name: str) -> list[str]:
        """Of those that it offers under this name: spelt exactly, or else in any case."""
        offered = [
            each
            for each in assets_named(self.source, COMPONENTS, name)
            if not (is_deleted(each) or each.props.get("remote") or names_of(each)[-1].startswith((".", "_")))
        ]
        return [self.key(each) for each in [each for each in offered if name in names_of(each)] or offered]

    def copy_of(self, original: Record) -> Record | None:
        return self.target.records.get(self.id(original.id))

    def imported(self) -> Iterator[tuple[Record, Record | None]]:
        """Each of the document's copies from this library, with its original unless that was deleted."""
        prefixes = {self._derived(id).rpartition(":")[0] for id in self.source.records}
        for key, copy in reversed(self.copies.items()):
            if not copy.props.get("remote") or copy.id not in self.target.records:
                continue
            original = self.originals.get(key)
            if original and original.type == copy.type:
                if self.is_source(original):
                    yield copy, None if is_deleted(original) else original
            elif (origin := copy.props.get("pluginData", {}).get(ORIGIN)) is not None:
                if origin.get("name") == self.name:
                    yield copy, None
            elif copy.id.rpartition(":")[0] in prefixes and not _PREFIX.search(copy.id):
                yield copy, None

    def rows(self, top: Record) -> dict[str, Row]:
        """The copy of an asset as the library now has it. A unit that is new here has no parent yet."""
        rows = {}
        for record in top.subtree():
            props = self._renaming.props({name: value for name, value in record.props.items() if name != "foreign"})
            if record.type in PUBLISHED:
                props |= self._marks(record)
            rows[self.id(record.id)] = Row(record.type, self.id(record.row().parent or ""), record.order, props, None)
        if unit_of(top) is top:
            copy, id = self.copy_of(top), self.id(top.id)
            is_in_place = copy is not None and unit_of(copy) is copy
            parent, order = copy.row()[1:3] if copy and is_in_place else (None, top.order)
            rows[id] = rows[id]._replace(parent=ASSETS_ID if top.type in ASSETS else parent, order=order)
        return rows

    def _marks(self, original: Record) -> Props:
        marks: Props = {"remote": True, "key": self.key(original)}
        if not original.props.get("remote"):
            marks["pluginData"] = original.props.get("pluginData", {}) | {ORIGIN: {"name": self.name}}
        return marks | ({"deleted": True} if is_deleted(original) else {})

    def needs(self, top: Record) -> Iterator[Record]:
        """The library's assets that an asset uses."""
        for record in top.subtree():
            for id in (*references(record.props), *record.props.get("variableModes", ())):
                if (used := self.source.records.get(id)) and used.type in PUBLISHED:
                    yield used

    # Ids

    def id(self, id: str) -> str:
        """The document's id for one of the library's."""
        if id not in self._ids and (record := self.source.records.get(id)) and (unit := unit_of(record)):
            for member in unit.subtree():
                if member.type in PUBLISHED:
                    self._pair(member)
        return self._ids.get(id) or self._derived(id)

    def _derived(self, id: str, salt: str = "") -> str:
        def prefix(match: re.Match[str]) -> str:
            return str(LIBRARY_PREFIXES[crc32(f"{self.name}/{match[0]}{salt}".encode()) % len(LIBRARY_PREFIXES)])

        return (re.compile(r"\d+(?=:\d)") if salt else _PREFIX).sub(prefix, id)

    def _pair(self, original: Record) -> None:
        copy = self.copies.get(self.key(original))
        copy = copy if copy and copy.type == original.type else None
        is_component = original.type == "COMPONENT"
        own = {each.id: each for each in copy.subtree()} if copy and is_component else {}
        layers = list(original.subtree())[1:] if is_component else []
        for record in (original, *layers):
            # A layer that the library moved here from another component may still be in the copy of that one.
            usual, spare = self._derived(record.id), self._derived(record.id, f"/{original.id}")
            is_taken = spare in own or (usual in self.target.records and usual not in own)
            self._ids[record.id] = spare if is_taken else usual
        if copy is not None:
            is_ours = copy.id in (self._derived(original.id), self._derived(original.id, f"/{original.id}"))
            self._ids[original.id] = copy.id
            if not is_ours:
                self._pair_by_name(layers, list(own.values())[1:])

    def _pair_by_name(self, layers: list[Record], own: list[Record]) -> None:
        """For a copy that Figma made, whose ids tell nothing."""
        taken, present = {self._ids[each.id] for each in layers}, {each.id for each in own}
        free: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for each in reversed(own):
            if each.id not in taken:
                free[_label(each)].append(each)
        for each in layers:
            if self._ids[each.id] not in present and (namesakes := free[_label(each)]):
                self._ids[each.id] = namesakes.pop().id


def _label(record: Record) -> tuple[str, str]:
    return record.type, "" if record.props.get("autoRename") else record.props.get("name", "")


class _LazyIds(dict[str, str]):
    """Only the part of a library that is used is ever read."""

    def __init__(self, link: LibraryLink) -> None:
        self._link = link

    def get(self, id: str, default: Any = None) -> Any:
        return self._link.id(id)
