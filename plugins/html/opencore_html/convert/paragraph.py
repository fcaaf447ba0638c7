"""A run of inline content as one text layer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from math import ceil

from opencore.document import Props
from opencore.geometry import from_rows, multiply, to_rows
from opencore_html import css
from opencore_html.convert import intent
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box
from opencore_html.convert.text import (
    LARGEST_FONT,
    Span,
    background_owner,
    is_same_line,
    line_box,
    line_height,
    lines_of,
    style_props,
    text_box,
)
from opencore_html.page import Element
from opencore_html.rect import Rect, X, Y, same, tidy, union

LINE_BREAK = "\u2028"
_SPACES = re.compile(r"[ \t\n\r\f]+")
_SHIFTS = {"sup": "SUPS", "super": "SUPS", "sub": "SUBS"}


class Paragraph:
    """`parts` are text nodes and line breaks, and the boxes of what stands between the words."""

    def __init__(self, parts: Sequence[Element | Box], block: Element, assets: Assets) -> None:
        self._parts, self._block, self._assets = parts, block, assets
        self._nodes = [part for part in parts if isinstance(part, Element)]
        self._nodes = self._nodes or [block]
        self._shifted = {node: found for node in self._nodes if (found := _shift(node, block))}
        if not any(node.fragments for node in self._nodes if node not in self._shifted):
            self._shifted = {}
        self._level = [node for node in self._nodes if node not in self._shifted]
        self._lines = lines_of(rect for node in self._level for rect in node.fragments)
        self._height = 0.0
        """Where it is not zero, it replaces the line heights of the CSS."""
        self._sizes = {node.style["font-size"] for node in self._level}
        if block.display == "inline" and len(self._lines) == 1:
            self._height = union(self._lines[0]).height
        elif len(self._lines) > 1 and len(self._sizes) == 1:
            pitch = (self._lines[-1][0].top - self._lines[0][0].top) / (len(self._lines) - 1)
            has_blanks = any(
                "\n" in node.text and node.style["white-space-collapse"] != "collapse" for node in self._nodes
            )
            self._height = 0 if has_blanks or same(pitch, self._line_height(self._nodes[0])) else max(pitch, 1)

    def _line_height(self, node: Element) -> float:
        own = self._height or line_height(node.style, self._assets)
        if len(self._lines) > 1 and not self._height:
            own = max(own, line_height(self._block.style, self._assets))
        return own or max((each.height for each in node.fragments), default=1)

    def box(self, room: Rect | None, *, is_alone: bool = False) -> Box | None:
        """`room` is the block's content, where the text has its lines to itself."""
        spans = self._spans()
        if not self._lines or not any(
            each.text.strip() and each.source.style["visibility"] == "visible" for each in spans
        ):
            return None
        rect = self._rect()
        box = text_box(spans, rect, self._block)
        breaks = len(re.findall(f"[\n{LINE_BREAK}]+", box.look["characters"].strip()))
        written = sum(1 for line in self._lines if any(each.width for each in line))
        box.wraps_text = written > breaks + 1
        box.snug[X] = not box.wraps_text
        if room is not None:
            self._fill(box, room, is_alone)
        if len(self._sizes) > 1 or len(spans) > 1:
            self._even_out(box)
        first = next(node for node in self._level if node.fragments)
        box.ascent = first.fragments[0].top + self._assets.fonts.used(first.style).ascent - box.rect.top
        _map_gradients(box)
        return box

    def _spans(self) -> list[Span]:
        spans: list[Span] = []
        after_space, previous = True, None
        for part in self._parts:
            self._assets.check_budget()
            rects = [part.outer] if isinstance(part, Box) else part.fragments
            if (
                spans
                and previous
                and rects
                and is_same_line(previous, rects[0])
                and self._block.style["direction"] == "ltr"
            ):
                _widen(spans, rects[0].left - previous.right)
            previous = rects[-1] if rects else previous
            node = self._nodes[0] if isinstance(part, Box) else part
            props = self._props(node)
            if isinstance(part, Box):
                spans.append(Span("\xa0", props | {"textDecoration": "NONE"}, node))
                _widen(spans, part.outer.width - self._assets.fonts.used(node.style).space, any_amount=True)
                after_space = False
                continue
            text, collapse = part.text, part.style["white-space-collapse"]
            if part.tag == "br":
                _trim_end(spans)
                text = LINE_BREAK
            elif collapse == "collapse":
                text = _SPACES.sub(" ", text).removeprefix(" " * after_space)
            elif collapse == "preserve-breaks":
                text = re.sub(r" ?\n ?", "\n", re.sub(r"[ \t]+", " ", text)).removeprefix(" " * after_space)
            if text := text.replace("\xad", ""):
                spans.append(Span(text, props, part))
                after_space = text[-1] in f" \n{LINE_BREAK}"
        _trim_end(spans)
        if spans and spans[-1].text[-1] in f"\n{LINE_BREAK}":  # The last break starts no line.
            spans[-1].text = spans[-1].text[:-1]
        return [span for span in spans if span.text]

    def _props(self, node: Element) -> Props:
        feature, outer = self._shifted.get(node, ("", node))
        props = style_props(node, self._assets, self._line_height(outer))
        for owner in takewhile(lambda each: each is not self._block, node.ancestors()):
            if (opacity := float(owner.style["opacity"])) < 1:
                props["fills"] = [each | {"opacity": each.get("opacity", 1) * opacity} for each in props["fills"]]
        if not feature:
            return props
        size = min(max(1, tidy(outer.length("font-size"))), LARGEST_FONT)
        return props | {"fontSize": size, "openTypeFeatures": props["openTypeFeatures"] | {feature: True}}

    def _rect(self) -> Rect:
        shown = [node for node in self._nodes if node.fragments]
        level = union(line_box(each, self._line_height(node)) for node in self._level for each in node.fragments)
        rect = union(each for node in shown for each in node.fragments).spanning(Y, level.top, level.bottom)
        if beside := [part.outer for part in self._parts if isinstance(part, Box)]:
            extent = union([rect, *beside])
            return rect.spanning(X, extent.left, extent.right)
        if len(self._lines) > 1:
            return rect
        first, last = shown[0], shown[-1]
        spaces = [
            self._assets.fonts.used(node.style).space + node.length("letter-spacing")
            if edge in (" ", "\n", "\t") and node.style["white-space-collapse"] == "collapse"
            else 0
            for node, edge in ((first, first.shown[:1]), (last, last.shown[-1:]))
        ]
        start, end = spaces[::-1] if self._block.style["direction"] == "rtl" else spaces
        return rect.inset([start, 0, end, 0]) if start + end < rect.width else rect

    def _fill(self, box: Box, room: Rect, is_alone: bool) -> None:
        """Give it the block's width, and cut it short where the block does."""
        style, ink, look = self._block.style, box.rect, box.look
        clips = style["overflow-x"] != "visible"
        if clamp := int(style["-webkit-line-clamp"]) if style["-webkit-line-clamp"].isdecimal() else 0:
            look |= {"textTruncation": "ENDING", "maxLines": clamp}
            box.rect = ink = ink.spanning(Y, ink.top, max(ink.top + 1, min(ink.bottom, room.bottom)))
        if clips and style["text-overflow"] == "ellipsis" and style["text-wrap-mode"] == "nowrap":
            look |= {"textTruncation": "ENDING", "maxLines": 1}
            is_cut = ink.width > room.width + 0.5 or len(self._nodes[-1].shown) < len(self._nodes[-1].text.strip()) - 1
            box.snug[X], box.wraps_text = not is_cut, is_cut
        elif not box.wraps_text and (ink.width > room.width + 0.5 or style["text-wrap-mode"] == "nowrap"):
            return
        elif self._block.display == "table-cell" and _is_one_word(look["characters"]):
            return  # In a narrow column, a filling text would break inside the word.
        elif not box.wraps_text and ink.width > room.width * intent.NEARLY_FULL and _is_one_word(look["characters"]):
            box.word_width = min(ceil(ink.width), room.width)
        indent = css.length(style["text-indent"], room.width)
        if indent > 0:
            look["paragraphIndent"] = indent
        elif look["textAlignHorizontal"] in ("LEFT", "JUSTIFIED") and style["direction"] == "ltr":
            room = room._replace(left=min(ink.left, room.right))  # A float may have pushed it.
        if is_alone and abs(ink.height - room.height) < 1:
            ink = room
        elif ink.height <= room.height and -3 < (excess := min(ink.top - room.top, room.bottom - ink.bottom)) < 0:
            ink = ink.moved(0, -excess if ink.top < room.top else excess)
        box.snug[X] &= abs(box.rect.width + max(0, indent) - room.width) < 1
        box.rect, box.sizing[X] = ink.spanning(X, room.left, room.right), "FILL"

    def _even_out(self, box: Box) -> None:
        """Letters of several sizes on one baseline make a line taller than any of their line heights."""
        width = box.rect.width if box.wraps_text else None
        layout = self._assets.fonts.engine.layout(box.look, width, None)
        if (
            len(layout.lines) == len(self._lines)
            and abs(layout.height - box.rect.height) > 0.25
            and not layout.truncated
        ):
            box.look["lineHeight"] = {"unit": "PIXELS", "value": round(box.rect.height / len(self._lines), 3)}
            for run in box.look["textRuns"]:
                run.pop("lineHeight", None)
            kept = [index for index, run in enumerate(box.look["textRuns"]) if len(run) > 2]
            box.look["textRuns"] = [box.look["textRuns"][index] for index in kept]
            box.sources = [box.sources[0], *(box.sources[index + 1] for index in kept)]


