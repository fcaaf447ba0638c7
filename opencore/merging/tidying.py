"""Mends what two sound edits leave unsound together."""

from __future__ import annotations

from collections.abc import Container, Iterable

from opencore.document import Document, Record, value_of
from opencore.document.node_types import GROUPS


def remove_emptied(document: Document, ids: Iterable[str], spared: Container[str] = ()) -> None:
    """Groups and component sets go with their last child."""
    for id in ids:
        record = document.records.get(id)
        while record and record.type in GROUPS | {"COMPONENT_SET"} and not record.children and record.id not in spared:
            emptied, record = record, record.parent
            document.remove(emptied)


def complete_variables(document: Document, collection: Record) -> None:
    """One side's new variable has no value for the other's new mode. It gets its default, as any new mode does."""
    modes = [mode["modeId"] for mode in collection.props["modes"]]
    for variable in collection.children:
        values = value_of(variable.props, "valuesByMode")
        if values and values.keys() != set(modes):
            default = next((values[mode] for mode in modes if mode in values), next(iter(values.values())))
            document.set(variable, {"valuesByMode": {mode: values.get(mode, default) for mode in modes}})


def join_hidden_pages(document: Document) -> None:
    pages = sorted((page for page in document.root.children if page.props.get("internal")), key=lambda page: page.id)
    for page in pages[1:]:
        for child in list(page.children):
            document.move(child, pages[0])
        document.remove(page)
