"""Scenes to PNG, JPEG and WebP. Where the last picture of the same view is at hand, only what changed is drawn."""

from __future__ import annotations

import math
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

import skia

from opencore import LimitError
from opencore.geometry import Matrix, multiply, scaling, transform_box, translation, union
from opencore.scene import BoundedCache, Item, Progress, Scene, grown, reach
from opencore_builtin.skia import png
from opencore_builtin.skia.damage import differences
from opencore_builtin.skia.painter import Painter, to_rect
from opencore_builtin.skia.paints import to_color, to_matrix

_QUALITY = 90
_WIDEST_BLEED = 512
_SOFT_EDGE = 3
"""In pixels: how far smoothing and rounding carry an item beyond its bounds."""
_LARGEST_KEPT = 4_200_000
_SCENE_WEIGHT = 250_000
"""A kept picture also holds on to its scene."""


class Format(NamedTuple):
    name: str
    longest_edge: int
    most_in_process: int
    """Pixels. A larger picture takes long enough for other threads to notice."""


class Picture(NamedTuple):
    items: tuple[Item, ...]
    image: skia.Image
    """With its bleed."""
    backdrops: list[skia.IRect]
    """The pixels that each background blur reads."""
    bands: dict[int, png.Band]
    """By their top row, as far as they were ever encoded."""


pictures: BoundedCache[Hashable, Picture] = BoundedCache(12_000_000)
"""Weighed in pixels."""


def render_png(scene: Scene) -> bytes:
    return _render(Format("PNG", 1_000_000, 8_000_000), scene)


def render_jpg(scene: Scene) -> bytes:
    return _render(Format("JPG", 65_500, 8_000_000), scene)


def render_webp(scene: Scene) -> bytes:
    return _render(Format("WEBP", 16_383, 2_000_000), scene)


def new_surface(width: int, height: int) -> skia.Surface:
    surface = skia.Surface.MakeRasterN32Premul(width, height)
    if surface is None:
        raise LimitError(f"There is no memory for a picture of {width:,} x {height:,} pixels. Lower the scale.")
    return surface


def _render(format: Format, scene: Scene) -> bytes:
    scene.check_pixels()
    if (edge := max(scene.width, scene.height)) > (most := format.longest_edge):
        raise LimitError(
            f"A {format.name} is at most {most:,} pixels on a side, and this has {edge:,}. Lower the scale."
        )
    if scene.concurrent or scene.width * scene.height > format.most_in_process:
        from opencore_builtin.skia.workers import render_apart

        return render_apart(partial(_encode, format.name), scene)
    return _encode(format.name, scene)


def _encode(format: str, scene: Scene) -> bytes:
    to_pixels = multiply(scaling(scene.scale, scene.scale), translation(-scene.bounds[0], -scene.bounds[1]))
    shown = skia.IRect.MakeWH(scene.width, scene.height)
    drawn = _with_bleed(scene, shown, to_pixels)
    shown.offset(-drawn.left(), -drawn.top())
    matrix = multiply(translation(-drawn.left(), -drawn.top()), to_pixels)
    progress = Progress(scene.progress, scene.items, 0.7)
    warnings: list[str] = []
    view = (matrix, tuple(drawn), tuple(shown), scene.background, format == "JPG")
    canvas = _Canvas(scene, matrix, drawn.size(), format == "JPG", progress, warnings)
    earlier = pictures.get(view)
    picture = canvas.redrawn(earlier, shown.top()) if earlier else canvas.drawn(None)
    for warning in warnings:
        scene.warn(warning)
    if not warnings and (pixels := drawn.width() * drawn.height()) <= _LARGEST_KEPT:
        pictures.put(view, picture, pixels + _SCENE_WEIGHT)
    image = picture.image if shown == picture.image.bounds() else picture.image.makeSubset(shown)
    if format != "PNG":
        return bytes(image.encodeToData(skia.kJPEG if format == "JPG" else skia.kWEBP, _QUALITY))
    tops = range(0, scene.height, png.BAND_ROWS)
    for top in tops:
        if top not in picture.bands:
            picture.bands[top] = png.band(image, top)
            progress.encoded(top / scene.height)
    return png.png_file(scene.width, scene.height, (picture.bands[top] for top in tops))


class _Canvas(NamedTuple):
    scene: Scene
    matrix: Matrix
    size: skia.ISize
    opaque: bool
    progress: Progress
    warnings: list[str]

    def drawn(self, only: skia.IRect | None, earlier: skia.Image | None = None) -> Picture:
        """With `only`, items elsewhere are left out. They are not clipped, which would smooth their edges otherwise."""
        surface = new_surface(self.size.width(), self.size.height())
        canvas = surface.getCanvas()
        if self.scene.background:
            canvas.drawColor(to_color(self.scene.background))
        canvas.concat(to_matrix(self.matrix))
        near = None if only is None else skia.Rect(only).makeOutset(_SOFT_EDGE, _SOFT_EDGE)
        painter = Painter(canvas, self.warnings.append, self.progress, near)
        painter.draw(self.scene.items)
        if self.opaque:
            canvas.drawColor(skia.ColorWHITE, skia.BlendMode.kDstOver)
        if only is not None:
            canvas.resetMatrix()
            canvas.clipRect(skia.Rect(only), skia.ClipOp.kDifference)
            canvas.drawImage(earlier, 0, 0, skia.SamplingOptions(), skia.Paint(BlendMode=skia.BlendMode.kSrc))
        return Picture(self.scene.items, surface.makeImageSnapshot(), painter.backdrops, {})

    def redrawn(self, earlier: Picture, first_row: int) -> Picture:
        changed = union(differences(earlier.items, self.scene.items, self.matrix))
        if changed is None:
            return earlier._replace(items=self.scene.items)
        area, backdrops = to_rect(grown(changed, _SOFT_EDGE)).roundOut(), earlier.backdrops
        while True:
            area = _with_backdrops(area, backdrops)
            picture = self.drawn(area, earlier.image)
            backdrops = [each for each in earlier.backdrops if not area.contains(each)] + picture.backdrops
            if _with_backdrops(area, backdrops) == area:
                break
        top, bottom = area.top() - first_row, area.bottom() - first_row
        bands = {row: each for row, each in earlier.bands.copy().items() if not top - png.BAND_ROWS < row < bottom}
        return picture._replace(backdrops=backdrops, bands=bands)


def _with_backdrops(area: skia.IRect, backdrops: list[skia.IRect]) -> skia.IRect:
    """A background blur carries a change further, and needs all that it reads drawn again."""
    area = area.makeOffset(0, 0)
    while reached := [each for each in backdrops if skia.IRect.Intersects(area, each) and not area.contains(each)]:
        for each in reached:
            area.join(each)
    return area


def _with_bleed(scene: Scene, picture: skia.IRect, to_pixels: Matrix) -> skia.IRect:
    """The picture, and as much of the content around it as a backdrop blur looks at."""
    content = reach(scene.items) if scene.bleed else None
    margin = math.ceil(min(scene.bleed * scene.scale, _WIDEST_BLEED))
    drawn = picture.makeOutset(margin, margin)
    if content is None or not drawn.intersect(to_rect(transform_box(to_pixels, content)).round()):
        return picture.makeOffset(0, 0)
    drawn.join(picture)
    return drawn
