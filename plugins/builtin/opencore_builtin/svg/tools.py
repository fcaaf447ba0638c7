"""import_svg."""

from __future__ import annotations

from pathlib import PurePath
from typing import Annotated

from opencore import Color, FigmaAPI, Node, Param, ToolContext, define_tool
from opencore.protocols import SVG


@define_tool(category="create", mutates=True)
def import_svg(
    figma: FigmaAPI,
    ctx: ToolContext,
    svg: Annotated[str, Param("Markup, or the path of an .svg or .svgz file")],
    name: str | None = None,
    color: Annotated[Color | None, Param("For currentColor")] = None,
    parent_id: str | None = None,
    x: float = 0,
    y: float = 0,
) -> Node:
    """Turn SVG into a frame of editable layers."""
    parent = figma.node(parent_id) if parent_id else None
    is_file = "<" not in svg and svg.lower().endswith((".svg", ".svgz"))
    source = ctx.read_file(svg) if is_file else svg
    frame: Node = ctx.service(SVG).create(figma, source, color, parent)
    if name or is_file:
        frame.name = name or PurePath(svg).stem
    if not frame.in_flow:
        frame.x, frame.y = x, y
    elif x or y:
        figma.document.warn("The parent's auto-layout places the frame, so x and y were not used.")
    return frame
