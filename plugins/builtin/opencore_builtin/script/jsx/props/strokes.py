"""Props for strokes, and for CSS's borders."""

from __future__ import annotations

from typing import Any

from opencore.document import PROPERTIES, SIDES
from opencore.document.node_types import PAINTED
from opencore.errors import InvalidValueError
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.props.rules import Apply, rule
from opencore_builtin.script.jsx.spec import NodeSpec

_DASH_LENGTHS = {"solid": 0, "dashed": 3, "dotted": 1}
_HEAVIEST_BARE_WEIGHT = 100
"""From here on, digits without a unit are a colour, as in `112233`."""
_CSS_SIDES = {side: side.replace("stroke", "border").removesuffix("Weight") for side in SIDES}
_BOXES = PROPERTIES[SIDES[0]].types


def _read_border(spec: NodeSpec, value: Any, weight_property: str) -> Any:
    """Put the weight and dashes of CSS's `1px solid #ccc`, whose parts come in any order, and give its colour."""
    color, dash = [], 0
    words = css.split(value) if isinstance(value, str) and "gradient(" not in value else [value]
    for word in words:
        if (weight := css.measure(word)) and (weight[1] or weight[0] < _HEAVIEST_BARE_WEIGHT):
            spec.put(weight_property, word)
        elif isinstance(word, str) and word in _DASH_LENGTHS:
            dash = _DASH_LENGTHS[word]
        else:
            color.append(word)
    if dash:
        spec.put("dashPattern", [spec.get(weight_property) * dash] * 2)
    return value if color == words else " ".join(color) or None


@rule("border", PAINTED)
def _border(spec: NodeSpec, value: Any) -> None:
    spec.hints["outlined"] = True
    color = (None if value else []) if isinstance(value, bool) else _read_border(spec, value, "strokeWeight")
    spec.put_paints("strokes", "#000" if color is None else color)


def _side_border(side: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        if value in ("none", 0, "0", False):
            spec.put(side, 0)
            return
        earlier = spec.get("strokes")
        if not earlier:
            spec.props |= dict.fromkeys(SIDES, 0)
        spec.put(side, spec.get("strokeWeight"))
        color = None if value is True else _read_border(spec, value, side)
        if color is not None or not earlier:
            spec.put_paints("strokes", color or "#000")
        if earlier and earlier != spec.get("strokes") and any(spec.get(each) for each in SIDES if each != side):
            raise InvalidValueError("a node's sides share one colour. Draw this side as a <Rect> of its own")

    return apply


def _side_width(side: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        # As in CSS, a colour and the width of one side draw only that side.
        if not spec.hints.get("outlined") and not spec.base.get("strokes"):
            spec.props = dict.fromkeys(SIDES, 0) | spec.props
        spec.put(side, value)

    return apply


def _outlining(apply: Apply) -> Apply:
    def outline(spec: NodeSpec, value: Any) -> None:
        spec.hints["outlined"] = True
        apply(spec, value)

    return outline


for _side, _name in _CSS_SIDES.items():
    rule(_name, _BOXES)(_side_border(_side))
rule("borderColor", PAINTED, ["stroke"])(lambda spec, value: spec.put_paints("strokes", value))
rule("stroke strokes", PAINTED, ["stroke"])(_outlining(lambda spec, value: spec.put_paints("strokes", value)))
rule("strokeWidth borderWidth strokeWeight", PAINTED, ["strokeWeight"])(
    _outlining(lambda spec, value: spec.put("strokeWeight", value))
)
for _side, _name in _CSS_SIDES.items():
    rule(f"{_name}Width", _BOXES, [_side])(_side_width(_side))


@rule("strokeDash", PAINTED)
def _dash(spec: NodeSpec, value: Any) -> None:
    if isinstance(value, bool):
        value = [spec.get("strokeWeight") * 2] * 2 if value else []
    lengths = css.split(value, " ,") if isinstance(value, str) else value if isinstance(value, list) else [value] * 2
    spec.put("dashPattern", [css.pixels(length) for length in lengths])
