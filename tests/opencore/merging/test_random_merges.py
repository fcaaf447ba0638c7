import os
import re

import pytest

from opencore import ConflictError
from opencore.document import Document, problems, value_of
from opencore.merging import Version, alike, resolve
from opencore.testing import assert_sound
from tests.opencore.merging.branches import copy_of, layers, merged, random_edits
from tests.opencore.random_edits import prepare

SEEDS = range(int(os.environ.get("FUZZ_START", "0")), int(os.environ.get("FUZZ_SEEDS", "10")))
GEOMETRY = {"x", "y", "width", "height", "constraintBase"}
CACHES = {"storedText", "storedValues", "storedBoxes", "foreign"}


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
                if not is_restated and not alike(got.props.get(name), new.props.get(name)):
                    yield f"{name} of {id} is lost"


def edited(old, new):
    before = old.props if old else {}
    names = (before | new.props).keys() - CACHES
    return [name for name in names if not alike(value_of(before, name), value_of(new.props, name))]


def in_slots_that_both_filled(base, *sides):
    """Their copies of the default content are joined under our ids. The cases test that."""
    holders = [
        {
            (row.parent, row.props["slotKey"]): id
            for id, row in side.items()
            if "slotKey" in row.props and id not in base
        }
        for side in sides
    ]
    slots = holders[0].keys() & holders[1].keys()
    pairs = zip(map(Version, sides), holders, strict=True)
    return {id for side, own in pairs for slot in slots for id in side.subtree(own[slot])}


def without_ids_of_slot_copies(session):
    origins = {
        id: row.props["slotOrigin"] for id, row in session.snapshot().rows().items() if "slotOrigin" in row.props
    }

    def plain(id):
        return id and re.sub(r"\d+:\d+", lambda match: origins.get(match[0], match[0]), id)

    return [(plain(id), plain(parent), *rest) for id, parent, *rest in layers(session)]


def stale_boxes(session):
    warm = session.snapshot()
    cold = Document({id: row._replace(box=None) for id, row in warm.rows().items()}, blobs=warm.blobs)
    cold.services = warm.services
    pairs = zip(warm.walk(warm.root), cold.walk(cold.root), strict=True)
    return [one.id for one, other in pairs if warm.box(one) != pytest.approx(cold.box(other), abs=0.02)]


def assert_laid_out(result, *sides):
    """A .fig's stored layout is among its values, and stands until it is edited, even where a rebuild would differ."""
    if sides[0].path.suffix != ".fig":
        assert_sound(result)
    else:
        assert list(problems(result.snapshot())) == []
        assert not stale_boxes(result) or any(map(stale_boxes, sides))


@pytest.mark.parametrize("suffix", [".design", ".json", ".fig"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_merge_is_sound_whole_and_the_same_from_either_side(workspace, seed, suffix):
    if suffix == ".fig":
        pytest.importorskip("opencore_fig")
    base = workspace.new(f"base{suffix}")
    with base.transaction() as figma:
        prepare(figma)
    seed = f"{seed}{suffix}"
    base = random_edits(base, seed, 50)
    count = (3, 8, 25)[sum(seed.encode()) % 3]
    ours, theirs = (random_edits(copy_of(base, name), seed + name, count) for name in ("ours", "theirs"))

    result, conflicts = merged(base, ours, theirs)
    assert_laid_out(result, ours, theirs)
    result.save_as(f"merged{suffix}")
    parts = slice(2 if suffix == ".fig" else None)  # It spells values in its own way.
    saved, unsaved = ([layer[parts] for layer in layers(each)] for each in (workspace.open(f"merged{suffix}"), result))
    assert saved == unsaved

    document = result.snapshot()
    kept = [document.records[each.id] for each in conflicts if each.kind == "deletion"]
    disputed = {each.id for each in conflicts} | {record.id for top in kept for record in top.subtree()}
    old, mine, other = (each.snapshot().rows() for each in (base, ours, theirs))
    disputed |= in_slots_that_both_filled(old, mine, other)
    for sides in ((mine, other), (other, mine)):
        assert list(lost_changes(old, *sides, document.rows(), disputed)) == []

    mirrored, mirrored_conflicts = merged(base, theirs, ours)
    assert bool(conflicts) == bool(mirrored_conflicts)
    if not conflicts:
        assert without_ids_of_slot_copies(mirrored) == without_ids_of_slot_copies(result)

    for side, other_side in (("ours", "theirs"), ("theirs", "ours")) if conflicts else ():
        resolved = workspace.adopt(result.snapshot())
        with resolved.transaction() as figma:
            for conflict in conflicts:
                try:
                    resolve(figma.document, conflict, side)
                except ConflictError:
                    resolve(figma.document, conflict, other_side)
        assert_laid_out(resolved, ours, theirs)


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
