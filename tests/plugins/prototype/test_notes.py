import pytest

from opencore.testing import check_refusal, check_tool
from tests.plugins.prototype.screens import id_of, render, screen


def notes(session, *keys, **arguments):
    return [tuple(map(each.get, keys)) for each in session.call("list_notes", arguments).value["notes"]]


@pytest.mark.parametrize("name", ["app.design", "app.json", "app.fig"])
def test_a_person_leaves_notes_and_an_agent_resolves_them(workspace, name):
    if name.endswith(".fig"):
        pytest.importorskip("opencore_fig")
    session = workspace.new(name)
    render(session, screen("A"))
    for text in ("Larger title", "Darker ground"):
        session.call("add_note", {"id": id_of(session, "A"), "text": text}, actor="designer")
    session.call("resolve_note", {"id": id_of(session, "A"), "text": "Larger", "reply": "Now 32"}, actor="agent")
    workspace.call("close_file", {})
    session = workspace.open(name)
    assert notes(session, "text", "author") == [("Darker ground", "designer")]
    resolved = notes(session, "text", "author", "resolvedBy", "reply", status="resolved")
    assert resolved == [("Larger title", "designer", "agent", "Now 32")]


def test_notes_are_steps_and_refuse_what_is_unclear(session):
    render(session, screen("A"))
    id = id_of(session, "A")
    for text in ("One", "Other"):
        check_tool(session, "add_note", {"id": id, "text": text})
    check_refusal(session, "add_note", {"id": id, "text": "One"}, "has it already")
    check_refusal(session, "resolve_note", {"id": id, "text": "O"}, "exactly one open note")
    check_tool(session, "resolve_note", {"id": id, "text": "One"})


def test_a_components_note_is_not_repeated_for_its_instances(session):
    render(session, '<Component name="Chip"><Text name="Label">Hi</Text></Component>', '<Instance of="Chip" />')
    ids = [id_of(session, "Chip"), id_of(session, "Label")]
    for id in ids:
        session.call("add_note", {"id": id, "text": "Check this"})
    assert notes(session, "id") == [(id,) for id in ids]


def test_only_a_prototype_that_asks_for_them_has_notes(flow, tmp_path):
    id = id_of(flow, "Welcome")
    flow.call("add_note", {"id": id, "text": "Confidential"})
    flow.call("add_note", {"id": id, "text": "Dealt with"})
    flow.call("resolve_note", {"id": id, "text": "Dealt with"})
    flow.call("export_prototype", {"path": "plain.html"})
    flow.call("export_prototype", {"path": "notes.html", "notes": True})
    flow.call("export_svg", {"ids": [id], "path": "screen.svg"})
    found = [
        (name, word)
        for name in ("plain.html", "notes.html", "screen.svg")
        for word in ("Confidential", "Dealt with")
        if word in (tmp_path / name).read_text(encoding="utf-8")
    ]
    assert found == [("notes.html", "Confidential")]


@pytest.mark.parametrize("data", ["[{", '{"text": 1}'])
def test_damaged_signatures_are_named(session, data):
    render(session, screen("A"))
    with session.transaction() as figma:
        figma.current_page.children[0].set_shared_plugin_data("opencore", "notes", data)
    check_refusal(session, "add_note", {"id": id_of(session, "A"), "text": "Hello"}, "is damaged")


def test_notes_outlast_the_replacement_of_their_layers(session):
    old = session.call("render", {"jsx": '<Frame><Rect name="Kept" /><Rect name="A" /><Rect name="B" /></Frame>'}).value
    for id, text in zip(old["children"], ("Too wide", "Drop it", "Done"), strict=True):
        session.call("add_note", {"id": id, "text": text}, actor="reviewer")
    session.call("resolve_note", {"id": old["children"][2]})
    new = session.call("render", {"jsx": '<Frame><Ellipse name="Kept" /></Frame>', "replace_id": old["id"]}).value
    notes = session.call("list_notes", {"status": "all"}).value["notes"]
    assert [(each["id"], each["text"], each["author"], "resolvedBy" in each) for each in notes] == [
        (new["id"], "Drop it", "reviewer", False),
        (new["id"], "Done", "reviewer", True),
        (new["children"][0], "Too wide", "reviewer", False),
    ]
