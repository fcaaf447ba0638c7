import subprocess
import sys

import pytest

from opencore import NotInstalledError, Registry, Settings, Workspace
from opencore.testing import assert_pixel, check_refusal, check_tool
from opencore_html.capture.browser import find_browser
from opencore_html.settings import HtmlSettings


def command(folder, *arguments):
    return subprocess.run([sys.executable, "-m", "opencore", *arguments], cwd=folder, capture_output=True, text=True)


def test_the_tools_keep_the_contract(session):
    check_tool(session, "import_html", {"html": "<title>Home</title><h1>Hello</h1>"})
    assert session.call("generate_figma_design", {"html": "<title>Shop</title><p>x"}).value["name"] == "Shop"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"html": "absent.html"}, "neither markup nor a file"),
        ({"html": "../page.html"}, "root"),
        ({"html": "<p>", "width": [3]}, "from 16 to 8192"),
        ({"html": "<p>", "selector": "#absent"}, "matches nothing"),
        ({"html": "<p>", "selector": "p["}, "not a CSS selector"),
        ({"html": "<p>", "css": "absent.css"}, "Cannot read"),
        ({"html": '<span data-buffer="<!--(figma)AAAA(/figma)-->">'}, "a copy from Figma"),
        ({"html": "<div>" * 300}, "deep"),
        ({"html": ""}, "html is empty"),
        ({"html": "<title>Home</title><p hidden>Soon"}, "shows nothing at 1280 px"),
        (
            {"html": '<div id="app"></div><script src="app.js"></script>'},
            "app.js was not loaded: there is no such file",
        ),
    ],
)
def test_bad_input(session, arguments, message):
    check_refusal(session, "import_html", arguments, message)


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf \r\n"])
def test_an_empty_file_is_refused(session, workspace, content):
    (workspace.root / "empty.html").write_bytes(content)
    check_refusal(session, "import_html", {"html": "empty.html"}, "shows nothing")


def test_a_page_that_is_all_background_is_not_empty(imported):
    page = imported('<html style="background: linear-gradient(red, blue)">')
    assert page.frame.fills[-1]["type"] == "GRADIENT_LINEAR"


def test_a_picture_is_named_by_its_file(imported):
    page = imported(
        "".join(f'<img src="{each}" width=9 height=9>' for each in ("/logo.png", "/[id]/a%20b.png?v=1/2.3"))
    )
    assert [each.name for each in page.frame.descendants() if each.type == "RECTANGLE"] == ["logo", "a b"]


def test_several_widths_give_frames_side_by_side_in_one_step(session):
    html = "<title>Home</title><style>@media (max-width: 500px) { p { display: none } }</style><h1>A</h1><p>Wide</p>"
    result = session.call("import_html", {"html": html, "width": [800, 400]})
    with session.read() as figma:
        frames = [(each.name, each.x, each.width, len(each.children)) for each in figma.current_page.children]
    assert frames == [("Home 800", 0, 800, 2), ("Home 400", 900, 400, 1)]
    assert result.value["siblings"][0]["name"] == "Home 400"
    session.undo()
    with session.read() as figma:
        assert not figma.current_page.children


def test_a_selector_extra_css_and_a_dark_class(imported):
    css = "#card { width: 200px; padding: 10px; background: red } .dark #card { background: blue }"
    page = imported('<h1>Title</h1><div id="card"><p>In</p></div>', selector="#card", css=css, dark=True)
    assert (page.frame.name, page.frame.width, page.frame.height) == ("Card", 200, 44)
    assert_pixel(page.frame, 2, 2, "blue")


def test_a_scrolling_frame_keeps_its_fixed_bar(imported, session):
    with session.transaction() as figma:
        screen = figma.create_frame()
        figma.create("RECTANGLE", screen, {"name": "Bar"})
        screen.number_of_fixed_children = 1
    page = imported("<p>Content</p>", parent_id=screen.id, name="Content")
    assert [each.name for each in page.frame.parent.children] == ["Content", "Bar"]


def test_a_draft_finds_relative_images(workspace, png):
    (workspace.root / "site").mkdir()
    (workspace.root / "site/flag.png").write_bytes(png)
    session = workspace.open("a.design", create=True)
    draft = session.draft()
    id = draft.call("import_html", {"html": '<img src="flag.png">', "base": "site", "selector": "img"}).value["id"]
    draft.accept()
    with session.read() as figma:
        assert_pixel(figma.node(id), 30, 10, "blue")


def test_the_command_takes_a_file_or_a_server(tmp_path, serve):
    (tmp_path / "page.html").write_text("<p>From a file</p>")
    (tmp_path / "opencore.toml").write_text("system_fonts = true")
    server = serve(
        {
            "/": ("/app/",),
            "/app/": '<link rel="stylesheet" href="a.css"><p></p>',
            "/app/a.css": "p::before { content: 'Served' }",
        }
    )
    for source in ("page.html", server.url):
        run = command(tmp_path, "import", "a.design", source, "--width", "400")
        assert run.returncode == 0, run.stderr
    with Workspace(tmp_path, registry=Registry(Settings())) as workspace, workspace.open("a.design").read() as figma:
        assert [each.children[0].characters for each in figma.current_page.children] == ["From a file", "Served"]


def test_without_a_browser_it_says_how_to_get_one(monkeypatch, tmp_path):
    monkeypatch.setattr("shutil.which", lambda name: None)
    with pytest.raises(NotInstalledError, match="apt install chromium"):
        find_browser(HtmlSettings())


def test_tailwind_offline_says_why(session):
    check_refusal(session, "import_html", {"html": '<p class="p-4 text-xl">x</p>'}, "set tailwind to false")


@pytest.mark.registry
@pytest.mark.parametrize("root", [".", "elsewhere"])
def test_tailwind_is_compiled_with_the_projects_theme(tmp_path, root):
    (tmp_path / root).mkdir(exist_ok=True)
    (tmp_path / "opencore.toml").write_text('[plugin.html]\ntheme = "app.css"')
    (tmp_path / "app.css").write_text('@import "tailwindcss"; @import "./colors.css"; @plugin "absent";')
    (tmp_path / "colors.css").write_text("@theme { --color-brand: #00f }")
    with Workspace(tmp_path / root, registry=Registry(Settings()), project=tmp_path) as workspace:
        session = workspace.new()
        html = '<div className="flex w-40 gap-3 p-4 bg-brand md:p-6"><b>A</b><b>B</b></div>'
        result = session.call("import_html", {"html": html, "selector": "div"})
        assert "went on without absent" in result.warnings[0]
        with session.read() as figma:
            frame = figma.node(result.value["id"])
            assert (frame.width, frame.item_spacing, frame.padding_left) == (160, 12, 24)
            assert figma.variables.variable(frame.bound_variables["fills"][0]["id"]).name == "color/brand"
            assert_pixel(frame, 2, 2, "blue")


def test_an_import_into_an_instances_slot_opens_again(session):
    jsx = '<><Component name="Card" flex><Slot name="Body" /></Component><Instance of="Card" /></>'
    session.call("render", {"jsx": jsx})
    with session.read() as figma:
        slot = figma.current_page.children[1].children[0].id
    html = '<div style="display: flex; gap: 4px"><p>Some <b>words</b></p><input value="x"></div>'
    session.call("import_html", {"html": html, "width": [40], "name": "Page", "parent_id": slot})
    session.save_as("copy.design")
    with session.workspace.open("copy.design").read() as figma:
        assert [each.name for each in figma.node(slot).children] == ["Page"]
