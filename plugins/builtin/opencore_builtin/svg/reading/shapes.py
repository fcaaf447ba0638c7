"""Shape elements as rectangles, ellipses and vectors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from opencore.document import Props
from opencore.geometry import Box, Matrix
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.outlines import Outline, Track, dashed, kept_open
from opencore_builtin.svg.reading.paints import Tiling, paint_of
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.sketch import Placement, Sketch, grown, ink, masked

Tiler = Callable[[Tiling, Box], list[Sketch]]

_CAPS = {"butt": "NONE", "round": "ROUND", "square": "SQUARE"}
_JOINS = {"miter": "MITER", "miter-clip": "MITER", "arcs": "MITER", "round": "ROUND", "bevel": "BEVEL"}
_MOST_DASHES, _MOST_DASHES_IN_FILE = 2000, 20_000
_PAINT_ORDER = ("fill", "stroke", "markers")
_UNSEEN_GAP = 0.005


def stroke_props(scope: Scope, scale: float) -> Props:
    fixed = scope.get("vector-effect") == "non-scaling-stroke"
    return {
        "strokeWeight": scope.length("stroke-width", 1) * (1 if fixed else scale),
        "strokeAlign": "CENTER",
        "strokeCap": scope.choice("stroke-linecap", _CAPS, "NONE"),
        "strokeJoin": scope.choice("stroke-linejoin", _JOINS, "MITER"),
        "strokeMiterLimit": max(scope.length("stroke-miterlimit", 4), 1),
    }


def is_stroked(scope: Scope) -> bool:
    return not scope.clipping and scope.get("stroke", "none") != "none" and scope.length("stroke-width", 1) > 0


def is_tiled(scope: Scope, name: str) -> bool:
    link = values.url(scope.get(name))
    server = scope.source.find(link[0]) if link else None
    return server is not None and server.tag == "pattern"


def paint_order(scope: Scope) -> list[str]:
    words = scope.get("paint-order").split()
    valid = len(set(words)) == len(words) and set(words) <= set(_PAINT_ORDER)
    return list(dict.fromkeys([*scope.checked("paint-order", words if valid else None, []), *_PAINT_ORDER]))


def tiled(scope: Scope, tiling: Tiling, stencil: list[Sketch], tiler: Tiler) -> list[Sketch]:
    area = ink(stencil, scope.matrix)
    margin = scope.length("stroke-width", 1) / 2 if is_stroked(scope) else 0  # For mitres.
    return masked(tiler(tiling, grown(area, margin)), stencil, "ALPHA", "Pattern") if area else []


def shape_sketches(scope: Scope, outline: Outline, markers: list[Sketch], tiler: Tiler) -> list[Sketch]:
    """One node and the markers, or two where the stroke is not just on top of the fill, or has another shape."""
    box = outline.path.bounds() or outline.box
    shown = {"fill": True, "stroke": is_stroked(scope), "markers": bool(markers)}
    shown["fill"] = scope.get("fill") != "none" or not shown["stroke"]
    pattern, line = _dashes(scope, outline) if shown["stroke"] else ([], outline)
    steps = [[name] for name in paint_order(scope) if shown[name]]
    if shown["stroke"] and line is outline and outline.type == "VECTOR":
        outline = line = outline._replace(
            path=kept_open(outline.path, _UNSEEN_GAP / values.magnification(scope.matrix))
        )
    apart = line is not outline or any(
        is_tiled(scope, name) and isinstance(paint_of(scope, name, box, scope.matrix), Tiling)
        for name in ("fill", "stroke")
    )
    if not apart and (["fill"], ["stroke"]) in pairwise(steps):
        steps = [["fill", "stroke"] if step == ["fill"] else step for step in steps if step != ["stroke"]]
    sketches: list[Sketch] = []
    for step in steps:
        shape = line if "stroke" in step else outline
        sketches += markers if step == ["markers"] else _painted(scope, shape, box, step, tiler, pattern)
    return sketches


def _painted(
    scope: Scope, outline: Outline, box: Box, names: list[str], tiler: Tiler, pattern: list[float] | None = None
) -> list[Sketch]:
    if not outline.path.commands:
        return []
    stretches = "stroke" in names and scope.get("vector-effect") != "non-scaling-stroke"
    placement = _placed(outline, scope.matrix, stretches)
    sketch = placement.sketch(outline.type, outline.type.title())
    if outline.type == "RECTANGLE" and outline.radius:
        sketch.props["cornerRadius"] = outline.radius * placement.scale
    if "stroke" in names:
        sketch.props |= stroke_props(scope, placement.scale)
        sketch.props["dashPattern"] = [part * placement.scale for part in pattern or ()]
    for name in names:
        paint = paint_of(scope, name, box, placement.unit)
        if isinstance(paint, Tiling):
            black = replace(scope, style=scope.style | {name: "black"})
            return tiled(scope, paint, _painted(black, outline, box, [name], tiler, pattern), tiler)
        sketch.props[f"{name}s"] = [paint] if paint else []
    return [sketch]


def _placed(outline: Outline, matrix: Matrix, stretches: bool) -> Placement:
    if outline.type == "VECTOR":
        return Placement.of_path(outline.path, matrix, evenly=stretches)
    placement = Placement.of_box(outline.box, matrix, evenly=stretches or bool(outline.radius))
    return replace(placement, outline=outline.path.transformed(matrix))


def _dashes(scope: Scope, outline: Outline) -> tuple[list[float], Outline]:
    """The dashes as geometry, since a design fits a pattern to each segment. Too many stay a pattern."""
    pattern = scope.lengths("stroke-dasharray")
    if not any(pattern) or min(pattern) < 0 or not (length := Track(outline.path).length):
        return [], outline
    declared = scope.length("pathLength")
    unit = length / declared if declared > 0 else 1
    if scope.get("vector-effect") == "non-scaling-stroke":
        unit /= values.magnification(scope.matrix)
    pattern = [part * unit for part in pattern] * (1 + len(pattern) % 2)
    offset = scope.length("stroke-dashoffset") * unit
    if not any(pattern[1::2]) or offset % sum(pattern) + length <= pattern[0]:
        return [], outline
    count = length * len(pattern) / 2 / sum(pattern)
    if count > _MOST_DASHES or scope.source.dashes + count > _MOST_DASHES_IN_FILE:
        scope.source.warn("Some strokes have too many dashes to keep each in its place, so they got a dash pattern.")
        return pattern, outline
    scope.source.dashes += count
    return [], Outline(dashed(outline.path, pattern, offset, dots=scope.get("stroke-linecap", "butt") != "butt"))
