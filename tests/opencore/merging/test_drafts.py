import os
import random
from contextlib import suppress

import pytest

from opencore import ConflictError, Draft, FileError, InvalidValueError, NotFoundError
from opencore.testing import assert_sound
from tests.opencore.merging.branches import layers, reopened
from tests.opencore.random_edits import prepare, scramble

SEEDS = range(int(os.environ.get("FUZZ_START", "0")), int(os.environ.get("FUZZ_SEEDS", "6")))
PIXEL = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")


@pytest.fixture(params=[".design", ".json", ".fig"])
def live(request, workspace):
    if request.param == ".fig":
        pytest.importorskip("opencore_fig")
    session = workspace.new(f"app{request.param}")
    session.call("render", {"jsx": '<Frame name="Card" flex="col"><Rect name="A"/><Rect name="B"/></Frame>'})
    return session


def named(figma, name):
    return figma.current_page.find_one(lambda node: node.name == name)


def change(session, name, **values):
    with session.transaction() as figma:
        return named(figma, name).set(values).id


def value(session, name, member):
    with session.read() as figma:
        return (node := named(figma, name)) and getattr(node, member)


def shown(draft):
    return draft.workspace.adopt(draft.preview().document)


def test_the_preview_has_later_edits_even_while_there_is_a_conflict(live):
    draft = live.draft()
    change(draft, "A", opacity=0.25, cornerRadius=4)
    change(live, "A", opacity=0.5)
    with live.transaction() as figma:
        named(figma, "B").remove()
    (conflict,) = draft.preview().conflicts
    assert (conflict.name, conflict.property, conflict.ours.value, conflict.theirs.value) == ("A", "opacity", 0.5, 0.25)
    seen = shown(draft)
    assert (value(seen, "A", "opacity"), value(seen, "A", "corner_radius"), value(seen, "B", "id")) == (0.5, 4, None)
    assert value(seen, "Card", "height") == 100
    assert value(live, "A", "corner_radius") == 0


def test_each_property_is_resolved_on_its_own(live):
    draft = live.draft()
    change(draft, "A", opacity=0.25, blendMode="MULTIPLY")
    change(live, "A", opacity=0.5, blendMode="SCREEN")
    keys = {each.property: each.key for each in draft.preview().conflicts}
    revision = draft.revision()
    draft.choose(keys["opacity"], "theirs")
    assert draft.revision() != revision
    assert value(shown(draft), "A", "opacity") == 0.25
    with pytest.raises(
        ConflictError, match=r'blendMode of "A" .* "SCREEN" in the document, and "MULTIPLY" in the draft'
    ):
        draft.accept()
    draft.choose(keys["blendMode"], "ours")
    draft.accept()
    assert (value(live, "A", "opacity"), value(live, "A", "blend_mode")) == (0.25, "SCREEN")


def test_a_choice_lapses_when_the_user_changes_the_value_again(live):
    draft = live.draft()
    change(draft, "A", opacity=0.25)
    change(live, "A", opacity=0.5)
    key = draft.preview().conflicts[0].key
    draft.choose(key, "theirs")
    change(live, "A", opacity=0.75)
    with pytest.raises(ConflictError):
        draft.accept()
    with pytest.raises(NotFoundError, match="preview"):
        draft.choose(key, "ours")
    with pytest.raises(InvalidValueError, match="ours"):
        draft.choose(key, "mine")


@pytest.mark.parametrize(("side", "opacity"), [("ours", None), ("theirs", 0.25)])
def test_a_layer_that_the_user_deleted_is_gone_until_they_take_the_drafts(live, side, opacity):
    draft = live.draft()
    change(draft, "A", opacity=0.25)
    with live.transaction() as figma:
        named(figma, "A").remove()
    assert value(shown(draft), "A", "id") is None
    draft.catch_up()
    draft.choose(draft.preview().conflicts[0].key, side)
    draft.accept()
    assert value(live, "A", "opacity") == opacity


