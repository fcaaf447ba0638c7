"""Chooses the tools to offer, and turns a model's call into a reply that it can read."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import Any

import opencore
from opencore import (
    Attachment,
    InvalidValueError,
    NotFoundError,
    OpenCoreError,
    RefusedError,
    Result,
    Session,
    Tool,
    ToolContext,
)
from opencore.errors import show
from opencore.replies import PICTURE_TYPES, cap_text, reply_parts
from opencore_ai.providers import without_keys
from opencore_ai.tools.reading import WORKSPACE_TOOLS

_EVERYDAY_SETS = frozenset({"core", "figma"})
_EVERYDAY_TOOLS = frozenset(
    {"list_collections", "list_variables", "create_collection", "create_variable", "set_variable", "bind_variable"}
)


@dataclass(frozen=True)
class Reply:
    ok: bool
    text: str
    images: tuple[Attachment, ...] = ()
    changed: bool = False


class Toolbox:
    """Tools that stay inside one document. It lists the everyday ones, those of the named sets and third parties'."""

    def __init__(self, session: Session, toolsets: Iterable[str] = (), *, workspace_tools: bool = True) -> None:
        registry, names = session.registry, tuple(toolsets)
        # The others open and save files, which are the user's to manage.
        allowed = [tool for tool in registry.tools.values() if tool.transactional or tool.category == "history"]
        own = WORKSPACE_TOOLS if workspace_tools else ()
        self._box = opencore.Toolbox(registry, [*allowed, *own], read_only=session.workspace.read_only)
        everyday = [tool for tool in allowed if tool.name in _EVERYDAY_TOOLS or tool.toolsets & _EVERYDAY_SETS]
        added = [tool for tool in allowed if tool.listed and not registry.plugins[registry.plugin_of(tool.name)].ours]
        self._box.list_only([*own, *everyday, *(registry.toolset(*names) if names else ()), *added])
        self.tools: dict[str, Tool[..., Any]] = {tool.name: tool for tool in self._box.listed}

    def definitions(self) -> list[dict[str, Any]]:
        return [
            {"name": tool.name, "description": tool.description, "input_schema": _schema(tool)}
            for tool in self.tools.values()
        ]

    def call(self, session: Session, name: str, arguments: Any, actor: str, cancelled: Event | None = None) -> Reply:
        """Run a call. A mistake in it is a reply too, so that the model can mend it."""
        limit = session.registry.settings.limits.reply_bytes
        try:
            result = self._run(session, name, parse_arguments(arguments), actor, cancelled or Event())
        except OpenCoreError as error:
            return Reply(False, cap_text(without_keys(str(error)), limit))
        parts = reply_parts(result, limit)
        files = [each for each in parts if isinstance(each, Attachment)]
        texts = [each for each in parts if isinstance(each, str)]
        texts += [
            f"[A {each.mime_type} file cannot be shown.]" for each in files if each.mime_type not in PICTURE_TYPES
        ]
        images = tuple(each for each in files if each.mime_type in PICTURE_TYPES)
        return Reply(True, without_keys("\n\n".join(texts)), images, bool(result.change))

    def _run(self, session: Session, name: str, arguments: dict[str, Any], actor: str, cancelled: Event) -> Result:
        try:
            resolved = self._box.resolve(name, arguments)
        except NotFoundError as error:
            raise NotFoundError(f"{error} find_tools searches them all.") from None
        if isinstance(resolved, Result):
            for found in resolved.value["tools"]:
                found["input_schema"] = _schema(self._box.offered[found["name"]])
            return resolved
        tool, arguments = resolved[0], dict(resolved[1])
        for parameter in _file_parameters(tool):
            if arguments.get(parameter):
                raise RefusedError(
                    f"Leave out {parameter}: here {tool.name} works on the open document, and on no file."
                )
        if tool in WORKSPACE_TOOLS:
            ctx = ToolContext(session.workspace, actor, cancelled=cancelled)
            return ctx.result(ctx.run(tool, ctx.admit(tool, arguments)))
        return session.call(tool.name, arguments, actor=actor, cancelled=cancelled)


def parse_arguments(arguments: Any) -> dict[str, Any]:
    if isinstance(arguments, str) and arguments.strip():
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError) as error:
            raise InvalidValueError(f"The arguments are not valid JSON: {error}. Send the whole call again.") from None
    elif arguments is None or isinstance(arguments, str):
        return {}
    if not isinstance(arguments, dict):
        raise InvalidValueError(f"The arguments must be a JSON object, not {show(arguments)}.")
    return arguments


def _file_parameters(tool: Tool[..., Any]) -> list[str]:
    """The inputs that name another document, or a file to write in place of a reply."""
    schema = tool.input_schema
    may_write = tool.writes_files and "path" not in schema.get("required", ())
    names = (tool.document_parameter, *(("path", "overwrite") if may_write else ()))
    return [name for name in names if name and name in schema.get("properties", {})]


def _schema(tool: Tool[..., Any]) -> dict[str, Any]:
    schema, hidden = dict(tool.input_schema), _file_parameters(tool)
    schema["properties"] = {name: each for name, each in schema.get("properties", {}).items() if name not in hidden}
    if "required" in schema:
        schema["required"] = [name for name in schema["required"] if name not in hidden]
    return schema
