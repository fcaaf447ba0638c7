"""Proposals, limits and Cancel."""

import json
import threading

import pytest

from opencore import ConflictError, OpenCoreError, RefusedError, Service, ToolContext, define_tool, hookimpl
from tests.plugins.ai.driving import KEY, Driver, add_box, box, names
from tests.plugins.ai.servers import Reply, call

CARD = '<Frame name="Card" flex="col" p={16} bg="#FFF"><Text>Title</Text><Text>Body</Text></Frame>'


def last_prompt(server):
    return [each for each in server.requests[-1]["messages"] if each["role"] == "user"][-1]["content"]


def test_accept_is_one_step_signed_by_the_model(driver, server, session):
    server.replies += [Reply(calls=[call("render", jsx=CARD)]), Reply(calls=[box(x=200)]), Reply("Done.")]
    driver.ask("A card\nand a box")
    proposal = driver.conversation.proposal
    assert [each["text"] for each in proposal["changes"]] == [
        'Created frame "Card" with 2 layers',
        'Created rectangle "Box"',
    ]
    assert [each["type"] for each in driver.events[-2:]] == ["proposal", "done"]
    assert len(proposal["nodes"]) == 2 and session.history() == []
    driver.conversation.accept()
    assert [(each.actor, each.description) for each in session.history()] == [("scripted", "A card and a box")]
    assert names(session) == ["Card", "Box"] and driver.conversation.draft is None
    session.undo()
    assert names(session) == []
    assert json.loads(json.dumps(driver.conversation.events)) == driver.conversation.events


def test_reject_leaves_no_trace_and_the_model_is_told(registry, workspace, server, tmp_path):
    session = workspace.new("app.design")
    before = (tmp_path / "app.design").read_bytes()
    driver = Driver(registry.service("chat"), session, model="scripted", base_url=server.url)
    server.replies += [Reply(calls=[box()]), Reply("Done."), Reply("Sorry.")]
    driver.ask()
    driver.conversation.reject()
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"app.design": before}
    driver.ask("Why?")
    assert "rejected" in last_prompt(server)
    assert driver.conversation.proposal is None and driver.conversation.draft is None


def test_a_second_turn_refines_the_proposal(driver, server, session):
    server.replies += [Reply(calls=[box()]), Reply("One."), Reply(calls=[box("More")]), Reply("Two."), Reply("Grey.")]
    for text in ("A box", "Another", "What colour are they?"):
        driver.ask(text)
    assert driver.conversation.accept()["description"] == "A box; Another"
    assert names(session) == ["Box", "More"]


def test_other_writers_go_on_and_a_conflict_is_reported(driver, server, session):
    id = add_box(session)
    server.replies += [Reply(calls=[call("update_node", id=id, name="Model's")]), Reply("Done.")] * 2
    driver.ask()
    session.call("update_node", {"id": id, "name": "Person's"})
    with pytest.raises(ConflictError, match="name of"):
        driver.conversation.accept()
    assert names(session) == ["Person's"]
    driver.conversation.reject()
    driver.ask()
    add_box(session, "Unrelated")
    driver.conversation.accept()
    assert names(session) == ["Model's", "Unrelated"]


def test_pictures_show_one_region_before_and_after(driver, server, session):
    import skia

    id = add_box(session)
    server.replies += [Reply(calls=[call("set_fill", id=id, color="#FF0000"), box(x=300)]), Reply("Done.")]
    driver.ask()
    assert "fills #D9D9D9 → #FF0000" in driver.conversation.proposal["changes"][1]["text"]
    before, after = (
        skia.Image.MakeFromEncoded(each).toarray(colorType=skia.kRGBA_8888_ColorType)
        for each in driver.conversation.pictures().values()
    )
    assert before.shape == after.shape
    assert (list(before[100, 100, :3]), list(after[100, 100, :3])) == ([217] * 3, [255, 0, 0])


