"""Auto-layout as flex and grid, and constraints as absolute positions."""

from __future__ import annotations

from math import atan2, degrees
from typing import NamedTuple

from opencore.document import SIDES, Props, structures
from opencore.document.node_types import FRAMES, GROUPS, SECTIONS
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.hooks import Style
from opencore_codegen.spelling import number, percent, px, shorthand

_ALIGN = {"MIN": "flex-start", "CENTER": "center", "MAX": "flex-end", "BASELINE": "baseline"}
_ALIGN |= {name: name.lower().replace("_", "-") for name in structures.AUTOMATIC_GAPS}
_PADDINGS = ("paddingTop", "paddingRight", "paddingBottom", "paddingLeft")
_SIZES = ("width", "height")
_EDGES = (("left", "right"), ("top", "bottom"))
_LIMITS = {"min-width": "minWidth", "max-width": "maxWidth", "min-height": "minHeight", "max-height": "maxHeight"}
_INSIDE_SHARE = {"INSIDE": 1.0, "CENTER": 0.5, "OUTSIDE": 0.0}
_UPRIGHT = (1, 0, 0, 1)
_NARROWEST_SCREEN, _NARROWEST_DESKTOP, _LOWEST_SCREEN = 320, 1024, 560


def stroke_room(layer: CssLayer, *, outside: bool = False) -> list[float]:
    """How far strokes reach inside, or outside, the top, right, bottom and left edges."""
    if not layer.shown("strokes"):
        return [0] * 4
    share = _INSIDE_SHARE[layer["strokeAlign"]]
    return [layer[side] * (1 - share if outside else share) for side in SIDES]


def strokes_take_room(layer: CssLayer) -> bool:
    return bool(layer["layoutMode"] != "NONE" and layer["strokesIncludedInLayout"])


def container(layer: CssLayer) -> Style:
    """What an auto-layout frame says of its children."""
    mode = layer["layoutMode"]
    if mode == "NONE":
        return {}
    style = _grid(layer) if mode == "GRID" else _flex(layer)
    paddings = [layer.length(name) for name in _PADDINGS]
    if strokes_take_room(layer) and layer["strokeAlign"] == "CENTER":  # An inside stroke is a border instead.
        paddings = [px(layer[name] + room) for name, room in zip(_PADDINGS, stroke_room(layer), strict=True)]
    if set(paddings) != {"0"}:
        style["padding"] = shorthand(paddings)
    return style


def _flex(layer: CssLayer) -> Style:
    style = {"display": "flex"}
    wraps = _wraps(layer)
    if layer["layoutMode"] == "VERTICAL":
        style["flex-direction"] = "column"
    if wraps:
        style["flex-wrap"] = "wrap"
    style["align-items"] = _ALIGN[layer["counterAxisAlignItems"]]
    if _spreads(layer) and len(layer.flowing) == 1:
        style["justify-content"] = "center"
    elif layer["primaryAxisAlignItems"] != "MIN":
        style["justify-content"] = _ALIGN[layer["primaryAxisAlignItems"]]
    gap = layer.length("itemSpacing") if _spacing(layer) >= 0 and not _spreads(layer) else "0"
    if not wraps:
        return style | _gaps(gap, gap)
    spreads_lines = layer["counterAxisAlignContent"] == "SPACE_BETWEEN"
    if spreads_lines:
        style["align-content"] = "space-between"
    elif not all(child["layoutAlign"] == "STRETCH" for child in layer.flowing):
        style["align-content"] = style["align-items"].replace("baseline", "flex-start")
    between = layer.length("counterAxisSpacing") if layer["counterAxisSpacing"] >= 0 and not spreads_lines else "0"
    return style | (_gaps(gap, between) if layer["layoutMode"] == "VERTICAL" else _gaps(between, gap))


def _wraps(layer: CssLayer) -> bool:
    return bool(layer["layoutMode"] in ("HORIZONTAL", "VERTICAL") and layer["layoutWrap"] == "WRAP")


def _spreads(layer: CssLayer) -> bool:
    return layer["primaryAxisAlignItems"] in structures.AUTOMATIC_GAPS and not _wraps(layer)


