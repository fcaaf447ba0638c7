"""JSX that is written as CSS would be gives CSS's result, or a warning that leads to it."""
# ruff: noqa: E501

from itertools import pairwise

import pytest

from opencore.testing import check_refusal

SIDES = "['Top', 'Right', 'Bottom', 'Left'].map(side => n[`stroke${side}Weight`])"
TEXTS = "n.findAll(each => each.type === 'TEXT').map(each => each.characters)"


@pytest.fixture
def warnings(session):
    return lambda jsx: " ".join(session.call("render", {"jsx": jsx}).warnings)


@pytest.mark.parametrize(
    ("jsx", "advice", "mended", "fact", "expected"),
    [
        ("<Component ?><Rect w={18} h={18} /></Component>", 'flex="col"', None, "n.width", 18),
        ("<Frame w={90} h={90} ?><Text>a</Text><Text>b</Text></Frame>", 'flex="col"', None, "n.children[1].y", 17),
        ('<Frame w={300} flex justify="between" ?><Rect /></Frame>', 'justify="start"', None, "n.children[0].x", 0),
        ("<Frame w={400} columns={2}><Frame flex ?>A</Frame></Frame>", 'w="fill"', None, "n.children[0].width", 200),
        ("<Frame w={400} columns={2} ?><Frame flex>A</Frame></Frame>", 'items="stretch"', None, "n.children[0].width", 200),
        ('<Frame w={90} flex="col"><Text align="center" ?>a</Text></Frame>', 'w="fill"', None, "n.children[0].width", 90),
        ('<Rect rotate="45deg" ? />', "negate rotate", "rotate={-45}", "n.rotation", -45),
        ("<h1 ?>Title</h1>", "Give size", "size={32}", "n.fontSize", 32),
        ('<Frame w={90} flex="col"><Text ?>Text for two lines</Text></Frame>', 'w="fill"', None, "n.height", 34),
        ('<Frame w={90} style={{flexDirection: "column"}} ?><Frame flex>a</Frame></Frame>', 'items="stretch"', None, "n.children[0].width", 90),
        ('<Frame boxShadow="0 1px 2px red" ? />', "Give the frame a bg", 'bg="white"', "n.fills.length", 1),
        ('<Frame flex w={9}><Rect position="relative" top={4} ? /></Frame>', 'position="absolute"', None, "n.children[0].y", 4),
        ('<Frame w={90} h={90}><Rect inset={0} ? /></Frame>', 'x={0} y={0} w="fill" h="fill"', 'inset={null} x={0} y={0} w="fill" h="fill"', "n.children[0].width", 90),
    ],
)  # fmt: skip
def test_the_warning_leads_to_css_result(warnings, draw, jsx, advice, mended, fact, expected):
    assert advice in warnings(jsx.replace("?", ""))
    assert draw(jsx.replace("?", mended or advice), fact) == expected


@pytest.mark.parametrize(
    ("props", "weights", "color"),
    [
        ('borderBottom="1px solid #00f"', [0, 0, 1, 0], [0, 0, 255]),
        ('style={{borderTop: "solid red 2px", borderLeft: "3px solid red"}}', [2, 0, 0, 3], [255, 0, 0]),
        ('border="1px solid red" borderTop="none"', [0, 1, 1, 1], [255, 0, 0]),
        ('border="red" borderLeft={4}', [1, 1, 1, 4], [255, 0, 0]),
        ('borderColor="red" borderBottomWidth={2}', [0, 0, 2, 0], [255, 0, 0]),
        ('stroke="red" borderBottomWidth={2}', [1, 1, 2, 1], [255, 0, 0]),
    ],
)
def test_borders_by_side(draw, props, weights, color):
    assert draw(f"<Frame {props} />", f"[{SIDES}, hex(n.strokes[0].color)]") == [weights, color]


def test_sides_cannot_differ_in_colour(session):
    jsx = '<Frame border="1px solid gray" borderLeft="4px solid red" />'
    check_refusal(session, "render", {"jsx": jsx}, "borderLeft.*share one colour")


@pytest.fixture
def card(draw):
    draw("""<Component name="Card" flex="col">
      <Frame name="Head" flex><Frame name="Badge/Small" flex><Text name="Label">New</Text></Frame></Frame>
      <Frame name="Buy" flex><Text name="Label">Buy</Text></Frame></Component>""")


@pytest.mark.parametrize("path", ["Head/Badge/Small/Label", "Badge/Small/Label", "Head/Label"])
def test_an_override_by_path(draw, card, path):
    assert draw(f'<Instance of="Card" overrides={{{{"{path}:text": "Old"}}}} />', TEXTS) == ["Old", "Buy"]


def test_an_override_of_several_layers_names_their_paths(warnings, card):
    assert '"Head/Badge/Small/Label", "Buy/Label"' in warnings('<Instance of="Card" overrides={{"Label:text": "a"}} />')


def test_a_nested_variant(draw):
    draw("""<ComponentSet name="Switch"><Component name="On=true" w={40} /><Component name="On=false" w={30} />
      </ComponentSet><Component name="Row" flex><Instance name="Switch" of="Switch" On="true" /></Component>""")
    facts = "[n.children[0].variantProperties.On, n.width]"
    assert draw('<Instance of="Row" overrides={{"Switch:On": false}} />', facts) == ["false", 30]


