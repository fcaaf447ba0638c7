"""Tools for collections and their modes."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Param, define_tool
from opencore.figma import VariableCollection
from opencore.paging import Limit, Offset
from opencore_variables.values import existing, listing


@define_tool(category="variables", mutates=False)
def list_collections(figma: FigmaAPI, limit: Limit = None, offset: Offset = 0) -> dict[str, Any]:
    """The variable collections and their modes."""
    entries = [
        {"id": each.id, "name": each.name, "modes": each.modes, "variableCount": len(each.variable_ids)}
        | ({"parentVariableCollectionId": each.parent_variable_collection_id} if each.is_extension else {})
        for each in figma.get_local_variable_collections()
    ]
    return listing("collections", entries, limit, offset)


@define_tool(category="variables", mutates=False)
def get_collection(figma: FigmaAPI, id: str) -> VariableCollection:
    """One collection, by id or name."""
    return existing(figma.variables.collection(id))


@define_tool(category="variables", mutates=True)
def create_collection(
    figma: FigmaAPI,
    name: str,
    modes: list[str] | None = None,
    extends: Annotated[str | None, Param("A collection whose values it overrides")] = None,
) -> VariableCollection:
    """Create a variable collection, optionally naming its modes."""
    if extends is not None:
        if modes:
            raise InvalidValueError("An extension has the modes of its parent. Leave modes out.")
        return existing(figma.variables.collection(extends)).extend(name)
    collection = figma.create_variable_collection(name)
    if modes:
        collection.rename_mode(collection.default_mode_id, modes[0])
        for mode in modes[1:]:
            collection.add_mode(mode)
    return collection


@define_tool(category="variables", mutates=True, destructive=True)
def delete_collection(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Delete a collection, its variables and its extensions."""
    collection = existing(figma.variables.collection(id))
    collection.remove()
    return {"deleted": collection.id}


@define_tool(category="variables", mutates=True, destructive=True, listed=False)
def manage_mode(
    figma: FigmaAPI,
    collection_id: str,
    action: Literal["add", "rename", "remove"],
    mode: str,
    new_name: str | None = None,
) -> dict[str, Any]:
    """Add, rename or remove a collection's mode."""
    collection = existing(figma.variables.collection(collection_id))
    if (action == "rename") != (new_name is not None):
        raise InvalidValueError("rename needs new_name, and only rename takes it. mode names the mode.")
    mode_id = collection.add_mode(mode) if action == "add" else collection.mode_id(mode)
    if new_name is not None:
        collection.rename_mode(mode_id, new_name)
    elif action == "remove":
        collection.remove_mode(mode_id)
    return {"id": collection.id, "modeId": mode_id, "modes": collection.modes}


@define_tool(category="variables", mutates=True, listed=False)
def set_node_mode(figma: FigmaAPI, id: str, collection_id: str, mode: str | None = None) -> dict[str, Any]:
    """Set the mode of a node or page and all inside it. Without mode, it inherits again."""
    node, collection = figma.node(id), existing(figma.variables.collection(collection_id))
    if mode is None:
        node.clear_explicit_variable_mode_for_collection(collection)
    else:
        node.set_explicit_variable_mode_for_collection(collection, mode)
    return {"id": node.id, "modes": node.explicit_variable_modes}
