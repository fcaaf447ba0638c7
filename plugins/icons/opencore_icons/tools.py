"""search_icons and insert_icon."""

from typing import Annotated, Any

from opencore import Color, FigmaAPI, InvalidValueError, Node, Param, ToolContext, define_tool
from opencore.protocols import ICONS, SVG

_GAP = 1 / 3
"""Between icons in a row, as a share of their size."""


@define_tool(category="icons", mutates=False)
def search_icons(
    figma: FigmaAPI, queries: list[str], limit: Annotated[int, Param("Per query", minimum=1, maximum=50)] = 5
) -> dict[str, Any]:
    """Find Lucide icon names by keyword, for insert_icon or <Icon name>."""
    if not queries:
        raise InvalidValueError('Give at least one query, such as ["arrow", "settings"].')
    return {"icons": {query: figma.document.services.get(ICONS).search(query, limit) for query in queries}}


@define_tool(category="icons", mutates=True)
def insert_icon(
    figma: FigmaAPI,
    ctx: ToolContext,
    names: Annotated[list[str] | None, Param("Several, in a row")] = None,
    name: Annotated[str | None, Param("Such as lucide:heart")] = None,
    size: Annotated[float, Param(minimum=1, maximum=10_000)] = 24,
    color: Color | None = None,
    parent_id: str | None = None,
) -> dict[str, Any]:
    """Insert Lucide icons as frames of vectors."""
    wanted = [*([name] if name else []), *(names or ())]
    if not wanted:
        raise InvalidValueError('Give `name`, such as "lucide:heart", or `names`. search_icons finds them.')
    parent = figma.node(parent_id) if parent_id else figma.current_page
    boxes = [child.bounds for child in parent.children] if parent.kind == "PAGE" else []
    x = max((round(box[0] + box[2] + size * _GAP) for box in boxes), default=0)
    icons: list[Node] = []
    for each in wanted:
        icon = ctx.service(SVG).create(figma, ctx.service(ICONS).svg(each), color, parent)
        if size != icon.width:
            icon.rescale(size / icon.width)
        if not icon.in_flow:
            icon.x = x + len(icons) * round(size * (1 + _GAP))
        icons.append(icon)
    return icons[0].summary() | ({"icons": [icon.summary() for icon in icons]} if names else {})
