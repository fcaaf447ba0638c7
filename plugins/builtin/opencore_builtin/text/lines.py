"""Breaks a text into lines, stacks them, and cuts off what does not fit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil, inf

from opencore.document import value_of
from opencore_builtin.text.breaking import SLACK, Breaker, fit
from opencore_builtin.text.fallback import Fallback
from opencore_builtin.text.library import Library, Shortfall
from opencore_builtin.text.lists import Markers
from opencore_builtin.text.paragraph import SOFT_HYPHEN, SPACES, Paragraph
from opencore_builtin.text.shelves import Download
from opencore_builtin.text.style import Style, Values, round_half_up, styles_of
from opencore_builtin.text.substitutes import language_of

LIST_INDENT = 1.5
"""For each level of a list, in em."""

_PARAGRAPH = re.compile("([^\n\r\u2029]*)(\r\n|[\n\r\u2029]|\\Z)")
_LEVELS = {"LTR": 0, "RTL": 1}
_OPENING_QUOTES = "\"'“”„‟‘’‚‛«»‹›「『"
_MOST_NAMED = 5


def whole_pixels(width: float) -> int:
    return max(0, ceil(width - SLACK / 2))


@dataclass(slots=True)
class Line:
    paragraph: Paragraph
    start: int
    end: int
    """In the paragraph's text, without the spaces that hang."""
    source: tuple[int, int]
    style: Style
    """That of its first character."""
    indent: float
    wrapped: bool
    marker: Paragraph | None = None
    suffix: Paragraph | None = None
    """An ellipsis, or the hyphen of a word that goes on."""
    top: float = 0
    height: float = 0
    baseline: float = 0

    @property
    def width(self) -> float:
        return self.paragraph.width(self.start, self.end) + (sum(self.suffix.advances) if self.suffix else 0)


class Block:
    """The lines of a text within a width and a height, before they are aligned."""

    def __init__(
        self, values: Values, library: Library, fallback: Fallback, width: float | None, height: float | None
    ) -> None:
        self._library, self._fallback = library, fallback
        text = value_of(values, "characters")
        self._language = "" if text.isascii() else language_of(text)
        self._room = inf if width is None else width
        self._trimmed = values.get("leadingTrim") == "CAP_HEIGHT"
        self.lines: list[Line] = []
        self.truncated = False
        styles = styles_of(values, library)
        cuts = values.get("textTruncation") == "ENDING" or values.get("textAutoResize") == "TRUNCATE"
        most_lines, most_height = values.get("maxLines") or inf, inf if height is None else height
        for line in self._stacked(values, styles):
            if cuts and self.lines and (len(self.lines) >= most_lines or self._bottom(line) > most_height + SLACK):
                self._add_ellipsis(self.lines[-1])
                break
            self.lines.append(line)
        self.width = whole_pixels(max(line.indent + line.width for line in self.lines))
        self.height = self._bottom(self.lines[-1])
        self.shortfalls = self._shortfalls(styles)

    def _bottom(self, line: Line) -> float:
        return round_half_up(line.baseline) if self._trimmed else line.top + line.height

    def _stacked(self, values: Values, styles: list[Style]) -> Iterator[Line]:
        markers, level = Markers(), _LEVELS.get(value_of(values, "textDirection"))
        y: float = 0
        previous: Style | None = None
        for match in _PARAGRAPH.finditer(value_of(values, "characters")):
            offset, first = match.start(), styles[match.start()]
            paragraph = Paragraph(match[1], styles[offset : match.end(1)], level, self._fallback, self._language)
            kind = first["listOptions"]["type"]
            depth = max(first["indentation"], kind != "NONE")
            marker = markers.next(kind, depth)
            if previous:
                y += previous[
                    "listSpacing" if marker and previous["listOptions"]["type"] != "NONE" else "paragraphSpacing"
                ]
            margin = (depth - bool(marker and first["hangingList"])) * LIST_INDENT * first.size
            first_indent = margin if marker else margin + first["paragraphIndent"]
            if first["hangingPunctuation"] and paragraph.text and paragraph.text[0] in _OPENING_QUOTES and not marker:
                first_indent -= paragraph.advances[0]
            breaker = Breaker(paragraph, first_indent, margin, partial(self._hyphen_width, paragraph))
            for start, end, following, wrapped in breaker.spans(self._room, first["textWrapStyle"]):
                stop = match.end() if following > len(paragraph.text) else offset + paragraph.origins[following]
                source = offset + paragraph.origins[start], stop
                line = Line(
                    paragraph, start, end, source, styles[source[0]], margin if start else first_indent, wrapped
                )
                if marker and not start:
                    line.marker = self._piece(marker, first, paragraph)
                if wrapped and paragraph.text[following - 1] == SOFT_HYPHEN:
                    line.suffix = self._hyphen(paragraph, following - 1)
                used = set(paragraph.styles[start:following]) or {line.style}
                tallest = max(used, key=lambda style: (style.line_height, style.baseline))
                if self._trimmed and not previous and not start:
                    y = max(style.font.metric("CAP_HEIGHT") * style.size for style in used)
                    y = round_half_up(y) - tallest.baseline
                line.top, line.height, line.baseline = y, tallest.line_height, y + tallest.baseline
                y += line.height
                yield line
            previous = first
            if not match[2]:
                return

    def _hyphen(self, paragraph: Paragraph, index: int) -> Paragraph:
        return self._piece("-", paragraph.styles[index], paragraph)

    def _hyphen_width(self, paragraph: Paragraph, index: int) -> float:
        return sum(self._hyphen(paragraph, index).advances)

    def _add_ellipsis(self, line: Line) -> None:
        paragraph, start = line.paragraph, line.start
        style = paragraph.styles[line.end - 1] if line.end > start else line.style
        line.suffix = self._piece("…", style, paragraph)
        room = self._room - line.indent - sum(line.suffix.advances)
        end = fit(paragraph, start, room)
        line.end = start + len(paragraph.text[start:end].rstrip(SPACES))
        if paragraph.width(start, line.end) > room + SLACK:
            line.end = start
        line.source = line.source[0], line.source[0] + paragraph.origins[line.end] - paragraph.origins[start]
        line.wrapped, self.truncated = False, True

    def _piece(self, text: str, style: Style, beside: Paragraph) -> Paragraph:
        plain = Style({**style.values, "textCase": "ORIGINAL"}, self._library)
        return Paragraph(text, [plain] * len(text), beside.level, self._fallback, self._language)

    def _shortfalls(self, styles: list[Style]) -> tuple[Shortfall, ...]:
        shortfalls = [style.shortfall for style in dict.fromkeys(styles) if style.shortfall]
        paragraphs = dict.fromkeys(line.paragraph for line in self.lines)
        shortfalls += [shortfall for each in paragraphs for shortfall in each.shortfalls]
        missing: dict[Download | None, dict[str, None]] = {}
        for character, download in (each for paragraph in paragraphs for each in paragraph.missing):
            missing.setdefault(download, {})[character] = None
        for download, characters in missing.items():
            names = ", ".join(f"U+{ord(character):04X}" for character in list(characters)[:_MOST_NAMED])
            more = f" and {len(characters) - _MOST_NAMED} more" if len(characters) > _MOST_NAMED else ""
            advice = "Install a font that has it, such as a Noto font, or put one in the project's fonts folder."
            message = f"No font has a glyph for {names}{more}, so a box is drawn."
            shortfalls.append(Shortfall("", message, download, advice))
        return tuple(dict.fromkeys(shortfalls))
