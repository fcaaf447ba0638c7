"""Binds raw values to the variables that they equal."""

from __future__ import annotations

from collections.abc import Iterator

from opencore import FigmaAPI
from opencore.document import CORNERS, Props, Record, node_types, to_hex, value_of
from opencore.errors import show
from opencore_analyze.replacing.colors import ColorWalk, bound_to, color_of
from opencore_analyze.spacing import PADDINGS
from opencore_analyze.variable_index import VariableIndex, fill_scope


class Binding(ColorWalk):
    """Nothing looks different afterwards, so an instance needs no new override."""

    overrides_inherited = False

    def __init__(self, figma: FigmaAPI) -> None:
        super().__init__(figma)
        self._variables = VariableIndex(figma.document)

    def _variable_for(self, value: str | float, record: Record, scope: str) -> str | None:
        fittest = self._variables.fittest(value, record, scope)
        if len(fittest) == 1:
            return fittest[0].id
        if equal := fittest or self._variables.holding(value, record):
            names = ", ".join(show(value_of(each.props, "name")) for each in equal[:5])
            doubt = "which fit equally well" if fittest else f"whose name and scopes do not suggest {scope}"
            self.skipped[f"{value if isinstance(value, str) else f'{value:g}'} equals {names}, {doubt}"] += 1
        return None

    def recolored(self, item: Props, name: str, record: Record) -> Props:
        scope = {"fills": fill_scope(record.type), "strokes": "STROKE_COLOR", "effects": "EFFECT_COLOR"}.get(name)
        if scope is None or "color" in item.get("boundVariables", ()):
            return item
        variable = self._variable_for(to_hex(color_of(item)), record, scope)
        return bound_to(item, variable) if variable else item

    def edits(self, props: Props, record: Record, *, is_range: bool = False) -> Props:
        edits, bound = super().edits(props, record), props.get("bindings", {})
        if record.outer and record.outer.scale != 1:  # Its numbers are not those that were authored.
            return edits
        found = {
            name: variable
            for name, value, scope in _numbers(props, record, is_range)
            if value and name not in bound and (variable := self._variable_for(value, record, scope))
        }
        return edits | {"bindings": bound | found} if found else edits


def _numbers(props: Props, record: Record, is_range: bool) -> Iterator[tuple[str, float, str]]:
    if (mode := value_of(props, "layoutMode")) != "NONE":
        gaps = ("gridRowGap", "gridColumnGap") if mode == "GRID" else ("itemSpacing", "counterAxisSpacing")
        yield from ((name, props.get(name, 0), "GAP") for name in (*gaps, *PADDINGS))
    if "cornerRadius" not in props.get("bindings", ()):
        corners = CORNERS if record.type in node_types.BOXES else ("cornerRadius",)
        yield from ((name, value_of(props, name), "CORNER_RADIUS") for name in corners)
    if record.type in ("TEXT", "TEXT_STYLE") and not props.get("textStyleId"):
        yield "fontSize", props.get("fontSize", 0) if is_range else value_of(props, "fontSize"), "FONT_SIZE"
