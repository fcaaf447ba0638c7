"""Chrome's DOM snapshot, as a tree of elements."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from opencore import LimitError
from opencore_html.page import TEXT, Element
from opencore_html.rect import SIDE_NAMES, Rect, union

KEY = "data-opencore-key"
CORNER_NAMES = ("top-left", "top-right", "bottom-right", "bottom-left")
_NAMES = """display position z-index float visibility opacity overflow-x overflow-y clip clip-path mask-image box-sizing
min-width max-width min-height max-height aspect-ratio flex-direction flex-wrap flex-grow flex-shrink flex-basis
justify-content align-items align-self align-content justify-items justify-self column-gap row-gap
column-count column-width grid-template-columns grid-template-rows border-collapse vertical-align
list-style-type list-style-position
background-color background-image background-size background-position background-repeat background-clip
background-blend-mode border-image-source box-shadow filter backdrop-filter mix-blend-mode backface-visibility
outline-style outline-width outline-color outline-offset object-fit object-position appearance accent-color
-webkit-text-stroke-width -webkit-text-stroke-color
color -webkit-text-fill-color font-family font-size font-weight font-style font-variant-caps font-variant-numeric
font-feature-settings line-height letter-spacing text-align text-indent text-transform text-decoration-line
text-decoration-style text-decoration-color text-shadow text-overflow white-space-collapse text-wrap-mode
text-wrap-style -webkit-line-clamp direction writing-mode color-scheme"""
_SIDE_PATTERNS = ("{}", "margin-{}", "padding-{}", "border-{}-width", "border-{}-style", "border-{}-color")
STYLES = [
    *_NAMES.split(),
    *(pattern.format(side) for pattern in _SIDE_PATTERNS for side in SIDE_NAMES),
    *(f"border-{corner}-radius" for corner in CORNER_NAMES),
]
_OPAQUE = frozenset({"svg", "select", "textarea", "canvas", "video", "audio", "object", "progress", "meter", "math"})
"""Elements whose children are not layers of their own."""
_PLACES = {"::marker": -3, "::first-letter": -2, "::before": -1, "::after": 1}
_BOX_FIELDS = ("layoutIndex", "bounds", "start", "length")
_DEEPEST = 100


def read_snapshot(snapshot: dict[str, Any], described: list[dict[str, Any]]) -> Element:
    """The `html` element. What is not laid out is left out, and its children take its place."""
    strings, document = snapshot["strings"], snapshot["documents"][0]
    nodes, layout, boxes = document["nodes"], document["layout"], document["textBoxes"]
    entries, fragments, children = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry, node in enumerate(layout["nodeIndex"]):
        entries[node].append(entry)
    ranges = defaultdict(list)
    for entry, bounds, start, length in zip(*(boxes[name] for name in _BOX_FIELDS), strict=True):
        fragments[entry].append(Rect.of(*bounds))
        ranges[entry].append(slice(2 * start, 2 * (start + length)))
    tags = [strings[name].lower() for name in nodes["nodeName"]]
    for node, parent in sorted(enumerate(nodes["parentIndex"]), key=lambda each: _PLACES.get(tags[each[0]], 0)):
        children[parent].append(node)
    styles: dict[tuple[int, ...], dict[str, str]] = {}

    def string(index: int) -> str:
        return str(strings[index]).encode(errors="replace").decode() if index >= 0 else ""

    def laid_out(tag: str, parent: Element | None, entry: int) -> Element:
        key = tuple(layout["styles"][entry])
        if key not in styles:
            styles[key] = dict(zip(STYLES, map(string, key), strict=True))
        rect = Rect.of(*layout["bounds"][entry])
        # The snapshot counts a stacking context before its children, even those that lie under its content.
        is_under = styles[key]["z-index"].startswith("-") and styles[key]["position"] != "static"
        order = -1 if is_under or (parent and parent.paint_order < 0) else layout["paintOrders"][entry]
        return Element(tag, parent, {}, styles[key], rect, order)

    def text(parent: Element | None, entry: int, written: str = "") -> Element:
        element, shown = laid_out(TEXT, parent, entry), string(layout["text"][entry])
        element.text = written if len(written) == len(shown) else shown  # Before text-transform.
        if parent and parent.tag == "::marker":  # Its last space is only there to keep the distance.
            element.style = element.style | {"white-space-collapse": "collapse"}
        element.fragments, units = fragments[entry], shown.encode("utf-16-le", "replace")
        element.shown = b"".join(units[each] for each in ranges[entry]).decode("utf-16-le", "replace")
        element.starts = [each.start // 2 for each in ranges[entry]]
        if len(units) != 2 * len(shown):  # The browser counts some characters twice.
            element.starts = [len(units[: each.start].decode("utf-16-le", "replace")) for each in ranges[entry]]
        element.rect = union(element.fragments or [element.rect])
        return element

    def read(node: int, parent: Element | None, depth: int) -> list[Element]:
        if depth > _DEEPEST:
            raise LimitError(f"The page nests more than {_DEEPEST} elements deep. Look for tags that are not closed.")
        tag, own = tags[node], entries.get(node)
        if not own or tag == "#document":
            return [each for child in children[node] for each in read(child, parent, depth + 1)]
        if tag == TEXT:
            return [text(parent, own[0], string(nodes["nodeValue"][node]))]
        element, pairs = laid_out(tag, parent, own[0]), [string(each) for each in nodes["attributes"][node]]
        element.attributes = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if tag.startswith("::") and parent is not None:
            element.details = parent.details.get(tag, {})
            element.children = [text(element, entry) for entry in own[1:] if string(layout["text"][entry])]
        elif (key := element.attributes.get(KEY, "")).isdecimal() and int(key) < len(described):
            element.details = described[int(key)]
        if tag == "br":
            element.fragments = [each for each in fragments[own[0]] if each.height]  # In quirks mode it has none.
        elif tag not in _OPAQUE:
            is_closed = tag == "details" and "open" not in element.attributes
            inside = (child for child in children[node] if not is_closed or tags[child] in ("summary", *_PLACES))
            element.children += [each for child in inside for each in read(child, element, depth + 1)]
        return [element]

    roots = read(0, None, 0)
    return roots[0] if roots else Element("html", None)
