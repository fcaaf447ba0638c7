"""Draws SVG with resvg, which shares no code with our renderer, and compares pictures."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

import opencore_builtin.text
from opencore.testing import picture

FONTS = Path(opencore_builtin.text.__file__).with_name("fonts")


def resvg(svg, **options):
    draw = pytest.importorskip("resvg_py").svg_to_bytes
    options = {"skip_system_fonts": True, "font_dirs": [str(FONTS)], "font_family": "Inter", "dpi": 96} | options
    return picture(bytes(draw(svg_string=svg, **options)))


def chromium(svg):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver, closing(driver.chromium.launch(executable_path=program)) as browser:
        page = browser.new_page()
        page.set_content(svg)
        return picture(page.locator("svg").screenshot(omit_background=True))


def similarity(first, second):
    """SSIM over the colour channels, on a ground that lets both light and dark paint show."""
    import numpy
    from PIL import Image

    measure = pytest.importorskip("skimage.metrics").structural_similarity
    assert first.size == second.size
    ground = Image.new("RGBA", first.size, "#c0d0e0")
    first, second = (numpy.asarray(Image.alpha_composite(ground, each).convert("RGB")) for each in (first, second))
    return measure(first, second, channel_axis=2)
