"""Rewrites shadows, background blurs and linear blend modes as layers that every SVG viewer draws."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from opencore.geometry import Box, Path, intersection, invert, rectangle, transform_box, translation
from opencore.scene import (
    BLUR_REACH,
    RGBA,
    BackdropBlur,
    Glyphs,
    Gradient,
    Item,
    Layer,
    Mask,
    Paint,
    Pattern,
    Shadow,
    Shape,
    Solid,
    grown,
    reach,
)

_BLACK: RGBA = (0, 0, 0, 1)
_WHITE: RGBA = (1, 1, 1, 1)
_CLEAR: RGBA = (0, 0, 0, 0)
_STRIPS_PER_BAND = 4
_TWO_PASSES = {"LINEAR_DODGE": (_BLACK, "COLOR_DODGE", "SCREEN"), "LINEAR_BURN": (_WHITE, "COLOR_BURN", "MULTIPLY")}
"""SVG has neither, but two of its modes in turn give the same: screen(b / (1 - s), s) is b + s.

The colour is the one that changes nothing in either pass.
"""


class Frosted(Layer):
    """A blurred copy of a backdrop. It stays opaque up to the backdrop's edge, to hide the sharp original."""


class _Ground(NamedTuple):
    """What is drawn so far in a layer, and in those that show through it."""

    drawn: list[Item]
    layer: Layer | None = None
    outer: _Ground | None = None

    def within(self, area: Box) -> tuple[Item, ...]:
        own = _culled(self.drawn, area)
        if self.layer is None or self.outer is None:
            return own
        further = self.outer.within(transform_box(self.layer.matrix, area))
        bounds = reach(further)
        return (Layer(further, bounds, invert(self.layer.matrix)), *own) if bounds else own


def filled(box: Box, paint: Paint) -> Shape:
    return Shape(rectangle(*box[2:]).transformed(translation(*box[:2])), (paint,), box)


def lowered(items: Iterable[Item]) -> tuple[Item, ...]:
    """Only shapes, glyphs and layers are left."""
    return _lowered(items, _Ground([]), {})


def _lowered(items: Iterable[Item], ground: _Ground, blurred: dict[int, float]) -> tuple[Item, ...]:
    result: list[Item] = []
    for item in (part for whole in items for part in _by_paint(whole)):
        if isinstance(item, Layer):
            inside = _Ground([]) if item.isolates and not item.on_backdrop else _Ground([], item, ground)
            mask = item.mask and item.mask._replace(items=lowered(item.mask.items))
            result.append(item._replace(items=_lowered(_strips(item) or item.items, inside, blurred), mask=mask))
        elif isinstance(item, Shadow):
            result.append(_inner_shadow(item) if item.inner else _drop_shadow(item))
        elif isinstance(item, BackdropBlur):  # The steps of a progressive one share their path, and add up.
            sigma = blurred[id(item.path)] = math.hypot(item.sigma, blurred.get(id(item.path), 0))
            area = grown(item.bounds, BLUR_REACH * sigma)
            copy = Frosted(lowered(ground.within(area)), area, blur=sigma)
            result.append(Layer((copy,), item.bounds, clip=item.path, opacity=item.opacity))
        else:
            result.append(item)
        if isinstance(last := result[-1], Layer) and last.blend in _TWO_PASSES:
            result[-1:] = _in_two_passes(last, ground)
        ground.drawn.append(item)
    return tuple(result)


def _by_paint(item: Item) -> list[Item]:
    """A paint that needs two passes becomes a layer."""
    if not isinstance(item, Shape | Glyphs) or all(paint.blend not in _TWO_PASSES for paint in item.paints):
        return [item]
    return [
        Layer((item._replace(paints=(paint._replace(blend="NORMAL"),)),), item.bounds, blend=paint.blend)
        for paint in item.paints
    ]


def _in_two_passes(layer: Layer, ground: _Ground) -> list[Item]:
    """Where nothing lies under it, the layer is drawn as it is."""
    neutral, *modes = _TWO_PASSES[layer.blend]
    plain, area = layer._replace(blend="NORMAL", isolated=True), transform_box(layer.matrix, layer.bounds)
    under = _inked(ground.within(area), _BLACK)
    if not under:
        return [plain]
    flat = (filled(grown(area, 1), Solid(neutral)), plain)
    return [
        Layer((plain,), area, mask=_without(under, area)),
        *(Layer(flat, area, mask=Mask(under), blend=mode) for mode in modes),
    ]


def _culled(items: Iterable[Item], area: Box) -> tuple[Item, ...]:
    """Earlier background blurs are left out, or each would double the drawing."""
    kept: list[Item] = []
    for item in items:
        if isinstance(item, Layer):
            inside = transform_box(invert(item.matrix), area)
            if intersection(item.bounds, inside) and (
                rest := _culled(item.items, grown(inside, BLUR_REACH * item.blur))
            ):
                kept.append(item._replace(items=rest))
        elif not isinstance(item, BackdropBlur) and intersection(item.bounds, area):
            kept.append(item)
    return tuple(kept)


