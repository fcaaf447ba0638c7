"""Files that Figma wrote."""

import random
from contextlib import suppress

import pytest

from opencore import Limits, ToolError
from opencore.document import problems
from opencore.document.node_types import SCENE
from opencore_fig import container, kiwi, names
from opencore_fig.reading import read_canvas
from opencore_fig.reading.index import type_of
from opencore_fig.reading.nodes import box_of
from tests.conftest import SHARED
from tests.opencore.random_edits import edit, prepare
from tests.plugins.fig.files import (
    LIMIT,
    assert_same_design,
    canvas_of,
    differing,
    entries_of,
    message_of,
    nodes_of,
    reopened,
)

NAMES = [path.stem for path in sorted(SHARED.glob("fig/*.fig"))] or ["absent"]
SMALL = ["aurochs-tabbar", "chrome-ext-icons-v1", "f2j-test", "f2s-stacks-wrap", "f2s-structure", "strava-email"]


@pytest.fixture
def original(shared, name):
    return shared / "fig" / f"{name}.fig"


@pytest.mark.parametrize("name", NAMES)
def test_one_rename_by_way_of_design_changes_one_node(workspace, original):
    native = reopened(workspace.open(original), "a.design")
    with native.transaction() as figma:
        assert list(problems(figma.document)) == []
        page = figma.root.children[0]
        id = (page.children[0] if page.children else page).set({"name": "Renamed"}).id
    native.save_as("back.fig")
    back = workspace.root / "back.fig"
    assert differing(original, back) == {id}
    assert message_of(back).get("blobs") == message_of(original).get("blobs")
    assert (entries_of(back), canvas_of(back).extra_chunks) == (entries_of(original), canvas_of(original).extra_chunks)


@pytest.mark.parametrize("name", SMALL)
def test_json_and_the_codec_give_back_the_same_message(workspace, original):
    canvas = canvas_of(original)
    assert canvas_of(reopened(reopened(workspace.open(original), "a.json")).path) == canvas
    assert kiwi.encode(kiwi.Schema.from_bytes(canvas.schema), message_of(original)) == canvas.message


@pytest.mark.parametrize("name", SMALL)
def test_written_anew_it_means_the_same(workspace, original):
    session = workspace.adopt(workspace.open(original).snapshot())
    with session.transaction() as figma:
        figma.document.set(figma.document.root, {"foreign": {}})
    assert_same_design(session, reopened(session))


@pytest.mark.parametrize("name", SMALL)
def test_random_edits_are_saved(workspace, original, name):
    session, rng = workspace.adopt(workspace.open(original).snapshot()), random.Random(name)
    with session.transaction() as figma:
        prepare(figma)
        for _ in range(30):
            with suppress(ToolError), figma.document.savepoint():
                edit(figma, rng)
    assert_same_design(session, reopened(session))


@pytest.mark.parametrize("name", ["aurochs-tabbar", "f2s-stacks-wrap", "yapper-chat-app"])
def test_disturbed_layout_returns_to_figmas(workspace, original):
    with workspace.adopt(workspace.open(original).snapshot()).transaction() as figma:
        document = figma.document
        shown = [
            record
            for record in document.walk(document.root)
            if all(document.values(each).get("visible", True) for each in (record, *record.ancestors()))
        ]
        stored = {record.id: document.box(record) for record in shown}
        frames = [each for each in shown if each.source is None and each.props.get("layoutMode", "NONE") != "NONE"]
        for step in (1, -1):
            with document.editing_imports():
                for frame in frames:
                    figma.node(frame.id).padding_left += step
            document.settle()
        assert frames
        assert [id for id, box in stored.items() if document.box(document.get(id)) != pytest.approx(box, abs=0.5)] == []


@pytest.mark.parametrize("name", ["f2j-test", "nest-app", "openfig-medium-complex"])
def test_the_short_cuts_give_what_decoding_does(original):
    canvas = container.read_archive(original.read_bytes(), LIMIT).canvas
    quick, whole = read_canvas(canvas, "", Limits()), nodes_of(original)
    assert {id: quick.contents.box(id) for id in whole if quick.index.types[id] in SCENE} == {
        id: box_of(node) for id, node in whole.items() if quick.index.types[id] in SCENE
    }
    assert quick.index.types == {id: type_of(node, names.EDITION) for id, node in whole.items()}
    assert repr(dict(quick.nodes)) == repr(whole)
