"""Tools for paint, text, effect and grid styles."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from opencore import Color, FigmaAPI, InvalidValueError, Param, ToolError, define_tool
from opencore.document import DEFAULTS, PROPERTIES, kinds, parse_style, solid_paint, style_name
from opencore.errors import show
from opencore.figma import Style
from opencore.paging import Limit, Offset
from opencore_variables.values import existing, listing, shown

StyleType = Literal["PAINT", "TEXT", "EFFECT", "GRID"]
_FIELDS = {"PAINT": "fill", "TEXT": "text", "EFFECT": "effect", "GRID": "grid"}


def _contents(style: Style) -> dict[str, str]:
    """The properties that the style supplies, by the names that it has for them."""
    names = (name for name, each in PROPERTIES.items() if each.style == f"{_FIELDS[style.type]}StyleId")
    return {"paints" if name == "fills" else name: name for name in names}


def _details(style: Style) -> dict[str, Any]:
    entry = style.summary()
    for member, name in (_contents(style) | {"description": "description"}).items():
        if style.value(name) != DEFAULTS[name] or name in ("fontName", "fontSize"):
            entry[member] = shown(style.figma, style.value(name))
    return entry


def _write(style: Style, color: str | None, props: dict[str, Any] | None) -> None:
    if color is not None:
        if style.type != "PAINT":
            raise InvalidValueError(f"Only a PAINT style has a color, and this is a {style.type} style. Use props.")
        style.paints = [solid_paint(color)]
    for name, value in (props or {}).items():
        if style.type == "TEXT" and name in ("fontFamily", "fontWeight"):
            font = style.value("fontName")
            if name == "fontWeight":
                value = style_name(kinds.number(1, 1000)(value), parse_style(font["style"])[1])
            style.font_name = font | {"family" if name == "fontFamily" else "style": value}
        elif name in ("lineHeight", "letterSpacing") and not isinstance(value, dict):
            style.assign(name, {"unit": "PIXELS", "value": value})
        else:
            style.assign(name, value)


def _name(style: Style, name: str) -> None:
    """Tools find styles by name, so a second of one name and type is refused."""
    taken = (each for each in style.figma.local_styles(style.type) if each != style and each.name == name)
    if not name.strip() or any(taken):
        raise ToolError(f"The style name {show(name)} is empty or taken. Choose another, or use update_style.")
    style.name = name


@define_tool(category="variables", mutates=True, listed=False)
def create_style(
    figma: FigmaAPI,
    name: str,
    type: StyleType,
    color: Color | None = None,
    props: Annotated[
        dict[str, Any] | None, Param("Plugin API: paints, effects, layoutGrids, fontName, fontSize, lineHeight…")
    ] = None,
) -> dict[str, Any]:
    """Create a style from a colour or props."""
    if color is None and not props:
        raise InvalidValueError("The style would be empty. Give color, or props such as paints, effects or fontSize.")
    style = figma.create_style(type)
    _name(style, name)
    _write(style, color, props)
    return _details(style)


@define_tool(category="variables", mutates=True, listed=False)
def update_style(
    figma: FigmaAPI,
    id: str,
    name: str | None = None,
    color: Color | None = None,
    props: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """Change a style, and so all that use it."""
    style = existing(figma.style(id))
    if name is None and color is None and not props:
        raise InvalidValueError("There is nothing to change. Give name, color or props.")
    if name is not None:
        _name(style, name)
    _write(style, color, props)
    return _details(style)


@define_tool(category="variables", mutates=True, listed=False)
def apply_style(
    figma: FigmaAPI,
    id: str,
    style_id: str | None = None,
    field: Literal["fill", "stroke", "text", "effect", "grid"] | None = None,
) -> dict[str, Any]:
    """Apply a style, by id or name, to a node. With field alone, detach it."""
    node, style = figma.node(id), existing(figma.style(style_id)) if style_id else None
    target = field or (style and _FIELDS[style.type])
    if not target:
        raise InvalidValueError("Give style_id to apply a style, or field alone to detach one.")
    node.assign(f"{target}StyleId", style.id if style else "")
    return {"id": node.id, "field": target, "style_id": style and style.id}


@define_tool(category="variables", mutates=False, listed=False)
def list_styles(
    figma: FigmaAPI, type: StyleType | None = None, limit: Limit = None, offset: Offset = 0
) -> dict[str, Any]:
    """The styles with their values."""
    return listing("styles", [_details(style) for style in figma.local_styles(type)], limit, offset)


@define_tool(category="variables", mutates=True, destructive=True, listed=False)
def delete_style(figma: FigmaAPI, id: str) -> dict[str, Any]:
    """Delete a style. Its users keep their look."""
    style = existing(figma.style(id))
    style.remove()
    return {"deleted": style.id}
