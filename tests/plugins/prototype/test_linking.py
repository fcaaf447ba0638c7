"""Links as JSX and set_prototype write them, and as get_prototype and lint read them."""

import pytest

from opencore.testing import check_refusal, check_tool
from tests.plugins.prototype.screens import id_of, links, render, screen


def reactions(session, name):
    with session.read() as figma:
        return figma.node(id_of(session, name)).reactions


def test_the_example_is_a_sound_flow(flow):
    assert links(flow) == {
        "Splash": [("Splash", "timeout", "navigate", "Welcome")],
        "Welcome": [("Button", "hover", "change_to", "State=Hover"), ("Button", "click", "navigate", "Trails")],
        "Trails": [
            ("Row", "click", "navigate", "Trail"),
            ("Back", "click", "back", None),
            ("Filter", "click", "overlay", "Filter"),
        ],
        "Trail": [("Back", "click", "back", None)],
        "Filter": [("Under 5 km", "click", "close", None), ("Any distance", "click", "close", None)],
    }
    described = flow.call("get_prototype", {}).value
    assert (described["flow"], described["problems"]) == ("Onboarding", [])
    assert len(described["screens"][2]["links"][0]["ids"]) == 20


def test_a_link_is_figmas_reaction(session):
    link = '{{to: "B", transition: "slide-in-top", duration: 0.5, easing: "linear", key: "shift+k"}}'
    render(session, screen("A", props=f"onKey={link}"), screen("B"))
    (reaction,) = reactions(session, "A")
    assert reaction["trigger"] == {"type": "ON_KEY_DOWN", "device": "KEYBOARD", "keyCodes": [16, 75]}
    (action,) = reaction["actions"]
    assert (action["destinationId"], action["navigation"]) == (id_of(session, "B"), "NAVIGATE")
    assert action["transition"] == {
        "type": "SLIDE_IN",
        "direction": "TOP",
        "matchLayers": False,
        "duration": 0.5,
        "easing": {"type": "LINEAR"},
    }


def test_a_second_render_links_its_own_screens(session):
    for _ in range(2):
        render(session, screen("A", props='onClick="B"'), screen("B"))
    with session.read() as figma:
        first, second, third, fourth = figma.current_page.children
        targets = [each.reactions[0]["actions"][0]["destinationId"] for each in (first, third)]
        assert targets == [second.id, fourth.id]


def test_set_prototype_replaces_and_removes_one_trigger(session):
    render(session, screen("A"), screen("B"), screen("C"))
    check_tool(session, "set_prototype", {"layers": [{"id": "A", "onClick": "B", "onDrag": "B", "flow": "Main"}]})
    session.call("set_prototype", {"layers": [{"id": "A", "onClick": "C"}]})
    assert links(session, flow="main")["A"] == [("A", "drag", "navigate", "B"), ("A", "click", "navigate", "C")]
    result = session.call("set_prototype", {"layers": [{"id": "A", "onDrag": None, "flow": None}]})
    assert (links(session)["A"], result.value["flows"]) == ([("A", "click", "navigate", "C")], [])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"onClick": "Chekout"}, "Checkout"),
        ({"onClick": "Twin"}, "More than one screen"),
        ({"onClick": "javascript:alert(1)"}, "No screen is named"),
        ({"onClick": {"to": "Checkout", "overlay": "Checkout"}}, "exactly one of"),
        ({"onClick": {"to": "Checkout", "after": 1}}, "belongs to the trigger timeout"),
        ({"onTimeout": {"to": "Checkout", "after": 2000}}, "in seconds"),
        ({"onKey": "Checkout"}, "Give `key`"),
        ({"onHover": {"changeTo": "Hover"}}, "in no variant"),
        ({"onclick": "Checkout"}, "onClick"),
        ({"fixed": True}, "not directly inside a frame"),
    ],
)
def test_a_wrong_link_is_refused(session, entry, message):
    render(session, screen("A"), screen("Checkout"), screen("Twin"), screen("Twin"))
    check_refusal(session, "set_prototype", {"layers": [{"id": "A", **entry}]}, message)


def test_fixed_bars_leave_the_content_where_it_was(session):
    bars = '<Frame name="Top" flex w="fill" h={40}>Hi</Frame>'
    bars += '<Rect name="List" w="fill" h={900} /><Rect name="Tabs" w="fill" h={50} />'
    render(session, screen("A", bars, "gap={8} scroll"))
    session.call("set_prototype", {"layers": [{"id": "Top", "fixed": True}, {"id": "Tabs", "fixed": True}]})
    with session.read() as figma:
        (frame,) = figma.current_page.children
        assert [(each.name, each.y, each.width) for each in frame.children] == [
            ("List", 48, 200),
            ("Top", 0, 200),
            ("Tabs", 250, 200),
        ]
        assert (frame.number_of_fixed_children, frame.overflow_direction) == (2, "VERTICAL")


