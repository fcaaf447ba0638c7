"""`opencore prototype`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from opencore import Registry

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.argument("out", type=_FILE)
@click.option("--flow", metavar="NAME", help="A flow, or a screen to start at. Default: the first flow.")
@click.option("--notes", is_flag=True, help="Include the open review notes.")
@click.option("--overwrite", is_flag=True, help="Replace OUT if it exists.")
@click.pass_obj
def prototype(registry: Registry, /, file: Path, out: Path, **options: Any) -> None:
    """Write a flow of FILE to OUT: one .html file that plays offline, or a .pdf with its links."""
    from opencore import Workspace

    # Tools write only under the root, and the user has named this file.
    out, here = out.resolve(), Path.cwd().resolve()
    with Workspace(here if out.is_relative_to(here) else out.parent, registry=registry, actor="cli") as workspace:
        result = workspace.open(file.absolute()).call("export_prototype", options | {"path": str(out)})
    for warning in result.warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"Wrote {len(result.value['screens'])} screens to {result.value['path']}.", err=True)
