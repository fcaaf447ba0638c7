"""Text elements as text nodes. Evenly spaced lines become one node, and spans its styled ranges."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from opencore.document import Props
from opencore.geometry import Box, Matrix, multiply, transform_box, union
from opencore_builtin.svg.reading.characters import Character, characters_of, content, directed, trailing_space
from opencore_builtin.svg.reading.paints import Tiling, paint_of
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.shapes import Tiler, is_stroked, is_tiled, paint_order, stroke_props, tiled
from opencore_builtin.svg.reading.sketch import Placement, Sketch
from opencore_builtin.svg.reading.text_places import Piece, pieces_of
from opencore_builtin.svg.reading.type_styles import layout, metrics, scale_of

_ALIGNMENTS = {0: "LEFT", 0.5: "CENTER", 1: "RIGHT"}


def text_sketches(scope: Scope, tiler: Tiler) -> list[Sketch]:
    lines: list[list[Piece]] = []
    for piece in pieces_of(scope, characters_of(scope)):
        if "".join(each.text for each in piece.characters).strip() or piece.characters[0].scope.get("text-decoration"):
            if lines and _continues(lines[-1], piece):
                lines[-1].append(piece)
            else:
                lines.append([piece])
    blocks = [_Block(scope, each) for each in lines]
    whole = union(transform_box(block.space, block.box) for block in blocks)
    return [sketch for block in blocks if whole for sketch in block.sketches(whole, tiler)]


def _anchor_x(piece: Piece) -> float:
    return piece.x + piece.anchor * piece.width


def _continues(block: list[Piece], line: Piece) -> bool:
    last, lead = block[-1], line.characters[0].scope
    step, em, above = line.y - last.y, lead.em, last.characters[0].scope
    even = len(block) == 1 or abs(step - (block[1].y - block[0].y)) < 0.01 * em
    alike = all(each.scope.em == em for each in (*last.characters, *line.characters)) and all(
        lead.get(name) == above.get(name) for name in ("stroke", "stroke-width")
    )
    aligned = abs(_anchor_x(line) - _anchor_x(last)) < 0.01 * em and (line.anchor, line.space) == (
        last.anchor,
        last.space,
    )
    return aligned and 0.7 * em < step < 3 * em and even and alike


def _line(piece: Piece) -> list[Character]:
    """With its line break. A node's alignment counts a trailing space only if that is a no-break one."""
    *rest, last = directed(piece.characters)
    last = replace(last, text="\xa0") if last.text == " " and piece.anchor else last
    return [*rest, last, replace(last, text="\n")]


class _Block:
    """The lines of one node."""

    def __init__(self, scope: Scope, lines: list[Piece]) -> None:
        first = lines[0]
        self.space, self._lines, self._lead = first.space, lines, first.characters[0].scope
        self._matrix = multiply(scope.matrix, first.space)
        self._characters = [each for line in lines for each in _line(line)][:-1]
        self._scale = scale = scale_of(scope)
        self._props: Props = {"textAutoResize": "WIDTH_AND_HEIGHT", "textAlignHorizontal": _ALIGNMENTS[first.anchor]}
        if lines[1:]:
            self._props["lineHeight"] = {"unit": "PIXELS", "value": round((lines[1].y - first.y) * scale, 4)}
        size = layout(scope, self._props | content(self._characters))
        for warning in size.warnings:
            scope.source.warn(warning)
        baseline = math.floor(size.lines[0].baseline + 0.5)  # It is drawn on a whole pixel.
        width = max(size.width, 1) / scale
        left = _anchor_x(first) - first.anchor * (width + trailing_space(first.characters[-1]))
        self.box: Box = (left, first.y - baseline / scale, width, size.height / scale)

    def sketches(self, whole: Box, tiler: Tiler) -> Iterator[Sketch]:
        """`whole` is the bounds of the text element, which its gradients span."""
        lead = self._lead
        names = [name for name in paint_order(lead) if name == "fill" or (name == "stroke" and is_stroked(lead))]
        if not any(is_tiled(lead, name) for name in names):
            yield self._text(whole, names)
        else:
            for name in names:
                paint = paint_of(lead, name, whole, self.space)
                if isinstance(paint, Tiling):
                    yield from tiled(lead, paint, [self._text(whole, [name])], tiler)
                else:
                    yield self._text(whole, [name])
        yield from self._further_lines(whole)

    def _placed(self, box: Box) -> tuple[Placement, Matrix]:
        """With the transform from the node's unit square to user space."""
        placement = Placement.of_box(box, self._matrix, scale=self._scale)
        return placement, multiply(self.space, placement.unit)

    def _text(self, whole: Box, names: list[str]) -> Sketch:
        (placement, unit), lead = self._placed(self.box), self._lead
        scopes = {id(each.scope): each.scope for each in self._characters}
        fills = {key: _paints(each, "fill", whole, unit) if "fill" in names else [] for key, each in scopes.items()}
        props = self._props | content(self._characters, fills)
        if "stroke" in names:
            props |= stroke_props(lead, self._scale) | {"strokes": _paints(lead, "stroke", whole, unit)}
            if names == ["stroke", "fill"]:
                props |= {"strokeAlign": "OUTSIDE", "strokeWeight": props["strokeWeight"] / 2}
        sketch = placement.sketch("TEXT", " ".join(props["characters"].split()) or "Text")
        sketch.props |= props | {"autoRename": True}
        return sketch

    def _further_lines(self, whole: Box) -> Iterator[Sketch]:
        """A text has an underline or a strikethrough. Other decorations become rectangles."""
        for line in self._lines:
            lead = line.characters[0]
            words = lead.scope.get("text-decoration").split()
            wanted = {"Overline": "overline" in words, "Strikethrough": {"underline", "line-through"} <= set(words)}
            for name in (name for name, is_wanted in wanted.items() if is_wanted):
                sample = layout(lead.scope, lead.style | {"characters": "x", "textDecoration": "STRIKETHROUGH"})
                _, top, _, thickness = sample.decorations[0].path.bounds() or (0, 0, 0, 0)
                rise = (sample.runs[0].positions[0][1] - top) / self._scale
                rise = metrics(lead.scope).ascent if name == "Overline" else rise
                placement, unit = self._placed((line.x, line.y - rise, line.width, thickness / self._scale))
                sketch = placement.sketch("RECTANGLE", name)
                sketch.props["fills"] = _paints(lead.scope, "fill", whole, unit)
                yield sketch


def _paints(scope: Scope, name: str, box: Box, unit: Matrix) -> list[Props]:
    """Black for a pattern, whose tiles the text masks."""
    if scope.get("visibility") in ("hidden", "collapse") and scope.element.tag != "text":
        return []
    paint = paint_of(scope, name, box, unit)
    if isinstance(paint, Tiling):
        return _paints(replace(scope, style=scope.style | {name: "black"}), name, box, unit)
    return [paint] if paint else []
