import re

import pytest

from opencore import Workspace
from opencore.replies import byte_length, reply_parts
from opencore.testing import check_refusal, check_tool, picture

STAR = '<Frame name="Rating" flex="row" gap={4}><Star name="Gold star" w={16} h={16} /><Text>4.5</Text></Frame>'


def context(session, id, **arguments):
    return session.call("get_design_context", {"nodeId": id, "excludeScreenshot": True, **arguments})


def follow(session, id, limit, **arguments):
    """The code of each page, in the order of the document."""
    code, notes = reply_parts(context(session, id, **arguments), limit)
    assert byte_length(code + notes) <= limit
    pages = [code]
    for node, part, offset in re.findall(r'with nodeId ([\d:]+)(?: and part "([\d.]+)")?(?: and offset (\d+))?', code):
        pages += follow(session, node, limit, **arguments | {"part": part, "offset": int(offset or 0)})
    return pages


def files(root):
    """Without the bundled font, which is copied where no catalogue offers it."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file() and not path.name.startswith("inter-")
    }


def test_the_reply_is_code_then_notes_then_a_screenshot(session, render):
    id = render('<Frame name="Price card" w={200} flex="col" gap={10} px={16} py={8} bg="#fff"><Text>Hi</Text></Frame>')
    arguments = {
        "nodeId": id.replace(":", "-"),
        "clientLanguages": "ts",
        "clientFrameworks": "react",
        "forceCode": True,
    }
    code, notes, screenshot = reply_parts(check_tool(session, "get_design_context", arguments), 20_000)
    assert "export default function PriceCard() {" in code
    assert "w-[200px] flex flex-col items-start gap-[10px] px-[16px] py-[8px] bg-white" in code
    assert f'data-node-id="{id}" data-name="Price card"' in " ".join(code.split())
    assert 'Fonts: "Inter" (Regular).' in notes
    assert picture(screenshot).size == (200, 33)
    assert [each.mime_type for each in context(session, id).attachments] == ["text/plain"]


def test_the_selection_stands_in_for_the_node(session, render):
    ids = [render(f'<Frame name="{name}" />') for name in ("One", "One", "2nd")]
    check_refusal(session, "get_design_context", {}, f'Nothing is selected.*{ids[0]} "One"')
    with session.transaction() as figma:
        figma.current_page.selection = [figma.node(id) for id in ids]
    code = session.call("get_design_context").value
    assert re.findall(r"export (?:default )?function (\w+)", code) == ["One", "OneScreen", "Frame2nd"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"nodeId": "0:1"}, "is a page"),
        ({"nodeId": "9:9"}, "9:9"),
        ({"offset": 2}, "offset is 2"),
        ({"part": "7"}, 'no part "7"'),
        ({"fileKey": "other.design"}, "Leave fileKey out"),
        ({"dirForAssetWrites": "../out"}, "outside the root"),
    ],
)
def test_refusals(session, render, arguments, message):
    check_refusal(session, "get_design_context", {"nodeId": render(STAR)} | arguments, message)


def test_file_key_chooses_the_file(workspace):
    id = workspace.new("first.design").call("render", {"jsx": '<Frame name="First" />'}).value["id"]
    workspace.new("second.design")
    assert "function First" in workspace.call("get_design_context", {"fileKey": "first.design", "nodeId": id}).value


def test_variables_keep_their_names_and_modes(themed, render):
    id = render('<Frame flex="row" gap="$Gap" bg="$Brand" modes={{Theme: "Dark"}}><Text size="$Gap">a</Text></Frame>')
    code = context(themed, id).value
    for expected in ("gap-[var(--gap,20px)]", "bg-[var(--brand,#0f172a)]", "text-[length:var(--gap,20px)]"):
        assert expected in code
    assert 'data-theme="dark"' in code


def test_instances_are_calls_of_one_component(session, screen):
    code = context(session, screen(session, "components")).value
    assert code.count("function Button(") == 1
    for declaration in ('kind?: "Primary" | "Ghost";', "large?: boolean;", "label?: string;", "icon?: ReactNode;"):
        assert declaration in code
    assert 'kind === "Ghost" && "bg-[#e2e8f0]"' in code
    assert re.search(
        r'<Button kind="Ghost" showIcon=\{false\} label="Cancel" className="shrink-0" data-node-id="[\d:]+" />', code
    )
    assert re.search(r'<Card[^>]*showAction=\{false\}[^>]*className="shrink-0 bg-\[#fef9c3\]!"', code)


def test_a_component_set_gives_every_variant(session, screen):
    screen(session, "components")
    with session.read() as figma:
        id = figma.component("Button").parent.id
    code = context(session, id).value
    assert code.count("<Button ") == 4
    assert "{showIcon && (icon ?? <Dot " in code


def test_a_component_swapped_into_itself_does_not_recurse(session, render):
    render('<Component name="Leaf" w={9} h={9} />')
    render('<Component name="Box" flex="row" p={4}><Instance of="Leaf" name="Slot" /></Component>')
    code = context(session, render('<Instance of="Box" overrides={{"Slot:of": "Box"}} />')).value
    assert code.count("<Box") == 1
    assert code.count("p-[4px]") == 2


def test_notes_give_styles_descriptions_and_approximations(session, render):
    id = render('<Component name="Chip" flex="row" stroke="linear-gradient(#f00, #00f)"><Text>a</Text></Component>')
    with session.transaction() as figma:
        style = figma.create_text_style()
        style.name, style.font_size = "Body", 15
        figma.node(id).children[0].text_style_id = style.id
        figma.node(id).description = "For filters"
    notes = context(session, id).attachments[0].data.decode()
    assert '- "Body": Inter Regular 15px' in notes
    assert f'- "Chip" ({id}): "For filters"' in notes
    assert f"In {id}, a stroke of several colours is one colour." in notes


def test_equal_icons_are_one_file_written_once(session, render, tmp_path):
    id = render(f'<Frame flex="col" p={{3}}>{STAR}{STAR}</Frame>')
    code = context(session, id).value
    ((path, data),) = files(tmp_path).items()
    assert re.fullmatch(r"design-assets/gold-star-\w{8}\.svg", path)
    assert b"<svg" in data
    assert f'const imgGoldStar = "/{path}";' in code
    assert code.count("src={imgGoldStar}") == 2
    assert (context(session, id).value, files(tmp_path)) == (code, {path: data})


def test_icons_that_differ_only_inside_are_files_of_their_own(session, render, tmp_path):
    insides = ["<Star />", '<Star bg="red" />', "<Star points={6} />", "<Star x={1} />", "<Star />"]
    icons = "".join(f'<Frame name="Icon" w={{120}} h={{120}}>{each}</Frame>' for each in insides)
    context(session, render(f'<Frame flex="col">{icons}</Frame>'))
    assert len(files(tmp_path)) == 4


def test_an_edited_asset_is_kept(session, render, tmp_path):
    id = render(STAR)
    context(session, id, dirForAssetWrites="public/my icons")
    ((path, data),) = files(tmp_path).items()
    (tmp_path / path).write_bytes(b"mine")
    code = context(session, id, dirForAssetWrites="public/my icons").value
    beside = path.replace(".svg", "-2.svg")
    assert files(tmp_path) == {path: b"mine", beside: data}
    assert f'"/{beside.replace(" ", "%20")}"' in code


def test_a_link_out_of_the_root_is_refused(session, render, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (tmp_path / "design-assets").symlink_to(outside)
    check_refusal(session, "get_design_context", {"nodeId": render(STAR)}, "outside the root")
    assert not files(outside)


def test_where_nothing_can_be_written_small_assets_go_inline(session, render, registry, tmp_path):
    id = render(f'<Frame flex="row">{STAR}<Star name="Burst" points={{400}} /></Frame>')
    with Workspace(tmp_path, registry=registry, read_only=True) as read_only:
        results = {"read-only": context(read_only.adopt(session.snapshot()), id)}
    results["dry run"] = session.call("get_design_context", {"nodeId": id}, dry_run=True)
    assert not files(tmp_path)
    (tmp_path / "design-assets").write_text("a file of this name")
    results["cannot be written"] = context(session, id)
    assert list(files(tmp_path)) == ["design-assets"]
    for reason, result in results.items():
        assert 'const imgGoldStar = "data:image/svg+xml;base64,' in result.value
        assert f"{reason}, so 1 of the files" in result.attachments[0].data.decode()


def test_following_the_comments_of_a_capped_reply_gives_every_layer(session, render):
    cell = "<Text size={10 + n}>{`cell ${row}.${n}`}</Text>"
    row = f'<Frame flex="row" gap={{4}}>{{[1, 2, 3].map((n) => {cell})}}{{row % 2 ? <Rect /> : null}}</Frame>'
    id = render(f'<Frame flex="col">{{Array.from({{length: 40}}, (_, row) => {row})}}</Frame>')
    pages = follow(session, id, 4000)
    for code in pages:
        assert code.endswith("  );\n}\n")
        assert len(re.findall(r"<div\b[^>]*(?<!/)>", code)) == code.count("</div>")
    assert 1 < len(pages) < 12
    assert re.findall(r"cell [\d.]+", "".join(pages)) == [f"cell {row}.{n}" for row in range(40) for n in (1, 2, 3)]


@pytest.mark.parametrize(("count", "limit", "calls"), [(65, 20_000, 1), (400, 20_000, 3)])
@pytest.mark.parametrize("framework", ["react", "vue"])
def test_a_long_list_is_one_loop_that_pages_by_rows(session, render, count, limit, calls, framework):
    row = """<Frame name={"Row " + i} flex="row" gap={8} p={8} w="fill" bg={i % 2 ? "#fff" : "#f5f5f5"}>
      <Ellipse w={24} h={24} bg="#88f" />
      <Frame flex="col"><Text weight={600}>{"Title " + i}</Text><Text color="#666">{"Detail " + i}</Text></Frame>
      <Text>{"$" + i}</Text></Frame>"""
    id = render(
        f'<Frame name="Orders" flex="col" w={{800}}>{{Array.from({{length: {count}}}, (_, i) => {row})}}</Frame>'
    )
    pages = follow(session, id, limit, clientFrameworks=framework)
    assert len(pages) == calls
    assert all(each.count("<li") - each.count("<link") == 1 for each in pages)
    found = re.findall(r'title: "Title (\d+)",\s+detail: "Detail \1",\s+amount: "\$\1"', "".join(pages))
    assert found == [str(each) for each in range(count)]


def test_the_pages_of_a_large_set_are_parts_of_one_function(session, render):
    rows = "{Array.from({length: 30}, (_, n) => "
    rows += "<Text name={`Line ${'abcdef'[n % 6]}`} size={size + n}>{`line ${n}`}</Text>)}"
    variant = (
        f'<Component name={{`Size=${{size}}`}} flex="col"><Frame name="Lines" flex="col">{rows}</Frame></Component>'
    )
    id = render(f'<ComponentSet name="Poem">{{[10, 11, 12].map((size) => {variant})}}</ComponentSet>')
    pages = follow(session, id, 5000)
    assert len(pages) > 2
    assert len({re.search(r"export type.*?PoemProps\) \{", each, re.DOTALL)[0] for each in pages}) == 1
    assert re.findall(r"line \d+", "".join(pages)) == [f"line {n}" for n in range(30)]


def test_a_later_page_does_not_define_a_component_again(session, render):
    render('<Component name="Tag" flex="row"><Text name="Label">a</Text></Component>')
    rows = '{Array.from({length: 40}, (_, n) => <><Instance of="Tag" /><Text>{`line ${n}`}</Text></>)}'
    first, *later = follow(session, render(f'<Frame flex="col">{rows}</Frame>'), 5000)
    assert "function Tag(" in first
    assert later
    assert all("function Tag(" not in each and 'import { Tag } from "./Tag";' in each for each in later)


@pytest.mark.parametrize(
    ("frameworks", "start"),
    [
        ("Vue", "<template>"),
        ("html, nuxt", "<template>"),
        ("vue.js", "<template>"),
        ("html", "<!doctype"),
        ("swiftui", "export"),
        ("html,css", "export"),
    ],
)
def test_the_framework_chooses_the_target(session, render, frameworks, start):
    assert context(session, render("<Frame />"), clientFrameworks=frameworks).value.startswith(start)


def test_notes_tell_where_each_control_leads(session, render):
    checkout = render('<Frame name="Check out" />')
    id = render(
        '<Frame flex="col"><Text name="Pay">Pay</Text><Frame name="Back button" flex><Text>Back</Text></Frame></Frame>'
    )
    with session.transaction() as figma:
        pay, back = figma.node(id).children
        go = {"type": "NODE", "destinationId": checkout, "navigation": "NAVIGATE"}
        pay.reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [go]}]
        back.reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [{"type": "BACK"}]}]
        lines = [
            f'- {pay.id}: "Pay" on click goes to "Check out" ({checkout})',
            f'- {back.id}: "Back button" on click goes back',
        ]
    result = context(session, id)
    assert "\n".join(["Interactions:", *lines]) in result.attachments[0].data.decode()
    assert re.search(r'<a\s+href="/check-out"', result.value)


def test_one_huge_text_is_cut_inside_its_element(session, render):
    code, _ = reply_parts(context(session, render(f"<Text w={{600}}>{'word ' * 2000}</Text>")), 4000)
    assert "The text is cut" in code
    assert re.search(r"</p>\s+(</>\s+)?\);\n}\n$", code)


def test_a_deep_design_goes_on_from_where_a_page_ends(session, render):
    pages = follow(session, render("<Frame flex p={1}>" * 40 + "<Text>the end</Text>" + "</Frame>" * 40), 5000)
    assert ["the end" in each for each in pages] == [*[False] * (len(pages) - 1), True]
    assert 1 < len(pages) < 6


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ('h={60} textAlignVertical="CENTER"', "content-center"),
        ('h={8} textAlignVertical="CENTER"', "[align-content:unsafe_center]"),
        ('h={8} textAlignVertical="BOTTOM"', "[align-content:unsafe_flex-end]"),
    ],
)
def test_lines_that_are_taller_than_their_box_keep_their_alignment(session, render, more, expected):
    id = render(f"<Frame w={{99}} h={{99}}><Text w={{40}} lineHeight={{30}} {more}>x</Text></Frame>")
    assert expected in session.call("get_design_context", {"nodeId": id}).value
