"""Commands that write a document in another form."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencore.errors import FileError
from opencore.files import write_atomically
from opencore_builtin.cli import common, console
from opencore_builtin.cli.common import FILE

if TYPE_CHECKING:
    from opencore import FigmaAPI, Node

FOLDER = click.Path(file_okay=False, path_type=Path)


def check_output(output: Path, *inputs: Path) -> None:
    """Refuse, before any work, a picture that could not be written."""
    if not output.suffix:
        raise FileError(f"{output} has no extension. End it in one that names the format, such as .png.")
    if output.resolve() in (each.resolve() for each in inputs):
        raise FileError(f"{output} is also the input. Choose another name.")
    common.registry().renderer_for(output)


def write_export(figma: FigmaAPI, nodes: list[Node], output: Path, scale: float = 1) -> tuple[dict[str, Any], str]:
    """Draw nodes in the format that the extension names. Returns the facts, and a line that tells them."""
    with console.progress(f"Drawing {output.name}"):
        picture = figma.export(nodes, common.registry().renderer_for(output).name, scale=scale)
        write_atomically(output, picture.data)
    facts = {"path": str(output), "mimeType": picture.mime_type, "width": picture.width, "height": picture.height}
    line = f"Wrote {output} ({console.number(picture.width)} x {console.number(picture.height)})"
    warnings, figma.document.warnings = figma.document.warnings, {}
    console.warn(*warnings)
    return facts | {"byteLength": len(picture.data)}, line


@click.command()
@common.file_argument
@click.option("-o", "--output", type=FILE, required=True, metavar="OUT", help="Its extension chooses the format.")
@click.option("--node", "ids", multiple=True, metavar="ID", help="Export this node. Repeat it for several.")
@click.option("--page", metavar="NAME", help="Export this page. The default is the current one.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1, metavar="N", help="Pixels per unit.")
@common.json_option
def export(file: Path, output: Path, ids: tuple[str, ...], page: str | None, scale: float, as_json: bool) -> None:
    """Draw a page or nodes as PNG, JPEG, WebP, SVG or PDF."""
    if ids and page:
        raise click.UsageError("Give --node or --page, not both.")
    check_output(output, file)
    with common.open_file(file).read() as figma:
        nodes = [figma.node(id) for id in ids] or [figma.page(page) if page else figma.current_page]
        facts, line = write_export(figma, nodes, output, scale)
    console.answer(facts, as_json, [line])


@click.command("export-assets")
@common.file_argument
@click.option("-o", "--output", "folder", type=FOLDER, required=True, metavar="DIR", help="Created if absent.")
@click.option("--node", "ids", multiple=True, metavar="ID", help="Export this node. Repeat it for several.")
@click.option("--page", "pages", multiple=True, metavar="NAME", help="The default is the current one. Repeatable.")
@click.option("--format", "formats", multiple=True, metavar="NAME", help="In place of export settings. Repeatable.")
@click.option("--scale", "scales", type=float, multiple=True, metavar="N", help="For pixel formats. Repeatable.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@common.json_option
def export_assets(
    file: Path, folder: Path, ids: tuple[str, ...], pages: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Write a file for each layer that has export settings, or each in the formats given."""
    target = folder.resolve()
    root = Path.cwd().resolve()
    if not target.is_relative_to(root):  # A tool writes only under its root, and the user may name any place.
        root = next(each for each in (target, *target.parents) if each.is_dir())
    with console.progress(f"Reading {file.name}"):
        session = common.workspace(root=root).open(file.resolve())
    with session.read() as figma:
        arguments = {"path": str(target), "ids": [*ids, *(figma.page(name).id for name in pages)]}
    arguments |= {name: list(value) if isinstance(value, tuple) else value for name, value in options.items()}
    with console.progress(f"Writing to {folder}"):
        result = session.call("export_assets", arguments)
    for each in result.value["files"]:
        each["path"] = str(folder / (root / each["path"]).relative_to(target))
    lines = [f"Wrote {each['path']} ({each['width']} x {each['height']})" for each in result.value["files"]]
    common.report(result, as_json, False, lines)


@click.command()
@click.argument("source", metavar="IN", type=FILE)
@click.argument("output", metavar="OUT", type=FILE)
@common.json_option
def convert(source: Path, output: Path, as_json: bool) -> None:
    """Convert between .design, .json and .fig.

    History and deleted content are not copied. An OUT that exists is backed up first.
    """
    if output.resolve() == source.resolve():
        raise FileError(f"{output} is also the input. Choose another name.")
    session = common.open_file(source)
    with console.progress(f"Writing {output.name}"):
        saved = session.save_as(output)
    with session.read() as figma:
        console.warn(*figma.document.warnings, *saved.warnings)
    if saved.backup:
        console.note(f"The former {output.name} is now {output.with_name(saved.backup.name)}")
    size = output.stat().st_size
    console.answer({"path": str(output), "byteLength": size}, as_json, [f"Wrote {output} ({size:,} bytes)"])
