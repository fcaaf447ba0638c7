"""The routing between an editor and the studio. contrib/vscode/check drives the real page."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from opencore import Adapter, FileError, NotInstalledError, Registry, Settings, Workspace, hookimpl
from opencore_lm.pages import Pages


class EchoStudio:
    assets = Path("assets")

    def __init__(self, session, on_step, **options):
        self.session, self.on_step, self.options = session, on_step, options
        self.busy = self.closed = False
        self.made.append(self)

    def connect(self, post):
        return SimpleNamespace(receive=post, close=lambda: post("closed"))

    def configure(self, **options):
        self.options = options

    def close(self):
        self.closed = True


@pytest.fixture
def editor(tmp_path):
    studio = type("Studio", (EchoStudio,), {"made": []})

    class Plugin:
        @hookimpl
        def opencore_adapters(self):
            return [Adapter("studio", "Echoes", lambda: studio)]

    with Workspace(tmp_path, registry=Registry(Settings(plugins=()), {"echo": Plugin()})) as workspace:
        workspace.new("app.design")
        events = []
        yield SimpleNamespace(
            pages=Pages(workspace, events.append), events=events, studios=studio.made, workspace=workspace
        )


def test_pages_of_one_file_share_a_studio_on_the_tools_session(editor):
    pages, file = editor.pages, str(editor.workspace.root / "app.design")
    pages.configure(chat=True, backend="vscode-lm")
    pages.connect(1, "app.design")
    pages.connect(2, file)
    [studio] = editor.studios
    assert studio.session is editor.workspace.open(file)
    assert studio.options == {"chat": True, "backend": "vscode-lm"}

    pages.page(2, "hello")
    pages.disconnect(2)
    pages.page(2, "too late")
    studio.on_step({"number": 1})
    assert editor.events == [
        {"event": "page", "view": 2, "message": "hello"},
        {"event": "page", "view": 2, "message": "closed"},
        {"event": "step", "file": file, "step": {"number": 1}},
    ]
    pages.configure(chat=False, backend="builtin")
    assert studio.options == {"chat": False, "backend": "builtin"}


def test_a_file_closes_after_its_last_page_and_its_running_turn(editor):
    editor.pages.connect(1, "app.design")
    [studio] = editor.studios
    editor.pages.release("app.design")
    assert not studio.closed
    studio.busy = True
    editor.pages.disconnect(1)
    assert not studio.closed
    studio.busy = False
    editor.pages.close_idle()
    assert studio.closed and not editor.workspace.sessions


def test_a_file_that_is_opened_again_stays_open(editor):
    editor.pages.connect(1, "app.design")
    editor.pages.release("app.design")
    editor.pages.open("app.design")
    editor.pages.disconnect(1)
    assert not editor.studios[0].closed


def test_an_old_version_is_only_read_and_has_no_chat(editor):
    editor.pages.configure(chat=True, backend="vscode-lm")
    editor.pages.connect(1, "app.design", read_only=True)
    editor.pages.configure(chat=True, backend="builtin")
    [studio] = editor.studios
    assert studio.session.workspace.read_only and studio.options == {"chat": False}


def test_a_file_that_failed_to_open_opens_once_it_is_mended(editor, tmp_path):
    (tmp_path / "large.design").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(FileError, match=r"large\.design"):
        editor.pages.open("large.design")
    (tmp_path / "large.design").write_bytes((tmp_path / "app.design").read_bytes())
    assert editor.pages.open("large.design")["file"].endswith("large.design")


def test_an_empty_file_opens_as_a_blank_design(editor, tmp_path):
    (tmp_path / "new.design").touch()
    assert editor.pages.open("new.design") == {"file": str(editor.workspace.root / "new.design"), "assets": "assets"}
    with editor.workspace.open("new.design").read() as figma:
        assert figma.current_page.children == []


def test_without_the_studio_it_says_how_to_get_it(tmp_path):
    workspace = Workspace(tmp_path, registry=Registry(Settings(plugins=())))
    with pytest.raises(NotInstalledError, match="Install the studio plugin"):
        Pages(workspace, print).open("app.design")
