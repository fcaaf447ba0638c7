import base64

import pytest

from opencore import OpenCoreError
from opencore.testing import assert_sound, check_refusal, check_tool
from opencore_builtin.script.jsx.props import rules_for

BOXES = "n.children.map(box)"
SQUARE = "<Rect w={10} h={10} />"


@pytest.mark.parametrize(
    ("jsx", "expression", "expected"),
    [
        ("<Frame />", "[box(n), n.fills, n.clipsContent, n.layoutMode]", [[0, 0, 100, 100], [], False, "NONE"]),
        (f"<view p={{4}}>{SQUARE}</view>", "[n.layoutMode, n.width, n.height]", ["VERTICAL", 18, 18]),
        ("<Frame pt={1} py={2} p={3} />", "[n.paddingTop, n.paddingBottom, n.paddingLeft]", [1, 2, 3]),
        ('<Frame p="1px 2px" />', "[n.paddingTop, n.paddingRight, n.paddingBottom]", [1, 2, 1]),
        (
            "<Frame bg='red' style={{backgroundColor: 'blue', width: '12px'}} />",
            "[hex(n.fills[0].color), n.width]",
            [[255, 0, 0], 12],
        ),
        ("<Frame minW={1} style={{minWidth: 9}} />", "n.minWidth", 1),
        ("<Frame pl={1} style={{padding: 9}} />", "[n.paddingLeft, n.paddingTop]", [1, 9]),
        ("<Frame rounded={1} style={{borderTopLeftRadius: 9}} />", "n.topLeftRadius", 1),
        ("<Frame flex w={50}><Frame flex='col' style={{flex: 1}} /></Frame>", "n.children[0].width", 50),
        ("<Frame p={1} style={{paddingTop: 9}} />", "n.paddingTop", 1),
        (
            f'<Frame flex="row" w={{100}} h={{30}}>{SQUARE}<Rect w="fill" h="fill" /></Frame>',
            BOXES,
            [[0, 0, 10, 10], [10, 0, 90, 30]],
        ),
        ('<Frame flex="col" h={90}><Rect grow /><Rect grow={2} /></Frame>', "n.children.map(c => c.height)", [30, 60]),
        (
            '<Frame w={50} items="stretch"><Rect h={5} /><Rect w={7} h={5} /></Frame>',
            BOXES,
            [[0, 0, 50, 5], [0, 5, 7, 5]],
        ),
        (
            f'<Frame flex="row" w={{50}} h={{30}} justify="between" align="center">{SQUARE * 2}</Frame>',
            BOXES,
            [[0, 10, 10, 10], [40, 10, 10, 10]],
        ),
        (f"<Frame wrap w={{25}} gap={{2}} rowGap={{5}}>{SQUARE * 3}</Frame>", "box(n.children[2])", [0, 15, 10, 10]),
        (
            f"<Frame flex minW={{40}}>{SQUARE}<Rect x={{3}} y={{4}} /></Frame>",
            "[n.width, box(n.children[1])]",
            [40, [3, 4, 100, 100]],
        ),
        (
            "<Frame><Rect right={5} bottom={6} w={10} h={10} /></Frame>",
            "(n.resize(200, 50), box(n.children[0]))",
            [185, 34, 10, 10],
        ),
        ('<Frame w={80} h={100}><Rect w="fill" /></Frame>', "(n.resize(90, 9), n.children[0].width)", 90),
        (
            "<Frame><Rect x={45} w={10} constraints={{horizontal: 'CENTER'}} /></Frame>",
            "(n.resize(200, 9), n.children[0].x)",
            95,
        ),
        (
            '<Frame columns="1fr 20" w={100} gap={4}><Rect w="fill" h={10} /><Rect w={5} h={5} />'
            '<Rect colSpan={2} w="fill" h={30} /></Frame>',
            f"[n.height, n.gridRowCount, {BOXES}]",
            [44, 2, [[0, 0, 76, 10], [80, 0, 5, 5], [0, 14, 100, 30]]],
        ),
        (
            '<Frame grid columns={2} rows="10 10" w={40}><Rect col={2} row={2} w={5} h={5} /></Frame>',
            BOXES,
            [[20, 10, 5, 5]],
        ),
        ("<Rect rounded={4} roundedTL={9} />", "[n.topLeftRadius, n.bottomLeftRadius]", [9, 4]),
        ('<Frame stroke="red" />', "[n.strokeWeight, n.strokeAlign]", [1, "INSIDE"]),
        (
            '<Frame border="2px dashed red" strokeTopWeight={5} />',
            "[n.strokeLeftWeight, n.strokeTopWeight, n.dashPattern]",
            [2, 5, [6, 6]],
        ),
        (
            '<Line w={30} stroke="red" strokeCap="round" strokeDash="4 2" />',
            "[box(n), n.strokeCap, n.dashPattern]",
            [[0, 0, 30, 0], "ROUND", [4, 2]],
        ),
        (
            '<Rect rotate={30} opacity="0.5" blendMode="color-burn" mask />',
            "[n.rotation, n.opacity, n.blendMode, n.isMask]",
            [30, 0.5, "COLOR_BURN", True],
        ),
        ("<Rect relativeTransform={[[-1, 0, 7], [0, 1, 8]]} />", "n.relativeTransform", [[-1, 0, 7], [0, 1, 8]]),
        (
            '<Rect shadow="0 4px 8 2 rgba(0, 0, 0, 0.5), inset 1 1 0 red" blur={3} />',
            "n.effects.map(e => [e.type, e.radius, e.spread ?? 0, e.color?.a ?? 0])",
            [["INNER_SHADOW", 0, 0, 1], ["DROP_SHADOW", 8, 2, 0.5], ["LAYER_BLUR", 3, 0, 0]],
        ),
        (
            '<Rect bg="linear-gradient(to right, red, lime, blue 80%)" />',
            "[n.fills[0].gradientTransform, n.fills[0].gradientStops.map(s => s.position)]",
            [[[1, 0, 0], [0, 1, 0]], [0, 0.4, 0.8]],
        ),
        ("<Star points={6} innerRadius={0.5} />", "[n.pointCount, n.innerRadius]", [6, 0.5]),
        (
            "<Ellipse arcData={{endingAngle: 3}} innerRadius={0.5} />",
            "n.arcData",
            {"startingAngle": 0, "endingAngle": 3, "innerRadius": 0.5},
        ),
        (
            '<Frame><Vector d="M10 10 L30 10 L30 50 Z" fill="red" /></Frame>',
            "[box(n.children[0]), n.children[0].strokes]",
            [[10, 10, 20, 40], []],
        ),
        ('<Frame><Vector d="M10 10 L30 50" x={1} y={2} w={40} h={80} /></Frame>', BOXES, [[1, 2, 40, 80]]),
        (
            "<Vector vectorNetwork={{vertices: [{x: 0, y: 0}, {x: 5, y: 9}], segments: [{start: 0, end: 1}]}} />",
            "box(n)",
            [0, 0, 5, 9],
        ),
        (f"<Group x={{5}} y={{5}}>{SQUARE}<Rect x={{20}} w={{10}} h={{10}} /></Group>", "box(n)", [5, 5, 30, 10]),
        (
            f'<BooleanOperation booleanOperation="subtract"><Rect />{SQUARE}</BooleanOperation>',
            "[n.booleanOperation, n.width]",
            ["SUBTRACT", 100],
        ),
        (
            "<Section><Frame /><Frame /></Section>",
            f"[box(n), {BOXES}]",
            [[0, 0, 400, 200], [[50, 50, 100, 100], [250, 50, 100, 100]]],
        ),
        (
            "<Text>Hi</Text>",
            "[n.name, n.fontSize, n.fontName.style, n.textAutoResize]",
            ["Hi", 14, "Regular", "WIDTH_AND_HEIGHT"],
        ),
        ('<Frame flex="col" w={40}><Text w="fill">one two three</Text></Frame>', "n.height", 51),
        ("<Text w={40} truncate>one two three</Text>", "[n.height, n.textTruncation]", [17, "ENDING"]),
        (
            '<Text weight="Semi Bold" italic align="center" textCase="upper" textDecoration="strikethrough">a</Text>',
            "[n.fontName.style, n.textAlignHorizontal, n.textCase, n.textDecoration]",
            ["Semi Bold Italic", "CENTER", "UPPER", "STRIKETHROUGH"],
        ),
        (
            '<Text textAlign="justified" lineHeight={1.5} letterSpacing={2}>a</Text>',
            "[n.lineHeight, n.letterSpacing]",
            [{"unit": "PERCENT", "value": 150}, {"unit": "PIXELS", "value": 2}],
        ),
        (
            '<Text italic>😀 <span weight="bold">b<Text size={20}>c</Text></span></Text>',
            "n.getStyledTextSegments(['fontName', 'fontSize']).map(s => [s.characters, s.fontName.style, s.fontSize])",
            [["😀 ", "Italic", 14], ["b", "Bold Italic", 14], ["c", "Bold Italic", 20]],
        ),
        (
            '<Icon name="lucide:heart" size={48} color="red" />',
            "[n.width, n.height, hex(n.children[0].strokes[0].color), n.children[0].strokeWeight]",
            [48, 48, [255, 0, 0], 4],
        ),
        (
            '<svg viewBox="0 0 10 10" width={20} height={20} fill="none">'
            '<path d="M0 0L5 5" stroke="currentColor" strokeWidth={2} /></svg>',
            "[n.width, n.children[0].width, n.children[0].strokeWeight, hex(n.children[0].strokes[0].color)]",
            [20, 10, 4, [0, 0, 0]],
        ),
    ],
    ids=lambda value: str(value)[:40],
)
def test_props(session, draw, jsx, expression, expected):
    if "<Icon" in jsx:
        pytest.importorskip("opencore_icons")
    assert draw(jsx, expression) == expected
    assert_sound(session)


