"""Tokens in the W3C format, 2025.10. What it cannot say goes under `$extensions`, so that an import loses nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from opencore.document import DEFAULTS, PROPERTIES, Props, is_alias, parse_style, structures, to_hex, value_of
from opencore_codegen.css.paints import family
from opencore_codegen.css.typography import line_height_ratio
from opencore_codegen.spelling import rounded, unused
from opencore_codegen.tokens.model import Mode, StyleToken, Token, VariableToken
from opencore_codegen.tokens.units import Measure, imported_unit

_TYPES = {Measure.LENGTH: "dimension", Measure.WEIGHT: "fontWeight"}
_TYPES |= dict.fromkeys((Measure.MILLISECONDS, Measure.SECONDS), "duration")
_KEPT = ("scopes", "codeSyntax", "hiddenFromPublishing")
_TEXT_PROPERTIES = [name for name, each in PROPERTIES.items() if each.style == "textStyleId"]


def tree(tokens: Sequence[Token]) -> dict[str, Any]:
    paths = _paths(tokens)
    references = {id: f"{{{'.'.join(path)}}}" for id, path in paths.items()}
    root: dict[str, Any] = {}
    for token in tokens:
        group, *path = paths[token.id]
        entry = _entry(root.setdefault(group, _extended({}, _group(token))), path)
        standard, ours = _variable(token, references) if isinstance(token, VariableToken) else _style(token, references)
        if description := value_of(token.props, "description"):
            standard["$description"] = description
        if "/".join(path).removesuffix("/$root") != (name := value_of(token.props, "name")):
            ours["name"] = name
        entry |= _extended(standard, ours)
    return root | _extensions(
        [each for each in tokens if isinstance(each, VariableToken)], paths, references, set(root)
    )


def _entry(group: Props, path: Sequence[str]) -> Props:
    for part in path:
        group = group.setdefault(part, {})
    return group


def _extensions(
    tokens: list[VariableToken], paths: dict[str, tuple[str, ...]], references: dict[str, str], taken: set[str]
) -> Props:
    """A group for each extended collection, with the values that it overrides."""
    groups: Props = {}
    for collection in {each.collection.id: each.collection for each in tokens}.values():
        for extension in collection.extensions:
            described = {"name": extension.name, "modes": _mode_names(extension.modes), "extends": extension.parent}
            group = groups[unused(_legal(extension.name), taken | set(groups), " ")] = _extended(
                {}, {"collection": described}
            )
            for token in (each for each in tokens if extension.overrides.get(each.id)):
                values = _values(token, extension.modes, references)
                names = zip(_mode_names(extension.modes), extension.modes, strict=True)
                own = {
                    name: values[name]
                    for name, mode in names
                    if mode.id in extension.overrides[token.id] and name in values
                }
                standard, ours = _variable(token, references)
                ours = {"modes": own} | ({"percent": True} if "percent" in ours else {})
                _entry(group, paths[token.id][1:]).update(
                    _extended(standard | {"$value": next(iter(values.values()))}, ours)
                )
    return groups


def _extended(standard: Props, ours: Props) -> Props:
    return standard | {"$extensions": {"opencore": ours}} if ours else standard


def _group(token: Token) -> Props:
    if isinstance(token, StyleToken):
        return {"styles": token.type.removesuffix("_STYLE")}
    collection = token.collection
    described = {"name": collection.name, "modes": _mode_names(collection.modes)}
    return {"collection": described | ({"hiddenFromPublishing": True} if collection.hidden else {})}


def _mode_names(modes: Sequence[Mode]) -> list[str]:
    names: list[str] = []
    for mode in modes:
        names.append(unused(mode.name, names, " "))
    return names


def _legal(name: str) -> str:
    return re.sub(r"[.{}]", "_", name.strip()).lstrip("$") or "_"


def _paths(tokens: Sequence[Token]) -> dict[str, tuple[str, ...]]:
    """A name may hold no dot or brace, and cannot be both a token and a group."""
    groups: dict[str, str] = {}
    paths = {}
    for token in tokens:
        id, name = (
            (token.type, token.type.replace("_", " ").capitalize() + "s")
            if isinstance(token, StyleToken)
            else token.collection[:2]
        )
        if id not in groups:
            groups[id] = unused(_legal(name), groups.values(), " ")
        paths[token.id] = (groups[id], *map(_legal, value_of(token.props, "name").split("/")))
    parents = {path[:end] for path in paths.values() for end in range(len(path))}
    taken: set[tuple[str, ...]] = set()
    for id, path in paths.items():
        if path in parents and (*path, "$root") not in taken:
            paths[id] = (*path, "$root")
        elif path in taken or path in parents:
            siblings = {each[-1] for each in (*taken, *parents, *paths.values()) if each and each[:-1] == path[:-1]}
            paths[id] = (*path[:-1], unused(path[-1], siblings, " "))
        taken.add(paths[id])
    return paths


def _values(token: VariableToken, modes: Sequence[Mode], references: dict[str, str]) -> Props:
    return {
        name: references.get(value.alias_of) or _value(value.resolved, token.measure)
        for name, mode in zip(_mode_names(modes), modes, strict=True)
        if (value := token.values.get(mode.id))
    }


def _variable(token: VariableToken, references: dict[str, str]) -> tuple[Props, Props]:
    values = _values(token, token.collection.modes, references)
    type = "fontFamily" if token.is_family() else value_of(token.props, "resolvedType").lower()
    standard = {"$type": _TYPES.get(token.measure, "number") if token.measure else type}
    ours: Props = {name: token.props[name] for name in _KEPT if value_of(token.props, name) != DEFAULTS[name]}
    if len(values) > 1:
        ours["modes"] = values
    if token.measure is Measure.OPACITY:
        ours["percent"] = True
    if (unit := imported_unit(token.props)) not in ("", "px"):
        ours["unit"] = unit
    return standard | {"$value": next(iter(values.values()))}, ours


def _value(value: Any, measure: Measure | None) -> Any:
    if measure is None:
        return _color(value) if isinstance(value, dict) else value
    if measure is Measure.OPACITY:
        return rounded(value / 100, 6)
    is_spelt_with_unit = measure.unit and measure is not Measure.ANGLE  # The format has no type for angles.
    return {"value": rounded(value), "unit": measure.unit} if is_spelt_with_unit else rounded(value)


def _color(color: Props, opacity: float = 1) -> Props:
    channels = {"colorSpace": "srgb", "components": [rounded(color[channel]) for channel in "rgb"]}
    return channels | {"alpha": rounded(color.get("a", 1) * opacity), "hex": to_hex(color)[:7]}


def _pixels(value: float) -> Any:
    return _value(value, Measure.LENGTH)


def _style(token: StyleToken, references: dict[str, str]) -> tuple[Props, Props]:
    if token.type == "TEXT_STYLE":
        bound: Props = {
            field: references[id] for field, id in value_of(token.props, "bindings").items() if id in references
        }
        exact = {name: each for name in _TEXT_PROPERTIES if (each := value_of(token.resolved, name)) != DEFAULTS[name]}
        exact |= {"boundVariables": bound} if bound else {}
        return {"$type": "typography", "$value": _typography(token, bound)}, {"style": rounded(exact, 6)}
    is_paint = token.type == "PAINT_STYLE"
    items = _with_references(value_of(token.resolved, "fills" if is_paint else "effects"), references)
    exact, shown = {"paints" if is_paint else "effects": items}, [each for each in items if each["visible"]]
    type, value = (_paint(shown) if is_paint else _shadows(shown)) or (
        "string",
        ", ".join(token.declarations.values()),
    )
    return {"$type": type, "$value": value}, {"style": rounded(exact, 6)}


def _with_references(value: Any, references: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_with_references(each, references) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: each for key, each in value.items() if not is_alias(each) or each["id"] in references}
    return {
        key: references[each["id"]] if is_alias(each) else _with_references(each, references)
        for key, each in kept.items()
    }


def _typography(token: StyleToken, bound: Props) -> Props:
    font, size, height, spacing = (
        value_of(token.resolved, name) for name in ("fontName", "fontSize", "lineHeight", "letterSpacing")
    )
    shares = {"PIXELS": 1, "PERCENT": size / 100}
    if height["unit"] != "AUTO":
        ratio = height["value"] * shares[height["unit"]] / size
    else:
        ratio = line_height_ratio(token.declarations[f"{token.property}-line-height"], size)
    return {
        "fontFamily": bound.get("fontFamily", font["family"]),
        "fontSize": bound.get("fontSize", _pixels(size)),
        "fontWeight": bound.get("fontWeight", parse_style(font["style"])[0]),
        "letterSpacing": bound.get("letterSpacing", _pixels(spacing["value"] * shares[spacing["unit"]])),
        "lineHeight": rounded(ratio),
    }


def _bound(item: Props, field: str, plain: Any) -> Any:
    return item.get("boundVariables", {}).get(field, plain)


def _paint(paints: list[Props]) -> tuple[str, Any] | None:
    if len(paints) != 1 or family(paint := paints[0]) not in ("solid", "gradient"):
        return None
    if family(paint) == "solid":
        return "color", _bound(paint, "color", _color(paint["color"], paint["opacity"]))
    return "gradient", [
        {"color": _bound(stop, "color", _color(stop["color"], paint["opacity"])), "position": rounded(stop["position"])}
        for stop in paint["gradientStops"]
    ]


def _shadows(effects: list[Props]) -> tuple[str, Any] | None:
    shadows = [
        {
            "color": _bound(each, "color", _color(each["color"])),
            "offsetX": _bound(each, "offsetX", _pixels(each["offset"]["x"])),
            "offsetY": _bound(each, "offsetY", _pixels(each["offset"]["y"])),
            "blur": _bound(each, "radius", _pixels(each["radius"])),
            "spread": _bound(each, "spread", _pixels(each["spread"])),
        }
        | ({"inset": True} if each["type"] == "INNER_SHADOW" else {})
        for each in reversed(effects)
        if each["type"] in structures.SHADOWS
    ]
    return ("shadow", shadows[0] if len(shadows) == 1 else shadows) if shadows else None
