"""Whether texts fit their boxes, and layers their frames."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from opencore.document import node_types
from opencore.geometry import Box, invert, multiply, transform_box
from opencore_analyze.findings import quoted, rounded
from opencore_analyze.hooks import Finding, Severity
from opencore_analyze.inspection import Inspection
from opencore_analyze.survey import Placed, overlap

_SLACK = 2
"""In pixels. Less than this goes unseen, or is a border."""
_SIDES = ("left", "top", "right", "bottom")


class _Excess(NamedTuple):
    """How far a layer passes the edge of a frame, on the side where it does so most."""

    frame: Placed
    amount: float
    side: str
    wholly: bool

    @property
    def sideways(self) -> bool:
        return self.side in ("left", "right")

    @property
    def cause(self) -> str:
        return f"{self.frame.id} {self.side}"

    def __str__(self) -> str:
        return f"{math.ceil(self.amount - 0.01)} px past the {self.side} edge of {self.frame.label}"


def _excess(layer: Placed, box: Box, frame: Placed) -> _Excess | None:
    inside = transform_box(multiply(invert(frame.matrix), layer.matrix), box)
    x, y, width, height = inside
    amount, side = max(zip((-x, -y, x + width - frame.box[2], y + height - frame.box[3]), _SIDES, strict=True))
    if amount <= _SLACK:
        return None
    return _Excess(frame, amount, side, not overlap((x, y, max(width, 0.01), max(height, 0.01)), frame.box))


def _way_up(layer: Placed, frame: Placed) -> list[Placed]:
    """The layer and its ancestors inside `frame`."""
    way = [*layer.lineage()]
    return way[: way.index(frame)]


def _scrolls(excess: _Excess) -> bool:
    return excess.frame["overflowDirection"] in ("BOTH", "HORIZONTAL" if excess.sideways else "VERTICAL")


def _looks_scrolled(layer: Placed, excess: _Excess) -> bool:
    """A clipped run of like items is how a list or a carousel is drawn, whether or not it is set to scroll."""
    if not any(each.clips for each in excess.frame.lineage()):
        return False
    for each in _way_up(layer, excess.frame):
        assert each.parent is not None
        siblings, size = each.parent.children, each.box[3 if excess.sideways else 2]
        along = each.parent["layoutMode"] != ("VERTICAL" if excess.sideways else "HORIZONTAL")
        if along and each.type != "TEXT" and len(siblings) > 2:
            sizes = (
                each.document.box(other)[3 if excess.sideways else 2]
                for other in siblings[-8:]
                if other.type == each.type
            )
            if sum(abs(other - size) < 1 for other in sizes) > 2:
                return True
    return False


def _room_fix(layer: Placed, excess: _Excess) -> str:
    frame, side = excess.frame, "width" if excess.sideways else "height"
    if not all(each.in_flow for each in _way_up(layer, frame)):
        return f"Move it inside, make it smaller, or enlarge {frame.id}."
    room = f"et {frame.id} hug its {side}, or enlarge it."
    if not excess.sideways:
        return f"L{room}"
    between = "".join(f" and {each.id}" for each in _way_up(layer, frame)[1:4] if each.box[2] > frame.box[2])
    wraps = ", so that the text wraps" if layer.type == "TEXT" else ""
    return f'Give it{between} w="fill" (layoutSizingHorizontal FILL){wraps}; or l{room}'


def clipped_text(inspection: Inspection, text: Placed) -> Iterator[Finding]:
    if not _cramped(inspection, text):
        yield from _text_past_frame(inspection, text, clipped=True)


def overflowing_text(inspection: Inspection, text: Placed) -> Iterator[Finding]:
    finding = _cramped(inspection, text)
    yield from [finding] if finding else _text_past_frame(inspection, text, clipped=False)


def _text_past_frame(inspection: Inspection, text: Placed, *, clipped: bool) -> Iterator[Finding]:
    """Of the nearest frame that the text leaves, where that frame clips or does not as asked."""
    grounded = False
    for frame in text.ancestors():
        if frame.type not in node_types.FRAMES or not (frame.clips or (frame.painted and not grounded)):
            continue
        grounded = grounded or frame.painted
        excess = _seen_excess(inspection, text, frame)
        if excess is None:
            continue
        if frame.clips != clipped:
            return
        words, way = quoted(text["characters"]), _way_up(text, frame)
        flows = all(each.in_flow for each in way)
        # What leaves a frame inside a card or a badge of its own is judged as that card.
        carried = any(each.painted for each in way[1:])
        if _scrolls(excess) or (excess.wholly and (carried or not (flows or frame.clips))):
            return
        deliberate = _looks_scrolled(text, excess) or ((excess.wholly or not text.upright) and not flows)
        if deliberate and _parent_is_out_too(text, excess):
            return
        severity: Severity = "warning" if deliberate else "error"
        if frame.clips:
            message = f"{words} is {'hidden' if excess.wholly else 'cut off'}: it runs {excess}."
            yield text.finding(severity, message, _room_fix(text, excess), excess.cause)
        else:
            severity = severity if flows or way[-1]["layoutPositioning"] != "ABSOLUTE" else "warning"
            yield text.finding(severity, f"{words} runs {excess}.", _room_fix(text, excess), excess.cause)
        return


def _cramped(inspection: Inspection, text: Placed) -> Finding | None:
    """The lines do not fit the text's own box."""
    if inspection.text_area(text) is text.box or len(lines := inspection.lines(text)) < 2:
        return None
    words, (width, height) = quoted(text["characters"]), text.box[2:]
    if width < text["fontSize"] / 2 and len(lines) > text["characters"].count("\n") + 1:
        return text.finding(
            "error",
            f"{words} is {rounded(width)} px wide, so it has one letter to a line.",
            "Give it a width. If it fills its parent, that needs a width of its own.",
        )
    if outside := sum(not 0 <= y + tall / 2 <= height for _, y, _, tall in lines):
        return text.finding(
            "error" if text.in_flow else "warning",
            f"{words} has {len(lines)} lines, of which {outside} {'is' if outside == 1 else 'are'} outside its box.",
            "Let its height follow the text (textAutoResize HEIGHT, no maxHeight), widen it, or shorten it.",
        )
    return None


