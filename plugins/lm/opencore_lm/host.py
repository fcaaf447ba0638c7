"""What an editor asks for: to prepare a call, to invoke it, and to undo it. Every answer is plain JSON."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

from opencore import (
    Attachment,
    ConflictError,
    FileError,
    NotFoundError,
    OpenCoreError,
    RefusedError,
    Result,
    Session,
    Step,
    Tool,
    Toolbox,
    Workspace,
)
from opencore.document import Document
from opencore.replies import PICTURE_TYPES, byte_length, compact_json, reply_parts
from opencore.settings import check_size
from opencore_lm.advice import for_agent
from opencore_lm.confirmation import confirmation
from opencore_lm.manifest import display_name, searchable

DEFAULT_ACTOR = "Chat agent"


class Host:
    """`file` is the editor's own, so it is trusted. A path in `input` is the model's, and stays under the root."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._settings = workspace.registry.settings

    @cached_property
    def _search(self) -> Toolbox:
        return searchable(self._workspace.registry)

    def prepare(
        self,
        tool: str,
        input: Mapping[str, Any],
        file: str | None = None,
        *,
        tools: Collection[str] | None = None,
        folder: str | None = None,
    ) -> dict[str, Any]:
        """VS Code's `PreparedToolInvocation`, and the file that the call will go to. It opens nothing."""
        with self._advising(tool, input, tools):
            if isinstance(resolved := self._resolve(tool, input), Result):
                return {"invocationMessage": display_name(self._search.find_tools), "file": None}
            definition, input = resolved
            path = self._target(definition, input, file)
        name = _shown(path, self._workspace.root, folder) if path else None
        prepared: dict[str, Any] = {
            "invocationMessage": display_name(definition) + (f": {name}" if name else ""),
            "file": path and str(path),
        }
        if _asks_first(definition, input):
            prepared["confirmationMessages"] = confirmation(definition.name, input, name)
        return prepared

    def invoke(
        self,
        tool: str,
        input: Mapping[str, Any],
        file: str | None = None,
        actor: str | None = None,
        cancelled: Event | None = None,
        *,
        tools: Collection[str] | None = None,
    ) -> dict[str, Any]:
        """Run a tool, and give its parts, its file, and the step that it made."""
        with self._advising(tool, input, tools):
            if isinstance(resolved := self._resolve(tool, input), Result):
                result, path = resolved, None
            else:
                definition, input = resolved
                path = self._target(definition, input, file)
                target = self._workspace.open(path, make_current=False) if path else self._workspace
                result = target.call(definition.name, input, actor=actor or DEFAULT_ACTOR, cancelled=cancelled)
        parts = [_part(each) for each in reply_parts(result, self._settings.limits.reply_bytes)]
        return {"content": parts} | _outcome(result, path)

    def undo(self, file: str, step: int | str | None = None, actor: str | None = None) -> dict[str, Any]:
        """Revert the latest step. With `step`, an id or a number, only if it is that one."""
        session = self._session(file)
        _expect(step, session, "undo")
        return _outcome(session.undo(actor=actor, step=step), session.path)

    def redo(self, file: str, step: int | str | None = None, actor: str | None = None) -> dict[str, Any]:
        session = self._session(file)
        _expect(step, session, "redo")
        return _outcome(session.redo(actor=actor, step=step), session.path)

    def upcoming(self, file: str) -> dict[str, Any]:
        """The steps that `undo` and `redo` would act on."""
        return {action: step and step.to_json() for action, step in _upcoming(self._session(file)).items()}

    def new(self, file: str) -> None:
        if (self._workspace.root / file).exists():
            raise FileError(f"{file} already exists. Open it, or choose another name.")
        self._workspace.write(Path(file), Document(), overwrite=False)

    def save_as(self, file: str, to: str) -> dict[str, Any]:
        """Write a copy, and give what its format lost and where the file that it replaced now is."""
        saved = self._session(file).save_as(to)
        return {"warnings": list(saved.warnings), "backup": saved.backup and str(saved.backup)}

    def close(self, file: str) -> None:
        """Release a file. The next call on it opens it again."""
        if session := self._workspace.sessions.get((self._workspace.root / file).resolve()):
            session.close()

    @contextmanager
    def _advising(self, tool: str, input: Mapping[str, Any], tools: Collection[str] | None) -> Iterator[None]:
        """Keeps errors to `tools`, those that the agent has, and to names that it wrote itself."""
        try:
            yield
        except OpenCoreError as error:
            if tools is not None:
                written = re.findall(r"\w+", compact_json(input))
                missing = self._workspace.registry.tools.keys() - {tool, *tools, *written}
                search = self._search if self._search.call_tool.name in tools else None
                error.args = (for_agent(str(error), missing, search),)
            raise

    def _session(self, file: str) -> Session:
        return self._workspace.open(file, make_current=False)

    def _resolve(self, name: str, input: Mapping[str, Any]) -> tuple[Tool[..., Any], Mapping[str, Any]] | Result:
        """The tool that a call means, or the answer of `find_tools`."""
        if not self._settings.ai.enabled:
            raise RefusedError("AI is turned off: ai.enabled is false in OpenCore's settings.")
        check_size("The input", byte_length(compact_json(input)), self._settings.limits, "request_bytes")
        if name in (self._search.find_tools.name, self._search.call_tool.name):
            return self._search.resolve(name, input)
        return self._workspace.registry.tool(name), input

    def _target(self, tool: Tool[..., Any], input: Mapping[str, Any], file: str | None) -> Path | None:
        workspace = self._workspace
        tool.validate(input)  # VS Code does not, whatever its documentation says.
        named = input.get(tool.document_parameter or "")
        path = workspace.resolve(str(named)) if named else (workspace.root / file).resolve() if file else None
        if path is None and workspace.has_current:
            return workspace.current.path
        if path is None and tool.needs_document:
            way = f"Pass its path as {tool.document_parameter}, or ask" if tool.document_parameter else "Ask"
            raise NotFoundError(f"No design file is open. {way} the user to open one.")
        if path is not None and not path.is_file():
            raise NotFoundError(f"There is no file {path}. Paths are relative to {workspace.root}.")
        return path


