"""The `images` service, and decoded images."""

from __future__ import annotations

import skia

from opencore.scene import Bitmap, BoundedCache, upright_matrix
from opencore_builtin.skia.metadata import UPRIGHT, oriented_jpeg, stripped
from opencore_builtin.skia.paints import SMOOTH, to_matrix

_MIME_TYPES = {
    skia.EncodedImageFormat.kPNG: "image/png",
    skia.EncodedImageFormat.kJPEG: "image/jpeg",
    skia.EncodedImageFormat.kGIF: "image/gif",
    skia.EncodedImageFormat.kWEBP: "image/webp",
}
_FIRST_SIDEWAYS = 5
"""From this orientation on, width and height change places."""
_decoded: BoundedCache[bytes, skia.Image] = BoundedCache(32_000_000)
"""Weighed in pixels."""


class SkiaImages:
    def header(self, data: bytes) -> tuple[str, int, int] | None:
        if (found := _stored_header(data)) is None:
            return None
        mime_type, width, height = found
        return (mime_type, height, width) if stripped(data, mime_type)[1] >= _FIRST_SIDEWAYS else found

    def as_stored(self, data: bytes) -> tuple[bytes, int]:
        found = _stored_header(data)
        return stripped(data, found[0]) if found else (b"", UPRIGHT)

    def without_metadata(self, data: bytes) -> bytes:
        clean, orientation = self.as_stored(data)
        if orientation == UPRIGHT:
            return clean
        format = skia.Codec.MakeFromData(data).getEncodedFormat()
        if format == skia.kJPEG:
            return oriented_jpeg(clean, orientation)
        image = _upright(clean, orientation)  # Browsers disagree on the orientation of other formats.
        return clean if image is None else bytes(image.encodeToData(format, 100))

    def fitted(self, data: bytes, longest_edge: int, most_bytes: int) -> tuple[bytes, str]:
        mime_type, width, height = self.header(data) or ("", 0, 0)
        scale = min(1, longest_edge / max(width, height, 1))
        is_within = scale == 1 and len(data) <= most_bytes
        if is_within or not mime_type or (image := _upright(*self.as_stored(data))) is None:
            return data, mime_type
        while True:
            smaller = image.resize(max(1, round(width * scale)), max(1, round(height * scale)), SMOOTH)
            for format, quality in ((skia.kPNG, 100), (skia.kWEBP, 85)):
                if len(data := bytes(smaller.encodeToData(format, quality))) <= most_bytes:
                    return data, _MIME_TYPES[format]
            scale *= 0.7


def _stored_header(data: bytes) -> tuple[str, int, int] | None:
    try:
        codec = skia.Codec.MakeFromData(data)
    except RuntimeError:
        return None
    mime_type, size = _MIME_TYPES.get(codec.getEncodedFormat()), codec.dimensions()
    return (mime_type, size.width(), size.height()) if mime_type else None


def encoded(bitmap: Bitmap) -> skia.Image | None:
    """An image that keeps its file, so that a PDF can embed a JPEG as it is."""
    return skia.Image.MakeFromEncoded(skia.Data.MakeWithCopy(bitmap.data))


def _decode(data: bytes) -> skia.Image | None:
    """In sRGB."""
    if _stored_header(data) is None:
        return None
    codec = skia.Codec.MakeFromData(data)
    size, pixels = codec.dimensions(), skia.Bitmap()
    info = skia.ImageInfo.MakeN32Premul(size.width(), size.height(), skia.ColorSpace.MakeSRGB())
    if not pixels.tryAllocPixels(info) or codec.getPixels(pixels.pixmap()) != skia.Codec.kSuccess:
        return None
    pixels.setImmutable()
    return skia.Image.MakeFromBitmap(pixels)


def _upright(data: bytes, orientation: int) -> skia.Image | None:
    image = _decode(data)
    if image is None or orientation == UPRIGHT:
        return image
    size = (image.width(), image.height())
    surface = skia.Surface(*(size[::-1] if orientation >= _FIRST_SIDEWAYS else size))
    surface.getCanvas().concat(to_matrix(upright_matrix(orientation, *size)))
    surface.getCanvas().drawImage(image, 0, 0)
    return surface.makeImageSnapshot()


def decoded(bitmap: Bitmap) -> skia.Image | None:
    """The pixels, or None for a damaged file. The latest images are kept."""
    image = _decoded.get(bitmap.data)
    if image is None and (image := _decode(bitmap.data)) is not None:
        _decoded.put(bitmap.data, image, bitmap.width * bitmap.height)
    return image
