"""A proposal beside the user's own edits, in parts, and across a restart."""

import json
import shutil

import pytest

from opencore import NotFoundError, Workspace
from tests.plugins.ai.driving import Driver, add_box, box, names
from tests.plugins.ai.servers import Reply, call
from tests.plugins.ai.test_attachments import photo, pictures_in


@pytest.fixture(autouse=True)
def state(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder := tmp_path_factory.mktemp("state")))
    return folder


@pytest.fixture
def kept(registry, server):
    """Starts conversations that keep their proposals."""
    drivers = []

    def start(session):
        drivers.append(Driver(registry.service("chat"), session, model="scripted", base_url=server.url, keep=True))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.conversation.close()


def propose(driver, server, *calls, text="Draw a box"):
    server.replies += [Reply(calls=list(calls)), Reply("Done.")]
    assert driver.ask(text) == "finished", driver.events
    return {each["name"]: each["id"] for each in driver.conversation.proposal["changes"]}


def test_changes_are_decided_one_by_one(driver, server, session):
    card = call("render", jsx='<Frame name="Card" flex><Text>Hello</Text></Frame>')
    changes, conversation = propose(driver, server, card, box("Second"), box("Third")), driver.conversation
    with pytest.raises(NotFoundError, match="no such change"):
        conversation.accept(["9:9"])
    step = conversation.accept([changes["Card"]])
    assert (names(session), step["created"], step["actor"]) == (["Card"], 2, "scripted")
    conversation.reject([changes["Second"]])
    assert [each["name"] for each in driver.last("proposal")["changes"]] == ["Third"]
    conversation.accept([changes["Third"]])
    assert (names(session), conversation.proposal) == (["Card", "Third"], None)
    server.replies.append(Reply("Noted."))
    driver.ask("Thanks")
    assert "rejected these changes" in server.requests[-1]["messages"][-1]["content"]
    assert [each["changed"] for each in driver.all("done")] == [True, False]


def test_a_follow_up_sees_the_users_page_selection_and_edits(driver, server, session):
    propose(driver, server, box())
    with session.transaction("Add a page", actor="designer") as figma:
        figma.current_page = figma.create_page().set({"name": "Second"})
        figma.current_page.selection = [figma.create_frame().set({"name": "Mine"})]
    server.replies += [Reply(calls=[call("get_selection")]), Reply("Seen.")]
    driver.ask("And this?")
    prompt, _, selection = (each["content"] for each in server.requests[-1]["messages"][-3:])
    assert all(each in prompt for each in ('"Second"', '"Mine"', "designer: Add a page"))
    assert "Mine" in selection


def test_a_read_only_workspace_still_tells_the_selection(workspace, registry, server):
    id = add_box(workspace.new("app.design"), "Chosen")
    with Workspace(workspace.root, registry=registry, read_only=True) as viewing:
        driver = Driver(registry.service("chat"), viewing.open("app.design"), model="scripted", base_url=server.url)
        server.replies += [Reply(calls=[call("get_selection")]), Reply("Seen.")]
        driver.ask("What is this?", selection=[id])
    prompt, _, selection = (each["content"] for each in server.requests[-1]["messages"][-3:])
    assert "Chosen" in prompt.partition("Selection:")[2] and "Chosen" in selection


@pytest.mark.parametrize("name", ["app.design", "app.json"])
@pytest.mark.parametrize("renamed", [False, True])
def test_a_proposal_and_its_conversation_outlast_a_restart(workspace, kept, server, state, name, renamed):
    first = kept(session := workspace.new(name))
    propose(first, server, box(), text="A heron")
    add_box(session, "Mine")
    first.conversation.close()
    session.close()
    path = session.path.rename(session.path.with_stem("moved")) if renamed else session.path
    second = kept(session := workspace.open(path))
    assert (second.conversation.events, second.conversation.proposal) == (
        first.conversation.events,
        first.last("proposal"),
    )
    propose(second, server, box("More"), text="Another")
    assert "A heron" in json.dumps(server.requests[-1]["messages"])
    second.conversation.accept()
    assert sorted(names(session)) == ["Box", "Mine", "More"]
    assert [each for each in state.rglob("*") if each.suffix in (".json", ".label")] == []


@pytest.mark.parametrize("undone", [False, True])
def test_a_proposal_follows_a_design_that_is_renamed_and_edited_and_no_other(workspace, kept, server, undone):
    add_box(session := workspace.new("app.design"), "Shared")
    shutil.copy(session.path, workspace.root / "sibling.design")
    add_box(session, "Mine")
    propose(first := kept(session), server, box())
    first.conversation.close()
    session.close()
    moved = workspace.open(session.path.rename(session.path.with_stem("moved")))
    if undone:
        moved.undo()
    add_box(moved, "Later")
    assert kept(workspace.open("sibling.design")).conversation.proposal is None
    kept(moved).conversation.accept()
    assert set(names(moved)) == {"Shared", "Later", "Box"} | (set() if undone else {"Mine"})


def test_a_message_that_did_not_get_across_is_tried_again_after_a_restart(workspace, kept, server):
    propose(first := kept(session := workspace.new("app.design")), server, box())
    server.replies += [Reply("No such model", status=404, once=True), Reply("I see.")]
    assert first.ask("Like this heron", pictures=[photo(200)]) == "error"
    first.conversation.close()
    (second := kept(session)).conversation.resume()
    assert second.ending() == "finished"
    assert "Like this heron" in json.dumps(server.requests[-1]) and len(pictures_in(server.requests[-1])) == 1


def test_two_conversations_on_one_file_keep_a_proposal_each(workspace, kept, server):
    session = workspace.new("app.design")
    propose(first := kept(session), server, box("First"))
    second = kept(session)
    assert second.conversation.proposal is None
    propose(second, server, box("Second"))
    for driver in (first, second):
        driver.conversation.close()
    assert kept(workspace.new("other.design")).conversation.proposal is None
    assert {kept(session).conversation.proposal["changes"][0]["name"] for _ in range(2)} == {"First", "Second"}


def test_a_damaged_proposal_is_named_and_left(workspace, kept, server, state):
    propose(first := kept(session := workspace.new("app.design")), server, box())
    first.conversation.close()
    (content,) = state.rglob("*.json")
    content.write_text("{")
    (notice,) = kept(session).conversation.events
    assert str(content) in notice["message"] and content.exists()


def test_trying_again_uses_the_model_that_is_named(driver, server):
    server.replies += [Reply("No such model", status=404, once=True), Reply("Hello.")]
    assert driver.ask() == "error"
    driver.conversation.resume(model="another")
    assert (driver.ending(), server.requests[-1]["model"]) == ("finished", "another")
