import json
import re
import shutil

import pytest

from opencore.testing import assert_sound, check_refusal, check_tool

ADD = "const t = figma.createText(); t.characters = t.name = '{1}'; f('{0}').appendChild(t)"
NAMES = "['A', 'B'].map(name => f(name).children.map(node => node.name))"
BOTH_ADDED = [["Title", "Photo", "one"], ["Body", "Note", "two"]]


def set_up(clone, shell, name):
    clone.start(name)
    shell.ok("git", "setup")
    clone.commit()


def test_git_merges_each_format_and_lays_out_both_changes_together(clone, shell, name):
    set_up(clone, shell, name)
    clone.run(name, "const s = figma.createTextStyle(); s.fontSize = 14; f('Title').textStyleId = s.id")
    clone.commit()
    ours = ADD.format("A", "one") + "; figma.getLocalTextStyles()[0].fontSize = 40"
    theirs = ADD.format("B", "two") + "; f('Body').textStyleId = figma.getLocalTextStyles()[0].id"
    clone.branch(name, ours, theirs)
    assert f"Merged {name}" in clone.merge()
    assert clone.read(name, NAMES) == BOTH_ADDED
    assert clone.read(name, "[f('Body').fontSize, f('Note').y - f('Body').height, f('Body').height > 40]") == [
        40,
        8,
        True,
    ]
    with clone.open(name) as session:
        assert_sound(session)
    assert clone.git("status", "--porcelain") == ""


def test_a_conflict_stops_git_and_is_resolved_by_command(clone, shell, name):
    set_up(clone, shell, name)
    ours = "f('Title').characters = 'Mine'; f('Photo').opacity = 0.5; f('Body').remove()"
    theirs = "f('Title').characters = 'Yours'; f('Photo').opacity = 0.25; f('Body').opacity = 0.5; f('Mid').name = 'M'"
    clone.branch(name, ours, theirs)
    said = clone.merge(status=1)
    assert re.search(r'characters of "Title" \(\S+\) is "Mine" in ours, and "Yours" in theirs', said)
    assert clone.read(name, "[f('Title').characters, f('Body').opacity, !!f('M')]") == ["Mine", 0.5, True]
    listed = shell.run("conflicts", name, "--json")
    conflicts = {each["name"]: each for each in json.loads(listed.out)}
    assert (listed.status, sorted(conflicts)) == (1, ["Body", "Photo", "Title"])
    assert shell.json("resolve", name, conflicts["Title"]["key"], "--theirs") == {"resolved": 1, "left": 2}
    shell.ok("resolve", name, conflicts["Photo"]["id"], "--ours")
    assert "git add" in shell.ok("resolve", name, "--all", "--ours").out
    assert clone.read(name, "[f('Title').characters, f('Photo').opacity, f('Body')]") == ["Yours", 0.5, None]
    clone.commit()
    assert "No conflicts" in shell.ok("conflicts", name).out


def test_conflicts_are_resolved_by_tool(clone, shell):
    set_up(clone, shell, "app.design")
    clone.branch("app.design", "f('Photo').opacity = 0.5", "f('Photo').opacity = 0.25")
    clone.merge(status=1)
    with clone.open("app.design") as session:
        assert [step.description for step in session.history()][-1] == "Merge"
        (conflict,) = session.call("get_conflicts").value["conflicts"]
        assert (conflict["ours"], conflict["theirs"]) == (0.5, 0.25)
        check_refusal(session, "resolve_conflicts", {"take": "ours"}, "keys")
        check_refusal(session, "resolve_conflicts", {"take": "ours", "keys": ["c0"]}, "no conflict")
        check_tool(session, "resolve_conflicts", {"take": "theirs", "keys": [conflict["key"]]})
    assert clone.read("app.design", "f('Photo').opacity") == 0.25
    assert "--ours or --theirs" in shell.fails("resolve", "app.design", "--all")


def test_both_branches_add_a_file_of_one_name(clone, shell, name):
    shell.ok("git", "setup", "app.json")
    clone.commit()

    def adding(jsx):
        return lambda: shell.ok("render", name, "-", stdin=jsx)

    clone.branch(name, adding(b'<Frame name="A"><Rect/></Frame>'), adding(b'<Ellipse name="B"/>'))
    assert "same ids" in clone.merge()
    assert sorted(clone.read(name, "figma.currentPage.findAll().map(node => node.name)")) == ["A", "B", "Rectangle"]


def test_rebasing_and_odd_paths(clone, shell):
    name = "-my designs/it's [1] é.json"
    set_up(clone, shell, name)
    clone.branch(name, ADD.format("A", "one"), ADD.format("A", "two"))
    clone.git("rebase", "other")
    assert sorted(clone.read(name, NAMES)[0]) == ["Photo", "Title", "one", "two"]
    assert clone.git("status", "--porcelain") == ""


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="Git LFS is not installed")
def test_a_design_in_git_lfs_is_merged_and_stays_there(clone, shell):
    clone.git("lfs", "install", "--local")
    clone.git("lfs", "track", "*.design")
    set_up(clone, shell, "app.design")
    clone.branch("app.design", ADD.format("A", "one"), ADD.format("B", "two"))
    clone.merge()
    assert clone.read("app.design", NAMES) == BOTH_ADDED
    assert clone.git("cat-file", "blob", "HEAD:app.design").startswith("version ")
    assert '+TEXT "two"' in clone.git("diff", "HEAD^")


