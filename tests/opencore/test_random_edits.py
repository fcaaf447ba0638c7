import os
import random
from contextlib import suppress

import pytest

from opencore import ToolError, Workspace
from opencore.testing import assert_sound
from tests.opencore.random_edits import edit, prepare

SEEDS = sorted({*range(int(os.environ.get("FUZZ_SEEDS", "10"))), 37})


@pytest.mark.parametrize("seed", SEEDS)
def test_incremental_equals_cold_and_undo_and_reopening_lose_nothing(workspace, seed):
    rng = random.Random(seed)
    session = workspace.new("a.design")
    with session.transaction() as figma:
        prepare(figma)
    start = session.snapshot().rows()
    for _ in range(50):
        before = session.snapshot().rows()
        try:
            with session.transaction() as figma:
                edit(figma, rng)
                for _ in range(rng.randrange(4)):
                    with suppress(ToolError), figma.document.savepoint():
                        edit(figma, rng)
        except ToolError:
            assert session.snapshot().rows() == before
        assert_sound(session)
    end, steps = session.snapshot().rows(), len(session.history()) - 1
    assert steps > 20
    with Workspace(workspace.root, registry=workspace.registry) as elsewhere:
        reopened = elsewhere.open("a.design")
        assert reopened.snapshot().rows() == end
        for _ in range(steps):
            reopened.undo()
        assert reopened.snapshot().rows() == start
        assert session.snapshot().rows() == start
        assert_sound(session)
    for _ in range(steps):
        session.redo()
    assert session.snapshot().rows() == end
    assert_sound(session)