@pytest.mark.parametrize("type", ["FRAME", "TEXT", "ELLIPSE", "LINE"])
def test_no_value_crashes_a_prop(session, type):
    for name in [*rules_for(type), "style", "bind"]:
        for value in ('""', '"$x"', "{[]}", "{[{}]}", "{{}}", "{true}", "{-1}", '"linear-gradient(,)"'):
            try:
                session.call("render", {"jsx": f"<{type} {name}={value} x={{0}} />"}, dry_run=True)
            except OpenCoreError as error:
                assert str(error).startswith("JSX line 1"), (name, value)


def test_roots_take_free_space(draw):
    draw("<Rect x={10} y={20} />")
    assert draw("<Rect w={50} /><Rect />", "n.parent.children.map(c => [c.x, c.y])") == [[10, 20], [210, 20], [360, 20]]


def test_insert_and_replace(session, draw, run):
    row = draw('<Frame flex><Rect name="a" /><Rect name="b" /></Frame>')
    names = "n.parent.children.map(c => c.name).join('')"
    assert draw('<Rect name="c" /><Rect name="d" />', names, parent_id=row, insert_index=1) == "acdb"
    assert (
        draw('<Rect name="e" />', names, replace_id=run("return figma.root.findOne(n => n.name == 'c').id")) == "aedb"
    )
    run(f"figma.getNodeById('{row}').x = 7")
    new = check_tool(session, "node_replace_with", {"id": row, "jsx": "<Ellipse />"}).value
    assert run("return figma.currentPage.children.map(c => [c.id, c.x])") == [[new["id"], 7]]
    check_refusal(session, "node_replace_with", {"id": new["id"], "jsx": "<Oval />"}, "unknown element")
    check_refusal(session, "render", {"jsx": SQUARE, "parent_id": new["id"]}, "is a ELLIPSE")
    check_refusal(session, "render", {"jsx": SQUARE, "parent_id": "9:9"}, "not found")
    check_refusal(session, "render", {"jsx": SQUARE, "insert_index": 5}, "Use 0 to 1")


