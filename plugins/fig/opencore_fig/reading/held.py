"""The length that Figma leaves a hugging frame whose children depend on that length. A file has no field for it."""

from __future__ import annotations

from opencore.document import Props, value_of
from opencore.layout import HELD, fills, holds_size, hugs, in_flow
from opencore_fig import names
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.index import Index
from opencore_fig.reading.nodes import box_of
from opencore_fig.reading.text import layout_of

_STACKS = ("HORIZONTAL", "VERTICAL")
PADDINGS = (("paddingLeft", "paddingRight"), ("paddingTop", "paddingBottom"))
"""By axis."""
_GROWING, _STRETCHED = ("stackChildPrimaryGrow", rb"[^\0]"), ("stackChildAlignSelf", rb"\x03")
_FIELDS = {"name", "visible", *(field for field in names.PLAIN if field.startswith("stack"))}
_SLACK = 1


def held_lengths(index: Index, id: str, values: Props, template: str | None = None) -> Props:
    """For each axis where the frame's content does not explain its length. An instance has `template`'s children."""
    mode, held = values.get("layoutMode"), {}
    for axis, is_hugged in enumerate(hugs("FRAME", values) if mode in _STACKS else ()):
        if not is_hugged:
            continue
        if not holds_size(values, axis, [False]):  # Most have no child that fills, which shows without decoding any.
            is_along, children = axis == (mode == "VERTICAL"), index.children.get(template or id, ())
            if not any(index.may_have(child, *(_GROWING if is_along else _STRETCHED)) for child in children):
                continue
        if _fills_parent(index, id, values, axis):
            continue
        filling = (fills(each, values["layoutMode"])[axis] for each in _flow(index, template or id, values).values())
        length = box_of(index.nodes[id])[2 + axis]
        if holds_size(values, axis, filling) and abs(_needed(index, template or id, values, axis) - length) > _SLACK:
            held[HELD[axis]] = length
    return held


def _flow(index: Index, id: str, values: Props) -> dict[str, Props]:
    nodes = ((child, index.nodes[child]) for child in index.children.get(id, ()))
    children = (
        (child, read_fields(index, {name: node[name] for name in _FIELDS & node.keys()})) for child, node in nodes
    )
    return {child: own for child, own in children if in_flow(own, values)}


def _fills_parent(index: Index, id: str, values: Props, axis: int) -> bool:
    mode = index.nodes[index.parents[id]].get("stackMode", "NONE")
    return bool(in_flow(values, {"layoutMode": mode}) and fills(values, mode)[axis])


def _needed(index: Index, id: str, values: Props, axis: int) -> float:
    """The length of a stack's content, as far as the stored boxes and lines tell."""
    mode = values["layoutMode"]
    lengths = [
        _natural(index, child, own, axis) if fills(own, mode)[axis] else box_of(index.nodes[child])[2 + axis]
        for child, own in _flow(index, id, values).items()
    ]
    is_along = axis == (mode == "VERTICAL")
    gaps = value_of(values, "itemSpacing") * max(0, len(lengths) - 1)
    padding: float = sum(value_of(values, name) for name in PADDINGS[axis])
    return padding + (sum(lengths, gaps) if is_along else max(lengths, default=0))


def _natural(index: Index, id: str, values: Props, axis: int) -> float:
    node = index.nodes[id]
    if index.types[id] == "TEXT" and (lines := (layout_of(node) or {}).get("baselines")):
        return float(sum(each.get("lineHeight" if axis else "width", 0) for each in lines))
    if values.get("layoutMode") in _STACKS:
        return _needed(index, id, values, axis)
    return box_of(node)[2 + axis]
