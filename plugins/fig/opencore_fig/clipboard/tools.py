"""import_figma_clipboard and export_figma_clipboard."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from opencore import FigmaAPI, Param, ToolContext, ToolError, define_tool
from opencore.document import value_of
from opencore.document.node_types import CONTAINERS, PAGE, SCENE
from opencore.files import decode_text
from opencore.replies import FittingText
from opencore.settings import check_size
from opencore_fig.clipboard.origins import file_key

if TYPE_CHECKING:
    from opencore.document import Record


def _summary(record: Record) -> dict[str, str]:
    return {"id": record.id, "name": value_of(record.props, "name"), "type": record.type}


@define_tool(category="create", mutates=True, listed=False)
def import_figma_clipboard(
    figma: FigmaAPI,
    ctx: ToolContext,
    html: Annotated[str, Param("The HTML that Figma put on the clipboard, or the path of a file with it")],
    parent_id: str | None = None,
    x: Annotated[float | None, Param("Of the top left of the pasted layers")] = None,
    y: float | None = None,
) -> dict[str, Any]:
    """Paste layers that were copied in Figma, with their components, styles and variables.

    Those that the document has already are reused.
    """
    from opencore_fig.clipboard.pasting import paste

    parent = figma.node(parent_id, CONTAINERS - {"DOCUMENT"}) if parent_id else figma.current_page
    if "<" not in html and html.lower().endswith((".html", ".htm", ".txt")):
        html = decode_text(ctx.read_file(html), html)
    check_size("The clipboard", len(html), figma.document.limits, "source_bytes")
    pasted = paste(figma, html, file_key(figma.document, ctx.path), parent, x, y)
    if (x, y) != (None, None) and any(node.in_flow for node in pasted.nodes):
        figma.document.warn("The parent's auto-layout places the layers, so x and y were not used.")
    if page := parent.page:
        page.selection = pasted.nodes
    return {"nodes": pasted.nodes, "added": [*map(_summary, pasted.added)], "reused": [*map(_summary, pasted.reused)]}


@define_tool(category="export", writes_files=True, listed=False)
def export_figma_clipboard(
    figma: FigmaAPI,
    ctx: ToolContext,
    ids: Annotated[list[str] | None, Param("Layers, or a page for all on it. The default is the selection")] = None,
    path: Annotated[str | None, Param("An .html file to write, in place of the reply")] = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Copy layers as the HTML that Figma pastes, with the components, styles, variables and images that they use."""
    from opencore_fig.clipboard.copying import copied, outermost

    if path and ctx.output_path(path, overwrite=overwrite).suffix.lower() not in (".html", ".htm"):
        raise ToolError("The clipboard's content is HTML. Give a path that ends in .html.")
    named = [figma.node(id, SCENE | PAGE) for id in ids] if ids else figma.current_page.selection
    nodes = outermost(figma, [each for node in named for each in (node.children if node.kind == "PAGE" else [node])])
    if not nodes:
        raise ToolError("There is nothing to copy. Give the ids of layers, or select some.")
    html = copied(figma, nodes, file_key(figma.document, ctx.path))
    if path:
        return {"count": len(nodes), "path": ctx.write_file(path, html.encode(), overwrite=overwrite)}
    advice = f"<!-- The HTML has {len(html):,} bytes, too large for a reply: give export_figma_clipboard a path. -->"
    return {"count": len(nodes), "html": FittingText(html, lambda limit: advice)}
