"""Takes one side's changes apart, so that some can be merged now and the rest later."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from opencore.document import Row, references
from opencore.document.node_types import GROUPS
from opencore.merging.conflict import Conflict, Write
from opencore.merging.leaves import leaves_of, written
from opencore.merging.version import Rows, Version

_LISTS = ("PAGE", "VARIABLE_COLLECTION")
"""A new one can come with only some of its content."""


def with_dependencies(base: Rows, side: Rows, ids: Iterable[str]) -> set[str]:
    """These changed records, and the other changes without which they make no sense."""
    old, new = Version(base), Version(side)
    changed = {id for id in base.keys() | side.keys() if (base.get(id) or ())[:4] != (side.get(id) or ())[:4]}
    created, deleted = changed - base.keys(), changed - side.keys()
    users: dict[str, list[str]] = defaultdict(list)
    for id in changed & base.keys():
        for used in references(base[id].props):
            users[used].append(id)
    taken, holders, pending = set(), set(), list(ids)
    while pending:
        if (id := pending.pop()) in taken or id not in changed:
            continue
        taken.add(id)
        if id in deleted:
            pending += [*old.children(id), *users[id], *({base[id].parent} & deleted)]  # type: ignore[list-item]
            continue
        row, was = side[id], base.get(id)
        pending += created.intersection(references(row.props))
        if row.parent in created and side[row.parent].type in _LISTS:
            holders.add(row.parent)
        elif row.parent and (row.parent in created or side[row.parent].type in GROUPS or row.type == "VARIABLE"):
            pending.append(row.parent)
        if was and was.parent != row.parent:  # Else it might end up inside itself.
            pending += [each for each in new.lineage(id) if each not in base or base[each].parent != side[each].parent]
        if was and was.type != row.type:
            pending += old.children(id)
        if row.parent and row.parent in base and base[row.parent].type != side[row.parent].type:
            pending.append(row.parent)
        if was and was.parent in deleted:
            pending.append(was.parent)
        if not was or was.type != row.type or row.type in GROUPS or was.props.get("modes") != row.props.get("modes"):
            pending += new.children(id)
    return taken | holders


def disputed_base(conflicts: Iterable[Conflict], base: Rows, ours: Rows) -> dict[str, Row | None]:
    """Where a base that has moved on to `ours` must stay as it was, for these conflicts to arise again."""
    old, new = Version(base), Version(ours)
    rows: dict[str, Row | None] = {}
    for conflict in conflicts:
        id = conflict.id
        if conflict.kind == "deletion" or id not in base or id not in ours:
            rows |= {each: base.get(each) for each in (*old.subtree(id), *new.subtree(id))}
            continue
        leaves = leaves_of(base[id])
        paths = (write.path for write in conflict.theirs.writes if write.id == id)
        row = written(
            rows.get(id) or ours[id], [Write(id, path, leaves.get(path), path not in leaves) for path in paths]
        )
        rows[id] = row._replace(box=base[id].box, order=base[id].order if conflict.kind == "place" else row.order)
    return rows
