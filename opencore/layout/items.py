"""A child as its auto-layout parent sees it: an upright rectangle, whatever its rotation."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from opencore.document.properties import DEFAULTS
from opencore.document.record import Props, Record
from opencore.geometry.matrix import Box, transform_box
from opencore.layout.sizing import NO_INSETS, clamp, fills, in_flow, limits, padding, stroke_insets

if TYPE_CHECKING:
    from opencore.layout.engine import Layout

ALIGNMENT = {"CENTER": 0.5, "MAX": 1.0}
_EPSILON = 1e-5
_SMALLEST_FILL = 1
"""Figma squeezes a filling child down to one pixel, and no further."""


class Item:
    """`x`, `y`, `width` and `height` are the slot that the parent works out. `row_top` is without its padding."""

    __slots__ = (
        "_natural_width",
        "fill_height",
        "fill_width",
        "height",
        "layout",
        "record",
        "row_top",
        "values",
        "width",
        "x",
        "y",
    )

    def __init__(self, layout: Layout, record: Record, values: Props, parent_mode: str) -> None:
        self.layout, self.record, self.values = layout, record, values
        self.fill_width, self.fill_height = fills(values, parent_mode)
        self.x = self.y = self.width = self.height = self.row_top = 0.0
        self._natural_width: float | None = None
        if record.type == "LINE":
            self._keep_flat()

    def _keep_flat(self) -> None:
        self.fill_height = False

    def natural_width(self) -> float:
        if self._natural_width is None:
            self._natural_width = self.layout.width(self.record, not self.fill_width, self.fill_width)
        return self._natural_width

    def natural_height(self) -> float:
        """At the slot's width."""
        return self.layout.height(self.record, self.width, not self.fill_height, self.fill_height)

    def limits(self, axis: int) -> tuple[float, float]:
        """For filling, which leaves a frame its padding. A fixed size may be less."""
        low, high = limits(self.values, axis)
        top, right, bottom, left = (
            NO_INSETS if self.values.get("layoutMode", DEFAULTS["layoutMode"]) == "NONE" else padding(self.values)
        )
        return min(max(low, _SMALLEST_FILL, top + bottom if axis else left + right), high), high

    def fit(self, length: float, axis: int) -> float:
        low, high = self.limits(axis)
        return min(max(length, low), high)

    def baseline(self) -> float:
        return self.layout.baseline(self.record, self.width, self.height)

    def box(self) -> Box:
        return (self.x, self.y, self.width, self.height)


class WrappedItem(Item):
    """An item whose slot is not its own box, because it is rotated or its strokes take space."""

    __slots__ = ("linear", "margin", "turned")

    def __init__(self, layout: Layout, record: Record, values: Props, parent: Props) -> None:
        self.linear = a, b, c, d = values.get("linear") or (1, 0, 0, 1)
        self.turned = abs(a) < _EPSILON and abs(d) < _EPSILON
        self.margin = stroke_insets(values, outside=True) if parent.get("strokesIncludedInLayout") else NO_INSETS
        super().__init__(layout, record, values, parent["layoutMode"])
        if not self.turned and (abs(b) > _EPSILON or abs(c) > _EPSILON):
            self.fill_width = self.fill_height = False

    def _keep_flat(self) -> None:
        if self.turned:
            self.fill_width = False
        else:
            self.fill_height = False

    def _margin(self, axis: int) -> float:
        return self.margin[0] + self.margin[2] if axis else self.margin[1] + self.margin[3]

    def _own_size(self, width: float | None, height: float | None) -> tuple[float, float]:
        """The node's own size, given the sides of the slot that are imposed on it."""
        given = [
            None if side is None else max(0, side - self._margin(axis)) for axis, side in enumerate((width, height))
        ]
        own_width, own_height = reversed(given) if self.turned else given
        trust = not (self.fill_width or self.fill_height)
        if own_width is None:
            own_width = self.layout.width(self.record, trust_box=trust)
        if own_height is None:
            own_height = self.layout.height(self.record, own_width, trust_box=trust)
        return clamp(own_width, self.values, 0), clamp(own_height, self.values, 1)

    def _bounds(self, size: tuple[float, float]) -> Box:
        a, b, c, d = self.linear
        return transform_box((a, b, c, d, 0, 0), (0, 0, *size))

    def _slot_size(self) -> tuple[float, float]:
        return self._own_size(self.width if self.fill_width else None, self.height if self.fill_height else None)

    def natural_width(self) -> float:
        return self._bounds(self._own_size(None, None))[2] + self._margin(0)

    def natural_height(self) -> float:
        return self._bounds(self._own_size(self.width if self.fill_width else None, None))[3] + self._margin(1)

    def limits(self, axis: int) -> tuple[float, float]:
        low, high = super().limits(1 - axis if self.turned else axis)
        return low + self._margin(axis), high + self._margin(axis) if high < inf else high

    def baseline(self) -> float:
        if tuple(self.linear) != (1, 0, 0, 1):
            return self.height
        return self.margin[0] + self.layout.baseline(self.record, *self._slot_size())

    def box(self) -> Box:
        size = self._slot_size()
        left, top, _, _ = self._bounds(size)
        return (self.x + self.margin[3] - left, self.y + self.margin[0] - top, *size)


def item_of(layout: Layout, record: Record, values: Props, parent: Props) -> Item:
    if "linear" in values or ("strokes" in values and parent.get("strokesIncludedInLayout")):
        return WrappedItem(layout, record, values, parent)
    return Item(layout, record, values, parent["layoutMode"])


def flow_items(layout: Layout, parent: Record, parent_values: Props) -> list[Item]:
    document = layout.document
    return [
        item_of(layout, child, values, parent_values)
        for child in document.children(parent)
        if in_flow(values := document.values(child), parent_values)
    ]


def share_space(items: list[Item], space: float, axis: int) -> list[float]:
    """Divide `space` by `layoutGrow`. What an item's limits refuse goes to the others."""
    sizes = [0.0] * len(items)
    open_items = {index: item.values["layoutGrow"] for index, item in enumerate(items)}
    while open_items:
        unit = space / sum(open_items.values())
        excess = {}
        for index, weight in open_items.items():
            sizes[index] = items[index].fit(unit * weight, axis)
            excess[index] = sizes[index] - unit * weight
        total = sum(excess.values())
        if total == 0:
            break
        for index, amount in excess.items():
            if amount * total > 0:
                space -= sizes[index]
                del open_items[index]
    return sizes