def test_instances_inherit_links_and_can_override_them(session):
    button = '<Component name="Next" w={40} h={20} onClick="B" />'
    uses = '<Instance of="Next" name="Plain" /><Instance of="Next" name="Own" onClick="C" />'
    render(session, button, screen("A", uses), screen("B"), screen("C"))
    assert links(session, flow="A")["A"] == [("Plain", "click", "navigate", "B"), ("Own", "click", "navigate", "C")]


def test_lint_finds_what_would_strand_a_reader(session):
    pytest.importorskip("opencore_analyze")
    pytest.importorskip("opencore_structure")
    controls = '<Text name="Go" onClick="End">Go</Text><Text name="Broken" onClick="Gone">Lost</Text>'
    render(session, screen("Start", controls, "flow"), screen("End"), screen("Gone"), screen("Island"))
    session.call("delete_node", {"id": id_of(session, "Gone")})
    rules = ["dead-link", "unreachable-screen", "dead-end"]
    findings = session.call("lint", {"rules": rules}).value["findings"]
    expected = [id_of(session, name) for name in ("Broken", "Island", "End")]
    assert {each["rule"]: each["id"] for each in findings} == dict(zip(rules, expected, strict=True))
    assert [each["id"] for each in session.call("get_prototype", {}).value["problems"]] == expected


def test_a_design_without_links_has_no_flow(session):
    render(session, screen("A"))
    check_refusal(session, "get_prototype", {}, "There is no flow")


@pytest.mark.parametrize("name", ["Splash", "Trail"])
def test_links_and_flows_lead_to_the_screen_that_replaces_theirs(flow, name):
    before, ways_on = links(flow), {"Splash": 'onTimeout="Welcome"', "Trail": ""}
    content = '<Text onClick="back">Back</Text>' * (name == "Trail")
    with flow.read() as figma:
        old = next(each.id for each in figma.current_page.children if each.name == name)
    flow.call("render", {"jsx": screen(name, content, ways_on[name]), "replace_id": old})
    assert links(flow, flow="Onboarding") == before


def test_a_link_follows_a_layer_that_is_replaced_with_its_frame(session):
    render(
        session, screen("A", '<Text onClick={{scrollTo: "End"}}>Go</Text><Frame name="Box"><Rect name="End" /></Frame>')
    )
    session.call("render", {"jsx": '<Frame><Ellipse name="End" /></Frame>', "replace_id": id_of(session, "Box")})
    assert reactions(session, "Go")[0]["actions"][0]["destinationId"] == id_of(session, "End")


def test_screens_that_are_cloned_together_link_up(session):
    pytest.importorskip("opencore_structure")
    render(session, screen("A", props='onClick="B"'), screen("B", props='onClick="A"'))
    copy = check_tool(session, "clone_node", {"id": id_of(session, "A"), "with_ids": [id_of(session, "B")]}).value
    screens = session.call("get_prototype", {"flow": copy["id"]}).value["screens"]
    assert [each["id"] for each in screens] == [copy["id"], copy["others"][0]["id"]]


def test_a_bar_stays_fixed_when_layers_are_added_or_it_is_replaced(session):
    id = render(session, screen("A", '<Rect name="Bar" fixed /><Rect name="Row" />', "scroll")).value["id"]
    session.call("render", {"jsx": '<Rect name="One" /><Rect name="Two" />', "parent_id": id})
    session.call("import_svg", {"svg": '<svg><rect width="9" height="9"/></svg>', "name": "Art", "parent_id": id})
    session.call("render", {"jsx": '<Rect name="New bar" />', "replace_id": id_of(session, "Bar")})
    with session.read() as figma:
        assert [each.name for each in figma.node(id).children] == ["Row", "One", "Two", "Art", "New bar"]
        assert figma.node(id).number_of_fixed_children == 1


def test_key_links_are_removed_one_by_one_or_all_at_once(session):
    render(session, screen("A", props="onClick='back' onKey={['a', 'b', 'c'].map(key => ({to: 'back', key}))}"))
    for link, left in (({"key": "a"}, 3), (None, 1)):
        session.call("set_prototype", {"layers": [{"id": "A", "onKey": link}]})
        assert len(reactions(session, "A")) == left


def test_a_transition_that_cannot_play_is_named(session):
    (warning,) = render(session, screen("A", props='onClick={{to: "back", transition: "dissolve"}}')).warnings
    assert "takes no transition" in warning
