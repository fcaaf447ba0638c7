"""Text that a PDF's reader can select and copy, and that draws nothing.

Skia tells a reader what a glyph means by looking it up in the font's character map. That is wrong for ligatures,
alternates and reordered glyphs. So those are drawn as paths, and spelled in a blank font whose map is exact.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import skia

from opencore.scene import StoredOutlines
from opencore.services import Face, GlyphRun
from opencore_builtin.skia.fonts import font_manager, typeface_of

_BLOCK = 128
"""Characters in each blank font."""
_EM, _ASCENT, _DESCENT = 1000, 900, -200


class Cluster(NamedTuple):
    """Characters that are drawn as one, in the order from left to right."""

    text: str
    x: float
    baseline: float
    width: float
    size: float
    glyphs: Sequence[int] = ()
    """Indices into its run."""


def clusters_of(run: GlyphRun) -> Iterator[Cluster]:
    starts = run.clusters or (0,) * len(run.glyphs)
    ends = dict(pairwise([*sorted(set(starts)), len(run.text)]))
    groups = [(start, list(members)) for start, members in groupby(range(len(starts)), starts.__getitem__)]
    lefts = [run.positions[members[0]][0] for _, members in groups]
    for (start, members), (left, right) in zip(groups, pairwise([*lefts, lefts[0] + run.width]), strict=True):
        text = run.text[start : ends[start]]
        baseline = run.positions[members[-1] if run.rtl else members[0]][1]
        yield Cluster(text[::-1] if run.rtl else text, left, baseline, right - left, run.size, members)


def stored_clusters(outlines: StoredOutlines) -> Iterator[Cluster]:
    ends = dict(pairwise([*sorted({glyph.character for glyph in outlines.glyphs}), outlines.end]))
    for start, members in groupby(outlines.glyphs, lambda glyph: glyph.character):
        glyphs = list(members)
        if not (first := glyphs[0]).is_emoji:
            width = sum(glyph.advance * glyph.size for glyph in glyphs)
            yield Cluster(outlines.characters[start : ends[start]], first.x, first.y, width, first.size)


def spells_itself(run: GlyphRun, cluster: Cluster) -> bool:
    """Whether Skia will map the cluster's glyph back to its text."""
    if len(cluster.glyphs) != 1 or len(cluster.text) != 1:
        return False
    return _characters(run.face, ord(cluster.text).bit_length()).get(run.glyphs[cluster.glyphs[0]]) == ord(cluster.text)


@lru_cache(64)
def _characters(face: Face, bits: int) -> dict[int, int]:
    """By glyph, the lowest character below 2 ** bits that has it."""
    typeface = typeface_of(face)
    assert typeface is not None
    characters = range(min(1 << bits, 0x20000) - 1, 0, -1)
    found = dict(zip(typeface.unicharsToGlyphs(list(characters)), characters, strict=True))
    return found | {0: -1}


def draw_hidden(canvas: skia.Canvas, cluster: Cluster) -> None:
    characters = [ord(each) for each in cluster.text if each >= " " and not "\ud800" <= each <= "\udfff"]
    if not characters or cluster.size <= 0:
        return
    step, builder = max(cluster.width, cluster.size / 10) / len(characters), skia.TextBlobBuilder()
    for index, character in enumerate(characters):
        font = skia.Font(_blank_typeface(character // _BLOCK), cluster.size, step / cluster.size, 0)
        builder.allocRunPos(font, [1 + character % _BLOCK], [skia.Point(cluster.x + index * step, cluster.baseline)])
    canvas.drawTextBlob(builder.make(), 0, 0, skia.Paint())


def declare_horizontal(canvas: skia.Canvas) -> None:
    """Call it first on a page. PDFium takes sparse text for vertical writing, and then copies a letter to a line.

    It does not where the first text is as tall as the page, and it copies none that is this narrow.
    """
    height = canvas.getBaseLayerSize().height()
    font = skia.Font(_blank_typeface(0), height, 0.008 / height, 0)
    with skia.AutoCanvasRestore(canvas):
        canvas.resetMatrix()
        canvas.drawString(" ", 1.996, height * _ASCENT / _EM, font, skia.Paint())  # Across a whole point, to count.


@lru_cache(256)
def _blank_typeface(block: int) -> skia.Typeface:
    """A TrueType font whose glyphs are two lone points, in the corners of an em."""
    count, box = _BLOCK + 1, (0, _DESCENT, _EM, _ASCENT)
    glyph = struct.pack(">5h3H2B4h", 2, *box, 0, 1, 0, 1, 1, 0, _EM, _DESCENT, _ASCENT - _DESCENT)
    name = f"Blank{block}".encode("utf-16-be")
    tables = {
        b"cmap": struct.pack(">4HI2H6I", 0, 1, 3, 10, 12, 12, 0, 28, 0, 1, block * _BLOCK, (block + 1) * _BLOCK - 1, 1),
        b"glyf": glyph * count,
        b"head": struct.pack(">4I2H2q4h2H3h", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 3, _EM, 0, 0, *box, 0, 8, 2, 0, 0),
        b"hhea": struct.pack(">I3hH11hH", 1 << 16, _ASCENT, _DESCENT, 0, _EM, 0, 0, _EM, 1, *[0] * 7, 1),
        b"hmtx": struct.pack(">H", _EM) + bytes(2 * count),
        b"loca": struct.pack(f">{count + 1}H", *(index * len(glyph) // 2 for index in range(count + 1))),
        b"maxp": struct.pack(">I14H", 1 << 16, count, 2, 2, 0, 0, 2, *[0] * 8),
        b"name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 6, len(name), 0) + name,
    }
    directory, body = struct.pack(">I4H", 1 << 16, len(tables), 128, 3, 0), b""
    for tag, table in tables.items():
        directory += struct.pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return font_manager().makeFromData(skia.Data.MakeWithCopy(directory + body))
