"""Retypes the auto-sized texts of Figma's files, and checks their boxes: python contrib/bench/retyping.py FOLDER

FOLDER holds .fig files. Each text is laid out anew with its own characters, on a machine with no fonts but those that
OpenCore bundles or fetches. Texts inside instances count too.
"""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from opencore import Registry, Workspace
from opencore.document import Document, Props, standing_text, value_of
from opencore.services import TextEngine
from opencore.settings import load_settings

_TOLERANCE = 1.0


def _texts(document: Document) -> Iterator[tuple[str, Props, Props]]:
    for record in document.walk(document.root):
        if record.type == "TEXT" and (stored := standing_text(values := document.values(record))):
            is_auto_sized = value_of(values, "textAutoResize") in ("WIDTH_AND_HEIGHT", "HEIGHT")
            if is_auto_sized and value_of(values, "characters"):
                yield record.id, values, stored


def _miss(engine: TextEngine, values: Props, stored: Props) -> str | None:
    theirs = stored["width"], stored["boxHeight"]
    wraps = value_of(values, "textAutoResize") == "HEIGHT"
    size = engine.measure(values, theirs[0] if wraps else values.get("maxWidth"))
    ours = theirs[0] if wraps else size.width, size.height
    if all(abs(a - b) <= _TOLERANCE for a, b in zip(ours, theirs, strict=True)):
        return None
    return f"{ours[0]:g} x {ours[1]:g}, not {theirs[0]:g} x {theirs[1]:g}"


def _share(results: list[bool]) -> str:
    return f"{sum(results):,} of {len(results):,} ({sum(results) / len(results):.2%})" if results else "none"


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--match", default="", help="Take only the files whose name holds this text.")
@click.option("--misses", is_flag=True, help="List each text that differs.")
def main(folder: Path, match: str, misses: bool) -> None:
    registry = Registry(replace(load_settings(), system_fonts=False, font_dirs=()))
    engine = registry.service("text").within(None, fetch=True)
    by_family: dict[str, list[bool]] = defaultdict(list)
    by_source: dict[bool, list[bool]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, Workspace(scratch, registry=registry) as workspace:
        for file in sorted(each for each in folder.glob("*.fig") if match in each.name):
            session = workspace.open(file)
            with session.read_records() as document:
                texts = list(_texts(document))
            session.close()
            for id, values, stored in texts:
                fonts = [value_of(values, "fontName"), *(run.get("fontName") for run in values.get("textRuns", ()))]
                miss = _miss(engine, values, stored)
                by_family[fonts[0]["family"]].append(miss is None)
                by_source[all(engine.offer(font["family"]) for font in fonts if font)].append(miss is None)
                if miss and misses:
                    click.echo(f"{file.stem} {id} {fonts[0]['family']} {values['characters'][:30]!r}: {miss}")
    for family, results in sorted(by_family.items()):
        click.echo(f"  {family}: {_share(results)}")
    click.echo(f"Fonts in the catalogue: {_share(by_source[True])}")
    click.echo(f"All fonts: {_share(by_source[True] + by_source[False])}")


if __name__ == "__main__":
    main()
