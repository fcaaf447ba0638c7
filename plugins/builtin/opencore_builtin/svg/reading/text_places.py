"""SVG's text layout: cuts characters into pieces that a text node can set, and places each."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from unicodedata import category, east_asian_width

from opencore.geometry import IDENTITY, Matrix, multiply, parse_path, rotation, scaling, translation
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.characters import (
    Character,
    advance,
    has_right_to_left,
    is_vertical,
    kerning,
    trailing_space,
)
from opencore_builtin.svg.reading.outlines import SHAPES, Track, outline_of
from opencore_builtin.svg.reading.scope import Scope

_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_WIDEST_GAP, _FINEST_GAP = 0.12, 0.005
"""In ems. A span that is placed this near to where it would fall anyway continues its piece, by letter spacing."""
_STROKE = ("stroke", "stroke-width", "stroke-opacity", "paint-order", "text-decoration")
_DOWNWARDS: Matrix = (0, 1, -1, 0, 0, 0)


@dataclass
class Piece:
    """Characters on one straight baseline, which starts at (x, y) in the piece's own space."""

    characters: list[Character]
    x: float = 0
    y: float = 0
    width: float = 0
    """Stretched."""
    anchor: float = 0
    """The share of its width that stays in place when the text changes."""
    space: Matrix = IDENTITY
    """From its own space to user space."""
    is_alone: bool = False
    """It turns by itself."""


def pieces_of(scope: Scope, characters: list[Character]) -> list[Piece]:
    """Vertical text is laid out as a horizontal line, and then turned."""
    vertical, pen = is_vertical(scope), 0j
    if vertical:
        for each in characters:
            turned = {"x": ("y", -1), "y": ("x", 1), "dx": ("dy", -1), "dy": ("dx", 1), "rotate": ("rotate", 1)}
            each.place = {turned[name][0]: turned[name][1] * value for name, value in each.place.items()}
    placed: list[Piece] = []
    for chunk in _chunks(characters):
        pieces, pen = _laid_out(list(_cut(chunk, vertical)), pen)
        if track := chunk[0].track:
            pieces, pen = _along(track, pieces)
        placed += [_turned(piece, vertical) for piece in pieces]
    if sum(piece.is_alone for piece in placed) > 1:
        scope.source.warn("A text layer has one straight line, so turned letters became a layer each.")
    elif vertical and placed:
        scope.source.warn("A design has no vertical writing, so that text became a rotated layer.")
    return [_stretched(piece) for piece in _joined(placed)]


def _chunks(characters: list[Character]) -> list[list[Character]]:
    """Each is anchored by itself."""
    chunks: list[list[Character]] = []
    for each in characters:
        placed = each.place.keys() & ({"x"} if each.track else {"x", "y"})
        if not chunks or placed or each.track is not chunks[-1][-1].track:
            chunks.append([])
        chunks[-1].append(each)
    return chunks


def _is_upright(character: Character) -> bool:
    return east_asian_width(character.text) in "WF" and category(character.text)[0] != "P"


def _cut(chunk: list[Character], vertical: bool) -> Iterator[Piece]:
    turns = any(each.track or each.place.get("rotate") for each in chunk)
    is_joined = turns and has_right_to_left(chunk)
    if is_joined:
        chunk[0].scope.source.warn("Right-to-left text was turned as a whole, and not letter by letter.")
    piece: Piece | None = None
    for each in chunk:
        alone = bool(each.track or each.place.get("rotate") or (vertical and _is_upright(each)))
        last = piece.characters[-1] if piece else each
        attaches = is_joined or category(each.text)[0] == "M" or "\u200d" in (each.text, last.text)
        moves = each.place.get("dx") or each.place.get("dy") or each.drop != last.drop
        differs = each.scope.em != last.scope.em or not _alike(each, last)
        if piece is None or (not attaches and (alone or piece.is_alone or moves or differs)):
            yield from [piece] if piece else ()
            piece = Piece([], is_alone=alone)
        piece.characters.append(each)
    yield from [piece] if piece else ()


def _alike(first: Character, second: Character) -> bool:
    """Whether one node can hold both: it has one stroke and one transform, and a pattern is no paint of a range."""
    one, other = first.scope, second.scope
    names = _STROKE if "overline" in one.get("text-decoration") + other.get("text-decoration") else _STROKE[:-1]
    same_look = one is other or (
        all(one.get(name) == other.get(name) for name in names)
        and (one.get("fill") == other.get("fill") or "url(" not in one.get("fill") + other.get("fill"))
    )
    return same_look and first.stretch == second.stretch


