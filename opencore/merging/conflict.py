"""A conflict, with all that it takes to resolve it either way."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple
from zlib import crc32

Side = Literal["ours", "theirs"]
FieldPath = tuple[str, ...]
"""Leads to one value in a record: a property's name, and keys inside it."""

AFTER = "$after"
"""The path of a write that puts a record after a sibling, or with None first."""
ADD_MODE = "$addMode"
UNMODELLED = "$unmodelled"
"""The path of a write that cannot be made, since only a format's kept source has the value."""

_LONGEST_VALUE = 200


class Write(NamedTuple):
    id: str
    path: FieldPath
    value: Any = None
    erases: bool = False


class Option(NamedTuple):
    """One side of a conflict."""

    value: Any
    """For people. It is a phrase, unless the conflict is over a value."""
    writes: tuple[Write, ...] = ()
    removes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Conflict:
    kind: Literal["value", "place", "deletion"]
    id: str
    """The record that it is about."""
    name: str
    type: str
    property: str
    ours: Option
    theirs: Option
    standing: Side | None = "ours"
    """The side that the merged document shows. None where it shows something that holds both."""
    note: str = ""
    key: str = field(default="", compare=False)
    """Names it for as long as both sides stay as they are."""

    def __post_init__(self) -> None:
        if not self.key:
            values = [] if self.kind == "deletion" else [self.ours.value, self.theirs.value]
            basis = json.dumps([self.id, self.property, *values], sort_keys=True)
            object.__setattr__(self, "key", f"c{crc32(basis.encode()):08x}")

    @classmethod
    def over_unmodelled(cls, id: str, name: str, type: str, field: str) -> Conflict:
        sides = Option("changed"), Option("changed otherwise", (Write(id, (UNMODELLED,)),))
        note = "OpenCore does not model it, so take ours, and repeat their change in the app that made it"
        return cls("value", id, name, type, field, *sides, note=note)

    def option(self, side: Side) -> Option:
        return self.ours if side == "ours" else self.theirs

    def describe(self, ours: str = "ours", theirs: str = "theirs") -> str:
        """One sentence, with these words for the sides."""
        first, second = (self._shown(each.value) for each in (self.ours, self.theirs))
        subject = f"{self.property} of " if self.kind == "value" else ""
        label = f"{json.dumps(self.name, ensure_ascii=False)} ({self.id})"
        return f"{subject}{label} is {first} in {ours}, and {second} in {theirs}{self.note and f': {self.note}'}"

    def _shown(self, value: Any) -> str:
        text = json.dumps(value, ensure_ascii=False) if self.kind == "value" else str(value)
        return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"

    def to_json(self) -> dict[str, Any]:
        facts = {key: getattr(self, key) for key in ("key", "kind", "id", "name", "type", "property")}
        return facts | {"ours": self.ours.value, "theirs": self.theirs.value, "message": self.describe()}
