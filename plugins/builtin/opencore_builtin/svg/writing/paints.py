"""Paints: as a fill where SVG has one, and otherwise as a drawing for the shape to clip."""

from __future__ import annotations

import cmath
import math
from base64 import b64encode
from collections.abc import Callable, Iterable
from itertools import pairwise

from opencore.geometry import Box, invert, transform_box
from opencore.scene import Bitmap, Gradient, ImagePaint, Item, Paint, Pattern, Solid
from opencore_builtin.svg.writing.markup import (
    Attributes,
    Definitions,
    Tag,
    colored,
    grouped,
    number,
    numbers,
    placed,
    transform,
)

_WEDGES_PER_TURN = 8
_SHADES = 96
"""Wedges between black and white in an angular gradient."""
_SEAMLESS = {"shape-rendering": "crispEdges"}


class Paints:
    def __init__(self, definitions: Definitions, write: Callable[[Iterable[Item]], list[Tag]]) -> None:
        self._write = write
        self._definitions = definitions
        self._images: dict[Bitmap, Tag] = {}

    def fill(self, paint: Paint) -> Attributes | None:
        if isinstance(paint, Solid):
            return colored(paint.color)
        if isinstance(paint, ImagePaint | Pattern):
            if isinstance(paint, Pattern):
                (width, height), tile = paint.size, self._write(paint.items)
            elif paint.tile:
                width, height, tile = paint.bitmap.width, paint.bitmap.height, self._adjusted(paint)
            else:
                return None
            size = {"width": number(width), "height": number(height)}
            attributes = {"patternUnits": "userSpaceOnUse", **size, **transform(paint.matrix, "patternTransform")}
            fill = {"fill": self._definitions.url(Tag("pattern", attributes, tile))}
            return fill | ({"fill-opacity": number(paint.opacity)} if paint.opacity < 1 else {})
        placement = transform(paint.matrix, "gradientTransform")
        if paint.kind == "LINEAR":
            return self._gradient("linearGradient", paint, {"x2": "1"} | placement)
        if paint.kind == "RADIAL":
            return self._gradient("radialGradient", paint, {"cx": "0", "cy": "0", "r": "1"} | placement)
        return None

    def drawing(self, paint: Paint, bounds: Box) -> list[Tag]:
        """What covers `bounds` with a paint that has no `fill`."""
        assert not isinstance(paint, Solid | Pattern)
        if isinstance(paint, ImagePaint):
            opacity = {"opacity": number(paint.opacity)} if paint.opacity < 1 else {}
            return grouped(self._adjusted(paint), transform(paint.matrix) | opacity)
        x, y, width, height = transform_box(invert(paint.matrix), bounds)
        radius = math.ceil(1.2 * math.hypot(max(abs(x), abs(x + width)), max(abs(y), abs(y + height))))
        if paint.kind == "ANGULAR":
            parts = _wedges(paint, radius)
        else:
            quarter = self._gradient("linearGradient", paint, {"x2": "0.5", "y2": "0.5"}) | placed(
                (0, 0, radius, radius)
            )
            parts = [Tag("rect", quarter | transform((a, 0, 0, d, 0, 0))) for a in (1, -1) for d in (1, -1)]
        return [Tag("g", transform(paint.matrix) | _SEAMLESS, parts)]

    def _gradient(self, name: str, gradient: Gradient, attributes: Attributes) -> Attributes:
        stops = [
            Tag("stop", {"offset": numbers([offset])} | colored(color, "stop-color", "stop-opacity"))
            for offset, color in gradient.stops
        ]
        return {"fill": self._definitions.url(Tag(name, {"gradientUnits": "userSpaceOnUse"} | attributes, stops))}

    def _adjusted(self, paint: ImagePaint) -> list[Tag]:
        bitmap = paint.bitmap
        if bitmap not in self._images:
            source = f"data:{bitmap.mime_type};base64,{b64encode(bitmap.data).decode()}"
            size = {"width": str(bitmap.width), "height": str(bitmap.height)}
            self._images[bitmap] = self._definitions.use(Tag("image", size | {"xlink:href": source}))
        steps = []
        if paint.color_matrix:
            steps.append(Tag("feColorMatrix", {"values": numbers(paint.color_matrix)}))
        if paint.tone_curve:
            table = {"type": "table", "tableValues": " ".join(map(number, paint.tone_curve[::5]))}
            steps.append(Tag("feComponentTransfer", {}, [Tag(f"feFunc{channel}", table) for channel in "RGB"]))
        area = (0, 0, bitmap.width, bitmap.height)
        return grouped([self._images[bitmap]], {"filter": self._definitions.filter(area, *steps)} if steps else {})


def _wedges(gradient: Gradient, radius: float) -> list[Tag]:
    def rim(turn: float) -> str:
        point = cmath.rect(radius, math.tau * turn)
        return f"{point.real:.4f} {point.imag:.4f}"

    wedges = []
    for (start, first), (end, last) in pairwise(gradient.stops):
        change = max(abs(a - b) for a, b in zip(first, last, strict=True))
        count = math.ceil(max(change * _SHADES, (end - start) * _WEDGES_PER_TURN)) if end > start else 0
        for index in range(count):
            r, g, b, a = (one + (other - one) * (index + 0.5) / count for one, other in zip(first, last, strict=True))
            edges = (rim(start + (end - start) * (index + side) / count) for side in (0, 1))
            wedges.append(Tag("path", colored((r, g, b, a)) | {"d": f"M0 0L{' '.join(edges)}Z"}))
    return wedges
