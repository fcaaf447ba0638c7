"""Styles of a text and of its ranges. The `getRange…` and `setRange…` members derive from the declarations."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from opencore.document import (
    BINDABLE,
    PROPERTIES,
    STYLE_TYPES,
    Props,
    Resolver,
    kinds,
    parse_style,
    standing_text,
    value_of,
)
from opencore.document.node_types import TEXT
from opencore.document.variables import styled_props
from opencore.errors import InvalidValueError, ToolError, show
from opencore.figma import text_runs
from opencore.figma.base import Handle, checked, reads, writes
from opencore.figma.members import member
from opencore.figma.text_runs import RANGE_FIELDS, RANGED, STYLE_KEYS, Excerpt, Piece, code_point, cut, units
from opencore.figma.values import MIXED, freeze

if TYPE_CHECKING:
    from opencore.figma.variables import Variable

_BY_PARAGRAPH = frozenset({"listOptions", "indentation", "listSpacing", "paragraphIndent", "paragraphSpacing"})
_RUN_KEYS = frozenset({*RANGED, "start", "end"})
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

    # Reading

    def _base(self) -> Props:
        """The values in effect outside any range. Unlike `values`, it resolves no run."""
        record = self.record
        if record.values is not None or "textRuns" not in record.props:
            return self.values
        props = {name: value for name, value in record.props.items() if name != "textRuns"}
        return Resolver(self.document.records, record).props(props)

    def _text(self) -> str:
        return str(value_of(self._base(), "characters"))

    def _excerpt(self, start: int = 0, end: int = sys.maxsize) -> Excerpt:
        record, base = self.record, self._base()
        # Runs last only while a variable gives the very text that is stored with them.
        runs = value_of(record.props, "textRuns") if base.get("characters") == record.props.get("characters") else []
        return text_runs.excerpt(runs, base, Resolver(self.document.records, record), start, end)

    def _pieces(self, start: int = 0, end: int = sys.maxsize) -> list[Piece]:
        return list(cut(self._excerpt(start, end).pieces, start, end))

    def _bound(self, own: Props) -> dict[str, str]:
        return text_runs.bindings_of(self.document.records, self.document.authored(self.record), own)

    def _field_of(self, piece: Piece, name: str) -> Any:
        if name in ("fontWeight", "fontStyle"):
            weight, italic = parse_style(value_of(piece.shown, "fontName")["style"])
            return weight if name == "fontWeight" else "ITALIC" if italic else "REGULAR"
        if name == "boundVariables":
            return {field: {"type": "VARIABLE_ALIAS", "id": id} for field, id in self._bound(piece.own).items()}
        if name == "textStyleOverrides":
            return []  # A change of one of a style's values detaches it, so none is ever overridden.
        return value_of(piece.shown, name)

    def _span(self, where: str, start: int, end: int) -> tuple[int, int]:
        """A range in UTF-16 units, checked, as code points."""
        text = self._text()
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
        return [self._field_of(piece, name) for piece in self._pieces(*self._span(where, start, end))]

    def _throughout(self, name: str) -> list[Any]:
        return [self._field_of(piece, name) for piece in self._pieces() or [Piece(0, 0, {}, self.values)]]

    @reads(*RANGED, types=TEXT)
    def _read_throughout(self, name: str) -> Any:
        return _one(self._throughout(name))

    def _range_aliases(self) -> dict[str, list[Props]]:
        """For `boundVariables`: the variables that some range uses, by field."""
        found: dict[str, dict[str, Props]] = {}
        for bound in self._throughout("boundVariables"):
            for field, alias in bound.items():
                found.setdefault(field, {})[alias["id"]] = alias
        return {field: list(aliases.values()) for field, aliases in found.items()}

    @member(TEXT)
    def get_range_font_weight(self, start: int, end: int) -> Any:
        return _one(self._in_range("getRangeFontWeight", "fontWeight", start, end))

    @member(TEXT)
    def get_range_all_font_names(self, start: int, end: int) -> list[Props]:
        empty = start == end == 0  # Scripts ask this of every text before they load fonts.
        fonts = (
            self._throughout("fontName")[:1]
            if empty
            else self._in_range("getRangeAllFontNames", "fontName", start, end)
        )
        return list({(font["family"], font["style"]): freeze(font) for font in fonts}.values())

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
        where, text = "getStyledTextSegments", self._text()
        names = checked(where, _segment_fields, fields)
        is_whole = start is None and end is None
        span = (0, len(text)) if is_whole else self._span(where, start or 0, units(text) if end is None else end)
        pieces = self._pieces(*span)
        segments: list[Props] = []
        at, previous = units(text[: pieces[0].start]) if pieces else 0, None
        for piece in pieces:
            style = {name: freeze(self._field_of(piece, name)) for name in names}
            if style != previous:
                segments.append({"characters": "", "start": at, "end": at, **style})
            characters, previous = text[piece.start : piece.end], style
            at += units(characters)
            segments[-1] |= {"characters": segments[-1]["characters"] + characters, "end": at}
        return segments

    # Writing

    @writes(*RANGED, "leadingTrim", types=TEXT)
    def _write_throughout(self, name: str, value: Any) -> None:
        self._restyle(self._change(f"set_{name}", name, value))

    def _write_range(self, where: str, name: str, start: int, end: int, value: Any) -> None:
        span = self._span(where, start, end)
        if value is MIXED:
            raise InvalidValueError(f"in {where}: figma.mixed cannot be assigned. Give one value.")
        value = checked(where, PROPERTIES[name].kind, value)
        if name == "fills":
            self._check_references(name, value)
        change = self._change(where, name, value)
        if name == "listOptions" and (
            value["type"] == "NONE" or not any(self._in_range(where, "indentation", start, end))
        ):
            change["indentation"] = int(value["type"] != "NONE")
        self._restyle(change, self._paragraphs(*span) if name in _BY_PARAGRAPH else span)

    @member(TEXT)
    def set_range_bound_variable(self, start: int, end: int, field: str, variable: Variable | str | None) -> None:
        where = "setRangeBoundVariable"
        span, field = self._span(where, start, end), checked(where, _field, field)
        span, name = self._paragraphs(*span) if field in _BY_PARAGRAPH else span, RANGE_FIELDS[field]
        if variable is None:
            for piece in self._pieces(*span):
                if field in (bound := self._bound(piece.own)):
                    others = {each: id for each, id in bound.items() if each != field and RANGE_FIELDS[each] == name}
                    self._restyle({name: value_of(piece.shown, name), "bindings": others}, piece[:2])
            return
        found = self.figma.variables.variable(variable)
        found.require_type(BINDABLE[field], field)
        self._restyle({"bindings": {field: found.id}}, span)

    @member(TEXT, js="setTextStyleIdAsync")
    def set_text_style_id(self, id: str) -> None:
        self._write(PROPERTIES["textStyleId"], id)

    def _paragraphs(self, start: int, end: int) -> tuple[int, int]:
        text = self._text()
        return text.rfind("\n", 0, start) + 1, text.find("\n", end - 1) + 1 or len(text)

    def _change(self, where: str, name: str, value: Any) -> Props:
        """The properties that one write stands for."""
        if name in STYLE_KEYS and value:
            style = self.figma.style(value).record
            if style.type != STYLE_TYPES[name]:
                raise ToolError(f"in {where}: {show(value)} is a {style.type}, and this needs a {STYLE_TYPES[name]}.")
            return styled_props(name, style) | {name: style.id}
        if name == "fontName" and (engine := self.document.services.text).available(**value):
            face = engine.face(**value)
            value = {"family": face.family, "style": face.style}
        return {name: value}

    def _restyle(self, change: Props, span: tuple[int, int] | None = None) -> None:
        """Write checked properties to a range, or to the node and all its ranges."""
        base = self._base()
        length = len(value_of(base, "characters"))
        start, end = span or (0, length)
        if span is None and not any(map(self.record.props.get, ("textRuns", *STYLE_KEYS))):
            self.store(change)
        else:
            before, pieces, after = self._excerpt(start, end)
            inside = [text_runs.restyled(piece, change, self._bound(piece.own)) for piece in cut(pieces, start, end)]
            if (start, end) == (0, length):
                self.store(text_runs.keeping_look(change, base, self._bound({})))
            self._store_runs(Excerpt(before, [*cut(pieces, 0, start), *inside, *cut(pieces, end, length)], after))
        if any(PROPERTIES[name].invalidates for name in change):
            self._warn_of_stand_ins(start, end)

    def _store_runs(self, excerpt: Excerpt) -> None:
        authored = self.record.props
        runs = [*excerpt.before, *text_runs.runs_of(excerpt.pieces, authored), *excerpt.after]
        variable = value_of(authored, "bindings").get("characters")
        if runs and (variable or "characters" in value_of(authored, "propertyReferences")):
            binding = {"bindings": {"characters": variable}} if variable else {}
            self.store({"characters": self._text(), "textRuns": runs} | binding)
        elif runs != value_of(authored, "textRuns"):
            self.store({"textRuns": runs})

    def _warn_of_stand_ins(self, start: int = 0, end: int = sys.maxsize) -> None:
        """Layout warns of missing fonts and glyphs, and has them fetched, but it never measures a fixed text."""
        base = self._base()
        if value_of(base, "textAutoResize") not in ("NONE", "TRUNCATE"):
            return
        if "storedText" in base and standing_text(self.values):
            return
        text = value_of(base, "characters")
        runs = [
            piece.shown | {"start": piece.start - start, "end": piece.end - start} for piece in self._pieces(start, end)
        ]
        runs = [{name: value for name, value in run.items() if name in _RUN_KEYS} for run in runs]
        part = base | {"characters": text[start:end], "textRuns": runs if "textRuns" in self.record.props else []}
        for warning in self.document.services.text.measure(part, None).warnings:
            self.document.warn(warning)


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
