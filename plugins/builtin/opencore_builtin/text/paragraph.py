"""Shapes one paragraph: text case, direction, a font for each cluster, and glyphs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import accumulate, groupby

from unicode_segmentation_rs import graphemes, line_break_units

from opencore_builtin.text import bidi
from opencore_builtin.text.fallback import Fallback
from opencore_builtin.text.font import Features, Font, Glyph, script_of
from opencore_builtin.text.library import Shortfall
from opencore_builtin.text.shelves import Download
from opencore_builtin.text.style import Style

LINE_BREAKS = "\u2028\x0b\x0c\x85"
SPACES = " \t\u3000\u200b" + LINE_BREAKS
"""What may hang beyond the end of a line."""
SOFT_HYPHEN = "\xad"

_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
"""Thai, Lao, Burmese and Khmer put no spaces between words, so only a dictionary finds them."""
_NO_DICTIONARY = Shortfall(
    None,
    "Thai, Lao, Khmer and Burmese lines may break inside words.",
    advice="Install the fonts plugin, which brings their dictionaries.",
)
_JOINING_SCRIPTS = frozenset({"Arab", "Syrc", "Nkoo", "Mand", "Mong", "Phag", "Rohg", "Adlm"})
_UNDRAWN = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x2028], "\u200b") | {ord("\t"): " "}
_WORD_START = re.compile(r"(?<!\S)[^\w\s]*(\w)")
_SMALL_CAPS_SCALE = 0.75
_SCRIPT_SCALE, _SCRIPT_DROPS = 0.65, {"sups": -0.35, "subs": 0.15}
"""For superscripts and subscripts that the font has no forms for. Drops are in em, from the baseline."""
_CONTEXT = 5


class Paragraph:
    """Lists run parallel to `text`. A cluster's advance and glyphs stand at its first character."""

    def __init__(
        self, source: str, styles: Sequence[Style], level: int | None, fallback: Fallback, language: str
    ) -> None:
        self.text, self.origins, scales = _apply_case(source, styles)
        """`origins` holds each character's index in `source`, and lastly its length."""
        self.styles = [styles[origin] for origin in self.origins[:-1]]
        self.level, self.levels = bidi.resolve(self.text, level)
        self.missing: list[tuple[str, Download | None]] = []
        """Characters that no font has, and what may have them."""
        self.shortfalls: dict[Shortfall, None] = {}
        self.fonts = self._choose_fonts(fallback, language)
        self.sizes = [
            style.size * scale * (1 if font is style.font else font.emoji_scale)
            for style, scale, font in zip(self.styles, scales, self.fonts, strict=True)
        ]
        self.advances = [0.0] * len(self.text)
        self.spacings = [0.0] * len(self.text)
        self.glyphs: list[tuple[Glyph, ...]] = [()] * len(self.text)
        self._shape()

    @cached_property
    def break_points(self) -> set[int]:
        """Where a line may begin."""
        points = set(accumulate(map(len, line_break_units(self.text))))
        if _UNSPACED.search(self.text):
            points |= self._word_breaks()
        return {at for at in points if at < len(self.text) and self.glyphs[at]}

    def _word_breaks(self) -> set[int]:
        if not find_spec("icu4py"):
            self.shortfalls[_NO_DICTIONARY] = None
            return set()
        from icu4py.breakers import LineBreaker

        points = accumulate(map(len, LineBreaker(self.text, "en")))
        return {at for at in points if _UNSPACED.match(self.text, at)}

    def width(self, start: int, end: int) -> float:
        """Letter spacing stands between characters, so the last one's does not count."""
        last = next((index for index in reversed(range(start, end)) if self.advances[index]), None)
        return 0.0 if last is None else sum(self.advances[start:end]) - self.spacings[last]

    def _choose_fonts(self, fallback: Fallback, language: str) -> list[Font]:
        text, fonts = self.text, [style.font for style in self.styles]
        if "\ufe0f" not in text and all(font.covers(text) for font in set(fonts)):
            return fonts
        start = 0
        for cluster in graphemes(text, True):
            primary = fonts[start]
            font, shortfall = fallback.font_for(cluster, primary, language)
            if font is None or not font.covers(cluster):
                font = font or fallback.last_resort(primary)
                self.missing += [(each, shortfall and shortfall.download) for each in cluster if not font.covers(each)]
            elif shortfall:
                self.shortfalls[shortfall] = None
            fonts[start : start + len(cluster)] = [font] * len(cluster)
            start += len(cluster)
        return fonts

    def _shape(self) -> None:
        text, start = self.text.translate(_UNDRAWN), 0
        features = [style.features for style in self.styles]
        for (font, size, chosen, level, script), group in groupby(
            zip(self.fonts, self.sizes, features, self.levels, _scripts(text), strict=True)
        ):
            end = start + len(list(group))
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            drop = 0.0
            if (raised := _script_position(chosen)) and not font.has_forms(text[start:end], raised):
                chosen = tuple(each for each in chosen if each[0] != raised)
                size, drop = size * _SCRIPT_SCALE, _SCRIPT_DROPS[raised] / _SCRIPT_SCALE
                self.sizes[start:end] = [size] * (end - start)
            for offset, advance, glyphs in font.shape(text[start:end], chosen, bool(level % 2), before, after):
                index = start + offset
                self.glyphs[index] = tuple((id, x, y + drop) for id, x, y in glyphs) if drop else glyphs
                if advance:
                    joins = script in _JOINING_SCRIPTS and text[index].isalpha()  # A gap would tear the word apart.
                    self.spacings[index] = 0 if joins else self.styles[index].spacing
                    self.advances[index] = advance * size + self.spacings[index]
            start = end


def _script_position(features: Features) -> str | None:
    return next((tag for tag, on in features if on and tag in _SCRIPT_DROPS), None)


def _scripts(text: str) -> Iterator[str | None]:
    """Each character's script. Digits, spaces and punctuation take that of the text before them."""
    if text.isascii():
        yield from [None] * len(text)
        return
    scripts = [script_of(character) for character in text]
    current = next(filter(None, scripts), None)
    for script in scripts:
        current = script or current
        yield current


def _apply_case(source: str, styles: Sequence[Style]) -> tuple[str, Sequence[int], list[float]]:
    """The text as shown, where each of its characters comes from, and how much each is shrunk."""
    if all(style.case == "ORIGINAL" for style in set(styles)):
        return source, range(len(source) + 1), [1.0] * len(source)
    word_starts = {match.start(1) for match in _WORD_START.finditer(source)}
    lowered = source.lower()  # Whole, because a Greek sigma depends on what follows it.
    pieces, origins, scales = [], [], []
    for index, (character, style) in enumerate(zip(source, styles, strict=False)):
        scale = 1.0
        if style.case == "UPPER":
            character = character.upper()
        elif style.case == "LOWER":
            character = lowered[index] if len(lowered) == len(source) else character.lower()
        elif style.case == "TITLE" and index in word_starts:
            character = character.title()
        elif _is_small_cap(character, style.case) and not style.font.has_small_caps:
            character, scale = character.upper(), _SMALL_CAPS_SCALE
        pieces.append(character)
        origins += [index] * len(character)
        scales += [scale] * len(character)
    return "".join(pieces), [*origins, len(source)], scales


def _is_small_cap(character: str, case: str) -> bool:
    return case.startswith("SMALL_CAPS") if character.islower() else character.isupper() and case == "SMALL_CAPS_FORCED"
