"""Compares the layers' boxes with the browser's, and gives up as little auto layout as it must."""

from __future__ import annotations

from collections.abc import Callable

from opencore.document import value_of
from opencore_html.convert.box import Box, pin
from opencore_html.convert.tracks import fixed
from opencore_html.convert.writing import Writer
from opencore_html.rect import X, Y

_TOLERANCE = 1.6
"""A text's width is rounded up, so up to a pixel is normal."""
_MOST_ROUNDS = 12


class Checker:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._document = writer, writer.figma.document
        self._boxes: dict[Box, tuple[float, ...]] = {}

    def reconcile(self) -> None:
        """Heights follow from widths, and places from both. Each round mends causes and leaves their effects."""
        steps: list[Callable[[Box, int], bool]] = [self._mend_hugging, self._mend_filling, self._mend_places]
        for axis in (X, Y):
            for _ in range(_MOST_ROUNDS):
                self._measure()
                if not any(step(self._writer.root, axis) for step in steps):
                    break
        for _ in range(_MOST_ROUNDS):
            self._measure()
            if not self._free_misfits(self._writer.root):
                break

    def _measure(self) -> None:
        self._document.settle()
        self._boxes = {box: self._document.box(record) for box, record in self._writer.records.items()}

    def _size_error(self, box: Box, axis: int) -> float:
        return self._boxes[box][axis + 2] - box.rect.size(axis)

    def _place_error(self, box: Box, parent: Box, axis: int) -> float:
        return self._boxes[box][axis] - (box.rect[axis] - parent.rect[axis])

    def _fix(self, box: Box, axis: int) -> None:
        if box.kind == "TEXT" and axis == X:
            self._fit_text(box)
        box.sizing[axis] = "FIXED"
        if box.kind == "TEXT" and axis == Y and box.sizing[X] == "HUG":
            box.sizing[X] = "FIXED"
        self._writer.update(box)

    def _fit_text(self, box: Box) -> None:
        """Tighten the letters of a text that would otherwise break where the browser's did not."""
        record, engine = self._writer.records[box], self._document.services.text
        values = self._document.values(record)
        spacing = values.get("letterSpacing", {"value": 0})["value"]
        for step in (0.002, 0.005, 0.01, 0.02, 0.04):
            if engine.measure(values, self._width(box)).height < box.rect.height + _TOLERANCE:
                return
            tighter = {"unit": "PIXELS", "value": round(spacing - step * value_of(values, "fontSize"), 3)}
            if (
                engine.measure(values | {"letterSpacing": tighter}, self._width(box)).height
                < box.rect.height + _TOLERANCE
            ):
                self._document.set(record, {"letterSpacing": tighter})
                return

    def _width(self, box: Box) -> float:
        return self._boxes[box][2] if box.sizing[X] == "FILL" else box.rect.width

    def _mend_hugging(self, box: Box, axis: int) -> bool:
        if sum(self._mend_hugging(child, axis) for child in box.children + box.overlays):
            return True
        error = self._size_error(box, axis)
        if box.sizing[axis] != "HUG" or abs(error) < _TOLERANCE:
            return False
        if box.kind == "TEXT" and axis == Y and error > 0:
            before = self._writer.records[box].props
            self._fit_text(box)
            if self._writer.records[box].props is not before:
                return True
        if not self._fix_rounded(box, axis):
            self._fix(box, axis)
        return True

    def _fix_rounded(self, box: Box, axis: int) -> bool:
        """Small errors add up along a row. Fixing the worst of them lets the row go on hugging."""
        hugging = [child for child in box.children if child.sizing[axis] == "HUG"] if box.axis == axis else []
        errors = {child: self._size_error(child, axis) for child in hugging}
        total = sum(errors.values())
        worst = sorted(errors, key=lambda child: -errors[child] * total)
        count = 0
        while abs(total) > _TOLERANCE / 2 and count < len(worst):
            total -= errors[worst[count]]
            self._fix(worst[count], axis)
            count += 1
        return count > 0

    def _mend_filling(self, box: Box, axis: int) -> bool:
        wrong = [
            each
            for each in box.children
            if each.sizing[axis] == "FILL"
            and abs(self._size_error(each, axis)) > _TOLERANCE + abs(self._size_error(box, axis))
        ]
        if wrong and not self._fix_rounded(box, axis):
            if box.mode == "GRID" and self._fix_tracks(box, axis, wrong):
                return True
            for child in wrong:
                self._fix(child, axis)
        return bool(wrong) | bool(
            sum(self._mend_filling(child, axis) for child in box.children + box.overlays if child not in wrong)
        )

    def _fix_tracks(self, box: Box, axis: int, wrong: list[Box]) -> bool:
        before, span = box.tracks[axis], ("gridColumnSpan", "gridRowSpan")[axis]
        sizes = {
            each.placement["gridAnchor"][1 - axis]: each.rect.size(axis) for each in wrong if each.placement[span] == 1
        }
        box.tracks[axis] = [fixed(sizes[index]) if index in sizes else each for index, each in enumerate(before)]
        self._writer.update(box)
        return box.tracks[axis] != before

    def _is_misplaced(self, box: Box, axis: int, tolerance: float) -> bool:
        allowed = tolerance + abs(self._size_error(box, axis))
        return box.mode != "NONE" and any(abs(self._place_error(child, box, axis)) > allowed for child in box.children)

    def _mend_places(self, box: Box, axis: int) -> bool:
        mended = self._is_misplaced(box, axis, _TOLERANCE) and self._fix_rounded(box, axis)
        return bool(mended + sum(self._mend_places(child, axis) for child in box.children + box.overlays))

    def _free_misfits(self, box: Box) -> bool:
        """The last resort, for one frame: its children keep their own auto layout."""
        if not any(self._is_misplaced(box, axis, 2) for axis in (X, Y)):
            return bool(sum(map(self._free_misfits, box.children + box.overlays)))
        box.mode, box.sizing = "NONE", ["FIXED" if each == "HUG" else each for each in box.sizing]
        for child in box.children:
            pin(child, box.rect)
        for each in (box, *box.children, *box.overlays):
            self._writer.update(each)
        sum(map(self._free_misfits, box.children + box.overlays))
        return True
