"""Finds the layers under the pointer, and those in a dragged box."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from opencore.document import Document, Props, Record, value_of
from opencore.document.node_types import CANVASES, FRAMES, SECTIONS, SHAPES
from opencore.geometry import Box, Path, apply, intersection, invert, transform_box
from opencore.outline import fill_regions, stroke_outline

_OUTLINED = SHAPES | {"BOOLEAN_OPERATION"}
_CURVE_STEPS = 8


def layers_at(document: Document, parent: Record, x: float, y: float, slack: float) -> list[Record]:
    """The frontmost layer at a point of `parent`, after its ancestors below `parent`. `slack` forgives a near miss."""
    for record in _front_to_back(document, parent):
        matrix = document.transform(record)
        if abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) < 1e-12:
            continue
        u, v = apply(invert(matrix), x, y)
        values, (width, height) = document.values(record), document.box(record)[2:]
        margin = slack + (value_of(values, "strokeWeight") if values.get("strokes") else 0)
        near = -margin <= u <= width + margin and -margin <= v <= height + margin
        inside = 0 <= u <= width and 0 <= v <= height
        open_here = record.type not in _OUTLINED and (inside or not values.get("clipsContent"))
        if open_here and (found := layers_at(document, record, u, v, slack)):
            return [record, *found]
        if near and _paints_at(document, record, complex(u, v), slack, inside):
            return [record]
    return []


def layers_in(document: Document, parent: Record, box: Box) -> list[Record]:
    """As in Figma: a box takes what it touches, but of a top-level frame that it only crosses, the children."""
    found = []
    for record in _front_to_back(document, parent):
        bounds = transform_box(document.absolute_transform(record), (0, 0, *document.box(record)[2:]))
        bounds = (*bounds[:2], max(bounds[2], 0.01), max(bounds[3], 0.01))
        if common := intersection(bounds, box):
            whole = common[2] * common[3] >= bounds[2] * bounds[3] * 0.999
            found += layers_in(document, record, box) if is_board(record) and not whole else [record]
    return found


def is_board(record: Record) -> bool:
    """A section, or a frame on the page or in a section: it has a title, and a click goes through to its children."""
    on_top = record.parent is not None and record.parent.type in CANVASES
    return on_top and record.type in ("FRAME", *SECTIONS, "COMPONENT_SET")


def _front_to_back(document: Document, parent: Record) -> Iterator[Record]:
    around = document.values(parent)
    if around.get("sectionContentsHidden"):
        return
    first_on_top = around.get("itemReverseZIndex") and around.get("layoutMode", "NONE") != "NONE"
    for record in document.children(parent)[:: 1 if first_on_top else -1]:
        values = document.values(record)
        if value_of(values, "visible") and not values.get("locked"):
            yield record


def _paints_at(document: Document, record: Record, point: complex, slack: float, inside: bool) -> bool:
    values = document.values(record)
    if record.type == "TEXT" or is_board(record):
        return inside
    if record.type in FRAMES:
        return inside and (_shows(values.get("fills")) or _shows(values.get("strokes")))
    if record.type not in _OUTLINED:
        return inside and _shows(values.get("fills"))
    areas = [each.path for each in fill_regions(document, record) if _shows(each.paints or values.get("fills"))]
    areas += [stroke_outline(document, record)] if _shows(values.get("strokes")) else []
    return any(_covers(path, point, slack) for path in areas)


def _shows(paints: list[Props] | None) -> bool:
    return any(paint.get("visible", True) for paint in paints or ())


def _covers(path: Path, point: complex, slack: float) -> bool:
    winding = 0
    for ring in _rings(path):
        for start, end in pairwise(each - point for each in [*ring, ring[0]]):
            edge = end - start
            along = min(1, max(0, -(start * edge.conjugate()).real / (abs(edge) ** 2 or 1)))
            if abs(start + along * edge) <= slack:
                return True
            if (start.imag <= 0) != (end.imag <= 0) and start.real - start.imag * edge.real / edge.imag > 0:
                winding += 1 if edge.imag > 0 else -1
    return bool(winding % 2 if path.even_odd else winding)


def _rings(path: Path) -> list[list[complex]]:
    rings: list[list[complex]] = []
    for verb, *numbers in path.commands:
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if verb == "M":
            rings.append(points)
        elif len(points) > 1:
            curve = [rings[-1][-1], *points]
            rings[-1] += (_point_on(curve, step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1))
        else:
            rings[-1] += points
    return rings


def _point_on(curve: list[complex], t: float) -> complex:
    while len(curve) > 1:
        curve = [start + t * (end - start) for start, end in pairwise(curve)]
    return curve[0]
