"""The geometry of shape elements, and walks along it for dashes, markers and text."""

from __future__ import annotations

import cmath
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, pairwise
from typing import NamedTuple

from opencore import InvalidValueError
from opencore.geometry import Box, Command, Path, parse_path, piece, point_at
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.sketch import box_path

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
Curve = tuple[complex, ...]
"""The two points of a line, or the four of a cubic."""
_SAMPLES = 24
_DOT = 1e-3
_SMOOTH = 0.05
"""In radians."""


class Outline(NamedTuple):
    path: Path
    type: str = "VECTOR"
    box: Box = (0, 0, 0, 0)
    radius: float = 0


def outline_of(scope: Scope) -> Outline | None:
    tag = scope.element.tag
    if tag == "rect":
        return _rectangle(scope)
    if tag in ("circle", "ellipse"):
        rx, ry = [scope.length("r")] * 2 if tag == "circle" else _radii(scope)
        if min(rx, ry) <= 0:
            return None
        x, y = scope.length("cx"), scope.length("cy")
        quarters = "".join(f"A{rx} {ry} 0 0 1 {x + rx * a} {y + ry * b}" for a, b in ((0, 1), (-1, 0), (0, -1), (1, 0)))
        return Outline(parse_path(f"M{x + rx} {y}{quarters}Z"), "ELLIPSE", (x - rx, y - ry, 2 * rx, 2 * ry))
    if tag == "path":
        path = _valid_part(scope)
    else:
        if tag == "line":
            numbers = [scope.length(name) for name in ("x1", "y1", "x2", "y2")]
        else:
            numbers = scope.lengths("points") or values.leading_numbers(scope.get("points"))
        points = [("L" if at else "M", *numbers[at : at + 2]) for at in range(0, len(numbers) - 1, 2)]
        path = Path((*points, ("Z",)) if tag == "polygon" and points else tuple(points))
    rule = scope.get("clip-rule" if scope.clipping else "fill-rule")
    return Outline(path._replace(even_odd=rule == "evenodd")) if any(each[0] != "M" for each in path.commands) else None


def _radii(scope: Scope) -> tuple[float, float]:
    return scope.length("rx", scope.length("ry")), scope.length("ry", scope.length("rx"))


def _rectangle(scope: Scope) -> Outline | None:
    x, y, width, height = box = scope.box()
    if min(width, height) <= 0:
        return None
    rx, ry = (min(radius, side / 2) for radius, side in zip(_radii(scope), box[2:], strict=True))
    if min(rx, ry) <= 0:
        return Outline(box_path(box), "RECTANGLE", box)
    arc, right, bottom = f"a{rx} {ry} 0 0 1", x + width, y + height
    data = f"M{x + rx} {y}H{right - rx}{arc} {rx} {ry}V{bottom - ry}{arc} {-rx} {ry}"
    data += f"H{x + rx}{arc} {-rx} {-ry}V{y + ry}{arc} {rx} {-ry}Z"
    return Outline(parse_path(data), "RECTANGLE" if abs(rx - ry) < 1e-3 * rx else "VECTOR", box, rx)


def _valid_part(scope: Scope) -> Path:
    """As in a browser, a path is drawn up to its first fault."""
    data = re.sub(r"""^path\(\s*["']|["']\s*\)$|^none$""", "", scope.get("d"))
    try:
        return parse_path(data)
    except InvalidValueError as error:
        scope.source.warn(f"The end of {scope} was not imported. {error}")

    def fails(end: int) -> bool:
        try:
            parse_path(data[:end])
        except InvalidValueError:
            return True
        return False

    ends = [0, *(match.start() for match in re.finditer("[A-DF-Za-df-z]", data))]
    return parse_path(data[: ends[bisect_left(ends, True, key=fails) - 1]])


def subpaths(path: Path) -> list[list[Curve]]:
    found: list[list[Curve]] = []
    here = start = 0j
    for verb, *numbers in path.commands:
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)] or [start]
        if verb == "M":
            start = points[0]
            found.append([])
        elif verb == "Q":
            found[-1].append((here, (here + 2 * points[0]) / 3, (points[1] + 2 * points[0]) / 3, points[1]))
        elif verb != "Z" or here != start:
            found[-1].append((here, *points))
        here = points[-1]
    return [curves for curves in found if curves]


def distances(curve: Curve) -> list[float]:
    """From the start to evenly spaced values of its parameter."""
    points = curve if len(curve) == 2 else [point_at(curve, step / _SAMPLES) for step in range(_SAMPLES + 1)]
    return [0, *accumulate(abs(b - a) for a, b in pairwise(points))]