def test_a_variable_change_shows_the_frames_that_use_it(driver, server, session):
    pytest.importorskip("opencore_variables")
    collection = session.call("create_collection", {"name": "Colors"}).value["id"]
    arguments = {"name": "Ink", "type": "COLOR", "collection_id": collection, "value": "#000"}
    variable = session.call("create_variable", arguments).value["id"]
    card = session.call("render", {"jsx": '<Frame><Rectangle bg="$Colors/Ink" /></Frame>'}).value["id"]
    add_box(session)
    code = f"""const v = await figma.variables.getVariableByIdAsync("{variable}");
        v.setValueForMode(Object.keys(v.valuesByMode)[0], {{r: 1, g: 0, b: 0}})"""
    server.replies += [Reply(calls=[call("eval", code=code)]), Reply("Done.")]
    driver.ask()
    assert driver.conversation.proposal["nodes"] == [card]
    assert len(set(driver.conversation.pictures().values())) == 2


def test_the_model_knows_the_selection_as_it_is_now(driver, server, session):
    first, second = add_box(session, "First"), add_box(session, "Second")
    server.replies += [Reply(calls=[box()]), Reply("Done."), Reply("Yes."), Reply("Yes.")]
    for id, name in ((first, "First"), (second, "Second")):
        with session.transaction() as figma:
            figma.current_page.selection = [figma.node(id)]
        driver.ask("Copy this")
        assert f'Selection: [{{"id":"{id}","name":"{name}"' in last_prompt(server)
    driver.ask("And this", selection=[])
    assert "Selection: nothing" in last_prompt(server)


def test_ten_steps_and_then_an_offer_to_go_on(driver, server):
    server.replies += [*(Reply(calls=[box(str(n))]) for n in range(12)), Reply("Done.")]
    assert driver.ask() == "limit"
    assert (driver.last("limit")["limit"], len(server.requests)) == ("steps", 10)
    assert driver.conversation.proposal["counts"]["created"] == 10
    assert driver.resume() == "finished"
    assert driver.conversation.proposal["counts"]["created"] == 12
    assert driver.last("usage")["total_tokens"] == 13 * 120
    with pytest.raises(OpenCoreError, match="no unfinished turn"):
        driver.resume()


def test_the_token_limit(configured, server):
    driver = Driver(*configured(max_tokens=200))
    server.replies += [Reply(calls=[box()])] * 5
    assert driver.ask() == "limit"
    assert (driver.last("limit")["limit"], len(server.requests)) == ("tokens", 2)


def test_the_time_limit(configured, server):
    driver = Driver(*configured(max_seconds=0.2))
    server.replies += [Reply("Hm", hang=True)]
    assert driver.ask() == "limit"
    assert driver.last("limit")["limit"] == "time"


def test_cancel_drops_its_own_turn_only(driver, server):
    server.replies += [
        Reply(calls=[box("Kept")]),
        Reply("Done."),
        Reply(calls=[box("Dropped")]),
        Reply("Hm", hang=True),
    ]
    driver.ask()
    driver.conversation.send("A second thought")
    driver.until_said("Hm")
    with pytest.raises(OpenCoreError, match="still working"):
        driver.conversation.accept()
    driver.conversation.cancel()
    assert driver.ending() == "cancelled"
    assert names(driver.conversation.draft) == ["Kept"]
    server.replies.append(Reply("Yes."))
    assert driver.ask("Still there?") == "finished"
    assert "second thought" not in json.dumps(server.requests[-1])


def test_the_model_undoes_only_its_own_steps_and_cancel_brings_them_back(driver, server, session):
    add_box(session)
    server.replies += [Reply(calls=[call("undo"), box("A"), box("B"), box("Wrong"), call("undo")]), Reply("Done.")]
    driver.ask()
    assert "nothing to undo" in server.results()[0]
    assert names(driver.conversation.draft) == ["Old", "A", "B"]
    server.replies += [Reply(calls=[call("undo"), call("undo"), box("C")]), Reply("Hm", hang=True)]
    driver.conversation.send("Start again")
    driver.until_said("Hm")
    assert names(driver.conversation.draft) == ["Old", "C"]
    driver.conversation.cancel()
    assert driver.ending() == "cancelled"
    driver.conversation.accept()
    assert names(session) == ["Old", "A", "B"]


