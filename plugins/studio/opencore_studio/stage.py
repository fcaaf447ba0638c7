"""What is on show: the document or a proposal's preview, with the page and the selection."""

from __future__ import annotations

from threading import RLock
from typing import Annotated, Any, Literal

from pydantic import Field

from opencore import Draft, FigmaAPI, Node, Session
from opencore.document.node_types import SCENE
from opencore_studio.canvas.damage import Damage
from opencore_studio.canvas.mirror import Contents, Mirror
from opencore_studio.canvas.outlines import outline, page_facts
from opencore_studio.canvas.tiles import Tiles
from opencore_studio.conflicts import described
from opencore_studio.focus import Focus
from opencore_studio.panels import properties
from opencore_studio.view import JSON

Side = Literal["before", "after"]


class Stage:
    """Only `catch_up` touches the session. All else reads the mirror, so it answers while a writer is busy."""

    def __init__(self, session: Session, actor: str | None) -> None:
        self._session, self._actor = session, actor
        self.mirror = Mirror(session)
        self.tiles = Tiles(self.mirror, session.registry)
        self.side: Side = "after"
        self._lock = RLock()
        with session.read(actor=actor) as figma:
            self.focus = self._stored = Focus.stored(figma)
        self._unsaved = False
        self._seen: tuple[Any, ...] = ()
        self._live = Contents.of(session)
        self._facts: JSON = {}
        self._beneath: Mirror | None = None
        """The live document, while a proposal is pending."""

    def select(self, page: str, ids: list[str]) -> None:
        with self._lock:
            self.focus, self._unsaved = Focus(page, tuple(ids)), True

    def go_to(self, ids: list[str]) -> None:
        """Turn to the page of these layers, unless some are on this one."""
        with self.mirror.read() as figma:
            pages = [node.page.id for node in map(figma.get_node_by_id, ids) if node and node.page]
        if pages and self.focus.page not in pages:
            self.select(pages[0], [])

    def catch_up(self, draft: Draft | None) -> Damage | None:
        """Take in what any writer has done, and return what must be drawn again; or None if nothing has happened."""
        with self._lock:
            unsaved, self._unsaved = self._unsaved and self.focus, False
        if unsaved:
            self._stored = unsaved.store(self._session, self._actor) or self._stored
        seen = (self._session.revision(), draft and draft.revision(), self.side)
        if seen == self._seen:
            return None
        self._follow_focus()
        live = Contents.of(self._session)
        proposed, preview = live, None
        if draft:
            document, change, conflicts = draft.preview()
            proposed = Contents(document.rows(), document.blobs)
            listed = [described(each, draft.choices.get(each.key)) for each in conflicts]
            preview = {"side": seen[2], "revision": f"{seen[0].partition('/')[0]} {seen[1]}", "conflicts": listed}
            preview = preview if change or conflicts else None
            beneath = self._beneath or Mirror(self._session)
            beneath.show(live)
        self._beneath = beneath if draft else None
        steps = self._session.history()
        damage = self.tiles.show(proposed if seen[2] == "after" else live)
        self._seen, self._live = seen, live
        self._facts = {
            "preview": preview,
            "canUndo": any(not step.undone for step in steps),
            "canRedo": any(step.undone for step in steps),
            "lastStep": next((step.to_json() for step in reversed(steps) if not step.undone), None),
        }
        return damage

    def _follow_focus(self) -> None:
        """Go along when another writer selects something or turns the page."""
        with self._session.read(actor=self._actor) as figma:
            stored = Focus.stored(figma)
        with self._lock:
            if stored != self._stored and not self._unsaved:
                self.focus = stored
            self._stored = stored

    def hidden_words(self, id: str) -> str | None:
        """The file's words for a text that shows a proposal's. Typing must start from these, since it goes there."""
        if not (beneath := self._beneath) or self.side == "before" or self.mirror.shows_trials:
            return None
        with self.mirror.read() as shown, beneath.read() as live:
            node, own = shown.get_node_by_id(id), live.get_node_by_id(id)
            if not node or not own or own.kind != "TEXT":
                return None
            return own.value("characters") if own.value("characters") != node.value("characters") else None

    def state(self) -> JSON:
        with self.mirror.read() as figma:
            page, nodes = self.focus.find(figma)
            return (
                self._facts
                | self._subject(figma, page, nodes)
                | {
                    "version": self.mirror.version,
                    "pages": [each.summary() for each in figma.root.children],
                    "page": page.summary() | page_facts(page),
                }
            )

    def subject(self, ids: Annotated[list[str], Field(min_length=1)]) -> JSON | None:
        """What `state` would say of these layers, or this page, if selected. None if one is gone."""
        with self.mirror.read() as figma:
            nodes = [node for node in map(figma.get_node_by_id, ids) if node]
            if len(nodes) < len(ids) or not (page := nodes[0].page):
                return None
            return self._subject(figma, page, [each for each in nodes if each.kind in SCENE]) | {"page": page.summary()}

    def _subject(self, figma: FigmaAPI, page: Node, nodes: list[Node]) -> JSON:
        subjects = nodes or [page]
        facts = properties.describe(figma, subjects)
        if facts["values"].get("characters") is not None:
            hidden = {self.hidden_words(each.id) for each in subjects}
            if hidden != {None}:
                facts["values"]["characters"] = hidden.pop() if len(hidden) == 1 else None
        return {
            "selection": [outline(each) for each in nodes],
            "properties": facts,
            "onlyProposed": any(_owner(each.id) not in self._live.rows for each in subjects),
        }


def _owner(id: str) -> str:
    """The stored record that a layer is, or lies in: `I1:2;3:4` is inside the instance `1:2`."""
    return id.removeprefix("I").partition(";")[0]
