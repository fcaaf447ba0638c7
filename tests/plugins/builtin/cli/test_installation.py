import json
import os
import sys
from types import SimpleNamespace

import click
import pytest

from opencore import Command, Registry, Settings, ToolError, __version__, hookimpl
from opencore.settings import AISettings
from opencore_builtin.cli import console

HEAVY = {"pydantic", "skia", "shapely", "mcp", "pydantic_ai"}


def with_commands(shell, *commands):
    plugin = SimpleNamespace(opencore_commands=hookimpl(lambda: commands))
    shell.registry = Registry(Settings(plugins=("read",)), {"extra": plugin})


@pytest.mark.parametrize("arguments", [["--help"], ["info", "a.design"], ["tree", "a.design"], ["undo", "a.design"]])
def test_quick_commands_import_nothing_heavy(process, card, arguments):
    finished = process(*arguments, python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in finished.stderr.splitlines()}
    assert (finished.returncode, "click" in imported, imported & HEAVY) == (0, True, set())


def test_a_tool_with_plain_parameters_loads_only_the_core_of_pydantic(process, card):
    finished = process("eval", "a.design", "-c", "1", python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}
    assert (finished.returncode, "pydantic_core" in imported, "pydantic" in imported) == (0, True, False)


def test_version_and_no_arguments(shell):
    assert shell.ok("--version").out == f"opencore {__version__}\n"
    assert shell.ok().out == shell.ok("--help").out


def test_tools(shell):
    listed = {each["name"]: each for each in shell.json("tools")}
    assert list(listed["set_fill"]) == ["name", "description", "input_schema", "mutates", "category", "plugin"]
    assert shell.json("tools", "set_fill") == [listed["set_fill"]]
    assert set(listed) <= set(shell.ok("tools").out.split())
    assert "--color STRING" in shell.ok("tools", "set_fill").out


def test_a_plugin_command_loads_on_use_and_finds_the_registry(shell):
    loads = []
    command = click.command("hello")(click.pass_obj(lambda registry: click.echo(sorted(registry.plugins))))
    with_commands(shell, Command("hello", "Greet.", lambda: loads.append(1) or command))
    assert ("Greet." in shell.ok("--help").out, loads) == (True, [])
    assert shell.ok("hello").out == "['extra', 'read']\n"


@pytest.mark.parametrize("error", [ToolError("It broke."), KeyError("It broke."), click.ClickException("It broke.")])
def test_a_failing_plugin_command_ends_in_a_message(shell, error):
    def fail():
        raise error

    with_commands(shell, Command("run", "", lambda: click.command("run")(fail)), Command("load", "", fail))
    for name in ("run", "load"):
        outcome = shell.run(name)
        assert (outcome.status, "It broke." in outcome.err, 'File "' in outcome.err) == (1, True, False)


def test_a_command_of_an_absent_plugin_says_how_to_install_it(shell):
    with_commands(shell)
    assert "pip install" in shell.fails("mcp")


def test_plugin_problems_go_to_stderr_and_to_the_list(shell):
    with_commands(shell, Command("info", "", lambda: None))
    outcome = shell.ok("new", "a.design", "--json")
    assert (json.loads(outcome.out), 'both give the command "info"' in outcome.err) == ({"path": "a.design"}, True)
    shell.registry = Registry(Settings(plugins=("read",)), {"future": SimpleNamespace(OPENCORE_API=99)})
    read, future = shell.json("plugins")
    assert (read["version"], "get_node" in read["gives"]["tools"]) == (__version__, True)
    assert "Upgrade OpenCore" in future["problems"][0]


def test_doctor_names_keys_but_never_shows_them(shell, monkeypatch):
    pytest.importorskip("opencore_ai")
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-real-key")
    outcome = shell.ok("doctor")
    assert ("OPENAI_API_KEY" in outcome.out, "not-a-real-key" in outcome.out + outcome.err) == (True, False)
    assert shell.json("doctor")["keys"]["ANTHROPIC_API_KEY"] is False


def test_doctor_tries_what_the_settings_name(shell, tmp_path):
    pytest.importorskip("opencore_ai")
    (broken := tmp_path / "broken.design").write_text("No design")
    for library, ai in [(tmp_path / "nope.design", AISettings(backend="foo")), (broken, AISettings(base_url="nope"))]:
        shell.registry = Registry(Settings(font_dirs=(tmp_path / "nope",), libraries=(library,), ai=ai))
        outcome = shell.run("doctor")
        assert (outcome.status, outcome.err) == (1, "Error: These checks failed: ai, font_dirs, libraries.\n")
        assert library.name in outcome.out


def test_doctor_passes_on_a_slim_install(shell):
    with_commands(shell)
    outcome = shell.run("doctor")
    assert (outcome.status, outcome.err) == (0, "")
    assert "skia" not in outcome.out


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("opencore un", ["undo"]),
        ("opencore tools set_fil", ["set_fill"]),
        ("opencore call a.design set_fil", ["set_fill"]),
        ("opencore call a.design set_fill --co", ["--color"]),
        ("opencore call a.design create_shape --type re", ["RECTANGLE"]),
    ],
)
def test_completion(shell, monkeypatch, words, offered):
    assert "_OPENCORE_COMPLETE" in shell.ok("completion", "fish").out
    variables = {"_OPENCORE_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert shell.ok().out.split() == [f"plain,{each}" for each in offered]


def test_a_console_that_is_not_utf8(shell, process, card):
    shell.ok("call", "a.design", "update_node", "--id", card, "--name", "日本😀")
    assert r"\u65e5\u672c" in process("tree", "a.design", PYTHONIOENCODING="cp1252").stdout
    tree = json.loads(process("tree", "a.design", "--json", PYTHONIOENCODING="cp1252").stdout)
    assert tree[0]["children"][0]["name"] == "日本😀"


def test_a_closed_pipe_is_quiet(process, card):
    reading, writing = os.pipe()
    os.close(reading)
    finished = process("tree", "a.design", stdout=writing)
    os.close(writing)
    assert finished.stderr == ""


def test_timeout(process, card):
    finished = process("eval", "a.design", "--code", "while (true) {}", "--timeout", "0.2")
    assert (finished.returncode, "0.2" in finished.stderr) == (1, True)


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(console, "_PATIENCE_SECONDS", 0)
    shown = ""
    with console.progress("Writing a.fig"):
        while terminal and not shown:
            shown = capsys.readouterr().err
    assert ("Writing a.fig" in shown + capsys.readouterr().err) == terminal
