"""Chooses between the two kinds of auto-layout."""

from __future__ import annotations

from typing import Protocol

from opencore.document.record import Props
from opencore.layout import grid, stack
from opencore.layout.items import Item


class Solver(Protocol):
    def content_width(self, items: list[Item], values: Props) -> float: ...

    def solve(
        self, items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]
    ) -> float:
        """Work out each item's slot, and return the height that the content needs."""


def solver_of(values: Props) -> Solver:
    return grid if values["layoutMode"] == "GRID" else stack
