"""Measures and lays out text with the fonts that were at hand at one moment."""

from __future__ import annotations

from functools import lru_cache
from itertools import count

import orjson

from opencore.document import PROPERTIES, value_of
from opencore.services import TextLayout, TextSize
from opencore_builtin.text.fallback import Fallback
from opencore_builtin.text.library import Library, Shortfall
from opencore_builtin.text.lines import Block, whole_pixels
from opencore_builtin.text.placing import place
from opencore_builtin.text.shelves import Shelves
from opencore_builtin.text.style import Style, Values

_SIZING = frozenset(
    name for name, each in PROPERTIES.items() if each.invalidates and each.types <= {"TEXT", "TEXT_STYLE"}
) - {"textStyleId", "textAlignHorizontal", "textAlignVertical"}
_PLAIN = frozenset({"characters", "fontName", "fontSize", "lineHeight", "textAutoResize", "textTruncation", "maxLines"})
"""With only these, a line of ASCII is as wide as its advances."""
_LONGEST_CACHED = 4096
_generations = count()

Shortfalls = tuple[Shortfall, ...]


class Typesetter:
    def __init__(self, shelves: Shelves, fixed_optical_size: bool) -> None:
        self.generation = next(_generations)
        self.shelves = shelves
        self.library = Library(shelves, fixed_optical_size)
        self._fallback = Fallback(self.library)
        self._cached_size = lru_cache(maxsize=4096)(self._size)

    def measure(self, values: Values, width: float | None) -> tuple[TextSize, Shortfalls]:
        # As bytes, each key would hold on to orjson's 4 KB buffer.
        key = orjson.dumps({name: values[name] for name in _SIZING.intersection(values)}).decode()
        if len(key) > _LONGEST_CACHED:
            return self._size(key, width)
        natural = self._cached_size(key, None)
        return natural if width is None or width >= natural[0].width else self._cached_size(key, width)

    def layout(self, values: Values, width: float | None, height: float | None) -> tuple[TextLayout, Shortfalls]:
        block = Block(values, self.library, self._fallback, width, height)
        return place(block, values, width, height), block.shortfalls

    def _size(self, key: str, width: float | None) -> tuple[TextSize, Shortfalls]:
        values = orjson.loads(key)
        text = value_of(values, "characters")
        if width is None and _PLAIN.issuperset(values) and text.isascii() and text.isprintable() and text[-1:].strip():
            style = Style(values, self.library)
            if style.font.covers(text):
                advance = style.font.width(text, style.features) * style.size
                size = TextSize(whole_pixels(advance), style.line_height, style.baseline)
                return size, (style.shortfall,) if style.shortfall else ()
        block = Block(values, self.library, self._fallback, width, None)
        return TextSize(block.width, block.height, block.lines[0].baseline), block.shortfalls