def _spacing(layer: CssLayer) -> float:
    return 0 if _spreads(layer) or layer["layoutMode"] in ("GRID", "NONE") else float(layer["itemSpacing"])


def _gaps(row: str, column: str) -> Style:
    gaps = {"gap": row} if row == column else {"row-gap": row, "column-gap": column}
    return {name: gap for name, gap in gaps.items() if gap != "0"}


def _grid(layer: CssLayer) -> Style:
    style = {"display": "grid"}
    for axis in ("Column", "Row"):
        count = layer[f"grid{axis}Count"]
        tracks = [_track(each) for each in (layer[f"grid{axis}Sizes"] + [{"type": "FLEX", "value": 1}] * count)[:count]]
        alike = count > 1 and len(set(tracks)) == 1
        style[f"grid-template-{axis.lower()}s"] = f"repeat({count}, {tracks[0]})" if alike else " ".join(tracks)
    return style | {"place-items": "start"} | _gaps(layer.length("gridRowGap"), layer.length("gridColumnGap"))


def _track(track: Props) -> str:
    if track["type"] == "FLEX":
        return f"minmax(0, {number(track['value'])}fr)"
    return "max-content" if track["type"] == "HUG" else px(track["value"])


class Placement(NamedTuple):
    style: Style
    hugs: tuple[bool, bool]
    """Whether the content decides the element's width and height."""


def alone(layer: CssLayer, *, rigid: bool = False) -> Placement:
    """The size of an element that no parent places. A `rigid` one, such as a picture, has no content to hug."""
    sizings = ["FIXED" if each == "FILL" else each for each in _sizings(layer, rigid)]
    return _sized(layer, sizings, {"width": "max-content"} if sizings[0] == "HUG" else {})


def fluid(layer: CssLayer, placed: Placement) -> Placement:
    """A screen takes the window's width, and a narrower frame with auto-layout shrinks to fit it."""
    style, arranges = dict(placed.style), layer["layoutMode"] != "NONE"
    if placed.hugs[0] or layer.width < _NARROWEST_SCREEN or "width" in layer.bindings:
        return placed
    if is_screen(layer):
        style["width"] = "100%"
        if height := style.pop("height", None):
            style |= _screen_height(layer, height)
    elif arranges:
        style = {"width": "100%", "max-width": style.pop("width")} | style
    return placed._replace(style=style)


def fills_width(layer: CssLayer) -> bool:
    return _sizings(layer, False)[0] == "FILL"


def is_screen(layer: CssLayer) -> bool:
    is_tall = layer.height >= _LOWEST_SCREEN and not _own_hugs(layer, False)[1]
    return layer.width >= _NARROWEST_DESKTOP or (layer.width >= _NARROWEST_SCREEN and is_tall)


def _screen_height(layer: CssLayer, height: str) -> Style:
    if layer["layoutMode"] == "NONE" or layer.height < _LOWEST_SCREEN:
        return {"min-height" if layer["layoutMode"] == "NONE" else "height": height}
    shares_height = any(_sizings(child, False)[1] == "FILL" for child in layer.flowing)
    if shares_height or _overflows(layer) or _wraps(layer) or layer["layoutMode"] == "GRID":
        return {"height": "100dvh", "min-height": height}
    return {"min-height": "100dvh"}


def _own_hugs(layer: CssLayer, rigid: bool) -> tuple[bool, bool]:
    mode = layer["layoutMode"]
    if layer.type == "TEXT" and not rigid:
        resize = layer["textAutoResize"]
        return resize == "WIDTH_AND_HEIGHT", resize in ("WIDTH_AND_HEIGHT", "HEIGHT")
    if rigid or mode == "NONE" or not (layer.flowing or layer.type == "SLOT"):
        return False, False
    along, across = (layer[f"{axis}AxisSizingMode"] == "AUTO" for axis in ("primary", "counter"))
    return (across, along) if mode == "VERTICAL" else (along, across)


