"""What is put into an instance's slot is stored under the instance, and mirrored into the slot.

The Plugin API edits the stored layers. Their mirrors have the geometry.
"""

from __future__ import annotations

from collections.abc import Mapping

from opencore.document.instances import find_inside, slot_in
from opencore.document.node_types import SLOT_CONTENT
from opencore.document.record import Record


def holder_of(record: Record) -> Record | None:
    """The nearest holder of slot content that `record` is, or is in."""
    found: Record | None = record
    while found is not None and found.type != SLOT_CONTENT:
        found = found.parent
    return found


def mirror_of(record: Record, records: Mapping[str, Record]) -> Record | None:
    """The layer that shows stored content; for a holder, its slot. None while the component lacks that slot."""
    while (holder := holder_of(record)) is not None:
        assert holder.parent is not None
        path, separator, key = holder.props["slotKey"].rpartition(";")
        if record is holder:
            instance = find_inside(f"I{holder.parent.id};{path}", records) if path else holder.parent
            found = instance and slot_in(instance, key, records)
        else:
            found = find_inside(f"I{holder.parent.id};{path}{separator}{record.id.removeprefix('I')}", records)
        if found is None:
            return None
        record = found
    return record


def editable(record: Record, records: Mapping[str, Record]) -> Record:
    """The reverse of `mirror_of`, but a holder too gives its slot. Any other record gives itself."""
    if record.type == SLOT_CONTENT:
        record = mirror_of(record, records) or record.parent or record
    while record.outer is not None and (owner := record.outer.owner).contents:
        steps = record.id.split(";")[1:]
        start = next((at for at, step in enumerate(steps) if owner in records[step].ancestors()), None)
        if start is None:
            break
        rest = steps[start:]
        record = (find_inside("I" + ";".join(rest), records) if rest[1:] else records[rest[0]]) or records[rest[0]]
    return record


def successor(id: str, records: Mapping[str, Record]) -> Record | None:
    """The copy that replaced a layer of a slot's default content, so that the layer's id keeps working."""
    first, _, path = id[1:].partition(";")
    holders = records[first].contents if first in records else ()
    for copy in (each for holder in holders for each in holder.subtree()):
        origin = copy.props.get("slotOrigin")
        if origin == path:
            return copy
        if origin and copy.type == "INSTANCE" and path.startswith(f"{origin};"):
            return find_inside(f"I{copy.id}{path.removeprefix(origin)}", records)
    return None
