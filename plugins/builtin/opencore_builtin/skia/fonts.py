"""Glyph runs as Skia text blobs and paths."""

from __future__ import annotations

from functools import cache, lru_cache

import skia

from opencore.scene import StoredOutlines, points_of
from opencore.services import Face, GlyphRun
from opencore_builtin.skia.convert import from_points
from opencore_builtin.skia.paints import to_matrix


@cache
def font_manager() -> skia.FontMgr:
    """One that knows no system fonts: the default starts fontconfig, which is slow and prints warnings."""
    return skia.FontMgr.New_Custom_Empty()


@lru_cache(256)
def typeface_of(face: Face) -> skia.Typeface | None:
    typeface = font_manager().makeFromFile(face.path, face.collection_index)
    if typeface is None or not face.variations:
        return typeface
    position = skia.FontArguments.VariationPosition
    axes = position.Coordinates(
        [position.Coordinate(int.from_bytes(tag.encode(), "big"), value) for tag, value in face.variations]
    )
    arguments = skia.FontArguments()
    arguments.setCollectionIndex(face.collection_index)
    arguments.setVariationDesignPosition(position(axes))
    return typeface.makeClone(arguments)


def is_readable(face: Face) -> bool:
    return typeface_of(face) is not None


def _font(face: Face, size: float) -> skia.Font:
    font = skia.Font(typeface_of(face), size)
    font.setHinting(skia.FontHinting.kNone)
    font.setSubpixel(True)
    font.setBaselineSnap(False)
    return font


def text_blob(run: GlyphRun) -> skia.TextBlob | None:
    """None where Skia cannot read the font."""
    if typeface_of(run.face) is None:
        return None
    builder = skia.TextBlobBuilder()
    builder.allocRunPos(_font(run.face, run.size), run.glyphs, [skia.Point(x, y) for x, y in run.positions])
    return builder.make()


def text_path(run: GlyphRun) -> skia.Path | None:
    """None where Skia cannot read the font."""
    if typeface_of(run.face) is None:
        return None
    path = skia.Path()
    for glyph, (x, y) in zip(run.glyphs, run.positions, strict=True):
        path.addPath(_glyph_path(run.face, run.size, glyph), x, y)
    return path


@lru_cache(8192)
def _glyph_path(face: Face, size: float, glyph: int) -> skia.Path:
    path = _font(face, size).getPath(glyph)
    return skia.Path() if path is None else path


def stored_path(outlines: StoredOutlines) -> skia.Path:
    path = skia.Path()
    for glyph in outlines.glyphs:
        a, b, c, d, x, y = outlines.placement(glyph)
        path.addPath(_stored_glyph_path(glyph.outline, a, b, c, d), x, y)
    return path


@lru_cache(8192)
def _stored_glyph_path(outline: bytes, a: float, b: float, c: float, d: float) -> skia.Path:
    verbs, coordinates, _ = points_of(outline)
    path = from_points(verbs, coordinates)
    path.transform(to_matrix((a, b, c, d, 0, 0)))
    return path