def _sizings(layer: CssLayer, rigid: bool) -> list[str]:
    hugs = _own_hugs(layer, rigid)
    if not layer.in_flow or layer.type in SECTIONS:
        return ["HUG" if each else "FIXED" for each in hugs]
    fills = [layer["layoutGrow"] > 0, layer["layoutAlign"] == "STRETCH"][
        :: -1 if layer.parent_mode == "VERTICAL" else 1
    ]
    if layer.divider or layer.type == "LINE":
        fills[0 if layer.divider and layer.divider.is_vertical else 1] = False
    return ["FILL" if fill else "HUG" if hug else "FIXED" for fill, hug in zip(fills, hugs, strict=True)]


def _sized(layer: CssLayer, sizings: list[str], style: Style) -> Placement:
    sizes = {
        name: layer.bound(name, px(getattr(layer, name)))
        for name, sizing in zip(_SIZES, sizings, strict=True)
        if sizing == "FIXED" and (getattr(layer, name) or not layer.divider)
    }
    limits = {name: layer.length(key) for name, key in _LIMITS.items() if layer[key]}
    return Placement(style | sizes | limits, (sizings[0] == "HUG", sizings[1] == "HUG"))


class Parent:
    """Places the children of one element."""

    def __init__(self, layer: CssLayer, hugs: tuple[bool, bool], *, reused: bool = False) -> None:
        """A `reused` one is part of a component, which other instances may size in another way."""
        self.layer, self.hugs, self._reused = layer, hugs, reused
        self.children = layer.children
        self.mode: str = layer["layoutMode"]
        self.main = int(self.mode == "VERTICAL")
        self._flowing = layer.flowing
        self._basis = self._equal_basis()
        self._all_stretch = all(child["layoutAlign"] == "STRETCH" for child in self._flowing)
        self._anchored = any(child["gridAnchor"] for child in self._flowing)
        self._pull = min(0, self._spread_gap() if _spreads(layer) else _spacing(layer))
        self._overlaps = self._pull < 0 or not all(child.in_flow for child in self.children)
        self.reversed = bool(self.mode != "NONE" and layer["itemReverseZIndex"] and self._overlaps)
        self._order = {child.record: index for index, child in enumerate(self.children)}
        self._first_free = next((self._order[each.record] for each in self.children if not each.in_flow), None)

    def style(self) -> Style:
        """What the parent needs for its children's sake."""
        style = {} if self._first_free is None else {"position": "relative"}
        return style | {"isolation": "isolate"} if self.reversed else style

    def _spread_gap(self) -> float:
        """Spread children that do not fit overlap in Figma, and would stick out in CSS."""
        if self.mode not in ("HORIZONTAL", "VERTICAL") or len(self._flowing) < 2:
            return 0
        first, second = (each.bounds for each in self._flowing[:2])
        return round(second[self.main] - first[self.main] - first[self.main + 2], 2)

    def _equal_basis(self) -> float:
        """CSS shares out what is left after padding, and Figma all of it. A basis above any padding evens that out."""
        sides = (0, 2) if self.main else (1, 3)
        rooms = {
            sum(child[_PADDINGS[side]] + stroke_room(child)[side] * strokes_take_room(child) for side in sides)
            * (child["layoutMode"] != "NONE")
            / child["layoutGrow"]
            for child in self._flowing
            if child["layoutGrow"]
        }
        return max(rooms) if len(rooms) > 1 else 0

    def place(self, child: CssLayer, *, rigid: bool = False, replaced: bool = False) -> Placement:
        """A `replaced` element, an image, does not stretch as others do."""
        turned = child.matrix[:4] != _UPRIGHT and tuple(round(abs(each), 4) for each in child.matrix[:4]) != _UPRIGHT
        sizings = _sizings(child, rigid)
        if turned:
            sizings = ["HUG" if each and child.type == "TEXT" else "FIXED" for each in _own_hugs(child, rigid)]
        index = self._order[child.record]
        if not child.in_flow:
            style = self._absolute(child, sizings, turned=turned, replaced=replaced)
        else:
            # Positioned elements paint over the others, so what must stay above one is positioned too.
            above_free = self._first_free is not None and index > self._first_free
            style = {"position": "relative"} if above_free or self._pull else {}
            if self.mode == "GRID":
                style |= self._in_grid(child, sizings)
            else:
                style |= self._in_flex(child, sizings, _own_hugs(child, rigid), replaced)
        style |= self._margins(child)
        if self.reversed:
            style["z-index"] = str(len(self.children) - index)
        return _sized(child, sizings, style | _transform(child))

    def _in_flex(self, child: CssLayer, sizings: list[str], own_hugs: tuple[bool, bool], replaced: bool) -> Style:
        main, cross = self.main, 1 - self.main
        style: Style = {}
        if sizings[main] != "FILL":
            style |= {"flex-shrink": "0"} if self._could_shrink(child, sizings[main]) else {}
        elif self.hugs[main]:
            sizings[main] = "HUG" if own_hugs[main] else "FIXED"
            style["flex"] = f"{number(child['layoutGrow'])} 0 auto"
        else:
            grow = child["layoutGrow"]
            style["flex"] = f"{number(grow)} 1 {px(self._basis * grow)}" if self._basis else number(grow)
            style[f"min-{_SIZES[main]}"] = "0"
            if main and replaced:
                style["height"] = "0"
        if sizings[cross] != "FILL":
            if main and self._may_narrow(child, sizings[cross]):
                style["max-width"] = "100%"
            if child["layoutAlign"] in _ALIGN:
                style["align-self"] = _ALIGN[child["layoutAlign"]]
            return style
        limit = child[f"max{_SIZES[cross].title()}"]
        if self.hugs[cross] and (limit == getattr(child, _SIZES[cross]) or (not main and _overflows(child))):
            sizings[cross] = "FIXED"  # CSS would ignore its alignment, or grow the row for what sticks out.
            return style
        if self.hugs[cross] and self._all_stretch:  # Then the filling children themselves size the parent.
            if not own_hugs[cross] and child["layoutMode"] == "NONE":
                sizings[cross] = "FIXED"
                return style
            sizings[cross] = "HUG"
        elif replaced:
            return style | (
                {"align-self": "stretch", "contain": "size"} if self.hugs[cross] else {_SIZES[cross]: "100%"}
            )
        elif self.hugs[cross] and main:
            style["contain"] = "inline-size"
        if limit and not self.hugs[cross]:  # A stretch cut short would ignore alignment.
            return style | {_SIZES[cross]: "100%"}
        return style | {"align-self": "stretch"}

    def _may_narrow(self, child: CssLayer, sizing: str) -> bool:
        """A screen's wide column gives way in a narrow window."""
        room = self.layer.width - self.layer["paddingLeft"] - self.layer["paddingRight"]
        is_column = child.type == "FRAME" and sizing == "FIXED" and child["layoutMode"] != "NONE"
        return is_column and _NARROWEST_SCREEN <= child.width <= room and not (self._reused or self.hugs[0])

    def _could_shrink(self, child: CssLayer, sizing: str) -> bool:
        """Nothing shrinks in Figma. CSS must be told so, unless it would not squeeze this child anyway."""
        size = _SIZES[self.main].title()
        clips = child["clipsContent"] or child["textTruncation"] == "ENDING"
        is_snug = sizing == "HUG" and (self.main or child.type == "TEXT")
        if is_snug and not (clips or child[f"min{size}"] or child[f"max{size}"]):
            return False
        return not self.hugs[self.main] or bool(self.layer[f"max{size}"]) or self._reused

    def _in_grid(self, child: CssLayer, sizings: list[str]) -> Style:
        style: Style = {}
        for axis, (track, direction) in enumerate((("Column", "Horizontal"), ("Row", "Vertical"))):
            span = child[f"grid{track}Span"]
            lines = [f"span {span}"] * (span > 1)
            if anchor := child["gridAnchor"]:
                start = anchor[0] if axis else max(0, min(anchor[1], self.layer["gridColumnCount"] - span))
                lines.insert(0, str(start + 1))
            elif self._anchored:  # CSS would fill the free cells in another order.
                lines.insert(0, str(getattr(child.figma.wrap(child.record), f"grid_{track.lower()}_anchor_index") + 1))
            if lines:
                style[f"grid-{track.lower()}"] = " / ".join(lines)
            align = child[f"gridChild{direction}Align"]
            if sizings[axis] == "FILL" or align in ("CENTER", "MAX"):
                style[("justify-self", "align-self")[axis]] = "stretch" if sizings[axis] == "FILL" else _ALIGN[align]
        return style

    def _margins(self, child: CssLayer) -> Style:
        """Room for the corners of a rotated layer and for outside strokes, and the pull of a negative gap."""
        margins = [0.0] * 4
        if child.in_flow and child.matrix[:4] != _UPRIGHT:
            margins = [(child.bounds[3] - child.height) / 2, (child.bounds[2] - child.width) / 2] * 2
        if child.in_flow and strokes_take_room(self.layer):
            margins = [sum(pair) for pair in zip(margins, stroke_room(child, outside=True), strict=True)]
        if child.in_flow and self._pull and child is not self._flowing[0]:
            margins[0 if self.main else 3] += self._pull
        if divider := child.divider:  # Its stroke takes no room, and a border does.
            margins[3 if divider.is_vertical else 0] -= divider.before
            margins[1 if divider.is_vertical else 2] -= divider.after
        if not any(margins):
            return {}
        sides = [px(each) for each in margins]
        return {} if set(sides) == {"0"} else {"margin": shorthand(sides)}

    def _absolute(self, child: CssLayer, sizings: list[str], *, turned: bool, replaced: bool) -> Style:
        parent, style = self.layer, {"position": "absolute"}
        bordered = strokes_take_room(parent) and parent["strokeAlign"] == "INSIDE"
        top, right, bottom, left = stroke_room(parent) if bordered else (0, 0, 0, 0)
        x, y, width, height = child.bounds
        spans = (
            (x + (width - child.width) / 2 - left, child.width, parent.width - left - right),
            (y + (height - child.height) / 2 - top, child.height, parent.height - top - bottom),
        )
        constrained = parent.type in FRAMES and child.type not in GROUPS
        for axis, (start, length, room) in enumerate(spans):
            rule = child["constraints"][("horizontal", "vertical")[axis]] if constrained else "MIN"
            (near, far), size = _EDGES[axis], _SIZES[axis]
            resizes = sizings[axis] == "FIXED" and not turned and room > 0
            if rule == "MAX":
                style[far] = px(room - start - length)
            elif rule == "CENTER":
                style[near] = _from(50, start - room / 2)
            elif rule == "STRETCH" and resizes:
                sizings[axis] = "FILL"
                style[near] = px(start)
                style |= {size: _from(100, length - room)} if replaced else {far: px(room - start - length)}
            elif rule == "SCALE" and resizes:
                sizings[axis] = "FILL"
                style |= {near: percent(start / room), size: percent(length / room)}
            else:
                style[near] = px(start)
        return style | {"width": "max-content"} if sizings[0] == "HUG" else style


def _overflows(layer: CssLayer) -> bool:
    """Whether the children that it arranges reach into its top or bottom padding, or beyond."""
    top, bottom = layer["paddingTop"] - 0.5, layer.height - layer["paddingBottom"] + 0.5
    boxes = (child.bounds for child in layer.flowing)
    return any(y < top or y + height > bottom for _, y, _, height in boxes)


def _from(share: int, offset: float) -> str:
    distance = px(abs(offset))
    return f"{share}%" if distance == "0" else f"calc({share}% {'-' if offset < 0 else '+'} {distance})"


def _transform(layer: CssLayer) -> Style:
    """About the centre, which is how `place` positions a layer."""
    a, b, c, d = linear = tuple(round(each, 4) for each in layer.matrix[:4])
    if linear == _UPRIGHT:
        return {}
    if b == c == 0 and a * d < 0:
        return {"scale": f"{number(a)} {number(d)}"}
    if a == d and b == -c:
        return {"rotate": f"{number(degrees(atan2(b, a)))}deg"}
    return {"transform": f"matrix({', '.join(number(each, 4) for each in linear)}, 0, 0)"}
