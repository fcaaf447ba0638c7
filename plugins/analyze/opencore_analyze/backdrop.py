"""The colours that a text can have against what lies behind it, worked out without drawing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from opencore.document import CORNERS, Props, node_types
from opencore.document.node_types import SECTIONS
from opencore.geometry import Box, invert, transform_box
from opencore_analyze.colors import RGB, mixed, rgb
from opencore_analyze.inspection import Inspection
from opencore_analyze.survey import Placed, shown

_PLAIN_BLENDS = ("NORMAL", "PASS_THROUGH")
_RECTANGULAR = node_types.BOXES | SECTIONS
_MOST_CASES = 64


class Ground(NamedTuple):
    """A layer behind a text."""

    layer: Placed
    fills_area: bool
    around: Placed
    """The innermost layer that holds both it and the text."""

    @property
    def hides_the_rest(self) -> bool:
        if not self.fills_area or not any(map(_is_opaque, shown(self.layer.values.get("fills", ())))):
            return False
        return all(each["opacity"] == 1 and each["blendMode"] in _PLAIN_BLENDS for each in self.layer.lineage())


class Backdrop(NamedTuple):
    grounds: list[Ground]
    """Front to back, down to the first that hides the rest."""
    canvas: RGB | None
    """The page's colour, where it shows through."""


def backdrop_of(inspection: Inspection, text: Placed, area: Box) -> Backdrop:
    """`area` is on the page. The backdrop of a main component's text ends with the component."""
    if text.id not in inspection.backdrops:
        inspection.backdrops[text.id] = _backdrop(inspection, text, area)
    return inspection.backdrops[text.id]


def _backdrop(inspection: Inspection, text: Placed, area: Box) -> Backdrop:
    grounds = []
    for ground in _behind(inspection, text, area):
        grounds.append(ground)
        if ground.hides_the_rest:
            return Backdrop(grounds, None)
    page = [*text.lineage()][-1].parent
    assert page is not None
    canvas: RGB = (1, 1, 1)
    for paint in shown(page["backgrounds"]):
        if paint["type"] == "SOLID":
            canvas = mixed(canvas, rgb(paint["color"]), paint.get("opacity", 1))
    return Backdrop(grounds, canvas)


def _behind(inspection: Inspection, text: Placed, area: Box) -> Iterator[Ground]:
    for layer in text.lineage():
        parent = layer.parent
        assert parent is not None
        if layer.type == "COMPONENT":
            return
        for sibling in inspection.children_at(parent, area, layer):
            yield from _within(inspection, sibling, area, parent, True)
        if shown(parent.values.get("fills", ())):
            yield Ground(parent, _fills(parent, area), parent)


def _within(inspection: Inspection, layer: Placed, area: Box, around: Placed, whole: bool) -> Iterator[Ground]:
    children = list(inspection.children_at(layer, area))
    masked = any(child.values.get("isMask") for child in children)
    for child in children:
        uncut = whole and not masked and (not layer.clips or _fills(layer, area))
        yield from _within(inspection, child, area, around, uncut)
    if layer.painted or layer.values.get("isMask"):
        yield Ground(layer, whole and not layer.values.get("isMask") and _fills(layer, area), around)


def _fills(layer: Placed, area: Box) -> bool:
    """Whether the layer's shape is sure to hold all of `area`."""
    x, y, width, height = transform_box(invert(layer.matrix), area)
    half_width, half_height = layer.box[2] / 2, layer.box[3] / 2
    across = max(half_width - x, x + width - half_width)
    down = max(half_height - y, y + height - half_height)
    if across > half_width + 0.5 or down > half_height + 0.5:
        return False
    if layer.type == "ELLIPSE" and "arcData" not in layer.values:
        return (across * half_height) ** 2 + (down * half_width) ** 2 <= (half_width * half_height) ** 2
    if layer.type not in _RECTANGULAR:
        return False
    radius = min(max(layer[corner] for corner in CORNERS), half_width, half_height)
    into_corner = (max(0, across - half_width + radius), max(0, down - half_height + radius))
    return bool(into_corner[0] ** 2 + into_corner[1] ** 2 <= (radius + 1) ** 2)


