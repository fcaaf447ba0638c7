"""Every node type, declared once, and the families of them that share members."""

from __future__ import annotations

from typing import Any, NamedTuple

from opencore.document.colors import solid_paint

ROOT_ID = "0:0"
ASSETS_ID = "assets"
"""The parent of variable collections and styles, which belong to no page."""
FOREIGN = "FOREIGN"
"""A node of a type that we keep but do not model. `foreignType` names it."""
SLOT_CONTENT = "SLOT_CONTENT"
"""A hidden child of an instance, which holds what was put into one of its slots."""


class NodeType(NamedTuple):
    traits: str
    """The families below that it is in, separated by spaces."""
    initial: dict[str, Any] | None = None
    """What Figma gives a new one. None where it is made from other nodes."""


_WHITE, _GREY, _BLACK = ([solid_paint(color)] for color in ("#fff", "#d9d9d9", "#000"))
_STROKED = {"strokes": _BLACK, "strokeAlign": "CENTER"}
_DRAWN = "scene in_layout blended painted"
_FRAME = f"{_DRAWN} frame box rounded container"
_SHAPE = f"{_DRAWN} shape rounded"
_NEW_TEXT = {"fills": _BLACK, "strokeAlign": "OUTSIDE", "textAutoResize": "WIDTH_AND_HEIGHT", "autoRename": True}

NODE_TYPES = {
    "DOCUMENT": NodeType("container"),
    "PAGE": NodeType("container canvas", {"name": "Page"}),
    "FRAME": NodeType(_FRAME, {"name": "Frame", "fills": _WHITE, "clipsContent": True}),
    "COMPONENT": NodeType(f"{_FRAME} component", {"name": "Component", "fills": _WHITE}),
    "COMPONENT_SET": NodeType(f"{_FRAME} component"),
    "INSTANCE": NodeType(_FRAME),
    "SLOT": NodeType(_FRAME),
    "SECTION": NodeType(
        "scene painted rounded container section canvas",
        {"name": "Section", "fills": _WHITE, "width": 496, "height": 496},
    ),
    "GROUP": NodeType("scene in_layout blended group container"),
    "BOOLEAN_OPERATION": NodeType(f"{_DRAWN} group rounded container"),
    "RECTANGLE": NodeType(f"{_SHAPE} box", {"name": "Rectangle", "fills": _GREY}),
    "ELLIPSE": NodeType(_SHAPE, {"name": "Ellipse", "fills": _GREY}),
    "POLYGON": NodeType(_SHAPE, {"name": "Polygon", "fills": _GREY}),
    "STAR": NodeType(_SHAPE, {"name": "Star", "fills": _GREY, "pointCount": 5}),
    "LINE": NodeType(f"{_DRAWN} shape", {"name": "Line", "height": 0, **_STROKED}),
    "VECTOR": NodeType(_SHAPE, {"name": "Vector", **_STROKED}),
    "TEXT": NodeType(_DRAWN, {"name": "Text", **_NEW_TEXT}),
    "SLICE": NodeType("scene in_layout", {"name": "Slice"}),
    FOREIGN: NodeType(f"{_DRAWN} container"),
}


def _with(trait: str) -> frozenset[str]:
    return frozenset(name for name, type in NODE_TYPES.items() if trait in type.traits.split())


NODES = frozenset(NODE_TYPES)
SCENE = _with("scene")
FRAMES = _with("frame")
GROUPS = _with("group")
"""Nodes whose box follows their children."""
SHAPES = _with("shape")
COMPONENTS = _with("component")
SECTIONS = _with("section")
CANVASES = _with("canvas")
"""Nodes whose children count as top-level frames."""
BOXES = _with("box")
"""Nodes with four corners and four sides."""
PAINTED = _with("painted")
BLENDED = _with("blended")
IN_LAYOUT = _with("in_layout")
ROUNDED = _with("rounded")
CONTAINERS = _with("container")
TEXT = frozenset({"TEXT"})
INSTANCE = frozenset({"INSTANCE"})
SLOT = frozenset({"SLOT"})
PAGE = frozenset({"PAGE"})
LAYER_TYPES = tuple(name for name in NODE_TYPES if name in SCENE and name != FOREIGN)
"""In order, for the enum of a tool's parameter."""

STYLES = frozenset({"PAINT_STYLE", "TEXT_STYLE", "EFFECT_STYLE", "GRID_STYLE"})
VARIABLE = frozenset({"VARIABLE"})
COLLECTION = frozenset({"VARIABLE_COLLECTION"})
ASSETS = STYLES | VARIABLE | COLLECTION
EVERYTHING = NODES | ASSETS | {"ASSETS", SLOT_CONTENT}

ID_PREFIXES = {"VARIABLE": "VariableID:", "VARIABLE_COLLECTION": "VariableCollectionId:"}
ID_PREFIXES |= dict.fromkeys(STYLES, "S:")

CHILD_TYPES = {
    **dict.fromkeys(CONTAINERS - INSTANCE, IN_LAYOUT),
    **dict.fromkeys(PAGE | SECTIONS | {FOREIGN}, SCENE),
    **dict.fromkeys(SLOT | {SLOT_CONTENT}, IN_LAYOUT - COMPONENTS - SLOT),
    "DOCUMENT": PAGE,
    "COMPONENT_SET": frozenset({"COMPONENT"}),
    "ASSETS": STYLES | COLLECTION,
    "VARIABLE_COLLECTION": VARIABLE,
}
"""What an edit may put inside each type."""
