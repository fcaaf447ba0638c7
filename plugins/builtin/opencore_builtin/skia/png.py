"""Writes PNG in bands that are compressed apart, so that a changed picture costs only its changed bands.

Skia's encoder takes four times as long, and holds the GIL throughout.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from typing import NamedTuple

import skia
from zlib_ng import zlib_ng

BAND_ROWS = 64
_LEVEL = 4
_PHOTO = 0.35
"""A band that shrinks no further than this is tried again as differences, which suit photos."""
_ADLER_BASE = 65521
_NO_FILTER, _SUB_FILTER = b"\0", b"\1"


class Band(NamedTuple):
    deflated: bytes
    checksum: int
    length: int
    """Before compression."""


def band(image: skia.Image, top: int) -> Band:
    width, height = image.width(), min(BAND_ROWS, image.height() - top)
    stride = 4 * width
    pixels = bytearray(stride * height)
    info = skia.ImageInfo.Make(width, height, skia.kRGBA_8888_ColorType, skia.kUnpremul_AlphaType)
    image.readPixels(info, pixels, stride, 0, top)
    view = memoryview(pixels)
    rows = [view[start : start + stride] for start in range(0, len(pixels), stride)]
    plain = _deflated(_NO_FILTER + _NO_FILTER.join(rows))
    if len(plain.deflated) < _PHOTO * plain.length:
        return plain
    filtered = _deflated(_SUB_FILTER + _SUB_FILTER.join(_differences(rows, stride)))
    return min(plain, filtered, key=lambda each: len(each.deflated))


def _differences(rows: Iterable[memoryview], stride: int) -> Iterable[bytes]:
    """Each byte less that of the pixel before it. A row is one integer, whose high bits stop the borrows."""
    high, low = (int.from_bytes(byte * stride, "little") for byte in (b"\x80", b"\x7f"))
    for row in rows:
        this = int.from_bytes(row, "little")
        before = this << 32
        yield (((this | high) - (before & low)) ^ ((this ^ before ^ high) & high)).to_bytes(stride, "little")


def _deflated(data: bytes) -> Band:
    compressor = zlib_ng.compressobj(_LEVEL, zlib_ng.DEFLATED, -zlib_ng.MAX_WBITS)
    return Band(compressor.compress(data) + compressor.flush(zlib_ng.Z_SYNC_FLUSH), zlib_ng.adler32(data), len(data))


def png_file(width: int, height: int, bands: Iterable[Band]) -> bytes:
    parts, total, weighted = [b"IDAT\x78\x5e"], 1, 0
    for each in bands:  # Adler-32 of the whole, from those of the parts.
        weighted = (weighted + (each.checksum >> 16) + each.length * (total - 1)) % _ADLER_BASE
        total = (total + (each.checksum & 0xFFFF) - 1) % _ADLER_BASE
        parts.append(each.deflated)
    parts.append(b"\x03\0" + struct.pack(">HH", weighted, total))
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0), b"".join(parts), b"IEND")
    framed = (part for each in chunks for part in ((len(each) - 4).to_bytes(4), each, zlib_ng.crc32(each).to_bytes(4)))
    return b"".join((b"\x89PNG\r\n\x1a\n", *framed))
