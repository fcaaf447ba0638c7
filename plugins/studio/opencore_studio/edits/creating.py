"""Drawing, inserting and pasting. The layer that these are aimed at is the page, or the selection to paste by."""

from __future__ import annotations

import re
from base64 import b64decode
from itertools import compress
from math import atan2, degrees, hypot
from pathlib import PurePath
from typing import Any, Literal

from pydantic import BaseModel

from opencore import FigmaAPI, InvalidValueError, Node, ToolError
from opencore.document.node_types import SECTIONS
from opencore.geometry import Box, intersection
from opencore.protocols import SVG
from opencore_studio import clipboard, cutting, wording
from opencore_studio.canvas.landing import Landing, Point, frame_of, landing_at
from opencore_studio.edits.base import Done, edit, parent_of
from opencore_studio.edits.placing import bounds_of, put, restore_sizing, shift, way_into
from opencore_studio.edits.structure import beside_if_frames, numbered

_TEXT_SIZE = 16
_FILE_GAP = 20
_SVG_SOURCE = re.compile(r"[\s\ufeff]*(<[?!][^>]*>\s*)*<svg[\s>]")
_FRAMES = ("FRAME", "COMPONENT", *SECTIONS, "SLOT")


class File(BaseModel):
    name: str
    base64: str


def _page(nodes: list[Node]) -> Node:
    if (page := nodes[0].page) is None:
        raise ToolError("Choose a page first.")
    return page


@edit()
def draw(
    figma: FigmaAPI,
    nodes: list[Node],
    type: Literal["FRAME", "RECTANGLE", "ELLIPSE", "LINE"],
    start: Point,
    end: Point,
    at: Point,
) -> Done:
    """It goes into the frame `at` which the drag began. A frame takes in the layers that it is drawn around."""
    page = _page(nodes)
    landing, name = landing_at(page, at), numbered(page, type.capitalize())
    node, (dx, dy) = figma.create(type, page, {"name": name}), (end[0] - start[0], end[1] - start[1])
    if type == "LINE":
        node.resize(hypot(dx, dy), 0)
        node.set({"rotation": degrees(atan2(-dy, dx)), "x": start[0], "y": start[1]})
    else:
        node.resize(max(1, abs(dx)), max(1, abs(dy)))
        node.set({"x": min(start[0], end[0]), "y": min(start[1], end[1])})
    put([node], landing)
    if type == "FRAME" and not node.in_flow:
        others = (each for each in landing.parent.children if each != node and each.kind not in SECTIONS)
        put([each for each in others if _holds(node.bounds, each.bounds) and not each.locked], Landing(node))
    return Done(f"Drew {wording.layers([node])}", [node])


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[at] <= inner[at] and inner[at] + inner[at + 2] <= outer[at] + outer[at + 2] for at in (0, 1))


@edit()
def write_text(figma: FigmaAPI, nodes: list[Node], text: str, at: Point, width: float | None = None) -> Done:
    page = _page(nodes)
    landing, node = landing_at(page, at), _new_text(page, text)
    if width:
        node.set_size(width=width)
        node.text_auto_resize = "HEIGHT"
    node.set({"x": at[0], "y": at[1]})
    put([node], landing)
    return Done(f"Wrote {wording.layers([node])}", [node])


def _new_text(page: Node, text: str) -> Node:
    node = page.figma.create("TEXT", page, {"fontSize": _TEXT_SIZE})
    node.replace_text(text)
    return node


@edit()
def insert(
    figma: FigmaAPI,
    nodes: list[Node],
    view: Box,
    at: Point | None = None,
    component: str | None = None,
    files: tuple[File, ...] = (),
    html: str = "",
    text: str = "",
) -> Done:
    """Centred on `at`. Without that, into or beside the selection, and within the `view` of the page."""
    page, has_place, mark = _page(nodes), False, clipboard.Mark.within(html)
    if component:
        made = [figma.component(component).create_instance()]
        page.adopt(made[0])
    elif mark and (made := cutting.bring_back(figma, mark, page)):
        has_place = True
    elif mark and (originals := mark.originals(figma)):
        made, has_place = _copies(originals, page), True
    elif clipboard.is_figmas(html):
        pasted: dict[str, Any] = figma.ctx.call(clipboard.IMPORT, {"html": html, "parent_id": page.id})
        made, has_place = [figma.node(each["id"]) for each in pasted["nodes"]], True
    elif files:
        made = _in_a_row([_from_file(page, each) for each in files])
    elif mark:
        raise ToolError("Those layers have changed since they were copied. Copy them again.")
    elif text.strip():
        is_svg, text = _SVG_SOURCE.match(text), re.sub(r"\r\n?", "\n", text)
        made = [figma.document.services.get(SVG).create(figma, text, None, page) if is_svg else _new_text(page, text)]
    else:
        raise InvalidValueError("There is nothing to paste. Copy layers, a picture, SVG or text first.")
    if mark and nodes == [page] and (home := figma.get_node_by_id(mark.frame)) and home.page == page:
        nodes = [home] if _takes(home, made) and intersection(home.bounds, view) else nodes
    landing = _landing(page, nodes, made, at)
    if mark:
        _put_back(made, mark, landing.parent)
    _settle(made, landing, view, at, has_place=has_place)
    if mark and len(made) == len(mark.sizings):
        for node, sizing in zip(made, mark.sizings, strict=True):
            restore_sizing(node, sizing if node.in_flow else [])
    return Done(f"{'Pasted' if html or text else 'Inserted'} {wording.layers(made)}", made)


