"""Scores SVG import on resvg's test suite: python contrib/bench/svg_suite.py FOLDER

FOLDER holds each test as NAME.svg beside its right picture NAME.png, at any depth, and the suite's `fonts/`.
An import is right when, over white, at most 0.3% of the pixels lie more than 32/255 outside the range of the other
picture's 3 x 3 neighbourhood. One that is not right either says so, by a warning or a refusal, or is silently wrong.
"""

from __future__ import annotations

import io
from collections import Counter
from pathlib import Path

import click
from PIL import Image, ImageChops, ImageFilter

from opencore import OpenCoreError, Registry, Settings, Workspace

_LEVELS, _SHARE = 32, 0.003
_LEAST_RIGHT, _MOST_SILENT = 0.9, 0.03


def _on_white(data: bytes) -> Image.Image:
    picture = Image.open(io.BytesIO(data)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _outside(first: Image.Image, second: Image.Image) -> Image.Image:
    low, high = second.filter(ImageFilter.MinFilter(3)), second.filter(ImageFilter.MaxFilter(3))
    return ImageChops.lighter(ImageChops.subtract(low, first), ImageChops.subtract(first, high))


def wrong_share(ours: Image.Image, right: Image.Image) -> float:
    if ours.size != right.size:
        return 1
    red, green, blue = ImageChops.lighter(_outside(ours, right), _outside(right, ours)).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[_LEVELS + 1 :]) / sum(counts)


def imported(workspace: Workspace, file: Path, width: int) -> tuple[Image.Image | None, list[str]]:
    """The picture, and what the user was told."""
    session = workspace.new()
    try:
        result = session.call("import_svg", {"svg": str(file)})
        with session.read() as figma:
            frame = figma.node(result.value["id"])
            picture = figma.export([frame], scale=width / frame.width, region=frame.bounds)
        return _on_white(picture.data), list(result.warnings)
    except OpenCoreError as error:
        return None, [f"Refused: {error}"]
    finally:
        session.close()


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--only", default="", help="Only tests whose path has this text.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Keep a picture of each miss here.")
def main(folder: Path, only: str, out: Path | None) -> None:
    settings = Settings(font_dirs=(folder / "fonts",), system_fonts=False, offline=True)
    verdicts: Counter[str] = Counter()
    with Workspace(folder, registry=Registry(settings)) as workspace:
        for file in sorted(file for file in folder.rglob("*.svg") if only in file.as_posix()):
            right, name = _on_white(file.with_suffix(".png").read_bytes()), file.relative_to(folder).with_suffix("")
            ours, said = imported(workspace, file, right.width)
            share = wrong_share(ours, right) if ours else 1
            verdict = "right" if share <= _SHARE else "wrong, and said so" if said else "silently wrong"
            verdicts[verdict] += 1
            if verdict != "right":
                print(f"{name.as_posix()}: {share:.1%} of pixels, {said[0][:100] if said else 'SILENT'}")
            if verdict != "right" and ours and out:
                sheet = Image.new("RGB", (2 * right.width, right.height))
                sheet.paste(right)
                sheet.paste(ours, (right.width, 0))
                out.mkdir(parents=True, exist_ok=True)
                sheet.save(out / f"{'-'.join(name.parts)}.png")
    if not (total := verdicts.total()):
        raise click.ClickException("There are no tests there.")
    for verdict in ("right", "wrong, and said so", "silently wrong"):
        print(f"{verdict}: {verdicts[verdict]} of {total} ({verdicts[verdict] / total:.1%})")
    if verdicts["right"] < _LEAST_RIGHT * total or verdicts["silently wrong"] > _MOST_SILENT * total:
        raise click.ClickException(f"The targets are {_LEAST_RIGHT:.0%} right and {_MOST_SILENT:.0%} silently wrong.")


if __name__ == "__main__":
    main()
