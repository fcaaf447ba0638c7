"""import_html, and generate_figma_design for prompts that were written for Figma."""

from __future__ import annotations

from pathlib import PurePath
from typing import Annotated, Any

from opencore import FigmaAPI, InvalidValueError, Param, ToolContext, define_tool
from opencore.document.node_types import CANVASES
from opencore.protocols import PACKAGES
from opencore_html.settings import HtmlSettings

Pixels = Annotated[int, Param(minimum=16, maximum=8192)]
_MOST_WIDTHS = 8


@define_tool(category="create", mutates=True)
def import_html(
    figma: FigmaAPI,
    ctx: ToolContext,
    html: Annotated[str, Param("Markup, a file's path, or a URL that the user has allowed")],
    width: Annotated[list[int] | None, Param("Of the window; a frame for each. Default 1280")] = None,
    height: Pixels = 800,
    selector: Annotated[str | None, Param("Only this element")] = None,
    dark: bool = False,
    css: Annotated[str, Param("More CSS, or a .css path")] = "",
    theme: Annotated[str, Param("Tailwind @theme CSS, or a .css path")] = "",
    tailwind: Annotated[bool | None, Param("Default: if its classes have no styles")] = None,
    base: Annotated[str | None, Param("The folder of markup's relative URLs")] = None,
    name: str | None = None,
    parent_id: str | None = None,
    x: float | None = None,
    y: float | None = None,
) -> dict[str, Any]:
    """Turn an HTML, CSS or Tailwind page into an auto-layout frame, measured in a browser."""
    from opencore_html import importing, sources
    from opencore_html.capture.loading import Job
    from opencore_html.capture.tailwind import PACKAGE

    widths = list(dict.fromkeys(width or [1280]))
    if len(widths) > _MOST_WIDTHS or not all(16 <= each <= 8192 for each in widths):
        raise InvalidValueError(f"width takes up to {_MOST_WIDTHS} numbers from 16 to 8192, such as [1280, 390].")
    parent = figma.node(parent_id, [*CANVASES, "FRAME", "COMPONENT", "SLOT"]) if parent_id else None
    settings = ctx.registry.settings_of(HtmlSettings)
    job = Job(
        source=sources.page_source(ctx, html, base),
        root=ctx.root,
        settings=settings,
        text=figma.document.services.text.within(ctx.workspace.project, fetch=True),
        tailwind_package=lambda: ctx.service(PACKAGES).folder(PACKAGE),
        origins=ctx.registry.settings.allowed_origins,
        selector=selector,
        dark=dark,
        css=sources.css_source(ctx, css, ctx.root),
        theme=sources.css_source(ctx, theme or settings.theme, ctx.root if theme else ctx.workspace.project),
        uses_tailwind=True if theme and tailwind is None else tailwind,
    )
    pages = importing.captured_pages(ctx, job, widths, height)
    stem = PurePath(html).stem if job.source.markup is not None and "<" not in html else ""
    name = name or ("" if selector else pages[0].title.strip() or stem)
    return importing.add_frames(figma, pages, name, parent, (x, y), dark=dark)


@define_tool(category="create", mutates=True, listed=False, toolsets=["figma-skills"], document_parameter="fileKey")
def generate_figma_design(
    figma: FigmaAPI,
    ctx: ToolContext,
    url: Annotated[
        str | None, Param("A running page whose origin the user has allowed, or an HTML file's path")
    ] = None,
    html: Annotated[str | None, Param("Markup, in place of url")] = None,
    width: Pixels = 1280,
    selector: str | None = None,
    node_id: Annotated[str | None, Param("The page or frame to add it to", name="nodeId")] = None,
    file_key: Annotated[str | None, Param("A design file's path. Default: the open one", name="fileKey")] = None,
) -> Any:
    """Capture a web page as editable layers. It is done when the call returns. import_html has more options."""
    if (url is None) == (html is None):
        raise InvalidValueError("Give either url, such as http://localhost:3000 or site/index.html, or html.")
    return ctx.call("import_html", {"html": url or html, "width": [width], "selector": selector, "parent_id": node_id})
