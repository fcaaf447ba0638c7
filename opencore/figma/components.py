"""Components, variants and the definitions of component properties."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore.document import PROPERTIES, Document, Props, Record, is_alias, kinds
from opencore.document.node_types import COMPONENTS, SCENE
from opencore.document.slots import holder_of
from opencore.errors import InvalidValueError, ToolError, show
from opencore.figma.assets import Published
from opencore.figma.base import checked, writes
from opencore.figma.component_properties import (
    default_of,
    enclosing_component,
    property_key,
    property_value,
    show_default,
    show_value,
    store_definitions,
    sync_property,
    with_default,
)
from opencore.figma.members import member
from opencore.figma.values import freeze
from opencore.figma.variants import (
    definitions_of,
    dependents,
    property_owner,
    rekey,
    variant_name,
    variant_values,
)

if TYPE_CHECKING:
    from opencore.figma.node import Node

COMPONENT = frozenset({"COMPONENT"})
_SET = frozenset({"COMPONENT_SET"})
_FIELD_TYPES = {"visible": "BOOLEAN", "characters": "TEXT", "mainComponent": "INSTANCE_SWAP", "slotContentId": "SLOT"}
_property_type = kinds.choice(*_FIELD_TYPES.values(), "VARIANT")


class Components(Published):
    __slots__ = ()

    @member(COMPONENT)
    def create_instance(self) -> Node:
        return self.figma.create("INSTANCE", props={"componentId": self.id})

    @property
    @member(COMPONENT)
    def instances(self) -> list[Node]:
        """Those inside other instances too."""
        layers = (each for user in dependents(self.document, [self.record]) for each in self.document.walk(user))
        return [self.figma.wrap(each) for each in layers if each.props.get("componentId") == self.id]

    @member(COMPONENT, js="getInstancesAsync")
    def get_instances(self) -> list[Node]:
        return self.instances

    @property
    @member(_SET)
    def default_variant(self) -> Node:
        """The top-left one."""
        document, record = self.document, self.record

        def top_left() -> Record:
            if any(each.id in document.dirty for each in record.children):  # Else a loop would settle each time.
                document.settle()
            return min(record.children, key=lambda each: (each.box or document.box(each))[1::-1])

        if record.id in document.dirty:
            document.settle()
        return self.figma.wrap(record.remembered("default variant", top_left))

    @property
    @member(_SET)
    def variant_group_properties(self) -> dict[str, dict[str, list[str]]]:
        options: dict[str, dict[str, None]] = {}
        for variant in self.record.children:
            for name, value in variant_values(variant).items():
                options.setdefault(name, {})[value] = None
        return {name: {"values": list(values)} for name, values in options.items()}

    @property
    @member(COMPONENTS)
    def component_property_definitions(self) -> dict[str, Props]:
        record = self._owner("get_componentPropertyDefinitions")
        definitions = {key: self._presented(each) for key, each in definitions_of(record).items()}
        if record.type == "COMPONENT_SET":
            defaults = variant_values(self.default_variant.record)
            for name, group in self.variant_group_properties.items():
                default = defaults.get(name, group["values"][0])
                definitions[name] = {"type": "VARIANT", "defaultValue": default, "variantOptions": group["values"]}
        return freeze(definitions)  # type: ignore[no-any-return]

    def _presented(self, definition: Props) -> Props:
        shown = {name: value for name, value in definition.items() if name != "boundVariables"}
        if is_alias(default := default_of(self.document, definition)):
            value = self.figma.variables.variable(default).resolve(self.figma.wrap(self.record))
            shown |= {"defaultValue": value, "boundVariables": {"defaultValue": default}}
        return {"preferredValues": []} | shown if shown["type"] == "INSTANCE_SWAP" else shown

    def _owner(self, where: str) -> Record:
        record = self.record
        if property_owner(record) is not record:
            raise ToolError(f"in {where}: {self.id} is a variant. Its component set, its parent, has the properties.")
        return record

    def _rewrite_variants(self, name: str, new_name: str, default: str = "") -> None:
        if "=" in new_name or "," in new_name:
            raise InvalidValueError(f'The name of a VARIANT property cannot hold "=" or ",", got {show(new_name)}.')
        for variant in self.record.children:
            values = variant_values(variant)
            values.setdefault(name, default)
            renamed = {new_name if key == name else key: value for key, value in values.items()}
            self.document.set(variant, {"name": variant_name(renamed)})

    @member(COMPONENTS)
    def add_component_property(self, name: str, type: str, default_value: Any, options: Props | None = None) -> str:
        """Returns the property's key, such as `Label#4:0`."""
        where = "addComponentProperty"
        record, type, name = self._owner(where), checked(where, _property_type, type), _property_name(name, where)
        value = property_value(self.figma, type, default_value, where)
        if type == "VARIANT":
            if record.type != "COMPONENT_SET" or name in self.variant_group_properties:
                raise ToolError(f"in {where}: a VARIANT property needs a component set, and a name that is new to it.")
            self._rewrite_variants(name, name, value)
            return name
        key = f"{name}#{self.document.ids.allocate()}"
        extras = checked(where, kinds.map_of(kinds.json_value), options or {})
        store_definitions(
            self.document,
            self.record,
            definitions_of(record) | {key: with_default(self.document, extras | {"type": type}, value)},
        )
        return key

    @member(COMPONENTS)
    def edit_component_property(self, name: str, changes: Props) -> str:
        """Change `name`, `defaultValue` or `preferredValues`. Returns the key, which follows the name."""
        where = "editComponentProperty"
        definitions = self.component_property_definitions
        key = property_key(name, definitions, where)
        changes = checked(where, kinds.map_of(kinds.json_value), changes)
        base, mark, suffix = key.partition("#")
        new_key = _property_name(changes.pop("name", base), where) + mark + suffix
        if definitions[key]["type"] == "VARIANT":
            if changes or (new_key != key and new_key in definitions):
                raise ToolError(f"in {where}: a VARIANT property can only take a new, unused name.")
            self._rewrite_variants(key, new_key)
            return new_key
        old = definitions_of(self.record)
        default = property_value(
            self.figma, old[key]["type"], changes.get("defaultValue", default_of(self.document, old[key])), where
        )
        definition = with_default(self.document, old[key] | changes | {"type": old[key]["type"]}, default)
        with self.document.savepoint():
            store_definitions(
                self.document,
                self.record,
                {(new_key if k == key else k): (definition if k == key else v) for k, v in old.items()},
            )
            rekey(self.document, self.record, key, new_key)
            show_default(self.figma, self.record, new_key, default)
        return new_key

    @member(COMPONENTS)
    def delete_component_property(self, name: str) -> None:
        definitions = self.component_property_definitions
        key = property_key(name, definitions, "deleteComponentProperty")
        if definitions[key]["type"] == "VARIANT":
            raise ToolError("in deleteComponentProperty: a VARIANT property lives in the variants' names. Rename them.")
        store_definitions(
            self.document, self.record, {k: v for k, v in definitions_of(self.record).items() if k != key}
        )
        rekey(self.document, self.record, key, None)

    @property
    @member(SCENE)
    def component_property_references(self) -> dict[str, str] | None:
        inside = self.record.source is not None or enclosing_component(self.record) is not None
        return self._frozen("propertyReferences") if inside else None

    @component_property_references.setter
    @member(SCENE)
    def component_property_references(self, value: dict[str, str] | None) -> None:
        where, component = "set_componentPropertyReferences", enclosing_component(self.record)
        if self.record.source is not None or component is None:
            raise ToolError(f"in {where}: {self.id} is not a layer of a main component. Append it to one first.")
        definitions, references = definitions_of(component), {}
        for field, wanted in PROPERTIES["propertyReferences"].check(value or {}).items():
            key = references[field] = property_key(wanted, definitions, where)
            frame = "SLOT" if self.kind == "SLOT" else "FRAME"
            needs = {"characters": "TEXT", "mainComponent": "INSTANCE", "slotContentId": frame}.get(field, self.kind)
            if definitions[key]["type"] != _FIELD_TYPES[field] or self.kind != needs:
                raise InvalidValueError(
                    f"in {where}: {field} takes a {_FIELD_TYPES[field]} property on a {needs} node, "
                    f"and got the {definitions[key]['type']} {show(key)} on a {self.kind}."
                )
        with self.document.savepoint():
            self.store({"propertyReferences": references})
            if self.kind in ("FRAME", "SLOT"):
                _set_slot(self.document, self.record, component, references.get("slotContentId"))
            for field, key in references.items():
                show_value(self.figma, self.record, field, default_of(self.document, definitions[key]))

    @writes("visible")
    def _write_visible(self, name: str, value: bool) -> None:
        if not sync_property(self, name, value):
            self.store({name: value})


def _set_slot(document: Document, frame: Record, component: Record, key: str | None) -> None:
    """A frame is a slot while a SLOT property drives it."""
    where = "set_componentPropertyReferences"
    if key is not None:
        slots = [each for each in component.subtree() if each.type == "SLOT" and each is not frame]
        if holder_of(frame) or any(each in frame.ancestors() or frame in each.ancestors() for each in slots):
            raise ToolError(f"in {where}: slots do not nest, and {frame.id} is inside one or holds one.")
        if any(each.props.get("propertyReferences", {}).get("slotContentId") == key for each in slots):
            raise ToolError(f"in {where}: another slot has the property {show(key)}. Add a property for each.")
        if frame.props.get("layoutMode") == "GRID":
            raise ToolError(f"in {where}: a slot cannot be a grid. Put the grid frame into a slot.")
    if (frame.type == "SLOT") != (key is not None):
        document.retype(frame, "SLOT" if key else "FRAME", frame.props)


def _property_name(name: Any, where: str) -> str:
    name = checked(where, kinds.string, name).strip()
    if not name or "#" in name:
        raise InvalidValueError(f'in {where}: a property needs a name without "#", got {show(name)}.')
    return str(name)
