import pytest

from opencore import ToolError, Workspace
from opencore.testing import assert_pixel, assert_sound


def box(figma, name, height=20, color="red"):
    return figma.create_rectangle().set(
        {"name": name, "width": 40, "height": height, "fills": [{"type": "SOLID", "color": color}]}
    )


def card(figma, name="Card"):
    """A hugging column with 10 px of padding: a title, and a hugging slot with one default layer."""
    hugging = {"layoutMode": "VERTICAL", "counterAxisSizingMode": "AUTO"}
    component = figma.create_component().set({"name": name, **hugging, "paddingTop": 10, "paddingLeft": 10})
    component.append_child(box(figma, "Title"))
    component.create_slot().set(hugging).append_child(box(figma, "Default"))
    return component


def slot_of(node):
    return node.find_one(lambda each: each.type == "SLOT")


def names(node):
    return [each.name for each in node.children]


def test_a_slot_is_a_frame_with_a_property(figma):
    component = card(figma)
    ((key, definition),) = component.component_property_definitions.items()
    assert key.startswith("Slot#") and definition["type"] == "SLOT"
    assert slot_of(component).component_property_references == {"slotContentId": key}
    component.delete_component_property(key)
    assert component.children[1].type == "FRAME"


def test_content_is_laid_out_and_drawn_in_its_instance_alone(session):
    with session.transaction() as figma:
        component = card(figma)
        instance, other = component.create_instance().set({"x": 200}), component.create_instance()
        content = box(figma, "Mine", 50, "blue")
        slot_of(instance).append_child(content)
        assert (names(slot_of(instance)), names(slot_of(other))) == (["Default", "Mine"], ["Default"])
        assert content.parent == slot_of(instance) and slot_of(instance).children[1] == content
        assert (content.y, content.bounds, instance.height) == (20, (210, 50, 40, 50), 100)
        content.resize(40, 70)
        content.layout_sizing_horizontal = "FILL"
        assert (instance.height, other.height) == (120, 50)
        assert_pixel(instance, 20, 110, "blue")
    assert_sound(session)


def test_default_layers_can_be_removed_in_a_loop_and_reset(figma):
    component = card(figma)
    slot_of(component).append_child(box(figma, "Second"))
    slot = slot_of(component.create_instance())
    slot.children[1].opacity = 0.5
    first, second = slot.children
    first.remove()
    assert (names(slot), second.opacity) == (["Second"], 0.5)
    second.remove()
    assert names(slot) == []
    slot.reset_slot()
    assert (names(slot), slot.children[1].opacity) == (["Default", "Second"], 1)


def test_content_survives_edits_swaps_copies_and_detaching(session):
    with session.transaction() as figma:
        component, other, plain = card(figma), card(figma, "Other"), figma.create_component()
        instance = component.create_instance()
        slot_of(instance).insert_child(0, box(figma, "Mine"))
        component.append_child(figma.group([slot_of(component)]))
        component.edit_component_property("Slot", {"name": "Body"})
        assert names(slot_of(instance)) == ["Mine", "Default"]
        instance.swap_component(other)
        assert names(slot_of(instance)) == ["Mine", "Default"]
        instance.swap_component(plain)
        instance.swap_component(other)
        copy = instance.clone()
        slot_of(copy).children[0].remove()
        assert (names(slot_of(instance)), names(slot_of(copy))) == (["Mine", "Default"], ["Default"])
        body = instance.detach_instance().children[1]
        assert (body.type, names(body)) == ("FRAME", ["Mine", "Default"])
    assert_sound(session)


def test_content_that_a_swap_hid_comes_back_in_any_slot_of_its_name(session):
    with session.transaction() as figma:
        component, other, plain = card(figma), card(figma, "Other"), figma.create_component()
        instance = component.create_instance()
        slot_of(instance).append_child(box(figma, "Mine"))
        for each in (other, plain, component):
            instance.swap_component(each)
        assert names(slot_of(instance)) == ["Default", "Mine"]
    assert_sound(session)


def test_a_component_fills_the_slot_of_a_nested_instance_and_its_instances_refill_it(session):
    with session.transaction() as figma:
        page = figma.create_component()
        page.append_child(card(figma).create_instance())
        label = figma.create_text().set({"name": "Label", "characters": "One"})
        slot_of(page).append_child(label)
        label.component_property_references = {"characters": page.add_component_property("Text", "TEXT", "One")}
        instance = page.create_instance()
        instance.set_properties({"Text": "Two"})
        assert slot_of(instance).children[1].characters == "Two"
        assert names(slot_of(instance.children[0].clone())) == ["Default", "Label"]
        slot_of(instance).append_child(box(figma, "Outer"))
        assert (names(slot_of(instance)), names(slot_of(page))) == (["Default", "Label", "Outer"], ["Default", "Label"])
    assert_sound(session)


def test_content_moves_out_again_with_its_layers(session):
    with session.transaction() as figma:
        frame = figma.create_frame()
        frame.append_child(box(figma, "Inner").set({"x": 7}))
        slot_of(card(figma).create_instance()).append_child(frame)
        assert frame.children[0].bounds[:2] == (17, 50)
        figma.current_page.append_child(frame)
        assert (frame.children[0].x, frame.children[0].width) == (7, 40)
    assert_sound(session)


@pytest.mark.parametrize("name", ["a.design", "a.json"])
def test_content_is_saved(workspace, name):
    with workspace.new(name).transaction() as figma:
        instance = card(figma).create_instance()
        slot_of(instance).append_child(box(figma, "Mine", 50))
    with Workspace(workspace.root, registry=workspace.registry) as other, other.open(name).read() as figma:
        assert slot_of(figma.node(instance.id)).children[1].bounds == (10, 50, 40, 50)


def test_limits_are_reported(figma):
    component = card(figma)
    component.edit_component_property("Slot", {"slotSettings": {"minChildren": 2, "allowPreferredValuesOnly": True}})
    assert slot_of(component.create_instance()).limit_violations == ["BELOW_MIN", "HAS_NON_PREFERRED"]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda figma, main, instance: slot_of(instance).append_child(figma.create_component()), "COMPONENT cannot"),
        (lambda figma, main, instance: instance.set_properties({"Slot": "x"}), "is a slot"),
        (lambda figma, main, instance: slot_of(main).set({"layoutMode": "GRID"}), "cannot be a grid"),
        (lambda figma, main, instance: slot_of(main).append_child(main.create_slot()), "SLOT cannot"),
        (lambda figma, main, instance: figma.current_page.append_child(slot_of(main)), "cannot leave"),
        (lambda figma, main, instance: slot_of(instance).append_child(instance), "into itself"),
        (lambda figma, main, instance: slot_of(instance).remove(), "inside an instance"),
    ],
)
def test_refusals(figma, act, message):
    component = card(figma)
    with pytest.raises(ToolError, match=message):
        act(figma, component, component.create_instance())


def test_ungrouping_leaves_no_slot_outside_a_component(figma):
    with pytest.raises(ToolError, match="cannot leave it"):
        figma.ungroup(card(figma))
