"""The content of slots. Figma keeps each in a frame on the hidden page, which a property's value names."""

from __future__ import annotations

import json
from collections.abc import Iterator

from opencore.document import PROPERTIES, Props, value_of
from opencore.document.node_types import SLOT_CONTENT
from opencore_fig import names
from opencore_fig.kept import alike
from opencore_fig.raw import Raw
from opencore_fig.reading.components import Components, Place
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.index import Index

_ASSIGNED_CONTENT = b"\x12\x01"
"""How a `slotContentIdValue` begins."""
_FOLLOWS_CONTENT = tuple(
    name
    for name, each in PROPERTIES.items()
    if name.startswith(("padding", "primaryAxis", "counterAxis", "itemSpacing", "layoutWrap")) and not each.fallback
)


def find_owners(index: Index, components: Components) -> None:
    """Tell the index which instance and slot each frame of content fills."""
    if not (frames := {id for id, type in index.types.items() if type == SLOT_CONTENT}):
        return
    instances = (id for id in index.message.holding(_ASSIGNED_CONTENT) if index.types[id] == "INSTANCE")
    found = [claim for id in instances for claim in _claims(components, id)]
    found.sort(key=lambda claim: claim[2].count(";"))  # An outer instance may repeat what a nested one says.
    found += [claim for id in sorted(frames) if (claim := _noted_claim(index, id))]
    for frame, instance, key in found:
        if frame in frames and frame not in index.owners and not _is_inside(index, instance, frame):
            index.owners[frame] = (instance, key)
    index.types |= dict.fromkeys(frames - index.owners.keys(), "FRAME")


def _claims(components: Components, id: str) -> Iterator[tuple[str, str, str]]:
    for raw, place in components.assigning(id, components.places(id)):
        for key, frame in components.slot_assignments(raw, place.component).items():
            yield frame, id, f"{place.path};{key}" if place.path else key


def _noted_claim(index: Index, id: str) -> tuple[str, str, str] | None:
    """Content whose slot is gone, and that is kept for a swap back, has no property to name it."""
    for entry in index.nodes[id].get("pluginData", ()):
        if (entry.get("pluginID"), entry.get("key")) == (names.KEEPER_ID, names.SLOT_OWNER):
            match json.loads(entry["value"]):
                case [str(instance), str(key)] if index.types.get(instance) == "INSTANCE":
                    return id, instance, key
    return None


def _is_inside(index: Index, id: str | None, frame: str) -> bool:
    seen = set()
    while id and id != frame and id not in seen:
        seen.add(id)
        id = index.holder(id)
    return id == frame


def slot_overrides(index: Index, components: Components, raw: Raw, place: Place) -> Iterator[tuple[str, Props]]:
    """A filled slot is laid out as its frame of content says."""
    for key, frame in components.slot_assignments(raw, place.component).items():
        for slot in components.followers(place.component, "slotContentId", key) if frame in index.owners else ():
            if index.nodes[frame].get("stackMode") == index.nodes[slot].get("stackMode"):
                own, usual = (read_fields(index, index.nodes[id]) for id in (frame, slot))
                pairs = ((name, value_of(own, name), value_of(usual, name)) for name in _FOLLOWS_CONTENT)
                yield f"{place.path};{slot}".lstrip(";"), {name: new for name, new, old in pairs if not alike(new, old)}
