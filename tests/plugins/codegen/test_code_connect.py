import json

import pytest

from opencore import Workspace
from opencore.testing import check_refusal, check_tool

DESIGN = """<>
<Component name="Plus" w={9} h={9}><Star w={9} h={9} /></Component>
<ComponentSet name="Button" properties={{Label: "Save", "Has icon": false,
  Icon: {type: "INSTANCE_SWAP", defaultValue: "Plus"}}}>
  {["Primary", "Ghost"].flatMap((kind) => ["Default", "Disabled"].map((state) =>
    <Component name={`Kind=${kind}, State=${state}`} flex="row">
      <Instance of="Plus" visible={false} componentPropertyReferences={{visible: "Has icon", mainComponent: "Icon"}} />
      <Text componentPropertyReferences={{characters: "Label"}}>Save</Text>
    </Component>))}
</ComponentSet>
<Frame name="Page" flex="col" w={300}>
  <Instance of="Button" Kind="Ghost" State="Disabled" Label="a < b" /><Instance of="Button" hasIcon w="fill" />
</Frame></>"""
TEMPLATE = """// url=https://www.figma.com/design/abc/Kit?node-id={id}
// source=src/Button.tsx
// component=Button
import figma from "figma";
import type {{ Figma }} from "./types";

interface Looks {{ [name: string]: string }}
const instance = figma.selectedInstance;
const pick = <T,>(value: T, other?: T): T => value ?? other!;
const tone = pick(instance.getEnum("Kind", {{ Primary: "solid", Ghost: "clear" }} satisfies Looks)) as string;
const icon = instance.getBoolean("Has icon") ? instance.getInstanceSwap("Icon")?.executeTemplate().example : undefined;
const {{ renderProp, renderChildren }} = figma.helpers.react;
const label = renderChildren(instance.getString("Label"));

export default {{
  example: figma.code`<Button tone="${{tone}}"${{renderProp("icon", icon)}}>${{label}}</Button>`,
  imports: ['import {{ Button }} from "@acme/ui"'],
  id: "button",
}};
"""


@pytest.fixture
def ids(session, tmp_path):
    (tmp_path / "src").mkdir()
    session.call("render", {"jsx": DESIGN})
    with session.read() as figma:
        return {each.name: each.id for each in figma.current_page.children}


@pytest.fixture
def connect(session, ids):
    mapping = {"nodeId": ids["Button"], "source": "src/Button.tsx", "componentName": "Button", "label": "React"}
    return lambda **changes: session.call("add_code_connect_map", mapping | changes)


def context(session, id, **arguments):
    return session.call("get_design_context", {"nodeId": id, "excludeScreenshot": True} | arguments)


@pytest.mark.parametrize(
    ("source", "statement", "call"),
    [
        (None, "import { Button }", '<Button label={"a < b"} hasIcon={false} kind="Ghost" state="Disabled" />'),
        (
            """type Tone = "primary" | "ghost";
            export default function B(props: {tone?: Tone; isDisabled?: boolean; children: ReactNode}) {
            return <b /> }""",
            "import Button",
            '<Button tone="ghost" isDisabled>{"a < b"}</Button>',
        ),
        (
            """const looks = cva("", {variants: {kind: {primary: "a", ghost: "b"}}});
            function Button({className, ...rest}: React.ComponentProps<"button">) { return <b /> }
            export { Button, looks }""",
            "import { Button }",
            '<Button kind="ghost" disabled>{"a < b"}</Button>',
        ),
    ],
)
def test_a_mapped_instance_is_a_call_with_the_props_that_the_source_declares(
    connect, export, tmp_path, source, statement, call
):
    if source:
        (tmp_path / "src/Button.tsx").write_text(source)
    assert bool(connect().warnings) == (source is None)
    code = export()
    assert "Button" not in code
    assert f'{statement} from "../src/Button";' in code["Page"]
    assert call in code["Page"]


def test_a_mapping_is_a_file_that_other_sessions_read(session, ids, connect, registry, tmp_path):
    assert connect().value["path"] == "code-connect/button.react.json"
    connect(componentName="Kit.Button", source="@acme/kit")
    (file,) = (tmp_path / "code-connect").iterdir()
    assert json.loads(file.read_text())["componentName"] == "Kit.Button"
    session.call("save_file", {"path": "app.design"})
    with Workspace(tmp_path, registry=registry, read_only=True) as other:
        reader = other.open("app.design")
        code = context(reader, ids["Page"]).value
        assert 'import { Kit } from "@acme/kit";' in code
        assert "<Kit.Button" in code
        assert "function Button" in context(reader, ids["Page"], disableCodeConnect=True).value
        assert "Kit" not in context(reader, ids["Page"], clientFrameworks="vue").value
        check_refusal(
            reader,
            "add_code_connect_map",
            {"nodeId": ids["Plus"], "source": "a", "componentName": "A", "label": "React"},
            "read-only",
        )


