"""Turns "hug", "fill" and positions into the properties that mean them inside a given parent."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from opencore import Node
from opencore.document import DEFAULTS, Props, Record
from opencore.document.node_types import FRAMES, SECTIONS
from opencore.errors import InvalidValueError
from opencore_builtin.script.jsx.spec import NodeSpec

_AXES = ("width", "height")
_CELL_ALIGNMENTS = ("gridChildHorizontalAlign", "gridChildVerticalAlign")
_ONLY_IN_AUTO_LAYOUT = frozenset(
    {"itemSpacing", "counterAxisSpacing", "primaryAxisAlignItems", "counterAxisAlignItems"}
    | {"paddingTop", "paddingRight", "paddingBottom", "paddingLeft"}
)


class Destination(NamedTuple):
    """Where a node goes."""

    parent: Record
    mode: str = "NONE"
    stretch: bool = False
    """Whether children without a size of their own fill the parent's cross axis."""
    position: int | None = None
    in_cell: tuple[tuple[str, str], ...] = ()
    """The alignment that a grid gives each child."""


def inside(parent: Record, spec: NodeSpec) -> Destination:
    """For the children of a node that was made from `spec`."""
    hints = spec.hints
    in_cell = tuple((name, hints[name]) for name in _CELL_ALIGNMENTS if name in hints)
    return Destination(parent, spec.get("layoutMode"), hints.get("stretch", False), None, in_cell)


def settle_sizing(spec: NodeSpec, destination: Destination) -> None:
    props, hints = spec.props, spec.hints
    sizings = [hints.get("width"), hints.get("height")]
    undirected = spec.type in FRAMES and "layoutMode" not in props and "adopted" not in hints
    if undirected and ("hug" in sizings or not _ONLY_IN_AUTO_LAYOUT.isdisjoint((*props, *props.get("bindings", ())))):
        props["layoutMode"] = "VERTICAL"
    if _flows(spec, destination):
        for name, alignment in destination.in_cell:
            props.setdefault(name, alignment)
        main = int(destination.mode == "VERTICAL")
        if destination.stretch and sizings[1 - main] is None and not hints.get("rigid"):
            sizings[1 - main] = "fill"
        if destination.stretch and destination.mode == "GRID" and not hints.get("rigid"):
            sizings[0] = sizings[0] or "fill"
        if hints.get("grow") or sizings[main] == "fill":
            sizings[main], props["layoutGrow"] = "fill", hints.get("grow") or 1
        if sizings[1 - main] == "fill":
            props["layoutAlign"] = "STRETCH"
        if "colStart" in hints or "rowStart" in hints:
            props["gridAnchor"] = [hints.get("rowStart", 1) - 1, hints.get("colStart", 1) - 1]
    else:
        if "origin" in hints:
            props["x"], props["y"] = hints["origin"]
        if "fill" in sizings or hints.keys() & {"right", "bottom", "constraints"}:
            sizings = _constrain(spec, sizings)
        if hints.get("grow"):
            spec.figma.document.warn("grow has no effect outside auto-layout. Give the parent flex.")
    if spec.type == "TEXT":
        _size_text(spec, sizings)
    elif (mode := spec.get("layoutMode")) != "NONE":
        _size_stack(spec, sizings[::-1] if mode == "VERTICAL" else sizings)
    elif "hug" in sizings and spec.type not in ("GROUP", "BOOLEAN_OPERATION", "VECTOR", *SECTIONS):
        raise InvalidValueError('only text and auto-layout frames can hug. Give w and h a number, or "fill"')


def _flows(spec: NodeSpec, destination: Destination) -> bool:
    props = spec.props
    if destination.mode == "NONE":
        props.pop("layoutPositioning", None)
        return False
    if "x" in props or "y" in props or "right" in spec.hints or "bottom" in spec.hints:
        props.setdefault("layoutPositioning", "ABSOLUTE")
    return props.get("layoutPositioning") != "ABSOLUTE"


def _size_stack(spec: NodeSpec, sizings: list[str | None]) -> None:
    # A frame that fills keeps its own mode, so that a hugging parent can still measure it.
    for name, sizing in zip(("primaryAxisSizingMode", "counterAxisSizingMode"), sizings, strict=True):
        if sizing in ("fixed", "hug") or "adopted" not in spec.hints:
            spec.props.setdefault(name, "FIXED" if sizing == "fixed" else "AUTO")


def _size_text(spec: NodeSpec, sizings: list[str | None]) -> None:
    props = spec.props
    has_width, has_height = (sizing in ("fixed", "fill") for sizing in sizings)
    resize = props.setdefault("textAutoResize", "NONE" if has_height else "HEIGHT" if has_width else "WIDTH_AND_HEIGHT")
    if spec.hints.get("truncate") or props.get("maxLines"):
        props.setdefault("textTruncation", "ENDING")
        if not has_height:
            props.setdefault("maxLines", 1)
    if resize in ("NONE", "TRUNCATE"):
        spec.later.append(_look_for_fonts)


def measure_text(spec: NodeSpec) -> None:
    """Store what a text would hug: its width where none is given, and its share in a parent that hugs."""
    props = spec.props
    if (resize := props["textAutoResize"]) != "WIDTH_AND_HEIGHT" and "width" not in props:
        size = spec.figma.document.services.text.measure(spec.base | props, None)
        props["width"] = size.width
        if resize != "HEIGHT":
            props.setdefault("height", size.height)


def _look_for_fonts(text: Node) -> None:
    """Layout fetches fonts and warns of missing ones, but it never measures a text of fixed size."""
    values = text.values
    if "fontName" in values or "textRuns" in values or not text.value("characters").isascii():
        for warning in text.document.services.text.measure(values, None).warnings:
            text.document.warn(warning)


def _constrain(spec: NodeSpec, sizings: list[str | None]) -> list[str | None]:
    """Outside a flow, "fill", `right` and `bottom` are constraints."""
    hints, rules, insets = spec.hints, dict(DEFAULTS["constraints"]), {}
    for axis, (direction, near, far) in enumerate((("horizontal", "x", "right"), ("vertical", "y", "bottom"))):
        if sizings[axis] == "fill" or (far in hints and near in spec.props and sizings[axis] is None):
            rules[direction], insets[axis], sizings[axis] = "STRETCH", hints.get(far, 0), "fixed"
        elif far in hints:
            rules[direction], insets[axis] = "MAX", hints[far]
    spec.later.insert(0, partial(_anchor, rules=rules, insets=insets, constraints=hints.get("constraints", rules)))
    return sizings


def _anchor(node: Node, rules: Props, insets: dict[int, float], constraints: Props) -> None:
    parent = node.parent
    if insets and (parent is None or parent.kind not in FRAMES):
        node.document.warn('"fill", right and bottom have no effect outside a frame. Give a number instead.')
        return
    for axis, inset in insets.items():
        assert parent is not None
        near, room = "xy"[axis], getattr(parent, _AXES[axis]) - inset
        if list(rules.values())[axis] == "STRETCH":
            node.set_size(**{_AXES[axis]: max(0.01, room - getattr(node, near))})
        else:
            setattr(node, near, room - getattr(node, _AXES[axis]))
    if constraints != DEFAULTS["constraints"]:
        node.constraints = constraints
