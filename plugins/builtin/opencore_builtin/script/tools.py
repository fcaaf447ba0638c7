"""The tools that take source text."""

from __future__ import annotations

from typing import Annotated, Any

from opencore import FigmaAPI, Param, ToolContext, define_tool
from opencore.protocols import SCRIPT


@define_tool(category="create", mutates=True, toolsets=["core"])
def render(
    figma: FigmaAPI,
    ctx: ToolContext,
    jsx: str,
    x: float | None = None,
    y: float | None = None,
    parent_id: str | None = None,
    replace_id: Annotated[str | None, Param("Node whose place it takes")] = None,
    insert_index: Annotated[int | None, Param(minimum=0)] = None,
) -> dict[str, Any]:
    """Create a whole tree from JSX; the main way to design. JS expressions and function components work.
    <Frame name="Card" w={320} flex="col" gap={16} p={24} bg="#FFF" rounded={16}><Text size={18} weight="bold" w="fill">Hi</Text></Frame>
    Elements: Frame Text Rect Ellipse Line Star Polygon Vector(d) Group Section Component ComponentSet Instance(of, overrides) Slot Icon(name: Lucide, or Iconify as mdi:home) Image(src, or alt for a placeholder) svg.
    Props: w h (number, "hug", "fill") minW maxW x y flex(row, col) wrap grow justify items px py grid columns stroke strokeWidth shadow opacity overflow font(any Google font) color align lineHeight, and Plugin API properties. "$Name" binds a variable.
    """  # noqa: E501
    from opencore_builtin.script.jsx.rendering import render_jsx

    return render_jsx(figma, ctx, jsx, x=x, y=y, parent_id=parent_id, replace_id=replace_id, index=insert_index)


@define_tool(category="structure", mutates=True, destructive=True)
def node_replace_with(figma: FigmaAPI, ctx: ToolContext, id: str, jsx: str) -> dict[str, Any]:
    """Replace a node with JSX (see render), in the same place."""
    from opencore_builtin.script.jsx.rendering import render_jsx

    return render_jsx(figma, ctx, jsx, replace_id=id)


@define_tool(
    name="eval",
    category="script",
    mutates=True,
    destructive=True,
    toolsets=["core"],
    scriptable=False,
    error_results=False,
)
def evaluate(
    figma: FigmaAPI,
    ctx: ToolContext,
    code: str,
    timeout: Annotated[float | None, Param("Seconds", minimum=0.01)] = None,
) -> Any:
    """Run JavaScript against `figma` (the Figma Plugin API), with top-level await and return, as one undo step.
    A failed script changes nothing. Other tools are callable as tools.NAME({...}). No file or network access.
    """
    return ctx.service(SCRIPT).run(figma, ctx, code, timeout)
