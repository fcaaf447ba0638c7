"""The page in Chromium, used as a designer would."""

import subprocess
import sys

from opencore import Registry, Settings, Workspace
from opencore.settings import AISettings
from tests.plugins.ai.servers import Reply, call
from tests.plugins.studio.driving import (
    button,
    drag,
    enter,
    expect,
    expect_color,
    expect_selected,
    field,
    layer,
    on_screen,
    saved,
)

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


def card(name, color):
    return call("render", jsx=f'<Frame name="{name}" w={{80}} h={{80}} bg="{color}" />', x=20, y=180)


def test_ask_review_accept_undo_reject_cancel_and_an_outside_change(browse, open_studio, design, provider, ids):
    page = browse(open_studio(design, model="scripted", base_url=provider.url))
    proposal, log = page.get_by_role("region", name="Proposal"), page.get_by_role("log")
    expect_color(page, 60, 220, "#ffffff")

    provider.replies += [Reply("One moment.", [card("Pricing", "#ffaa00")]), Reply("Here is **your card**.")]
    enter(page, "Message", "A pricing card")
    expect(proposal).to_contain_text('Created frame "Pricing"')
    expect(proposal.get_by_alt_text("After")).to_be_visible()
    expect(log.locator("strong")).to_have_text("your card")
    expect(log.locator("summary")).to_have_text("RenderPricing")
    expect(page.get_by_text("240 tokens")).to_be_visible()
    expect_color(page, 60, 220, "#ffaa00")
    page.get_by_role("button", name="Before", exact=True).click()
    expect_color(page, 60, 220, "#ffffff")
    page.reload()
    assert len(design.history()) == 1

    proposal.get_by_role("button", name="Accept").click()
    expect(log).to_contain_text("Accepted as step 2")
    expect_color(page, 60, 220, "#ffaa00")
    assert [(step.actor, step.description) for step in design.history()][1:] == [("scripted", "A pricing card")]

    page.keyboard.press("Control+z")
    expect_color(page, 60, 220, "#ffffff")
    history = design.history()
    assert history[-1].undone

    provider.replies += [Reply("", [card("Second", "#00aaff")]), Reply("Another.")]
    enter(page, "Message", "Another one")
    expect_color(page, 60, 220, "#00aaff")
    proposal.get_by_role("button", name="Reject").click()
    expect(log).to_contain_text("Rejected")
    expect_color(page, 60, 220, "#ffffff")

    provider.replies += [Reply("", [card("Third", "#aa00ff")]), Reply("Still thinking", hang=True)]
    enter(page, "Message", "A third")
    expect(log).to_contain_text("Still thinking")
    expect_color(page, 60, 220, "#aa00ff")
    page.get_by_role("tabpanel", name="Chat").get_by_role("button", name="Cancel").click()
    expect(log).to_contain_text("Cancelled")
    expect_color(page, 60, 220, "#ffffff")
    expect(proposal).to_be_hidden()
    assert design.history() == history

    change = ["call", design.path, "set_fill", "--id", ids["Dot"], "--color", "#123456", "--actor", "Agent"]
    subprocess.run([sys.executable, "-m", "opencore", *change], check=True, capture_output=True)
    expect_color(page, 310, 210, "#123456")
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("list", name="Steps").get_by_role("listitem").first).to_contain_text("fill of “Dot”Agent")


def test_limits_conflicts_and_the_model_picker(browse, open_studio, cleanup, design, provider, ids):
    registry = Registry(Settings(ai=AISettings(model="scripted", base_url=provider.url, max_steps=1)))
    cleanup.callback(registry.close)
    session = cleanup.enter_context(Workspace(design.workspace.root, registry=registry)).open(design.path)
    page = browse(open_studio(session))
    proposal = page.get_by_role("region", name="Proposal")
    page.get_by_role("button", name="Model").click()
    enter(page, "Another model", "my-model")

    provider.replies += [Reply(MARKUP, [call("update_node", id=ids["Dot"], name=MARKUP)]), Reply("Finished.")]
    enter(page, "Message", MARKUP)
    expect(page.get_by_role("log")).to_contain_text("limit of 1 step")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".answer")).to_have_text([MARKUP, "Finished."])
    assert [body["model"] for body in provider.requests] == ["my-model"] * 2

    proposal.get_by_role("list", name="Changes").get_by_role("button").click()
    expect_selected(page, MARKUP)
    assert page.locator("b, img:not([src^=blob])").count() == 0

    design.call("update_node", {"id": ids["Dot"], "name": "Mine"})
    expect(proposal.get_by_role("button", name="Keep mine")).to_contain_text("Mine")
    expect(proposal.get_by_role("button", name="Accept", exact=True)).to_be_disabled()


