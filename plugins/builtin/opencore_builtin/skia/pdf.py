"""Scenes to PDF: paths, gradients and text stay so, and what PDF cannot express becomes pixels."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

import skia

from opencore.geometry import IDENTITY, Box, multiply, transform_box
from opencore.scene import (
    BackdropBlur,
    Bitmap,
    Glyphs,
    Gradient,
    ImagePaint,
    Item,
    Layer,
    Paint,
    Pattern,
    Progress,
    Scene,
    Shadow,
    Shape,
    Solid,
    StoredOutlines,
    Subject,
)
from opencore.services import GlyphRun
from opencore_builtin.skia.convert import to_skia
from opencore_builtin.skia.fonts import is_readable, text_blob, text_path
from opencore_builtin.skia.hidden_text import (
    clusters_of,
    declare_horizontal,
    draw_hidden,
    spells_itself,
    stored_clusters,
)
from opencore_builtin.skia.images import encoded
from opencore_builtin.skia.painter import Painter, to_rect
from opencore_builtin.skia.paints import BLENDS, to_color, to_matrix
from opencore_builtin.skia.raster import new_surface

_PIXELS_PER_POINT = 2
_PATCH_PIXELS = 16_000_000
_MOST_IN_PROCESS = 2_000_000
"""In square points. More takes long enough for other threads to notice."""
_PIXELS_PER_SIGMA = 16
_FOREIGN_BLENDS = ("LINEAR_BURN", "LINEAR_DODGE")


def render_pdf(scene: Scene) -> bytes:
    area = sum(subject.bounds[2] * subject.bounds[3] for subject in scene.subjects) * scene.scale**2
    if scene.concurrent or area > _MOST_IN_PROCESS:
        from opencore_builtin.skia.workers import render_apart

        return render_apart(_document, scene)
    return _document(scene)


def _document(scene: Scene) -> bytes:
    stream = skia.DynamicMemoryWStream()
    document = skia.PDF.MakeDocument(stream, Creator="OpenCore", RasterDPI=72 * _PIXELS_PER_POINT)
    images: dict[Bitmap, skia.Image | None] = {}
    progress = Progress(scene.progress, [item for subject in scene.subjects for item in subject.items], 0.95)
    destinations = _destinations(scene)
    for subject in scene.subjects:
        canvas = document.beginPage(*(max(length * scene.scale, 1) for length in subject.bounds[2:]))
        _PagePainter(canvas, scene, subject, images, progress).page(destinations)
        document.endPage()
    document.close()
    return bytes(stream.detachAsData())


class _Destination(NamedTuple):
    name: str
    page: Subject
    corner: Box


def _destinations(scene: Scene) -> dict[str, _Destination]:
    """By id, the nodes that links lead to and that the file shows."""
    wanted = {link.node for subject in scene.subjects for link in subject.links} - {""}
    places = {subject.id: (subject, subject.bounds) for subject in scene.subjects if subject.id in wanted}
    pending = [(subject, item, IDENTITY) for subject in scene.subjects for item in subject.items]
    for subject, item, outer in pending if wanted - places.keys() else ():
        if isinstance(item, Layer):
            matrix = multiply(outer, item.matrix)
            pending += ((subject, inside, matrix) for inside in item.items)
            if item.id in wanted:
                places.setdefault(item.id, (subject, transform_box(matrix, item.bounds)))
    return {
        id: _Destination(f"node-{index}", subject, (*box[:2], 0, 0))
        for index, (id, (subject, box)) in enumerate(places.items())
    }


class _PagePainter(Painter):
    def __init__(
        self,
        canvas: skia.Canvas,
        scene: Scene,
        subject: Subject,
        images: dict[Bitmap, skia.Image | None],
        progress: Progress,
    ) -> None:
        super().__init__(canvas, scene.warn, progress)
        self._scene, self._subject, self._images = scene, subject, images
        self._outlining = self._masking = False
        self._faintest = 0  # Its reader can zoom.
        canvas.scale(scene.scale, scene.scale)
        canvas.translate(-subject.bounds[0], -subject.bounds[1])
        self._page_matrix = canvas.getTotalMatrix()

    def page(self, destinations: dict[str, _Destination]) -> None:
        if _has_text(self._subject.items):
            declare_horizontal(self.canvas)
        self._draw_subject(self)
        for name, page, corner in destinations.values():
            if page is self._subject:
                self._annotate(corner, "SkAnnotationKey_Define_Named_Dest", name)
        for link in self._subject.links:
            if link.node in destinations:
                self._annotate(link.bounds, "SkAnnotationKey_Link_Named_Dest", destinations[link.node].name)
            for bounds, address in self._scene.addresses([link]):
                self._annotate(bounds, "SkAnnotationKey_URL", address)

    def _annotate(self, area: Box, key: str, value: str) -> None:
        self.canvas.drawAnnotation(to_rect(area), key, skia.Data.MakeWithCopy(value.encode() + b"\0"))

    def _draw_subject(self, painter: Painter) -> None:
        if self._scene.background:
            painter.canvas.drawColor(to_color(self._scene.background))
        painter.draw(self._subject.items)

    def image(self, bitmap: Bitmap) -> skia.Image | None:
        """One object for each image, so that the file holds it once."""
        if bitmap not in self._images:
            self._images[bitmap] = super().image(bitmap) and encoded(bitmap)
        return self._images[bitmap]

    def glyphs(self, run: GlyphRun) -> skia.TextBlob | skia.Path | None:
        return text_path(run) if self._outlining else text_blob(run)

    def fill_area(self, area: skia.TextBlob | skia.Path, paint: skia.Paint, source: Paint) -> None:
        """PDFium ignores the opacity of a fill that is a picture, and heeds that of a group."""
        if isinstance(source, ImagePaint | Pattern) and source.opacity < 1:
            self.canvas.saveLayer(None, skia.Paint(Alphaf=source.opacity, BlendMode=BLENDS[source.blend]))
            paint.setAlphaf(1)
            paint.setBlendMode(skia.BlendMode.kSrcOver)
        super().fill_area(area, paint, source)

    def item(self, item: Item) -> None:
        canvas = self.canvas
        if _needs_backdrop(item):
            with skia.AutoCanvasRestore(canvas):
                if isinstance(item, BackdropBlur | Shape):
                    canvas.clipPath(to_skia(item.path), True)
                self._patch(item, self._page_matrix, lambda raster: self._draw_subject(_UpTo(raster, item)))
        elif isinstance(item, Shadow) or (isinstance(item, Layer) and _needs_pixels(item)):
            normal = item._replace(blend="NORMAL")
            self._patch(
                item, canvas.getTotalMatrix(), lambda raster: Painter(raster, self.warn).item(normal), item.blend
            )
        elif isinstance(item, Shape) and any(type(each) is Gradient and each.kind == "DIAMOND" for each in item.paints):
            canvas.clipPath(to_skia(item.path), True)
            for paint in item.paints:
                self._patch_paint(item._replace(paints=(paint._replace(blend="NORMAL"),)), paint.blend)
        elif isinstance(item, Glyphs) and is_readable(item.run.face):
            self._text(item)
            return
        else:
            super().item(item)
            if isinstance(item, Layer):
                return
        self._spell(item)

    def draw_as_one(self, items: tuple[Item, ...], paint: skia.Paint, area: skia.Rect | None = None) -> None:
        """The text of a mask is no text of the page."""
        masking, self._masking = self._masking, True
        super().draw_as_one(items, paint, area)
        self._masking = masking

    def _text(self, item: Glyphs) -> None:
        """As text where that copies out right. PDFium draws text only in a plain colour."""
        run, is_plain = item.run, len(item.paints) == 1 and isinstance(item.paints[0], Solid)
        for as_text, group in groupby(clusters_of(run), lambda each: is_plain and spells_itself(run, each)):
            clusters = list(group)
            glyphs, positions = zip(
                *((run.glyphs[at], run.positions[at]) for each in clusters for at in each.glyphs), strict=True
            )
            part = item._replace(run=run._replace(glyphs=glyphs, positions=positions))
            if run.face.color and not as_text:
                self._patch_paint(part, "NORMAL")
            else:
                self._outlining = not as_text
                super().item(part)
            for cluster in () if as_text or self._masking else clusters:
                draw_hidden(self.canvas, cluster)

    def _spell(self, item: Item) -> None:
        """The text of an item that was drawn as paths or pixels."""
        if isinstance(item, Layer):
            for inside in _spelled_items(item):
                with skia.AutoCanvasRestore(self.canvas):
                    if isinstance(inside, Layer):
                        self.canvas.concat(to_matrix(inside.matrix))
                    self._spell(inside)
        commands: object = item.path.commands if isinstance(item, Shape) else None
        clusters = stored_clusters(commands) if isinstance(commands, StoredOutlines) else ()
        for cluster in () if self._masking else clusters_of(item.run) if isinstance(item, Glyphs) else clusters:
            draw_hidden(self.canvas, cluster)

    def _patch_paint(self, shape: Shape | Glyphs, blend: str) -> None:
        self._patch(shape, self.canvas.getTotalMatrix(), lambda raster: Painter(raster, self.warn).item(shape), blend)

    def _patch(
        self, item: Item, matrix: skia.Matrix, draw: Callable[[skia.Canvas], None], blend: str = "NORMAL"
    ) -> None:
        """Cover the item's bounds with pixels, which `draw` makes on a canvas that has `matrix`."""
        canvas = self.canvas
        area = canvas.getTotalMatrix().mapRect(to_rect(item.bounds)).roundOut()
        if not area.intersect(canvas.getDeviceClipBounds()):
            return
        sampled = area
        if isinstance(item, BackdropBlur):
            margin = math.ceil(3 * item.sigma * canvas.getTotalMatrix().getMaxScale())
            sampled = area.makeOutset(margin, margin)
            sampled.intersect(skia.IRect.MakeSize(canvas.getBaseLayerSize()))
        budget = min(_PATCH_PIXELS, self._scene.pixel_limit)
        shrink = min(1, math.sqrt(budget / (sampled.width() * sampled.height())))
        if softness := _softness(item) * canvas.getTotalMatrix().getMinScale():
            shrink = min(shrink, _PIXELS_PER_SIGMA / softness)
        surface = new_surface(math.ceil(sampled.width() * shrink), math.ceil(sampled.height() * shrink))
        raster = surface.getCanvas()
        raster.scale(surface.width() / sampled.width(), surface.height() / sampled.height())
        raster.translate(-sampled.left(), -sampled.top())
        raster.concat(matrix)
        draw(raster)
        raster.restoreToCount(1)
        paint = skia.Paint()
        self.blend(paint, blend, item.bounds)
        canvas.save()
        canvas.resetMatrix()
        canvas.drawImageRect(surface.makeImageSnapshot(), skia.Rect(sampled), skia.SamplingOptions(), paint)
        canvas.restore()


