"""Merges two edits of one record."""

from __future__ import annotations

from collections import defaultdict
from enum import IntEnum
from typing import Any

from opencore.document import DEFAULTS, PROPERTIES, Row, is_alias
from opencore.document.change import PARENT, TYPE, alike
from opencore.document.layering import FONT_FIELDS
from opencore.document.variables import BOUND_LISTS, STYLED
from opencore.figma.authored import IMPORTED, supplied, without_bound
from opencore.merging.conflict import ADD_MODE, AFTER, Conflict, FieldPath, Option, Side, Write
from opencore.merging.leaves import OVERRIDES, leaves_of, split, written
from opencore.merging.lists import combined
from opencore.merging.values import readable
from opencore.merging.version import Version

BOX_FIELDS = ("x", "y", "width", "height")
PLACE = frozenset({PARENT, "x", "y", "linear", "constraintBase", "gridAnchor"})
_ABSENT: Any = object()
_GOES_WITH = {key: names[0] for key, names in STYLED.items() if len(names) == 1}
_GOES_WITH |= {"textRuns": "characters", "packedNetwork": "network", "networkSize": "network"}
_GOES_WITH |= dict.fromkeys(FONT_FIELDS, "fontName")


class Strength(IntEnum):
    """How much of an edit a difference is. The stronger of two wins, and two of the strongest conflict."""

    NONE = 0
    DERIVED = 1
    PINNED = 2
    """A place or size that layout gave is now the record's own."""
    EDITED = 3


class Edits:
    """What one side did to a record."""

    def __init__(self, id: str, base: Version, side: Version) -> None:
        self.id, self.version, self.row, self._old = id, side, side.rows[id], base.rows.get(id)
        self.before, self.leaves = leaves_of(self._old), leaves_of(self.row)
        self._derived = side.derived(id)
        self._was_derived = base.derived(id) if self._old else set()

    def strength(self, path: FieldPath) -> Strength:
        prefix, (name, *_) = split(path)
        old, new = self.before.get(path, _ABSENT), self.leaves.get(path, _ABSENT)
        if name in (supplied(self.row.props.get(OVERRIDES, {}).get(prefix[1], {})) if prefix else self._derived):
            return Strength.NONE if old == new else Strength.DERIVED
        if not prefix and name in BOX_FIELDS and name in self._was_derived and self._old and self._old.box:
            shown = self._old.box[BOX_FIELDS.index(name)]
            return Strength.PINNED if old == new or alike(self.meaning(path), shown) else Strength.EDITED
        if old == new:
            return Strength.NONE
        return Strength.DERIVED if alike(self._meaning(path, old), self.meaning(path)) else Strength.EDITED

    def meaning(self, path: FieldPath) -> Any:
        return self._meaning(path, self.leaves.get(path, _ABSENT))

    def _meaning(self, path: FieldPath, value: Any) -> Any:
        name = path[-1]
        if value is _ABSENT and len(path) == 1 and name in PROPERTIES and not PROPERTIES[name].fallback:
            return value if self.row.type == "INSTANCE" and PROPERTIES[name].inherited else DEFAULTS[name]
        return list(map(without_bound, value)) if name in BOUND_LISTS and isinstance(value, list) else value

    def edited(self) -> list[FieldPath]:
        return [path for path in self.before | self.leaves if self.strength(path) is Strength.EDITED]

    def writes(self, paths: list[FieldPath]) -> list[Write]:
        return [Write(self.id, path, self.leaves.get(path), path not in self.leaves) for path in paths]

    def place(self) -> Option:
        paths: list[FieldPath] = [(name,) for name in sorted(PLACE)]
        after, parent = self.version.previous(self.id), self.version.label(self.row.parent or "")
        where = f"after {self.version.label(after)}" if after else "first"
        if "x" not in self._derived and self.row.box:
            where = f"at {readable(self.row.box[0])}, {readable(self.row.box[1])}, {where}"
        return Option(f"in {parent}, {where}", (*self.writes(paths), Write(self.id, (AFTER,), after)))

    def shown(self, paths: list[FieldPath]) -> Any:
        def one(path: FieldPath) -> Any:
            value = self.leaves.get(path, self.meaning(path))
            named = value["id"] if is_alias(value) else value if path[-1].endswith("Id") or "bindings" in path else ""
            is_reference = isinstance(named, str) and named in self.version.rows
            return self.version.label(named) if is_reference else None if value is _ABSENT else readable(value)

        return one(paths[0]) if len(paths) == 1 else {name_of(path, self.version, self.id): one(path) for path in paths}


