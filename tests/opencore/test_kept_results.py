"""What loops keep between writes equals what is worked out from nothing."""

import random
from contextlib import suppress

import pytest

from opencore import ToolError
from opencore.document import top_right
from tests.opencore.random_edits import edit, prepare

SEEDS = range(6)


def layers(document, id):
    return {each.id: document.values(each) for each in document.walk(document.records[id])}


def boxes(document, id):
    document.settle()
    return {each.id: document.box(each) for each in document.walk(document.records[id])}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_instance_is_right_after_each_override(figma, seed):
    rng, document = random.Random(seed), figma.document
    collection = figma.variables.create_variable_collection("Sizes")
    variable = figma.variables.create_variable("faint", collection, "FLOAT")
    inner, outer = (figma.create("COMPONENT", props={"layoutMode": "VERTICAL"}) for _ in range(2))
    for parent in (inner, inner, outer):
        parent.append_child(figma.create_text())
    for _ in range(2):
        outer.append_child(inner.create_instance())
    instance = outer.create_instance()
    ids = [id for id in layers(document, instance.id) if id != instance.id]
    for step in range(60):
        node = figma.node(rng.choice(ids))
        with suppress(ToolError), document.savepoint():
            match rng.randrange(5):
                case 0:
                    node.set_bound_variable("opacity", rng.choice([variable, None]))
                case 1:
                    variable.set_value_for_mode(collection.default_mode_id, step)
                case 2:
                    node.visible = not node.visible
                case _ if node.kind == "TEXT":
                    node.characters = "line\n" * rng.randrange(4)
            if rng.random() < 0.2:
                raise ToolError("Roll back.")
        assert layers(document, instance.id) == layers(document.copy(), instance.id)
        assert document.user_count(variable.id) == document.copy().user_count(variable.id)
        if rng.random() < 0.2:
            assert boxes(document, instance.id) == boxes(document.copy(), instance.id)


def test_an_override_builds_no_other_layer_again(figma):
    component = figma.create_component()
    for _ in range(2):
        component.append_child(figma.create_text())
    first, second = component.create_instance().children
    before = second.record
    first.characters = "New"
    assert (first.characters, second.record) == ("New", before)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_corner_of_a_page_follows_every_edit(figma, seed):
    rng, document, page = random.Random(seed), figma.document, figma.current_page
    prepare(figma)
    for _ in range(80):
        with suppress(ToolError), document.savepoint():
            edit(figma, rng)
            top_right(document, page.record, ())
            if rng.random() < 0.2:
                raise ToolError("Roll back.")
        without = set(rng.sample(page.record.children, min(rng.randrange(2), len(page.record.children))))
        bounds = [each.bounds for each in page.children if each.record not in without]
        corner = (max(x + width for x, _, width, _ in bounds), min(y for _, y, _, _ in bounds)) if bounds else None
        assert top_right(document, page.record, without) == pytest.approx(corner)


def test_variants_are_found_after_they_are_renamed_or_moved(figma):
    small, large = (figma.create("COMPONENT", props={"name": f"Size={size}"}) for size in "SL")
    large.x = 200
    variants = figma.combine_as_variants([small, large], figma.current_page)
    instance = variants.default_variant.create_instance()
    instance.set_properties({"Size": "l"})
    assert (variants.default_variant, instance.main_component) == (small, large)
    small.name, large.x = "Size=XL", -200
    instance.set_properties({"Size": "XL"})
    assert (variants.default_variant, instance.main_component) == (large, small)
