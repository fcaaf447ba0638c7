import shutil

import pytest


def test_rounding_noise_is_no_difference(clone, shell):
    clone.start("app.design", '<Frame name="A" w={200} h={200}><Rect name="B" w={114} h={10} /></Frame>')
    shell.ok("git", "setup")
    clone.commit()
    clone.run("app.design", "f('B').x = 1e-7")
    assert "x:" not in clone.git("diff")
    clone.run("app.design", "f('B').resize(114.0002, 10)")
    assert shell.json("diff", "app.design", "--rev", "HEAD") == []
    clone.run("app.design", "f('B').x = 0.01")
    assert "+    x: 0.01" in clone.git("diff")
    assert len(shell.json("diff", "app.design", "--rev", "HEAD")) == 1


def test_looking_at_a_design_and_saving_it_leave_nothing_else_to_commit(clone, shell, name):
    clone.start(name)
    shell.ok("git", "setup")
    clone.commit()
    clone.run(name, "figma.currentPage.selection = [f('Photo')]")
    assert clone.git("status", "--porcelain") == ""
    assert clone.read(name, "figma.currentPage.selection[0].name") == "Photo"
    clone.run(name, "f('Photo').opacity = 0.5")
    assert clone.git("status", "--porcelain") == f" M {name}\n"


def test_git_diff_shows_a_new_colour_on_its_variable_alone(clone, shell, name):
    clone.start(name)
    clone.run(
        name,
        """const brand = figma.variables.createVariable('brand', figma.variables.createVariableCollection('C'), 'COLOR')
        brand.setValueForMode(Object.keys(brand.valuesByMode)[0], {r: 1, g: 0, b: 0})
        const paints = [figma.variables.setBoundVariableForPaint(figma.util.solidPaint('#f00'), 'color', brand)]
        f('Photo').fills = paints
        f('Body').setRangeFills(0, 2, paints)""",
    )
    shell.ok("git", "setup")
    clone.commit()
    clone.run(
        name,
        """const [brand] = figma.variables.getLocalVariables()
        brand.setValueForMode(Object.keys(brand.valuesByMode)[0], {r: 0, g: 0, b: 1})""",
    )
    changed = [line for line in clone.git("diff", "-U0").splitlines()[4:] if not line.startswith("@@")]
    assert changed == ['-    valuesByMode.Mode 1: "#ff0000"', '+    valuesByMode.Mode 1: "#0000ff"']


def test_git_diff_shows_only_what_was_edited(clone, shell, name):
    clone.start(name)
    shell.ok("git", "setup")
    clone.commit()
    clone.run(name, "f('Photo').fills = [figma.util.solidPaint('#00f')]; f('Body').characters = 'Far wider\\x1b'")
    changed = [line for line in clone.git("diff", "-U0").splitlines()[4:] if not line.startswith("@@")]
    assert changed == [
        '-    fills: ["#ff0000"]',
        '+    fills: ["#0000ff"]',
        '-    characters: "World"',
        '+    characters: "Far wider\\u001b"',
    ]
    assert '@@ RECTANGLE "Photo"' in clone.git("diff", "-U0")


def test_setup_adds_only_what_is_missing_and_leaves_other_json_alone(clone, shell):
    (clone.root / ".gitignore").write_bytes(b"\xef\xbb\xbfbuild\r\ndist")
    (clone.root / "package.json").write_text('{"name": "opencore"}')
    clone.start("ui/app.json")
    shell.ok("git", "setup")
    ignored = (clone.root / ".gitignore").read_bytes()
    assert ignored.startswith(b"\xef\xbb\xbfbuild\r\ndist\r\n\r\n# OpenCore designs\r\n")
    assert "Added" not in shell.ok("git", "setup").out
    shell.ok("new", "later.json")
    assert "Added 1 line to .gitattributes" in shell.ok("git", "setup").out
    names = ["package.json", "app.json", "ui/app.json", "later.json", "new.design.json"]
    merged = [line.endswith("opencore") for line in clone.git("check-attr", "merge", *names).splitlines()]
    assert merged == [False, False, True, True, True]


def test_setup_says_what_is_wrong(clone, shell, tmp_path_factory, monkeypatch):
    assert "every .design" in shell.fails("git", "setup", "app.design")
    assert "outside" in shell.fails("git", "setup", "../app.json")
    shutil.rmtree(clone.root / ".git")
    assert "git repository" in shell.fails("git", "setup")
    monkeypatch.setenv("PATH", str(tmp_path_factory.mktemp("empty")))
    assert "needs git" in shell.fails("git", "setup")


def test_setup_writes_through_no_link(clone, shell, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "notes"
    other.write_text("mine")
    try:
        (clone.root / ".gitattributes").symlink_to(other)
    except OSError:
        pytest.skip("links cannot be made here")
    assert "outside" in shell.fails("git", "setup")
    assert other.read_text() == "mine"


def test_a_pointer_of_git_lfs_is_named(shell, tmp_path, name):
    (tmp_path / name).write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n")
    assert "git lfs pull" in shell.fails("info", name)
