"""`opencore merge`, `conflicts`, `resolve` and `git`."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterable
from pathlib import Path

import click

from opencore import FileError, Workspace
from opencore.errors import printable
from opencore.files import read_bytes
from opencore.merging import Conflict, stored_conflicts
from opencore_git import listing, merging
from opencore_git.merging import FileVersion
from opencore_git.repository import Repository
from opencore_git.setting_up import set_up

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
_MOST_LISTED = 20
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def _workspace(actor: str | None = None) -> Workspace:
    ctx = click.get_current_context()
    return ctx.with_resource(Workspace(registry=ctx.obj, actor=actor or "cli"))


def _say(lines: Iterable[str], *, err: bool = False) -> None:
    if text := "\n".join(map(printable, lines)):
        click.echo(text, err=err)


def _conflict_lines(conflicts: list[Conflict], name: str, most: int | None = None) -> list[str]:
    file = shlex.quote(name)
    lines = [f"{len(conflicts):,} conflict{'s' * (len(conflicts) > 1)} in {name}:"]
    lines += [f"  {each.key}  {each.describe()}" for each in conflicts[:most]]
    lines += [f"  See the rest with `opencore conflicts {file}`."] if most and len(conflicts) > most else []
    return [*lines, f"Resolve each with `opencore resolve {file} KEY --ours` or `--theirs`."]


def _finish(merged: merging.Merged, name: str, as_json: bool) -> None:
    _say((f"Warning: {name}: {each}" for each in merged.warnings), err=True)
    if as_json:
        click.echo(json.dumps([each.to_json() for each in merged.conflicts]))
    else:
        _say(_conflict_lines(merged.conflicts, name, _MOST_LISTED) if merged.conflicts else [f"Merged {name}."])
    click.get_current_context().exit(1 if merged.conflicts else 0)


@click.command()
@click.argument("base", type=_FILE)
@click.argument("ours", type=_FILE)
@click.argument("theirs", type=_FILE)
@click.option("--path", "name", metavar="NAME", help="For git's driver: the file that the three are versions of.")
@_json_option
def merge(base: Path, ours: Path, theirs: Path, name: str | None, as_json: bool) -> None:
    """Bring into OURS what turned BASE into THEIRS. With conflicts, the exit status is 1."""
    if name:
        merged = merging.merge_for_git(_workspace(), name, base, ours, theirs)
    else:
        others = (FileVersion(str(path), read_bytes(path)) for path in (base, theirs))
        merged = merging.merge_into(_workspace().open(ours), *others)
    _finish(merged, name or str(ours), as_json)


@click.command()
@click.argument("files", metavar="FILE...", type=_FILE, nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value for each file.")
def conflicts(files: tuple[Path, ...], as_json: bool) -> None:
    """List the conflicts that a merge has left. While there are any, the exit status is 1."""
    workspace, count = _workspace(), 0
    for file in files:
        with workspace.open(file).read_records() as document:
            found = stored_conflicts(document)
        count += len(found)
        if as_json:
            click.echo(json.dumps([each.to_json() for each in found]))
        else:
            _say(_conflict_lines(found, str(file)) if found else [f"No conflicts in {file}."])
    click.get_current_context().exit(1 if count else 0)


@click.command()
@click.argument("file", type=_FILE)
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@click.option("--ours", is_flag=True, help="Keep what the current branch has.")
@click.option("--theirs", is_flag=True, help="Take what the merged branch has.")
@click.option("--all", "everything", is_flag=True, help="Resolve all that are left.")
@click.option("--actor", metavar="NAME", help="Who signs the change.")
@_json_option
def resolve(
    file: Path, keys: tuple[str, ...], ours: bool, theirs: bool, everything: bool, actor: str | None, as_json: bool
) -> None:
    """Take one side of the conflicts with these keys, or of those on the layers with these ids."""
    if ours == theirs:
        raise click.UsageError("Give either --ours or --theirs.")
    if bool(keys) == everything:
        raise click.UsageError("Give either keys from `opencore conflicts`, or --all.")
    arguments = {"take": "ours" if ours else "theirs", "keys": list(keys), "all": everything}
    result = _workspace(actor).open(file).call("resolve_conflicts", arguments)
    _say((f"Warning: {each}" for each in result.warnings), err=True)
    left = result.value["left"]
    rest = f"{left:,} left." if left else f"None is left: finish with `git add {shlex.quote(str(file))}`."
    _say([json.dumps(result.value) if as_json else f"Resolved {result.value['resolved']:,}. {rest}"])


@click.group()
def git() -> None:
    """Have git merge and compare designs."""


@git.command()
@click.argument("files", metavar="[FILE]...", type=_FILE, nargs=-1)
def setup(files: tuple[Path, ...]) -> None:
    """Register the merge driver, a readable diff and ignore rules. FILE adds a .json design that is not there yet."""
    _say(set_up(Repository(Path()), files))


@git.command()
@click.argument("file", type=_FILE)
@_json_option
def remerge(file: Path, as_json: bool) -> None:
    """Merge FILE by layer, after git has merged it as text or not at all."""
    _finish(merging.remerge(_workspace(), file), str(file), as_json)


@git.command()
@click.argument("file", type=_FILE)
def show(file: Path) -> None:
    """Print a design as the lines that `git diff` compares."""
    data = read_bytes(file)
    try:
        with (
            merging.opened(_workspace(), FileVersion(file.name, data)) as (session, _),
            session.read_records() as found,
        ):
            _say(listing.lines(found))
    except FileError as error:  # A failure here would end the whole of `git log -p`.
        _say([f"Unreadable ({len(data):,} bytes): {str(error).replace(file.name, 'the file')}"])
