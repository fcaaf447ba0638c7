"""Text layers: type as CSS, ranges as spans, and paragraphs and lists as their own elements."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from opencore_codegen.css.layer import CssLayer, Styled
from opencore_codegen.css.paints import ImageUrl
from opencore_codegen.css.typography import INITIAL, line_height, line_height_ratio, type_style
from opencore_codegen.hooks import Child, Element, Style
from opencore_codegen.spelling import is_safe_link

_ALIGNMENTS = {"CENTER": "center", "RIGHT": "right", "JUSTIFIED": "justify"}
_UNINHERITED = ("text-decoration", "text-underline", "background")
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")
_COLLAPSIBLE = re.compile(r"[\n\t]|  (?! *$)|^ ")
_TRAILING_SPACES = re.compile(r" +(?=\n)")
"""They take no room in Figma."""
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}
_LIST_INDENT = 1.5


class _Piece(NamedTuple):
    text: str
    layer: Styled
    style: Style


def block_style(layer: CssLayer, hugs: tuple[bool, bool]) -> Style:
    """What holds for the text as a whole."""
    style: Style = {}
    if layer["textAlignHorizontal"] in _ALIGNMENTS:
        style["text-align"] = _ALIGNMENTS[layer["textAlignHorizontal"]]
    elif "rtl" in _directions(layer):
        style["text-align"] = "left"
    lines = _most_lines(layer)
    if layer["textAlignVertical"] != "TOP" and not hugs[1]:
        place = "center" if layer["textAlignVertical"] == "CENTER" else "flex-end"
        # Unless told otherwise, a browser starts lines that do not fit at the top.
        style["align-content"] = f"unsafe {place}" if not lines and _overflows(layer) else place
    if layer["paragraphIndent"]:
        style["text-indent"] = f"{layer.length('paragraphIndent')} each-line"
    if layer["leadingTrim"] == "CAP_HEIGHT":
        style["text-box"] = "trim-both cap alphabetic"
    unbroken = lines == 1 or (hugs[0] and layer["textAutoResize"] == "WIDTH_AND_HEIGHT" and not layer["maxWidth"])
    if _COLLAPSIBLE.search(_LINE_BREAK.sub("\n", layer["characters"])):
        style["white-space"] = "pre" if unbroken else "pre-wrap"
    elif unbroken:
        style["white-space"] = "nowrap"
    if layer["textWrapStyle"] != "AUTO" and not unbroken:
        style["text-wrap"] = layer["textWrapStyle"].lower()
    if layer["hangingPunctuation"]:
        style["hanging-punctuation"] = "first last"
    if lines == 1 and "\n" not in layer["characters"]:
        style |= {"overflow": "hidden", "text-overflow": "ellipsis"}
    elif lines:
        style |= {"display": "-webkit-box", "-webkit-box-orient": "vertical", "-webkit-line-clamp": str(lines)}
        style["overflow"] = "hidden"
    return style


def _overflows(layer: CssLayer) -> bool:
    return layer.document.services.text.measure(layer.values, layer.width).height > layer.height + 1


def _most_lines(layer: CssLayer) -> int | None:
    resize = layer["textAutoResize"]
    if layer["textTruncation"] != "ENDING" and resize != "TRUNCATE":
        return None
    lines: int | None = layer["maxLines"]
    if resize in ("NONE", "TRUNCATE"):
        step = line_height_ratio(line_height(layer), layer["fontSize"]) * layer["fontSize"]
        fitting = max(1, int((layer.height + 0.5) / max(step, 1)))
        return min(fitting, lines or fitting)
    return lines


def _directions(layer: CssLayer) -> list[str]:
    """Of each paragraph: the one that is set, or that of its first letter."""
    paragraphs = layer["characters"].split("\n")
    if layer["textDirection"] != "AUTO" or layer["characters"].isascii():
        return ["rtl" if layer["textDirection"] == "RTL" else "ltr"] * len(paragraphs)
    kinds = (map(unicodedata.bidirectional, paragraph) for paragraph in paragraphs)
    return [next((_DIRECTIONS[kind] for kind in each if kind in _DIRECTIONS), "ltr") for each in kinds]


def text_element(layer: CssLayer, hugs: tuple[bool, bool], image_url: ImageUrl) -> Element:
    pieces, directions = _pieces(layer, image_url), _directions(layer)
    base = _shared_style(pieces) if pieces else type_style(layer, image_url)
    element = Element("p", base | block_style(layer, hugs), is_text=True)
    if directions[0] == "rtl" or layer["textDirection"] != "AUTO":
        element.attributes["dir"] = directions[0]
    listed = any(piece.layer["listOptions"]["type"] != "NONE" for piece in pieces)
    spaced = any(piece.layer["paragraphSpacing"] and "\n" in piece.text for piece in pieces)
    if listed or spaced or len(set(directions)) > 1:
        element.tag, element.children = "div", list(_blocks(pieces, base, directions))
    else:
        element.children = _inline(pieces, base)
    return element


def _pieces(layer: CssLayer, image_url: ImageUrl) -> list[_Piece]:
    characters, at, ranges = layer["characters"], 0, list[tuple[str, Styled]]()
    authored = layer.document.authored(layer.record).get("textRuns", ())
    for run, resolved in zip(authored, layer["textRuns"], strict=False):
        start, end = max(at, run["start"]), run["end"]
        ranges += [(characters[at:start], layer), (characters[start:end], layer.range(run, resolved))]
        at = max(at, end)
    ranges.append((characters[at:], layer))
    return [_Piece(text, each, type_style(each, image_url)) for text, each in ranges if text]


def _shared_style(pieces: list[_Piece]) -> Style:
    """That of most characters, among those of the smallest size: no line can be lower than its paragraph's type."""
    if len(pieces) == 1:
        return pieces[0].style
    smallest = min(piece.layer["fontSize"] for piece in pieces)
    counts: Counter[tuple[tuple[str, str], ...]] = Counter()
    for piece in pieces:
        counts[tuple(piece.style.items())] += len(piece.text) * (piece.layer["fontSize"] == smallest)
    return {
        name: value
        for name, value in counts.most_common(1)[0][0]
        if not name.startswith(_UNINHERITED) or all(piece.style.get(name) == value for piece in pieces)
    }


