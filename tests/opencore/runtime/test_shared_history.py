"""Several actors in one history."""

import pytest

from opencore import ConflictError, ToolError, Workspace
from tests.opencore.plugins import draw, names


@pytest.fixture(params=["app.design", "app.json"])
def session(request, workspace):
    return workspace.new(request.param)


def rename(session, id, name, actor):
    session.call("update_node", {"id": id, "name": name}, actor=actor)


def test_the_undo_tool_takes_back_the_callers_own_step(session):
    draw(session, "Try", "agent")
    draw(session, "Work", "person")
    session.call("undo", actor="agent")
    assert names(session) == ["Work"]
    with pytest.raises(ToolError, match="nothing of yours"):
        session.call("undo", actor="agent")
    session.call("redo", actor="agent")
    assert names(session) == ["Try", "Work"]


@pytest.mark.parametrize("built_on", [False, True])
def test_it_refuses_to_undo_what_another_has_changed_since(session, built_on):
    id = draw(session, "Card", "agent")
    if not built_on:
        rename(session, id, "Tile", "agent")
    rename(session, id, "Mine", "person")
    with pytest.raises(ConflictError, match=r"step \d by person"):
        session.call("undo", actor="agent")
    assert names(session) == ["Mine"]


def test_a_displaced_step_comes_back_and_keeps_its_identity(session):
    draw(session, "Work", "person")
    (lost,) = session.history()
    session.undo()
    draw(session, "Retry", "agent")
    (retry,) = session.history()
    assert (retry.number, retry.id != lost.id) == (2, True)
    session.redo(step=lost.id)
    assert sorted(names(session)) == ["Retry", "Work"]


@pytest.mark.parametrize("name", ["app.json", "app.fig"])
def test_an_outside_write_arrives_as_a_step(workspace, name):
    if name.endswith(".fig"):
        pytest.importorskip("opencore_fig")
    draw(session := workspace.new(name), "Mine")
    with Workspace(workspace.root, registry=workspace.registry) as other:
        draw(other.open(name), "Theirs")
    assert (names(session), len(session.history())) == (["Mine", "Theirs"], 2)
    session.call("undo")
    assert names(session) == ["Theirs"]
