"""The `check` of each node in a `.json`, which tells whether its stored box still holds.

It covers all that the box follows from. So a node is laid out again after an edit by hand, and also where git has
merged, as text, two changes that were never laid out together.
"""

from __future__ import annotations

import re
from zlib import crc32

import orjson

from opencore.document import PROPERTIES, Document, Invalidates, Props, Record, references
from opencore.document.invalidation import modes_above
from opencore.document.node_types import ASSETS, GROUPS, SCENE

_SPELLING = re.compile(rb"(?:-(?=0\.0[,\]}])|\.0(?=[,\]}]))")
"""`16.0` is `16`, and `-0.0` is `0`."""
_OF_CHILDREN = (
    *("visible", "layoutGrow", "layoutAlign", "layoutPositioning", "gridAnchor", "gridRowSpan", "gridColumnSpan"),
    *("minWidth", "maxWidth", "minHeight", "maxHeight", "linear", "isMask"),
)
_SIZING = ("textAutoResize", "layoutMode", "primaryAxisSizingMode", "counterAxisSizingMode")
_PLACING = frozenset(name for name, each in PROPERTIES.items() if each.invalidates > Invalidates.NOTHING)


def _digest(value: object) -> int:
    return crc32(_SPELLING.sub(b"", orjson.dumps(value, option=orjson.OPT_SORT_KEYS)))


class Checksums:
    def __init__(self, document: Document) -> None:
        self._records = document.records
        self._shared: dict[str, int | None] = {}

    def of(self, record: Record) -> str | None:
        if record.type not in SCENE and record.type not in ASSETS:
            return None
        props = record.props
        basis: list[object] = [record.type, props | {"name": ""}, record.box]
        if record.type == "INSTANCE":
            basis += [[each.id, each.props] for holder in record.contents for each in holder.subtree()]
        elif record.type in GROUPS or "layoutMode" in props:
            basis.append([_as_child(child) for child in record.children])
        if "constraintBase" in props:
            frame = next((each for each in record.ancestors() if each.type not in GROUPS), record)
            basis.append(frame.box and frame.box[2:])
        if record.type in SCENE and self._follows_what_it_uses(record) and (used := self._used_by(props)):
            basis += [used, modes_above(record)]
        return f"{_digest(basis):08x}"

    def _follows_what_it_uses(self, record: Record) -> bool:
        """Other boxes inside an instance are not stored."""
        main = self._records.get(record.props.get("componentId", ""))
        return main is None or "layoutMode" in main.props or not {"bindings", "storedBoxes"}.isdisjoint(record.props)

    def _used_by(self, props: Props) -> list[int]:
        return sorted({digest for id in references(props) if (digest := self._of_shared(id)) is not None})

    def _of_shared(self, id: str) -> int | None:
        """Of what a component, a text style or a variable brings to layout."""
        if id not in self._shared:
            self._shared[id] = None  # Ends a cycle.
            record = self._records.get(id)
            if record and (record.type in ("COMPONENT", "TEXT_STYLE") or "resolvedType" in record.props):
                parts = [
                    [{name: each.props[name] for name in _PLACING.intersection(each.props)}, self._used_by(each.props)]
                    for each in record.subtree()
                ]
                modes = record.parent.props.get("modes", ()) if record.parent else ()
                self._shared[id] = _digest([parts, [mode["modeId"] for mode in modes]])
        return self._shared[id]


def _as_child(child: Record) -> list[object]:
    return [child.id, child.box, *map(child.props.get, _OF_CHILDREN + _SIZING)]
