"""A node's own fills and strokes, as scene items in its coordinates."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from opencore.document import Document, Props, Record, value_of
from opencore.geometry import Box, Path, union
from opencore.outline import fill_regions, stroke_outline
from opencore.outline.stored_text import stored_glyph_paths, stored_glyphs
from opencore.scene.bounds import hull
from opencore.scene.model import Glyphs, Item, Paint, Shape
from opencore.scene.paints import Paints
from opencore.services import Face, GlyphRun, TextEngine


class Artwork(NamedTuple):
    fills: list[Item]
    strokes: list[Item]


def shape(path: Path, paints: tuple[Paint, ...]) -> list[Item]:
    """The filled path, or nothing where it would not show."""
    bounds = hull(path) if paints else None
    return [Shape(path, paints, bounds)] if bounds else []


def artwork(document: Document, record: Record, values: Props, paints: Paints) -> Artwork:
    _, _, width, height = document.box(record)
    fills: list[Item] = []
    if record.type == "TEXT":
        fills = _text(document, values, paints, (width, height))
    elif "fills" in values or "network" in values:
        own = paints.resolve(values.get("fills", ()), width, height)
        for region in fill_regions(document, record):
            fills += shape(region.path, own if region.paints is None else paints.resolve(region.paints, width, height))
    stroke = paints.resolve(values.get("strokes", ()), width, height)
    return Artwork(fills, shape(stroke_outline(document, record), stroke) if stroke else [])


def _text(document: Document, values: Props, paints: Paints, size: tuple[float, float]) -> list[Item]:
    if not values.get("characters"):
        return []
    if "storedText" in values and (stored := stored_glyph_paths(document, values, size)) is not None:
        items: list[Item] = []
        for fills, glyphs in groupby(stored, lambda glyph: _fills_at(values, glyph[1])):
            path = Path(tuple(command for path, _ in glyphs for command in path.commands))
            items += shape(path, paints.resolve(fills, *size))
        return items + _stored_emoji(document, values, paints, size)
    layout = document.services.text.layout(values, *size)
    for warning in layout.warnings:
        document.warn(warning)
    items = [item for run in layout.runs for item in _glyphs(document, run, paints.resolve(run.fills, *size))]
    for decoration in layout.decorations:
        items += shape(decoration.path, paints.resolve(decoration.fills, *size))
    return items


def _glyphs(document: Document, run: GlyphRun, paints: tuple[Paint, ...]) -> list[Item]:
    if not (run.glyphs and paints):
        return []
    engine = document.services.text
    bounds = _run_bounds(engine, run)
    return [Glyphs(run, paints, bounds, partial(engine.outline, run))] if bounds else []


def _run_bounds(engine: TextEngine, run: GlyphRun) -> Box | None:
    """Tight for outlines. Coloured glyphs may have none, and get ample room."""
    size = run.size
    if run.face.color:
        x, baseline = run.positions[0]
        return (x - size, baseline - 1.5 * size, max(run.width, 0) + 2 * size, 2.25 * size)
    return union(
        (x + box[0] * size, y + box[1] * size, box[2] * size, box[3] * size)
        for glyph, (x, y) in zip(run.glyphs, run.positions, strict=True)
        if (box := _glyph_bounds(engine.outline, run.face, glyph))
    )


@lru_cache(8192)
def _glyph_bounds(outline: Callable[[GlyphRun], Path], face: Face, glyph: int) -> Box | None:
    """In em."""
    return outline(GlyphRun(face, 1, (glyph,), ((0, 0),), 0, "", False, 0, [], {})).bounds()


def _stored_emoji(document: Document, values: Props, paints: Paints, size: tuple[float, float]) -> list[Item]:
    """Imported emoji have a place but no outline. Those of our fonts are fitted to their em squares."""
    characters = values["characters"]
    if characters.isascii():
        return []
    items: list[Item] = []
    glyphs = stored_glyphs(document, values, size) or []
    for glyph in (glyph for glyph in glyphs if glyph.is_emoji):
        end = min((each.character for each in glyphs if each.character > glyph.character), default=len(characters))
        sample = {"characters": characters[glyph.character : end].strip(), "fontSize": glyph.size}
        layout = document.services.text.layout(sample, None, None)
        for warning in layout.warnings:
            document.warn(warning)
        for run in layout.runs[:1]:
            shrink = glyph.size / max(run.width, glyph.size)
            positions = tuple((glyph.x + x * shrink, glyph.y) for x, _ in run.positions)
            fitted = run._replace(size=run.size * shrink, width=run.width * shrink, positions=positions)
            items += _glyphs(document, fitted, paints.resolve(_fills_at(values, glyph.character), *size))
    return items


def _fills_at(values: Props, index: int) -> list[Props]:
    styled = (run for run in values.get("textRuns", ()) if run["start"] <= index < run["end"] and "fills" in run)
    fills: list[Props] = value_of(next(styled, values), "fills")
    return fills
