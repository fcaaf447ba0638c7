"""Times `get_design_context` beside another version: python contrib/bench/design_context.py FILE... --against PYTHON

For the top-level frame with the most layers in each file, a new process opens the file and calls the tool, with its
screenshot and its files, and caps the reply as MCP does. It does so once as its first call, and once after a
`get_screenshot`, as Figma's skills do. The figures are CPU time, and medians.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

import click
from processes import collect_as_the_command_does, verdict
from screenshots import subject

from opencore import Workspace
from opencore.replies import reply_parts

_TARGET = 0.5


def run(file: Path, frame: str, *, looks_first: bool) -> float:
    with Workspace(file.parent) as workspace:
        session = workspace.open(file)
        session.call("get_screenshot" if looks_first else "get_metadata", {"nodeId": frame})
        start = process_time()
        result = session.call("get_design_context", {"nodeId": frame})
        reply_parts(result, session.registry.settings.limits.reply_bytes)
        return process_time() - start


def measured(python: str, file: Path, frame: str, order: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(file, Path(folder, file.name))
        return float(
            subprocess.check_output([python, Path(__file__).resolve(), copy, "--run", frame, order], cwd=folder)
        )


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--against", metavar="PYTHON", default=sys.executable, help="The interpreter of the other version.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--run", "job", nargs=2, hidden=True)
def main(files: tuple[Path, ...], against: str, rounds: int, job: tuple[str, str] | None) -> None:
    if job:
        collect_as_the_command_does()
        click.echo(run(files[0], job[0], looks_first=job[1] == "second"))
        return
    click.echo(
        "| File | As the first call | Ratio (target) | After a screenshot | Ratio (target) |\n|---|---|---|---|---|"
    )
    for file in files:
        with tempfile.TemporaryDirectory() as folder:
            frame, cells = subject(shutil.copyfile(file, Path(folder, file.name)))[0], []
        for order in ("first", "second"):
            pairs = [[measured(each, file, frame, order) for each in (sys.executable, against)] for _ in range(rounds)]
            ours, theirs = map(median, zip(*pairs, strict=True))
            cells += [f"{ours * 1000:.0f} ms against {theirs * 1000:.0f}", verdict(ours / theirs, _TARGET)]
        click.echo(f"| {file.name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
