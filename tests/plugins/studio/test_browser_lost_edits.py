"""Edits that could be lost or go to the wrong layer, in Chromium."""

import subprocess
import sys

import pytest

from opencore import Workspace
from opencore.document import to_hex
from tests.plugins.studio.driving import (
    button,
    choose,
    click,
    drag,
    enter,
    expect,
    expect_color,
    expect_selected,
    field,
    names,
    press,
    saved,
    select,
)

WORDS = '<Text name="Words" x={20} y={200} size={20}>Pay the total now</Text>'
HEARS = """
window.heard = "";
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => (heard += JSON.parse(data).state?.lastStep.tool));
  }
};"""


@pytest.fixture
def words(design, ids):
    """Its third word is bold and red."""
    id = design.call("render", {"jsx": WORDS, "parent_id": ids["Screen"]}).value["id"]
    design.call("set_font_range", {"id": id, "start": 8, "end": 13, "style": "Bold", "color": "#ff0000"})
    return id


def stretches(node):
    segments = node.get_styled_text_segments(["fontName", "fills"])
    return [(each["characters"], each["fontName"]["style"], to_hex(each["fills"][0]["color"])) for each in segments]


def test_changing_a_word_keeps_the_style_of_the_others(editor, design, words):
    page = editor(words)
    enter(page, "Text", "Send the total now")
    expected = [("Send the ", "Regular", "#000000"), ("total", "Bold", "#ff0000"), (" now", "Regular", "#000000")]
    saved(design, lambda find: stretches(find("Words")), expected)


def test_typing_keeps_the_words_that_another_writer_changes_meanwhile(editor, design, words):
    page = editor(words)
    field(page, "Text").fill("Send the total now")
    design.call("set_text", {"id": words, "text": "Pay the total today"})
    press(page, "Enter")
    saved(design, lambda find: find("Words").characters, "Send the total today")


def test_a_colour_and_a_click_on_the_eye_both_count(editor, design, ids, held_saves):
    page = editor(ids["Dot"])
    with held_saves():
        field(page, "Fill colour").fill("00ff00")
        button(page, "Hide fill").click()
        button(page, "Add fill").click()
    fills = [("#00ff00", False), ("#d9d9d9", True)]
    saved(design, lambda find: [(to_hex(each["color"]), each["visible"]) for each in find("Dot").fills], fills)


def test_a_click_counts_though_the_panel_changes_during_it(browse, open_studio, design, ids):
    select(design, ids["Dot"])
    page = browse(open_studio(design, chat=False), lambda page: page.add_init_script(HEARS))
    button(page, "Hide fill").hover()
    page.mouse.down()
    design.call("set_stroke", {"id": ids["Dot"], "color": "#000000"})
    page.wait_for_function("() => heard.includes('set_stroke')")
    page.mouse.up()
    saved(design, lambda find: find("Dot").fills[0]["visible"], False)


def test_an_edit_is_shown_while_it_is_being_saved(editor, design, ids, held_saves):
    page = editor(ids["Dot"])
    with held_saves():
        enter(page, "Fill colour", "00ff00")
        expect_color(page, 310, 210, "#00ff00")
        expect(page.get_by_role("status")).to_have_text("Saving…")
        assert len(design.history()) == 1
    expect(page.get_by_role("status")).to_have_text("Live")
    assert len(design.history()) == 2


@pytest.mark.parametrize(("key", "places"), [("Delete", [260]), ("Shift+ArrowRight", [260, 270])])
def test_a_key_right_after_duplicating_is_for_the_copy(editor, design, ids, held_saves, key, places):
    pytest.importorskip("opencore_structure")
    page = editor(ids["Dot"])
    with held_saves():
        press(page, "Control+d", key)
    saved(design, lambda find: len(design.history()), 3)
    with design.read() as figma:
        dots = [each for each in figma.node(ids["Screen"]).children if each.name == "Dot"]
        assert ([each.x for each in dots], dots[0].id) == (places, ids["Dot"])


def test_a_click_during_a_save_decides_what_the_next_key_is_for(editor, design, ids, held_saves):
    pytest.importorskip("opencore_structure")
    page = editor(ids["Dot"])
    with held_saves():
        press(page, "Control+d")
        click(page, 200, 100)
        press(page, "ArrowDown")
    saved(design, lambda find: (find("Card").y, find("Dot").y, len(find("Screen").children)), (21, 160, 3))
    expect_selected(page, "Card")


