"""Before and after in one picture, which is itself a small design."""

from __future__ import annotations

from pathlib import Path

from opencore import FigmaAPI, Node, Session, ToolError
from opencore.document import Change, solid_paint
from opencore.geometry import Box, union
from opencore_builtin.cli import console
from opencore_builtin.cli.differences import affected
from opencore_builtin.cli.exporting import write_export

_LONGEST_EDGE = 1600
_MARGIN = 24


def draw(before: Session, after: Session, change: Change, output: Path) -> str:
    """One row for each page that differs, both sides showing the same region. Returns a line that says so."""
    with before.read() as old, after.read() as new, before.workspace.new().transaction() as sheet:
        regions = _regions([old, new], change) or _regions([old, new], None)
        if not regions:
            raise ToolError("Both sides are empty, so there is nothing to draw. Leave out --png.")
        board = _stack(sheet, None, "VERTICAL", _MARGIN)
        board.set({"fills": [solid_paint("#e5e7eb")], "horizontalPadding": _MARGIN, "verticalPadding": _MARGIN})
        with console.progress(f"Drawing {output.name}"):
            for page_id, region in regions.items():
                row = _stack(sheet, board, "HORIZONTAL", _MARGIN)
                for title, side in (("Before", old), ("After", new)):
                    _panel(_stack(sheet, row, "VERTICAL", 8), title, side.get_node_by_id(page_id), region)
        return write_export(sheet, [board], output)[1]


def _regions(sides: list[FigmaAPI], change: Change | None) -> dict[str, Box]:
    """By page, the box around the top-level layers that the change shows in. Without a change, around all."""
    boxes: dict[str, list[Box]] = {}
    for figma in sides:
        touched = None if change is None else affected(figma.document, change)
        for page in figma.root.children:
            for node in page.children:
                if (touched is None or node.id in touched) and (box := node.render_bounds):
                    boxes.setdefault(page.id, []).append(box)
    return {id: box for id, found in boxes.items() if (box := union(found)) and box[2] and box[3]}


def _stack(sheet: FigmaAPI, parent: Node | None, direction: str, gap: float) -> Node:
    frame = sheet.create_auto_layout(direction, {"itemSpacing": gap, "fills": []})
    if parent:
        parent.adopt(frame)
    return frame


def _panel(column: Node, title: str, page: Node | None, region: Box) -> None:
    sheet, scale = column.figma, min(1, _LONGEST_EDGE / max(region[2:]))
    page = page if page and page.kind == "PAGE" else None
    sheet.create("TEXT", column, {"characters": f"{title}: {page.name if page else 'no such page'}", "fontSize": 14})
    picture = sheet.create("RECTANGLE", column)
    fills = list(page.backgrounds) if page else []
    width, height = max(1, region[2] * scale), max(1, region[3] * scale)
    if page and any(node.render_bounds for node in page.children):
        drawn = page.figma.export([page], "PNG", scale=scale, region=region)
        fills.append({"type": "IMAGE", "imageHash": sheet.create_image(drawn.data).hash})
        width, height = drawn.width, drawn.height
    picture.set({"width": width, "height": height, "fills": fills})
