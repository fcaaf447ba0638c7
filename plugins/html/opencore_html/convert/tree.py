"""Walks a page's elements, and makes the tree of boxes."""

from __future__ import annotations

from functools import partial
from itertools import groupby

from opencore.document import solid_paint
from opencore_html import css
from opencore_html.capture.pictures import is_bitmap, is_hidden, is_svg
from opencore_html.convert import controls, intent, paints, tidying
from opencore_html.convert.arranging import arrange
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box, constrain, placeholder
from opencore_html.convert.decoration import decorate, is_decorated
from opencore_html.convert.inline import InlineContent, is_inline
from opencore_html.convert.names import layer_name
from opencore_html.convert.paragraph import Paragraph
from opencore_html.page import TEXT, Element
from opencore_html.rect import Rect, X, Y, same, union

_MISSING_IMAGE = "#d9d9d9"
_DARK_CANVAS = "#121212"


class TreeBuilder:
    def __init__(self, assets: Assets, *, dark: bool) -> None:
        self._assets, self._page, self._dark = assets, assets.page, dark
        self._open: dict[Element, Box] = {}
        """The boxes of the elements that the walk is inside."""
        self._canvas_source: Element | None = None

    def build(self) -> Box:
        element = self._page.root
        root = self._whole_page(element) if element.tag == "html" else self._part(element)
        tidying.settle_hugging(root)
        return root

    def _part(self, element: Element) -> Box:
        box = self._new_box(element)
        box.sizing[Y] = "HUG" if element.specified("height") == "auto" and not element.is_replaced else "FIXED"
        self._fill(box, element)
        tidying.absorb(box)
        return box

    def _whole_page(self, html: Element) -> Box:
        page = self._page
        rect = Rect(0, 0, page.viewport.width, max(page.height, page.viewport.height))
        box = Box("Page", rect, element=html, sources=[html], sizing=["FIXED", "HUG"])
        body = next((each for each in html.children if each.tag == "body"), html)
        has_own = html.style["background-image"] != "none" or not css.is_clear(html.style["background-color"])
        self._canvas_source = source = html if has_own else body
        scheme = html.style["color-scheme"]
        is_dark = "dark" in scheme and (self._dark or "light" not in scheme)
        fills, box.overlays = paints.backgrounds(source, rect, self._assets)
        if not (fills and fills[0]["type"] == "SOLID" and fills[0]["opacity"] == 1):
            fills.insert(0, solid_paint(_DARK_CANVAS if is_dark else "#fff"))
        box.look, box.sources = {"fills": fills, "clipsContent": True}, [source, html]
        if same(rect.height, page.viewport.height):
            box.limits["minHeight"] = rect.height
        self._open[html] = box
        self._add_children(box, html, html.content.spanning(Y, html.content.top, max(html.content.bottom, rect.bottom)))
        for _ in range(3):
            tidying.absorb(box)
        return box

    def _new_box(self, element: Element) -> Box:
        name = "Body" if element.tag == "body" and "class" not in element.attributes else layer_name(element)
        return Box(name, element.rect, element=element, sources=[element], paint_order=element.paint_order)

    def _child(self, parent: Element, element: Element) -> Box | None:
        """The box that takes the element's place in the flow, if any."""
        self._assets.check_budget()
        if is_hidden(element):
            return self._vacancy(element, parent)
        box = self._new_box(element)
        if element.is_positioned:
            self._add_positioned(box, element)
            return None
        intent.size_in_flow(box, element, parent)
        self._fill(box, element)
        if box.wraps_text and box.sizing[X] == "HUG" and not box.snug[X]:
            box.sizing[X] = "FILL"
        if box.is_invisible and not box.children and not box.overlays:
            return self._vacancy(element, parent)
        if intent.flow_axis(parent) == X or intent.is_grid(parent):
            tidying.unstretch(box)
        box = tidying.dissolved(box)
        tidying.absorb(box)
        dx, dy = (element.length("left"), element.length("top")) if element.style["position"] == "relative" else (0, 0)
        shift = self._transform(box, element)
        dx, dy = dx + shift[X], dy + shift[Y]
        box.margins = [box.margins[0] + dx, box.margins[1] + dy, box.margins[2] - dx, box.margins[3] - dy]
        return placeholder(box, box.rect) if box.transform else box

    def _vacancy(self, element: Element, parent: Element) -> Box | None:
        """What shows nothing is left out, unless it holds a column open."""
        box = self._new_box(element)
        if element.is_positioned or element.rect.width < 1 or intent.flow_axis(parent) != X:
            return None
        intent.size_in_flow(box, element, parent)
        return box if box.is_share or element.display == "table-cell" else None

    def _transform(self, box: Box, element: Element) -> tuple[float, float]:
        """A plain shift is applied here, and returned."""
        if not (matrix := element.details.get("transform")):
            return 0, 0
        a, b, c, d, e, f = matrix
        if max(abs(a - 1), abs(b), abs(c), abs(d - 1)) < 1e-4:
            box.move(e, f)
            return e, f
        x, y = box.rect.left - element.rect.left, box.rect.top - element.rect.top
        box.transform = (a, b, c, d, a * x + c * y + e - x, b * x + d * y + f - y)
        return 0, 0

    def _add_positioned(self, box: Box, element: Element) -> None:
        position, ancestors = element.style["position"], list(element.ancestors())
        contains = [intent.contains_positioned(each, position) for each in ancestors]
        if position == "absolute" and intent.has_static_position(element):
            contains[0] = True
        start = contains.index(True) if any(contains) else len(ancestors)
        holder = next(
            (self._open[each] for each in ancestors[start:] if each in self._open), self._open[self._page.root]
        )
        intent.size_positioned(box, element, holder.rect if any(contains) else self._page.viewport)
        self._fill(box, element)
        if box.is_invisible and not box.children and not box.overlays:
            return
        box = tidying.dissolved(box)
        tidying.absorb(box)
        self._transform(box, element)
        page = self._page.viewport.spanning(Y, 0, max(self._page.height, self._page.viewport.bottom))
        is_shifted = any(each.details.get("transform") for each in ancestors)
        if box.transform or is_shifted or any(each.rect.overlaps(page) for each in box.walk()):
            holder.overlays.append(box)

    def _fill(self, box: Box, element: Element) -> None:
        """Give the box its look and its content."""
        decorate(box, element, self._assets, background=element is not self._canvas_source)
        if element.tag == "body":
            box.look.pop("clipsContent", None)  # Its overflow is the window's.
        if not element.picture:
            self._add_content(box, element)
        has_own_height = box.sizing[Y] == "FIXED" or (box.sizing[Y] == "HUG" and not box.children)
        is_flat = min(box.rect.width, box.rect.height) < 1
        box.keeps_ratio = box.sizing[X] == "FILL" and has_own_height and not is_flat and intent.keeps_ratio(element)

    def _add_content(self, box: Box, element: Element) -> None:
        if element.tag in ("button", "hr", "fieldset") or "control" in element.details:
            controls.draw_native_edge(box, element)
        if not element.is_replaced:
            self._open[element] = box
            self._add_children(box, element, element.content)
            del self._open[element]
        elif element.style["visibility"] != "visible":
            box.look = {}
        elif "control" in element.details:
            controls.fill_control(box, element, self._assets)
        else:
            self._add_picture(box, element)

    def _add_picture(self, box: Box, element: Element) -> None:
        data = self._page.images.get(element.details.get("image", ""), b"")
        markup, place = element.details.get("svg", ""), element.content
        if not markup and is_svg(data):
            markup, place = data.decode(errors="replace"), paints.svg_image(element, data)
        if not markup:
            fills = paints.image(element, data, self._assets) if is_bitmap(data) else []
            is_missing = not fills and element.tag == "img" and min(box.rect.width, box.rect.height) >= 1
            box.look.pop("clipsContent", None)
            box.look["fills"] = box.look.get("fills", []) + (fills or [solid_paint(_MISSING_IMAGE)] * is_missing)
        elif min(place.width, place.height) <= 0:
            box.look = {}
        elif max(map(abs, place.insets_in(box.rect))) < 0.5 and not is_decorated(element):
            box.kind, box.svg = "SVG", markup
        else:
            picture = Box(box.name, place, "SVG", svg=markup, sources=[element], paint_order=element.paint_order)
            box.overlays.append(constrain(picture, "SCALE", "SCALE"))

    def _add_children(self, box: Box, element: Element, content: Rect) -> None:
        items = self._items(box, element)
        if tidying.is_gutter_row(box):
            items = [tidying.shed_gutters(item) for item in items]
        if items:
            self._drop_idle_clip(box, items)
            tidying.take_in(box, items)
            box.wraps_text = any(item.wraps_text for item in items) and box.sizing[X] != "FIXED"
            if box.wraps_text and box.sizing[X] == "HUG" and not box.is_at_limit("max", X):
                box.sizing[X] = "FILL" if not element.is_positioned else "FIXED"
            arrange(box, items, element, content)
            if box.is_invisible:
                tidying.shed_overhang(box)
        elif box.look == {"clipsContent": True} and not box.overlays:
            box.look = {}
        if box.look.get("clipsContent") and items and element.tag != "html":
            reach = union(item.rect for item in items).insets_in(box.rect)
            scrolls = [
                reach[axis + 2] < -1 and element.style[f"overflow-{'xy'[axis]}"] in ("auto", "scroll")
                for axis in (X, Y)
            ]
            if any(scrolls):
                box.look["overflowDirection"] = "BOTH" if all(scrolls) else "HORIZONTAL" if scrolls[X] else "VERTICAL"

    def _drop_idle_clip(self, box: Box, items: list[Box]) -> None:
        """Text is cut short by its own layer."""
        is_inside = all(item.kind == "TEXT" and min(item.rect.insets_in(box.rect)) > -0.5 for item in items)
        if is_inside and box.look == {"clipsContent": True} and not box.overlays:
            box.look = {}

    def _items(self, box: Box, element: Element) -> list[Box]:
        build = partial(self._child, element)
        inline = InlineContent(box, element, self._assets, build)
        markers = [
            each
            for each in element.children
            if each.tag == "::marker" and each.style["list-style-position"] == "outside"
        ]
        children = [each for each in element.children if each not in markers]
        positioned = [each for each in children if each.is_positioned]
        children = [
            each
            for each in children
            if not each.is_positioned and (each.tag != TEXT or each.fragments or each.text.strip() == "")
        ]
        floats = [
            each for each in children if each.is_floated and not (intent.is_flex(element) or intent.is_grid(element))
        ]
        items = [item for item in map(build, floats) if item]
        floated = set(floats)
        children = [each for each in children if each not in floated]
        runs = [(is_line, list(run)) for is_line, run in groupby(children, is_inline)]
        runs = [(is_line, run) for is_line, run in runs if any(each.tag != TEXT or each.fragments for each in run)]
        for is_line, run in runs:
            items += (
                inline.boxes(run, is_alone=len(runs) == 1 and not floats) if is_line else filter(None, map(build, run))
            )
        for each in positioned:
            build(each)
        for marker in markers:
            self._add_marker(box, marker, items)
        return items

    def _add_marker(self, box: Box, marker: Element, items: list[Box]) -> None:
        """A bullet beside a plain text is the text's own. Numbers run across layers, and are written out."""
        first = items[0] if items else None
        is_bullet = marker.style["list-style-type"] in ("disc", "circle", "square")
        is_plain = first and first.kind == "TEXT" and first.sources[0].style["color"] == marker.style["color"]
        if is_bullet and first and is_plain and "\n" not in first.look["characters"]:
            first.look |= {"listOptions": {"type": "UNORDERED"}, "indentation": 1, "hangingList": True}
        elif label := Paragraph(marker.children, marker, self._assets).box(None):
            label.name = "Marker"
            box.overlays.append(constrain(label, "MIN"))
