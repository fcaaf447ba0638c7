"""Tools that delete, copy, move, group and select layers."""

from __future__ import annotations

from typing import Annotated, Any

from opencore import FigmaAPI, InvalidValueError, Node, Param, define_tool
from opencore.document import node_types
from opencore.geometry import intersection


@define_tool(category="structure", mutates=True, destructive=True, toolsets=["core"])
def delete_node(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Delete a node or page with all inside it."""
    node = figma.node(id)
    components = [each.id for each in node.record.subtree() if each.type == "COMPONENT"]
    node.remove()
    if kept := [each for each in components if each in figma.document.records]:
        names = ", ".join(figma.node(each).name for each in kept)
        count = sum(map(figma.document.user_count, kept))
        instances = "Its instance keeps" if count == 1 else f"Its {count} instances keep"
        figma.document.warn(f"Deleted {names}. {instances} working from a hidden copy.")
    return {"deleted": node.id}


@define_tool(category="structure", mutates=True, toolsets=["core"])
def clone_node(
    figma: FigmaAPI, id: str, with_ids: Annotated[list[str] | None, Param("More screens; the copies link up")] = None
) -> dict[str, Any]:
    """Duplicate a node, just above the original."""
    first, *others = figma.duplicate(list(dict.fromkeys(map(figma.node, [id, *(with_ids or ())]))))
    return first.summary() | ({"others": others} if others else {})


@define_tool(category="structure", mutates=True)
def rename_node(figma: FigmaAPI, id: str, name: str) -> dict[str, Any]:
    """Rename a node or page."""
    node = figma.node(id)
    node.name = name
    return {"id": node.id, "name": node.name}


@define_tool(category="structure", mutates=True, toolsets=["core"])
def reparent_node(
    figma: FigmaAPI, id: str, parent_id: str, index: Annotated[int | None, Param("Default: last", minimum=0)] = None
) -> dict[str, Any]:
    """Move a node into a parent, or reorder it there. Outside auto-layout it keeps its place on the page."""
    node, parent = figma.node(id), figma.node(parent_id)
    others = [each for each in figma.document.children(parent.record) if figma.wrap(each) != node]
    if index is not None and index > len(others):
        raise InvalidValueError(f"index is {index}, but the last place in {parent.id} is {len(others)}. Lower it.")
    parent.adopt(node, index, in_place=True)
    if parent.value("clipsContent") and not intersection(node.bounds, parent.bounds):
        figma.document.warn(f"{node.id} now lies outside {parent.id}, which clips it. Set its x and y.")
    return {"id": node.id, "parent_id": parent.id}


@define_tool(category="structure", mutates=True)
def select_nodes(figma: FigmaAPI, ids: list[str]) -> dict[str, Any]:
    """Replace the selection on the current page."""
    figma.current_page.selection = [figma.node(id, node_types.SCENE) for id in ids]
    return {"selected": [node.id for node in figma.current_page.selection]}


@define_tool(category="structure", mutates=True)
def group_nodes(figma: FigmaAPI, ids: list[str]) -> Node:
    """Group nodes in place."""
    return figma.group([figma.node(id) for id in ids])


@define_tool(category="structure", mutates=True, destructive=True)
def ungroup_node(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Replace a group or frame with its children."""
    node = figma.node(id)
    return {"ungrouped": node.id, "children": [child.id for child in figma.ungroup(node)]}
