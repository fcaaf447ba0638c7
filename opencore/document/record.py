"""The in-memory form of one node, variable, collection or style."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from opencore.geometry.matrix import Box

if TYPE_CHECKING:
    from opencore.document.instances import Scope

T = TypeVar("T")
Props = dict[str, Any]
"""Sparse properties by camelCase name. The values are JSON-shaped and never edited in place."""


class Row(NamedTuple):
    """All that is stored of a record."""

    type: str
    parent: str | None
    order: float
    props: Props
    box: Box | None


@dataclass(slots=True, eq=False, repr=False)
class Settled:
    """What layout knows of the first children of a frame or a page, for as long as they are untouched."""

    values: Props
    size: tuple[float, float] | None = None
    """At which they were last placed."""
    runs: list[Any] = field(default_factory=list)
    free: list[int] = field(default_factory=list)
    """The indexes of those that are out of the flow."""
    tallies: dict[str, tuple[object, list[Any]]] = field(default_factory=dict)
    rows: Any = None
    """A grid's tracks, for `layout/alone`."""

    def tally(self, name: str, basis: object) -> list[Any]:
        """A list to extend with one entry for each child. It starts empty again when the `basis` is another."""
        if name not in self.tallies or self.tallies[name][0] != basis:
            self.tallies[name] = basis, []
        return self.tallies[name][1]

    def forget_from(self, child: Record, siblings: list[Record]) -> None:
        count = len(self.runs)
        for _, entries in self.tallies.values():
            count = max(count, len(entries))
        if count and (count > len(siblings) or siblings[count - 1].order >= child.order):
            self.keep_placed(index := index_in_parent(child))
            for _, entries in self.tallies.values():
                del entries[index:]

    def keep_placed(self, count: int) -> None:
        del self.runs[count:], self.free[bisect_left(self.free, count) :]


class Record:
    """Read its fields freely, and write only through `Document`."""

    __slots__ = (
        "box",
        "children",
        "contents",
        "id",
        "inner",
        "memo",
        "names",
        "order",
        "outer",
        "painted",
        "parent",
        "props",
        "settled",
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
        self.memo: dict[Hashable, Any] | None = None
        """Cache of `remembered`."""
        self.settled: Settled | None = None
        self.names: dict[str, set[str]] | None = None
        """On the root: cache of `names.named`."""
        self.source: Record | None = None
        """Inside an instance: the stored record that this one mirrors."""
        self.outer: Scope | None = None
        """Inside an instance: the nearest instance around it."""
        self.inner: Scope | None = None
        """On an instance: its expansion, once asked for."""

    def row(self) -> Row:
        fields = (self.type, self.parent.id if self.parent else None, self.order, self.props, self.box)
        return tuple.__new__(Row, fields)  # Half the cost of `Row(...)`.

    def ancestors(self) -> Iterator[Record]:
        record = self.parent
        while record is not None:
            yield record
            record = record.parent

    def tree_order(self) -> list[tuple[float, str]]:
        """A sort key that lists records as a walk of the tree does, back to front."""
        return [sibling_order(each) for each in (self, *self.ancestors())][::-1]

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What follows from this record and those inside it, computed again only after one of them has changed."""
        if self.memo is None or key not in self.memo:
            computed = compute()  # It may settle layout, which clears the memo.
            self.memo = {**(self.memo or {}), key: computed}
        value: T = self.memo[key]
        return value

    def repaint(self) -> None:
        """Forget where it paints and how its parent placed it, and the same of its ancestors."""
        record = self
        while True:
            record.painted = record.stamp = record.memo = None
            if (parent := record.parent) is None:
                return
            if parent.settled is not None:
                parent.settled.forget_from(record, parent.children)
            record = parent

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


def index_in_parent(record: Record) -> int:
    assert record.parent is not None
    return bisect_left(record.parent.children, (record.order, record.id), key=sibling_order)
