"""Draws scene items on a Skia canvas."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import skia

from opencore.geometry import Box, Path, transform_box
from opencore.scene import (
    BLUR_REACH,
    BackdropBlur,
    Bitmap,
    Glyphs,
    Gradient,
    ImagePaint,
    Item,
    Layer,
    Paint,
    Progress,
    Roughness,
    Shadow,
    Shape,
    Solid,
    StoredOutlines,
    reach,
)
from opencore.services import GlyphRun
from opencore_builtin.skia.convert import to_skia
from opencore_builtin.skia.fonts import stored_path, text_blob, text_path
from opencore_builtin.skia.images import decoded
from opencore_builtin.skia.paints import (
    BLENDS,
    gradient_paint,
    image_paint,
    pattern_paint,
    solid_paint,
    to_color,
    to_matrix,
)

_INVERT = skia.ColorFilters.Matrix([-1, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, 0, -1, 0, 1, 0, 0, 0, 1, 0])
_WIDEST_MASK_BLUR = 128
"""Skia caps the sigma of a mask filter here, in device pixels."""
_FAINTEST_AREA = 1 / 512
"""In square pixels. What covers less changes no pixel by half a level."""
_OPAQUE = skia.ColorFilters.Matrix([1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 255, 0])


def to_rect(box: Box) -> skia.Rect:
    return skia.Rect.MakeXYWH(*box)


@lru_cache(512)
def _path(path: Path) -> skia.Path:
    commands: object = path.commands
    return stored_path(commands) if isinstance(commands, StoredOutlines) else to_skia(path)


class Painter:
    def __init__(
        self,
        canvas: skia.Canvas,
        warn: Callable[[str], None],
        progress: Progress | None = None,
        only: skia.Rect | None = None,
    ) -> None:
        """With `only`, the pixels outside that rectangle do not matter."""
        self.canvas = canvas
        self.warn = warn
        self.backdrops: list[skia.IRect] = []
        """The pixels that each background blur has read."""
        self._progress, self._only = progress, only
        matrix = canvas.getTotalMatrix()
        self._faintest = _FAINTEST_AREA / max(matrix.getMaxScale() ** 2, 1e-30)

    def draw(self, items: Iterable[Item]) -> None:
        canvas, progress, faintest = self.canvas, self._progress, self._faintest
        for item in items:
            depth = canvas.save()
            if type(item) is Layer:
                a, b, c, d, x, y = item.matrix
                if (a, b, c, d) == (1, 0, 0, 1):
                    canvas.translate(x, y)
                else:
                    canvas.concat(to_matrix(item.matrix))
                    self._faintest = faintest / max(abs(a * d - b * c), 1e-30)
            if item.bounds[2] * item.bounds[3] >= self._faintest and self._matters(to_rect(item.bounds)):
                self.item(item)
            canvas.restoreToCount(depth)
            self._faintest = faintest
            if progress:
                progress.drew_item()

    def _matters(self, bounds: skia.Rect) -> bool:
        if self._only is not None and not self.canvas.getTotalMatrix().mapRect(bounds).intersects(self._only):
            return False
        return not self.canvas.quickReject(bounds)

    @contextmanager
    def _everywhere(self) -> Iterator[None]:
        """For what a filter spreads."""
        only, self._only = self._only, None
        yield
        self._only = only

    def item(self, item: Item) -> None:
        """Draw in the item's own coordinates. Whatever this leaves open, the caller restores."""
        if isinstance(item, Layer):
            self._layer(item)
        elif isinstance(item, Shadow):
            with self._everywhere():
                self._shadow(item)
        elif isinstance(item, BackdropBlur):
            self._backdrop(item)
        else:
            self._fill(item)

    def image(self, bitmap: Bitmap) -> skia.Image | None:
        image = decoded(bitmap)
        if image is None:
            self.warn(f'The image "{bitmap.key}" is damaged, so the paint draws nothing. Replace it.')
        return image

    def glyphs(self, run: GlyphRun) -> skia.TextBlob | skia.Path | None:
        """Paths where they will do. As text, Skia would thin dark glyphs and thicken light ones, and Figma does not."""
        return text_blob(run) if run.face.color else text_path(run)

    def _fill(self, item: Shape | Glyphs) -> None:
        canvas = self.canvas
        area = _path(item.path) if isinstance(item, Shape) else self.glyphs(item.run)
        if area is None and isinstance(item, Glyphs):
            area = to_skia(item.outline())
        for each in item.paints:
            paint = self.paint(each)
            if paint is None:
                continue
            depth = canvas.save()
            self.blend(paint, each.blend, item.bounds)
            if type(each) is ImagePaint and not each.tile:
                self._clip_to_image(each, item.bounds)
            self.fill_area(area, paint, each)
            canvas.restoreToCount(depth)

    def fill_area(self, area: skia.TextBlob | skia.Path, paint: skia.Paint, source: Paint) -> None:
        if isinstance(area, skia.TextBlob):
            self.canvas.drawTextBlob(area, 0, 0, paint)
        else:
            self.canvas.drawPath(area, paint)

    def paint(self, paint: Paint) -> skia.Paint | None:
        """The paint without its blend mode, or None for an image that does not load."""
        if isinstance(paint, Solid):
            return solid_paint(paint.color)
        if isinstance(paint, Gradient):
            return gradient_paint(paint)
        if isinstance(paint, ImagePaint):
            image = self.image(paint.bitmap)
            return None if image is None else image_paint(paint, image, self.canvas.getTotalMatrix())
        recorder = skia.PictureRecorder()
        Painter(recorder.beginRecording(skia.Rect(*paint.size)), self.warn).draw(paint.items)
        return pattern_paint(paint, recorder.finishRecordingAsPicture())

    def _clip_to_image(self, paint: ImagePaint, bounds: Box) -> None:
        """Only where the image ends inside the shape: an edge that they share would be smoothed twice."""
        pixels = (0, 0, paint.bitmap.width, paint.bitmap.height)
        upright = not (paint.matrix[1] or paint.matrix[2]) or not (paint.matrix[0] or paint.matrix[3])
        if not (
            upright and to_rect(transform_box(paint.matrix, pixels)).makeOutset(0.01, 0.01).contains(to_rect(bounds))
        ):
            area = skia.Path.Rect(to_rect(pixels))
            area.transform(to_matrix(paint.matrix))
            self.canvas.clipPath(area, True)

    def blend(self, paint: skia.Paint, mode: str, bounds: Box) -> None:
        if mode == "LINEAR_BURN":  # Adding the inverted colours, and inverting the sum.
            back = skia.Paint(ColorFilter=_INVERT, BlendMode=skia.BlendMode.kSrc)
            self._open_on_backdrop(to_rect(bounds), back, skia.ImageFilters.ColorFilter(_INVERT))
            self.canvas.saveLayer(None, skia.Paint(ColorFilter=_INVERT, BlendMode=skia.BlendMode.kPlus))
        elif mode != "NORMAL":
            paint.setBlendMode(BLENDS[mode])

    def _open_on_backdrop(self, area: skia.Rect, paint: skia.Paint, filter: skia.ImageFilter) -> None:
        self.canvas.saveLayer(skia.Canvas.SaveLayerRec(area, paint, filter, 0))

    def _layer(self, layer: Layer) -> None:
        canvas = self.canvas
        if layer.opacity <= 0:
            return
        if layer.on_backdrop:
            paint = skia.Paint(Alphaf=layer.opacity, BlendMode=skia.BlendMode.kSrcATop)
            flags = skia.Canvas.kInitWithPrevious_SaveLayerFlag
            canvas.saveLayer(skia.Canvas.SaveLayerRec(to_rect(layer.bounds), paint, flags))
        elif layer.isolates:
            paint = skia.Paint(Alphaf=layer.opacity)
            self.blend(paint, layer.blend, layer.bounds)
            if layer.blur:
                paint.setImageFilter(skia.ImageFilters.Blur(layer.blur, layer.blur))
            elif layer.roughness:
                paint = skia.Paint(ImageFilter=_roughening(layer.roughness, layer.bounds))
            canvas.saveLayer(to_rect(layer.bounds), paint)
        if layer.clip:
            canvas.clipPath(_path(layer.clip), True)
        if layer.blur or layer.roughness:
            with self._everywhere():
                self.draw(layer.items)
        else:
            self.draw(layer.items)
        if layer.mask:
            paint = skia.Paint(BlendMode=skia.BlendMode.kDstIn)
            if layer.mask.luminance:
                paint.setColorFilter(skia.LumaColorFilter.Make())
            self.draw_as_one(layer.mask.items, paint)

    def draw_as_one(self, items: tuple[Item, ...], paint: skia.Paint, area: skia.Rect | None = None) -> None:
        self.canvas.saveLayer(area, paint)
        self.draw(items)
        self.canvas.restore()

    def _shadow(self, shadow: Shadow) -> None:
        canvas, color = self.canvas, to_color(shadow.color)
        caster, body = _one_path(shadow.caster), _one_path(shadow.body)
        paint = skia.Paint(AntiAlias=True)
        self.blend(paint, shadow.blend, shadow.bounds)
        quick = shadow.sigma * canvas.getTotalMatrix().getMaxScale() < _WIDEST_MASK_BLUR
        if quick and caster and not shadow.inner and (body or not shadow.body):
            if body:
                canvas.clipPath(_path(body), skia.ClipOp.kDifference, True)
            paint.setColor(color)
            if shadow.sigma:
                paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, shadow.sigma))
            canvas.translate(*shadow.offset)
            canvas.drawPath(_path(caster), paint)
            return
        canvas.saveLayer(to_rect(shadow.bounds), paint)
        blur = skia.ImageFilters.Blur(shadow.sigma, shadow.sigma) if shadow.sigma else None
        if shadow.inner:
            canvas.drawColor(color)
            cast = skia.Paint(BlendMode=skia.BlendMode.kDstOut)
        else:
            cast = skia.Paint(ColorFilter=skia.ColorFilters.Blend(color, skia.BlendMode.kSrcIn))
        cast.setImageFilter(blur)
        if area := reach(shadow.caster):
            canvas.save()
            canvas.translate(*shadow.offset)
            self.draw_as_one(shadow.caster, cast, to_rect(area).makeOutset(1, 1))
            canvas.restore()
        if shadow.body:
            mode = skia.BlendMode.kDstIn if shadow.inner else skia.BlendMode.kDstOut
            self.draw_as_one(shadow.body, skia.Paint(BlendMode=mode))

    def _backdrop(self, blur: BackdropBlur) -> None:
        self.canvas.clipPath(_path(blur.path), True)
        paint = skia.Paint(Alphaf=blur.opacity)
        if blur.opacity == 1:
            paint.setBlendMode(skia.BlendMode.kSrc)
        area = to_rect(blur.bounds).makeOutset(BLUR_REACH * blur.sigma, BLUR_REACH * blur.sigma)
        self.backdrops.append(self.canvas.getTotalMatrix().mapRect(area).roundOut().makeOutset(3, 3))
        blurred = skia.ImageFilters.Blur(blur.sigma, blur.sigma)
        # Where the backdrop ends, the blur thins out. Its colour at full strength keeps what was covered covered.
        solid = skia.ImageFilters.Xfermode(skia.BlendMode.kSrcIn, None, skia.ImageFilters.ColorFilter(_OPAQUE, blurred))
        self._open_on_backdrop(area, paint, skia.ImageFilters.Xfermode(skia.BlendMode.kSrcOver, blurred, solid))


def _roughening(roughness: Roughness, bounds: Box) -> skia.ImageFilter:
    noise = skia.PerlinNoiseShader.MakeFractalNoise(*(1 / length for length in roughness.wavelength), 3, 0)
    recorder = skia.PictureRecorder()
    recorder.beginRecording(to_rect(bounds)).drawPaint(skia.Paint(Shader=noise))
    offsets = skia.ImageFilters.Picture(recorder.finishRecordingAsPicture())
    red, green = skia.ColorChannel.kR, skia.ColorChannel.kG
    return skia.ImageFilters.DisplacementMap(
        red, green, 2 * roughness.distance, offsets, skia.ImageFilters.Offset(0, 0)
    )


def _one_path(items: Sequence[Item]) -> Path | None:
    """The path of items that are a single opaque shape."""
    if len(items) == 1 and type(item := items[0]) is Shape:
        return item.path if any(type(paint) is Solid and paint.color[3] == 1 for paint in item.paints) else None
    return None
