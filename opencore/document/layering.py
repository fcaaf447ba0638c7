"""How one set of properties goes on top of another, and how a set is rescaled."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document.properties import DEFAULTS, PROPERTIES
from opencore.document.record import Props

FONT_FIELDS = {"fontFamily": "STRING", "fontStyle": "STRING", "fontWeight": "FLOAT"}
"""Bindable parts of `fontName`."""

_RESETS = {name: each.resets for name, each in PROPERTIES.items() if each.resets}
_MERGED = frozenset(name for name, each in PROPERTIES.items() if each.merges)
_LENGTHS = frozenset(name for name, each in PROPERTIES.items() if each.length)
_EFFECT_LENGTHS = frozenset({"radius", "spread", "startRadius", "noiseSize", "depth"})


def overlay(base: Props, layer: Mapping[str, Any]) -> None:
    """Write `layer` into `base`. A plain value ends the binding or style that supplied the old one."""
    cleared = [name for written in layer if written in _RESETS for name in _RESETS[written]]
    for name in cleared:
        base.pop(name, None)
    if "bindings" in base:
        ended = {*layer, *cleared, *(FONT_FIELDS if "fontName" in layer else ())}
        base["bindings"] = {field: id for field, id in base["bindings"].items() if field not in ended}
    for name, value in layer.items():
        base[name] = base[name] | value if name in _MERGED and name in base else value


def rescaled(props: Mapping[str, Any], factor: float) -> Props:
    """A copy of `props` with every length multiplied."""
    result = dict(props)
    if factor == 1:
        return result
    for name in _LENGTHS.intersection(props):
        value = props[name]
        if isinstance(value, list):
            result[name] = [item * factor for item in value]
        elif isinstance(value, dict):
            if value["unit"] == "PIXELS":
                result[name] = value | {"value": value["value"] * factor}
        elif value is not None:
            result[name] = value * factor
    if "effects" in props:
        result["effects"] = [_rescaled_effect(effect, factor) for effect in props["effects"]]
    if "textRuns" in props:
        result["textRuns"] = [rescaled(run, factor) for run in props["textRuns"]]
    for name in props.keys() & {"gridRowSizes", "gridColumnSizes"}:
        result[name] = [
            track | {"value": track["value"] * factor} if track["type"] == "FIXED" else track for track in props[name]
        ]
    return result


def with_default_lengths(type: str, props: Mapping[str, Any]) -> Props:
    """Spell out the lengths whose default is not zero, so that rescaling reaches them."""
    names = ("width", "height", "strokeWeight", "fontSize")
    return {name: DEFAULTS[name] for name in names if type in PROPERTIES[name].types} | dict(props)


def _rescaled_effect(effect: Props, factor: float) -> Props:
    result = effect | {key: effect[key] * factor for key in effect.keys() & _EFFECT_LENGTHS}
    if "offset" in effect:
        result["offset"] = {axis: value * factor for axis, value in effect["offset"].items()}
    return result