def test_images(session, draw, run, tmp_path):
    data = run("const r = figma.createRectangle(); r.resize(40, 20); return figma.base64Encode(await r.exportAsync())")
    (tmp_path / "a.png").write_bytes(base64.b64decode(data))
    facts = "[n.type, n.width, n.height, n.fills[0].scaleMode]"
    assert draw('<Image src="a.png" w={80} />', facts) == ["RECTANGLE", 80, 40, "FILL"]
    assert draw(f'<Image src="data:image/png;base64,{data}" fit="contain">a</Image>', facts) == ["FRAME", 40, 20, "FIT"]
    for source, message in [
        ("b.png", "cannot read"),
        ("../a.png", "root"),
        ("data:,x", "image"),
        ("http://a.invalid/", "network"),
    ]:
        check_refusal(session, "render", {"jsx": f'<Image src="{source}" />'}, f"column 8.*{message}")


def test_vectors_in_a_group_are_placed_like_shapes(draw):
    vectors = "".join(f'<Vector x={{0}} y={{{y}}} w={{8}} d="M0 0L4 0L4 4Z" />' for y in (12, 6, 0))
    jsx = f"<Frame><Group x={{50}} y={{50}}>{vectors}</Group></Frame>"
    assert draw(jsx, "n.children[0].children.map(box)") == [[50, y, 8, 4] for y in (62, 56, 50)]