def test_an_unreadable_side_leaves_ours_as_it_was(clone, shell, name):
    set_up(clone, shell, name)
    clone.branch(name, ADD.format("A", "one"), lambda: (clone.root / name).write_bytes(b"not a design"))
    before = (clone.root / name).read_bytes()
    assert f"Cannot read their version of {name}" in clone.merge(status=1)
    assert (clone.root / name).read_bytes() == before
    assert "+Unreadable" in clone.git("diff", "main", "other")


def test_files_of_different_formats_are_merged_without_git(shell):
    shell.ok("render", "base.json", "card.jsx")
    for side, id in (("ours.design", "1:2"), ("theirs.json", "1:3")):
        shell.ok("convert", "base.json", side)
        shell.ok("call", side, "set_opacity", "--id", id, "--value", "0.5")
    assert shell.json("merge", "base.json", "ours.design", "theirs.json") == []
    assert [each["id"] for each in shell.json("diff", "base.json", "ours.design")] == ["1:2", "1:3"]
    shell.ok("undo", "ours.design")
    assert [each["id"] for each in shell.json("diff", "base.json", "ours.design")] == ["1:2"]
    assert "Cannot read" in shell.fails("merge", "absent.json", "ours.design", "theirs.json")


class TestWithoutSetup:
    def test_two_writers_take_different_ids(self, clone):
        clone.start("app.json")
        clone.branch("app.json", ADD.format("A", "one"), ADD.format("B", "two"))
        clone.merge()
        assert clone.read("app.json", NAMES) == BOTH_ADDED

    def test_a_text_merge_opens_with_right_geometry(self, clone):
        clone.start("app.json")
        clone.run("app.json", "const s = figma.createTextStyle(); s.fontSize = 14; f('Title').textStyleId = s.id")
        clone.commit()
        style = "figma.getLocalTextStyles()[0]"
        clone.branch("app.json", f"{style}.fontSize = 40", f"f('Body').textStyleId = {style}.id")
        clone.merge()
        assert clone.read("app.json", "f('Body').height == f('Title').height && f('Note').y > 48")
        with clone.open("app.json") as session:
            assert_sound(session)

    def test_a_conflict_of_git_is_merged_again_by_layer(self, clone, shell, name):
        clone.start(name)
        clone.branch(name, ADD.format("A", "one"), ADD.format("A", "two"))
        clone.merge(status=1)
        if name.endswith(".json"):
            assert "opencore git remerge" in shell.fails("info", name)
        shell.ok("git", "remerge", name)
        assert sorted(clone.read(name, NAMES)[0]) == ["Photo", "Title", "one", "two"]

    def test_colliding_ids_of_an_earlier_release_are_merged_again(self, clone, shell):
        clone.start("app.json")

        def adding(parent, text):
            def add():
                id = json.loads(clone.run("app.json", ADD.format(parent, text) + "; return t.id"))
                path = clone.root / "app.json"
                path.write_text(path.read_text().replace(id, "2:1"))

            return add

        clone.branch("app.json", adding("A", "one"), adding("B", "two"))
        assert "no merge of two" in shell.fails("git", "remerge", "app.json")
        clone.merge()
        assert "opencore git remerge" in shell.fails("info", "app.json")
        assert "app.json.bak" in shell.ok("git", "remerge", "app.json").err
        assert clone.read("app.json", NAMES) == BOTH_ADDED


def test_branches_that_use_and_update_a_library(clone, shell, name):
    (clone.root / "opencore.toml").write_text('libraries = ["kit.design"]')
    clone.start(
        "kit.design", '<Component name="Tag" flex="row"><Text name="Label">a</Text></Component><Component name="Dot"/>'
    )
    clone.start(name, '<Instance name="First" of="Tag"/>')
    shell.ok("git", "setup")
    clone.commit()

    def using():
        shell.ok("render", name, "-", stdin=b'<Instance name="Second" of="Tag"/><Instance of="Dot"/>')
        clone.run(name, "f('Second').children[0].characters = 'Mine'")

    def updating():
        clone.run("kit.design", "f('Label').fontSize = 40")
        shell.ok("call", name, "update_library")
        shell.ok("call", name, "create_instance", "--component-id", "Dot")

    clone.branch(name, using, updating)
    clone.merge()
    assert clone.read(name, "[f('Second').children[0].characters, f('Second').height > 40]") == ["Mine", True]
    (library,) = shell.json("call", name, "get_libraries")["libraries_added_to_file"]
    assert (library["imported"], library["outdated"]) == (2, [])
