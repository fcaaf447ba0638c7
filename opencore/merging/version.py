"""One of the three versions of a document that a merge compares."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from opencore.document import DeferredRows, Props, Row
from opencore.document.change import record_name
from opencore.document.deferred_rows import parents_in, possibly_changed
from opencore.figma.authored import IMPORTED, derived

Rows = Mapping[str, Row]


class Version:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows.copy() if isinstance(rows, DeferredRows) else dict(rows)
        self.rewritten: set[str] = set()

    def rewrite(self, id: str, props: Props) -> None:
        """Say the same thing in another way."""
        if props != self.rows[id].props:
            self.rows[id] = self.rows[id]._replace(props=props)
            self.rewritten.add(id)

    @cached_property
    def _children(self) -> dict[str | None, list[str]]:
        children = defaultdict(list)
        for id, parent in parents_in(self.rows):
            children[parent].append(id)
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
        get, rows = base.rows.get, possibly_changed(self.rows, base.rows)
        ids = [id for id, row in rows if (old := get(id)) != row and not (old and _same(old, row))]
        return ids + sorted(set(base.rows).difference(self.rows))

    def derived(self, id: str) -> set[str]:
        """The properties whose stored values follow from others."""
        return derived(self.rows[id], self.rows.get)


def _same(old: Row, new: Row) -> bool:
    if old[:2] != new[:2]:
        return False
    if old.props == new.props:
        return True
    return all(
        old.props.get(name, ...) == new.props.get(name, ...) for name in (old.props | new.props).keys() - IMPORTED
    )
