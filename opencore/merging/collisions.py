"""Gives new ids to what their side made under ids that our side has used for something else."""

from __future__ import annotations

import re
from collections import defaultdict

from opencore.document import Row
from opencore.document.deferred_rows import possibly_changed
from opencore.document.ids import LIBRARY_PREFIXES, RANDOM_PREFIXES, IdAllocator
from opencore.document.node_types import COMPONENTS, ID_PREFIXES
from opencore.document.renaming import Renaming
from opencore.figma.authored import IMPORTED
from opencore.merging.version import Rows

_PREFIX = re.compile(r"(\d+):\d+$")


def without_collisions(base: Rows, ours: Rows, theirs: Rows) -> tuple[Rows, dict[str, str]]:
    """Their rows, and the new ids of records by their old ones."""
    allocator, changed = IdAllocator(next_prefix=2), dict(possibly_changed(theirs, base))
    ids = {id: allocator.allocate(ID_PREFIXES.get(theirs[id].type, ""), ours) for id in _colliding(base, ours, changed)}
    modes, keys = {}, {}
    for id, row in changed.items():
        if (row.type == "VARIABLE_COLLECTION" or row.type in COMPONENTS) and id in base and id in ours:
            for mode in _colliding_parts(*(_modes(each[id]) for each in (base, ours, theirs))):
                modes[mode] = allocator.allocate()
            for suffix in _colliding_parts(*(_property_names(each[id]) for each in (base, ours, theirs))):
                name = _property_names(row)[suffix]
                keys[f"{name}#{suffix}"] = f"{name}#{allocator.allocate()}"
    if not (ids or modes or keys):
        return theirs, {}
    renaming = Renaming(ids, {id for id, row in theirs.items() if row.type == "COMPONENT"}, modes, keys)
    return renamed_rows(base, theirs, renaming), ids


def renamed_rows(base: Rows, side: Rows, renaming: Renaming) -> Rows:
    return {
        renaming.id(id): row if row == base.get(id) and row.parent not in renaming.ids else _renamed(row, renaming)
        for id, row in side.items()
    }


def _renamed(row: Row, renaming: Renaming) -> Row:
    return row._replace(parent=row.parent and renaming.id(row.parent), props=renaming.props(row.props))


def _colliding(base: Rows, ours: Rows, theirs: Rows) -> list[str]:
    """Both sides can also have one record from one source, as after a cherry-pick or an import from a library."""
    by_prefix: dict[int, list[str]] = defaultdict(list)
    for id in theirs:
        if id not in base and id in ours:
            by_prefix[int(match[1]) if (match := _PREFIX.search(id)) else 0].append(id)
    colliding = []
    for prefix, ids in by_prefix.items():
        if prefix in LIBRARY_PREFIXES:
            continue
        if prefix in RANDOM_PREFIXES:
            are_same = ours[ids[0]].type == theirs[ids[0]].type or "COMPONENT" in (
                ours[ids[0]].type,
                theirs[ids[0]].type,
            )
        else:
            are_same = all(_content(ours[id]) == _content(theirs[id]) for id in ids)
        colliding += [] if are_same else ids
    return colliding


def _content(row: Row) -> tuple[object, ...]:
    return row.type, row.parent, {name: value for name, value in row.props.items() if name not in IMPORTED}


def _modes(row: Row) -> dict[str, str]:
    return {mode["modeId"]: mode["name"] for mode in row.props.get("modes", ())}


def _property_names(row: Row) -> dict[str, str]:
    parts = (key.partition("#") for key in row.props.get("propertyDefinitions", ()))
    return {suffix: name for name, _, suffix in parts if suffix}


def _colliding_parts(base: dict[str, str], ours: dict[str, str], theirs: dict[str, str]) -> list[str]:
    return [id for id, name in theirs.items() if id not in base and ours.get(id, name) != name]
