"""`opencore chat` and `opencore models`."""

import io
import json
import subprocess
import sys

import pytest

from opencore import Registry, Settings
from opencore.settings import AISettings
from tests.plugins.ai.driving import add_box, box, names
from tests.plugins.ai.servers import Reply, call
from tests.plugins.ai.test_attachments import photo, pictures_in


@pytest.fixture
def run(registry, tmp_path, monkeypatch, capsys):
    def run(*arguments, typed="", registry=registry):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ending:
            registry.adapters["cli"].load()(registry, arguments)
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def chat(run, server):
    options = ("--model", "scripted", "--base-url", server.url, "--toolset", "create")
    return lambda *arguments, **more: run("chat", "app.design", *arguments, *options, **more)


def test_one_turn_with_yes(chat, server, workspace, tmp_path):
    server.replies += [Reply("Drawing\x1b[2J.", [box()]), Reply("Done.")]
    status, out, err = chat("A box", "--yes", "--pictures", "review")
    assert (status, out) == (0, "Drawing[2J.\nDone.\n")
    for line in ("· create_shape type=RECTANGLE", "2 steps, 200 tokens in, 40 out", "as step 1, signed scripted"):
        assert line in err
    assert [each.name for each in (tmp_path / "review").iterdir()] == ["after.png"]
    assert names(workspace.open("app.design")) == ["Box"]


def test_a_conversation_with_review(chat, server, workspace):
    for name in ("Rejected", "First", "Refined"):
        server.replies += [Reply(calls=[box(name)]), Reply("Done.")]
    status, _, err = chat(typed="One\nn\nTwo\nAdd to it\ny\n/quit\n")
    assert status == 0 and "after.png" in err and "app.design is unchanged" in err
    session = workspace.open("app.design")
    assert names(session) == ["First", "Refined"] and len(session.history()) == 1


def test_the_offer_to_go_on(chat, server, workspace):
    server.replies += [Reply(calls=[box()]), Reply(calls=[box()]), Reply("Done."), Reply(calls=[box("Half")])]
    status, _, err = chat("Boxes", "--max-steps", "2", typed="\ny\n")
    assert status == 0 and "Go on?" in err
    assert chat("More", "--max-steps", "1", "--yes")[0] == 2
    assert names(workspace.open("app.design")) == ["Box", "Box", "Half"]


def test_nothing_is_applied_after_a_failure_or_without_an_answer(chat, server, workspace):
    server.replies += [Reply(calls=[box()]), Reply("And", cut="abruptly"), Reply(calls=[box()]), Reply("Done.")]
    status, _, err = chat("A box", "--yes")
    assert status == 1 and "connection dropped" in err
    status, _, err = chat("A box")
    assert status == 1 and "pass --yes" in err
    assert workspace.open("app.design").history() == []


@pytest.mark.parametrize(
    ("backend", "advice"),
    [
        ("builtin", "Set ANTHROPIC_API_KEY or OPENROUTER_API_KEY"),
        ("claude-code", "no `claude` on PATH"),
        ("vscode-lm", "only inside VS Code"),
        ("claud", 'Did you mean "claude-code"'),
    ],
)
def test_what_is_missing_is_said_before_the_file_is_made(run, tmp_path, backend, advice):
    status, _, err = run("chat", "app.design", "A box", "--backend", backend)
    assert status == 1 and advice in err
    assert list(tmp_path.iterdir()) == []


def test_models(run):
    assert "Best for design" in run("models")[1]
    assert len(json.loads(run("models", "--json")[1])) == 10


@pytest.mark.parametrize("arguments", [("models",), ("chat", "app.design")])
def test_turned_off(run, arguments):
    status, out, err = run(*arguments, registry=Registry(Settings(ai=AISettings(enabled=False))))
    assert (status, out) == (1, "") and "turned off" in err


def test_listing_models_loads_no_client():
    code = "import sys, opencore; opencore.Registry().service('chat').models(); print('pydantic_ai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.parametrize("command", ["chat", "studio"])
def test_a_base_url_needs_a_model(run, server, tmp_path, command):
    pytest.importorskip(f"opencore_{'ai' if command == 'chat' else command}")
    status, _, err = run(command, "app.design", "--base-url", server.url)
    assert (status, "Give --model" in err, (tmp_path / "app.design").exists()) == (1, True, False)


def test_the_settings_may_name_the_model_for_a_base_url(run, server):
    server.replies += [Reply("Hello.")]
    registry = Registry(Settings(ai=AISettings(model="mine")))
    assert run("chat", "app.design", "Hi", "--base-url", server.url, registry=registry)[0] == 0
    assert server.requests[0]["model"] == "mine"


def test_pictures_are_attached_by_flag_or_by_line(chat, server, tmp_path):
    (tmp_path / "my photo.jpg").write_bytes(photo(20))
    server.replies += [Reply("One."), Reply("Two.")]
    typed = "First\n/attach absent.png\n/attach 'my photo.jpg'\nSecond\n"
    status, _, err = chat("--attach", "my photo.jpg", typed=typed)
    assert (status, [len(pictures_in(each)) for each in server.requests]) == (0, [1, 2])
    assert "absent.png" in err and "This turn changed nothing." in err


def test_a_conflict_is_put_to_the_user(chat, server, workspace):
    id = add_box(session := workspace.new("app.design"))

    def meanwhile(request):
        session.call("update_node", {"id": id, "name": "Mine"})
        return Reply("Done.")

    server.replies += [Reply(calls=[call("update_node", id=id, name="Theirs"), box()]), meanwhile]
    status, _, err = chat("Rename it", typed="y\nk\n")
    assert (status, names(session), "Conflict: name of" in err) == (0, ["Mine", "Box"], True)
