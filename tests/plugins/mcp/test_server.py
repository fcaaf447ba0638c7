import json
import struct
from base64 import b64decode

import anyio
import pytest
from mcp import Client, MCPError, types

from opencore import Format, Limits, Registry, Settings, Workspace, hookimpl
from opencore_mcp import create_server

pytestmark = pytest.mark.anyio


def named(name):
    return types.Implementation(name=name, version="1")


def text_of(reply):
    return "".join(part.text for part in reply.content if part.type == "text")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_clients_name_signs_its_steps(workspace, session, mode):
    async with Client(create_server(workspace), client_info=named("Some Agent"), mode=mode) as client:
        await client.call_tool("render", {"jsx": "<Frame />"})
    assert [step.actor for step in session.history()] == ["Some Agent"]


async def test_failures_are_tool_errors_that_name_the_fix(workspace):
    pytest.importorskip("opencore_figma_tools")
    async with Client(create_server(workspace, tools=workspace.registry.toolset("figma"))) as client:
        for name, arguments, message in [
            ("get_metadata", {}, "No document is open: pass a path as fileKey."),
            ("get_metadat", {}, 'Did you mean "get_metadata"'),
            ("new_document", {}, "not offered here"),
            ("get_metadata", {"fileKey": "../app.design"}, "outside the root"),
        ]:
            reply = await client.call_tool(name, arguments)
            assert reply.is_error
            assert message in text_of(reply)


async def test_read_only(workspace):
    workspace.new("app.design")
    with Workspace(workspace.root, registry=workspace.registry, read_only=True) as reader:
        async with Client(create_server(reader)) as client:
            assert all(tool.annotations.read_only_hint for tool in (await client.list_tools()).tools)
            assert not (await client.call_tool("open_file", {"path": "app.design"})).is_error
            assert "read-only" in text_of(await client.call_tool("render", {"jsx": "<Frame />"}))


async def test_no_reply_passes_the_cap(workspace, session):
    with session.transaction() as figma:
        for _ in range(30):
            row = figma.create_frame()
            for _ in range(30):
                figma.create("RECTANGLE", row, {})
    async with Client(create_server(workspace)) as client:
        tree = text_of(await client.call_tool("get_page_tree", {}))
        error = text_of(await client.call_tool("eval", {"code": "throw new Error('x'.repeat(1e5))"}))
        noise = text_of(
            await client.call_tool("eval", {"code": "console.log('é'.repeat(1e5)); return 'é'.repeat(1e5)"})
        )
    assert max(len(each.encode()) for each in (tree, error, noise)) <= 20_000
    assert len(json.loads(tree)["children"]) == 30


async def test_a_pdf_is_a_resource_and_not_text(workspace, session):
    session.call("render", {"jsx": '<Frame bg="red" />'})
    async with Client(create_server(workspace)) as client:
        reply = await client.call_tool("export_pdf", {})
    assert "base64" not in text_of(reply)
    assert b64decode(reply.content[-1].resource.blob).startswith(b"%PDF")


async def test_the_skill_is_a_prompt_and_a_resource(workspace):
    skill = workspace.registry.service("skill")
    async with Client(create_server(workspace)) as client:
        (prompt,), (resource,) = (await client.list_prompts()).prompts, (await client.list_resources()).resources
        messages = (await client.get_prompt(prompt.name, {"task": "A login form"})).messages
        assert [each.content.text for each in messages] == [skill.text, "A login form"]
        assert (await client.read_resource(resource.uri)).contents[0].text == skill.text
        with pytest.raises(MCPError, match="no resource"):
            await client.read_resource("skill://other/SKILL.md")
        with pytest.raises(MCPError, match="no prompt"):
            await client.get_prompt("other")


async def test_parallel_calls_all_land(workspace):
    session = workspace.new("app.design")
    async with Client(create_server(workspace)) as client, anyio.create_task_group() as calls:
        for number in range(20):
            calls.start_soon(client.call_tool, "render", {"jsx": f'<Frame name="{number}" />'})
    with session.read() as figma:
        assert sorted(int(node.name) for node in figma.current_page.children) == list(range(20))
    assert len(session.history()) == 20


async def test_a_picture_is_capped_and_a_saved_file_is_not(workspace, session):
    session.call("render", {"jsx": '<Frame w={50} h={4200} bg="red" />'})
    async with Client(create_server(workspace)) as client:
        shot = await client.call_tool("eval", {"code": "await figma.currentPage.children[0].screenshot({scale: 2})"})
        await client.call_tool("export_image", {"scale": 2, "path": "tall.png"})
    pictures = b64decode(shot.content[-1].data), (workspace.root / "tall.png").read_bytes()
    assert [struct.unpack(">I", each[20:24])[0] for each in pictures] == [4096, 8400]


async def test_a_call_past_the_limit_is_refused(tmp_path):
    with Workspace(tmp_path, registry=Registry(Settings(limits=Limits(request_bytes=1000)))) as workspace:
        session = workspace.new()
        async with Client(create_server(workspace)) as client:
            reply = await client.call_tool("render", {"jsx": f"<Text>{'a' * 1000}</Text>"})
        assert reply.is_error and "limits.request_bytes" in text_of(reply) and session.history() == []


async def test_what_a_save_loses_reaches_the_client(tmp_path):
    def write(document):
        document.warnings["The layers were left out."] = None
        return b"lossy"

    class Plugin:
        @hookimpl
        def opencore_formats(self):
            return [Format("lossy", (".lossy",), None, write)]

    with Workspace(tmp_path, registry=Registry(Settings(), {"lossy": Plugin()})) as workspace:
        workspace.new("app.design")
        async with Client(create_server(workspace)) as client:
            reply = await client.call_tool("save_file", {"path": "copy.lossy"})
    assert reply.content[-1].text == "Warnings:\n- The layers were left out."
