"""What any installed read tool answers: on a huge document, on hostile names, and on paths outside the root."""

import json
import re
from xml.etree import ElementTree

import pytest
from mcp import Client

from opencore import Workspace
from opencore_mcp import create_server

pytestmark = pytest.mark.anyio

CAP = 20_000
HOSTILE = """</script><b a="1">&amp; 'x' {y} ${z} `w` ]]> --> \\"""
PICTURES = ("export_image", "export_pdf", "get_screenshot")
"""Their text is a few sizes, and drawing 10,000 layers for it would only take time."""


def fill(session, rows, per_row, name):
    """Returns the id of a frame of `rows` frames of texts and shapes."""
    with session.transaction() as figma:
        tokens = figma.variables.create_variable_collection(name)
        sheet = figma.create("FRAME", figma.current_page, {"name": name, "layoutMode": "VERTICAL"})
        for number in range(rows):
            color = figma.variables.create_variable(f"Colours/A rather long name for colour {number}", tokens, "COLOR")
            row = figma.create("COMPONENT", sheet, {"name": name, "layoutMode": "HORIZONTAL", "itemSpacing": 5})
            row.bind("fills", color)
            figma.create("TEXT", row, {"name": name, "characters": name})
            for _ in range(per_row - 1):
                figma.create("RECTANGLE", row, {"name": name})
        figma.current_page.selection = sheet.children
        return sheet.id


def calls(registry, id):
    """Each read tool, asked for as much as it will give."""
    known = {"id": id, "nodeId": id, "node_id": id, "ids": [id], "depth": 10, "limit": 10**6}
    known |= {"selector": "*", "query": "", "forceCode": True, "excludeScreenshot": True, "flow": id}
    for tool in registry.tools.values():
        schema = tool.input_schema
        arguments = {name: known[name] for name in schema.get("properties", {}) if name in known}
        if (
            tool.name in ("get_variable", "get_collection", "path_get", "get_context_for_code_connect")
            or tool.name in PICTURES
            or tool.mutates
            or tool.destructive
        ):
            continue
        if "limit" in arguments:
            arguments["limit"] = schema["properties"]["limit"].get("maximum", known["limit"])
        if "id" in arguments:
            arguments.pop("ids", None)
        if set(schema.get("required", ())) <= arguments.keys():
            yield tool.name, arguments


async def replies(workspace, id):
    async with Client(create_server(workspace)) as client:
        found = {name: await client.call_tool(name, arguments) for name, arguments in calls(workspace.registry, id)}
    assert {name: reply.content[0].text for name, reply in found.items() if reply.is_error} == {}
    assert {"get_page_tree", "find_nodes", "diff"} <= found.keys()
    return {name: [part.text for part in reply.content if part.type == "text"] for name, reply in found.items()}


def parsed(text):
    """JSON or XML, which raises unless it is well-formed. Other text comes back as it is."""
    if text.startswith(("{", "[")):
        value = json.loads(text)
        if "svg" in value:
            ElementTree.fromstring(value["svg"])
        return value
    return ElementTree.fromstring(text) if re.match(r"<[a-z]+ id=", text) else text


async def test_no_read_of_ten_thousand_nodes_passes_the_cap(workspace, session):
    answers = await replies(workspace, fill(session, 480, 20, "Layer"))
    cut = set()
    for name, texts in answers.items():
        assert sum(len(each.encode()) for each in texts) <= CAP, name
        parsed(texts[0])
        assert "[Cut:" not in texts[0], f"{name} was cut in the middle"
        if re.search(r'"truncated"|omitted|left out', texts[0]):
            cut.add(name)
            assert re.search(r"offset|depth|nodeId|\bid\b|\bpath\b", "".join(texts)[-1500:], re.IGNORECASE), name
    assert {"get_page_tree", "find_nodes", "get_selection"} <= cut


async def test_hostile_names_come_back_as_the_same_text(workspace, session):
    answers = await replies(workspace, fill(session, 2, 2, HOSTILE))
    for name, texts in answers.items():
        value = parsed(texts[0])
        if isinstance(value, ElementTree.Element):
            assert {each.get("name") for each in value.iter()} == {HOSTILE}, name
        elif isinstance(value, str):
            assert '<b a="1">' not in value, name
    assert json.loads(answers["get_node"][0])["name"] == HOSTILE


async def test_no_tool_takes_a_path_outside_the_root(registry, tmp_path):
    root, outside = tmp_path / "root", tmp_path / "outside"
    root.mkdir()
    outside.mkdir()
    (root / "link").symlink_to(outside)
    with Workspace(outside, registry=registry) as other:
        other.new("app.design")
    before = {path: path.read_bytes() for path in outside.iterdir()}
    checked = set()
    with Workspace(root, registry=registry) as workspace:
        id = workspace.new("own.design").call("render", {"jsx": '<Frame bg="red" />'}).value["id"]
        needed = {"id": id, "nodeId": id, "code": "return 1", "description": "Try", "mappings": []}
        needed |= dict.fromkeys(["source", "componentName", "label"], "React")
        async with Client(create_server(workspace)) as client:
            for tool in registry.tools.values():
                schema = tool.input_schema
                for parameter in {"path", "fileKey", "folder"} & schema.get("properties", {}).keys():
                    if tool.category == "vector":  # There a path is a shape.
                        continue
                    arguments = {name: needed[name] for name in schema.get("required", ()) if name != parameter}
                    for folder in ("../outside", "link", str(outside)):
                        reply = await client.call_tool(tool.name, arguments | {parameter: f"{folder}/app.design"})
                        assert reply.is_error, tool.name
                        assert "outside the root" in reply.content[0].text, tool.name
                    checked.add(tool.name)
            reply = await client.call_tool("render", {"jsx": '<Image src="link/app.design" />'})
            assert "outside the root" in reply.content[0].text
    assert {"open_file", "new_document", "save_file", "list_documents", "export_image"} <= checked
    assert {path: path.read_bytes() for path in outside.iterdir()} == before
