"""`opencore chat` and `opencore models`."""

from __future__ import annotations

import json
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from opencore import Workspace
from opencore.files import read_bytes
from opencore_ai.attachments import prepared
from opencore_ai.providers import WHERE_KEYS_GO, find_route
from opencore_ai.service import Chat
from opencore_ai.terminal import Terminal

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)
_backend_option = click.option("--backend", metavar="NAME", help="builtin (the default), claude-code, or a plugin's.")


def _service(ctx: click.Context) -> Chat:
    service: Chat = ctx.obj.service("chat")
    service.require_enabled()
    return service


@click.command()
@click.argument("file", type=_FILE)
@click.argument("prompt", required=False)
@click.option("--model", metavar="ID", help="One of `opencore models`, or any other id.")
@click.option("--base-url", metavar="URL", help="An OpenAI-compatible server, such as http://localhost:11434/v1.")
@_backend_option
@click.option("--toolset", "toolsets", metavar="NAME", multiple=True, help="Offer these tools too, or `all`.")
@click.option("--max-steps", type=click.IntRange(1), metavar="N", help="Model requests in a turn before it pauses.")
@click.option("--root", type=_FOLDER, default=".", help="The folder whose files the model may read.")
@click.option("--pictures", type=_FOLDER, help="Keep before.png and after.png of each proposal in this folder.")
@click.option("--attach", type=_FILE, multiple=True, help="A picture to go with the first message.")
@click.option("--yes", "-y", is_flag=True, help="Accept proposals without asking.")
@click.pass_context
def chat(
    ctx: click.Context,
    file: Path,
    prompt: str | None,
    model: str | None,
    base_url: str | None,
    backend: str | None,
    toolsets: tuple[str, ...],
    max_steps: int | None,
    root: Path,
    pictures: Path | None,
    attach: tuple[Path, ...],
    yes: bool,
) -> None:
    """Design with an AI model. FILE is created if it is absent, and changes only when you accept a proposal.

    With a PROMPT it does one turn. Without one, it is a conversation.

    \b
    opencore chat app.design
    opencore chat app.design "A pricing card with three features" --yes
    """
    service, settings = _service(ctx), ctx.obj.settings.ai
    # Say what is missing before anything is typed or created.
    service.require_backend(backend or settings.backend)
    service.check(backend=backend, model=model, base_url=base_url)
    if (backend or settings.backend) == "builtin":
        default = next((each["id"] for each in service.models("builtin") if each["default"]), "")
        find_route(model or default, base_url or settings.base_url)
    prepared(ctx.obj, map(read_bytes, attach))
    if not (pictures or yes):
        pictures = Path(ctx.with_resource(TemporaryDirectory(prefix="opencore-")))
    workspace = ctx.with_resource(Workspace(root, registry=ctx.obj, actor="cli"))
    terminal = Terminal(file, pictures, yes, attach)
    ctx.with_resource(warnings.catch_warnings())
    warnings.showwarning = lambda message, *_, **__: terminal.show({"type": "notice", "message": str(message)})
    conversation = service.conversation(
        workspace.open(file.resolve(), create=True),
        terminal.show,
        backend=backend,
        model=model,
        base_url=base_url,
        toolsets=toolsets,
        max_steps=max_steps,
    )
    ctx.call_on_close(conversation.close)
    ctx.exit(terminal.converse(conversation) if prompt is None else terminal.request(conversation, prompt))


@click.command()
@_backend_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
@click.pass_context
def models(ctx: click.Context, backend: str | None, as_json: bool) -> None:
    """List the suggested AI models, and the keys that they need. Any other id works too."""
    listed = _service(ctx).models(backend)
    if as_json:
        click.echo(json.dumps(listed))
        return
    rows = [
        (
            "*" if each["default"] else " ",
            each["id"],
            each["name"],
            each["tag"],
            each["reason"].removeprefix(f"No API key for {each['id']}. ").replace(WHERE_KEYS_GO, ".") or "Ready",
        )
        for each in listed
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo(f"{'* is the default.' if rows else 'None is listed.'} Any other id works with `opencore chat --model`.")
