"""Which tools a client sees, and how it reaches the others."""

import json

import pytest
from mcp import Client

from opencore import Refusal, Registry, Settings, Workspace, define_tool, hookimpl
from opencore_mcp import create_server
from tests.plugins.mcp.test_server import text_of

pytestmark = pytest.mark.anyio


async def listing(workspace, tools=None):
    async with Client(create_server(workspace, tools=tools)) as client:
        return await client.list_tools()


def size(listed):
    return len(listed.model_dump_json(by_alias=True, exclude_none=True).encode())


async def test_our_tools_leave_room_for_other_servers(workspace):
    registry, listed = workspace.registry, await listing(workspace)
    strangers = {name for name in registry.tools if not registry.plugins[registry.plugin_of(name)].ours}
    listed.tools = [tool for tool in listed.tools if tool.name not in strangers]
    assert len(listed.tools) <= 110 and size(listed) <= 60_000
    assert {"render", "find_tools", "call_tool"} <= {tool.name for tool in listed.tools}


@pytest.mark.parametrize("toolset", ["core", "figma"])
async def test_a_small_tool_set_is_listed_whole(workspace, toolset):
    if toolset == "figma":
        pytest.importorskip("opencore_figma_tools")
    tools = workspace.registry.toolset(toolset)
    listed = await listing(workspace, tools)
    assert [each.name for each in listed.tools] == [each.name for each in tools] and size(listed) <= 15_000


async def test_annotations_tell_the_truth(workspace):
    hints = {tool.name: tool.annotations for tool in (await listing(workspace)).tools}
    expected = {
        "get_node": (True, False),
        "find_tools": (True, False),
        "set_fill": (False, False),
        "eval": (False, True),
        "call_tool": (False, True),
        "export_image": (False, True),
        "save_file": (False, True),
    }
    assert {name: (hints[name].read_only_hint, hints[name].destructive_hint) for name in expected} == expected
    assert not any(
        hints[tool.name].read_only_hint for tool in workspace.registry.toolset() if tool.writes_files and tool.listed
    )
    assert {each.open_world_hint for each in hints.values()} == {False}


async def test_any_number_of_tools_can_be_installed_found_and_called(tmp_path):
    def count_herons(figma):
        """Counts the herons."""
        return 7

    class Plugin:
        @hookimpl
        def opencore_tools(self):
            return [define_tool(category="birds", name=f"birds_{n}")(count_herons) for n in range(200)]

        @hookimpl
        def opencore_authorize(self, request):
            return Refusal("Not this one.") if request.tool == "birds_198" else None

    with Workspace(tmp_path, registry=Registry(Settings(), {"birds": Plugin()})) as workspace:
        workspace.new()
        async with Client(create_server(workspace)) as client:
            listed = {tool.name for tool in (await client.list_tools()).tools}
            assert len(listed) == 128 and "birds_199" not in listed and {"render", "get_node"} <= listed
            found = json.loads(text_of(await client.call_tool("find_tools", {"query": "birds_199"})))["tools"][0]
            assert (found["name"], found["description"]) == ("birds_199", "Counts the herons.")
            assert text_of(await client.call_tool("call_tool", {"name": "birds_199"})) == "7"
            assert text_of(await client.call_tool("birds_199", {})) == "7"
            assert text_of(await client.call_tool("call_tool", {"name": "birds_198"})) == "Not this one."


async def test_read_only_narrows_the_search_and_writes_no_file(workspace):
    workspace.new("app.design").call("render", {"jsx": '<Frame bg="red" />'})
    with Workspace(workspace.root, registry=workspace.registry, read_only=True) as reader:
        reader.open("app.design")
        async with Client(create_server(reader)) as client:
            assert "set_image_fill" not in text_of(await client.call_tool("find_tools", {"query": "set image fill"}))
            for name, arguments in [("render", {"jsx": "<Frame />"}), ("export_svg", {"path": "a.svg"})]:
                reply = await client.call_tool("call_tool", {"name": name, "arguments": arguments})
                assert reply.is_error and "read-only" in text_of(reply)
    assert not (workspace.root / "a.svg").exists()