def _laid_out(pieces: list[Piece], pen: complex) -> tuple[list[Piece], complex]:
    """One chunk, and where it ends."""
    lead = pieces[0].characters[0]
    pen = 0j if lead.track else pen
    x, y = lead.place.get("x", pen.real), 0 if lead.track else lead.place.get("y", pen.imag)
    start = x + lead.place.get("dx", 0)
    for piece, following in zip_longest(pieces, pieces[1:]):
        first = piece.characters[0]
        x, y = x + first.place.get("dx", 0), y + first.place.get("dy", 0)
        piece.x, piece.y, piece.width = x, y + first.drop, advance(piece.characters) * first.stretch
        x += piece.width + (kerning(piece.characters[-1], following.characters[0]) * first.stretch if following else 0)
    anchor, backwards = lead.scope.choice("text-anchor", _ANCHORS, 0.0), lead.scope.get("direction") == "rtl"
    anchor = 1 - anchor if backwards else anchor
    if backwards:
        pieces = [replace(piece, x=start + x - piece.x - piece.width) for piece in _joined(pieces)]
    shift = anchor * (x - start)
    return [replace(piece, x=piece.x - shift, anchor=anchor) for piece in pieces], complex(x - shift, y)


def _along(path: Scope, pieces: list[Piece]) -> tuple[list[Piece], complex]:
    """Each piece touches the path with its middle. Those beyond the path's ends are not drawn."""
    target = None if "path" in path.style else path.follow("href", *SHAPES)
    outline = target and outline_of(target)
    line = outline.path.transformed(target.transform("transform")) if target and outline else None
    track = Track(line or parse_path(path.get("path")))
    if path.get("side") == "right":
        path.source.skip("The side of a textPath")
    offset, placed = path.length("startOffset", whole=track.length), []
    for piece in pieces:
        middle = piece.width / 2 - trailing_space(piece.characters[-1]) / 2
        if track.length and 0 <= (distance := offset + piece.x + middle) <= track.length:
            point, direction = track.at(distance)
            space = multiply(translation(point.real, point.imag), rotation(-math.degrees(cmath.phase(direction))))
            placed.append(replace(piece, x=-middle, space=space, anchor=0))
        elif (text := "".join(each.text for each in piece.characters)).strip() and text.isprintable():
            path.source.skip("Text beyond the end of its path")
    return placed, track.at(track.length)[0] if track.length else 0j


def _turned(piece: Piece, vertical: bool) -> Piece:
    lead, space = piece.characters[0], piece.space
    if angle := lead.place.get("rotate"):
        space = multiply(space, values.about(rotation(-angle), piece.x, piece.y - lead.drop))
    if vertical and piece.is_alone and _is_upright(lead):
        space = multiply(space, values.about(rotation(90), piece.x + piece.width / 2, piece.y - lead.drop))
    return replace(piece, space=multiply(_DOWNWARDS, space) if vertical and not lead.track else space)


def _joined(pieces: list[Piece]) -> list[Piece]:
    joined = pieces[:1]
    for piece in pieces[1:]:
        last, lead = joined[-1], piece.characters[0]
        before, gap = last.characters[-1], piece.x - last.x - last.width
        level = abs(piece.y - last.y) < 1e-6 and (piece.space, piece.anchor) == (last.space, last.anchor)
        if level and not (piece.is_alone or last.is_alone) and _alike(before, lead):
            kerned = kerning(before, lead) * lead.stretch
            kept = kerned if before.scope.em == lead.scope.em else 0  # A node kerns only letters of one size.
            if abs(gap - kerned) <= _WIDEST_GAP * lead.scope.em:
                spacing = gap - kept if abs(gap - kept) > _FINEST_GAP * lead.scope.em else 0
                before.spacing += spacing / lead.stretch
                last.characters += piece.characters
                last.width += kept + spacing + piece.width
                continue
        joined.append(piece)
    return joined


def _stretched(piece: Piece) -> Piece:
    if (stretch := piece.characters[0].stretch) == 1:
        return piece
    return replace(
        piece, width=piece.width / stretch, space=multiply(piece.space, values.about(scaling(stretch, 1), piece.x, 0))
    )
