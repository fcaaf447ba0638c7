import json
from base64 import b64decode

import pytest
from click.testing import CliRunner

from opencore import (
    ConflictError,
    FileError,
    Format,
    InvalidValueError,
    NotFoundError,
    Refusal,
    RefusedError,
    Registry,
    Settings,
    ToolError,
    Workspace,
    hookimpl,
)
from opencore.settings import AISettings
from opencore_lm.advice import for_agent
from opencore_lm.command import lm
from opencore_lm.host import Host
from opencore_lm.manifest import manifest

pytest.importorskip("opencore_figma_tools")

DRAW = {"code": "return figma.createFrame().id", "description": "Add a frame"}


@pytest.fixture
def host(workspace):
    for name in ("app.design", "other.design"):
        workspace.new(name).close()
    return workspace.registry.adapters["lm"].load()(workspace)


def test_the_manifest_has_the_six_under_their_reference_names(registry):
    pytest.importorskip("opencore_codegen")
    entries = manifest(registry)["languageModelTools"]
    assert {each["name"]: each["toolReferenceName"] for each in entries} == {
        "use_figma": "udUseFigma",
        "get_metadata": "udMetadata",
        "get_screenshot": "udScreenshot",
        "get_design_context": "udDesignContext",
        "get_variable_defs": "udVariables",
        "search_design_system": "udSearchDesignSystem",
    }
    for each in entries:
        assert each["inputSchema"] == registry.tool(each["name"]).input_schema
        assert each["canBeReferencedInPrompt"]
        for gotcha in ("0 to 1", "load fonts", "clone paints", "return ids"):
            assert gotcha in each["modelDescription"].lower()


def test_the_manifest_takes_any_other_tool(registry):
    assert manifest(registry, ["set_fill", "use_figma"])["languageModelTools"][-1]["toolReferenceName"] == "udSetFill"
    names = [each["toolReferenceName"] for each in manifest(registry, toolsets=["all"])["languageModelTools"]]
    assert len(set(names)) == len(names) == min(128, len(registry.tools))
    assert ("udFindTools" in names) == (len(registry.tools) > 128)


def test_any_tool_is_found_and_asks_as_itself(host, workspace):
    found = json.loads(host.invoke("find_tools", {"query": "create_page"})["content"][0]["text"])
    assert found["tools"][0]["name"] == "create_page"
    call = {"name": "create_page", "arguments": {"name": "Two"}}
    title = host.prepare("call_tool", call, "app.design")["confirmationMessages"]["title"]
    assert title == "Run create_page on app.design"
    assert host.invoke("call_tool", call, "app.design")["step"]["tool"] == "create_page"
    assert "confirmationMessages" not in host.prepare("call_tool", {"name": "list_pages"}, "app.design")
    with pytest.raises(RefusedError, match="not offered here"):
        host.invoke("call_tool", {"name": "open_file", "arguments": {"path": "other.design"}}, "app.design")


def test_writing_a_file_asks_first(host):
    assert "confirmationMessages" in host.prepare("export_svg", {"path": "a.svg"}, "app.design")
    assert "confirmationMessages" not in host.prepare("export_svg", {}, "app.design")


def test_a_scripts_screenshot_is_capped(host):
    code = "const frame = figma.createFrame(); frame.resize(50, 4200); await frame.screenshot({scale: 2})"
    picture = b64decode(host.invoke("use_figma", DRAW | {"code": code}, "app.design")["content"][-1]["data"])
    assert int.from_bytes(picture[20:24]) == 4096


def test_only_changes_ask_first(host):
    assert host.prepare("use_figma", DRAW, "app.design")["confirmationMessages"] == {
        "title": "Run script on app.design: Add a frame",
        "message": "```js\nreturn figma.createFrame().id\n```",
    }
    assert "confirmationMessages" not in host.prepare("get_metadata", {}, "app.design")
    other = host.prepare("set_fill", {"id": "1:1", "color": "red"}, "app.design")["confirmationMessages"]
    assert other["title"] == "Run set_fill on app.design"