def _is_opaque(paint: Props) -> bool:
    colors = _colors(paint)
    return colors is not None and all(alpha == 1 for _, alpha in colors)


def _colors(paint: Props) -> list[tuple[RGB, float]] | None:
    """The extremes of a paint, each with its alpha. None where only drawing tells."""
    opacity = paint.get("opacity", 1)
    if paint.get("blendMode", "NORMAL") not in _PLAIN_BLENDS:
        return None
    if paint["type"] == "SOLID":
        return [(rgb(paint["color"]), opacity)]
    stops = paint.get("gradientStops", ())
    return [(rgb(stop["color"]), stop["color"].get("a", 1) * opacity) for stop in stops] or None


def color_pairs(text: Placed, fills: list[Props], backdrop: Backdrop) -> set[tuple[RGB, RGB]] | None:
    """Each (text, ground) pair of extremes that may occur. None where only drawing tells."""
    lineage = [*text.lineage()]
    if any(_is_special(each) for ground in backdrop.grounds for each in ground.layer.lineage()):
        return None
    if any(each["blendMode"] not in _PLAIN_BLENDS for each in lineage):
        return None
    pending = list(backdrop.grounds)
    # A case is the colour so far, and what it was when each translucent ancestor began.
    cases: set[tuple[RGB, ...]] | None = {(backdrop.canvas or (1, 1, 1),)}
    fading = []
    for layer in (lineage[-1].parent, *reversed(lineage)):
        assert layer is not None
        if cases and layer["opacity"] < 1:
            cases = {(*case, case[-1]) for case in cases}
            fading.append(layer["opacity"])
        while cases and pending and pending[-1].around is layer:
            cases = _with_ground(cases, pending.pop())
    pairs = set()
    for case in cases or ():
        inks = _painted({case[-1]}, fills, 1)
        if inks is None:
            return None
        for ink in inks:
            ground = case[-1]
            for before, opacity in zip(case[-2::-1], reversed(fading), strict=True):
                ink, ground = mixed(before, ink, opacity), mixed(before, ground, opacity)
            pairs.add((ink, ground))
    return pairs or None


def _is_special(layer: Placed) -> bool:
    return bool(layer["isMask"] or layer["blendMode"] not in _PLAIN_BLENDS or blurred(layer))


def blurred(layer: Placed) -> bool:
    return any(each["type"] == "LAYER_BLUR" and each.get("radius") for each in shown(layer["effects"]))


def _with_ground(cases: set[tuple[RGB, ...]], ground: Ground) -> set[tuple[RGB, ...]] | None:
    layer = ground.layer
    if layer.type == "TEXT":
        return cases
    opacity = 1.0
    for each in layer.lineage():
        if each is ground.around:
            break
        opacity *= each["opacity"]
    result = set() if ground.fills_area else set(cases)
    # The stroke of a box runs along its edge, but that of another shape may be all of the shape.
    for name in ("fills",) if layer.type in _RECTANGULAR else ("fills", "strokes"):
        for case in cases if name == "fills" or shown(layer[name]) else ():
            colors = _painted({case[-1]}, layer[name], opacity)
            if colors is None:
                return None
            result |= {(*case[:-1], color) for color in colors}
    return result if len(result) <= _MOST_CASES else None


def _painted(under: set[RGB], paints: list[Props], opacity: float) -> set[RGB] | None:
    for paint in shown(paints):
        colors = _colors(paint)
        if colors is None or len(under) * len(colors) > _MOST_CASES:
            return None
        under = {
            color if alpha * opacity == 1 else mixed(each, color, alpha * opacity)
            for each in under
            for color, alpha in colors
        }
    return under
