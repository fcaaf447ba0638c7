import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from opencore import FileError, RefusedError, Workspace
from opencore.testing import assert_pixel, assert_sound


def add(session, name):
    with session.transaction() as figma:
        return figma.create_frame().set({"name": name}).id


def names(session):
    with session.read() as figma:
        return [node.name for node in figma.current_page.children]


@pytest.mark.parametrize("path", ["a.design", "a.json"])
def test_two_writers_see_each_other_and_their_ids_differ(workspace, path):
    first = workspace.new(path)
    with Workspace(workspace.root, registry=workspace.registry) as other:
        second = other.open(path)
        ids = [add(each, str(index)) for index, each in enumerate([first, second, first, second])]
        assert len(set(ids)) == 4
        assert names(first) == names(second) == ["0", "1", "2", "3"]


@pytest.mark.parametrize("suffix", [".design", ".json"])
def test_the_first_writer_has_the_first_ids_and_those_in_clones_have_their_own(workspace, suffix):
    assert add(workspace.new(f"a{suffix}"), "a") == "1:1"
    clones = [workspace.open(shutil.copy(workspace.root / f"a{suffix}", workspace.root / f"{n}{suffix}")) for n in "bc"]
    assert add(clones[0], "b") != add(clones[1], "c")


def test_a_design_is_one_file_at_rest(workspace):
    add(workspace.new("a.design"), "a")
    assert [path.name for path in workspace.root.iterdir()] == ["a.design"]


def selection(session):
    with session.read() as figma:
        return [node.id for node in figma.current_page.selection]


@pytest.mark.parametrize("path", ["a.design", "a.json"])
def test_looking_changes_no_byte_and_other_processes_see_the_selection(workspace, path):
    session = workspace.new(path)
    id = add(session, "a")
    content = session.path.read_bytes()
    with Workspace(workspace.root, registry=workspace.registry) as elsewhere:
        agent = elsewhere.open(path)
        revision = agent.revision()
        with session.transaction() as figma:
            figma.current_page.selection = [figma.node(id)]
        assert (selection(agent), agent.revision() != revision) == ([id], True)
        assert (session.path.read_bytes(), len(session.history())) == (content, 1)
        add(agent, "b")
    assert selection(session) == [id]
    session.close()
    assert selection(workspace.open(path)) == [id]
    workspace.current.close()
    session.path.unlink()
    assert add(workspace.new(path), "a") == id
    assert selection(workspace.current) == []


def test_a_link_in_place_of_a_side_file_is_not_followed(workspace):
    (target := workspace.root / "notes.txt").write_text("Mine")
    session = workspace.new("a.design")
    (workspace.root / ".a.design.view").symlink_to(target)
    id = add(session, "a")
    with session.transaction() as figma:
        figma.current_page.selection = [figma.node(id)]
    assert target.read_text() == "Mine"


@pytest.mark.parametrize("replace", [shutil.move, shutil.copyfile])
def test_a_file_replaced_while_open_is_picked_up(workspace, replace):
    session, branch = workspace.new("a.design"), workspace.new("b.design")
    add(session, "ours")
    add(branch, "theirs")
    branch.close()
    replace(workspace.root / "b.design", workspace.root / "a.design")
    add(session, "later")
    assert names(session) == ["theirs", "later"]


def test_json_is_canonical_and_converts_back(workspace):
    session = workspace.new("a.design")
    with session.transaction() as figma:
        figma.create_frame().set({"name": 'é "x"', "x": 16.0})
        figma.create_variable("v", "FLOAT", figma.create_variable_collection("c").id, 1.5)
        key = figma.document.blobs.add(b"bytes")
        figma.root.set_plugin_data("attached", key)
    session.save_as("a.json")
    workspace.open("a.json").save_as("b.design")
    workspace.open("b.design").save_as("b.json")
    assert (workspace.root / "a.json").read_bytes() == (workspace.root / "b.json").read_bytes()
    assert workspace.open("b.design").snapshot().rows() == session.snapshot().rows()
    assert workspace.open("b.design").snapshot().blobs.get(key) == b"bytes"


