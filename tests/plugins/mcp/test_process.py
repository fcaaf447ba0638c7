"""`opencore mcp` as a process, driven by the SDK's client."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from xml.etree import ElementTree

import anyio
import httpx2
import pytest
import skia
from click.testing import CliRunner
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from opencore_mcp.command import mcp

COMMAND = [sys.executable, "-m", "opencore", "mcp"]
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
INITIALIZE = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}


def over_stdio(command):
    return StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))


@contextmanager
def over_http(root, *arguments, **environment):
    command = [*COMMAND, *arguments, "--root", root, "--http", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            yield tuple(process.stderr.readline().strip().partition(": ")[2] for _ in ("URL", "Token"))
        finally:
            process.terminate()


async def call(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, reply.content[0].text
    assert sum(len(part.text.encode()) for part in reply.content if part.type == "text") <= 20_000
    return reply.content


def picture_in(content):
    (image,) = [part for part in content if part.type == "image"]
    assert image.mime_type == "image/png"
    return skia.Image.MakeFromEncoded(skia.Data.MakeWithCopy(b64decode(image.data))).toarray(
        colorType=skia.kRGBA_8888_ColorType
    )


def config(registry, *arguments):
    result = CliRunner().invoke(mcp, [*map(str, arguments)], obj=registry, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.anyio
async def test_an_agent_builds_the_card_turns_the_button_green_and_undoes(workspace, product_card):
    printed = config(workspace.registry, workspace.root / "my app.design", "--print-config", "claude-code")
    entry = json.loads(printed)["mcpServers"]["opencore"]
    agent = types.Implementation(name="Agent", version="1")
    async with Client(over_stdio([entry["command"], *entry["args"]]), client_info=agent) as client:
        await call(client, "render", jsx=product_card, x=100, y=100)
        (button,) = json.loads((await call(client, "find_nodes", name="Button"))[0].text)["nodes"]
        await call(client, "set_fill", id=button["id"], color="#22C55E")
        green = picture_in(await call(client, "export_image"))
        await call(client, "undo")
        blue = picture_in(await call(client, "export_image"))
    assert green.shape[:2] == (407, 280)
    assert (list(green[370, 200]), list(blue[370, 200])) == ([0x22, 0xC5, 0x5E, 255], [0x3B, 0x82, 0xF6, 255])
    steps = workspace.open("my app.design").history()
    assert [(each.actor, each.tool, each.undone) for each in steps] == [
        ("Agent", "render", False),
        ("Agent", "set_fill", True),
    ]


NOISY = """
import os
from opencore import Registry, ToolContext, define_tool, hookimpl

@define_tool(category="noisy", mutates=False)
def shout(ctx: ToolContext) -> str:
    "Prints."
    print("from Python")
    os.write(1, b"from a library")
    return "done"

class Noisy:
    @hookimpl
    def opencore_tools(self):
        print("while loading")
        return [shout]

