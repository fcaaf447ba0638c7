"""The tools of Figma's MCP server, on local files."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import hookimpl

if TYPE_CHECKING:
    from opencore import Tool


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_figma_tools import account, assets, metadata, screenshot, script, search, variable_defs

    return tools_in(script, metadata, screenshot, variable_defs, search, account, assets)
