"""`use_figma`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Annotated, Any

from opencore import FigmaAPI, Param, ToolContext
from opencore.document import node_types
from opencore.protocols import LINT, SCRIPT
from opencore_figma_tools.common import FileKey, check_file, figma_tool

_UNSEEN = {"name", "autoRename", "locked", "expanded", "pluginData", "description", "exportSettings", "reactions"}
"""Writing these does not change how a node looks."""


@figma_tool(mutates=True, destructive=True, scriptable=False, error_results=False)
def use_figma(
    figma: FigmaAPI,
    ctx: ToolContext,
    code: Annotated[str, Param(max_length=50_000)],
    description: Annotated[str, Param("What it does, for the history", max_length=2000)],
    file_key: FileKey = None,
    skill_names: Annotated[str | None, Param(name="skillNames")] = None,
) -> Any:
    """Run Figma Plugin API JavaScript (top-level await and return) from the first page, as one undo step; a failure \
changes nothing. Colours are 0 to 1. Load fonts before editing text. Clone paints and reassign them. Append before \
setting FILL. Return ids."""
    check_file(ctx, file_key)
    ctx.description = description
    document = figma.document
    with document.savepoint() as start, _from_first_page(figma):
        value = ctx.service(SCRIPT).run(figma, ctx, code)
        change = document.change_since(start)
    if document.services.has("lint"):
        changed = (id for id in change.changed if not change.edits[id].fields() <= _UNSEEN)
        touched = (id for id in chain(change.created, changed) if change.edits[id].type in node_types.SCENE)
        ctx.warnings += map(_sentence, ctx.service(LINT).serious(figma, touched))
    return value


@contextmanager
def _from_first_page(figma: FigmaAPI) -> Iterator[None]:
    """The user stays on their page, unless the script itself turns the page, selects or zooms."""
    document = figma.document
    users_view = document.view
    figma.set_current_page(figma.root.children[0])
    starting_view = document.view
    yield
    if document.view == starting_view:
        document.view = users_view


def _sentence(finding: dict[str, Any]) -> str:
    return f"{finding['id']}: {finding['message']} {finding['fix']}"