def _inline(pieces: list[_Piece], base: Style) -> list[Child]:
    parts: list[tuple[Style, str, str]] = []
    inherited = INITIAL | base
    for piece in pieces:
        own = {name: value for name, value in (INITIAL | piece.style).items() if inherited.get(name) != value}
        link = piece.layer["hyperlink"] or {}
        address = link["value"] if link.get("type") == "URL" and is_safe_link(link["value"]) else ""
        earlier = parts.pop()[2] if parts and parts[-1][:2] == (own, address) else ""
        parts.append((own, address, _TRAILING_SPACES.sub("", earlier + _LINE_BREAK.sub("\n", piece.text))))
    if parts and (last := parts[-1][2].rstrip(" ")):
        parts[-1] = (*parts[-1][:2], last)
    children: list[Child] = [
        Element("a", own, [text], {"href": address}) if address else Element("span", own, [text]) if own else text
        for own, address, text in parts
    ]
    # A browser gives no height to an empty last line.
    return [*children, Element("br")] if not parts or parts[-1][2].endswith("\n") else children


def _blocks(pieces: list[_Piece], base: Style, directions: list[str]) -> list[Element]:
    paragraphs: list[list[_Piece]] = [[]]
    for piece in pieces:
        for index, text in enumerate(piece.text.split("\n")):
            if index:
                paragraphs.append([])
            if text:
                paragraphs[-1].append(piece._replace(text=text))
    blocks: list[Element] = []
    open_lists: list[Element] = []
    layer = pieces[0].layer
    for index, paragraph in enumerate(paragraphs):
        above, layer = layer, paragraph[0].layer if paragraph else layer
        tag = {"ORDERED": "ol", "UNORDERED": "ul"}.get(layer["listOptions"]["type"])
        gap = above.length("listSpacing" if tag and open_lists else "paragraphSpacing") if index else "0"
        block = Element("li" if tag else "p", {} if gap == "0" else {"margin": f"{gap} 0 0"}, _inline(paragraph, base))
        block.is_text = True
        if directions[index] != directions[0]:
            block.attributes["dir"] = directions[index]
        depth = max(1, layer["indentation"]) if tag else 0
        del open_lists[depth:]
        if open_lists and len(open_lists) == depth and open_lists[-1].tag != tag:
            open_lists.pop()
        while tag and len(open_lists) < depth:
            marker = "disc" if tag == "ul" else ("decimal", "lower-alpha", "lower-roman")[len(open_lists) % 3]
            indent = {} if layer["hangingList"] and not open_lists else {"padding-inline-start": f"{_LIST_INDENT}em"}
            opened = Element(tag, {"list-style-type": marker} | indent, is_text=True)
            _append(blocks, open_lists, opened)
            open_lists.append(opened)
        _append(blocks, open_lists, block)
    return blocks


def _append(blocks: list[Element], open_lists: list[Element], block: Element) -> None:
    """A nested list goes inside the item before it."""
    if not open_lists:
        blocks.append(block)
        return
    siblings = open_lists[-1].children
    if not siblings and block.tag != "li":  # A list holds nothing but items.
        siblings.append(Element("li", {"display": "block"}, is_text=True))
    previous = siblings[-1] if siblings and block.tag != "li" else None
    (previous.children if isinstance(previous, Element) else siblings).append(block)
