"""Clipping, opacity, blending, masks and order."""

import math

import pytest

from opencore.testing.pictures import assert_pixel, picture
from tests.plugins.builtin.skia.drawing import CLEAR, add, solid, stage

BELOW, ABOVE = (0.8, 0.4, 0.2), (0.4, 0.8, 0.6)


def hard_light(b, s):
    return 2 * b * s if s <= 0.5 else 1 - 2 * (1 - b) * (1 - s)


def soft_light(b, s):
    lifted = math.sqrt(b) if b > 0.25 else ((16 * b - 12) * b + 4) * b
    return b - (1 - 2 * s) * b * (1 - b) if s <= 0.5 else b + (2 * s - 1) * (lifted - b)


SEPARABLE = {
    "NORMAL": lambda b, s: s,
    "DARKEN": min,
    "MULTIPLY": lambda b, s: b * s,
    "LINEAR_BURN": lambda b, s: max(b + s - 1, 0),
    "COLOR_BURN": lambda b, s: 1 - min(1, (1 - b) / s),
    "LIGHTEN": max,
    "SCREEN": lambda b, s: b + s - b * s,
    "LINEAR_DODGE": lambda b, s: min(b + s, 1),
    "COLOR_DODGE": lambda b, s: min(1, b / (1 - s)),
    "OVERLAY": lambda b, s: hard_light(s, b),
    "SOFT_LIGHT": soft_light,
    "HARD_LIGHT": hard_light,
    "DIFFERENCE": lambda b, s: abs(b - s),
    "EXCLUSION": lambda b, s: b + s - 2 * b * s,
}


def compose(hue, saturation, luminosity):
    """The hue of one colour, the saturation of another and the luminosity of a third, as the W3C defines them."""
    color = [(each - min(hue)) / (max(hue) - min(hue)) * (max(saturation) - min(saturation)) for each in hue]
    shift = sum(weight * (a - b) for weight, a, b in zip((0.3, 0.59, 0.11), luminosity, color, strict=True))
    return [each + shift for each in color]


BLENDED = {mode: list(map(function, BELOW, ABOVE)) for mode, function in SEPARABLE.items()} | {
    "HUE": compose(ABOVE, BELOW, BELOW),
    "SATURATION": compose(BELOW, ABOVE, BELOW),
    "COLOR": compose(ABOVE, ABOVE, BELOW),
    "LUMINOSITY": compose(BELOW, BELOW, ABOVE),
}


@pytest.mark.parametrize("mode", BLENDED)
@pytest.mark.parametrize("on", ["layer", "paint"])
def test_blend_modes(figma, mode, on):
    below, above = (dict(zip("rgb", color, strict=True)) for color in (BELOW, ABOVE))
    frame = stage(figma)
    add(frame, box=(0, 0, 100, 50), fill=solid(below))
    props = {"blendMode": mode} if on == "layer" else {"fills": [solid(above, blendMode=mode)]}
    add(frame, "ELLIPSE", fill=solid(above), **props)
    image = picture(frame)
    assert_pixel(image, 50, 25, tuple(255 * each for each in BLENDED[mode]))
    assert_pixel(image, 2, 2, tuple(255 * each for each in BELOW))
    assert_pixel(image, 50, 75, tuple(255 * each for each in ABOVE))


@pytest.mark.parametrize(("mode", "color"), [("PASS_THROUGH", "lime"), ("NORMAL", "cyan")])
def test_only_pass_through_lets_children_blend_with_what_is_below(figma, mode, color):
    frame = stage(figma, "yellow")
    add(add(frame, "FRAME", blendMode=mode), fill="cyan", blendMode="MULTIPLY")
    assert_pixel(frame, 50, 50, color)


def test_opacity_applies_to_the_layer_as_one(figma):
    frame = stage(figma, "red", opacity=0.5)
    add(frame, fill="blue")
    assert_pixel(frame, 50, 50, (0, 0, 255, 128))


def test_a_frame_clips_to_its_corners(figma):
    frame = stage(figma, cornerRadius=30)
    add(frame, box=(-50, -50, 200, 200), fill="red")
    assert picture(frame).size == (100, 100)
    assert_pixel(frame, 5, 5, CLEAR)
    assert_pixel(frame, 12, 12, "red")
    frame.clips_content = False
    assert picture(frame).size == (200, 200)


@pytest.mark.parametrize(("clips", "color"), [(True, "blue"), (False, "red")])
def test_a_frame_stroke_is_above_children_only_when_it_clips(figma, clips, color):
    frame = stage(figma, strokes=[solid("blue")], strokeWeight=5, clipsContent=clips)
    add(frame, fill="red")
    assert_pixel(frame, 2, 50, color)


def test_rotation_is_counter_clockwise_about_the_origin(figma):
    frame = stage(figma)
    add(frame, box=(50, 50, 40, 10), fill="red", rotation=90)
    assert picture(frame).getbbox() == (50, 10, 60, 50)


def test_hidden_layers_draw_nothing(figma):
    frame = stage(figma)
    add(frame, fill="red", visible=False)
    add(frame, fill="red", opacity=0)
    assert picture(frame).getbbox() is None


