"""Commands that change a document."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from opencore.errors import FileError
from opencore_builtin.cli import common, console
from opencore_builtin.cli.common import FILE, SOURCE, file_argument, mutating
from opencore_builtin.cli.exporting import check_output, write_export

if TYPE_CHECKING:
    from opencore import Result, Session


@click.command()
@file_argument
@mutating
def new(file: Path, dry_run: bool, actor: str | None, as_json: bool) -> None:
    """Create an empty design."""
    if file.exists():
        raise FileError(f"{file} already exists. Choose another name.")
    if not dry_run:
        common.workspace(actor).new(file)
    console.answer({"path": str(file)}, as_json, [f"{'Would create' if dry_run else 'Created'} {file}"])


@click.command()
@file_argument
@click.argument("source", type=SOURCE)
@click.option("--png", type=FILE, metavar="OUT", help="Also draw what was rendered, even in a dry run.")
@mutating
def render(file: Path, source: str, png: Path | None, dry_run: bool, actor: str | None, as_json: bool) -> None:
    """Add the JSX in SOURCE (- for stdin) to FILE, which is created if absent."""
    jsx, existed = common.read_source(source), file.exists()
    if png:
        check_output(png, file)
    with common.created_if_absent(file, actor, dry_run) as session:
        result = session.call("render", {"jsx": jsx})
        try:
            lines = _show_rendered(session, result, png)
        except BaseException:
            if existed and result.step and not dry_run:
                console.note(f"{file} has the new layers. Do not render again: draw them with `opencore export`.")
            raise
    common.report(result, as_json, dry_run, lines)


def _show_rendered(session: Session, result: Result, png: Path | None) -> list[str]:
    with session.read() as figma:
        roots = [figma.node(each["id"]) for each in (result.value, *result.value.get("siblings", ()))]
        lines = [
            f"{common.label(node.summary())}  {console.number(node.width)} x {console.number(node.height)}"
            for node in roots
        ]
        return [*lines, write_export(figma, roots, png)[1]] if png else lines


@click.command("eval")
@file_argument
@click.argument("script", type=SOURCE, required=False)
@click.option("-c", "--code", metavar="JS", help="The script itself.")
@click.option("--timeout", type=click.FloatRange(0, 86_400, min_open=True), metavar="SECONDS", help="Its time limit.")
@mutating
def evaluate(
    file: Path,
    script: str | None,
    code: str | None,
    timeout: float | None,
    dry_run: bool,
    actor: str | None,
    as_json: bool,
) -> None:
    """Run JavaScript against the Plugin API: SCRIPT, --code or stdin."""
    if (script is not None and code is not None) or (script is None and code is None and sys.stdin.isatty()):
        raise click.UsageError("Give the script one way: as a file, as - for stdin, or with --code.")
    if timeout is not None:
        if not timeout > 0:
            raise click.BadParameter("it must be a number of seconds.", param_hint="--timeout")
        registry = common.registry()
        registry.settings = replace(registry.settings, limits=replace(registry.settings.limits, script_seconds=timeout))
    code = common.read_source(script or "-") if code is None else code
    result = common.open_file(file, actor).call("eval", {"code": code}, dry_run=dry_run)
    common.report(result, as_json, dry_run, [] if result.value is None else None)
    if result.step and not as_json:
        console.note(f"Saved step {result.step.number}: {common.counts_text(result.step.to_json())}.")


@click.command()
@file_argument
@click.option("--step", type=click.IntRange(1), metavar="N", help="Take back this step, and keep the later ones.")
@mutating
def undo(file: Path, step: int | None, dry_run: bool, actor: str | None, as_json: bool) -> None:
    """Revert the latest step, whoever made it."""
    result = common.open_file(file, actor).undo(dry_run=dry_run, step=step)
    common.report(result, as_json, dry_run, [_step_line("Would undo" if dry_run else "Undid", result)])


@click.command()
@file_argument
@click.option("--step", type=click.IntRange(1), metavar="N", help="Bring back this step, even past later ones.")
@mutating
def redo(file: Path, step: int | None, dry_run: bool, actor: str | None, as_json: bool) -> None:
    """Repeat the step that was last undone."""
    result = common.open_file(file, actor).redo(dry_run=dry_run, step=step)
    common.report(result, as_json, dry_run, [_step_line("Would redo" if dry_run else "Redid", result)])


def _step_line(verb: str, result: Result) -> str:
    step = result.value
    return f"{verb} step {step['number']}: {step['description'] or step['tool']} by {step['actor']}"


@click.command()
@file_argument
@click.option("--keep", type=click.IntRange(0), default=0, metavar="N", help="How many of the latest steps to keep.")
@mutating
def compact(file: Path, keep: int, dry_run: bool, actor: str | None, as_json: bool) -> None:
    """Forget history and deleted content, and shrink the file."""
    session = common.open_file(file, actor)
    if not session.keeps_history:
        raise FileError(f"{file} keeps no history, so there is nothing to compact. Only a .design does.")
    steps, size = session.history(displaced=True), file.stat().st_size
    done = sum(not step.undone for step in steps)
    forgotten = max(0, done - keep) + sum(step.displaced if keep else step.undone for step in steps)
    if not dry_run:
        with console.progress(f"Compacting {file.name}"):
            session.compact(keep)
    facts = {"forgotten": forgotten, "bytes_before": size, "bytes": file.stat().st_size}
    count = console.counted(forgotten, "step")
    line = f"Would forget {count}" if dry_run else f"Forgot {count}: {size:,} -> {facts['bytes']:,} bytes"
    console.answer(facts, as_json, [line])
