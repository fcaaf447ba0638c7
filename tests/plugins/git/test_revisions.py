import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

WORKFLOW = Path(__file__).parents[3] / "contrib/examples/design-review.yml"


def changed(shell, *arguments):
    return [(each["name"], each["action"]) for each in shell.json("diff", *arguments)]


def test_diff_takes_revisions_and_ranges(clone, shell, name):
    clone.start(name)
    clone.branch(name, "f('Photo').opacity = 0.5", "f('Note').opacity = 0.5")
    clone.run(name, "f('Mid').opacity = 0.5")
    photo, mid, note = ((each, "changed") for each in ("Photo", "Mid", "Note"))
    assert changed(shell, name, "--rev", "HEAD") == [mid]
    assert sorted(changed(shell, name, "--rev", "other..main")) == [note, photo]
    assert changed(shell, name, "--rev", "other...") == [photo]
    assert changed(shell, f"HEAD~1:{name}", f"other:{name}") == [note]
    assert changed(shell, f"HEAD:{name}", name) == [mid]


def test_diff_from_another_folder_and_of_new_and_deleted_files(clone, shell, monkeypatch):
    clone.commit()
    clone.start("ui/app.design", '<Frame name="A"/>')
    monkeypatch.chdir("ui")
    assert changed(shell, "app.design", "--rev", "HEAD~1") == [("A", "created")]
    Path("app.design").unlink()
    assert changed(shell, "app.design", "--rev", "HEAD") == [("A", "deleted")]
    assert "Neither side" in shell.fails("diff", "other.design", "--rev", "HEAD")
    assert "has no file" in shell.fails("diff", "HEAD~1:app.design", "HEAD:app.design")
    for revision in ("absent", "--output=x", "", "HEAD:ui"):
        assert "no revision" in shell.fails("diff", "app.design", f"--rev={revision}")
    assert "only one of" in shell.fails("diff", "app.design", "--rev", "HEAD", "--step", "1")


@pytest.mark.skipif(not shutil.which("bash"), reason="the workflow's steps are for bash")
def test_the_example_workflow_passes_and_then_fails_on_a_new_finding(clone, shell, tmp_path_factory):
    pytest.importorskip("opencore_analyze")
    steps = re.findall(r"(?m)^ +(opencore .*)$", WORKFLOW.read_text(encoding="utf-8"))
    summary = tmp_path_factory.mktemp("runner") / "summary"
    environment = os.environ | {"DESIGN": "app.design", "GITHUB_BASE_REF": "main", "GITHUB_STEP_SUMMARY": str(summary)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"

    def run(code):
        clone.run("app.design", code)
        clone.commit()
        command = ["bash", "-eo", "pipefail", "-c", "\n".join(steps)]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    Path("opencore.toml").write_text('[plugin.lint]\nbaseline = "design-baseline.json"\n')
    clone.start("app.design")
    clone.run("app.design", "f('Title').fills = [figma.util.solidPaint('#fafafa')]")
    shell.ok("lint", "app.design", "--update-baseline")
    clone.commit()
    clone.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert run("f('Photo').opacity = 0.5").returncode == 0
    assert "opacity: 1 -> 0.5" in summary.read_text()
    assert Path("design-report/frame-1-difference.png").exists()
    failed = run("f('Note').fills = [figma.util.solidPaint('#fafafa')]")
    assert failed.returncode == 1
    assert re.findall(r'::error file=app.design,title=[^"]*"(\w+)"', failed.stdout) == ["Note"]
