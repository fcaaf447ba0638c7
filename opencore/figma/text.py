"""Text members: the characters, and what follows from the fonts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from opencore.document import PROPERTIES, Props, kinds, value_of
from opencore.document.node_types import TEXT
from opencore.errors import InvalidValueError
from opencore.figma import text_runs
from opencore.figma.base import checked, writes
from opencore.figma.component_properties import sync_property
from opencore.figma.members import member
from opencore.figma.text_ranges import TextRanges
from opencore.figma.text_runs import Excerpt, Piece, code_point, cut, units
from opencore.geometry import apply, from_rows
from opencore.layout import hugs
from opencore.settings import check_size

if TYPE_CHECKING:
    from opencore.figma.node import Node

_ANCHORS = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}


class Text(TextRanges):
    __slots__ = ()

    @property
    @member(TEXT)
    def font_weight(self) -> Any:
        return self._read_throughout("fontWeight")

    @property
    @member(TEXT)
    def has_missing_font(self) -> bool:
        return not all(
            self.document.services.text.available(font["family"], font["style"])
            for font in self._styled.throughout("fontName")
        )

    @writes("characters", types=TEXT)
    def _write_characters(self, name: str, text: str) -> None:
        """The new text takes the style of the old one's first character."""
        first = self._styled.pieces(0, 1) if self.values.get("textRuns") else []
        style = text_runs.keeping_look(first[0].own, self.values, self._styled.bound({})) if first else {}
        if not sync_property(self, "characters", text):
            self.store({**style, "characters": text, **self._name_for(text)})
        elif first:
            self.store({**style, "textRuns": []})
        self._styled.warn_of_stand_ins()

    @writes("name", types=TEXT)
    def _write_name(self, name: str, value: str) -> None:
        follows = self.value("autoRename") and self.record.outer is None
        self.store({name: value, "autoRename": False} if follows else {name: value})

    @writes("autoRename", types=TEXT)
    def _write_auto_rename(self, name: str, value: bool) -> None:
        self.store({name: value})
        self.store(self._name_for(self.value("characters")))

    @member(TEXT)
    def insert_characters(self, start: int, characters: str, use_style: str | None = None) -> None:
        """The new characters look like the one `BEFORE` them, or `AFTER`."""
        where, text = "insertCharacters", self._styled.text()
        if (start := checked(where, kinds.integer(0), start)) > units(text):
            raise InvalidValueError(f"in {where}: the start is {start}, beyond the text's length of {units(text)}.")
        characters, at = checked(where, kinds.string, characters), code_point(text, start)
        after = checked(where, kinds.choice("BEFORE", "AFTER"), use_style or "BEFORE") == "AFTER"
        self._splice(at, at, characters, min(at, len(text) - 1) if after else max(0, at - 1))

    @member(TEXT)
    def delete_characters(self, start: int, end: int) -> None:
        self._splice(*self._span("deleteCharacters", start, end), "", 0)

    def _splice(self, start: int, end: int, inserted: str, like: int) -> None:
        old = self._styled.text()
        text, stop = old[:start] + inserted + old[end:], start + len(inserted)
        if not text:
            self._write_characters("characters", text)
            return
        before, pieces, after = self._styled.excerpt(max(0, start - 1), end + 1)
        new = [Piece(start, stop, *model[2:]) for model in cut(pieces, like, like + 1) if inserted]
        after = [run | {"start": run["start"] + stop - end, "end": run["end"] + stop - end} for run in after]
        pieces = [*cut(pieces, 0, start), *new, *cut(pieces, end, len(old), stop - end)]
        self._store_text(text, Excerpt(before, pieces, after))
        self._styled.warn_of_stand_ins(start, stop)

    def replace_text(self, text: str) -> None:
        """Change the words as an editor would.

        Unlike with `characters`, words that stay keep their style, and text that sizes itself grows away from the
        side that it is aligned to.
        """
        if self.kind not in TEXT:
            raise self.missing("characters", writing=True)
        text, old, node = PROPERTIES["characters"].check(text), self._styled.text(), cast("Node", self)
        check_size("The text", len(text), self.document.limits, "text_characters")
        anchor = self._anchor()
        held = anchor and _point_of(node, anchor)
        if text and old and self.values.get("textRuns"):
            from opencore.figma.text_rewording import carry_styles

            self._store_text(text, Excerpt([], carry_styles(old, text, self._styled.pieces()), []))
            self._styled.warn_of_stand_ins()
        else:
            node.characters = text
        if anchor and held and (moved := _point_of(node, anchor)) != held:
            node.x, node.y = node.x + held[0] - moved[0], node.y + held[1] - moved[1]

    def _anchor(self) -> tuple[float, float] | None:
        """The point of the box, in fractions, that must stay in place. None where layout sees to that."""
        if self.record.source is not None or cast("Node", self).in_flow:
            return None
        across, down = hugs("TEXT", self.values)
        anchor = (
            across * _ANCHORS.get(self.value("textAlignHorizontal"), 0),
            down * _ANCHORS.get(self.value("textAlignVertical"), 0),
        )
        return anchor if any(anchor) else None

    def _store_text(self, text: str, excerpt: Excerpt) -> None:
        if not sync_property(self, "characters", text):
            self.store({"characters": text, **self._name_for(text)})
        self._styled.store_runs(excerpt)

    def _name_for(self, text: str) -> Props:
        """A layer inside an instance keeps the name that it has in the component."""
        follows = value_of(self.record.props, "autoRename") and self.record.outer is None
        return {"name": " ".join(text.split()) or "Text"} if follows else {}


def _point_of(node: Node, fractions: tuple[float, float]) -> tuple[float, float]:
    return apply(from_rows(node.relative_transform), node.width * fractions[0], node.height * fractions[1])
