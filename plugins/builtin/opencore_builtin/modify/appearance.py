"""Tools for paints, effects, corners and visibility."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal

from opencore import Color, FigmaAPI, Param, define_tool
from opencore.document import node_types, structures
from opencore_builtin.modify.changes import Distance, Fraction, apply, given, options

if TYPE_CHECKING:
    BlendMode = str
    EffectType = str
    StrokeAlign = str
else:
    BlendMode = Literal[structures.BLEND_MODES]
    EffectType = Literal[*structures.EFFECT_TYPES, "FOREGROUND_BLUR", "NONE"]
    StrokeAlign = Literal[options("strokeAlign")]
_SHADOW_COLOR = "rgb(0 0 0 / 25%)"


@define_tool(category="modify", mutates=True, toolsets=["core"])
def set_fill(figma: FigmaAPI, id: str, color: Color) -> dict[str, Any]:
    """Replace a node's fills with one colour. On text, this is the text colour."""
    node = figma.node(id, node_types.PAINTED - {node_types.FOREIGN} | node_types.PAGE)
    apply(node, {"fill": color})
    return {"id": node.id, "color": color}


@define_tool(category="modify", mutates=True, toolsets=["core"])
def set_stroke(
    figma: FigmaAPI,
    id: str,
    color: Color,
    weight: Annotated[float, Param(minimum=0.1)] = 1,
    align: StrokeAlign = "INSIDE",
) -> dict[str, Any]:
    """Replace a node's strokes with one colour."""
    node = figma.node(id)
    apply(node, {"stroke": color, "strokeWeight": weight, "strokeAlign": align})
    return {"id": node.id, "color": color, "weight": weight}


@define_tool(category="modify", mutates=True)
def set_stroke_align(figma: FigmaAPI, id: str, align: StrokeAlign) -> dict[str, Any]:
    """Set where a stroke lies."""
    return _set(figma, id, "strokeAlign", align)


@define_tool(category="modify", mutates=True)
def set_effects(
    figma: FigmaAPI,
    id: str,
    type: EffectType,
    color: Color | None = None,
    offset_x: float = 0,
    offset_y: float = 4,
    radius: Distance = 4,
    spread: float = 0,
) -> dict[str, Any]:
    """Add an effect. NONE removes all."""
    node = figma.node(id)
    effect: dict[str, Any] = {"type": type} if type == "NOISE" else {"type": type, "radius": radius}
    if type in structures.SHADOWS:
        effect |= {"color": color or _SHADOW_COLOR, "offset": {"x": offset_x, "y": offset_y}, "spread": spread}
    elif type == "NOISE" and color:
        effect["color"] = color
    given = {"color": color, "spread": spread, "offset": (offset_x, offset_y) not in ((0, 4), (0, 0))}
    if unused := [name for name, value in (given | {"radius": radius != 4}).items() if value and name not in effect]:
        figma.document.warn(f"Only shadows use every parameter: {type} has no {' or '.join(unused)}.")
    node.effects = [] if type == "NONE" else [*node.effects, effect]
    return {"id": node.id, "effects": len(node.effects)}


@define_tool(category="modify", mutates=True)
def set_radius(
    figma: FigmaAPI,
    id: str,
    radius: Distance | None = None,
    top_left: Distance | None = None,
    top_right: Distance | None = None,
    bottom_right: Distance | None = None,
    bottom_left: Distance | None = None,
) -> dict[str, Any]:
    """Round all corners, or single ones."""
    node = figma.node(id)
    corners = {"top_left": top_left, "top_right": top_right, "bottom_right": bottom_right, "bottom_left": bottom_left}
    apply(node, given(radius=radius, **corners))
    return {"id": node.id, "cornerRadius": node.corner_radius}


@define_tool(category="modify", mutates=True)
def set_opacity(figma: FigmaAPI, id: str, value: Fraction) -> dict[str, Any]:
    """Set a node's opacity."""
    return _set(figma, id, "opacity", value)


@define_tool(category="modify", mutates=True)
def set_blend(figma: FigmaAPI, id: str, mode: BlendMode) -> dict[str, Any]:
    """Set a node's blend mode."""
    return _set(figma, id, "blendMode", mode)


@define_tool(category="modify", mutates=True)
def set_visible(figma: FigmaAPI, id: str, value: bool) -> dict[str, Any]:
    """Show or hide a node."""
    return _set(figma, id, "visible", value)


@define_tool(category="modify", mutates=True)
def set_locked(figma: FigmaAPI, id: str, value: bool) -> dict[str, Any]:
    """Lock or unlock a node."""
    return _set(figma, id, "locked", value)


def _set(figma: FigmaAPI, id: str, name: str, value: Any) -> dict[str, Any]:
    node = figma.node(id)
    node.assign(name, value)
    return {"id": node.id, name: node.value(name)}
