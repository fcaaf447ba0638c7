"""Filters as effects. Each step is followed on descriptions of pictures, and not on pixels."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace

from opencore.document import Props, structures, value_of
from opencore.errors import show
from opencore.geometry import Box, Matrix, apply, transform_box
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.sketch import Sketch, contains, cropped, squeezed

BLENDS = {mode.lower().replace("_", "-"): mode for mode in structures.BLEND_MODES[1:]}
BLENDS |= {"plus-lighter": "LINEAR_DODGE", "plus-darker": "LINEAR_BURN"}

_RADIUS_PER_SIGMA = 2
_SIDES = ("x", "y", "width", "height")
_FLATTEST = 0.02
_UNSEEN = 0.001
"""The opacity of a paint that is there only to cast a shadow."""
_BLACK = {"r": 0.0, "g": 0.0, "b": 0.0, "a": 1.0}


class _Unsupported(Exception):
    pass


@dataclass(frozen=True)
class _Part:
    """A picture is a list of these, from back to front."""

    kind: str
    """SOURCE, FLOOD, DROP_SHADOW or INNER_SHADOW."""
    color: dict[str, float] = field(default_factory=_BLACK.copy)
    offset: complex = 0j
    sigma: complex = 0j
    """Along x, and along y."""
    spread: float = 0
    behind: bool = True
    hard: bool = False
    """Cast at full strength, however faint the source is."""
    blend: str = "NORMAL"

    def is_plain(self) -> bool:
        return self.kind in ("SOURCE", "DROP_SHADOW") and not (self.offset or self.sigma or self.spread)


def filtered(scope: Scope, sketch: Sketch, box: Box) -> list[Sketch]:
    """`box` is the element's bounds."""
    parts, regions = [_Part("SOURCE")], list[Box]()
    try:
        steps = values.functions(scope.get("filter"))
        for name, arguments in [("", "")] if steps is None else steps:
            parts = _function(scope, name, arguments, parts, box, regions)
        if not parts or any(min(region[2:]) <= 0 for region in regions):
            scope.source.skip(f"{scope}, of which its filter leaves nothing,")
            return []
        content = [_with_effects(scope, parts, sketch)]
    except _Unsupported as error:
        scope.source.skip(f"The filter {show(scope.get('filter'))}, which has {error},")
        return [sketch]
    for region in regions:
        content = cropped(content, region, scope.matrix)
    return content


def _with_effects(scope: Scope, parts: list[_Part], sketch: Sketch) -> Sketch:
    sources = [part for part in parts if part.kind == "SOURCE"]
    if (
        any(part.kind == "FLOOD" for part in parts)
        or any(part.offset or part.spread for part in sources)
        or sources[1:]
    ):
        raise _Unsupported("a result that is no shadow or blur")
    strength = max(
        (paint.get("opacity", 1) for name in ("fills", "strokes") for paint in sketch.props.get(name, ())), default=1
    )
    effects = [_shadow(part, scope.matrix, 1 if part.hard else strength) for part in parts if part.kind != "SOURCE"]
    if sketch.type not in ("RECTANGLE", "ELLIPSE") and any(part.spread for part in parts):
        scope.source.warn(f"The spread of {show(scope.get('filter'))} shows only on rectangles and ellipses.")
    if sources and sources[0].color["a"] < 1:
        sketch.props["opacity"] = value_of(sketch.props, "opacity") * sources[0].color["a"]
    for leaf in () if sources else sketch.leaves():
        for name in leaf.props.keys() & {"fills", "strokes"}:
            leaf.props[name] = [paint | {"opacity": _UNSEEN} for paint in leaf.props[name]]
    sketch.props["effects"] = effects
    blur = sources[0].sigma if sources else 0j
    across, down = blur.real * math.hypot(*scope.matrix[:2]), blur.imag * math.hypot(*scope.matrix[2:4])
    upright = abs(scope.matrix[1]) + abs(scope.matrix[2]) < 1e-9
    if any(_is_uneven(part.sigma) for part in parts if part.kind != "SOURCE" or not upright):
        scope.source.warn(f"The blur of {show(scope.get('filter'))} differs by direction, and was made even.")
    sigma = (across + down) / 2
    if upright and _is_uneven(complex(across, down)):
        sigma = max(across, down)
        sketch = squeezed(sketch, max(across / sigma, _FLATTEST), max(down / sigma, _FLATTEST))
    if sigma:
        layer_blur = {"type": "LAYER_BLUR", "radius": sigma * _RADIUS_PER_SIGMA}
        sketch.props["effects"] = [*sketch.props.get("effects", ()), layer_blur]
    return sketch


