"""An instance's first edit of a slot copies the default content. Two sides that both did so mean the same layers."""

from __future__ import annotations

from opencore.document import Row
from opencore.document.deferred_rows import possibly_changed
from opencore.document.node_types import SLOT_CONTENT
from opencore.document.renaming import Renaming
from opencore.merging.collisions import renamed_rows
from opencore.merging.version import Rows, Version


def with_shared_slots(base: Rows, ours: Rows, theirs: Rows) -> tuple[Rows, Rows]:
    """The base, which now has the default content, and their rows, in which its copies have our ids."""
    while (other := _new_holders(theirs, base, ours)) and (mine := _new_holders(ours, base, theirs)):
        if not (slots := sorted(mine.keys() & other.keys())):
            break
        sides, ids, defaults = (Version(ours), Version(theirs)), {}, {}
        for slot in slots:
            our_copies, their_copies = _copies(sides[0], mine[slot]), _copies(sides[1], other[slot])
            ids[other[slot]] = mine[slot]
            ids |= {their_copies[origin]: our_copies[origin] for origin in our_copies.keys() & their_copies.keys()}
            defaults[mine[slot]] = ours[mine[slot]]
            defaults |= _default_content(base, mine[slot], their_copies | our_copies)
        base, theirs = {**base, **defaults}, renamed_rows(base, theirs, Renaming(ids))
    return base, theirs


def _new_holders(rows: Rows, base: Rows, other: Rows) -> dict[tuple[str | None, str], str]:
    """By instance and slot."""
    changed = possibly_changed(rows, base)
    holders = (id for id, row in changed if row.type == SLOT_CONTENT and id not in base and id not in other)
    return {(rows[id].parent, rows[id].props["slotKey"]): id for id in holders}


def _copies(side: Version, holder: str) -> dict[str, str]:
    """Ids by the path of the default layer. A duplicate names none."""
    return {origin: id for id in side.subtree(holder) if (origin := side.rows[id].props.get("slotOrigin"))}


def _default_content(base: Rows, holder: str, copies: dict[str, str]) -> dict[str, Row]:
    rows = {}
    for origin, id in copies.items():
        path, separator, source = origin.rpartition(";")
        if row := base.get(source):
            props = {name: value for name, value in row.props.items() if name != "propertyReferences"}
            parent = copies.get(f"{path}{separator}{row.parent}", holder)
            rows[id] = row._replace(parent=parent, props=props | {"slotOrigin": origin})
    return rows
