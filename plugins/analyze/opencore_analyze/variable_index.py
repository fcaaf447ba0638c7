"""Finds the variable that holds a value."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from opencore.document import Document, Record, Resolver, is_alias, node_types, to_hex, value_of

_WORDS = {
    "GAP": "spac|gap|padding|margin|inset|gutter",
    "CORNER_RADIUS": "radi|corner|round",
    "FONT_SIZE": r"(font|text|type|typography).*size|size.*(font|text)|^(font|text)\W[^/]*$",
    "TEXT_FILL": r"text|foreground|\bfg\b|label|content|\bon\b",
    "FRAME_FILL": r"surface|background|\bbg\b",
    "SHAPE_FILL": r"icon|surface|background|\bbg\b",
    "STROKE_COLOR": "border|stroke|outline|divider",
}
"""What the names of variables for each scope tend to say, for those that are left open to all scopes."""


class VariableIndex:
    def __init__(self, document: Document) -> None:
        self._records = document.records
        self._collections = [each for each in document.assets.children if each.children]
        self._by_modes: dict[tuple[str, ...], dict[Hashable, list[Record]]] = {}

    def __bool__(self) -> bool:
        return bool(self._collections)

    def holding(self, value: str | float, consumer: Record | None) -> list[Record]:
        """The variables that resolve to a number, or to a colour given in hex, as `consumer` sees them."""
        resolver = Resolver(self._records, consumer)
        modes = tuple(map(resolver.mode, self._collections))
        if modes not in self._by_modes:
            index = self._by_modes[modes] = defaultdict(list)
            for variable in (each for collection in self._collections for each in collection.children):
                if not variable.props.get("deleted") and (key := _key(resolver.variable(variable.id))) is not None:
                    index[key].append(variable)
        return self._by_modes[modes].get(value if isinstance(value, str) else round(value, 3), [])

    def best(self, value: str | float, consumer: Record, scope: str) -> Record | None:
        return next(iter(self.fittest(value, consumer, scope)), None)

    def fittest(self, value: str | float, consumer: Record, scope: str) -> list[Record]:
        """Of those that are meant for this scope, the ones that are most plainly so; an alias before its target."""
        ranks = {each: (_fitness(each, scope), _is_semantic(each)) for each in self.holding(value, consumer)}
        return [each for each, rank in ranks.items() if rank[0] and rank == max(ranks.values())]


def fill_scope(type: str) -> str:
    return "TEXT_FILL" if type == "TEXT" else "FRAME_FILL" if type in node_types.FRAMES else "SHAPE_FILL"


def _key(value: Any) -> Hashable:
    if isinstance(value, dict):
        return to_hex(value)
    return round(value, 3) if type(value) in (int, float) else None


def _fitness(variable: Record, scope: str) -> int:
    scopes = value_of(variable.props, "scopes")
    named = scope in scopes or (scope.endswith("_FILL") and "ALL_FILLS" in scopes)
    if not named and "ALL_SCOPES" not in scopes:
        return 0
    names = [value_of(each.props, "name").lower() for each in (variable, variable.parent) if each]
    meant = {each for each, words in _WORDS.items() if any(re.search(words, name) for name in names)}
    # Any 8 equals any other: a number needs a sign that it is meant for this use.
    neutral = not meant and value_of(variable.props, "resolvedType") == "COLOR"
    return 2 * named + 2 * (scope in meant) or neutral


def _is_semantic(variable: Record) -> bool:
    return any(map(is_alias, value_of(variable.props, "valuesByMode").values()))
