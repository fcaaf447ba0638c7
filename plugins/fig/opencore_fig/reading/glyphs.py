"""The blobs that hold imported glyphs: `GLYPH` records, and the outlines that they point at."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from opencore.scene import GLYPH
from opencore_fig.raw import Raw
from opencore_fig.reading.index import Index

_ORIGIN = {"x": 0, "y": 0}


def pack_glyphs(glyphs: Iterable[tuple[Any, ...]], count: int) -> bytes:
    """Each is its outline and then the other fields of its record. The records come first, in their order."""
    records, starts, end = [], {b"": 0}, count * GLYPH.size
    for outline, *fields in glyphs:
        if outline not in starts:
            starts[outline], end = end, end + len(outline)
        records.append(GLYPH.pack(starts[outline], len(outline), *fields))
    return b"".join([*records, *starts])


class GlyphPack:
    """Those of one text or instance. They are packed only if something draws or copies them."""

    def __init__(self, index: Index, key: str) -> None:
        self._index, self._key = index, key
        self._texts: list[tuple[list[Raw], list[int]]] = []
        self.count = 0

    def add(self, glyphs: list[Raw], style_ids: list[int]) -> list[str | int]:
        self._texts.append((glyphs, style_ids))
        self.count += len(glyphs)
        return [self._key, (self.count - len(glyphs)) * GLYPH.size, len(glyphs)]

    def data(self) -> bytes:
        return pack_glyphs(
            (glyph for text in self._texts for glyph in self._glyphs(list(text[0]), text[1])), self.count
        )

    def _glyphs(self, glyphs: list[Raw], style_ids: list[int]) -> Iterator[tuple[Any, ...]]:
        for at, glyph in enumerate(glyphs):
            get = glyph.get
            position, is_emoji, character = (
                get("position", _ORIGIN),
                bool(get("emojiCodePoints")),
                get("firstCharacter"),
            )
            if character is None:  # A list marker, or in an old file all the text of one style.
                following = glyphs[at + 1].get("firstCharacter") if at + 1 < len(glyphs) else None
                character = first_with(style_ids, get("styleID", 0)) if following is None else following
            outline = b"" if is_emoji else self._index.blob(get("commandsBlob"))
            x, y, em, advance = position["x"], position["y"], get("fontSize", 1), get("advance", 0)
            yield outline, x, y, em, advance, get("rotation", 0), character, is_emoji


def first_with(style_ids: list[int], style: int) -> int:
    return style_ids.index(style) if style in style_ids else len(style_ids)
