"""Reads the written nodes back, and notes beside each what its fields could not say."""

from __future__ import annotations

from opencore.document import PROPERTIES, Props, Record, value_of
from opencore.document.node_types import SLOT_CONTENT
from opencore_fig import kept, names
from opencore_fig.identifiers import Renaming, collection_of
from opencore_fig.raw import Raw, amended, id_of
from opencore_fig.reading.contents import Contents
from opencore_fig.writing.output import Output

_SPELLED_OTHERWISE = names.NEVER_KEPT | {"network", "networkSize"}


def add_notes(out: Output, changes: dict[str, Raw | None], touched: set[Record]) -> None:
    """An instance is read against its component, so components come first."""
    index, renamed = out.index.amended(changes, out.blobs), out.renamed()
    index.owners = {id: owner for id, owner in index.owners.items() if id in index.types}
    for holder in (each for record in touched for each in record.contents):
        assert holder.parent is not None
        index.owners[id_of(out.guid(holder.id))] = (id_of(out.guid(holder.parent.id)), holder.props["slotKey"])
    index.types |= dict.fromkeys(index.owners, SLOT_CONTENT)
    contents = Contents(index)
    records = (each for each in touched if each.type not in ("ASSETS", SLOT_CONTENT))
    for record in sorted(records, key=lambda each: (each.type == "INSTANCE", each.type == "COMPONENT")):
        id = id_of(out.guid(record.id))
        raw, (read, box) = index.nodes[id], contents.as_figma_reads(id)
        meant = _meant(out, record, read)
        meant = Renaming(renamed).props(meant, collection_of(record)) if renamed else meant
        entries = [each for each in raw.get("pluginData", ()) if not kept.is_notes(each)]
        entries += [kept.entry_of(found)] if (found := kept.notes(read, meant)) else []
        if sorted(map(repr, entries)) != sorted(map(repr, raw.get("pluginData", ()))):
            changes[id] = amended(raw, {"pluginData": entries or None})
        contents.remember(index.record_id(id), (meant, box))


def _meant(out: Output, record: Record, read: Props) -> Props:
    """The record's properties, but as they were read wherever that comes to the same.

    The computed box never stands for the authored one, which counts again when a layer is hidden or a frame is emptied.
    """
    props, values = record.props, out.document.values(record)
    same = set(_SPELLED_OTHERWISE)
    for name in (props.keys() | read.keys()) - kept.BOX - same if record.type != "INSTANCE" else ():
        if name in PROPERTIES and name != "textRuns" and PROPERTIES[name].fallback not in props.get("bindings", ()):
            is_spelled_out = name == "counterAxisSpacing" and (name in props) != (name in read)
            if not is_spelled_out and kept.alike(value_of(values, name), value_of(read, name)):
                same.add(name)
    return {name: value for name, value in props.items() if name not in same} | {
        name: value for name, value in read.items() if name in same
    }
