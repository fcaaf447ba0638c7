"""One pass of layout: measures nodes, remembering each answer, and places their children."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from opencore.document.node_types import FRAMES, GROUPS
from opencore.document.properties import value_of
from opencore.document.record import Props, Record
from opencore.document.stand_ins import note_stand_ins
from opencore.document.text_key import standing_text
from opencore.geometry.matrix import Box
from opencore.layout import stack
from opencore.layout.free import Boxes, Frame, fit_group, follows_frame, free_box
from opencore.layout.items import ALIGNMENT, Item, flow_items
from opencore.layout.prefix import Prefix, place_items, shortened_items
from opencore.layout.sizing import clamp, has_content_size, hugs, in_flow
from opencore.layout.solvers import solver_of
from opencore.services import TextSize

if TYPE_CHECKING:
    from opencore.document.document import Document

_SAME_WIDTH = 0.5


class Layout:
    def __init__(self, document: Document, stale: set[Record]) -> None:
        self.document = document
        self.stale = stale
        """Stored records still to be placed. The box of any other one stands."""
        self._widths: dict[Record, float] = {}
        self._heights: dict[tuple[Record, float], float] = {}
        self._texts: dict[Record, TextSize] = {}
        """Unwrapped."""
        self._items: dict[Record, list[Item]] = {}
        self._solved: dict[Record, tuple[float, float]] = {}
        """The size for which a stack's items hold their slots, from measuring it."""
        self._group_bounds: dict[Record, Box] = {}

    def is_stale(self, record: Record) -> bool:
        return record.source is not None or record in self.stale

    def width(self, record: Record, trust_box: bool = False, filling: bool = False) -> float:
        """The width that the node takes by itself.

        With `trust_box`, nothing else set its box. A `filling` node has no size of its own, and asks
        a hugging parent for that of its content.
        """
        if trust_box and record.box and not self.is_stale(record):
            return record.box[2]
        if record.type in GROUPS:
            return self._natural_bounds(record)[2]
        values = self.document.values(record)
        if not self._hugs(record, values, filling, 0):
            return clamp(value_of(values, "width"), values, 0)
        if record.type == "TEXT":
            return clamp(self._text_size(record, values, None).width, values, 0)
        if record not in self._widths:
            self._widths[record] = clamp(solver_of(values).content_width(self._flow(record, values), values), values, 0)
        return self._widths[record]

    def height(self, record: Record, width: float, trust_box: bool = False, filling: bool = False) -> float:
        """The height that the node takes by itself, at this width."""
        if trust_box and record.box and record.box[2] == width and not self.is_stale(record):
            return record.box[3]
        if record.type in GROUPS:
            return self._natural_bounds(record)[3]
        values = self.document.values(record)
        if not self._hugs(record, values, filling, 1):
            height, ratio = value_of(values, "height"), values.get("aspectRatio")
            if ratio and ratio["x"] > 0 and width != value_of(values, "width"):
                height = width * ratio["y"] / ratio["x"]
            return clamp(height, values, 1)
        if (record, width) not in self._heights:
            if record.type == "TEXT":
                height = self._text_size(record, values, width).height
            else:
                items = self._flow(record, values, width)
                height = solver_of(values).solve(items, values, width, None, hugs(record.type, values))
                if record.settled is None and stack.is_solved_by_measuring(items, values):
                    self._solved[record] = width, height
            self._heights[record, width] = clamp(height, values, 1)
        return self._heights[record, width]

    def _flow(
        self, record: Record, values: Props, width: float | None = None, height: float | None = None
    ) -> list[Item]:
        """A frame is measured and then placed with the same items, which remember their own sizes."""
        if record.settled is not None:
            return shortened_items(self, record, values, width, height)
        if record not in self._items:
            self._items[record] = flow_items(self, record, values)
        return self._items[record]

    def baseline(self, record: Record, width: float, height: float) -> float:
        """From the top to the first line of text, or to the bottom edge where there is none."""
        values = self.document.values(record)
        if record.type == "TEXT":
            size = self._text_size(record, values, width)
            share = {"BOTTOM": 1.0, **ALIGNMENT}.get(value_of(values, "textAlignVertical"), 0)
            return size.baseline + (height - size.height) * share
        if values.get("layoutMode") in ("HORIZONTAL", "VERTICAL") and (items := flow_items(self, record, values)):
            stack.solve(items, values, width, height, hugs(record.type, values))
            return items[0].y + items[0].baseline()
        return height

    def _hugs(self, record: Record, values: Props, filling: bool, axis: int) -> bool:
        if record.type != "TEXT" and "layoutMode" not in values:
            return False
        follows = (has_content_size if filling else hugs)(record.type, values)[axis]
        if not follows or record.type == "TEXT" or self._items.get(record):
            return follows
        children = self.document.children(record)
        for child in children:
            if in_flow(self.document.values(child), values):
                return True
        # With nothing to hug, a frame keeps its size. One that was never given any closes on its hidden children.
        return bool(children) and ("width", "height")[axis] not in values

    def _text_size(self, record: Record, values: Props, width: float | None) -> TextSize:
        if (known := self._texts.get(record)) and width in (None, known.width):
            return known
        if stored := standing_text(values):
            unwrapped = stored.get("unwrapped", True)
            natural = stored.get("textWidth", stored["width"] if unwrapped else None)
            if width is None and natural is not None:
                return TextSize(natural, stored["height"], stored["baseline"])
            if width is not None:
                fits_unwrapped = unwrapped and natural is not None and width > natural - _SAME_WIDTH
                if fits_unwrapped or abs(width - stored["width"]) < _SAME_WIDTH:
                    return TextSize(width, stored["height"], stored["baseline"])
        self.document.budget.check()
        size = self.document.services.text.measure(values, width)
        for warning in size.warnings:
            self.document.warn(warning)
        if size.missing:
            note_stand_ins(self.document, size.missing)
        if width is None and not stored:
            self._texts[record] = size
        return size

    def _natural_bounds(self, group: Record) -> Box:
        if group not in self._group_bounds:
            self._group_bounds[group] = fit_group(self, group, Frame(), {})
        return self._group_bounds[group]

    def place(self, record: Record, box: Box) -> None:
        """Give a node its box, and lay out its children where that may have moved them."""
        self.document.budget.check()
        resized = record.box is None or record.box[2:] != box[2:]
        is_outdated = resized or self.is_stale(record)
        self._assign(record, box)
        if not is_outdated:
            return
        if record.type in GROUPS:
            self._stretch_group(record, box)
        elif record.type == "INSTANCE" and record.source is None:
            if "storedBoxes" in record.props:
                self._outdate_imported_around(record)
            self.document.drop_stored_boxes(record)
            if record.inner is not None:
                record.inner.placed = False  # Its inside waits until something reads it.
        elif record.children or record.source is not None:
            self.arrange(record, resized)
        if resized and record.type == "COMPONENT":
            imported = (user.id for user in self.document.users(record.id) if "storedBoxes" in user.props)
            self.document.dirty.update(dict.fromkeys(imported))

    def _outdate_imported_around(self, instance: Record) -> None:
        """The stored boxes of an instance build on those of the instances in its component, at any depth."""
        pending, seen = [instance], set()
        while pending:
            component = next((each for each in pending.pop().ancestors() if each.type == "COMPONENT"), None)
            if component is not None and component not in seen:
                seen.add(component)
                pending += (users := list(self.document.users(component.id)))
                self.document.dirty.update({user.id: None for user in users if "storedBoxes" in user.props})

    def _assign(self, record: Record, box: Box) -> None:
        self.document.set_computed(record, box)
        self.stale.discard(record)

    def arrange(self, record: Record, resized: bool) -> None:
        """Place the children of a node that has its box."""
        assert record.box is not None
        document, values = self.document, self.document.values(record)
        others: Iterable[Record] = document.children(record)
        if value_of(values, "layoutMode") != "NONE":
            _, _, width, height = record.box
            items = self._flow(record, values, width, height)
            self._items.pop(record, None)
            if self._solved.pop(record, None) != (width, height):
                solver_of(values).solve(items, values, width, height, hugs(record.type, values))
            if items and isinstance(items[0], Prefix) and items[0].has_moved():
                items = flow_items(self, record, values)
                stack.solve(items, values, width, height, hugs(record.type, values))
            others = place_items(self, record, values, items)
        for child in others:
            if not in_flow(document.values(child), values) and (
                self.is_stale(child) or (resized and follows_frame(self, child))
            ):
                self.place_free(child)

    def place_free(self, record: Record) -> None:
        """Place a node that no flow places, within a parent that has its box."""
        parent = record.parent
        framed = parent is not None and parent.type in FRAMES
        frame = Frame(parent.box[2:]) if framed and parent and parent.box else _NO_FRAME
        boxes: Boxes = {}
        boxes[record] = free_box(self, record, frame, boxes)
        self._place_all(boxes)

    def _stretch_group(self, group: Record, box: Box) -> None:
        _, _, width, height = self._natural_bounds(group)
        factors = (box[2] / width if width else 1, box[3] / height if height else 1)
        boxes: Boxes = {}
        fit_group(self, group, _NO_FRAME if factors == (1, 1) else Frame(factors, stretching=True), boxes)
        self._place_all(boxes)

    def _place_all(self, boxes: Boxes) -> None:
        for record, box in boxes.items():
            if record.type in GROUPS:
                self._assign(record, box)
            else:
                self.place(record, box)


_NO_FRAME = Frame()