def truncated_text(inspection: Inspection, text: Placed) -> Iterator[Finding]:
    truncates = text["textTruncation"] == "ENDING" or text["textAutoResize"] == "TRUNCATE"
    if truncates and text.document.services.text.layout(text.values, *text.box[2:]).truncated:
        message = f"{quoted(text['characters'])} ends in an ellipsis."
        yield text.finding("info", message, "If all of it matters, widen it or allow more lines.")


def outside_frame(inspection: Inspection, layer: Placed) -> Iterator[Finding]:
    if layer["isMask"] or not (layer.painted or layer.children) or not layer.upright:
        return
    frames = (each for each in layer.ancestors() if each.type in node_types.FRAMES)
    holder = next((each for each in frames if each.clips or each.painted), None)
    excess = _excess(layer, layer.box, holder) if holder and layer.painted and layer.type != "TEXT" else None
    if excess and all(each.in_flow for each in _way_up(layer, excess.frame)):
        # A picture is often cropped on purpose.
        deliberate = (excess.frame.clips and not excess.wholly) or _looks_scrolled(layer, excess)
        if not _scrolls(excess) and not (deliberate and _parent_is_out_too(layer, excess)):
            yield _outside(layer, excess, "warning" if deliberate else "error")
    elif inspection.thorough and not (layer.type == "TEXT" and layer.parent is holder):
        yield from _outside_parent(inspection, layer)


def _parent_is_out_too(layer: Placed, excess: _Excess) -> bool:
    """Wholly so: then it is the parent that gets the finding."""
    parent = layer.parent
    outer = _excess(parent, parent.box, excess.frame) if parent and parent is not excess.frame else None
    return outer is not None and outer.wholly and excess.frame.clips


def _outside_parent(inspection: Inspection, layer: Placed) -> Iterator[Finding]:
    parent = layer.parent
    if parent is None or parent.type not in node_types.FRAMES:
        return
    excess = _seen_excess(inspection, layer, parent)
    if excess is None or _scrolls(excess):
        return
    # A badge on a corner and a shape that bleeds off a screen are placed so on purpose.
    placed = not layer.in_flow and (parent.lays_out or parent.clips or not layer.children)
    if placed and not (excess.wholly and (parent.clips or not parent.lays_out)):
        return
    if any(each.painted and _seen_excess(inspection, each, parent) for each in inspection.walk([layer.record])):
        yield _outside(layer, excess, "warning")


def _seen_excess(inspection: Inspection, layer: Placed, frame: Placed) -> _Excess | None:
    """Of a text, only the ink counts."""
    if layer.type != "TEXT":
        return _excess(layer, layer.box, frame)
    return _excess(layer, inspection.text_area(layer), frame) and _excess(layer, inspection.ink(layer), frame)


def _outside(layer: Placed, excess: _Excess, severity: Severity) -> Finding:
    hidden = ", which hides it" if excess.wholly and excess.frame.clips else ""
    message = f"{quoted(layer['name'])} reaches {excess}{hidden}."
    return layer.finding(severity, message, _room_fix(layer, excess), excess.cause)
