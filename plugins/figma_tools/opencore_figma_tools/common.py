"""The parameters that Figma's tools share."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from opencore import FigmaAPI, Node, Param, ToolContext, ToolError, define_tool
from opencore.errors import show
from opencore.files import confine

figma_tool = partial(define_tool, category="figma", toolsets=["figma-skills"], document_parameter="fileKey")

FileKey = Annotated[str | None, Param("File path; default: the open one", name="fileKey")]
NodeId = Annotated[str | None, Param("Default: the selection", name="nodeId")]
# Figma's server only logs these. Prompts that were written for it still send them.
Languages = Annotated[str | None, Param(name="clientLanguages")]
Frameworks = Annotated[str | None, Param(name="clientFrameworks")]


def check_file(ctx: ToolContext, file_key: str | None) -> None:
    """A workspace routes a call by its `fileKey`. A script or a draft cannot, so there it must not name another."""
    path = ctx.session.path
    if file_key and confine(ctx.root, file_key) != path:
        raise ToolError(
            f"This call runs on {path.name if path else 'a document in memory'}, not on {show(file_key)}. "
            "Leave fileKey out."
        )


def chosen_nodes(figma: FigmaAPI, node_id: str | None) -> list[Node]:
    """The named node, or else the selection, which may be empty."""
    return [figma.node(node_id)] if node_id else figma.current_page.selection
