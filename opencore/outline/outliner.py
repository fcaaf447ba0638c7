"""Which areas each type of node fills and strokes."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from opencore.document import CORNERS, SIDES, Document, Props, Record, value_of
from opencore.document.node_types import BOXES, FOREIGN, FRAMES, PAINTED, SECTIONS
from opencore.geometry import Box, Matrix, Path, ellipse, polygon, rectangle, star
from opencore.geometry.corners import round_corners
from opencore.geometry.curves import contours_of, path_of, polyline
from opencore.geometry.network import Graph
from opencore.geometry.shapes import Radii
from opencore.outline.glyphs import text_outlines
from opencore.outline.operations import PATHS, PathOperations
from opencore.outline.rings import box_ring, ellipse_ring, keeps_corners
from opencore.outline.strokes import Skeleton, StrokeStyle, Trail, merged, network_skeleton, outline_of

_OUTSIDE_SHARE = {"INSIDE": 0.0, "CENTER": 0.5, "OUTSIDE": 1.0}
_RECTANGULAR = BOXES | {*SECTIONS, FOREIGN}


class Region(NamedTuple):
    path: Path
    paints: list[Props] | None = None
    """The region's own fills, or None for those of the node."""


def fill_regions(document: Document, record: Record) -> list[Region]:
    """The areas that the node's fills cover, whether or not it has any. A group has none."""
    return Outliner(document).regions(record)


def stroke_outline(document: Document, record: Record) -> Path:
    """The area that the node's strokes cover, whether or not it has any."""
    return Outliner(document).stroke(record)


def has_visible(paints: list[Props]) -> bool:
    return any(paint["visible"] for paint in paints)


class Outliner:
    """Layout measures nodes before they have their boxes, and so passes its own `box_of`."""

    def __init__(self, document: Document, box_of: Callable[[Record], Box] | None = None) -> None:
        self.document = document
        self.box_of = box_of or document.box

    @property
    def paths(self) -> PathOperations:
        return self.document.services.get(PATHS)

    def regions(self, record: Record) -> list[Region]:
        if record.type not in PAINTED or record.type == "LINE":
            return []
        values = self.document.values(record)
        if record.type == "BOOLEAN_OPERATION":
            regions = [Region(self.boolean(record))]
        elif record.type == "TEXT":
            own, parts = value_of(values, "fills"), text_outlines(self.document, values, *self.box_of(record)[2:])
            regions = [Region(path, None if fills == own else fills) for path, fills in parts]
        elif record.type == "VECTOR" or "network" in values:
            graph = self.graph(record)
            regions = list(map(Region, graph.areas, map(self._paints, graph.regions)))
        else:
            regions = [Region(_shape(record.type, values, *self.box_of(record)[2:]))]
        return [region for region in regions if region.path.commands]

    def _paints(self, region: Mapping[str, Any]) -> list[Props] | None:
        style = self.document.records.get(region.get("fillStyleId", ""))
        return value_of(self.document.values(style), "fills") if style else region.get("fills")

    def graph(self, record: Record) -> Graph:
        """A vector's network at the node's size."""
        values = self.document.values(record)
        scale = network_scale(values, *self.box_of(record)[2:])
        network = _Identical(value_of(values, "network"))
        return _graph(network, scale, value_of(values, "cornerRadius"), value_of(values, "cornerSmoothing"))

    def stroke(self, record: Record) -> Path:
        values = self.document.values(record)
        if record.type not in PAINTED:
            return Path()
        width, height = self.box_of(record)[2:] if record.type != "BOOLEAN_OPERATION" else (0, 0)
        if (ring := _ring(record.type, values, width, height)) is not None:
            return ring
        style = StrokeStyle.of(values)
        if record.type in BOXES:
            style = style._replace(weight=max(value_of(values, side) for side in SIDES))
        if not style.weight:
            return Path()
        if record.type == "LINE":
            return outline_of(self.paths, Skeleton([line_trail(values, width)], style.join), style, ())
        if record.type == "VECTOR" or "network" in values:
            return _network_stroke(self.paths, self.graph(record), style)
        areas = tuple(region.path for region in self.regions(record))
        if record.type == "TEXT" and areas:  # The contours of glyphs overlap.
            areas = (self.paths.combine("UNION", areas),)
        outline = _edge_stroke(self.paths, areas, style)
        if record.type in BOXES and len({value_of(values, side) for side in SIDES}) > 1:
            return self.paths.combine("INTERSECT", [outline, _box_ring(values, width, height)])
        return outline

    def transform(self, record: Record) -> Matrix:
        a, b, c, d = record.props.get("linear") or (1, 0, 0, 1)
        return (a, b, c, d, *self.box_of(record)[:2])

    def boolean(self, record: Record) -> Path:
        """The result of a boolean operation, in the space where its children have their boxes."""
        values, operands = self.document.values(record), self._operands(record)
        if not operands:
            return Path()
        result = self.paths.combine(value_of(values, "booleanOperation"), operands)
        if radius := values.get("cornerRadius"):
            smoothing = value_of(values, "cornerSmoothing")
            contours = (round_corners(each, [radius] * len(each.curves), smoothing) for each in contours_of(result))
            return path_of(contours, result.even_odd)
        return result

    def _operands(self, parent: Record) -> list[Path]:
        return [
            self.silhouette(child).transformed(self.transform(child))
            for child in self.document.children(parent)
            if child.type != "SLICE" and value_of(self.document.values(child), "visible")
        ]

    def silhouette(self, record: Record) -> Path:
        """The area with which a node takes part in a boolean operation."""
        values = self.document.values(record)
        if record.type == "GROUP":
            return merged(self.paths, self._operands(record))
        regions, stroked = self.regions(record), has_visible(value_of(values, "strokes"))
        inside = self._operands(record) if record.type in FRAMES else []
        # A shape with no paint at all still counts by its area.
        filled = has_visible(value_of(values, "fills")) or not (stroked or inside)
        areas = [path for path, paints in regions if (filled if paints is None else has_visible(paints))]
        if inside and values.get("clipsContent"):
            inside = [self.paths.combine("INTERSECT", [merged(self.paths, inside), *(path for path, _ in regions)])]
        covered = filled and record.type not in ("VECTOR", "LINE") and value_of(values, "strokeAlign") == "INSIDE"
        if stroked and not covered:
            areas.append(self.stroke(record))
        return merged(self.paths, areas + inside)


