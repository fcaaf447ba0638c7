"""Times screenshots of real files beside another version: python contrib/bench/screenshots.py FILE... --against PYTHON

For the top-level frame with the most layers in each file, a new process opens the file, calls `export_image`,
recolours one layer, and calls it again. The figures are CPU time, with the loading of Skia, and medians.
What a version leaves unread on opening, it reads for the first screenshot, so their sum is shown too.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

import click
from processes import collect_as_the_command_does, verdict

from opencore import Session, Workspace

_FIRST_TARGET, _AGAIN_TARGET = 0.5, 0.2


def subject(file: Path) -> list[str]:
    """The ids of the largest frame, and of a small layer in the middle of it."""
    with Workspace(file.parent) as workspace, workspace.open(file).read() as figma:
        tops = [top for page in figma.root.children for top in page.children if "children" in top.members()]
        frame = max(tops, key=lambda top: len(top.find_all()) if top.visible else 0)
        leaves = [node for node in frame.find_all() if node.type in ("TEXT", "VECTOR", "RECTANGLE", "ELLIPSE")]
        shown = sorted((node for node in leaves if node.render_bounds), key=lambda node: node.width * node.height)
        return [frame.id, shown[len(shown) // 2].id]


def screenshot(session: Session, id: str) -> tuple[float, bytes]:
    start = process_time()
    data = session.call("export_image", {"ids": [id]}).attachments[0].data
    return process_time() - start, data


def run(file: Path, frame: str, layer: str) -> tuple[float, float, float]:
    with Workspace(file.parent) as workspace:
        workspace.new().call("get_selection", {})  # Loads the plugins.
        start, session = process_time(), workspace.open(file)
        session.call("get_node", {"id": frame})
        opening = process_time() - start
        first, before = screenshot(session, frame)
        session.call("set_fill", {"id": layer, "color": "#ff00ff"})
        again, after = screenshot(session, frame)
    if before == after:
        raise click.ClickException(f"The edit of {layer} does not show.")
    return opening, first, again


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--against", metavar="PYTHON", help="The interpreter of the other version.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--ids", nargs=2, hidden=True)
def main(files: tuple[Path, ...], against: str | None, rounds: int, ids: tuple[str, str] | None) -> None:
    if ids:
        collect_as_the_command_does()
        click.echo(json.dumps(run(files[0], *ids)))
        return
    click.echo("| File | Opening and first | First | Ratio (target) | After an edit | Share of the first (target) |")
    click.echo("|---|---|---|---|---|---|")
    for file in files:
        times: dict[str, list[list[float]]] = {python: [] for python in (sys.executable, against or sys.executable)}
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, file.name)
            chosen = subject(Path(shutil.copyfile(file, copy)))
            for python in [*times] * rounds:
                command = [python, Path(__file__).resolve(), shutil.copyfile(file, copy), "--ids", *chosen]
                times[python].append(json.loads(subprocess.check_output(command, cwd=folder)))
        opening, first, again = map(median, zip(*times[sys.executable], strict=True))
        other_opening, other, _ = map(median, zip(*times[against or sys.executable], strict=True))
        pairs = ((opening + first, other_opening + other), (first, other))
        cells = [f"{ours * 1000:.0f} ms against {theirs * 1000:.0f}" for ours, theirs in pairs]
        cells.append(verdict(first / other, _FIRST_TARGET))
        cells += [f"{again * 1000:.0f} ms", verdict(again / first, _AGAIN_TARGET)]
        click.echo(f"| {file.name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
