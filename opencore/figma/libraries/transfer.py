"""Brings a library's assets into a document, for the first time or again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import orjson

from opencore.document import Document, Record, Row, check_expansion, value_of
from opencore.document.blobs import keys_in
from opencore.document.node_types import COMPONENTS
from opencore.errors import show
from opencore.figma import variants
from opencore.figma.libraries.changes import changes
from opencore.figma.libraries.link import PUBLISHED, LibraryLink, unit_of
from opencore.figma.libraries.overrides import Overrides
from opencore.figma.tree import library_page
from opencore.figma.variable_collections import extensions_of, set_modes


class Transfer:
    """Writes nothing until `carry_out`."""

    def __init__(self, link: LibraryLink) -> None:
        self._link, self._document = link, link.target
        self._rows: dict[str, Row] = {}
        self._seen: set[Record] = set()
        self.updated: dict[Record, list[str]] = {}
        """The library's units that replace their copies, with what changed."""
        self.used: dict[Record, None] = {}
        """The library's units whose copies are used as they are."""
        self.losses: list[str] = []

    def add(self, originals: Iterable[Record], *, update: bool = False) -> None:
        """With what they use. An update also updates the components among that, whose layers may be overridden."""
        wanted = list(originals)
        units, pending = {unit_of(each) for each in wanted}, wanted[::-1]
        while pending:
            original = pending.pop()
            unit = unit_of(original) or original
            if original not in self._seen and unit not in self.updated:
                self._seen.add(original)
                pending += self._visit(original, unit, update and (unit in units or unit.type in COMPONENTS))

    def _visit(self, original: Record, unit: Record, update: bool) -> list[Record]:
        link, members = self._link, [unit, *(each for each in unit.children if each.type in PUBLISHED)]
        copies = [copy for each in members if (copy := link.copy_of(each))]
        if any(not copy.props.get("remote") for copy in copies):  # The library has it from this very document.
            return []
        if not copies:
            self._rows |= link.rows(unit)
            self._seen.update(members)
            return list(link.needs(unit))
        is_new_to_us = link.copy_of(unit) is None and link.copy_of(original) is None
        is_due = is_new_to_us or (update and link.is_source(unit) and unit not in self.used)
        if is_due and (found := list(changes(link, unit))):
            self.updated[unit] = found
            self._rows |= link.rows(unit)
            return [*link.needs(unit), *self._moved_out(unit)]
        self.used[unit] = None
        if link.copy_of(original) is None:
            self._add_member(original, unit)
        return list(link.needs(original))

    def _moved_out(self, unit: Record) -> Iterator[Record]:
        copy = self._link.copy_of(unit)
        for member in copy.children if copy else ():
            original = self._link.originals.get(member.props.get("key", ""))
            if original and unit_of(original) is not unit:
                yield original

    def _add_member(self, original: Record, unit: Record) -> None:
        """A variant or a variable that is newer than the copy of its set or collection."""
        link, owner = self._link, self._link.copy_of(unit)
        assert owner is not None
        rows, id = link.rows(original), link.id(original.id)
        if original.type == "VARIABLE":
            rows[id] = _with_modes(rows[id], owner)
        elif definitions := link.rows(unit)[owner.id].props.get("propertyDefinitions"):
            own = self._rows.get(owner.id) or owner.row()
            used = {key: definitions[key] for key in variants.used_definitions(original) if key in definitions}
            merged = used | own.props.get("propertyDefinitions", {})
            rows[owner.id] = own._replace(props=own.props | {"propertyDefinitions": merged})
        self._rows |= rows

    def carry_out(self) -> None:
        document, rows = self._document, self._rows
        if not rows:
            return
        replaced = [document.records[id] for id in rows if id in document.records]
        with document.editing_imports():
            overrides = Overrides(document, replaced)
            for record in replaced:
                self._prepare(record)
            gone = {
                each.id: None
                for record in replaced
                if record.type == "COMPONENT"
                for each in record.subtree()
                if each.id not in rows
            }
            self._copy_images()
            placed = {id: row._replace(parent=row.parent or library_page(document).id) for id, row in rows.items()}
            placed |= {each.id: placed[each.id]._replace(box=each.box) for each in replaced}
            document.restore(gone | placed, relayout=True)
            check_expansion(document, [document.records[id] for id, row in rows.items() if row.type == "INSTANCE"])
            self.losses += overrides.follow()

    def _copy_images(self) -> None:
        source, target = self._link.source.blobs, self._document.blobs
        named = keys_in(orjson.dumps([row.props for row in self._rows.values()]), source.all_keys())
        for key in sorted(named - set(target.all_keys())):
            target.add(source.get(key) or b"", key)

    def _prepare(self, copy: Record) -> None:
        """Have the document follow what is about to change in a copy."""
        document, new = self._document, self._rows[copy.id]
        is_replaced_whole = any(self._link.id(unit.id) == copy.id for unit in self.updated)
        left = [each for each in copy.children if each.id not in self._rows and each.type in PUBLISHED]
        if copy.type == "COMPONENT":
            self._follow_properties(copy, new)
        elif copy.type == "COMPONENT_SET" and is_replaced_whole:
            for variant in left:
                variants.move(document, variant, library_page(document))
                document.set(variant, {"deleted": True})
        elif copy.type == "VARIABLE_COLLECTION":
            kept = {mode["modeId"] for mode in new.props["modes"]}
            for mode in copy.props["modes"]:
                if mode["modeId"] not in kept and _is_chosen(document, mode["modeId"]):
                    self.losses.append(f"The mode {show(mode['name'])} is gone, so its layers show the default one.")
            set_modes(document, copy, new.props["modes"])
            for variable in left:
                document.replace_props(variable, _with_modes(variable.row(), copy).props | {"deleted": True})

    def _follow_properties(self, component: Record, new: Row) -> None:
        """A property keeps the id in its key when it is renamed, and its name when it joins a set."""
        owner = self._rows.get(new.parent or "")
        wanted = (owner.props.get("propertyDefinitions", {}) if owner else {}) | new.props.get(
            "propertyDefinitions", {}
        )
        old = variants.definitions_of(component)
        for key, definition in old.items():
            fitting = [each for each in wanted if each not in old and wanted[each]["type"] == definition["type"]]
            matches = [each for part in (2, 0) for each in fitting if _part(each, part) == _part(key, part)]
            if key not in wanted and matches:
                variants.rekey(self._document, component, key, matches[0])


def _part(key: str, index: int) -> str:
    return key.rpartition("#")[index]


def _with_modes(variable: Row, collection: Record) -> Row:
    values = value_of(variable.props, "valuesByMode")
    default = next(iter(values.values()), None)
    fitted = {mode["modeId"]: values.get(mode["modeId"], default) for mode in collection.props["modes"]}
    return variable._replace(props=variable.props | {"valuesByMode": fitted})


def _is_chosen(document: Document, mode_id: str) -> bool:
    return any(mode_id in each.props.get("variableModes", {}).values() for each in document.records.values())


def retire(document: Document, copies: Iterable[Record]) -> list[Record]:
    """Remove the copies of deleted assets, but for those in use. These are marked and returned."""
    left = list(copies)
    with document.editing_imports():
        while unused := [each for each in left if not is_used(document, each)]:
            for each in unused:
                if each.id in document.records:
                    document.remove(each)
            left = [each for each in left if each.id in document.records]
        for each in left:
            document.set(each, {"deleted": True})
    return left


def is_used(document: Document, asset: Record) -> bool:
    inside = set(asset.subtree())
    users = (user for each in inside if each.type in PUBLISHED for user in document.users(each.id))
    return any(user not in inside for user in users) or bool(extensions_of(document, asset))
