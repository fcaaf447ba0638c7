"""Decides which step an undo or a redo means, in a history that several actors share."""

from __future__ import annotations

from typing import NamedTuple

from opencore.document import Change, Document, Row, rebase
from opencore.errors import ConflictError, NotFoundError, ToolError
from opencore.storage import Step, Store

_SHOWN_CONFLICTS = 5


class Move(NamedTuple):
    step: Step
    backwards: bool
    in_turn: bool
    """Whether it is next in the line. Otherwise it is carried out as a new step, and may conflict."""


def choose(store: Store, action: str, owner: str | None, wanted: int | str | None, note: str) -> Move:
    """`owner` limits the choice to one actor's steps. `wanted` is a step's number or id."""
    steps = store.steps(displaced=True)
    done = [step for step in steps if not step.undone]
    upcoming = next((step for step in steps if step.undone and not step.displaced), None)
    standing, reverted_by = _standing(done)
    own = [step for step in standing if step.actor == owner]
    if wanted is not None:
        step = find(steps, wanted, note)
        if owner not in (None, step.actor):
            raise ConflictError(f"Step {step.number} is by {step.actor}, and you can {action} only your own.")
        if (step in standing) != (action == "undo"):
            raise ToolError(f"Step {step.number} is {'not ' * (action == 'undo')}in effect, so it needs no {action}.")
        if action == "undo":
            return Move(step, True, step == done[-1])
        if step.number in reverted_by:
            return Move(reverted_by[step.number], True, False)
        return Move(step, False, step == upcoming)
    if action == "undo":
        # A step that takes back another is itself taken back by redo.
        if candidates := done if owner is None else [step for step in own if step.reverts is None]:
            return Move(candidates[-1], True, candidates[-1] == done[-1])
        others = f" The latest step is by {done[-1].actor}." if done else ""
        raise ToolError(f"There is nothing {'of yours ' * bool(done)}to undo.{others}{note}")
    numbers = {step.number: step for step in steps}
    undoings = [step for step in own if step.reverts in numbers and numbers[step.reverts].reverts is None]
    if undoings and all(step.reverts or step.number < undoings[-1].number for step in own):
        return Move(undoings[-1], True, False)
    if upcoming and owner in (None, upcoming.actor):
        return Move(upcoming, False, True)
    left = [str(step.number) for step in steps if step.undone and owner in (None, step.actor)]
    way = f" To bring back an undone step that is not next, name it: {', '.join(left[-10:])}." if left else ""
    raise ToolError(f"There is nothing to redo.{way}{note}")


def find(steps: list[Step], wanted: int | str, note: str) -> Step:
    for step in steps:
        if wanted in (step.number, step.id):
            return step
    kept = f" The steps are {steps[0].number} to {steps[-1].number}." if steps else note
    raise NotFoundError(f"There is no step {wanted}.{kept}")


def _standing(done: list[Step]) -> tuple[list[Step], dict[int, Step]]:
    """The steps that no later one takes back, and by number what takes back each of the others."""
    standing, reverted_by = [], {}
    for step in reversed(done):
        if step.number not in reverted_by:
            standing.append(step)
            if step.reverts is not None:
                reverted_by[step.reverts] = step
    return standing[::-1], reverted_by


def apply_out_of_turn(store: Store, document: Document, action: str, step: Step, change: Change) -> None:
    """Apply a step's change, or its inverse, past the steps that came after it."""
    later = [(each, store.change(each.number)) for each in store.steps(undone=False) if each.number > step.number]
    then: dict[str, Row | None] = {}
    for _, made in reversed(later):
        for id, edit in made.inverted().edits.items():
            then[id] = edit.applied_to(then[id] if id in then else document.row(id))
    if conflicts := rebase(document, change, lambda id: then[id] if id in then else document.row(id)):
        touching = [each for each, made in later if not made.edits.keys().isdisjoint(change.edits)]
        names = [f"step {each.number} by {each.actor}" for each in touching or [each for each, _ in later]]
        since = f" since {', '.join(names[-_SHOWN_CONFLICTS:])}" if names else ""
        raise ConflictError(
            f"Cannot {action} step {step.number}{since}: {listed(conflicts)}. "
            "Nothing changed. Make the change by an edit instead."
        )


def listed(conflicts: list[str]) -> str:
    more = len(conflicts) - _SHOWN_CONFLICTS
    return "; ".join(conflicts[:_SHOWN_CONFLICTS]) + (f"; and {more} more" if more > 0 else "")


def forgotten_by_compacting(steps: list[Step], keep: int) -> list[int]:
    """Displaced steps always go. Those that can be redone go where nothing is kept."""
    done = [step.number for step in steps if not step.undone]
    return done[: max(0, len(done) - keep)] + [s.number for s in steps if s.displaced or (s.undone and not keep)]
