"""A run of inline content as one text layer, with styled ranges."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import ceil, floor

from opencore.document import Props, solid_paint
from opencore.geometry import from_rows, multiply, to_rows
from opencore_html import css
from opencore_html.convert import intent, paints
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box
from opencore_html.convert.decoration import shadows
from opencore_html.convert.names import short
from opencore_html.page import TEXT, Element
from opencore_html.rect import Rect, X, Y, same, tidy, union

LINE_BREAK = "\u2028"
_SPACES = re.compile(r"[ \t\n\r\f]+")
_CASES = {"uppercase": "UPPER", "lowercase": "LOWER", "capitalize": "TITLE"}
_ALIGNMENTS = {"MIN": "LEFT", "CENTER": "CENTER", "MAX": "RIGHT"}
_SHIFTS = {"sup": "SUPS", "super": "SUPS", "sub": "SUBS"}
_LARGEST = 10_000
_FEATURES = {"tabular-nums": "TNUM", "oldstyle-nums": "ONUM", "slashed-zero": "ZERO", "diagonal-fractions": "FRAC"}


@dataclass
class Span:
    text: str
    props: Props
    source: Element


def lines_of(rects: Iterable[Rect]) -> list[list[Rect]]:
    """Glyph boxes, which come in reading order, by line."""
    lines: list[list[Rect]] = []
    for rect in rects:
        if not lines or not is_same_line(lines[-1][-1], rect):
            lines.append([])
        lines[-1].append(rect)
    return lines


def is_same_line(one: Rect, other: Rect) -> bool:
    return one.overlap(other, Y) > min(one.height, other.height) * 0.45


def line_height(style: dict[str, str], assets: Assets) -> float:
    is_normal = style["line-height"] == "normal"
    return assets.fonts.used(style).normal_line_height if is_normal else css.pixels(style["line-height"])


def line_box(glyphs: Rect, height: float) -> Rect:
    top = glyphs.top - floor((height - glyphs.height) / 2)
    return glyphs.spanning(Y, top, top + height)


def style_props(node: Element, assets: Assets, height: float) -> Props:
    """The ranged properties of a text node, or of a control's own text."""
    style, owners = node.style, [node] * (node.tag != TEXT) + list(node.ancestors())
    font, size = assets.fonts.name(style), min(max(1, tidy(node.length("font-size"))), _LARGEST)
    is_auto = style["line-height"] == "normal" and assets.fonts.auto_line_height(font, size) == height
    features = {tag: True for word, tag in _FEATURES.items() if word in style["font-variant-numeric"]}
    for tag, value in re.findall(r'"(\w{4})"(?: (\d+))?', style["font-feature-settings"]):
        features[tag.upper()] = value != "0"
    spacing = node.length("letter-spacing")
    return {
        "fontName": font,
        "fontSize": size,
        "lineHeight": {"unit": "AUTO"} if is_auto else {"unit": "PIXELS", "value": round(height, 3)},
        "letterSpacing": {"unit": "PIXELS" if spacing else "PERCENT", "value": round(spacing, 3)},
        "fills": _fills(style, owners, assets),
        "textCase": _CASES.get(
            style["text-transform"], "SMALL_CAPS" if "small" in style["font-variant-caps"] else "ORIGINAL"
        ),
        "openTypeFeatures": features,
        "hyperlink": next(
            ({"type": "URL", "value": url} for each in owners if (url := each.details.get("link"))), None
        ),
        **_decoration(owners),
    }


def _fills(style: dict[str, str], owners: list[Element], assets: Assets) -> list[Props]:
    own = paints.solid(style["-webkit-text-fill-color"]) if style["visibility"] == "visible" else []
    clipped = _background_owner(owners)
    return paints.backgrounds(clipped, clipped.rect, assets)[0] + own if clipped else own


def _decoration(owners: list[Element]) -> Props:
    """It is not inherited, but is drawn through the descendants that are in the flow."""
    found: Props = {"textDecoration": "NONE", "textDecorationStyle": "SOLID", "textDecorationColor": {"value": "AUTO"}}
    for owner in owners:
        style = owner.style
        if (line := style["text-decoration-line"]) not in ("none", "overline") and not css.is_clear(
            style["text-decoration-color"]
        ):
            found["textDecoration"] = "UNDERLINE" if "underline" in line else "STRIKETHROUGH"
            found["textDecorationStyle"] = {"wavy": "WAVY", "dotted": "DOTTED", "dashed": "DOTTED"}.get(
                style["text-decoration-style"], "SOLID"
            )
            if style["text-decoration-color"] != owners[0].style["color"]:
                found["textDecorationColor"] = {"value": solid_paint(style["text-decoration-color"])}
            break
        if owner.is_positioned or owner.is_floated or owner.display.startswith("inline-"):
            break
    return found


def text_box(spans: Sequence[Span], rect: Rect, block: Element) -> Box:
    """The commonest style is the layer's own, and the others are ranges."""
    weights = Counter[str]()
    for span in spans:
        weights[repr(span.props)] += len(span.text)
    base = max(spans, key=lambda span: weights[repr(span.props)])
    characters, runs, sources, start = "".join(span.text for span in spans), list[Props](), [base.source], 0
    for span in spans:
        end = start + len(span.text)
        if own := {name: value for name, value in span.props.items() if value != base.props[name]}:
            if runs and runs[-1] == own | {"start": runs[-1]["start"], "end": start}:
                runs[-1]["end"] = end
            else:
                runs.append({"start": start, "end": end} | own)
                sources.append(span.source)
        start = end
    style = block.style
    align = "JUSTIFIED" if style["text-align"] == "justify" else _ALIGNMENTS[intent.text_alignment(style)]
    look = base.props | {"characters": characters, "textRuns": runs, "textAlignHorizontal": align}
    look["effects"] = [each | {"showShadowBehindNode": True} for each in shadows(base.source.style["text-shadow"])]
    if weight := base.source.length("-webkit-text-stroke-width"):
        strokes = paints.solid(base.source.style["-webkit-text-stroke-color"])
        look |= {"strokes": strokes, "strokeWeight": weight, "strokeAlign": "CENTER"}
    look["textDirection"] = "RTL" if style["direction"] == "rtl" else "AUTO"
    look["textWrapStyle"] = {"balance": "BALANCE", "pretty": "PRETTY"}.get(style["text-wrap-style"], "AUTO")
    box = Box(short(characters), rect, "TEXT", look=look, sources=sources, paint_order=base.source.paint_order)
    box.sizing, box.snug = ["HUG", "HUG"], [True, True]
    return box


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
        size = min(max(1, tidy(outer.length("font-size"))), _LARGEST)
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
        owner = _background_owner(source.ancestors())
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


def _background_owner(owners: Iterable[Element]) -> Element | None:
    return next((each for each in owners if each.style["background-clip"] == "text"), None)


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
