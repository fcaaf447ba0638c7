"""Drawing, typing and arranging in Chromium, with mouse and keyboard alone."""

import pytest

from opencore.document import to_hex
from tests.plugins.studio.driving import (
    button,
    click,
    drag,
    enter,
    expect,
    expect_color,
    expect_selected,
    field,
    layer,
    names,
    on_screen,
    press,
    saved,
)


def write(page, x, y, text):
    press(page, "t")
    click(page, x, y)
    page.keyboard.type(text)
    press(page, "Escape")
    expect_selected(page, text)


def draw(page, key, start, end, name):
    press(page, key)
    drag(page, start, end)
    expect_selected(page, name)


def test_a_sign_in_screen_is_built_from_a_blank_file(editor, workspace):
    design = workspace.new("blank.design")
    page = editor(session=design)
    draw(page, "f", (40, -100), (360, 440), "Frame 1")
    press(page, "F2")
    page.keyboard.type("Sign in\n")
    write(page, 64, -76, "Welcome back")
    enter(page, "Font size", "24")
    press(page, "Control+b")
    draw(page, "o", (64, -20), (112, 28), "Ellipse 1")
    draw(page, "l", (64, 60), (336, 60), "Line 1")
    draw(page, "r", (64, 100), (336, 148), "Rectangle 1")
    enter(page, "Fill colour", "3b62f0")
    enter(page, "Corner radius", "8")
    write(page, 170, 114, "Continue")
    enter(page, "Fill colour", "white")
    page.keyboard.down("Shift")
    click(page, 80, 124)
    page.keyboard.up("Shift")
    press(page, "Alt+h", "Shift+A")
    expect_selected(page, "Frame 1")
    enter(page, "Name", "Button")
    press(page, "Shift+Enter", "Shift+A")
    expect(field(page, "Name")).to_have_value("Sign in")
    enter(page, "Gap", "20")

    saved(design, lambda find: find("Sign in").item_spacing, 20)
    with design.read() as figma:
        (screen,) = figma.current_page.children
        title, avatar, rule, action = screen.children
        assert (screen.width, screen.height, screen.layout_mode, screen.padding_left) == (320, 540, "VERTICAL", 24)
        assert (title.characters, title.font_size, title.font_name["style"]) == ("Welcome back", 24, "Bold")
        assert (avatar.type, avatar.width, rule.type, rule.width) == ("ELLIPSE", 48, "LINE", 272)
        assert (action.name, names(action), action.corner_radius) == ("Button", ["Continue"], 8)
        assert (action.width, action.height) == (272, 48)
        assert to_hex(action.fills[0]["color"]) == "#3b62f0"
    assert {step.tool for step in design.history()} == {"studio_edit"}
    for _ in design.history():
        press(page, "Control+z")
    expect(page.get_by_text("This page is empty")).to_be_visible()


def test_typing_on_the_canvas_and_styling_a_word(editor, design, ids):
    jsx = '<Text name="Words" x={20} y={200} size={20}>Pay the total now</Text>'
    page = editor(design.call("render", {"jsx": jsx, "parent_id": ids["Screen"]}).value["id"])
    press(page, "Enter")
    expect(field(page, "Text on the canvas")).to_be_focused()
    click(page, 115, 212, count=2)
    page.wait_for_function("() => document.activeElement.selectionStart === 8")
    press(page, "Control+b")
    expect(page.get_by_label("Font style")).to_have_value("Bold")
    enter(page, "Fill colour", "red")
    press(page, "ArrowRight")
    page.keyboard.type(" 👍 due")
    press(page, "End", "Enter")
    page.keyboard.type("Thanks")
    expect(field(page, "Height")).to_have_value("48")
    press(page, "ArrowUp", "Home", "Delete", "Escape")

    def stretches(find):
        segments = find("Words").get_styled_text_segments(["fontName", "fills"])
        return [(each["characters"], each["fontName"]["style"], to_hex(each["fills"][0]["color"])) for each in segments]

    plain = ("Regular", "#000000")
    saved(design, stretches, [("ay the ", *plain), ("total 👍 due", "Bold", "#ff0000"), (" now\nThanks", *plain)])
    assert len(design.history()) == 2 + 3


def test_a_text_with_no_words_leaves_nothing(editor, design, ids):
    page = editor()
    press(page, "t")
    click(page, 50, 250)
    expect(field(page, "Text on the canvas")).to_be_focused()
    press(page, "x", "Backspace", "Escape")
    layer(page, "Screen").get_by_role("button", name="Expand").click()
    layer(page, "Card").get_by_role("button", name="Expand").click()
    layer(page, "Title").click()
    press(page, "Enter")
    expect(field(page, "Text on the canvas")).to_be_focused()
    press(page, "Backspace", "Escape")
    saved(design, lambda find: (names(find("Card")), len(design.history())), (["Bar"], 2))


def test_dragging_into_within_and_out_of_auto_layout(editor, design, ids):
    design.call("update_node", {"id": ids["Dot"], "width": 20, "height": 20})
    page = editor(ids["Bar"])
    drag(page, (80, 74), (80, 33))
    saved(design, lambda find: names(find("Card")), ["Bar", "Title"])
    expect_color(page, 80, 40, "#00ff00")
    drag(page, (270, 170), (150, 56))
    saved(design, lambda find: names(find("Card")), ["Bar", "Dot", "Title"])
    expect_color(page, 40, 70, "#ff0000")
    drag(page, (80, 40), (87, 240))
    saved(design, lambda find: (find("Bar").parent.name, find("Bar").bounds), ("Screen", (37, 230, 100, 20)))


