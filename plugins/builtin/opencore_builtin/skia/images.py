"""The `images` service, and decoded images."""

from __future__ import annotations

from collections import OrderedDict
from threading import Lock

import skia

from opencore.scene import Bitmap

_MIME_TYPES = {
    skia.EncodedImageFormat.kPNG: "image/png",
    skia.EncodedImageFormat.kJPEG: "image/jpeg",
    skia.EncodedImageFormat.kGIF: "image/gif",
    skia.EncodedImageFormat.kWEBP: "image/webp",
}
_CACHED_PIXELS = 32_000_000
_decoded: OrderedDict[bytes, skia.Image] = OrderedDict()
_lock = Lock()


class SkiaImages:
    def header(self, data: bytes) -> tuple[str, int, int] | None:
        """The MIME type and upright size of an encoded image, or None for anything else."""
        try:
            codec = skia.Codec.MakeFromData(data)
        except RuntimeError:
            return None
        mime_type, size = _MIME_TYPES.get(codec.getEncodedFormat()), codec.dimensions()
        if mime_type is None:
            return None
        if codec.getOrigin().value >= skia.EncodedOrigin.kLeftTop_EncodedOrigin.value:
            return mime_type, size.height(), size.width()
        return mime_type, size.width(), size.height()

    def fitted(self, data: bytes, longest_edge: int, most_bytes: int) -> tuple[bytes, str]:
        mime_type, width, height = self.header(data) or ("", 0, 0)
        scale = min(1, longest_edge / max(width, height, 1))
        is_within = scale == 1 and len(data) <= most_bytes
        if is_within or (image := _decode(Bitmap("", mime_type, width, height, data))) is None:
            return data, mime_type
        while True:
            size = max(1, round(width * scale)), max(1, round(height * scale))
            smaller = image.resize(*size, skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear))
            for format, quality in ((skia.kPNG, 100), (skia.kWEBP, 85)):
                if len(data := bytes(smaller.encodeToData(format, quality))) <= most_bytes:
                    return data, _MIME_TYPES[format]
            scale *= 0.7


def encoded(bitmap: Bitmap) -> skia.Image | None:
    """An image that keeps its file, so that a PDF can embed a JPEG as it is."""
    return skia.Image.MakeFromEncoded(skia.Data.MakeWithCopy(bitmap.data))


def _decode(bitmap: Bitmap) -> skia.Image | None:
    """In sRGB, and upright."""
    codec = skia.Codec.MakeFromData(bitmap.data)
    size, pixels = codec.dimensions(), skia.Bitmap()
    info = skia.ImageInfo.MakeN32Premul(size.width(), size.height(), skia.ColorSpace.MakeSRGB())
    if not pixels.tryAllocPixels(info) or codec.getPixels(pixels.pixmap()) != skia.Codec.kSuccess:
        return None
    pixels.setImmutable()
    image = skia.Image.MakeFromBitmap(pixels)
    if codec.getOrigin() == skia.EncodedOrigin.kTopLeft_EncodedOrigin:
        return image
    surface = skia.Surface(bitmap.width, bitmap.height)
    surface.getCanvas().concat(skia.EncodedOriginToMatrix(codec.getOrigin(), bitmap.width, bitmap.height))
    surface.getCanvas().drawImage(image, 0, 0)
    return surface.makeImageSnapshot()


def decoded(bitmap: Bitmap) -> skia.Image | None:
    """The pixels, or None for a damaged file. The latest images are kept."""
    with _lock:
        if bitmap.data in _decoded:
            _decoded.move_to_end(bitmap.data)
            return _decoded[bitmap.data]
        image = _decode(bitmap)
        if image is not None:
            _decoded[bitmap.data] = image
            while (
                len(_decoded) > 1 and sum(each.width() * each.height() for each in _decoded.values()) > _CACHED_PIXELS
            ):
                _decoded.popitem(last=False)
        return image
