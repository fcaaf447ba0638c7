"""OpenCore's export has each style twice: as a standard `$value`, and exactly, under `$extensions`.

The exact one is used, except where someone has edited the `$value`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from opencore.document import DEFAULTS, PROPERTIES, Props, kinds, parse_style, structures
from opencore_tokens.styles import alias
from opencore_tokens.values import is_same

_TEXT_DEFAULTS = {name: DEFAULTS[name] for name, each in PROPERTIES.items() if each.style == "textStyleId"}
_references = kinds.map_of(kinds.string)
_SHADOW_FIELDS = ("type", "color", "offset", "radius", "spread", "boundVariables")
_TOLERANCE = 0.02
"""In pixels. A line height is exported as a rounded ratio."""


def exported_props(type: str, exact: Props, standard: Props | None, id_of: Callable[[str], str]) -> Props:
    """`standard` is what the `$value` gives, where the format has a type for the style."""
    if type == "TEXT":
        props = _TEXT_DEFAULTS | {name: PROPERTIES[name].check(exact[name]) for name in _TEXT_DEFAULTS if name in exact}
        bound = {field: id_of(each) for field, each in _references(exact.get("boundVariables", {})).items()}
        return _edited_text(props, bound, standard) if standard else props | {"bindings": bound}
    name, kind = ("paints", structures.paints) if type == "PAINT" else ("effects", structures.effects)
    items = kind(_with_aliases(exact.get(name, []), id_of))
    if standard is None:
        return {name: items}
    return {name: (_edited_paints if type == "PAINT" else _edited_effects)(items, kind(standard[name]))}


def _with_aliases(value: Any, id_of: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_with_aliases(each, id_of) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: {field: alias(id_of(key)) for field, key in _references(each).items()}
        if name == "boundVariables"
        else _with_aliases(each, id_of)
        for name, each in value.items()
    }


def _edited_text(exact: Props, bound: dict[str, str], standard: Props) -> Props:
    def pixels(length: Props) -> float:
        return float(length.get("value", 0) * (exact["fontSize"] / 100 if length["unit"] == "PERCENT" else 1))

    props, font, given = dict(exact), exact["fontName"], standard["fontName"]
    edits = {
        "fontFamily": given["family"] != font["family"],
        "fontWeight": parse_style(given["style"])[0] != parse_style(font["style"])[0],
        "fontSize": not is_same(standard["fontSize"], exact["fontSize"]),
        "letterSpacing": abs(pixels(standard["letterSpacing"]) - pixels(exact["letterSpacing"])) > _TOLERANCE,
        "lineHeight": exact["lineHeight"]["unit"] != "AUTO"
        and abs(pixels(standard["lineHeight"]) - pixels(exact["lineHeight"])) > _TOLERANCE,
    }
    for field, is_edited in edits.items():
        if field in standard["bindings"]:
            bound[field] = standard["bindings"][field]
        elif is_edited:
            bound.pop(field, None)
            if field == "fontWeight":
                bound.pop("fontStyle", None)
                props["fontName"] = {"family": props["fontName"]["family"], "style": given["style"]}
            elif field == "fontFamily":
                props["fontName"] = {"family": given["family"], "style": font["style"]}
            else:
                props[field] = standard[field]
    return props | {"bindings": bound}


def _edited_effects(exact: list[Props], standard: list[Props]) -> list[Props]:
    shadows = [each for each in exact if each["visible"] and each["type"] in structures.SHADOWS]
    if is_same(*([_look(each, _SHADOW_FIELDS) for each in items] for items in (shadows, standard))):
        return exact
    return [each for each in exact if each not in shadows] + standard


def _edited_paints(exact: list[Props], standard: list[Props]) -> list[Props]:
    shown = next((each for each in exact if each["visible"]), None)
    if shown is None or len(standard) != 1 or ("gradientStops" in shown) != ("gradientStops" in standard[0]):
        return standard
    if is_same(_stops(shown), _stops(standard[0])):
        return exact
    kept = {name: shown[name] for name in ("type", "gradientTransform", "blendMode") if name in shown}
    return [standard[0] | kept if each is shown else each for each in exact]


def _stops(paint: Props) -> list[Props]:
    stops = paint.get("gradientStops", [paint])
    faded = [each | {"color": each["color"] | {"a": each["color"].get("a", 1) * paint["opacity"]}} for each in stops]
    return [_look(each, ("color", "position", "boundVariables")) for each in faded]


def _look(item: Props, fields: tuple[str, ...]) -> Props:
    """A bound colour's own value does not show."""
    hidden = "color" if "color" in item.get("boundVariables", {}) else ""
    return {name: item.get(name) for name in fields if name != hidden}