def _map_gradients(box: Box) -> None:
    """A gradient spans its own element in CSS, and the whole layer in a design."""
    for props, source in zip([box.look, *box.look["textRuns"]], box.sources, strict=True):
        owner = background_owner(source.ancestors())
        if owner and "fills" in props and min(owner.rect.width, owner.rect.height) > 0:
            own, whole = owner.rect, box.rect
            x, y = (whole.left - own.left) / own.width, (whole.top - own.top) / own.height
            to_own = (whole.width / own.width, 0, 0, whole.height / own.height, x, y)
            props["fills"] = [
                each | {"gradientTransform": to_rows(multiply(from_rows(each["gradientTransform"]), to_own))}
                if "gradientTransform" in each
                else each
                for each in props["fills"]
            ]


def _is_one_word(text: str) -> bool:
    return not re.search(r"[\s\-\u0e00-\U0010ffff]", text)  # Scripts from Thai on may break without spaces.


def _shift(node: Element, block: Element) -> tuple[str, Element] | None:
    """For a superscript or a subscript: its feature, and the element on whose baseline it stands."""
    for owner in takewhile(lambda each: each is not block, node.ancestors()):
        feature = _SHIFTS.get(owner.tag) or _SHIFTS.get(owner.style["vertical-align"])
        if feature and owner.parent:
            return feature, owner.parent
    return None


def _trim_end(spans: list[Span]) -> None:
    if spans and spans[-1].source.style["white-space-collapse"] in ("collapse", "preserve-breaks"):
        spans[-1].text = spans[-1].text.removesuffix(" ")
        if not spans[-1].text:
            spans.pop()


def _widen(spans: list[Span], by: float, *, any_amount: bool = False) -> None:
    """Leave room after the last character, for an inline element's padding or for a picture."""
    last = spans[-1]
    if (by > 0.5 or any_amount) and last.text[-1] not in f"\n{LINE_BREAK}":
        spacing = {"unit": "PIXELS", "value": tidy(last.props["letterSpacing"]["value"] + by)}
        spans[-1:] = [Span(last.text[:-1], last.props, last.source)] * (len(last.text) > 1)
        spans.append(Span(last.text[-1], last.props | {"letterSpacing": spacing}, last.source))
