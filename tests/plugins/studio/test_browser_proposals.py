"""Proposals in Chromium, beside the user's own edits."""

import subprocess
import sys

import pytest

from tests.plugins.ai.servers import Reply, call
from tests.plugins.ai.test_attachments import photo, pictures_in
from tests.plugins.studio.driving import button, enter, expect, expect_color, field, layer, press, saved, select
from tests.plugins.studio.visiting import Visitor


@pytest.fixture
def start(open_studio, design, provider):
    return lambda session=design: open_studio(session, model="scripted", base_url=provider.url)


def propose(page, provider, *calls):
    provider.replies += [Reply("", list(calls)), Reply("Done.")]
    enter(page, "Message", "Change it")
    card = page.get_by_role("region", name="Proposal")
    expect(card.get_by_alt_text("After")).to_be_visible()
    return card


def fill_of(name):
    return lambda find: [round(find(name).fills[0]["color"][each] * 255) for each in "rgb"]


def test_a_deleted_layer_goes_from_the_screen_though_the_proposal_changes_it(browse, start, design, provider, ids):
    page = browse(start())
    card = propose(page, provider, call("set_fill", id=ids["Dot"], color="#00FFFF"))
    with design.transaction() as figma:
        figma.node(ids["Dot"]).remove()
    expect_color(page, 310, 210, "#ffffff")
    expect(card.get_by_role("alert")).to_contain_text("1 conflict")
    card.get_by_role("button", name="Take the proposal’s").click()
    expect_color(page, 310, 210, "#00ffff")
    button(card, "Accept").click()
    saved(design, fill_of("Dot"), [0, 255, 255])


def test_a_rejected_colour_never_reaches_the_file(browse, start, design, provider, ids):
    select(design, ids["Dot"])
    page = browse(start())
    propose(page, provider, call("set_fill", id=ids["Dot"], color="#00FFFF"))
    expect_color(page, 310, 210, "#00ffff")
    page.get_by_role("tab", name="Design").click()
    field(page, "Fill opacity").fill("50")
    button(page.get_by_role("toolbar", name="Preview"), "Reject").click()
    saved(design, lambda find: (fill_of("Dot")(find), find("Dot").fills[0]["opacity"]), ([255, 0, 0], 0.5))
    expect(page.get_by_role("toolbar", name="Preview")).to_be_hidden()


@pytest.mark.parametrize("where", ["Text", "Text on the canvas"])
def test_typing_in_a_text_that_the_proposal_rewords_starts_from_the_files_words(
    browse, start, design, provider, ids, where
):
    design.call("set_text", {"id": ids["Title"], "text": "Change your address"})
    select(design, ids["Title"])
    page = browse(start())
    propose(page, provider, call("set_text", id=ids["Title"], text="Proposed title"))
    page.get_by_role("tab", name="Design").click()
    if where == "Text":
        field(page, where).click()
    else:
        page.locator("canvas").press("Enter")
    expect(field(page, where)).to_have_value("Change your address")
    press(page, "End", "!", "Control+s")
    saved(design, lambda find: find("Title").characters, "Change your address!")
    page.get_by_role("tab", name="Chat").click()
    expect(page.get_by_role("group", name="Text of Title")).to_contain_text("Proposed title")


def test_conflicts_go_by_property_and_changes_one_by_one(browse, start, design, provider, ids):
    page = browse(start())
    card = propose(
        page,
        provider,
        call("update_node", id=ids["Dot"], name="Sun", opacity=0.5),
        call("set_fill", id=ids["Card"], color="#FF00FF"),
        call("set_fill", id=ids["Bar"], color="#000000"),
    )
    picture = card.get_by_alt_text("Before").get_attribute("src")
    design.call("update_node", {"id": ids["Dot"], "name": "Moon", "opacity": 0.25})
    expect(card.get_by_alt_text("Before")).not_to_have_attribute("src", picture)
    expect(button(card, "Accept")).to_be_disabled()
    card.get_by_role("group", name="Name of").get_by_role("button", name="Keep mine").click()
    card.get_by_role("group", name="Opacity of").get_by_role("button", name="Take the proposal’s").click()
    expect(button(card, "Accept")).to_be_enabled()
    rows = card.get_by_role("list", name="Changes").get_by_role("listitem")
    button(rows.filter(has_text="Card"), "Accept this change").click()
    saved(design, fill_of("Card"), [255, 0, 255])
    expect(rows).to_have_count(2)
    button(rows.filter(has_text="Bar"), "Reject this change").click()
    expect(rows).to_have_count(1)
    button(card, "Accept").click()
    saved(design, lambda find: (find("Moon").opacity, fill_of("Bar")(find)), (0.5, [0, 255, 0]))


