"""Folds the writes that follow the creation of a node into it, so that it is stored once.

The rules are the Plugin API's own. A write that has side effects or would fail ends the fold, and goes through a node.
"""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from opencore import FigmaAPI, Node
from opencore.document import PROPERTIES, Property, Props, Record, overlay, references
from opencore.document.node_types import LAYER_TYPES, NODE_TYPES
from opencore.errors import ToolError
from opencore.figma import checked_length, checked_value, has_side_effects

TYPES = {f"create{type.title()}": type for type in LAYER_TYPES if NODE_TYPES[type].initial and type != "TEXT"}
"""By the member that makes them. Nearly every write to a text has side effects."""


@cache
def plain_properties(type: str) -> dict[str, Property[Any]]:
    declared = [each for base in Node.__mro__ for each in vars(base).values() if isinstance(each, Property)]
    plain = [each for each in declared if type in each.types and not has_side_effects(type, each.name)]
    return {each.name: each for each in (*plain, PROPERTIES["x"], PROPERTIES["y"])}


class Folder:
    def __init__(self, figma: FigmaAPI) -> None:
        self._figma = figma
        self._checked: dict[tuple[str, str], Any] = {}
        """By member and JSON text. Values are never edited in place, so nodes can share them."""

    def create(self, member: str, node: int, parts: list[Any], at: int) -> tuple[Record, int]:
        """Make a node with what the operations from `at` give it, and say where the others start."""
        type, figma = TYPES[member], self._figma
        props, plain, end = dict(NODE_TYPES[type].initial or {}), plain_properties(type), len(parts)
        try:
            while at < end and parts[at + 1] == node:
                action, name, value = parts[at], parts[at + 2], parts[at + 3]
                if action == "set" and name in plain and value.__class__ in (int, float, str, bool):
                    _put(props, plain[name], checked_value(figma, name, value))
                elif action == "set json" and name in plain:
                    _put(props, plain[name], self._value(name, value))
                elif action == "call json" and name == "resize" and (size := self._size(type, value)):
                    _put(props, PROPERTIES["width"], size[0])
                    _put(props, PROPERTIES["height"], size[1])
                else:
                    break
                at += 4
        except ToolError:
            pass
        return figma.document.create(type, figma.current_page_record, props), at

    def _value(self, name: str, text: str) -> Any:
        value = self._checked.get((name, text))
        if value is None:
            value = checked_value(self._figma, name, json.loads(text))
            if not any(references({name: value})) and "sourceNodeId" not in text:  # What it names may yet be removed.
                self._checked[name, text] = value
        return value

    def _size(self, type: str, text: str) -> Any:
        size = self._checked.get((type, text))
        if size is None and len(given := json.loads(text)) == 2:
            size = checked_length(type, "width", given[0]), checked_length(type, "height", given[1])
            self._checked[type, text] = size
        return size


def _put(props: Props, declaration: Property[Any], value: Any) -> None:
    """As `Document.set` stores it: without defaults."""
    name = declaration.name
    if declaration.resets and not props.keys().isdisjoint(declaration.resets):
        overlay(props, {name: value})
    if value != declaration.default or declaration.fallback:
        props[name] = value
    else:
        props.pop(name, None)