def _inked(items: Iterable[Item], color: RGBA) -> tuple[Item, ...]:
    """The items' alpha in one colour, without their shadows."""

    def ink(paint: Paint) -> Paint:
        if isinstance(paint, Solid):
            return Solid((*color[:3], paint.color[3]))
        if isinstance(paint, Gradient):
            if all(stop[3] == 1 for _, stop in paint.stops):
                return Solid(color)
            return paint._replace(stops=tuple((at, (*color[:3], stop[3])) for at, stop in paint.stops), blend="NORMAL")
        if isinstance(paint, Pattern):
            return paint._replace(items=_inked(paint.items, color), blend="NORMAL")
        rows = [part for channel in color[:3] for part in (0, 0, 0, 0, channel)]
        return paint._replace(color_matrix=(*rows, 0, 0, 0, 1, 0), tone_curve=None, blend="NORMAL")

    inked: list[Item] = []
    for item in items:
        if isinstance(item, Layer):
            mask = item.mask and item.mask._replace(items=lowered(item.mask.items))
            inked.append(item._replace(items=_inked(item.items, color), mask=mask, blend="NORMAL", id=""))
        elif isinstance(item, Glyphs) and item.run.face.color:
            inked.append(Layer((filled(item.bounds, Solid(color)),), item.bounds, mask=Mask((item,))))
        elif isinstance(item, Shape | Glyphs):
            inked.append(item._replace(paints=tuple(map(ink, item.paints))))
    return tuple(inked)


def _cast(shadow: Shadow, color: RGBA) -> Layer:
    bounds = grown(reach(shadow.caster) or shadow.bounds, BLUR_REACH * shadow.sigma)
    return Layer(_inked(shadow.caster, color), bounds, translation(*shadow.offset), blur=shadow.sigma)


def _without(items: Sequence[Item], area: Box) -> Mask:
    return Mask((filled(grown(area, 2), Solid(_WHITE)), *items), luminance=True)


def _drop_shadow(shadow: Shadow) -> Layer:
    mask = _without(_inked(shadow.body, _BLACK), shadow.bounds) if shadow.body else None
    cast = _cast(shadow, (*shadow.color[:3], 1))
    return Layer((cast,), shadow.bounds, mask=mask, opacity=shadow.color[3], blend=shadow.blend)


def _inner_shadow(shadow: Shadow) -> Layer:
    body, uncovered = _inked(shadow.body, _BLACK), _without([_cast(shadow, _BLACK)], shadow.bounds)
    if path := _one_path(body):
        shade = Shape(path, (Solid(shadow.color),), shadow.bounds)
        return Layer((shade,), shadow.bounds, mask=uncovered, blend=shadow.blend)
    everywhere = Layer((filled(grown(shadow.bounds, 1), Solid(shadow.color)),), shadow.bounds, mask=uncovered)
    return Layer((everywhere,), shadow.bounds, mask=Mask(body), blend=shadow.blend)


def _one_path(items: Sequence[Item]) -> Path | None:
    return (
        items[0].path
        if len(items) == 1 and isinstance(items[0], Shape) and items[0].paints == (Solid(_BLACK),)
        else None
    )


def _strips(layer: Layer) -> list[Item] | None:
    """A progressive blur arrives as a sum of faded bands. Few viewers can add, so it becomes strips that only touch."""
    bands: list[tuple[float, Layer]] = []
    for band in layer.items if layer.isolated else ():
        match band:
            case Layer(
                items=(Layer(id="") as even,),
                mask=Mask(items=(Shape(paints=(Gradient() as fade,)) as area,)),
                blend="LINEAR_DODGE",
                id="",
            ):
                bands.append((max(fade.stops, key=lambda stop: stop[1][3])[0], even))
            case _:
                return None
    strips: list[Item] = []
    for (start, first), (end, last) in pairwise(bands):
        for step in range(_STRIPS_PER_BAND):
            near, far = (start + (end - start) * (step + side) / _STRIPS_PER_BAND for side in (0, 1))
            before = [(0.0, _CLEAR), (near, _CLEAR)] if near > 0 else []
            after = [(far, _CLEAR), (1.0, _CLEAR)] if far < 1 - 1e-9 else []
            window = fade._replace(stops=(*before, (near, _BLACK), (far, _BLACK), *after))
            share = (step + 0.5) / _STRIPS_PER_BAND if near > 0 else 0
            strip = first._replace(blur=first.blur + (last.blur - first.blur) * share)
            strips.append(Layer((strip,), layer.bounds, mask=Mask((area._replace(paints=(window,)),))))
    return strips
