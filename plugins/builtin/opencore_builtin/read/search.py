"""Tools that search for nodes."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING, Annotated, Any, Literal

from opencore import FigmaAPI, Node, Param, define_tool
from opencore.document import node_types
from opencore.paging import Limit, Offset, paged

if TYPE_CHECKING:
    NodeType = str
else:
    NodeType = Literal[node_types.LAYER_TYPES]
Scope = Annotated[str | None, Param("Default: current. * for all")]


def _pages(figma: FigmaAPI, page: str | None) -> list[Node]:
    return figma.root.children if page == "*" else [figma.page(page) if page else figma.current_page]


def _holds(whole: str, part: str | None) -> bool:
    return not part or _folded(part) in _folded(whole)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _found(nodes: list[Node], limit: int | None, offset: int) -> dict[str, Any]:
    return {"count": len(nodes)} | paged("nodes", nodes, limit, offset)


@define_tool(category="read", mutates=False, toolsets=["core"])
def find_nodes(
    figma: FigmaAPI,
    name: str | None = None,
    type: NodeType | None = None,
    text: str | None = None,
    page: Scope = None,
    limit: Limit = None,
    offset: Offset = 0,
) -> dict[str, Any]:
    """Find nodes by type, and by part of their name or text in any letter case."""
    nodes = [
        node
        for each in _pages(figma, page)
        for node in each.descendants()
        if type in (None, node.kind) and _holds(node.value("name"), name) and _holds(node.value("characters"), text)
    ]
    return _found(nodes, limit, offset)


@define_tool(category="read", mutates=False)
def query_nodes(
    figma: FigmaAPI, selector: str, page: Scope = None, limit: Limit = None, offset: Offset = 0
) -> dict[str, Any]:
    """Find nodes by CSS-like selector, such as FRAME[name^=Card] > TEXT."""
    return _found([node for each in _pages(figma, page) for node in each.query(selector)], limit, offset)


@define_tool(category="read", mutates=False, listed=False)
def get_components(figma: FigmaAPI, name: str | None = None, limit: Limit = None, offset: Offset = 0) -> dict[str, Any]:
    """Components and component sets on all pages, optionally by part of the name."""
    found = []
    for page in figma.root.children:
        for record in page.record.subtree():
            if record.type in node_types.COMPONENTS and record.parent is not None:
                entry = figma.wrap(record).summary() | {"page": page.name}
                if record.parent.type == "COMPONENT_SET":
                    entry["set"] = figma.wrap(record.parent).name
                if _holds(entry["name"], name) or _holds(entry.get("set", ""), name):
                    found.append(entry)
    return {"count": len(found)} | paged("components", found, limit, offset)
