"""Merges the declarations that one layer has in each variant."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from opencore_codegen.components.values import without_fallbacks
from opencore_codegen.components.variants import Variants
from opencore_codegen.hooks import Element, Rule, Style
from opencore_codegen.semantics.states import ORDER

IMPORTANT = " !important"
_INITIAL = {
    **dict.fromkeys(("width", "height", "left", "right", "top", "bottom", "align-self", "z-index"), "auto"),
    **dict.fromkeys(("max-width", "max-height", "outline", "box-shadow", "background-image", "filter"), "none"),
    **dict.fromkeys(("padding", "margin", "gap", "row-gap", "column-gap", "border-radius", "outline-offset"), "0"),
    **dict.fromkeys(
        ("min-width", "min-height", "border", *(f"border-{each}" for each in ("top", "right", "bottom", "left"))), "0"
    ),
    "background-color": "transparent",
    "opacity": "1",
    "overflow": "visible",
    "position": "static",
}

_States = tuple[str, ...]


def changes(old: Style, new: Style) -> Style:
    """The declarations that turn one style into another."""
    undone = {name: _INITIAL.get(name.rpartition(":")[2], "unset") for name in old if name not in new}
    undone = {name: value for name, value in undone.items() if old[name] != value}
    return undone | {
        name: value for name, value in new.items() if without_fallbacks(old.get(name)) != without_fallbacks(value)
    }


def overrides(own: Style, wanted: Style) -> Style:
    """What a caller passes. Of two classes for one property, only an important one surely wins."""
    passed = changes(own, wanted)
    if wanted.get("flex") == "1" and wanted.get("min-width") == "0":  # It grows from nothing, whatever its width.
        passed.pop("width", None)
    return {name: value + IMPORTANT * (name in own) for name, value in passed.items()}


class Styling:
    def __init__(self, variants: Variants, role: str, group: str, *, is_control_root: bool) -> None:
        """`is_control_root` is false where the input that is disabled or checked lies inside the root."""
        self._variants, self.group, self.uses_group = variants, group, False
        focus = "focus-visible" if role in ("button", "link") else "focus-within"
        focus = "has-focus-visible" if role in ("checkbox", "radio", "switch") else focus
        self._names = {"hover": "hover", "active": "active", "focus": focus, "checked": "has-checked"}
        self._names["disabled"] = "disabled" if is_control_root else "has-disabled"
        self._enabled = "enabled" if is_control_root else "not-has-disabled"
        self._can_be_disabled = any("disabled" in each for each in variants.states)

    def merge(self, element: Element, styles: Mapping[int, Style], parents: Collection[int], *, is_root: bool) -> None:
        """`styles` are by variant. `parents` are the variants that have the layer's parent."""
        tables = {
            point: self._table(point, styles, parents)
            for point in dict.fromkeys(self._variants.resting[each] for each in styles)
        }
        rules: dict[tuple[str, _States], Style] = {}
        for states, name in dict.fromkeys(key for table in tables.values() for key in table):
            outcomes = {point: table.get((states, name)) for point, table in tables.items()}
            for value, when in self._variants.conditions(outcomes).items():
                if value is not None:
                    rules.setdefault((when, states), {})[name] = value
        element.style = rules.pop(("", ()), {})
        group = "" if is_root else self.group
        self.uses_group |= bool(group) and any(states for _, states in rules)
        element.rules = [Rule(style, when, states, group if states else "") for (when, states), style in rules.items()]

    def _table(
        self, point: int, styles: Mapping[int, Style], parents: Collection[int]
    ) -> dict[tuple[_States, str], str]:
        variants = self._variants
        twins: dict[frozenset[str], int] = {}
        for index in sorted(
            (each for each in parents if variants.resting[each] == point), key=lambda each: len(variants.states[each])
        ):
            twins.setdefault(variants.states[index] - variants.states[point], index)
        shown = {states: styles[index] for states, index in twins.items() if index in styles} or {
            frozenset(): styles[min(styles)]
        }
        (first_states, first), *others = shown.items()
        table: dict[tuple[_States, str], str] = {((), name): value for name, value in first.items()}
        set_by: dict[str, list[frozenset[str]]] = {}
        for states, style in others:
            # What a part of these states changes must be set again, or it would show here too.
            again = {name: "" for name, setters in set_by.items() if any(each < states for each in setters)}
            for name, value in changes(first | again, style).items():
                table[self._selectors(states), name] = value
                set_by.setdefault(name, []).append(states)
        triggers = _smallest(shown) if first_states and frozenset() in twins else []
        if triggers:
            table[tuple(dict.fromkeys(f"not-{self._selectors(each)[-1]}" for each in triggers)), "display"] = "none"
        absent = [each for each in twins if each not in shown and any(other <= each for other in shown)]
        return table | {(self._selectors(each), "display"): "none" for each in _smallest(absent)}

    def _selectors(self, states: frozenset[str]) -> _States:
        needs_guard = self._can_be_disabled and "disabled" not in states and not states.isdisjoint(("hover", "active"))
        return (*[self._enabled] * needs_guard, *(self._names[each] for each in ORDER if each in states))


def _smallest(sets: Collection[frozenset[str]]) -> list[frozenset[str]]:
    return [each for each in sets if not any(other < each for other in sets)]