def test_edits_to_json_by_hand_take_effect(workspace):
    session = workspace.new("a.json")
    with session.transaction() as figma:
        row = figma.create_auto_layout()
        first, second, _ = (figma.create("RECTANGLE", row).id for _ in range(3))
        gap = figma.create_variable("gap", "FLOAT", figma.create_variable_collection("c").id, 10)
        row.bind("itemSpacing", "gap")

    def width_after(edit):
        content = json.loads(session.path.read_bytes())
        nodes = {node["id"]: node for node in content["nodes"]}
        edit(nodes)
        session.path.write_text(json.dumps(content | {"nodes": list(nodes.values())}))
        assert_sound(session)
        session.save_as("a.json")
        with session.read() as figma:
            return figma.node(row.id).width

    typed = {"width": "50", "fills": [{"type": "solid", "color": "red"}]}
    assert width_after(lambda nodes: nodes[first]["props"].update(typed)) == 270
    assert_pixel(session, 1, 1, "red")
    assert width_after(lambda nodes: nodes.pop(second)) == 160
    values = dict.fromkeys(gap.values_by_mode, 30)
    assert width_after(lambda nodes: nodes[gap.id]["props"].update(valuesByMode=values)) == 180
    assert width_after(lambda nodes: nodes.update(new={"id": "9:9", "type": "ELLIPSE", "parent": row.id})) == 310


def test_a_change_to_json_keeps_a_backup_of_the_original(workspace):
    session = workspace.new("a.json")
    original = session.path.read_bytes()
    add(session, "a")
    session.close()
    session = workspace.open("a.json")
    add(session, "b")
    assert (workspace.root / "a.json.bak").read_bytes() == original
    replacement = original.replace(b"Page 1", b"Saved elsewhere")
    session.path.write_bytes(replacement)
    os.utime(session.path, (1, 1))
    add(session, "c")
    assert (workspace.root / "a.json.bak").read_bytes() == replacement


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.design", b"hello, this is no database at all" * 9, "not an OpenCore design"),
        ("a.design", b"", "not an OpenCore design"),
        ("a.json", b'{"name": "package"}', "not an OpenCore design"),
        ("a.json", b"{", "not valid JSON"),
        ("a.json", "{}".encode("utf-16"), "Save it as UTF-8"),
        ("a.json", b'{"format": "opencore", "version": 1, "nodes": []}', "no-root"),
        ("a.json", b'{"format": "opencore", "version": 9}', "Upgrade OpenCore"),
        ("a.png", b"", "extension must be one of"),
    ],
)
def test_a_file_that_is_no_design_is_named_and_left_alone(workspace, name, data, message):
    (workspace.root / name).write_bytes(data)
    with pytest.raises(FileError, match=message):
        workspace.open(name, create=True)
    assert (workspace.root / name).read_bytes() == data


def test_a_file_from_a_newer_version(workspace):
    workspace.new("a.design").close()
    with closing(sqlite3.connect(workspace.root / "a.design")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(FileError, match="Upgrade OpenCore"):
        workspace.open("a.design")


def test_paths_stay_under_the_root(workspace, tmp_path_factory):
    (workspace.root / "link").symlink_to(tmp_path_factory.mktemp("outside"))
    for path in ("../a.design", "link/a.design"):
        with pytest.raises(RefusedError, match="outside the root"):
            workspace.resolve(path)


@pytest.mark.parametrize("view", ['{"zoom": []}', '{"center": "x"}', '{"selection": {"0:1": null}}', '{"page": {}}'])
def test_a_view_file_of_the_wrong_shape_is_passed_over(workspace, view):
    workspace.new("a.design").close()
    (workspace.root / ".a.design.view").write_text(view)
    with workspace.open("a.design").read() as figma:
        assert (figma.viewport.zoom, figma.viewport.center, figma.current_page.selection) == (1, {"x": 0, "y": 0}, [])
