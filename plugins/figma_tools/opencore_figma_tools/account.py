"""`whoami` and `create_new_file`. There is no account, and the root stands for the one plan."""

from __future__ import annotations

import re
from itertools import count
from typing import Annotated, Any, Literal

from opencore import Param, ToolContext, define_tool

_PLAN = "local"
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f/\\:*?"<>|]+')
_LONGEST_NAME = 60


@define_tool(category="figma-skills", listed=False)
def whoami(ctx: ToolContext) -> dict[str, Any]:
    """Who signs the changes, and the plan that create_new_file asks for."""
    seat = "View" if ctx.workspace.read_only else "Full"
    return {"handle": ctx.actor, "plans": [{"key": _PLAN, "name": ctx.root.name, "seat": seat, "tier": "local"}]}


@define_tool(category="figma-skills", mutates=True, writes_files=True, transactional=False, listed=False)
def create_new_file(
    ctx: ToolContext,
    name: Annotated[str, Param("A title. The file is NAME.design in the root", name="fileName")],
    plan: Annotated[str, Param("Any: there is one plan", name="planKey")] = _PLAN,
    editor: Annotated[Literal["design"], Param(name="editorType")] = "design",
) -> dict[str, str]:
    """Create a blank design, and give the fileKey for later calls. A name that is taken gets a number."""
    stem = _UNSAFE_IN_NAMES.sub("-", name.removesuffix(".design"))[:_LONGEST_NAME].strip(" .-") or "Untitled"
    keys = (f"{stem}{f' {number}' * (number > 1)}.design" for number in count(1))
    key = next(each for each in keys if not (ctx.root / each).exists())
    path = ctx.output_path(key)
    if not ctx.dry_run:
        ctx.workspace.open(path, create=True, make_current=not ctx.workspace.has_current)
    return {"file_key": key, "file_url": path.as_uri()}
