"""A node's ties to variables, modes and styles."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from opencore.document import BINDABLE, CORNERS, PROPERTIES, STYLE_TYPES, Document, Props, Record, Resolver, is_alias
from opencore.document.extensions import extension_with
from opencore.document.layering import FONT_FIELDS
from opencore.document.node_types import BLENDED, BOXES, FRAMES, PAGE, PAINTED, SCENE, TEXT
from opencore.document.variables import BOUND_LISTS, STYLED, bound_props, item_aliases, styled_props
from opencore.errors import InvalidValueError, ToolError, show, suggest
from opencore.figma.base import Handle, writes
from opencore.figma.members import member
from opencore.figma.styled_text import StyledText
from opencore.figma.variables import alias_of

if TYPE_CHECKING:
    from opencore.figma.variable_collections import VariableCollection
    from opencore.figma.variables import Variable

_LIST_FIELD = re.compile(r"(fill|stroke|effect|layoutGrid)s?(?:[./\[](\d{1,6})\]?)?(?:[./](\w+))?")
_BINDERS = SCENE | {"TEXT_STYLE"}


def _chosen_modes(document: Document, record: Record) -> dict[str, tuple[str, str]]:
    """By root collection: the collection or extension that is chosen on `record`, and its mode."""
    records, chosen = document.records, {}
    for id, mode_id in document.values(record).get("variableModes", {}).items():
        owner = extension_with(records, mode_id) or records.get(id)
        if owner and any(mode["modeId"] == mode_id for mode in owner.props["modes"]):
            chosen[id] = (owner.id, mode_id)
    return chosen


class Bindings(Handle):
    __slots__ = ()

    @property
    @member()
    def bound_variables(self) -> dict[str, Any]:
        values = self.values
        bound: dict[str, Any] = {}
        for field, id in values.get("bindings", {}).items():
            bound[field] = [alias_of(id)] if self._is_ranged(field) else alias_of(id)
        for name in BOUND_LISTS:
            if aliases := [dict(alias) for item in values.get(name, ()) for alias in item_aliases(item)]:
                bound["paints" if self.kind == "PAINT_STYLE" else name] = aliases
        if aliases_by_key := {key: dict(v) for key, v in values.get("propertyValues", {}).items() if is_alias(v)}:
            bound["componentProperties"] = aliases_by_key
        return bound | StyledText(self).range_aliases() if self.kind == "TEXT" else bound

    def _is_ranged(self, field: str) -> bool:
        return self.kind == "TEXT" and (field in FONT_FIELDS or PROPERTIES[field].ranged)

    @member(_BINDERS)
    def set_bound_variable(self, field: str, variable: Variable | str | None) -> None:
        """Bind a field, or with None unbind it and keep its value."""
        if field in BOUND_LISTS:
            raise InvalidValueError(
                f"in setBoundVariable: {field} are bound item by item. Assign what "
                "figma.variables.setBoundVariableForPaint, …ForEffect or …ForLayoutGrid returns."
            )
        names = [
            name for name in BINDABLE if self.kind in PROPERTIES["fontName" if name in FONT_FIELDS else name].types
        ]
        if field not in names:
            raise InvalidValueError(
                f"in setBoundVariable: {show(field)} cannot be bound on a {self.kind}.{suggest(str(field), names)} "
                f"These can: {', '.join(names)}."
            )
        target = None if variable is None else self.figma.variables.variable(variable)
        if target is not None and not (field == "characters" and target.resolved_type == "FLOAT"):
            target.require_type(BINDABLE[field], field)
        for each in CORNERS if field == "cornerRadius" and self.kind in BOXES else [field]:
            self._bind(each, target)

    def _bind(self, field: str, variable: Variable | None) -> None:
        values = self.values
        bound = values.get("bindings", {})
        fonts = {name: bound[name] for name in bound.keys() & FONT_FIELDS.keys() - {field} if field in FONT_FIELDS}
        store = StyledText(self).restyle if self._is_ranged(field) else self.store
        if variable is None:
            if field in bound:
                name = "fontName" if field in FONT_FIELDS else field
                store({name: self.value(name), "bindings": fonts})
            return
        value = Resolver(self.document.records, self.record).variable(variable.id)
        if field in ("width", "height"):
            self.figma.wrap(self.record).set_size(**{field: 0 if self.kind == "LINE" and field == "height" else 1})
        plain = bound_props(values, field, value) if value is not None else {}
        store(plain | {"bindings": fonts | {field: variable.id}})

    def bind(self, field: str, variable: Variable | str | None) -> None:
        """`set_bound_variable`, which also takes `fills`, `strokes/1` and `effects/0/radius`."""
        match = _LIST_FIELD.fullmatch(str(field))
        if match is None:
            self.set_bound_variable(field, variable)
            return
        name, index, part = match[1] + "s", int(match[2] or 0), match[3] or "color"
        items, api = list(self._read_list(name)), self.figma.variables
        target = None if variable is None else api.variable(variable)
        is_paint = name in ("fills", "strokes")
        if is_paint and target is not None and match[2] is None and (not items or items[0]["type"] != "SOLID"):
            items = [{"type": "SOLID", "color": "#000"}]
        if index >= len(items):
            raise ToolError(f"{self.id} has {len(items)} {name}, so none at index {index}. Add one first.")
        if is_paint:
            items[index] = api.set_bound_variable_for_paint(items[index], part, target)
        elif name == "effects":
            items[index] = api.set_bound_variable_for_effect(items[index], part, target)
        else:
            items[index] = api.set_bound_variable_for_layout_grid(items[index], part, target)
        self.assign(name, items)

    def _read_list(self, name: str) -> list[Props]:
        if self.kind not in PROPERTIES[name].types:
            raise self.missing(name)
        items: list[Props] = self.value(name)
        return items

    # Modes

    @property
    @member(SCENE | PAGE)
    def explicit_variable_modes(self) -> dict[str, str]:
        return dict(_chosen_modes(self.document, self.record).values())

    @property
    @member(SCENE)
    def resolved_variable_modes(self) -> dict[str, str]:
        modes: dict[str, tuple[str, str]] = {}
        shown = self.document.shown(self.record)
        for record in (shown, *shown.ancestors()):
            modes = _chosen_modes(self.document, record) | modes
        return dict(modes.values())

    @member(SCENE | PAGE)
    def set_explicit_variable_mode_for_collection(self, collection: VariableCollection | str, mode_id: str) -> None:
        owner = self.figma.variables.collection(collection)
        self.store({"variableModes": {owner.root_variable_collection_id: owner.mode_id(mode_id)}})

    @member(SCENE | PAGE)
    def clear_explicit_variable_mode_for_collection(self, collection: VariableCollection | str) -> None:
        id = self.figma.variables.collection(collection).root_variable_collection_id
        if id in self.value("variableModes"):
            self.store({"variableModes": {id: ""}})  # No mode has this id; it also hides an inherited choice.

    # Styles

    @writes("fillStyleId", types=PAINTED - TEXT)
    @writes("strokeStyleId", "effectStyleId", "gridStyleId")
    def _write_style(self, name: str, id: str) -> None:
        self.store(self.style_props(name, id))

    def style_props(self, name: str, id: str) -> Mapping[str, Any]:
        """What to store for a style id. The empty one keeps the present look."""
        if not id:
            return {each: self.value(each) for each in STYLED[name]} if self.value(name) else {}
        style = self.figma.style(id)
        if style.kind != STYLE_TYPES[name]:
            raise InvalidValueError(
                f"in set_{name}: {show(style.name)} is a {style.kind}, and this needs a {STYLE_TYPES[name]}."
            )
        return styled_props(name, style.record) | {name: style.id}

    @member(PAINTED, js="setFillStyleIdAsync")
    def set_fill_style_id(self, id: str) -> None:
        self.assign("fillStyleId", id)

    @member(PAINTED, js="setStrokeStyleIdAsync")
    def set_stroke_style_id(self, id: str) -> None:
        self.assign("strokeStyleId", id)

    @member(BLENDED, js="setEffectStyleIdAsync")
    def set_effect_style_id(self, id: str) -> None:
        self.assign("effectStyleId", id)

    @member(FRAMES, js="setGridStyleIdAsync")
    def set_grid_style_id(self, id: str) -> None:
        self.assign("gridStyleId", id)