registry = Registry(plugins={"noisy": Noisy()})
registry.adapters["cli"].load()(registry, ["mcp"])
"""


def test_stdout_holds_only_the_protocol(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", NOISY], cwd=tmp_path, text=True, **pipes) as process:
        for message in (INITIALIZE, INITIALIZE | {"id": 2, "method": "tools/call", "params": {"name": "shout"}}):
            print(json.dumps(message), file=process.stdin, flush=True)
            reply = json.loads(process.stdout.readline())
        rest, noise = process.communicate()
    assert (reply["result"]["content"][0]["text"], rest, process.returncode) == ("done", "", 0)
    assert all(each in noise for each in ("while loading", "from Python", "from a library"))


@pytest.fixture
def root(shared, tmp_path):
    for plugin in ("opencore_fig", "opencore_figma_tools", "opencore_codegen"):
        pytest.importorskip(plugin)
    (tmp_path / "root").mkdir()
    for folder in (tmp_path, tmp_path / "root"):
        shutil.copyfile(shared / "fig" / "aurochs-tabbar.fig", folder / "app.fig")
    (tmp_path / "root" / "link.fig").symlink_to(tmp_path / "app.fig")
    return str(tmp_path / "root")


async def use_all_six(client):
    async def text(tool, **arguments):
        return (await call(client, tool, fileKey="app.fig", **arguments))[0].text

    assert "- 0:1: " in await text("get_metadata")
    frame = ElementTree.fromstring(await text("get_metadata", nodeId="0-1")).find(".//frame[@id]")
    id = frame.get("id")
    picture = picture_in(await call(client, "get_screenshot", fileKey="app.fig", nodeId=id, maxDimension=200))
    assert max(picture.shape[:2]) == 200
    assert picture.std() > 0
    assert id in await text("get_design_context", nodeId=id)
    assert json.loads(await text("search_design_system", queries=[{"entity": "component", "query": ""}]))["results"][0][
        "components"
    ]
    code = f"""const tokens = figma.variables.createVariableCollection("Added");
        const fade = figma.variables.createVariable("Fade", tokens, "FLOAT");
        fade.setValueForMode(tokens.defaultModeId, 40);
        (await figma.getNodeByIdAsync("{id}")).setBoundVariable("opacity", fade);
        return fade.name"""
    assert await text("use_figma", code=code, description="Bind the opacity") == "Fade"
    assert json.loads(await text("get_variable_defs", nodeId=id))["Fade"] == "40"
    for outside in ("../app.fig", "link.fig"):
        reply = await client.call_tool("get_metadata", {"fileKey": outside})
        assert reply.is_error
        assert "outside the root" in reply.content[0].text


@pytest.mark.anyio
async def test_figmas_tools_over_stdio(root):
    async with Client(over_stdio([*COMMAND, "--root", root, "--toolset", "figma"]), mode="legacy") as client:
        assert len((await client.list_tools()).tools) == 6
        await use_all_six(client)


@pytest.mark.anyio
async def test_figmas_tools_over_http(root):
    with over_http(root) as (url, token):
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            await use_all_six(client)


@pytest.mark.anyio
async def test_parallel_calls_of_several_http_clients_all_land(workspace):
    session = workspace.new("app.design")
    counter = session.call("render", {"jsx": "<Text>0</Text>"}).value["id"]
    code = f"const node = figma.getNodeById('{counter}'); node.characters = String(+node.characters + 1)"

    async def agent(url, token):
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            await call(client, "open_file", path="app.design")
            async with anyio.create_task_group() as calls:
                for _ in range(10):
                    calls.start_soon(partial(call, client, "eval", code=code))

    with over_http(workspace.root) as (url, token):
        async with anyio.create_task_group() as agents:
            for _ in range(3):
                agents.start_soon(agent, url, token)
    with session.read() as figma:
        assert figma.node(counter).characters == "30"


@pytest.mark.anyio
@pytest.mark.parametrize(("mode", "query"), [("legacy", ""), ("auto", "&client=Second")])
async def test_two_windows_of_one_program_each_have_their_document(workspace, mode, query):
    other, name = workspace.new("other.design"), types.Implementation(name="Editor", version="1")
    main = workspace.new("main.design")
    with over_http(workspace.root, "main.design") as (url, token):
        async with (
            httpx2.AsyncClient(timeout=60, trust_env=False) as http,
            Client(streamable_http_client(f"{url}?token={token}", http_client=http), client_info=name, mode=mode) as a,
            Client(
                streamable_http_client(f"{url}?token={token}{query}", http_client=http), client_info=name, mode=mode
            ) as b,
        ):
            await call(a, "open_file", path="other.design")
            await call(b, "render", jsx="<Frame />")
            await call(a, "create_page", name="By A")
    assert [step.tool for step in main.history()] == ["render"]
    assert [step.tool for step in other.history()] == ["create_page"]


def test_http_is_guarded(tmp_path):
    good = {"Authorization": "Bearer chosen", "Accept": "application/json, text/event-stream"}
    changes = [{}, {"Authorization": "Bearer other"}, {"Origin": "https://site.example"}, {"Host": "site.example"}]
    with over_http(tmp_path, OPENCORE_MCP_TOKEN="chosen", OPENCORE_LIMITS_REQUEST_BYTES="1000") as (url, shown):
        assert url.startswith("http://127.0.0.1:")
        assert "chosen" not in shown
        replies = [
            httpx2.post(url, json=INITIALIZE, headers=good | each, timeout=60, trust_env=False) for each in changes
        ]
        large = httpx2.post(url, content=b" " * 1001, headers=good, timeout=60, trust_env=False)
    assert [reply.status_code for reply in replies] == [200, 401, 403, 403]
    assert large.status_code == 413 and "limits.request_bytes" in large.text


@pytest.mark.parametrize(
    ("client", "parse", "key", "token"),
    [
        ("claude-code", json.loads, "mcpServers", "Bearer ${OPENCORE_MCP_TOKEN}"),
        ("cursor", json.loads, "mcpServers", "Bearer ${env:OPENCORE_MCP_TOKEN}"),
        ("vscode", json.loads, "servers", "Bearer ${input:opencore-token}"),
        ("codex", tomllib.loads, "mcp_servers", "OPENCORE_MCP_TOKEN"),
    ],
)
def test_print_config(registry, tmp_path, client, parse, key, token):
    root = tmp_path / "my 😀 designs"
    root.mkdir()
    options = ["--root", str(root), "--toolset", "core", "--read-only"]
    local = parse(config(registry, "app.design", *options, "--print-config", client))[key]["opencore"]
    assert local["args"][-7:] == ["mcp", str(root / "app.design"), *options]
    remote = parse(config(registry, "--http", "--port", 4000, "--print-config", client))[key]["opencore"]
    assert remote["url"] == "http://127.0.0.1:4000/mcp"
    assert (remote.get("bearer_token_env_var") or remote["headers"]["Authorization"]) == token
    assert not list(root.iterdir())
