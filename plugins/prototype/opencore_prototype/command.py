"""`opencore prototype`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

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
def prototype(registry: Registry, /, file: Path, out: Path, flow: str | None, notes: bool, overwrite: bool) -> None:
    """Write a flow of FILE to OUT: one .html file that plays offline, or a .pdf with its links."""
    from opencore import FileError, Request, Workspace
    from opencore.errors import printable
    from opencore.files import write_atomically
    from opencore_prototype.tools import is_pdf, prototype_file

    # The tool writes only under the root, and OUT may be anywhere. Another root would lack the project's fonts.
    as_pdf = is_pdf(out.resolve().name, notes)
    if out.exists() and not overwrite:
        raise FileError(f"{out} already exists. Choose another name, or add --overwrite.")
    with Workspace(registry=registry, actor="cli") as workspace:
        session = workspace.open(file)
        arguments = {"path": str(out), "flow": flow, "notes": notes, "overwrite": overwrite}
        workspace.registry.authorize(Request("export_prototype", True, "cli", arguments, session.path, out.resolve()))
        with session.read() as figma:
            data, summary = prototype_file(figma, flow, notes, as_pdf)
            for warning in figma.document.warnings:
                click.echo(f"Warning: {printable(warning)}", err=True)
    write_atomically(out, data, overwrite=overwrite)
    count = len(summary["screens"])
    click.echo(f"Wrote {count} screen{'s' * (count != 1)} to {out}.", err=True)
