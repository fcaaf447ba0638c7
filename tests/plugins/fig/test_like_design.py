"""The same edits give the same document on a .fig, reopened after each, as on a .design."""

import os
import random
from contextlib import suppress

import pytest

from opencore import ToolError
from opencore.document.ids import IdAllocator
from opencore.testing import assert_sound
from tests.opencore.random_edits import edit, prepare
from tests.plugins.fig.designs import named, paint, slots
from tests.plugins.fig.files import assert_same_design, nodes_of, reopened

STEPS = int(os.environ.get("FUZZ_STEPS", "30"))
VALUES = {
    "topLeftRadius": (0, 7),
    "strokeBottomWeight": (0, 3),
    "maxHeight": (None, 70),
    "opacity": (1, 0.5),
    "gridItemsPositioning": ("MANUAL", "ROW_AUTO_FLOW"),
    "gridAutoTracks": ("NONE", "ROWS"),
    "numberOfFixedChildren": (0, 1),
    "overlayPositionType": ("CENTER", "TOP_LEFT"),
    "textWrapStyle": ("AUTO", "BALANCE"),
    "effects": ([], [{"type": "NOISE"}], [{"type": "GLASS", "depth": 5}]),
    "annotations": ([], [{"labelMarkdown": "**Check**"}]),
}


def edit_what_the_format_spells_otherwise(figma, rng):
    nodes = figma.current_page.find_all() or [figma.create_frame()]
    inside = [each for each in nodes if each.id.startswith("I") or each.type == "INSTANCE"] or nodes
    node, other = rng.choice(rng.choice([nodes, inside])), rng.choice(nodes)
    text = rng.choice([each for each in nodes if each.type == "TEXT" and len(each.characters) > 1] or [None])
    component = rng.choice([each for each in nodes if each.type == "COMPONENT"] or [None])

    def assign():
        if names := [name for name in VALUES if name in node.members()]:
            name = rng.choice(names)
            node.assign(name, rng.choice(VALUES[name]))

    def link():
        action = {"type": "NODE", "destinationId": other.id, "navigation": "NAVIGATE", "transition": None}
        node.assign("reactions", [{"trigger": {"type": "ON_CLICK"}, "actions": [action]}])

    def add_property():
        label = component.find_one(lambda each: each.type == "TEXT" and not each.id.startswith("I"))
        if label:
            key = component.add_component_property(f"Label {rng.random()}", "TEXT", label.characters)
            label.component_property_references = {"characters": key}

    actions = [
        *[assign] * 5,
        link,
        lambda: component and add_property(),
        lambda: text and text.set_range_font_size(0, 1, 20),
        lambda: text and text.set_range_fills(1, 2, [paint("red")]),
        lambda: text and text.assign("characters", rng.choice(["Changed", "Other words"])),
        lambda: node.resize(node.width, 55),
        lambda: node.set_shared_plugin_data("brand-kit", "a-b", rng.choice(["", "c"])),
    ]
    rng.choice(actions)()


def both(workspace, sessions, action, prefix):
    """Each reopens. A writer draws its prefix of ids at random, so both are given the same."""
    for at, session in enumerate(sessions):
        with session.transaction() as figma, suppress(ToolError), figma.document.savepoint():
            figma.document.ids = IdAllocator(prefix=prefix)
            action(figma)
        session.close()
        sessions[at] = workspace.open(session.path)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_FROM", "0")), int(os.environ.get("FUZZ_SEEDS", "4"))))
def test_random_edits(workspace, seed):
    sessions = [workspace.new("a.design"), workspace.new("a.fig")]
    both(workspace, sessions, prepare, 1)
    for step in range(STEPS):
        kind = edit if step % 3 else edit_what_the_format_spells_otherwise
        both(workspace, sessions, lambda figma: kind(figma, random.Random(f"{seed} {step}")), step + 2)  # noqa: B023
        assert_same_design(*sessions)


@pytest.fixture
def after(workspace):
    """Renders JSX into a .fig, reopens it after each edit, and reads from it."""

    def run(jsx, *edits):
        workspace.new("a.fig").call("render", {"jsx": jsx})
        for action in edits:
            workspace.current.close()
            with workspace.open("a.fig").transaction() as figma:
                result = action(figma)
        return result

    return run


PAIR = (
    '<Frame><Component name="C" flex><Text name="T">Hello world</Text></Component><Instance name="I" of="C" /></Frame>'
)


def test_a_range_style_leaves_the_text_of_an_instance_to_its_component(after, workspace):
    assert (
        after(
            PAIR,
            lambda figma: named(figma, "I").children[0].set_range_font_size(0, 5, 20),
            lambda figma: named(figma, "T").assign("characters", "Changed"),
            lambda figma: named(figma, "I").children[0].characters,
        )
        == "Changed"
    )
    instance = next(each for each in nodes_of(workspace.root / "a.fig").values() if each["type"] == "INSTANCE")
    texts = [each["textData"] for each in instance["symbolData"]["symbolOverrides"] if "textData" in each]
    assert [each["characters"] for each in texts] == ["Changed"]


