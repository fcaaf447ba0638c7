"""What is typed while a text or a field is still opening behind a slow save, in Chromium."""

import pytest

from tests.plugins.studio.driving import (
    CLIPBOARD,
    button,
    choose,
    click,
    enter,
    expect,
    field,
    layer,
    names,
    press,
    saved,
)

pytest.importorskip("opencore_structure")


@pytest.fixture
def page(editor, ids):
    return editor(ids["Title"], **CLIPBOARD)


def words(find):
    return [each.characters for each in find("Card").children if each.type == "TEXT"]


def compose(page, text):
    """As an input method does. `keyboard.insert_text` ends the word."""
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    page.context.new_cdp_session(page).send("Input.imeSetComposition", {"text": text, **caret})


def test_keys_and_text_that_comes_without_a_key_are_the_words(page, design, held_saves):
    with held_saves():
        press(page, "Control+d", "Enter")
        page.keyboard.type("Héllo wörld 👍 ")
        compose(page, "に")
        page.keyboard.insert_text("日本")
        press(page, "!", "?", "Backspace", "Escape")
    saved(design, words, ["Hello", "Héllo wörld 👍 日本!"])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("End ! Home ArrowRight Shift+ArrowRight a", "Hallo!"),
        ("End Space y o u Control+Backspace m e", "Hello me"),
        ("x Control+a y", "y"),
        ("a Enter b Control+Home 1 Control+End 2", "1a\nb2"),
        ("a b Enter c d Home 1 ArrowUp 2 End 3", "a2b3\n1cd"),
        ("Control+x O h Space Control+v", "Oh Hello"),
    ],
)
def test_editing_keys_are_for_the_text_and_not_for_its_layer(page, design, held_saves, keys, expected):
    with held_saves():
        press(page, "Control+d", "Enter", *keys.split(), "Escape")
    saved(design, words, ["Hello", expected])


def test_a_paste_is_words(page, design, held_saves):
    page.evaluate("navigator.clipboard.writeText('two\\nlines')")
    with held_saves():
        press(page, "Control+d", "Enter", "(", "Control+v", ")", "Control+s")
    saved(design, words, ["Hello", "(two\nlines)"])


def test_a_word_that_is_being_composed_is_not_cut_off(page, design, held_saves):
    with held_saves():
        press(page, "Control+d", "Enter")
        compose(page, "に")
    expect(page.get_by_role("treeitem", name="Title")).to_have_count(2)
    expect(page.get_by_role("treeitem", name="Title").last).to_have_attribute("aria-selected", "true")
    compose(page, "にほん")
    page.keyboard.insert_text("日本")
    press(page, "Escape")
    saved(design, words, ["Hello", "日本"])


def test_a_name_a_new_text_and_a_shortcut_each_get_their_own_keys(page, design, held_saves):
    with held_saves():
        press(page, "Control+d", "F2")
        page.keyboard.type("Größe\nt")
        click(page, 50, 250)
        page.keyboard.type("Ça va")
        press(page, "Escape", "Shift+ArrowDown")
    saved(design, lambda find: (names(find("Card")), find("Ça va").y), (["Title", "Größe", "Bar"], 260))


def test_a_field_that_is_clicked_meanwhile_gets_only_what_follows(page, design, held_saves):
    with held_saves():
        press(page, "Control+d", "Enter", "H", "i")
        field(page, "Font size").click()
        page.keyboard.type("31\n")
    saved(design, lambda find: (words(find), find("Card").children[1].value("fontSize")), (["Hello", "Hi"], 31))


def test_the_design_panel_is_for_the_copy_at_once(page, design, held_saves):
    with held_saves():
        press(page, "Control+d")
        field(page, "Font size").click()
        page.keyboard.type("31\n")
        button(page, "Hide fill").click()

    def looks(find):
        return [(each.value("fontSize"), each.fills[0]["visible"]) for each in find("Card").children[:2]]

    saved(design, looks, [(20, True), (31, False)])


def test_what_a_control_does_comes_before_the_keys_after_it(editor, design, ids, held_saves):
    page = editor(ids["Dot"])
    with held_saves():
        press(page, "Control+d")
        button(page, "Align left").click()
        press(page, "Shift+ArrowRight")
    saved(design, lambda find: [each.x for each in find("Screen").children], [20, 260, 10])


def test_a_dropdown_that_is_clicked_meanwhile_is_the_copys(page, design, held_saves):
    with held_saves():
        press(page, "Control+d")
        page.get_by_label("Blend mode").click()
    expect(page.get_by_label("Blend mode")).to_be_focused()
    choose(page, "Blend mode", "Multiply")
    saved(design, lambda find: [each.blend_mode for each in find("Card").children[:2]], ["PASS_THROUGH", "MULTIPLY"])


def test_keys_for_a_field_that_the_new_selection_lacks_are_no_shortcuts(page, design, held_saves):
    with held_saves():
        press(page, "Control+g")
        field(page, "Font size").click()
        press(page, "Backspace", "Enter", "F2", "A", "Enter")
    expect(page.get_by_text("Font size can no longer be edited")).to_be_visible()
    saved(design, lambda find: names(find("A")), ["Title"])


def test_a_click_in_layers_does_not_take_the_words_that_were_typed_before_it(page, design, held_saves):
    with held_saves():
        press(page, "Control+d", "Enter", "H", "i", "Escape")
        layer(page, "Title").click()
    saved(design, words, ["Hello", "Hi"])


def test_a_click_that_waits_is_not_moved_by_scrolling(page, design, held_saves):
    with held_saves():
        press(page, "Control+d")
        click(page, 310, 210)
        page.mouse.wheel(0, 200)
        press(page, "ArrowDown")
    saved(design, lambda find: find("Dot").y, 161)


def test_a_component_is_inserted_by_its_name_at_once(page, design, held_saves):
    with held_saves():
        press(page, "Control+Alt+k", "F2", *"Chip", "Enter", "Escape")
    saved(design, lambda find: find("Chip").type, "COMPONENT")
    press(page, "Shift+I", *"chip", "Enter", "F2", *"Mine", "Enter")
    saved(design, lambda find: find("Mine").type, "INSTANCE")


def test_a_double_click_in_layers_renames_that_layer(page, design, held_saves):
    with held_saves():
        layer(page, "Bar").locator(".name").dblclick()
        page.keyboard.type("Säule\n")
    saved(design, lambda find: names(find("Card")), ["Title", "Säule"])


def test_an_open_text_takes_an_input_method_again_after_a_field(page, design):
    press(page, "Enter", "End")
    expect(field(page, "Text on the canvas")).to_be_focused()
    enter(page, "Font size", "31")
    page.keyboard.insert_text("é")
    press(page, "Escape")
    saved(design, words, ["Helloé"])
