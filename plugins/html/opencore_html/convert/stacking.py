"""Orders a frame's children so that what the browser paints on top is on top."""

from __future__ import annotations

from typing import NamedTuple

from opencore_html.convert.box import Box
from opencore_html.rect import Rect, union


class Footprint(NamedTuple):
    rect: Rect
    """All that it and its content may paint."""
    top: int
    """The highest paint order among what reaches beyond the box."""
    highest: int


class Stacking:
    def __init__(self, root: Box) -> None:
        self._footprints: dict[Box, Footprint] = {}
        for box in reversed(list(root.walk())):
            self._footprints[box] = self._footprint(box)

    def _footprint(self, box: Box) -> Footprint:
        inside = [self._footprints[child] for child in box.children + box.overlays]
        shadows = [each for each in box.look.get("effects", ()) if each["type"] == "DROP_SHADOW"]
        rect = box.rect.outset([max((each["radius"] / 2 + each["spread"] for each in shadows), default=0)] * 4)
        beyond = (
            [] if box.look.get("clipsContent") else [each for each in inside if min(each.rect.insets_in(rect)) < -1]
        )
        top = max([box.paint_order, *(each.top for each in beyond)])
        return Footprint(
            union([rect, *(each.rect for each in beyond)]), top, max([top, *(each.highest for each in inside)])
        )

    def order(self, box: Box) -> tuple[list[Box], bool]:
        """The children in the order of the layer list, and whether the first one is on top."""
        prints = self._footprints
        if box.mode == "NONE":
            return sorted(box.children + box.overlays, key=lambda each: prints[each].top), False
        is_reversed = box.mode != "GRID" and self._first_is_on_top(box.children)
        flow = box.children[::-1] if is_reversed else box.children
        places: dict[Box, tuple[float, int]] = {child: (index, 0) for index, child in enumerate(flow)}
        for overlay in box.overlays:
            own = prints[overlay]
            touched = [index for index, child in enumerate(flow) if child.rect.overlaps(own.rect)]
            above = [index for index in touched if prints[flow[index]].highest > own.highest]
            covers_flow = bool(above) and overlay.paint_order > max(flow[index].paint_order for index in above)
            is_backdrop = own.rect.width * own.rect.height > box.rect.width * box.rect.height / 2
            goes_under = above and (is_backdrop or not covers_flow or box.element is None)
            places[overlay] = (above[0] - 0.5 if goes_under else len(flow), overlay.paint_order)
        return sorted(places, key=places.__getitem__, reverse=is_reversed), is_reversed

    def _first_is_on_top(self, children: list[Box]) -> bool:
        """Figma can only reverse the whole order, so the pairs that overlap vote by area."""
        votes = 0.0
        for index, child in enumerate(children):
            first = self._footprints[child]
            for second in (self._footprints[each] for each in children[index + 1 : index + 4]):
                if first.rect.overlaps(second.rect):
                    area = first.rect.overlap(second.rect, 0) * first.rect.overlap(second.rect, 1)
                    votes += (
                        area
                        if first.top > second.top
                        else -area * (first.top < second.top or child.rect.overlaps(second.rect))
                    )
        return votes > 0
