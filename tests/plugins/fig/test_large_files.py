"""A large file is read node by node, and gives what reading it whole would."""

import random
from contextlib import suppress

import pytest

from opencore import FileError, ToolError, Workspace
from opencore.document import is_unread, pages
from opencore_fig import container, message, reading
from tests.opencore.random_edits import edit, prepare
from tests.plugins.fig import designs
from tests.plugins.fig.designs import add, named
from tests.plugins.fig.files import LIMIT, assert_same_design, canvas_of, differing, reopened


@pytest.fixture(scope="module")
def kit_bytes(registry, tmp_path_factory):
    """Every feature on the first page, and its instances and groups on three more."""
    with Workspace(tmp_path_factory.mktemp("kit"), registry=registry) as workspace:
        with workspace.new().transaction() as figma:
            designs.everything(figma)
            for number in range(3):
                page = figma.create_page().set({"name": f"Uses {number}"})
                named(figma, "Filled").duplicate(page)
                add(page, named(figma, "Card").create_instance(), name=f"Use {number}")
                figma.group([add(page, figma.create_ellipse(), name="Dot") for _ in range(60)], page)
        workspace.current.save_as("kit.fig")
        return (workspace.root / "kit.fig").read_bytes()


@pytest.fixture
def kit(workspace, kit_bytes):
    (workspace.root / "kit.fig").write_bytes(kit_bytes)
    return workspace.open("kit.fig")


def read_whole(session, monkeypatch):
    with monkeypatch.context() as patch:
        for module in (message, reading):
            patch.setattr(module, "FEW_NODES", 1 << 30)
        return session.workspace.adopt(reading.read(session.path.read_bytes(), session.registry.settings.limits))


def test_a_page_that_nothing_looks_at_stays_unread_also_through_a_save(workspace, kit):
    with kit.transaction() as figma:
        page = figma.root.children[-2]
        id = page.children[1].set({"name": "Renamed"}).id
        figma.export([page])
    with kit.read_records() as document:
        assert all(map(is_unread, pages(document)[-1].children[-1].subtree()))
    assert differing(workspace.root / "kit.fig.bak", kit.path) == {id}


def test_it_is_the_same_document(kit, monkeypatch):
    assert_same_design(read_whole(kit, monkeypatch), kit)


@pytest.mark.parametrize(
    "action",
    [
        lambda figma: named(figma, "Card").set({"paddingTop": 9}),
        lambda figma: named(figma, "Card").remove(),
        lambda figma: figma.variables.variable("gap").set_value_for_mode("Mode 1", 30),
        lambda figma: figma.variables.variable("ink").collection.remove(),
        lambda figma: figma.get_local_text_styles()[0].assign("fontSize", 40),
    ],
)
def test_an_edit_reaches_the_users_that_are_unread(kit, monkeypatch, action):
    whole = read_whole(kit, monkeypatch)
    for session in (kit, whole):
        with session.transaction() as figma:
            figma.document.ids.prefix = 7
            action(figma)
    assert_same_design(whole, reopened(kit))


def test_random_edits_are_saved(workspace, kit):
    rng = random.Random(0)
    with kit.transaction() as figma:
        prepare(figma)
        for _ in range(30):
            with suppress(ToolError), figma.document.savepoint():
                edit(figma, rng)
    assert_same_design(kit, reopened(kit))


def test_bytes_that_look_like_the_start_of_a_node_do_no_harm(kit, monkeypatch):
    canvas = canvas_of(kit.path)
    canvas.message += b"\0\1\5\5\2\0\4"
    kit.path.write_bytes(container.write_canvas(canvas))
    assert_same_design(read_whole(kit, monkeypatch), kit)


def test_a_damaged_node_is_named_when_it_is_read(workspace, kit):
    with kit.read() as figma:
        id = figma.root.children[-1].children[1].id
    canvas = container.read_canvas(container.read_archive(kit.path.read_bytes(), LIMIT).canvas, LIMIT)
    canvas.message = canvas.message.replace(b"Use 2\0", b"Use 2\0\xff\x7f")
    (workspace.root / "damaged.fig").write_bytes(container.write_canvas(canvas))
    with workspace.open("damaged.fig").read() as figma, pytest.raises(FileError, match=f"The node {id} .* damaged"):
        figma.node(id).name  # noqa: B018
