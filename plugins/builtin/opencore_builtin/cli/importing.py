"""`opencore import`: finds the importer for a file, and calls its tool."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from opencore.errors import FileError
from opencore.files import read_bytes
from opencore_builtin.cli import calling, common, console
from opencore_builtin.cli.common import FILE

if TYPE_CHECKING:
    from opencore import Importer, Registry


@click.command("import", context_settings={"ignore_unknown_options": True})
@common.file_argument
@click.argument("source", type=FILE)
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="[TOOL FLAGS]")
@click.option("--as", "name", metavar="IMPORTER", help="Use this importer, whatever the extension.")
@common.mutating
def import_(
    file: Path, source: Path, flags: tuple[str, ...], name: str | None, dry_run: bool, actor: str | None, as_json: bool
) -> None:
    """Add the picture, page or other content in SOURCE to FILE, which is created if absent.

    `opencore plugins` lists the importers. Further flags go to the importer's tool.
    """
    registry, data = common.registry(), read_bytes(source)
    importer = registry.require("importers", name) if name else _importer_for(registry, source, data)
    arguments = calling.parse_flags(registry.tool(importer.tool), flags)
    # Tools read only under the root, and the user has named this file.
    source = source.resolve()
    root = Path.cwd().resolve() if source.is_relative_to(Path.cwd().resolve()) else source.parent
    with common.created_if_absent(file.absolute(), actor, dry_run, root) as session:
        result = session.call(importer.tool, arguments | {importer.parameter: source.relative_to(root).as_posix()})
    common.report(result, as_json, dry_run)
    if result.step and not (as_json or dry_run):
        console.note(f"Imported {source.name} into {file}: {common.counts_text(result.step.to_json())}.")


def _importer_for(registry: Registry, source: Path, data: bytes) -> Importer:
    fitting = [each for each in registry.importers.values() if source.name.lower().endswith(each.extensions)]
    sure = [each for each in fitting if each.recognizes and each.recognizes(data)]
    chosen = sure or [each for each in fitting if not each.recognizes]
    if len(chosen) == 1:
        return chosen[0]
    if chosen:
        raise FileError(
            f"{source} fits several importers. Add --as with one of {', '.join(each.name for each in chosen)}."
        )
    known = ", ".join(f"{each.name} ({' '.join(each.extensions)})" for each in registry.importers.values())
    advice = registry.advice("importers", source.suffix[1:].lower())
    raise FileError(f"No importer takes {source.name}. {advice or f'There are: {known or None}.'}")
