"""figma.export, exportAsync, render bounds, screenshots and images."""

from dataclasses import replace
from hashlib import sha1

import pytest

from opencore import InvalidValueError, LimitError, NotFoundError, ToolError
from opencore.testing.pictures import assert_pixel, picture
from tests.plugins.builtin.skia.drawing import CLEAR, add, image_file, image_paint, shadow, solid, stage, text


@pytest.fixture
def pair(figma):
    page = figma.current_page
    return add(page, box=(-20, 10, 100, 50), fill="red"), add(page, box=(60, 40, 120, 70), fill="blue")


def test_a_page_exports_at_its_content_on_a_clear_ground(figma, pair):
    add(figma.current_page, box=(900, 900, 10, 10), fill="red", visible=False)
    export = figma.export([figma.current_page])
    assert (export.width, export.height, export.bounds) == (200, 100, (-20, 10, 200, 100))
    assert_pixel(export, 199, 0, CLEAR)
    assert_pixel(figma.export([figma.current_page], background="#0f0"), 199, 0, "lime")


def test_nodes_keep_their_order_on_the_page_and_are_drawn_once(figma, pair):
    assert_pixel(figma.export(pair[::-1]), 90, 40, "blue")
    frame = stage(figma)
    child = add(frame, fill=solid("red", opacity=0.5))
    assert_pixel(figma.export([child, frame, frame]), 50, 50, (255, 0, 0, 128))


@pytest.mark.parametrize(("scale", "max_edge", "size"), [(1, 1000, (100, 50)), (2, 150, (150, 75)), (1, 33, (33, 17))])
def test_max_edge_only_shrinks(figma, pair, scale, max_edge, size):
    export = figma.export(pair[:1], scale=scale, max_edge=max_edge)
    assert picture(export).size == (export.width, export.height) == size
    assert export.scale == size[0] / 100


def test_contents_only_leaves_out_what_overlaps(pair):
    assert_pixel(pair[0].export(), 90, 40, "red")
    assert_pixel(pair[0].export({"format": "PNG", "contentsOnly": False}), 90, 40, "blue")


def test_a_region_and_a_slice_show_a_part_of_the_page(figma, pair):
    cut = figma.create("SLICE", figma.current_page).set({"x": 50, "y": 30, "width": 20, "height": 20})
    for export in (figma.export([figma.current_page], region=(50, 30, 20, 20)), figma.export([cut])):
        assert picture(export).size == (20, 20)
        assert_pixel(export, 9, 9, "red")
        assert_pixel(export, 10, 10, "blue")


def test_a_child_is_exported_whole_and_turned_as_on_the_page(figma):
    child = add(stage(figma, rotation=90, opacity=0.5), box=(80, 0, 60, 20), fill="red")
    assert picture(child).size == (20, 60)
    assert_pixel(child, 10, 1, "red")


@pytest.mark.parametrize(
    ("type", "value", "size"), [("SCALE", 2, (200, 100)), ("WIDTH", 30, (30, 15)), ("HEIGHT", 200, (400, 200))]
)
def test_export_constraints(pair, type, value, size):
    assert picture(pair[0].export({"format": "JPG", "constraint": {"type": type, "value": value}})).size == size


def test_absolute_bounds_leave_out_shadows_and_keep_the_box_of_text(figma):
    label, card = text(figma.current_page, "a"), stage(figma, "red", effects=[shadow(0, 4, 10)])
    whole = {"format": "PNG", "useAbsoluteBounds": True}
    assert (picture(card.export()).size, picture(card.export(whole)).size) == ((120, 120), (100, 100))
    assert picture(label.export(whole)).size == (label.width, label.height)
    assert picture(label.export()).height < label.height / 2


def test_render_bounds(figma):
    frame = stage(figma, clipsContent=False)
    node = add(frame, box=(10, 10, 50, 50), fill="red", effects=[shadow(0, 4, 12, spread=2)])
    assert node.absolute_render_bounds == {"x": -4, "y": 0, "width": 78, "height": 78}
    assert frame.render_bounds == (-4, 0, 104, 100)
    frame.clips_content = True
    assert (node.render_bounds, frame.render_bounds) == ((0, 0, 74, 78), (0, 0, 100, 100))
    frame.visible = False
    assert node.absolute_render_bounds is None


def test_render_bounds_of_a_turned_circle_are_tight(figma):
    circle = add(figma.current_page, "ELLIPSE", fill="red", rotation=45)
    assert circle.render_bounds[2:] == pytest.approx((100, 100), abs=0.1)


@pytest.mark.parametrize(
    ("width", "options", "expected"), [(400, None, 200), (4000, None, 1024), (4000, {"scale": 0.5}, 2000)]
)
def test_screenshot_is_attached(figma, width, options, expected):
    add(figma.current_page, box=(0, 0, width, 10), fill="red").screenshot(options)
    [attachment] = figma.ctx.attachments
    assert (attachment.mime_type, picture(attachment).width) == ("image/png", expected)


def test_notebooks_get_a_picture(pair):
    assert_pixel(pair[0]._repr_png_(), 5, 5, "red")


def test_images_are_kept_by_their_hash(figma):
    data = image_file()
    image = figma.get_image_by_hash(figma.create_image(list(data)).hash)
    assert (image.hash, image.get_bytes()) == (sha1(data).hexdigest(), data)
    assert image.get_size() == {"width": 40, "height": 20}
    assert figma.get_image_by_hash("0" * 40) is None


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "no PNG"), (b"<svg/>", "import_svg"), ("abc", "Uint8Array"), ([300], "Uint8Array")]
)
def test_what_is_no_image_is_refused(figma, data, message):
    with pytest.raises(InvalidValueError, match=message):
        figma.create_image(data)


def test_the_pixel_limit_holds_for_exports_and_images(figma):
    node = add(figma.current_page, box=(0, 0, 20, 10), fill=image_paint(figma))
    figma.document.limits = replace(figma.document.limits, pixels=800)
    assert figma.export([node], scale=2).width == 40
    with pytest.raises(LimitError, match=r"42 x 21 pixels.*limits\.pixels"):
        figma.export([node], scale=2.1)
    figma.document.limits = replace(figma.document.limits, pixels=799)
    for attempt in (lambda: figma.export([node]), lambda: figma.create_image(image_file())):
        with pytest.raises(LimitError, match="40 x 20 pixels"):
            attempt()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"format": "PNH"}, NotFoundError, "PNG"),
        ({"scale": 0}, InvalidValueError, "scale"),
        ({"scale": float("nan")}, InvalidValueError, "scale"),
        ({"scale": 1e5}, LimitError, "limit"),
        ({"background": "blurple"}, InvalidValueError, "background"),
        ({"region": (0, 0, 0, 5)}, InvalidValueError, "region"),
    ],
)
def test_bad_options_are_named(figma, pair, options, error, message):
    with pytest.raises(error, match=message):
        figma.export(pair, **options)


def test_the_document_and_nothing_cannot_be_exported(figma):
    for nodes in ([], [figma.root]):
        with pytest.raises(ToolError, match=r"nothing to export|DOCUMENT"):
            figma.export(nodes)
