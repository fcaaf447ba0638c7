"""`describe`."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from opencore import FigmaAPI
from opencore.document import CORNERS, Props, Record, node_types, to_hex, value_of
from opencore_analyze.findings import Reported, quoted, rounded, short
from opencore_analyze.inspection import Inspection
from opencore_analyze.linter import Linter
from opencore_analyze.roles import role
from opencore_analyze.spacing import PADDINGS, spacings
from opencore_analyze.survey import Placed, shown

_LONGEST_TEXT = 120


def report(linter: Linter, inspection: Inspection, records: list[Record], depth: int) -> dict[str, Any]:
    figma = inspection.figma
    issues: dict[str, list[Reported]] = defaultdict(list)
    inside: Counter[str] = Counter()
    for finding in linter.check(inspection, records, linter.chosen()):
        issues[finding.id].append(finding)
        inside.update(each.id for each in figma.node(finding.id).record.ancestors())

    def entry(layer: Placed, levels: int) -> dict[str, Any]:
        facts = layer.summary() | _facts(figma, layer)
        if layer.id in issues:
            keys = ("rule", "severity", "message", "fix")
            facts["issues"] = [{key: getattr(each, key) for key in keys} for each in issues[layer.id]]
        if layer.children and levels:
            facts["children"] = [entry(inspection.place(child), levels - 1) for child in layer.children]
        elif layer.children:
            facts["childCount"] = len(layer.children)
            facts |= {"issuesInside": inside[layer.id]} if inside[layer.id] else {}
        return facts

    return {"nodes": [entry(inspection.place(record), depth) for record in records]}


def _facts(figma: FigmaAPI, layer: Placed) -> dict[str, Any]:
    if layer.parent is None:
        return {}
    node = figma.wrap(layer.record)
    size = [f"{rounded(length)}" for length in layer.box[2:]]
    if layer.in_flow or layer.lays_out:
        modes = (node.layout_sizing_horizontal, node.layout_sizing_vertical)
        size = [each if mode == "FIXED" else f"{each} ({mode.lower()})" for each, mode in zip(size, modes, strict=True)]
    place = "" if layer.in_flow else f" at {rounded(node.x)}, {rounded(node.y)}"
    main = figma.document.records.get(layer["componentId"])
    facts = {
        "role": role(layer),
        "size": " × ".join(size) + place,
        "text": short(layer["characters"], _LONGEST_TEXT),
        "component": main and f"{quoted(value_of(main.props, 'name'))} ({main.id})",
        "visual": ", ".join(_look(layer)),
        "layout": _layout(layer),
        "hidden": not layer["visible"],
    }
    return {key: value for key, value in facts.items() if value}


def _look(layer: Placed) -> list[str]:
    parts = []
    if layer.type == "TEXT":
        font = layer["fontName"]
        parts.append(f"{font['family']} {font['style']} {rounded(layer['fontSize'])}{_named(layer, 'textStyleId')}")
        parts += ["with styled ranges"] * bool(layer["textRuns"])
    if fills := _paints(layer, "fills", "fillStyleId"):
        parts.append(f"{'colour' if layer.type == 'TEXT' else 'fill'} {fills}")
    if strokes := _paints(layer, "strokes", "strokeStyleId"):
        parts.append(f"stroke {rounded(layer['strokeWeight'])} {strokes}")
    if layer.type in node_types.ROUNDED and any(radii := [layer[corner] for corner in CORNERS]):
        parts.append(f"radius {_shorthand(radii)}")
    parts += dict.fromkeys(each["type"].lower().replace("_", " ") for each in shown(layer["effects"]))
    parts += [f"opacity {rounded(layer['opacity'])}"] * (layer["opacity"] < 1)
    return parts + ["clips"] * layer.clips + ["mask"] * layer["isMask"]


def _named(layer: Placed, key: str) -> str:
    return _name_of(layer, layer[key])


def _name_of(layer: Placed, id: str) -> str:
    asset = layer.document.records.get(id)
    return f" ({short(value_of(asset.props, 'name'))})" if asset else ""


def _paints(layer: Placed, name: str, style: str) -> str:
    def one(paint: Props) -> str:
        if paint["type"] == "SOLID":
            variable = paint.get("boundVariables", {}).get("color", {}).get("id", "")
            return to_hex(paint["color"], paint.get("opacity", 1)) + _name_of(layer, variable)
        stops = " to ".join(to_hex(stop["color"]) for stop in paint.get("gradientStops", ()))
        return f"gradient {stops}" if stops else str(paint["type"].lower())

    paints = " + ".join(map(one, shown(layer[name])))
    return paints and paints + _named(layer, style)


def _shorthand(sides: list[float]) -> str:
    """As CSS abbreviates four sides."""
    count = 1 if len(set(sides)) == 1 else 2 if sides[:2] == sides[2:] else 4
    return " ".join(str(rounded(each)) for each in sides[:count])


def _layout(layer: Placed) -> str:
    if not layer.lays_out:
        return ""
    mode, spaces = layer["layoutMode"], spacings(layer)
    parts = [{"HORIZONTAL": "row", "VERTICAL": "column"}.get(mode) or f"grid of {layer['gridColumnCount']} columns"]
    parts += ["wraps"] * (layer["layoutWrap"] == "WRAP")
    if gaps := dict.fromkeys(str(rounded(value)) for name, value in spaces.items() if name not in PADDINGS):
        parts.append(f"gap {' '.join(gaps)}")
    if any(paddings := [layer[name] for name in PADDINGS]):
        parts.append(f"padding {_shorthand(paddings)}")
    words = {"CENTER": "center", "MAX": "end", "BASELINE": "baseline"}
    words |= {"SPACE_BETWEEN": "between", "SPACE_AROUND": "around", "SPACE_EVENLY": "evenly"}
    for prop, name in (("justify", "primaryAxisAlignItems"), ("items", "counterAxisAlignItems")):
        parts += [f"{prop} {words[layer[name]]}"] if layer[name] in words else []
    return ", ".join(parts)
