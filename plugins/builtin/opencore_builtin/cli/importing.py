"""`opencore import`: finds the importer for a file, and calls its tool."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from opencore.errors import FileError
from opencore.files import read_bytes
from opencore_builtin.cli import calling, common, console

if TYPE_CHECKING:
    from opencore import Importer, Registry, Settings


@click.command("import", context_settings={"ignore_unknown_options": True})
@common.file_argument
@click.argument("source", type=click.Path(dir_okay=False, readable=False))
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="[TOOL FLAGS]")
@click.option("--as", "name", metavar="IMPORTER", help="Use this importer, whatever the extension.")
@common.mutating
def import_(
    file: Path, source: str, flags: tuple[str, ...], name: str | None, dry_run: bool, actor: str | None, as_json: bool
) -> None:
    """Add the picture, page or other content in SOURCE to FILE, which is created if absent.

    SOURCE is a file, or the URL of a running page, whose server may then be reached.
    `opencore plugins` lists the importers. Further flags go to the importer's tool.
    """
    registry, root = common.registry(), Path.cwd().resolve()
    if source.lower().startswith(("http://", "https://")):
        importer, label = registry.require("importers", name or "html"), source
        registry = click.get_current_context().obj = copy(registry)
        registry.settings = _allowing(registry.settings, source)
    else:
        path, data = Path(source), read_bytes(Path(source))
        importer, label = (
            registry.require("importers", name) if name else _importer_for(registry, path, data),
            path.name,
        )
        # Tools read only under the root, and the user has named this file.
        path = path.resolve()
        root = root if path.is_relative_to(root) else path.parent
        source = path.relative_to(root).as_posix()
    arguments = calling.parse_flags(registry.tool(importer.tool), flags)
    with common.created_if_absent(file.absolute(), actor, dry_run, root) as session:
        result = session.call(importer.tool, arguments | {importer.parameter: source})
    common.report(result, as_json, dry_run)
    if result.step and not (as_json or dry_run):
        console.note(f"Imported {label} into {file}: {common.counts_text(result.step.to_json())}.")


def _allowing(settings: Settings, url: str) -> Settings:
    """The user has typed this address, which is as good as having its origin in the settings."""
    own = settings.without_project and _allowing(settings.without_project, url)
    return replace(
        settings, allowed_origins=(*settings.allowed_origins, "/".join(url.split("/")[:3])), without_project=own
    )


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
