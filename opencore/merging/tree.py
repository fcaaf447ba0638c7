"""The merge itself: which records exist, where they are, and in which order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

import orjson

from opencore.collector import deferred_gc
from opencore.document import Blobs, Document, Record, Row, is_alias, problems, references
from opencore.document.blobs import keys_in
from opencore.document.change import PARENT
from opencore.document.deferred_rows import possibly_changed
from opencore.document.extent import check_no_cycle
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS, ROOT_ID, SLOT_CONTENT
from opencore.errors import ToolError, show
from opencore.merging import tidying
from opencore.merging.aligning import align
from opencore.merging.collisions import without_collisions
from opencore.merging.conflict import AFTER, Conflict, Option, Side, Write
from opencore.merging.fields import PLACE, Edits, RecordMerge, name_of
from opencore.merging.leaves import OVERRIDES, written
from opencore.merging.lists import merged_order, sort_keys
from opencore.merging.slot_twins import with_shared_slots
from opencore.merging.version import Version

_MOST_NAMED = 3


def merge(document: Document, base: Mapping[str, Row], theirs: Mapping[str, Row], blobs: Blobs) -> list[Conflict]:
    """Bring into `document` what turned `base` into `theirs`, whose images are in `blobs`. It needs a savepoint.

    Where the two conflict, the document keeps our value and every layer that either side still needs.
    """
    with deferred_gc(), document.editing_imports():
        ours = document.deferred_rows()
        theirs, new_ids = without_collisions(base, ours, theirs)
        if new_ids:
            document.warn(f"Both sides had used {len(new_ids):,} of the same ids. Their layers have new ones.")
        base, theirs = with_shared_slots(base, ours, theirs)
        return _Merge(document, Version(base), Version(ours), Version(theirs)).run(blobs)


class _Merge:
    def __init__(self, document: Document, base: Version, ours: Version, theirs: Version) -> None:
        self.document, self.base, self.ours, self.theirs = document, base, ours, theirs
        self.sides: dict[Side, Version] = {"ours": ours, "theirs": theirs}
        self.differing = {name: side.differing_from(base) for name, side in self.sides.items()}
        self.result: dict[str, Row | None] = {}
        """The rows that are no longer simply ours."""
        self.conflicts: list[Conflict] = []
        self.rescued: dict[str, tuple[Side, list[str]]] = {}
        """By the top of each deleted subtree that stays: the side that needs it, and why."""

    def row(self, id: str | None) -> Row | None:
        return self.result[id] if id in self.result else self.ours.rows.get(id or "")

    def run(self, blobs: Blobs) -> list[Conflict]:
        align(self.base, [(side, self.differing[name]) for name, side in self.sides.items()])
        self.result |= {id: self.ours.rows[id] for id in sorted(self.ours.rewritten)}
        incoming = list(dict.fromkeys([*self.differing["theirs"], *sorted(self.theirs.rewritten)]))
        for id in incoming:
            self._merge_record(id)
        self._rescue_edited()
        self._rescue_needed()
        while self._break_cycles(incoming):
            self._rescue_needed()
        self._break_alias_cycles(incoming)
        self._order_children()
        self.conflicts += [self._deletion(top, *why) for top, why in self.rescued.items()]
        self._apply(blobs, incoming)
        return sorted(self.conflicts, key=lambda each: each.kind == "deletion")

    def _merge_record(self, id: str) -> None:
        if id in self.ours.rows and id in self.theirs.rows:
            record = RecordMerge(id, self.base, self.ours, self.theirs)
            self.result[id] = record.row()
            self.conflicts += record.conflicts
        elif id in self.ours.rows or id not in self.base.rows:
            self.result[id] = self.theirs.rows.get(id)

    # What one side deleted and the other still needs

    def _rescue_edited(self) -> None:
        for name, side in self.sides.items():
            other = self.theirs if side is self.ours else self.ours
            for id in self.differing[name]:
                is_half_deleted = id in side.rows and id in self.base.rows and id not in other.rows
                if is_half_deleted and (paths := (edits := Edits(id, self.base, side)).edited()):
                    change = f"{name_of(paths[0], side, id)} of {side.label(id)} set to {_text(edits.shown(paths[:1]))}"
                    self._rescue(id, f"{side.label(id)} moved" if (PARENT,) in paths else change)

    def _rescue_needed(self) -> None:
        pending = list(dict.fromkeys([*self.differing["ours"], *self.result]))
        while pending:
            if (row := self.row(id := pending.pop())) is None:
                continue
            label = (self.ours if id in self.ours.rows else self.theirs).label(id)
            if row.parent is not None and self.row(row.parent) is None:
                pending += self._rescue(row.parent, f"{label} put in it")
            for used in self._newly_used(id, row):
                if used in self.base.rows and self.row(used) is None:
                    pending += self._rescue(used, f"{label} using it")
        pages = [*self.ours.children(ROOT_ID), *self.theirs.children(ROOT_ID)] if None in self.result.values() else []
        if pages and not any((row := self.row(id)) and not row.props.get("internal") for id in pages):
            self._rescue(next(id for id in pages if self.row(id) is None), "no other page left")
            self._rescue_needed()

    def _newly_used(self, id: str, row: Row) -> Iterator[str]:
        """What a record needs, but for that which the side that deleted it had left dangling too."""
        old = self.base.rows.get(id)
        for used in (*references(row.props), *row.props.get("variableModes", ())):
            deleter = self.theirs if used in self.ours.rows else self.ours
            own = deleter.rows.get(id)
            if self.row(used) is None and not (own and used in (*references(own.props), *_modes_set(own))):
                yield used
        for path, layer in row.props.get(OVERRIDES, {}).items():
            if old is None or layer != old.props.get(OVERRIDES, {}).get(path):
                for step in path.split(";"):
                    own = (self.theirs if step in self.ours.rows else self.ours).rows.get(id)
                    if own is None or own.props.get(OVERRIDES, {}).get(path) != layer:
                        yield step

    def _rescue(self, id: str, reason: str) -> list[str]:
        """Keep a deleted record, with the whole subtree that was deleted around it. Returns what has come back."""
        name: Side = "ours" if id in self.ours.rows else "theirs"
        keeper, deleter = (self.ours, self.theirs) if name == "ours" else (self.theirs, self.ours)
        if id not in keeper.rows:
            return []
        top = id
        for each in keeper.lineage(id):
            if each in deleter.rows or each not in self.base.rows:
                break
            top = each
        if top in self.rescued:
            self.rescued[top][1].append(reason)
            return []
        self.rescued[top], back = (name, [reason]), [top]
        for each in back:
            self.result[each] = keeper.rows[each]
            back += [child for child in keeper.children(each) if child in self.base.rows and child not in deleter.rows]
        return back

    def _deletion(self, top: str, name: Side, reasons: list[str]) -> Conflict:
        keeper, deleter = (self.ours, self.theirs) if name == "ours" else (self.theirs, self.ours)
        reasons = list(dict.fromkeys(reasons))
        more = f", and {len(reasons) - _MOST_NAMED} more" if len(reasons) > _MOST_NAMED else ""
        kept = Option(f"kept, with {'; '.join(reasons[:_MOST_NAMED])}{more}")
        # What the deleting side has elsewhere goes back there first.
        moved_in = [
            id
            for id in keeper.subtree(top)
            if id in deleter.rows and (row := self.row(id)) and row.parent != deleter.rows[id].parent
        ]
        writes = tuple(write for id in moved_in for write in Edits(id, self.base, deleter).place().writes)
        deleted = Option("deleted", writes, (top,))
        ours, theirs = (kept, deleted) if name == "ours" else (deleted, kept)
        return Conflict("deletion", top, keeper.name(top), keeper.rows[top].type, "existence", ours, theirs, name)

    # Cycles

    def _break_cycles(self, incoming: list[str]) -> bool:
        """Take back those of their moves that, with ours, put a layer inside itself."""
        found = False
        for id in incoming:
            row, mine = self.row(id), self.ours.rows.get(id)
            if row and mine and row.parent != mine.parent and self._is_inside_itself(id):
                record = RecordMerge(id, self.base, self.ours, self.theirs)
                self.result[id] = written(row, record.ours.writes([(name,) for name in PLACE]))
                places = record.ours.place(), record.theirs.place()
                note = "with the other side's moves, it would be inside itself"
                self.conflicts.append(record.conflict("place", "parent", *self._with_undoing(id, *places), note=note))
                found = True
        return found

    def _with_undoing(self, id: str, ours: Option, theirs: Option) -> tuple[Option, Option]:
        """Their move needs the layers around its target to be where they have them, the outermost first."""
        around = reversed(list(self.theirs.lineage(id))[1:])
        moved = [each for each in around if (row := self.row(each)) and row.parent != self.theirs.rows[each].parent]
        writes = [write for each in moved for write in Edits(each, self.base, self.theirs).place().writes]
        return ours, theirs._replace(writes=(*writes, *theirs.writes))

    def _is_inside_itself(self, id: str) -> bool:
        seen, at = set(), id
        while at not in seen and (row := self.row(at)):
            seen.add(at)
            if (at := row.parent or "") == id:
                return True
        return False

    def _break_alias_cycles(self, incoming: list[str]) -> None:
        for id in incoming:
            row = self.row(id)
            if row and row.type == "VARIABLE" and id in self.ours.rows and id in self.theirs.rows:
                record = RecordMerge(id, self.base, self.ours, self.theirs)
                for mode, value in row.props.get("valuesByMode", {}).items():
                    paths: list[tuple[str, ...]] = [("valuesByMode", mode)]
                    if value != record.ours.leaves.get(paths[0], value) and self._leads_to(value, mode, id):
                        self.result[id] = row = written(row, record.ours.writes(paths))
                        options = (Option(e.shown(paths), tuple(e.writes(paths))) for e in (record.ours, record.theirs))
                        name, note = name_of(paths[0], self.ours, id), "the aliases of the two sides form a circle"
                        self.conflicts.append(record.conflict("value", name, *options, note=note))

    def _leads_to(self, value: object, mode: str, goal: str) -> bool:
        pending, seen = [value], set()
        while pending:
            alias = pending.pop()
            if isinstance(alias, dict) and is_alias(alias) and alias["id"] not in seen:
                seen.add(alias["id"])
                values = row.props.get("valuesByMode", {}) if (row := self.row(alias["id"])) else {}
                pending += [values[mode]] if mode in values else values.values()
        return goal in seen

    # Order

    def _order_children(self) -> None:
        base = self.base.rows
        theirs = possibly_changed(self.theirs.rows, base)
        parents = {row.parent for id, row in theirs if (old := base.get(id)) and old.order != row.order}
        for id, row in self.result.items():
            if row and (id not in self.ours.rows or self.ours.rows[id].parent != row.parent):
                parents.add(row.parent)
        for parent in sorted(each for each in parents if each and self.row(each)):
            lists = [version.children(parent) for version in (self.base, self.ours, self.theirs)]
            rows = {id: row for ids in lists for id in ids if (row := self.row(id)) and row.parent == parent}
            order, disputed = merged_order(lists[0], lists[1], lists[2], rows)
            present = {id: self.ours.rows[id].order for id in lists[1]}
            for id, key in sort_keys(order, present).items():
                if key != rows[id].order:
                    self.result[id] = rows[id]._replace(order=key)
            is_seen = parent != ASSETS_ID and not (self.row(parent) or base[ROOT_ID]).props.get("internal")
            for id in disputed if is_seen else ():
                record = RecordMerge(id, self.base, self.ours, self.theirs)
                places = (side.place() for side in (record.ours, record.theirs))
                options = (each._replace(writes=tuple(w for w in each.writes if w.path == (AFTER,))) for each in places)
                self.conflicts.append(record.conflict("place", "order", *options))

    # The document

    def _apply(self, blobs: Blobs, incoming: list[str]) -> None:
        document = self.document
        rows = {}
        for id, row in self.result.items():
            old = document.row(id)
            if (row and row[:4]) != (old and old[:4]):
                rows[id] = row and row._replace(box=old and old.box)
        if keys := blobs.all_keys():
            named = [row.props for row in rows.values() if row]
            named += [{"": write.value} for each in self.conflicts for write in each.theirs.writes]
            for key in keys_in(orjson.dumps(named), keys):
                if document.blobs.get(key) is None:
                    document.blobs.add(blobs.get(key) or b"", key)
        left = {old.parent for id in rows if (old := document.row(id)) and old.parent}
        document.restore(rows, relayout=True)
        for id in dict.fromkeys([*incoming, *self.differing["ours"]] if incoming else ()):
            if (record := document.records.get(id)) and (fault := self._misplacement(record, id in rows)):
                self._evict(record, fault)
        self._tidy(rows, left)
        for problem in problems(document, filter(None, map(document.records.get, rows))):
            raise ToolError(f"The merged document would be unsound ({problem}). Nothing was merged.")

    def _misplacement(self, record: Record, is_incoming: bool) -> str:
        if record.parent is None:
            return ""
        if record.type == SLOT_CONTENT:
            return "" if record.parent.type == "INSTANCE" else "its instance was detached"
        sides = [side.rows.get(record.id) for side in self.sides.values()]
        is_placed_anew = sides[0] is None or sides[1] is None or sides[0][:2] != sides[1][:2]
        if is_placed_anew and any(each.type == "COMPONENT" for each in record.ancestors()):
            inner = [each.id for each in record.subtree() if each.type in COMPONENTS]
            if inner and not any(_is_nested(side, inner[0]) for side in self.sides.values()):
                return "with the other side's changes, one component would be inside another"
        if is_incoming and (is_placed_anew or record.type == "INSTANCE"):
            try:
                check_no_cycle(self.document, record.parent, [record])
            except ToolError:
                return "with the other side's changes, a component would contain itself"
        return ""

    def _evict(self, record: Record, fault: str) -> None:
        """A layer that cannot stay where its side put it waits on the page."""
        id, document = record.id, self.document
        page = next(each for each in record.ancestors() if each.type == "PAGE")
        options = []
        for side in self.sides.values():
            if id not in side.rows:
                options.append(Option("absent", (), (id,)))
                continue
            edits = Edits(id, self.base, side)
            swap: list[Write] = edits.writes([("componentId",)]) if record.type == "INSTANCE" else []
            options.append(edits.place()._replace(writes=(*swap, *edits.place().writes)))
        if record.type == SLOT_CONTENT:
            document.retype(record, "FRAME", {"name": "Slot content"})
            options = [each._replace(writes=()) for each in options]
        document.move(record, page)
        name, note = document.authored(record).get("name", ""), f"{fault}, so it is on the page for now"
        self.conflicts = [each for each in self.conflicts if (each.id, each.kind) != (id, "place")]
        self.conflicts.append(Conflict("place", id, name, record.type, "parent", options[0], options[1], None, note))

    def _tidy(self, rows: Mapping[str, Row | None], left: set[str]) -> None:
        document = self.document
        options = [option for each in self.conflicts for option in (each.ours, each.theirs)]
        spared = {write.value for option in options for write in option.writes if write.path == (PARENT,)}
        emptied = [id for id in sorted({*left, *rows}) if id in document.records and not document.records[id].children]
        was_empty = {id for id in emptied for side in self.sides.values() if id in side.rows and not side.children(id)}
        tidying.remove_emptied(document, emptied, spared | was_empty | self.rescued.keys())
        assets = [document.records[id] for id, row in rows.items() if row and row.type in ASSETS]
        for holder in dict.fromkeys(each.parent if each.type == "VARIABLE" else each for each in assets):
            if holder and holder.type == "VARIABLE_COLLECTION":
                tidying.complete_variables(document, holder)
        for parent in dict.fromkeys(each.parent for each in assets if each.id not in self.ours.rows and each.parent):
            counts = Counter((each.type, each.props.get("name", "")) for each in parent.children)
            for each in parent.children:
                is_twin = counts[each.type, name := each.props.get("name", "")] > 1 and not each.props.get("remote")
                if is_twin and each.id not in self.ours.rows:
                    document.warn(f"There are now two of {show(name)}. Rename or remove one, such as {each.id}.")
        if any(row and row.props.get("internal") for row in rows.values()):
            tidying.join_hidden_pages(document)


def _modes_set(row: Row) -> list[str]:
    return list(row.props.get("variableModes", ()))


def _is_nested(version: Version, id: str) -> bool:
    return any(version.rows[each].type == "COMPONENT" for each in list(version.lineage(id))[1:])


def _text(value: object) -> str:
    text = orjson.dumps(value).decode()
    return text if len(text) <= 60 else text[:60] + "…"
