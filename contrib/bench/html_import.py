"""Measures the import of HTML against the browser: python contrib/bench/html_import.py [PAGE]... --out FOLDER

Without pages it takes our own Tailwind and CSS pages, the exported example screens, and public templates, for which
it needs `npm ci` in contrib/bench/html_web. With --figs it also exports a frame of each .fig file in that folder.
"""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path

import click
from codegen import example_designs, real_designs
from codegen_browser import likeness
from html_scoring import Score, look_at, score
from PIL import Image

from opencore import Node, Registry, Workspace

HERE = Path(__file__).resolve().parent
PACKAGES = HERE / "html_web" / "node_modules"
TEMPLATES = {
    "startbootstrap-sb-admin-2": "index 404 buttons cards charts login register tables utilities-border",
    "startbootstrap-creative/dist": "index",
    "startbootstrap-resume/dist": "index",
    "gentelella/dist/production": "index contacts form inbox invoice kanban landing pricing_tables profile",
}
GOALS = (0.95, 0.9, 0.85)


def standard_pages(registry: Registry, out: Path, figs: Path | None) -> Iterator[tuple[Path, Path, str]]:
    """Each page with its root and a name."""
    for page in sorted((HERE / "html_pages").glob("*.html")):
        yield page, page.parent, page.stem
    for folder, names in TEMPLATES.items():
        package = folder.partition("/")[0]
        for name in names.split():
            yield (
                PACKAGES / folder / f"{name}.html",
                PACKAGES / package,
                f"{package.removeprefix('startbootstrap-')}-{name}",
            )
    workspace = Workspace(out, registry=registry)
    real = (
        design for file in sorted(figs.glob("*.fig") if figs else ()) for design in real_designs(workspace, file, 1)
    )
    for design in chain(example_designs(workspace), real):
        design.session.call("export_html", {"id": design.id, "path": f"{design.stem}.html", "overwrite": True})
        yield out / f"{design.stem}.html", out, f"export-{design.stem}"


def beside(browser: bytes, frame: Node, path: Path) -> float:
    """Write the browser's picture, and ours to its right. Gives the share of pixels that agree."""
    theirs = Image.open(BytesIO(browser)).convert("RGB")
    ours = Image.open(BytesIO(frame.figma.export([frame], region=frame.bounds, background="#fff").data)).convert("RGB")
    pair = Image.new("RGB", (theirs.width + 10 + ours.width, max(theirs.height, ours.height)), "magenta")
    pair.paste(theirs)
    pair.paste(ours, (theirs.width + 10, 0))
    pair.save(path, compress_level=1)
    return likeness(ours.crop((0, 0, *theirs.size)), theirs)


def row(name: str, result: Score) -> str:
    return f"{name:36.36}{result.elements:9}" + "".join(f"{share:13.1%}" for share in result.shares)


@click.command(help=__doc__)
@click.argument("pages", nargs=-1, type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
@click.option("--out", type=click.Path(resolve_path=True, path_type=Path), help="The folder for the pictures.")
@click.option("--figs", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--only", multiple=True, help="Only the pages with this in their name.")
@click.option("--misses", default=0, help="List this many of each page's misses.")
def main(pages: tuple[Path, ...], out: Path | None, figs: Path | None, only: tuple[str, ...], misses: int) -> None:
    if not pages and not PACKAGES.is_dir():
        raise click.ClickException("Install Node, and run `npm ci` in contrib/bench/html_web.")
    out = out or Path(tempfile.mkdtemp(prefix="html-import-"))
    out.mkdir(parents=True, exist_ok=True)
    registry, total, scores = Registry(), Score(), []
    given = [
        (page, Path.cwd() if page.is_relative_to(Path.cwd()) else page.parent, f"{page.parent.name}-{page.stem}")
        for page in pages
    ]
    click.echo(
        f"{'Page':36}{'Elements':>9}{'In place':>13}{'Auto layout':>13}{'Resized':>13}{'Pixels':>9}{'Seconds':>9}"
    )
    for page, root, name in given or standard_pages(registry, out, figs):
        if only and not any(part in name for part in only):
            continue
        session, path = Workspace(root, registry=registry).new(), page.relative_to(root).as_posix()
        wide, narrow = look_at(session, path)
        started = time.perf_counter()
        id = session.call("import_html", {"html": path}).value["id"]
        seconds = time.perf_counter() - started
        with session.transaction() as figma:
            pixels = beside(wide.picture, figma.node(id), out / f"{name}.png")
            result = score(figma.node(id), wide, narrow)
            beside(narrow.picture, figma.node(id), out / f"{name}.resized.png")
        click.echo(f"{row(name, result)}{pixels:9.1%}{seconds:9.1f}")
        for kind, found in (
            ("", result.misses),
            ("No auto layout: ", result.free_frames),
            ("Resized: ", result.resized_misses),
        ):
            for miss in [each for each in found if kind != "Resized: " or each not in result.misses][:misses]:
                click.echo(f"    {kind}{miss}")
        total.add(result)
        scores.append(result.shares)
    click.echo(row(f"All {len(scores)} pages", total))
    click.echo(
        f"{'Mean of the pages':45}" + "".join(f"{sum(each) / len(each):13.1%}" for each in zip(*scores, strict=True))
    )
    click.echo(f"{'Goal':45}" + "".join(f"{goal:13.0%}" for goal in GOALS) + f"\nThe pictures are in {out}.")
    raise SystemExit(any(share < goal for share, goal in zip(total.shares, GOALS, strict=True)))


if __name__ == "__main__":
    main()
