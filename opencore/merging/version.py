"""One of the three versions of a document that a merge compares."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from opencore.document import STYLE_TYPES, Props, Row
from opencore.document.change import record_name
from opencore.document.layering import FONT_FIELDS
from opencore.document.node_types import GROUPS, SCENE
from opencore.document.variables import STYLED
from opencore.layout.sizing import fills, hugs, in_flow

IMPORTED = frozenset({"storedText", "storedValues", "storedBoxes", "foreign"})
"""What a format keeps for itself. It differs between any two saves of a `.fig`, and is nobody's edit."""


class Version:
    def __init__(self, rows: Mapping[str, Row]) -> None:
        self.rows = dict(rows)
        self.rewritten: set[str] = set()

    def rewrite(self, id: str, props: Props) -> None:
        """Say the same thing in another way."""
        if props != self.rows[id].props:
            self.rows[id] = self.rows[id]._replace(props=props)
            self.rewritten.add(id)

    @cached_property
    def _children(self) -> dict[str | None, list[str]]:
        children = defaultdict(list)
        for id, row in self.rows.items():
            children[row[1]].append(id)
        return children

    def children(self, id: str) -> list[str]:
        return sorted(self._children.get(id, ()), key=lambda child: (self.rows[child].order, child))

    def lineage(self, id: str | None) -> Iterator[str]:
        """The record and those around it."""
        seen = set()
        while id is not None and id in self.rows and id not in seen:
            seen.add(id)
            yield id
            id = self.rows[id].parent

    def subtree(self, id: str) -> list[str]:
        found = [id]
        for each in found:
            found += self._children.get(each, ())
        return found

    def previous(self, id: str) -> str | None:
        siblings = self.children(self.rows[id].parent or "")
        return siblings[at - 1] if (at := siblings.index(id)) else None

    def name(self, id: str) -> str:
        return record_name(self.rows[id], self.rows.get) if id in self.rows else id

    def label(self, id: str) -> str:
        return f"{json.dumps(self.name(id), ensure_ascii=False)} ({id})"

    def differing_from(self, base: Version) -> list[str]:
        """The records that were created, deleted or edited. A place among siblings does not count."""
        get = base.rows.get
        ids = [id for id, row in self.rows.items() if (old := get(id)) != row and not (old and _same(old, row))]
        return ids + sorted(base.rows.keys() - self.rows.keys())

    def derived(self, id: str) -> set[str]:
        """The properties whose stored values follow from others. A `.fig` spells them out, and edits pin them."""
        row = self.rows[id]
        names = {*IMPORTED, "constraintBase", *supplied(row.props)}
        if row.props.get("autoRename"):
            names.add("name")
        if row.type in SCENE:
            main = self.rows.get(row.props.get("componentId", ""))
            values = row.props if main is None else {k: v for k, v in main.props.items() if k in _SIZING} | row.props
            parent = self.rows.get(row.parent or "")
            flows = parent is not None and in_flow(values | {"visible": True}, parent.props)
            filling = fills(values, parent.props["layoutMode"]) if parent and flows else (False, False)
            for name, hugging, fill in zip(("width", "height"), hugs(row.type, values), filling, strict=True):
                names.update([name] if hugging or fill or row.type in GROUPS else ())
            names.update(("x", "y") if flows else ())
        return names


_SIZING = ("layoutMode", "primaryAxisSizingMode", "counterAxisSizingMode")


def supplied(props: Props) -> set[str]:
    """The properties that a style or a variable gives."""
    bound = {"fontName" if field in FONT_FIELDS else field for field in props.get("bindings", ())}
    return bound.union(*(STYLED[key] for key in STYLE_TYPES if props.get(key)))


def _same(old: Row, new: Row) -> bool:
    if old[:2] != new[:2]:
        return False
    if old.props == new.props:
        return True
    return all(
        old.props.get(name, ...) == new.props.get(name, ...) for name in (old.props | new.props).keys() - IMPORTED
    )
