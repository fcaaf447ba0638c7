import os
import shutil
from contextlib import contextmanager

import pytest

from opencore import FileError, Limits, Registry, Settings, Workspace
from opencore.testing import assert_sound

pytestmark = pytest.mark.parametrize("name", ["a.design", "a.json", "a.fig"])


def add(session, name, ballast=0):
    with session.transaction() as figma:
        figma.create_frame().set({"name": name}).set_plugin_data("ballast", os.urandom(ballast).hex())


def names(session):
    with session.read() as figma:
        return [node.name for node in figma.current_page.children]


def names_on_disk(session):
    with Workspace(session.workspace.root, registry=session.registry) as elsewhere:
        return names(elsewhere.open(session.path))


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("spare", [-1000, 0, 9000])
def test_a_full_disk(workspace, name, spare):
    session = workspace.new(name)
    add(session, "before", 2000)
    with pytest.raises(FileError, match="space"), room_for(session.path.stat().st_size + spare):
        add(session, "too large", 40_000)
    assert names(session) == names_on_disk(session) == ["before"]
    add(session, "after")
    assert names_on_disk(session) == ["before", "after"]
    assert not list(workspace.root.glob("*.tmp"))
    assert_sound(session)


def test_a_read_only_file_can_be_read_and_stays_as_it_is(workspace, name):
    session = workspace.new(name)
    add(session, "before")
    data = session.path.read_bytes()
    session.path.chmod(0o444)
    for change in (lambda: add(session, "refused"), session.undo):
        with pytest.raises(FileError, match="read-only"):
            change()
    assert names(session) == names_on_disk(session) == ["before"]
    assert session.path.read_bytes() == data
    session.path.chmod(0o644)
    add(session, "after")
    assert names_on_disk(session) == ["before", "after"]


def other_version(workspace, name):
    other = workspace.new("other-" + name)
    add(other, "theirs")
    other.close()
    return other.path


def test_a_file_replaced_between_calls(workspace, name):
    session = workspace.new(name)
    add(session, "ours")
    shutil.move(other_version(workspace, name), session.path)
    add(session, "after")
    assert names_on_disk(session) == ["theirs", "after"]


@pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be replaced")
def test_a_file_replaced_during_a_call(workspace, name):
    session, theirs = workspace.new(name), other_version(workspace, name)
    with pytest.raises(FileError, match="was replaced"), session.transaction() as figma:
        figma.create_frame()
        shutil.move(theirs, session.path)
    assert names(session) == names_on_disk(session) == ["theirs"]


def test_a_file_that_is_deleted_and_comes_back(workspace, name):
    session = workspace.new(name)
    add(session, "before")
    away = shutil.move(session.path, workspace.root / "away")
    with pytest.raises(FileError, match="Restore the file"):
        add(session, "refused")
    shutil.move(away, session.path)
    add(session, "after")
    assert names_on_disk(session) == ["before", "after"]


def test_a_truncated_file_is_named_and_left_alone(workspace, name):
    session = workspace.new(name)
    add(session, "before", 20_000)
    data = session.path.read_bytes()
    session.path.write_bytes(data[: len(data) // 2])
    with pytest.raises(FileError, match=name):
        add(session, "refused")
    assert session.path.read_bytes() == data[: len(data) // 2]


def test_a_writer_that_never_ends(workspace, name):
    holder = workspace.new(name)
    impatient = Registry(Settings(limits=Limits(lock_seconds=0.05)))
    with Workspace(workspace.root, registry=impatient) as elsewhere, holder.transaction():
        session = elsewhere.open(name)
        with pytest.raises(FileError, match="nother process"):
            add(session, "refused")
        assert names(session) == []
