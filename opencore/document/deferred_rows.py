"""The rows of a version of a large file. Versions share a source, and what they all take from it is never compared."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from opencore.document.deferred import Place, RecordSource
from opencore.document.record import Row


@dataclass(eq=False, repr=False)
class DeferredRows(Mapping[str, Row]):
    places: Mapping[str, Place]
    """Of all records."""
    own: dict[str, Row]
    """Those whose content may not be the source's. The others are read from it when they are asked for."""
    source: RecordSource

    def __getitem__(self, id: str) -> Row:
        return self.own.get(id) or Row(*self.places[id][1:], *self.source.content(id))

    def __setitem__(self, id: str, row: Row) -> None:
        """The record must keep its place."""
        self.own[id] = row

    def __contains__(self, id: object) -> bool:
        return id in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)

    def copy(self) -> DeferredRows:
        return replace(self, own=dict(self.own))


def possibly_changed(rows: Mapping[str, Row], base: Mapping[str, Row]) -> Iterable[tuple[str, Row]]:
    """The items of `rows`, less those that are known to be the same in `base` without reading them."""
    if not (isinstance(rows, DeferredRows) and isinstance(base, DeferredRows) and rows.source is base.source):
        return rows.items()
    own, old = rows.own.keys() | base.own.keys(), base.places.get
    return [(id, rows[id]) for id, place in rows.places.items() if id in own or place != old(id)]


def parents_in(rows: Mapping[str, Row]) -> Iterable[tuple[str, str | None]]:
    """Each id with its parent's. It reads no content."""
    if isinstance(rows, DeferredRows):
        return ((id, place[2]) for id, place in rows.places.items())
    return ((id, row[1]) for id, row in rows.items())
