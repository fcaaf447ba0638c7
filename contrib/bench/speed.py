"""Times OpenCore and OpenPencil side by side: python contrib/bench/speed.py [--fig FILE]

It installs the peer and Bun from npm into contrib/bench/peer, and prints a Markdown table.
"""

from __future__ import annotations

import compileall
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from processes import Cost, measure, milliseconds, typical, verdict
from workloads import CARD, NODES_PER_CARD, cards_jsx, rectangles_script

HERE = Path(__file__).resolve().parent
PEER = HERE / "peer"
BUN = PEER / "node_modules/.bin/bun"
OPENCORE = Path(sys.executable).with_name("opencore")


class Workload(NamedTuple):
    title: str
    time_target: float
    memory_target: float | None = None
    command: tuple[str, ...] = ()
    """Arguments of `opencore`, where the workload is one command."""


WORKLOADS = {
    "info": Workload("`info` on a tiny file, whole process", 0.55, command=("info", "tiny.design")),
    "card": Workload(
        "Card to PNG, whole process", 0.55, command=("render", "card.design", "card.jsx", "--png", "ours.png")
    ),
    "warm_card": Workload("Card to PNG, warm", 0.3),
    "cards": Workload("JSX of 1,000 cards in a wrapping row", 0.5),
    "edit": Workload("One `set_text` and relayout among 10,000 nodes", 0.01),
    "reopen": Workload("Reopen those 10,000 nodes", 0.25, 0.4),
    "script": Workload("A script makes 10,000 rectangles", 1.5),
    "fig": Workload("Open a real `.fig` and read every box, whole process", 0.65),
}


def peer_command(runtime: str) -> list[str | Path]:
    if not BUN.exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=PEER, stdout=sys.stderr, check=True)
    if runtime == "node":
        return ["node", PEER / "workloads.js"]
    # Its exports send Bun to sources that it does not publish, so it is bundled as for Node first.
    external = [f"--external={name}" for name in ("css-tree", "csso", "canvaskit-wasm*")]
    bundle = [BUN, "build", "workloads.js", "--target=node", "--splitting", "--outdir=build", *external]
    subprocess.run(bundle, cwd=PEER, stdout=subprocess.DEVNULL, check=True)
    return [BUN, PEER / "build/workloads.js"]


def write_inputs(folder: Path, fig: Path | None) -> None:
    shutil.copy(CARD, folder)
    (folder / "cards.jsx").write_text(cards_jsx(1000), encoding="utf-8")
    (folder / "large.jsx").write_text(cards_jsx(10_000 // NODES_PER_CARD + 1), encoding="utf-8")
    (folder / "rectangles.js").write_text(rectangles_script(10_000), encoding="utf-8")
    if fig:
        shutil.copy(fig, folder / "real.fig")


def run_ours(name: str, folder: Path) -> Cost:
    (folder / "card.design").unlink(missing_ok=True)
    if name in WORKLOADS and (arguments := WORKLOADS[name].command):
        return measure([OPENCORE, *arguments], folder)
    return measure([sys.executable, HERE / "workloads.py", name, folder], folder)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(WORKLOADS)))
@click.option("--fig", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="For the last workload.")
@click.option("--runtime", type=click.Choice(["bun", "node"]), default="bun", show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
def main(names: tuple[str, ...], fig: Path | None, runtime: str, rounds: int) -> None:
    """Run the workloads NAMES, or all. Each round runs both sides in turn, and the median counts."""
    peer = peer_command(runtime)
    for sources in ("opencore", "plugins"):  # As pip does when it installs them.
        compileall.compile_dir(HERE.parents[1] / sources, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder, fig)
        run_ours("prepare", folder)
        measure([*peer, "prepare", folder], folder)
        click.echo(f"| Workload | OpenCore | Peer on {runtime} | Time ratio (target) | Memory ratio (target) |")
        click.echo("|---|---|---|---|---|")
        for name in names or WORKLOADS:
            workload = WORKLOADS[name]
            if name == "fig" and not fig:
                click.echo(f"| {workload.title} | not run: give `--fig` | | | |")
                continue
            pairs = [(run_ours(name, folder), measure([*peer, name, folder], folder)) for _ in range(rounds)]
            ours, theirs = map(typical, zip(*pairs, strict=True))
            cells = [f"{milliseconds(cost)}, {cost.megabytes:.0f} MB" for cost in (ours, theirs)]
            cells.append(verdict(ours.seconds / theirs.seconds, workload.time_target))
            cells.append(verdict(ours.megabytes / theirs.megabytes, workload.memory_target))
            click.echo(f"| {workload.title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
