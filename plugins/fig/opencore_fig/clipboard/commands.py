"""`opencore paste` and `opencore copy`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from opencore import Workspace
from opencore.errors import printable
from opencore_fig.clipboard import markup, system

if TYPE_CHECKING:
    from collections.abc import Iterable

    from opencore import Registry

_file_argument = click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


@click.command()
@_file_argument
@click.option("--parent-id", metavar="ID", help="The page or frame to paste into. The default is the current page.")
@click.option("--x", type=float, help="Where the left edge of the layers goes.")
@click.option("--y", type=float, help="Where their top edge goes.")
@click.option("--dry-run", is_flag=True, help="Show what would be pasted, and save nothing.")
@click.option("--actor", metavar="NAME", default="cli", help="Who signs the change.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
@click.pass_obj
def paste(registry: Registry, /, file: Path, dry_run: bool, actor: str, as_json: bool, **place: object) -> None:
    """Add the layers that were copied in Figma to FILE, which is created if absent."""
    html = system.read_html()
    markup.canvas_in(html)  # Or else the tool would take other text for a path.
    arguments = {"html": html} | {name: value for name, value in place.items() if value is not None}
    with Workspace(registry=registry, actor=actor) as workspace:
        is_new = not file.exists()
        session = workspace.new() if is_new else workspace.open(file)
        result = session.call("import_figma_clipboard", arguments, dry_run=dry_run)
        if is_new and not dry_run:  # Only a paste that works leaves a file.
            if file.suffix.lower() == ".design":  # Its history has the step.
                result = workspace.open(file, create=True).call("import_figma_clipboard", arguments)
            else:
                _warn(session.save_as(file).warnings)
    _warn(result.warnings)
    if as_json:
        click.echo(json.dumps(result.value))
    else:
        for verb, key in (("Pasted", "nodes"), ("Added", "added"), ("Reused", "reused")):
            for each in result.value[key]:
                click.echo(printable(f'{verb} {each["type"]} "{each["name"]}" ({each["id"]})'))
    if dry_run:
        click.echo("Dry run: nothing was saved.", err=True)


@click.command()
@_file_argument
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.pass_obj
def copy(registry: Registry, /, file: Path, ids: tuple[str, ...]) -> None:
    """Put layers of FILE on the clipboard, for pasting into Figma or another design.

    The default is the selection, or without one the whole current page.
    """
    with Workspace(registry=registry, actor="cli") as workspace:
        session = workspace.open(file)
        with session.read() as figma:
            chosen = list(ids) or [node.id for node in figma.current_page.selection] or [figma.current_page.id]
            warnings = list(figma.document.warnings)
        result = session.call("export_figma_clipboard", {"ids": chosen})
    system.write_html(result.value["html"])
    _warn(dict.fromkeys([*warnings, *result.warnings]))
    count = result.value["count"]
    click.echo(f"Copied {count} layer{'s' * (count != 1)}.", err=True)
