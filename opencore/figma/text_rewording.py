"""Carries the styles of a text over to a new wording of it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from operator import attrgetter

from opencore.figma.text_runs import Piece, cut

_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Scripts that put no space between words, and are compared by the character."""
_WORDS = re.compile(rf"[^\W{_UNSPACED}](?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])*|[^\S\n]+|.", re.DOTALL)
_SENTENCES = re.compile(r"[^.\n。]*[.\n。]|.+", re.DOTALL)
_MOST_COMPARISONS = 200_000
"""Of equal tokens. The matcher's time grows with their square."""

Change = tuple[bool, int, int, int]
"""Whether a stretch stays the same, its start and end in the old text, and its length in the new."""


def carry_styles(old: str, new: str, pieces: list[Piece]) -> list[Piece]:
    """Pieces for `new`. A word takes the style of the one it replaces, and an added one that of the prose around."""

    def between(start: int, end: int, shift: int = 0) -> list[Piece]:
        first, last = (bisect_right(pieces, at, key=attrgetter("start")) for at in (start, end))
        return list(cut(pieces[max(0, first - 1) : last], start, end, shift))

    @cache
    def commonest(start: int, end: int) -> Piece:
        lengths, models = Counter[str](), {}
        for piece in between(start, end):
            lengths[key := repr(piece.own)] += piece.end - piece.start
            models[key] = piece
        return models[lengths.most_common(1)[0][0]]

    def around(at: int) -> Piece:
        neighbours = between(max(0, at - 1), at + 1)
        if 0 < at < len(old) and neighbours[0].own == neighbours[-1].own:
            return neighbours[0]
        at = min(at, len(old) - 1)
        return commonest(old.rfind("\n", 0, at) + 1, old.find("\n", at) + 1 or len(old))

    result, at = [], 0
    for is_same, start, end, length in _changes(old, new, 0, _WORDS):
        if is_same:
            result += between(start, end, at - start)
        elif length:
            model = pieces[0] if end - start == len(old) else commonest(start, end) if start < end else around(start)
            result.append(model._replace(start=at, end=at + length))
        at += length
    return result


def _changes(old: str, new: str, offset: int, pattern: re.Pattern[str], may_split: bool = True) -> Iterator[Change]:
    before, after = pattern.findall(old), pattern.findall(new)
    starts = list(accumulate(map(len, before), initial=offset))
    head = _shared_length(before, after)
    tail = _shared_length(before[head:][::-1], after[head:][::-1])
    before, after, starts = before[head : len(before) - tail], after[head : len(after) - tail], starts[head:]
    start, end = starts[0], starts[len(before)]
    yield True, offset, start, start - offset
    counts = Counter(before)
    if sum(counts[token] for token in after if not token.isspace()) <= _MOST_COMPARISONS:
        from difflib import SequenceMatcher

        matcher = SequenceMatcher(lambda token: token.isspace() and token != "\n", before, after, autojunk=False)
        for tag, first, last, new_first, new_last in matcher.get_opcodes():
            tokens = after[new_first:new_last]
            if tag != "equal" and pattern is _SENTENCES:
                yield from _changes("".join(before[first:last]), "".join(tokens), starts[first], _WORDS, False)
            elif tag == "replace" and len(tokens) == last - first:
                yield from ((False, starts[at], starts[at + 1], len(each)) for at, each in enumerate(tokens, first))
            else:
                yield tag == "equal", starts[first], starts[last], sum(map(len, tokens))
    elif may_split and pattern is _WORDS:
        yield from _changes("".join(before), "".join(after), start, _SENTENCES)
    else:
        yield False, start, end, sum(map(len, after))
    yield True, end, starts[-1], starts[-1] - end


def _shared_length(first: list[str], second: list[str]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
