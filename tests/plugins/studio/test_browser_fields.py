"""The Design panel's fields in Chromium: what they take, and how they stand up to other writers."""

import pytest

from tests.plugins.studio.driving import enter, expect, expect_selected, field, saved, select


@pytest.fixture
def page(browse, open_studio, design, ids):
    select(design, ids["Dot"])
    page = browse(open_studio(design, chat=False))
    expect(field(page, "Name")).to_have_value("Dot")
    return page


def value(design, id, name):
    with design.read() as figma:
        return getattr(figma.node(id), name)


def begin(page, label, text):
    field(page, label).focus()
    page.keyboard.type(text)


@pytest.mark.parametrize("outside", ["selection", "page"])
def test_a_field_keeps_its_focus_text_and_target(page, design, ids, outside):
    begin(page, "Width", "129")
    with design.transaction() as figma:
        if outside == "page":
            figma.current_page = figma.create_page()
        else:
            figma.current_page.selection = [figma.node(ids["Card"])]
    expect(page.get_by_role("note")).to_contain_text("The selection has changed")
    design.call("set_stroke", {"id": ids["Dot"], "color": "#000000"})
    expect(field(page, "Stroke weight")).to_have_value("1")
    assert value(design, ids["Dot"], "width") == 100
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    expect(field(page, "Height")).to_have_value("101")
    page.keyboard.press("Enter")
    expect(field(page, "Name")).to_have_value("Card" if outside == "selection" else "Page 2")
    expect(page.get_by_role("note")).to_be_hidden()
    saved(design, lambda _: [value(design, ids[name], "width") for name in ("Dot", "Card")], [12, 200])


def test_a_field_outlives_its_layer(page, design, ids):
    begin(page, "Name", "Spot")
    with design.transaction() as figma:
        figma.node(ids["Dot"]).remove()
        figma.current_page.selection = [figma.node(ids["Card"])]
    expect(page.get_by_role("note")).to_contain_text("has been deleted")
    page.keyboard.press("Backspace")
    expect(field(page, "Name")).to_have_value("Spo")
    page.keyboard.press("Enter")
    expect(page.locator(".passing .error")).to_contain_text("Name: ")
    expect(field(page, "Name")).to_have_value("Card")


def test_keys_for_a_field_that_is_gone_are_no_shortcuts(page, design, ids):
    begin(page, "Fill colour", "00")
    with design.transaction() as figma:
        figma.node(ids["Dot"]).fills = []
    expect(page.get_by_text("Fill colour can no longer be edited")).to_be_visible()
    for key in ("Backspace", "Escape", "ArrowRight"):
        page.keyboard.press(key)
    expect(field(page, "X")).to_have_value("261")
    expect_selected(page, "Dot")


def test_what_a_field_cannot_take_is_refused_by_name(page, design, ids):
    select(design, ids["Card"])
    expect(field(page, "Name")).to_have_value("Card")
    for label, text, key, message in [
        ("Width", "50%", "Enter", "“50%” is in %. Type a number in px."),
        ("Width", "5 apples", "ArrowUp", "“5 apples” is not a number"),
        ("Rotation", "9px", "Enter", "“9px” is in px"),
        ("Fill opacity", "150", "Enter", "It is from 0% to 100%."),
        ("Fill colour", "blurple", "Enter", '"blurple" is not a colour'),
        ("Corner radius", "-3", "Enter", "Expected a number at least 0"),
        ("Name", " ", "Enter", "It cannot be empty."),
    ]:
        before = field(page, label).input_value()
        field(page, label).fill(text)
        page.keyboard.press(key)
        expect(page.get_by_text(f"{label}: {message}")).to_be_visible()
        field(page, label).press("Escape")
        expect(field(page, label)).to_have_value(before)
    assert len(design.history()) == 1


def test_a_colour_is_css_and_changes_the_opacity_only_if_it_names_one(page, design, ids):
    for text, color, opacity in [
        ("00FF0080", "00FF00", "50.2%"),
        ("red", "FF0000", "50.2%"),
        ("00f", "0000FF", "50.2%"),
        ("rgba(0, 0, 0, 1)", "000000", "100%"),
    ]:
        enter(page, "Fill colour", text)
        expect(field(page, "Fill colour")).to_have_value(color)
        expect(field(page, "Fill opacity")).to_have_value(opacity)
    page.get_by_role("button", name="Add effect").click()
    enter(page, "Shadow colour", "rgb(255 0 0 / 40%)")
    expect(field(page, "Shadow opacity")).to_have_value("40%")
    saved(design, lambda find: find("Dot").effects[0]["color"], pytest.approx({"r": 1, "g": 0, "b": 0, "a": 0.4}))
