import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from opencore import Workspace
from tests.plugins.builtin.cli.conftest import shell as shell

SCREENS = """<Frame name="A" flex="col" p={8} bg="#fff">
<Text name="Title">Hello</Text><Rect name="Photo" bg="red"/></Frame>
<Frame name="Mid"/>
<Frame name="B" flex="col" p={8} bg="#fff"><Text name="Body">World</Text><Text name="Note">Below</Text></Frame>"""


class Clone:
    """A real repository, in which each edit is made by a new writer."""

    def __init__(self, root, registry):
        self.root, self.registry = root, registry
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments, status=0):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def commit(self):
        """Side files stay out, so that it shows if nothing ignores them."""
        self.git("add", "-A", "--", ".", ":!*.bak", ":!*.lock", ":!*.saved", ":!*.view")
        self.git("commit", "--allow-empty", "-qm", "Change")

    @contextmanager
    def open(self, name):
        with Workspace(self.root, registry=self.registry) as workspace:
            yield workspace.open(name, create=True)

    def start(self, name, jsx=SCREENS):
        with self.open(name) as session:
            session.call("render", {"jsx": jsx})
        self.commit()

    def run(self, name, code):
        with self.open(name) as session:
            find = "const f = name => figma.root.findOne(node => node.name == name);"
            return session.call("eval", {"code": f"{find} return JSON.stringify((() => {{ {code} }})() ?? null)"}).value

    def read(self, name, expression):
        return json.loads(self.run(name, f"return {expression}"))

    def branch(self, name, ours, theirs):
        """Leaves `main` checked out, with `other` to merge."""
        for arguments, code in ((["-b", "other"], theirs), (["main"], ours)):
            self.git("checkout", "-q", *arguments)
            code() if callable(code) else self.run(name, code)
            self.commit()

    def merge(self, status=0):
        return self.git("merge", "--no-edit", "other", status=status)


@pytest.fixture
def clone(shell, tmp_path, monkeypatch):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    return Clone(tmp_path, shell.registry)


@pytest.fixture(params=["app.design", "app.json", "app.fig"])
def name(request):
    if request.param.endswith(".fig"):
        pytest.importorskip("opencore_fig")
    return request.param
