"""Makes the layers for a tree of boxes."""

from __future__ import annotations

from contextlib import suppress
from math import hypot

from opencore import FigmaAPI, InvalidValueError, Node
from opencore.document import DEFAULTS, PROPERTIES, Props, Record, make_room, value_of
from opencore.protocols import SVG
from opencore_html.convert.box import Box
from opencore_html.convert.decoration import STROKE_SIDES, is_ellipse
from opencore_html.convert.stacking import Stacking
from opencore_html.rect import SIDE_NAMES, X, Y, tidy

PADDINGS = tuple(f"padding{side.title()}" for side in SIDE_NAMES)
_FALLING_BACK = frozenset(name for name, each in PROPERTIES.items() if each.fallback)


class Writer:
    def __init__(self, figma: FigmaAPI, root: Box) -> None:
        self.figma, self.root = figma, root
        self.records: dict[Box, Record] = {}
        self._parents: dict[Box, Box] = {}
        self._overlays = {overlay for box in root.walk() for overlay in box.overlays}
        self._stacking = Stacking(root)

    def write(self, parent: Node | None) -> Node:
        return self._write(self.root, parent)

    def _write(self, box: Box, parent: Node | None) -> Node:
        children, is_reversed = self._stacking.order(box)
        props = {"name": box.name} | _checked(box.look) | self._geometry(box)
        if box.kind == "SVG":
            node = self._svg(box, parent, props)
        else:
            is_shape = box.kind == "FRAME" and not children and not box.is_invisible and box is not self.root
            type = _shape(box) if is_shape else box.kind
            props = {"fills": [], "clipsContent": False, "itemReverseZIndex": is_reversed} | props
            props = {name: value for name, value in props.items() if type in PROPERTIES[name].types}
            container = parent.container() if parent else self.figma.current_page.record
            index = make_room(self.figma.document, container, None) if box is self.root else None
            node = self.figma.wrap(self.figma.document.create(type, container, _sparse(props), index))
        self.records[box] = node.record
        for child in children:
            self._parents[child] = box
            self._write(child, node)
        return node

    def _svg(self, box: Box, parent: Node | None, props: Props) -> Node:
        try:
            node: Node = self.figma.document.services.get(SVG).create(self.figma, box.svg, None, parent)
        except InvalidValueError as error:
            self.figma.document.warn(f"The SVG in {box.name} was left out: {error}")
            node = self.figma.create("FRAME", parent, {"fills": []})
        node.store(props)
        return node

    def update(self, box: Box) -> None:
        """Write again what has changed of its size and layout."""
        record = self.records[box]
        props = {name: value for name, value in self._geometry(box).items() if record.type in PROPERTIES[name].types}
        self.figma.document.set(record, props)

    def _geometry(self, box: Box) -> Props:
        parent = self._parents.get(box)
        props: Props = {"width": max(0.01, tidy(box.rect.width)), "height": max(0.01, tidy(box.rect.height))}
        props |= {name: tidy(value) for name, value in box.limits.items()}
        if box.keeps_ratio:
            props["aspectRatio"] = {"x": props["width"], "y": props["height"]}
        if box.kind == "TEXT":
            resize = "NONE" if box.sizing[Y] == "FIXED" else "WIDTH_AND_HEIGHT" if box.sizing[X] == "HUG" else "HEIGHT"
            props["textAutoResize"] = resize
        elif box.kind == "FRAME":
            props |= _layout(box)
        if parent is None:
            return props
        props |= box.placement
        if box in self._overlays or parent.mode == "NONE":
            props |= {"x": tidy(box.rect.left - parent.rect.left), "y": tidy(box.rect.top - parent.rect.top)}
            props["layoutPositioning"] = "AUTO" if parent.mode == "NONE" else "ABSOLUTE"
            if set(box.placement.get("constraints", {}).values()) - {"MIN"}:
                props["constraintBase"] = [max(0.01, tidy(parent.rect.width)), max(0.01, tidy(parent.rect.height))]
        grows, stretches = (box.sizing[axis] == "FILL" for axis in (parent.axis, 1 - parent.axis))
        return props | {"layoutGrow": int(grows), "layoutAlign": "STRETCH" if stretches else "INHERIT"}

    def apply_transforms(self) -> None:
        """Last of all, since the browser's boxes were measured without them."""
        for box in reversed(list(self.root.walk())):
            if box.transform and box is not self.root:
                a, b, c, d, e, f = box.transform
                node, scale = self.figma.wrap(self.records[box]), hypot(a, b)
                x, y = box.rect.left - self._parents[box].rect.left + e, box.rect.top - self._parents[box].rect.top + f
                if abs(scale - 1) > 1e-3 and abs(scale - hypot(c, d)) < 1e-3:
                    # Where a font would get too small or too large, the scale stays in the layer's transform.
                    with suppress(InvalidValueError), self.figma.document.savepoint():
                        node.rescale(scale)
                        a, b, c, d = a / scale, b / scale, c / scale, d / scale
                is_upright = max(abs(a - 1), abs(b), abs(c), abs(d - 1)) < 1e-4
                node.store({"x": x, "y": y, "linear": None if is_upright else [a, b, c, d]})


