"""Props for names, fills, corners, effects, styles and modes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from opencore.document import CORNERS, PROPERTIES, STYLE_TYPES, kinds, structures
from opencore.document.node_types import BLENDED, BOXES, FRAMES, PAINTED, ROUNDED, SCENE, SECTIONS
from opencore.errors import InvalidValueError, show, suggest
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.props.rules import Apply, alias, completed, keyword, rule
from opencore_builtin.script.jsx.spec import NodeSpec
from opencore_builtin.script.jsx.syntax import as_text

rule("name", SCENE)(lambda spec, value: spec.put("name", as_text(value)))


@rule("color", PAINTED - FRAMES - SECTIONS, ["color"])
@rule("bg fill background backgroundColor fills", PAINTED)
def _fill(spec: NodeSpec, value: Any) -> None:
    spec.put_paints("strokes" if spec.type == "LINE" else "fills", value)


@rule("rounded cornerRadius borderRadius", ROUNDED, ["cornerRadius"])
def _rounded(spec: NodeSpec, value: Any) -> None:
    radii = css.four(9999 if value in ("full", "50%") else value)
    if radii.count(radii[0]) == 4 or spec.type not in BOXES:
        spec.put("cornerRadius", radii[0] if radii.count(radii[0]) == 4 else value)
    else:
        for name, radius in zip(CORNERS, radii, strict=True):
            spec.put(name, radius)


for _short, _corner in zip(("TL", "TR", "BR", "BL"), CORNERS, strict=True):
    alias(f"rounded{_short} border{_corner[0].upper()}{_corner[1:]}", _corner)
alias("mixBlendMode", "blendMode")
keyword("overflow", "clipsContent", {"hidden": True, "visible": False, "clip": True, "scroll": True, "auto": True})
alias("points", "pointCount")
rule("arcData", ["ELLIPSE"])(lambda spec, value: spec.put("arcData", completed("arcData", value)))
rule("innerRadius", ["ELLIPSE"])(lambda spec, value: spec.put("arcData", spec.get("arcData") | {"innerRadius": value}))


@rule("mask", BLENDED)
def _mask(spec: NodeSpec, value: Any) -> None:
    spec.put("isMask", value is not False)
    if not isinstance(value, bool):
        spec.put("maskType", value)


def _effects(read: Callable[[NodeSpec, Any], Any]) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        earlier = spec.props.get("effects", [])
        spec.put("effects", read(spec, value))
        spec.props["effects"] = earlier + spec.props["effects"]

    return apply


rule("effects", BLENDED)(_effects(lambda _, value: value))
rule("shadow boxShadow", BLENDED)(_effects(lambda spec, value: list(map(spec.colored, css.shadows(value)))))
rule("blur", BLENDED)(_effects(lambda _, value: [{"type": "LAYER_BLUR", "radius": css.pixels(value)}]))
rule("backdropBlur backgroundBlur", BLENDED)(
    _effects(lambda _, value: [{"type": "BACKGROUND_BLUR", "radius": css.pixels(value)}])
)


def _effect_of(type: str) -> Apply:
    """`glass` alone has the effect's defaults, and `glass={{depth: 8}}` changes some."""

    def read(spec: NodeSpec, value: Any) -> list[Any]:
        fields = {} if isinstance(value, bool) else kinds.map_of(kinds.json_value)(value)
        return [spec.colored(fields | {"type": type})] if value is not False else []

    return _effects(read)


for _type in structures.EFFECT_TYPES:
    if _type not in (*structures.SHADOWS, *structures.BLURS):
        rule(_type.lower(), BLENDED)(_effect_of(_type))


def _style(key: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        style = spec.figma.style(kinds.string(value))
        if style.kind != STYLE_TYPES[key]:
            raise InvalidValueError(f"{show(value)} is a {style.kind}, and this needs a {STYLE_TYPES[key]}")
        spec.props[key] = style.id

    return apply


for _key in STYLE_TYPES:
    rule(f"{_key} {_key.removesuffix('Id')}", PROPERTIES[_key].types)(_style(_key))


@rule("modes", SCENE)
def _modes(spec: NodeSpec, value: Any) -> None:
    chosen = {}
    for name, wanted in kinds.map_of(kinds.string)(value).items():
        collection = spec.figma.variables.collection(name)
        modes = {mode["name"]: mode["modeId"] for mode in collection.value("modes")}
        if wanted not in modes and wanted not in modes.values():
            raise InvalidValueError(f"{show(name)} has the modes {', '.join(modes)}.{suggest(wanted, modes)}")
        chosen[collection.root_variable_collection_id] = modes.get(wanted, wanted)
    spec.put("variableModes", chosen)
