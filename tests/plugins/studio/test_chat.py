import json
from base64 import b64decode, b64encode

import pytest

from opencore import Registry, Settings, Workspace, hookimpl
from opencore.settings import AISettings
from opencore.testing import assert_pixel
from tests.plugins.ai.servers import Reply, call
from tests.plugins.studio.visiting import Refused, Visitor

BADGE = Reply("Adding.", [call("render", jsx='<Frame name="Badge" w={50} h={50} bg="#FFAA00" />', x=500, y=0)])


@pytest.fixture
def steps():
    return []


@pytest.fixture
def studio(open_studio, design, provider, steps):
    return open_studio(design, model="scripted", base_url=provider.url, on_step=steps.append)


def propose(visitor, provider, reply=BADGE):
    provider.replies += [reply, Reply("Done.")]
    assert visitor.turn("Change it")["proposed"]
    visitor.until(lambda: visitor.state["preview"])


def test_a_proposal_shows_in_every_view_and_outlives_them(studio, provider, design, steps):
    panel = Visitor(studio)
    propose(panel, provider)
    panel.view.close()
    editor = Visitor(studio)
    assert (studio.busy, editor.layer_names(), len(design.history())) == (False, ["Badge", "Screen"], 1)
    replayed = editor.of_type("transcript")[-1]["events"]
    assert [each["text"] for each in replayed if each["type"] == "text"] == ["Adding.", "Done."]
    tile = editor.ask("tile", page=editor.page, scale=1, x=500, y=0, width=50, height=50)
    assert_pixel(b64decode(tile), 25, 25, "#FFAA00")
    editor.ask("compare", side="before")
    assert editor.layer_names() == ["Screen"]
    editor.ask("accept")
    editor.until(lambda: not editor.state["preview"])
    assert (studio.busy, editor.layer_names()) == (False, ["Badge", "Screen"])
    assert [(each["number"], each["actor"]) for each in steps] == [(2, "scripted")]


def test_a_studio_is_busy_while_a_turn_runs(studio, provider):
    visitor = Visitor(studio)
    provider.replies.append(Reply("Thinking", hang=True))
    visitor.ask("send", text="Change it", model=None, selection=[])
    assert studio.busy
    visitor.ask("cancel")
    visitor.until(lambda: visitor.events("done"))
    assert not studio.busy


def test_a_layer_that_is_only_proposed_is_marked(studio, provider):
    visitor = Visitor(studio)
    propose(visitor, provider)
    visitor.ask("select", page=visitor.page, ids=visitor.events("proposal")[0]["nodes"])
    assert visitor.state["onlyProposed"]
    visitor.ask("reject")
    visitor.until(lambda: visitor.state["selection"] == [])


def test_the_preview_takes_in_other_writers_and_tells_no_observer(open_studio, cleanup, design, provider, ids):
    commits = []

    class Observer:
        @hookimpl
        def opencore_committed(self, commit):
            commits.append(commit.actor)

    registry = Registry(Settings(), {"observer": Observer()})
    cleanup.callback(registry.close)
    session = cleanup.enter_context(Workspace(design.workspace.root, registry=registry)).open(design.path)
    visitor = Visitor(open_studio(session, model="scripted", base_url=provider.url))
    propose(visitor, provider)
    visitor.edit("set", [ids["Screen"]], props={"name": "Renamed"})
    assert (visitor.layer_names(), visitor.state["preview"]["conflicts"]) == (["Badge", "Renamed"], [])
    assert commits == ["Studio"]


def test_a_proposed_image_shows_after_another_writers_change(studio, provider, design, ids):
    pytest.importorskip("opencore_figma_tools")
    with design.read() as figma:
        green = b64encode(figma.export([figma.node(ids["Bar"])]).data).decode()
    script = f"""const {{ hash }} = figma.createImage(figma.base64Decode("{green}"))
    figma.getNodeById("{ids["Dot"]}").fills = [{{ type: "IMAGE", scaleMode: "FILL", imageHash: hash }}]"""
    visitor = Visitor(studio)
    propose(visitor, provider, Reply("", [call("use_figma", code=script, description="Photo")]))
    visitor.edit("set", [ids["Screen"]], props={"name": "Renamed"})
    tile = visitor.ask("tile", page=visitor.page, scale=1, x=260, y=160, width=100, height=100)
    assert_pixel(b64decode(tile), 50, 50, "#00FF00")


def test_a_conflict_is_told_early_and_never_overwritten(studio, provider, design, ids):
    visitor = Visitor(studio)
    propose(visitor, provider, Reply("", [call("set_fill", id=ids["Dot"], color="#00FFFF")]))
    design.call("set_fill", {"id": ids["Dot"], "color": "#000000"})
    (conflict,) = visitor.until(lambda: visitor.state["preview"]["conflicts"])
    assert (conflict["title"], conflict["ours"], conflict["theirs"]) == ("Fill of Dot", "#000000", "#00ffff")
    with pytest.raises(Refused, match="ConflictError"):
        visitor.ask("accept")
    visitor.ask("undo")
    assert visitor.state["preview"]["conflicts"] == []
    visitor.ask("accept")
    assert design.history()[-1].actor == "scripted"


def test_a_proposal_on_another_page_turns_to_it(studio, provider, design):
    page = design.call("create_page", {"name": "Second"}).value["id"]
    visitor = Visitor(studio)
    propose(visitor, provider, Reply("", [call("render", jsx="<Frame w={9} h={9} />", parent_id=page)]))
    visitor.until(lambda: visitor.page == page)


def test_no_key_reaches_the_page(studio, provider, monkeypatch):
    key = "sk-made-up-0123456789abcdef"
    for name in ("OPENAI_API_KEY", "OPENROUTER_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, key)
    visitor = Visitor(studio)
    provider.replies.append(Reply(f"Incorrect key: {key}", status=401))
    assert visitor.turn("Hello")["reason"] == "error"
    assert visitor.events("error") and key not in json.dumps(visitor.messages)


def test_the_picker_follows_the_backend_and_the_switch(open_studio, design, registry, cleanup):
    pytest.importorskip("opencore_ai")
    studio = open_studio(design)
    visitor = Visitor(studio)
    assert len(visitor.state["models"]) >= 8 and all("API_KEY" in each["reason"] for each in visitor.state["models"])
    studio.configure(backend="vscode-lm")
    host = registry.service("chat").attach_host(lambda message: None)
    cleanup.callback(host.close)
    host.receive({"type": "models", "models": [{"id": "late", "name": "Late"}]})
    visitor.until(lambda: [each["id"] for each in visitor.state["models"]] == ["late"])
    studio.configure(chat=False)
    visitor.until(lambda: visitor.state["models"] is None)


@pytest.mark.parametrize("without", ["the setting", "the plugin"])
def test_without_ai_there_is_no_chat(open_studio, cleanup, design, registry, ids, without):
    others = tuple(name for name in map(registry.plugin_of, ("studio_edit", "list_fonts")))
    settings = Settings(plugins=others) if without == "the plugin" else Settings(ai=AISettings(enabled=False))
    cleanup.callback((bare := Registry(settings)).close)
    session = cleanup.enter_context(Workspace(design.workspace.root, registry=bare)).open(design.path)
    visitor = Visitor(open_studio(session))
    assert visitor.state["models"] is None
    with pytest.raises(Refused, match="There is no chat"):
        visitor.ask("send", text="A card", model=None, selection=[])
    visitor.edit("set", [ids["Screen"]], props={"name": "Edited"})
    assert visitor.layer_names() == ["Edited"]
