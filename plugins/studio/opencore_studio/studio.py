"""The studio of one document: watches it, keeps every open page up to date, and routes their requests."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, RLock, Thread
from typing import ClassVar
from weakref import WeakSet

from opencore import Result, Session
from opencore.replies import error_text
from opencore_studio.assistant import Assistant
from opencore_studio.canvas.carets import carets
from opencore_studio.canvas.queries import Queries
from opencore_studio.editing import Editing
from opencore_studio.panels.assets import Assets
from opencore_studio.panels.handoff import Handoff, features
from opencore_studio.panels.history import History
from opencore_studio.stage import Side, Stage
from opencore_studio.view import JSON, Post, Route, View, methods, routes

_WATCH_SECONDS = 0.15
_LONGEST_PROBLEM = 1000
_BASE64_PAYLOAD = 0.74
"""The part of a message that a file can be."""


class Studio:
    assets: ClassVar[Path] = Path(__file__).with_name("page")

    def __init__(
        self,
        session: Session,
        *,
        actor: str | None = None,
        on_step: Callable[[JSON], None] | None = None,
        chat: bool = True,
        backend: str | None = None,
        model: str | None = None,
        base_url: str | None = None,
    ) -> None:
        self._session, self._on_step = session, on_step
        self._stage = Stage(session, actor)
        options = {"chat": chat, "backend": backend, "model": model, "base_url": base_url}
        self._assistant = Assistant(session, self._broadcast, self._on_chat_event, options)
        self._models = self._assistant.models()
        self._editing = Editing(session, actor, self._stage.mirror, self._committing, self._redraw)
        self._handoff = Handoff(session, actor)
        self._routes = self._make_routes()
        self._views: list[View] = []
        self._unfinished: WeakSet[View] = WeakSet()
        """The open views, and closed ones whose queued requests keep them alive."""
        self._problem = ""
        self._proposal: JSON | None = None
        self._refreshing, self._publishing = RLock(), RLock()
        self._wake, self._closed = Event(), Event()
        self._watcher = Thread(target=self._watch, name="studio watcher", daemon=True)
        self._watcher.start()

    @property
    def busy(self) -> bool:
        """Whether a turn is running, which closing would cancel."""
        return self._assistant.running

    @property
    def prototype(self) -> str:
        """The HTML of the prototype that a page last asked to play."""
        return self._handoff.played

    def connect(self, post: Post) -> View:
        view = View(post, self._routes, self._disconnect)
        self._views.append(view)
        self._unfinished.add(view)
        return view

    def configure(self, *, chat: bool | None = None, backend: str | None = None, model: str | None = None) -> None:
        given = {"chat": chat, "backend": backend, "model": model}
        self._assistant.configure({name: value for name, value in given.items() if value is not None})
        self._wake.set()

    def close(self) -> None:
        for view in list(self._unfinished):
            view.close()
            view.wait()
        self._assistant.close()
        self._closed.set()
        self._wake.set()
        self._watcher.join()

    def _make_routes(self) -> dict[str, Route]:
        stage, assistant, editing = self._stage, self._assistant, self._editing
        assets, handoff = methods(Assets(stage.mirror)), methods(self._handoff)
        return routes(
            draw={"tile": stage.tiles.draw},
            browse={"thumbnail": assets.pop("thumbnail"), "fetch_fonts": editing.fetch_fonts},
            inspect={name: handoff.pop(name) for name in ("code", "findings", "notes")},
            look=methods(Queries(stage.mirror))
            | assets
            | {"carets": self._carets}
            | {"subject": stage.subject, "select": self._select, "show": editing.show, "withdraw": editing.withdraw},
            edit={name: getattr(editing, name) for name in ("edit", "undo", "redo")}
            | handoff  # What is copied or exported has every edit that was made before.
            | {"hello": self._hello, "compare": self._compare},
            report={"history": History(self._session).steps, "pictures": assistant.pictures},
            chat=assistant.requests,
            stop={"cancel": assistant.cancel},
        )

    def _disconnect(self, view: View) -> None:
        if view in self._views:
            self._views.remove(view)
            self._editing.withdraw_all()

    def _broadcast(self, message: JSON) -> None:
        for view in list(self._views):
            view.post(message)

    # Requests of its own

    def _hello(self) -> None:
        self._refresh()
        self._redraw()
        self._assistant.replay()

    def _select(self, page: str, ids: list[str]) -> None:
        self._stage.select(page, ids)
        self._publish()

    def _carets(self, id: str) -> JSON:
        if self._stage.hidden_words(id) is not None:
            self._compare("before")
        with self._stage.mirror.read() as figma:
            return carets(figma.node(id, ["TEXT"]))

    def _compare(self, side: Side) -> None:
        self._stage.side = side
        self._refresh()

    # Keeping up

    @contextmanager
    def _committing(self) -> Iterator[list[Result]]:
        """Holds the watcher off, which would else show an edit twice: as made, and still as a trial."""
        results: list[Result] = []
        with self._refreshing:
            try:
                yield results
            finally:
                for result in results:
                    if result.step and self._on_step:
                        self._on_step(result.step.to_json())
                self._refresh()
                if self._stage.mirror.shows_trials:
                    self._redraw()

    def _redraw(self) -> None:
        if damage := self._stage.tiles.show():
            self._broadcast({"type": "damage", "pages": damage})
        self._publish()

    def _on_chat_event(self, event: JSON) -> None:
        if event["type"] == "start":
            self._stage.side = "after"
        if event["type"] == "accepted" and event["step"] and self._on_step:
            self._on_step(event["step"])
        if event["type"] != "text":
            self._wake.set()

    def _watch(self) -> None:
        while not self._closed.is_set():
            self._wake.wait(_WATCH_SECONDS)
            self._wake.clear()
            try:
                if self._views:
                    self._refresh()
                    if self._stage.mirror.shows_trials and not self._stage.mirror.trials:  # Their page has gone.
                        self._redraw()
            except Exception:  # A host's `post` has failed, say. The other pages must stay live.
                logging.getLogger("opencore").exception("The studio could not update its pages")

    def _refresh(self) -> None:
        """A file that is unreadable, as during a checkout, is reported, and the last good picture stays."""
        with self._refreshing:
            before, damage = (self._problem, self._models, self._proposal), None
            try:
                self._assistant.follow()
                proposal = self._assistant.proposal
                damage = self._stage.catch_up(self._assistant.draft)
                if proposal and proposal is not self._proposal:
                    self._stage.go_to(proposal["nodes"])
                self._problem, self._models, self._proposal = "", self._assistant.models(), proposal
            except Exception as error:
                if not self._problem.endswith(str(error)):
                    self._problem = error_text(error, _LONGEST_PROBLEM)
            if damage:
                self._broadcast({"type": "damage", "pages": damage})
            if damage is not None or before != (self._problem, self._models, self._proposal):
                self._publish()

    def _publish(self) -> None:
        session = self._session
        with self._publishing:
            state = self._stage.state() | {
                "file": session.path.name if session.path else "Untitled",
                "readOnly": session.workspace.read_only,
                "edits": self._editing.offered,
                "features": features(session),
                "largestUpload": session.registry.settings.limits.request_bytes * _BASE64_PAYLOAD,
                "formats": list(session.registry.renderers),
                "models": self._models,
                "problem": self._problem,
            }
            self._broadcast({"type": "state", "state": state})
