"""Reads and writes the styled ranges of one text, at a cost that follows the range and not the whole."""

from __future__ import annotations

import sys
from typing import Any

from opencore.document import PROPERTIES, Props, Resolver, font_weight, parse_style, standing_text, value_of
from opencore.figma import text_runs
from opencore.figma.base import Handle
from opencore.figma.text_runs import RANGED, STYLE_KEYS, Excerpt, Piece, cut

_RUN_KEYS = frozenset({*RANGED, "start", "end"})


class StyledText:
    """Offsets are code points."""

    def __init__(self, node: Handle) -> None:
        self._node = node

    def base(self) -> Props:
        """The values in effect outside any range. Unlike `values`, it resolves no run."""
        record = self._node.record
        if record.values is not None or "textRuns" not in record.props:
            return self._node.values
        props = {name: value for name, value in record.props.items() if name != "textRuns"}
        return Resolver(self._node.document.records, record).props(props)

    def text(self) -> str:
        return str(value_of(self.base(), "characters"))

    def excerpt(self, start: int = 0, end: int = sys.maxsize) -> Excerpt:
        record, base = self._node.record, self.base()
        # Runs last only while a variable gives the very text that is stored with them.
        runs = value_of(record.props, "textRuns") if base.get("characters") == record.props.get("characters") else []
        return text_runs.excerpt(runs, base, Resolver(self._node.document.records, record), start, end)

    def pieces(self, start: int = 0, end: int = sys.maxsize) -> list[Piece]:
        return list(cut(self.excerpt(start, end).pieces, start, end))

    def bound(self, own: Props) -> dict[str, str]:
        return text_runs.bindings_of(self._node.document.records, self._node.document.authored(self._node.record), own)

    def field_of(self, piece: Piece, name: str) -> Any:
        if name in ("fontWeight", "fontStyle"):
            font = value_of(piece.shown, "fontName")
            if name == "fontWeight":
                return font_weight(font)
            return "ITALIC" if parse_style(font["style"])[1] else "REGULAR"
        if name == "boundVariables":
            return {field: {"type": "VARIABLE_ALIAS", "id": id} for field, id in self.bound(piece.own).items()}
        if name == "textStyleOverrides":
            return []  # A change of one of a style's values detaches it, so none is ever overridden.
        return value_of(piece.shown, name)

    def throughout(self, name: str) -> list[Any]:
        return [self.field_of(piece, name) for piece in self.pieces() or [Piece(0, 0, {}, self._node.values)]]

    def range_aliases(self) -> dict[str, list[Props]]:
        """For `boundVariables`: the variables that some range uses, by field."""
        found: dict[str, dict[str, Props]] = {}
        for bound in self.throughout("boundVariables"):
            for field, alias in bound.items():
                found.setdefault(field, {})[alias["id"]] = alias
        return {field: list(aliases.values()) for field, aliases in found.items()}

    def restyle(self, change: Props, span: tuple[int, int] | None = None) -> None:
        """Write checked properties to a range, or to the node and all its ranges."""
        base = self.base()
        length = len(value_of(base, "characters"))
        start, end = span or (0, length)
        if span is None and not any(map(self._node.record.props.get, ("textRuns", *STYLE_KEYS))):
            self._node.store(change)
        else:
            before, pieces, after = self.excerpt(start, end)
            inside = [text_runs.restyled(piece, change, self.bound(piece.own)) for piece in cut(pieces, start, end)]
            if (start, end) == (0, length):
                self._node.store(text_runs.keeping_look(change, base, self.bound({})))
            self.store_runs(Excerpt(before, [*cut(pieces, 0, start), *inside, *cut(pieces, end, length)], after))
        if any(PROPERTIES[name].invalidates for name in change):
            self.warn_of_stand_ins(start, end)

    def store_runs(self, excerpt: Excerpt) -> None:
        authored = self._node.record.props
        runs = [*excerpt.before, *text_runs.runs_of(excerpt.pieces, authored), *excerpt.after]
        variable = value_of(authored, "bindings").get("characters")
        if runs and (variable or "characters" in value_of(authored, "propertyReferences")):
            binding = {"bindings": {"characters": variable}} if variable else {}
            self._node.store({"characters": self.text(), "textRuns": runs} | binding)
        elif runs != value_of(authored, "textRuns"):
            self._node.store({"textRuns": runs})

    def warn_of_stand_ins(self, start: int = 0, end: int = sys.maxsize) -> None:
        """Layout warns of missing fonts and glyphs, and has them fetched, but it never measures a fixed text."""
        base = self.base()
        if value_of(base, "textAutoResize") not in ("NONE", "TRUNCATE"):
            return
        if "storedText" in base and standing_text(self._node.values):
            return
        text = value_of(base, "characters")
        runs = [
            piece.shown | {"start": piece.start - start, "end": piece.end - start} for piece in self.pieces(start, end)
        ]
        runs = [{name: value for name, value in run.items() if name in _RUN_KEYS} for run in runs]
        part = base | {"characters": text[start:end], "textRuns": runs if "textRuns" in self._node.record.props else []}
        for warning in self._node.document.services.text.measure(part, None).warnings:
            self._node.document.warn(warning)
