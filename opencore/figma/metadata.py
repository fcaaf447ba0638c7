"""Node members for hand-off and prototyping, and older spellings that scripts still use."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from opencore.document import PROPERTIES, Props, interactions, kinds
from opencore.document.node_types import BLENDED, FRAMES, PAGE, PAINTED, SCENE
from opencore.document.reactions import reaction
from opencore.figma.base import Handle, checked, reads, writes
from opencore.figma.members import member
from opencore.figma.protocols import CSS

if TYPE_CHECKING:
    from opencore.figma.node import Node

_LONGEST_USUAL_TIMEOUT = 60


class Metadata(Handle):
    __slots__ = ()

    @reads("backgrounds", types=FRAMES)
    def _read_backgrounds(self, name: str) -> list[Props]:
        fills: list[Props] = self.value("fills")
        return fills

    @writes("backgrounds", types=FRAMES)
    def _write_backgrounds(self, name: str, value: list[Props]) -> None:
        self.assign("fills", value)

    @property
    @member(FRAMES)
    def background_style_id(self) -> str:
        return str(self.value("fillStyleId"))

    @background_style_id.setter
    @member(FRAMES)
    def background_style_id(self, value: str) -> None:
        self.assign("fillStyleId", value)

    @member(PAINTED, js="setFillsAsync")
    def set_fills(self, fills: list[Props]) -> None:
        self.assign("fills", fills)

    @member(PAINTED, js="setStrokesAsync")
    def set_strokes(self, strokes: list[Props]) -> None:
        self.assign("strokes", strokes)

    @writes("reactions")
    def _write_reactions(self, name: str, value: list[Props]) -> None:
        reactions = checked("set_reactions", kinds.list_of(reaction), value)
        for each in interactions({name: reactions}):
            if (seconds := each["trigger"].get("timeout", 0)) > _LONGEST_USUAL_TIMEOUT:
                self.document.warn(f"A trigger's timeout is in seconds, so {self.id} waits for {seconds:g} s.")
        self.store({name: reactions})

    @member(BLENDED, js="setReactionsAsync")
    def set_reactions(self, reactions: list[Props]) -> None:
        self.assign("reactions", reactions)

    @member()
    def get_relaunch_data(self) -> dict[str, str]:
        return dict(self.value("relaunchData"))

    @member()
    def set_relaunch_data(self, data: dict[str, str]) -> None:
        self.store({"relaunchData": PROPERTIES["relaunchData"].check(data)})

    @member(js="getCSSAsync")
    def get_css(self) -> dict[str, str]:
        """The node's CSS declarations, from the `css` service."""
        return dict(self.document.services.get(CSS).declarations(cast("Node", self))) if self.kind in SCENE else {}

    @property
    @member(PAGE)
    def prototype_start_node(self) -> Node | None:
        points = self.value("flowStartingPoints")
        return self.figma.get_node_by_id(points[0]["nodeId"]) if points else None

    @property
    @member(PAGE)
    def is_page_divider(self) -> bool:
        name = self.value("name")
        return not self.record.children and bool(name) and not name.strip("*–—- ")

    @property
    @member(SCENE)
    def placeholder(self) -> bool:
        """Marks work in progress. It is part of the view, and never of the picture."""
        return self.id in self.document.view.get("placeholders", ())

    @placeholder.setter
    @member(SCENE)
    def placeholder(self, value: bool) -> None:
        view = self.document.view
        others = [id for id in view.get("placeholders", ()) if id != self.id]
        self.document.view = view | {
            "placeholders": others + [self.id] * checked("set_placeholder", kinds.boolean, value)
        }
