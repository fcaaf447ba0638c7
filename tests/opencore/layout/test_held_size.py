"""A frame that begins to hug children which depend on its length keeps that length."""

import pytest

from opencore.testing import assert_sound


def stack(figma, mode, length, **props):
    frame = figma.create_frame().set({"layoutMode": mode, **props})
    for _ in range(4):
        frame.append_child(child := figma.create_rectangle())
        child.resize(length, length)
    frame.resize(300, 300)
    return frame


@pytest.mark.parametrize(("mode", "side"), [("HORIZONTAL", "width"), ("VERTICAL", "height")])
@pytest.mark.parametrize("kind", ["grow", "wrap", "spread"])
def test_along_the_stack(session, mode, side, kind):
    props = {"grow": {}, "wrap": {"layoutWrap": "WRAP"}, "spread": {"primaryAxisAlignItems": "SPACE_BETWEEN"}}[kind]
    with session.transaction() as figma:
        frame = stack(figma, mode, 120 if kind == "wrap" else 20, **props)
        frame.children[1].layout_grow = int(kind == "grow")
        frame.primary_axis_sizing_mode = "AUTO"
        assert getattr(frame, side) == 300
        assert getattr(frame.children[1], side) == {"grow": 240, "wrap": 120, "spread": 20}[kind]
        assert getattr(figma.create_component_from_node(frame).create_instance(), side) == 300
    assert_sound(session)


def test_across_the_stack_until_one_child_has_a_size_of_its_own(figma):
    frame = stack(figma, "HORIZONTAL", 20)
    for child in frame.children:
        child.layout_sizing_vertical = "FILL"
    frame.layout_sizing_vertical = "HUG"
    assert frame.height == 300
    frame.children[0].resize(20, 48)
    assert [frame.height, frame.children[1].height] == [48, 48]


def test_it_still_grows_with_its_content(figma):
    frame = stack(figma, "HORIZONTAL", 20, primaryAxisAlignItems="SPACE_BETWEEN")
    frame.layout_sizing_horizontal = "HUG"
    frame.children[0].resize(400, 20)
    assert frame.width == 460


def test_other_frames_close_on_their_content(figma):
    plain = stack(figma, "HORIZONTAL", 20)
    limited = stack(figma, "HORIZONTAL", 20, maxWidth=500, primaryAxisAlignItems="SPACE_BETWEEN")
    for frame in (plain, limited):
        frame.layout_sizing_horizontal = "HUG"
    plain.primary_axis_align_items = "SPACE_BETWEEN"
    assert [plain.width, limited.width] == [80, 80]
