"""The wrapping of a `.fig`: a zip archive or a bare canvas, and the canvas's compressed chunks."""

from __future__ import annotations

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import zstandard

from opencore.errors import FileError, LimitError

CANVAS, THUMBNAIL, META, IMAGES = "canvas.fig", "thumbnail.png", "meta.json", "images/"
IMAGE_ENTRY = re.compile(re.escape(IMAGES) + "([0-9a-f]{40})")
_MAGIC = b"fig-kiwi"
_ZSTD = b"\x28\xb5\x2f\xfd"
_STEP = 1 << 22
_TRUSTED = 1 << 26
_AGAIN = "Export the file from Figma again."
_STRANGERS = {
    b"#FIG": "it is an xfig drawing, not a Figma file. Convert it to SVG with fig2dev, and import that.",
    b"MATLAB": "it is a MATLAB figure, not a Figma file. Save it as SVG in MATLAB, and import that.",
    b"version https://git-lfs": "it is a Git LFS pointer. Fetch the file itself with `git lfs pull`.",
    b"fig-": "it is a FigJam, Slides or other Figma document, not a design file. Paste its content into a design.",
}


@dataclass
class Archive:
    canvas: bytes
    entries: dict[str, bytes] = field(default_factory=dict)
    """Everything beside the canvas, by its name in the zip."""
    is_deflated: bool = False
    """Figma stores the canvas as it is, so another program packed this one."""


@dataclass
class Canvas:
    version: int
    schema: bytes
    message: bytes
    extra_chunks: list[bytes] = field(default_factory=list)
    zstd: bool = False


def read_archive(data: bytes, limit: int) -> Archive:
    if not data.startswith(b"PK"):
        return Archive(data)
    entries = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > limit:
                raise _too_large(limit)
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile  # The other methods inflate without bound, whatever size is claimed.
                with archive.open(member) as file:
                    entries[member.filename] = file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError, struct.error):
        raise FileError(f"its zip archive is damaged or cut short. {_AGAIN}") from None
    if CANVAS not in entries:
        raise FileError(f"it is a zip archive without a {CANVAS}. If a .fig file is inside it, unpack that first.")
    is_deflated = archive.getinfo(CANVAS).compress_type == zipfile.ZIP_DEFLATED
    return Archive(entries.pop(CANVAS), entries, is_deflated)


def write_archive(archive: Archive) -> bytes:
    """The same content always gives the same bytes: entries carry no time."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        for name, data in {CANVAS: archive.canvas, **archive.entries}.items():
            file.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED if name == META else zipfile.ZIP_STORED)
    return out.getvalue()


def read_canvas(data: bytes, limit: int) -> Canvas:
    if not data.startswith(_MAGIC):
        reasons = (reason for start, reason in _STRANGERS.items() if data.startswith(start))
        what = "not a Figma file" if data else "empty"
        raise FileError(next(reasons, f"it is {what}. In Figma, choose File > Save local copy."))
    chunks, at = [], 12
    while at < len(data):
        length = int.from_bytes(data[at : at + 4], "little")
        at += 4 + length
        if at > len(data):
            raise FileError(f"it is cut short: a chunk of {length:,} bytes ends past the end of the file. {_AGAIN}")
        chunks.append(data[at - length : at])
    if len(chunks) < 2:
        raise FileError(f"it is cut short: it holds no content. {_AGAIN}")
    version = int.from_bytes(data[8:12], "little")
    schema, message = _inflate(chunks[0], limit), _inflate(chunks[1], limit)
    return Canvas(version, schema, message, chunks[2:], chunks[1].startswith(_ZSTD))


def write_canvas(canvas: Canvas) -> bytes:
    message = zstandard.compress(canvas.message) if canvas.zstd else zlib.compress(canvas.message, wbits=-15)
    chunks = [zlib.compress(canvas.schema, wbits=-15), message, *canvas.extra_chunks]
    return _MAGIC + struct.pack("<I", canvas.version) + b"".join(struct.pack("<I", len(each)) + each for each in chunks)


def _inflate(chunk: bytes, limit: int) -> bytes:
    """What is large is first only measured, so that a bomb is refused without being held."""
    try:
        parts, size = [], 0
        for part in _pieces(chunk):
            size += len(part)
            if size > limit:
                raise _too_large(limit)
            parts += [part] if size <= _TRUSTED else []
        return b"".join(parts if size <= _TRUSTED else _pieces(chunk))
    except (zlib.error, zstandard.ZstdError):
        raise FileError(f"its compressed content is damaged. {_AGAIN}") from None


def _pieces(chunk: bytes) -> Iterator[bytes]:
    if chunk.startswith(_ZSTD):
        with zstandard.ZstdDecompressor().stream_reader(io.BytesIO(chunk)) as reader:
            yield from iter(partial(reader.read, _STEP), b"")
        return
    inflater = zlib.decompressobj(-15)
    for start in range(0, len(chunk), _STEP):
        pending = chunk[start : start + _STEP]
        while not inflater.eof and (part := inflater.decompress(pending, _STEP)):
            yield part
            pending = inflater.unconsumed_tail


def _too_large(limit: int) -> LimitError:
    return LimitError(f"it inflates to more than {limit:,} bytes. If you trust it, raise limits.inflated_bytes.")