class _Identical:
    """A cache key for a value that is never edited in place, and too large to compare."""

    def __init__(self, value: Props) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identical) and other.value is self.value


@lru_cache(2048)
def _graph(network: _Identical, scale: tuple[float, float], radius: float, smoothing: float) -> Graph:
    return Graph(network.value, scale, radius, smoothing)


@lru_cache(2048)
def _network_stroke(paths: PathOperations, graph: Graph, style: StrokeStyle) -> Path:
    return outline_of(paths, network_skeleton(graph, style), style, graph.areas if style.align != "CENTER" else ())


@lru_cache(2048)
def _edge_stroke(paths: PathOperations, areas: tuple[Path, ...], style: StrokeStyle) -> Path:
    trails = [Trail(contour) for area in areas for contour in contours_of(area)]
    return outline_of(paths, Skeleton(trails, style.join), style, areas)


def network_scale(values: Props, width: float, height: float) -> tuple[float, float]:
    across, down = values.get("networkSize") or (0, 0)
    return (width / across if across else 1, height / down if down else 1)


def line_trail(values: Props, length: float) -> Trail:
    """A line's stroke lies above it, and its round or square caps stay within its length."""
    weight, cap = value_of(values, "strokeWeight"), value_of(values, "strokeCap")
    inset = min(weight, length - 1e-3) / 2 if cap in ("ROUND", "SQUARE") else 0
    ends = [complex(inset, -weight / 2), complex(length - inset, -weight / 2)]
    return Trail(polyline(ends, closed=False), (cap, cap), False)


def _radii(values: Props) -> Radii:
    radius = value_of(values, "cornerRadius")
    a, b, c, d = (radius if (own := values.get(corner)) is None else own for corner in CORNERS)
    return (a, b, c, d)


def _shape(type: str, values: Props, width: float, height: float) -> Path:
    radius, smoothing = value_of(values, "cornerRadius"), value_of(values, "cornerSmoothing")
    if type == "ELLIPSE":
        arc = value_of(values, "arcData")
        return ellipse(width, height, arc["startingAngle"], arc["endingAngle"], arc["innerRadius"], radius, smoothing)
    if type == "POLYGON":
        return polygon(width, height, value_of(values, "pointCount"), radius, smoothing)
    if type == "STAR":
        return star(width, height, value_of(values, "pointCount"), value_of(values, "innerRadius"), radius, smoothing)
    return rectangle(width, height, _radii(values), smoothing)


def _ring(type: str, values: Props, width: float, height: float) -> Path | None:
    """The stroke, where it is simply the space between two copies of the shape."""
    if any(value_of(values, "dashPattern")):
        return None
    outside = _OUTSIDE_SHARE[value_of(values, "strokeAlign")]
    if type == "ELLIPSE":
        arc, weight = value_of(values, "arcData"), value_of(values, "strokeWeight")
        whole = not arc["innerRadius"] and abs(arc["endingAngle"] - arc["startingAngle"]) > math.tau - 1e-4
        return ellipse_ring(width, height, weight, outside) if whole and weight else None
    if type not in _RECTANGULAR or "network" in values:
        return None
    join = value_of(values, "strokeJoin")
    beveled = join == "BEVEL" or (join == "MITER" and value_of(values, "strokeMiterLimit") < math.sqrt(2))
    if beveled and outside:
        return None
    weights, radii = {value_of(values, side) for side in SIDES}, _radii(values)
    evenly_rounded, inset = len(weights) == 1 and any(radii), max(weights) * (1 - outside)
    if evenly_rounded and (values.get("cornerSmoothing") or not keeps_corners(width, height, radii, inset)):
        return None
    return _box_ring(values, width, height)


def _box_ring(values: Props, width: float, height: float) -> Path:
    top, right, bottom, left = (value_of(values, side) for side in SIDES)
    if not (top or right or bottom or left):
        return Path()
    outside, round_join = _OUTSIDE_SHARE[value_of(values, "strokeAlign")], values.get("strokeJoin") == "ROUND"
    smoothing = value_of(values, "cornerSmoothing")
    return box_ring(width, height, _radii(values), smoothing, (top, right, bottom, left), outside, round_join)