def _shown(path: Path, root: Path, folder: str | None) -> str:
    """As the editor's explorer has it. Two files may have one name, so the name alone will not do."""
    return Path(folder or "", path.relative_to(root)).as_posix() if path.is_relative_to(root) else str(path)


def _asks_first(tool: Tool[..., Any], input: Mapping[str, Any]) -> bool:
    """Changes do, and so does writing a file. `get_design_context` only adds the assets that its code names."""
    if tool.mutates or not tool.writes_files or tool.name == "get_design_context":
        return tool.mutates
    return bool(input.get("path")) or "path" not in tool.input_schema.get("properties", {})


def _upcoming(session: Session) -> dict[str, Step | None]:
    steps = session.history()
    return {
        "undo": next((each for each in reversed(steps) if not each.undone), None),
        "redo": next((each for each in steps if each.undone), None),
    }


def _expect(step: int | str | None, session: Session, action: str) -> None:
    if step is not None and (upcoming := _upcoming(session)[action]) and step not in (upcoming.id, upcoming.number):
        raise ConflictError(
            f"Cannot {action} that step: step {upcoming.number}, by {upcoming.actor}, is next. "
            f"To {action} that one, use the design's own {action.capitalize()} button or `opencore {action}`."
        )


def _outcome(result: Result, path: Path | None) -> dict[str, Any]:
    return {
        "file": path and str(path),
        "step": result.step and result.step.to_json(),
        "warnings": list(result.warnings),
    }


def _part(part: str | Attachment) -> dict[str, str]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    kind = "image" if part.mime_type in PICTURE_TYPES else "file"
    return {"type": kind, "mimeType": part.mime_type, "data": b64encode(part.data).decode()}
