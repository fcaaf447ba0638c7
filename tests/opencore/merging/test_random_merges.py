import os

import pytest

from opencore import ConflictError
from opencore.document import value_of
from opencore.merging import resolve
from opencore.testing import assert_sound
from tests.opencore.merging.branches import copy_of, layers, merged, random_edits
from tests.opencore.random_edits import prepare

SEEDS = range(int(os.environ.get("FUZZ_START", "0")), int(os.environ.get("FUZZ_SEEDS", "15")))
GEOMETRY = {"x", "y", "width", "height", "constraintBase"}


def lost_changes(base, side, other, result, disputed):
    """Judged without the merge's own tables: what only `side` did to a record must be in the result."""
    for id in base.keys() | side.keys():
        old, new, rival, got = (rows.get(id) for rows in (base, side, other, result))
        if id in disputed or (old and new and old[:2] + old[3:4] == new[:2] + new[3:4]):
            continue
        if new is None:
            if got is not None and not got.props.get("internal"):
                yield f"{id} is back"
        elif got is None:
            is_emptied = new.type in ("GROUP", "BOOLEAN_OPERATION") or new.props.get("internal")
            if not is_emptied and (old is None or rival is not None or set(edited(old, new)) - GEOMETRY):
                yield f"{id} is gone"
        else:
            on_hidden_page = side[new.parent].props.get("internal") if new.parent else False
            if got.parent != new.parent and (old is None or old.parent != new.parent) and not on_hidden_page:
                yield f"{id} is not in {new.parent}"
            in_group = any("GROUP" in each or "BOOLEAN" in each for each in (new.type, side.get(new.parent, new).type))
            for name in edited(old, new):
                if old and rival and name in edited(old, rival):
                    continue
                is_restated = name in GEOMETRY and (in_group or (old and rival and rival[1:4:2] != old[1:4:2]))
                if not is_restated and got.props.get(name) != new.props.get(name):
                    yield f"{name} of {id} is lost"


def edited(old, new):
    before = old.props if old else {}
    return [name for name in before | new.props if value_of(before, name) != value_of(new.props, name)]


@pytest.mark.parametrize("suffix", [".design", ".json"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_merge_is_sound_whole_and_the_same_from_either_side(workspace, seed, suffix):
    base = workspace.new(f"base{suffix}")
    with base.transaction() as figma:
        prepare(figma)
    seed = f"{seed}{suffix}"
    base = random_edits(base, seed, 50)
    count = (3, 8, 25)[sum(seed.encode()) % 3]
    ours, theirs = (random_edits(copy_of(base, name), seed + name, count) for name in ("ours", "theirs"))

    result, conflicts = merged(base, ours, theirs)
    assert_sound(result)
    result.save_as(f"merged{suffix}")
    assert layers(workspace.open(f"merged{suffix}")) == layers(result)

    document = result.snapshot()
    kept = [document.records[each.id] for each in conflicts if each.kind == "deletion"]
    disputed = {each.id for each in conflicts} | {record.id for top in kept for record in top.subtree()}
    old, mine, other = (each.snapshot().rows() for each in (base, ours, theirs))
    for sides in ((mine, other), (other, mine)):
        assert list(lost_changes(old, *sides, document.rows(), disputed)) == []

    mirrored, mirrored_conflicts = merged(base, theirs, ours)
    assert bool(conflicts) == bool(mirrored_conflicts)
    if not conflicts:
        assert layers(mirrored) == layers(result)

    for side, other_side in (("ours", "theirs"), ("theirs", "ours")) if conflicts else ():
        resolved = workspace.adopt(result.snapshot())
        with resolved.transaction() as figma:
            for conflict in conflicts:
                try:
                    resolve(figma.document, conflict, side)
                except ConflictError:
                    resolve(figma.document, conflict, other_side)
        assert_sound(resolved)


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_merging_into_an_unchanged_side_gives_the_other(workspace, seed):
    base = workspace.new("base.json")
    with base.transaction() as figma:
        prepare(figma)
    base = random_edits(base, seed, 40)
    theirs = random_edits(copy_of(base, "theirs"), f"{seed} theirs", 25)
    for ours in (base, theirs):
        result, conflicts = merged(base, ours, theirs)
        assert (conflicts, layers(result)) == ([], layers(theirs))