def _is_uneven(sigma: complex) -> bool:
    return not math.isclose(sigma.real, sigma.imag, rel_tol=0.1)


def _shadow(part: _Part, matrix: Matrix, strength: float) -> Props:
    x, y = apply((*matrix[:4], 0, 0), part.offset.real, part.offset.imag)
    scale = values.magnification(matrix)
    return {
        "type": part.kind,
        "color": part.color | {"a": part.color["a"] * strength},
        "offset": {"x": x, "y": y},
        "radius": (part.sigma.real + part.sigma.imag) / 2 * _RADIUS_PER_SIGMA * scale,
        "spread": part.spread * scale * (-1 if part.kind == "INNER_SHADOW" else 1),
        "blendMode": part.blend,
    } | ({"showShadowBehindNode": part.behind} if part.kind == "DROP_SHADOW" else {})


def _function(scope: Scope, name: str, arguments: str, parts: list[_Part], box: Box, regions: list[Box]) -> list[_Part]:
    """It adds to `regions` those that cut off its result."""
    if name == "url":
        definition = replace(scope, style={"filter": f"url({arguments})"}).follow("filter", "filter")
        return _graph(definition, parts, box, regions) if definition else parts
    if name == "blur" and (sigma := values.length(arguments, em=scope.em)) is not None:
        return _blurred(parts, complex(sigma, sigma))
    if name == "drop-shadow":
        words = re.findall(r"[\w-]+\([^()]*\)|\S+", arguments)
        lengths = [size for word in words if (size := values.length(word, em=scope.em)) is not None]
        colors = [word for word in words if values.length(word) is None] or ["currentColor"]
        if len(lengths) in (2, 3) and not colors[1:] and sum(lengths[2:]) >= 0:
            color = scope.color("filter", colors[0])
            return [_Part("DROP_SHADOW", color, complex(lengths[0], lengths[1]), sum(lengths[2:]) * (1 + 1j)), *parts]
        raise _Unsupported("an invalid drop-shadow()")
    raise _Unsupported(f"{name}()" if name else "no valid form")


def _graph(definition: Scope, source: list[_Part], box: Box, regions: list[Box]) -> list[_Part]:
    results = {"SourceGraphic": source, "SourceAlpha": [_Part("DROP_SHADOW")], "": source}
    unit = complex(*box[2:]) if definition.get("primitiveUnits") == "objectBoundingBox" else 1 + 1j
    steps = [step for step in definition.children() if step.element.tag.startswith("fe")]
    for step in steps:
        results[""] = results[step.get("result")] = _step(step, results, unit)
        if len(results[""]) > 64:
            raise _Unsupported("too many layers")
    regions.append(region := definition.region("filterUnits", box))
    for step in steps:
        if (own := _subregion(step, region, box if unit != 1 + 1j else None)) == region:
            continue
        if step is steps[-1]:
            regions.append(own)
        elif not contains(own, region):
            step.source.skip(f"The subregion of {step}")
    return results[""] if steps else []


def _subregion(step: Scope, region: Box, bounds: Box | None) -> Box:
    """With `bounds`, the step's lengths are shares of those."""
    own = transform_box(values.onto(bounds), replace(step, viewport=(1, 1)).box()) if bounds else step.box()
    x, y, width, height = (own[at] if name in step.style else region[at] for at, name in enumerate(_SIDES))
    return (x, y, width, height)


