"""`get_design_context`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

from opencore import Attachment, FigmaAPI, InvalidValueError, Node, Param, ToolContext, ToolError, define_tool
from opencore.document.node_types import SCENE
from opencore.errors import show
from opencore.replies import FittingText

if TYPE_CHECKING:
    from opencore_codegen.reading.element import Element

_SCREENSHOT_EDGE = 1024


@define_tool(category="figma", writes_files=True, toolsets=["codegen"], document_parameter="fileKey")
def get_design_context(
    figma: FigmaAPI,
    ctx: ToolContext,
    file_key: Annotated[str | None, Param("File path; default: the open one", name="fileKey")] = None,
    node_id: Annotated[str | None, Param("Default: the selection", name="nodeId")] = None,
    offset: Annotated[int, Param("Children to skip", minimum=0)] = 0,
    folder: Annotated[str, Param(name="dirForAssetWrites")] = "design-assets",
    exclude_screenshot: Annotated[bool, Param(name="excludeScreenshot")] = False,
    # Prompts that were written for Figma's server send these. The reply is always code, whatever they say.
    force_code: Annotated[bool | None, Param(name="forceCode")] = None,
    disable_code_connect: Annotated[bool | None, Param(name="disableCodeConnect")] = None,
    languages: Annotated[str | None, Param(name="clientLanguages")] = None,
    frameworks: Annotated[str | None, Param(name="clientFrameworks")] = None,
    skills: Annotated[str | None, Param(name="skillNames")] = None,
) -> str:
    """A node as React with Tailwind, with a screenshot, to implement it in code. Icons and images go to files."""
    from opencore_codegen import fitting, notes
    from opencore_codegen.reading.assets import Assets
    from opencore_codegen.reading.reader import Reader
    from opencore_codegen.targets import react

    if file_key and ctx.workspace.resolve(file_key) != ctx.session.path:
        raise ToolError(f"This call runs on the open document, not on {show(file_key)}. Leave fileKey out.")
    nodes = chosen_layers(figma, node_id, "nodeId")
    reader = Reader(figma, Assets(ctx, folder))
    roots = [reader.root(node) for node in nodes]
    skip_children(roots, offset)
    ctx.attachments.append(Attachment("\n\n".join(notes.paragraphs(reader)).encode(), "text/plain", "notes.txt"))
    if not exclude_screenshot:
        picture = figma.export(nodes, "PNG", max_edge=_SCREENSHOT_EDGE)
        ctx.attachments.append(Attachment(picture.data, picture.mime_type, "screenshot.png"))
    write = partial(react.module, asset_names=reader.assets.names)
    return FittingText(write(roots), partial(fitting.within, roots, write, _advice, offset))


def chosen_layers(figma: FigmaAPI, id: str | None, parameter: str) -> list[Node]:
    """The named layer, or else the selection."""
    nodes = [figma.node(id)] if id else figma.current_page.selection
    if not nodes or nodes[0].kind not in SCENE:
        page = nodes[0] if nodes and nodes[0].kind == "PAGE" else figma.current_page
        problem = f"{id} is a {nodes[0].kind.lower()}" if nodes else "Nothing is selected"
        examples = ", ".join(f"{each.id} {show(each.name)}" for each in page.children[:5]) or "no layers"
        raise InvalidValueError(f"{problem}. Give a frame or another layer as {parameter}. The page has {examples}.")
    return list(nodes)


def skip_children(roots: list[Element], offset: int) -> None:
    if not offset:
        return
    if len(roots) > 1 or offset >= len(roots[0].layers()):
        raise InvalidValueError(f"offset is {offset}, but it needs one node with more visible children than that.")
    roots[0].children = roots[0].children[offset:]
    roots[0].usage = None


def _advice(id: str, offset: int) -> str:
    return f"call get_design_context with nodeId {id}" + f" and offset {offset}" * bool(offset)
