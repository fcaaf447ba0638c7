"""A loaded face: its metrics, its coverage, shaping and outlines. Lengths are in em, with y down."""

from __future__ import annotations

from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import Any
from unicodedata import category

import uharfbuzz as hb

from opencore.errors import FileError
from opencore.geometry import Command, Path
from opencore.services import Face

Features = tuple[tuple[str, bool], ...]
Glyph = tuple[int, float, float]
"""An id, with its offset from the left of its cluster."""
Cluster = tuple[int, float, tuple[Glyph, ...]]
"""The index of its first character, its advance, and its glyphs."""

_LONGEST_CACHED = 200
_STEPS = 1024
"""Figma rounds each advance to this many steps per em, which shows in the widths of texts."""


def needs_glyph(character: str) -> bool:
    """Joiners, direction marks and variation selectors are never drawn."""
    selector = "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"
    return not selector and category(character) not in ("Cf", "Cc", "Zl", "Zp")


class Font:
    def __init__(self, face: Face) -> None:
        self.face = face
        self.folder = PurePath(face.path).parent
        try:
            source = hb.Face(hb.Blob.from_file_path(face.path), face.collection_index)
        except hb.HarfBuzzError:
            raise FileError(f"Cannot read the font {face.path} any more. Put it back, or try again.") from None
        self._font = hb.Font(source)
        self._font.set_variations(dict(face.variations))
        self._shaper = hb.Font(source)
        self._shaper.scale = (_STEPS, _STEPS)
        self._shaper.set_variations(dict(face.variations))
        self._em: int = source.upem
        extents = self._font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self._em
        self.descent: float = -extents.descender / self._em
        self.line_height: float = self.ascent + self.descent + extents.line_gap / self._em
        self._covered: set[str] = set()

    def metric(self, name: str) -> float:
        """One of HarfBuzz's `OTMetricsTag`s, with y up."""
        return float(self._font.get_metric_position_with_fallback(hb.OTMetricsTag[name]) / self._em)

    @cached_property
    def has_small_caps(self) -> bool:
        return self.shape("a", (("smcp", True),)) != self.shape("a", ())

    def has_forms(self, text: str, feature: str) -> bool:
        """Whether the feature changes every character but the spaces."""
        return all(self.shape(each, ((feature, True),)) != self.shape(each, ()) for each in set(text) if each.strip())

    @cached_property
    def emoji_scale(self) -> float:
        """What makes its emoji one em wide, as Figma's are, whichever font draws them."""
        glyph = self._font.get_nominal_glyph(ord("😀")) if self.face.color else None
        advance = glyph and self._font.get_glyph_h_advance(glyph)
        return float(self._em / advance) if advance else 1.0

    def covers(self, text: str) -> bool:
        if self._covered.issuperset(text):
            return True
        for character in set(text) - self._covered:
            if self._font.get_nominal_glyph(ord(character)) is None and needs_glyph(character):
                return False
            self._covered.add(character)
        return True

    def width(self, text: str, features: Features) -> float:
        """The advance of left-to-right text of one script."""
        positions = self._shaped(text, features, False, "", "").glyph_positions
        return float(sum([position.x_advance for position in positions]) / _STEPS)

    def shape(
        self, text: str, features: Features, rtl: bool = False, before: str = "", after: str = ""
    ) -> tuple[Cluster, ...]:
        """Shape text of one script. `before` and `after` let its ends join their neighbours."""
        shape = _cached_clusters if len(text) <= _LONGEST_CACHED else Font._clusters
        return shape(self, text, features, rtl, before, after)

    def outline(self, glyph: int) -> Path:
        return _cached_outline(self, glyph)

    def _shaped(self, text: str, features: Features, rtl: bool, before: str, after: str) -> Any:
        buffer = hb.Buffer()
        buffer.add_str(before + text + after, len(before), len(text))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = "und"  # Otherwise the machine's locale would choose glyphs.
        buffer.guess_segment_properties()
        hb.shape(self._shaper, buffer, dict(features))
        return buffer

    def _clusters(self, text: str, features: Features, rtl: bool, before: str, after: str) -> tuple[Cluster, ...]:
        buffer, em = self._shaped(text, features, rtl, before, after), _STEPS
        clusters: list[Cluster] = []
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            index = info.cluster - len(before)
            dx, dy, advance, _ = position.position
            _, x, glyphs = clusters.pop() if clusters and clusters[-1][0] == index else (index, 0.0, ())
            clusters.append((index, x + advance / em, (*glyphs, (info.codepoint, x + dx / em, -dy / em))))
        return tuple(clusters)

    def _outline(self, glyph: int) -> Path:
        commands: list[Command] = []
        self._font.draw_glyph(glyph, _PEN, commands)
        return Path(tuple(commands)).transformed((1 / self._em, 0, 0, -1 / self._em, 0, 0))


def _make_pen() -> Any:
    pen = hb.DrawFuncs()
    pen.set_move_to_func(lambda x, y, path: path.append(("M", x, y)))
    pen.set_line_to_func(lambda x, y, path: path.append(("L", x, y)))
    pen.set_quadratic_to_func(lambda *given: given[-1].append(("Q", *given[:-1])))
    pen.set_cubic_to_func(lambda *given: given[-1].append(("C", *given[:-1])))
    pen.set_close_path_func(lambda path: path.append(("Z",)))
    return pen


_PEN = _make_pen()
_cached_clusters = lru_cache(maxsize=512)(Font._clusters)
_cached_outline = lru_cache(maxsize=2048)(Font._outline)
load_font = lru_cache(maxsize=256)(Font)


@lru_cache(maxsize=4096)
def script_of(character: str) -> str | None:
    """The character's script, or None for one that all scripts share."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
