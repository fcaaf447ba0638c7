"""`opencore paste`, `copy` and `import`. A script stands in for each system's clipboard program."""

import json
import os
import subprocess
import sys

import pytest

from opencore_fig.clipboard import system

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The stand-ins are shell scripts")

PROGRAMS = {
    "xclip": 'case "$*" in *-o) cat "$CLIPBOARD";; *) cat > "$CLIPBOARD";; esac',
    "wl-paste": 'cat "$CLIPBOARD"',
    "wl-copy": 'cat > "$CLIPBOARD"',
    "osascript": 'if [ "$1" ]; then sed "s/^set the clipboard to //" "$CLIPBOARD"; else cat > "$CLIPBOARD"; fi',
    "powershell.exe": 'case "$*" in *Get-Clip*) echo Version:0.9; cat "$CLIPBOARD";; *) cat > "$CLIPBOARD";; esac',
}


@pytest.fixture
def clipboard(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("programs")
    for name, script in PROGRAMS.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("CLIPBOARD", str(folder / "content"))
    monkeypatch.setenv("DISPLAY", "stand-in")
    for name in ("WAYLAND_DISPLAY", "WSL_DISTRO_NAME"):
        monkeypatch.delenv(name, raising=False)
    return folder / "content"


def opencore(folder, *arguments):
    return subprocess.run([sys.executable, "-m", "opencore", *arguments], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("platform", "variable"), [("linux", "DISPLAY"), ("linux", "WAYLAND_DISPLAY"), ("darwin", "X"), ("win32", "X")]
)
def test_each_system_gives_back_what_it_was_given(clipboard, monkeypatch, platform, variable):
    monkeypatch.setenv(variable, "stand-in")
    monkeypatch.setattr(system, "sys", type("sys", (), {"platform": platform}))
    system.write_html("<b>(figma)</b>")
    assert system.read_html().endswith("<b>(figma)</b>")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a clipboard")
def test_copy_and_paste_between_files(clipboard, workspace, monkeypatch):
    root = workspace.root
    workspace.new("a.design").call("render", {"jsx": '<Frame name="Card"><Text>Hi</Text></Frame>'})
    assert opencore(root, "copy", "a.design").stderr == "Copied 1 layer.\n"
    assert opencore(root, "paste", "b.design").stdout.startswith('Pasted FRAME "Card"')
    assert len(workspace.open("b.design").history()) == 1
    assert json.loads(opencore(root, "paste", "c.fig", "--x", "5", "--json").stdout)["nodes"][0]["name"] == "Card"
    assert [each.name for each in root.glob("c.*")] == ["c.fig"]

    (root / "copied.html").write_bytes(clipboard.read_bytes())
    assert "Imported copied.html" in opencore(root, "import", "d.design", "copied.html").stderr

    clipboard.write_text("copied.html")
    assert "holds no layers from Figma" in opencore(root, "paste", "e.design").stderr
    monkeypatch.delenv("DISPLAY")
    assert "no clipboard" in opencore(root, "paste", "e.design").stderr
    assert not (root / "e.design").exists()
