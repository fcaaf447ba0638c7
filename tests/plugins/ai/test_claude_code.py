"""The Claude Code backend, against a stand-in that is alone on PATH."""

import json
import os
import sys
from pathlib import Path

import pytest

from opencore import Registry, Settings, Workspace
from tests.plugins.ai.driving import Driver, add_box, box, names
from tests.plugins.ai.servers import call
from tests.plugins.ai.test_attachments import photo

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is started by its #! line")


class StandIn:
    def __init__(self, home):
        self.home = home
        source = Path(__file__).with_name("stand_in_claude.py").read_text()
        (home / "claude").write_text(f"#!{sys.executable} -S\n{source}")
        (home / "claude").chmod(0o755)

    def plan(self, *steps):
        (self.home / "plan.json").write_text(json.dumps(steps))

    @property
    def seen(self):
        return json.loads((self.home / "seen.json").read_text())


@pytest.fixture
def claude(tmp_path_factory, monkeypatch):
    stand_in = StandIn(tmp_path_factory.mktemp("bin"))
    monkeypatch.setenv("PATH", str(stand_in.home))
    return stand_in


@pytest.fixture
def driver(claude, registry, session):
    pytest.importorskip("opencore_mcp")
    driver = Driver(registry.service("chat"), session, backend="claude-code", max_steps=2)
    yield driver
    driver.conversation.close()


def test_it_works_on_the_proposal_with_only_our_tools(claude, driver, session):
    calls = [box(), call("export_image", ids=[add_box(session)]), call("set_fill", id="9:9", color="red")]
    claude.plan({"text": "Drawing. ", "calls": [*calls, call("save_file", path="a.design")]}, {"text": "Done."})
    assert driver.ask("--help me draw") == "finished", driver.events
    seen = claude.seen
    expected = {"print": True, "tools": "", "strict_mcp_config": True, "allowedTools": "mcp__opencore", "model": None}
    assert seen["options"].items() >= expected.items()
    assert seen["prompt"].endswith("--help me draw") and "UI designer" in seen["instructions"]
    offered = {each["name"] for each in seen["tools"]}
    assert {"render", "read_file"} <= offered and "open_file" not in offered
    assert seen["without_token"] == 401
    assert [bool(each.get("isError")) for each in seen["results"]] == [False, False, True, True]
    assert "image" in [each["type"] for each in seen["results"][1]["content"]]
    assert [each["name"] for each in driver.all("tool_call")] == ["create_shape", "export_image", "set_fill"]
    assert driver.text == "Drawing. Done." and driver.last("usage")["total_tokens"] == 240
    assert names(session) == ["Old"]
    assert driver.conversation.accept()["actor"] == "stand-in (Claude Code)"
    assert names(session) == ["Old", "Box"]


@pytest.mark.parametrize(
    ("given", "uses_key", "passed_on"),
    [
        ("ANTHROPIC_API_KEY OPENAI_API_KEY OPENCORE_SERVER_API_KEY CLAUDE_CONFIG_DIR", False, "CLAUDE_CONFIG_DIR"),
        ("ANTHROPIC_API_KEY ANTHROPIC_BASE_URL", False, ""),
        ("ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_BASE_URL", False, "ANTHROPIC_AUTH_TOKEN ANTHROPIC_BASE_URL"),
        ("ANTHROPIC_API_KEY GEMINI_API_KEY", True, "ANTHROPIC_API_KEY"),
    ],
)
def test_it_gets_no_key_and_no_projects_settings(claude, monkeypatch, tmp_path, given, uses_key, passed_on):
    pytest.importorskip("opencore_mcp")
    for name in given.split():
        monkeypatch.setenv(name, f"fake {name}")
    registry = Registry(Settings(plugin={"chat": {"claude_code_uses_key": uses_key}}))
    claude.plan({"text": "Done."})
    driver = Driver(registry.service("chat"), Workspace(tmp_path, registry=registry).new(), backend="claude-code")
    assert driver.ask() == "finished", driver.events
    assert sorted(claude.seen["environment"]) == passed_on.split()
    assert claude.seen["options"]["setting_sources"] == "user"


def test_it_finds_and_calls_an_unlisted_tool(claude, driver, session):
    fade = call("call_tool", name="set_opacity", arguments={"id": add_box(session), "value": 0.5})
    claude.plan({"calls": [call("find_tools", query="opacity"), fade]})
    assert driver.ask() == "finished", driver.events
    assert "set_opacity" in claude.seen["results"][0]["content"][0]["text"]
    assert (driver.last("tool_result")["name"], driver.last("tool_result")["changed"]) == ("set_opacity", True)


def test_it_pauses_at_the_limit_and_remembers(claude, driver):
    claude.plan(*[{"text": "One more.", "calls": [box()]}] * 3)
    assert driver.ask("Three herons") == "limit"
    claude.plan({"calls": [box()]})
    assert driver.resume() == "finished"
    assert "Three herons" in claude.seen["prompt"] and "One more." in claude.seen["prompt"]
    assert names(driver.conversation.draft) == ["Box"] * 3


def test_cancel_ends_the_process(claude, driver):
    claude.plan({"calls": [box()]}, {"text": "Hm", "sleep": 100})
    driver.conversation.send("Draw")
    driver.until_said("Hm")
    driver.conversation.cancel()
    assert driver.ending() == "cancelled" and driver.conversation.draft is None
    with pytest.raises(ProcessLookupError):
        os.kill(claude.seen["pid"], 0)


@pytest.mark.parametrize(
    ("step", "kind", "words"),
    [
        ({"error": "authentication_failed"}, "auth", "sign in"),
        ({"crash": "Out of memory"}, "connection", "Out of memory"),
    ],
)
def test_its_failures_are_explained(claude, driver, step, kind, words):
    claude.plan(step)
    assert driver.ask() == "error"
    assert driver.last("error")["kind"] == kind and words in driver.last("error")["message"]


def test_when_it_is_not_installed(registry, session):
    driver = Driver(registry.service("chat"), session, backend="claude-code")
    assert driver.ask() == "error"
    assert "not installed" in driver.last("error")["message"]


def test_attached_pictures_go_in_its_json_input(claude, driver):
    claude.plan({"text": "I see."})
    assert driver.ask("Like this", pictures=[photo(20)]) == "finished"
    text, image = json.loads(claude.seen["prompt"])["message"]["content"]
    assert (claude.seen["options"]["input_format"], image["source"]["media_type"]) == ("stream-json", "image/jpeg")
    assert text["text"].endswith("Like this")
