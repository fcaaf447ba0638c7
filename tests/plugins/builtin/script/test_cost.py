"""Cost follows the size of the work. These count operations, since times vary."""

import json
from itertools import product

import pytest

from opencore import ToolError
from opencore.figma import checked_value
from opencore.layout.engine import Layout
from opencore_builtin.script import service
from opencore_builtin.script.sandbox import folding
from opencore_builtin.script.sandbox.bridge import Bridge

BUTTONS = """<ComponentSet name="Button" properties={{Label: "Go"}}>{["S", "L"].map(size =>
  <Component name={`Size=${size}`} flex><Text name="Label" componentPropertyReferences={{characters: "Label"}} />
  </Component>)}</ComponentSet>"""


@pytest.fixture
def calls(monkeypatch):
    def count(owner, name):
        made, original = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: made.append(name) or original(*arguments))
        return made

    return count


@pytest.mark.parametrize(
    "row",
    [
        '<Instance of="Button" Size="L" Label="a" w="fill" overrides={{"Label:opacity": 0.5}} />',
        '<Vector d="M0 0L4 0L4 4Z" w={8} h={8} />',
        '<svg viewBox="0 0 10 10" width={20} height={20}><path d="M0 0L5 5" stroke="red" /></svg>',
        '<Frame flex w="fill" bg="linear-gradient(red, blue)"><Text w="fill">a</Text></Frame>',
        "<Frame flex><Rect /><Ellipse right={0} top={0} w={8} h={8} /></Frame>",
    ],
    ids=lambda row: row[1:12],
)
def test_a_list_in_jsx_is_not_laid_out_for_each_row(session, calls, row):
    session.call("render", {"jsx": BUTTONS})
    placed = calls(Layout, "place")
    session.call("render", {"jsx": f'<Frame flex="col" w={{200}}>{row * 60}</Frame>'})
    assert 60 <= len(placed) < 60 * 12


def test_a_list_in_a_script_is_not_laid_out_for_each_row(session, run, calls):
    session.call("render", {"jsx": BUTTONS})
    placed = calls(Layout, "place")
    run("""const list = figma.createAutoLayout("VERTICAL", {width: 200}), buttons = figma.currentPage.children[0]
        for (let i = 0; i < 60; i++) {
          const row = figma.createAutoLayout(), text = figma.createText()
          const button = buttons.defaultVariant.createInstance()
          list.appendChild(row), row.appendChild(text), row.appendChild(button)
          button.setProperties({Size: "L", Label: "a"})
          text.characters = "Row"
          row.layoutSizingHorizontal = text.layoutSizingHorizontal = "FILL"
        }""")
    assert 60 <= len(placed) < 60 * 12


@pytest.mark.parametrize(
    "loop",
    [
        'for (const row of [...list.children]) row.characters = "Longer words ".repeat(9), row.height',
        "for (const row of [...list.children]) list.appendChild(row.clone()), list.height",
        "const other = figma.createAutoLayout(); for (const row of list.children.slice(0, 80)) other.appendChild(row)",
        """const group = figma.group([figma.createRectangle()], figma.currentPage)
           for (let i = 0; i < 100; i++) { const r = figma.createRectangle(); group.appendChild(r); r.x = i }""",
    ],
    ids=["retype", "clone", "move", "group"],
)
def test_a_loop_over_a_list_does_not_lay_it_out_each_time(session, run, calls, loop):
    session.call("render", {"jsx": '<Frame flex="col" w={200}>' + '<Text w="fill">a</Text>' * 100 + "</Frame>"})
    placed = calls(Layout, "place")
    run(f"const list = figma.currentPage.children[0]; {loop}")
    assert 100 <= len(placed) < 100 * 6


@pytest.mark.parametrize(
    "props",
    [
        '{layoutMode: "GRID", gridColumnCount: 4, width: 400}',
        '{layoutMode: "GRID", gridColumnCount: 4, width: 400, height: 900}',
        '{layoutWrap: "WRAP", width: 400, primaryAxisAlignItems: "CENTER", counterAxisAlignItems: "CENTER"}',
        '{layoutMode: "VERTICAL", primaryAxisAlignItems: "CENTER", counterAxisAlignItems: "CENTER"}',
        '{layoutMode: "VERTICAL", primaryAxisAlignItems: "SPACE_BETWEEN", height: 900}',
    ],
    ids=["grid", "fixed grid", "wrap", "centred", "spread"],
)
def test_reading_where_each_new_child_is_does_not_lay_out_the_list(run, calls, props):
    placed = calls(Layout, "place")
    run(f"""const screen = figma.createAutoLayout("VERTICAL"), list = figma.createAutoLayout()
        screen.appendChild(figma.createText()), screen.appendChild(list), list.set({props})
        for (let i = 0; i < 200; i++) {{
          const child = figma.createRectangle(); list.appendChild(child); child.x + child.y; child.absoluteBoundingBox
        }}""")
    assert 200 <= len(placed) < 200 * 10


