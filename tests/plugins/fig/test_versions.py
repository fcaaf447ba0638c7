"""A merge reads only the records of a large file that may differ, and gives what reading all of them would."""

import os

import pytest

from opencore import Workspace
from opencore.document import DeferredRows, is_unread, pages
from opencore.figma.authored import IMPORTED
from opencore.merging import merge
from opencore_fig import container, kiwi, reading
from tests.opencore.merging.branches import copy_of, layers, merged, random_edits, reopened
from tests.opencore.random_edits import prepare
from tests.plugins.fig import designs
from tests.plugins.fig.designs import add
from tests.plugins.fig.files import canvas_of

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "4")))


@pytest.fixture(scope="module")
def base_bytes(registry, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("base"), registry=registry) as workspace:
        with workspace.new().transaction() as figma:
            designs.everything(figma)
            prepare(figma)
            page = figma.create_page()
            add(page, named(figma, "Card").create_instance(), name="Use")
            frame = add(page, figma.create_frame(), name="Holder")
            pinned = {"horizontal": "MAX", "vertical": "MAX"}
            figma.group([add(frame, figma.create_rectangle(), name="Pinned", constraints=pinned)], frame)
            link = {"type": "NODE", "value": add(page, figma.create_frame(), name="Goal").id}
            add(frame, figma.create_text(), characters="Go", hyperlink=link)
            add(frame, figma.create_vector(), name="Path", vectorPaths=triangle(5))
            figma.group([add(page, figma.create_ellipse(), name="Dot") for _ in range(200)], page)
        workspace.current.save_as("base.fig")
        return (workspace.root / "base.fig").read_bytes()


@pytest.fixture
def base(workspace, base_bytes):
    (workspace.root / "base.fig").write_bytes(base_bytes)
    return workspace.open("base.fig")


def named(figma, name):
    return figma.root.find_one(lambda node: node.name == name)


def variable(figma, name):
    return next(each for each in figma.variables.get_local_variables() if each.name == name)


def triangle(size):
    return [{"windingRule": "NONZERO", "data": f"M 0 0 L {size} 0 L 9 9 L 0 9 Z"}]


def edited(session, action):
    with session.transaction() as figma:
        action(figma)
    return reopened(session)


def version(session, like):
    return session.workspace.read_version(session.path.name, session.path.read_bytes(), like)


def authored(rows):
    return [
        (id, row._replace(props={name: value for name, value in row.props.items() if name not in IMPORTED}))
        for id, row in rows.items()
    ]


def assert_read_as_whole(session, other):
    with other.read_records() as like:
        whole = reading.read(session.path.read_bytes(), like.limits)
        assert authored(version(session, like)[0]) == authored(whole.rows())


def test_what_no_side_changed_stays_unread(base):
    ours = edited(copy_of(base, "ours"), lambda figma: named(figma, "Goal").set({"opacity": 0.5}))
    theirs = edited(copy_of(base, "theirs"), lambda figma: named(figma, "Goal").set({"name": "End"}))
    with ours.transaction() as figma:
        common, (rows, images) = version(base, figma.document)[0], version(theirs, figma.document)
        assert isinstance(rows, DeferredRows)
        assert len(rows.own) < 20
        assert merge(figma.document, common, rows, images) == []
    with ours.read() as figma:
        assert all(map(is_unread, pages(figma.document)[-1].children[-1].children))
        assert named(figma, "End").opacity == 0.5


@pytest.mark.parametrize(
    "action",
    [
        lambda figma: named(figma, "Card").set({"paddingTop": 9, "name": "Tile"}),
        lambda figma: named(figma, "Card").remove(),
        lambda figma: named(figma, "Holder").resize(300, 300),
        lambda figma: named(figma, "Goal").remove(),
        lambda figma: variable(figma, "gap").assign("name", "space"),
        lambda figma: variable(figma, "ink").remove(),
        lambda figma: variable(figma, "ink").collection.remove(),
        lambda figma: figma.get_local_text_styles()[0].remove(),
    ],
)
def test_an_edit_shows_in_the_records_that_depend_on_it(base, action):
    other = edited(copy_of(base, "other"), action)
    assert_read_as_whole(other, base)
    assert_read_as_whole(base, other)


@pytest.mark.parametrize("is_extension", [True, False])
def test_bytes_are_compared_only_where_the_schemas_agree(base, is_extension):
    canvas = canvas_of(base.path)
    more = kiwi.Schema.from_text("message NodeChange { bool future = 9000; }")
    extended = kiwi.Schema.from_bytes(canvas.schema).extended(more).to_bytes()
    canvas.schema = extended if is_extension else canvas.schema.replace(b"ELLIPSE\0", b"OVAL\0")
    with base.read_records() as like:
        rows, _ = base.workspace.read_version("other.fig", container.write_canvas(canvas), like)
    assert isinstance(rows, DeferredRows) == is_extension


def test_vectors_with_the_same_bytes_and_other_blobs_differ(base):
    ours = edited(copy_of(base, "ours"), lambda figma: named(figma, "Path").set({"vectorPaths": triangle(3)}))
    theirs = edited(copy_of(base, "theirs"), lambda figma: named(figma, "Path").set({"vectorPaths": triangle(7)}))
    assert_read_as_whole(theirs, ours)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_merge_as_they_do_when_all_is_read(base, seed):
    count = 1 + seed % 4 * 2
    ours, theirs = (random_edits(copy_of(base, name), f"{name}{seed}", count) for name in ("ours", "theirs"))
    for session in (base, theirs):
        assert_read_as_whole(session, ours)
    expected, conflicts = merged(base, ours, theirs)
    session = base.workspace.adopt(reading.read(ours.path.read_bytes(), base.registry.settings.limits))
    with session.transaction() as figma:
        found = merge(figma.document, version(base, figma.document)[0], *version(theirs, figma.document))
    assert [each.to_json() for each in found] == [each.to_json() for each in conflicts]
    assert layers(session) == layers(expected)
