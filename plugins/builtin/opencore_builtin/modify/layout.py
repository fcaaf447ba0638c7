"""Tools for auto-layout, size limits and constraints."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from opencore import FigmaAPI, InvalidValueError, define_tool
from opencore.document import node_types, structures
from opencore_builtin.modify.changes import COUNTER_ALIGNMENTS, Distance, apply, given, options

if TYPE_CHECKING:
    Constraint = str
    CounterAlignment = str
    Distribution = str
    Positioning = str
else:
    Constraint = Literal[structures.CONSTRAINTS]
    CounterAlignment = Literal[COUNTER_ALIGNMENTS]
    Distribution = Literal[options("primaryAxisAlignItems")]
    Positioning = Literal[options("layoutPositioning")]
Sizing = Literal["FIXED", "HUG", "FILL"]


@define_tool(category="modify", mutates=True, toolsets=["core"])
def set_layout(
    figma: FigmaAPI,
    id: str,
    direction: Literal["HORIZONTAL", "VERTICAL", "NONE"],
    spacing: Distance | None = None,
    padding: Distance | None = None,
    padding_horizontal: Distance | None = None,
    padding_vertical: Distance | None = None,
    align: Distribution | None = None,
    counter_align: CounterAlignment | None = None,
) -> dict[str, Any]:
    """Set a frame's auto-layout. What is left out stays as it is."""
    node = figma.node(id, node_types.FRAMES)
    props = given(
        direction=direction,
        spacing=spacing,
        padding=padding,
        padding_horizontal=padding_horizontal,
        padding_vertical=padding_vertical,
        align=align,
        counter_align=counter_align,
    )
    if direction == node.layout_mode:  # Inside an instance the direction is fixed, but the rest is not.
        del props["direction"]
    apply(node, props)
    return {"id": node.id, "direction": node.layout_mode, "spacing": node.item_spacing}


@define_tool(category="modify", mutates=True, toolsets=["core"])
def set_layout_child(
    figma: FigmaAPI,
    id: str,
    sizing_horizontal: Sizing | None = None,
    sizing_vertical: Sizing | None = None,
    grow: Distance | None = None,
    align_self: Literal["INHERIT", "STRETCH"] | None = None,
    positioning: Positioning | None = None,
) -> dict[str, Any]:
    """Set how a node is sized and placed in auto-layout."""
    node = figma.node(id)
    props = given(
        sizing_horizontal=sizing_horizontal,
        sizing_vertical=sizing_vertical,
        grow=grow,
        align_self=align_self,
        positioning=positioning,
    )
    updated = apply(node, props)
    if (grow or align_self == "STRETCH") and not node.in_flow:
        figma.document.warn(f"No auto-layout places {node.id}, so it does not grow. Call set_layout on its parent.")
    return {"id": node.id, "updated": updated}


@define_tool(category="modify", mutates=True)
def set_minmax(
    figma: FigmaAPI,
    id: str,
    min_width: Distance | None = None,
    max_width: Distance | None = None,
    min_height: Distance | None = None,
    max_height: Distance | None = None,
) -> dict[str, Any]:
    """Limit a node's size in auto-layout. 0 removes a limit."""
    node = figma.node(id)
    props = given(min_width=min_width, max_width=max_width, min_height=min_height, max_height=max_height)
    apply(node, {name: value or None for name, value in props.items()})
    limits = {name: node.value(name) for name in ("minWidth", "maxWidth", "minHeight", "maxHeight")}
    for side in ("Width", "Height"):
        low, high = limits[f"min{side}"], limits[f"max{side}"]
        if low and high and low > high:
            raise InvalidValueError(
                f"The minimum {side.lower()}, {low:.15g}, is above the maximum, {high:.15g}. Lower it."
            )
    return {"id": node.id} | limits


@define_tool(category="modify", mutates=True)
def set_constraints(
    figma: FigmaAPI, id: str, horizontal: Constraint | None = None, vertical: Constraint | None = None
) -> dict[str, Any]:
    """Set how a node follows its frame's resizing."""
    node = figma.node(id)
    constraints = node.constraints | given(horizontal=horizontal, vertical=vertical)
    node.constraints = constraints
    if node.in_flow:
        figma.document.warn(f"Auto-layout places {node.id}, so constraints have no effect. Use set_layout_child.")
    return {"id": node.id, "constraints": constraints}