def test_selecting_and_editing_without_a_chat(browse, open_studio, design, ids):
    page = browse(open_studio(design, chat=False), device_scale_factor=2, color_scheme="dark")
    expect(page.get_by_role("tab", name="Design")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_role("tab", name="Chat")).to_have_count(0)
    expect(page.locator(".studio")).to_have_attribute("data-theme", "dark")

    page.mouse.click(*on_screen(page, 60, 74))
    expect_selected(page, "Card")
    page.mouse.dblclick(*on_screen(page, 60, 74))
    expect_selected(page, "Bar")
    page.keyboard.press("Shift+Enter")
    expect_selected(page, "Card")
    page.keyboard.press("Escape")
    expect_selected(page)
    page.keyboard.down("Control")
    page.mouse.move(*on_screen(page, 50, 42))
    expect(page.locator(".layer.hovered")).to_have_text("Title")
    page.mouse.click(*on_screen(page, 50, 42))
    page.keyboard.up("Control")
    expect_selected(page, "Title")
    field(page, "Text").select_text()
    page.keyboard.type("Größe")
    design.call("set_stroke", {"id": ids["Title"], "color": "#000000"})  # New fields must not disturb the typing.
    expect(field(page, "Stroke weight")).to_have_value("1")
    page.keyboard.type(" 10")

    drag(page, (310, 210), (290, 230))
    expect(field(page, "X")).to_have_value("240")
    expect(field(page, "Y")).to_have_value("180")
    drag(page, (340, 280), (360, 290))
    expect(field(page, "Width")).to_have_value("120")
    page.keyboard.press("Shift+ArrowLeft")
    expect(field(page, "X")).to_have_value("230")
    enter(page, "Fill colour", "#0f0")
    expect_color(page, 290, 230, "#00ff00")
    enter(page, "Width", "wide")
    expect(page.get_by_text("“wide” is not a number")).to_be_visible()
    expect(field(page, "Width")).to_have_value("120")
    enter(page, "Height", "60,5")
    expect_color(page, 290, 275, "#ffffff")
    saved(design, lambda find: (find("Dot").bounds, find("Title").characters), ((230, 180, 120, 60.5), "Größe 10"))

    drag(page, (390, 290), (200, 100))
    expect_selected(page, "Dot", "Card")
    layer(page, "Card").hover()
    layer(page, "Card").get_by_role("button", name="Hide").click()
    expect_color(page, 180, 100, "#ffffff")


def test_each_kind_of_field_writes_its_property(browse, open_studio, design, ids):
    with design.transaction() as figma:
        variables, title = figma.variables, figma.node(ids["Title"])
        ink = variables.create_variable("text/ink", variables.create_variable_collection("Theme"), "COLOR")
        title.fills = [variables.set_bound_variable_for_paint(title.fills[0], "color", ink)]
        (style := figma.create_text_style()).name = "Heading"
        title.text_style_id = style.id
        figma.current_page.selection = [title]
    page = browse(open_studio(design, chat=False))
    expect(page.locator(".token")).to_have_text(["Heading", "text/ink"])
    enter(page, "Fill colour", "ff0000")
    enter(page, "Line height", "150%")
    expect(page.locator(".token")).to_have_count(0)
    page.get_by_label("Font style").select_option("Bold")
    button(page, "Centre").click()
    page.keyboard.press("Shift+Enter")
    expect_selected(page, "Card")
    page.get_by_role("button", name="Add effect").click()
    enter(page, "Shadow y", "9")
    page.get_by_role("button", name="Add stroke").click()
    field(page, "Stroke weight").press("Shift+ArrowUp")
    page.get_by_role("checkbox", name="Clip content").click()
    button(page, "Horizontal").click()
    expect(button(page, "Horizontal")).to_have_attribute("aria-pressed", "true")
    saved(design, lambda find: find("Card").layout_mode, "HORIZONTAL")
    with design.read() as figma:
        title, card = figma.node(ids["Title"]), figma.node(ids["Card"])
        assert title.fills[0]["color"] == {"r": 1, "g": 0, "b": 0}
        assert title.line_height == {"unit": "PERCENT", "value": 150}
        assert (title.font_name["style"], title.text_align_horizontal) == ("Bold", "CENTER")
        assert (card.effects[0]["offset"]["y"], card.stroke_weight, card.layout_mode) == (9, 11, "HORIZONTAL")
    assert len(design.history()) == 2 + 10


