"""The studio's pages inside an editor. They share the tools' sessions, so a `.fig` has one history for both."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from opencore import Session, Workspace
from opencore.document import Document
from opencore.protocols.chat import CHAT, ModelHost

JSON = dict[str, Any]


class Pages:
    """Messages between a page and its studio, and between the chat and the editor's models, pass through unread."""

    def __init__(self, workspace: Workspace, emit: Callable[[JSON], None]) -> None:
        self._workspace, self._emit = workspace, emit
        self._studios: dict[Path, Any] = {}
        self._views: dict[int, Any] = {}
        self._options: JSON = {}
        self._models: ModelHost | None = None

    def open(self, file: str) -> JSON:
        """Check that a file can be shown, and say where the page's script and style sheet are."""
        assets = self._studio_class().assets
        path = self._path(file)
        if path.is_file() and not path.stat().st_size:  # An editor's New File makes an empty one.
            self._workspace.write(path, Document())
        return {"file": str(self._session(file).path), "assets": str(assets)}

    def connect(self, view: int, file: str) -> None:
        path = self._path(file)
        if path not in self._studios:
            self._studios[path] = self._studio_class()(
                self._session(file),
                on_step=lambda step: self._emit({"event": "step", "file": str(path), "step": step}),
                **self._options,
            )
        self.disconnect(view)
        self._views[view] = self._studios[path].connect(
            lambda message: self._emit({"event": "page", "view": view, "message": message})
        )

    def page(self, view: int, message: Any) -> None:
        if connected := self._views.get(view):  # A page may still speak while it closes.
            connected.receive(message)

    def disconnect(self, view: int) -> None:
        if connected := self._views.pop(view, None):
            connected.close()

    def configure(self, chat: bool, backend: str) -> None:
        self._options = {"chat": chat, "backend": backend}
        for studio in self._studios.values():
            studio.configure(**self._options)

    def model(self, message: JSON) -> None:
        if self._models is None:
            chat = self._workspace.registry.service(CHAT)
            self._models = chat.attach_host(lambda sent: self._emit({"event": "model", "message": sent}))
        self._models.receive(message)

    def release(self, file: str) -> bool:
        """Let go of a file's studio, unless that would lose a running turn or a proposal."""
        path = self._path(file)
        if studio := self._studios.get(path):
            if studio.busy and path.exists():
                return False
            self._studios.pop(path).close()
        return True

    def shown(self) -> list[Session]:
        """The documents that an editor has open."""
        return [session for path, session in list(self._workspace.sessions.items()) if path in self._studios]

    def close(self) -> None:
        if self._models:
            self._models.close()
        while self._studios:
            self._studios.popitem()[1].close()

    def _path(self, file: str) -> Path:
        return (self._workspace.root / file).resolve()

    def _session(self, file: str) -> Session:
        return self._workspace.open(file, make_current=False)

    def _studio_class(self) -> Any:
        return self._workspace.registry.require("adapters", "studio").load()
