"""export_image, export_svg and export_pdf."""

from __future__ import annotations

from base64 import b64encode
from typing import Annotated, Any

from opencore import Attachment, FigmaAPI, Node, Param, ToolContext, ToolError, define_tool
from opencore.replies import FittingText

Ids = Annotated[list[str] | None, Param("Nodes or a page. Default: the current page")]
OutputPath = Annotated[str | None, Param("Save to this file instead")]
MaxEdge = Annotated[
    float | None, Param("Longest side. Default: 1280, or any for a file", name="maxEdge", minimum=64, maximum=4096)
]
_SHOWN_EDGE = 1280


@define_tool(category="export", writes_files=True, toolsets=["core"])
def export_image(
    figma: FigmaAPI,
    ctx: ToolContext,
    ids: Ids = None,
    format: Annotated[str, Param("PNG, JPG, WEBP, or a plugin's renderer")] = "PNG",
    scale: Annotated[float, Param(minimum=0.1, maximum=4)] = 1,
    max_edge: MaxEdge = None,
    path: OutputPath = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Draw nodes as a picture, to see the design."""
    format = "JPG" if format.upper() == "JPEG" else format.upper()
    _check_target(ctx, path, format, overwrite)
    nodes, shown_edge = _nodes(figma, ids), max_edge or _SHOWN_EDGE
    picture = shown = figma.export(nodes, format, scale=scale, max_edge=max_edge if path else shown_edge)
    if max(picture.width, picture.height) > shown_edge:
        shown = figma.export(nodes, format, scale=scale, max_edge=shown_edge)
    ctx.attachments.append(Attachment(shown.data, shown.mime_type, f"export.{format.lower()}"))
    content = _content(ctx, path, picture.data, overwrite)
    size = {"byteLength": len(picture.data), "width": picture.width, "height": picture.height, "scale": picture.scale}
    return {"mimeType": picture.mime_type, **size, **content}


@define_tool(category="export", writes_files=True)
def export_svg(
    figma: FigmaAPI, ctx: ToolContext, ids: Ids = None, path: OutputPath = None, overwrite: bool = False
) -> dict[str, Any]:
    """Export nodes as SVG markup."""
    _check_target(ctx, path, "SVG", overwrite)
    data = figma.export(_nodes(figma, ids), "SVG").data
    if path:
        return {"byteLength": len(data), **_content(ctx, path, data, overwrite)}
    advice = f"The SVG has {len(data):,} bytes, too large for a reply: give export_svg a path."
    stub = f'<svg xmlns="http://www.w3.org/2000/svg"><!-- {advice} --></svg>'
    return {"svg": FittingText(data.decode(), lambda limit: stub)}


@define_tool(category="export", writes_files=True)
def export_pdf(
    figma: FigmaAPI, ctx: ToolContext, ids: Ids = None, path: OutputPath = None, overwrite: bool = False
) -> dict[str, Any]:
    """Export a PDF with a page for each node, or for each top-level layer of a page."""
    _check_target(ctx, path, "PDF", overwrite)
    pages = [each for node in _nodes(figma, ids) for each in (_shown(node) if node.kind == "PAGE" else [node])]
    pdf = figma.export(pages, "PDF")
    if not path:
        ctx.attachments.append(Attachment(pdf.data, pdf.mime_type, "export.pdf"))
    content = _content(ctx, path, pdf.data, overwrite)
    return {"mimeType": pdf.mime_type, "byteLength": len(pdf.data), **content}


def _nodes(figma: FigmaAPI, ids: list[str] | None) -> list[Node]:
    nodes = [figma.node(id) for id in ids] if ids else [figma.current_page]
    for node in nodes:
        if node.kind == "PAGE" and not _shown(node):
            raise ToolError(f'The page "{node.name}" has no visible layers to export. Add some, or switch page.')
    return nodes


def _shown(page: Node) -> list[Node]:
    return [child for child in page.children if child.visible]


def _check_target(ctx: ToolContext, path: str | None, format: str, overwrite: bool) -> None:
    """The extension must be the format's, so that `overwrite` never reaches a design or a file of another kind."""
    extensions = ctx.registry.require("renderers", format).extensions
    if path is None:
        return
    if (target := ctx.output_path(path, overwrite=True)).suffix.lower() not in extensions:
        raise ToolError(f'A {format} file must end in {" or ".join(extensions)}, and "{target.name}" does not.')
    ctx.output_path(path, overwrite=overwrite)


def _content(ctx: ToolContext, path: str | None, data: bytes, overwrite: bool) -> dict[str, str]:
    return {"path": ctx.write_file(path, data, overwrite=overwrite)} if path else {"base64": b64encode(data).decode()}
