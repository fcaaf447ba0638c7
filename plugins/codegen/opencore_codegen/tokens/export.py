"""Chooses the tokens to export, and writes them in a format."""

from __future__ import annotations

import json
from collections.abc import Container

from opencore import FigmaAPI
from opencore.document import Record, Resolver, is_alias, lineage, value_in_mode, value_of
from opencore_codegen.capping import most_that_fits
from opencore_codegen.tokens import stylesheet, theme, w3c
from opencore_codegen.tokens.model import Collection, Extension, Mode, ModeValue, StyleToken, VariableToken
from opencore_codegen.tokens.names import TokenNames, name_of
from opencore_codegen.tokens.styles import style_token


class Tokens:
    """Plain data, since a capped reply is written after the call has ended."""

    def __init__(self, figma: FigmaAPI, format: str, collection: str | None = None, type: str | None = None) -> None:
        document, self._format = figma.document, format
        names = TokenNames(document, tailwind=format == "tailwind")
        wanted = collection and lineage(document.records, figma.variables.collection(collection).record)[-1].id
        owners = {each.id: _collection(names, each) for each in names.collections if wanted in (None, "", each.id)}
        self.chosen: list[VariableToken | StyleToken] = []
        for variable in names.variables:
            assert variable.parent is not None
            if variable.parent.id not in owners or type not in (None, value_of(variable.props, "resolvedType")):
                continue
            if Resolver(document.records, None).variable(variable.id) is None:
                document.warn(f'"{name_of(variable)}" is left out: it has no value, or is an alias of a missing one.')
            else:
                self.chosen.append(_variable_token(names, variable, owners[variable.parent.id]))
        self.chosen += [style_token(names, each) for each in names.styles if not wanted and type in (None, each.type)]
        if not self.chosen:
            document.warn("No variables or styles match, so there are no tokens.")

    def source(self, count: int | None = None) -> str:
        """Of all the chosen tokens, or of the first `count`."""
        tokens = self.chosen[:count]
        rest = len(self.chosen) - len(tokens)
        note = f"{rest} more tokens are left out. Choose a collection or a type, or give a path." * bool(rest)
        if self._format == "json":
            tree = ({"$description": note} if note else {}) | w3c.tree(tokens)
            return json.dumps(tree, ensure_ascii=False, indent=2).replace("</", "<\\/") + "\n"
        rules = theme.rules(tokens) if self._format == "tailwind" else []
        return "\n\n".join([*rules, *stylesheet.rules(tokens), *[f"/* {note} */"] * bool(note)]) + "\n"

    def within(self, limit: int) -> str:
        return most_that_fits(self.source, len(self.chosen), limit)


def _collection(names: TokenNames, record: Record) -> Collection:
    attribute, labels = names.mode_attributes[record.id]

    def modes(owner: Record) -> tuple[Mode, ...]:
        return tuple(
            Mode(each["modeId"], each["name"], labels[each["modeId"]]) for each in value_of(owner.props, "modes")
        )

    records, hidden = names.document.records, value_of(record.props, "hiddenFromPublishing")
    extensions = tuple(
        Extension(
            name_of(each), name_of(lineage(records, each)[1]), modes(each), value_of(each.props, "variableOverrides")
        )
        for each in names.extensions(record)
    )
    return Collection(record.id, name_of(record), attribute, modes(record), hidden, extensions)


def _variable_token(names: TokenNames, variable: Record, collection: Collection) -> VariableToken:
    records, props = names.document.records, variable.props
    is_number = value_of(props, "resolvedType") == "FLOAT"
    measure = names.measure(variable) if is_number else None
    values = {}
    for mode in collection.all_modes():
        viewer = Record("", "FRAME", 0, {"variableModes": {collection.id: mode.id}}, None)
        stored, resolved = value_in_mode(records, variable, mode.id), Resolver(records, viewer).variable(variable.id)
        target = records.get(stored["id"]) if is_alias(stored) and stored["id"] in names.names else None
        same_unit = target and (not measure or names.measure(target).unit == measure.unit)
        if resolved is not None:
            plain, aliased = (
                names.declarations(variable, resolved, each) for each in (None, target if same_unit else None)
            )
            values[mode.id] = ModeValue(resolved, target.id if target else "", plain, aliased)
    return VariableToken(
        variable.id, names.names[variable.id], dict(props), collection, measure, values, _triggers(names, variable)
    )


def _triggers(names: TokenNames, variable: Record) -> tuple[str, ...]:
    """The mode attributes of the other collections that its aliases lead through."""
    reached = [variable]
    for each in reached:
        for value in value_of(each.props, "valuesByMode").values():
            if is_alias(value) and value["id"] in names.names and names.document.records[value["id"]] not in reached:
                reached.append(names.document.records[value["id"]])
    others = (
        names.mode_attributes[each.parent.id] for each in reached if each.parent and each.parent is not variable.parent
    )
    return tuple(attribute for attribute, modes in others if len(modes) > 1)


def variable_rules(names: TokenNames, ids: Container[str]) -> list[str]:
    """CSS that gives these variables their values in each mode."""
    owners = {each.id: _collection(names, each) for each in names.collections}
    chosen = (each for each in names.variables if each.id in ids)
    return list(
        stylesheet.rules([_variable_token(names, each, owners[each.parent.id]) for each in chosen if each.parent])
    )
