"""The manual stays true: its examples run, its links lead somewhere, and it leaves nothing out."""

import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from opencore import hookspecs
from opencore_builtin.cli.app import own_commands
from scripts import surface
from scripts.generate import ROOT, generated, our_registry

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page])


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


def undocumented(names, page):
    return [name for name in names if not re.search(rf"`[^`\n]*\b{re.escape(name)}\b[^`\n]*`", PAGES[page])]


def test_generated_files_are_current():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text(encoding="utf-8") != text]
    assert not stale, "Run `make generate`"


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(page, tmp_path):
    (tmp_path / "example.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    run = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", pages_with("jsx"))
def test_jsx_examples_render_without_warnings(page, session):
    for jsx in blocks(page, "jsx"):
        assert session.call("render", {"jsx": jsx}).warnings == ()


@pytest.mark.parametrize("page", pages_with("js"))
def test_script_examples_run(page, session):
    for code in blocks(page, "js"):
        session.call("eval", {"code": code})


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", pages_with("bash"))
def test_shell_examples_run(page, tmp_path):
    """Blocks marked `sh` install things, start servers or show a command's form, and are not run."""
    shutil.copytree(ROOT / "contrib/examples", tmp_path / "contrib/examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-euc", "\n".join(blocks(page, "bash"))]
    author = {f"GIT_{role}_{key}": "me" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
    run = subprocess.run(
        command, cwd=tmp_path, env=os.environ | author | {"PATH": path}, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```|`[^`\n]*`", "", PAGES[page])
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        file = ((ROOT / page).parent / target) if target else ROOT / page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], target


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]


def test_every_hook_service_tool_command_and_setting_is_documented():
    registry = our_registry()
    hooks = [name for name in vars(hookspecs.Hooks) if name.startswith("opencore_")]
    assert len(hooks) >= 8
    assert undocumented(hooks, "docs/plugins.md") == []
    of_plugins = [
        *registry.services,
        *registry.commands,
        *(each for name in registry.plugins for each in registry.hooks_of(name)),
    ]
    assert set.intersection(*(set(undocumented(of_plugins, page)) for page in PAGES)) == set()
    assert undocumented(registry.tools, "docs/tools.md") == []
    assert undocumented(own_commands(), "docs/cli.md") == []
    assert undocumented(surface.setting_names(), "docs/settings.md") == []


@pytest.mark.parametrize("module", surface.PUBLIC_MODULES)
def test_every_public_name_is_listed(module):
    assert undocumented(surface.public_names(import_module(module)), "docs/python-api.md") == []
