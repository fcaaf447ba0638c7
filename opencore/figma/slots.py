"""Slots: frames in a component whose content each instance chooses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opencore.document import Props, Record
from opencore.document.instances import scope_of
from opencore.document.node_types import SLOT
from opencore.errors import ToolError
from opencore.figma.base import Handle
from opencore.figma.members import member
from opencore.figma.slot_content import holders_of
from opencore.figma.variants import definitions_of, property_owner

if TYPE_CHECKING:
    from opencore.figma.node import Node


class Slots(Handle):
    __slots__ = ()

    @member(frozenset({"COMPONENT"}))
    def create_slot(self) -> Node:
        """A slot at the end of the component, and its property."""
        figma, record = self.figma, self.record
        used = {each.props.get("propertyReferences", {}).get("slotContentId") for each in record.subtree()}
        keys = {key.partition("#")[0]: key for key in definitions_of(record)}
        names = ("Slot", *(f"Slot {number}" for number in range(2, len(keys) + 3)))
        # Variants share a property, so that a change of variant keeps the content.
        shareable = {key for key, each in definitions_of(record).items() if each["type"] == "SLOT"} - used
        name = next(name for name in names if name not in keys or keys[name] in shareable)
        with self.document.savepoint():
            key = keys.get(name) or figma.wrap(property_owner(record)).add_component_property(name, "SLOT", "")
            slot = figma.create("FRAME", figma.wrap(record), {"name": name, "fills": [], "clipsContent": False})
            slot.component_property_references = {"slotContentId": key}
        return slot

    @member(SLOT)
    def reset_slot(self) -> None:
        """Show the component's own content again."""
        if self.record.source is None:
            raise ToolError(f"in resetSlot: {self.id} is the main component's slot. Reset that of an instance.")
        for holder in holders_of(self.record):
            self.document.remove(holder)

    @property
    @member(SLOT)
    def limit_violations(self) -> list[str]:
        definition, children = self._definition(), self.document.children(self.record)
        settings, found = definition.get("slotSettings", {}), []
        if len(children) < (settings.get("minChildren") or 0):
            found.append("BELOW_MIN")
        elif settings.get("maxChildren") is not None and len(children) > settings["maxChildren"]:
            found.append("ABOVE_MAX")
        preferred = {each["key"] for each in definition.get("preferredValues", ())}
        if settings.get("allowPreferredValuesOnly") and any(preferred.isdisjoint(self._keys(c)) for c in children):
            found.append("HAS_NON_PREFERRED")
        return found

    def _definition(self) -> Props:
        source = self.record.source or self.record
        component = next((each for each in source.ancestors() if each.type == "COMPONENT"), None)
        key = self.value("propertyReferences").get("slotContentId")
        return definitions_of(component).get(key, {}) if component else {}

    def _keys(self, child: Record) -> list[str]:
        component = scope_of(child, self.document.records).component if child.type == "INSTANCE" else None
        return [self.figma.wrap(each).key for each in (component, property_owner(component))] if component else []
