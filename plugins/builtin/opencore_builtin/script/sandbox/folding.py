"""Folds the writes that follow the creation of a node into it, so that it is stored once.

The rules are the Plugin API's own. A write that has side effects or would fail ends the fold, and goes through a node.
"""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from opencore import FigmaAPI, Node
from opencore.document import PROPERTIES, Property, Props, Record, references
from opencore.document.node_types import LAYER_TYPES, NODE_TYPES
from opencore.errors import ToolError
from opencore.figma import checked_length, checked_value, has_side_effects
from opencore_builtin.script.sandbox import wire

TYPES = {f"create{type.title()}": type for type in LAYER_TYPES if NODE_TYPES[type].initial and type != "TEXT"}
"""By the member that makes them. Nearly every write to a text has side effects."""


@cache
def plain_properties(type: str) -> dict[str, Property[Any]]:
    declared = [each for base in Node.__mro__ for each in vars(base).values() if isinstance(each, Property)]
    plain = [each for each in declared if type in each.types and not has_side_effects(type, each.name)]
    return {each.name: each for each in (*plain, PROPERTIES["x"], PROPERTIES["y"])}


class _Write(NamedTuple):
    """What an operation does to a node's properties. As `Document.set` stores them, they hold no defaults."""

    dropped: list[str]
    stored: Props


class Folder:
    def __init__(self, figma: FigmaAPI) -> None:
        self._figma = figma
        self._writes: dict[tuple[str, str, str, str], _Write] = {}
        """By type and operation. Values are never edited in place, so nodes can share them."""

    def create(self, member: str, page: Record, parts: list[str], at: int) -> tuple[Record, int]:
        """Carry out the creation at `at` with the writes that follow it, and say where the other operations start."""
        type, node, end, writes = TYPES[member], parts[at + 3], len(parts), self._writes
        props = dict(NODE_TYPES[type].initial or {})
        while (at := at + 4) < end and parts[at + 1] == node:
            key = (type, parts[at], parts[at + 2], parts[at + 3])
            if (write := writes.get(key) or self._checked(*key)) is None:
                break
            for name in write.dropped:
                props.pop(name, None)
            props |= write.stored
        return self._figma.document.create(type, page, props), at

    def _checked(self, type: str, action: str, member: str, text: str) -> _Write | None:
        if wire.may_have_tags(text):
            return None
        try:
            if action == "set" and member in plain_properties(type):
                layer = {member: checked_value(self._figma, member, wire.parse(text))}
            elif action == "call" and member == "resize" and len(size := wire.parse(text)) == 2:
                layer = {name: checked_length(type, name, size[axis]) for axis, name in enumerate(("width", "height"))}
            else:
                return None
        except ToolError:
            return None
        write = _Write([], {})
        for name, value in layer.items():
            declaration = PROPERTIES[name]
            write.dropped.extend(declaration.resets)
            if value != declaration.default or declaration.fallback:
                write.stored[name] = value
            else:
                write.dropped.append(name)
        if not any(references(layer)) and "sourceNodeId" not in text:  # What it names may yet be removed.
            self._writes[type, action, member, text] = write
        return write