def test_changes_are_accepted_one_by_one_with_what_they_need(live):
    draft = live.draft()
    first = change(draft, "A", opacity=0.25)
    with draft.transaction() as figma:
        collection = figma.create_variable_collection("Theme")
        figma.create_variable("ink", "COLOR", collection.id, "#123")
        figma.create_variable("unused", "COLOR", collection.id, "#456")
        second = named(figma, "B")
        second.bind("fills", "ink")
    change(live, "A", opacity=0.5)
    assert draft.accept(only=[second.id]).value == {"created": 2, "changed": 1, "deleted": 0}
    assert [each.id for each in draft.preview().conflicts] == [first]
    assert [each["name"] for each in draft.preview().change.describe()] == ["unused"]
    with pytest.raises(ConflictError):
        draft.accept(only=[first])
    with pytest.raises(NotFoundError, match="does not change"):
        draft.accept(only=[second.id])
    assert_sound(live)


def test_a_discarded_change_takes_along_what_depends_on_it(live):
    draft = live.draft()
    with draft.transaction() as figma:
        component = figma.create_component()
        named(figma, "Card").append_child(component.create_instance())
    kept = change(draft, "A", opacity=0.25)
    draft.discard([component.id])
    assert [each["id"] for each in draft.preview().change.describe()] == [kept]


def test_catching_up_gives_the_draft_the_users_edits_and_selection(live):
    draft = live.draft()
    change(draft, "A", opacity=0.25)
    with live.transaction() as figma:
        figma.current_page.selection = [named(figma, "B").set({"opacity": 0.5})]
    draft.catch_up()
    with draft.read() as figma:
        assert [(node.name, node.opacity) for node in figma.current_page.selection] == [("B", 0.5)]
    change(draft, "B", opacity=0.75)
    assert draft.accept().value["changed"] == 2


def test_a_draft_survives_a_restart_with_its_images_conflicts_and_choices(live):
    draft = live.draft()
    with draft.transaction() as figma:
        key = figma.create_image(PIXEL).hash
        named(figma, "B").fills = [{"type": "IMAGE", "imageHash": key, "scaleMode": "FILL"}]
    change(draft, "A", opacity=0.25, blendMode="MULTIPLY")
    change(live, "A", opacity=0.5, blendMode="SCREEN")
    draft.choose(next(each.key for each in draft.preview().conflicts if each.property == "opacity"), "theirs")
    data = draft.to_bytes()
    live = reopened(live)
    change(live, "Card", itemSpacing=8)
    draft = Draft.from_bytes(live, Draft.from_bytes(live, data).to_bytes())
    (conflict,) = draft.preview().conflicts
    draft.choose(conflict.key, "ours")
    assert draft.accept().value == {"created": 0, "changed": 2, "deleted": 0}
    live = reopened(live)
    assert [value(live, "A", name) for name in ("opacity", "blend_mode")] == [0.25, "SCREEN"]
    assert (value(live, "Card", "item_spacing"), live.snapshot().blobs.get(key)) == (8, PIXEL)


def test_damaged_bytes_are_refused(session):
    data = session.draft().to_bytes()
    for damaged in (b"", b"other", data[:-12], data[:30] + b"\xff" + data[31:]):
        with pytest.raises(FileError, match="Start a new one"):
            Draft.from_bytes(session, damaged)


def random_draft(session, rng):
    with session.transaction() as figma:
        prepare(figma)
    scramble(session, rng, 30)
    draft = session.draft()
    scramble(draft, rng, 12)
    return draft


@pytest.mark.parametrize("seed", SEEDS)
def test_accepting_gives_what_the_preview_showed(session, seed):
    rng = random.Random(seed)
    draft = random_draft(session, rng)
    scramble(session, rng, 12)
    draft = Draft.from_bytes(session, draft.to_bytes()) if seed % 2 else draft
    for conflict in draft.preview().conflicts:
        for side in rng.sample(["ours", "theirs"], 2):
            with suppress(ConflictError):
                draft.choose(conflict.key, side)
    expected = layers(shown(draft))
    draft.accept()
    assert layers(session) == expected
    assert_sound(session)


@pytest.mark.parametrize("seed", SEEDS)
def test_accepting_and_discarding_one_by_one_ends_in_a_sound_document(session, seed):
    rng = random.Random(seed)
    draft = random_draft(session, rng)
    for _ in range(100):
        if not (changes := draft.preview().change.describe()):
            break
        ids = [rng.choice(changes)["id"]]
        draft.discard(ids) if rng.random() < 0.3 else draft.accept(only=ids)
        assert_sound(session)
        assert_sound(draft)
    assert not changes
