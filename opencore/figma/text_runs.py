"""The arithmetic of styled ranges: cutting, restyling and merging runs. Offsets are code points."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from opencore.document import BINDABLE, PROPERTIES, Props, Record, Resolver, overlay, value_of
from opencore.document.layering import FONT_FIELDS
from opencore.document.variables import STYLED

RANGED = tuple(name for name, each in PROPERTIES.items() if each.ranged)
STYLE_KEYS = ("fillStyleId", "textStyleId")
RANGE_FIELDS = dict.fromkeys(FONT_FIELDS, "fontName") | {name: name for name in RANGED if name in BINDABLE}
"""What a range can bind to a variable, and the property that each field decides."""


class Piece(NamedTuple):
    """A stretch of one style."""

    start: int
    end: int
    own: Props
    """How it differs from the node, as authored."""
    shown: Props
    """Its resolved values."""


class Excerpt(NamedTuple):
    """Part of a text, so that an edit of a range costs nothing for the runs elsewhere."""

    before: list[Props]
    pieces: list[Piece]
    after: list[Props]


def excerpt(runs: list[Props], base: Props, resolver: Resolver, start: int, end: int) -> Excerpt:
    """Pieces that cover a range, and whole the runs that touch it, with which an edit may merge."""
    first = bisect_left(runs, start, key=itemgetter("end"))
    last = bisect_right(runs, end, key=itemgetter("start"))
    length, pieces = len(value_of(base, "characters")), []
    at = min(start, runs[first]["start"]) if first < last else start
    for run in runs[first:last]:
        low, high = max(at, run["start"]), min(length, run["end"])
        if low < high:
            own = {name: value for name, value in run.items() if name not in ("start", "end")}
            pieces += [Piece(at, low, {}, base), Piece(low, high, own, base | resolver.props(own, base))]
            at = high
    pieces.append(Piece(at, min(length, end), {}, base))
    return Excerpt(runs[:first], [piece for piece in pieces if piece.start < piece.end], runs[last:])


def cut(pieces: Iterable[Piece], start: int, end: int, shift: int = 0) -> Iterator[Piece]:
    for piece in pieces:
        if (first := max(start, piece.start)) < (last := min(end, piece.end)):
            yield piece._replace(start=first + shift, end=last + shift)


def bindings_of(records: Mapping[str, Record], node: Props, own: Props) -> dict[str, str]:
    """The variables in effect in a range, by field, with those that text styles bring."""
    bound: dict[str, str] = {}
    for layer in (node, own):
        style = records.get(value_of(layer, "textStyleId"))
        bound = {} if style else {field: id for field, id in bound.items() if RANGE_FIELDS[field] not in layer}
        given = (style.props.get("bindings", {}) if style else {}) | layer.get("bindings", {})
        bound |= {field: id for field, id in given.items() if field in RANGE_FIELDS and id}
    return bound


def keeping_look(change: Props, shown: Props, bound: Mapping[str, str]) -> Props:
    """`change`, with the values and variables of each style that it detaches."""
    touched = {*change, *(RANGE_FIELDS.get(field) for field in change.get("bindings", ()))}
    for key in STYLE_KEYS:
        detaches = not change[key] if key in change else not touched.isdisjoint(STYLED[key])
        if detaches and shown.get(key):
            kept = {name: value_of(shown, name) for name in STYLED[key] if name not in change}
            still_bound = {field: id for field, id in bound.items() if RANGE_FIELDS[field] in kept}
            change = kept | change | {key: ""}
            if still_bound:
                change["bindings"] = still_bound | change.get("bindings", {})
    return change


def restyled(piece: Piece, change: Props, bound: Mapping[str, str]) -> Piece:
    layer = keeping_look(change, piece.shown, bound)
    layer = {key: "" for name in layer if (key := PROPERTIES[name].style)} | layer
    own = dict(piece.own)
    overlay(own, {name: value for name, value in layer.items() if name in (*RANGED, "bindings")})
    return piece._replace(own=own)


def runs_of(pieces: Iterable[Piece], node: Props) -> list[Props]:
    """The shortest runs that say the same over a node with these authored properties."""
    runs: list[Props] = []
    previous: Props = {}
    for piece in pieces:
        own = _difference(piece.own, node)
        if own and own == previous:
            runs[-1]["end"] = piece.end
        elif own:
            runs.append({"start": piece.start, "end": piece.end, **own})
        previous = own
    return runs


def _difference(own: Props, node: Props) -> Props:
    own, bound, node_bound = dict(own), dict(own.get("bindings", ())), node.get("bindings", {})
    own.pop("bindings", None)
    apart: set[str] = set()
    for key in STYLE_KEYS:
        style = node.get(key, "")
        if own.get(key, style) != style or (style and key not in own):
            apart.update((key, *STYLED[key]))
        elif own.pop(key, ""):
            own |= {name: value_of(node, name) for name in STYLED[key] if name in own}
    for name in RANGED:
        fields = [field for field, decided in RANGE_FIELDS.items() if decided == name]
        if name in apart or (name not in own and bound.keys().isdisjoint(fields)):
            continue
        alike = name in bound or name not in own or own[name] == value_of(node, name)
        if alike and all(bound.get(field) == node_bound.get(field) for field in fields):
            own.pop(name, None)
            bound = {field: id for field, id in bound.items() if field not in fields}
    return own | {"bindings": bound} if bound else own


def units(text: str) -> int:
    """The length in UTF-16 units, which is what JavaScript counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def code_point(text: str, index: int, *, up: bool = False) -> int:
    """The offset of a UTF-16 index. One inside a surrogate pair moves to the pair's start, or `up` to its end."""
    if text.isascii():
        return index
    before = text.encode("utf-16-le")[: 2 * index].decode("utf-16-le", "replace" if up else "ignore")
    return len(before)
