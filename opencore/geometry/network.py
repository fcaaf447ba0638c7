"""Vector networks, in the Plugin API's JSON form, as paths and back."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from opencore.geometry.corners import round_corners
from opencore.geometry.curves import TINY, Contour, Curve, contours_of, heading, path_of, signed_area
from opencore.geometry.matrix import Matrix, apply
from opencore.geometry.path import Path

Network = dict[str, Any]

_SAME_POINT = 1e-4
_NO_TANGENT = {"x": 0, "y": 0}


class Step(NamedTuple):
    """A segment, walked from one of its vertices to the other."""

    segment: int
    start: int
    end: int
    curve: Curve

    def back(self) -> Step:
        return Step(self.segment, self.end, self.start, self.curve[::-1])


class Graph:
    """A network stretched by `scale`. `radius` rounds the vertices that have no radius of their own."""

    def __init__(
        self, network: Mapping[str, Any], scale: tuple[float, float] = (1, 1), radius: float = 0, smoothing: float = 0
    ) -> None:
        self.vertices: Sequence[Mapping[str, Any]] = network["vertices"]
        self._regions: Sequence[Mapping[str, Any]] = network.get("regions", ())
        self._radius, self._smoothing = radius, smoothing
        self._has_radii = bool(radius) or any(vertex.get("cornerRadius") for vertex in self.vertices)
        across, down = scale
        points = [complex(vertex["x"] * across, vertex["y"] * down) for vertex in self.vertices]
        self._ends: list[tuple[int, int]] = [(each["start"], each["end"]) for each in network["segments"]]
        self._curves: list[Curve] = []
        for segment in network["segments"]:
            start, end = points[segment["start"]], points[segment["end"]]
            first, last = segment.get("tangentStart") or _NO_TANGENT, segment.get("tangentEnd") or _NO_TANGENT
            out, back = complex(first["x"] * across, first["y"] * down), complex(last["x"] * across, last["y"] * down)
            self._curves.append((start, start + out, end + back, end) if out or back else (start, end))

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(index, start, end, self._curves[index]) for index, (start, end) in enumerate(self._ends)]

    @cached_property
    def exits(self) -> dict[int, list[Step]]:
        """The steps that leave each vertex."""
        exits = defaultdict(list)
        for step in self.steps:
            exits[step.start].append(step)
            exits[step.end].append(step.back())
        return exits

    def contour(self, steps: Sequence[Step], *, rounded: bool = True) -> Contour:
        closed = steps[0].start == steps[-1].end and len(self.exits[steps[0].start]) > 1
        contour = Contour(tuple([step.curve for step in steps]), closed)
        if not (rounded and self._has_radii):
            return contour
        return round_corners(contour, [self.radius_at(step.start) for step in steps], self._smoothing)

    def radius_at(self, vertex: int) -> float:
        """Only a vertex between exactly two segments is a corner."""
        return self.vertices[vertex].get("cornerRadius", self._radius) if len(self.exits[vertex]) == 2 else 0

    def _walk(self, loop: Sequence[int]) -> list[Step]:
        """A region's loop, each segment turned to follow the one before."""
        steps = [self.steps[index] for index in loop]
        if len(steps) > 1 and steps[0].end not in (steps[1].start, steps[1].end):
            steps[0] = steps[0].back()
        walk = steps[:1]
        for step in steps[1:]:
            step = step.back() if step.start != walk[-1].end == step.end else step
            if abs(step.curve[0] - walk[-1].curve[-1]) > TINY:
                walk.append(Step(-1, walk[-1].end, step.start, (walk[-1].curve[-1], step.curve[0])))
            walk.append(step)
        return walk

    def _loop_contour(self, loop: Sequence[int], rounded: bool) -> Contour:
        """Most loops already run one way round, and need no walk."""
        starts, ends = zip(*[self._ends[index] for index in loop], strict=True)
        if ends == (*starts[1:], starts[0]) and not (rounded and self._has_radii):
            return Contour(tuple([self._curves[index] for index in loop]), True)
        return self.contour(self._walk(loop), rounded=rounded)

    def region_path(self, region: Mapping[str, Any], *, rounded: bool = True) -> Path:
        contours = (self._loop_contour(loop, rounded) for loop in region["loops"] if loop)
        return path_of(contours, region["windingRule"] == "EVENODD")

    def chains(self, segments: Iterable[int] | None = None) -> list[list[Step]]:
        """Every segment once, in walks that stop only at ends and branches."""
        left = dict.fromkeys(range(len(self.steps)) if segments is None else segments)

        def extend(walk: list[Step]) -> list[Step]:
            while len(exits := self.exits[walk[-1].end]) == 2:
                step = next((each for each in exits if each.segment in left), None)
                if step is None:
                    break
                del left[step.segment]
                walk.append(step)
            return walk

        walks = []
        for index in list(left):
            if index in left:
                del left[index]
                ahead = extend([self.steps[index]])
                behind = extend([self.steps[index].back()])[1:]
                walks.append([step.back() for step in behind[::-1]] + ahead)
        return walks

    @cached_property
    def regions(self) -> Sequence[Mapping[str, Any]]:
        """Where a network names no regions, all the space that its segments enclose is one."""
        if self._regions:
            return self._regions
        if all(len(exits) <= 2 for exits in self.exits.values()):
            rule, walks = "EVENODD", [walk for walk in self.chains() if walk[0].start == walk[-1].end]
        else:
            faces = self._faces()
            rule, walks = "NONZERO", [walk for walk in faces if signed_area(self.contour(walk, rounded=False)) > TINY]
        return [{"windingRule": rule, "loops": [[step.segment for step in walk] for walk in walks]}] if walks else []

    @cached_property
    def areas(self) -> list[Path]:
        """The path of each region."""
        return [self.region_path(region) for region in self.regions]

    def _faces(self) -> Iterator[list[Step]]:
        """Walks that always take the sharpest right turn."""
        turns: dict[Step, Step] = {}
        for exits in self.exits.values():
            around = sorted(exits, key=lambda step: cmath.phase(heading(step.curve)) % math.tau)
            turns |= {step.back(): around[index - 1] for index, step in enumerate(around)}
        for step in list(turns):
            walk = []
            while step in turns:
                walk.append(step)
                step = turns.pop(step)
            if walk:
                yield walk

    def bounds_path(self) -> Path:
        """Every segment, unrounded: what a vector's box is measured by."""
        return path_of(Contour((step.curve,), False) for step in self.steps)


