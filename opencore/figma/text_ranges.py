"""Styles of a text and of its ranges. The `getRange…` and `setRange…` members derive from the declarations."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from opencore.document import (
    BINDABLE,
    PROPERTIES,
    STYLE_TYPES,
    Props,
    kinds,
    value_of,
)
from opencore.document.node_types import TEXT
from opencore.document.variables import STYLED, styled_props
from opencore.errors import InvalidValueError, ToolError, show
from opencore.figma.base import Handle, checked, reads, writes
from opencore.figma.members import member
from opencore.figma.styled_text import StyledText
from opencore.figma.text_runs import RANGE_FIELDS, RANGED, STYLE_KEYS, code_point, units
from opencore.figma.values import MIXED, freeze
from opencore.figma.write_rules import checked_value

if TYPE_CHECKING:
    from opencore.figma.variables import Variable

_BY_PARAGRAPH = frozenset(
    {"listOptions", "indentation", "listSpacing", "paragraphIndent", "paragraphSpacing", "textWrapStyle"}
)
_field = kinds.choice(*RANGE_FIELDS)
_segment_fields = kinds.list_of(
    kinds.choice(*RANGED, "fontWeight", "fontStyle", "boundVariables", "textStyleOverrides")
)


def _one(values: Sequence[Any]) -> Any:
    return freeze(values[0]) if all(value == values[0] for value in values) else MIXED


class TextRanges(Handle):
    __slots__ = ()

    # Derived at the end of this file. The commonest are named here for type checkers.
    set_range_fills: Callable[[int, int, list[Props]], None]
    set_range_font_name: Callable[[int, int, Props], None]
    set_range_font_size: Callable[[int, int, float], None]

    @property
    def _styled(self) -> StyledText:
        return StyledText(self)

    # Reading

    def _span(self, where: str, start: int, end: int) -> tuple[int, int]:
        """A range in UTF-16 units, checked, as code points."""
        text = self._styled.text()
        start, end = checked(where, kinds.integer(0), start), checked(where, kinds.integer(0), end)
        if end > units(text):
            raise InvalidValueError(
                f"in {where}: Range outside of available characters: the end is {end}, "
                f"and the text's length is {units(text)}."
            )
        if end <= start:
            raise InvalidValueError(f"in {where}: Empty range selected. The end must be greater than the start.")
        return code_point(text, start), code_point(text, end, up=True)

    def _in_range(self, where: str, name: str, start: int, end: int) -> list[Any]:
        return [self._styled.field_of(piece, name) for piece in self._styled.pieces(*self._span(where, start, end))]

    @reads(*RANGED, types=TEXT)
    def _read_throughout(self, name: str) -> Any:
        return _one(self._styled.throughout(name))

    @member(TEXT)
    def get_range_font_weight(self, start: int, end: int) -> Any:
        return _one(self._in_range("getRangeFontWeight", "fontWeight", start, end))

    @member(TEXT)
    def get_range_all_font_names(self, start: int, end: int) -> list[Props]:
        empty = start == end == 0  # Scripts ask this of every text before they load fonts.
        fonts = (
            self._styled.throughout("fontName")[:1]
            if empty
            else self._in_range("getRangeAllFontNames", "fontName", start, end)
        )
        return list({repr(sorted(font.items())): freeze(font) for font in fonts}.values())

    @member(TEXT)
    def get_range_bound_variable(self, start: int, end: int, field: str) -> Any:
        where = "getRangeBoundVariable"
        field = checked(where, _field, field)
        return _one([bound.get(field) for bound in self._in_range(where, "boundVariables", start, end)])

    @member(TEXT)
    def get_styled_text_segments(
        self, fields: Sequence[str], start: int | None = None, end: int | None = None
    ) -> list[Props]:
        """The longest stretches in which all of `fields` stay the same."""
        where, text = "getStyledTextSegments", self._styled.text()
        names = checked(where, _segment_fields, fields)
        is_whole = start is None and end is None
        span = (0, len(text)) if is_whole else self._span(where, start or 0, units(text) if end is None else end)
        pieces = self._styled.pieces(*span)
        segments: list[Props] = []
        at, previous = units(text[: pieces[0].start]) if pieces else 0, None
        for piece in pieces:
            style = {name: freeze(self._styled.field_of(piece, name)) for name in names}
            if style != previous:
                segments.append({"characters": "", "start": at, "end": at, **style})
            characters, previous = text[piece.start : piece.end], style
            at += units(characters)
            segments[-1] |= {"characters": segments[-1]["characters"] + characters, "end": at}
        return segments

    # Writing

    @writes(*RANGED, *STYLED["textStyleId"], types=TEXT)
    def _write_throughout(self, name: str, value: Any) -> None:
        self._styled.restyle(self._change(f"set_{name}", name, value))

    def _write_range(self, where: str, name: str, start: int, end: int, value: Any) -> None:
        span = self._span(where, start, end)
        if value is MIXED:
            raise InvalidValueError(f"in {where}: figma.mixed cannot be assigned. Give one value.")
        value = checked(where, partial(checked_value, self.figma, name), value)
        change = self._change(where, name, value)
        if name == "listOptions" and (
            value["type"] == "NONE" or not any(self._in_range(where, "indentation", start, end))
        ):
            change["indentation"] = int(value["type"] != "NONE")
        self._styled.restyle(change, self._paragraphs(*span) if name in _BY_PARAGRAPH else span)

    @member(TEXT)
    def set_range_bound_variable(self, start: int, end: int, field: str, variable: Variable | str | None) -> None:
        where = "setRangeBoundVariable"
        span, field = self._span(where, start, end), checked(where, _field, field)
        span, name = self._paragraphs(*span) if field in _BY_PARAGRAPH else span, RANGE_FIELDS[field]
        if variable is None:
            for piece in self._styled.pieces(*span):
                if field in (bound := self._styled.bound(piece.own)):
                    others = {each: id for each, id in bound.items() if each != field and RANGE_FIELDS[each] == name}
                    self._styled.restyle({name: value_of(piece.shown, name), "bindings": others}, piece[:2])
            return
        found = self.figma.variables.variable(variable)
        found.require_type(BINDABLE[field], field)
        self._styled.restyle({"bindings": {field: found.id}}, span)

    @member(TEXT, js="setTextStyleIdAsync")
    def set_text_style_id(self, id: str) -> None:
        self._write(PROPERTIES["textStyleId"], id)

    def _paragraphs(self, start: int, end: int) -> tuple[int, int]:
        text = self._styled.text()
        return text.rfind("\n", 0, start) + 1, text.find("\n", end - 1) + 1 or len(text)

    def _change(self, where: str, name: str, value: Any) -> Props:
        """The properties that one write stands for."""
        if name in STYLE_KEYS and value:
            style = self.figma.style(value).record
            if style.type != STYLE_TYPES[name]:
                raise ToolError(f"in {where}: {show(value)} is a {style.type}, and this needs a {STYLE_TYPES[name]}.")
            return styled_props(name, style) | {name: style.id}
        if name != "fontName":
            return {name: value}
        engine = self.document.services.text
        engine.request(value["family"], value["style"], value.get("variationSettings"))
        if engine.available(value["family"], value["style"]):
            face = engine.face(value["family"], value["style"])
            value = value | {"family": face.family, "style": face.style}
        return {name: value}


def _add_range_members(name: str) -> None:
    suffix = name[0].upper() + name[1:]
    snake_suffix = re.sub("([A-Z])", r"_\1", suffix).lower()

    def getter(self: TextRanges, start: int, end: int) -> Any:
        return _one(self._in_range(f"getRange{suffix}", name, start, end))

    def setter(self: TextRanges, start: int, end: int, value: Any) -> None:
        self._write_range(f"setRange{suffix}", name, start, end, value)

    functions: dict[str, Callable[..., Any]] = {"get": getter, "set": setter}
    for verb, function in functions.items():
        function.__name__ = function.__qualname__ = f"{verb}_range{snake_suffix}"
        setattr(TextRanges, function.__name__, member(TEXT, also_async=verb == "set" and name in STYLE_KEYS)(function))


for _name in RANGED:
    _add_range_members(_name)
