"""The tool that carries out what a person does in the page."""

from __future__ import annotations

from typing import Any

from opencore import FigmaAPI, ToolContext, define_tool


@define_tool(category="studio", mutates=True, destructive=True, scriptable=False, listed=False)
def studio_edit(
    figma: FigmaAPI, ctx: ToolContext, edit: str, ids: list[str], arguments: dict[str, Any] | None = None
) -> dict[str, Any]:
    """Carry out one gesture of the studio's page. Its edits are private to the page: use the other tools."""
    from opencore_studio.edits import carry_out

    done = carry_out(figma, edit, ids, arguments or {})
    ctx.description = done.description
    return {"ids": ids if done.selection is None else [node.id for node in done.selection]}
