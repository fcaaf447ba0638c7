"""Instances: their properties and overrides, swapping and detaching."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from opencore.document import PROPERTIES, Props, Record, is_alias, value_of
from opencore.document.extent import check_no_cycle
from opencore.document.instances import scope_of
from opencore.document.node_types import FRAMES, INSTANCE
from opencore.errors import InvalidValueError, ToolError, show
from opencore.figma.component_properties import default_of, property_key, property_value, sync_property
from opencore.figma.components import Components
from opencore.figma.copying import PLACEMENT, create_all, plan
from opencore.figma.members import member
from opencore.figma.swapping import swap
from opencore.figma.variants import definitions_of, find_variant, property_owner, variant_name, variant_values

if TYPE_CHECKING:
    from opencore.figma.node import Node

_BOOKKEEPING = frozenset({"componentId", "scaleFactor", "foreign", "overridesByPath", "storedValues", "storedBoxes"})
_KEPT_ON_RESET = PLACEMENT | {"componentId", "scaleFactor", "foreign", "isExposedInstance"}
_API_NAMES = {"propertyValues": "componentProperties", "bindings": "boundVariables", "componentId": "mainComponent"}
_API_NAMES |= {"textRuns": "styledTextSegments", "variableModes": "explicitVariableModes"}


class Instances(Components):
    __slots__ = ()

    def _component(self) -> Record | None:
        return scope_of(self.record, self.document.records).component

    def _owner_and_prefix(self) -> tuple[Record, str]:
        scope = scope_of(self.record, self.document.records)
        return scope.owner, scope.prefix

    @property
    @member(INSTANCE)
    def main_component(self) -> Node | None:
        component = self._component()
        return self.figma.wrap(component) if component else None

    @main_component.setter
    @member(INSTANCE)
    def main_component(self, component: Node) -> None:
        """Unlike `swap_component`, this drops the overrides."""
        self._change_component(component, keep_overrides=False)

    @member(INSTANCE, js="getMainComponentAsync")
    def get_main_component(self) -> Node | None:
        return self.main_component

    @member(INSTANCE)
    def swap_component(self, component: Node) -> None:
        """Overrides move to the layers of the same name."""
        self._change_component(component, keep_overrides=True)

    def _change_component(self, component: Node, *, keep_overrides: bool) -> None:
        target = self.figma.component(component).record
        with self.document.savepoint():
            if not keep_overrides:
                self.remove_overrides()
            swap(self.document, self.record.id, target)
            if self.record.source is None:
                sync_property(self, "mainComponent", target.id)

    @property
    @member(INSTANCE | {"COMPONENT"})
    def variant_properties(self) -> dict[str, str] | None:
        component = self._component() if self.kind == "INSTANCE" else self.record
        return variant_values(component) if component and property_owner(component) is not component else None

    @property
    @member(INSTANCE)
    def component_properties(self) -> dict[str, Props]:
        component, assigned = self._component(), self.value("propertyValues")
        properties = {}
        for key, definition in (definitions_of(component) if component else {}).items():
            value = default_of(self.document, definition) if assigned.get(key) is None else assigned[key]
            entry = {"type": definition["type"], "value": value}
            if is_alias(value):
                resolved = self.figma.variables.get_variable_by_id(value["id"])
                entry["value"] = resolved and resolved.resolve(self.figma.wrap(self.record))
                entry["boundVariables"] = {"value": dict(value)}
            if definition["type"] == "INSTANCE_SWAP":
                entry["preferredValues"] = [dict(each) for each in definition.get("preferredValues", ())]
            properties[key] = entry
        return properties | {
            name: {"type": "VARIANT", "value": v} for name, v in (self.variant_properties or {}).items()
        }

    @member(INSTANCE)
    def set_properties(self, properties: Mapping[str, Any]) -> None:
        """Set text, boolean, swap and variant properties. `Label` will do for `Label#4:0`."""
        where, known = "setProperties", self.component_properties
        if not isinstance(properties, Mapping):
            raise InvalidValueError(f"in {where}: expected an object of properties, got {show(properties)}.")
        variants: dict[str, str] = {}
        values: Props = {}
        for name, value in properties.items():
            key = property_key(name, known, where)
            type = known[key]["type"]
            if type == "SLOT":
                raise ToolError(f"in {where}: {show(key)} is a slot. Append layers to its SLOT node instead.")
            if type == "VARIANT":
                variants[key] = f"{value:.15g}" if isinstance(value, float) else str(value)
            else:
                values[key] = property_value(self.figma, type, value, f"{where}: {key}")
        with self.document.savepoint():
            if variants:
                self._change_component(self.figma.wrap(self._variant(variants)), keep_overrides=True)
            for key, value in values.items():
                if known[key]["type"] == "INSTANCE_SWAP":
                    self._swap_nested(key, self.document.records[value])
            if values:
                self.store({"propertyValues": values})

    def _swap_nested(self, key: str, target: Record) -> None:
        check_no_cycle(self.document, self._owner_and_prefix()[0], [target])
        pending, driven = list(self.document.children(self.record)), []
        while pending:
            record = pending.pop()
            if record.type != "INSTANCE":
                pending += self.document.children(record)
            elif record.props.get("propertyReferences", {}).get("mainComponent") == key:
                driven.append(record.id)
        for id in driven:
            swap(self.document, id, target)

    def _variant(self, changes: dict[str, str]) -> Record:
        component = self._component()
        assert component is not None
        wanted, owner = variant_values(component) | changes, property_owner(component)
        if variant := find_variant(owner, wanted):
            return variant
        names = "; ".join(value_of(each.props, "name") for each in owner.children[:20])
        raise ToolError(f"in setProperties: there is no variant {show(variant_name(wanted))}. There are: {names}.")

    @property
    @member(INSTANCE)
    def overrides(self) -> list[dict[str, Any]]:
        owner, prefix = self._owner_and_prefix()
        layers = {f"I{owner.id};{path}": layer for path, layer in owner.props.get("overridesByPath", {}).items()}
        layers = {id: layer for id, layer in layers.items() if f"{id};".startswith(f"I{owner.id};{prefix}")}
        if not prefix:
            layers = {owner.id: dict.fromkeys(owner.props.keys() - _KEPT_ON_RESET - _BOOKKEEPING)} | layers
        return [
            {"id": id, "overriddenFields": sorted(_API_NAMES.get(name, name) for name in layer)}
            for id, layer in layers.items()
            if layer and self.document.get(id)
        ]

    @member(INSTANCE)
    def remove_overrides(self) -> None:
        owner, prefix = self._owner_and_prefix()
        for holder in owner.contents:
            if holder.props["slotKey"].startswith(prefix):
                self.document.remove(holder)
        if prefix:
            overrides = owner.props.get("overridesByPath", {}).items()
            kept = {path: layer for path, layer in overrides if not f"{path};".startswith(prefix)}
            self.document.set(owner, {"overridesByPath": kept})
        else:
            self.document.replace_props(owner, {name: v for name, v in owner.props.items() if name in _KEPT_ON_RESET})

    @member(INSTANCE)
    def reset_overrides(self) -> None:
        self.remove_overrides()

    @property
    @member(INSTANCE)
    def exposed_instances(self) -> list[Node]:
        below = list(self.document.walk(self.record))[1:]
        return [self.figma.wrap(each) for each in below if each.props.get("isExposedInstance")]

    @property
    @member(INSTANCE)
    def scale_factor(self) -> float:
        return float(self.value("scaleFactor"))

    @scale_factor.setter
    @member(INSTANCE)
    def scale_factor(self, value: float) -> None:
        self.figma.wrap(self.record).rescale(PROPERTIES["scaleFactor"].check(value) / self.scale_factor)

    @member(INSTANCE)
    def detach_instance(self) -> Node:
        """A frame that looks the same. A nested instance detaches those around it too."""
        document, record = self.document, self.record
        if record.outer is not None:
            record = self.figma.wrap(record).movable()
        if record.outer is not None:
            line = [record, *record.ancestors()]
            steps = [each.parent.children.index(each) for each in line if each.source and each.parent]
            record = record.outer.owner
            for index in reversed(steps):
                if record.type == "INSTANCE":
                    self.figma.wrap(record).detach_instance()
                record = record.children[index]
        contents = [plan(document, child) for child in document.children(record)]
        props = {
            name: value
            for name, value in document.authored(record).items()
            if name not in PROPERTIES or "FRAME" in PROPERTIES[name].types
        }
        for holder in record.contents:
            document.remove(holder)
        document.retype(record, "FRAME", props | {"detachedFrom": value_of(record.props, "componentId")})
        create_all(document, contents, record)
        return self.figma.wrap(record)

    @property
    @member(FRAMES)
    def detached_info(self) -> dict[str, str] | None:
        id = self.value("detachedFrom")
        return {"type": "local", "componentId": id} if id else None
