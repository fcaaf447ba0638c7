"""search_icons and insert_icon."""

from collections.abc import Iterable
from typing import Annotated, Any

from opencore import Color, FigmaAPI, InvalidValueError, Node, Param, ToolContext, define_tool
from opencore.protocols import ICONS, SVG, IconSets
from opencore_icons.sets import prefix_of

_GAP = 1 / 3
"""Between icons in a row, as a share of their size."""


@define_tool(category="icons", mutates=False)
def search_icons(
    figma: FigmaAPI,
    queries: list[str],
    limit: Annotated[int, Param("Per query", minimum=1, maximum=50)] = 5,
    set: Annotated[str, Param("Any Iconify set. Brands: logos, simple-icons")] = "lucide",
) -> dict[str, Any]:
    """Find icon names by keyword, for insert_icon or <Icon name>."""
    if not queries:
        raise InvalidValueError('Give at least one query, such as ["arrow", "settings"].')
    icons = figma.document.services.get(ICONS)
    full = {query: query if ":" in query else f"{set}:{query}" for query in queries}
    found = {query: icons.search(each, limit) for query, each in full.items()}
    result: dict[str, Any] = {"icons": found, "licences": _licences(icons, full.values())}
    if not all(found.values()):
        result["hint"] = 'Try another set: "logos" or "simple-icons" for brands, or "mdi", "ph", "tabler".'
    return result


@define_tool(category="icons", mutates=True)
def insert_icon(
    figma: FigmaAPI,
    ctx: ToolContext,
    names: Annotated[list[str] | None, Param("Several, in a row")] = None,
    name: Annotated[str | None, Param("Such as heart, mdi:home, logos:figma")] = None,
    size: Annotated[float, Param(minimum=1, maximum=10_000)] = 24,
    color: Color | None = None,
    parent_id: str | None = None,
) -> dict[str, Any]:
    """Insert icons of Lucide or any Iconify set, as frames of vectors."""
    wanted = [*([name] if name else []), *(names or ())]
    if not wanted:
        raise InvalidValueError('Give `name`, such as "lucide:heart", or `names`. search_icons finds them.')
    parent = figma.node(parent_id) if parent_id else figma.current_page
    boxes = [child.bounds for child in parent.children] if parent.kind == "PAGE" else []
    x = max((round(box[0] + box[2] + size * _GAP) for box in boxes), default=0)
    icons: list[Node] = []
    for markup in [ctx.service(ICONS).svg(each) for each in wanted]:
        icon = ctx.service(SVG).create(figma, markup, color, parent)
        if size != (longer_side := max(icon.width, icon.height)):
            icon.rescale(size / longer_side)
        if color and "currentColor" not in markup:
            figma.document.warn(f"{icon.name} has colours of its own, so color was not applied.")
        if not icon.in_flow:
            icon.x = x + len(icons) * round(size * (1 + _GAP))
        icons.append(icon)
    several = {"icons": [icon.summary() for icon in icons]} if names else {}
    return icons[0].summary() | several | {"licences": _licences(ctx.service(ICONS), wanted)}


def _licences(icons: IconSets, names: Iterable[str]) -> dict[str, str]:
    return {prefix_of(name): icons.licence(name) for name in names}
