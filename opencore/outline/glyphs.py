"""Text as paths."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from opencore.document import Document, Props, value_of
from opencore.geometry import Path
from opencore.outline.stored_text import stored_glyph_paths

Painted = tuple[Path, list[Props]]


def text_outlines(document: Document, values: Props, width: float, height: float) -> list[Painted]:
    """A path for each stretch of text with the same fills, and for each decoration."""
    # Imported text brings its outlines, and so needs no font.
    if (stored := stored_glyph_paths(document, values, (width, height))) is not None:
        return _by_fills((path, _fills_at(values, character)) for path, character in stored)
    engine = document.services.text
    layout = engine.layout(values, width, height)
    for warning in layout.warnings:
        document.warn(warning)
    outlines = [(engine.outline(run), run.fills) for run in layout.runs]
    for run, (path, _) in zip(layout.runs, outlines, strict=True):
        if run.face.color and not path.commands:
            document.warn(f"{run.text} is a picture in its font, so outlines of the text leave it out.")
    return [*_by_fills(outlines), *layout.decorations]


def _by_fills(parts: Iterable[Painted]) -> list[Painted]:
    return [
        (Path(tuple(command for path, _ in stretch for command in path.commands)), fills)
        for fills, stretch in groupby(parts, lambda part: part[1])
    ]


def _fills_at(values: Props, character: int) -> list[Props]:
    runs = (run for run in value_of(values, "textRuns") if run["start"] <= character < run["end"] and "fills" in run)
    fills: list[Props] = value_of(next(runs, values), "fills")
    return fills
