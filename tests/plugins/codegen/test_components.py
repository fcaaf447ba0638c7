import re
import sys

import pytest

from opencore import Registry, Settings, Workspace, hookimpl
from opencore.testing import check_refusal, check_tool
from opencore_codegen.hooks import CodeTarget

LABEL = '<Text name="Label" componentPropertyReferences={{characters: "Label"}}>Save</Text>'
BUTTON = f"""<ComponentSet name="Button" properties={{{{Label: "Save"}}}}>
  {{[["Small", 80], ["Large", 160]].flatMap(([size, w]) =>
  ["Default", "Hover", "Pressed", "Focused", "Disabled"].map((state, n) =>
    <Component name={{`Size=${{size}}, State=${{state}}`}} flex="row" w={{w}} bg={{`#00000${{n + 1}}`}}>
    {LABEL}</Component>))}}
</ComponentSet>"""
CARD = """<Component name="Card" flex="col" w={200}>
  <Text name="Title">Title</Text><Instance of="Button" name="Action" />
</Component>"""


def page(inside, name="Page"):
    return f'<Frame name="{name}" flex="col">{inside}</Frame>'


def test_defaults_sizes_and_states_come_from_the_set(export):
    code = export(
        f"<>{BUTTON}{page('''<Instance of='Button' Size='Large' State='Disabled' Label='Cancel' />''')}</>",
        classes=True,
    )
    assert '<Button size="Large" label="Cancel" disabled />' in code["Page"]
    for part in (
        'size = "Small", label = "Save"',
        'size === "Small" && "w-20"',
        'size === "Large" && "w-40"',
        "enabled:hover:bg-[#000002] enabled:active:bg-[#000003]",
        "focus-visible:bg-[#000004] disabled:bg-[#000005]",
    ):
        assert part in code["Button"]
    assert "state" not in code["Button"]


def test_a_state_shows_another_picture(export):
    variants = """{["Default", "Hover"].map((state, n) => <Component name={`State=${state}`} flex="row">
      <Star name="Mark" points={5 + n} w={9} h={9} /><Text>a</Text></Component>)}"""
    code = export(f'<ComponentSet name="Tile">{variants}</ComponentSet>', classes=True)["Tile"]
    assert code.count("maskImage") == 2
    assert " group-hover/tile:hidden" in code
    assert " not-group-hover/tile:hidden" in code


def test_a_field_without_a_look_for_focus_keeps_a_ring(export):
    variants = """{["Default", "Focus", "Error"].map((state, n) =>
    <Component name={`State=${state}`} flex="row" w={99} h={30} bg={`#00000${n + 1}`}>
      <Text>a</Text></Component>)}"""
    code = export(f'<ComponentSet name="Input">{variants}</ComponentSet>', classes=True)["Input"]
    assert 'state === "Default" && "bg-[#000001] focus-within:bg-[#000002]"' in code
    assert 'state === "Error" && "bg-[#000003] focus-within:outline-2' in code


def test_an_override_inside_a_nested_instance_is_passed_down(export):
    code = export(f"""<>{BUTTON}{CARD}{page("<Instance of='Card' overrides={{'Label:characters': 'Open'}} />")}</>""")
    assert '<Card actionLabel="Open" />' in code["Page"]
    assert 'actionLabel = "Save"' in code["Card"]
    assert "<Button label={actionLabel} />" in code["Card"]


@pytest.mark.parametrize(
    ("name", "function"), [("Component", "DesignComponent"), ("按钮", "Component按钮"), ("2 up", "Component2Up")]
)
def test_any_name_gives_a_function_that_hides_nothing(export, name, function):
    code = export(f'<><Component name="{name}" flex><Text>a</Text></Component>{page(f"<Instance of={name!r} />")}</>')
    assert f"export function {function}(" in code[function]
    assert f"<{function} />" in code["Page"]


def test_a_slot_is_the_children(session, export):
    session.call(
        "render",
        {
            "jsx": f"<>{BUTTON}<Component name='Panel' flex='col'>"
            "<Slot name='Body' flex='col'><Text>Empty</Text></Slot></Component></>"
        },
    )
    filled = "<Instance of='Panel'><Slot name='Body'><Instance of='Panel' /><Instance of='Button' /></Slot></Instance>"
    code = export(page(f"<Instance of='Panel' />{filled}"))
    assert "<Panel /><Panel><Panel /><Button /></Panel>" in code["Page"]
    assert "{children ?? <p>Empty</p>}" in code["Panel"].replace("( ", "").replace(")}", "}")
    assert "<slot><p " in export(target="vue")["Panel"]


def test_an_instance_that_opens_an_address_is_a_link(session, export):
    session.call("render", {"jsx": f"<>{BUTTON}{page('''<Instance of='Button' />''')}</>"})
    with session.transaction() as figma:
        action = {"type": "URL", "url": "https://example.com"}
        figma.current_page.children[-1].children[0].reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [action]}]
    code = export()
    assert '<Button as="a" href="https://example.com" />' in code["Page"]
    assert 'as: Root = "button"' in code["Button"]


