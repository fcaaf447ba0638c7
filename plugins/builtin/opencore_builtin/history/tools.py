"""Undo, redo, history and diff as tools."""

from __future__ import annotations

from typing import Annotated, Any

from opencore import FigmaAPI, Param, Result, ToolContext, define_tool
from opencore.document import to_hex
from opencore.paging import Limit, Offset, paged


def _passed_on(ctx: ToolContext, result: Result) -> Any:
    ctx.change, ctx.step = result.change, result.step
    ctx.warnings += result.warnings
    return result.value


@define_tool(category="history", mutates=True, destructive=True, transactional=False, toolsets=["core"])
def undo(ctx: ToolContext, step: Annotated[int | None, Param("An earlier step of yours")] = None) -> Any:
    """Take back your own latest step. Other people's work stays."""
    return _passed_on(ctx, ctx.session.undo(actor=ctx.actor, dry_run=ctx.dry_run, own=True, step=step))


@define_tool(category="history", mutates=True, transactional=False)
def redo(ctx: ToolContext, step: Annotated[int | None, Param("Any undone step in the history")] = None) -> Any:
    """Repeat the step that you last undid."""
    return _passed_on(ctx, ctx.session.redo(actor=ctx.actor, dry_run=ctx.dry_run, own=step is None, step=step))


@define_tool(category="history", mutates=False)
def history(figma: FigmaAPI, ctx: ToolContext, limit: Limit = None, offset: Offset = 0) -> dict[str, Any]:
    """The steps and their actors, newest first."""
    if note := ctx.session.history_note:
        ctx.warnings.append(note.strip())
    facts = (step.to_json() for step in ctx.session.history(displaced=True))
    steps = [{key: value for key, value in each.items() if value and key != "id"} for each in facts]
    return {"count": len(steps)} | paged("steps", steps[::-1], limit, offset)


@define_tool(category="history", mutates=False, listed=False)
def diff(
    figma: FigmaAPI, ctx: ToolContext, step: int | None = None, limit: Limit = None, offset: Offset = 0
) -> dict[str, Any]:
    """What a step (default: the latest) created, changed and deleted."""
    changes = ctx.session.change(step).describe()
    return {"count": len(changes)} | paged("changes", changes, limit, offset, _compact)


def _compact(value: Any) -> Any:
    if isinstance(value, list):
        return [_compact(item) for item in value]
    if isinstance(value, dict):
        is_color = all(isinstance(value.get(channel), int | float) for channel in "rgb")
        return to_hex(value) if is_color else {key: _compact(item) for key, item in value.items()}
    return round(value, 3) if isinstance(value, float) else value
