"""Tokens as CSS custom properties, with a rule for each mode."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from opencore_codegen.hooks import Style
from opencore_codegen.spelling import css_rule, css_string
from opencore_codegen.tokens.model import StyleToken, Token, VariableToken


def rules(tokens: Sequence[Token]) -> Iterator[str]:
    variables = [each for each in tokens if isinstance(each, VariableToken)]
    present, collections = (
        {each.id for each in variables},
        {each.collection.id: each.collection for each in variables}.values(),
    )
    for collection in collections:
        own = [each for each in variables if each.collection is collection]
        # An alias is worked out where it is declared, so it is declared again wherever its target changes mode.
        triggers = dict.fromkeys(f"[{attribute}]" for each in own for attribute in each.triggers)
        for index, mode in enumerate(collection.all_modes()):
            chosen = f"[{collection.attribute}={css_string(mode.label)}]"
            selectors = [":root"] * (not index) + [chosen] * (len(collection.all_modes()) > 1)
            selectors += [f":where({chosen} {each})" if index else f":where({each})" for each in triggers]
            style: Style = {}
            for value in (each.values[mode.id] for each in own if mode.id in each.values):
                style |= value.aliased if value.alias_of in present else value.plain
            yield css_rule(",\n".join(selectors), style)
    styles = {
        name: value for each in tokens if isinstance(each, StyleToken) for name, value in each.declarations.items()
    }
    if styles:
        follows_modes = any("var(" in value for value in styles.values())
        modes = [f":where([{each.attribute}])" for each in collections if follows_modes and len(each.all_modes()) > 1]
        yield css_rule(",\n".join([":root", *modes]), styles)
