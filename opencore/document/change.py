"""The one change value, behind rollback, undo, dry runs, diffs and proposals."""

from __future__ import annotations

from binascii import a2b_base64
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from math import isclose
from typing import Any, NamedTuple

from opencore.document.properties import DEFAULTS, PROPERTIES
from opencore.document.record import Props, Row
from opencore.frozen import Frozen
from opencore.geometry.packed_network import unpack_network

PARENT, ORDER, BOX, TYPE = "$parent", "$order", "$box", "$type"
COMPUTED = frozenset({BOX, "storedBoxes", "standIns"})
_UNREPORTED = COMPUTED | {"constraintBase", "packedNetwork", "storedText", "storedValues", "foreign"}
_OF_INSTANCES = ("overridesByPath", "propertyValues")
_BOX_FIELDS = ("x", "y", "width", "height")
_BOX_NOISE = 1e-3
"""A `.fig` rounds places to 32 bits, which moves the edges of a group by less than this."""


class Edit(NamedTuple):
    """The fields of one record that differ. A side is None where the record does not exist."""

    type: str
    name: str
    before: Props | None
    after: Props | None

    def fields(self) -> set[str]:
        return {*(self.before or ()), *(self.after or ())}

    def shown(self) -> dict[str, tuple[Any, Any]]:
        """Before and after of each field that a user would say has changed. Places and sizes are those on screen."""
        fields = self.fields()
        names = fields - _UNREPORTED | ({"network"} if "packedNetwork" in fields else set())
        if self.before is None or self.after is None or not names:
            return {}
        sides = {name: (self._value(self.before, name), self._value(self.after, name)) for name in sorted(names)}
        old, new = self.before.get(BOX), self.after.get(BOX)
        for index, name in enumerate(_BOX_FIELDS):
            is_authored = sides.pop(name, None) is not None
            if (
                old
                and new
                and (is_authored or name in ("width", "height"))
                and abs(old[index] - new[index]) > _BOX_NOISE
            ):
                sides[name] = (old[index], new[index])
        return {name: pair for name, pair in sides.items() if pair[0] != pair[1]}

    def _value(self, side: Props, name: str) -> Any:
        if name == "network" and (packed := side.get("packedNetwork")):
            return unpack_network(a2b_base64(packed))
        is_inherited = self.type == "INSTANCE" and name in PROPERTIES and PROPERTIES[name].inherited
        default = DEFAULTS.get(name)
        return side.get(name, "(as the component)" if is_inherited and name not in _OF_INSTANCES else default)

    def applied_to(self, row: Row | None) -> Row | None:
        if self.after is None:
            return None
        fields = flatten(row) if row and self.before is not None else {}
        for name in self.before or ():
            fields.pop(name, None)
        fields.update(self.after)
        box = fields.pop(BOX, None)
        return Row(fields.pop(TYPE), fields.pop(PARENT), fields.pop(ORDER), fields, box and tuple(box))


def flatten(row: Row) -> Props:
    fields = row.props.copy()
    fields[TYPE], fields[PARENT], fields[ORDER], _, fields[BOX] = row
    return fields


class Change(Frozen):
    edits: Mapping[str, Edit] = field(default_factory=dict)

    @classmethod
    def between(
        cls, pairs: Iterable[tuple[str, Row | None, Row | None]], row_of: Callable[[str], Row | None] = lambda id: None
    ) -> Change:
        """From (id, row before, row after). `row_of` finds the components that instances are named after."""
        edits = {}
        for id, old, new in pairs:
            row = new or old
            if row is None or old == new:
                continue
            before, after = old and flatten(old), new and flatten(new)
            if before and after:
                before, after = _differing(before, after), _differing(after, before)
            edits[id] = tuple.__new__(Edit, (row.type, record_name(row, row_of), before, after))
        return cls(edits)

    def __bool__(self) -> bool:
        return bool(self.edits)

    def inverted(self) -> Change:
        return Change({id: Edit(e.type, e.name, e.after, e.before) for id, e in self.edits.items()})

    @property
    def created(self) -> list[str]:
        return [id for id, edit in self.edits.items() if edit.before is None]

    @property
    def deleted(self) -> list[str]:
        return [id for id, edit in self.edits.items() if edit.after is None]

    @property
    def changed(self) -> list[str]:
        """Records whose authored values differ. Those that layout merely moved are left out."""
        return [id for id, edit in self.edits.items() if edit.before is not None and edit.shown()]

    def counts(self) -> dict[str, int]:
        return {"created": len(self.created), "changed": len(self.changed), "deleted": len(self.deleted)}

    def describe(self) -> list[dict[str, Any]]:
        """One entry for each created, changed or deleted record, for people and models."""
        entries = []
        for action, ids in (("created", self.created), ("changed", self.changed), ("deleted", self.deleted)):
            for id in ids:
                edit = self.edits[id]
                entry: dict[str, Any] = {"id": id, "name": edit.name, "type": edit.type, "action": action}
                if edit.before is None or edit.after is None:
                    entry["parent"] = (edit.before or edit.after or {})[PARENT]
                else:
                    entry["properties"] = {
                        name.lstrip("$"): {"before": old, "after": new} for name, (old, new) in edit.shown().items()
                    }
                entries.append(entry)
        return entries

    def conflicts(self, row_of: Callable[[str], Row | None]) -> list[str]:
        """Why this change does not fit the rows as they now are. Geometry is no reason."""
        problems = []
        for id, edit in self.edits.items():
            row, label = row_of(id), f'"{edit.name}" ({id})'
            if edit.before is None:
                if row is not None:
                    problems.append(f"the id of {label} is taken")
            elif row is None:
                if edit.after is not None and not edit.fields() <= COMPUTED:
                    problems.append(f"{label} was deleted")
            else:
                now = flatten(row)
                names = edit.fields() | (now.keys() if edit.after is None else set())
                sides = [edit.before] if edit.after is None else [edit.before, edit.after]
                names -= _UNREPORTED | {ORDER} if edit.after is None else COMPUTED
                stale = [n for n in sorted(names) if not any(alike(now.get(n), s.get(n)) for s in sides)]
                if stale:
                    problems.append(f"{', '.join(n.lstrip('$') for n in stale)} of {label} changed")
        return problems


def alike(one: Any, other: Any) -> bool:
    """Equal, but for the precision that a number loses in a `.fig`."""
    if one == other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(alike(item, other[key]) for key, item in one.items())
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(alike, one, other))
    are_numbers = isinstance(one, int | float) and isinstance(other, int | float)
    return are_numbers and isclose(one, other, rel_tol=1e-6, abs_tol=1e-6)


def _differing(side: Props, other: Props) -> Props:
    return {name: value for name, value in side.items() if name not in other or other[name] != value}


def record_name(row: Row, row_of: Callable[[str], Row | None]) -> str:
    if row.type == "INSTANCE" and "name" not in row.props and (main := row_of(row.props.get("componentId", ""))):
        parent = row_of(main.parent or "")
        row = parent if parent and parent.type == "COMPONENT_SET" else main
    return str(row.props.get("name", ""))
