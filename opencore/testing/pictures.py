"""Assertions about pictures. They need Pillow."""

from __future__ import annotations

import os
import tempfile
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opencore.document import parse_color
from opencore.errors import NotInstalledError
from opencore.figma import Node
from opencore.runtime.session import Session

if TYPE_CHECKING:
    from PIL.Image import Image

UPDATE_VARIABLE = "UPDATE_PICTURES"


def picture(source: Any, **options: Any) -> Image:
    """RGBA pixels of a node or a session's page (exported with `options`), an export, bytes, a file or an image."""
    try:
        from PIL import Image as pillow
    except ImportError:
        raise NotInstalledError("Picture assertions need Pillow. Run `pip install pillow`.") from None
    if isinstance(source, Session):
        with source.read() as figma:
            source = figma.export([figma.current_page], **options)
    if isinstance(source, Node):
        source = source.figma.export([source], **options)
    if isinstance(source, pillow.Image):
        return source.convert("RGBA")
    data = Path(source).read_bytes() if isinstance(source, str | Path) else getattr(source, "data", source)
    return pillow.open(BytesIO(data)).convert("RGBA")


def assert_pixel(source: Any, x: int, y: int, color: str | tuple[float, ...], *, tolerance: float = 2) -> None:
    """One pixel is a CSS colour, or (r, g, b) or (r, g, b, a) from 0 to 255. A clear pixel has no colour."""
    if isinstance(color, str):
        parsed = parse_color(color)
        color = tuple(255 * parsed[channel] for channel in "rgba")
    want = (*color, 255)[:4]
    have: Any = picture(source).getpixel((x, y))
    compared = slice(3, 4) if want[3] == 0 else slice(4)
    close = all(abs(a - b) <= tolerance for a, b in zip(have[compared], want[compared], strict=True))
    assert close, f"The pixel at ({x}, {y}) is {have}, and not {tuple(round(channel) for channel in want)}"


def assert_same_picture(actual: Any, expected: Any, *, tolerance: int = 2, share: float = 0) -> None:
    """At most `share` of the pixels differ by more than `tolerance` in a channel.

    A failure saves the two pictures beside their difference, and names that file. Where `expected`
    is a path and UPDATE_PICTURES=1 is set, the file is written instead.
    """
    have = picture(actual)
    if isinstance(expected, str | Path):
        if os.environ.get(UPDATE_VARIABLE) == "1":
            Path(expected).parent.mkdir(parents=True, exist_ok=True)
            have.save(expected)
        assert Path(expected).exists(), f"There is no {expected}. Run with {UPDATE_VARIABLE}=1 to write it"
    want = picture(expected)
    assert have.size == want.size, f"The picture's size is {have.size}, and not {want.size}"
    wrong = _differences(have, want).point(lambda level: 255 * (level > tolerance))
    count = wrong.histogram()[255]
    if count > share * have.width * have.height:
        raise AssertionError(
            f"{count} of {have.width * have.height} pixels differ, within {wrong.getbbox()}. "
            f"Actual, expected and difference are in {_save_comparison(have, want, wrong)}"
        )


def _differences(have: Image, want: Image) -> Image:
    """The largest difference of any channel. Colours are premultiplied, so that unseen ones do not count."""
    from PIL import ImageChops

    largest, *others = ImageChops.difference(have.convert("RGBa"), want.convert("RGBa")).split()
    for channel in others:
        largest = ImageChops.lighter(largest, channel)
    return largest


def _save_comparison(have: Image, want: Image, wrong: Image) -> str:
    from PIL import Image as pillow

    sheet = pillow.new("RGBA", (3 * have.width, have.height), "gray")
    sheet.alpha_composite(have, (0, 0))
    sheet.alpha_composite(want, (have.width, 0))
    sheet.paste("red", (2 * have.width, 0), wrong)
    with tempfile.NamedTemporaryFile(prefix="picture-diff-", suffix=".png", delete=False) as file:
        sheet.save(file, "PNG")
    return file.name
