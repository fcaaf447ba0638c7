"""A record as a flat table of values by path, which is how two edits of it are compared."""

from __future__ import annotations

from typing import Any

from opencore.document import Props, Row
from opencore.document.change import PARENT, TYPE
from opencore.merging.conflict import FieldPath, Write

OVERRIDES = "overridesByPath"
_MAPS = dict.fromkeys(("pluginData", "variableOverrides"), 2) | dict.fromkeys(
    (
        *("bindings", "variableModes", "valuesByMode", "propertyValues", "propertyDefinitions"),
        *("propertyReferences", "codeSyntax", "relaunchData"),
    ),
    1,
)
"""Properties whose entries are independent, and to how many levels."""

Leaves = dict[FieldPath, Any]


def leaves_of(row: Row | None) -> Leaves:
    leaves: Leaves = {}
    if row is not None:
        leaves[TYPE,], leaves[PARENT,] = row.type, row.parent
        _add_layer(leaves, (), row.props)
    return leaves


def _add_layer(leaves: Leaves, prefix: FieldPath, props: Props) -> None:
    for name, value in props.items():
        if name == OVERRIDES and not prefix:
            for path, layer in value.items():
                _add_layer(leaves, (name, path), layer)
        else:
            _add(leaves, (*prefix, name), value, _MAPS.get(name, 0))


def _add(leaves: Leaves, path: FieldPath, value: Any, levels: int) -> None:
    if levels and isinstance(value, dict):
        for key, item in value.items():
            _add(leaves, (*path, key), item, levels - 1)
    else:
        leaves[path] = value


def split(path: FieldPath) -> tuple[FieldPath, FieldPath]:
    """The override that a path leads into, if any, and the rest."""
    return (path[:2], path[2:]) if path[0] == OVERRIDES else ((), path)


def written(row: Row, writes: list[Write]) -> Row:
    props, type, parent = dict(row.props), row.type, row.parent
    copied = {id(props)}
    for _, path, value, erases in writes:
        if path == (TYPE,):
            type = value
        elif path == (PARENT,):
            parent = value
        elif not path[0].startswith("$"):
            _write(props, path, value, erases, copied)
    return row._replace(type=type, parent=parent, props=props)


def _write(table: Props, path: FieldPath, value: Any, erases: bool, copied: set[int]) -> None:
    """Stored values are shared, so each map on the way is copied, once."""
    key = path[0]
    if len(path) > 1:
        if id(inner := table.get(key)) not in copied or inner is None:
            inner = table[key] = dict(inner or ())
            copied.add(id(inner))
        _write(inner, path[1:], value, erases, copied)
        if not inner:
            copied.discard(id(table.pop(key)))
    elif erases:
        table.pop(key, None)
    else:
        table[key] = value