def test_a_second_screen_leaves_the_shared_components_as_they_are(session, render, tmp_path):
    render(f"<>{BUTTON}{CARD}</>")
    first = render(
        page("<Instance of='Button' /><Instance of='Card' overrides={{'Title:characters': 'A'}} />", "First")
    )
    second = render(page("<Instance of='Card' overrides={{'Label:characters': 'B'}} />", "Second"))
    check_tool(session, "export_code", {"path": "src", "ids": [first]})
    value = session.call("export_code", {"path": "src", "ids": [second]}).value
    assert (value["screens"], value["unchanged"]) == (["Second.tsx"], 3)
    assert "data-node-id" not in "".join(each.read_text() for each in (tmp_path / "src").glob("*.tsx"))
    (tmp_path / "src/Card.tsx").write_text("mine")
    check_refusal(session, "export_code", {"path": "src", "ids": [second]}, "already holds another Card.tsx")
    assert (tmp_path / "src/Card.tsx").read_text() == "mine"
    session.call("export_code", {"path": "src", "ids": [second], "overwrite": True})
    assert "function Card" in (tmp_path / "src/Card.tsx").read_text()


def test_a_prop_for_restyling_comes_with_its_screen_and_then_stays(session, render, tmp_path):
    render(f"<>{BUTTON}{CARD}</>")
    plain = render(page("<Instance of='Card' />", "Plain"))
    red = render(page("<Instance of='Card' overrides={{'Label:color': 'red'}} />", "Red"))
    for id, has_prop in ((plain, False), (red, True), (plain, True)):
        session.call("export_code", {"path": "src", "ids": [id], "overwrite": True})
        assert ("labelClassName" in (tmp_path / "src/Button.tsx").read_text()) == has_prop
        assert ("actionLabelClassName" in (tmp_path / "src/Card.tsx").read_text()) == has_prop


def test_a_variant_that_is_another_element_stays_markup(export):
    variants = """<Component name="Kind=Letter" flex><Text>a</Text></Component>
      <Component name="Kind=Icon" w={9} h={9}><Star w={9} h={9} /></Component>"""
    instances = '<Instance of="Avatar" /><Instance of="Avatar" Kind="Icon" />'
    code = export(f'<><ComponentSet name="Avatar">{variants}</ComponentSet>{page(instances)}</>')
    assert "<Avatar /><img src=" in code["Page"]
    assert "src" not in code["Avatar"]


def test_one_variant_can_be_the_look_of_two_states(export):
    variants = """{["Default", "Hover/Focus"].map((state, n) =>
      <Component name={`State=${state}`} flex="row" bg={`#00000${n + 1}`}><Text>a</Text></Component>)}"""
    code = export(f'<ComponentSet name="Button">{variants}</ComponentSet>', classes=True)["Button"]
    assert "hover:bg-[#000002] focus-visible:bg-[#000002]" in code
    assert "state" not in code


def test_the_whole_design_system(session, render, tmp_path):
    check_refusal(session, "export_code", {"path": "ds"}, "no components")
    render(f"<>{BUTTON}{CARD}{page('')}</>")
    check_refusal(session, "export_code", {"path": "ds", "target": "elm"}, "There are: react, vue, html")
    check_refusal(session, "export_code", {"path": "../ds"}, "outside the root")
    session.call("export_code", {"path": "ds"}, dry_run=True)
    assert not list(tmp_path.iterdir())
    assert session.call("export_code", {"path": "ds", "target": "vue"}).value["files"] == [
        "Button.vue",
        "Card.vue",
        "design-system.css",
    ]
    (url,) = re.findall(r'url\("(.*?)"\)', (tmp_path / "ds/design-system.css").read_text())
    assert (tmp_path / "ds" / url).is_file()


def test_tokens_and_text_styles_go_by_name_where_the_project_has_the_theme(themed, render, export):
    id = render('<Frame name="Page" flex gap="$Gap" bg="$Brand"><Text>a</Text><Star w={9} h={9} bg="$Brand" /></Frame>')
    with themed.transaction() as figma:
        style = figma.create_text_style()
        style.name, style.font_size = "Body", 15
        figma.node(id).children[0].text_style_id = style.id
    assert "bg-[var(--brand,#4f46e5)]" in export(classes=True)["Page"]
    themed.call("design_to_tokens", {"format": "tailwind", "path": "styles/theme.css"})
    code = export(classes=True)["Page"]
    assert "gap-gap bg-brand" in code
    assert '<p className="text-body text-black whitespace-nowrap">' in code
    assert '<span className="size-[9px] bg-brand mask-size' in code


def outline(module):
    def lines(element, depth):
        rows = f" x{len(element.loop.rows)}" if element.loop else ""
        yield f"{' ' * depth}{element.kind} {element.tag}{rows} {sorted(element.props)}"
        for child in element.children:
            yield from lines(child, depth + 1) if hasattr(child, "tag") else ()

    return "\n".join(
        [*module.assets, *(line for each in module.components for line in (each.name, *lines(each.root, 1)))]
    )


@hookimpl
def opencore_code_targets():
    return [CodeTarget("Outline", ".txt", outline)]


def test_a_plugins_target_gets_assets_components_and_loops(tmp_path):
    with Workspace(tmp_path, registry=Registry(Settings(), {"outline": sys.modules[__name__]})) as workspace:
        session = workspace.new()
        calls = '{[..."abcdef"].map((each) => <Instance of="Button" Label={each} />)}'
        session.call("render", {"jsx": BUTTON})
        id = session.call("render", {"jsx": page(f"<Star />{calls}")}).value["id"]
        code = session.call("get_design_context", {"nodeId": id, "clientFrameworks": "outline"}).value
        assert code.startswith("imgStar\nButton\n element button")
        assert code.endswith("call Button x6 ['label']")
        assert session.call("export_code", {"path": "a", "ids": [id], "target": "outline"}).value["screens"] == [
            "Page.txt"
        ]
    assert len(list((tmp_path / "design-assets").glob("*.svg"))) == 1
