import json

import pytest

from opencore.replies import reply_parts
from opencore.testing import assert_same_picture, check_refusal, check_tool


def jsx_of(session, id):
    return session.call("get_jsx", {"id": id}).value["jsx"]


def assert_round_trip(session, id):
    jsx = jsx_of(session, id)
    result = session.call("render", {"jsx": jsx, "x": 0, "y": 5000})
    assert not [each for each in result.warnings if "ignored" in each]
    with session.read() as figma:
        assert_same_picture(figma.node(result.value["id"]), figma.node(id))
    assert jsx_of(session, result.value["id"]) == jsx


def test_what_was_rendered_comes_back_as_it_was_written(themed, render):
    jsx = """\
<Frame name="Card" w={320} flex="col" gap="$Gap" p={24} bg="$Brand" rounded={16}>
  <Text weight={700} size={18}>Title</Text>
  <Text w="fill" color="#666666">Plain<span italic>slanted</span></Text>
</Frame>"""
    id = render(jsx)
    value = check_tool(themed, "get_jsx", {"id": id}).value
    assert value == {"id": id, "name": "Card", "jsx": jsx, "truncated": False, "totalLength": len(jsx)}


@pytest.mark.parametrize("name", ["layout", "paint", "type", "components"])
def test_a_screen_renders_the_same_again(session, screen, name):
    assert_round_trip(session, screen(session, name))


def test_links_come_back_on_layers_and_as_overrides(session, render):
    def link(type):
        return f'reactions={{[{{trigger: {{type: "ON_CLICK"}}, actions: [{{type: "{type}"}}]}}]}}'

    render(f'<Component name="Bar" flex><Rect name="Tab" {link("BACK")} /></Component>')
    id = render(f'<Frame flex><Rect {link("BACK")} /><Instance of="Bar" /></Frame>')
    with session.transaction() as figma:
        figma.node(id).children[1].children[0].reactions = []
    assert jsx_of(session, id).count(link("BACK")) == 1 and '"Tab:reactions": []' in jsx_of(session, id)
    assert_round_trip(session, id)


def test_instances_stay_instances(session, screen):
    jsx = jsx_of(session, screen(session, "components"))
    assert jsx.count("<Instance ") == 6
    assert 'properties={{Label: "Cancel", "Show icon": false}}' in jsx
    assert 'overrides={{"Title:color": "#cc0000", "Action:visible": false}}' in jsx


def test_a_component_set_keeps_its_properties(session, screen):
    screen(session, "components")
    with session.read() as figma:
        id = figma.component("Button").parent.id
    assert 'componentPropertyReferences={{characters: "Label"}}' in jsx_of(session, id)
    assert_round_trip(session, id)


def test_vectors_in_groups_and_booleans(session, render):
    id = render('<Frame bg="#fff"><Star x={30} y={40} w={40} h={40} /><Ellipse x={10} y={30} w={40} h={40} /></Frame>')
    with session.transaction() as figma:
        frame = figma.node(id)
        group = figma.group([figma.exclude([figma.flatten([each]) for each in frame.children], frame)], frame)
        group.rotation = 20
    assert_round_trip(session, id)


def test_styles_stay_styles(session, render):
    id = render("<Text>One two three</Text>")
    with session.transaction() as figma:
        style, text = figma.create_text_style(), figma.node(id)
        style.font_size = 30
        text.text_style_id = style.id
        text.set_range_font_size(4, 7, 10)
    assert "textStyleId=" in jsx_of(session, id)
    with session.read() as figma:
        before = figma.export([figma.node(id)])
    again = session.call("render", {"jsx": jsx_of(session, id)}).value["id"]
    with session.read() as figma:
        assert_same_picture(figma.node(again), before)


def test_an_instance_beyond_overrides_becomes_a_frame_with_a_warning(session, render):
    render('<Component name="Tag" flex="row"><Text>One two</Text></Component>')
    id = render('<Instance of="Tag" />')
    with session.transaction() as figma:
        figma.node(id).children[0].set_range_font_size(0, 3, 30)
    result = session.call("get_jsx", {"id": id})
    assert result.value["jsx"].startswith('<Frame name="Tag"')
    assert id in result.warnings[0]
    assert_round_trip(session, id)


def test_a_page_keeps_the_places_of_its_layers(session, render):
    render("<><Frame x={5} y={6} /><Ellipse x={200} y={0} /></>")
    assert jsx_of(session, "0:1") == "<Frame x={5} y={6} w={100} h={100} />\n<Ellipse x={200} y={0} w={100} h={100} />"
    check_refusal(session, "get_jsx", {"id": "0:0"}, "Give a layer or a page")


def test_a_capped_reply_still_renders(session, render):
    id = render(
        '<Frame flex="col">{Array.from({length: 200}, (_, n) => <Frame p={n}><Text>{n}</Text></Frame>)}</Frame>'
    )
    (reply,) = reply_parts(session.call("get_jsx", {"id": id}), 3000)
    value = json.loads(reply)
    assert value["truncated"] is True
    assert value["totalLength"] > 3000
    assert "left out: call get_jsx on" in value["jsx"]
    with session.read() as figma:
        assert len(figma.node(id).children) == 200
    shallow = render(value["jsx"])
    with session.read() as figma:
        assert 5 < len(figma.node(shallow).children) < 200


