"""The studio's pages inside an editor. They share the tools' sessions, so a `.fig` has one history for both."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from opencore import Workspace
from opencore.document import Document
from opencore.protocols.chat import CHAT, ModelHost

JSON = dict[str, Any]


class Pages:
    """Messages between a page and its studio, and between the chat and the editor's models, pass through unread."""

    def __init__(self, workspace: Workspace, emit: Callable[[JSON], None]) -> None:
        self._workspace, self._emit = workspace, emit
        self._read_only = Workspace(workspace.root, registry=workspace.registry, read_only=True)
        self._studios: dict[Path, Any] = {}
        self._views: dict[int, tuple[Path, Any]] = {}
        self._closing: set[Path] = set()
        self._options: JSON = {}
        self._models: ModelHost | None = None

    def open(self, file: str, read_only: bool = False) -> JSON:
        """Check that a file can be shown, and say where the page's script and style sheet are."""
        assets = self._studio_class().assets
        path = self._path(file)
        if not read_only and path.is_file() and not path.stat().st_size:  # An editor's New File makes an empty one.
            self._workspace.write(path, Document())
        self._closing.discard(path)
        workspace = self._read_only if read_only else self._workspace
        workspace.open(path, make_current=False).revision()  # Opening alone reads nothing.
        return {"file": str(path), "assets": str(assets)}

    def connect(self, view: int, file: str, read_only: bool = False) -> None:
        path = self._path(file)
        self.disconnect(view)
        if path not in self._studios:
            self._studios[path] = self._studio_class()(
                (self._read_only if read_only else self._workspace).open(path, make_current=False),
                on_step=lambda step: self._emit({"event": "step", "file": str(path), "step": step}),
                **({"chat": False} if read_only else self._options),
            )
        connected = self._studios[path].connect(
            lambda message: self._emit({"event": "page", "view": view, "message": message})
        )
        self._views[view] = path, connected

    def page(self, view: int, message: Any) -> None:
        if known := self._views.get(view):  # A page may still speak while it closes.
            known[1].receive(message)

    def disconnect(self, view: int) -> None:
        if known := self._views.pop(view, None):
            known[1].close()
            self._finish_closing()

    def configure(self, chat: bool, backend: str) -> None:
        self._options = {"chat": chat, "backend": backend}
        for path, studio in self._studios.items():
            if path not in self._read_only.sessions:
                studio.configure(**self._options)

    def model(self, message: JSON) -> None:
        if self._models is None:
            chat = self._workspace.registry.service(CHAT)
            self._models = chat.attach_host(lambda sent: self._emit({"event": "model", "message": sent}))
        self._models.receive(message)

    def release(self, file: str) -> None:
        """Close a file, as soon as no page shows it and its chat has no turn running."""
        self._closing.add(self._path(file))
        self._finish_closing()

    def close_idle(self) -> None:
        self._finish_closing()
        self._workspace.close_idle([self._workspace.sessions.get(path) for path in self._studios])

    def close(self) -> None:
        if self._models:
            self._models.close()
        while self._studios:
            self._studios.popitem()[1].close()
        self._read_only.close()

    def _finish_closing(self) -> None:
        for path in self._closing - {path for path, _ in self._views.values()}:
            if studio := self._studios.get(path):
                if studio.busy and path.exists():
                    continue
                self._studios.pop(path).close()
            self._closing.remove(path)
            for workspace in (self._workspace, self._read_only):
                if session := workspace.sessions.get(path):
                    session.close()

    def _path(self, file: str) -> Path:
        return (self._workspace.root / file).resolve()

    def _studio_class(self) -> Any:
        return self._workspace.registry.require("adapters", "studio").load()
