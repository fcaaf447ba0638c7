"""Removes the frames that a designer would not have made, and settles which ones hug."""

from __future__ import annotations

from opencore_html.convert.box import SIZE_NAMES, Box
from opencore_html.convert.names import is_meaningful
from opencore_html.rect import Rect, X, Y, same, union


def is_gutter_row(box: Box) -> bool:
    """Frameworks space their columns with padding, and take it back at the row's ends with negative margins."""
    return box.is_invisible and box.margins[0] < 0 and box.margins[2] < 0


def shed_gutters(column: Box) -> Box:
    """Its padding becomes margin, and so the row's gap."""
    if not column.is_invisible or column.overlays or column.mode == "NONE" or column.element is None:
        return column
    own = column.element.sides("padding-{}")
    column.reshape(column.rect.inset([min(own[side], column.padding[side]) * (side in (0, 2)) for side in range(4)]))
    return dissolved(column, is_column=True)


def shed_overhang(row: Box) -> None:
    if row.mode != "NONE" and not row.overlays:
        row.reshape(row.rect.inset([min(row.padding[side], max(0, -row.margins[side])) for side in range(4)]))


def take_in(frame: Box, items: list[Box]) -> None:
    """An invisible frame grows around the children that negative margins take out of it."""
    if frame.is_invisible and not frame.overlays:
        reach = union(item.rect.inset([max(0, -item.margins[side]) for side in range(4)]) for item in items)
        whole = union(item.rect for item in items).insets_in(frame.rect)
        is_caused = reach.insets_in(frame.rect)
        sides = [
            -whole[side] * (whole[side] < -0.5 < is_caused[side] and frame.sizing[side % 2] != "FIXED")
            for side in range(4)
        ]
        frame.reshape(frame.rect.outset(sides))


def unstretch(box: Box) -> None:
    """An invisible frame that its row stretches, and whose content stays at the top, may as well hug."""
    if not box.is_invisible or box.overlays or box.sizing[Y] != "FILL" or box.mode not in ("HORIZONTAL", "VERTICAL"):
        return
    if box.align[Y] == "MIN" and not box.limits.get("minHeight") and all(c.sizing[Y] != "FILL" for c in box.children):
        bottom = max(child.rect.bottom for child in box.children) + box.padding[3]
        if bottom < box.rect.bottom + 0.5:
            box.rect, box.sizing[Y], box.snug[Y] = box.rect._replace(bottom=bottom), "HUG", True


def dissolved(box: Box, *, is_column: bool = False) -> Box:
    """The only child of an invisible frame, where it can take the frame's place. Or else the frame."""
    element = box.element
    if not box.is_invisible or len(box.children) != 1 or box.overlays or box.mode not in ("HORIZONTAL", "VERTICAL"):
        return box
    child, inner = box.children[0], box.rect.inset(box.padding)
    if element and (element.display == "table-cell" or (any(element.sides("padding-{}")) and not is_column)):
        return box
    if not all(_can_replace(child, box, inner, axis) for axis in (X, Y)):
        return box
    for axis in (X, Y):
        if child.sizing[axis] == "FILL":
            child.sizing[axis] = box.sizing[axis]
        if box.sizing[axis] != "HUG" and child.sizing[axis] != "FILL" and child.kind != "TEXT":
            child.sizing[axis] = box.sizing[axis] if child.sizing[axis] != "FIXED" else "FIXED"
    for name, limit in box.limits.items():
        child.limits[name] = limit - box.rect.size("Height" in name) + inner.size("Height" in name)
    child.margins, child.is_share, child.placement = child.rect.insets_in(box.outer), box.is_share, box.placement
    child.leans = [box.leans[axis] or child.leans[axis] for axis in (X, Y)]
    child.paint_order = max(child.paint_order, box.paint_order)
    if (
        child.kind != "TEXT"
        and element
        and is_meaningful(element)
        and not (child.element and is_meaningful(child.element))
    ):
        child.name = box.name
    return child


def _can_replace(child: Box, box: Box, inner: Rect, axis: int) -> bool:
    limits = {which + SIZE_NAMES[axis] for which in ("min", "max")}
    if not (same(child.rect[axis], inner[axis]) and same(child.rect[axis + 2], inner[axis + 2])):
        return False
    if limits & box.limits.keys() & child.limits.keys() or (box.keeps_ratio and axis == Y):
        return False
    return child.sizing[axis] == "FILL" or box.sizing[axis] != "FILL"


def absorb(frame: Box) -> None:
    """Take over the layout of an only child that is invisible and covers the frame's content."""
    if len(frame.children) != 1 or frame.mode not in ("HORIZONTAL", "VERTICAL"):
        return
    child, inner = frame.children[0], frame.rect.inset(frame.padding)
    if not child.is_invisible or child.overlays or child.mode == "NONE" or child.limits:
        return
    if child.element and is_meaningful(child.element):
        return
    if all(_follows(child, frame, inner, axis) for axis in (X, Y)):
        child.snug[Y] &= child.rect.matches(inner, Y)
        child.align[Y] = child.align[Y] if child.rect.matches(inner, Y) else "MIN"
        frame.padding = [a + b for a, b in zip(frame.padding, child.padding, strict=True)]
        frame.mode, frame.gaps, frame.align, frame.wraps = child.mode, child.gaps, child.align, child.wraps
        frame.tracks, frame.children, frame.snug = child.tracks, child.children, child.snug
        frame.sources += child.sources


def _follows(child: Box, frame: Box, inner: Rect, axis: int) -> bool:
    if axis == Y and child.sizing[Y] == "HUG" and child.mode == "VERTICAL" and frame.align[Y] == "MIN":
        return same(child.rect.top, inner.top) and all(each.sizing[Y] != "FILL" for each in child.children)
    is_tied = child.sizing[axis] == "FILL" or child.sizing[axis] == frame.sizing[axis] == "HUG"
    return is_tied and child.rect.matches(inner, axis)


def settle_hugging(root: Box) -> None:
    """A frame hugs only where that gives its size, and then some child must have a size of its own."""
    for box in root.walk():
        if box.word_width and box.sizing[X] == "FILL":
            box.limits.setdefault("minWidth", box.word_width)
        for axis in (X, Y):
            if box.sizing[axis] != "HUG":
                continue
            is_limited = box.is_at_limit("min", axis) or box.is_at_limit("max", axis)
            if not (box.snug[axis] or (is_limited and box.mode != "NONE")):
                box.sizing[axis] = "FIXED"
            elif not box.is_at_limit("min", axis):
                _lead(box, axis)


def _lead(box: Box, axis: int) -> None:
    filling = [child for child in box.children if child.sizing[axis] == "FILL"]
    if box.mode == "GRID":
        if axis == X:
            box.tracks[X] = [each | {"type": "HUG"} if each["type"] == "FLEX" else each for each in box.tracks[X]]
        return
    if axis != box.axis:
        size = box.rect.inset(box.padding).size(axis)
        others = [child for child in box.children if child.sizing[axis] != "FILL"]
        if any(abs(child.rect.size(axis) - size) < 0.8 for child in others):
            return
        if axis == Y and not others and len(filling) > 1:
            return  # They are as tall as the tallest.
        filling = [child for child in filling if child.snug[axis]][:1]
    for child in filling:
        child.sizing[axis] = "HUG"
