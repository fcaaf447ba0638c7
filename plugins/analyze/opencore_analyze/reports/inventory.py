"""Counts the colours, type and spacing that a design uses."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from opencore.document import Document, Props, parse_color, parse_style, to_hex, value_of
from opencore_analyze.findings import rounded, short
from opencore_analyze.lettering import spans
from opencore_analyze.spacing import PADDINGS, snapped, spacings
from opencore_analyze.survey import Placed, shown
from opencore_analyze.variable_index import VariableIndex

_EXAMPLES = 3
_MOST_COMPARED = 1000


class _Tally:
    """Uses by key, each with the first few nodes."""

    def __init__(self) -> None:
        self.counts: Counter[Any] = Counter()
        self._ids: dict[Any, list[str]] = defaultdict(list)

    def add(self, key: Any, layer: Placed) -> None:
        self.counts[key] += 1
        if len(ids := self._ids[key]) < _EXAMPLES and layer.id not in ids:
            ids.append(layer.id)

    def commonest(self, limit: int | None = None) -> Iterator[tuple[Any, dict[str, Any]]]:
        return ((key, {"count": count, "examples": self._ids[key]}) for key, count in self.counts.most_common(limit))


def color_report(document: Document, layers: list[Placed], limit: int, threshold: float | None) -> dict[str, Any]:
    tally, variables = _Tally(), VariableIndex(document)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    bound: Counter[str] = Counter()
    for layer in layers:
        for color, use, is_bound in _colors(layer):
            tally.add(color, layer)
            uses[color][use] += 1
            bound[color] += is_bound
    colors = []
    for color, entry in tally.commonest(limit):
        names = [short(value_of(each.props, "name")) for each in variables.holding(color, None)[:_EXAMPLES]]
        facts = {"hex": color, **entry, "uses": dict(uses[color]), "bound": bound[color]}
        colors.append(facts | ({"variables": names} if names else {}))
    result = {"totalNodes": len(layers), "uniqueColors": len(tally.counts), "colors": colors}
    return result | ({"similar": _similar(tally.counts, threshold)[:limit]} if threshold is not None else {})


def _colors(layer: Placed) -> Iterator[tuple[str, str, bool]]:
    """Each colour, with its use and whether a variable or a style gives it."""
    is_text = layer.type == "TEXT"
    sources = [("text" if is_text else "fill", values, "fills", "fillStyleId") for values in _ranges(layer)]
    sources += [
        ("stroke", layer.values, "strokes", "strokeStyleId"),
        ("effect", layer.values, "effects", "effectStyleId"),
    ]
    for use, values, name, style in sources:
        for item in shown(value_of(values, name)):
            for part in item.get("gradientStops", [item]):
                if "color" in part:
                    is_bound = bool(values.get(style) or "color" in part.get("boundVariables", ()))
                    yield to_hex(part["color"], item.get("opacity", 1)), use, is_bound


def _ranges(layer: Placed) -> list[Props]:
    return [span.values for span in spans(layer.values)] if layer.type == "TEXT" else [layer.values]


def _similar(counts: Counter[str], threshold: float) -> list[dict[str, Any]]:
    """Each colour joins the commonest that is near it."""
    points = {
        color: [255 * each for each in parse_color(color).values()] for color, _ in counts.most_common(_MOST_COMPARED)
    }
    groups: dict[str, list[str]] = {}
    for color, point in points.items():
        leader = next((each for each in groups if math.dist(points[each], point) <= threshold + 1e-6), color)
        groups.setdefault(leader, []).append(color)
    return [
        {"suggested": leader, "colors": colors, "count": sum(counts[each] for each in colors)}
        for leader, colors in groups.items()
        if len(colors) > 1
    ]


def type_report(layers: list[Placed], limit: int, group_by: str | None) -> dict[str, Any]:
    texts, tally = [each for each in layers if each.type == "TEXT"], _Tally()
    for text in texts:
        styles = (_type_of(values) for values in _ranges(text))
        for key in dict.fromkeys(((group_by, each[group_by]),) if group_by else tuple(each.items()) for each in styles):
            tally.add(key, text)
    groups = [dict(key) | entry for key, entry in tally.commonest(limit)]
    return {"totalTextNodes": len(texts), "uniqueGroups": len(tally.counts), "groups": groups}


def _type_of(values: Props) -> dict[str, Any]:
    font, height = value_of(values, "fontName"), value_of(values, "lineHeight")
    line = (
        "auto"
        if height["unit"] == "AUTO"
        else f"{rounded(height['value'])}{'%' if height['unit'] == 'PERCENT' else 'px'}"
    )
    size, weight = rounded(value_of(values, "fontSize")), parse_style(font["style"])[0]
    return {"family": font["family"], "style": font["style"], "size": size, "weight": weight, "lineHeight": line}


def spacing_report(layers: list[Placed], grid: float) -> dict[str, Any]:
    gaps, paddings = _Tally(), _Tally()
    for layer in layers:
        for name, value in spacings(layer).items():
            (paddings if name in PADDINGS else gaps).add(rounded(value), layer)
    result: dict[str, Any] = {"totalNodes": len(layers), "gridSize": rounded(grid)}
    for name, tally in (("gaps", gaps), ("paddings", paddings)):
        result[name] = [{"value": value, **entry} for value, entry in tally.commonest()]
        result[f"offGrid{name.title()}"] = sorted(value for value in tally.counts if snapped(value, grid) != value)
    return result
