"""What the commands share: options, opening files, and reporting a call."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from opencore.files import decode_text, read_text
from opencore.settings import PROJECT_FILE, project_folder
from opencore_builtin.cli import console

if TYPE_CHECKING:
    from opencore import Registry, Result, Session, Workspace
    from opencore.document import Change

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
SOURCE = click.Path(dir_okay=False, readable=False, allow_dash=True)

file_argument = click.argument("file", type=FILE)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
actor_option = click.option("--actor", metavar="NAME", help="Who signs the change.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and save nothing.")


def mutating(command: F) -> F:
    return dry_run_option(actor_option(json_option(command)))


def registry() -> Registry:
    found: Registry = click.get_current_context().obj
    return found


def workspace(actor: str | None = None, root: Path = Path()) -> Workspace:
    """It closes with the command. Wherever `root` lets tools read and write, the project is the current folder."""
    from opencore import Workspace

    if (project := project_folder(Path())) != Path().resolve():
        console.warn(f"{project / PROJECT_FILE} is not used, since it is above this folder. To use it, run from there.")
    opened = Workspace(root, registry=registry(), actor=actor or "cli", project=Path())
    return click.get_current_context().with_resource(opened)


def open_file(file: Path, actor: str | None = None) -> Session:
    with console.progress(f"Reading {file.name}"):
        return workspace(actor).open(file)


@contextmanager
def created_if_absent(file: Path, actor: str | None, dry_run: bool, root: Path = Path()) -> Iterator[Session]:
    """A session for one call. If the block fails, no new file stays. A dry run gets a copy that can be drawn."""
    opener = workspace(actor, root)
    if file.exists():
        with console.progress(f"Reading {file.name}"):
            session = opener.open(file)
        yield session.draft() if dry_run else session
    elif dry_run or file.suffix.lower() != ".design":  # It would keep no history, so it starts in memory.
        yield (session := opener.new())
        if not dry_run:
            console.warn(*session.save_as(file).warnings)
    else:
        session = opener.open(file, create=True)
        try:
            yield session
        except BaseException:
            steps = session.history()
            if len(steps) <= 1 and all(step.actor == opener.actor for step in steps):  # Nobody else has used it.
                session.close()
                file.unlink()
            raise


def read_source(source: str) -> str:
    return decode_text(sys.stdin.buffer.read(), "The standard input") if source == "-" else read_text(Path(source))


def report(result: Result, as_json: bool, dry_run: bool, lines: Iterable[str] | None = None) -> None:
    """The value goes to stdout, and all that accompanies it to stderr."""
    console.note(*(line for log in result.logs for line in log.split("\n")))
    console.warn(*result.warnings)
    if dry_run:
        console.note(*change_lines(result.change), "Dry run: nothing was saved.")
    console.answer(result.value, as_json, lines)


def label(entry: dict[str, Any]) -> str:
    return f'{entry["type"]} "{entry["name"]}" ({entry["id"]})'


def change_lines(change: Change) -> list[str]:
    from opencore.merging import readable

    lines = []
    for entry in change.describe():
        lines.append(f"{ {'created': '+', 'changed': '~', 'deleted': '-'}[entry['action']] } {label(entry)}")
        for name, sides in entry.get("properties", {}).items():
            before, after = (console.inline(readable(sides[side])) for side in ("before", "after"))
            lines.append(f"    {name}: {before} -> {after}")
    return [*lines, counts_text(change.counts()) or "No changes."]


def counts_text(counts: dict[str, Any]) -> str:
    return ", ".join(f"{counts[action]} {action}" for action in ("created", "changed", "deleted") if counts[action])
