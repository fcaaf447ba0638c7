"""Finds the frames that look different after a change, and draws how."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import skia

from opencore import FigmaAPI, Node
from opencore.document import Change
from opencore.document.node_types import CANVASES
from opencore.geometry import Box, union
from opencore_builtin.cli.differences import affected

_LONGEST_EDGE = 2000
_HIGHLIGHT = (1, 0, 0.6)


class FramePictures(NamedTuple):
    id: str
    name: str
    page: str
    pictures: dict[str, bytes]
    """`before`, `after` and `difference`. A new or deleted frame has only one."""


def changed_frames(old: FigmaAPI, new: FigmaAPI, change: Change) -> Iterator[FramePictures]:
    """Frames are the layers that lie on a page or in a section. One that has only moved looks the same.

    `old` must be a copy, since its frames are moved.
    """
    suspects = affected(old.document, change) | affected(new.document, change)
    before, after = (dict(_frames(figma.root)) for figma in (old, new))
    for id in after | before:
        nodes = {side: frames[id] for side, frames in (("before", before), ("after", after)) if id in frames}
        if (id in suspects or len(nodes) == 1) and (pictures := _pictures(nodes)):
            node = after.get(id) or before[id]
            yield FramePictures(id, node.name, node.page.name if node.page else "", pictures)


def _frames(holder: Node) -> Iterator[tuple[str, Node]]:
    for node in holder.children:
        if node.kind not in CANVASES:
            yield node.id, node
        elif node.kind == "PAGE" or node.visible:
            yield from _frames(node)


def _pictures(nodes: dict[str, Node]) -> dict[str, bytes]:
    """Both sides show one region around the frame's origin, on one background."""
    if len(nodes) == 2:
        _move_onto(nodes["before"], nodes["after"])
    boxes = {side: box for side, node in nodes.items() if node.visible and (box := _painted(node))}
    if (around := union(boxes.values())) is None:
        return {}
    page = nodes[[*boxes][-1]].page
    colors = [paint["color"] for paint in (page.backgrounds if page else ()) if paint["type"] == "SOLID"]
    pictures = {}
    for side in boxes:
        node = nodes[side]
        region = (node.bounds[0] + around[0], node.bounds[1] + around[1], around[2], around[3])
        background = dict(colors[-1]) if colors else "white"
        pictures[side] = node.figma.export([node], max_edge=_LONGEST_EDGE, background=background, region=region).data
    if len(pictures) == 1:
        return pictures
    difference = _highlighted(pictures["before"], pictures["after"])
    return pictures | {"difference": difference} if difference else {}


def _move_onto(node: Node, other: Node) -> None:
    """Drawn at another place, the same frame would be rounded in another way."""
    document = node.document
    x, y, width, height = document.box(node.record)
    dx, dy = (other.bounds[axis] - node.bounds[axis] for axis in (0, 1))
    with document.savepoint(computing=True):
        document.set_computed(node.record, (x + dx, y + dy, width, height))


def _painted(node: Node) -> Box | None:
    box = node.render_bounds
    if not (box and box[2] and box[3]):
        return None
    return (round(box[0] - node.bounds[0], 3), round(box[1] - node.bounds[1], 3), round(box[2], 3), round(box[3], 3))


def _highlighted(before: bytes, after: bytes) -> bytes | None:
    """`after`, faded, with the pixels that differ marked. None where there are none."""
    old, new = (skia.Image.MakeFromEncoded(skia.Data.MakeWithCopy(data)) for data in (before, after))
    surface = skia.Surface(new.width(), new.height())
    canvas = surface.getCanvas()
    canvas.drawImage(old, 0, 0)
    canvas.drawImage(new, 0, 0, paint=skia.Paint(BlendMode=skia.BlendMode.kDifference))
    distances = surface.makeImageSnapshot()
    pixels = distances.tobytes()
    if not any(pixels[channel::4].strip(b"\0") for channel in range(3)):
        return None
    # Any distance at all becomes the opaque highlight, a pixel wider so that a hairline shows.
    matrix = [*(part for channel in _HIGHLIGHT for part in (0, 0, 0, 0, channel)), 255, 255, 255, 0, 0]
    marks = skia.ImageFilters.Dilate(1, 1, skia.ImageFilters.ColorFilter(skia.ColorFilters.Matrix(matrix)))
    canvas.clear(skia.ColorWHITE)
    canvas.drawImage(new, 0, 0, paint=skia.Paint(Alphaf=0.35))
    canvas.drawImage(distances, 0, 0, paint=skia.Paint(ImageFilter=marks, Alphaf=0.7))
    return bytes(surface.makeImageSnapshot().encodeToData(skia.kPNG, 100))
