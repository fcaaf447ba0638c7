"""The records of a document, how they hang together, and what can be read of them without layout."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping

from opencore.document import instances, slots
from opencore.document.deferred import RecordSource, is_unread
from opencore.document.deferred_rows import DeferredRows
from opencore.document.node_types import ASSETS_ID, ROOT_ID, SCENE, SLOT_CONTENT
from opencore.document.record import Props, Record, Row, sibling_order
from opencore.document.references import UserIndex
from opencore.document.variables import Resolver, needs_resolving
from opencore.errors import FileError


class Tree:
    """`Document` adds geometry, and the only ways to write."""

    def __init__(self, records: dict[str, Record], source: RecordSource | None) -> None:
        self.records = records
        self.components: dict[str, None] = {}
        """Ids of the COMPONENT records."""
        self.has_slot_content = False
        """False spares every read of geometry a look at the ancestors."""
        self.dirty: dict[str, None] = {}
        """Ids whose geometry is outdated."""
        self.source = source
        self._index = UserIndex(records, source)

    def _load(self, rows: Mapping[str, Row]) -> None:
        records = self.records
        for id, (type, _, order, props, box) in rows.items():
            records[id] = Record(id, type, order, props, box)
            if box is None and type in SCENE:
                self.dirty[id] = None
            if type == "COMPONENT":
                self.components[id] = None
        for record, row in zip(records.values(), rows.values(), strict=True):
            if row[1] is not None:
                if row[1] not in records:
                    raise FileError(f"the parent {row[1]} of node {record.id} does not exist")
                record.parent = parent = records[row[1]]
                if record.type == SLOT_CONTENT:
                    self._attach(record, parent)
                else:
                    parent.children.append(record)
        for record in records.values():
            if len(record.children) > 1:
                record.children.sort(key=sibling_order)

    @property
    def root(self) -> Record:
        return self.records[ROOT_ID]

    @property
    def assets(self) -> Record:
        return self.records[ASSETS_ID]

    def get(self, id: str) -> Record | None:
        """A stored record, or a layer inside an instance. The latter lasts until the next write."""
        record = self.records.get(id)
        if record is None and id.startswith("I"):
            return instances.find_inside(id, self.records) or slots.successor(id, self.records)
        return record

    def children(self, record: Record) -> list[Record]:
        if record.source is not None or record.type == "INSTANCE":
            return instances.expand(record, self.records)
        return record.children

    def walk(self, record: Record) -> Iterator[Record]:
        """`record` and everything below it, instances expanded, parents first."""
        stack = [record]
        while stack:
            yield (record := stack.pop())
            stack.extend(reversed(self.children(record)))

    def authored(self, record: Record) -> Props:
        """Its properties, with those that an instance inherits, before styles and variables."""
        return instances.scope_of(record, self.records).props if record.type == "INSTANCE" else record.props

    def values(self, record: Record) -> Props:
        """The sparse properties in effect. Read them with `value_of`."""
        if record.values is None:
            if record.type == SLOT_CONTENT:  # Its children see the slot as their parent.
                slot = slots.mirror_of(record, self.records)
                return self.values(slot) if slot else {}
            props = self.authored(record)
            record.values = Resolver(self.records, record).props(props) if needs_resolving(props) else props
        return record.values

    def shown(self, record: Record) -> Record:
        """The layer that is laid out and drawn for `record`. That is another one only for stored slot content."""
        return (self.has_slot_content and slots.mirror_of(record, self.records)) or record

    def users(self, id: str) -> list[Record]:
        """The stored records that name this component, variable or style."""
        return [self.records[user] for user in self._index.users(id)]

    def user_count(self, id: str, *, unread: bool = True) -> int:
        return len(self._index.users(id) if unread else self._index.users_read_so_far(id))

    def rows(self) -> dict[str, Row]:
        return {id: record.row() for id, record in self.records.items()}

    def deferred_rows(self) -> Mapping[str, Row]:
        """The same as `rows`, but what is unread stays so until it is asked for."""
        if self.source is None:
            return self.rows()
        records = self.records.items()
        places = {id: (id, each.type, each.parent.id if each.parent else None, each.order) for id, each in records}
        return DeferredRows(places, {id: each.row() for id, each in records if not is_unread(each)}, self.source)

    def row(self, id: str) -> Row | None:
        return self.records[id].row() if id in self.records else None

    def _register(self, record: Record) -> None:
        self.records[record.id] = record
        if record.type == "COMPONENT":
            self.components[record.id] = None
        elif self.components:
            self.components.pop(record.id, None)
        self._index.update(record.id, record.props)

    def _unregister(self, id: str) -> None:
        self.records.pop(id, None)
        self.components.pop(id, None)
        self._index.update(id, {})

    def _attach(self, record: Record, parent: Record) -> None:
        record.parent, siblings = parent, parent.children
        if record.type == SLOT_CONTENT:
            parent.contents, self.has_slot_content = tuple(sorted((*parent.contents, record), key=sibling_order)), True
        elif not siblings or siblings[-1].order < record.order:
            siblings.append(record)
        else:
            insort(siblings, record, key=sibling_order)

    def _detach(self, record: Record) -> None:
        parent, record.parent = record.parent, None
        if parent is not None and record.type == SLOT_CONTENT:
            parent.contents = tuple(each for each in parent.contents if each is not record)
        elif parent is not None:
            del parent.children[bisect_left(parent.children, sibling_order(record), key=sibling_order)]
