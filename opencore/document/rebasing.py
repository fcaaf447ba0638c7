"""Applies a change to a document that has moved on since the change was made."""

from __future__ import annotations

from collections.abc import Callable

from opencore.document.change import Change
from opencore.document.document import Document
from opencore.document.extent import check_no_cycle
from opencore.document.invariants import structure_problems
from opencore.document.record import Row
from opencore.document.references import references
from opencore.errors import ToolError

RowOf = Callable[[str], Row | None]


def rebase(document: Document, change: Change, original: RowOf) -> list[str]:
    """Apply `change`, which was made against the `original` rows, and return the conflicts.

    Where there are any, roll the savepoint back: some show only once the change is applied.
    """
    if conflicts := change.conflicts(document.row) or _loose_ends(document, change, original):
        return conflicts
    document.apply(change, relayout=True)
    try:
        for record in filter(None, map(document.records.get, change.edits)):
            if record.parent is not None:
                check_no_cycle(document, record.parent, [record])
    except ToolError as error:
        return [str(error)]
    return list(structure_problems(document))


def _loose_ends(document: Document, change: Change, original: RowOf) -> list[str]:
    """Where one side deleted what the other side now builds on."""
    deleted, created, problems = set(change.deleted), set(change.created), []
    parents: dict[str, str | None] = {}
    for id, edit in change.edits.items():
        exists = id in created or id in document.records
        if exists and edit.after is not None and (row := edit.applied_to(document.row(id))):
            parents[id] = row.parent
            needed = {row.parent, edit.after.get("componentId"), *filter(original, references(edit.after))}
            missing = sorted(each for each in needed if each and each not in document.records and each not in created)
            problems += [f'"{edit.name}" needs {each}, which was deleted' for each in missing]
    for id in deleted & document.records.keys():
        record = document.records[id]
        children = record.children if record.type != "INSTANCE" else []
        dependants = [each.id for each in children if parents.get(each.id, id) == id]
        dependants += [each.id for each in document.users(id) if not _names(original(each.id), id)]
        if not deleted.issuperset(dependants):
            problems.append(f'"{change.edits[id].name}" ({id}) has new content or new users')
    for id in parents:
        chain, at = set(), id
        while at and at not in chain:
            chain.add(at)
            row = document.row(at)
            at = parents.get(at, row and row.parent) or ""
        if at:
            return [*problems, f"{id} would be inside itself"]
    return problems


def _names(row: Row | None, id: str) -> bool:
    return row is not None and id in references(row.props)