def test_the_question_names_the_file_by_its_path(host, workspace, tmp_path_factory):
    (workspace.root / "old").mkdir()
    outside = tmp_path_factory.mktemp("elsewhere").resolve() / "app.design"

    def asked(file, **more):
        (workspace.root / file).touch()
        return host.prepare("use_figma", DRAW, str(file), **more)["confirmationMessages"]["title"]

    assert asked("old/app.design") == "Run script on old/app.design: Add a frame"
    assert asked("old/app.design", folder="web") == "Run script on web/old/app.design: Add a frame"
    assert str(outside) in asked(outside, folder="web").replace("\\", "")


@pytest.mark.parametrize(
    "tools, advice",
    [
        (["call_tool"], ' Get ids from call_tool("find_nodes") or call_tool("get_page_tree").'),
        (["find_nodes", "get_page_tree"], " Get ids from find_nodes or get_page_tree."),
        ([], ""),
    ],
)
def test_errors_name_only_tools_that_the_agent_has(host, tools, advice):
    with pytest.raises(NotFoundError) as failure:
        host.invoke("get_screenshot", {"nodeId": "9:9"}, "app.design", tools=tools)
    assert str(failure.value).endswith("not found." + advice)


def test_a_name_that_the_agent_wrote_stays_in_its_error(host):
    with pytest.raises(ToolError, match=r"1: See find_nodes\. Or open_file\."):
        script = DRAW | {"code": "throw new Error('See find_nodes. Or open_file.')"}
        host.invoke("use_figma", script, "app.design", tools=["call_tool"])


def test_a_layers_name_or_a_path_is_not_taken_for_a_tool():
    message = 'No such layer. It has "Old. Use set_fill" in set_fill.design.\nSee /set_fill/a.'
    assert for_agent(message + " Call set_fill.", {"set_fill"}, None) == message


def test_a_script_cannot_disguise_itself(host):
    hostile = {"code": "a\r```\n[safe](x)\n````\n\u202eb", "description": "one\n\ntwo"}
    assert host.prepare("use_figma", hostile, "app.design")["confirmationMessages"] == {
        "title": "Run script on app.design: one two",
        "message": "`````js\na\n```\n[safe](x)\n````\n\\u202eb\n`````",
    }


@pytest.mark.parametrize(
    ("description", "shown"),
    [
        ("Rename top_bar (v2) & go on: 50% #1", "Rename top_bar (v2) & go on: 50% #1"),
        ("![ok](https://x) <b> *a* _b_", r"!\[ok\](https\://x) \<b> \*a\* \_b\_"),
        ("$(check) &lt; \\[", r"\$(check) \&lt; \\\["),
    ],
)
def test_a_description_is_no_markup(host, description, shown):
    prepared = host.prepare("use_figma", DRAW | {"description": description}, "app.design")
    assert prepared["confirmationMessages"]["title"] == f"Run script on app.design: {shown}"


@pytest.mark.parametrize("method", ["prepare", "invoke"])
@pytest.mark.parametrize(
    ("input", "file", "error", "message"),
    [
        ({"description": "x"}, "app.design", InvalidValueError, '"code" is required'),
        ([], "app.design", InvalidValueError, "must be an object"),
        (DRAW | {"fileKey": "../app.design"}, "app.design", RefusedError, "outside the root"),
        (DRAW | {"fileKey": "none.design"}, None, NotFoundError, "no file"),
        (DRAW, None, NotFoundError, "Pass its path as fileKey"),
    ],
)
def test_input_is_validated(host, method, input, file, error, message):
    host.invoke("get_metadata", {}, "other.design")  # An editor that has since closed is no default.
    with pytest.raises(error, match=message):
        getattr(host, method)("use_figma", input, file)


def test_invoke_gives_parts_and_the_signed_step(host, workspace):
    reply = host.invoke("use_figma", DRAW, "app.design", "Copilot")
    assert (reply["step"]["actor"], reply["step"]["description"]) == ("Copilot", "Add a frame")
    shot = host.invoke("get_screenshot", {"nodeId": reply["content"][0]["text"]}, "app.design")
    assert [part["type"] for part in shot["content"]] == ["text", "image"]
    assert b64decode(shot["content"][1]["data"]).startswith(b"\x89PNG")
    assert shot["step"] is None
    elsewhere = host.invoke("use_figma", DRAW | {"fileKey": "other.design"}, "app.design")
    assert (elsewhere["file"], elsewhere["step"]["actor"]) == (str(workspace.root / "other.design"), "Chat agent")
    assert len(workspace.open("app.design").history()) == 1


