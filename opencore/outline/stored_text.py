"""Draws imported text from the outlines that came with it, so that it needs no font."""

from __future__ import annotations

from collections.abc import Iterator
from math import cos, floor, isfinite, sin
from struct import error
from typing import NamedTuple
from weakref import WeakKeyDictionary

from opencore.document import GLYPH, Blobs, Document, Props, decorated_ranges, standing_text
from opencore.geometry import Matrix, Path
from opencore.outline.packed_path import unpack_path

_SHARE = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_SAME_WIDTH = 0.5
_RULE_TOP = {"UNDERLINE": 0.1, "STRIKETHROUGH": -0.33}
_RULE_THICKNESS = 0.06
"""In em. These stand in for the font's own, for a decoration that was added after the import."""

_fetched: WeakKeyDictionary[Blobs, dict[str, bytes]] = WeakKeyDictionary()


class StoredGlyph(NamedTuple):
    outline: bytes
    """Packed commands in em, with y up."""
    x: float
    y: float
    size: float
    advance: float
    """In em."""
    rotation: float
    character: int
    is_emoji: bool
    """It has no outline. Its picture fills an em square that stands a little below the baseline."""


def placement(glyph: StoredGlyph) -> Matrix:
    """From its outline to its text."""
    _, x, y, size, _, rotation, _, _ = glyph
    if not rotation:  # Figma draws baselines on whole pixels.
        return (size, 0, 0, -size, x, floor(y + 0.5))
    a, b = size * cos(rotation), -size * sin(rotation)
    return (a, b, b, -a, x, y)


def stored_glyphs(
    document: Document, values: Props, size: tuple[float, float] | None = None
) -> list[StoredGlyph] | None:
    """The glyphs of unedited text in a box of this size, or None where it must be laid out anew."""
    stored = standing_text(values)
    if not stored or "glyphs" not in stored:
        return None
    try:
        key, offset, count = stored["glyphs"]
        blobs = _fetched.setdefault(document.blobs, {})
        data = blobs[key] = blobs.get(key) or document.blobs.get(key) or b""
        if not data or (shift := _shift(stored, values, size)) is None:
            return None
        return list(_unpacked_glyphs(data, data[offset : offset + count * GLYPH.size], *shift))
    except (error, KeyError, TypeError, ValueError):  # Edited by hand, in a .json file.
        return None


def _unpacked_glyphs(data: bytes, records: bytes, dx: float, dy: float) -> Iterator[StoredGlyph]:
    outlines: dict[tuple[int, int], bytes] = {}  # One object for each, so that caches hash it once.
    for start, length, x, y, size, advance, rotation, character, is_emoji in GLYPH.iter_unpack(records):
        if isfinite(x + y + size + advance + rotation):
            outline = outlines.get((start, length)) or outlines.setdefault(
                (start, length), data[start : start + length]
            )
            yield StoredGlyph(outline, x + dx, y + dy, size, advance, rotation, character, is_emoji)


def stored_glyph_paths(
    document: Document, values: Props, size: tuple[float, float] | None = None
) -> list[tuple[Path, int]] | None:
    """Outlines in node coordinates, decorations among them, each with its first character's index."""
    glyphs = stored_glyphs(document, values, size)
    if glyphs is None:
        return None
    outlines = ((unpack_path(glyph.outline), glyph) for glyph in glyphs)
    paths = [
        (outline.transformed(placement(glyph)), glyph.character) for outline, glyph in outlines if outline.commands
    ]
    for x, y, width, height, character in stored_rules(values, glyphs, size):
        corners = (("M", x, y), ("L", x + width, y), ("L", x + width, y + height), ("L", x, y + height), ("Z",))
        paths.append((Path(corners), character))
    return paths


def _shift(stored: Props, values: Props, size: tuple[float, float] | None) -> tuple[float, float] | None:
    """How far alignment moves the lines in another box, unless that box would break them elsewhere."""
    if size is None:
        return (0, 0)
    wider, taller = size[0] - stored["width"], size[1] - stored["boxHeight"]
    if abs(wider) >= _SAME_WIDTH and not (stored["unwrapped"] and size[0] > stored["textWidth"] - _SAME_WIDTH):
        return None
    if abs(taller) >= _SAME_WIDTH and values.get("textTruncation") == "ENDING":
        return None
    across, down = (_SHARE.get(values.get(name, ""), 0) for name in ("textAlignHorizontal", "textAlignVertical"))
    return wider * across, taller * down


def stored_rules(
    values: Props, glyphs: list[StoredGlyph], size: tuple[float, float] | None
) -> Iterator[tuple[float, float, float, float, int]]:
    stored, ranges = values["storedText"], decorated_ranges(values)
    if "rules" in stored and ranges == stored["ruled"]:
        dx, dy = _shift(stored, values, size) or (0, 0)
        yield from ((x + dx, y + dy, *rest) for x, y, *rest in stored["rules"])
        return
    for start, end, decoration in ranges:
        lines: dict[float, list[StoredGlyph]] = {}
        for glyph in glyphs:
            if start <= glyph.character < end:
                lines.setdefault(glyph.y, []).append(glyph)
        for y, line in lines.items():
            left, right = min(each.x for each in line), max(each.x + each.advance * each.size for each in line)
            em = line[0].size
            yield left, y + em * _RULE_TOP[decoration], right - left, em * _RULE_THICKNESS, line[0].character
