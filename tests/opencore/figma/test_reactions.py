import pytest

from opencore import ToolError
from opencore.document import interactions


def link(node, target):
    node.reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [{"type": "NODE", "destinationId": target.id}]}]


def destination(node):
    return node.reactions[0]["actions"][0]["destinationId"]


def test_copies_link_among_themselves_and_keep_links_to_others(figma):
    one, two, outside, button = (figma.create_frame() for _ in range(4))
    two.append_child(button)
    link(one, two)
    link(button, outside)
    first, second = figma.duplicate([one, two])
    assert (destination(first), destination(second.children[0]), destination(one)) == (second.id, outside.id, two.id)
    figma.current_page.flow_starting_points = [{"nodeId": one.id, "name": "Flow"}]
    page = figma.current_page.clone()
    assert page.prototype_start_node == page.children[0]
    assert figma.node(destination(page.children[0])).parent == page


def test_links_from_a_component_lead_among_several_copied_screens(figma):
    bar, tab, one, two = figma.create_component(), *(figma.create_frame() for _ in range(3))
    bar.append_child(tab)
    link(bar, one)
    link(tab, two)
    one.append_child(bar.create_instance())

    def destinations(screen):
        return destination(screen.children[0]), destination(screen.children[0].children[0])

    first, second = figma.duplicate([one, two])
    assert destinations(first) == (first.id, second.id)
    assert destinations(one) == destinations(one.duplicate()) == (one.id, two.id)


def test_an_instance_inherits_and_overrides_reactions(figma):
    component, one, two = figma.create_component(), figma.create_frame(), figma.create_frame()
    link(component, one)
    instance = component.create_instance()
    assert destination(instance) == one.id
    link(instance, two)
    assert (destination(instance), destination(component)) == (two.id, one.id)


def test_a_misspelt_reaction_is_refused_but_a_stored_one_is_passed_over(figma):
    wrong = {"trigger": {"type": "ON_TAP"}, "actions": []}
    with pytest.raises(ToolError, match="ON_CLICK"):
        figma.create_frame().reactions = [wrong]
    old = {"trigger": {"type": "ON_CLICK"}, "action": {"type": "BACK"}}
    assert interactions({"reactions": [wrong, old]}) == [{"trigger": old["trigger"], "actions": [{"type": "BACK"}]}]


@pytest.mark.parametrize(
    ("edit", "scrolling", "fixed"),
    [
        (lambda figma, frame, row, bar: frame.append_child(figma.create_ellipse()), "Row Ellipse", "Bar"),
        (lambda figma, frame, row, bar: frame.insert_child(2, figma.create_ellipse()), "Row Ellipse", "Bar"),
        (lambda figma, frame, row, bar: figma.create("ELLIPSE", frame, {"name": "New"}), "Row New", "Bar"),
        (lambda figma, frame, row, bar: frame.append_child(row), "Row", "Bar"),
        (lambda figma, frame, row, bar: frame.insert_child(0, bar), "Row", "Bar"),
        (lambda figma, frame, row, bar: row.duplicate(), "Row Row", "Bar"),
        (lambda figma, frame, row, bar: bar.duplicate(), "Row", "Bar Bar"),
        (lambda figma, frame, row, bar: figma.group([bar]).set({"name": "Group"}), "Row", "Group"),
        (lambda figma, frame, row, bar: figma.flatten([bar]).set({"name": "Flat"}), "Row", "Flat"),
        (lambda figma, frame, row, bar: row.remove(), "", "Bar"),
        (lambda figma, frame, row, bar: bar.remove(), "Row", ""),
        (lambda figma, frame, row, bar: figma.current_page.append_child(bar), "Row", ""),
    ],
)
def test_the_same_layers_stay_fixed(figma, edit, scrolling, fixed):
    frame = figma.create_frame()
    row, bar = (figma.create("RECTANGLE", frame, {"name": name}) for name in ("Row", "Bar"))
    frame.number_of_fixed_children = 1
    edit(figma, frame, row, bar)
    for each in (frame, frame.clone()):
        assert [child.name for child in each.children] == f"{scrolling} {fixed}".split()
        assert each.number_of_fixed_children == len(fixed.split())
