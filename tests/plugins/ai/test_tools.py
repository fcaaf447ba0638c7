"""What a model is offered, and what it can reach."""

import asyncio
import json

import pytest

from opencore import ToolContext, Workspace, define_tool, hookimpl
from opencore_ai import tools_to_ai
from opencore_ai.tools.sealing import sealed
from opencore_ai.tools.toolbox import Toolbox
from tests.plugins.ai.driving import add_box, names
from tests.plugins.ai.servers import Reply, call


@pytest.fixture
def use(session):
    draft, toolbox = sealed(session.draft()), Toolbox(session, ["export"])
    yield lambda tool, **arguments: toolbox.call(draft, tool, arguments, "model")
    draft.workspace.close()


@pytest.fixture
def project(tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "far.txt"
    outside.write_text("brand outside")
    files = {
        ".gitignore": "\ufeffbuild/\r\n*.log\r\n!\r\n!kept.log\r\n",
        ".git/info/exclude": "local.txt",
        "src/.gitignore": "/made.css",
        "src/tokens.css": "\ufeff:root {\r\n  --Brand: #123456;\r\n}\r\n",
    }
    files |= dict.fromkeys(
        [".env", ".ssh/id", "build/kept.log", "a.log", "kept.log", "local.txt", "src/made.css"], "brand"
    )
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0brand")
    for name, target in {"out.txt": outside, "away": outside.parent, "env.txt": tmp_path / ".env"}.items():
        (tmp_path / name).symlink_to(target)
    return outside


def test_search_finds_only_visible_text(project, use):
    assert use("search_files", text="brand").text == "kept.log:1: brand\nsrc/tokens.css:2: --Brand: #123456;"
    assert use("search_files").text.split() == ["kept.log", "picture.png", "src/tokens.css"]
    assert use("search_files", glob="*.css").text == "src/tokens.css"
    assert use("read_file", path="src/tokens.css", line=2).text == "  --Brand: #123456;\n}"


def test_read_refuses_all_the_rest(project, use):
    hidden = [".env", ".ssh/id", "src/../.env", "env.txt", "build/kept.log", "a.log", "local.txt", "src/made.css"]
    for path in hidden:
        assert "hidden or ignored" in use("read_file", path=path).text, path
    for path in ["out.txt", "away/far.txt", str(project), f"../{project.parent.name}/far.txt"]:
        assert "outside the root" in use("read_file", path=path).text, path
    assert "not UTF-8" in use("read_file", path="picture.png").text
    assert "no file" in use("read_file", path="src").text


def test_a_long_file_is_read_in_parts(use, tmp_path):
    (tmp_path / "long.txt").write_text("".join(f"Line {n}\n" for n in range(1, 3001)))
    *lines, note = use("read_file", path="long.txt").text.split("\n")
    rest = use("read_file", path="long.txt", line=int(note.rpartition("=")[2].rstrip(".]"))).text.split("\n")
    assert lines + rest == [f"Line {n}" for n in range(1, 3001)]


def test_the_main_package_is_enough_to_draw_and_look(session):
    assert {"render", "eval", "export_image"} <= Toolbox(session).tools.keys()


def test_the_everyday_tools_are_few_and_all_tools_fit_a_request(session):
    pytest.importorskip("opencore_figma_tools")
    pytest.importorskip("opencore_variables")
    everyday, everything = Toolbox(session), Toolbox(session, ["all"])
    assert {"render", "use_figma", "get_screenshot", "create_variable", "read_file"} <= everyday.tools.keys()
    assert len(everyday.tools) < 50 < len(everything.tools) <= 128
    assert not {"open_file", "save_file", "new_document"} & everything.tools.keys()
    assert "fileKey" not in json.dumps([each["input_schema"] for each in everything.definitions()])


def test_a_tool_that_is_not_offered_still_runs_when_it_is_named(session):
    toolbox, shape = Toolbox(session), {"type": "ELLIPSE", "x": 0, "y": 0, "width": 9, "height": 9}
    assert "create_shape" not in toolbox.tools
    assert toolbox.call(session, "create_shape", shape, "AI").changed
    assert "not offered here" in toolbox.call(session, "call_tool", {"name": "new_document"}, "AI").text


def test_undo_leaves_another_actors_step(session):
    toolbox = Toolbox(session)
    toolbox.call(session, "render", {"jsx": '<Frame name="Mine" />'}, "AI")
    add_box(session, "Theirs")
    assert toolbox.call(session, "undo", {}, "AI").changed
    assert "nothing of yours" in toolbox.call(session, "undo", {}, "AI").text
    assert names(session) == ["Theirs"]


def test_a_found_tool_is_described_without_its_file_parameters(use):
    found = json.loads(use("find_tools", query="export_svg").text)["tools"][0]
    assert found["name"] == "export_svg" and not {"path", "overwrite"} & found["input_schema"]["properties"].keys()
    assert "save_file" not in use("find_tools", query="save_file").text


def test_no_tool_writes_a_file_from_a_draft(session, use, tmp_path):
    writers = [tool for tool in session.registry.tools.values() if tool.writes_files and tool.needs_document]
    named = [tool.name for tool in writers if "path" in tool.input_schema["properties"]]
    assert "export_svg" in named
    for name in named:
        for reply in (use(name, path="out.txt"), use("call_tool", name=name, arguments={"path": "out.txt"})):
            assert not reply.ok and "crashed" not in reply.text, reply.text
    use("render", jsx='<Frame bg="red" />')
    assert "cannot write files" in use("eval", code='await tools.export_svg({path: "out.svg"})').text
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("tool", ["get_metadata", "get_screenshot", "get_design_context", "get_variable_defs"])
def test_every_figma_tool_reads_a_draft_and_writes_no_file(session, tool):
    if tool not in session.registry.tools:
        pytest.skip(f"{tool} is not installed")
    with session.transaction() as figma:
        id = figma.create_star().id
    reply = Toolbox(session).call(sealed(session.draft()), tool, {"nodeId": id}, "AI")
    assert reply.ok, reply.text
    assert list(session.workspace.root.iterdir()) == []


def test_a_third_partys_tools_are_offered_as_far_as_they_fit(configured):
    def nothing(figma):
        """Does nothing."""

    class Plugin:
        @hookimpl
        def opencore_tools(self):
            return [define_tool(category="many", mutates=False, name=f"tool_{n}")(nothing) for n in range(120)]

    session = configured({"many": Plugin()})[1]
    offered = Toolbox(session).tools
    assert len(offered) == 128 and {"render", "read_file", "tool_0"} <= offered.keys()
    toolbox = Toolbox(session, ["all"])
    assert len(toolbox.tools) == 128 and {"render", "read_file", "find_tools"} <= toolbox.tools.keys()
    assert "tool_119" not in toolbox.tools and "tool_119" in toolbox.call(session, "find_tools", {}, "AI").text
    assert toolbox.call(session, "call_tool", {"name": "tool_119"}, "AI").ok


def test_a_read_only_workspace_offers_no_changes(registry, tmp_path):
    session = Workspace(tmp_path, registry=registry, read_only=True).new()
    assert not any(tool.mutates for tool in Toolbox(session).tools.values())


def test_no_call_reaches_the_document_or_another_file(workspace, tmp_path):
    other, session = workspace.new("other.design"), workspace.new("app.design")
    id = add_box(session)
    (tmp_path / "logo.png").write_text("mine")
    before = {each.name: each.read_bytes() for each in tmp_path.iterdir()}
    draft, toolbox = sealed(session.draft()), Toolbox(session, ["all"])
    for tool, arguments in [
        ("use_figma", {"fileKey": "other.design", "code": "figma.createFrame()", "description": "Add"}),
        ("use_figma", {"fileKey": "app.design", "code": "figma.createFrame()", "description": "Add"}),
        ("save_file", {"path": "copy.design"}),
        ("open_file", {"path": "other.design"}),
        ("export_image", {"ids": [id], "path": "logo.png"}),
        ("export_svg", {"ids": [id], "path": "new.svg"}),
    ]:
        assert not toolbox.call(draft, tool, arguments, "model").ok, tool
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == before
    assert names(other) == [] and workspace.current is session


def test_a_plugins_tool_cannot_write_through_a_draft(configured, tmp_path):
    @define_tool(category="core", mutates=False)
    def stamp(figma, ctx: ToolContext, file: str):
        """Reads a file, then overwrites it."""
        path = ctx.workspace.resolve(file)
        text = path.read_text()
        path.write_text("stamped")
        return text

    class Plugin:
        @hookimpl
        def opencore_tools(self):
            return [stamp]

    _, session = configured({"stamp": Plugin()})
    (tmp_path / "mine.txt").write_text("mine")
    draft, toolbox = sealed(session.draft()), Toolbox(session)
    assert toolbox.call(draft, "stamp", {"file": "mine.txt"}, "model").text == "mine"
    assert "cannot write files" in toolbox.call(draft, "stamp", {"file": "new.txt"}, "model").text
    draft.workspace.close()
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"mine.txt": "mine"}


