import json
import shutil

import pytest
from click.testing import CliRunner

from opencore import NotFoundError
from opencore.testing import assert_same_picture, check_refusal, check_tool, picture
from opencore_fonts.command import fonts


@pytest.fixture
def run(connect, root, monkeypatch):
    monkeypatch.chdir(root)
    return lambda *words: CliRunner().invoke(fonts, words, obj=connect().registry, catch_exceptions=False)


def drawn(workspace):
    with workspace.open("a.design").read() as figma:
        return picture(figma.current_page.children[0]), list(figma.document.warnings)


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        ({"query": "playfairdisplay"}, "Playfair Display"),
        ({"query": "monserrat"}, "Montserrat"),
        ({"query": "plex", "category": "monospace"}, "IBM Plex Mono"),
        ({"query": "noto", "category": "serif", "script": "Japanese"}, "Noto Serif JP"),
        ({"query": "noto sans korean"}, "Noto Sans KR"),
    ],
)
def test_search_fonts(session, arguments, first):
    assert next(iter(session.call("search_fonts", arguments).value["fonts"])) == first


def test_search_replies_are_small(session):
    value = check_tool(session, "search_fonts", {}).value
    assert (value["count"] > 1900, len(json.dumps(value)) < 1200) == (True, True)
    assert session.call("search_fonts", {"query": "tinos"}).value["fonts"] == {"Tinos": "serif, 400 700, italic"}
    check_refusal(session, "search_fonts", {"script": "cyrilic"}, 'Did you mean "cyrillic"')


def test_search_add_and_list(run, server):
    assert run("search", "dm", "sans").stdout.startswith("DM Sans")
    with pytest.raises(NotFoundError, match='Did you mean "Lora"'):
        run("add", "DM Sans", "Lorra")
    assert not server.requests
    assert run("add", "lora", "Inter").exit_code == 0
    listed = json.loads(run("list", "--json").stdout)["fonts"]
    assert (list(listed), listed["Lora"]) == (["Inter", "Lora"], ["Regular", "Bold"])


def test_copied_fonts_draw_the_same_with_no_cache_and_no_network(run, connect, root, tmp_path):
    connect().new("a.design").call("render", {"jsx": '<Text font="Lora" weight={700}>a 骨を</Text>'})
    before, _ = drawn(connect())
    assert run("copy", "a.design").stdout.split() == [
        *("fonts/Lora/LICENSE.txt", "fonts/Lora/Lora-Bold.ttf"),
        *("fonts/NotoSansJP/LICENSE.txt", "fonts/NotoSansJP/NotoSansJP-Bold.ttf"),
    ]
    assert (root / "fonts/Lora/LICENSE.txt").read_text() == "The OFL"
    assert run("copy", "a.design").stdout == "There is nothing to copy.\n"
    shutil.rmtree(tmp_path / "cache")
    after, warnings = drawn(connect(offline=True))
    assert_same_picture(after, before)
    assert not warnings


def test_a_style_that_was_not_copied_is_fetched_and_joins_the_others(run, connect, root):
    session = connect().new("a.design")
    for weight in (700, 400):
        assert session.call("render", {"jsx": f'<Text font="Lora" weight={{{weight}}}>a</Text>'}).warnings == ()
        run("copy", "a.design")
    assert list(json.loads((root / "fonts/Lora/font-names.json").read_text())) == ["Lora-Bold.ttf", "Lora-Regular.ttf"]


def test_copy_fails_for_a_font_that_it_cannot_get(run, connect):
    connect().new("a.design").call("render", {"jsx": '<Text font="Brand">a</Text>'})
    result = run("copy", "a.design")
    assert (result.exit_code, '"Brand Regular" is missing' in result.stderr) == (1, True)
