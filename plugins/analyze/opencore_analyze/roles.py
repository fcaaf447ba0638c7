"""What a layer is for, as far as its name, its links and its shape tell."""

from __future__ import annotations

import re
from functools import lru_cache

from opencore.document import node_types
from opencore.document.node_types import CANVASES
from opencore_analyze.survey import Placed, shown

_CONTROLS = {"btn": "button", "cta": "button", "fab": "button", "toggle": "switch", "dropdown": "select"}
_CONTROLS |= {name: name for name in ("button", "checkbox", "radio", "switch", "tab", "input", "select")}
_PRESSES = frozenset({"ON_CLICK", "ON_PRESS", "MOUSE_DOWN", "MOUSE_UP"})
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ICON_SIDE = 48
_SCREEN_SIDE = 320
_HEADING_SIZE = 20


@lru_cache(maxsize=1024)
def _named_control(name: str) -> str | None:
    """`Icon button` and `Button/Primary` are controls. `Button group` and `Icon/toggle` are not."""
    words = _WORD.findall(name.partition("/")[0])
    return _CONTROLS.get(words[-1].lower()) if words else None


def control_role(layer: Placed) -> str | None:
    if any((each.get("trigger") or {}).get("type") in _PRESSES for each in layer["reactions"]):
        return _named_control(layer["name"]) or ("link" if layer.type == "TEXT" else "button")
    if layer.type not in ("FRAME", "COMPONENT", "INSTANCE", "GROUP"):
        return None
    variant = layer.parent is not None and layer.parent.type == "COMPONENT_SET"
    return _named_control((layer.parent if variant and layer.parent else layer)["name"])


def is_inactive(layer: Placed) -> bool:
    """WCAG asks no contrast of a disabled control."""
    for each in layer.lineage():
        main = layer.document.records.get(each["componentId"]) if each.type == "INSTANCE" else None
        names = each["name"] if each.type != "TEXT" else ""
        names += " " + main.props.get("name", "") if main else ""
        if re.search(r"\b(disabled|inactive)\b(?!\s*=\s*(false|no|off))|\benabled\s*=\s*(false|no)", names.lower()):
            return True
    return False


def role(layer: Placed) -> str:
    width, height = layer.box[2:]
    if control := control_role(layer):
        return control
    if layer.type == "TEXT":
        return "heading" if layer["fontSize"] >= _HEADING_SIZE else "text"
    if layer.type in (*CANVASES, "SLICE", "COMPONENT_SET"):
        return layer.type.lower().replace("_", " ")
    children = layer.children
    if not children and any(paint["type"] == "IMAGE" for paint in shown(layer["fills"])):
        return "image"
    if not children and min(width, height) <= 2 < max(width, height) / 4:
        return "divider"
    if max(width, height) <= _ICON_SIDE:
        types = {each.type for each in layer.document.walk(layer.record)}
        if "TEXT" not in types and not types.isdisjoint(("VECTOR", "BOOLEAN_OPERATION")):
            return "icon"
    if layer.type not in node_types.FRAMES:
        return "group" if layer.type == "GROUP" else "shape"
    if layer.parent and layer.parent.type in CANVASES and min(width, height - 160) >= _SCREEN_SIDE:
        return "screen"
    if layer.painted and 0 < len(children) <= 3 and height <= 64 and [c.type for c in children].count("TEXT") == 1:
        return "badge" if height < 32 else "button" if width <= 480 else "bar"
    if layer.painted and children and (layer["topLeftRadius"] or shown(layer["effects"])):
        return "card"
    return {"HORIZONTAL": "row", "VERTICAL": "column", "GRID": "grid"}.get(layer["layoutMode"], "frame")
