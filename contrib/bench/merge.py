"""Compares a merge of one edit on each side with the opening of that file: python contrib/bench/merge.py

Both are CPU time in a process of their own, after its imports. The merge is all that git's driver does.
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
from workloads import NODES_PER_CARD, cards_jsx

from opencore import Workspace, collector
from opencore_git.merging import merge_for_git

FORMATS = ("design", "json", "fig")
WORKS = ("open", "read", "merge")
"""A `.fig` opens without reading its layers, so `read` also asks for every record."""
TARGET = 4


def prepare(folder: Path, nodes: int, formats: tuple[str, ...]) -> None:
    with Workspace(folder) as workspace:
        session = workspace.new()
        session.call("render", {"jsx": cards_jsx(nodes // NODES_PER_CARD + 1)})
        for format in formats:
            session.save_as(f"base.{format}")
            for side, index in (("ours", 10), ("theirs", -10)):
                copy = workspace.open(shutil.copy(folder / f"base.{format}", folder / f"{side}.{format}"))
                with copy.transaction() as figma:
                    figma.current_page.children[0].children[index].children[1].children[0].characters = side
                copy.close()


def measured(work: str, format: str) -> float:
    collector.take_over()
    ours = Path(shutil.copy(f"ours.{format}", f"work.{format}"))
    with Workspace() as workspace:
        small = workspace.new()
        small.call("render", {"jsx": cards_jsx(1)})
        small.save_as(f"small.{format}")
        with workspace.open(f"small.{format}").read():
            start = process_time()
        if work == "merge":
            assert not merge_for_git(workspace, ours.name, Path(f"base.{format}"), ours, Path(f"theirs.{format}"))[0]
        else:
            with workspace.open(ours).read_records() as document:
                assert work == "open" or document.rows()
        return process_time() - start


@click.command()
@click.argument("formats", nargs=-1, type=click.Choice(FORMATS))
@click.option("--nodes", default=100_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--here", hidden=True, help="Measure this work in this process and folder.")
def main(formats: tuple[str, ...], nodes: int, rounds: int, here: str | None) -> None:
    """Measure FORMATS, or all. The median counts."""
    if here:
        click.echo(measured(here, formats[0]))
        return
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder), nodes, formats or FORMATS)
        click.echo(
            f"| {nodes:,} nodes | Open | Open and read | Merge | Ratios (target {TARGET}) |\n|---|---|---|---|---|"
        )
        for format in formats or FORMATS:
            command = [sys.executable, str(Path(__file__).resolve()), format, "--here"]
            runs = [
                [float(subprocess.check_output([*command, work], cwd=folder)) for work in WORKS] for _ in range(rounds)
            ]
            opening, reading, merging = map(median, zip(*runs, strict=True))
            times = " | ".join(f"{seconds:.2f} s" for seconds in (opening, reading, merging))
            click.echo(f"| `.{format}` | {times} | {merging / opening:.1f}, {merging / reading:.1f} |")


if __name__ == "__main__":
    main()