def _between(curve: Curve, marks: list[float], *ends: float) -> Curve:
    def parameter(distance: float) -> float:
        step = min(max(bisect_left(marks, distance), 1), len(marks) - 1)
        share = (distance - marks[step - 1]) / (marks[step] - marks[step - 1] or 1)
        return (step - 1 + share) / (len(marks) - 1)

    return piece(curve, *map(parameter, ends))


class Track:
    """Distances along a path. Jumps between its subpaths have no length."""

    def __init__(self, path: Path | list[Curve]) -> None:
        curves = [curve for each in subpaths(path) for curve in each] if isinstance(path, Path) else path
        self._curves = [curve for curve in curves if _direction(curve)]
        self._marks = [distances(curve) for curve in self._curves]
        self._starts = [0, *accumulate(each[-1] for each in self._marks)]
        self.length: float = self._starts[-1]

    def between(self, start: float, end: float) -> list[Curve]:
        starts, marks = self._starts, self._marks
        return [
            _between(self._curves[at], marks[at], max(start - starts[at], 0), min(end - starts[at], marks[at][-1]))
            for at in range(max(bisect_left(starts, start) - 1, 0), min(bisect_left(starts, end), len(marks)))
            if min(end, starts[at + 1]) > max(start, starts[at])
        ]

    def at(self, distance: float) -> tuple[complex, complex]:
        """The point and the direction there."""
        step = self.length * 1e-6
        curve = self.between(distance - step, distance + step)[0]
        return curve[0], _direction(curve)


def dashed(path: Path, pattern: Sequence[float], offset: float, *, dots: bool) -> Path:
    """Each dash as a subpath of its own. `pattern` has an even length. With `dots`, dashes of no length count."""
    commands: list[Command] = []
    for curves in subpaths(path):
        track, position = Track(curves), -(offset % sum(pattern))
        dashes: list[list[Curve]] = []
        for dash, gap in cycle(zip(pattern[::2], pattern[1::2], strict=True)):
            if position >= track.length:
                break
            if (dash or dots) and (pieces := track.between(position, position + max(dash, _DOT))):
                dashes.append(pieces)
            position += dash + gap
        if dashes[1:] and abs(dashes[-1][-1][-1] - dashes[0][0][0]) < _DOT:
            dashes[0] = dashes.pop() + dashes[0]
        commands += [command for pieces in dashes for command in _commands(pieces)]
    return Path(tuple(commands))


def kept_open(path: Path, gap: float) -> Path:
    """A network would close a subpath that returns to its start. With a corner there, it stops `gap` short."""
    starts = [at for at, command in enumerate(path.commands) if command[0] == "M"]
    commands: list[Command] = []
    for start, end in pairwise([*starts, len(path.commands)]):
        own = list(path.commands[start:end])
        if own[2:] and own[-1][0] != "Z" and abs(complex(*own[-1][-2:]) - complex(*own[0][1:])) < gap:
            curves = [curve for each in subpaths(Path(tuple(own))) for curve in each if _direction(curve)]
            if curves and abs((back := _direction(curves[-1][::-1])) + _direction(curves[0])) > _SMOOTH:
                stop = curves[-1][-1] + 2 * gap * back
                own[-1] = (*own[-1][:-2], stop.real, stop.imag)
        commands += own
    return path._replace(commands=tuple(commands))


def _commands(curves: list[Curve]) -> list[Command]:
    return [_command("M", curves[0][:1]), *(_command("C" if len(each) == 4 else "L", each[1:]) for each in curves)]


def _command(verb: str, points: Curve) -> Command:
    return (verb, *(part for point in points for part in (point.real, point.imag)))


def vertices(path: Path) -> Iterator[tuple[complex, float]]:
    """Each with the path's direction there, in radians."""
    for curves in subpaths(path):
        leaving = [_direction(curve) for curve in curves]
        arriving = [-_direction(curve[::-1]) for curve in curves]
        closed = curves[0][0] == curves[-1][-1]
        points = [curves[0][0], *(curve[-1] for curve in curves)]
        before, after = [arriving[-1] * closed, *arriving], [*leaving, leaving[0] * closed]
        yield from ((point, cmath.phase(a + b)) for point, a, b in zip(points, before, after, strict=True))


def _direction(curve: Curve) -> complex:
    return next((step / abs(step) for point in curve if (step := point - curve[0])), 0j)