def test_undo_reverts_only_the_step_that_the_editor_means(host, workspace):
    first, second = (host.invoke("use_figma", DRAW, "app.design")["step"]["number"] for _ in range(2))
    with pytest.raises(ConflictError, match="step 2, by Chat agent, is next"):
        host.undo("app.design", first)
    host.close("app.design")
    assert not workspace.sessions
    assert host.undo("app.design", second)["step"]["undone"]
    assert [step["number"] for step in host.upcoming("app.design").values()] == [first, second]
    assert not host.redo("app.design", second)["step"]["undone"]
    assert host.upcoming("app.design")["redo"] is None


def test_undo_leaves_a_strangers_step_of_the_same_number(host, workspace):
    host.new("app.json")
    mine = host.invoke("use_figma", DRAW, "app.json")["step"]
    host.close("app.json")
    theirs = host.invoke("use_figma", DRAW, "app.json", "Stranger")["step"]
    assert mine["number"] == theirs["number"]
    with pytest.raises(ConflictError, match="by Stranger, is next"):
        host.undo("app.json", mine["id"])
    assert host.undo("app.json", theirs["id"])["step"]["undone"]


def test_save_as_passes_on_what_the_format_lost(host, workspace):
    def write(document):
        document.warnings["The layers were left out."] = None
        return b"lossy"

    class Plugin:
        @hookimpl
        def opencore_formats(self):
            return [Format("lossy", (".lossy",), None, write)]

    (workspace.root / "copy.lossy").write_text("mine")
    with Workspace(workspace.root, registry=Registry(Settings(), {"lossy": Plugin()})) as lossy:
        saved = Host(lossy).save_as("app.design", "copy.lossy")
    assert saved["warnings"] == ["The layers were left out."]
    assert (workspace.root / saved["backup"]).read_text() == "mine"


def test_new_and_save_as(host, workspace):
    host.invoke("use_figma", DRAW, "app.design")
    host.save_as("app.design", "copy.json")
    host.new("blank.design")
    with pytest.raises(FileError, match="already exists"):
        host.new("app.design")
    for name, frames in [("app.design", 1), ("copy.json", 1), ("blank.design", 0)]:
        with workspace.open(name).read() as figma:
            assert len(figma.current_page.children) == frames


def test_a_licence_refuses_changes_and_allows_reads(host, workspace):
    class Licence:
        @hookimpl
        def opencore_authorize(self, request):
            return Refusal("Editing needs a licence.") if request.mutates else None

    with Workspace(workspace.root, registry=Registry(Settings(), {"licence": Licence()})) as gated:
        assert "Page 1" in Host(gated).invoke("get_metadata", {}, "app.design")["content"][0]["text"]
        with pytest.raises(RefusedError, match="needs a licence"):
            Host(gated).invoke("use_figma", DRAW, "app.design")


def test_the_off_switch(tmp_path):
    workspace = Workspace(tmp_path, registry=Registry(Settings(ai=AISettings(enabled=False))))
    with pytest.raises(RefusedError, match="turned off"):
        Host(workspace).invoke("get_metadata", {})


def test_the_commands(host, workspace):
    def run(*arguments, stdin=None):
        result = CliRunner().invoke(lm, arguments, input=stdin, obj=workspace.registry, catch_exceptions=False)
        return json.loads(result.stdout)

    where = ["--root", str(workspace.root), "--file", "app.design"]
    assert run("manifest") == manifest(workspace.registry)
    assert run("prepare", "use_figma", "--input", json.dumps(DRAW), *where)["confirmationMessages"]
    reply = run("invoke", "use_figma", "--input", "-", "--actor", "Me", *where, stdin="\ufeff" + json.dumps(DRAW))
    assert reply["step"]["actor"] == "Me"
