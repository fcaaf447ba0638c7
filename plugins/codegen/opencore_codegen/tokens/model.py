"""Tokens as plain data, which each format is written from."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from opencore.document import Props, value_of
from opencore_codegen.hooks import Style
from opencore_codegen.tokens.units import Measure


class Mode(NamedTuple):
    id: str
    name: str
    label: str
    """The value of the collection's attribute."""


class Extension(NamedTuple):
    name: str
    parent: str
    """The name of the collection that it extends."""
    modes: tuple[Mode, ...]
    overrides: dict[str, Props]


class Collection(NamedTuple):
    id: str
    name: str
    attribute: str
    modes: tuple[Mode, ...]
    hidden: bool
    extensions: tuple[Extension, ...]

    def all_modes(self) -> list[Mode]:
        return [*self.modes, *(mode for each in self.extensions for mode in each.modes)]


class ModeValue(NamedTuple):
    resolved: Any
    alias_of: str
    """A variable's id, or empty."""
    plain: Style
    aliased: Style
    """The declarations for an output that also holds `alias_of`."""


class VariableToken(NamedTuple):
    id: str
    property: str
    props: Props
    collection: Collection
    measure: Measure | None
    values: dict[str, ModeValue]
    triggers: tuple[str, ...]
    """Mode attributes of other collections, which change its value through aliases."""

    def is_family(self) -> bool:
        named = re.search(r"\b(?:family|typeface|fonts?)\b(?!-(?:style|weight))", self.property)
        is_string = value_of(self.props, "resolvedType") == "STRING"
        is_face = any(len(each.plain) > 1 for each in self.values.values())
        return is_string and not is_face and bool(named or "FONT_FAMILY" in value_of(self.props, "scopes"))


class StyleToken(NamedTuple):
    id: str
    property: str
    props: Props
    type: str
    resolved: Props
    declarations: Style


Token = VariableToken | StyleToken
