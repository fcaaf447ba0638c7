"""`opencore fonts`."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from opencore.errors import NotFoundError, printable, show, suggest
from opencore_fonts import catalogue
from opencore_fonts.tools import Category

if TYPE_CHECKING:
    from opencore import Registry

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def fonts() -> None:
    """Search, fetch and list fonts, or copy a design's into the project."""


@fonts.command()
@click.argument("query", nargs=-1)
@click.option("--category", type=click.Choice(get_args(Category), case_sensitive=False))
@click.option("--script", metavar="NAME", help="Such as cyrillic, arabic or japanese.")
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@_json_option
def search(query: tuple[str, ...], category: str | None, script: str | None, limit: int, as_json: bool) -> None:
    """Find families in the Google Fonts catalogue. This needs no network."""
    found = catalogue.search(" ".join(query), category, script)
    rows = {each.name: each.summary() for each in found[:limit]}
    if as_json:
        click.echo(json.dumps({"count": len(found), "fonts": rows}))
        return
    _print_table(rows)
    if len(found) > limit or not found:
        click.echo(f"And {len(found) - limit:,} more. Raise --limit." if found else "No family matches.", err=True)


@fonts.command()
@click.argument("families", metavar="FAMILY...", nargs=-1, required=True)
@click.option("--variable", is_flag=True, help="The variable files too, for setting axes.")
@click.pass_obj
def add(registry: Registry, /, families: tuple[str, ...], variable: bool) -> None:
    """Fetch families into the cache, for work offline. Put names with spaces in quotes."""
    from opencore.prerequisites import together
    from opencore.protocols.packages import DownloadPendingError
    from opencore_fonts.google import GoogleFonts

    google = GoogleFonts(registry)
    offers = []
    for name in families:
        if not (offer := google.offer(name)):
            advice = suggest(name, (each.name for each in catalogue.everything()))
            raise NotFoundError(f"Google Fonts has no family {show(name)}.{advice} Put names with spaces in quotes.")
        offers.append(offer)
    fetched = [offer for offer in offers if offer.family != "Inter"]
    varied = [offer for offer in fetched if offer.follows_size or (variable and offer.axes)]
    downloads = [(offer, False) for offer in fetched] + [(offer, True) for offer in varied]
    with together():
        for download in downloads:
            with suppress(DownloadPendingError):
                google.fetch(*download, retry=True)
    for offer in offers:
        if offer.family == "Inter":
            click.echo("Inter comes with OpenCore.")
            continue
        google.fetch(offer, False)  # It gives the cause of a failure.
        if offer in varied:
            google.fetch(offer, True)
        axes = f"; axes {', '.join(offer.axes) or 'none'}" if variable else ""
        click.echo(f"{offer.family}: {', '.join(offer.styles)}{axes}")


@fonts.command("list")
@click.argument("name", required=False, default="")
@_json_option
@click.pass_obj
def list_fonts(registry: Registry, /, name: str, as_json: bool) -> None:
    """List the families that are here: bundled, in the project, installed or fetched. NAME is part of a name."""
    from opencore import Workspace
    from opencore.protocols import TEXT

    with Workspace(registry=registry) as workspace:
        engine = workspace.registry.service(TEXT).within(workspace.root, fetch=False)
        styles = {each: engine.styles(each) for each in engine.families() if name.casefold() in each.casefold()}
    if as_json:
        click.echo(json.dumps({"count": len(styles), "fonts": styles}))
    else:
        _print_table({family: ", ".join(names) for family, names in styles.items()})


@fonts.command()
@click.argument("files", metavar="FILE...", type=click.Path(dir_okay=False, path_type=Path), nargs=-1, required=True)
@click.pass_obj
def copy(registry: Registry, /, files: tuple[Path, ...]) -> None:
    """Copy the Google fonts that designs use, with their licences, into ./fonts. Status 1: some are lacking."""
    from opencore import Workspace
    from opencore_fonts.copying import copy_fonts

    with Workspace(registry=registry) as workspace:
        copied = copy_fonts(workspace, files)
    click.echo("\n".join(copied.written) or "There is nothing to copy.")
    for warning in copied.warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)
    if copied.warnings:
        raise click.exceptions.Exit(1)


def _print_table(rows: dict[str, str]) -> None:
    width = max(map(len, rows), default=0)
    for name, text in rows.items():
        click.echo(f"{name:{width}}  {text}")