def test_zooming_stays_sharp_and_panning_follows_the_hand(browse, open_studio, design):
    page = browse(open_studio(design, chat=False))
    page.mouse.move(*on_screen(page, 200, 150))
    page.mouse.wheel(20, -50)
    expect_color(page, 200, 150, "#ffffff")
    page.keyboard.down("Space")
    drag(page, (300, 300), (300, 280))  # The card's corner is now at the centre.
    page.keyboard.up("Space")
    for _ in range(6):
        page.keyboard.press("+")
    expect(page.get_by_role("button", name="Zoom")).to_have_text("6400%")
    expect_color(page, 199, 149, "#0000ff")
    expect_color(page, 200, 149, "#ffffff")
    page.keyboard.press("Shift+1")
    expect(page.get_by_role("button", name="Zoom")).to_have_text("165%")
    page.get_by_role("button", name="Add a page").click()
    expect(page.get_by_text("This page is empty")).to_be_visible()
    expect_color(page, 200, 150, "clear")


HOST = """
import { mount } from "./studio.js";
const socket = new WebSocket(location.href.replace("http", "ws") + "socket");
window.asked = [];
socket.onopen = () => {
  const options = { show: "%s", theme: "dark", onHistory: (action) => asked.push(action) };
  window.studio = mount(document.body, { send: (message) => socket.send(JSON.stringify(message)), ...options });
  socket.onmessage = ({ data }) => studio.receive(JSON.parse(data));
};"""


def hosted(show):
    script = {"body": HOST % show, "content_type": "text/javascript"}
    return lambda page: page.route("**/standalone.js", lambda route: route.fulfill(**script))


def test_a_host_embeds_the_canvas_and_the_chat_apart(browse, open_studio, design, provider):
    studio = open_studio(design, model="scripted", base_url=provider.url)
    editor, panel = browse(studio, hosted("canvas")), browse(studio, hosted("chat"))
    expect(panel.get_by_text("app.design")).to_be_visible()
    assert (panel.locator("canvas").count(), field(editor, "Message").count()) == (0, 0)
    expect_color(editor, 60, 220, "#ffffff")
    provider.replies += [Reply("", [card("Pricing", "#ffaa00")]), Reply("Done.")]
    enter(panel, "Message", "A card")
    expect_color(editor, 60, 220, "#ffaa00")
    editor.get_by_role("button", name="Accept").click()
    expect(panel.get_by_role("log")).to_contain_text("Accepted")

    editor.keyboard.press("Control+z")
    editor.get_by_role("button", name="Undo").click()
    assert (editor.evaluate("asked"), design.history()[-1].undone) == (["undo"], False)
    editor.evaluate("studio.setTheme('light'); studio.disconnected('It crashed.')")
    expect(editor.get_by_role("alert")).to_have_text("It crashed.")
    expect(editor.locator(".studio")).to_have_attribute("data-theme", "light")
    editor.evaluate("studio.connected()")
    expect(editor.get_by_role("status")).to_have_text("Live")


def test_the_proposal_bar_fits_between_both_panels_of_a_small_window(browse, open_studio, design, provider):
    page = browse(open_studio(design, model="scripted", base_url=provider.url))
    page.set_viewport_size({"width": 800, "height": 600})
    provider.replies += [Reply("", [card("Pricing", "#ffaa00")]), Reply("Done.")]
    enter(page, "Message", "A card")
    bar = page.get_by_role("toolbar", name="Preview")
    for name in ("Before", "After", "Reject", "Accept"):
        expect(bar.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    assert bar.evaluate("bar => bar.scrollWidth <= bar.clientWidth")


ANSWER = f"""Sizes:
| Name | Width |
|---|--:|
| **Card** \\| wide | 200 |
| {MARKUP} | `8` |

1. Layout
   - Gap
     - Small

   - Padding
2. Colour
   ```
   - kept
   ```

a | b"""


def test_an_answer_has_tables_and_nested_lists_but_no_markup(browse, open_studio, design, provider):
    page = browse(open_studio(design, model="scripted", base_url=provider.url))
    provider.replies += [Reply(ANSWER)]
    enter(page, "Message", "Tell me")
    expect(page.locator(".answer > p")).to_have_text(["Sizes:", "a | b"])
    expect(page.locator(".answer th")).to_have_text(["Name", "Width"])
    expect(page.locator(".answer td")).to_have_text(["Card | wide", "200", MARKUP, "8"])
    expect(page.locator(".answer td").last).to_have_css("text-align", "right")
    for selector, texts in {
        "ol > li > p": ["Layout", "Colour"],
        "ol > li > ul > li > p": ["Gap", "Padding"],
        "ol ul ul p": ["Small"],
        "ol pre": ["- kept"],
    }.items():
        expect(page.locator(f".answer > {selector}")).to_have_text(texts)
    assert page.locator("b, img").count() == 0
