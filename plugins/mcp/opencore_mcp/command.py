"""`opencore mcp`."""

from __future__ import annotations

import os
import shlex
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencore import Limits, Registry
from opencore_mcp import clients, create_server

if TYPE_CHECKING:
    from mcp.server import Server

_DEFAULT_PORT = 3850


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that clients may use. Default: FILE's folder, or the working folder.",
)
@click.option("--http", is_flag=True, help="Serve streamable HTTP on loopback instead of stdio.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"For --http. Default: {_DEFAULT_PORT}; 0 takes a free one."
)
@click.option(
    "--toolset", "toolsets", multiple=True, metavar="NAME", help="Only core, figma or a category. Repeatable."
)
@click.option("--read-only", is_flag=True, help="Offer only the tools that change nothing.")
@click.option(
    "--print-config",
    "client",
    type=click.Choice(list(clients.CONFIG_FILES), case_sensitive=False),
    help="Print this client's set-up for the other options, and exit.",
)
@click.pass_obj
def mcp(
    registry: Registry,
    file: Path | None,
    root: Path | None,
    http: bool,
    port: int | None,
    toolsets: tuple[str, ...],
    read_only: bool,
    client: str | None,
) -> None:
    """Serve the tools to an MCP client. FILE is opened at the start, and created if absent."""
    if port is not None and not http:
        raise click.UsageError("--port is for --http. Add --http, or leave --port out.")
    port = _DEFAULT_PORT if port is None else port
    file, root = _locate(file, root)
    names = [name.strip() for given in toolsets for name in given.split(",")]
    with redirect_stdout(sys.stderr):  # A plugin may print as it loads.
        tools = registry.toolset(*names) if names else None
    if client:
        arguments = [*([str(file)] if file else []), "--root", str(root)]
        arguments += [word for name in names for word in ("--toolset", name)] + ["--read-only"] * read_only
        _print_config(client, arguments, port if http else None)
        return

    from opencore import Workspace
    from opencore_mcp.transports import serve_stdio

    with Workspace(root, registry=registry, read_only=read_only) as workspace, suppress(KeyboardInterrupt):
        with redirect_stdout(sys.stderr):
            if file:
                existed = file.exists()
                workspace.open(file, create=not read_only)
                if not existed:
                    click.echo(f"Created {file}", err=True)
            server = create_server(workspace, tools=tools)
        if http:
            _serve_http(server, port, registry.settings.limits)
        else:
            serve_stdio(server)


def _locate(file: Path | None, root: Path | None) -> tuple[Path | None, Path]:
    if file is None:
        return None, (root or Path()).resolve()
    if root is None:
        return file.resolve(), file.resolve().parent
    # A client starts the server in a folder of its own choice, so a name that means nothing there is the root's.
    if not file.exists() and not file.resolve().is_relative_to(root.resolve()):
        file = root / file
    return file.resolve(), root.resolve()


def _url(port: int) -> str:
    from opencore.serving import LOOPBACK

    return f"http://{LOOPBACK}:{port}/mcp"


def _print_config(client: str, arguments: list[str], port: int | None) -> None:
    if port == 0:
        raise click.UsageError("A client's set-up needs a fixed --port, not 0.")
    click.echo(f"Add this to {clients.CONFIG_FILES[client]}:", err=True)
    if port is None:
        # Clients rarely have the environment on their PATH. -P keeps their working folder's modules out.
        click.echo(clients.stdio_config(client, [sys.executable, "-P", "-m", "opencore", "mcp", *arguments]))
        return
    click.echo(clients.http_config(client, _url(port)))
    command = shlex.join(["opencore", "mcp", *arguments, "--http", "--port", str(port)])
    click.echo(
        f"Set {clients.TOKEN_VARIABLE} to one secret for the client and the server, and run: {command}", err=True
    )


def _serve_http(server: Server[Any], port: int, limits: Limits) -> None:
    from opencore.serving import LocalGuard, listen
    from opencore_mcp.transports import serve_http

    with listen(port) as listener:
        port = listener.getsockname()[1]
        token = os.environ.get(clients.TOKEN_VARIABLE, "").strip()
        guard = LocalGuard(port, token, limits) if token else LocalGuard(port, limits=limits)
        click.echo(f"URL: {_url(port)}", err=True)
        click.echo(f"Token: {f'the value of {clients.TOKEN_VARIABLE}' if token else guard.token}", err=True)
        serve_http(server, listener, guard)
