"""Lays free layers out in a grid, a row or a column."""

from __future__ import annotations

from itertools import accumulate
from math import ceil, sqrt
from typing import Annotated, Any, Literal

from opencore import FigmaAPI, Node, Param, ToolError, define_tool
from opencore.document import node_types
from opencore.geometry import from_rows, transform_box


@define_tool(category="structure", mutates=True, listed=False)
def arrange(
    figma: FigmaAPI,
    ids: list[str] | None = None,
    mode: Literal["grid", "row", "column"] = "grid",
    gap: float = 40,
    cols: Annotated[int | None, Param(minimum=1)] = None,
) -> dict[str, Any]:
    """Space sibling nodes evenly. Default: the page's top level."""
    nodes = figma.current_page.children if ids is None else [figma.node(id, node_types.SCENE) for id in ids]
    nodes = list(dict.fromkeys(nodes))
    _check_free_siblings(nodes)
    if cols and mode != "grid":
        figma.document.warn(f"Only a grid has cols. A {mode} does not use it.")
    across = {"row": len(nodes), "column": 1, "grid": min(len(nodes), cols or ceil(sqrt(len(nodes))))}[mode]
    boxes = [transform_box(from_rows(node.relative_transform), (0, 0, node.width, node.height)) for node in nodes]
    widths = [max(box[2] for box in boxes[column::across]) + gap for column in range(across)]
    heights = [max(box[3] for box in boxes[start : start + across]) + gap for start in range(0, len(boxes), across)]
    lefts = list(accumulate(widths, initial=min(box[0] for box in boxes)))
    tops = list(accumulate(heights, initial=min(box[1] for box in boxes)))
    # Every place is read before any is written, so that layout runs once.
    places = [
        (node.x + lefts[index % across] - box[0], node.y + tops[index // across] - box[1])
        for index, (node, box) in enumerate(zip(nodes, boxes, strict=True))
    ]
    for node, (x, y) in zip(nodes, places, strict=True):
        node.x, node.y = x, y
    return {"arranged": len(nodes), "mode": mode}


def _check_free_siblings(nodes: list[Node]) -> None:
    if not nodes:
        raise ToolError("There is nothing to arrange. Give ids, or add layers to the page.")
    for node in nodes:
        if node.parent != nodes[0].parent:
            raise ToolError(f"{nodes[0].id} and {node.id} have different parents. Move them into one first.")
        if node.in_flow:
            raise ToolError(f"Auto-layout places {node.id}. Change its parent with set_layout instead.")