def test_long_loops_seldom_wait_for_the_host(run, calls):
    answered = calls(Bridge, "answer")
    total = run("""const page = figma.currentPage
        for (let i = 0; i < 1000; i++) figma.createRectangle().x = i
        for (let i = 0; i < page.children.length; i++) page.children[i].y = 1
        return page.findAll(node => node.y === 1).reduce((sum, node) => sum + node.x, 0)""")
    assert total == 499_500
    assert len(answered) < service.UNBATCHED_START + 50


def test_batched_writes_store_what_direct_ones_do(workspace, monkeypatch):
    code = """const paints = [[], [{type: "SOLID", color: {r: 1, g: 0, b: 0, a: 0.5}}]]
        for (const type of ["Rectangle", "Frame", "Star", "Line", "Text"]) for (const n of [0, 1, 1, 0]) {
          const node = figma["create" + type]()
          node.x = 5, node.x = n, node.name = "a".repeat(n), node.opacity = n, node.strokeWeight = 2 - n
          node.resize(100, type === "Line" ? 0 : 0.5 + n)
          node.fills = paints[n], node.strokes = paints[1 - n]
        }"""
    rows = []
    for start in (0, 10_000):
        monkeypatch.setattr(service, "UNBATCHED_START", start)
        session = workspace.new()
        session.call("eval", {"code": code})
        rows.append(session.snapshot().rows())
    assert rows[0] == rows[1]


def test_awkward_values_arrive_the_same_in_a_batch(workspace, monkeypatch):
    code = r"""for (const name of ["a\tb\nc", '"$"', "$", "batch", "__proto__", "\\ud", "😀"]) {
          const node = figma.createRectangle()
          node.name = name, node.setPluginData(name, name)
          node.fills = [{type: "SOLID", opacity: undefined, color: {r: 1, g: 0, b: 0}, boundVariables: {}}]
          node.dashPattern = new Set([1, 2n])
        }
        return figma.currentPage.children.map(n => [n.name, n.getPluginData(n.name), n.fills[0].opacity, n.dashPattern])
    """
    names = ["a\tb\nc", '"$"', "$", "batch", "__proto__", "\\ud", "😀"]
    for start in (0, 10_000):
        monkeypatch.setattr(service, "UNBATCHED_START", start)
        assert workspace.new().call("eval", {"code": code}).value == [[name, name, 1, [1, 2]] for name in names]


def test_a_repeated_tag_is_read_for_its_own_place(session):
    row = '<Rect w="fill" h={9} />'
    jsx = f'<Frame flex="col" w={{90}}>{row}<Frame flex w={{50}}>{row}</Frame></Frame>'
    session.call("render", {"jsx": jsx})
    with session.read() as figma:
        assert [each.width for each in figma.current_page.find_all() if each.type == "RECTANGLE"] == [90, 50]
    cell = '<Frame w={9} h={9} rotate="x" />'
    with pytest.raises(ToolError, match="line 2, column 20: <Frame> rotate"):
        session.call("render", {"jsx": f"const unused = {cell};\n{cell}"})


def test_every_folded_write_has_the_outcome_of_a_direct_one(workspace, monkeypatch):
    values = [0, 3, -1, True, "", "center", None, [], [2, 1], [{"type": "SOLID", "color": "red"}], {"type": "NONE"}]
    outcomes = []
    for start in (0, 100_000):
        monkeypatch.setattr(service, "UNBATCHED_START", start)
        session, refused = workspace.new(), []
        with session.transaction() as figma:
            writes = []
            for member, type in folding.TYPES.items():
                for name, value in product(folding.plain_properties(type), values):
                    try:
                        checked_value(figma, name, value)
                        writes.append([member, name, value])
                    except ToolError:
                        refused.append([member, name, value])
        code = "for (const [create, name, value] of %s) figma[create]()[name] = value"
        session.call("eval", {"code": code % json.dumps(writes)})
        with pytest.raises(ToolError) as refusal:
            session.call("eval", {"code": code % json.dumps([*writes[:300], refused[0]])})
        outcomes.append((session.snapshot().rows(), str(refusal.value)))
    assert len(writes) > 500
    assert outcomes[0] == outcomes[1]
