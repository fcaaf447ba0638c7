"""A component set's variants, as values of props and states of the browser."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from opencore_codegen.components.values import code_of
from opencore_codegen.hooks import Expression, Value
from opencore_codegen.semantics.states import as_flag, state_of, states_of
from opencore_codegen.spelling import js_string

T = TypeVar("T", bound=Hashable)
_MOST_COMBINED = 3
_RESTING = ("default", "enabled", "rest", "normal", "idle", "regular", "inactive")


class Axis(NamedTuple):
    name: str
    options: list[str | bool]
    """The first is the default."""

    def type(self) -> str:
        return (
            "boolean"
            if isinstance(self.options[0], bool)
            else " | ".join(js_string(str(each)) for each in self.options)
        )


class Variants:
    """Variants go by their index, and the first is the default. A resting one is in no state of the browser."""

    def __init__(self, values: Sequence[Mapping[str, str]], role: str) -> None:
        names = dict.fromkeys(name for each in values for name in each)
        columns = {name: _at_rest(name, [each.get(name, "") for each in values], role) for name in names}
        columns = {name: column for name, column in columns.items() if len(set(column)) > 1}
        self.axes = [Axis(name, list(dict.fromkeys(column))) for name, column in columns.items()]
        self.points = [tuple(column[index] for column in columns.values()) for index in range(len(values))]
        self.states = [states_of(each, role) for each in values]
        plainest: dict[tuple[str | bool, ...], int] = {}
        for index in sorted(range(len(values)), key=lambda each: len(self.states[each])):
            plainest.setdefault(self.points[index], index)
        self.resting = [plainest[point] for point in self.points]
        """For each variant, the one that shows it at rest."""
        self.prop_for: Callable[[int], str] = lambda axis: self.axes[axis].name
        self._deciding: dict[tuple[tuple[int, int], ...], tuple[int, ...]] = {}

    def conditions(self, outcomes: Mapping[int, T]) -> dict[T, str]:
        """For each outcome, a test that holds for the resting variants which have it. It is empty where all do."""
        distinct = {outcome: number for number, outcome in enumerate(dict.fromkeys(outcomes.values()))}
        if len(distinct) == 1:
            return dict.fromkeys(distinct, "")
        axes = self._decide(tuple((index, distinct[outcome]) for index, outcome in outcomes.items()))
        cases = {tuple(self.points[index][axis] for axis in axes): outcome for index, outcome in outcomes.items()}
        return {
            outcome: self._any_of(axes, {case: each == outcome for case, each in cases.items()}) for outcome in distinct
        }

    def choose(self, outcomes: Mapping[int, Value | None]) -> Value | None:
        """One expression for the value that each resting variant has."""
        *special, (usual, _) = sorted(
            self.conditions(outcomes).items(), key=lambda pair: list(outcomes.values()).count(pair[0])
        )
        if not special:
            return usual
        for number, axis in enumerate(self.axes):
            if set(outcomes.values()) == set(axis.options) and all(
                self.points[index][number] == each for index, each in outcomes.items()
            ):
                return Expression(self.prop_for(number))
        if {usual, special[0][0]} == {True, False} and len(special) == 1:
            return Expression(self.conditions(outcomes)[True])
        return Expression("".join(f"{test} ? {code_of(value)} : " for value, test in special) + code_of(usual))

    def _decide(self, outcomes: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
        """The fewest axes that tell the outcomes apart."""
        if outcomes not in self._deciding:
            everything = tuple(range(len(self.axes)))
            choices = (each for count in range(1, _MOST_COMBINED + 1) for each in combinations(everything, count))
            self._deciding[outcomes] = next((each for each in choices if self._decides(each, outcomes)), everything)
        return self._deciding[outcomes]

    def _decides(self, axes: tuple[int, ...], outcomes: tuple[tuple[int, int], ...]) -> bool:
        seen: dict[tuple[str | bool, ...], int] = {}
        return all(
            seen.setdefault(tuple(self.points[index][axis] for axis in axes), each) == each for index, each in outcomes
        )

    def _any_of(self, axes: tuple[int, ...], cases: Mapping[tuple[str | bool, ...], bool]) -> str:
        wanted, others = ([case for case, holds in cases.items() if holds == each] for each in (True, False))
        if len(axes) == 1 and len(others) == 1 and len(wanted) > 1:
            return f"{self.prop_for(axes[0])} !== {code_of(others[0][0])}"
        tests = dict.fromkeys(self._case(axes, case, others) for case in wanted)
        return (
            next(iter(tests))
            if len(tests) == 1
            else f"({' || '.join(f'({each})' if '&&' in each else each for each in tests)})"
        )

    def _case(self, axes: tuple[int, ...], case: tuple[str | bool, ...], others: list[tuple[str | bool, ...]]) -> str:
        needed = list(range(len(axes)))
        for spare in reversed(range(len(axes))):
            rest = [each for each in needed if each != spare]
            if rest and not any(all(other[each] == case[each] for each in rest) for other in others):
                needed = rest
        return " && ".join(self._test(axes[each], case[each]) for each in needed)

    def _test(self, axis: int, value: str | bool) -> str:
        name = self.prop_for(axis)
        return f"{'!' * (not value)}{name}" if isinstance(value, bool) else f"{name} === {js_string(value)}"


def _at_rest(axis: str, column: list[str], role: str) -> list[str | bool]:
    """An axis's values, with the resting one in place of each state."""
    plain = [each for each in column if not state_of(axis, each, role)]
    usual = next((each for each in plain if each.lower() in _RESTING), plain[0] if plain else "")
    values = [each if each in plain else usual for each in column]
    is_flag = {as_flag(each) for each in values} == {True, False} and len(set(values)) == 2
    return [bool(as_flag(each)) if is_flag else each for each in values]