def _step(step: Scope, results: dict[str, list[_Part]], unit: complex) -> list[_Part]:
    def given(scope: Scope, name: str = "in") -> list[_Part]:
        return results.get(scope.get(name), results[""])

    def offset(default: float) -> complex:
        return complex(step.number("dx", default) * unit.real, step.number("dy", default) * unit.imag)

    def amount(name: str, default: float) -> complex:
        both = step.lengths(name) or [default]
        both = step.checked(name, None if both[2:] else both, [default])
        return complex(max(both[0] * unit.real, 0), max(both[-1] * unit.imag, 0))

    def flood() -> dict[str, float]:
        color = step.color("flood-color")
        return color | {"a": color["a"] * step.share("flood-opacity")}

    parts = given(step)
    match step.element.tag:
        case "feFlood":
            return [_Part("FLOOD", flood())] if flood()["a"] else []
        case "feOffset":
            return [replace(part, offset=part.offset + offset(0)) for part in parts]
        case "feGaussianBlur":
            return [] if step.get("in").startswith("Background") else _blurred(parts, amount("stdDeviation", 0))
        case "feMorphology":
            radius = amount("radius", 0)
            growth = (radius.real + radius.imag) / (2 if step.get("operator") == "dilate" else -2)
            return [replace(part, spread=part.spread + growth) for part in parts]
        case "feDropShadow":
            return [_Part("DROP_SHADOW", flood(), offset(2), amount("stdDeviation", 2)), *parts]
        case "feMerge":
            return [part for node in step.children() for part in given(node)]
        case "feBlend":
            mode = step.choice("mode", BLENDS, "NORMAL")
            return [*given(step, "in2"), *(replace(part, blend=mode) for part in parts)]
        case "feComposite":
            return _composite(step, parts, given(step, "in2"))
        case "feColorMatrix" if step.get("type", "matrix") == "matrix" and len(parts) == 1:
            return [_recolored(step, parts[0])]
        case "feComponentTransfer" if [child.tag for child in step.element] == ["feFuncA"]:
            function = next(step.children())
            if function.get("type") == "linear" and not function.length("intercept"):
                return [
                    replace(
                        part,
                        color=part.color | {"a": part.color["a"] * function.share("slope")},
                        hard=function.length("slope") > 1,
                    )
                    for part in parts
                ]
    raise _Unsupported(f"<{step.element.tag}>")


def _blurred(parts: list[_Part], sigma: complex) -> list[_Part]:
    """A layer blur reaches the node's shadows by itself."""
    whole = any(part.kind == "SOURCE" for part in parts)
    return [
        part
        if whole and part.kind != "SOURCE"
        else replace(
            part, sigma=complex(math.hypot(part.sigma.real, sigma.real), math.hypot(part.sigma.imag, sigma.imag))
        )
        for part in parts
    ]


def _composite(step: Scope, top: list[_Part], under: list[_Part]) -> list[_Part]:
    operator = step.get("operator", "over")
    if operator == "over":
        return under + top
    if not (top and under):
        return top if operator == "out" else []
    if len(top) == len(under) == 1:
        first, second = top[0], under[0]
        cast = replace(second, kind="DROP_SHADOW") if second.kind == "SOURCE" else second
        factors = [step.length(f"k{index}") for index in (1, 2, 3, 4)] if operator == "arithmetic" else None
        if operator == "in" and first.kind == "FLOOD":
            return [replace(cast, color=first.color | {"a": first.color["a"] * second.color["a"]})]
        if operator == "in" and first.kind == "SOURCE" and first.hard and second.is_plain():
            return []  # Our exports firm up the rim of a background blur so. The blur itself follows.
        if operator == "out" and first.kind == "FLOOD":
            return [replace(cast, kind="INNER_SHADOW", color=first.color)]
        if operator == "out" and first.is_plain():
            return [replace(cast, kind="INNER_SHADOW")]
        if factors == [0, -1, 1, 0] and second.is_plain():
            return [replace(first, kind="INNER_SHADOW")]
        if operator == "out" and first.kind == "DROP_SHADOW" and second.is_plain():
            return [replace(first, behind=False)]
        if operator in ("in", "atop") and first.kind == "INNER_SHADOW" and second.is_plain():
            return under + top if operator == "atop" else top
    raise _Unsupported(f"<feComposite operator={show(operator)}>")


def _recolored(step: Scope, part: _Part) -> _Part:
    matrix = step.lengths("values")
    if len(matrix) != 20 or (
        part.kind == "SOURCE" and any(matrix[row + column] for row in (0, 5, 10) for column in range(3))
    ):
        raise _Unsupported("<feColorMatrix>")
    if any(matrix[15:18]) or matrix[19]:
        raise _Unsupported("<feColorMatrix>")
    linear = step.get("color-interpolation-filters") != "sRGB"
    color = {"a": min(max(part.color["a"] * matrix[18], 0), 1)}
    for channel, row in zip("rgb", (0, 5, 10), strict=True):
        level = min(
            max(matrix[row + 4] + sum(matrix[row + at] * part.color[name] for at, name in enumerate("rgb")), 0), 1
        )
        color[channel] = (
            level if not linear else 12.92 * level if level < 0.0031308 else 1.055 * level ** (1 / 2.4) - 0.055
        )
    return replace(
        part, kind="DROP_SHADOW" if part.kind == "SOURCE" else part.kind, color=color, hard=part.hard or matrix[18] > 1
    )
