"""The rows of the layers panel."""

from __future__ import annotations

from collections.abc import Collection
from itertools import islice
from typing import Any

from opencore.document import Document, Record, value_of
from opencore.document.node_types import COMPONENTS, SCENE, SECTIONS

_MOST_MATCHES = 500
_PARENTS = {"FRAME", "COMPONENT", "GROUP", *SECTIONS, "BOOLEAN_OPERATION"}


def tree(document: Document, page: Record, expanded: Collection[str]) -> list[dict[str, Any]]:
    rows, pending = [], [(each, 0, False) for each in reversed(_listed(document, page))]
    while pending:
        record, depth, in_hidden = pending.pop()
        row = _row(document, record) | {"depth": depth, "parent": bool(document.children(record))}
        dimmed = in_hidden or not row["visible"]
        rows.append(row | {"dimmed": dimmed})
        if record.id in expanded:
            pending += ((each, depth + 1, dimmed) for each in reversed(_listed(document, record)))
    return rows


def matches(document: Document, page: Record, query: str) -> list[dict[str, Any]]:
    """The first layers whose name or text holds the query, in any case."""
    wanted = query.casefold()
    found = (
        record
        for record in islice(document.walk(page), 1, None)
        if any(wanted in document.values(record).get(name, "").casefold() for name in ("name", "characters"))
    )
    return [
        _row(document, each) | {"depth": 0, "parent": False, "path": _path(document, each)}
        for each in islice(found, _MOST_MATCHES)
    ]


def _path(document: Document, record: Record) -> list[str]:
    """The names of the layers around it, outermost first."""
    return [document.values(each).get("name", "") for each in record.ancestors() if each.type in SCENE][::-1]


def _listed(document: Document, parent: Record) -> list[Record]:
    """Front first, but an auto-layout's children in reading order, as in Figma."""
    in_flow = value_of(document.values(parent), "layoutMode") != "NONE"
    return document.children(parent)[:: 1 if in_flow else -1]


def _row(document: Document, record: Record) -> dict[str, Any]:
    values = document.values(record)
    return {
        "id": record.id,
        "name": values.get("name", ""),
        "type": record.type,
        "layout": value_of(values, "layoutMode"),
        "image": any(paint["type"] == "IMAGE" for paint in values.get("fills", ())),
        "component": record.source is not None or record.type in COMPONENTS | {"INSTANCE"},
        "takesChildren": record.type == "SLOT" or (record.type in _PARENTS and record.source is None),
        "visible": value_of(values, "visible"),
        "locked": value_of(values, "locked"),
    }
