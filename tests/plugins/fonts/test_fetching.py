import shutil
import time

import pytest

from opencore import NotFoundError, Registry, Settings, ToolError, Workspace
from opencore.settings import Limits
from opencore_fonts import catalogue
from opencore_fonts.google import GoogleFonts
from opencore_fonts.packaging import stylesheet_path
from tests.plugins.builtin.text.tiny_fonts import font_bytes

TEXT = '<Text font="Lora" size={10}>aaaa</Text>'
OPSZ = [("opsz", 9, 9, 40, "Optical size")]


def asked(server):
    return [path.rpartition("/")[2] for path in server.requests if not path.endswith(".tgz")]


def render(session, jsx):
    result = session.call("render", {"jsx": jsx})
    with session.read() as figma:
        return figma.node(result.value["id"]).width, result.warnings


def test_a_family_is_fetched_and_used_in_the_same_call(connect, server):
    session = connect().new()
    assert render(session, '<Text font="dm sans" weight={700} size={10}>aaaa</Text>') == (60, ())
    assert (asked(server), len(session.history())) == (["dm-sans"], 1)
    assert render(connect(offline=True).new(), '<Text font="DM Sans" size={10}>aaaa</Text>') == (40, ())


def test_a_font_that_is_on_its_way_needs_no_other_for_its_script(connect, server):
    server.publish("@expo-google-fonts/kosugi", {"400Regular/Kosugi_400Regular.ttf": font_bytes("Kosugi", "骨を")})
    assert render(connect().new(), '<Text font="Kosugi" size={10}>骨を</Text>')[1] == ()
    assert asked(server) == ["kosugi"]
    assert render(connect().new(), '<Text font="Lora" size={10}>a骨を</Text>')[1] == ()
    assert asked(server) == ["kosugi", "lora", "noto-sans-jp"]


def test_a_text_of_fixed_size_fetches_its_font_too(connect, server):
    assert render(connect().new(), '<Text font="Lora" w={50} h={20}>a</Text>') == (50, ())
    assert asked(server) == ["lora"]


def test_a_transaction_has_the_font_at_once(connect):
    with connect().new().transaction() as figma:
        font = {"family": "Lora", "style": "Regular"}
        assert (
            figma.create(
                "TEXT",
                props={"characters": "aa", "fontSize": 10, "fontName": font, "textAutoResize": "WIDTH_AND_HEIGHT"},
            ).width
            == 20
        )


def test_set_font_keeps_bold_text_bold(connect):
    session = connect().new()
    id = session.call("render", {"jsx": "<Text weight={700}>a</Text>"}).value["id"]
    result = session.call("set_font", {"id": id, "family": "Lora"})
    assert (result.value["fontName"], result.warnings) == ({"family": "Lora", "style": "Bold"}, ())


def test_a_slow_download_is_not_the_scripts_time(connect, server):
    index = server.pages["/@expo-google-fonts/lora"]
    server.pages["/@expo-google-fonts/lora"] = lambda: time.sleep(2.2) or index
    code = """for (const family of ["Lora", "DM Sans"]) await figma.loadFontAsync({family, style: "Bold"})
        const text = figma.createText(); text.fontName = {family: "Lora", style: "Bold"}; text.characters = "a"
        return [text.width, figma.currentPage.children.length]"""
    with connect(limits=Limits(script_seconds=2)) as workspace:
        assert workspace.new().call("eval", {"code": code}).value == [18, 1]


def test_only_the_catalogues_names_are_asked_for_and_never_inter(connect, server):
    session = connect().new()
    assert render(session, '<Text font="Secret Project">a</Text>')[1]
    render(
        session, '<Text fontName={{family: "Inter", style: "Condensed", variationSettings: {opsz: 32}}}>\ue000</Text>'
    )
    assert not server.requests


def test_a_mistyped_family_is_told_its_name(connect, server):
    session = connect().new()
    assert 'Did you mean "Playfair Display"?' in render(session, '<Text font="Playfair Displya">a</Text>')[1][0]
    assert "Did you mean" not in render(session, '<Text font="Avenir Next">a</Text>')[1][0]
    assert not server.requests


def test_a_call_cannot_fetch_the_whole_catalogue(connect, server):
    code = "for (const each of await figma.listAvailableFontsAsync()) await figma.loadFontAsync(each.fontName)"
    with connect() as workspace, pytest.raises(ToolError, match="more than 100 downloads"):
        workspace.new().call("eval", {"code": code})
    assert not server.requests


def test_offline_there_is_a_stand_in_until_the_font_comes(connect, server):
    with connect(offline=True) as workspace:
        session = workspace.new("a.design")
        width, (warning,) = render(session, TEXT)
        assert (width != 40, "offline" in warning, server.requests) == (True, True, [])
        with session.transaction() as figma, pytest.raises(NotFoundError, match="offline"):
            figma.load_font({"family": "Lora", "style": "Regular"})
    with connect().open("a.design").read() as figma:
        assert figma.current_page.children[0].width == 40


