"""The in-memory form of one node, variable, collection or style."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from opencore.geometry.matrix import Box

if TYPE_CHECKING:
    from opencore.document.instances import Scope

Props = dict[str, Any]
"""Sparse properties by camelCase name. The values are JSON-shaped and never edited in place."""


class Row(NamedTuple):
    """All that is stored of a record."""

    type: str
    parent: str | None
    order: float
    props: Props
    box: Box | None


class Record:
    """Read its fields freely, and write only through `Document`."""

    __slots__ = (
        "box",
        "children",
        "contents",
        "id",
        "inner",
        "order",
        "outer",
        "painted",
        "parent",
        "props",
        "source",
        "stamp",
        "type",
        "values",
    )

    def __init__(self, id: str, type: str, order: float, props: Props, box: Box | None) -> None:
        self.id = id
        self.type = type
        self.parent: Record | None = None
        self.order = order
        self.props = props
        """Authored values. Inside an instance: the source's, with overrides applied."""
        self.box = box
        """Computed origin and size, relative to the parent. `Document.box` settles it first."""
        self.children: list[Record] = []
        """Back to front. `Document.children` also expands instances."""
        self.contents: tuple[Record, ...] = ()
        """On a stored instance: the holders of its slots' content."""
        self.values: Props | None = None
        """Cache of `Document.values`."""
        self.painted: Box | None = None
        """Cache of `opencore.scene.culling.extent`."""
        self.stamp: object | None = None
        """Set by whoever caches what it draws, and cleared when that or anything inside it may have changed."""
        self.source: Record | None = None
        """Inside an instance: the stored record that this one mirrors."""
        self.outer: Scope | None = None
        """Inside an instance: the nearest instance around it."""
        self.inner: Scope | None = None
        """On an instance: its expansion, once asked for."""

    def row(self) -> Row:
        return Row(self.type, self.parent.id if self.parent else None, self.order, self.props, self.box)

    def ancestors(self) -> Iterator[Record]:
        record = self.parent
        while record is not None:
            yield record
            record = record.parent

    def repaint(self) -> None:
        """Forget where it paints, and so where its ancestors do."""
        record: Record | None = self
        while record is not None:
            record.painted = record.stamp = None
            record = record.parent

    def stored_children(self) -> Sequence[Record]:
        return self.contents if self.type == "INSTANCE" else self.children

    def subtree(self) -> Iterator[Record]:
        """This record and its stored descendants, parents first."""
        stack = [self]
        while stack:
            record = stack.pop()
            yield record
            stack.extend(reversed(record.stored_children()))

    def __repr__(self) -> str:
        return f"<{self.type} {self.id}>"


def sibling_order(record: Record) -> tuple[float, str]:
    return (record.order, record.id)