def to_network(paths: Iterable[Path], *, filled: bool | Sequence[bool] = True) -> Network:
    """One network of all `paths`, with a region for each that is `filled`.

    An open subpath of a filled path is a loop too, as SVG fills it, but gains no closing segment.
    """
    vertices: list[dict[str, float]] = []
    segments: list[dict[str, Any]] = []
    regions = []
    for index, path in enumerate(paths):
        loops = []
        for curves, closed in contours_of(path):
            curves = tuple(curve for curve in curves if heading(curve)) or curves[:1]
            closed = closed or (len(curves) > 1 and abs(curves[0][0] - curves[-1][-1]) < _SAME_POINT)
            first = len(vertices)
            vertices += [_vector(curve[0]) for curve in curves] + ([] if closed else [_vector(curves[-1][-1])])
            if len(curves) > 1 or len(curves[0]) > 2:
                loops.append(list(range(len(segments), len(segments) + len(curves))))
            for offset, curve in enumerate(curves):
                out, back = (curve[1] - curve[0], curve[2] - curve[3]) if len(curve) == 4 else (0j, 0j)
                end = first + (offset + 1) % (len(vertices) - first)
                segments.append(
                    {"start": first + offset, "end": end, "tangentStart": _vector(out), "tangentEnd": _vector(back)}
                )
        if loops and (filled if isinstance(filled, bool) else filled[index]):
            regions.append({"windingRule": "EVENODD" if path.even_odd else "NONZERO", "loops": loops})
    return {"vertices": vertices, "segments": segments, "regions": regions}


def vector_path(path: Path) -> dict[str, str]:
    """A path in the Plugin API's form."""
    return {"windingRule": "EVENODD" if path.even_odd else "NONZERO", "data": path.to_svg()}


def to_vector_paths(network: Mapping[str, Any]) -> list[dict[str, str]]:
    """SVG path data for each region, then for the other segments."""
    graph = Graph(network)
    used = {index for region in graph.regions for loop in region["loops"] for index in loop}
    rest = graph.chains(index for index in range(len(graph.steps)) if index not in used)
    paths = [vector_path(graph.region_path(region, rounded=False)) for region in graph.regions]
    data = path_of(graph.contour(walk, rounded=False) for walk in rest).to_svg()
    return [*paths, {"windingRule": "NONE", "data": data}] if data else paths


def transform_network(network: Mapping[str, Any], matrix: Matrix) -> Network:
    linear = (*matrix[:4], 0, 0)

    def moved(by: Matrix, point: Mapping[str, float]) -> dict[str, float]:
        return _vector(complex(*apply(by, point["x"], point["y"])))

    return {
        "vertices": [vertex | moved(matrix, vertex) for vertex in network["vertices"]],
        "segments": [
            segment | {name: moved(linear, segment[name]) for name in ("tangentStart", "tangentEnd")}
            for segment in network["segments"]
        ],
        "regions": network["regions"],
    }


def fit_network(network: Mapping[str, Any]) -> tuple[Network, tuple[float, float, float, float]]:
    """The network moved so that its bounds start at the origin, and the bounds that it had."""
    dots = Path(tuple(("M", vertex["x"], vertex["y"]) for vertex in network["vertices"]))
    box = Graph(network).bounds_path().bounds() or dots.bounds() or (0, 0, 0, 0)
    return transform_network(network, (1, 0, 0, 1, -box[0], -box[1])), box


def _vector(point: complex) -> dict[str, float]:
    return {"x": round(point.real, 9) + 0.0, "y": round(point.imag, 9) + 0.0}
