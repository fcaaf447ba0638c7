"""The values of component properties, and the layers that they drive."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from opencore.document import PROPERTIES, Document, Props, Record, Resolver, is_alias, kinds
from opencore.errors import NotFoundError, ToolError, show, suggest
from opencore.figma.base import Handle, checked
from opencore.figma.swapping import swap
from opencore.figma.variables import alias_of
from opencore.figma.variants import definitions_of, property_owner

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI


def property_key(wanted: str, keys: Mapping[str, Any], where: str) -> str:
    """`Label` stands for `Label#4:0` where no other property has that name."""
    wanted = checked(where, kinds.string, wanted)
    matches = (
        [wanted] if wanted in keys else [key for key in keys if key.partition("#")[0].casefold() == wanted.casefold()]
    )
    if len(matches) != 1:
        problem = "several properties are named" if matches else "there is no component property"
        raise NotFoundError(
            f"in {where}: {problem} {show(wanted)}.{suggest(wanted, keys)} There are: {', '.join(keys) or 'none'}."
        )
    return matches[0]


def property_value(figma: FigmaAPI, type: str, value: Any, where: str) -> Any:
    """Check a value for a property of this type."""
    if type == "SLOT":
        if value:
            raise ToolError(f"in {where}: a slot takes no value. Append layers to the SLOT node instead.")
        return ""
    if type == "INSTANCE_SWAP":
        return figma.component(value).id
    if is_alias(value) and type != "VARIANT":
        variable = figma.variables.variable(value)
        variable.require_type("BOOLEAN" if type == "BOOLEAN" else "STRING", where)
        return alias_of(variable.id)
    if type == "TEXT" and isinstance(value, int | float) and not isinstance(value, bool):
        value = f"{value:.15g}"
    return checked(where, kinds.boolean if type == "BOOLEAN" else kinds.string, value)


def default_of(document: Document, definition: Props) -> Any:
    """A value, or an alias while its variable exists."""
    alias = definition.get("boundVariables", {}).get("defaultValue")
    return alias if alias and alias["id"] in document.records else definition["defaultValue"]


def with_default(document: Document, definition: Props, value: Any) -> Props:
    plain = {name: each for name, each in definition.items() if name != "boundVariables"}
    if not is_alias(value):
        return plain | {"defaultValue": value}
    resolved = Resolver(document.records, None).variable(value["id"])
    return plain | {"defaultValue": resolved, "boundVariables": {"defaultValue": value}}


def store_definitions(document: Document, owner: Record, definitions: Props) -> None:
    document.set(owner, {"propertyDefinitions": PROPERTIES["propertyDefinitions"].check(definitions)})


def enclosing_component(record: Record) -> Record | None:
    return next((each for each in record.ancestors() if each.type == "COMPONENT"), None)


def show_default(figma: FigmaAPI, owner: Record, key: str, value: Any) -> None:
    """The main component shows each property's default."""
    for record in list(owner.subtree()):
        for field, used in record.props.get("propertyReferences", {}).items():
            if used == key:
                show_value(figma, record, field, value)


def show_value(figma: FigmaAPI, record: Record, field: str, value: Any) -> None:
    node = figma.wrap(record)
    if field == "mainComponent":
        swap(figma.document, record.id, figma.component(value).record)
    elif is_alias(value):
        node.set_bound_variable(field, value["id"])
    elif field != "slotContentId" and (node.value(field) != value or field in node.value("bindings")):
        node.store({field: value})


def sync_property(node: Handle, field: str, value: Any) -> bool:
    """Editing a field that a property drives edits the property. True where that is all there is to do."""
    document, record = node.document, node.record
    key = record.props.get("propertyReferences", {}).get(field)
    if key is not None and record.outer is not None:
        if record.outer.component is not None and key in definitions_of(record.outer.component):
            document.set(record.outer.instance, {"propertyValues": {key: value}})
            return True
    elif key is not None and (component := enclosing_component(record)):
        owner = property_owner(component)
        if key in (definitions := definitions_of(owner)):
            store_definitions(document, owner, definitions | {key: with_default(document, definitions[key], value)})
            show_default(node.figma, owner, key, value)
    return False
