"""A layer that is yet to be made, with the place that the browser gave it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from opencore.document import Props
from opencore_html.page import Element
from opencore_html.rect import Rect, X, Y

Sizing = Literal["FIXED", "HUG", "FILL"]
SIZE_NAMES = ("Width", "Height")
DIRECTIONS = ("HORIZONTAL", "VERTICAL")


@dataclass(eq=False)
class Box:
    """Lists of two are indexed by axis, and lists of four as a `Rect` is."""

    name: str
    rect: Rect
    kind: Literal["FRAME", "TEXT", "SVG"] = "FRAME"
    element: Element | None = None
    """None for a frame that only groups others."""
    look: Props = field(default_factory=dict)
    """The properties that draw it. A frame without any is invisible."""
    svg: str = ""
    sources: list[Element] = field(default_factory=list)
    """The elements whose tokens may apply. For a text: its own, and then that of each range."""
    paint_order: int = 0
    transform: Sequence[float] | None = None

    # As a child.
    margins: list[float] = field(default_factory=lambda: [0.0] * 4)
    sizing: list[Sizing] = field(default_factory=lambda: ["FIXED", "FIXED"])
    limits: Props = field(default_factory=dict)
    is_share: bool = False
    """Its width is a percentage of its parent's."""
    leans: list[str] = field(default_factory=lambda: ["", ""])
    """Where its own CSS puts it when there is room."""
    placement: Props = field(default_factory=dict)
    """Its cell in a grid, or its constraints."""
    snug: list[bool] = field(default_factory=lambda: [False, False])
    """Whether hugging would give the size that it has."""
    wraps_text: bool = False
    keeps_ratio: bool = False
    word_width: float = 0
    """Of a text that is one word, which would break in two if it filled less room."""
    ascent: float = 0
    """Of a text: from its top to its first baseline."""

    # As a parent.
    mode: str = "NONE"
    padding: list[float] = field(default_factory=lambda: [0.0] * 4)
    gaps: list[float] = field(default_factory=lambda: [0.0, 0.0])
    align: list[str] = field(default_factory=lambda: ["MIN", "MIN"])
    wraps: bool = False
    tracks: list[list[Props]] = field(default_factory=lambda: [[], []])
    children: list[Box] = field(default_factory=list)
    overlays: list[Box] = field(default_factory=list)
    """The children that auto layout does not place."""

    @property
    def outer(self) -> Rect:
        return self.rect.outset(self.margins)

    @property
    def axis(self) -> int:
        """Along which the children follow each other."""
        return Y if self.mode == "VERTICAL" else X

    @property
    def is_invisible(self) -> bool:
        return self.kind == "FRAME" and not self.look and not self.transform

    @property
    def baseline(self) -> float:
        """By Figma's rule, and not by CSS's."""
        if self.kind == "TEXT":
            return self.rect.top + self.ascent
        return self.children[0].baseline if self.mode in DIRECTIONS and self.children else self.rect.bottom

    def holds_size(self, axis: int) -> bool:
        """Whether it would keep its size in a parent that hugs it."""
        return self.sizing[axis] != "FILL" or self.snug[axis]

    def is_at_limit(self, which: str, axis: int) -> bool:
        limit = self.limits.get(which + SIZE_NAMES[axis])
        return limit is not None and bool(abs(limit - self.rect.size(axis)) < 1)

    def reshape(self, rect: Rect) -> None:
        """Move its edges, and leave its content and its outer edges where they are."""
        outer, content = self.outer, self.rect.inset(self.padding)
        for axis in (X, Y):
            for name in self.limits.keys() & {f"min{SIZE_NAMES[axis]}", f"max{SIZE_NAMES[axis]}"}:
                self.limits[name] = max(1, self.limits[name] + rect.size(axis) - self.rect.size(axis))
        self.rect, self.margins = rect, rect.insets_in(outer)
        self.padding = [max(0, each) for each in content.insets_in(rect)]

    def move(self, dx: float, dy: float) -> None:
        for box in self.walk():
            box.rect = box.rect.moved(dx, dy)

    def walk(self) -> Iterator[Box]:
        """Parents come before their children."""
        pending = [self]
        while pending:
            yield (box := pending.pop())
            pending += reversed(box.children + box.overlays)


def around(name: str, rect: Rect, children: Sequence[Box]) -> Box:
    """An invisible frame that hugs the children, and fills wherever one of them does."""
    box = Box(name, rect, children=list(children), paint_order=max(each.paint_order for each in children))
    box.sizing = ["FILL" if any(each.sizing[axis] == "FILL" for each in children) else "HUG" for axis in (X, Y)]
    box.wraps_text = any(each.wraps_text for each in children)
    return box


def constrain(box: Box, horizontal: str, vertical: str = "MIN") -> Box:
    """Prepare it to be an overlay."""
    box.placement = {"constraints": {"horizontal": horizontal, "vertical": vertical}}
    for axis, rule in enumerate((horizontal, vertical)):
        if box.sizing[axis] == "FILL" or rule in ("STRETCH", "SCALE"):
            box.sizing[axis] = "FIXED"
    return box


def pin(box: Box, parent: Rect) -> Box:
    """Make an overlay of a box that was in the flow, with the constraints that come nearest to how it moved there."""
    left, _, right, _ = box.outer.insets_in(parent)
    if box.sizing[X] == "FILL":
        return constrain(box, "STRETCH" if box.rect.width > parent.width * 0.75 else "SCALE")
    return constrain(box, "CENTER" if left > 1 > abs(left - right) else "MAX" if left > 3 * abs(right) + 1 else "MIN")


def placeholder(box: Box, rect: Rect) -> Box:
    """An invisible frame that takes the box's place in the flow, so that the box may reach beyond it."""
    holder = around(f"{box.name} wrapper", rect, [box])
    holder.sizing = ["FILL" if each == "FILL" else "FIXED" for each in box.sizing]
    holder.margins, holder.leans, holder.is_share = rect.insets_in(box.outer), box.leans, box.is_share
    holder.children = []
    holder.overlays = [constrain(box, *("STRETCH" if each == "FILL" else "MIN" for each in box.sizing))]
    return holder