def test_a_layer_that_is_dragged_onto_another_frame_goes_into_it(editor, design, ids):
    page = editor()
    design.call("render", {"jsx": '<Frame name="Other" w={150} h={300} bg="#eeeeee" />', "x": 410, "y": 0})
    expect_color(page, 480, 20, "#eeeeee")
    drag(page, (310, 210), (477, 190))
    saved(design, lambda find: (find("Dot").parent.name, find("Dot").x, find("Dot").y), ("Other", 17, 140))
    expect_color(page, 477, 190, "#ff0000")
    drag(page, (477, 190), (200, 380))
    saved(design, lambda find: find("Dot").parent.type, "PAGE")


def test_turning_a_row_keeps_what_fills_and_what_hugs(editor, design, ids):
    card = '<Frame name="Stat" flex="col" w="fill" p={8}><Text>1</Text></Frame>'
    jsx = f'<Frame name="Stats" flex="row" w={{300}} gap={{8}}>{card * 3}</Frame>'
    page = editor(design.call("render", {"jsx": jsx}).value["id"])
    button(page, "Vertical").click()

    def sizings(find):
        row = find("Stats")
        return row.layout_mode, [(n.layout_sizing_horizontal, n.layout_sizing_vertical) for n in (row, *row.children)]

    saved(design, sizings, ("VERTICAL", [("FIXED", "HUG"), *[("FILL", "HUG")] * 3]))


def test_a_family_keeps_each_texts_weight(editor, design, ids, words):
    with design.transaction() as figma:
        if "Bold" not in figma.document.services.text.styles("Noto Serif"):
            pytest.skip("Noto Serif is not installed")
        figma.node(ids["Title"]).font_name = {"family": "Inter", "style": "Bold Italic"}
    page = editor(ids["Title"], words)
    button(page, "Font family").click()
    page.keyboard.type("noto serif")
    press(page, "Enter")

    def fonts(find):
        segments = (each for name in ("Title", "Words") for each in find(name).get_styled_text_segments(["fontName"]))
        return [f"{each['fontName']['family']} {each['fontName']['style']}" for each in segments]

    saved(design, fonts, [f"Noto Serif {style}" for style in ("Bold Italic", "Regular", "Bold", "Regular")])


def test_undo_works_after_a_dropdown_and_in_a_field_that_holds_nothing_new(editor, design, ids):
    page = editor(ids["Dot"])
    page.get_by_label("Blend mode").focus()
    choose(page, "Blend mode", "Multiply")
    press(page, "Control+z")
    saved(design, lambda find: [step.undone for step in design.history()], [False, True])
    field(page, "Width").press("ArrowUp")
    saved(design, lambda find: find("Dot").width, 101)
    press(page, "Control+z")
    expect(field(page, "Width")).to_have_value("100")


@pytest.mark.parametrize("how", ["ctrl+s", "close"])
@pytest.mark.parametrize("where", ["field", "canvas"])
def test_what_is_being_typed_is_saved_on_demand(editor, design, ids, how, where):
    page = editor(ids["Title"])
    if where == "field":
        field(page, "Text").select_text()
    else:
        press(page, "Enter")
        expect(field(page, "Text on the canvas")).to_be_focused()
    page.keyboard.type("Unsent")
    if how == "close":
        page.close(run_before_unload=True)
    else:
        press(page, "Control+s")
    saved(design, lambda find: find("Title").characters, "Unsent")


@pytest.mark.parametrize("writer", ["command", "copy"])
def test_an_outside_write_to_a_fig_leaves_the_user_on_their_page(editor, design, workspace, ids, writer):
    pytest.importorskip("opencore_fig")
    second = design.call("create_page", {"name": "Second"}).value["id"]
    design.call("render", {"jsx": '<Frame name="Far" w={400} h={300} bg="#ffffff" />', "parent_id": second})
    design.save_as("app.fig")
    design.save_as("other.fig")
    session = workspace.open("app.fig")
    page = editor(session=session)
    button(page, "Second").click()
    expect_color(page, 200, 150, "#ffffff")
    click(page, 200, 150)
    expect_selected(page, "Far")
    with session.read() as figma:
        far = figma.page("Second").children[0].id
    if writer == "command":
        change = ["call", session.path, "set_fill", "--id", far, "--color", "#123456"]
        subprocess.run([sys.executable, "-m", "opencore", *change], check=True, capture_output=True)
    else:
        with Workspace(workspace.root, registry=workspace.registry) as elsewhere:
            elsewhere.open("other.fig").call("set_fill", {"id": far, "color": "#123456"})
        (workspace.root / "other.fig").replace(session.path)
    expect_color(page, 200, 150, "#123456")
    expect_selected(page, "Far")
    saved(session, lambda find: names(find("Far").parent), ["Far"])


