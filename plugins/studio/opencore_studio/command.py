"""`opencore studio`."""

from __future__ import annotations

import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import click

from opencore import Registry


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--read-only", is_flag=True, help="Never write to FILE.")
@click.option("--actor", metavar="NAME", default="Studio", help="Who signs the edits made in the page.")
@click.option("--model", metavar="ID", help="The chat's first model: one of `opencore models`, or any other id.")
@click.option("--base-url", metavar="URL", help="An OpenAI-compatible server, such as http://localhost:11434/v1.")
@click.option("--backend", metavar="NAME", help="The chat's backend: builtin, claude-code, or a plugin's.")
@click.pass_obj
def studio(
    registry: Registry,
    file: Path,
    port: int,
    no_open: bool,
    read_only: bool,
    actor: str,
    model: str | None,
    base_url: str | None,
    backend: str | None,
) -> None:
    """See and edit a design in the browser, live. FILE is created if it is absent."""
    from opencore import Workspace
    from opencore.serving import LocalGuard, listen
    from opencore_studio.server import address, make_server
    from opencore_studio.studio import Studio

    if model or base_url or backend:
        if not (chat := registry.service("chat")).enabled:
            raise click.UsageError("AI is turned off (ai.enabled), so --model, --base-url and --backend have no use.")
        chat.check(backend=backend, model=model, base_url=base_url)
    with listen(port) as listener, Workspace(registry=registry, actor=actor, read_only=read_only) as workspace:
        existed = file.exists()
        session = workspace.open(file, create=not read_only)
        if not existed:
            click.echo(f"Created {file}.", err=True)
        with closing(Studio(session, backend=backend, model=model, base_url=base_url)) as opened:
            guard = LocalGuard(listener.getsockname()[1], limits=registry.settings.limits)
            click.echo(address(guard))
            click.echo(f"The studio for {file.name} is at this address. Ctrl-C stops it.", err=True)
            if not no_open:  # A browser in the terminal would not return.
                Thread(target=webbrowser.open, args=(address(guard),), daemon=True).start()
            with suppress(KeyboardInterrupt):
                make_server(opened, guard).run(sockets=[listener])
