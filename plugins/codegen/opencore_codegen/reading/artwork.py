"""Layers that CSS cannot draw, as pictures in their own coordinates; and masks as clipping paths."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import ceil, floor, tau
from typing import NamedTuple

from opencore import scene
from opencore.document import Record
from opencore.document.node_types import FRAMES, SECTIONS
from opencore.geometry import IDENTITY, Box, Matrix, Path, invert, multiply, rectangle, transform_box, union
from opencore.protocols import PATHS
from opencore_codegen.css.layer import DRAWN, CssLayer
from opencore_codegen.css.paints import fits_css, is_flat
from opencore_codegen.reading import tints
from opencore_codegen.spelling import css_string

_THICKEST_RULE = 2
_UNDRAWN = frozenset(
    {"x", "y", "name", "visible", "foreign", "pluginData", "constraints", "constraintBase", "reactions"}
    | {"componentId", "overridesByPath", "propertyValues", "storedBoxes", "storedValues"}
)
"""What these do to a drawing shows in the boxes and values of its layers."""
_LARGEST_ICON = 32
_RASTER_SCALE = 2
_RASTER_EDGE = 4096
_SLACK = 0.05


class Picture(NamedTuple):
    data: bytes
    extension: str
    bounds: Box
    """In the layer's coordinates."""
    tint: str = ""
    """A CSS colour. The picture is then only the shape to fill with it."""


class _Makeup(NamedTuple):
    vectors: bool
    """Whether anything in it needs a picture."""
    content: bool
    """Whether it holds what should stay code: text, photos, auto-layout."""
    text: bool


class Artwork:
    """Decides which layers are one picture."""

    def __init__(self, stands_alone: Callable[[CssLayer], bool]) -> None:
        """A layer that `stands_alone`, such as a control, is never a part of its parent's picture."""
        self._stands_alone = stands_alone
        self._makeups: dict[Record, _Makeup] = {}

    def is_picture(self, layer: CssLayer) -> bool:
        makeup = self._makeup(layer)
        return makeup.vectors and not makeup.content

    def _makeup(self, layer: CssLayer) -> _Makeup:
        if layer.record not in self._makeups:
            self._makeups[layer.record] = self._examine(layer)
        return self._makeups[layer.record]

    def _examine(self, layer: CssLayer) -> _Makeup:
        if layer.type == "TEXT":
            return _Makeup(False, True, True)
        children = [] if layer.type in DRAWN else layer.children
        if not children:
            drawn = _needs_drawing(layer)
            return _Makeup(drawn, not drawn and _has_photo(layer), False)
        inside = [self._makeup(child) for child in children]
        text = any(each.text for each in inside)
        if not text and any(child["isMask"] and not is_hard_mask(child) for child in children):
            return _Makeup(True, False, False)
        arranges = layer["layoutMode"] != "NONE" and (len(children) > 1 or bool(layer.shown("fills")))
        is_panel = bool(layer.shown("fills")) and any(child.type in FRAMES for child in children)
        content = arranges or is_panel or _has_photo(layer) or layer.type in ("COMPONENT_SET", *SECTIONS)
        content = content or layer.type == "SLOT" or any(map(self._is_separate, children))
        vectors = any(each.vectors for each in inside) or _is_icon(layer)
        return _Makeup(vectors, content or any(each.content for each in inside), text)

    def _is_separate(self, layer: CssLayer) -> bool:
        return "visible" in layer["propertyReferences"] or layer.type == "SLOT" or self._stands_alone(layer)


def _is_icon(layer: CssLayer) -> bool:
    """Even one that is all boxes and lines."""
    is_bare = layer["layoutMode"] == "NONE" and not layer.shown("fills") and not layer.shown("strokes")
    return is_bare and len(layer.children) > 1 and max(layer.width, layer.height) <= _LARGEST_ICON


def _has_photo(layer: CssLayer) -> bool:
    return any(paint["type"] == "IMAGE" for paint in layer.shown("fills"))


def _needs_drawing(layer: CssLayer) -> bool:
    if layer.divider:
        return False
    if layer.type in DRAWN or "network" in layer.values or not is_flat(layer.shown("strokes")):
        return True
    if layer.type == "LINE":
        return bool(layer["strokeCap"] != "NONE" or layer["dashPattern"] or layer["strokeWeight"] > _THICKEST_RULE)
    arc = layer["arcData"]
    partial = arc["innerRadius"] or abs(abs(arc["endingAngle"] - arc["startingAngle"]) - tau) > 1e-3
    return bool(partial) or not fits_css(layer)


def is_hard_mask(mask: CssLayer) -> bool:
    """Whether its outline says all: each point either shows or does not."""
    opaque = all(paint["type"] == "SOLID" and paint["opacity"] == 1 for paint in mask.shown("fills"))
    solid = opaque and mask["opacity"] == 1 and not mask.shown("effects")
    return bool(mask["maskType"] == "VECTOR" or (mask["maskType"] == "ALPHA" and solid))