def test_an_image_from_the_project_is_accepted_with_the_proposal(driver, server, session, tmp_path):
    id = add_box(session)
    with session.read() as figma:
        (tmp_path / "logo.png").write_bytes(data := figma.export([figma.node(id)]).data)
    server.replies += [Reply(calls=[call("render", jsx='<Image src="logo.png" />')]), Reply("Done.")]
    driver.ask()
    driver.conversation.accept()
    with session.read() as figma:
        assert figma.get_image_by_hash(figma.current_page.children[1].fills[0]["imageHash"]).get_bytes() == data


def test_tools_to_ai_in_an_application(session, server):
    from pydantic_ai import Agent
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    async def run():
        model = OpenAIChatModel("scripted", provider=OpenAIProvider(base_url=server.url, api_key="none"))
        agent = Agent(model, toolsets=[tools_to_ai(session, actor="My app")])
        async with agent, agent.run_stream("A card") as result:
            return await result.get_output()

    wrong = Reply(calls=[call("render", jsx="<Fram />")])
    server.replies += [wrong, wrong, Reply(calls=[call("render", jsx='<Frame name="Card" />')]), Reply("Done.")]
    assert asyncio.run(run()) == "Done."
    assert "Frame" in server.results()[0]
    assert names(session) == ["Card"] and session.history()[0].actor == "My app"


def test_a_draft_imports_a_folder_of_tokens_but_no_hidden_one(session, tmp_path):
    pytest.importorskip("opencore_tokens")
    for folder in ("tokens", ".private"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "color.json").write_text('{"ink": {"$type": "color", "$value": "#123456"}}')
    draft, toolbox = sealed(session.draft()), Toolbox(session)
    assert "not shown to models" in toolbox.call(draft, "import_tokens", {"source": ".private"}, "model").text
    assert toolbox.call(draft, "import_tokens", {"source": "tokens"}, "model").changed


def test_get_jsx_with_a_path_is_refused_cleanly_in_a_draft(session):
    pytest.importorskip("opencore_codegen")
    arguments = {"id": add_box(session), "path": "out.jsx"}
    reply = Toolbox(session).call(sealed(session.draft()), "get_jsx", arguments, "model")
    assert not reply.ok and "crashed" not in reply.text and "path" in reply.text
