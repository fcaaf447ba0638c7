"""Finds the document's collection, variable or style that a token stands for. Each is given out once."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeVar

from opencore import FigmaAPI
from opencore.document import css_slug, value_of
from opencore.figma import Style, Variable, VariableCollection
from opencore_tokens.model import Token, legal_name

Asset = TypeVar("Asset", Variable, VariableCollection, Style)

_CSS_NAME = re.compile(r"\s*(?:var\(\s*)?(--[^\s,)]+)\s*(?:[,)].*)?")
_TAILWIND_PREFIX = "ds-"
"""The export's, for a name that is one of Tailwind's own."""
_VALUE_TYPES = {"COLOR": "color", "FLOAT": "number", "STRING": "string", "BOOLEAN": "boolean"}


class Existing:
    def __init__(self, figma: FigmaAPI) -> None:
        self._claimed: set[str] = set()
        self._collections: dict[str, list[VariableCollection]] = {}
        self._variables: dict[tuple[str, str], list[Variable]] = {}
        self._styles: dict[tuple[str, str], list[Style]] = {}
        self._stand_ins: dict[str, Token] = {}
        self.variable_of: dict[Token, Variable] = {}
        """For the tokens that `as_token` has made."""
        for record in figma.document.assets.children:
            if value_of(record.props, "deleted"):
                continue
            if record.type == "VARIABLE_COLLECTION":
                collection = figma.variables.collection(record.id)
                self._collections.setdefault(collection.name.casefold(), []).append(collection)
                for variable in () if collection.is_extension else collection.variables:
                    self._index(variable, collection.name)
            elif style := figma.get_style_by_id(record.id):
                for spelling in {style.name, f"--{css_slug(style.name)}"}:
                    self._styles.setdefault((style.type, spelling), []).append(style)

    def _index(self, variable: Variable, collection: str) -> None:
        css, name = _CSS_NAME.fullmatch(variable.code_syntax.get("WEB", "")), variable.name
        spellings = {
            "name": name,
            "path": _path(name),
            "full path": _path(f"{collection}/{name}"),
            "code": css[1].replace("\\", "") if css else "",
            "slug": "" if css else css_slug(name),
            "full slug": "" if css else f"{css_slug(collection)}-{css_slug(name)}",
        }
        for way, spelling in spellings.items():
            self._variables.setdefault((way, spelling), []).append(variable)

    def _candidates(self, key: str, name: str = "") -> list[Variable]:
        ways = [("full path", _path(key)), ("path", _path(key))] * (not name) + [("name", name)]
        if key.startswith("--"):
            own = css_slug(key[2:])
            ways = [("code", key), ("slug", own), ("full slug", own), ("slug", own.removeprefix(_TAILWIND_PREFIX))]
            ways.append(("name", name))
        return [variable for way in ways if way[1] for variable in self._variables.get(way, ())]

    def collection(self, name: str, *, remote: bool) -> VariableCollection | None:
        """With `remote`, a library's counts too."""
        named = self._collections.get(name.casefold(), [])
        return self._claim(sorted(named, key=lambda each: each.name != name), remote)

    def variable(self, token: Token, within: VariableCollection | None) -> Variable | None:
        found = self._candidates(token.key, token.name)
        own = (each for each in found if within is None or each.record.parent is within.record)
        return self._claim(own, token.exported is not None or token.is_css)

    def style(self, type: str, name: str, token: Token) -> Style | None:
        spellings = (name, f"--{css_slug(name)}", f"--{css_slug(name).removeprefix(_TAILWIND_PREFIX)}")
        found = [each for at in spellings[: 3 if token.is_css else 1] for each in self._styles.get((type, at), ())]
        return self._claim(found, token.exported is not None or token.is_css)

    def as_token(self, key: str) -> Token | None:
        """A variable that an earlier import has brought, for a reference that its own file cannot answer."""
        variable = next(iter(sorted(self._candidates(key), key=lambda each: each.remote)), None)
        if variable is None or (value := variable.resolve()) is None:
            return None
        if variable.id not in self._stand_ins:
            if variable.resolved_type == "COLOR":
                value = "color(srgb {r:f} {g:f} {b:f} / {a:f})".format_map(value)
            token = Token(variable.id, variable.name, {"": value}, _VALUE_TYPES[variable.resolved_type])
            self._stand_ins[variable.id], self.variable_of[token] = token, variable
        return self._stand_ins[variable.id]

    def _claim(self, candidates: Iterable[Asset], remote: bool) -> Asset | None:
        found = next(
            (each for each in candidates if each.id not in self._claimed and (remote or not each.remote)), None
        )
        if found:
            self._claimed.add(found.id)
        return found


def _path(name: str) -> str:
    """The same for `spacing.0.5`, `spacing/0_5` and `spacing.0_5`."""
    return legal_name(name.removesuffix(".$root").replace("/", "."))
