"""Inline content: a paragraph becomes one text, and a line of labels, icons and buttons becomes several layers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from opencore.document import parse_color, to_hex
from opencore_html.capture.pictures import is_hidden
from opencore_html.convert import intent
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box, constrain
from opencore_html.convert.decoration import decorate, is_decorated, svg_document
from opencore_html.convert.flowing import sections
from opencore_html.convert.names import layer_name
from opencore_html.convert.paragraph import Paragraph
from opencore_html.convert.text import is_same_line, line_box, line_height, lines_of
from opencore_html.page import TEXT, Element, is_icon
from opencore_html.rect import Rect, X, union


def is_inline(element: Element) -> bool:
    """Whether it stands in a line. An inline element around a block does not."""
    if element.display in ("inline", "ruby") and not element.is_replaced:
        return all(is_inline(child) or child.is_positioned or child.is_floated for child in element.children)
    return element.display.startswith(("inline", "-webkit-inline", "math", "ruby"))


class InlineContent:
    """`build` makes the box of an element, and gives None for one that is no part of the flow."""

    def __init__(self, frame: Box, block: Element, assets: Assets, build: Callable[[Element], Box | None]) -> None:
        self._frame, self._block, self._assets, self._build = frame, block, assets, build

    def boxes(self, run: Sequence[Element], *, is_alone: bool) -> list[Box]:
        block = self._block
        leaves = list(self._leaves(run, keep_decorated=False))
        nodes = [each for each in leaves if each.tag in (TEXT, "br") and not is_icon(each.text)]
        words = [each for each in nodes if each.text.strip() and each.fragments]
        wraps = any(len(lines_of(each.fragments)) > 1 for each in words) or _wraps_between(leaves)
        is_prose = (
            block.tag in ("p", "pre") and len(nodes) == len(leaves) and any(each.parent is block for each in words)
        )
        is_plain = len(nodes) == len(leaves) and not any(self._decorated(run)) and not _has_gaps(nodes)
        if words and (wraps or is_prose or is_plain):
            return self._paragraph(run, leaves, is_alone)
        return self._pieces(list(self._leaves(run, keep_decorated=True)), is_alone)

    def _leaves(self, run: Sequence[Element], *, keep_decorated: bool) -> Iterator[Element]:
        for element in run:
            is_whole = (
                element.display != "inline" or element.is_replaced or element.tag in (TEXT, "br") or element.picture
            )
            if is_whole or (keep_decorated and (is_decorated(element) or float(element.style["opacity"]) < 1)):
                yield element
            elif not is_hidden(element):
                yield from self._leaves(element.children, keep_decorated=keep_decorated)

    def _decorated(self, run: Sequence[Element]) -> Iterator[Element]:
        for element in run:
            if element.display == "inline" and element.tag != TEXT and not element.is_replaced and not element.picture:
                yield from [element] * is_decorated(element)
                yield from self._decorated(element.children)

    def _part(self, leaf: Element) -> Element | Box | None:
        if leaf.tag == TEXT and is_icon(leaf.text) and leaf.fragments:
            return self._icon(leaf) or leaf
        return leaf if leaf.tag in (TEXT, "br") else self._build(leaf)

    def _paragraph(self, run: Sequence[Element], leaves: list[Element], is_alone: bool) -> list[Box]:
        parts = [part for part in map(self._part, leaves) if part is not None]
        floats = [part for part in parts if isinstance(part, Box) and part.element and part.element.is_floated]
        parts = [part for part in parts if part not in floats]
        is_item = intent.is_flex(self._block) or intent.is_grid(self._block)
        has_room = self._block.display != "inline" and (
            not is_item or (is_alone and len(lines_of(r for e in leaves for r in e.fragments)) > 1)
        )
        cut = sections(parts, self._block) if has_room else [(parts, None)]
        paragraphs = ((Paragraph(own, self._block, self._assets), room) for own, room in cut)
        texts = [box for each, room in paragraphs if (box := each.box(room, is_alone=is_alone and len(cut) == 1))]
        between = [part for part in parts if isinstance(part, Box)]
        if not texts:
            return floats + between
        for text in texts:
            text.sizing[X] = "FILL" if text.wraps_text else text.sizing[X]
        self._frame.overlays += [constrain(box, "MIN") for box in between]
        for element in self._decorated(run):
            self._frame.overlays += self._highlights(element, texts[0].paint_order - 1)
        return floats + texts

    def _highlights(self, element: Element, paint_order: int) -> Iterator[Box]:
        """The background of words in a paragraph, on each line that they reach."""
        extra = [a + b for a, b in zip(element.sides("padding-{}"), element.borders, strict=True)]
        lines = lines_of(rect for each in element.walk() for rect in each.fragments)
        for index, line in enumerate(lines):
            rect = union(line).outset([extra[0] * (index == 0), extra[1], extra[2] * (line is lines[-1]), extra[3]])
            box = Box(f"{layer_name(element)} background", rect, sources=[element], paint_order=paint_order)
            decorate(box, element, self._assets)
            yield constrain(box, "MIN")

    def _pieces(self, leaves: list[Element], is_alone: bool) -> list[Box]:
        boxes: list[Box] = []
        parts = [part for part in map(self._part, leaves) if part is not None]
        for is_text, group in groupby(parts, lambda part: isinstance(part, Element)):
            for run in _unbroken([each for each in group if isinstance(each, Element)]) if is_text else ():
                boxes += filter(None, [Paragraph(run, self._block, self._assets).box(None)])
            boxes += [each for each in group if isinstance(each, Box)]
        if boxes and is_alone and not intent.is_flex(self._block):
            # Lines are taller than what stands in them, and that room is not free.
            room, extent = self._block.content, union(box.outer for box in boxes)
            if 0 < room.height - extent.height < line_height(self._block.style, self._assets) / 2:
                for box in boxes:
                    box.margins[1] += (extent.top - room.top) * (box.outer.top == extent.top)
                    box.margins[3] += (room.bottom - extent.bottom) * (box.outer.bottom == extent.bottom)
        return boxes

    def _icon(self, node: Element) -> Box | None:
        fonts, glyphs = self._assets.fonts, node.fragments[0]
        if node.style["visibility"] != "visible" or not (found := fonts.glyph(node.style, node.text.strip())):
            return None
        rect = line_box(glyphs, line_height(node.style, self._assets) or glyphs.height)
        baseline = glyphs.top - rect.top + fonts.used(node.style, node.text).ascent
        scale, color = node.length("font-size") / found[1], to_hex(parse_color(node.style["color"]))
        path = f'<path transform="matrix({scale} 0 0 {-scale} 0 {baseline})" fill="{color}" d="{found[0]}"/>'
        owner = next((each for each in node.ancestors() if not each.tag.startswith("::")), self._block)
        return Box(
            layer_name(owner), rect, "SVG", svg=svg_document(rect, path), sources=[node], paint_order=node.paint_order
        )


def _edges(nodes: Sequence[Element]) -> Iterator[tuple[Element, Rect, Rect]]:
    """Each node but the first, with the last glyphs before it and its own first."""
    for first, second in pairwise(node for node in nodes if node.fragments):
        if first.tag != "br" and not first.text.endswith(
            "\n" if first.style["white-space-collapse"] != "collapse" else "\0"
        ):
            yield second, first.fragments[-1], second.fragments[0]


def _is_gap(before: Rect, after: Rect) -> bool:
    return is_same_line(before, after) and -before.overlap(after, X) > 0.5


def _has_gaps(nodes: Sequence[Element]) -> bool:
    return any(_is_gap(before, after) and node.style["direction"] == "ltr" for node, before, after in _edges(nodes))


def _wraps_between(leaves: Sequence[Element]) -> bool:
    """Whether a line ends between two text nodes."""
    runs = (list(group) for is_text, group in groupby(leaves, lambda each: each.tag in (TEXT, "br")) if is_text)
    edges = (edge for run in runs if not _has_gaps(run) for edge in _edges(run))
    return any(node.tag != "br" and not is_same_line(before, after) for node, before, after in edges)


def _unbroken(nodes: list[Element]) -> list[list[Element]]:
    """The runs of words that are on one line with nothing between them."""
    runs: list[list[Element]] = []
    previous = None
    for node in nodes:
        if node.tag == TEXT and node.fragments:
            if (
                previous is None
                or not is_same_line(previous, node.fragments[0])
                or _is_gap(previous, node.fragments[0])
            ):
                runs.append([])
            runs[-1].append(node)
            previous = node.fragments[-1]
    return runs
