import json
import struct
from pathlib import Path

import pytest

from tests.plugins.builtin.text.tiny_fonts import font_bytes


def png_size(path):
    data = Path(path).read_bytes()
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def files():
    return sorted(each.name for each in Path().iterdir())


def test_new(shell):
    shell.ok("new", "a.design", "--dry-run")
    assert files() == ["card.jsx"]
    shell.ok("new", "a.design")
    assert shell.json("history", "a.design") == []
    assert "already exists" in shell.fails("new", "a.design")


@pytest.mark.parametrize("name", ["a.design", "a.json"])
def test_render_creates_the_file_and_the_picture(shell, name):
    assert 'FRAME "Card"' in shell.ok("render", name, "card.jsx", "--png", "a.png").out
    assert (png_size("a.png"), shell.json("info", name)["nodes"]) == ((200, 117), 3)
    assert files() == [name, "a.png", "card.jsx"]


def test_render_reads_stdin_as_windows_writes_it(shell):
    source = b"\xef\xbb\xbf" + Path("card.jsx").read_bytes().replace(b"\n", b"\r\n")
    assert shell.json("render", "a.design", "-", stdin=source)["name"] == "Card"


@pytest.mark.parametrize("name", ["a.design", "a.json"])
def test_a_failed_or_dry_render_leaves_no_file(shell, name):
    shell.fails("render", name, "-", stdin=b"<Frame>")
    shell.fails("render", name, "absent.jsx")
    shell.fails("render", name, "card.jsx", "--png", "a.bmp")
    shell.fails("render", name, "card.jsx", "--png", "card.jsx/a.png")
    assert '+ FRAME "Card"' in shell.ok("render", name, "card.jsx", "--dry-run").err
    assert files() == ["card.jsx"]


def test_a_dry_render_draws_but_saves_nothing(shell, card):
    before = Path("a.design").read_bytes()
    shell.ok("render", "a.design", "card.jsx", "--dry-run", "--png", "a.png")
    assert (png_size("a.png"), Path("a.design").read_bytes()) == ((200, 117), before)


def test_a_failed_picture_says_that_the_layers_are_saved(shell, card):
    assert "has the new layers" in shell.fails("render", "a.design", "card.jsx", "--png", "card.jsx/a.png")
    assert shell.json("info", "a.design")["nodes"] == 6


def test_call_takes_flags_and_args(shell, card):
    arguments = json.dumps({"id": card, "x": 1, "y": 2})
    shell.ok(
        "call", "a.design", "update_node", "--args", arguments, "--x", "-5", "--corner_radius=3", "--visible", "false"
    )
    node = shell.json("call", "a.design", "get_node", "--id", card.replace(":", "-"))
    assert [node[key] for key in ("x", "y", "cornerRadius", "visible")] == [-5, 2, 3, False]
    shell.ok("call", "--actor", "ann", "a.design", "update_node", "--visible", "--args", "-", stdin=arguments.encode())
    assert "visible" not in shell.json("call", "a.design", "get_node", "--id", card)
    assert [step["actor"] for step in shell.json("history", "a.design")] == ["cli", "cli", "ann"]


@pytest.mark.parametrize("flags", [["--ids", "1:2", "--ids", "1:3"], ["--ids", "1:2,1:3"], ["--ids", '["1:2", "1:3"]']])
def test_lists(shell, card, flags):
    pytest.importorskip("opencore_structure")
    assert shell.json("call", "a.design", "select_nodes", *flags) == {"selected": ["1:2", "1:3"]}


def test_call_saves_a_picture(shell, card):
    outcome = shell.ok("call", "a.design", "export_image", "--max-edge", "100", "-o", "small.png")
    assert (png_size("small.png")[0], "base64" in outcome.out) == (100, False)


def test_every_tool_has_help_without_a_file(shell):
    for name in shell.registry.tools:
        assert f"{name}: " in shell.ok("call", "absent.design", name, "--help").out
    assert "--parent-id" in shell.ok("call", "create_shape", "--help").out


def test_a_dry_call_shows_its_diff_on_stderr(shell, card):
    outcome = shell.ok("call", "a.design", "set_fill", "--id", card, "--color", "blue", "--dry-run", "--json")
    assert json.loads(outcome.out) == {"id": card, "color": "blue"}
    assert 'fills: ["#ffffff"] -> ["#0000ff"]' in outcome.err
    assert len(shell.json("history", "a.design")) == 1


def test_paths_in_arguments_stay_in_the_current_folder(shell, card, monkeypatch):
    Path("inner").mkdir()
    monkeypatch.chdir("inner")
    shell.ok("export", "../a.design", "-o", "../a.png")
    assert "outside the root" in shell.fails("call", "../a.design", "export_image", "--path", "../b.png")