class _UpTo(Painter):
    """Draws the page as it is just after one item."""

    def __init__(self, canvas: skia.Canvas, last: Item) -> None:
        super().__init__(canvas, lambda message: None)
        self._last, self._done = last, False

    def item(self, item: Item) -> None:
        if not self._done:
            super().item(item)
            self._done = self._done or item is self._last

    def draw_as_one(self, items: tuple[Item, ...], paint: skia.Paint, area: skia.Rect | None = None) -> None:
        """A mask comes after its content, and must still apply."""
        done, self._done = self._done, False
        super().draw_as_one(items, paint, area)
        self._done = self._done or done


def _has_text(items: tuple[Item, ...]) -> bool:
    return any(_has_text(item.items) if isinstance(item, Layer) else _is_text(item) for item in items)


def _is_text(item: Item) -> bool:
    commands: object = item.path.commands if isinstance(item, Shape) else None
    return isinstance(item, Glyphs) or isinstance(commands, StoredOutlines)


def _softness(item: Item) -> float:
    """The sigma of an item that has no sharp edge, and so needs fewer pixels."""
    if _needs_backdrop(item):
        return 0
    if isinstance(item, Shadow):
        return 0 if item.body else item.sigma
    return item.blur if isinstance(item, Layer) else 0


def _spelled_items(layer: Layer) -> tuple[Item, ...]:
    """The bands of a progressive blur all show the same."""
    bands = [item for item in layer.items if isinstance(item, Layer) and item.blend == "LINEAR_DODGE" and not item.id]
    return tuple(item for item in layer.items if not any(item is band for band in bands[1:]))


def _needs_pixels(layer: Layer) -> bool:
    return bool(layer.blur or layer.roughness or (layer.isolated and any(map(_needs_backdrop, layer.items))))


def _needs_backdrop(item: Item) -> bool:
    if isinstance(item, Shape | Glyphs):
        return any(paint.blend in _FOREIGN_BLENDS for paint in item.paints)
    return isinstance(item, BackdropBlur) or item.blend in _FOREIGN_BLENDS or getattr(item, "on_backdrop", False)
