"""Variables and styles as CSS custom properties. Generated code and exported tokens share these names and units."""

from __future__ import annotations

import json
import re
from collections.abc import Container
from functools import cached_property
from typing import Any

from opencore.document import Document, Record, Resolver, lineage, parse_style, to_hex, value_of
from opencore_codegen.hooks import Style
from opencore_codegen.spelling import css_string, number, slug, unused
from opencore_codegen.tokens.reserved import PREFIX, is_tailwinds_variable
from opencore_codegen.tokens.units import Measure, measure_of

EXPORTED_STYLES = ("TEXT_STYLE", "PAINT_STYLE", "EFFECT_STYLE")
_CODE_SYNTAX = re.compile(r"\s*(?:var\(\s*)?(--[\w-]+)\s*(?:[,)].*)?")


def name_of(record: Record) -> str:
    return str(value_of(record.props, "name"))


def is_deleted(asset: Record) -> bool:
    """Figma keeps a deleted variable or style in the file, for the layers that still use it."""
    return any(value_of(each.props, "deleted") for each in (asset, *asset.ancestors()))


class TokenNames:
    def __init__(self, document: Document, *, tailwind: bool = False, defined: Container[str] = ()) -> None:
        """With `tailwind`, no name is one of Tailwind's own. `defined` holds the properties that the project has."""
        self.document, self._tailwind, self._defined = document, tailwind, defined
        assets = [each for each in document.assets.children if not is_deleted(each)]
        collections = [each for each in assets if each.type == "VARIABLE_COLLECTION"]
        self.collections = [each for each in collections if not value_of(each.props, "parentCollectionId")]
        self._extensions = [each for each in collections if each not in self.collections]
        self.variables = [each for owner in self.collections for each in owner.children if not is_deleted(each)]
        self.styles = [each for each in assets if each.type in EXPORTED_STYLES]
        self.used: dict[str, None] = {}
        """Ids of the variables that code has referred to."""
        self.line_heights: dict[tuple[str, str, float], float | None] = {}
        """By family, style and size, once measured."""
        self._measures: dict[str, Measure] = {}

    @cached_property
    def names(self) -> dict[str, str]:
        """By id: the web code syntax, or else the name, after the collection's or the kind's where it is taken."""
        names: dict[str, str] = {}
        taken: set[str] = set()
        for asset in sorted((*self.variables, *self.styles), key=lambda each: not _code_name(each)):
            name = _code_name(asset) or self._free_of_tailwind(slug(name_of(asset)))
            if name in taken:
                owner = name_of(asset.parent) if asset.type == "VARIABLE" and asset.parent else asset.type
                name = unused(self._free_of_tailwind(f"{slug(owner)}-{name[2:]}"), taken, "-")
            names[asset.id] = name
            taken.add(name)
        return names

    def _free_of_tailwind(self, name: str) -> str:
        return f"--{PREFIX}-{name}" if self._tailwind and is_tailwinds_variable(f"--{name}") else f"--{name}"

    @cached_property
    def mode_attributes(self) -> dict[str, tuple[str, dict[str, str]]]:
        """By collection id: the attribute that chooses its mode, and the value for each mode id."""
        found = {}
        taken = {"data-name", "data-node-id"}
        for collection in self.collections:
            attribute = unused("data-" + (re.sub("[^a-z0-9-]", "", slug(name_of(collection))) or "mode"), taken, "-")
            taken.add(attribute)
            modes: dict[str, str] = {}
            for owner in (collection, *self.extensions(collection)):
                for mode in value_of(owner.props, "modes"):
                    label = mode["name"] if owner is collection else f"{name_of(owner)} {mode['name']}"
                    modes[mode["modeId"]] = unused(slug(label), modes.values(), "-")
            found[collection.id] = attribute, modes
        return found

    def extensions(self, collection: Record) -> list[Record]:
        """In CSS, their modes are further modes of the collection."""
        return [each for each in self._extensions if lineage(self.document.records, each)[-1] is collection]

    def chosen_modes(self, record: Record, *, inherited: bool) -> dict[str, str]:
        """The attributes for the modes that a node sets, or also for those set above it."""
        owners = (record, *record.ancestors()) if inherited else (record,)
        chosen = {id for each in owners for id in self.document.authored(each).get("variableModes", ())}
        attributes: dict[str, str] = {}
        for collection in self.collections if chosen else ():
            attribute, modes = self.mode_attributes[collection.id]
            if collection.id in chosen and len(modes) > 1:
                mode = Resolver(self.document.records, record).mode(collection)
                attributes |= {attribute: modes[mode]} if mode in modes else {}
        return attributes

    def measure(self, variable: Record) -> Measure:
        if variable.id not in self._measures:
            self._measures[variable.id] = measure_of(self.document, variable)
        return self._measures[variable.id]

    def is_font_style(self, variable: Record) -> bool:
        """A string such as "Bold Italic", which CSS needs as a weight and a slant."""
        if value_of(variable.props, "resolvedType") != "STRING":
            return False
        owners = (
            each
            for user in self.document.users(variable.id)
            for each in (user.props, *value_of(user.props, "textRuns"))
        )
        is_bound = any(value_of(each, "bindings").get("fontStyle") == variable.id for each in owners)
        return is_bound or value_of(variable.props, "scopes") == ["FONT_STYLE"]

    def declarations(self, variable: Record, value: Any, alias_of: Record | None = None) -> Style:
        name = self.names[variable.id]
        style = {name: f"var({self.names[alias_of.id]})" if alias_of else self._literal(variable, value)}
        if isinstance(value, str) and self.is_font_style(variable):
            weight, italic = parse_style(value)
            style |= {f"{name}-weight": str(weight), f"{name}-slant": "italic" if italic else "normal"}
        return style

    def _literal(self, variable: Record, value: Any) -> str:
        if isinstance(value, dict):
            return to_hex(value)
        if isinstance(value, bool):
            return json.dumps(value)
        return css_string(value) if isinstance(value, str) else number(value, 4) + self.measure(variable).unit

    def reference(self, id: str | None, fallback: str, measure: Measure | None = None, part: str = "") -> str:
        """`var(--name, fallback)`; or the fallback alone, where the token's unit would be wrong in this place."""
        if id is None or id not in self.names:
            return fallback
        if measure is not None and self.measure(self.document.records[id]) is not measure:
            return fallback
        self.used[id] = None
        return f"var({self.names[id]}{part}, {fallback})"

    def styled(self, id: str, fallback: str, part: str = "") -> str:
        """A style's token, where the project defines it. Unlike a variable, it has no modes to keep."""
        name = self.names.get(id, "") + part if id else ""
        return f"var({name}, {fallback})" if name and name in self._defined else fallback


def _code_name(variable: Record) -> str | None:
    match = _CODE_SYNTAX.fullmatch(value_of(variable.props, "codeSyntax").get("WEB", ""))
    return match[1] if match else None
