"""Adding, turning and removing auto layout."""

from __future__ import annotations

from itertools import pairwise
from math import ceil, sqrt
from statistics import median
from typing import Literal

from opencore import FigmaAPI, Node
from opencore.document import CORNERS, SIDES, STYLE_TYPES
from opencore.geometry import Box, union
from opencore_studio import wording
from opencore_studio.canvas.landing import local_box
from opencore_studio.edits.base import Done, edit
from opencore_studio.edits.placing import restore_sizing, sizing_of
from opencore_studio.edits.structure import framed

_GAP = 10
_LOOK = (
    *("fills", "strokes", "strokeWeight", "strokeAlign", "dashPattern", "effects", "cornerRadius", "cornerSmoothing"),
    *(*SIDES, *CORNERS, *STYLE_TYPES),
)


@edit()
def set_direction(figma: FigmaAPI, nodes: list[Node], mode: Literal["NONE", "HORIZONTAL", "VERTICAL", "GRID"]) -> Done:
    """What filled or hugged its width goes on doing so, and likewise its height."""
    for frame in nodes:
        if mode == frame.value("layoutMode"):
            continue
        if mode == "NONE":
            frame.layout_mode = mode
        elif frame.value("layoutMode") == "NONE":
            _lay_out(frame, mode)
        else:
            sizings = {each: sizing_of(each) for each in (frame, *frame.children) if each == frame or each.in_flow}
            _set_mode(frame, mode)
            for node, sizing in sizings.items():
                restore_sizing(node, sizing)
    subject = wording.layers(nodes)
    return Done(f"Removed auto layout from {subject}" if mode == "NONE" else wording.changed(["layoutMode"], subject))


@edit()
def add_auto_layout(figma: FigmaAPI, nodes: list[Node]) -> Done:
    """A plain frame gets it. Anything else is wrapped in a frame that has it."""
    subject, frame = wording.layers(nodes), nodes[0]
    if len(nodes) > 1 or frame.kind not in ("FRAME", "COMPONENT") or frame.value("layoutMode") != "NONE":
        is_group = len(nodes) == 1 and frame.kind == "GROUP"
        frame = framed(figma, nodes)
        if is_group:
            frame.name = nodes[0].name
            frame.set({name: nodes[0].value(name) for name in ("opacity", "blendMode", "effects", "visible")})
            figma.ungroup(nodes[0])
        _absorb_backdrop(frame)
        _lay_out(frame, None, hug=True)
    else:
        _lay_out(frame, None)
    return Done(f"Added auto layout to {subject}", [frame])


def _absorb_backdrop(frame: Node) -> None:
    """A rectangle behind all the rest becomes the frame's own look, as when a button is made of a box and a label."""
    back, *rest = frame.children
    fits = all(abs(a - b) < 0.01 for a, b in zip(back.bounds, frame.bounds, strict=True))
    if rest and fits and back.kind == "RECTANGLE" and back.opacity == 1 and not back.is_mask and back.visible:
        frame.store({name: value for name, value in back.record.props.items() if name in _LOOK})
        frame.store({"bindings": {name: id for name, id in back.value("bindings").items() if name in _LOOK}})
        back.remove()


def _set_mode(frame: Node, mode: str) -> None:
    frame.layout_mode = mode
    if mode == "GRID" and frame.grid_column_count == 1:
        count, gap = max(1, len(frame.children)), max(0, frame.item_spacing)
        columns = max(2, ceil(sqrt(count)))
        frame.set({"gridColumnCount": columns, "gridRowCount": ceil(count / columns)})
        frame.set({"gridColumnGap": gap, "gridRowGap": gap})


def _lay_out(frame: Node, mode: str | None, *, hug: bool = False) -> None:
    """Takes the direction, order, gap, padding and alignment from where the children lie."""
    boxes = {each: local_box(each) for each in frame.children if each.visible}
    size, is_screen = (frame.width, frame.height), frame.get_top_level_frame() == frame and not hug
    content = union(boxes.values()) or (0, 0, *size)
    spread = [content[axis + 2] - max((box[axis + 2] for box in boxes.values()), default=0) for axis in (0, 1)]
    mode = mode or ("VERTICAL" if spread[1] > spread[0] or not boxes else "HORIZONTAL")
    axis = int(mode == "VERTICAL")
    ordered = sorted(boxes, key=lambda each: boxes[each][1::-1] if mode == "GRID" else (boxes[each][axis],))
    for child in ordered if ordered != list(boxes) else ():
        frame.adopt(child)
    gaps = [boxes[b][axis] - boxes[a][axis] - boxes[a][axis + 2] for a, b in pairwise(ordered)]
    near = [max(0, round(content[each])) for each in (0, 1)]
    far = [max(0, round(size[each] - near[each] - content[each + 2])) for each in (0, 1)]
    if is_screen:  # It keeps its size, and what is left over is room to grow into.
        far = list(map(min, near, far))
    # A row of avatars may overlap. Layers that mostly cover each other are a pile, which is spread out.
    is_row = gaps and median(gaps) >= -min(box[axis + 2] for box in boxes.values()) / 2
    frame.item_spacing = round(median(gaps)) if is_row else _GAP
    _set_mode(frame, mode)
    frame.set({"paddingLeft": near[0], "paddingTop": near[1], "paddingRight": far[0], "paddingBottom": far[1]})
    if mode != "GRID" and boxes and not is_screen:
        frame.counter_axis_align_items = _alignment(list(boxes.values()), 1 - axis)
        restore_sizing(frame, ["FILL" if each == "FILL" else "HUG" for each in sizing_of(frame)])
    elif mode != "GRID":
        frame.set({"primaryAxisSizingMode": "FIXED", "counterAxisSizingMode": "FIXED"})
        frame.store({"width": size[0], "height": size[1]})


def _alignment(boxes: list[Box], axis: int) -> str:
    def scatter(fraction: float) -> float:
        lines = [box[axis] + fraction * box[axis + 2] for box in boxes]
        return round(max(lines) - min(lines), 2)

    return {0: "MIN", 0.5: "CENTER", 1: "MAX"}[min((0, 0.5, 1), key=scatter)]
