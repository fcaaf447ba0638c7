"""Tool definitions and the skill, as an MCP server."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote

import anyio
import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from opencore import Attachment, Tool, Toolbox, Workspace, __version__
from opencore.errors import show
from opencore.protocols import SKILL, Skill
from opencore.replies import PICTURE_TYPES, byte_length, compact_json, error_text, reply_parts
from opencore.settings import check_size
from opencore_mcp.calls import Calls
from opencore_mcp.progress import ProgressRelay

_Request = ServerRequestContext[Any]
_UNNAMED_CLIENT = "MCP client"
_LONGEST_ACTOR = 100


def build_server(workspace: Workspace, toolbox: Toolbox) -> Server[Any]:
    calls = Calls(workspace, toolbox)
    limits = workspace.registry.settings.limits

    async def list_tools(request: _Request, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listing(tool, workspace.read_only) for tool in toolbox.listed])

    async def answer(
        request: _Request, params: types.CallToolRequestParams, progress: ProgressRelay
    ) -> types.CallToolResult:
        try:
            arguments = params.arguments or {}
            check_size("The call", byte_length(compact_json(arguments)), limits, "request_bytes")
            result = await calls.run(
                params.name, arguments, client_id=_client_id(request), actor=_actor(request), progress=progress.report
            )
            parts = await anyio.to_thread.run_sync(reply_parts, result, limits.reply_bytes)  # It may shrink pictures.
            return types.CallToolResult(content=[_content(part) for part in parts])
        except Exception as error:
            return types.CallToolResult(content=[_content(error_text(error, limits.reply_bytes))], is_error=True)

    async def call_tool(request: _Request, params: types.CallToolRequestParams) -> types.CallToolResult:
        progress = ProgressRelay(request.session.report_progress)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(progress.run)
            reply = await answer(request, params, progress)
            tasks.cancel_scope.cancel()
        await progress.flush()
        return reply

    @asynccontextmanager
    async def lifespan(server: Server[Any]) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(calls.close_idle_files)
            yield
            tasks.cancel_scope.cancel()

    skill = workspace.registry.service(SKILL) if "skill" in workspace.registry.services else None
    return Server(
        "opencore",
        version=__version__,
        title="OpenCore",
        instructions=_instructions(workspace, calls, skill),
        lifespan=lifespan,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        **(_skill_handlers(skill) if skill else {}),
    )


def _listing(tool: Tool[..., Any], read_only: bool) -> types.Tool:
    """A read-only server lets no tool write a file."""
    may_overwrite = tool.writes_files and "overwrite" in tool.input_schema.get("properties", {})
    hints = types.ToolAnnotations(
        read_only_hint=read_only or not (tool.mutates or tool.writes_files or tool.destructive),
        destructive_hint=not read_only and (tool.destructive or may_overwrite),
        open_world_hint=False,
    )
    return types.Tool(name=tool.name, description=tool.description, input_schema=tool.input_schema, annotations=hints)


def _actor(request: _Request) -> str:
    """The name in the URL, as `?client=NAME`, or else the client's own."""
    client = request.session.client_params
    name = request.request.query_params.get("client") if request.request else None
    name = name or (client.client_info.name if client else "")
    return " ".join(name.split())[:_LONGEST_ACTOR] or _UNNAMED_CLIENT


def _client_id(request: _Request) -> Hashable:
    """Two windows of one program have one name. Where the protocol has sessions, those tell them apart."""
    return _actor(request), request.request.headers.get("mcp-session-id") if request.request else None


def _content(part: str | Attachment) -> types.ContentBlock:
    if isinstance(part, str):
        return types.TextContent(type="text", text=part)
    data = b64encode(part.data).decode()
    if part.mime_type in PICTURE_TYPES:
        return types.ImageContent(type="image", data=data, mime_type=part.mime_type)
    uri = f"opencore://attachment/{quote(part.name or 'file', errors='replace')}"
    file = types.BlobResourceContents(uri=uri, mime_type=part.mime_type, blob=data)
    return types.EmbeddedResource(type="resource", resource=file)


def _instructions(workspace: Workspace, calls: Calls, skill: Skill | None) -> str:
    sentences = [f"OpenCore reads and edits Figma-compatible design files. Paths are relative to {workspace.root}."]
    if not workspace.has_current:
        sentences.append(calls.how_to_open())
    elif path := workspace.current.path:
        sentences.append(f"{path.name} is open.")
    if workspace.read_only:
        sentences.append("This server is read-only.")
    else:
        sentences.append("Each call is one undo step, saved at once; a call that fails changes nothing.")
    if skill:
        sentences.append(f"Before designing, read the resource {_skill_uri(skill)}.")
    return " ".join(sentences)


def _skill_uri(skill: Skill) -> str:
    return f"skill://{skill.name}/SKILL.md"


def _skill_handlers(skill: Skill) -> dict[str, Any]:
    uri = _skill_uri(skill)

    async def list_prompts(request: _Request, params: object) -> types.ListPromptsResult:
        task = types.PromptArgument(name="task", description="What to design or change", required=False)
        prompt = types.Prompt(name=skill.name, description=skill.description, arguments=[task])
        return types.ListPromptsResult(prompts=[prompt])

    async def get_prompt(request: _Request, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        if params.name != skill.name:
            raise MCPError(types.INVALID_PARAMS, f"There is no prompt {show(params.name)}. There is {skill.name}.")
        texts = filter(None, (skill.text, (params.arguments or {}).get("task")))
        messages = [types.PromptMessage(role="user", content=_content(text)) for text in texts]
        return types.GetPromptResult(description=skill.description, messages=messages)

    async def list_resources(request: _Request, params: object) -> types.ListResourcesResult:
        resource = types.Resource(uri=uri, name=skill.name, description=skill.description, mime_type="text/markdown")
        return types.ListResourcesResult(resources=[resource])

    async def list_templates(request: _Request, params: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def read_resource(request: _Request, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        if params.uri != uri:
            message = f"There is no resource {show(params.uri)}. There is {uri}."
            raise MCPError(types.INVALID_PARAMS, message, {"uri": params.uri})
        contents = types.TextResourceContents(uri=uri, mime_type="text/markdown", text=skill.text)
        return types.ReadResourceResult(contents=[contents])

    return {
        "on_list_prompts": list_prompts,
        "on_get_prompt": get_prompt,
        "on_list_resources": list_resources,
        "on_list_resource_templates": list_templates,
        "on_read_resource": read_resource,
    }
