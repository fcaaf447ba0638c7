import json
import random

import pytest

from opencore import ConflictError, Draft, InternalError, Limits, OpenCoreError, Registry, Settings, Workspace
from opencore.document import problems
from opencore.testing import assert_sound
from opencore_git.merging import FileVersion, merge_into
from tests.opencore.merging.branches import copy_of, reopened
from tests.opencore.random_edits import prepare
from tests.survival import FACTOR
from tests.survival.arguments import JSX, TYPESCRIPT, Arguments


@pytest.fixture(scope="module")
def registry():
    """A low limit on pixels keeps the random exports quick."""
    registry = Registry(Settings(offline=True, system_fonts=False, limits=Limits(pixels=1_000_000)))
    yield registry
    registry.close()


@pytest.fixture
def workspace(registry, tmp_path):
    (tmp_path / "opencore.toml").write_text('libraries = ["kit.design"]')
    with Workspace(tmp_path, registry=registry, actor="test") as workspace:
        yield workspace


def prepared(workspace, name="a.design"):
    """A design with something for each tool to work on, and a library that has changed since it was used."""
    kit = workspace.new("kit.design")
    kit.call("render", {"jsx": '<Component name="Badge" flex p={4}><Text name="Label">New</Text></Component>'})
    session = workspace.new(name)
    with session.transaction() as figma:
        prepare(figma)
        brand = figma.variables.collection("Theme").extend("Brand")
        figma.variables.variable("gap").set_value_for_mode(brand.default_mode_id, 9)
        picture = figma.export([figma.create_star()]).data
    for jsx in (*JSX, '<Instance of="Badge" overrides={{"Label:characters": "Old"}} />'):
        id = session.call("render", {"jsx": jsx}).value["id"]
    session.call("add_note", {"id": id, "text": "a"})
    kit.call("render", {"jsx": "<Rect />", "parent_id": "1:1"})
    (workspace.root / "Tag.tsx").write_text(TYPESCRIPT)
    (workspace.root / "photo.png").write_bytes(picture)
    return session, picture


@pytest.mark.parametrize("seed", range(6 * FACTOR))
def test_random_calls_never_crash_break_the_document_or_change_it_on_failure(workspace, seed):
    rng, (session, picture) = random.Random(seed), prepared(workspace)
    tools = list(workspace.registry.tools.values()) * 3
    rng.shuffle(tools)
    succeeded = set()
    for tool in tools:
        arguments, before = Arguments(rng, session, picture).of(tool), (session.snapshot().rows(), session.history())
        try:
            value = session.call(tool.name, arguments).value
        except OpenCoreError as error:
            assert not isinstance(error, InternalError), (arguments, error)
            assert (session.snapshot().rows(), session.history()) == before, (tool, arguments)
            continue
        json.dumps(value, allow_nan=False)
        succeeded.add(tool.name)
        if tool.mutates:
            assert_sound(session)
        else:
            assert session.snapshot().rows() == before[0], (tool, arguments)
    assert len(succeeded) > len(workspace.registry.tools) / 2
    with Workspace(workspace.root, registry=workspace.registry) as elsewhere:
        assert elsewhere.open("a.design").snapshot().rows() == session.snapshot().rows()


def edit_by_any_tool(rng, session, picture):
    tool = rng.choice([each for each in session.registry.tools.values() if each.mutates and each.transactional])
    try:
        session.call(tool.name, Arguments(rng, session, picture).of(tool))
    except OpenCoreError as error:
        assert not isinstance(error, InternalError), (tool, error)


def on_pages(document):
    """A hidden page that the merge itself needs gets a fresh id each time."""
    hidden = {page.id for page in document.root.children if page.props.get("internal")}
    rows = document.rows().items()
    return {id: row._replace(parent=None) if row.parent in hidden else row for id, row in rows if id not in hidden}


@pytest.mark.parametrize("seed", range(6 * FACTOR))
def test_random_calls_on_two_sides_always_merge(workspace, seed):
    rng, (session, picture) = random.Random(seed), prepared(workspace)
    for _ in range(3):
        draft = session.draft()
        for side in (session, draft) * 40:
            edit_by_any_tool(rng, side, picture)
        assert draft.proposed()
        draft = Draft.from_bytes(session, draft.to_bytes())
        for conflict in draft.preview().conflicts:
            try:
                draft.choose(conflict.key, rng.choice(["ours", "theirs"]))
            except ConflictError:  # That side would form a cycle, say.
                draft.choose(conflict.key, conflict.standing or "ours")
        shown = on_pages(draft.preview().document)
        draft.accept()
        assert_sound(session)
        assert on_pages(session.snapshot()) == shown


@pytest.mark.parametrize("seed", range(FACTOR))
@pytest.mark.parametrize("name", ["a.design", "a.json", "a.fig"])
def test_random_calls_on_two_branches_of_a_file_always_merge(workspace, name, seed):
    rng, (base, picture) = random.Random(seed), prepared(workspace, name)
    ours, theirs = copy_of(base, "ours"), copy_of(base, "theirs")
    for side in (ours, theirs) * 40:
        edit_by_any_tool(rng, side, picture)
    merged = merge_into(ours, *(FileVersion(name, each.path.read_bytes()) for each in (base, theirs)))
    ours = reopened(ours)
    for conflict in merged.conflicts:
        try:
            ours.call("resolve_conflicts", {"keys": [conflict.key], "take": rng.choice(["ours", "theirs"])})
        except ConflictError:
            ours.call("resolve_conflicts", {"keys": [conflict.key], "take": conflict.standing or "ours"})
    ours = reopened(ours)
    assert ours.call("get_conflicts").value["count"] == 0
    assert not list(problems(ours.snapshot()))
