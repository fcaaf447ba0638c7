"""What the canvas and the layer tree ask about the picture on show."""

from __future__ import annotations

from base64 import b64encode
from math import hypot
from typing import Annotated

from pydantic import Field

from opencore.document import value_of
from opencore.document.node_types import SCENE
from opencore.geometry import Box
from opencore_studio.canvas import picking
from opencore_studio.canvas.landing import landing_at
from opencore_studio.canvas.mirror import Mirror
from opencore_studio.canvas.outlines import outline
from opencore_studio.canvas.tiles import Scale
from opencore_studio.panels import layers
from opencore_studio.view import JSON

_MOST_NEIGHBOURS = 200
_GHOST_EDGE = 2048


class Queries:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror

    def layers(self, page: str, expanded: list[str], query: str) -> list[JSON]:
        with self._mirror.read() as figma:
            document, record = figma.document, figma.node(page, ["PAGE"]).record
            return layers.matches(document, record, query) if query else layers.tree(document, record, set(expanded))

    def pick(self, page: str, x: float, y: float, slack: Annotated[float, Field(ge=0)]) -> list[JSON]:
        with self._mirror.read() as figma:
            found = picking.layers_at(figma.document, figma.node(page, ["PAGE"]).record, x, y, slack)
            return [outline(figma.wrap(each)) for each in found]

    def enclosed(self, page: str, box: Box) -> list[str]:
        with self._mirror.read() as figma:
            return [each.id for each in picking.layers_in(figma.document, figma.node(page, ["PAGE"]).record, box)]

    def outlines(self, ids: list[str]) -> list[JSON]:
        """Of those layers that exist."""
        with self._mirror.read() as figma:
            return [outline(node) for node in map(figma.get_node_by_id, ids) if node and node.kind in SCENE]

    def children(self, ids: list[str]) -> list[str]:
        with self._mirror.read() as figma:
            found = (child for id in ids for child in figma.document.children(figma.node(id).record))
            return [each.id for each in found if value_of(each.props, "visible") and not each.props.get("locked")]

    def landing(self, page: str, x: float, y: float, ids: list[str]) -> JSON:
        """The frame that a drop would go into, the mark in its auto layout, and the boxes there to snap to."""
        with self._mirror.read() as figma:
            moved = [node for node in map(figma.get_node_by_id, ids) if node]
            found = landing_at(figma.node(page, ["PAGE"]), (x, y), moved)
            parent, is_page = found.parent, found.parent.kind == "PAGE"
            holding = {each.id for node in moved for each in (node.record, *node.record.ancestors())}
            boxes = [each.bounds for each in parent.children if each.value("visible") and each.id not in holding]
            boxes.sort(key=lambda box: hypot(box[0] + box[2] / 2 - x, box[1] + box[3] / 2 - y))
            return {
                "parent": None if is_page else outline(parent),
                "mark": found.mark,
                "boxes": boxes[:_MOST_NEIGHBOURS] + ([] if is_page else [parent.bounds]),
            }

    def ghost(self, ids: list[str], scale: Scale) -> JSON:
        """A picture of the layers alone, to follow the pointer."""
        with self._mirror.read() as figma:
            picture = figma.export([figma.node(id) for id in ids], scale=scale, max_edge=_GHOST_EDGE)
            return {"png": b64encode(picture.data).decode(), "box": picture.bounds}
