"""The lint rules of prototypes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from opencore import Node
from opencore_prototype import problems

if TYPE_CHECKING:
    from opencore_analyze.hooks import LintRule


def _rule(name: str, description: str, find: Callable[[Node], Iterable[problems.Problem]]) -> LintRule:
    from opencore_analyze.hooks import Finding, LintRule  # The analyze plugin may be absent, and then asks for none.

    return LintRule(name, description, lambda page, run: (Finding(*each) for each in find(page)), scope="page")


def rules() -> list[LintRule]:
    return [
        _rule("dead-link", "A prototype link or flow whose target is gone", problems.dead_links),
        _rule("unreachable-screen", "A screen that no flow reaches", problems.unreachable_screens),
        _rule("dead-end", "A screen of a flow with no way on or back", problems.dead_ends),
    ]
