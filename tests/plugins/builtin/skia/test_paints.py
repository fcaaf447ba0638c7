"""Each expected pixel follows from the paint's definition."""

import math
import subprocess
import sys

import pytest
from PIL import Image, ImageStat

from opencore.testing.pictures import assert_pixel, assert_same_picture, picture
from tests.plugins.builtin.skia.drawing import CLEAR, add, encode, gradient, image_file, image_paint, solid, stage, text


def grey(level):
    return (255 * level,) * 3


def test_fills_stack_with_their_opacity(figma):
    node = stage(figma, fills=[solid("red"), solid("lime", visible=False), solid("blue", opacity=0.25)])
    assert_pixel(node, 50, 50, (191, 0, 64))


def test_strokes_stack_above_fills(figma):
    node = stage(figma, "white", strokes=[solid("red"), solid("blue", opacity=0.5)], strokeWeight=10)
    assert_pixel(node, 9, 50, (127, 0, 128))
    assert_pixel(node, 10, 50, "white")


@pytest.mark.parametrize(
    ("align", "size", "first_white"), [("INSIDE", 100, 10), ("CENTER", 110, 10), ("OUTSIDE", 120, 10)]
)
def test_stroke_alignment_sets_the_export_size(figma, align, size, first_white):
    image = picture(stage(figma, "white", strokes=[solid("red")], strokeWeight=10, strokeAlign=align))
    assert image.size == (size, size)
    assert_pixel(image, first_white - 1, 50, "red")
    assert_pixel(image, first_white, 50, "white")


@pytest.mark.parametrize(
    ("kind", "position"),
    [
        ("LINEAR", lambda x, y: (x + 1) / 2),
        ("RADIAL", math.hypot),
        ("DIAMOND", lambda x, y: abs(x) + abs(y)),
        ("ANGULAR", lambda x, y: math.atan2(y, x) / math.tau % 1),
    ],
)
def test_gradients_stretch_with_the_node(figma, kind, position):
    image = picture(add(figma.current_page, box=(7, 9, 200, 100), fill=gradient(kind)))
    for x, y in [(130, 60), (60, 70), (80, 20), (150, 35), (3, 3)]:
        assert_pixel(image, x, y, grey(min(position((x + 0.5) / 100 - 1, (y + 0.5) / 50 - 1), 1)))


@pytest.mark.parametrize("second_row", [[-1, 0, 1], [0, 0, 0]])
def test_gradient_transform_maps_the_node_to_the_gradient(figma, second_row):
    image = picture(stage(figma, gradient("LINEAR", gradientTransform=[[0, 2, -0.5], second_row], opacity=0.5)))
    assert_pixel(image, 10, 20, (0, 0, 0, 128))
    assert_pixel(image, 90, 50, (130, 130, 130, 128), tolerance=3)
    assert_pixel(image, 10, 80, (255, 255, 255, 128))


def test_angular_gradient_wraps_from_its_last_stop_to_its_first(figma):
    image = picture(stage(figma, gradient("ANGULAR", (0.75, "white"), (0.25, "black"))))
    assert_pixel(image, 95, 50, grey(0.5))
    assert_pixel(image, 50, 95, "black")


@pytest.mark.parametrize(
    ("paint", "pixels"),
    [
        ({"scaleMode": "FILL"}, {(2, 2): "red", (45, 97): "red", (55, 2): "blue"}),
        ({"scaleMode": "FIT"}, {(2, 24): CLEAR, (2, 25): "red", (97, 74): "blue", (97, 75): CLEAR}),
        ({"scaleMode": "TILE"}, {(10, 90): "red", (30, 90): "blue", (50, 10): "red"}),
        ({"scaleMode": "TILE", "scalingFactor": 0.5}, {(5, 90): "red", (15, 90): "blue", (25, 10): "red"}),
        ({"scaleMode": "CROP", "imageTransform": [[0.5, 0, 0.4], [0, 1, 0]]}, {(15, 50): "red", (25, 50): "blue"}),
        ({"scaleMode": "CROP", "imageTransform": [[2, 0, 0], [0, 1, 0]]}, {(45, 50): "blue", (55, 50): CLEAR}),
        ({"scaleMode": "FILL", "rotation": 90}, {(5, 10): "red", (5, 90): "blue"}),
        ({"scaleMode": "FIT", "rotation": 270}, {(50, 10): "blue", (50, 90): "red", (10, 50): CLEAR}),
        ({"opacity": 0.5}, {(10, 50): (255, 0, 0, 128)}),
        ({"filters": {"saturation": -1}}, {(10, 50): grey(0.2126), (90, 50): grey(0.0722)}),
    ],
)
def test_image_placement(figma, paint, pixels):
    image = picture(stage(figma, image_paint(figma, **paint)))
    for (x, y), color in pixels.items():
        assert_pixel(image, x, y, color)


