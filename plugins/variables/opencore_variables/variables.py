"""Tools for variables and their bindings."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from opencore import FigmaAPI, Param, ToolError, define_tool
from opencore.errors import show
from opencore.figma import Variable, VariableCollection
from opencore.paging import Limit, Offset
from opencore_variables.values import Value, brief, deletion, existing, listing, shown, typed_value

VariableType = Literal["COLOR", "FLOAT", "STRING", "BOOLEAN"]


def _details(variable: Variable) -> dict[str, Any]:
    entry = brief(variable) | {
        "description": variable.description,
        "hiddenFromPublishing": variable.hidden_from_publishing,
    }
    if variable.scopes != ["ALL_SCOPES"]:
        entry["scopes"] = variable.scopes
    overrides = {
        each.name: shown(variable.figma, values)
        for each in variable.figma.get_local_variable_collections()
        if (values := each.variable_overrides.get(variable.id))
    }
    if overrides:
        entry["overrides"] = overrides
    return entry | ({"codeSyntax": variable.code_syntax} if variable.code_syntax else {})


@define_tool(category="variables", mutates=False)
def list_variables(
    figma: FigmaAPI, type: VariableType | None = None, limit: Limit = None, offset: Offset = 0
) -> dict[str, Any]:
    """The variables with their values."""
    return listing("variables", [brief(each) for each in figma.get_local_variables(type)], limit, offset)


@define_tool(category="variables", mutates=False)
def find_variables(
    figma: FigmaAPI, query: str, type: VariableType | None = None, limit: Limit = None, offset: Offset = 0
) -> dict[str, Any]:
    """Find variables by part of the name."""
    found = [brief(each) for each in figma.get_local_variables(type) if query.casefold() in each.name.casefold()]
    return listing("variables", found, limit, offset)


@define_tool(category="variables", mutates=False)
def get_variable(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """One variable, by id or name."""
    return _details(existing(figma.variables.variable(id)))


@define_tool(category="variables", mutates=True)
def create_variable(
    figma: FigmaAPI, name: str, type: VariableType, collection_id: str, value: Value | None = None
) -> dict[str, Any]:
    """Create a variable with one value in all modes."""
    initial = None if value is None else typed_value(figma, type, value)
    collection = existing(figma.variables.collection(collection_id))
    return _details(figma.create_variable(name, type, collection.id, initial))


@define_tool(category="variables", mutates=True)
def set_variable(
    figma: FigmaAPI,
    id: str,
    mode: str,
    value: Value,
    collection_id: Annotated[str | None, Param("An extension, to override the value there")] = None,
) -> dict[str, Any]:
    """Set a variable's value in one mode. Names work as ids."""
    variable = existing(figma.variables.variable(id))
    collection = _collection_with(variable, mode, collection_id)
    mode_id = collection.mode_id(mode)
    variable.set_value_for_mode(mode_id, typed_value(figma, variable.resolved_type, value))
    return {"id": variable.id, "mode": mode_id, "value": _value_in(variable, collection, mode_id)}


@define_tool(category="variables", mutates=True, listed=False)
def remove_variable_override(figma: FigmaAPI, id: str, collection_id: str, mode: str | None = None) -> dict[str, Any]:
    """Let an extended collection inherit a variable's value again, in one mode or in all."""
    variable = existing(figma.variables.variable(id))
    extension = _collection_with(variable, "", collection_id)
    overridden = extension.variable_overrides.get(variable.id, {})
    modes = [each for each in overridden if mode is None or each == extension.mode_id(mode)]
    if not modes:
        raise ToolError(f"{show(extension.name)} has no such override of {show(variable.name)}. See get_variable.")
    for each in modes:
        variable.remove_override_for_mode(each)
    return {"id": variable.id, "valuesByMode": {each: _value_in(variable, extension, each) for each in modes}}


def _collection_with(variable: Variable, mode: str, collection_id: str | None) -> VariableCollection:
    """The variable's collection or an extension of it: the one named, or else the one that has the mode's id."""
    figma = variable.figma
    if collection_id is None:
        owners = (each for each in figma.get_local_variable_collections() if mode in (m["modeId"] for m in each.modes))
        own = variable.collection
        return next((each for each in owners if each.root_variable_collection_id == own.id), own)
    collection = existing(figma.variables.collection(collection_id))
    variable.values_by_mode_for_collection(collection)  # It refuses a collection that lacks the variable.
    return collection


def _value_in(variable: Variable, collection: VariableCollection, mode_id: str) -> Any:
    return shown(variable.figma, variable.values_by_mode_for_collection(collection)[mode_id])


@define_tool(category="variables", mutates=True, destructive=True)
def delete_variable(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Delete a variable. Its users keep their values."""
    variable = existing(figma.variables.variable(id))
    variable.remove()
    return {"deleted": variable.id}


@define_tool(category="variables", mutates=True)
def bind_variable(
    figma: FigmaAPI,
    node_id: str,
    field: Annotated[str, Param("Such as fills, strokes/1, effects/0/color, itemSpacing")],
    variable_id: str,
) -> dict[str, Any]:
    """Bind a node's field to a variable."""
    node, variable = figma.node(node_id), existing(figma.variables.variable(variable_id))
    node.bind(field, variable)
    return {"node_id": node.id, "field": field, "variable_id": variable.id}


@define_tool(category="variables", mutates=True, listed=False)
def unbind_variable(figma: FigmaAPI, node_id: str, field: str) -> dict[str, Any]:
    """Unbind a field, keeping its value."""
    node = figma.node(node_id)
    before = node.bound_variables
    node.bind(field, None)
    if node.bound_variables == before:
        raise ToolError(
            f"{show(field)} of {node.id} is not bound. Its bound fields are: {', '.join(before) or 'none'}."
        )
    return {"unbound": True, "node_id": node.id, "field": field}


@define_tool(category="variables", mutates=False)
def node_bindings(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """The variables that a node is bound to, with their values there."""
    node = figma.node(id)

    def entry(variable_id: str) -> dict[str, Any]:
        variable = figma.variables.get_variable_by_id(variable_id)
        if variable is None:
            return {"id": variable_id}
        return {"id": variable_id, "name": variable.name, "value": shown(figma, variable.resolve(node))} | deletion(
            variable
        )

    def entries(bound: Any) -> Any:
        if isinstance(bound, list):
            return [entries(each) for each in bound]
        return (
            entry(bound["id"]) if bound.get("type") == "VARIABLE_ALIAS" else {k: entries(v) for k, v in bound.items()}
        )

    return {"id": node.id, "bindings": entries(node.bound_variables)}
