"""Colours in fills, strokes, gradients, effects, underlines and the regions of vectors."""

from __future__ import annotations

from typing import Any

from opencore import FigmaAPI, InvalidValueError, NotFoundError
from opencore.document import Props, Record, Resolver, is_alias, parse_color, to_hex
from opencore.errors import show
from opencore_analyze.replacing.sweep import Replacement

_LISTS = {"fills": "fillStyleId", "strokes": "strokeStyleId", "effects": "effectStyleId", "backgrounds": ""}


def color_of(item: Props) -> Props:
    """With the alpha that a solid paint keeps as its opacity."""
    color: Props = item["color"]
    return color | {"a": item.get("opacity", 1) if item.get("type") == "SOLID" else color.get("a", 1)}


def bound_to(item: Props, variable: str) -> Props:
    alias = {"type": "VARIABLE_ALIAS", "id": variable}
    return item | {"boundVariables": item.get("boundVariables", {}) | {"color": alias}}


class ColorWalk(Replacement):
    def recolored(self, item: Props, name: str, record: Record) -> Props:
        """`item` is a solid paint, a gradient stop or an effect, in the property `name`."""
        raise NotImplementedError

    def note_styled(self, style: Record, name: str, record: Record) -> None:
        """`style` gives the property `name`."""

    def edits(self, props: Props, record: Record, *, is_range: bool = False) -> Props:
        edits: Props = {}
        for name, key in _LISTS.items():
            if style := self.document.records.get(props.get(key, "")):
                self.note_styled(style, name, record)
            elif name in props:
                edits[name] = self._items(props[name], name, record)
        if isinstance(paint := props.get("textDecorationColor", {}).get("value"), dict):
            edits["textDecorationColor"] = {"value": self._items([paint], "textDecorationColor", record)[0]}
        if record.outer is None and (regions := props.get("network", {}).get("regions")):
            regions = [
                e | {"fills": self._items(e["fills"], "network", record)} if "fills" in e else e for e in regions
            ]
            edits["network"] = props["network"] | {"regions": regions}
        return {name: value for name, value in edits.items() if value != props[name]}

    def _items(self, items: list[Props], name: str, record: Record) -> list[Props]:
        return [
            each | {"gradientStops": self._items(each["gradientStops"], name, record)}
            if "gradientStops" in each
            else self.recolored(each, name, record)
            if "color" in each
            else each
            for each in items
        ]


class ColorReplacement(ColorWalk):
    """An opaque colour matches at any opacity, which then stays. For a variable it must be the same."""

    def __init__(self, figma: FigmaAPI, find: str, replacement: str) -> None:
        super().__init__(figma)
        self._find, self._variable, self._new = parse_color(find), "", Props()
        try:
            self._new = parse_color(replacement)
        except InvalidValueError:
            try:
                variable = figma.variables.variable(replacement)
            except NotFoundError as error:
                raise NotFoundError(f"{show(replacement)} is neither a colour nor a variable. {error}") from None
            variable.require_type("COLOR", "a colour")
            self._variable = variable.id

    def _matches(self, color: Props) -> bool:
        is_exact = self._find["a"] < 1 or self._variable
        return to_hex(color if is_exact else color | {"a": 1}) == to_hex(self._find)

    def _replaced(self, color: Props) -> Props:
        return self._new | {"a": self._new["a"] * (1 if self._find["a"] < 1 else color.get("a", 1))}

    def recolored(self, item: Props, name: str, record: Record) -> Props:
        resolver = Resolver(self.document.records, record)
        if alias := item.get("boundVariables", {}).get("color"):
            if self._matches(color_of(resolver.item(item))) and alias["id"] != self._variable:
                self.skip(alias["id"])
            return item
        if not self._matches(color := color_of(item)):
            return item
        if self._variable:
            return resolver.item(bound_to(item, self._variable)) if name in ("fills", "strokes", "effects") else item
        new = self._replaced(color)
        if item.get("type") == "SOLID":
            return item | {"opacity": new.pop("a"), "color": new}
        return item | {"color": new}

    def note_styled(self, style: Record, name: str, record: Record) -> None:
        items = self.document.values(style).get("effects" if name == "effects" else "fills", ())
        stops = (stop for item in items for stop in item.get("gradientStops", [item]) if "color" in stop)
        if any(self._matches(color_of(stop)) for stop in stops):
            self.skip(style.id)

    def variable_value(self, value: Any) -> Any:
        is_color = isinstance(value, dict) and not is_alias(value)
        return self._replaced(value) if is_color and not self._variable and self._matches(value) else value
