"""The parameters that this plugin's tools share."""

from __future__ import annotations

from typing import Annotated

from opencore import FigmaAPI, InvalidValueError, Node, Param, ToolContext, ToolError
from opencore.document import Record
from opencore.document.node_types import COMPONENTS, SCENE
from opencore.errors import show
from opencore.files import confine

FileKey = Annotated[str | None, Param("File path; default: the open one", name="fileKey")]
NodeId = Annotated[str | None, Param("Default: the selection", name="nodeId")]
Languages = Annotated[str | None, Param(name="clientLanguages")]
Frameworks = Annotated[str | None, Param(name="clientFrameworks")]


def check_file(ctx: ToolContext, file_key: str | None) -> None:
    """A workspace routes a call by its `fileKey`. A script or a draft cannot, so there it must not name another."""
    if file_key and confine(ctx.root, file_key) != ctx.session.path:
        raise ToolError(f"This call runs on the open document, not on {show(file_key)}. Leave fileKey out.")


def chosen_layers(figma: FigmaAPI, id: str | None, parameter: str) -> list[Node]:
    """The named layer, or else the selection."""
    nodes = [figma.node(id)] if id else figma.current_page.selection
    if not nodes or nodes[0].kind not in SCENE:
        page = nodes[0] if nodes and nodes[0].kind == "PAGE" else figma.current_page
        problem = f"{id} is a {nodes[0].kind.lower()}" if nodes else "Nothing is selected"
        examples = ", ".join(f"{each.id} {show(each.name)}" for each in page.children[:5]) or "no layers"
        raise InvalidValueError(f"{problem}. Give a frame or another layer as {parameter}. The page has {examples}.")
    return list(nodes)


def is_family(record: Record) -> bool:
    """Whether it is a component set, or a component outside any."""
    return record.type in COMPONENTS and not (record.parent and record.parent.type == "COMPONENT_SET")
