"""Chooses the tools to offer, and turns a model's call into a reply that it can read."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import Any

from opencore import (
    Attachment,
    InvalidValueError,
    LimitError,
    NotFoundError,
    OpenCoreError,
    RefusedError,
    Result,
    Session,
    Tool,
    ToolContext,
)
from opencore.errors import show, suggest
from opencore.replies import PICTURE_TYPES, cap_text, reply_parts
from opencore_ai.providers import without_keys
from opencore_ai.tools.reading import WORKSPACE_TOOLS

MOST_TOOLS = 128
"""Providers refuse a request with more."""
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
    """Tools that stay inside one document: the everyday ones, third parties', and those of the named sets."""

    def __init__(self, session: Session, toolsets: Iterable[str] = (), *, workspace_tools: bool = True) -> None:
        registry, names = session.registry, tuple(toolsets)
        asked = {tool.name for tool in registry.toolset(*names)} if names else set()
        read_only, own = session.workspace.read_only, WORKSPACE_TOOLS if workspace_tools else ()
        # Tools without a transaction work on files and history, which are the user's to manage.
        allowed = [tool for tool in registry.tools.values() if tool.needs_document and not (tool.mutates and read_only)]
        offered = [tool for tool in allowed if tool.name in asked | _EVERYDAY_TOOLS or tool.toolsets & _EVERYDAY_SETS]
        # Whoever installs a third party's tool expects the chat to have it, as far as a request has room.
        added = [
            tool for tool in allowed if tool not in offered and not registry.plugins[registry.plugin_of(tool.name)].ours
        ]
        offered += added[: max(0, MOST_TOOLS - len(offered) - len(own))]
        self.tools: dict[str, Tool[..., Any]] = {tool.name: tool for tool in (*offered, *own)}
        self._callable = {tool.name: tool for tool in allowed} | self.tools
        """A prompt may name a tool that is not offered. A script could call it, so the model may too."""
        if len(self.tools) > MOST_TOOLS:
            raise LimitError(
                f"Those tool sets come to {len(self.tools)} tools, and providers take {MOST_TOOLS}. Name fewer sets."
            )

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
        if name not in self._callable:
            raise NotFoundError(f"There is no tool {show(name)} here.{suggest(name, self.tools)}")
        tool = self._callable[name]
        for parameter in _file_parameters(tool):
            if arguments.get(parameter):
                raise RefusedError(f"Leave out {parameter}: here {name} works on the open document, and on no file.")
        if tool in WORKSPACE_TOOLS:
            ctx = ToolContext(session.workspace, actor, cancelled=cancelled)
            return ctx.result(ctx.run(tool, ctx.admit(tool, arguments)))
        return session.call(name, arguments, actor=actor, cancelled=cancelled)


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


def _file_parameters(tool: Tool[..., Any]) -> set[str]:
    """The inputs that name another document, or a file for an export to write."""
    names = {tool.document_parameter, "path" if tool.category == "export" else None}
    return {name for name in tool.input_schema.get("properties", {}) if name in names}


def _schema(tool: Tool[..., Any]) -> dict[str, Any]:
    schema, hidden = dict(tool.input_schema), _file_parameters(tool)
    schema["properties"] = {name: each for name, each in schema.get("properties", {}).items() if name not in hidden}
    if "required" in schema:
        schema["required"] = [name for name in schema["required"] if name not in hidden]
    return schema