def _shape(box: Box) -> str:
    is_round = box.element and is_ellipse(box.element) and STROKE_SIDES[0] not in box.look
    return "ELLIPSE" if is_round else "RECTANGLE"


def _layout(box: Box) -> Props:
    if box.mode == "NONE":
        return {"layoutMode": "NONE"}
    along, across = box.axis, 1 - box.axis
    props: Props = {
        "layoutMode": box.mode,
        "primaryAxisSizingMode": "AUTO" if box.sizing[along] == "HUG" else "FIXED",
        "counterAxisSizingMode": "AUTO" if box.sizing[across] == "HUG" else "FIXED",
    }
    props |= _padding(box)
    if box.mode == "GRID":
        for axis, name in enumerate(("Column", "Row")):
            props |= {f"grid{name}Count": len(box.tracks[axis]), f"grid{name}Sizes": box.tracks[axis]}
            props[f"grid{name}Gap"] = max(0, tidy(box.gaps[axis]))
        return props
    props |= {"primaryAxisAlignItems": box.align[along], "counterAxisAlignItems": box.align[across]}
    props["itemSpacing"] = _exact(box.gaps[along])
    return props | ({"layoutWrap": "WRAP", "counterAxisSpacing": max(0, tidy(box.gaps[across]))} if box.wraps else {})


def _padding(box: Box) -> Props:
    """A border takes room as it does in CSS, so that the padding is the one that was written."""
    look, padding = box.look, box.padding
    is_inside = [value_of(each.look, "strokeAlign") == "INSIDE" for each in (box, *box.children)]
    weights = [value_of(look, side) for side in STROKE_SIDES] if "strokes" in look else []
    has_border = bool(weights and box.element and any(box.element.borders))
    includes = has_border and all(is_inside) and all(w < p + 0.02 for w, p in zip(weights, padding, strict=True))
    if includes:
        padding = [each - weight for each, weight in zip(padding, weights, strict=True)]
    return {name: max(0, _exact(each)) for name, each in zip(PADDINGS, padding, strict=True)} | {
        "strokesIncludedInLayout": includes
    }


def _exact(length: float) -> float:
    """These add up down a page, so less is rounded away than elsewhere."""
    return round(length) if abs(length - round(length)) < 0.02 else round(length, 2)


def _checked(look: Props) -> Props:
    props = {name: PROPERTIES[name].check(value) for name, value in look.items()}
    for run in props.get("textRuns", ()):
        run.update({name: PROPERTIES[name].check(run[name]) for name in run.keys() - {"start", "end"}})
    return props


def _sparse(props: Props) -> Props:
    return {name: value for name, value in props.items() if value != DEFAULTS[name] or name in _FALLING_BACK}
