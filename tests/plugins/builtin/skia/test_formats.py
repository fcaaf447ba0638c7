"""JPG, WEBP and PDF show what the PNG shows."""

import subprocess
import sys

import pytest

from opencore import LimitError
from opencore.testing.pictures import assert_pixel, assert_same_picture, picture
from tests.plugins.builtin.skia.drawing import CLEAR, add, gradient, image_paint, pattern, shadow, solid, stage, text

pdfium = pytest.importorskip("pypdfium2")


@pytest.mark.parametrize(("format", "magic", "ground"), [("jpeg", b"JFIF", "white"), ("WEBP", b"WEBP", CLEAR)])
def test_lossy_formats(figma, format, magic, ground):
    export = figma.export([add(figma.current_page, "ELLIPSE", fill="#3366cc")], format)
    assert magic in export.data[:16]
    assert_pixel(export, 50, 50, "#3366cc", tolerance=4)
    assert_pixel(export, 1, 1, ground, tolerance=4)


def test_a_side_too_long_for_the_format_is_refused(figma):
    with pytest.raises(LimitError, match="WEBP is at most 16,383"):
        figma.export([add(figma.current_page, box=(0, 0, 20_000, 1), fill="red")], "WEBP")


def test_pdf_has_a_page_for_each_node_and_real_text(figma):
    first, second = stage(figma), add(figma.current_page, "FRAME", (500, 0, 300, 50))
    text(second, "Hello, world", 20, fontName={"family": "Inter", "style": "Semi Bold"})
    pdf = pdfium.PdfDocument(figma.export([second, first], "PDF").data)
    assert [page.get_size() for page in pdf] == [(300, 50), (100, 100)]
    assert pdf[0].get_textpage().get_text_bounded() == "Hello, world"


BOX = (20, 20, 60, 60)
FEATURES = {
    **{
        kind: lambda f, kind=kind: add(f, box=BOX, fill=gradient(kind))
        for kind in ("LINEAR", "RADIAL", "ANGULAR", "DIAMOND")
    },
    **{
        mode: lambda f, mode=mode: add(f, box=BOX, fill=image_paint(f.figma, scaleMode=mode))
        for mode in ("FILL", "FIT", "TILE")
    },
    **{
        mode: lambda f, mode=mode: add(f, box=BOX, fill="#6c9", blendMode=mode)
        for mode in ("MULTIPLY", "LINEAR_BURN", "LINEAR_DODGE")
    },
    **{
        kind: lambda f, kind=kind: add(
            f, box=BOX, fill=solid("white", opacity=0.3), effects=[{"type": kind, "radius": 10}]
        )
        for kind in ("LAYER_BLUR", "BACKGROUND_BLUR")
    },
    **{
        kind: lambda f, kind=kind: add(f, box=BOX, fill=solid("red", opacity=0.5), effects=[shadow(5, 5, 8, type=kind)])
        for kind in ("DROP_SHADOW", "INNER_SHADOW")
    },
    **{
        kind: lambda f, kind=kind: (
            add(f, box=BOX, fill=gradient("LINEAR"), isMask=True, maskType=kind),
            add(f, fill="red"),
        )
        for kind in ("ALPHA", "LUMINANCE")
    },
    "wide blur": lambda f: add(f, box=BOX, fill="white", effects=[{"type": "LAYER_BLUR", "radius": 60}]),
    "filters": lambda f: add(f, box=BOX, fill=image_paint(f.figma, filters={"saturation": -1, "exposure": 0.5})),
    "image opacity": lambda f: add(f, box=BOX, fill=image_paint(f.figma, opacity=0.3)),
    "gradient text": lambda f: text(f, "Hi", 70, fills=[gradient("LINEAR", (0, "lime"), (1, "white"))]),
    "noise": lambda f: add(f, box=BOX, fill="white", effects=[{"type": "NOISE", "noiseSize": 8, "color": "#0002"}]),
    "texture": lambda f: add(f, box=BOX, fill="white", effects=[{"type": "TEXTURE", "noiseSize": 20, "radius": 9}]),
    "glass": lambda f: add(f, box=BOX, effects=[{"type": "GLASS", "radius": 12}]),
    "pattern": lambda f: add(f, box=BOX, fill=pattern(add(f, box=(0, 0, 20, 20), fill="lime"), 1, opacity=0.5)),
    "blend under opacity": lambda f: add(f, box=BOX, fill=solid("blue", blendMode="SCREEN"), opacity=0.6),
    "masked background blur": lambda f: (
        add(f, box=BOX, fill="black", isMask=True),
        add(f, fill=solid("white", opacity=0.1), effects=[{"type": "BACKGROUND_BLUR", "radius": 20}]),
    ),
    "opacity": lambda f: add(add(f, "FRAME", BOX, "red", opacity=0.5), box=(0, 0, 30, 30), fill="blue"),
    "text": lambda f: text(f, "Hi", 70, fontName={"family": "Inter", "style": "Black"}),
    "emoji": lambda f: text(f, "🟢", 70),
}


@pytest.mark.parametrize("feature", FEATURES)
def test_pdf_looks_like_the_png(figma, feature):
    frame = stage(figma, "#c63")
    add(frame, box=(0, 0, 100, 50), fill="#036")
    FEATURES[feature](frame)
    drawn = pdfium.PdfDocument(figma.export([frame], "PDF").data)[0].render(scale=2).to_pil()
    assert_same_picture(drawn, picture(frame, scale=2), tolerance=16, share=0.03)


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


DRAW = """
from opencore import NotInstalledError, Workspace
with Workspace().new().transaction() as figma:
    label = figma.create_text()
    label.characters = "Quiet"
    try:
        print(figma.export([label]).mime_type)
    except NotInstalledError as error:
        print(error)
"""


def test_drawing_prints_nothing_to_stderr():
    result = run(DRAW)
    assert (result.stdout, result.stderr) == ("image/png\n", "")


def test_a_missing_system_library_names_the_install_command():
    result = run(
        """
import sys
class WithoutEGL:
    def find_spec(self, name, *rest):
        if name == "skia":
            raise ImportError("libEGL.so.1: cannot open shared object file: No such file or directory")
sys.meta_path.insert(0, WithoutEGL())
"""
        + DRAW
    )
    assert "libEGL.so.1" in result.stdout and "apt-get install libegl1" in result.stdout
