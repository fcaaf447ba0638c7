"""Imports components, styles and variables by key, from the library files in the settings."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import TYPE_CHECKING, Any
from zlib import crc32

from opencore.document import STYLE_TYPES, Document, Props, Record, Row, is_alias, kinds, references
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS
from opencore.errors import NotFoundError, show
from opencore.figma.assets import Published, published_records
from opencore.figma.base import checked
from opencore.figma.lookup import Lookup
from opencore.figma.members import member
from opencore.figma.node import Node
from opencore.figma.tree import library_page
from opencore.figma.variants import property_owner

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI

_PREFIX = re.compile(r"(?<!\d)\d{1,9}(?=:\d)")
_BY_PATH = ("overridesByPath", "storedValues", "storedBoxes")
_BLOB_KEY = re.compile(r"[0-9a-f]{40}")


def _by_key(figma: FigmaAPI, key: str, types: Collection[str]) -> Record | None:
    records = (each for each in published_records(figma.document) if each.type in types)
    return next((each for each in records if Published(figma, each).key == key), None)


class Library(Lookup):
    @property
    def file_name(self) -> str:
        path = self._ctx.path if self._ctx else None
        return path.stem if path else ""

    def import_by_key(self, key: str, types: Collection[str]) -> Record:
        """The asset with this key: the file's own, an earlier import, or a new copy with all that it uses."""
        key = checked("import by key", kinds.string, key)
        if found := _by_key(self._api, key, types):
            return found
        for library in self.ctx.libraries():
            if found := _by_key(library, key, types):
                return _Import(library, self.document).copy(found)
        raise NotFoundError(
            f"No {' or '.join(sorted(types))} has the key {show(key)}, here or in a library. "
            "Keys come from search_design_system, and libraries from the `libraries` setting."
        )

    @member(js="importComponentByKeyAsync")
    def import_component_by_key(self, key: str) -> Node:
        return self.wrap(self.import_by_key(key, {"COMPONENT"}))

    @member(js="importComponentSetByKeyAsync")
    def import_component_set_by_key(self, key: str) -> Node:
        return self.wrap(self.import_by_key(key, {"COMPONENT_SET"}))


class _Import:
    """A copy's id follows from the library's name and the original id, so nothing is imported twice."""

    def __init__(self, library: Library, target: Document) -> None:
        self._library, self._source, self._target = library, library.document, target

    def _id(self, id: str) -> str:
        name = self._library.file_name
        return _PREFIX.sub(lambda match: str(10**9 + crc32(f"{name}/{match[0]}".encode()) % (3 * 10**9)), id)

    def copy(self, wanted: Record) -> Record:
        rows: dict[str, Row] = {}
        pending = [wanted]
        while pending:
            record = pending.pop()
            root = record.parent if record.type == "VARIABLE" and record.parent else property_owner(record)
            fresh = [each for each in root.subtree() if self._id(each.id) not in rows]
            for each in fresh:
                if self._id(each.id) not in self._target.records:
                    rows[self._id(each.id)] = self._row(each, root)
                    used = (self._source.records.get(id) for id in _needs(each.props))
                    pending += [other for other in used if other and other.type in ASSETS | {"COMPONENT"}]
        for key in set(_BLOB_KEY.findall(repr([row.props for row in rows.values()]))):
            if (data := self._source.blobs.get(key)) is not None:
                self._target.blobs.add(data, key)
        self._target.restore(rows, relayout=True)
        return self._target.records[self._id(wanted.id)]

    def _row(self, record: Record, root: Record) -> Row:
        props = self._props(record.props)
        if record.type in COMPONENTS | ASSETS:
            props |= {"remote": True, "key": Published(self._library._api, record).key}
        assert record.parent is not None
        home = ASSETS_ID if record.type in ASSETS else library_page(self._target).id
        return Row(record.type, home if record is root else self._id(record.parent.id), record.order, props, None)

    def _props(self, props: Props) -> Props:
        result: Props = {}
        for name, value in props.items():
            if name == "componentId" or name in STYLE_TYPES:
                result[name] = self._id(value)
            elif name in _BY_PATH and value:
                result[name] = {self._id(k): self._props(v) if isinstance(v, dict) else v for k, v in value.items()}
            elif name == "textRuns":
                result[name] = [self._props(run) for run in value]
            elif name == "bindings":
                result[name] = {field: self._id(id) for field, id in value.items()}
            elif name == "variableModes":
                result[name] = {self._id(id): mode for id, mode in value.items()}
            elif name != "foreign":
                result[name] = self._value(value, name in ("propertyValues", "propertyDefinitions"))
        return result

    def _value(self, value: Any, may_name_components: bool) -> Any:
        if is_alias(value):
            return value | {"id": self._id(value["id"])}
        if isinstance(value, dict):
            return {key: self._value(item, may_name_components) for key, item in value.items()}
        if isinstance(value, list):
            return [self._value(item, may_name_components) for item in value]
        return self._id(value) if may_name_components and value in self._source.components else value


def _needs(props: Props) -> list[str]:
    return [*references(props), *props.get("variableModes", ())]
