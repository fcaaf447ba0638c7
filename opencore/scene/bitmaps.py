"""Reads what an encoded image is, through the `images` service, without decoding its pixels."""

from __future__ import annotations

from opencore.document import Document
from opencore.errors import InvalidValueError, LimitError
from opencore.scene.model import Bitmap
from opencore.services import IMAGES


def read_bitmap(document: Document, data: bytes, key: str = "") -> Bitmap:
    header = document.services.get(IMAGES).header(data)
    if header is None:
        raise InvalidValueError("The data is no PNG, JPEG, GIF or WebP image. Give the bytes of an image file.")
    mime_type, width, height = header
    if width * height > document.limits.pixels:
        raise LimitError(
            f"The image {key + ' ' if key else ''}has {width:,} x {height:,} pixels, and the limit is "
            f"{document.limits.pixels:,}. Use a smaller image, or raise limits.pixels."
        )
    return Bitmap(key, mime_type, width, height, data)
