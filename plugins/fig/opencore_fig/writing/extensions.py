"""The values that an extended collection overrides. Each variable's are a node of their own."""

from __future__ import annotations

from opencore.document import Record, value_of
from opencore_fig.raw import Raw, amended
from opencore_fig.reading.assets import override_nodes
from opencore_fig.writing.assets import write_values
from opencore_fig.writing.output import Output


def write_overrides(out: Output, collection: Record) -> tuple[dict[str, Raw | None], list[Raw]]:
    """The stored nodes that change or go, by guid, and the new ones."""
    old, overrides = out.before.records.get(collection.id), value_of(collection.props, "variableOverrides")
    if overrides == (value_of(old.props, "variableOverrides") if old else {}):
        return {}, []
    stored = override_nodes(out.index, collection.id) if old else {}
    changes: dict[str, Raw | None] = {id: None for variable, id in stored.items() if variable not in overrides}
    added = []
    for variable in filter(None, map(out.document.records.get, overrides)):
        type, raw = value_of(variable.props, "resolvedType"), out.index.nodes.get(stored.get(variable.id, ""), {})
        values = {"variableDataValues": write_values(out, type, overrides[variable.id], raw)}
        if raw:
            changes[stored[variable.id]] = amended(raw, values)
            continue
        head = {"guid": out.new_guid(), "phase": "CREATED", "type": "VARIABLE_OVERRIDE"}
        links = {"variableSetID": out.reference(collection.id), "overriddenVariableId": out.reference(variable.id)}
        added.append(head | {"name": value_of(variable.props, "name"), "variableResolvedType": type} | links | values)
    return changes, added