def _drawing(layer: CssLayer) -> tuple[scene.Scene, scene.Layer | None]:
    """The node's scene, and its own layer in it, freed from its place so that equal icons give equal files."""
    whole = scene.build_scene(layer.document, [layer.record])
    items = whole.items
    while items and isinstance(items[-1], scene.Layer):
        if items[-1].id == layer.record.id:
            return whole, items[-1]._replace(matrix=IDENTITY, blend="NORMAL")
        items = items[-1].items
    return whole, None


def looks_alike(layer: CssLayer, other: CssLayer, *, is_top: bool = True) -> bool:
    """Whether the two draw the same in their own coordinates. It may say no where they do."""
    if layer.type != other.type or len(layer.children) != len(other.children):
        return False
    if not is_top and (layer.matrix, layer.width, layer.height, layer["visible"]) != (
        other.matrix,
        other.width,
        other.height,
        other["visible"],
    ):
        return False
    names = (layer.values.keys() | other.values.keys()) - _UNDRAWN
    return all(layer.values.get(name) == other.values.get(name) for name in names) and all(
        looks_alike(*pair, is_top=False) for pair in zip(layer.children, other.children, strict=True)
    )


def pictures(layer: CssLayer, *, tinted: bool) -> list[Picture]:
    """Back to front. Colours that follow variables are each a shape. `tinted` asks for one, if one will do."""
    whole, own = _drawing(layer)
    if own is None:
        return []
    bounds = _bounds(layer, whole, own)
    shapes = tints.shapes(layer, own, always=tinted)
    return [_draw(layer, whole, shape, bounds)._replace(tint=tint) for shape, tint in shapes or [(own, "")]]


def _bounds(layer: CssLayer, whole: scene.Scene, own: scene.Layer) -> Box:
    to_page, box = layer.document.absolute_transform(layer.record), (0, 0, layer.width, layer.height)
    upright = abs(to_page[0] * to_page[1]) < 1e-6
    x, y, width, height = union((box, transform_box(invert(to_page), whole.bounds) if upright else own.bounds)) or box
    if max(-x, -y, width - layer.width, height - layer.height) < _SLACK and min(box[2:]) >= 1:
        return box
    left, top = floor(x + _SLACK), floor(y + _SLACK)
    size = (max(1, ceil(x + width - left - _SLACK)), max(1, ceil(y + height - top - _SLACK)))
    return (left, top, *size)


def fill_picture(layer: CssLayer) -> Picture | None:
    """Only the fills of a frame, from edge to edge."""
    whole, own = _drawing(layer)
    box = (0, 0, layer.width, layer.height)
    for item in own.items if own else ():
        if isinstance(item, scene.Shape) and not all(isinstance(paint, scene.Solid) for paint in item.paints):
            area = rectangle(layer.width, layer.height, (0, 0, 0, 0), 0)
            return _draw(layer, whole, scene.Layer((scene.Shape(area, item.paints, box),), box), box)
    return None


def _draw(layer: CssLayer, whole: scene.Scene, own: scene.Layer, bounds: Box) -> Picture:
    local = replace(whole, items=(own,), bounds=bounds, subjects=(scene.Subject((own,), bounds),))
    paints = (paint for item, _ in _leaves([own], IDENTITY) for paint in item.paints)
    if not any(isinstance(paint, scene.ImagePaint) for paint in paints):
        return Picture(layer.figma.draw(local, "SVG").data, "svg", bounds)
    scale = min(_RASTER_SCALE, _RASTER_EDGE / max(bounds[2:]))
    return Picture(layer.figma.draw(replace(local, scale=scale), "PNG").data, "png", bounds)


def _leaves(items: Iterable[scene.Item], matrix: Matrix) -> Iterator[tuple[scene.Shape | scene.Glyphs, Matrix]]:
    for item in items:
        if isinstance(item, scene.Layer):
            yield from _leaves(item.items, multiply(matrix, item.matrix))
        elif isinstance(item, scene.Shape | scene.Glyphs):
            yield item, matrix


def mask_outline(mask: CssLayer) -> Path:
    """In the coordinates of its parent."""
    own = _drawing(mask)[1]
    paths = [
        (item.path if isinstance(item, scene.Shape) else item.outline()).transformed(matrix)
        for item, matrix in _leaves([own] if own else [], mask.document.transform(mask.record))
    ]
    if len(paths) > 1:
        united: Path = mask.document.services.get(PATHS).combine("UNION", paths)
        return united
    return paths[0] if paths else Path()


def clip_path(outline: Path, layer: CssLayer) -> str:
    local = outline.transformed(invert(layer.document.transform(layer.record)))
    return f"path({'evenodd, ' * local.even_odd}{css_string(local.to_svg(2) or 'M 0 0')})"