def test_eval(shell, card):
    outcome = shell.ok("eval", "a.design", "--code", "console.log('seen'); return {n: 1 + 1}", "--json")
    assert (json.loads(outcome.out), outcome.err) == ({"n": 2}, "seen\n")
    Path("s.js").write_text("figma.createFrame(); return figma.currentPage.children.length")
    assert shell.json("eval", "a.design", "s.js", "--dry-run") == shell.json("eval", "a.design", "s.js") == 2
    assert shell.json("eval", "a.design", stdin=b"return figma.currentPage.children.length") == 2
    assert shell.json("eval", "a.design", "--code", "let nothing") is None
    assert "boom" in shell.fails("eval", "a.design", "--code", "figma.createFrame(); throw new Error('boom')")
    assert len(shell.json("history", "a.design")) == 2


def test_export(shell, card):
    assert shell.json("export", "a.design", "-o", "out/a.PNG", "--scale", "2")["width"] == 400
    shell.ok("export", "a.design", "-o", "photo.png", "--node", "1-3")
    assert (png_size("out/a.PNG"), png_size("photo.png")) == ((400, 234), (80, 60))
    for name, mark in {"a.jpeg": b"\xff\xd8", "a.webp": b"WEBP", "a.pdf": b"%PDF", "a.svg": b"<svg"}.items():
        shell.ok("export", "a.design", "-o", name, "--page", "page 1")
        assert mark in Path(name).read_bytes()[:100]


def test_export_assets(shell, card):
    options = ["-o", "out", "--node", "1:3", "--format", "png", "--format", "svg", "--scale", "2"]
    files = shell.json("export-assets", "a.design", *options)["files"]
    assert [Path(each["path"]) for each in files] == [Path("out/photo@2x.png"), Path("out/photo.svg")]
    assert png_size("out/photo@2x.png") == (160, 120)
    assert shell.json("export-assets", "a.design", *options, "--overwrite")["count"] == 2


def test_info_and_tree(shell, card):
    facts = shell.json("info", "a.design")
    assert (facts["types"], facts["fonts"], facts["steps"]) == ({"FRAME": 1, "TEXT": 1, "RECTANGLE": 1}, ["Inter"], 1)
    assert shell.ok("tree", "a.design").out.splitlines()[3] == '    RECTANGLE "Photo" (1:3)  80 x 60 at 16, 41'
    assert shell.json("tree", "a.design", "--node", card, "--depth", "0")[0]["childCount"] == 2


def test_nothing_is_truncated(shell, card):
    shell.ok("eval", "a.design", "--code", "for (let i = 0; i < 600; i++) figma.createRectangle().name = 'Row ' + i")
    for command in (["tree", "a.design"], ["call", "a.design", "get_page_tree"], ["diff", "a.design"]):
        assert shell.ok(*command).out.count("Row ") == 600


def test_undo_redo_and_compact(shell, card):
    shell.ok("call", "a.design", "set_opacity", "--id", card, "--value", "0.5")
    assert "opacity: 0.5 -> 1" in shell.ok("undo", "a.design", "--dry-run").err
    assert shell.ok("undo", "a.design").out == "Undid step 2: set_opacity by cli\n"
    assert "(undone)" in shell.ok("history", "a.design").out
    assert shell.json("redo", "a.design")["number"] == 2
    assert "nothing to redo" in shell.fails("redo", "a.design")
    assert shell.json("compact", "a.design", "--dry-run")["forgotten"] == 2
    assert shell.json("compact", "a.design", "--keep", "1")["forgotten"] == 1
    assert [step["number"] for step in shell.json("history", "a.design")] == [2]


def test_diff_of_a_step_equals_that_of_the_files(shell, card):
    shell.ok("convert", "a.design", "old.json")
    assert shell.ok("diff", "old.json", "a.design").out == "No changes.\n"
    shell.ok("call", "a.design", "set_fill", "--id", "1:3", "--color", "blue")
    (entry,) = shell.json("diff", "a.design")
    assert [entry] == shell.json("diff", "old.json", "a.design")
    assert (entry["id"], list(entry["properties"])) == ("1:3", ["fills"])
    assert len(shell.json("diff", "a.design", "--step", "1", "--png", "first.png")) == 3


def test_diff_shows_the_sizes_and_names_on_screen(shell):
    code = """
        const text = figma.createText(), main = figma.createComponent()
        text.characters = 'Hello'; main.name = 'Button'; main.createInstance()"""
    shell.ok("new", "a.design")
    shell.ok("eval", "a.design", "--code", code)
    shell.ok(
        "eval", "a.design", "--code", "const [t, , i] = figma.currentPage.children; t.resize(100, 50); i.opacity = 0"
    )
    text, instance = shell.json("diff", "a.design")
    assert text["properties"]["width"] == {"before": 29, "after": 100}
    assert text["properties"]["height"] == {"before": 15, "after": 50}
    assert (instance["name"], instance["properties"]["opacity"]["before"]) == ("Button", "(as the component)")


def test_call_saves_no_picture_under_the_extension_of_another_format(shell, card):
    assert "End --output in .png" in shell.fails("call", "a.design", "export_image", "-o", "a.jpg")
    assert not Path("a.jpg").exists()
    for format, name in (("JPG", "a.JPEG"), ("WEBP", "a.webp")):
        shell.ok("call", "a.design", "export_image", "--format", format, "-o", name)
        assert Path(name).exists()


