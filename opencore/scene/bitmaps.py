"""Reads what an encoded image is, through the `images` service, without decoding its pixels."""

from __future__ import annotations

import re

from opencore.document import Document
from opencore.errors import InvalidValueError, LimitError
from opencore.geometry import Matrix, invert, transform_box
from opencore.scene.model import Bitmap
from opencore.services import IMAGES

_CONVERT = "Convert it to JPEG or PNG first, as with `magick photo.{} photo.jpg`, or Preview's Export on a Mac."
_UNREAD_FORMATS = {
    "AVIF": rb"....ftyp(.{4}){0,8}?avi[fs]",
    "HEIC": rb"....ftyp(he[iv][cxms]|m(if|sf)1)",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0",
    "JXL": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "PSD": rb"8BPS",
    "PDF": rb"%PDF-",
}


def image_header(document: Document, data: bytes, key: str = "") -> tuple[str, int, int]:
    """The MIME type and upright size of an image that may be drawn."""
    header = document.services.get(IMAGES).header(data)
    if header is None:
        raise InvalidValueError(_refusal(data))
    _, width, height = header
    if width * height > document.limits.pixels:
        raise LimitError(
            f"The image {key + ' ' if key else ''}has {width:,} x {height:,} pixels, and the limit is "
            f"{document.limits.pixels:,}. Use a smaller image, or raise limits.pixels."
        )
    return header


def _refusal(data: bytes) -> str:
    for name, signature in _UNREAD_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            return f"The image is in the {name} format, which a design cannot hold. {_CONVERT.format(name.lower())}"
    if b"<svg" in data[:1024]:
        return "The data is SVG, which becomes layers and not an image. Use import_svg."
    return "The data is no PNG, JPEG, GIF or WebP image. Give the bytes of an image file."


def read_bitmap(document: Document, data: bytes, key: str) -> tuple[Bitmap, Matrix]:
    """The image without its metadata, and the transform that turns it upright."""
    mime_type, width, height = image_header(document, data, key)
    pixels, orientation = document.services.get(IMAGES).as_stored(data)
    _, _, across, down = transform_box(invert(upright_matrix(orientation, 0, 0)), (0, 0, width, height))
    return Bitmap(key, mime_type, round(across), round(down), pixels), upright_matrix(orientation, across, down)


def upright_matrix(orientation: int, width: float, height: float) -> Matrix:
    """From stored pixels of this size to the upright picture, by an EXIF orientation."""
    return (
        (1, 0, 0, 1, 0, 0),
        (-1, 0, 0, 1, width, 0),
        (-1, 0, 0, -1, width, height),
        (1, 0, 0, -1, 0, height),
        (0, 1, 1, 0, 0, 0),
        (0, 1, -1, 0, height, 0),
        (0, -1, -1, 0, height, width),
        (0, -1, 1, 0, 0, width),
    )[orientation - 1]
