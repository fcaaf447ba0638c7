import os
import random

import pytest

from opencore.testing import assert_sound
from tests.opencore.random_edits import prepare, scramble

SEEDS = range(int(os.environ.get("FUZZ_START", "0")), int(os.environ.get("FUZZ_SEEDS", "5")))


def components(session):
    with session.read() as figma:
        return [each.key for each in figma.current_page.find_all_with_criteria({"types": ["COMPONENT"]})]


def look(session, key):
    """Of a new instance, which is not kept."""
    with session.draft().transaction() as figma:
        instance = figma.import_component_by_key(key).create_instance()
        layers = [instance, *instance.descendants()]
        return [(each.type, each.name, round(each.width, 2), round(each.height, 2), each.visible) for each in layers]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_update_gives_what_a_first_import_gives(start, seed):
    rng = random.Random(seed)
    with start().workspace() as workspace:
        kit, app, blank = workspace.open("kit.design"), workspace.new("app.design"), workspace.new("blank.design")
        with kit.transaction() as figma:
            prepare(figma)
        with app.transaction() as figma:
            prepare(figma)
        for _ in range(3):
            scramble(kit, rng, 25)
            with app.transaction() as figma:
                for key in components(kit):
                    figma.import_component_by_key(key).create_instance()
            scramble(app, rng, 15)
            scramble(kit, rng, 15)
            app.call("update_library")
            assert_sound(app)
            assert [
                each
                for library in app.call("get_libraries").value["libraries_added_to_file"]
                for each in library["outdated"]
            ] == []
            for key in components(kit):
                assert look(app, key) == look(blank, key)
