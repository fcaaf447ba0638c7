"""Conflicts as tools."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, NotFoundError, Param, ToolContext, define_tool
from opencore.errors import show
from opencore.paging import Limit, Offset, paged


@define_tool(category="git", mutates=False, listed=False)
def get_conflicts(figma: FigmaAPI, limit: Limit = None, offset: Offset = 0) -> dict[str, Any]:
    """The conflicts that a git merge has left in the design, each with the layer and both sides' values."""
    from opencore.merging import stored_conflicts

    conflicts = [each.to_json() for each in stored_conflicts(figma.document)]
    return {"count": len(conflicts)} | paged("conflicts", conflicts, limit, offset)


@define_tool(category="git", mutates=True, destructive=True, listed=False)
def resolve_conflicts(
    figma: FigmaAPI,
    ctx: ToolContext,
    take: Literal["ours", "theirs"],
    keys: Annotated[list[str] | None, Param("From get_conflicts. A layer's id stands for all of its own")] = None,
    everything: Annotated[bool, Param("In place of keys", name="all")] = False,
) -> dict[str, int]:
    """Resolve conflicts of a git merge, by taking one side."""
    from opencore.merging import forget_conflicts, resolve, stored_conflicts

    if bool(keys) == everything:
        raise InvalidValueError("Name the conflicts to resolve by their keys, or else ask for all.")
    conflicts = stored_conflicts(figma.document)
    for key in sorted(set(keys or ()) - {name for each in conflicts for name in (each.key, each.id)}):
        raise NotFoundError(f"There is no conflict {show(key)}. List those that are left, and take a key from there.")
    chosen = [each for each in conflicts if not keys or each.key in keys or each.id in keys]
    forget_conflicts(figma.document, chosen)
    for conflict in chosen:
        resolve(figma.document, conflict, take)
    ctx.description = f"Took {take} in {len(chosen):,} conflict{'s' * (len(chosen) != 1)}"
    return {"resolved": len(chosen), "left": len(conflicts) - len(chosen)}
