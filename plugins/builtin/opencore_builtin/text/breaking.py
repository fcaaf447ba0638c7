"""Where the lines of a paragraph end."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from opencore_builtin.text.paragraph import LINE_BREAKS, SOFT_HYPHEN, SPACES, Paragraph

SLACK = 1e-3
"""Rounding errors must not wrap a text at its own width."""

_SPACES_IN_TAB = 4
_BALANCE_PRECISION = 0.25
_MOST_BALANCED_LINES = 100
"""More could not look different, and balancing breaks a paragraph a dozen times."""
_SHORT_LAST_LINE = 1 / 3
"""As a share of the width. `PRETTY` leaves no single word on a last line that is shorter."""


class Span(NamedTuple):
    start: int
    end: int
    """Without the spaces that hang."""
    following: int
    """The next line's start, or past the text for the last."""
    wrapped: bool


class Breaker:
    def __init__(self, paragraph: Paragraph, indent: float, margin: float, hyphen: Callable[[int], float]) -> None:
        """`indent` is the first line's and `margin` the others'. `hyphen` gives the width of one at an index."""
        self._paragraph, self._indent, self._margin, self._hyphen = paragraph, indent, margin, hyphen

    def spans(self, room: float, wrap_style: str) -> Iterator[Span]:
        if wrap_style == "BALANCE" and room < inf:
            return self._greedy(self._balanced_room(room))
        if wrap_style == "PRETTY" and room < inf:
            return iter(self._without_widow(list(self._greedy(room)), room))
        return self._greedy(room)

    def _greedy(self, room: float) -> Iterator[Span]:
        text, start = self._paragraph.text, 0
        while True:
            left = self._room_at(start, room)
            stop = fit(self._paragraph, start, left)
            wrapped = stop < len(text) and text[stop] not in LINE_BREAKS
            if wrapped:
                stop = next((at for at in range(stop, start, -1) if self._may_break(start, at, left)), stop)
            yield self._span(start, stop, wrapped)
            if stop == len(text):
                return
            start = stop if wrapped else stop + 1

    def _room_at(self, start: int, room: float) -> float:
        return room - (self._margin if start else self._indent)

    def _span(self, start: int, stop: int, wrapped: bool) -> Span:
        end = start + len(self._paragraph.text[start:stop].rstrip(SPACES))
        return Span(start, end, stop if wrapped else stop + 1, wrapped)

    def _may_break(self, start: int, at: int, room: float) -> bool:
        paragraph = self._paragraph
        if at not in paragraph.break_points:
            return False
        return (
            paragraph.text[at - 1] != SOFT_HYPHEN or paragraph.width(start, at) + self._hyphen(at - 1) <= room + SLACK
        )

    def _balanced_room(self, room: float) -> float:
        """The least width that takes no more lines, and cuts no more words."""

        def cost(width: float) -> tuple[int, int]:
            spans = list(islice(self._greedy(width), _MOST_BALANCED_LINES + 1))
            return len(spans), sum(
                each.wrapped and each.following not in self._paragraph.break_points for each in spans
            )

        lines, cuts = cost(room)
        too_narrow, wide_enough = (0.0 if 1 < lines <= _MOST_BALANCED_LINES else room), room
        while wide_enough - too_narrow > _BALANCE_PRECISION:
            middle = (too_narrow + wide_enough) / 2
            new_lines, new_cuts = cost(middle)
            if new_lines <= lines and new_cuts <= cuts:
                wide_enough = middle
            else:
                too_narrow = middle
        return wide_enough

    def _without_widow(self, spans: list[Span], room: float) -> list[Span]:
        """Bring a word down to a short last line that has only one."""
        paragraph, last = self._paragraph, spans[-1]
        if len(spans) < 2 or not (above := spans[-2]).wrapped:
            return spans
        has_one_word = not any(at in paragraph.break_points for at in range(last.start + 1, last.end))
        if has_one_word and paragraph.width(last.start, last.end) < room * _SHORT_LAST_LINE:
            points = range(above.end - 1, above.start, -1)
            at = next((at for at in points if self._may_break(above.start, at, self._room_at(above.start, room))), None)
            if at and paragraph.width(at, last.end) <= self._room_at(at, room) + SLACK:
                return [*spans[:-2], self._span(above.start, at, True), last._replace(start=at)]
        return spans


def fit(paragraph: Paragraph, start: int, room: float) -> int:
    """The first line break or cluster that ends the line. One cluster always fits. Tabs get their widths here."""
    text, advances, spacings = paragraph.text, paragraph.advances, paragraph.spacings
    x, room = 0.0, room + SLACK
    for index in range(start, len(text)):
        character = text[index]
        if character not in SPACES:
            if x and advances[index] and x + advances[index] - spacings[index] > room:
                return index
        elif character == "\t":
            style = paragraph.styles[index]
            stop = style.font.width(" ", ()) * style.size * _SPACES_IN_TAB or style.size
            advances[index], spacings[index] = ((x + SLACK) // stop + 1) * stop - x, 0
        elif character in LINE_BREAKS:
            return index
        x += advances[index]
    return len(text)
