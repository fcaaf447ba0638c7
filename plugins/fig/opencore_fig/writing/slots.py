"""The content of slots, which Figma keeps in frames on the hidden page."""

from __future__ import annotations

import json

from opencore.document import Record
from opencore_fig import names
from opencore_fig.raw import Raw, amended, id_of
from opencore_fig.reading.nodes import applicable
from opencore_fig.writing.derived import write_box
from opencore_fig.writing.fields import changed, write_fields
from opencore_fig.writing.output import Output
from opencore_fig.writing.overrides import assigned_holders

_ALWAYS = frozenset({"name", "visible", "opacity", "clipsContent", "strokeWeight", "strokeAlign", "strokeJoin"})
_OF_THE_SLOT = applicable("SLOT") - {"pluginData", "reactions", "annotations"}


def write_holder(out: Output, holder: Record) -> Raw:
    """Its frame looks like the slot that it fills."""
    assert holder.parent is not None
    document, old, raw = out.document, out.before.records.get(holder.id), out.raw(holder.id)
    values = document.values(holder)
    wanted = changed(out.before.values(old), values) if old else _ALWAYS | values.keys()
    patch = {"guid": out.guid(holder.id), "phase": "CREATED", "type": "FRAME", "isSlotContent": True}
    patch |= write_fields(out, wanted & _OF_THE_SLOT, values, raw | patch)
    if old is None or out.before.box(old)[2:] != document.box(holder)[2:]:
        patch |= write_box(document, holder)
    entries = [each for each in raw.get("pluginData", ()) if each.get("key") != names.SLOT_OWNER]
    if holder not in assigned_holders(document, holder.parent):
        place = json.dumps([id_of(out.guid(holder.parent.id)), holder.props["slotKey"]])
        entries.append({"pluginID": names.KEEPER_ID, "value": place, "key": names.SLOT_OWNER})
    return amended(raw, patch | {"pluginData": entries or None})
