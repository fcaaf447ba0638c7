"""One run of lint: its options, and what its rules share."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from opencore import FigmaAPI
from opencore.document import Record
from opencore.geometry import Box, transform_box, union
from opencore_analyze.lettering import line_boxes, may_exceed_its_box
from opencore_analyze.settings import LintSettings
from opencore_analyze.survey import Placed, Survey, overlap

if TYPE_CHECKING:
    from opencore_analyze.areas import BoxIndex
    from opencore_analyze.backdrop import Backdrop
    from opencore_analyze.variable_index import VariableIndex

_FEW_SIBLINGS = 48


class OutOfSightError(Exception):
    """A quick inspection would have to look at too many layers to know."""


class Inspection(Survey):
    """With a `budget`, it looks at no more than so many neighbours, and draws nothing."""

    def __init__(
        self,
        figma: FigmaAPI,
        *,
        grid: float = LintSettings.grid,
        min_target: float = LintSettings.min_target,
        budget: int | None = None,
    ) -> None:
        super().__init__(figma.document)
        self.figma, self.grid, self.min_target = figma, grid, min_target
        self.thorough = budget is None
        self._budget = budget
        self.backdrops: dict[str, Backdrop] = {}
        self._lines: dict[str, list[Box]] = {}
        self._areas: dict[str, Box] = {}
        self._extents: dict[str, Box] = {}
        self._indexes: dict[str, BoxIndex] = {}

    @cached_property
    def variables(self) -> VariableIndex:
        from opencore_analyze.variable_index import VariableIndex

        return VariableIndex(self.document)

    def lines(self, text: Placed) -> list[Box]:
        if text.id not in self._lines:
            self._lines[text.id] = line_boxes(text)
        return self._lines[text.id]

    def ink(self, text: Placed) -> Box:
        """The bounds of a text's lines, in its own coordinates."""
        return union(self.lines(text)) or (0, 0, 0, 0)

    def text_area(self, text: Placed) -> Box:
        """A box that holds a text's ink: its own where that is sure to, which costs less to know."""
        if text.id not in self._areas:
            self._areas[text.id] = self.ink(text) if may_exceed_its_box(text) else text.box
        return self._areas[text.id]

    def extent(self, layer: Placed) -> Box:
        """Where on the page a layer and its children may paint."""
        if not self.thorough:
            return layer.bounds
        if layer.id not in self._extents:
            own = transform_box(layer.matrix, self.text_area(layer)) if layer.type == "TEXT" else layer.bounds
            children = map(self.place, () if layer.clips else layer.children)
            self._extents[layer.id] = union([own, *(self.extent(each) for each in children if each.visible)]) or own
        return self._extents[layer.id]

    def children_at(self, parent: Placed, area: Box, below: Placed | None = None) -> Iterator[Placed]:
        """The visible children that may paint in `area`, front to back: all, or those behind `below`."""
        records = parent.children
        places = range(len(records))
        reverse = parent.lays_out and parent["itemReverseZIndex"]
        if below is not None:
            at = bisect_left(records, _order(below.record), key=_order)
            places = places[at + 1 :] if reverse else places[:at]
        near = self._narrowed(parent, places, area)
        for index in near if reverse else reversed(near):
            if (budget := self._budget) is not None:
                if not budget:
                    raise OutOfSightError
                self._budget = budget - 1
            child = self.place(records[index])
            if child.visible and (child.values.get("isMask") or overlap(self.extent(child), area)):
                yield child

    def _narrowed(self, parent: Placed, places: range, area: Box) -> Sequence[int]:
        if len(places) <= _FEW_SIBLINGS:
            return places
        if not self.thorough:  # In a long stack only an absolute child lies under a far one, and those come first.
            return [*places[:4], *places[-4:]] if parent.lays_out else places
        if parent.id not in self._indexes:
            from opencore_analyze.areas import BoxIndex

            self._indexes[parent.id] = BoxIndex([self.extent(self.place(each)) for each in parent.children])
        return [index for index in self._indexes[parent.id].near(area) if index in places]


def _order(record: Record) -> tuple[float, str]:
    return record.order, record.id
