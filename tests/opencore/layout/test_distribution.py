import pytest

from opencore.testing import assert_sound


def stack(figma, direction, count, **props):
    frame = figma.create_auto_layout(direction, props)
    for _ in range(count):
        frame.append_child(figma.create_rectangle())
    return frame


def places(frame):
    return [(round(each.x, 2), round(each.y, 2)) for each in frame.children]


@pytest.mark.parametrize(
    ("align", "count", "xs"),
    [("SPACE_AROUND", 2, [50, 250]), ("SPACE_EVENLY", 2, [66.67, 233.33]), ("SPACE_EVENLY", 1, [150])],
)
def test_free_space_is_shared(figma, align, count, xs):
    frame = stack(figma, "HORIZONTAL", count, width=400, itemSpacing=30, primaryAxisAlignItems=align)
    assert [x for x, _ in places(frame)] == xs


def test_a_column_wraps_and_hugs_its_columns(session):
    with session.transaction() as figma:
        frame = stack(figma, "VERTICAL", 3, height=250, itemSpacing=10, counterAxisSpacing=20, layoutWrap="WRAP")
        assert (places(frame), frame.width) == ([(0, 0), (0, 110), (120, 0)], 220)
        frame.children[2].layout_grow = 1
        frame.children[2].min_height = 60
        assert frame.children[2].height == 250
        frame.set({"primaryAxisSizingMode": "AUTO", "maxHeight": 150})
        assert (frame.width, frame.height) == (340, 100)
    assert_sound(session)


def test_the_guides_recipe_wraps_text(figma):
    card, text = figma.create_auto_layout("VERTICAL"), figma.create_text()
    card.append_child(text)
    text.text_auto_resize = "HEIGHT"
    text.resize(200, text.height)
    text.characters = "word " * 60
    assert (text.text_auto_resize, text.width) == ("HEIGHT", 200)
    assert card.height == text.height > 100
    text.resize(200, 30)
    assert text.text_auto_resize == "NONE"
