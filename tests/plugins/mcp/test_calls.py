"""Several clients, several documents, and calls that take long."""

import json
import threading
from types import SimpleNamespace

import anyio
import pytest
from mcp import Client

from opencore import FigmaAPI, Limits, Registry, Settings, ToolContext, Workspace, define_tool, hookimpl
from opencore_mcp import create_server
from tests.plugins.mcp.test_server import named, text_of

pytestmark = pytest.mark.anyio


async def call(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, text_of(reply)
    return text_of(reply)


def tools_used(workspace, name):
    return [(step.actor, step.tool) for step in workspace.open(name, make_current=False).history() if not step.undone]


@pytest.fixture
def slow(tmp_path):
    """A workspace with the tool `slow`, which runs until it is released or cancelled."""
    state = SimpleNamespace(started=threading.Event(), released=threading.Event(), cancelled=[])

    @define_tool(category="test", mutates=True)
    def slow(figma: FigmaAPI, ctx: ToolContext) -> None:
        """Draws, and waits."""
        figma.create_frame()
        for done in (1, 2, 1):
            ctx.progress(done, 3, "Drawing")
        state.started.set()
        for _ in range(2000):
            if state.released.is_set() or ctx.cancelled.wait(0.01):
                break
        state.cancelled.append(ctx.cancelled.is_set())
        ctx.progress(3, 3)

    class Plugin:
        @hookimpl
        def opencore_tools(self):
            return [slow]

    with Workspace(tmp_path, registry=Registry(Settings(), {"slow": Plugin()})) as state.workspace:
        yield state


async def test_each_client_has_its_document_from_its_first_call(workspace):
    workspace.new("other.design")
    workspace.new("main.design")
    server = create_server(workspace)
    async with Client(server, client_info=named("a")) as a, Client(server, client_info=named("b")) as b:
        await call(a, "open_file", path="other.design")
        for client in (b, a):
            await call(client, "render", jsx="<Frame />")
        await call(a, "close_file", path="main.design")
        await call(b, "create_page", name="Two")
        await call(a, "close_file")
        assert "No document is open" in text_of(await a.call_tool("render", {"jsx": "<Frame />"}))
    assert tools_used(workspace, "main.design") == [("b", "render"), ("b", "create_page")]
    assert tools_used(workspace, "other.design") == [("a", "render")]


async def test_undo_takes_back_the_clients_own_step(workspace, session):
    server = create_server(workspace)
    async with Client(server, client_info=named("a")) as a, Client(server, client_info=named("b")) as b:
        await call(a, "render", jsx='<Frame name="By A" />')
        await call(b, "render", jsx='<Frame name="By B" />')
        await call(a, "undo")
        assert "nothing of yours" in text_of(await a.call_tool("undo", {}))
    with session.read() as figma:
        assert [node.name for node in figma.current_page.children] == ["By B"]


async def test_clients_that_cannot_be_told_apart_lose_no_work_to_each_other(workspace):
    server = create_server(workspace)
    async with Client(server, client_info=named("a")) as one, Client(server, client_info=named("a")) as other:
        await call(one, "new_document")
        await call(one, "render", jsx='<Frame name="Kept" />')
        assert "discard" in text_of(await other.call_tool("new_document", {}))
        await call(other, "undo")
        await call(other, "create_page", name="Two")
        (undone,) = [each for each in json.loads(await call(one, "history"))["steps"] if each["tool"] == "render"]
        await call(one, "redo", step=undone["number"])
        assert "Kept" in await call(one, "find_nodes", name="Kept", page="Page 1")


async def test_calls_sent_together_keep_their_order(workspace):
    sent = [("new_document", {"path": "a.design"}), ("render", {"jsx": "<Frame />"}), ("create_page", {"name": "Two"})]
    sent += [("undo", {}), ("new_document", {"path": "b.design"}), ("create_page", {"name": "Two"})]
    async with Client(create_server(workspace), client_info=named("a")) as client, anyio.create_task_group() as calls:
        for name, arguments in sent:
            calls.start_soon(client.call_tool, name, arguments)
    assert tools_used(workspace, "a.design") == [("a", "render")]
    assert tools_used(workspace, "b.design") == [("a", "create_page")]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_long_call_reports_progress_and_freezes_no_other_document(slow, mode):
    workspace, reports, told = slow.workspace, [], anyio.Event()
    for name in ("other.design", "main.design"):
        workspace.new(name)

    async def on_progress(*report):
        reports.append(report)
        told.set()

    async with Client(create_server(workspace), mode=mode) as client, anyio.create_task_group() as calls:
        calls.start_soon(lambda: client.call_tool("slow", {}, progress_callback=on_progress))
        with anyio.fail_after(30):
            await told.wait()
        await call(client, "open_file", path="other.design")
        await call(client, "render", jsx="<Frame />")
        assert slow.cancelled == [], "the other document had to wait"
        slow.released.set()
    assert reports == [(1, 3, "Drawing"), (2, 3, "Drawing"), (3, 3, None)]
    assert [tools_used(workspace, name)[0][1] for name in ("main.design", "other.design")] == ["slow", "render"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_running_call_and_a_waiting_one_can_be_cancelled(slow, mode):
    session = slow.workspace.new()
    async with Client(create_server(slow.workspace), mode=mode) as client:
        async with anyio.create_task_group() as calls:
            calls.start_soon(client.call_tool, "slow", {})
            calls.start_soon(client.call_tool, "render", {"jsx": "<Frame />"})
            await anyio.to_thread.run_sync(slow.started.wait, 20)
            assert (await client.list_prompts()).prompts
            calls.cancel_scope.cancel()
        assert json.loads(await call(client, "get_page_tree"))["children"] == []
    assert slow.cancelled == [True]
    assert session.history() == []


async def test_idle_files_are_closed_and_open_again(tmp_path):
    async def until_open(*names):
        with anyio.fail_after(30):
            while [path.name for path in workspace.sessions] != list(names):
                await anyio.sleep(0.01)

    with Workspace(tmp_path, registry=Registry(Settings(limits=Limits(idle_seconds=0.1)))) as workspace:
        async with Client(create_server(workspace), client_info=named("a")) as client:
            await call(client, "new_document", path="app.design")
            await until_open()
            await call(client, "render", jsx="<Frame />")
            assert tools_used(workspace, "app.design") == [("a", "render")]
            await until_open()
            (tmp_path / "app.design").unlink()
            assert "There is no file" in text_of(await client.call_tool("list_pages", {}))
            await call(client, "new_document", path="app.json")
            await call(client, "render", jsx="<Frame />")
            await anyio.sleep(0.3)
            await call(client, "undo")