@pytest.mark.parametrize(
    ("name", "level", "direction"),
    [
        ("exposure", 128, (1, 1, 1)),
        ("contrast", 64, (-1, -1, -1)),
        ("highlights", 192, (1, 1, 1)),
        ("shadows", 64, (1, 1, 1)),
        ("temperature", 128, (1, 0, -1)),
        ("tint", 128, (1, -1, 1)),
    ],
)
@pytest.mark.parametrize("amount", [0.8, -0.8])
def test_image_filters_move_channels_their_way(figma, name, level, direction, amount):
    paint = image_paint(figma, encode(Image.new("L", (4, 4), level)), filters={name: amount})
    changes = [(channel - level) * amount for channel in picture(stage(figma, paint)).getpixel((50, 50))[:3]]
    assert tuple((change > 3) - (change < -3) for change in changes) == direction


def test_a_photo_stands_upright_by_its_exif(figma):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = image_file("JPEG", exif=exif, quality=100, subsampling=0)
    assert figma.create_image(data).get_size() == {"width": 20, "height": 40}
    image = picture(stage(figma, image_paint(figma, data, scaleMode="FIT")))
    assert_pixel(image, 50, 10, "red")
    assert_pixel(image, 50, 90, "blue")
    assert_pixel(image, 10, 50, CLEAR)


@pytest.mark.parametrize("data", [None, b"junk", image_file()[:45]], ids=["missing", "junk", "truncated"])
def test_a_bad_image_is_a_warning(figma, data):
    key = "0" * 40 if data is None else figma.document.blobs.add(data)
    node = stage(figma, fills=[solid("lime"), {"type": "IMAGE", "imageHash": key}])
    figma.document.warnings.clear()
    assert_pixel(node, 50, 50, "lime")
    assert [warning for warning in figma.document.warnings if key in warning]


def test_text_is_its_outline_filled(figma):
    frame = stage(figma, "white")
    label = text(frame, "Hg", 60, fontName={"family": "Inter", "style": "Bold"})
    run = figma.document.services.text.layout(label.values, None, None).runs[0]
    x, y, width, height = figma.document.services.text.outline(run).bounds()
    ink = picture(frame).convert("L").point(lambda level: 255 * (level < 128)).getbbox()
    assert ink == pytest.approx((x, y, x + width, y + height), abs=1)


def test_text_takes_gradients_and_strokes(figma):
    frame = stage(figma)
    label = text(frame, "I", 80, fontName={"family": "Inter", "style": "Black"})
    label.fills = [gradient("LINEAR", (0, "black"), (1, "white"), gradientTransform=[[0, 1, 0], [-1, 0, 1]])]
    x, y, width, _ = label.render_bounds
    label.set({"strokes": [solid("red")], "strokeWeight": 4, "strokeAlign": "OUTSIDE"})
    assert_pixel(frame, int(x + width / 2), 50, grey(50.5 / label.height))
    assert_pixel(frame, int(x + width / 2), int(y - 2), "red")


def test_emoji_keep_their_colours(figma):
    frame = stage(figma)
    label = text(frame, "🟢", 60)
    run = figma.document.services.text.layout(label.values, None, None).runs[0]
    if not run.face.color:
        pytest.skip("no colour emoji font is installed")
    red, green, blue, alpha = picture(frame).getpixel((int(run.width / 2), 40))
    assert alpha == 255 and green > max(red, blue) + 30


def test_scale_draws_the_same_picture_larger(figma):
    frame = stage(figma, "white")
    add(frame, box=(10, 20, 30, 40), fill="red")
    assert_same_picture(picture(frame, scale=2), picture(frame).resize((200, 200), Image.Resampling.NEAREST))


@pytest.mark.parametrize(("ink", "ground"), [("black", "white"), ("white", "black")])
def test_small_text_is_as_heavy_as_its_outline_in_any_colour(figma, ink, ground):
    def weight():
        return abs(ImageStat.Stat(picture(frame)).mean[0] - 255 * (ground == "white"))

    frame = stage(figma, ground)
    label = text(frame, "Hamburgefons", 13, fills=[solid(ink)])
    as_text = weight()
    figma.flatten([label])
    assert as_text == pytest.approx(weight(), rel=0.01)


def test_gradients_are_drawn_without_loading_numpy(tmp_path):
    script = """
import sys
from opencore import Workspace
with Workspace(".").new().transaction() as figma:
    stops = [{"position": 0, "color": "red"}, {"position": 1, "color": "blue"}]
    node = figma.create_rectangle()
    node.fills = [{"type": f"GRADIENT_{kind}", "gradientStops": stops} for kind in sys.argv[1:]]
    figma.export([node])
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, "LINEAR", "RADIAL", "ANGULAR", "DIAMOND"], cwd=tmp_path, check=True)
