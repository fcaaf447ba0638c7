"""The document: a tree of records, and the only ways to write to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

from opencore.document import extent, instances, overrides, slots
from opencore.document.blobs import Blobs
from opencore.document.budget import Budget
from opencore.document.change import COMPUTED, Change
from opencore.document.declaration import PROPERTIES, Invalidates
from opencore.document.deferred import Place, RecordSource, unread_records
from opencore.document.ids import IdAllocator, first_free_prefix
from opencore.document.invalidation import level_of, modes_above, touch, touch_modes
from opencore.document.invariants import can_hold
from opencore.document.layering import overlay
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS, ID_PREFIXES, ROOT_ID, SCENE, SLOT_CONTENT
from opencore.document.properties import DEFAULTS
from opencore.document.record import Props, Record, Row
from opencore.document.savepoint import Savepoint
from opencore.document.stand_ins import storing_stand_ins
from opencore.document.tree import Tree
from opencore.errors import InvalidValueError, NotFoundError, ToolError, show
from opencore.geometry.matrix import Box, Matrix, multiply
from opencore.services import Services
from opencore.settings import Limits, check_size

NOTHING, CONTENT, STROKE, PLACE, CHILDREN, SUBTREE = Invalidates
_SPARSE_DEFAULTS = {name: DEFAULTS[name] for name, each in PROPERTIES.items() if not each.fallback}
_IMPORTABLE = COMPONENTS | ASSETS
_UNSET: Any = object()


def blank_rows() -> dict[str, Row]:
    return {
        ROOT_ID: Row("DOCUMENT", None, 0, {"name": "Document"}, None),
        "0:1": Row("PAGE", ROOT_ID, 0, {"name": "Page 1"}, None),
        ASSETS_ID: Row("ASSETS", None, 0, {}, None),
    }


class Document(Tree):
    """Writes take checked values and need an open savepoint, which a `Session` provides."""

    def __init__(
        self,
        rows: Mapping[str, Row] | None = None,
        *,
        blobs: Blobs | None = None,
        next_prefix: int | None = None,
        source: RecordSource | None = None,
        records: dict[str, Record] | None = None,
    ) -> None:
        """With a `source` it starts empty, and `add_unread` gives it its tree. `records` is the dict to fill."""
        super().__init__({} if records is None else records, source)
        self.blobs = blobs or Blobs()
        self.view: dict[str, Any] = {}
        """Current page, selections and viewport. Replace it whole; it is no part of history."""
        self.limits = Limits()
        self.services = Services()
        self.budget = Budget()
        """That of the running call."""
        self.warnings: dict[str, None] = {}
        self.stand_ins: dict[str, int] = {}
        """Like the root's `standIns`, for what this process has measured. Boxes inside instances are not stored."""
        self.unsettled_reads = 0
        """How often geometry was worked out for single nodes since it was last settled."""
        self.extents: dict[str, tuple[int, int]] = {}
        self._mirrored = 0
        """The layers inside the instances that have been read from the source."""
        self._savepoints: list[Savepoint] = []
        self._guards_imports = True
        self._unread = unread_records(source, self._admit) if source else None
        self._load({} if source else blank_rows() if rows is None else rows)
        self.ids = IdAllocator(next_prefix or first_free_prefix(self.records))

    def add_unread(self, places: Iterable[Place]) -> None:
        """Add records whose properties the source gives on first use. Parents come first, and siblings in order."""
        assert self._unread is not None
        records, make = self.records, self._unread
        for id, type, parent, order in places:
            records[id] = record = make(id, type, order)
            if type == SLOT_CONTENT and parent:
                self._attach(record, records[parent])
            elif parent:
                record.parent = holder = records[parent]
                holder.children.append(record)
                if type == "COMPONENT":
                    self.components[id] = None

    def _admit(self, record: Record) -> None:
        """Index a record that has just been read, and hold it to the limits."""
        self._index.update(record.id, record.props)
        if record.type == "INSTANCE" and record.parent is not None:
            count, height = extent.extent(self, record)
            extent.check_count(self, len(self.records) + self._mirrored + count)
            extent.check_depth(self, record.parent, height)
            self._mirrored += count

    # Geometry and copies

    def box(self, record: Record) -> Box:
        """The settled origin and size, relative to the parent."""
        if self.dirty:
            self.settle()
        if self.has_slot_content:
            record = self.shown(record)
        if record.outer is not None and not instances.scope_of(record.outer.owner, self.records).placed:
            Services.load_layout().place_inside(self, record.outer.owner)
        return record.box or (0, 0, 0, 0)

    def transform(self, record: Record) -> Matrix:
        x, y, _, _ = self.box(record)
        a, b, c, d = record.props.get("linear") or (1, 0, 0, 1)
        return (a, b, c, d, x, y)

    def absolute_transform(self, record: Record) -> Matrix:
        record = self.shown(record)
        matrix = self.transform(record)
        for ancestor in record.ancestors():
            if ancestor.type in SCENE:
                matrix = multiply(self.transform(ancestor), matrix)
        return matrix

    def copy(self) -> Document:
        """An independent document. Values are shared, since nothing edits them in place."""
        blobs = Blobs(self.blobs.get, self.blobs.all_keys)
        twin = Document(self.rows(), blobs=blobs, next_prefix=self.ids.next_prefix)
        twin.view, twin.limits, twin.services = self.view, self.limits, self.services
        twin.dirty |= self.dirty
        return twin

    def drop_unused_blobs(self) -> None:
        """For a copy: forget the images and other bytes that only deleted content used."""
        self.blobs = self.blobs.named_in(record.props for record in self.records.values())

    def warn(self, message: str) -> None:
        """Tell the caller of something that did not stop the call."""
        self.warnings[message] = None

    def settle(self) -> None:
        """Bring all outdated geometry up to date."""
        if self.dirty:
            self.unsettled_reads = 0
            with self.savepoint(computing=True), storing_stand_ins(self):
                Services.load_layout().settle(self)

    # Writing

    def create(self, type: str, parent: Record, props: Props, index: int | None = None) -> Record:
        """Add a record that takes ownership of `props`."""
        self.budget.check()
        self._check_parent(parent, type)
        if "characters" in props:
            self._check_text(props)
        if len(self.records) >= self.limits.nodes:
            extent.check_count(self, len(self.records) + 1)
        extent.check_depth(self, parent, 0)
        journal = self._journal()
        id = self.ids.allocate(ID_PREFIXES.get(type, ""), self.records)
        record = Record(id, type, self._order_at(parent, index), props, None)
        if type == "INSTANCE":
            extent.check_no_cycle(self, parent, [record])
        journal.setdefault(id, None)
        self._register(record)
        self._attach(record, parent)
        touch(self, record, PLACE)
        return record

    def set(self, record: Record, layer: Mapping[str, Any]) -> None:
        """Write properties, as an override where the record lies inside an instance."""
        if "characters" in layer:
            self._check_text(layer)
        if record.outer is not None:
            if override := overrides.planned(record, layer):
                with overrides.keeping_expansion(record, layer):
                    self._replace(record.outer.owner, override.props, override.level, reindex=override.reindex)
            return
        props = dict(record.props)
        overlay(props, layer)
        if record.type != "INSTANCE":  # There a default still differs from what is inherited.
            for name in (*layer, "bindings") if "bindings" in props else layer:
                if props.get(name) == _SPARSE_DEFAULTS.get(name, _UNSET):
                    props.pop(name, None)
        if props != record.props:
            self._replace(record, props, level_of(layer))

    def _check_text(self, props: Mapping[str, Any]) -> None:
        check_size("The text", len(props["characters"] or ""), self.limits, "text_characters")

    def replace_props(self, record: Record, props: Props) -> None:
        """Give a stored record exactly these properties."""
        names = _differences(record.props, props)
        if names:
            self._replace(record, props, level_of(names))

    def _check_parent(self, parent: Record, type: str) -> None:
        self._check_own(parent)
        if parent.type == "INSTANCE" and type != SLOT_CONTENT:
            raise _inside_instance(parent)
        if not can_hold(parent.type, type):
            raise ToolError(f"A {type} cannot go inside the {parent.type} {parent.id}. Choose another parent.")

    def _check_own(self, record: Record) -> None:
        """It is stored here, and came from no library, whose update would overwrite any edit."""
        if self.records.get(record.id) is not record:
            raise _not_stored(record)
        if not self._guards_imports or not (self.components or record.type in ASSETS):
            return
        each: Record | None = record
        while each is not None:
            if each.type in _IMPORTABLE and each.props.get("remote"):
                raise ToolError(
                    f"{show(each.props.get('name', ''))} ({each.id}) comes from a library, and is read-only. "
                    "Change it there and call update_library, or change an instance or a copy of it."
                )
            each = each.parent

    @contextmanager
    def editing_imports(self) -> Iterator[None]:
        """Inside the block, what came from libraries can be written."""
        guarded, self._guards_imports = self._guards_imports, False
        try:
            yield
        finally:
            self._guards_imports = guarded

    def _replace(self, record: Record, props: Props, level: Invalidates, *, reindex: bool = True) -> None:
        self._check_own(record)
        self._remember(record)
        old, record.props = record.props, props
        if reindex:
            self._index.update(record.id, props)
        touch(self, record, level, restyled=old.get("name") == props.get("name"))
        if "variableModes" in old or "variableModes" in props:
            touch_modes(self, record, old.get("variableModes", {}), props.get("variableModes", {}), True)

    def retype(self, record: Record, type: str, props: Props) -> None:
        """Turn a stored record into another type, keeping its id and its place."""
        self._check_own(record)
        self.restore({record.id: record.row()._replace(type=type, props=props)}, relayout=True)

    def move(self, record: Record, parent: Record, index: int | None = None) -> None:
        """Put a stored record at `index` among the other children of `parent`."""
        self._check_own(record)
        self._check_parent(parent, record.type)
        if record is parent or record in parent.ancestors():
            raise ToolError(f"Cannot move {record.id} into itself or its own child. Choose another parent.")
        if parent is not record.parent:
            extent.check_depth(self, parent, extent.extent(self, record)[1])
            extent.check_no_cycle(self, parent, [record])
        self._remember(record)
        touch(self, record, PLACE)
        modes, holder = modes_above(record.parent), slots.holder_of(record)
        self._detach(record)
        record.order = self._order_at(parent, index)
        self._attach(record, parent)
        touch(self, record, PLACE if slots.holder_of(record) is holder else SUBTREE)
        touch_modes(self, record, modes, modes_above(parent), True)

    def remove(self, record: Record) -> None:
        if self.records.get(record.id) is not record:
            raise _not_stored(record)
        if record.parent is not None:
            self._check_own(record.parent)
        self.restore({each.id: None for each in record.subtree()}, relayout=True)

    def set_computed(self, record: Record, box: Box | None) -> None:
        """Record what layout found. Boxes inside instances are a cache, and are not stored."""
        if record.source is None and box != record.box:
            self._remember(record)
            record.repaint()
        record.box = box

    def drop_stored_boxes(self, record: Record) -> None:
        if "storedBoxes" in record.props and record.source is None:
            self._remember(record)
            record.props = {name: value for name, value in record.props.items() if name != "storedBoxes"}

    def apply(self, change: Change, *, relayout: bool = False) -> None:
        """Replay a change. With `relayout`, its geometry is computed anew instead of trusted."""
        rows = {}
        for id, edit in change.edits.items():
            row = self.row(id)
            if not relayout:
                rows[id] = edit.applied_to(row)
            elif edit.after is None or not edit.fields() <= COMPUTED:
                new = edit.applied_to(row)
                rows[id] = new and new._replace(box=row and row.box)
        self.restore(rows, relayout=relayout)

    def restore(self, rows: Mapping[str, Row | None], *, relayout: bool = False) -> None:
        """Make the given records exactly these rows, adding and deleting as needed."""
        records = self.records
        self._check_rows(rows)
        moved, levels, modes = [], {}, {}
        for id, row in rows.items():
            record = records.get(id)
            if record is None:
                self._journal().setdefault(id, None)
                levels[id] = PLACE if relayout else NOTHING
                continue
            self._remember(record)
            level = SUBTREE if relayout else NOTHING
            if row and relayout and row[:3] == record.row()[:3]:
                level = level_of(_differences(record.props, row.props))
            levels[id] = level
            touch(self, record, level if row else min(level, PLACE))
            if row:
                modes[id] = modes_above(record)
        for id, row in rows.items():
            record = records.get(id)
            if record is not None and (row is None or row[:3] != record.row()[:3]):
                self._detach(record)
        for id, row in rows.items():
            record = records.get(id)
            if row is None:
                self._unregister(id)
                continue
            if record is None:
                record = Record(id, row.type, row.order, row.props, row.box)
            record.type, _, record.order, record.props, record.box = row
            self._register(record)
            if record.parent is None and row.parent is not None:
                moved.append((record, row.parent))
        for record, parent_id in moved:
            self._attach(record, records[parent_id])
        for id, row in rows.items():
            if row is not None:
                touch(self, records[id], levels[id], restyled=relayout)
                if id in modes:
                    touch_modes(self, records[id], modes[id], modes_above(records[id]), relayout)
        self.extents.clear()

    def _check_rows(self, rows: Mapping[str, Row | None]) -> None:
        """Before any is written: no row may be left with a parent that is not stored."""

        def is_stored(id: str) -> bool:
            return rows[id] is not None if id in rows else id in self.records

        for id, row in rows.items():
            if row is None:
                children = self.records[id].stored_children() if id in self.records else ()
                orphan = next((each.id for each in children if each.id not in rows), None)
            else:
                orphan = None if row.parent is None or is_stored(row.parent) else id
            if orphan:
                raise InvalidValueError(f"{orphan} would have no stored parent. Write or remove the two together.")

    def _order_at(self, parent: Record, index: int | None) -> float:
        """A sort key between two siblings, so that an insertion writes one record."""
        siblings = parent.stored_children()
        if index is None or index >= len(siblings):
            return siblings[-1].order + 1 if siblings else 0
        if index == 0:
            return siblings[0].order - 1
        middle = (siblings[index - 1].order + siblings[index].order) / 2
        if siblings[index - 1].order < middle < siblings[index].order:
            return middle
        for position, sibling in enumerate(siblings):
            self._remember(sibling)
            sibling.order = position
        return index - 0.5

    # Savepoints

    def _journal(self) -> dict[str, Row | None]:
        if not self._savepoints or not self._savepoints[-1].writable:
            raise ToolError(
                "The document is only being read here. Declare the tool with mutates=True, "
                "or make the change inside session.transaction()."
            )
        return self._savepoints[-1].rows

    def _remember(self, record: Record) -> None:
        journal = self._journal()
        if record.id not in journal:
            journal[record.id] = record.row()

    @contextmanager
    def savepoint(self, *, writable: bool = True, computing: bool = False) -> Iterator[Savepoint]:
        """Undo everything in the block if it raises. Savepoints nest."""
        outer = self._savepoints[-1] if self._savepoints else None
        savepoint = Savepoint.of(self, computing or (writable and (outer is None or outer.writable)))
        self._savepoints.append(savepoint)
        try:
            yield savepoint
        except BaseException:
            self.roll_back(savepoint)
            raise
        finally:
            self._savepoints.pop()
            if outer is not None:
                outer.absorb(savepoint)

    def change_since(self, savepoint: Savepoint) -> Change:
        rows = savepoint.rows
        return Change.between(zip(rows, rows.values(), map(self.row, rows), strict=True), self.row)

    def roll_back(self, savepoint: Savepoint) -> None:
        """Return to the state at which the innermost savepoint began."""
        if savepoint.rows:
            with self.savepoint(computing=True):
                self.restore(savepoint.rows)
            savepoint.rows = {}
        self.view, self.ids = savepoint.view, savepoint.ids.copy()
        self.dirty = savepoint.dirty = dict.fromkeys(islice(savepoint.dirty, savepoint.dirty_count))
        self.blobs.unsaved = dict(islice(self.blobs.unsaved.items(), savepoint.blob_count))


def _differences(old: Props, new: Props) -> list[str]:
    return [name for name in old.keys() | new.keys() if old.get(name, _UNSET) != new.get(name, _UNSET)]


def _not_stored(record: Record) -> ToolError:
    """A row that named it would make a file that does not open."""
    if record.source is not None:
        return _inside_instance(record)
    return NotFoundError(f"{record.id} was removed, or is part of another document. Look it up again by its id.")


def _inside_instance(record: Record) -> ToolError:
    return ToolError(
        f"{record.id} is an instance or inside one, so its layers cannot change. "
        "Use one of its slots, edit the main component, or detach the instance."
    )