def test_a_proposal_outlasts_ai_being_off_a_restart_and_a_rename(browse, start, design, provider, workspace):
    page = browse(studio := start())
    card = propose(page, provider, call("render", jsx='<Frame name="Badge" w={50} h={50} bg="orange" />'))
    studio.configure(chat=False)
    expect(layer(page, "Badge")).to_have_count(0)
    studio.configure(chat=True)
    expect(layer(page, "Badge")).to_have_count(1)
    page.get_by_role("tab", name="Chat").click()
    expect(card).to_be_visible()
    page.close()
    studio.close()
    design.close()
    renamed = workspace.open(design.path.rename(design.path.with_stem("renamed")))
    page = browse(start(renamed))
    expect(page.get_by_role("log")).to_contain_text("Change itRenderBadge")
    button(page.get_by_role("region", name="Proposal"), "Accept").click()
    saved(renamed, lambda find: find("Badge").width, 50)


CRASH = """
import os, sys
from opencore import Workspace
chat = (workspace := Workspace()).registry.service("chat")
conversation = chat.conversation(workspace.open(sys.argv[1]), model="scripted", base_url=sys.argv[2], keep=True)
conversation.send("A badge")
conversation.wait()
os._exit(0)
"""


def test_a_proposal_outlasts_a_crash(start, design, provider):
    provider.replies += [Reply("", [call("render", jsx='<Frame name="Badge" />')]), Reply("Done.")]
    subprocess.run([sys.executable, "-c", CRASH, design.path, provider.url], check=True)
    assert Visitor(start()).layer_names() == ["Badge", "Screen"]


def test_the_picked_model_is_used_after_try_again_and_a_reload(browse, start, provider):
    page = browse(start())
    provider.replies += [Reply("No such model", status=404, once=True), Reply("Hello."), Reply("Again.")]
    enter(page, "Message", "Hello")
    expect(button(page, "Try again")).to_be_visible()
    button(page, "Model").click()
    enter(page, "Another model", "better")
    button(page, "Try again").click()
    expect(page.get_by_role("log")).to_contain_text("This turn changed nothing.")
    page.reload()
    expect(button(page, "Model")).to_have_text("better")
    enter(page, "Message", "Once more")
    expect(page.get_by_role("log")).to_contain_text("Again.")
    assert [each["model"] for each in provider.requests] == ["scripted", "better", "better"]


def test_without_a_key_the_page_says_where_to_set_it(browse, open_studio, design, provider):
    expect(browse(open_studio(design)).locator(".compose .callout")).to_contain_text("in the terminal that you start")


def test_a_picture_goes_with_a_message_also_after_a_reload(browse, start, provider):
    page = browse(studio := start())
    files = [{"name": name, "mimeType": "image/jpeg", "buffer": photo(200)} for name in ("kept.jpg", "removed.jpg")]
    with page.expect_file_chooser() as chooser:
        button(page, "Attach a picture").click()
    chooser.value.set_files(files)
    button(page, "Remove removed.jpg").click()
    field(page, "Message").fill("Make it look like this")
    other = Visitor(studio)
    other.until(
        lambda: (
            (left := other.ask("unsent")).get("text")
            and [each["name"] for each in left.get("pictures", ())] == ["kept.jpg"]
        )
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(field(page, "Message")).to_have_value("Make it look like this")
    provider.replies.append(Reply("I see."))
    field(page, "Message").press("Enter")
    expect(page.get_by_role("log")).to_contain_text("I see.")
    expect(page.get_by_role("log").get_by_alt_text("Attached picture")).to_have_js_property("naturalWidth", 160)
    expect(page.get_by_alt_text("kept.jpg")).to_have_count(0)
    assert len(pictures_in(provider.requests[0])) == 1
