"""Duplicating, deleting and grouping."""

from __future__ import annotations

from typing import Literal

from opencore import FigmaAPI, Node, ToolError
from opencore.document.node_types import CANVASES, SECTIONS
from opencore_studio import wording
from opencore_studio.edits.base import Done, edit, parent_of
from opencore_studio.edits.placing import bounds_of, copies_of

_FRAMES = {"FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", *SECTIONS}
_FRAME_GAP = 40


@edit(needs="delete_node")
def remove(figma: FigmaAPI, nodes: list[Node]) -> Done:
    """A layer of an instance cannot go, so it is hidden, as in Figma."""
    subject = wording.layers(nodes)
    in_slot = {node for node in nodes if any(each.type == "SLOT" for each in node.record.ancestors())}
    hidden = [node for node in nodes if node.record.source is not None and node not in in_slot]
    for node in nodes:
        if node in hidden:
            node.visible = False
        elif not node.removed:
            figma.ctx.call("delete_node", {"id": node.id})
    return Done(f"{'Hid' if hidden == nodes else 'Deleted'} {subject}", [])


@edit()
def duplicate(figma: FigmaAPI, nodes: list[Node]) -> Done:
    """Copies of top-level frames go beside them. Others lie on their originals, as in Figma."""
    return Done(f"Duplicated {wording.layers(nodes)}", beside_if_frames(copies_of(figma, nodes)))


def beside_if_frames(copies: list[Node]) -> list[Node]:
    frames = [each for each in copies if each.kind in _FRAMES and parent_of(each).kind in CANVASES]
    distance = _shift_to_free_space(frames) if frames else 0
    for frame in frames if distance else ():
        frame.x += distance
    return copies


def _shift_to_free_space(frames: list[Node]) -> float:
    """How far to the right the frames, together, first find room among their siblings."""
    left, top, room_width, room_height = bounds_of(frames)
    place = left
    for x, y, width, height in sorted(each.bounds for each in parent_of(frames[0]).children if each not in frames):
        if y < top + room_height and y + height > top and x < place + room_width and x + width > place:
            place = x + width + _FRAME_GAP
    return place - left


@edit()
def group(figma: FigmaAPI, nodes: list[Node]) -> Done:
    return Done(f"Grouped {wording.layers(nodes)}", [figma.group(nodes)])


@edit()
def frame(figma: FigmaAPI, nodes: list[Node]) -> Done:
    return Done(f"Framed {wording.layers(nodes)}", [framed(figma, nodes)])


def framed(figma: FigmaAPI, nodes: list[Node]) -> Node:
    return figma.frame_around("FRAME", {"name": numbered(nodes[0], "Frame")}, nodes, None, None, "group")


def numbered(near: Node, noun: str) -> str:
    """The next name such as `Frame 3` on a layer's page."""
    names = (each.props.get("name", "").rpartition(" ") for each in (near.page or near).record.subtree())
    taken = (int(number) for word, _, number in names if word == noun and number.isdecimal() and len(number) < 9)
    return f"{noun} {max(taken, default=0) + 1}"


@edit()
def ungroup(figma: FigmaAPI, nodes: list[Node]) -> Done:
    groups = [node for node in nodes if node.kind in ("GROUP", "FRAME", *SECTIONS, "BOOLEAN_OPERATION")]
    if not groups:
        raise ToolError("There is nothing to ungroup. Select a group or a frame.")
    return Done(f"Ungrouped {wording.layers(groups)}", [child for node in groups for child in figma.ungroup(node)])


@edit(needs="boolean_union")
def combine(figma: FigmaAPI, nodes: list[Node], how: Literal["union", "subtract", "intersect", "exclude"]) -> Done:
    ids = [node.id for node in figma.in_stacking_order(nodes, "group")]
    made = figma.ctx.call(f"boolean_{how}", {"ids": ids})
    return Done(f"Combined {wording.layers(nodes)}", [figma.node(made["id"])])


@edit()
def add_page(figma: FigmaAPI, nodes: list[Node]) -> Done:
    page = figma.create_page()
    return Done(f"Added the page {wording.layers([page])}", [page])