def test_figmas_workflow(session, ids):
    def unmapped():
        found = check_tool(session, "get_code_connect_suggestions", {"nodeId": ids["Page"]}).value["components"]
        return {each["name"]: each["mainComponentNodeId"] for each in found}

    assert unmapped() == {"Button": ids["Button"], "Plus": ids["Plus"]}
    described = check_tool(session, "get_context_for_code_connect", {"nodeId": ids["Button"]}).value
    assert described["properties"]["Kind"]["variantOptions"] == ["Primary", "Ghost"]
    assert described["properties"]["Label"] == {"type": "TEXT", "defaultValue": "Save"}
    mappings = [
        {"nodeId": ids[each], "source": "@acme/ui", "componentName": each, "label": "React"}
        for each in ("Page", "Plus")
    ]
    sent = session.call("send_code_connect_mappings", {"mappings": mappings}).value
    assert [each["nodeId"] for each in sent["added"]] == [ids["Plus"]]
    assert "is a frame" in sent["errors"][0]["message"]
    assert list(unmapped()) == ["Button"]
    assert check_tool(session, "get_code_connect_map").value == {
        ids["Plus"]: {
            "componentName": "Plus",
            "source": "@acme/ui",
            "label": "React",
            "snippet": "<Plus />",
            "snippetImports": ['import { Plus } from "@acme/ui";'],
        }
    }
    assert session.call("get_code_connect_map", {"codeConnectLabel": "Vue"}).value == {}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_template_in_the_project_runs(session, ids, connect, export, tmp_path, line_end):
    text = TEMPLATE.format(id=ids["Button"].replace(":", "-")).replace("\n", line_end)
    (tmp_path / "src/Button.figma.ts").write_bytes(text.encode("utf-8-sig"))
    assert '<Button tone="solid" icon={<span' in export()["Page"]
    connect(nodeId=ids["Plus"], componentName="Plus", source="@acme/ui")
    code = export(classes=True)["Page"]
    assert 'import { Button, Plus } from "@acme/ui";' in code
    assert '<Button tone="clear">{"a < b"}</Button>' in code
    assert '<div className="grid self-stretch"><Button tone="solid" icon={<Plus />}>Save</Button></div>' in code
    assert session.call("get_code_connect_map").value[ids["Button"]]["snippet"] == '<Button tone="solid">Save</Button>'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Kind"', '"Knid"', 'has no property "Knid". It has: Label, Has icon'),
        ("const instance =", "const = =", "line 8 is not valid TypeScript"),
        ("import type", "import", 'may import only "figma"'),
        ("const instance =", "tools.delete_node({}); const instance =", "tools"),
    ],
)
def test_a_broken_template_is_named(session, ids, tmp_path, old, new, message):
    (tmp_path / "src/Button.figma.ts").write_text(TEMPLATE.format(id=ids["Button"]).replace(old, new))
    check_refusal(session, "get_design_context", {"nodeId": ids["Page"]}, f"src/Button.figma.ts failed: .*{message}")


def test_a_template_given_to_the_tool_is_kept(connect, export):
    template = """const figma = require("figma");
    export default {example: figma.tsx`<Go>${figma.selectedInstance.findLayers(() => true).length}</Go>`}"""
    connect(template=template, templateDataJson=json.dumps({"imports": ["import Go from 'go'"]}))
    assert 'import Go from "go";' in export()["Page"]
    assert "<Go>1</Go>" in export()["Page"]


def test_files_that_cannot_be_used_are_named(session, ids, tmp_path):
    (tmp_path / "src/Old.figma.tsx").write_text("figma.connect(Button, 'url')")
    assert "src/Old.figma.tsx is not used" in context(session, ids["Page"]).warnings[0]
    (tmp_path / "code-connect").mkdir()
    (tmp_path / "code-connect/a.json").write_text("<<<<<<< HEAD")
    check_refusal(session, "get_design_context", {"nodeId": ids["Page"]}, "code-connect/a.json is not JSON")


@pytest.mark.parametrize("edit", [{"componentName": ""}, {"componentName": "My button"}, {"source": ""}])
def test_a_mapping_that_was_edited_by_hand_is_checked_too(session, ids, connect, tmp_path, edit):
    file = tmp_path / connect().value["path"]
    file.write_text(json.dumps(json.loads(file.read_text()) | edit))
    check_refusal(session, "get_design_context", {"nodeId": ids["Page"]}, "button.react.json needs")