def test_diff_draws_before_on_the_left(shell, card):
    import skia

    shell.ok("call", "a.design", "set_fill", "--id", "1:3", "--color", "blue")
    shell.ok("diff", "a.design", "--png", "d.png")
    pixels = skia.Image.open("d.png").toarray(colorType=skia.kRGBA_8888_ColorType)
    middle = pixels.shape[1] // 2
    halves = pixels[:, :middle], pixels[:, middle:]
    areas = [[int((half == color).all(2).sum()) for color in ((255, 0, 0, 255), (0, 0, 255, 255))] for half in halves]
    assert areas == [[80 * 60, 0], [0, 80 * 60]]


def test_convert_there_and_back(shell, card):
    shell.ok("convert", "a.design", "a.json")
    assert "opencore convert" in shell.ok("history", "a.json").err
    original = Path("a.design").read_bytes()
    shell.ok("convert", "a.json", "a.design")
    assert Path("a.design.bak").read_bytes() == original
    assert shell.json("diff", "a.design", "a.json") == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rendr", 'Did you mean "render"'),
        ("info", "Missing argument"),
        ("info absent.design", "opencore new"),
        ("info card.jsx", "not a design file"),
        ("info text.design", "not an OpenCore design"),
        ("info .", "is a directory"),
        ("tree a.design --page Other", "The pages are"),
        ("call a.design set_fil", 'Did you mean "set_fill"'),
        ("call a.design set_fill --id 1:1", '"color" is required'),
        ("call a.design set_fill --colour red", "--color"),
        ("call a.design get_node --args {id}", "not valid JSON"),
        ("call a.design get_node --args [1]", "JSON object"),
        ("call a.design export_image -o a.design", "overwrite"),
        ("eval a.design s.js --code 1", "one way"),
        ("eval a.design --code 1 --timeout nan", "--timeout"),
        ("export a.design -o a.bmp", "PNG"),
        ("export a.design -o a", "no extension"),
        ("export a.design -o a.png --scale nan", "NaN"),
        ("export a.design -o a.png --node 1:1 --page x", "not both"),
        ("diff a.design --step 9", "no step 9"),
        ("convert a.design a.design", "also the input"),
        ("convert a.design a.txt", "extension"),
        ("tools set_fil", "set_fill"),
    ],
)
def test_failures_name_the_cause_and_change_nothing(shell, card, line, message):
    Path("text.design").write_text("Some notes, which are no database.")
    before = files(), Path("a.design").read_bytes()
    assert message in shell.fails(*line.split())
    assert (files(), Path("a.design").read_bytes()) == before


def test_control_characters_never_reach_the_terminal(shell, card):
    pytest.importorskip("opencore_structure")
    name = "A\x1b[2J\x9b\r\x07\u202e"
    rename = ("call", "a.design", "rename_node", "--id", card, "--name", name)
    outcomes = [shell.ok(*rename, "--dry-run"), shell.ok(*rename, "--actor", name)]
    outcomes += [
        shell.ok(command, "a.design", *flag) for command in ("tree", "diff", "history") for flag in ([], ["--json"])
    ]
    outcomes.append(shell.run("call", "a.design", "swap_instance", "--id", card, "--component-id", "x"))
    for outcome in outcomes:
        assert "[2J" in outcome.out + outcome.err
        assert (outcome.out + outcome.err).replace("\n", "").isprintable()
    assert shell.json("tree", "a.design")[0]["children"][0]["name"] == name


def test_render_lists_only_its_roots(shell):
    jsx = b'<Component name="Card" flex><Slot /></Component><Instance of="Card"><Rect /></Instance>'
    lines = shell.ok("render", "a.design", "-", stdin=jsx).out.splitlines()
    assert [line.split()[0] for line in lines] == ["COMPONENT", "INSTANCE"]


def test_the_projects_fonts_and_settings_count_for_files_elsewhere(shell, tmp_path, monkeypatch):
    (fonts := tmp_path / "project" / "fonts").mkdir(parents=True)
    (fonts / "Brand.ttf").write_bytes(font_bytes("Brand", "a"))
    Path("logo.svg").write_text('<svg width="9" height="9"><text font-family="Brand">a</text></svg>')
    Path("opencore.toml").write_text("of_another_project = 1")
    monkeypatch.chdir(fonts.parent)
    importing = ("import", "a.design", "../logo.svg")
    assert "Brand" not in shell.ok(*importing).err
    exporting = ("export-assets", "a.design", "-o", "../out", "--format", "png")
    assert "Brand" not in shell.ok(*exporting).err
    (fonts / "Brand.ttf").unlink()
    assert "Brand" in shell.ok(*exporting, "--overwrite").err
    Path("opencore.toml").write_text("of_this_project = 1")
    for command in (importing, exporting):
        assert "of_this_project" in shell.fails(*command)
