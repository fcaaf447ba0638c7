"""`opencore diff`: what differs between two files or revisions, or across one step."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencore import FileError, NotFoundError, OpenCoreError, ToolError
from opencore_builtin.cli import common, console
from opencore_builtin.cli.common import FILE
from opencore_builtin.cli.exporting import FOLDER, check_output

if TYPE_CHECKING:
    from opencore import Session, Workspace


@click.command()
@common.file_argument
@click.argument("other", type=FILE, required=False)
@click.option("--step", type=click.IntRange(1), metavar="N", help="The step to show. The default is the latest.")
@click.option("--rev", "span", metavar="REV", help="Compare with a git revision, or between A..B or A...B.")
@click.option("--png", type=FILE, metavar="OUT", help="Also draw before and after, side by side.")
@click.option("--report", type=FOLDER, metavar="DIR", help="Also draw each frame that looks different, in a report.")
@click.option("--exit-code", is_flag=True, help="Exit with 1 if something differs, and with 2 on a failure.")
@common.json_option
def diff(exit_code: bool, **options: Any) -> None:
    """Show what a step changed, or what turns FILE into OTHER. Either may be REV:PATH, a file in git."""
    ctx = click.get_current_context()
    try:
        differs = _compare(**options)
    except (OpenCoreError, OSError) as error:
        if not exit_code:
            raise
        console.note(*f"Error: {error}".split("\n"))
        ctx.exit(2)
    ctx.exit(1 if exit_code and differs else 0)


def _compare(
    file: Path,
    other: Path | None,
    step: int | None,
    span: str | None,
    png: Path | None,
    report: Path | None,
    as_json: bool,
) -> bool:
    from opencore_builtin.cli.differences import difference

    if sum(each is not None for each in (other, step, span)) > 1:
        raise click.UsageError("Give only one of OTHER, --step and --rev.")
    if png:
        check_output(png, file, other or file)
    workspace = common.workspace()
    if other or span is not None:
        sessions = [_open(workspace, file), _open(workspace, other)] if other else _span(workspace, file, span or "")
        change = difference(sessions[0].snapshot(), sessions[1].snapshot())
        title = f"{file} → {other}" if other else f"{file}, {span if '..' in str(span) else f'since {span}'}"
    else:
        session = _open(workspace, file)
        change, title = session.change(step), f"{file}, {f'step {step}' if step else 'the latest step'}"
        sessions = _around(session, step) if png or report else []
    if png:
        from opencore_builtin.cli.side_by_side import draw

        console.note(draw(sessions[0], sessions[1], change, png))
    if report:
        from opencore_builtin.cli.report import write_report

        console.note(write_report(sessions[0], sessions[1], change, title, report))
    entries = change.describe()
    console.answer(entries, as_json, common.change_lines(change))
    return bool(entries)


def _open(workspace: Workspace, file: Path) -> Session:
    revision, colon, path = file.as_posix().partition(":")
    if not (revision and colon) or file.drive or file.exists():
        with console.progress(f"Reading {file.name}"):
            return workspace.open(file)
    if session := _in_revision(workspace, Path(path), revision):
        return session
    raise NotFoundError(f"{revision} has no file {path}. The path starts at the current folder.")


def _span(workspace: Workspace, file: Path, span: str) -> list[Session]:
    """A side that lacks the file is a blank design."""
    from opencore.protocols import REVISIONS

    first, second = workspace.registry.service(REVISIONS).ends(file, span)
    before = _in_revision(workspace, file, first)
    after = _in_revision(workspace, file, second) if second else _open(workspace, file) if file.exists() else None
    if not (before or after):
        raise NotFoundError(f"Neither side of {span} has {file}. Check the path.")
    return [before or workspace.new(), after or workspace.new()]


def _in_revision(workspace: Workspace, file: Path, revision: str) -> Session | None:
    from tempfile import TemporaryDirectory

    from opencore.protocols import REVISIONS

    if (data := workspace.registry.service(REVISIONS).content(file, revision)) is None:
        return None
    ctx = click.get_current_context()
    copy = Path(ctx.with_resource(TemporaryDirectory()), file.name).resolve()
    copy.write_bytes(data)
    try:
        session = _open(workspace, copy)
    except FileError as error:
        raise FileError(str(error).replace(str(copy), f"{revision}:{file}")) from None
    ctx.call_on_close(session.close)
    return session


def _around(session: Session, step: int | None) -> list[Session]:
    number = step or max(each.number for each in session.history() if not each.undone)
    if number not in [each.number for each in session.history()]:
        raise ToolError(
            f"Step {number} was displaced, so it cannot be drawn. Leave out the pictures, or redo it first."
        )
    return [session.workspace.adopt(session.snapshot(after)) for after in (number - 1, number)]
