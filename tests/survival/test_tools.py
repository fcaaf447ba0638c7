import json
import random

import pytest

from opencore import ConflictError, Draft, InternalError, Limits, OpenCoreError, Registry, Settings, Workspace
from opencore.testing import assert_sound
from tests.opencore.random_edits import prepare
from tests.survival import FACTOR
from tests.survival.arguments import JSX, Arguments


@pytest.fixture(scope="module")
def registry():
    """A low limit on pixels keeps the random exports quick."""
    registry = Registry(Settings(offline=True, system_fonts=False, limits=Limits(pixels=1_000_000)))
    yield registry
    registry.close()


def prepared(workspace):
    session = workspace.new("a.design")
    with session.transaction() as figma:
        prepare(figma)
        picture = figma.export([figma.create_star()]).data
    for jsx in JSX:
        session.call("render", {"jsx": jsx})
    (workspace.root / "photo.png").write_bytes(picture)
    return session, picture


@pytest.mark.parametrize("seed", sorted({*range(6 * FACTOR), 38}))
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


def on_pages(document):
    """A hidden page that the merge itself needs gets a fresh id each time."""
    hidden = {page.id for page in document.root.children if page.props.get("internal")}
    rows = document.rows().items()
    return {id: row._replace(parent=None) if row.parent in hidden else row for id, row in rows if id not in hidden}


@pytest.mark.parametrize("seed", sorted({*range(4 * FACTOR), 5, 16, 40}))
def test_random_calls_on_two_sides_always_merge(workspace, seed):
    rng, (session, picture) = random.Random(seed), prepared(workspace)
    tools = [each for each in workspace.registry.tools.values() if each.mutates and each.transactional]
    for _ in range(3):
        draft = session.draft()
        for side in (session, draft) * 40:
            tool = rng.choice(tools)
            try:
                side.call(tool.name, Arguments(rng, side, picture).of(tool))
            except OpenCoreError as error:
                assert not isinstance(error, InternalError), (tool, error)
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
