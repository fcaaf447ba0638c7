"""Filling an instance's slots, and keeping their content through a swap."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import Document, Record, source_path
from opencore.document.instances import slot_key
from opencore.document.node_types import SLOT_CONTENT
from opencore.document.slots import editable, mirror_of
from opencore.figma.copying import create_all, plan_content


def enclosing_slot(record: Record) -> Record | None:
    """The slot inside an instance that `record` is, or whose default content it is part of."""
    while record.source is not None and record.type != "INSTANCE" and record.parent is not None:
        if slot_key(record):
            return record
        record = record.parent
    return None


def holders_of(slot: Record) -> list[Record]:
    assert slot.outer is not None
    return [each for each in slot.outer.owner.contents if each.props["slotKey"] == slot_key(slot)]


def own_content(document: Document, record: Record) -> Record:
    """The stored counterpart of a slot or of its default content, which the first change copies into the instance."""
    slot = enclosing_slot(record) or (record.parent and enclosing_slot(record.parent))
    if not slot or slot.outer is None:
        return record
    holders = holders_of(slot)
    if not holders:
        contents, inside = plan_content(document, slot), {source_path(each) for each in document.walk(slot)}
        owner, inside = slot.outer.owner, inside - {source_path(slot)}
        holders = [document.create(SLOT_CONTENT, owner, {"slotKey": slot_key(slot)})]
        create_all(document, contents, holders[0])
        overrides = owner.props.get("overridesByPath", {})  # The copies have taken these along.
        if inside.intersection(overrides):
            document.set(owner, {"overridesByPath": {k: v for k, v in overrides.items() if k not in inside}})
    return holders[-1] if record is slot else editable(document.get(record.id) or record, document.records)


def shown_holders(document: Document, owner: Record) -> list[Record]:
    return [each for each in owner.contents if mirror_of(each, document.records)]


def rehome(document: Document, holders: Iterable[Record], instance_id: str) -> None:
    """After a swap, give content whose slot is gone to the free slot of the same name, or to the only one."""
    for holder in [each for each in holders if each.id in document.records and not mirror_of(each, document.records)]:
        free, name = _free_slots(document, instance_id), _name(holder.props["slotKey"])
        if keys := [key for key in free if _name(key) == name] or (free if len(free) == 1 else []):
            document.set(holder, {"slotKey": keys[0]})
        elif holder.children:
            document.warn(f'The new component has no slot "{name}". Its content is kept for a swap back.')


def bring_back(document: Document, owner: Record, prefix: str, instance_id: str) -> None:
    """Give content that an earlier swap of this instance hid to a free slot of its name."""
    for holder in [each for each in owner.contents if each.props["slotKey"].startswith(prefix)]:
        if not mirror_of(holder, document.records):
            name = _name(holder.props["slotKey"])
            if keys := [key for key in _free_slots(document, instance_id) if _name(key) == name]:
                document.set(holder, {"slotKey": keys[0]})


def _free_slots(document: Document, instance_id: str) -> list[str]:
    instance = document.get(instance_id)
    assert instance is not None
    slots = (each for each in document.walk(instance) if editable(each, document.records) is each)
    return [slot_key(each) for each in slots if slot_key(each) and not holders_of(each)]


def _name(key: str) -> str:
    return key.rpartition(";")[2].partition("#")[0]