def test_superscripts_and_subscripts(draw):
    segments = "n.getStyledTextSegments(['openTypeFeatures']).map(s => [s.characters, s.openTypeFeatures])"
    found = draw("<Text openTypeFeatures={{TNUM: true}}>m<sup>2</sup><sub>1</sub></Text>", segments)
    assert found == [["m", {"TNUM": True}], ["2", {"TNUM": True, "SUPS": True}], ["1", {"TNUM": True, "SUBS": True}]]


@pytest.mark.parametrize("jsx", ['<div flex className="p-4">a</div>', '<Frame class="a" />', "<div><p>a</p></div>"])
def test_html_that_parses_warns_of_import_html(warnings, jsx):
    assert "import_html" in warnings(jsx)


@pytest.mark.parametrize(
    "jsx",
    [
        "<!DOCTYPE html><html></html>",
        "<div><button>Go</button></div>",
        '<div style="color: red">a</div>',
        "<p>a<br>b</p>",
        '<div><img src="a.png"></div>',
    ],
)
def test_html_that_fails_leads_to_import_html(session, jsx):
    check_refusal(session, "render", {"jsx": jsx}, "import_html")


@pytest.mark.parametrize("color", ["red", "$Ink"])
def test_only_current_color_is_recoloured(draw, run, color):
    run("figma.createVariable('Ink', 'COLOR', figma.createVariableCollection('C').id, 'red')")
    squares = "".join(f'<rect width="4" height="4" fill="{fill}" />' for fill in ("#010203", "currentColor"))
    jsx = f'<svg viewBox="0 0 4 4" color="{color}">{squares}</svg>'
    assert draw(jsx, "n.children.map(each => hex(each.fills[0].color))") == [[1, 2, 3], [255, 0, 0]]


@pytest.mark.parametrize(
    ("css", "position", "expected"),
    [
        ("linear-gradient(transparent, white)", 0.5, [1, 1, 1, 0.5]),
        ("radial-gradient(red, transparent)", 0.5, [1, 0, 0, 0.5]),
        ("linear-gradient(red, transparent, blue)", 0.25, [1, 0, 0, 0.5]),
        ("linear-gradient(red, transparent, blue)", 0.75, [0, 0, 1, 0.5]),
        ("linear-gradient(red, #00f3)", 0.5, [5 / 6, 0, 1 / 6, 0.6]),
        ("linear-gradient(red -50%, blue 150%)", 0, [0.75, 0, 0.25, 1]),
        ("linear-gradient(red -50%, blue -10%)", 0.5, [0, 0, 1, 1]),
        ("linear-gradient(red 100%, blue)", 0.5, [1, 0, 0, 1]),
        ("linear-gradient(black, 25%, white)", 0.25, [0.5, 0.5, 0.5, 1]),
        ("conic-gradient(red 25%, blue 0 50%, lime 0)", 0, [1, 0, 0, 1]),
        ("conic-gradient(red 25%, blue 0 50%, lime 0)", 0.4, [0, 0, 1, 1]),
        ("conic-gradient(red 25%, blue 0 50%, lime 0)", 1, [0, 1, 0, 1]),
    ],
)
def test_gradients_blend_as_in_css(draw, css, position, expected):
    stops = draw(f'<Rect bg="{css}" />', "n.fills[0].gradientStops")
    low, high = next(pair for pair in pairwise(stops) if pair[0]["position"] <= position <= pair[1]["position"])
    share = (position - low["position"]) / (high["position"] - low["position"])
    color = [low["color"][name] * (1 - share) + high["color"][name] * share for name in "rgba"]
    assert color == pytest.approx(expected, abs=0.01)


def test_a_grid_aligns_its_children_in_their_cells(warnings, draw):
    cells = '<Rect /><Rect gridChildVerticalAlign="MIN" />'
    grid = f'<Frame columns={{2}} rows={{1}} w={{400}} h={{200}} items="center" ?="end">{cells}</Frame>'
    assert "Use justifyItems" in warnings(grid.replace("?", "justify"))
    assert draw(grid.replace("?", "justifyItems"), "n.children.map(c => [c.x, c.y])") == [[100, 50], [300, 0]]


def test_half_a_radius_is_no_oval(warnings):
    assert "<Ellipse>" in warnings('<Rect w={20} h={10} rounded="50%" />')
    assert not warnings('<Rect w={20} h={20} rounded="50%" />')


def test_repeated_props_are_not_shared_or_mixed_up(session, draw):
    row = '<Rect w="fill" h={1} />'
    widths = "[n.children[0].width, n.children[1].children[0].layoutGrow, n.children[0].layoutGrow]"
    assert draw(f'<Frame flex="col" w={{40}}>{row}<Frame flex>{row}</Frame></Frame>', widths) == [40, 1, 0]
    check_refusal(session, "render", {"jsx": "<Rect h={1} /><Rect h={true} />"}, "column 21")