def test_overrides_reach_layers_that_a_nested_property_drives(session, render):
    label = '<Text name="Label" componentPropertyReferences={{characters: "Label"}}>Save</Text>'
    render(f'<Component name="Button" flex="row" properties={{{{Label: "Save"}}}}>{label}</Component>')
    render('<Component name="Bar" flex="row"><Instance of="Button" Label="Open" /></Component>')
    id = render('<Instance of="Bar" />')
    with session.transaction() as figma:
        figma.node(id).children[0].set_properties({"Label": "Close for good"})
    assert_round_trip(session, id)


def test_a_swap_inside_a_scaled_down_instance_keeps_its_size(session, render):
    scale = 'constraints={{horizontal: "SCALE", vertical: "SCALE"}}'
    render('<><Component name="A" w={40} h={40} bg="#f00" /><Component name="B" w={60} h={20} bg="#00f" /></>')
    render(f'<Component name="Holder" bg="#eee"><Instance of="A" name="Slot" x={{0}} y={{0}} {scale} /></Component>')
    assert_round_trip(
        session, render('<Instance of="Holder" w={50} h={50} overrides={{"Slot:of": "B", "Slot:w": 80}} />')
    )


def test_a_path_that_does_not_fill_its_box_stays_in_place(session, render):
    id = render('<Frame bg="#fff"><Vector x={20} y={20} d="M0 0 L30 30" strokeWidth={4} /></Frame>')
    with session.transaction() as figma:
        vector = figma.node(id).children[0]
        vector.store({"networkSize": [60, 30], "width": 60})
    assert_round_trip(session, id)


def test_a_swap_does_not_bring_back_an_override_that_was_undone(session, render):
    for name in "AB":
        render(f'<Component name="{name}" flex="row"><Text name="Label">{name}</Text></Component>')
    slot = '<Instance of="A" name="Slot" overrides={{"Label:color": "#f00"}} />'
    render(f'<Component name="Holder" flex="row">{slot}</Component>')
    assert_round_trip(session, render('<Instance of="Holder" overrides={{"Slot:of": "B", "Label:color": "#000"}} />'))


@pytest.mark.parametrize(
    ("jsx", "expected"),
    [
        ('<Frame flex w={400} justify="around"><Rect /><Rect /></Frame>', 'justify="around"'),
        ('<Frame flex="col" wrap h={250} columnGap={5} justify="evenly"><Rect /><Rect /><Rect /></Frame>', " wrap "),
        ('<Rect noise={{density: 0.5, color: "red"}} texture glass={{depth: 3}} />', 'type: "GLASS"'),
        ('<Rect bg={{type: "PATTERN", sourceNodeId: "Dot"}} /><Ellipse name="Dot" w={9} h={9} />', "sourceNodeId"),
        ('<Text w={50} textWrap="balance" hangingList listOptions={{type: "ORDERED"}}>a b c</Text>', "hangingList"),
        ("<Text weight={450}>a<sup>2</sup><b>x</b></Text>", "axes={{wght: 450}}"),
        ('<Component flex><Slot name="Body"><Rect /></Slot></Component>', '<Slot name="Body" flex="col">'),
        (
            '<Component flex><Frame componentPropertyReferences={{slotContentId: "Body"}} bg="red" /></Component>',
            'slotContentId: "Body"',
        ),
    ],
)
def test_newer_features(session, render, jsx, expected):
    id = render(jsx)
    assert expected in jsx_of(session, id)
    assert_round_trip(session, id)


def test_a_mode_of_an_extended_collection(session, render):
    with session.transaction() as figma:
        base = figma.create_variable_collection("Base")
        mode = base.extend("Brand").modes[0]["modeId"]
        figma.create_variable("Gap", "FLOAT", base.id).set_value_for_mode(mode, 7)
    id = render('<Frame flex gap="$Gap" modes={{Brand: "Mode 1"}}><Rect /><Rect /></Frame>')
    assert 'modes={{Brand: "Mode 1"}}' in jsx_of(session, id)
    assert_round_trip(session, id)


@pytest.mark.parametrize(
    ("jsx", "slots"),
    [
        ('<Instance of="Card" />', 0),
        ('<Instance of="Card" overrides={{"Hint:text": "Other"}} />', 0),
        ('<Instance of="Card"><Slot name="Body" /></Instance>', 1),
        ('<Instance of="Card"><Slot name="Body" gap={9}><Text w="fill">a</Text><Rect /></Slot></Instance>', 1),
        ('<Instance of="Card"><Instance of="Card"><Rect bg="red" /></Instance></Instance>', 2),
        ('<Instance of="Page" />', 0),
        ('<Instance of="Page"><Slot name="Card/Body"><Star /></Slot></Instance>', 1),
    ],
)
def test_the_content_of_slots(session, render, jsx, slots):
    body = '<Slot name="Body" w={120}><Text name="Hint">Empty</Text></Slot>'
    render(f'<Component name="Card" flex="col" p={{4}} bg="#eee">{body}</Component>')
    render('<Component name="Page" flex><Instance of="Card"><Ellipse /></Instance></Component>')
    id = render(jsx)
    assert jsx_of(session, id).startswith("<Instance")
    assert jsx_of(session, id).count("<Slot") == slots
    assert_round_trip(session, id)
