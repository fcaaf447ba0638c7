import pytest

from opencore.testing import assert_sound, check_refusal, check_tool

BUTTONS = """
<ComponentSet name="Button" properties={{Label: "Go", "Show dot": true}}>
  {[["Small", 4], ["Large", 12]].map(([size, p]) =>
    <Component name={`Size=${size}`} flex="row" p={p} bg="#00f">
      <Ellipse name="Dot" w={8} h={8} componentPropertyReferences={{visible: "Show dot"}} />
      <Text name="Label" componentPropertyReferences={{characters: "Label"}} />
    </Component>)}
</ComponentSet>
"""


@pytest.fixture
def buttons(session):
    check_tool(session, "render", {"jsx": BUTTONS})


@pytest.fixture
def tokens(run):
    run("""
        const theme = figma.variables.createVariableCollection("Theme"), dark = theme.addMode("Dark")
        const add = (name, type, ...values) => {
          const variable = figma.variables.createVariable(name, theme, type)
          values.forEach((value, index) => variable.setValueForMode(theme.modes[index].modeId, value))
        }
        add("Primary", "COLOR", {r: 1, g: 0, b: 0}, {r: 0, g: 0, b: 1})
        add("Space", "FLOAT", 8, 20)
        add("Title", "STRING", "Day", "Night")
        Object.assign(figma.createTextStyle(), {name: "Heading", fontSize: 30})
    """)


def test_instance_properties(session, draw, buttons):
    facts = "[n.mainComponent.name, n.children.map(c => c.visible), n.children[1].characters, n.height]"
    assert draw('<Instance of="Button" />', facts) == ["Size=Small", [True, True], "Go", 25]
    jsx = '<Instance of="Button" size="Large" Label="Save" showDot={false} />'
    assert draw(jsx, facts) == ["Size=Large", [False, True], "Save", 41]
    assert_sound(session)


def test_instance_layout_and_overrides(session, draw, buttons):
    jsx = """<Frame flex="col" w={200}>
      <Instance of="Button" w="fill" overrides={{"Label:characters": "Save", Dot: {bg: "red", w: 30}}} />
    </Frame>"""
    facts = "n.children.flatMap(({width, children: [a, b]}) => [width, b.characters, hex(a.fills[0].color), b.x])"
    assert draw(jsx, facts) == [200, "Save", [255, 0, 0], 34]
    assert_sound(session)


def test_component_and_instance_in_one_call(draw):
    jsx = '<Component name="Chip" w={30} h={10} /><Instance of="Chip" h={20} />'
    assert draw(jsx, "n.instances.map(box)") == [[130, 0, 30, 20]]


@pytest.mark.parametrize(
    ("jsx", "message"),
    [
        ('<Instance of="Buton" />', 'column 11.*Did you mean "Button"'),
        ("<Instance />", "name the component"),
        ('<Instance of="Button" Size="Huge" />', "no variant"),
        ('<Instance of="Button" flex="col" />', "cannot be overridden"),
        ('<Instance of="Button" overrides={{"Lable:characters": "a"}} />', 'Did you mean "Label"'),
        ('<Instance of="Button" overrides={{"Dot:x": 1}} />', "cannot be overridden"),
        ("<Component><Component /></Component>", "cannot go inside another"),
        ('<Component name="Loop"><Instance of="Loop" /></Component>', "itself"),
        ("<ComponentSet><Frame /></ComponentSet>", "only <Component>"),
    ],
)
def test_component_errors(session, buttons, jsx, message):
    check_refusal(session, "render", {"jsx": jsx}, message)


@pytest.mark.parametrize(
    ("mode", "expected"), [("Mode 1", [8, [255, 0, 0], "Day"]), ("Dark", [20, [0, 0, 255], "Night"])]
)
def test_variables_follow_the_mode(session, draw, tokens, mode, expected):
    pytest.importorskip("opencore_icons")
    jsx = f"""<Frame p="$Theme/Space" bg="$Theme/Primary" modes={{{{Theme: "{mode}"}}}}>
      <Text bind={{{{characters: "Title", color: "Primary"}}}} /><Icon name="heart" color="$Primary" />
      <Rect shadow="0 0 4 $Primary" bg="linear-gradient($Primary, white)" w="$Space" />
    </Frame>"""
    facts = """[n.children[0].x, hex(n.fills[0].color), n.children[0].characters, n.children[2].width,
      hex(n.children[0].fills[0].color), hex(n.children[1].children[0].strokes[0].color),
      hex(n.children[2].effects[0].color), hex(n.children[2].fills[0].gradientStops[0].color)]"""
    assert draw(jsx, facts) == [*expected, expected[0], *[expected[1]] * 4]
    assert_sound(session)


def test_text_style(draw, tokens):
    assert draw('<Text textStyleId="Heading">a</Text>', "n.fontSize") == 30


def test_variable_errors(session, tokens):
    check_refusal(session, "render", {"jsx": '<Frame bg="$Primry" />'}, 'column 8.*Did you mean "Primary"')
    check_refusal(session, "render", {"jsx": '<Frame gap="$Primary" />'}, "COLOR variable, and this needs a FLOAT")
    check_refusal(session, "render", {"jsx": '<Frame bind={{fils: "Primary"}} />'}, 'Did you mean "fills"')


def test_an_override_beats_the_property_that_a_nested_instance_was_given(draw, buttons):
    draw('<Component name="Card" flex><Instance of="Button" Label="Buy" showDot={false} /></Component>')
    jsx = '<Instance of="Card" overrides={{"Label:characters": "Sell", "Dot:visible": true}} />'
    assert draw(jsx, "(([dot, label]) => [dot.visible, label.characters])(n.children[0].children)") == [True, "Sell"]
