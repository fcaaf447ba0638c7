"""Figma's paints, reduced to colours and matrices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from opencore.document import Document, Props
from opencore.document.structures import PAINT_TYPES, EffectType, PaintType
from opencore.errors import InvalidValueError, show
from opencore.geometry import Matrix, from_rows, invert, multiply, rotation, scaling, transform_box, translation
from opencore.scene.adjustments import color_matrix, tone_curve
from opencore.scene.bitmaps import read_bitmap
from opencore.scene.kept import Kept
from opencore.scene.model import RGBA, Bitmap, Gradient, ImagePaint, Item, Paint, Solid
from opencore.scene.patterns import pattern

Source = tuple[Sequence[Item], tuple[float, float]]
"""What a pattern repeats, at the origin, and its size."""
_CENTERED: Matrix = (0.5, 0, 0, 0.5, 0.5, 0.5)
"""From a space around the origin, of radius 1, to Figma's unit square."""
_THINNEST = 1e-3


def rgba(color: Mapping[str, float], opacity: float = 1) -> RGBA:
    return (color["r"], color["g"], color["b"], color.get("a", 1) * opacity)


def blend_of(item: Props) -> str:
    mode: str = item.get("blendMode", "NORMAL")
    return "NORMAL" if mode == "PASS_THROUGH" else mode


def family_of(value: Props, types: Mapping[str, PaintType | EffectType]) -> str:
    if (type := types.get(value["type"])) is None:
        raise InvalidValueError(f"The type {show(value['type'])} cannot be drawn. Use one of {', '.join(types)}.")
    return type.family


class Paints:
    """Resolves paints for one scene."""

    def __init__(self, document: Document, kept: Kept, source: Callable[[str], Source | None]) -> None:
        self._document = document
        self._kept = kept
        self._source = source

    def resolve(self, paints: Iterable[Props], width: float, height: float) -> tuple[Paint, ...]:
        """The paints that show, placed on a node of this size."""
        width, height = max(width, _THINNEST), max(height, _THINNEST)
        resolved: list[Paint] = []
        for paint in paints:
            if not paint["visible"]:
                continue
            family = family_of(paint, PAINT_TYPES)
            if family == "solid":
                resolved.append(Solid(rgba(paint["color"], paint["opacity"]), blend_of(paint)))
            elif family == "gradient":
                resolved.append(_gradient(paint, width, height))
            elif family == "image":
                found = self._bitmap(paint.get("imageHash"))
                if found and (image := _image(paint, *found, width, height)):
                    resolved.append(image)
            elif family == "pattern":
                source = self._source(paint["sourceNodeId"])
                if source and (tiles := pattern(paint, *source, (width, height), blend_of(paint))):
                    resolved.append(tiles)
            else:
                raise InvalidValueError(f"A paint of the type {paint['type']} cannot be drawn. Replace it.")
        return tuple(resolved)

    def _bitmap(self, key: str | None) -> tuple[Bitmap, Matrix] | None:
        if key and key not in self._kept.bitmaps:
            if (data := self._document.blobs.get(key)) is None:
                self._document.warn(f'There is no image with the hash "{key}", so the paint draws nothing.')
            else:
                try:
                    self._kept.put_bitmap(key, read_bitmap(self._document, data, key))
                except InvalidValueError:
                    self._document.warn(f'The image "{key}" is damaged, so the paint draws nothing. Replace it.')
        return self._kept.bitmaps.get(key or "")


def _inverse(rows: Any) -> Matrix | None:
    try:
        return invert(from_rows(rows or ((1, 0, 0), (0, 1, 0))))
    except InvalidValueError:
        return None


def _gradient(paint: Props, width: float, height: float) -> Gradient | Solid:
    kind, opacity = paint["type"].removeprefix("GRADIENT_"), paint["opacity"]
    stops = [(min(max(stop["position"], 0), 1), rgba(stop["color"], opacity)) for stop in paint["gradientStops"]]
    stops.sort(key=lambda stop: stop[0])
    rows = paint.get("gradientTransform")
    if kind == "LINEAR" and rows:  # Only the first row decides a colour, and scripts often leave the second flat.
        rows = (rows[0], (-rows[0][1], rows[0][0], 0)) if _inverse(rows) is None else rows
    inverse = _inverse(rows)
    if inverse is None or len(stops) == 1:
        return Solid(stops[-1][1], blend_of(paint))
    first, last = stops[0][1], stops[-1][1]
    if kind == "ANGULAR":  # The colours go on around the circle, from the last stop to the first.
        gap = 1 - stops[-1][0] + stops[0][0]
        share = (1 - stops[-1][0]) / gap if gap else 0
        r, g, b, a = (end + (start - end) * share for start, end in zip(first, last, strict=True))
        first = last = (r, g, b, a)
    stops = [(0, first)] * (stops[0][0] > 0) + stops + [(1, last)] * (stops[-1][0] < 1)
    matrix = multiply(scaling(width, height), inverse)
    return Gradient(kind, tuple(stops), matrix if kind == "LINEAR" else multiply(matrix, _CENTERED), blend_of(paint))


def _image(paint: Props, bitmap: Bitmap, upright: Matrix, width: float, height: float) -> ImagePaint | None:
    pixels = transform_box(upright, (0, 0, bitmap.width, bitmap.height))
    mode = paint["scaleMode"]
    if mode == "CROP":
        inverse = _inverse(paint.get("imageTransform"))
        if inverse is None:
            return None
        matrix = multiply(multiply(scaling(width, height), inverse), scaling(1 / pixels[2], 1 / pixels[3]))
    else:
        turn = rotation(-paint["rotation"])
        x, y, across, down = transform_box(turn, pixels)
        matrix = multiply(translation(-x, -y), turn)
        if mode == "TILE":
            factor = paint["scalingFactor"]
            matrix = multiply(scaling(factor, factor), matrix)
        else:
            factor = (max if mode == "FILL" else min)(width / across, height / down)
            placed = (factor, 0, 0, factor, (width - across * factor) / 2, (height - down * factor) / 2)
            matrix = multiply(placed, matrix)
    filters = paint.get("filters", {})
    return ImagePaint(
        bitmap,
        multiply(matrix, upright),
        mode == "TILE",
        paint["opacity"],
        color_matrix(filters),
        tone_curve(filters),
        blend_of(paint),
    )
