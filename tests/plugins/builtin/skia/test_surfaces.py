"""Noise, texture, glass and patterns."""

import pytest
from PIL import ImageStat

from opencore import InvalidValueError
from opencore.testing.pictures import assert_pixel, assert_same_picture, picture
from tests.plugins.builtin.skia.drawing import CLEAR, add, pattern, solid, stage
from tests.plugins.builtin.svg.viewing import chromium, resvg


def mean(image):
    return ImageStat.Stat(image.convert("RGB")).mean


@pytest.mark.parametrize(
    ("noise", "color"),
    [
        ({"color": "black"}, [128] * 3),
        ({"color": "black", "density": 0.5}, [234] * 3),
        ({"color": "black", "density": 0}, [255] * 3),
        ({"color": "red", "noiseType": "DUOTONE", "secondaryColor": "blue"}, [128, 0, 128]),
        ({"noiseType": "MULTITONE", "opacity": 0.5}, [191] * 3),
    ],
)
def test_noise_covers_by_its_density(figma, noise, color):
    node = add(figma.current_page, fill="white", effects=[{"type": "NOISE", **noise}])
    assert mean(picture(node)) == pytest.approx(color, abs=5)


def test_noise_lies_on_children_and_nowhere_else(figma):
    frame = stage(figma, effects=[{"type": "NOISE", "color": "black"}])
    add(frame, box=(0, 0, 50, 100), fill="white")
    image = picture(frame)
    assert image.getbbox() == (0, 0, 50, 100) and mean(image.crop((0, 0, 50, 100)))[0] == pytest.approx(128, abs=8)


@pytest.mark.parametrize("clipped", [False, True])
def test_texture_roughens_edges_within_its_radius(figma, clipped):
    frame = stage(figma)
    effect = {"type": "TEXTURE", "radius": 8, "noiseSize": 6, "clipToShape": clipped}
    add(frame, box=(20, 20, 60, 60), fill="red", effects=[effect])
    image = picture(frame)
    assert image.getbbox()[0] == 20 if clipped else 12 <= image.getbbox()[0] < 20
    assert image.crop((20, 30, 21, 70)).getchannel("A").getextrema() == (0, 255)
    assert image.crop((29, 29, 71, 71)).getchannel("A").getextrema() == (255, 255)


def test_glass_frosts_what_is_behind_and_catches_the_light(figma):
    frame = stage(figma, "black")
    add(frame, box=(50, 0, 50, 100), fill="blue")
    add(frame, box=(20, 20, 60, 60), effects=[{"type": "GLASS", "radius": 16, "lightAngle": 0}])
    image = picture(frame)
    assert_pixel(image, 50, 50, (0, 0, 134), tolerance=8)
    assert_pixel(image, 50, 10, "blue")
    assert image.getpixel((30, 20))[0] > image.getpixel((30, 79))[0] > image.getpixel((30, 50))[0]


@pytest.mark.parametrize(
    ("options", "inked", "clear"),
    [
        ({}, [(5, 5), (25, 25)], [(15, 5), (5, 15)]),
        ({"scalingFactor": 2}, [(15, 15), (45, 5)], [(25, 5)]),
        ({"tileType": "HORIZONTAL_HEXAGONAL"}, [(5, 5), (15, 25)], [(5, 25)]),
        ({"tileType": "VERTICAL_HEXAGONAL"}, [(5, 5), (25, 15)], [(25, 5)]),
        ({"horizontalAlignment": "END"}, [(95, 5)], [(5, 5)]),
    ],
)
def test_a_pattern_repeats_its_source(figma, options, inked, clear):
    source = add(figma.current_page, box=(-300, 7, 10, 10), fill="red")
    node = add(figma.current_page, fill=pattern(source, 1, **options))
    for points, color in ((inked, "red"), (clear, CLEAR)):
        for point in points:
            assert_pixel(node, *point, color)
    assert_same_picture(resvg(node.export({"format": "SVG_STRING"})), node)
    source.fills = [solid("blue")]
    assert_pixel(node, *inked[0], "blue")


def test_a_pattern_of_itself_or_of_nothing_warns(figma):
    node, gone = stage(figma), stage(figma)
    node.fills = [solid("red"), pattern(node), pattern(gone)]
    gone.remove()
    assert_pixel(node, 5, 5, "red")
    assert ["holds itself" in each or "does not exist" in each for each in figma.document.warnings] == [True, True]


@pytest.mark.parametrize(
    "effects",
    [
        [{"type": "NOISE", "noiseSize": 6, "color": "#0003"}],
        [{"type": "NOISE", "noiseSize": 6, "color": "#0003"}, {"type": "LAYER_BLUR", "radius": 6}],
        [{"type": "GLASS", "radius": 12}],
    ],
    ids=["noise", "blurred noise", "glass"],
)
def test_svg_looks_like_the_png(figma, effects):
    frame = stage(figma, "#c63")
    add(frame, box=(0, 0, 100, 50), fill="#036")
    add(frame, "ELLIPSE", (20, 20, 60, 60), solid("white", opacity=0.5), effects=effects)
    assert_same_picture(resvg(frame.export({"format": "SVG_STRING"})), frame, tolerance=20, share=0.02)


def test_texture_is_the_same_in_svg(figma):
    """In a browser, since resvg squares the scale of a displacement."""
    frame = stage(figma, "white")
    add(frame, "ELLIPSE", (20, 20, 60, 60), "black", effects=[{"type": "TEXTURE", "noiseSize": 20, "radius": 9}])
    assert_same_picture(chromium(frame.export({"format": "SVG_STRING"})), frame, tolerance=40, share=0.01)


@pytest.mark.parametrize("name", ["fills", "effects"])
def test_a_kind_that_is_not_declared_is_an_error(figma, name):
    node = stage(figma)
    figma.document.set(node.record, {name: [{"type": "HOLOGRAM", "visible": True}]})
    with pytest.raises(InvalidValueError, match="HOLOGRAM"):
        picture(node)
    node.remove()
