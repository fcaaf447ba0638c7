"""Tool definitions and the skill, as an MCP server."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from opencore import Attachment, Tool, Workspace, __version__
from opencore.errors import show
from opencore.protocols import SKILL
from opencore.replies import PICTURE_TYPES, error_text, reply_parts
from opencore_mcp.calls import Calls

_Request = ServerRequestContext[Any]
_UNNAMED_CLIENT = "MCP client"
_LONGEST_ACTOR = 100


def build_server(workspace: Workspace, tools: Sequence[Tool[..., Any]]) -> Server[Any]:
    calls = Calls(workspace, tools)
    limit = workspace.registry.settings.limits.reply_bytes

    async def list_tools(request: _Request, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listing(tool) for tool in calls.offered])

    async def call_tool(request: _Request, params: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            result = await calls.run(params.name, params.arguments or {}, _actor(request))
            return types.CallToolResult(content=[_content(part) for part in reply_parts(result, limit)])
        except Exception as error:
            return types.CallToolResult(content=[_content(error_text(error, limit))], is_error=True)

    skill = workspace.registry.service(SKILL) if "skill" in workspace.registry.services else None
    return Server(
        "opencore",
        version=__version__,
        title="OpenCore",
        instructions=_instructions(workspace, calls, skill),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        **(_skill_handlers(skill) if skill else {}),
    )


def _listing(tool: Tool[..., Any]) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=not tool.mutates, destructive_hint=tool.destructive)
    return types.Tool(name=tool.name, description=tool.description, input_schema=tool.input_schema, annotations=hints)


def _actor(request: _Request) -> str:
    client = request.session.client_params
    name = " ".join(client.client_info.name.split()) if client else ""
    return name[:_LONGEST_ACTOR] or _UNNAMED_CLIENT


def _content(part: str | Attachment) -> types.ContentBlock:
    if isinstance(part, str):
        return types.TextContent(type="text", text=part)
    data = b64encode(part.data).decode()
    if part.mime_type in PICTURE_TYPES:
        return types.ImageContent(type="image", data=data, mime_type=part.mime_type)
    uri = f"opencore://attachment/{quote(part.name or 'file', errors='replace')}"
    file = types.BlobResourceContents(uri=uri, mime_type=part.mime_type, blob=data)
    return types.EmbeddedResource(type="resource", resource=file)


def _instructions(workspace: Workspace, calls: Calls, skill: Any) -> str:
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


def _skill_uri(skill: Any) -> str:
    return f"skill://{skill.name}/SKILL.md"


def _skill_handlers(skill: Any) -> dict[str, Any]:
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