def test_words_that_are_added_while_a_new_text_is_being_saved_outlast_the_tab(editor, design, held_saves):
    page = editor()
    press(page, "t")
    click(page, 50, 250)
    expect(field(page, "Text on the canvas")).to_be_focused()
    with held_saves():
        press(page, "O", "n", "e", "Control+s", "s", "!")
        with page.expect_event("close"):
            page.close(run_before_unload=True)
    saved(design, lambda find: names(find("Screen")), ["Card", "Dot", "Ones!"])


def write_note(page, text):
    pytest.importorskip("opencore_prototype")
    page.get_by_role("tab", name="Review").click()
    field(page, "Note").fill(text)


def notes_in(design):
    return lambda _: [(each["id"], each["text"]) for each in design.call("list_notes").value["notes"]]


@pytest.mark.parametrize("how", ["enter", "ctrl+s", "close"])
def test_a_note_is_left_on_the_layer_that_it_was_begun_on(editor, design, ids, how):
    page = editor(ids["Card"])
    write_note(page, "Calmer")
    select(design, ids["Dot"])
    expect_selected(page, "Dot")
    if how == "close":
        page.close(run_before_unload=True)
    else:
        press(page, "Enter" if how == "enter" else "Control+s")
    saved(design, notes_in(design), [(ids["Card"], "Calmer")])


@pytest.mark.parametrize("label", ["Note", "Message"])
def test_the_browser_asks_before_it_drops_words_that_have_nowhere_to_go(browse, open_studio, design, provider, label):
    page = browse(open_studio(design, model="scripted", base_url=provider.url))
    if label == "Note":
        write_note(page, "On no layer")
    else:
        field(page, label).click()
        page.keyboard.type("Half a thought")
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    expect(field(page, label)).not_to_have_value("")


HOST = """
import { mount } from "./studio.js";
const socket = new WebSocket(location.href.replace("http", "ws") + "socket");
window.send = (message) => socket.send(JSON.stringify(message));
socket.onopen = () => {
  const studio = mount(document.body, { send, onTyping: (message) => (window.unsaved = message) });
  socket.onmessage = ({ data }) => studio.receive(JSON.parse(data));
};"""


def test_a_host_holds_the_message_that_would_save_the_typing(editor, design, ids):
    script = {"body": HOST, "content_type": "text/javascript"}
    page = editor(ids["Title"], before=lambda page: page.route("**/standalone.js", lambda to: to.fulfill(**script)))
    field(page, "Font size").fill("31")
    assert page.evaluate("unsaved.requests[0].params.arguments") == {"props": {"fontSize": 31}}
    field(page, "Font size").fill("big")
    assert page.evaluate("unsaved") is None
    field(page, "Font size").fill("31")
    press(page, "Escape")
    assert page.evaluate("unsaved") is None
    press(page, "Enter")
    page.keyboard.type("Unsent")
    expect(field(page, "Text")).to_have_value("Unsent")
    page.evaluate("send(unsaved)")
    saved(design, lambda find: (find("Title").characters, find("Title").font_size), ("Unsent", 20))


def test_a_host_holds_an_unsent_note_beside_other_typing(editor, design, ids):
    script = {"body": HOST, "content_type": "text/javascript"}
    page = editor(ids["Title"], before=lambda page: page.route("**/standalone.js", lambda to: to.fulfill(**script)))
    write_note(page, "Larger?")
    page.get_by_role("tab", name="Design").click()
    field(page, "Font size").fill("31")
    page.evaluate("send(unsaved)")
    saved(design, lambda find: find("Title").font_size, 31)
    saved(design, notes_in(design), [(ids["Title"], "Larger?")])