def test_cancel_reaches_a_running_tool(configured, server):
    began, gave_up = threading.Event(), threading.Event()

    @define_tool(category="create", mutates=True)
    def slow(figma, ctx: ToolContext):
        """Takes long."""
        figma.create_frame()
        began.set()
        if ctx.cancelled.wait(30):
            gave_up.set()

    class Plugin:
        @hookimpl
        def opencore_tools(self):
            return [slow]

    driver = Driver(*configured({"slow": Plugin()}))
    server.replies.append(Reply(calls=[call("slow"), box()]))
    driver.conversation.send("Go")
    assert began.wait(30)
    driver.conversation.cancel()
    assert driver.ending() == "cancelled" and gave_up.wait(30)
    assert driver.conversation.draft is None
    assert [each["type"] for each in driver.events[-2:]] == ["tool_call", "done"]


def test_a_request_survives_a_missing_key(configured, server, monkeypatch):
    driver = Driver(*configured())
    monkeypatch.setenv("OPENCORE_SERVER_API_KEY", "not a këy")
    assert driver.ask("Draw a heron") == "error"
    monkeypatch.setenv("OPENCORE_SERVER_API_KEY", KEY)
    server.replies.append(Reply("Done."))
    assert driver.resume() == "finished"
    assert "Draw a heron" in last_prompt(server)


def test_a_key_reaches_neither_the_model_nor_the_history(driver, server, session, monkeypatch, tmp_path):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    (tmp_path / "notes.txt").write_text(f"key = {KEY}")
    server.replies += [Reply(calls=[call("read_file", path="notes.txt"), box()]), Reply("Done.")]
    driver.ask(f"Use {KEY}")
    assert driver.conversation.accept()["description"] == "Use [key]"
    assert KEY not in json.dumps([server.requests, driver.events]) + str(server.headers[0])


def test_nothing_is_offered_when_ai_is_off(configured):
    chat, session = configured(enabled=False)
    assert (chat.enabled, chat.models(), chat.backends()) == (False, [], [])
    with pytest.raises(RefusedError, match="turned off"):
        chat.conversation(session)


def test_a_plugin_can_give_a_backend(configured):
    class Echo:
        name = "Echo"

        def unavailable(self):
            return ""

        def models(self):
            return []

        async def run(self, turn):
            turn.step()
            turn.say((await turn.call(*box())).text)

        @hookimpl
        def opencore_services(self):
            return [Service("chat.echo", lambda registry: self)]

    chat, session = configured({"echo": Echo()})
    assert [each["id"] for each in chat.backends()] == ["builtin", "claude-code", "vscode-lm", "echo"]
    driver = Driver(chat, session, backend="echo")
    driver.ask()
    assert driver.conversation.accept()["actor"] == "Echo" and names(session) == ["Box"]
    with pytest.raises(OpenCoreError, match='Did you mean "echo"'):
        chat.conversation(session, backend="eco")


def test_old_pictures_and_results_leave_the_context(driver, server, session, tmp_path):
    (tmp_path / "long.txt").write_text("A line of copy.\n" * 1200)
    step = Reply(calls=[call("export_image", ids=[add_box(session)]), call("read_file", path="long.txt")])
    server.replies += [*[step] * 9, Reply("Done.")]
    driver.ask()
    assert server.image_count() == 2
    assert [len(each) > 10_000 for each in server.results()[1::2]] == [False] * 7 + [True] * 2


def test_the_oldest_turns_go_last(driver, server):
    server.replies += [Reply("Read.")] * 4
    words = ("alpha", "bravo", "delta", "hotel")
    for word in words:
        driver.ask(f"{word} " * 17_000)
    sent = json.dumps(server.requests[-1])
    assert [f"{word} {word}" in sent for word in words] == [False, False, True, True]
