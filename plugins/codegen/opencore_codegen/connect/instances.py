"""What an instance shows, by the names of its properties."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from opencore import FigmaAPI
from opencore.document import Record, value_of


class Property(NamedTuple):
    type: str
    value: Any
    """For a swap or a slot, the layer that shows it, if one does."""


def layers_in(figma: FigmaAPI, record: Record, path: tuple[str, ...] = ()) -> Iterator[tuple[Record, tuple[str, ...]]]:
    """The visible ones, down to nested instances, each with the names of the layers around it."""
    for child in figma.document.children(record):
        values = figma.document.values(child)
        if value_of(values, "visible"):
            yield child, path
            if child.type != "INSTANCE":
                yield from layers_in(figma, child, (*path, value_of(values, "name")))


def plain_key(key: str) -> str:
    return key.rpartition("#")[0] or key


def properties_of(figma: FigmaAPI, record: Record) -> dict[str, Property]:
    """A component stands for an instance that changes nothing."""
    node = figma.wrap(record)
    if record.type == "INSTANCE":
        entries = node.component_properties
    else:
        owner = node.parent if node.variant_properties is not None and node.parent else node
        entries = {
            key: {"type": each["type"], "value": each["defaultValue"]}
            for key, each in owner.component_property_definitions.items()
        }
        entries |= {
            name: {"type": "VARIANT", "value": value} for name, value in (node.variant_properties or {}).items()
        }
    shown = {
        key: layer
        for layer, _ in layers_in(figma, record)
        for field, key in value_of(figma.document.values(layer), "propertyReferences").items()
        if field in ("mainComponent", "slotContentId")
    }
    return {
        plain_key(key): Property(
            each["type"], shown.get(key) if each["type"] in ("INSTANCE_SWAP", "SLOT") else each["value"]
        )
        for key, each in entries.items()
    }
