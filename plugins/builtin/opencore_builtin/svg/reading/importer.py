"""The `svg` service."""

from __future__ import annotations

from opencore import FigmaAPI, InvalidValueError, Node
from opencore.document import DEFAULTS, PROPERTIES, Props, Record, parse_color, solid_paint
from opencore.geometry import IDENTITY, Box
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.sketch import Sketch, bounds
from opencore_builtin.svg.reading.source import SvgSource
from opencore_builtin.svg.reading.walker import Walker, layer_name

_SCALING = {"horizontal": "SCALE", "vertical": "SCALE"}
_SMALLEST = 0.01


class SvgReader:
    def create(self, figma: FigmaAPI, svg: str | bytes, color: str | None = None, parent: Node | None = None) -> Node:
        """A frame of editable layers, in `parent` or on the current page.

        `svg` is markup, or the bytes of an .svg or .svgz file. `color` is what `currentColor` means.
        """
        parse_color(color or "black")
        with figma.document.savepoint():
            source = SvgSource(figma, svg, color or "black")
            root = Scope(source, source.root, {}).enter(source.root)
            try:
                size, sketches = _contents(root)
                props = {"name": layer_name(root) or "SVG", "width": size[0], "height": size[1]}
                frame = figma.create("FRAME", parent, _checked(props))
                frame.set({"fills": _ground(root), "clipsContent": root.get("overflow") != "visible"})
                for sketch in sketches:
                    _build(figma, sketch, frame.record, size)
            except (ValueError, ArithmeticError) as error:
                raise InvalidValueError(
                    f"The SVG has geometry that cannot be used ({error}). Check its sizes and transforms."
                ) from None
        if not sketches:
            source.warn("The SVG draws nothing, so its frame is empty.")
        return frame


def _contents(root: Scope) -> tuple[list[float], list[Sketch]]:
    """Where neither a size nor a viewBox is given, the frame reaches from the origin to the end of the drawing."""
    view = root.view_box()
    width, height = (0 if root.get(name).endswith("%") else max(root.length(name), 0) for name in ("width", "height"))
    for name in ("width", "height"):
        if root.length(name) < 0:
            root.invalid(name)
    if view:
        width, height = width or height * view[2] / view[3] or view[2], height or width * view[3] / view[2] or view[3]
    port: Box = (0, 0, width or 100, height or 100)
    walker, inside = Walker(port if width and height else None), root.moved(root.transform("transform")).showing(port)
    sketches = walker.composited(inside, walker.children(inside))
    if not (width and height):
        x, y, across, down = bounds(sketches, IDENTITY) or port
        width, height = width or x + across, height or y + down
    return [max(width, _SMALLEST), max(height, _SMALLEST)], sketches


def _ground(root: Scope) -> list[Props]:
    name = "background-color" if "background-color" in root.style else "background"
    return [solid_paint(root.color(name))] if root.get(name, "none") not in ("none", "transparent") else []


def _checked(props: Props) -> Props:
    """The network is ours, and is as finite as the box that was measured on it."""
    return {
        name: value if name == "network" else PROPERTIES[name].check(value)
        for name, value in props.items()
        if value != DEFAULTS[name]
    }


def _build(figma: FigmaAPI, sketch: Sketch, parent: Record, size: list[float]) -> None:
    props, base = sketch.props, size
    if sketch.type == "FRAME":  # It covers its parent.
        size = [size[0] / props["linear"][0], size[1] / props["linear"][3]]
        props = props | {"width": size[0], "height": size[1]}
    if sketch.type not in ("GROUP", "TEXT"):
        props = props | {"constraints": _SCALING, "constraintBase": base}
    record = figma.document.create(sketch.type, parent, _checked(props))
    for child in sketch.children:
        _build(figma, child, record, size)
