"""Finds the layers of one page that overlap, by their true shapes."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import shapely

from opencore.document import node_types
from opencore.document.node_types import CANVASES
from opencore.geometry import Box, transform_box, union
from opencore_analyze.areas import BoxIndex, on_page, outline, rectangle
from opencore_analyze.findings import rounded
from opencore_analyze.lettering import line_boxes, may_exceed_its_box
from opencore_analyze.survey import Placed, overlap, shown

KINDS = ("partial", "overflow", "covers", "inside")
"""The likeliest mistakes first."""
MOST_PAIRS = 50_000
_WHOLE = 0.995
_NOISE = 1e-3


class Collision(NamedTuple):
    kind: str
    upper: Placed
    lower: Placed
    shape: Any
    ratio: float

    @property
    def area(self) -> float:
        return float(self.shape.area)

    def to_json(self) -> dict[str, Any]:
        left, top, right, bottom = self.shape.bounds
        return {
            "kind": self.kind,
            "a": self.upper.summary(),
            "b": self.lower.summary(),
            "area": rounded(self.area),
            "ratio": rounded(self.ratio),
            "bounds": [rounded(each) for each in (left, top, right - left, bottom - top)],
        }


class Collisions:
    """`layers` come parents first, and back to front."""

    def __init__(self, layers: list[Placed], types: Collection[str], scope: str) -> None:
        self._layers = [each for each in layers if _takes_room(each)]
        self._by_id = {each.id: each for each in self._layers}
        self._types, self._scope = types, scope
        self._outlines: dict[str, Any] = {}
        self._showing: dict[str, Any] = {}
        self.complete = True

    def find(self) -> Iterator[Collision]:
        if self._scope in ("all", "inside-parent"):
            yield from filter(None, map(self._overflow, self._layers))
        boxes = list(map(_reach, self._layers))
        index, examined = BoxIndex(boxes), 0
        for at, layer in enumerate(self._layers):
            around = set(layer.ancestors())
            for before in index.near(boxes[at]):
                other = self._layers[before]
                if before >= at or other in around or not overlap(boxes[at], boxes[before]):
                    continue
                examined += 1
                if examined > MOST_PAIRS:
                    self.complete = False
                    return
                if self._wanted(layer, other) and (collision := self._collision(layer, other)):
                    yield collision

    def _wanted(self, first: Placed, second: Placed) -> bool:
        if first.type not in self._types and second.type not in self._types:
            return False
        if first.parent is not second.parent:
            return self._scope in ("all", "cross-parent") and first.painted and second.painted
        on_canvas = first.parent is not None and first.parent.type in CANVASES
        return self._scope in ("all", "same-parent", "top-level" if on_canvas else "inside-parent")

    def _outline(self, layer: Placed) -> Any:
        if layer.id not in self._outlines:
            if layer.type == "GROUP":
                parts = (self._by_id[each.id] for each in layer.children if each.id in self._by_id)
                self._outlines[layer.id] = shapely.union_all([self._outline(each) for each in parts])
            else:
                self._outlines[layer.id] = outline(layer)
        return self._outlines[layer.id]

    def _shape(self, layer: Placed) -> Any:
        """What the frames around it leave of its outline."""
        if layer.id not in self._showing:
            shape = self._outline(layer)
            for each in layer.ancestors():
                if each.clips:
                    shape = shape.intersection(self._outline(each))
            self._showing[layer.id] = shape
        return self._showing[layer.id]

    def _collision(self, later: Placed, earlier: Placed) -> Collision | None:
        around = set(earlier.ancestors())
        common = next((each for each in later.ancestors() if each in around), None)
        upper, lower = (
            (earlier, later) if common and common.lays_out and common["itemReverseZIndex"] else (later, earlier)
        )
        above, below = self._shape(upper), self._shape(lower)
        shared = above.intersection(below)
        if shared.area <= _NOISE:
            return None
        kind = (
            "covers"
            if shared.area >= _WHOLE * below.area
            else "inside"
            if shared.area >= _WHOLE * above.area
            else "partial"
        )
        return Collision(kind, upper, lower, shared, shared.area / min(above.area, below.area))

    def _overflow(self, layer: Placed) -> Collision | None:
        parent = layer.parent
        if parent is None or parent.type not in node_types.FRAMES or {layer.type, parent.type}.isdisjoint(self._types):
            return None
        box = _reach(layer)
        if parent.upright and overlap(box, parent.bounds) >= box[2] * box[3] - _NOISE:
            return None
        # By the frame's box: a child that fills a rounded frame is not out of place at the corners.
        frame = on_page(parent, rectangle(parent.box))
        shape = self._outline(layer)
        outside = shape.difference(frame)
        return (
            Collision("overflow", layer, parent, outside, outside.area / shape.area) if outside.area > _NOISE else None
        )


def _takes_room(layer: Placed) -> bool:
    return not layer["isMask"] and (layer.painted or bool(layer.children))


def _reach(layer: Placed) -> Box:
    """A box on the page that holds its outline."""
    if layer.type == "TEXT" and may_exceed_its_box(layer):
        return transform_box(layer.matrix, union(line_boxes(layer)) or layer.box)
    stroked = layer.type not in node_types.BOXES | node_types.TEXT and shown(layer["strokes"])
    margin = layer["strokeWeight"] * layer["strokeMiterLimit"] if stroked else 0
    return transform_box(layer.matrix, (-margin, -margin, layer.box[2] + 2 * margin, layer.box[3] + 2 * margin))
