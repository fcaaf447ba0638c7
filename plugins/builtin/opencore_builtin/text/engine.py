"""The `text` service."""

from __future__ import annotations

from functools import lru_cache

import orjson

from opencore.document import PROPERTIES
from opencore.geometry import Command, Path
from opencore.services import Face, GlyphRun, TextLayout, TextSize
from opencore.settings import Settings
from opencore_builtin.text.font import load_font
from opencore_builtin.text.library import Library
from opencore_builtin.text.lines import Block, whole_pixels
from opencore_builtin.text.placing import place
from opencore_builtin.text.style import Style, Values

_SIZING = frozenset(
    name for name, each in PROPERTIES.items() if each.invalidates and each.types <= {"TEXT", "TEXT_STYLE"}
) - {"textStyleId", "textAlignHorizontal", "textAlignVertical"}
_PLAIN = frozenset({"characters", "fontName", "fontSize", "lineHeight", "textAutoResize", "textTruncation", "maxLines"})
"""With only these, a line of ASCII is as wide as its advances."""
_LONGEST_CACHED = 4096


class Engine:
    generation = 0

    def __init__(self, settings: Settings) -> None:
        self._library = Library(settings)
        self._cached_size = lru_cache(maxsize=4096)(self._size)

    def measure(self, values: Values, width: float | None) -> TextSize:
        # As bytes, each key would hold on to orjson's 4 KB buffer.
        key = orjson.dumps({name: values[name] for name in _SIZING.intersection(values)}).decode()
        if len(key) > _LONGEST_CACHED:
            return self._size(key, width)
        natural = self._cached_size(key, None)
        return natural if width is None or width >= natural.width else self._cached_size(key, width)

    def layout(self, values: Values, width: float | None, height: float | None) -> TextLayout:
        return place(Block(values, self._library, width, height), values, width, height)

    def outline(self, run: GlyphRun) -> Path:
        font = load_font(run.face)
        commands: list[Command] = []
        for glyph, (x, y) in zip(run.glyphs, run.positions, strict=True):
            commands += font.outline(glyph).transformed((run.size, 0, 0, run.size, x, y)).commands
        return Path(tuple(commands))

    def face(self, family: str, style: str) -> Face:
        return self._library.resolve(family, style)[0].face

    def available(self, family: str, style: str) -> bool:
        return self._library.resolve(family, style)[1] is None

    def styles(self, family: str) -> list[str]:
        faces = sorted(self._library.faces(family), key=lambda face: (face.weight, face.italic, face.style))
        return [face.style for face in faces]

    def families(self) -> list[str]:
        return self._library.families()

    def _size(self, key: str, width: float | None) -> TextSize:
        values = orjson.loads(key)
        text = values.get("characters", "")
        if width is None and _PLAIN.issuperset(values) and text.isascii() and text.isprintable() and text[-1:].strip():
            style = Style(values, self._library)
            if not style.warning and style.font.covers(text):
                advance = style.font.width(text, style.features) * style.size
                return TextSize(whole_pixels(advance), style.line_height, style.baseline)
        block = Block(values, self._library, width, None)
        return TextSize(block.width, block.height, block.lines[0].baseline, block.warnings)
