from importlib.resources import files
from xml.etree import ElementTree

import pytest

from opencore import NotFoundError
from opencore.document import to_hex
from opencore.testing import assert_same_picture, check_refusal, check_tool, picture
from opencore_icons.lucide import Lucide

NAMES = [f"lucide:{icon.name}" for icon in Lucide().names.icons]


@pytest.fixture
def icons(registry):
    return registry.service("icons")


@pytest.mark.parametrize("name", ["house", "lucide:house", "home", "House", "HomeIcon", " Lucide:Home "])
def test_spellings_and_former_names(icons, name):
    assert 'data-name="lucide:house"' in icons.svg(name)


def test_every_icon_has_a_drawing_under_its_own_name(icons):
    assert len(NAMES) > 1500
    for name in NAMES:
        root = ElementTree.fromstring(icons.svg(name))
        assert (root.get("data-name"), len(root) > 0) == (name, True)


def test_icons_look_as_resvg_draws_them(figma, icons):
    resvg = pytest.importorskip("resvg_py")
    for name in NAMES[::40]:
        expected = bytes(resvg.svg_to_bytes(svg_string=icons.svg(name), zoom=4, skip_system_fonts=True))
        drawn = picture(figma.create_node_from_svg(icons.svg(name)), scale=4)
        assert_same_picture(drawn, expected, tolerance=100, share=0.002)
    assert not figma.document.warnings


@pytest.mark.parametrize(
    ("name", "message"),
    [("hart", 'Did you mean "lucide:heart"'), ("spotify", "Brands are in other sets"), ("", "search_icons")],
)
def test_a_wrong_name_gets_advice(icons, name, message):
    with pytest.raises(NotFoundError, match=message):
        icons.svg(name)


def test_search_icons(session):
    best = {"home": "house", "notifications": "bell", "left arrow": "arrow-left", "serach": "search", "close": "x"}
    found = check_tool(session, "search_icons", {"queries": [*best, "qqqq"], "limit": 2}).value["icons"]
    assert found.pop("qqqq") == []
    assert {query: names[0] for query, names in found.items()} == {
        query: f"lucide:{name}" for query, name in best.items()
    }
    assert {len(names) for names in found.values()} == {2}
    check_refusal(session, "search_icons", {"queries": []}, "at least one query")


def test_insert_icon(session):
    result = check_tool(session, "insert_icon", {"name": "heart", "size": 48, "color": "#f00"}).value
    assert (result["name"], result["type"]) == ("lucide:heart", "FRAME")
    with session.read() as figma:
        icon = figma.node(result["id"])
        (path,) = icon.children
        assert (icon.width, path.type, path.stroke_weight, to_hex(path.strokes[0]["color"])) == (
            48,
            "VECTOR",
            4,
            "#ff0000",
        )
        assert path.width == pytest.approx(40, abs=0.1)


def test_several_icons_form_a_row_beside_what_is_there(session):
    with session.transaction() as figma:
        row = figma.create_auto_layout({"itemSpacing": 2}).id
    for parent, places in ((row, [0, 26]), (None, [58, 90])):
        result = check_tool(session, "insert_icon", {"names": ["x", "check"], "parent_id": parent}).value
        with session.read() as figma:
            assert [figma.node(icon["id"]).x for icon in result["icons"]] == places


def test_insert_icon_refuses(session):
    check_refusal(session, "insert_icon", {}, "Give `name`")
    check_refusal(session, "insert_icon", {"names": ["heart", "hart"]}, 'no icon "hart"')


def test_the_licence_ships():
    assert "ISC License" in files("opencore_icons").joinpath("LICENSE.lucide").read_text()


def test_the_service_names_every_bundled_icon(registry):
    names = registry.service("icons").names()
    assert len(names) > 1000 and "lucide:heart" in names