@pytest.mark.parametrize(("kind", "alpha"), [("ALPHA", 128), ("VECTOR", 255), ("LUMINANCE", 128 * 0.7152)])
def test_masks(figma, kind, alpha):
    frame = stage(figma)
    add(frame, box=(0, 0, 5, 5), fill="blue")
    add(frame, "ELLIPSE", fill=solid("lime", opacity=0.5), isMask=True, maskType=kind)
    add(frame, fill="red")
    image = picture(frame)
    assert_pixel(image, 50, 50, (255, 0, 0, alpha))
    assert_pixel(image, 97, 97, CLEAR)
    assert_pixel(image, 2, 2, "blue")


def test_a_mask_ends_at_the_next_mask(figma):
    frame = stage(figma)
    for x, color in [(0, "red"), (60, "blue")]:
        add(frame, box=(x, 0, 40, 100), fill="black", isMask=True)
        add(frame, fill=color)
    for x, color in [(20, "red"), (50, CLEAR), (80, "blue")]:
        assert_pixel(frame, x, 50, color)


@pytest.mark.parametrize(("reverse", "color"), [(False, "blue"), (True, "red")])
def test_reversed_z_order(figma, reverse, color):
    frame = stage(figma, layoutMode="HORIZONTAL", itemSpacing=-20, itemReverseZIndex=reverse)
    add(frame, box=(0, 0, 60, 100), fill="red")
    add(frame, box=(0, 0, 60, 100), fill="blue")
    assert_pixel(frame, 50, 50, color)


def test_a_sections_opacity_counts(figma):
    section = add(figma.current_page, "SECTION", fill="black", strokes=[])
    section.opacity = 0.5
    assert_pixel(figma.export([section], background="white").data, 60, 60, "#808080")


def test_a_section_draws_its_fill_and_can_hide_its_contents(figma):
    section = add(figma.current_page, "SECTION", fill="blue", strokes=[])
    add(section, box=(40, 40, 20, 20), fill="red")
    assert_pixel(section, 60, 60, "blue")
    assert_pixel(section, 90, 90, "red")
    section.section_contents_hidden = True
    assert_pixel(section, 90, 90, "blue")


def test_a_section_is_exported_with_a_margin_and_its_name(figma):
    section = add(figma.current_page, "SECTION", (7, 9, 200, 100), "navy", name="Ideas")
    image = picture(section)
    assert image.size == (280, 180) and image.getbbox() == (40, 8, 240, 140)
    assert image.crop((48, 12, 80, 28)).getchannel("R").getextrema() == (0, 255)
    assert ">Ideas</text>" in section.export({"format": "SVG_STRING", "svgOutlineText": False})
    assert picture(section.export({"format": "PNG", "useAbsoluteBounds": True})).size == (200, 100)
    section.name = "A long name " * 20
    assert picture(section).getbbox() == (40, 8, 240, 140)


@pytest.mark.parametrize("on", ["paint", "child"])
@pytest.mark.parametrize(("opacity", "masked"), [(0.5, False), (1, True), (0.5, True)])
@pytest.mark.parametrize("blurred", [False, True])
def test_a_blend_mode_sees_through_opacity_and_masks(figma, on, opacity, masked, blurred):
    frame = stage(figma, "#ff8000")
    if masked:
        add(frame, box=(0, 0, 60, 100), fill=solid("black", opacity=0.5), isMask=True)
    fill = solid("#0000ff", blendMode="SCREEN")
    effects = [{"type": "BACKGROUND_BLUR", "radius": 20}] * blurred
    layer = add(frame, "FRAME", fill=fill if on == "paint" else None, opacity=opacity, effects=effects)
    if on == "child":
        add(layer, fill="#0000ff", blendMode="SCREEN")
    assert_pixel(frame, 30, 50, (255, 128, 255 * opacity * (0.5 if masked else 1)))
    assert_pixel(frame, 99, 50, (255, 128, 0 if masked else 255 * opacity))


def test_a_blend_on_an_opaque_fill_of_the_same_layer_stays_inside_it(figma):
    frame = stage(figma, "white")
    add(frame, fills=[solid("yellow"), solid("cyan", blendMode="MULTIPLY")], opacity=0.5)
    assert_pixel(frame, 50, 50, (128, 255, 128))


def test_a_background_blur_fades_with_the_mask_around_it(figma):
    frame = stage(figma, "white")
    add(frame, box=(0, 0, 50, 100), fill="black")
    add(frame, box=(0, 0, 100, 50), fill="black", isMask=True)
    add(frame, fill=solid("white", opacity=0.001), effects=[{"type": "BACKGROUND_BLUR", "radius": 20}])
    assert_pixel(frame, 49, 25, (122,) * 3, tolerance=8)
    assert_pixel(frame, 49, 75, "black")


def test_a_background_blur_keeps_an_opaque_backdrop_opaque_to_its_edge(figma):
    outer = add(figma.current_page, "FRAME", (0, 0, 160, 120))
    screen = add(outer, "FRAME", (20, 20, 120, 80), "white", clipsContent=True)
    effects = [{"type": "BACKGROUND_BLUR", "radius": 30}]
    add(screen, box=(0, 0, 120, 60), fill=solid("white", opacity=0.1), effects=effects)
    assert_pixel(outer, 20, 60, "white", tolerance=0)
    assert_pixel(outer, 19, 60, CLEAR)


def test_the_deepest_tree_draws(figma):
    top = frame = stage(figma)
    for _ in range(figma.document.limits.tree_depth - 3):
        add(frame, fill="black", isMask=True)
        frame = add(frame, "FRAME", clipsContent=True)
    add(frame, fill="red")
    assert_pixel(top, 50, 50, "red")
