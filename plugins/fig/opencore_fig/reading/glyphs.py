"""The blobs that hold imported glyphs: `GLYPH` records, and the outlines that they point at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from opencore.document import GLYPH
from opencore_fig.kiwi import Skipped
from opencore_fig.raw import Raw
from opencore_fig.reading.index import Index

_ORIGIN = {"x": 0, "y": 0}


def pack_glyphs(glyphs: Iterable[tuple[Any, ...]], count: int) -> bytes:
    """Each is its outline and then the other fields of its record. The records come first, in their order."""
    records, starts, end = [], {b"": 0}, count * GLYPH.size
    for outline, x, y, em, advance, rotation, character, is_emoji in glyphs:
        if outline not in starts:
            starts[outline], end = end, end + len(outline)
        records.append(GLYPH.pack(starts[outline], len(outline), x, y, em, advance, rotation, character, is_emoji))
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
        index = self._index
        texts = (index.remembered(partial(_glyph_rows, index, *text), text[0], text[1] or None) for text in self._texts)
        return pack_glyphs(chain.from_iterable(texts), self.count)


def _glyph_rows(index: Index, stored: Sequence[Raw], style_ids: list[int]) -> list[tuple[Any, ...]]:
    rows, glyphs, blob = [], stored.decode() if isinstance(stored, Skipped) else stored, index.blob
    for at, glyph in enumerate(glyphs):
        get = glyph.get
        position, is_emoji, character = get("position", _ORIGIN), bool(get("emojiCodePoints")), get("firstCharacter")
        if character is None:  # A list marker, or in an old file all the text of one style.
            following = glyphs[at + 1].get("firstCharacter") if at + 1 < len(glyphs) else None
            character = first_with(style_ids, get("styleID", 0)) if following is None else following
        outline = b"" if is_emoji else blob(get("commandsBlob"))
        x, y, em, advance = position["x"], position["y"], get("fontSize", 1), get("advance", 0)
        rows.append((outline, x, y, em, advance, get("rotation", 0), character, is_emoji))
    return rows


def first_with(style_ids: list[int], style: int) -> int:
    return style_ids.index(style) if style in style_ids else len(style_ids)
