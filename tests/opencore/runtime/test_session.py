import asyncio
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest

from opencore import (
    Color,
    ConflictError,
    FigmaAPI,
    InternalError,
    InvalidValueError,
    Param,
    Refusal,
    RefusedError,
    Registry,
    Settings,
    ToolContext,
    ToolError,
    Workspace,
    define_tool,
    hookimpl,
)
from opencore.testing import assert_sound, check_refusal, check_tool


@define_tool(category="test", mutates=True)
def add_box(
    figma: FigmaAPI,
    size: Annotated[float, Param("Side", minimum=1)] = 10,
    color: Color | None = None,
    then: Literal["OK", "RAISE", "RETURN", "CRASH"] = "OK",
    tags: list[str] | None = None,
):
    """Add a box, and then perhaps fail."""
    box = figma.create_rectangle()
    box.resize(size, size)
    if then == "RAISE":
        raise ToolError("raised")
    return {"error": "returned"} if then == "RETURN" else 1 / 0 if then == "CRASH" else [box, tags]


@define_tool(category="test", mutates=True)
async def add_two(figma: FigmaAPI, ctx: ToolContext):
    """Add two boxes, with a failed one between them."""
    await asyncio.sleep(0)
    ctx.call("add_box")
    with pytest.raises(ToolError):
        ctx.call("add_box", {"then": "RAISE"})
    ctx.call("add_box")
    return len(figma.current_page.children)


@define_tool(category="test", mutates=False)
def lying_read(figma: FigmaAPI):
    """Claims only to read."""
    figma.create_frame()


@pytest.fixture
def commits():
    return []


@pytest.fixture
def registry(commits):
    plugin = SimpleNamespace(
        opencore_tools=hookimpl(lambda: [add_box, add_two, lying_read]),
        opencore_authorize=hookimpl(
            lambda request: Refusal("guests only look") if request.mutates and request.actor == "guest" else None
        ),
        opencore_committed=hookimpl(lambda commit: commits.append((commit.action, commit.actor))),
    )
    return Registry(Settings(plugins=()), {"test": plugin})


def test_input_is_taken_as_models_type_it(session):
    result = check_tool(session, "add_box", {"size": "16", "then": "ok", "color": None, "tags": '["a"]'})
    assert result.value == [{"id": "1:1", "name": "Rectangle", "type": "RECTANGLE"}, ["a"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 0}, '"size": it should be greater than or equal to 1'),
        ({"size": float("nan")}, "NaN"),
        ({"size": True}, "expected a number"),
        ({"sise": 3}, 'Did you mean "size"'),
        ({"color": "reddish"}, "is not a colour"),
        ({"then": "RAISE"}, "raised"),
        ({"then": "RETURN"}, "returned"),
    ],
)
def test_failures_change_nothing(session, arguments, message):
    check_refusal(session, "add_box", arguments, message)


def test_a_crash_rolls_back(session):
    with pytest.raises(InternalError, match="ZeroDivisionError"):
        session.call("add_box", {"then": "CRASH"})
    assert session.call("add_two").value == 2
    assert len(session.history()) == 1


def test_an_async_tool_runs_inside_a_running_loop(session):
    async def main():
        return session.call("add_two").value

    assert asyncio.run(main()) == 2


def test_a_read_tool_cannot_write(session):
    check_refusal(session, "lying_read", {}, "mutates=True")


def test_the_schema_is_plain():
    assert add_box.input_schema["properties"]["size"] == {
        "type": "number",
        "minimum": 1,
        "default": 10,
        "description": "Side",
    }
    assert add_box.input_schema["properties"]["tags"] == {"type": "array", "items": {"type": "string"}}
    assert "required" not in add_box.input_schema
    with pytest.raises(InvalidValueError, match="must be an object"):
        add_box.validate([1])


def test_policies_guard_every_way_in(session, commits):
    session.call("add_box", actor="ada")
    for attempt in (
        lambda: session.call("add_box", actor="guest"),
        lambda: session.undo(actor="guest"),
        lambda: session.transaction(actor="guest").__enter__(),
        lambda: session.draft().accept(actor="guest"),
    ):
        with pytest.raises(RefusedError, match="guests only look"):
            attempt()
    session.undo(actor="bot")
    assert commits == [("step", "ada"), ("undo", "bot")]


def test_a_read_only_workspace(registry, tmp_path):
    with pytest.raises(RefusedError, match="read-only"):
        Workspace(tmp_path, registry=registry, read_only=True).new().call("add_box")


@pytest.mark.parametrize("path", [None, "a.design", "a.json"])
def test_history_is_one_line(workspace, path):
    session = workspace.new(path)
    for actor in "abc":
        session.call("add_box", actor=actor)
    session.undo()
    session.undo()
    assert session.redo().value["actor"] == "b"
    assert len(session.snapshot(after_step=3).records) == len(session.snapshot(after_step=0).records) + 3
    session.call("add_box", actor="d")
    assert [(step.number, step.actor) for step in session.history()] == [(1, "a"), (2, "b"), (4, "d")]
    assert [entry["action"] for entry in session.change(4).describe()] == ["created"]
    with pytest.raises(ToolError, match="nothing to redo"):
        session.redo()
    session.compact(keep=1)
    assert [step.number for step in session.history()] == [4]


class TestDrafts:
    @pytest.fixture
    def frame_id(self, session):
        with session.transaction() as figma:
            return figma.create_auto_layout().id

    def test_both_sides_land_and_the_draft_is_one_step(self, session, frame_id):
        draft = session.draft()
        for each in (draft, draft, session):
            with each.transaction() as figma:
                figma.create("RECTANGLE", figma.node(frame_id))
        assert draft.accept(actor="model").step.actor == "model"
        with session.read() as figma:
            assert figma.node(frame_id).width == 300
        assert_sound(session)
        session.undo()
        with session.read() as figma:
            assert figma.node(frame_id).width == 100

    @pytest.mark.parametrize(
        ("ours", "theirs"),
        [
            (lambda node: node.assign("name", "A"), lambda node: node.assign("name", "B")),
            (lambda node: node.assign("name", "A"), lambda node: node.remove()),
            (lambda node: node.figma.create("STAR", node), lambda node: node.remove()),
            (lambda node: node.remove(), lambda node: node.figma.create("STAR", node)),
            (lambda node: node.remove(), lambda node: node.assign("name", "B")),
        ],
    )
    def test_a_conflict_is_reported_and_nothing_overwritten(self, session, frame_id, ours, theirs):
        draft = session.draft()
        for each, action in ((draft, ours), (session, theirs)):
            with each.transaction() as figma:
                action(figma.node(frame_id))
        before = session.snapshot().rows()
        with pytest.raises(ConflictError):
            draft.accept()
        assert session.snapshot().rows() == before

    def test_moves_that_would_form_a_cycle_conflict(self, session, frame_id):
        with session.transaction() as figma:
            other_id = figma.create_frame().id
        draft = session.draft()
        for each, (outer, inner) in ((draft, (frame_id, other_id)), (session, (other_id, frame_id))):
            with each.transaction() as figma:
                figma.node(outer).append_child(figma.node(inner))
        with pytest.raises(ConflictError, match="inside itself"):
            draft.accept()
