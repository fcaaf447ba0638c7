"""Props for size, place and auto-layout."""

from __future__ import annotations

from math import inf
from typing import Any

from opencore.document import PROPERTIES, kinds, structures
from opencore.document.node_types import FRAMES, IN_LAYOUT, SCENE
from opencore.errors import InvalidValueError, show, suggest
from opencore.figma import least_length
from opencore.geometry import from_rows, invert, rotation
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.props.rules import Apply, alias, completed, hint, keyword, read_keyword, rule
from opencore_builtin.script.jsx.spec import NodeSpec, names_variable

_PADDINGS = ("paddingTop", "paddingRight", "paddingBottom", "paddingLeft")
_SIZINGS = {"hug": "hug", "auto": "hug", "fit-content": "hug", "fill": "fill", "100%": "fill"}
_ENDS = {"start": "MIN", "flex-start": "MIN", "center": "CENTER", "end": "MAX", "flex-end": "MAX"}


def _length(value: Any) -> float:
    return kinds.real(css.pixels(value))


# Size and place


def _size(name: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        sizing = _SIZINGS.get(value.strip().lower(), "fixed") if isinstance(value, str) else "fixed"
        spec.hints[name] = sizing
        if sizing != "fixed":
            return
        if not css.measure(value) and not names_variable(value):
            hint = suggest(str(value), ("hug", "fill"))
            raise InvalidValueError(f'expected a number, "hug" or "fill", got {show(value)}.{hint}')
        spec.put(name, value)
        if spec.props.get(name, inf) < (least := least_length(spec.type, name)):  # Such as a progress bar at 0.
            spec.props[name] = least
            spec.figma.document.warn(f"A {name} must be at least {least}, as in Figma, so that is used.")

    return apply


rule("w width", SCENE)(_size("width"))
rule("h height", SCENE)(_size("height"))
alias("minW", "minWidth")
alias("maxW", "maxWidth")
alias("minH", "minHeight")
alias("maxH", "maxHeight")
alias("x left", "x")
alias("y top", "y")
hint("right", IN_LAYOUT, _length)
hint("bottom", IN_LAYOUT, _length)
keyword("position", "layoutPositioning", {"absolute": "ABSOLUTE", "relative": "AUTO", "static": "AUTO"})
hint("grow flexGrow", IN_LAYOUT, lambda value: int(value) if isinstance(value, bool) else kinds.size(value))
hint("constraints", IN_LAYOUT, lambda value: PROPERTIES["constraints"].kind(completed("constraints", value)))
hint("colStart col", IN_LAYOUT, kinds.integer(1, 1000))
hint("rowStart row", IN_LAYOUT, kinds.integer(1, 1000))
alias("colSpan", "gridColumnSpan")
alias("rowSpan", "gridRowSpan")


@rule("rotate rotation", IN_LAYOUT)
def _rotate(spec: NodeSpec, value: Any) -> None:
    if degrees := kinds.real(value.removesuffix("deg") if isinstance(value, str) else value) % 360:
        spec.put("linear", rotation(degrees)[:4])


@rule("relativeTransform", SCENE)
def _transform(spec: NodeSpec, value: Any) -> None:
    matrix = from_rows(kinds.transform(value))
    invert(matrix)
    spec.hints["origin"] = matrix[4:]
    if matrix[:4] != (1, 0, 0, 1):
        spec.put("linear", matrix[:4])


# Auto-layout

_DIRECTIONS = {"row": "HORIZONTAL", "col": "VERTICAL", "column": "VERTICAL"}
keyword("display", "layoutMode", {"flex": "HORIZONTAL", "grid": "GRID", "block": "VERTICAL"})


@rule("flex flexDirection", IN_LAYOUT)
def _flex(spec: NodeSpec, value: Any) -> None:
    if share := css.measure(value):
        spec.hints["grow"] = kinds.size(share[0])
    elif spec.type not in FRAMES:
        raise InvalidValueError("only a frame has a direction. Put a <Frame> around this")
    elif value is not False:
        spec.put("layoutMode", "HORIZONTAL" if value is True else read_keyword(value, _DIRECTIONS))


@rule("grid", FRAMES)
def _grid(spec: NodeSpec, value: Any) -> None:
    if kinds.boolean(value):
        spec.put("layoutMode", "GRID")


def _tracks(axis: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        tracks = css.tracks(value)
        spec.put("layoutMode", "GRID")
        spec.put(f"grid{axis}Sizes", tracks)
        spec.put(f"grid{axis}Count", len(tracks))

    return apply


rule("columns gridTemplateColumns", FRAMES)(_tracks("Column"))
rule("rows gridTemplateRows", FRAMES)(_tracks("Row"))


@rule("wrap flexWrap", FRAMES)
def _wrap(spec: NodeSpec, value: Any) -> None:
    if read_keyword(value, {"true": True, "false": False, "wrap": True, "nowrap": False}):
        if spec.get("layoutMode") == "NONE":
            spec.put("layoutMode", "HORIZONTAL")
        spec.put("layoutWrap", "WRAP")


def _gap(**targets: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        for target in targets[spec.get("layoutMode").replace("NONE", "VERTICAL")].split():
            spec.put(target, value)

    return apply


alias("alignContent", "counterAxisAlignContent")
_ALONG, _ACROSS = "itemSpacing", "counterAxisSpacing"
rule("gap", FRAMES, ["rowGap", "columnGap", _ALONG, _ACROSS])(
    _gap(HORIZONTAL=_ALONG, VERTICAL=_ALONG, GRID="gridRowGap gridColumnGap")
)
rule("rowGap", FRAMES)(_gap(HORIZONTAL=_ACROSS, VERTICAL=_ALONG, GRID="gridRowGap"))
rule("columnGap", FRAMES)(_gap(HORIZONTAL=_ALONG, VERTICAL=_ACROSS, GRID="gridColumnGap"))
keyword(
    "justify justifyContent",
    "primaryAxisAlignItems",
    _ENDS
    | {
        prefix + gap.removeprefix("SPACE_").lower(): gap
        for prefix in ("", "space-")
        for gap in structures.AUTOMATIC_GAPS
    },
)


@rule("items alignItems align", FRAMES)
def _items(spec: NodeSpec, value: Any) -> None:
    alignment = read_keyword(value, _ENDS | {"stretch": "STRETCH", "baseline": "BASELINE"})
    spec.hints["stretch"] = alignment == "STRETCH"
    if spec.get("layoutMode") != "GRID":
        spec.put("counterAxisAlignItems", alignment.replace("STRETCH", "MIN"))
    elif alignment in _ENDS.values():
        spec.hints["gridChildVerticalAlign"] = alignment


@rule("justifyItems", FRAMES)
def _justify_items(spec: NodeSpec, value: Any) -> None:
    if spec.get("layoutMode") != "GRID":
        raise InvalidValueError("only a grid has it. Use justify or items")
    spec.hints["gridChildHorizontalAlign"] = read_keyword(value, _ENDS)


@rule("p padding", FRAMES, _PADDINGS)
def _padding(spec: NodeSpec, value: Any) -> None:
    for name, side in zip(_PADDINGS, css.four(value), strict=True):
        spec.put(name, side)


alias("px paddingHorizontal paddingInline", "paddingLeft", "paddingRight")
alias("py paddingVertical paddingBlock", "paddingTop", "paddingBottom")
for _short, _side in zip(("pt", "pr", "pb", "pl"), _PADDINGS, strict=True):
    alias(_short, _side)
