"""Headings, lists and tables."""

from __future__ import annotations

import re
from collections.abc import Sequence

from opencore.document import parse_style
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.semantics.naming import HEADINGS, last_word
from opencore_codegen.semantics.roles import FIELDS, is_auto_named
from opencore_codegen.spelling import words_of
from opencore_codegen.tokens.names import name_of

_LARGE, _SMALLEST_HEADING, _BOLD = 20, 16, 600
_SMALLEST_TITLE = 28
_LONGEST_HEADING = 100
_FEWEST_ITEMS = 3
_HEADING_WORDS = frozenset({"heading", "headline", "title", "display", *HEADINGS})
_LETTERS = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff\uac00-\ud7af]")
_PHRASING_ONLY = ("button", "label")


def heading_tag(text: CssLayer, *, leads: bool) -> str:
    """By name, text style and type scale. A text `leads` where it comes first in a stack. Screens rank them later."""
    words, size = text["characters"], text["fontSize"]
    if len(words) > _LONGEST_HEADING or not _LETTERS.search(words):
        return ""
    style = text.document.records.get(text["textStyleId"])
    names = [*[text["name"]] * (not is_auto_named(text)), *([name_of(style)] if style else [])]
    is_named = any(_HEADING_WORDS.intersection(re.findall(r"[a-z]+\d?", name.lower())) for name in names)
    is_bold = parse_style(text["fontName"]["style"])[0] >= _BOLD
    is_large = size >= _SMALLEST_TITLE or (size >= _LARGE and (is_bold or leads))
    if is_large or (size >= _SMALLEST_HEADING and (is_named or (is_bold and leads))):
        return "h2" if size >= _SMALLEST_TITLE else "h3"
    return ""


def rank_headings(headings: Sequence[tuple[LayerElement, float]], *, is_screen: bool) -> None:
    """A screen has one `h1`, and no level is skipped."""
    sizes = sorted({size for _, size in headings}, reverse=True)
    title = next((each for each, size in headings if size == sizes[0]), None) if is_screen else None
    below = sorted({size for each, size in headings if each is not title}, reverse=True)
    level = 0
    for element, size in headings:
        level = 0 if element is title else min(below.index(size) + 1, level + 1, 3)
        element.tag = HEADINGS[level]


def is_list(element: LayerElement, layer: CssLayer, *, by_looks: bool) -> bool:
    items = [each for each in element.layers() if each.tag != "hr"]
    if (
        layer["layoutMode"] == "NONE"
        or layer.type == "SLOT"
        or len(items) < 2
        or not all(each.in_flow for each in layer.children)
    ):
        return False
    if last_word(layer["name"]) in ("list", "items"):
        return True
    if not by_looks or len(items) < _FEWEST_ITEMS or any(each.is_text or each.is_control for each in items):
        return False
    outlines = {each.usage.family if each.usage else _outline(each) for each in items}
    has_inputs = any(each.tag in FIELDS for each in items[0].walk())
    return len(outlines) == 1 and bool(items[0].words()) and not has_inputs


def _outline(element: LayerElement) -> str:
    return "t" if element.is_text else f"({''.join(map(_outline, element.layers()))})"


def make_list(element: LayerElement, tag: str) -> None:
    element.tag, element.children = tag, [_as(child, "li") for child in element.layers()]


def is_table(layer: CssLayer) -> bool:
    rows = [each for each in layer.children if not is_rule(each)]
    counts = {len(each.children) for each in rows}
    is_grid = len(rows) > 1 and len(counts) == 1 and min(counts) > 1
    return is_grid and layer["layoutMode"] == "VERTICAL" and all(each["layoutMode"] == "HORIZONTAL" for each in rows)


def is_rule(layer: CssLayer) -> bool:
    return layer.height <= 2 and not layer.children


def make_row(row: LayerElement, *, is_header: bool) -> None:
    row.tag, row.children = "tr", [_as(cell, "th" if is_header else "td") for cell in row.layers()]
    for cell in row.layers() if is_header else ():
        cell.style.setdefault("text-align", "left")
        cell.style.setdefault("font-weight", "400")


def is_header_row(row: CssLayer, index: int) -> bool:
    return not index and not {"header", "head", "heading", "headers", "columns"}.isdisjoint(words_of(row["name"]))


def make_table(element: LayerElement) -> None:
    """The frames keep laying it out. The table's parts only say what it is."""
    rows = [row if row.tag == "tr" else _wrapped(_wrapped(row, "td"), "tr") for row in element.layers()]
    head = rows[:1] if any(cell.tag == "th" for cell in rows[0].layers()) else []
    groups = (("thead", head), ("tbody", rows[len(head) :]))
    element.tag = "table"
    element.children = [
        LayerElement(tag, {"display": "contents"}, list(part), key=(tag, 0), name=element.name)
        for tag, part in groups
        if part
    ]


def _as(element: LayerElement, tag: str) -> LayerElement:
    if element.tag not in ("div", "p") or element.usage or element.kind != "element":
        return _wrapped(element, tag)
    element.tag = tag
    return element


def _wrapped(element: LayerElement, tag: str) -> LayerElement:
    wrapper = LayerElement(
        tag, {"display": "contents"}, [element], key=element.key, label=element.label, shown=element.shown
    )
    if "visible" in element.references:
        wrapper.references["visible"] = element.references.pop("visible")
    element.shown = True
    return wrapper


def keep_to_phrasing(root: LayerElement) -> None:
    """A button or a label may hold no block. Flex items and positioned spans are blocks to CSS all the same."""
    for outer in (each for each in root.walk_layers() if each.tag in _PHRASING_ONLY and each.kind == "element"):
        for each in outer.walk_layers():
            if each.kind == "element" and each.tag in ("div", "p", *HEADINGS):
                each.tag = "span"