def test_one_overridden_corner_leaves_the_others_to_the_component(after):
    assert after(
        PAIR,
        lambda figma: named(figma, "I").assign("topLeftRadius", 3),
        lambda figma: named(figma, "C").assign("cornerRadius", 9),
        lambda figma: (named(figma, "I").top_left_radius, named(figma, "I").bottom_right_radius),
    ) == (3, 9)


@pytest.mark.parametrize("name", ["a.design", "a.fig"])
def test_components_are_listed_in_the_order_of_their_layers(workspace, name):
    with workspace.new(name).transaction() as figma:
        _, second = (figma.create_component().set({"name": each}) for each in "AB")
        frame = figma.create_frame()
        figma.current_page.insert_child(0, frame)
        frame.append_child(second)
    workspace.current.close()
    with workspace.open(name).read() as figma:
        assert [each.name for each in figma.components()] == ["B", "A"]


@pytest.mark.parametrize(
    "action",
    [
        lambda figma: named(figma, "B").assign("visible", False),
        lambda figma: named(figma, "I").children[1].assign("visible", False),
        lambda figma: [each.remove() for each in named(figma, "Hugging").children],
    ],
)
def test_the_authored_box_outlasts_a_save(workspace, action):
    sessions = [workspace.new("a.design"), workspace.new("a.fig")]

    def build(figma):
        row = figma.create_component().set({"layoutMode": "HORIZONTAL"})
        for name in "AB":
            row.append_child(figma.create_rectangle().set({"name": name}))
        row.create_instance().name = "I"
        figma.create_auto_layout().set({"name": "Hugging", "paddingTop": 30}).append_child(figma.create_ellipse())

    for prefix, each in enumerate((build, action), 1):
        both(workspace, sessions, each, prefix)
    assert_same_design(*sessions)


def test_the_authored_box_is_saved_exactly(workspace):
    session = workspace.new("a.fig")
    with session.transaction() as figma:
        layer = figma.create_rectangle().set({"name": "A", "x": -384.5721667})
        figma.create_auto_layout().append_child(layer)
        authored = layer.record.props["x"]
    with reopened(session).read() as figma:
        assert named(figma, "A").record.props["x"] == authored == -384.5721667


def test_the_values_of_nested_instances_follow_a_new_layout(after, workspace):
    after(
        '<Frame><Component name="C" flex><Text name="T">Hi</Text></Component>'
        '<Component name="D" flex><Instance of="C" /></Component><Instance of="D" /></Frame>',
        lambda figma: named(figma, "T").assign("characters", "Changed"),
    )
    assert_sound(workspace.current)


def test_an_automatic_grid_stays_automatic(after):
    assert after(
        '<Frame name="G" grid columns={2} w={200} gridItemsPositioning="ROW_AUTO_FLOW"><Rect /><Rect /></Frame>',
        lambda figma: named(figma, "G").children[0].remove(),
        lambda figma: (named(figma, "G").grid_items_positioning, named(figma, "G").children[0].x),
    ) == ("ROW_AUTO_FLOW", 0)


def test_an_instance_in_content_whose_slot_is_gone_is_saved(after):
    def fill(figma):
        panel, plain = (figma.create_component().set({"name": name}) for name in ("Panel", "Plain"))
        panel.create_slot()
        use = panel.create_instance().set({"name": "Use"})
        named(figma, "I").children[0].characters = "Kept"
        use.children[0].append_child(named(figma, "I"))
        use.swap_component(plain)

    assert (
        after(
            PAIR,
            fill,
            lambda figma: named(figma, "Use").swap_component(named(figma, "Panel")),
            lambda figma: named(figma, "Use").children[0].children[0].children[0].characters,
        )
        == "Kept"
    )


def test_a_group_in_a_component_holds_together_when_one_member_is_constrained(after):
    def group(figma):
        members = [named(figma, name) for name in "AB"]
        members[1].constraints = {"horizontal": "MAX", "vertical": "MIN"}
        figma.group(members, named(figma, "C"))
        members[0].x -= 30

    assert after(
        '<Component name="C" w={300} h={200}><Rect name="A" x={50} /><Rect name="B" x={90} /></Component>',
        group,
        lambda figma: named(figma, "C").create_instance().resize(400, 200),
        lambda figma: [each.x for each in figma.current_page.children[1].children[0].children],
    ) == [20, 190]


def test_two_contents_of_one_slot_are_both_saved(session):
    """A merge with an open conflict leaves them."""
    with session.transaction() as figma:
        slots(figma)
        (first,) = named(figma, "Filled").record.contents
        second = figma.document.create("SLOT_CONTENT", first.parent, dict(first.props))
        figma.document.create("ELLIPSE", second, {"name": "Theirs"})
    assert_same_design(session, reopened(session))
