"""Takes what is not picture out of an image file, without decoding it.

Only the parts that decide how it looks are kept, so a position is dropped wherever it was written: in EXIF, in XMP,
in a thumbnail, or in the video that a phone appends to a photo.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

UPRIGHT = 1
_EXIF = b"Exif\0\0"
_ORIENTATION_TAG = 274
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_KEPT = {0xE0: b"JFIF\0", 0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_JPEG_END, _JPEG_COMMENT = 0xD9, 0xFE
_PNG_KEPT = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP mDCV cLLI sBIT pHYs acTL fcTL fdAT".split()
_WEBP_KEPT = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
_WEBP_METADATA_FLAGS = 0b1100
_GIF_KEPT = (b"!\xf9", b"!\xff\x0bNETSCAPE2.0", b"!\xff\x0bICCRGBG1", b",")


class Part(NamedTuple):
    data: bytes
    kept: bool = True
    exif: bytes = b""


def stripped(data: bytes, mime_type: str) -> tuple[bytes, int]:
    """The file without metadata, and the orientation that its EXIF gave."""
    parts = list(_PARTS[mime_type](data))
    clean = b"".join(part.data for part in parts if part.kept)
    if mime_type == "image/webp":
        clean = b"RIFF" + struct.pack("<I", len(clean)) + clean
    return clean, _orientation(next((part.exif for part in parts if part.exif), b""))


def oriented_jpeg(data: bytes, orientation: int) -> bytes:
    """A stripped JPEG, with EXIF that says nothing but this."""
    exif = _EXIF + b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, _ORIENTATION_TAG, 3, 1, orientation, 0, 0)
    at = 4 + int.from_bytes(data[4:6]) if data[2:4] == b"\xff\xe0" else 2
    return data[:at] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[at:]


def _orientation(exif: bytes) -> int:
    tiff = exif.removeprefix(_EXIF)
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(f"{order}I", tiff, 4)
        (count,) = struct.unpack_from(f"{order}H", tiff, start)
        for index in range(count):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", tiff, start + 2 + 12 * index)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:  # Absent or cut short, which viewers take as upright.
        pass
    return UPRIGHT


def _jpeg_parts(data: bytes) -> Iterator[Part]:
    yield Part(data[:2])
    at, in_scan = 2, False
    while found := _JPEG_MARKER.search(data, at):
        yield Part(data[at : found.start()], in_scan)
        start, marker = found.start(), found[0][1]
        if marker == _JPEG_END:
            yield Part(found[0])
            return
        at, in_scan = start + 2 + int.from_bytes(data[start + 2 : start + 4]), marker == 0xDA
        body = data[start + 4 : at]
        is_picture = marker >> 4 != 0xE and marker != _JPEG_COMMENT
        kept = is_picture or (marker in _JPEG_KEPT and body.startswith(_JPEG_KEPT[marker]))
        yield Part(data[start:at], kept, body if marker == 0xE1 and body.startswith(_EXIF) else b"")
    yield Part(data[at:], in_scan)


def _png_parts(data: bytes) -> Iterator[Part]:
    yield Part(data[:8])
    at, name = 8, b""
    while at < len(data) and name != b"IEND":
        end, name = at + 12 + int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        yield Part(data[at:end], name in _PNG_KEPT, data[at + 8 : end - 4] if name == b"eXIf" else b"")
        at = end


def _webp_parts(data: bytes) -> Iterator[Part]:
    yield Part(b"WEBP")
    at = 12
    while at < len(data):
        name, size = data[at : at + 4], int.from_bytes(data[at + 4 : at + 8], "little")
        chunk = data[at : at + 8 + size + size % 2]
        at += len(chunk)
        if name == b"VP8X" and len(chunk) > 8:
            chunk = chunk[:8] + bytes([chunk[8] & ~_WEBP_METADATA_FLAGS]) + chunk[9:]
        yield Part(chunk, name in _WEBP_KEPT, chunk[8:] if name == b"EXIF" else b"")


def _gif_parts(data: bytes) -> Iterator[Part]:
    def palette(flags: bytes) -> int:
        return 6 << (flags[0] & 7) if flags >= b"\x80" else 0

    at = 13 + palette(data[10:11])
    yield Part(data[:at])
    while data[at : at + 1] in (b"!", b","):
        start = at
        at += 2 if data[at : at + 1] == b"!" else 11 + palette(data[at + 9 : at + 10])
        while at < len(data) and data[at]:
            at += 1 + data[at]
        at += 1
        yield Part(data[start:at], data.startswith(_GIF_KEPT, start))
    yield Part(b";")


_PARTS = {"image/jpeg": _jpeg_parts, "image/png": _png_parts, "image/webp": _webp_parts, "image/gif": _gif_parts}
