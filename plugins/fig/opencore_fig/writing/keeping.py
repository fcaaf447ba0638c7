"""Reads the written nodes back, and notes beside each what its fields could not say."""

from __future__ import annotations

from opencore.document import PROPERTIES, Props, Record, value_of
from opencore_fig import kept, names
from opencore_fig.identifiers import with_ids
from opencore_fig.raw import Raw, amended, id_of
from opencore_fig.reading.contents import Contents
from opencore_fig.writing.output import Output

_BOX = frozenset({"x", "y", "width", "height", "constraintBase"})
_SPELLED_OTHERWISE = _BOX | {"network", "networkSize"}
"""The file holds their result, from which every later edit gives the same."""


def add_notes(out: Output, changes: dict[str, Raw | None], touched: set[Record]) -> None:
    """An instance is read against its component, so components come first."""
    index = out.index.amended(changes, out.blobs)
    contents, renamed = Contents(index), out.renamed()
    records = sorted((each for each in touched if each.type != "ASSETS"), key=lambda each: each.type == "INSTANCE")
    for record in records:
        id = id_of(out.guid(record.id))
        if id not in index.types or id in index.unplaced and record.id not in out.before.records:
            continue
        raw, (read, box) = index.nodes[id], contents.as_figma_reads(id)
        meant = _meant(out, record, read)
        meant = with_ids(meant, renamed) if renamed else meant
        entries = [each for each in raw.get("pluginData", ()) if not kept.is_notes(each)]
        if found := list(kept.notes(read, meant)):
            entries.append(kept.entry_of(found))
        if len(entries) != len(raw.get("pluginData", ())) or found:
            changes[id] = amended(raw, {"pluginData": entries or None})
        contents.remember(index.record_id(id), (meant, box))


def _meant(out: Output, record: Record, read: Props) -> Props:
    """The record's properties, but as they were read wherever that comes to the same."""
    props, values, is_instance = record.props, out.document.values(record), record.type == "INSTANCE"
    meant = dict(props)
    for name in props.keys() | read.keys():
        if name in names.NEVER_KEPT:
            is_same = True
        elif name in _SPELLED_OTHERWISE:  # In an instance, having a size of its own is an override.
            is_same = not (is_instance and name in ("width", "height")) or (name in props) == (name in read)
        elif name not in PROPERTIES or is_instance:
            is_same = False
        else:
            stands_in = name in props or not PROPERTIES[name].fallback or name in props.get("bindings", ())
            is_same = stands_in and name != "textRuns" and kept.alike(value_of(values, name), value_of(read, name))
        if is_same:
            meant.pop(name, None)
            meant |= {name: read[name]} if name in read else {}
    return meant
