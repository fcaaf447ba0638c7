"""Shadows and blurs, reduced to what casts them and where they fall."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from opencore.document import CORNERS, SIDES, Document, Props, Record, value_of
from opencore.document.node_types import BOXES
from opencore.document.structures import EFFECT_TYPES
from opencore.geometry import Box, Matrix, Path, apply, ellipse, invert, rectangle, translation
from opencore.outline import fill_regions
from opencore.scene.bounds import BLUR_REACH, RADIUS_PER_SIGMA, contains, grown, moved, reach, shape
from opencore.scene.model import Glyphs, ImagePaint, Item, Layer, Paint, Pattern, Shadow, Shape, Solid
from opencore.scene.paints import blend_of, family_of, rgba

OPAQUE: tuple[Paint, ...] = (Solid((0, 0, 0, 1)),)
SPREADING = BOXES | {"ELLIPSE"}
_OUTSIDE_SHARE = {"INSIDE": 0, "CENTER": 0.5, "OUTSIDE": 1}


def shown_effects(values: Props) -> list[Props]:
    return [effect for effect in values["effects"] if effect["visible"] and family_of(effect, EFFECT_TYPES)]


def effect_reach(effects: Iterable[Props]) -> float:
    """How far from its source an effect can change a pixel."""
    total = 0.0
    for effect in effects:
        offset = effect.get("offset", {"x": 0, "y": 0})
        radius = max(effect.get("radius", 0), effect.get("startRadius", 0))
        total += (
            BLUR_REACH * radius / RADIUS_PER_SIGMA + abs(effect.get("spread", 0)) + abs(offset["x"]) + abs(offset["y"])
        )
    return total


def silhouette(items: Iterable[Item]) -> tuple[Item, ...]:
    """The items at full opacity and without shadows, as Figma takes them to cast one. Images keep their alpha."""
    solid: list[Item] = []
    for item in items:
        if type(item) is Layer:
            if not item.on_backdrop and (inside := silhouette(item.items)):
                solid.append(item._replace(items=inside, opacity=1, blend="NORMAL", isolated=False, id="", name=""))
        elif isinstance(item, Shape | Glyphs):
            pictures = (each for each in item.paints if isinstance(each, ImagePaint | Pattern))
            images = [each._replace(opacity=1, blend="NORMAL") for each in pictures]
            solid.append(item._replace(paints=tuple(images) if len(images) == len(item.paints) else OPAQUE))
    return tuple(solid)


def sticking_out(children: Iterable[Item], values: Props, box: Box) -> list[Item]:
    """The children that may reach beyond a frame's outline. The others add nothing to its shadow."""
    inside = grown((0, 0, *box[2:]), -max(value_of(values, corner) for corner in CORNERS) / 2)
    return [item for item in children if not contains(inside, reach((item,)) or inside)]


def spread_shape(type: str, values: Props, box: Box, spread: float, *, with_stroke: bool) -> tuple[Item, ...]:
    """A rectangle's or an ellipse's outline, grown on every side. Square corners stay square."""
    share = _OUTSIDE_SHARE[value_of(values, "strokeAlign")] if with_stroke else 0
    top, right, bottom, left = (spread + share * value_of(values, side) for side in SIDES)
    width, height = box[2] + left + right, box[3] + top + bottom
    if min(width, height) <= 0:
        return ()
    if type == "ELLIPSE":
        arc = value_of(values, "arcData")
        path = ellipse(width, height, arc["startingAngle"], arc["endingAngle"], arc["innerRadius"], 0, 0)
    else:
        growth = min(top, right, bottom, left)
        a, b, c, d = (max(radius + growth, 0) if (radius := value_of(values, corner)) else 0 for corner in CORNERS)
        path = rectangle(width, height, (a, b, c, d), value_of(values, "cornerSmoothing"))
    return tuple(shape(path.transformed(translation(-left, -top)), OPAQUE))


def is_opaque(items: Iterable[Item]) -> bool:
    """Whether these are shapes through which nothing shows."""
    return all(
        type(item) is Shape
        and any(type(paint) is Solid and paint.color[3] == 1 and paint.blend == "NORMAL" for paint in item.paints)
        for item in items
    )


def outline_of(document: Document, record: Record) -> Path:
    paths = [region.path for region in fill_regions(document, record)]
    if len(paths) == 1:
        return paths[0]
    return Path(tuple(command for path in paths for command in path.commands), any(path.even_odd for path in paths))


def shadow(effect: Props, caster: Sequence[Item], body: Sequence[Item], to_page: Matrix) -> list[Item]:
    """The offset holds on the page: a shadow does not turn with its node."""
    offset = apply(invert((*to_page[:4], 0, 0)), effect["offset"]["x"], effect["offset"]["y"])
    inner, sigma = effect["type"] == "INNER_SHADOW", effect["radius"] / RADIUS_PER_SIGMA
    bounds = reach(body if inner else caster)
    if bounds is None:
        return []
    if not inner:
        bounds = grown(moved(bounds, offset), BLUR_REACH * sigma)
        body = () if effect.get("showShadowBehindNode") else body
    return [Shadow(inner, tuple(caster), tuple(body), rgba(effect["color"]), offset, sigma, bounds, blend_of(effect))]