def _put_back(made: list[Node], mark: clipboard.Mark, parent: Node) -> None:
    """Where they were on the page, or in another frame where they were in theirs."""
    (x, y), box = mark.corner, bounds_of(made)
    if mark.frame_corner and parent.kind != "PAGE":
        x, y = x + parent.bounds[0] - mark.frame_corner[0], y + parent.bounds[1] - mark.frame_corner[1]
    for node in made:
        shift(node, x - box[0], y - box[1])
    if parent.value("layoutMode") != "NONE" and len(made) == len(mark.absolute):
        for node in compress(made, mark.absolute):
            node.store({"layoutPositioning": "ABSOLUTE"})


def _copies(originals: list[Node], page: Node) -> list[Node]:
    """On the page, exactly over their originals. A main component gives an instance, as in Figma."""
    others = [each for each in originals if each.kind != "COMPONENT"]
    linked = dict(zip(others, page.figma.duplicate(others, page), strict=True))
    copies = [linked.get(each) or each.create_instance() for each in originals]
    for original, copy in zip(originals, copies, strict=True):
        page.adopt(copy)
        copy.relative_transform = original.absolute_transform
    return copies


def _from_file(page: Node, file: File) -> Node:
    figma, data, path = page.figma, b64decode(file.base64), PurePath(file.name)
    if path.suffix.lower() in (".svg", ".svgz"):
        node: Node = figma.document.services.get(SVG).create(figma, data, None, page)
    else:
        try:
            image = figma.create_image(data)
        except InvalidValueError:
            raise InvalidValueError(f"{wording.quoted(file.name)} is no PNG, JPEG, GIF, WebP or SVG.") from None
        node = figma.create("RECTANGLE", page)
        node.set({**image.get_size(), "fills": [{"type": "IMAGE", "imageHash": image.hash}]})
    node.name = path.stem or "Image"
    return node


def _in_a_row(nodes: list[Node]) -> list[Node]:
    x = 0.0
    for node in nodes:
        node.set({"x": x, "y": 0})
        x += node.width + _FILE_GAP
    return nodes


def _landing(page: Node, selected: list[Node], made: list[Node], at: Point | None) -> Landing:
    """Into a selected frame, unless it is the like of what arrives, as it is when one pastes again."""
    if at:
        return landing_at(page, at, made)
    target = selected[-1]
    while target.record.source is not None and target.kind != "SLOT":
        target = parent_of(target)
    beside = any(target.name == each.name and target.kind in (each.kind, "COMPONENT") for each in made)
    if target.kind == "PAGE" or (_takes(target, made) and not beside):
        return Landing(target)
    parent = frame_of(target)
    later = parent.children[parent.children.index(target) + 1 :] if target.in_flow else []
    return Landing(parent, later[0] if later else None)


def _takes(frame: Node, made: list[Node]) -> bool:
    """Main components go into a set, and so beside a variant. They never go into one another."""
    if all(each.kind == "COMPONENT" for each in made):
        return frame.kind in ("FRAME", "COMPONENT_SET", *SECTIONS)
    return frame.kind in _FRAMES


def _settle(made: list[Node], landing: Landing, view: Box, at: Point | None, *, has_place: bool) -> None:
    box, parent = bounds_of(made), landing.parent
    room = view if parent.kind == "PAGE" else intersection(parent.bounds, view) or parent.bounds
    if at is None and has_place:
        dx, dy = way_into(box, view if parent.kind == "PAGE" else parent.bounds)
    else:
        x, y = at or (room[0] + room[2] / 2, room[1] + room[3] / 2)
        dx, dy = round(x - box[2] / 2) - box[0], round(y - box[3] / 2) - box[1]
    for node in made:
        shift(node, dx, dy)
    put(made, landing)
    if at is None and has_place:
        beside_if_frames(made)
