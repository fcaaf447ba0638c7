"""The MCP adapter: every installed tool, over stdio or streamable HTTP."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from opencore import Adapter, Command, hookimpl

if TYPE_CHECKING:
    import click
    from mcp.server import Server

    from opencore import Tool, Workspace

__all__ = ["create_server"]


def create_server(workspace: Workspace | None = None, *, tools: Iterable[Tool[..., Any]] | None = None) -> Server[Any]:
    """An SDK server that offers `tools` on `workspace`. The defaults are every tool, and the working folder.

    By default it lists the everyday tools, and `find_tools` gives the others.
    """
    from opencore import Toolbox, Workspace
    from opencore_mcp.server import build_server

    workspace = workspace or Workspace()
    return build_server(workspace, Toolbox(workspace.registry, tools, read_only=workspace.read_only))


def _command() -> click.Command:
    from opencore_mcp.command import mcp

    return mcp


@hookimpl
def opencore_adapters() -> list[Adapter]:
    return [Adapter("mcp", "A Model Context Protocol server", lambda: create_server)]


@hookimpl
def opencore_commands() -> list[Command]:
    return [Command("mcp", "Serve the tools to an MCP client.", _command)]