def name_of(path: FieldPath, version: Version, id: str) -> str:
    prefix, rest = split(path)
    if rest[0] == "valuesByMode" and (mode := _mode(version, id, rest[1])):
        return f"the value in {mode['name']}"
    inside = f" in {version.label(prefix[1].rpartition(';')[2])}" if prefix else ""
    return ".".join(rest).lstrip("$") + inside


def _mode(version: Version, variable: str, mode_id: str) -> Any:
    collection = version.rows.get(version.rows[variable].parent or "")
    modes = collection.props.get("modes", ()) if collection else ()
    return next((mode for mode in modes if mode["modeId"] == mode_id), None)


class RecordMerge:
    """Values that only make sense together, such as a text and its ranges, are merged as one unit."""

    def __init__(self, id: str, base: Version, ours: Version, theirs: Version) -> None:
        self.id, self._base = id, base
        self.ours, self.theirs = Edits(id, base, ours), Edits(id, base, theirs)
        self.conflicts: list[Conflict] = []
        mine, other = self.ours.leaves, self.theirs.leaves
        self._differing = {path: None for path in mine | other if mine.get(path, _ABSENT) != other.get(path, _ABSENT)}
        self._swapped = [split(path)[0] for path in self._differing if split(path)[1] == ("componentId",)]
        self._moved_apart = self._is_moved_apart()

    def row(self) -> Row:
        old = self._base.rows.get(self.id)
        detached = [each for each in (self.ours, self.theirs) if each.row.type != "INSTANCE"]
        if old and old.type == "INSTANCE" and detached and self._conflicts_with_detaching(detached):
            return detached[0].row._replace(order=self.ours.row.order, box=self.ours.row.box)
        units: dict[FieldPath, list[FieldPath]] = defaultdict(list)
        for path in self.ours.before | self.ours.leaves | self.theirs.leaves:
            units[self._unit(path)].append(path)
        writes = []
        for unit, paths in units.items():
            if not self._differing.keys().isdisjoint(paths):
                writes += self._merged(unit, sorted(paths))
        return written(self.ours.row, writes)

    def _is_moved_apart(self) -> bool:
        """Whether a side's x and y refer to another parent than the other's."""
        if (PARENT,) not in self._differing:
            return False
        movers = [each for each in (self.ours, self.theirs) if each.strength((PARENT,))]
        return len(movers) == 2 or any(movers[0].strength((name,)) > Strength.DERIVED for name in PLACE - {PARENT})

    def _unit(self, path: FieldPath) -> FieldPath:
        prefix, rest = split(path)
        name = rest[1] if rest[0] == "bindings" else rest[0]
        for swap in self._swapped:  # Overrides are by the layers of one component.
            if prefix and (not swap or prefix[1].startswith(f"{swap[1]};")):
                return (*swap, "componentId")
        if not prefix:
            if self._moved_apart and name in PLACE:
                return (PARENT,)
            bases = [each.row.props.get("constraintBase") for each in (self.ours, self.theirs)]
            if all(bases) and bases[0] != bases[1] and name in (*BOX_FIELDS, "constraintBase"):
                return ("x",)
            if name == "name" and self.ours.row.props.get("autoRename") and self.theirs.row.props.get("autoRename"):
                return ("characters",)
        name = _GOES_WITH.get(name, name)
        if name in STYLED["textStyleId"] and (*prefix, "textStyleId") in self._differing:
            name = "textStyleId"
        return path if len(rest) > 1 and rest[0] != "bindings" else (*prefix, name)

    def _merged(self, unit: FieldPath, paths: list[FieldPath]) -> list[Write]:
        """The writes that turn our values into the merged ones."""
        ours, theirs = self.ours, self.theirs
        if unit[0] in IMPORTED:
            is_theirs = unit[0] in ("storedText", "storedValues") and not ours.edited()
            return theirs.writes(paths) if is_theirs else []
        mine, other = (max(map(side.strength, paths)) for side in (ours, theirs))
        if mine != other:
            return theirs.writes(paths) if other > mine else []
        disputed = [
            path
            for path in paths
            if Strength.EDITED in (ours.strength(path), theirs.strength(path))
            and not alike(ours.meaning(path), theirs.meaning(path))
        ]
        if not disputed:  # Either will do, and the choice must not depend on which side is ours.
            return max(theirs.writes(paths), ours.writes(paths), key=repr)
        lists = [side.get(disputed[0], []) for side in (ours.before, ours.leaves, theirs.leaves)]
        are_lists = len(disputed) == 1 and all(isinstance(each, list) for each in lists)
        is_own = not split(unit)[0] and ours.row.type != "INSTANCE"  # Else a missing list is the component's.
        if are_lists and (is_own or disputed[0] in ours.before) and (both := combined(disputed[0][-1], *lists)):
            return [Write(self.id, disputed[0], both)]
        self._dispute(unit, paths, disputed)
        return []

    def _dispute(self, unit: FieldPath, paths: list[FieldPath], disputed: list[FieldPath]) -> None:
        sides = self.ours, self.theirs
        if unit == (PARENT,):
            self.conflicts.append(self.conflict("place", "parent", *(side.place() for side in sides)))
            return
        options = [Option(side.shown(disputed), tuple(side.writes(paths))) for side in sides]
        standing: Side | None = "ours"
        names = [name_of(unit, side.version, self.id) for side in sides]
        if unit[0] == "valuesByMode":
            modes = [_mode(side.version, self.id, unit[1]) for side in sides]
            if any(modes) and not all(modes):  # One side removed the mode, so the other's value needs it back.
                at, standing = (0 if modes[0] else 1), None
                mode = Write(sides[at].row.parent or "", (ADD_MODE,), modes[at])
                options[at], names[0] = options[at]._replace(writes=(mode, *options[at].writes)), names[at]
        self.conflicts.append(self.conflict("value", names[0], *options, standing=standing))

    def conflict(self, kind: Any, property: str, *options: Option, **more: Any) -> Conflict:
        name, type = self.ours.version.name(self.id), self.ours.row.type
        return Conflict(kind, self.id, name, type, property, options[0], options[1], **more)

    def _conflicts_with_detaching(self, detached: list[Edits]) -> bool:
        """A detached instance has layers of its own, which know nothing of the other side's edit. They are kept."""
        sides = self.ours, self.theirs
        layers = [[] if side.row.type == "INSTANCE" else side.version.children(self.id) for side in sides]
        if len(detached) == 2:
            if not set(layers[0]).isdisjoint(layers[1]):
                return False
        else:
            edited = (self.ours if detached[0] is self.theirs else self.theirs).edited()
            if all(path[0] not in (OVERRIDES, "propertyValues", "componentId") for path in edited):
                return False
        paths = [path for path in self._differing if path[0] not in IMPORTED]
        options = [
            Option("detached" if side in detached else "an edited instance", tuple(side.writes(paths)), tuple(removed))
            for side, removed in zip(sides, layers[::-1], strict=True)
        ]
        standing = None if len(detached) == 2 else "ours" if detached[0] is self.ours else "theirs"
        note = "it holds the layers of both" if standing is None else ""
        self.conflicts.append(self.conflict("deletion", TYPE[1:], *options, standing=standing, note=note))
        return True
