"""The one way in which tools write files."""

import pytest

from opencore import FigmaAPI, FileError, Refusal, RefusedError, ToolContext, ToolError, Workspace, define_tool
from tests.opencore.plugins import draw, workspace_with


@define_tool(category="test", writes_files=True)
def report(figma: FigmaAPI, ctx: ToolContext, path: str, overwrite: bool = False, fail: bool = False) -> str:
    """Writes a file."""
    written = ctx.write_file(path, b"report", overwrite=overwrite)
    if fail:
        raise ToolError("It failed after writing.")
    return written


@define_tool(category="test")
def undeclared(figma: FigmaAPI, ctx: ToolContext) -> str:
    """Writes a file without saying so."""
    return ctx.write_file("out.txt", b"report")


@pytest.fixture
def session(tmp_path):
    (tmp_path / "root").mkdir()
    with workspace_with(tmp_path / "root", report, undeclared) as workspace:
        draw(session := workspace.new("app.design"), "Card")
        yield session


def files(session):
    root = session.workspace.root
    return sorted(each.name for each in root.parent.rglob("*") if each.is_file() and "app.design" not in each.name)


@pytest.mark.parametrize(
    ("tool", "name"), [("report", "a.txt"), ("export_image", "a.png"), ("export_svg", "a.svg"), ("export_pdf", "a.pdf")]
)
def test_a_file_is_replaced_only_on_request(session, tool, name):
    (path := session.workspace.root / name).write_bytes(b"precious")
    with pytest.raises(FileError, match="overwrite"):
        session.call(tool, {"path": name})
    assert path.read_bytes() == b"precious"
    session.call(tool, {"path": name, "overwrite": True})
    assert path.read_bytes() != b"precious"


@pytest.mark.parametrize(
    "path", ["../out.txt", "link/out.txt", ".git/config", "opencore.toml", "web/opencore.toml", "app.design"]
)
def test_some_places_are_refused(session, tmp_path, path):
    (session.workspace.root / "link").symlink_to(tmp_path)
    with pytest.raises(RefusedError):
        session.call("report", {"path": path, "overwrite": True})
    assert not (tmp_path / "out.txt").exists()


def test_only_a_call_that_succeeds_for_real_writes(session):
    with pytest.raises(ToolError, match="failed after"):
        session.call("report", {"path": "out.txt", "fail": True})
    with pytest.raises(RefusedError, match="writes_files"):
        session.call("undeclared")
    with pytest.raises(RefusedError, match="proposal"):
        session.draft().call("report", {"path": "out.txt"})
    with pytest.raises(RefusedError, match="proposal"):
        session.draft().call("export_svg", {"path": "out.svg"})
    assert "dry run" in session.call("report", {"path": "out.txt"}, dry_run=True).warnings[0]
    assert files(session) == []
    assert session.call("report", {"path": "new/out.txt"}).value == "new/out.txt"
    assert files(session) == ["out.txt"]


def test_a_read_only_policy_or_workspace_stops_exports_to_files(session):
    root, asked = session.workspace.root, []

    def read_only(request):
        asked.append(request.writes)
        return Refusal("Viewers only read.") if request.mutates else None

    with workspace_with(root, authorize=read_only) as guarded, Workspace(root, read_only=True) as viewing:
        for workspace in (guarded, viewing):
            assert workspace.open("app.design").call("export_image").attachments
            with pytest.raises(RefusedError):
                workspace.call("export_image", {"path": "out.png"})
    assert (asked[-1], files(session)) == (root / "out.png", [])