@pytest.mark.parametrize(
    ("jsx", "warning"),
    [
        ('<Frame color="red" />', "color belongs on each <Text>"),
        ('<Text color="red" bg="blue">a</Text>', "text has no bg"),
    ],
)
def test_css_habits_that_have_no_effect_are_reported(session, jsx, warning):
    assert warning in session.call("render", {"jsx": jsx}).warnings[0]


def test_a_react_module(session, draw):
    assert draw("import React, { Fragment } from 'react';\nexport default () => <Rect />", "n.type") == "RECTANGLE"
    check_refusal(session, "render", {"jsx": 'import {A} from "./a"\n<A />'}, 'line 1.*no module "./a"')


@pytest.mark.parametrize(
    ("jsx", "expression", "expected"),
    [
        ('<Frame flex w={400} justify="around"><Rect /><Rect /></Frame>', "n.children.map(c => c.x)", [50, 250]),
        ('<Frame flex w={350} justify="space-evenly"><Rect /><Rect /></Frame>', "n.children.map(c => c.x)", [50, 200]),
        (
            '<Frame flex="col" wrap h={150} columnGap={5}><Rect /><Rect /></Frame>',
            "box(n.children[1])",
            [105, 0, 100, 100],
        ),
        (
            '<Rect noise={{density: 0.5, color: "red"}} texture glass={{depth: 3}} backdropBlur={2} />',
            "n.effects.map(e => [e.type, e.density ?? e.depth ?? e.radius])",
            [["BACKGROUND_BLUR", 2], ["NOISE", 0.5], ["TEXTURE", 4], ["GLASS", 3]],
        ),
        (
            '<Rect bg={{type: "PATTERN", sourceNodeId: "Dot"}} /><Ellipse name="Dot" />',
            "figma.getNodeById(n.fills[0].sourceNodeId).name",
            "Dot",
        ),
        (
            '<Text w={50} textWrap="balance" hangingList hangingPunctuation>a</Text>',
            "[n.textWrapStyle, n.hangingList, n.hangingPunctuation]",
            ["BALANCE", True, True],
        ),
        (
            "<Text fontVariationSettings=\"'wght' 450\">a<b>b</b></Text>",
            "[0, 1].map(i => [n.getRangeFontWeight(i, i + 1), n.getRangeFontName(i, i + 1).variationSettings])",
            [[450, {"wght": 450}], [700, None]],
        ),
        (
            "<Text>a</Text>",
            "(n.fontName = {...n.fontName, variationSettings: {wght: 450}}, [n.fontWeight, n.hasMissingFont])",
            [450, False],
        ),
    ],
)
def test_newer_features(session, draw, jsx, expression, expected):
    assert draw(jsx, expression) == expected
    assert_sound(session)


def test_a_mode_of_an_extended_collection(run, draw):
    run("""const base = figma.variables.createVariableCollection("Base"), brand = base.extend("Brand")
        figma.variables.createVariable("Gap", base, "FLOAT").setValueForMode(brand.modes[0].modeId, 7)""")
    facts = "[n.itemSpacing, tools.get_node({id: n}).modes]"
    assert draw('<Frame gap="$Gap" modes={{Brand: "Mode 1"}} />', facts) == [7, {"Brand": "Mode 1"}]


def test_an_axis_that_the_font_lacks_is_kept_and_warned_of(session, run):
    result = session.call("render", {"jsx": "<Text weight={450} axes={{opsz: 32}}>a<b>b</b></Text>"})
    assert "has no axis opsz" in result.warnings[0]
    axes = run("return [0, 1].map(i => figma.currentPage.children[0].getRangeFontName(i, i + 1).variationSettings)")
    assert axes == [{"wght": 450, "opsz": 32}, {"opsz": 32}]


def test_a_length_of_zero_becomes_the_least_that_resize_takes(session):
    result = session.call("render", {"jsx": "<Rect w={0} h={4} />"})
    assert (result.value["width"], "width must be at least 0.01" in result.warnings[0]) == (0.01, True)
    session.call("eval", {"code": "const bar = figma.currentPage.children[0]; bar.resize(bar.width, 8)"})
    assert session.call("render", {"jsx": "<Line w={9} h={0} />"}).warnings == ()
