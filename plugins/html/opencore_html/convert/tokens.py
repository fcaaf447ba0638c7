"""Binds what a page set with `var(--token)` to the document's variables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from opencore import FigmaAPI, Node
from opencore.document import CORNERS, Props, Record, css_slug, name_from_css, parse_color, value_of
from opencore.figma import Variable, VariableCollection
from opencore_html import css
from opencore_html.convert.box import Box
from opencore_html.convert.writing import PADDINGS
from opencore_html.page import Element

COLLECTION = "CSS"
_FIELDS = {
    **dict.fromkeys(PADDINGS, "padding"),
    **dict.fromkeys(("itemSpacing", "counterAxisSpacing", "gridRowGap", "gridColumnGap"), r".*gap"),
    **dict.fromkeys(CORNERS, r"border.*radius"),
    "strokeWeight": r"border(?!.*radius)",
}
"""The CSS properties from which each length of a frame may come."""
_TEXT_FIELDS = {"fontSize": "font", "lineHeight": "line-height|font", "letterSpacing": "letter-spacing"}
_PAINTS = {"fills": "background", "strokes": "border|outline|box-shadow|--tw-ring", "effects": "box-shadow"}
_CODE_SYNTAX = re.compile(r"\s*(?:var\(\s*)?(--[\w-]+)")


class TokenBinder:
    """For one page, at one width."""

    def __init__(self, figma: FigmaAPI, root: Element, frame: Node, *, dark: bool) -> None:
        self._figma, self._frame, self._dark = figma, frame, dark
        self._values = _page_values(root)
        self._variables: dict[str, Variable | None] = {}
        self._known: dict[str, Variable] = {}
        variables = figma.variables.get_local_variables()
        for variable in reversed(variables):
            self._known[css_slug(f"{variable.collection.name} {variable.name}")] = variable
        self._known |= {css_slug(variable.name): variable for variable in reversed(variables)}
        for variable in variables:
            if match := _CODE_SYNTAX.match(variable.code_syntax.get("WEB", "")):
                self._known[match[1]] = variable
        self.differing: list[str] = []
        """The tokens whose variable has another value than the page gives them."""

    def bind(self, box: Box, record: Record) -> None:
        if not self._values or not box.sources:
            return
        props, changes = record.props, Props()
        if box.kind == "SVG":
            for shape in record.subtree():
                if shape is not record and (
                    bound := self._paints(
                        shape.props,
                        _inherited(box.sources[0]),
                        dict.fromkeys(("fills", "strokes"), "color|fill|stroke"),
                    )
                ):
                    self._figma.document.set(shape, bound)
        elif box.kind == "TEXT":
            changes = self._text(props, box.sources[0])
            if runs := props.get("textRuns"):
                changes["textRuns"] = [
                    run | self._text(run, source) for run, source in zip(runs, box.sources[1:], strict=True)
                ]
        else:
            changes = self._paints(props, box.sources, _PAINTS)
            changes |= self._lengths(
                {name: value_of(props, name) for name in _FIELDS if _applies(name, props)}, box.sources, _FIELDS
            )
        if changes:
            self._figma.document.set(record, changes)

    def _text(self, props: Props, node: Element) -> Props:
        sources = _inherited(node)
        lengths = {name: props[name] for name in _TEXT_FIELDS if name in props}
        lengths = {name: each.get("value") if isinstance(each, dict) else each for name, each in lengths.items()}
        return self._paints(props, sources, {"fills": "color"}) | self._lengths(lengths, sources, _TEXT_FIELDS)

    def _lengths(self, lengths: dict[str, Any], sources: Sequence[Element], patterns: dict[str, str]) -> Props:
        found = {name: self._alias(sources, patterns[name], value) for name, value in lengths.items() if value}
        bindings = {name: alias["id"] for name, alias in found.items() if alias}
        return {"bindings": bindings} if bindings else {}

    def _paints(self, props: Props, sources: Sequence[Element], patterns: dict[str, str]) -> Props:
        def bound(item: Props, pattern: str) -> Props:
            if "gradientStops" in item:
                return item | {"gradientStops": [bound(stop, pattern) for stop in item["gradientStops"]]}
            alias = "color" in item and self._alias(sources, pattern, {"a": item.get("opacity")} | item["color"])
            return item | {"boundVariables": {"color": alias}} if alias else item

        found = {name: [bound(item, pattern) for item in props.get(name, ())] for name, pattern in patterns.items()}
        return {name: items for name, items in found.items() if items != props.get(name, [])}

    def _alias(self, sources: Sequence[Element], pattern: str, value: Any) -> Props | None:
        """A declaration counts only if its token has the value that won, so the cascade need not be redone."""
        for source in sources:
            for property, name, text, _ in reversed(source.details.get("tokens", ())):
                if re.match(pattern, property) and self._values.get(name) == text and _is_equal(_parsed(text), value):
                    if name not in self._variables:
                        self._variables[name] = self._variable(name, _parsed(text))
                    if variable := self._variables[name]:
                        return {"type": "VARIABLE_ALIAS", "id": variable.id}
        return None

    def _variable(self, name: str, value: Any) -> Variable | None:
        type, api = "COLOR" if isinstance(value, dict) else "FLOAT", self._figma.variables
        variable = self._known.get(name) or self._known.get(css_slug(name))
        if variable is None:
            collection = self._own_collection()
            variable = self._known[name] = api.create_variable(name_from_css(name) or "token", collection, type)
            variable.set_variable_code_syntax("WEB", f"var({name})")
            for mode in collection.modes:
                variable.set_value_for_mode(mode["modeId"], value)
            variable.set_shared_plugin_data("html", "scheme", "dark" if self._dark else "light")
        elif variable.resolved_type != type:
            self._figma.document.warn(
                f"{name} is not bound, since the variable {variable.name} is a {variable.resolved_type}."
            )
            return None
        self._choose_mode(variable, value)
        if not _is_equal(variable.resolve(self._frame), value):
            self.differing.append(name)
        return variable

    def _own_collection(self) -> VariableCollection:
        api = self._figma.variables
        for collection in api.get_local_variable_collections():
            if collection.name == COLLECTION and not collection.is_extension:
                return collection
        collection = api.create_variable_collection(COLLECTION)
        collection.rename_mode(collection.default_mode_id, "Dark" if self._dark else "Light")
        return collection

    def _choose_mode(self, variable: Variable, value: Any) -> None:
        """A variable that an import made in one scheme learns its value in the other."""
        collection, scheme = variable.collection, "dark" if self._dark else "light"
        mode = next((each["modeId"] for each in collection.modes if scheme in each["name"].lower()), None)
        if variable.get_shared_plugin_data("html", "scheme") not in ("", scheme):
            mode = mode or collection.add_mode(scheme.title())
            variable.set_value_for_mode(mode, value)
            variable.set_shared_plugin_data("html", "scheme", "")
        if mode and mode != collection.default_mode_id:
            self._frame.set_explicit_variable_mode_for_collection(collection, mode)


def _page_values(root: Element) -> dict[str, str]:
    """Each token's value at the root. One that only components set counts if they all agree."""
    shared, local = {}, defaultdict(set)
    for element in (*root.ancestors(), *root.walk()):
        for _, name, text, is_shared in element.details.get("tokens", ()):
            local[name].add(text)
            if is_shared:
                shared[name] = text
    return {name: next(iter(texts)) for name, texts in local.items() if len(texts) == 1} | shared


def _inherited(element: Element) -> list[Element]:
    return [element, *element.ancestors()]


def _applies(name: str, props: Props) -> bool:
    return (
        "strokes" in props if name == "strokeWeight" else name in props or (name in CORNERS and "cornerRadius" in props)
    )


def _parsed(text: str) -> Any:
    return parse_color(text) if css.is_color(text) else css.pixels(text) if css.is_pixels(text) else None


def _is_equal(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return all(abs(one[channel] - other[channel]) < 0.004 for channel in "rgba")
    return isinstance(one, int | float) and isinstance(other, int | float) and abs(one - other) < 0.03