def test_dragging_rows_reorders_and_reparents(editor, design, ids):
    page = editor(ids["Bar"])

    def drag_row(name, onto, part):
        layer(page, name).hover()
        page.mouse.down()
        box = layer(page, onto).bounding_box()
        page.mouse.move(box["x"] + 100, box["y"] + part * box["height"], steps=3)
        page.mouse.up()

    def expect_rows(*rows):
        expect(page.get_by_role("treeitem")).to_have_text(list(rows))

    drag_row("Bar", "Title", 0.1)
    expect_rows("Screen", "Dot", "Card", "Bar", "Title")
    drag_row("Card", "Title", 0.9)  # Into itself, which does nothing.
    drag_row("Card", "Dot", 0.1)
    expect_rows("Screen", "Card", "Bar", "Title", "Dot")
    drag_row("Dot", "Card", 0.5)
    saved(design, lambda find: names(find("Card")), ["Bar", "Title", "Dot"])
    expect(layer(page, "Dot")).to_have_attribute("aria-level", "3")
    drag_row("Bar", "Dot", 3)
    saved(design, lambda find: (find("Bar").parent.type, find("Bar").bounds[:2]), ("PAGE", (30, 30)))
    assert len(design.history()) == 5


def test_snapping_resizing_several_and_grouping(editor, design, ids):
    page = editor(ids["Dot"])
    drag(page, (310, 210), (73, 223))
    saved(design, lambda find: find("Dot").bounds[:2], (20, 173))  # Its left edge is on the card's.
    expect_color(page, 70, 260, "#ff0000")
    press(page, "Control+a")
    expect_selected(page, "Dot", "Card")
    drag(page, (220, 140), (320, 140))
    saved(design, lambda find: (find("Card").bounds, find("Dot").bounds), ((20, 20, 300, 100), (20, 173, 150, 100)))
    press(page, "Alt+d", "Control+g")
    saved(design, lambda find: (names(find("Group")), find("Dot").x), (["Card", "Dot"], 170))
    press(page, "Control+Shift+g", "Escape")
    saved(design, lambda find: names(find("Screen")), ["Card", "Dot"])


def test_escape_gives_up_a_drag_and_alt_drags_a_copy(editor, design, ids):
    page = editor(ids["Dot"])
    page.mouse.move(*on_screen(page, 310, 210))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 110, 220), steps=3)
    expect_color(page, 110, 220, "#ff0000")
    expect_color(page, 310, 210, "#ffffff")
    press(page, "Escape")
    page.mouse.up()
    expect_color(page, 310, 210, "#ff0000")
    assert len(design.history()) == 1
    page.keyboard.down("Alt")
    drag(page, (310, 210), (90, 210))
    page.keyboard.up("Alt")
    saved(
        design, lambda find: [(each.name, each.x) for each in find("Screen").children][1:], [("Dot", 260), ("Dot", 40)]
    )


def test_a_held_arrow_is_one_step_and_history_leads_to_its_layer(editor, design, ids):
    page = editor(ids["Dot"])
    for _ in range(7):
        page.keyboard.down("ArrowLeft")
    expect(field(page, "X")).to_have_value("253")
    page.keyboard.up("ArrowLeft")
    field(page, "Height").focus()
    for _ in range(5):
        page.keyboard.down("ArrowUp")
    page.keyboard.up("ArrowUp")
    press(page, "Enter", "Escape")
    expect_selected(page)
    saved(design, lambda find: (find("Dot").x, find("Dot").height, len(design.history())), (253, 105, 3))
    page.get_by_role("tab", name="History").click()
    expect(page.locator(".step .summary")).to_have_text(["Changed height of “Dot”", "Moved “Dot”", "Added “Screen”"])
    page.get_by_text("Moved “Dot”").click()
    expect(field(page, "Name")).to_have_value("Dot")


def test_search_says_where_each_layer_is(editor):
    page = editor()
    press(page, "Control+f")
    page.keyboard.type("ar")
    expect(page.locator(".layer small")).to_have_text(["Screen", "Screen › Card"])


def test_the_menu_of_a_right_click_acts_on_what_is_under_it(editor, design):
    page = editor()
    page.mouse.click(*on_screen(page, 310, 210), button="right")
    page.get_by_role("menuitem", name="Send to back").click()
    saved(design, lambda find: names(find("Screen")), ["Dot", "Card"])
    button(page, "Align left").click()
    saved(design, lambda find: find("Dot").x, 0)


def test_a_layer_is_rotated_and_then_resized_along_its_own_side(editor, design, ids):
    design.call("update_node", {"id": ids["Dot"], "height": 60})
    page = editor(ids["Dot"])
    page.keyboard.down("Shift")
    drag(page, (368, 152), (272, 132))
    page.keyboard.up("Shift")
    expect(field(page, "Rotation")).to_have_value("90°")
    drag(page, (310, 140), (310, 120))
    saved(design, lambda find: (find("Dot").width, *find("Dot").bounds), pytest.approx((120, 280, 120, 60, 120)))


def test_dragging_a_fields_label_is_one_step(editor, design, ids):
    page = editor(ids["Dot"])
    page.get_by_title("Width", exact=True).get_by_text("W", exact=True).hover()
    box = page.get_by_title("Width", exact=True).get_by_text("W", exact=True).bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 40, box["y"], steps=4)
    expect_color(page, 372, 210, "#ff0000")
    page.mouse.up()
    saved(design, lambda find: (find("Dot").width, len(design.history())), (120, 2))
