"""Finds components, styles and variables by name, without a look at all the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opencore.document.node_types import ASSETS, COMPONENTS
from opencore.document.properties import value_of
from opencore.document.record import Record

if TYPE_CHECKING:
    from opencore.document.document import Document

NAMED = ASSETS | COMPONENTS
_MOST_SLASHES = 32


def _key(name: str) -> str:
    return name.casefold().strip()


def named(document: Document, name: str) -> list[Record]:
    """Those that have this name in any letter case, or its part after a slash, as in `Collection/name`."""
    root, records = document.root, document.records
    if root.names is None:
        root.names = {}
        components = [records[id] for id in document.components]
        for record in (*document.assets.subtree(), *components, *filter(None, (each.parent for each in components))):
            if record.type in NAMED:
                note(document, record)
    keys = {_key(name.split("/", count)[-1]) for count in range(min(name.count("/"), _MOST_SLASHES) + 1)}
    found = (records.get(id) for id in sorted({id for key in keys for id in root.names.get(key, ())}))
    return [each for each in found if each and each.type in NAMED and _key(value_of(each.props, "name")) in keys]


def note(document: Document, record: Record) -> None:
    """After any write. Entries for old names stay, and `named` passes over them."""
    if (index := document.root.names) is not None:
        index.setdefault(_key(value_of(record.props, "name")), set()).add(record.id)
