"""Reads and writes a property of a whole layer, or of the part of a text that is selected."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore import Node, NoSuchMemberError
from opencore.document import PROPERTIES
from opencore.figma import Member
from opencore_studio import wording

Span = tuple[int, int] | None
"""In UTF-16 units."""


def read(node: Node, name: str, span: Span) -> Any:
    members = _members_with(node, name)
    if span and _is_ranged(node, name):
        return getattr(node, members[f"getRange{_capitalized(name)}"].attribute)(*span)
    return getattr(node, members[name].attribute)


def write(node: Node, name: str, value: Any, span: Span) -> None:
    members = _members_with(node, name)
    if span and _is_ranged(node, name):
        getattr(node, members[f"setRange{_capitalized(name)}"].attribute)(*span, value)
    else:
        node.assign(name, value)


def _members_with(node: Node, name: str) -> Mapping[str, Member]:
    if name not in (members := node.members()):
        raise NoSuchMemberError(f"{wording.layers([node])} has no {wording.property_word(name)}. Leave it out.")
    return members


def _is_ranged(node: Node, name: str) -> bool:
    return node.kind == "TEXT" and name in PROPERTIES and PROPERTIES[name].ranged


def _capitalized(name: str) -> str:
    return name[0].upper() + name[1:]
