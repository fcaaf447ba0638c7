"""`opencore lm serve`: requests and replies as JSON, one to a line."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event, Lock, Thread
from typing import Any, BinaryIO

from pydantic import BaseModel, ConfigDict, ValidationError

from opencore import InvalidValueError, NotFoundError, OpenCoreError, ToolError, Workspace, __version__
from opencore.errors import show, suggest
from opencore.protocols import SKILL
from opencore.replies import error_text
from opencore.serving import idle_check_seconds
from opencore.settings import check_size
from opencore_lm.host import Host
from opencore_lm.manifest import manifest
from opencore_lm.pages import Pages

PROTOCOL = 1

_Id = int | str
_LEADING_ID = re.compile(rb'\s*\{\s*"id"\s*:\s*([1-9]\d{0,15}|0|"[\w -]{0,100}")\s*,')
"""A line that is too long is not parsed, but its sender still waits for an answer."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Request(_Strict):
    id: _Id | None = None
    method: str
    params: dict[str, Any] = {}


class _Manifest(_Strict):
    tools: list[str] = []
    toolsets: list[str] = []


class _Call(_Strict):
    tool: str
    input: dict[str, Any] = {}
    file: str | None = None
    tools: list[str] | None = None


class _Prepare(_Call):
    folder: str | None = None


class _Invoke(_Call):
    actor: str | None = None


class _Cancel(_Strict):
    id: _Id


class _File(_Strict):
    file: str


class _Travel(_File):
    step: int | str | None = None
    actor: str | None = None


class _SaveAs(_File):
    to: str


class _View(_Strict):
    view: int


class _Open(_File):
    read_only: bool = False


class _Connect(_View, _Open):
    pass


class _Page(_View):
    message: Any


class _Configure(_Strict):
    chat: bool
    backend: str


class _Model(_Strict):
    message: dict[str, Any]


_AT_ONCE = frozenset({"manifest", "skill", "prepare", "cancel", "page", "model"})
"""The others touch documents, so they run one at a time and in order."""


class LineServer:
    def __init__(self, workspace: Workspace, output: BinaryIO) -> None:
        self._workspace, self._registry = workspace, workspace.registry
        self._output = output
        self._writing = Lock()
        self._pending: dict[_Id, Event] = {}
        host = Host(workspace)
        self._pages = pages = Pages(workspace, self._send)
        self._methods: dict[str, tuple[type[_Strict], Callable[..., Any]]] = {
            "manifest": (_Manifest, lambda **chosen: manifest(self._registry, **chosen)),
            "skill": (_Strict, self._skill),
            "prepare": (_Prepare, host.prepare),
            "invoke": (_Invoke, host.invoke),
            "cancel": (_Cancel, self._cancel),
            "undo": (_Travel, host.undo),
            "redo": (_Travel, host.redo),
            "upcoming": (_File, host.upcoming),
            "new": (_File, host.new),
            "save_as": (_SaveAs, host.save_as),
            "close": (_File, pages.release),
            "open": (_Open, pages.open),
            "connect": (_Connect, pages.connect),
            "page": (_Page, pages.page),
            "disconnect": (_View, pages.disconnect),
            "configure": (_Configure, pages.configure),
            "model": (_Model, pages.model),
        }

    def serve(self, lines: Iterable[bytes]) -> None:
        """Answer until the input ends, and then finish what is queued."""
        about = {"protocol": PROTOCOL, "version": __version__, "python": sys.executable}
        self._send({"event": "ready", **about, "enabled": self._registry.settings.ai.enabled})
        with closing(self._pages), ThreadPoolExecutor(1) as queue:
            ended = Event()
            closer = Thread(target=self._close_idle_files, args=(queue, ended), name="idle files", daemon=True)
            closer.start()
            try:
                for line in filter(bytes.strip, lines):
                    self._receive(line, queue)
            finally:
                ended.set()
                closer.join()

    def _close_idle_files(self, queue: ThreadPoolExecutor, ended: Event) -> None:
        while not ended.wait(idle_check_seconds(self._registry.settings.limits)):
            queue.submit(self._pages.close_idle)

    def _receive(self, line: bytes, queue: ThreadPoolExecutor) -> None:
        id = json.loads(leading[1]) if (leading := _LEADING_ID.match(line)) else None
        try:
            check_size("The request", len(line), self._registry.settings.limits, "request_bytes")
            message = _decode(line)
            id = message.get("id")
            request = _checked(_Request, message)
            if request["method"] not in self._methods:
                hint = suggest(request["method"], self._methods) or f" There are: {', '.join(self._methods)}."
                raise NotFoundError(f"There is no method {show(request['method'])}.{hint}")
            shape, method = self._methods[request["method"]]
            params = _checked(shape, request["params"])
            if request["method"] in _AT_ONCE:
                self._send({"id": id, "result": method(**params)})
                return
            if request["id"] is None or request["id"] in self._pending:
                raise InvalidValueError(f"{request['method']} needs an id that no running request has.")
            cancelled = self._pending[request["id"]] = Event()
            extra = {"cancelled": cancelled} if shape is _Invoke else {}
            queue.submit(self._run_in_turn, request["id"], method, params | extra)
        except Exception as error:
            self._send({"id": id, "error": self._failure(error)})

    def _run_in_turn(self, id: _Id, method: Callable[..., Any], params: dict[str, Any]) -> None:
        cancelled = self._pending[id]
        try:
            if cancelled.is_set():
                raise ToolError("The call was cancelled, and changed nothing.")
            reply = {"result": method(**params)}
        except Exception as error:
            reply = {"error": self._failure(error) | ({"type": "Cancelled"} if cancelled.is_set() else {})}
        del self._pending[id]
        self._send({"id": id} | reply)

    def _cancel(self, id: _Id) -> bool:
        if cancelled := self._pending.get(id):
            cancelled.set()
        return cancelled is not None

    def _skill(self) -> dict[str, str]:
        skill = self._registry.service(SKILL)
        return {"name": skill.name, "description": skill.description, "text": skill.text}

    def _failure(self, error: Exception) -> dict[str, str]:
        kind = type(error).__name__ if isinstance(error, OpenCoreError) else "InternalError"
        return {"type": kind, "message": error_text(error, self._registry.settings.limits.reply_bytes)}

    def _send(self, message: dict[str, Any]) -> None:
        line = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        with self._writing:
            self._output.write(line)
            self._output.flush()


def _decode(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InvalidValueError(f"The line is not JSON: {error}. Send one object to a line.") from None
    if not isinstance(message, dict):
        raise InvalidValueError('A request is an object: {"id": 1, "method": "manifest"}.')
    return message


def _checked(shape: type[_Strict], given: dict[str, Any]) -> dict[str, Any]:
    try:
        return dict(shape.model_validate(given))
    except ValidationError as error:
        faults = (f'"{".".join(map(str, each["loc"]))}": {each["msg"]}.' for each in error.errors()[:5])
        raise InvalidValueError(f"Invalid request: {' '.join(faults)}") from None
