"""The `languageModelTools` contribution of a VS Code extension."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from opencore import Registry, Tool, Toolbox

_FIGMA_TOOLS = {
    "use_figma": ("udUseFigma", "Run design script"),
    "get_metadata": ("udMetadata", "Outline design"),
    "get_screenshot": ("udScreenshot", "Screenshot design"),
    "get_design_context": ("udDesignContext", "Get design as code"),
    "get_variable_defs": ("udVariables", "List design variables"),
    "search_design_system": ("udSearchDesignSystem", "Search design system"),
}
"""The name after `#` in a prompt, and the name that people see."""
_MOST_TOOLS = 128
"""VS Code sends no more in one chat request."""
_GOTCHAS = "In use_figma scripts: colours are 0 to 1, load fonts before editing text, clone paints, return ids."
"""Chat agents load no skill. The description of `use_figma` says this itself."""


def searchable(registry: Registry) -> Toolbox:
    """What `find_tools` and `call_tool` reach. The editor itself opens, saves and undoes."""
    toolbox = Toolbox(registry, [tool for tool in registry.tools.values() if tool.transactional])
    toolbox.list_only(tool for tool in toolbox.offered.values() if tool.name in _FIGMA_TOOLS)
    return toolbox


def manifest(registry: Registry, tools: Iterable[str] = (), toolsets: Iterable[str] = ()) -> dict[str, Any]:
    """Figma's six tools, and any others by name or by tool set, as far as a chat request has room."""
    search, tools = searchable(registry), tuple(tools)
    searching = {tool.name: tool for tool in (search.find_tools, search.call_tool)}
    installed = [name for name in _FIGMA_TOOLS if name in registry.tools]
    chosen = [searching.get(name) or registry.tool(name) for name in (*installed, *tools)]
    chosen += [tool for name in toolsets for tool in registry.toolset(name)]
    chosen = list(dict.fromkeys(chosen or registry.toolset("figma")))
    if len(chosen) > _MOST_TOOLS:
        others = [tool for tool in chosen if tool.name not in searching]
        others.sort(key=lambda tool: tool.transactional and not tool.listed and tool.name not in tools)
        chosen = [*others[: _MOST_TOOLS - len(searching)], *searching.values()]
    return {"languageModelTools": [_entry(tool) for tool in chosen]}


def display_name(tool: Tool[..., Any]) -> str:
    return _FIGMA_TOOLS[tool.name][1] if tool.name in _FIGMA_TOOLS else tool.name.replace("_", " ").capitalize()


def _entry(tool: Tool[..., Any]) -> dict[str, Any]:
    known = tool.name in _FIGMA_TOOLS
    description = " ".join(tool.description.split())
    return {
        "name": tool.name,
        "toolReferenceName": _FIGMA_TOOLS[tool.name][0] if known else "ud" + tool.name.title().replace("_", ""),
        "displayName": display_name(tool),
        "userDescription": re.split(r"(?<=\.) ", description, maxsplit=1)[0],
        "modelDescription": f"{description} {_GOTCHAS}" if known and not tool.mutates else description,
        "canBeReferencedInPrompt": True,
        "icon": "$(edit)" if tool.mutates else "$(eye)",
        "tags": ["opencore", "design"],
        "when": "config.ud.ai.enabled",
        "inputSchema": tool.input_schema,
    }
