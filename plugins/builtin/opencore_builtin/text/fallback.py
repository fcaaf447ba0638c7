"""Finds another font for the characters that a text's own font lacks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from opencore.document import style_name
from opencore_builtin.text.font import Font, load_font
from opencore_builtin.text.index import Entry
from opencore_builtin.text.library import Library, Shortfall
from opencore_builtin.text.matching import nearest, set_axes, traits
from opencore_builtin.text.shelves import INTER, Download, Shelf
from opencore_builtin.text.substitutes import (
    EAST_ASIAN,
    EMOJI_FAMILY,
    HAN,
    HANGUL,
    LANGUAGE_FAMILIES,
    PLAIN_FAMILIES,
)

_PICTURE_BY_DEFAULT = re.compile(
    "[\u231a\u231b\u23e9-\u23ec\u23f0\u23f3\u25fd\u25fe\u2614\u2615\u2648-\u2653\u267f\u2693\u26a1\u26aa\u26ab"
    "\u26bd\u26be\u26c4\u26c5\u26ce\u26d4\u26ea\u26f2-\u26f5\u26fa\u26fd\u2705\u270a\u270b\u2728\u274c\u274e"
    "\u2753-\u2757\u2795-\u2797\u27b0\u27bf\u2b1b\u2b1c\u2b50\u2b55\U0001f000-\U0001faff]"
)
_REGION = re.compile(r" (JP|KR|SC|TC|HK)$")
_LANGUAGE_OF = {name: language for language, names in LANGUAGE_FAMILIES.items() for name in names}


class Fallback:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._shelves = library.shelves
        self.font_for = lru_cache(maxsize=8192)(self._font_for)
        self._parts = lru_cache(maxsize=256)(self._parts_of)

    def last_resort(self, like: Font) -> Font:
        """Inter, whose missing-glyph box is sure to be visible."""
        return load_font(nearest(INTER, like.face.weight, False).face)

    def _font_for(self, cluster: str, primary: Font, language: str) -> tuple[Font | None, Shortfall | None]:
        """The font for one grapheme cluster, or None if no font has it."""
        as_picture = "\ufe0f" in cluster
        if not as_picture and primary.covers(cluster):
            return primary, None
        as_picture = as_picture or ("\ufe0e" not in cluster and bool(_PICTURE_BY_DEFAULT.search(cluster)))
        if re.match(HANGUL, cluster):
            language = "Korean"
        download = None
        for candidate in self._candidates(cluster, primary, language, as_picture):
            if isinstance(candidate, Download):
                download = download or candidate
            elif candidate.covers(cluster):
                font, more = self._in_style_of(primary, candidate, cluster)
                message = self._flaw(cluster, font, language, as_picture and not primary.covers(cluster))
                download = download or more
                return font, Shortfall("", message, download) if message or download else None
        font_of_base, shortfall = self._font_for(cluster[0], primary, language) if len(cluster) > 1 else (None, None)
        return font_of_base, Shortfall("", "", download) if download else shortfall

    def _candidates(self, cluster: str, primary: Font, language: str, as_picture: bool) -> Iterator[Font | Download]:
        """Best first. A download stands where its fonts would."""
        near = [*self._parts(primary), load_font(nearest(INTER, primary.face.weight, primary.face.italic).face)]
        if as_picture:
            yield from (font for font in (*near, *self._own, *self._system) if font.face.color)
            yield from self._named([EMOJI_FAMILY])
        yield from near
        is_east_asian = re.match(EAST_ASIAN, cluster)
        if is_east_asian:
            names = LANGUAGE_FAMILIES[language]
            yield from (font for font in self._own if font.face.family in names)
            yield from (font for font in self._own if not font.face.color and not _is_regional(font))
            yield from (font for name in names for font in self._system if font.face.family == name)
            yield from self._named(names[:1])
        installed = [*self._own, *self._system]
        yield from (font for font in installed if not font.face.color)
        if is_east_asian:
            yield from self._named(names[0] for names in LANGUAGE_FAMILIES.values())
        yield from self._named(name for each in self._shelves.catalogues for name in each.families_for(cluster[0]))
        yield from (font for font in installed if font.face.color)

    def _named(self, families: Iterable[str]) -> Iterator[Font | Download]:
        for family in families:
            if self._shelves.entries(family):
                yield from self._parts(self._library.resolve(family, "Regular")[0])
            elif self._shelves.offer(family):
                yield Download(family)

    def _parts_of(self, font: Font) -> list[Font]:
        """The font, and the files that hold its other scripts."""
        face = font.face
        beside = [each for each in self._shelves.entries(face.family) if Path(each.face.path).parent == font.folder]
        parts = [font]
        for path in dict.fromkeys(each.face.path for each in beside if each.face.path != face.path):
            part = nearest([each for each in beside if each.face.path == path], face.weight, face.italic)
            if part.face.italic == face.italic and (part.axes or traits(part.face.style) == traits(face.style)):
                parts.append(load_font(set_axes(part, face.variations)))
        return parts

    def _in_style_of(self, primary: Font, font: Font, cluster: str) -> tuple[Font, Download | None]:
        """Its family's face of the text's weight and slant. A project may hold only some of a catalogue's."""
        family, weight, italic = font.face.family, primary.face.weight, primary.face.italic
        if family in (primary.face.family, "Inter"):
            return font, None
        entries = self._shelves.entries(family)
        styled = load_font(nearest(entries, weight, italic).face)
        download = None
        if entries[0].from_catalogue and (found := self._shelves.offer(family)):
            style = min(found[1].styles, key=lambda each: (traits(each)[1], abs(traits(each)[0] - weight)))
            download = self._library.find(family, style_name(traits(style)[0]))[1]
        return next((part for part in self._parts(styled) if part.covers(cluster)), font), download

    def _flaw(self, cluster: str, font: Font, language: str, is_emoji: bool) -> str:
        if is_emoji and not font.face.color and font.face.family != "Inter":
            return f'No font has emoji in colour, so those of "{font.face.family}" stand in.'
        if re.match(HAN, cluster) and _LANGUAGE_OF.get(font.face.family, language) != language:
            names = LANGUAGE_FAMILIES[language]
            if not any(map(self._shelves.entries, names)):
                return f'No {language} font is here, so Han characters take the forms of "{font.face.family}".'
        return ""

    @cached_property
    def _own(self) -> list[Font]:
        return [font for shelf in self._shelves.installed if not shelf.folders.is_system for font in _ranked(shelf)]

    @cached_property
    def _system(self) -> list[Font]:
        return [font for shelf in self._shelves.installed if shelf.folders.is_system for font in _ranked(shelf)]


def _is_regional(font: Font) -> bool:
    return font.face.family in _LANGUAGE_OF or bool(_REGION.search(font.face.family))


def _ranked(shelf: Shelf) -> list[Font]:
    """One style of each family, in the order in which they are asked for a glyph.

    Copies from a catalogue are left out, so that copying a design's fonts into its project changes nothing.
    """

    def rank(entries: list[Entry]) -> tuple[int, bool, bool, str]:
        name = entries[0].face.family
        place = PLAIN_FAMILIES.index(name) if name in PLAIN_FAMILIES else len(PLAIN_FAMILIES)
        return place, not name.startswith("Noto Sans"), "Sans" not in name, name

    fonts = []
    for entries in sorted(shelf.families.values(), key=rank):
        regular = nearest(entries, 400, False)
        if not regular.from_catalogue and regular.face.family != "LastResort":
            faces = [each.face for each in entries if each.face.style == regular.face.style]
            fonts += [Font(face) for face in faces if Path(face.path).exists()]
    return fonts
