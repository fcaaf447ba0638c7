"""A call is whole or nothing, whatever it is given and however it ends."""

import gc
import threading

import pytest

from opencore import FigmaAPI, LimitError, Limits, Settings, ToolContext, ToolError, define_tool
from opencore.prerequisites import require
from tests.opencore.plugins import draw, names, workspace_with


def test_a_tool_that_takes_only_ctx_is_one_step_too(tmp_path):
    @define_tool(category="test", mutates=True)
    def twice(ctx: ToolContext, fail: bool = False) -> None:
        """Draws through the session."""
        draw(ctx.session, "One")
        ctx.session.call("create_page", {"name": "Two"})
        if fail:
            raise ToolError("It failed.")

    with workspace_with(tmp_path, twice) as workspace:
        session = workspace.new("app.design")
        assert session.call("twice", dry_run=True).change
        with pytest.raises(ToolError):
            session.call("twice", {"fail": True})
        assert (names(session), session.history()) == ([], [])
        session.call("twice")
        assert (names(session), len(session.history())) == (["One"], 1)


def test_cancelling_stops_the_layout_that_a_call_causes(tmp_path):
    reached = []

    @define_tool(category="test", mutates=True)
    def rows(figma: FigmaAPI, ctx: ToolContext) -> None:
        """Is cancelled before its layout."""
        column = figma.create_auto_layout("VERTICAL")
        for _ in range(500):
            figma.create("FRAME", column)
        ctx.cancelled.set()
        reached.append(column.height)

    with workspace_with(tmp_path, rows) as workspace, pytest.raises(ToolError, match="cancelled"):
        (session := workspace.new()).call("rows", cancelled=threading.Event())
    assert (reached, names(session)) == ([], [])


@pytest.mark.parametrize(
    ("limits", "tool", "arguments", "named"),
    [
        (Limits(call_seconds=1e-6), "render", {"jsx": "<Frame flex><Text>Hello</Text></Frame>"}, "call_seconds"),
        (Limits(text_characters=5), "render", {"jsx": "<Text>Too long</Text>"}, "text_characters"),
        (Limits(source_bytes=5), "render", {"jsx": "<Frame />"}, "source_bytes"),
        (Limits(source_bytes=5), "eval", {"code": "figma.createFrame()"}, "source_bytes"),
        (Limits(script_seconds=0.2), "eval", {"code": "for (;;);", "timeout": 300}, "script_seconds"),
    ],
)
def test_a_limit_names_its_setting(tmp_path, limits, tool, arguments, named):
    with workspace_with(tmp_path, settings=Settings(limits=limits)) as workspace:
        with pytest.raises(LimitError, match=f"limits.{named}"):
            workspace.new().call(tool, arguments)
        assert names(workspace.current) == []


def test_a_download_runs_while_the_document_is_free(tmp_path):
    def download():
        other = threading.Thread(target=draw, args=(session, "Meanwhile"))
        other.start()
        other.join()

    @define_tool(category="test", mutates=True)
    def label(figma: FigmaAPI, ctx: ToolContext) -> None:
        """Needs a download."""
        figma.create_frame().name = "Fetched" if require("font", download) else "Stand-in"
        ctx.progress(1, 1, "Done")

    with workspace_with(tmp_path, label) as workspace:
        session, heard = workspace.new("app.design"), []
        session.call("label", progress=lambda *report: heard.append(report))
        assert (names(session), heard[-1]) == (["Meanwhile", "Fetched"], (1, 1, "Done"))


def test_idle_files_close_and_open_again(tmp_path):
    with workspace_with(tmp_path, settings=Settings(limits=Limits(idle_seconds=1e-9))) as workspace:
        draw(workspace.new("idle.design"), "Kept")
        workspace.new("busy.design")
        workspace.call("list_pages")
        assert [each.name for each in workspace.sessions] == ["busy.design"]
        assert names(workspace.open("idle.design")) == ["Kept"]


@pytest.mark.parametrize("enabled", [True, False])
def test_the_hosts_garbage_collector_is_left_as_it_was(workspace, enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        before = (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count())
        workspace.new("app.design").call("render", {"jsx": "<Text>Hello</Text>"})
        assert (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()) == before
    finally:
        gc.enable()
