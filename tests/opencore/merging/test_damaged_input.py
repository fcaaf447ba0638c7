"""What a merge reads comes with a repository, so it may hold anything. It is refused by name, and nothing changes."""

import json
import os
import random
import sqlite3
import zlib
from contextlib import closing, suppress

import pytest

from opencore import Draft, FileError, ToolError
from opencore.document import problems
from opencore.merging import forget_conflicts, keep_conflicts, merge, resolve, stored_conflicts
from tests.opencore.merging.branches import copy_of, merged

ROUNDS = range(int(os.environ.get("FUZZ_SEEDS", "60")))
ODD = [None, True, -1, 1e300, "", "x", "0:1", "1:1", "$parent", "$type", "PAGE", [], {}, [[]], ["x"], {"x": 1}]
DESIGN = '<Frame name="A" flex="col" bg="red"><Rect name="B"/><Text>Hi</Text></Frame><Frame name="C"/><Frame name="D"/>'


def damaged(value, rng):
    """With one part, at any depth, replaced or left out."""
    if not value or not isinstance(value, list | dict) or rng.random() < 0.1:
        return rng.choice(ODD)
    value = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.1:
        del value[key]
    else:
        value[key] = damaged(value[key], rng)
    return value


def edited(session, opacity, parent):
    with session.transaction() as figma:
        figma.node("1:1").opacity = opacity
        figma.node(parent).append_child(figma.node("1:2"))
        figma.node("1:3").remove() if parent == "1:4" else figma.node("1:3").set({"characters": "Ho"})
    return session


def started(workspace, suffix):
    session = workspace.new(f"base{suffix}")
    session.call("render", {"jsx": DESIGN})
    return session


def assert_usable(session):
    assert list(problems(session.snapshot())) == []


def test_damaged_conflicts(workspace):
    base = started(workspace, ".json")
    result, conflicts = merged(base, edited(copy_of(base, "a"), 0.5, "1:4"), edited(copy_of(base, "b"), 0.25, "1:5"))
    with result.transaction() as figma:
        keep_conflicts(figma.document, conflicts)
    assert len(conflicts) == 3
    for seed in ROUNDS:
        rng, session = random.Random(seed), workspace.adopt(result.snapshot())
        with suppress(FileError, ToolError), session.transaction() as figma:
            place = "opencore-conflicts", rng.choice(conflicts).key
            entry, part = json.loads(figma.root.get_shared_plugin_data(*place)), rng.choice(["ours", "theirs", None])
            entry = entry | {part: damaged(entry[part], rng)} if part else damaged(entry, rng)
            figma.root.set_shared_plugin_data(*place, json.dumps(entry))
            forget_conflicts(figma.document, found := stored_conflicts(figma.document))
            for conflict in found:
                assert conflict.describe()
                resolve(figma.document, conflict, part or "theirs")
        assert_usable(session)


def damaged_database(data, rng):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        id, row = rng.choice(database.execute("SELECT id, row FROM nodes").fetchall())
        database.execute("UPDATE nodes SET row = ? WHERE id = ?", (json.dumps(damaged(json.loads(row), rng)), id))
        database.commit()
        return database.serialize()[: rng.choice([None] * 9 + [rng.randrange(len(data))])]


@pytest.mark.parametrize("suffix", [".design", ".json"])
def test_a_damaged_version(workspace, suffix):
    base = started(workspace, suffix)
    ours, theirs = edited(copy_of(base, "a"), 0.5, "1:4"), edited(copy_of(base, "b"), 0.25, "1:5")
    for seed in ROUNDS:
        rng, session = random.Random(seed), workspace.adopt(ours.snapshot())
        files = [base.path.read_bytes(), theirs.path.read_bytes()]
        if suffix == ".design":
            files[seed % 2] = damaged_database(files[seed % 2], rng)
        else:
            content = json.loads(files[seed % 2])
            files[seed % 2] = json.dumps(content | {"nodes": damaged(content["nodes"], rng)}).encode()
        with suppress(FileError, ToolError), session.transaction() as figma:
            common, other = (workspace.read_version(base.path.name, data, figma.document) for data in files)
            merge(figma.document, common[0], *other)
        assert_usable(session)


def test_a_damaged_draft(workspace):
    live = started(workspace, ".json")
    head, line_end, body = edited(live.draft(), 0.25, "1:5").to_bytes().partition(b"\n")
    content = json.loads(zlib.decompress(body))
    edited(live, 0.5, "1:4")
    for seed in ROUNDS:
        rng, session = random.Random(seed), workspace.adopt(live.snapshot())
        changed = content | {"tables": damaged(content["tables"], rng)} if seed % 4 else damaged(content, rng)
        with suppress(FileError, ToolError):
            draft = Draft.from_bytes(session, head + line_end + zlib.compress(json.dumps(changed).encode()))
            for conflict in draft.preview().conflicts:
                draft.choose(conflict.key, "theirs")
            draft.accept()
        assert_usable(session)
