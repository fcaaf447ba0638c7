"""New paints, effects and layout guides, and what one becomes when its type is changed."""

from __future__ import annotations

from typing import Any

from opencore.document import parse_color, structures

Entry = dict[str, Any]

_SHADOW = {"color": {"r": 0, "g": 0, "b": 0, "a": 0.25}, "offset": {"x": 0, "y": 4}, "radius": 8}
_GUIDE_COLOR = {"r": 1, "g": 0, "b": 0, "a": 0.1}
_DOWNWARDS = [[0, 1, 0], [-1, 0, 1]]
_PROGRESSIVE = {"startRadius": 0, "startOffset": {"x": 0.5, "y": 0}, "endOffset": {"x": 0.5, "y": 1}}
_TRACKS = {"alignment": "STRETCH", "count": 4, "gutterSize": 16, "offset": 16}

NEW_ENTRIES: dict[str, Entry] = {
    "fills": {"type": "SOLID", "color": "#d9d9d9"},
    "backgrounds": {"type": "SOLID", "color": "#f5f5f5"},
    "strokes": {"type": "SOLID", "color": "#000000"},
    "effects": {"type": "DROP_SHADOW", **_SHADOW},
    "layoutGrids": {"pattern": "COLUMNS", "color": _GUIDE_COLOR, **_TRACKS},
}


def converted(entry: Entry, type: str) -> Entry:
    """Keeps what the two types have in common."""
    if "pattern" in entry:
        if type != "GRID" and entry["pattern"] != "GRID":
            return entry | {"pattern": type}
        return (
            _only(entry, "visible", "color") | {"pattern": type} | ({"sectionSize": 8} if type == "GRID" else _TRACKS)
        )
    if type in ("NORMAL", "PROGRESSIVE"):
        blur = {name: value for name, value in entry.items() if name not in _PROGRESSIVE}
        return blur | {"blurType": type} | (_PROGRESSIVE if type == "PROGRESSIVE" else {})
    if entry["type"] == type:
        return entry
    return (_effect if type in structures.EFFECT_TYPES else _paint)(entry, type) | {"type": type}


def _effect(effect: Entry, type: str) -> Entry:
    family = structures.EFFECT_TYPES[type].family
    if family == structures.EFFECT_TYPES[effect["type"]].family:
        return {name: value for name, value in effect.items() if name != "showShadowBehindNode"}
    return _only(effect, "visible") | (_SHADOW if family == "shadow" else {"radius": 8} if family == "blur" else {})


def _paint(paint: Entry, type: str) -> Entry:
    shared, stops = _only(paint, "visible", "opacity", "blendMode"), paint.get("gradientStops")
    color = (stops[0]["color"] if stops else paint.get("color", parse_color("#d9d9d9"))) | {"a": 1}
    if type == "SOLID":
        return shared | {"color": color}
    if type == "IMAGE":
        return shared | {"imageHash": None}
    fading = [{"position": 0, "color": color}, {"position": 1, "color": color | {"a": 0}}]
    return shared | {"gradientStops": stops or fading, "gradientTransform": paint.get("gradientTransform", _DOWNWARDS)}


def _only(entry: Entry, *names: str) -> Entry:
    return {name: entry[name] for name in names if name in entry}