def test_a_failure_gives_its_cause_and_is_not_retried(connect, server):
    for _ in range(2):
        (warning,) = render(connect().new(), '<Text font="Poppins">a</Text>')[1]
        assert '"Inter Regular" stands in' in warning
        assert "404" in warning
    assert asked(server) == ["poppins"]


def test_a_package_with_no_readable_font_is_not_kept(connect, server):
    server.publish("@expo-google-fonts/poppins", {"Poppins_400Regular.ttf": b"<html>"})
    assert "no font" in render(connect().new(), '<Text font="Poppins">a</Text>')[1][0]


def test_a_twin_and_a_script_are_fetched(connect, server):
    width, (warning,) = render(connect().new(), '<Text font="Arial" size={10}>a骨を</Text>')
    assert (width, sorted(asked(server))) == (30, ["arimo", "noto-sans-jp"])
    assert '"Arimo Regular" stands in, with the same widths' in warning


@pytest.mark.parametrize(
    ("character", "family"),
    [("ก", "Noto Sans Thai"), ("،", "Noto Sans Arabic"), ("।", "Noto Sans Devanagari"), ("ߊ", "Noto Sans NKo")],
)
def test_each_script_has_its_noto_font(registry, character, family):
    assert GoogleFonts(registry).families_for(character) == [family]


def test_axes_fetch_the_variable_font_with_all_its_scripts(connect, server):
    files = {
        f"files/dm-sans-{script}-{axes}-normal.woff2": font_bytes("X", letters, flavor="woff2", instances={}, axes=more)
        for script, letters in (("latin", "a1"), ("cyrillic", "ж"))
        for axes, more in (("wght", ()), ("standard", OPSZ))
    }
    server.publish("@fontsource-variable/dm-sans", files | {"LICENSE": b"The OFL"})
    session = connect().new()
    jsx = '<Text size={10} fontName={{family: "DM Sans", variationSettings: {wght: 650}}}>aжжж</Text>'
    assert render(session, jsx) == (30, ())
    with session.read() as figma:
        engine = figma.document.services.text
        runs = engine.layout(figma.current_page.children[0].values, None, None).runs
        assert [dict(run.face.variations) for run in runs] == [{"opsz": 14, "wght": 650}] * 2
        assert dict(engine.face("DM Sans", "9pt Regular").variations)["opsz"] == 9
    assert "/@expo-google-fonts/dm-sans" not in server.requests


def test_looking_at_a_fig_fetches_nothing_and_editing_it_does(connect, server):
    pytest.importorskip("opencore_fig")
    emoji = font_bytes("Noto Color Emoji", "😀", color=True)
    server.publish("@expo-google-fonts/noto-color-emoji", {"400Regular/NotoColorEmoji_400Regular.ttf": emoji})
    with connect(offline=True) as workspace:
        render(workspace.new("a.fig"), '<Frame flex><Text font="Lora" size={10}>aa 😀</Text></Frame>')
    session = connect().open("a.fig")
    with session.read() as figma:
        id = figma.current_page.children[0].children[0].id
    assert "opencore fonts add" in " ".join(session.call("export_image", {"ids": [id]}).warnings)
    assert not session.call("get_font_status").value["faithful"]
    assert not server.requests
    assert session.call("set_text", {"id": id, "text": "aaa"}).warnings == ()
    with session.read() as figma:
        assert figma.node(id).width == 30


def test_a_cache_that_is_emptied_fills_again(connect, tmp_path):
    session = connect().new()
    render(session, TEXT)
    shutil.rmtree(tmp_path / "cache")
    assert render(session, TEXT) == (40, ())


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_web_fonts_in_the_project(root, flavor, server):
    (root / "fonts").mkdir()
    (root / "fonts" / f"brand.{flavor}").write_bytes(font_bytes("Brand", "a", advance=1000, flavor=flavor))
    (root / "fonts" / f"cut.{flavor}").write_bytes(font_bytes("Cut", "a", flavor=flavor)[:90])
    session = Workspace(root, registry=Registry(Settings(system_fonts=False))).new()
    assert render(session, '<Text font="Brand" size={10}>aaaa</Text>') == (40, ())
    assert session.call("export_image", {}).warnings == ()
    assert f"cut.{flavor} cannot be read" in render(session, '<Text font="Cut">a</Text>')[1][0]


@pytest.mark.parametrize(
    ("family", "variable", "query"),
    [
        ("Bree Serif", False, "Bree+Serif:wght@400"),
        ("Tinos", False, "Tinos:ital,wght@0,400;0,700;1,400;1,700"),
        ("DM Sans", True, "DM+Sans:ital,opsz,wght@0,9..40,100..1000;1,9..40,100..1000"),
        ("AR One Sans", True, "AR+One+Sans:wght,ARRR@400..700,10..60"),
    ],
)
def test_googles_addresses(family, variable, query):
    assert stylesheet_path(catalogue.find(family), variable) == f"/css2?family={query}"
