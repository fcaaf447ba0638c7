"""Tools that read pages."""

from __future__ import annotations

from typing import Annotated, Any

from opencore import FigmaAPI, Param, define_tool
from opencore.geometry import union
from opencore.paging import Limit, Offset
from opencore_builtin.read.outline import outline, rounded_box


@define_tool(category="read", mutates=False, toolsets=["core"])
def get_page_tree(
    figma: FigmaAPI,
    page: str | None = None,
    depth: Annotated[int | None, Param(minimum=1)] = None,
    limit: Limit = None,
    offset: Offset = 0,
) -> dict[str, Any]:
    """The layers of a page (default: current), with ids and boxes. limit and offset page the top level."""
    tree = outline(figma.page(page) if page else figma.current_page, depth, limit, offset)
    del tree["type"]
    return {"page": tree.pop("name"), "id": tree.pop("id"), "children": []} | tree


@define_tool(category="read", mutates=False)
def list_pages(figma: FigmaAPI) -> dict[str, Any]:
    """All pages, and the current one's name."""
    pages = [{"id": page.id, "name": page.name} for page in figma.root.children]
    return {"current": figma.current_page.name, "pages": pages}


@define_tool(category="read", mutates=False, listed=False)
def get_current_page(figma: FigmaAPI) -> dict[str, Any]:
    """The current page's id and name."""
    return {"id": figma.current_page.id, "name": figma.current_page.name}


@define_tool(category="read", mutates=False)
def page_bounds(figma: FigmaAPI) -> dict[str, float]:
    """The box around all layers of the current page."""
    return rounded_box(union(node.bounds for node in figma.current_page.children) or (0, 0, 0, 0))
