"""Layers as the canvas outlines and labels them."""

from __future__ import annotations

from typing import Any

from opencore import Node
from opencore.document import DEFAULTS, to_hex
from opencore.document.node_types import COMPONENTS, SECTIONS
from opencore.geometry import union
from opencore_studio.canvas.picking import is_board

_MOST_TITLES = 2000


def outline(node: Node) -> dict[str, Any]:
    record, document = node.record, node.document
    return node.summary() | {
        "matrix": document.absolute_transform(record),
        "size": document.box(record)[2:],
        "ancestors": [each.id for each in record.ancestors()],
        "layout": node.value("layoutMode"),
        "board": is_board(record),
        "component": record.source is not None or record.type in COMPONENTS | {"INSTANCE"},
        "fixed": record.source is not None or node.value("locked"),
        "inFlow": node.in_flow,
        "hasChildren": bool(record.children),
        "keepsRatio": node.value("aspectRatio") is not None,
        "guides": [each for each in node.value("layoutGrids") if each.get("visible", True)],
    }


def page_facts(page: Node) -> dict[str, Any]:
    """Its colour unless that is the default one, the bounds of its content, and the frames that carry a title."""
    shown = [each for each in page.children if each.value("visible")]
    bounds = union(each.bounds for each in shown)
    for node in shown:  # Grows by what sections hold.
        if node.kind in SECTIONS:
            shown += (each for each in node.children if each.value("visible"))
    titled = [each for each in shown if is_board(each.record) or each.kind == "COMPONENT"]
    ground, default = (_color(paints) for paints in (page.value("backgrounds"), DEFAULTS["backgrounds"]))
    return {
        "background": None if ground == default else ground,
        "bounds": bounds,
        "titles": [outline(each) for each in titled[:_MOST_TITLES]],
    }


def _color(paints: list[dict[str, Any]]) -> str | None:
    return next((to_hex(each["color"]) for each in paints if each["type"] == "SOLID" and each["visible"]), None)
