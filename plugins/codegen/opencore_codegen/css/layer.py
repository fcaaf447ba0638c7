"""A node's values, read as CSS values that keep their variables."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Self

from opencore import FigmaAPI
from opencore.document import DEFAULTS, PROPERTIES, STYLE_TYPES, Props, Record, Resolver, to_hex, value_of
from opencore.document.node_types import BOXES, GROUPS, SHAPES
from opencore.geometry import Box, Matrix, transform_box
from opencore_codegen.css.dividers import divider_of
from opencore_codegen.spelling import px
from opencore_codegen.tokens.names import TokenNames
from opencore_codegen.tokens.units import Measure, measure_of_field

DRAWN = (SHAPES | GROUPS) - BOXES - {"ELLIPSE", "LINE", "GROUP"}
"""The types whose outline no box has."""
_FONT_FIELDS = ("fontFamily", "fontStyle", "fontWeight")
_PLAIN_DEFAULTS = {name: DEFAULTS[name] for name, each in PROPERTIES.items() if not each.fallback}
_SAMPLE_SIZE = 100


class Styled:
    """What has paint or type: a layer, a range of its text, or a style."""

    def __init__(self, names: TokenNames, values: Props, bindings: dict[str, str], size: tuple[float, float]) -> None:
        self.names, self.document = names, names.document
        self.values, self.bindings = values, bindings
        self.width, self.height = size

    @classmethod
    def of_style(cls, names: TokenNames, style: Record) -> Styled:
        values = Resolver(names.document.records, None).props(style.props)
        return Styled(names, values, value_of(values, "bindings"), (_SAMPLE_SIZE, _SAMPLE_SIZE))

    def range(self, authored: Props, resolved: Props) -> Styled:
        """One of its text's runs."""
        replaced = {*resolved, *(_FONT_FIELDS if "fontName" in resolved else ())}
        kept = {field: id for field, id in self.bindings.items() if field not in replaced}
        styles = {PROPERTIES[name].style for name in resolved if name in PROPERTIES}
        values = {name: value for name, value in self.values.items() if name not in styles} | resolved
        return Styled(self.names, values, kept | _bindings_in(self.names, authored), (self.width, self.height))

    def __getitem__(self, name: str) -> Any:
        value = self.values.get(name)
        if value is not None:
            return value
        return _PLAIN_DEFAULTS[name] if name in _PLAIN_DEFAULTS else value_of(self.values, name)

    def shown(self, name: str) -> list[Props]:
        """The visible fills, strokes or effects."""
        items = self.values.get(name)
        return [each for each in items if each["visible"]] if items else []

    def bound(self, field: str, fallback: str) -> str:
        if field not in self.bindings:
            return fallback
        measure = None if field == "fontFamily" else measure_of_field(field)
        return self.names.reference(self.bindings[field], fallback, measure)

    def length(self, name: str) -> str:
        general = PROPERTIES[name].fallback
        return self.bound(general if general and self.values.get(name) is None else name, px(self[name]))

    def part(self, item: Props, field: str, fallback: str) -> str:
        """One field of a paint, a gradient stop or an effect."""
        if "boundVariables" not in item or field not in item["boundVariables"]:
            return fallback
        measure = None if field == "color" else Measure.LENGTH
        return self.names.reference(item["boundVariables"][field]["id"], fallback, measure)

    def color(self, item: Props) -> str:
        return self.part(item, "color", to_hex(item["color"], item["opacity"] if item.get("type") == "SOLID" else 1))

    def styled(self, key: str, fallback: str, part: str = "") -> str:
        """By the token of the style in the property `key`, if any."""
        return self.names.styled(self[key], fallback, part)


def _bindings_in(names: TokenNames, props: Props) -> dict[str, str]:
    style = names.document.records.get(value_of(props, "textStyleId"))
    own: dict[str, str] = value_of(props, "bindings")
    return value_of(style.props, "bindings") | own if style else own


class CssLayer(Styled):
    def __init__(self, figma: FigmaAPI, names: TokenNames, record: Record) -> None:
        document = figma.document
        self.figma, self.record, self.type = figma, record, record.type
        x, y, width, height = document.box(record)
        super().__init__(
            names, document.values(record), _bindings_in(names, document.authored(record)), (width, height)
        )
        a, b, c, d = self["linear"] or (1, 0, 0, 1)
        self.matrix: Matrix = (a, b, c, d, x, y)
        self.divider = divider_of(self.type, self.values, self.matrix, (width, height))
        if self.divider:  # It is laid out as an upright box without thickness.
            x, y, self.width, self.height = self.divider.box
            self.matrix = (1, 0, 0, 1, x, y)
        self.parent_mode: str = value_of(document.values(record.parent), "layoutMode") if record.parent else "NONE"
        self.in_flow = self.parent_mode != "NONE" and self["layoutPositioning"] != "ABSOLUTE"

    @cached_property
    def bounds(self) -> Box:
        """The upright box in its parent."""
        return transform_box(self.matrix, (0, 0, self.width, self.height))

    @cached_property
    def children(self) -> list[Self]:
        """Back to front, with the hidden ones that a component property can show."""
        if self["sectionContentsHidden"]:
            return []
        records = (each for each in self.document.children(self.record) if self._counts(each))
        return [type(self)(self.figma, self.names, each) for each in records]

    def _counts(self, record: Record) -> bool:
        values = self.document.values(record)
        can_show = "visible" in value_of(values, "propertyReferences")
        return record.type != "SLICE" and bool(can_show or value_of(values, "visible"))

    @cached_property
    def flowing(self) -> list[Self]:
        """The visible children that its auto-layout places."""
        return [child for child in self.children if child.in_flow and child["visible"]]

    def styles(self) -> list[str]:
        """The ids of the styles that it uses."""
        owners = (self.values, *self["textRuns"])
        return [id for owner in owners for key in STYLE_TYPES if (id := owner.get(key)) in self.document.records]
