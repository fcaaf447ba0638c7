"""`get_variable_defs`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from opencore import FigmaAPI, ToolContext
from opencore.document import Document, Props, Record, Resolver, node_types, parse_style, references, to_hex, value_of
from opencore_figma_tools.common import FileKey, Frameworks, Languages, NodeId, check_file, chosen_nodes, figma_tool
from opencore_figma_tools.outline import number


@figma_tool(mutates=False, error_results=False)
def get_variable_defs(
    figma: FigmaAPI,
    ctx: ToolContext,
    file_key: FileKey = None,
    node_id: NodeId = None,
    languages: Languages = None,
    frameworks: Frameworks = None,
) -> dict[str, str]:
    """The variables and styles that a node and its layers use, as {name: resolved value}."""
    check_file(ctx, file_key)
    document = figma.document
    definitions: dict[str, str] = {}
    keys: dict[str, str] = {}
    for node in chosen_nodes(figma, node_id) or [figma.current_page]:
        for record in document.walk(node.record):
            resolver = Resolver(document.records, record)
            for asset in _used(document, document.authored(record)):
                value = _definition(document, resolver, asset)
                if value is None:
                    document.warn(f'"{_name(asset)}" has no value here: it is an alias of a missing variable.')
                    continue
                if asset.id not in keys:
                    keys[asset.id] = _free_key(asset, definitions)
                if (first := definitions.setdefault(keys[asset.id], value)) != value:
                    document.warn(f'"{keys[asset.id]}" is {first}, but {value} in layers that use another mode.')
    return definitions


def _used(document: Document, props: Props) -> Iterator[Record]:
    # Overrides are met on the layers that they apply to, under those layers' modes.
    own = {name: value for name, value in props.items() if name != "overridesByPath"}
    for id in sorted(set(references(own))):
        asset = document.records.get(id)
        if asset is not None and asset.type == "VARIABLE":
            yield asset
        elif asset is not None and asset.type in node_types.STYLES:
            bound = map(document.records.get, sorted(set(references(asset.props))))
            yield from (each for each in bound if each is not None and each.type == "VARIABLE")
            yield asset


def _name(asset: Record) -> str:
    return str(value_of(asset.props, "name"))


def _free_key(asset: Record, taken: Mapping[str, str]) -> str:
    """The web code syntax or the name; where another asset has that, with what tells them apart."""
    name = _name(asset)
    key = value_of(asset.props, "codeSyntax").get("WEB") or name
    owner = _name(asset.parent) if asset.type == "VARIABLE" and asset.parent else asset.type
    return next((each for each in (key, f"{owner}/{name}") if each not in taken), f"{name} ({asset.id})")


def _definition(document: Document, resolver: Resolver, asset: Record) -> str | None:
    if asset.type == "VARIABLE":
        value = resolver.variable(asset.id)
        return None if value is None else _plain(value)
    values = resolver.props(asset.props)
    if asset.type == "TEXT_STYLE":
        return _font(values, _names(document, value_of(values, "bindings")))
    if asset.type == "PAINT_STYLE":
        return ", ".join(map(_paint, _visible(values, "fills")))
    if asset.type == "EFFECT_STYLE":
        return "; ".join(_effect(document, each) for each in _visible(values, "effects"))
    return "; ".join(map(_grid, value_of(values, "layoutGrids")))


def _visible(values: Props, name: str) -> list[Props]:
    return [each for each in value_of(values, name) if each["visible"]]


def _names(document: Document, bindings: Mapping[str, str]) -> dict[str, str]:
    return {field: _name(document.records[id]) for field, id in bindings.items() if id in document.records}


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return to_hex(value)
    if isinstance(value, bool):
        return json.dumps(value)
    return number(value) if isinstance(value, int | float) else str(value)


def _call(name: str, fields: Mapping[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}: {_plain(value)}' for key, value in fields.items())})"


def _font(values: Props, bound: Mapping[str, str]) -> str:
    font, height, spacing = (value_of(values, name) for name in ("fontName", "lineHeight", "letterSpacing"))
    # Figma prints a percentage as a factor, and the automatic line height as 100.
    line_height = 100 if height["unit"] == "AUTO" else height["value"] / (100 if height["unit"] == "PERCENT" else 1)
    fields = {
        "family": json.dumps(bound.get("fontFamily", font["family"]), ensure_ascii=False),
        "style": bound.get("fontStyle", font["style"]),
        "size": bound.get("fontSize", value_of(values, "fontSize")),
        "weight": bound.get("fontWeight", parse_style(font["style"])[0]),
        "lineHeight": bound.get("lineHeight", line_height),
        "letterSpacing": bound.get("letterSpacing", spacing["value"]),
    }
    return _call("Font", fields)


def _paint(paint: Props) -> str:
    opacity = paint["opacity"]
    if paint["type"] == "SOLID":
        return to_hex(paint["color"], opacity)
    if "gradientStops" not in paint:
        return _call("Paint", {"type": paint["type"]})
    stops = [f"{to_hex(stop['color'], opacity)} {number(stop['position'] * 100)}%" for stop in paint["gradientStops"]]
    return _call("Gradient", {"type": paint["type"], "stops": f"({', '.join(stops)})"})


def _effect(document: Document, effect: Props) -> str:
    bound = _names(document, {field: alias["id"] for field, alias in effect.get("boundVariables", {}).items()})
    fields = {"type": effect["type"]}
    if "color" in effect:
        fields["color"] = bound.get("color", to_hex(effect["color"]).upper())
    if "offset" in effect:
        x, y = (_plain(bound.get(f"offset{axis.upper()}", effect["offset"][axis])) for axis in "xy")
        fields["offset"] = f"({x}, {y})"
    if "radius" in effect:
        fields["radius"] = bound.get("radius", effect["radius"])
    if "offset" in effect:
        fields["spread"] = bound.get("spread", effect["spread"])
    return _call("Effect", fields)


def _grid(grid: Props) -> str:
    names = ("pattern", "alignment", "count", "sectionSize", "gutterSize", "offset")
    return _call("Grid", {name: grid[name] for name in names if grid.get(name) is not None})
