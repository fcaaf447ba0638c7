"""Carries out the page's edits in the order in which they were made, each as one call and one step.

Every edit has a ticket. The next edit can be aimed at whatever that one leaves selected, before the page knows what
that is. And an edit can be shown on the canvas first, under its ticket, while it is being dragged or saved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import RLock

from opencore import FigmaAPI, Result, Session, ToolError
from opencore.protocols import TEXT
from opencore_studio import wording
from opencore_studio.canvas.carets import carets
from opencore_studio.canvas.mirror import Mirror
from opencore_studio.edits import EDITS, carry_out
from opencore_studio.view import JSON

_KEPT_TICKETS = 1000


class Editing:
    def __init__(
        self,
        session: Session,
        actor: str | None,
        mirror: Mirror,
        committing: Callable[[], AbstractContextManager[list[Result]]],
        redraw: Callable[[], None],
    ) -> None:
        """`committing` surrounds each write, and takes the new steps. `redraw` shows the mirror's trials anew."""
        self._session, self._actor, self._mirror = session, actor, mirror
        self._committing, self._redraw = committing, redraw
        self._selections: dict[str, list[str]] = {}
        """What each finished edit left selected, by ticket."""
        self._lock = RLock()

    @property
    def offered(self) -> list[str]:
        return [name for name, edit in EDITS.items() if not edit.needs or edit.needs in self._session.registry.tools]

    def edit(
        self, name: str, ids: list[str], arguments: JSON | None = None, ticket: str = "", after: str | None = None
    ) -> JSON:
        """With `after`, the layers are those that the edit with that ticket left selected."""
        ids = self._selections.get(after, []) if after else ids
        with self._committing() as steps, self._in_plain_words():
            selection: list[str] = []
            try:
                call = {"edit": name, "ids": ids, "arguments": arguments}
                steps.append(result := self._session.call("studio_edit", call, actor=self._actor))
                selection = result.value["ids"]
            finally:
                self._finish(ticket, selection)
        with self._mirror.read() as figma:
            return {"ids": selection, "warnings": [wording.plain(each, figma) for each in result.warnings]}

    def show(self, name: str, ids: list[str], arguments: JSON, ticket: str, with_carets: bool = False) -> JSON | None:
        """Show an edit without making it. One that would be refused shows nothing: making it says why."""
        shown: JSON = {}

        def trial(figma: FigmaAPI) -> None:
            selection = carry_out(figma, name, ids, arguments).selection
            if with_carets and (nodes := [figma.node(ids[0])] if selection is None else selection):
                shown.update(carets(nodes[0]))

        with self._lock:
            if ticket in self._selections or self._session.workspace.read_only:
                return None
            self._mirror.trials[ticket] = trial
        self._redraw()
        return dict(shown) or None

    def fetch_fonts(self, id: str) -> None:
        """For a text that is about to be typed in. Another program's file is drawn without its fonts until then."""
        with self._mirror.read() as figma:
            segments = figma.node(id, ["TEXT"]).get_styled_text_segments(["fontName"])
        fonts = {(each["fontName"]["family"], each["fontName"]["style"]) for each in segments}
        engine = self._session.registry.service(TEXT).within(self._session.workspace.root, fetch=True)
        if missing := [font for font in fonts if not engine.available(*font)]:
            for font in missing:
                engine.request(*font)
            with self._session.read(actor=self._actor):  # A read looks for new fonts, for the mirror too.
                pass
            self._redraw()

    def withdraw(self, ticket: str) -> None:
        self._finish(ticket, [])
        self._redraw()

    def withdraw_all(self) -> None:
        """For when a page has gone, perhaps in the middle of a drag."""
        for ticket in list(self._mirror.trials):
            self._mirror.trials.pop(ticket, None)

    def undo(self) -> list[str]:
        """Gives the layers that are back, as does `redo`."""
        with self._committing(), self._in_plain_words():
            return list(self._session.undo(actor=self._actor).change.created)

    def redo(self) -> list[str]:
        with self._committing(), self._in_plain_words():
            return list(self._session.redo(actor=self._actor).change.created)

    def _finish(self, ticket: str, selection: list[str]) -> None:
        with self._lock:
            self._mirror.trials.pop(ticket, None)
            self._selections[ticket] = selection
            if len(self._selections) > _KEPT_TICKETS:
                del self._selections[next(iter(self._selections))]

    @contextmanager
    def _in_plain_words(self) -> Iterator[None]:
        try:
            yield
        except ToolError as error:
            with self._mirror.read() as figma:
                raise type(error)(wording.plain(str(error), figma)) from error.__cause__
