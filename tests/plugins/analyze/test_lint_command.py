import json
import os
from pathlib import Path

import pytest


@pytest.fixture
def run(workspace, capsys):
    """On a file whose first page has a warning, and whose second has an error."""
    session = workspace.new("app.design")
    session.call("render", {"jsx": '<Frame bg="#FFF"><Text color="#777">Grey</Text></Frame>'})
    with session.transaction() as figma:
        figma.current_page = figma.create_page()
    session.call(
        "render", {"jsx": '<Frame flex="row" bg="#FFF"><Text name="\x1b[2J\u202e" color="#EEE">Faint</Text></Frame>'}
    )
    session.call("switch_page", {"page": "Page 1"})

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            workspace.registry.adapters["cli"].load()(workspace.registry, ["lint", str(session.path), *arguments])
        return exit.value.code, *capsys.readouterr()

    return run


def test_it_checks_every_page_and_an_error_fails(run):
    status, out, _ = run()
    assert status == 1
    assert out.startswith('error contrast: "Faint" has a contrast of 1.16:1 (#eeeeee on #ffffff), and needs 4.5:1.\n')
    assert "Fix: Colour it #767676" in out
    assert out.endswith("1 error, 1 warning.\n")
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "status", "count"),
    [
        (["--page", "Page 1"], 0, 1),
        (["--page", "Page 1", "--fail-on", "warning", "--severity", "error"], 1, 1),
        (["--fail-on", "never"], 0, 2),
        (["--severity", "error"], 1, 1),
        (["--ignore", "contrast"], 0, 0),
        (["--rule", "off-grid"], 0, 0),
        (["--node", "0-1"], 0, 1),
    ],
)
def test_options(run, arguments, status, count):
    code, out, _ = run("--json", *arguments)
    assert (code, len(json.loads(out)["findings"])) == (status, count)


def test_a_bad_option_is_an_error_with_no_report(run):
    status, out, err = run("--grid", "0")
    assert (status, out) == (1, "")
    assert '"grid"' in err


def test_with_a_baseline_only_new_findings_fail(run, workspace, monkeypatch):
    monkeypatch.chdir(workspace.root)
    (workspace.root / "opencore.toml").write_text('[plugin.lint]\nbaseline = "accepted.json"\nfail_on = "warning"\n')
    assert "--update-baseline" in run()[2]
    assert run("--update-baseline")[0] == 0
    assert run()[:2] == (0, "No new findings, and 2 in the baseline.\n")
    assert run("--no-baseline")[0] == 1
    workspace.current.call("render", {"jsx": '<Frame bg="#FFF"><Text color="#888">New</Text></Frame>'})
    status, out, _ = run()
    assert (status, '"New"' in out, '"Grey"' in out) == (1, True, False)


def test_a_file_that_is_no_baseline_is_not_replaced(run, workspace):
    (other := workspace.root / "package.json").write_text("{}")
    assert "is no lint baseline" in run("--baseline", str(other), "--update-baseline")[2]
    assert other.read_text() == "{}"


def test_annotations_name_the_file_and_hold_one_line_each(run, workspace, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(workspace.root))
    error, warning, _ = run("--github")[1].splitlines()
    assert error.startswith("::error file=app.design,title=contrast%3A ")
    assert warning.startswith("::warning ")
    assert error.count("::") == 2


def test_a_missing_font_is_reported_once(run, workspace):
    workspace.current.call("render", {"jsx": '<><Text font="No Such">A</Text><Text font="No Such">B</Text></>'})
    (finding,) = json.loads(run("--json", "--rule", "missing-font")[1])["findings"]
    assert "Likewise" in finding["message"]


@pytest.fixture
def subfolder(workspace, monkeypatch):
    """Of a project that accepts every finding."""
    (workspace.root / "opencore.toml").write_text('[plugin.lint]\nfail_on = "never"\n')
    (folder := workspace.root / "web/src").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def test_the_projects_rules_hold_in_a_subfolder(run, subfolder, workspace):
    assert run()[0] == 0
    workspace.new(subfolder / "own.design")
    status, out, _ = run("own.design", "--baseline", "accepted.json", "--update-baseline")
    assert (status, "own.design:\nNo findings." in out) == (0, True)
    assert [*json.loads((subfolder / "accepted.json").read_text())["findings"]] == ["../../app.design"]


def test_the_search_for_a_project_ends_at_the_repository(run, subfolder):
    (subfolder.parent / ".git").mkdir()
    assert run()[0] == 1


def test_a_strangers_project_file_above_does_not_count(run, subfolder, monkeypatch):
    lstat = Path.lstat

    def of_a_stranger(path):
        status = lstat(path)
        return os.stat_result((*status[:4], status.st_uid + 1, *status[5:])) if path.suffix == ".toml" else status

    monkeypatch.setattr(Path, "lstat", of_a_stranger)
    assert run()[0] == 1


def test_another_command_says_that_it_passes_over_the_project(run, subfolder, workspace, capsys):
    with pytest.raises(SystemExit):
        workspace.registry.adapters["cli"].load()(workspace.registry, ["info", "../../app.design"])
    assert "opencore.toml is not used" in capsys.readouterr().err
