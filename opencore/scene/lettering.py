"""Text as scene items: shaped by the text engine, or from the outlines that came with it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from math import floor
from typing import Any, cast

from opencore.document import Document, Props, value_of
from opencore.geometry import Box, Command, Path, rectangle, transform_box, translation, union
from opencore.outline.packed_path import points_of, unpack_path
from opencore.outline.stored_text import StoredGlyph, placement, stored_glyphs, stored_rules
from opencore.scene.bounds import shape
from opencore.scene.links import text_link
from opencore.scene.model import Glyphs, Item, Link, Paint, Shape
from opencore.services import Face, GlyphRun, TextEngine

Resolve = Callable[[list[Props]], tuple[Paint, ...]]
_ASCENT, _LINE = 0.95, 1.2
"""In em: the box of a line, for links."""


@dataclass(frozen=True)
class StoredOutlines(Sequence[Command]):
    """The commands of imported glyphs, made only if they are read. A renderer may place each glyph itself."""

    glyphs: tuple[StoredGlyph, ...]
    characters: str
    end: int
    """The index of the character after the last glyph's."""

    placement = staticmethod(placement)

    @cached_property
    def _commands(self) -> tuple[Command, ...]:
        paths = (unpack_path(glyph.outline).transformed(self.placement(glyph)) for glyph in self.glyphs)
        return tuple(command for path in paths for command in path.commands)

    def __len__(self) -> int:
        return len(self._commands)

    def __getitem__(self, index: Any) -> Any:
        return self._commands[index]

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)


@dataclass(frozen=True)
class _Outline:
    """`Glyphs.outline`. Unlike a closure, it is equal for equal runs."""

    of: Callable[[GlyphRun], Path]
    run: GlyphRun

    def __call__(self) -> Path:
        return self.of(self.run)


def lettering(
    document: Document, values: Props, resolve: Resolve, size: tuple[float, float]
) -> tuple[list[Item], list[Link]]:
    if not values.get("characters"):
        return [], []
    if "storedText" in values and (stored := stored_glyphs(document, values, size)) is not None:
        items = [*_stored(values, stored, resolve, size), *_stored_emoji(document, values, stored, resolve)]
        return items, list(_stored_links(values, stored))
    layout = document.services.text.layout(values, *size)
    for warning in layout.warnings:
        document.warn(warning)
    items = [item for run in layout.runs for item in _glyphs(document, run, resolve(run.fills))]
    for decoration in layout.decorations:
        items += shape(decoration.path, resolve(decoration.fills))
    linked = (run for run in layout.runs if run.values.get("hyperlink"))
    return items, [text_link(run.values["hyperlink"], _line(*run.positions[0], run.width, run.size)) for run in linked]


def _line(x: float, baseline: float, width: float, size: float) -> Box:
    return (x, baseline - _ASCENT * size, width, _LINE * size)


def _glyphs(document: Document, run: GlyphRun, paints: tuple[Paint, ...]) -> list[Item]:
    if not (run.glyphs and paints):
        return []
    engine = document.services.text
    bounds = _run_bounds(engine, run)
    return [Glyphs(run, paints, bounds, _Outline(engine.outline, run))] if bounds else []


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


def _stored(values: Props, glyphs: list[StoredGlyph], resolve: Resolve, size: tuple[float, float]) -> Iterator[Item]:
    characters = values["characters"]
    for fills, stretch in _stretches(values, glyphs, "fills"):
        others = glyphs if len(stretch) < len(glyphs) else ()
        last = max(glyph.character for glyph in stretch) if others else 0
        end = min((glyph.character for glyph in others if glyph.character > last), default=len(characters))
        if (paints := resolve(fills)) and (bounds := _stored_bounds(stretch)):
            commands = cast("tuple[Command, ...]", StoredOutlines(stretch, characters, end))
            yield Shape(Path(commands), paints, bounds)
    for x, y, width, height, character in stored_rules(values, glyphs, size):
        rule = rectangle(width, height).transformed(translation(x, y))
        yield from shape(rule, resolve(_value_at(values, "fills", character)))


def _stored_bounds(glyphs: Sequence[StoredGlyph]) -> Box | None:
    """As `placement` puts them, but without a matrix for each."""
    boxes = []
    for glyph in glyphs:
        outline, x, y, size, _, rotation, _, _ = glyph
        if not (hull := points_of(outline).hull):
            continue
        if rotation or size < 0:
            boxes.append(transform_box(placement(glyph), hull))
        else:
            left, bottom, width, height = hull
            boxes.append((x + left * size, floor(y + 0.5) - (bottom + height) * size, width * size, height * size))
    return union(boxes)


def _stretches(values: Props, glyphs: list[StoredGlyph], name: str) -> Iterator[tuple[Any, tuple[StoredGlyph, ...]]]:
    """Glyphs in a row that have the same value of a property."""
    if any(name in run for run in value_of(values, "textRuns")):
        for value, stretch in groupby(glyphs, lambda glyph: _value_at(values, name, glyph.character)):
            yield value, tuple(stretch)
    elif glyphs:
        yield value_of(values, name), tuple(glyphs)


def _value_at(values: Props, name: str, index: int) -> Any:
    styled = (run for run in value_of(values, "textRuns") if run["start"] <= index < run["end"] and name in run)
    return value_of(next(styled, values), name)


def _stored_links(values: Props, glyphs: list[StoredGlyph]) -> Iterator[Link]:
    for hyperlink, stretch in _stretches(values, glyphs, "hyperlink"):
        for _, line in groupby(stretch if hyperlink else (), lambda glyph: glyph.y):
            if bounds := union(_line(each.x, each.y, each.advance * each.size, each.size) for each in line):
                yield text_link(hyperlink, bounds)


def _stored_emoji(document: Document, values: Props, glyphs: list[StoredGlyph], resolve: Resolve) -> Iterator[Item]:
    """Imported emoji have a place but no outline. Those of our fonts are fitted to their em squares."""
    characters = values["characters"]
    for glyph in () if characters.isascii() else (glyph for glyph in glyphs if glyph.is_emoji):
        end = min((each.character for each in glyphs if each.character > glyph.character), default=len(characters))
        sample = {"characters": characters[glyph.character : end].strip(), "fontSize": glyph.size}
        layout = document.services.text.layout(sample, None, None)
        for warning in layout.warnings:
            document.warn(warning)
        for run in layout.runs[:1]:
            shrink = glyph.size / max(run.width, glyph.size)
            positions = tuple((glyph.x + x * shrink, glyph.y) for x, _ in run.positions)
            fitted = run._replace(size=run.size * shrink, width=run.width * shrink, positions=positions)
            yield from _glyphs(document, fitted, resolve(_value_at(values, "fills", glyph.character)))
