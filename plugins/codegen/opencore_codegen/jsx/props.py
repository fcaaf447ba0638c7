"""A node's properties, spelled as the props that `render` takes: the short ones where they say all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from opencore import Node
from opencore.document import (
    CORNERS,
    PROPERTIES,
    SIDES,
    STYLE_TYPES,
    Document,
    Property,
    Props,
    interactions,
    parse_style,
    structures,
    style_name,
    to_hex,
    value_of,
)
from opencore_codegen.spelling import number, rounded
from opencore_codegen.tokens.names import name_of

_PADDINGS = ("paddingTop", "paddingRight", "paddingBottom", "paddingLeft")
_FONT_FIELDS = {"fontFamily": "font", "fontWeight": "weight", "fontStyle": "fontStyle"}
_SHORT = {"minWidth": "minW", "maxWidth": "maxW", "minHeight": "minH", "maxHeight": "maxH", "fontSize": "size"}
_SHORT |= {"itemSpacing": "gap", "gridRowGap": "rowGap", "gridColumnGap": "columnGap", "strokeWeight": "strokeWidth"}
_SHORT |= {"gridColumnSpan": "colSpan", "gridRowSpan": "rowSpan", "cornerRadius": "rounded", "pointCount": "points"}
_SHORT |= dict(zip(_PADDINGS, ("pt", "pr", "pb", "pl"), strict=True))
_SHORT |= dict(zip(CORNERS, ("roundedTL", "roundedTR", "roundedBR", "roundedBL"), strict=True))
_ENDS = {"MIN": "start", "CENTER": "center", "MAX": "end", "BASELINE": "baseline"}
_ENDS |= {gap: gap.removeprefix("SPACE_").lower() for gap in structures.AUTOMATIC_GAPS}
_KEYWORDS: dict[str, tuple[str, dict[Any, Any]]] = {
    "primaryAxisAlignItems": ("justify", _ENDS),
    "counterAxisAlignItems": ("items", _ENDS),
    "clipsContent": ("overflow", {True: "hidden", False: "visible"}),
    "layoutWrap": ("wrap", {"WRAP": True, "NO_WRAP": False}),
    "isMask": ("mask", {True: True, False: False}),
    "textAlignHorizontal": ("align", {"LEFT": "left", "CENTER": "center", "RIGHT": "right", "JUSTIFIED": "justify"}),
}
_ELSEWHERE = frozenset(
    """name characters autoRename textAutoResize layoutMode primaryAxisSizingMode counterAxisSizingMode layoutGrow
    layoutAlign layoutPositioning constraints gridRowCount gridColumnCount gridRowSizes gridColumnSizes backgrounds
    expanded guides isExposedInstance""".split()  # noqa: SIM905
)
"""What sizes, places and content stand for, and what a copy should not take along."""
_FLEX_ONLY = {"itemSpacing", "counterAxisSpacing", "primaryAxisAlignItems", "counterAxisAlignItems", "layoutWrap"}
_GRID_ONLY = {"gridRowGap", "gridColumnGap"}


@cache
def plain_properties(type: str) -> list[str]:
    """Those that one prop sets, whatever the parent is."""
    public = [each for base in Node.__mro__ for each in vars(base).values() if isinstance(each, Property)]
    names = [name for name, each in PROPERTIES.items() if type in each.types and any(each is one for one in public)]
    return [name for name in names if name not in _ELSEWHERE] + ["listOptions", "indentation"] * (type == "TEXT")


def _binding(props: Props, name: str) -> Any:
    bindings, general = props.get("bindings", {}), PROPERTIES[name].fallback
    if name == "fontName":
        return {field: bindings[field] for field in _FONT_FIELDS if field in bindings}
    return bindings.get(name) or (bindings.get(general) if general and name not in props else None)


class Speller:
    def __init__(self, document: Document) -> None:
        self._records = document.records
        self._names = Counter(name_of(each).casefold() for each in document.assets.subtree() if each.type == "VARIABLE")

    def variable(self, id: str | None) -> str | None:
        """By its name, where no other has it."""
        variable = self._records.get(id or "")
        if variable is None:
            return None
        name = name_of(variable)
        return "$" + (name if self._names[name.casefold()] == 1 and name == name.strip() else variable.id)

    def changed(self, type: str, props: Props, base: Props) -> list[str]:
        """The plain properties in which `props` differ from `base` and have an effect."""
        mode = value_of(props, "layoutMode")
        idle = {"NONE": {*_FLEX_ONLY, *_GRID_ONLY, *_PADDINGS}, "GRID": _FLEX_ONLY}.get(mode, _GRID_ONLY)
        if props.get("layoutWrap") != "WRAP":
            idle = idle | {"counterAxisSpacing"}
        styles = {key for key in STYLE_TYPES if props.get(key) in self._records}
        if not (props.get("strokes") or "strokeStyleId" in styles):
            idle = idle | {"strokeWeight", "strokeAlign", "strokeJoin", "strokeCap", *SIDES}
        names = []
        for name in plain_properties(type):
            declaration = PROPERTIES[name]
            if name in idle or declaration.style in styles:
                continue
            if name in STYLE_TYPES and name not in styles:
                continue
            before = props if declaration.fallback in names else base
            general = declaration.fallback if before is props else None
            differs = value_of(props, name) != value_of(before, general or name)
            unstyled = declaration.style and base.get(declaration.style) in self._records
            if differs or unstyled or _binding(props, name) != _binding(before, general or name):
                names.append(name)
        return names

    def spell(self, type: str, props: Props, names: Collection[str], base: Props) -> Props:
        spelled: Props = {}
        for name in names:
            value = value_of(props, name)
            if name == "fontName":
                spelled |= self._font(props, base)
            elif variable := self.variable(_binding(props, name)):
                spelled[_SHORT.get(name, name)] = variable
            elif name in ("fills", "strokes"):
                short = "stroke" if name == "strokes" else "color" if type == "TEXT" else "bg"
                if type != "LINE" or name == "strokes":
                    paints = [self._paint(each) for each in value]
                    spelled[short] = paints[0] if len(paints) == 1 else paints or "none"
            elif name in ("effects", "layoutGrids"):
                spelled |= self._effects(value) if name == "effects" else {name: [self._item(each) for each in value]}
            elif name == "reactions":
                spelled[name] = rounded(interactions(props))
            elif name in _KEYWORDS:
                spelled[_KEYWORDS[name][0]] = _KEYWORDS[name][1][value]
            elif name in ("lineHeight", "letterSpacing"):
                spelled[name] = _measure(name, value)
            else:
                spelled[_SHORT.get(name, name)] = rounded(value)
        _unite(spelled, ("pl", "pr"), "px")
        _unite(spelled, ("pt", "pb"), "py")
        _unite(spelled, ("px", "py"), "p")
        _unite(spelled, [_SHORT[name] for name in CORNERS], "rounded")
        _unite(spelled, SIDES, "strokeWidth")
        return spelled

    def _font(self, props: Props, base: Props) -> Props:
        font, before = value_of(props, "fontName"), value_of(base, "fontName")
        (weight, italic), earlier = parse_style(font["style"]), parse_style(before["style"])
        spelled: Props = {"fontName": font}
        usual = all(each["style"] == style_name(*parse_style(each["style"])) for each in (font, before))
        if usual and font["family"].replace(" ", "").isalnum() and "variationSettings" not in before:
            parts = {
                "font": (font["family"], before["family"]),
                "weight": (weight, earlier[0]),
                "italic": (italic, earlier[1]),
            }
            spelled = {name: now for name, (now, then) in parts.items() if now != then}
            if axes := font.get("variationSettings"):
                spelled["axes"] = rounded(axes)
        bound = {_FONT_FIELDS[field]: self.variable(id) for field, id in _binding(props, "fontName").items()}
        return spelled | {name: variable for name, variable in bound.items() if variable}

    def _color(self, item: Props) -> str:
        bound = self.variable(item.get("boundVariables", {}).get("color", {}).get("id"))
        return bound or to_hex(item["color"], item.get("opacity", 1))

    def _paint(self, paint: Props) -> Any:
        plain = paint["type"] == "SOLID" and paint["visible"] and paint["blendMode"] == "NORMAL"
        return self._color(paint) if plain else self._item(paint)

    def _item(self, item: Props) -> Props:
        """A paint, stop, effect or grid, less what it would be given anyway."""
        implied = {"visible": True, "opacity": 1, "blendMode": "NORMAL", "boundVariables": {}}
        bound = {
            field: alias for field, alias in item.get("boundVariables", {}).items() if alias["id"] in self._records
        }
        spelled: Props = rounded(item | {"boundVariables": bound})
        if "color" in item:
            spelled["color"] = to_hex(item["color"])
        if "gradientStops" in item:
            spelled["gradientStops"] = [self._item(stop) for stop in item["gradientStops"]]
        return {key: value for key, value in spelled.items() if key not in implied or implied[key] != value}

    def _effects(self, effects: list[Props]) -> Props:
        def is_simple(effect: Props) -> bool:
            usual = {"type", "color", "offset", "radius", "spread", "showShadowBehindNode"}
            return "offset" in effect and self._item(effect).keys() <= usual and not effect.get("showShadowBehindNode")

        if not effects or not all(map(is_simple, effects)):
            return {"effects": [self._item(each) for each in effects]}
        shadows = []
        for effect in reversed(effects):
            lengths = [effect["offset"]["x"], effect["offset"]["y"], effect["radius"], effect["spread"]]
            words = [number(each, 4) for each in lengths[: 3 + bool(effect["spread"])]]
            shadows.append(" ".join(["inset"] * (effect["type"] == "INNER_SHADOW") + words + [to_hex(effect["color"])]))
        return {"shadow": ", ".join(shadows)}

    def modes(self, props: Props) -> Props:
        chosen = {}
        for id, mode in props.get("variableModes", {}).items():
            root = self._records.get(id)
            collections = root.parent.children if root and root.parent else []
            # The mode of an extension is stored under the collection that it extends.
            for collection in (root, *(each for each in collections if "parentCollectionId" in each.props)):
                names = {each["modeId"]: each["name"] for each in collection.props["modes"]} if collection else {}
                if collection and mode in names:
                    namesakes = sum(name_of(each) == name_of(collection) for each in collections)
                    chosen[name_of(collection) if namesakes == 1 else collection.id] = names[mode]
                    break
        return {"modes": chosen} if chosen else {}


def _measure(name: str, value: Props) -> Any:
    if value["unit"] == "AUTO":
        return "auto"
    if value["unit"] == "PERCENT":
        return f"{number(value['value'], 4)}%"
    is_ambiguous = name == "lineHeight" and value["value"] < 4  # A small bare number is a multiple of the size.
    return f"{number(value['value'], 4)}px" if is_ambiguous else rounded(value["value"])


def _unite(spelled: Props, parts: Iterable[str], whole: str) -> None:
    values = [spelled.get(part) for part in parts]
    if None not in values and values.count(values[0]) == len(values):
        for part in parts:
            del spelled[part]
        spelled[whole] = values[0]
