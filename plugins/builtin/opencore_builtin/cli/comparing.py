"""`opencore diff`: what differs between two files, or across one step."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from opencore import ToolError
from opencore_builtin.cli import common, console
from opencore_builtin.cli.common import FILE
from opencore_builtin.cli.exporting import check_output

if TYPE_CHECKING:
    from opencore import Session


@click.command()
@common.file_argument
@click.argument("other", type=FILE, required=False)
@click.option("--step", type=click.IntRange(1), metavar="N", help="The step to show. The default is the latest.")
@click.option("--png", type=FILE, metavar="OUT", help="Also draw before and after, side by side.")
@common.json_option
def diff(file: Path, other: Path | None, step: int | None, png: Path | None, as_json: bool) -> None:
    """Show what a step changed, or what turns FILE into OTHER."""
    from opencore_builtin.cli.differences import difference

    if other and step:
        raise click.UsageError("Give OTHER or --step, not both.")
    if png:
        check_output(png, file, other or file)
    session = common.open_file(file)
    if other:
        sides = [session, common.open_file(other)]
        change = difference(sides[0].snapshot(), sides[1].snapshot())
    else:
        change = session.change(step)
        sides = _around(session, step) if png else []
    if png:
        from opencore_builtin.cli.side_by_side import draw

        console.note(draw(sides[0], sides[1], change, png))
    console.answer(change.describe(), as_json, common.change_lines(change))


def _around(session: Session, step: int | None) -> list[Session]:
    number = step or max(each.number for each in session.history() if not each.undone)
    if number not in [each.number for each in session.history()]:
        raise ToolError(f"Step {number} was displaced, so it cannot be drawn. Leave out --png, or redo it first.")
    return [session.workspace.adopt(session.snapshot(after)) for after in (number - 1, number)]
