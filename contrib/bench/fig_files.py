"""Times .fig files against an earlier version: python contrib/bench/fig_files.py FOLDER PYTHON

FOLDER holds files that Figma wrote. PYTHON is the interpreter of an environment with the version to compare with.
The kit is the file with the most nodes, repeated on 40 pages up to 100,000. Times are CPU times.
"""

from __future__ import annotations

import compileall
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
from processes import Cost, measure, milliseconds, typical, verdict

from opencore_fig import container, kiwi
from opencore_fig.raw import Raw, guid_of, id_of

HERE = Path(__file__).resolve().parent
NODES, PAGES = 100_000, 40
_LIMIT = 1 << 32
_SESSIONS_PER_COPY = 100_000


def _unpacked(file: Path) -> tuple[container.Archive, container.Canvas, Raw]:
    archive = container.read_archive(file.read_bytes(), _LIMIT)
    canvas = container.read_canvas(archive.canvas, _LIMIT)
    return archive, canvas, kiwi.decode(kiwi.Schema.from_bytes(canvas.schema), canvas.message)


def _renumbered(value: Any, ids: set[str], step: int) -> Any:
    if isinstance(value, list):
        return [_renumbered(item, ids, step) for item in value]
    if not isinstance(value, dict):
        return value
    if "localID" in value:
        return value | {"sessionID": value["sessionID"] + step} if id_of(value) in ids else value
    return {name: _renumbered(item, ids, step) for name, item in value.items()}


def write_kit(files: list[Path], path: Path) -> int:
    """Each copy has its own components. Styles, variables and images are shared. Returns the number of nodes."""
    archive, canvas, message = max(map(_unpacked, files), key=lambda parts: len(parts[2]["nodeChanges"]))
    nodes = {id_of(node["guid"]): node for node in message["nodeChanges"]}
    parents = {id: id_of(node["parentIndex"]["guid"]) for id, node in nodes.items() if "parentIndex" in node}
    pages = {id for id, node in nodes.items() if node["type"] == "CANVAS" and not node.get("internalOnly")}

    def is_shown(id: str) -> bool:
        return id in parents and (parents[id] in pages or is_shown(parents[id]))

    shown = {id for id in nodes if is_shown(id)}
    kit = [node for id, node in nodes.items() if id not in shown and id not in pages]
    guids = [guid_of(f"99999:{number}") for number in range(PAGES)]
    for number, guid in enumerate(guids):
        place = {"guid": guid_of("0:0"), "position": f"!{chr(40 + number)}"}
        kit.append(nodes[min(pages)] | {"guid": guid, "parentIndex": place, "name": f"Page {number + 1}"})
    copies = -((len(kit) - NODES) // len(shown))
    tops = sum(parent in pages for parent in parents.values()) * copies
    placed = 0
    for copy in range(copies):
        for id in filter(shown.__contains__, nodes):
            node = _renumbered(nodes[id], shown, copy * _SESSIONS_PER_COPY)
            if parents[id] in pages:
                node["parentIndex"] = {"guid": guids[placed * PAGES // tops], "position": f"{placed:07}!"}
                placed += 1
            kit.append(node)
    canvas.message = kiwi.encode(kiwi.Schema.from_bytes(canvas.schema), message | {"nodeChanges": kit})
    path.write_bytes(container.write_archive(container.Archive(container.write_canvas(canvas), archive.entries)))
    return len(kit)


def _run(python: Path, workload: str, file: Path, folder: Path) -> Cost:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        shutil.copyfile(file, Path(scratch, "a.fig"))
        return measure([python, HERE / "fig_workloads.py", workload], Path(scratch))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("python", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(["real", "kit"]), help="Leave the other out.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def main(folder: Path, python: Path, only: str | None, rounds: int) -> None:
    for sources in ("opencore", "plugins"):  # As pip does when it installs them.
        compileall.compile_dir(HERE.parents[1] / sources, quiet=1)
    files = sorted(folder.glob("*.fig"), key=lambda file: -file.stat().st_size)
    with tempfile.TemporaryDirectory() as scratch:
        kit = Path(scratch, "kit.fig")
        rows: list[tuple[str, str, Path, float, float | None]] = []
        if only != "kit":
            rows += [(f"Open `{file.name}`", "opening", file, 0.5, None) for file in files[:3]]
        if only != "real":
            with ProcessPoolExecutor(1) as pool:  # A child's peak memory starts from its parent's.
                count = pool.submit(write_kit, files, kit).result()
            rows.append((f"Open {count:,} nodes and draw one frame, whole process", "drawing", kit, 0.2, 0.5))
            rows.append(("One edit saved to them, the first after opening", "editing", kit, 0.3, None))
        click.echo("| Workload | Now | Earlier | Time ratio (target) | Memory ratio (target) |\n|---|---|---|---|---|")
        for title, workload, file, time_target, memory_target in rows:
            sides = (Path(sys.executable), python.absolute())
            pairs = [[_run(side, workload, file, Path(scratch)) for side in sides] for _ in range(rounds)]
            now, earlier = map(typical, zip(*pairs, strict=True))
            cells = [f"{milliseconds(cost)}, {cost.megabytes:.0f} MB" for cost in (now, earlier)]
            cells.append(verdict(now.seconds / earlier.seconds, time_target))
            cells.append(verdict(now.megabytes / earlier.megabytes, memory_target))
            click.echo(f"| {title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
