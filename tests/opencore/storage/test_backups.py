"""A file that OpenCore did not write is never lost."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from opencore import Workspace
from tests.opencore.plugins import draw, names


@pytest.fixture(params=[".json", ".fig"])
def theirs(request, workspace):
    """A file as another program left it: nothing beside it says that it is ours."""
    if request.param == ".fig":
        pytest.importorskip("opencore_fig")
    draw(source := workspace.new(), "Original")
    source.save_as(f"source{request.param}")
    return shutil.copy(workspace.root / f"source{request.param}", workspace.root / f"app{request.param}")


def act(action, path, registry):
    with Workspace(path.parent, registry=registry) as workspace:
        if action == "edit":
            draw(workspace.open(path), "Edit")
        elif action == "touch":
            os.utime(path, (1, 1))
        else:
            draw(other := workspace.new(), os.urandom(4).hex())
            if action == "convert":
                other.save_as(path)
            else:
                workspace.call("save_file", {"path": path.name, "overwrite": True})


@pytest.mark.parametrize(
    "actions",
    ["edit edit", "convert convert", "convert edit", "edit convert", "edit touch edit", "edit save edit"],
)
def test_the_original_stays_in_the_backup(theirs, registry, actions):
    original = theirs.read_bytes()
    for action in actions.split():
        act(action, theirs, registry)
    assert theirs.read_bytes() != original
    assert theirs.with_name(f"{theirs.name}.bak").read_bytes() == original


def test_each_version_from_outside_is_kept(theirs, workspace, registry):
    versions = [theirs.read_bytes()]
    for name in ("Second", "Third"):
        act("edit", theirs, registry)
        draw(other := workspace.new(), name)
        other.save_as(f"{name}{theirs.suffix}")
        versions.append((workspace.root / f"{name}{theirs.suffix}").read_bytes())
        theirs.write_bytes(versions[-1])
    act("edit", theirs, registry)
    assert [theirs.with_name(theirs.name + end).read_bytes() for end in (".1.bak", ".2.bak", ".bak")] == versions


@pytest.mark.skipif(os.name != "posix", reason="modes and owners are POSIX's")
def test_the_file_and_its_backup_keep_mode_and_owner(theirs, registry):
    owner = (1234, 1234) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    theirs.chmod(0o600)
    os.chown(theirs, *owner)
    act("edit", theirs, registry)
    for status in (theirs.stat(), theirs.with_name(f"{theirs.name}.bak").stat()):
        assert (stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid) == (0o600, *owner)


def test_saving_onto_its_own_name_keeps_the_history(workspace):
    draw(session := workspace.new("app.design"), "One")
    session.save_as("app.design")
    workspace.call("save_file", {"path": "app.design", "overwrite": True})
    session.close()
    assert len(workspace.open("app.design").history()) == 1


def interrupted(workspace):
    """A copy of a design and its journal, taken while a writer is half way through."""
    session = workspace.new("work.design")
    for at in range(3):
        draw(session, f"Work {at}")
    session.close()
    with closing(sqlite3.connect(workspace.root / "work.design")) as database:
        database.execute("PRAGMA cache_size = 1")
        database.execute("CREATE TABLE filler (data)")
        database.execute("UPDATE nodes SET row = zeroblob(100000)")
        for end in ("", "-journal"):
            shutil.copy(workspace.root / f"work.design{end}", workspace.root / f"app.design{end}")


def test_a_journal_restores_its_own_file(workspace):
    interrupted(workspace)
    assert names(workspace.open("app.design")) == ["Work 0", "Work 1", "Work 2"]


def test_a_stale_journal_does_not_reach_a_restored_file(workspace):
    interrupted(workspace)
    draw(backup := workspace.new(), "Restored")
    saved = backup.save_as("app.design")
    assert names(workspace.open("app.design")) == ["Restored"]
    assert names(workspace.open(shutil.copy(saved.backup, workspace.root / "old.design"))) == [
        f"Work {at}" for at in range(3)
    ]


def test_a_stale_journal_does_not_reach_a_new_file(workspace):
    interrupted(workspace)
    (workspace.root / "app.design").unlink()
    assert names(workspace.new("app.design")) == []
