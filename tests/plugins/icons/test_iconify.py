import json
import re

import pytest

from opencore import Registry, Settings, Workspace
from opencore.testing import assert_pixel, assert_same_picture, check_refusal, check_tool, picture
from tests.plugins.builtin.packages.stand_in import serving

CORNER = '<path fill="currentColor" d="M0 0h10v10H0z"/>'
SET = {
    "width": 40,
    "height": 20,
    "icons": {
        "corner": {"body": CORNER},
        "corner-old": {"body": CORNER, "hidden": True},
        "painted": {"body": '<path fill="#00f" d="M5 5h8v8H5z"/>', "left": 5, "top": 5, "width": 8, "height": 8},
    },
    "aliases": {
        "nook": {"parent": "corner"},
        "flipped": {"parent": "corner", "hFlip": True},
        "restored": {"parent": "flipped", "hFlip": True},
        "turned": {"parent": "flipped", "rotate": 1},
        "endless": {"parent": "endless"},
    },
}


@pytest.fixture
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        server.publish("@iconify-json/mdi", {"icons.json": json.dumps(SET).encode()})
        yield server


@pytest.fixture
def online(server, tmp_path):
    return Workspace(tmp_path, registry=Registry(Settings(plugin={"packages": {"registry": server.url}}))).new()


@pytest.mark.parametrize(
    ("name", "size", "inked"),
    [
        ("corner", (40, 20), (5, 5)),
        ("Nook", (40, 20), (5, 5)),
        ("corner-old", (40, 20), (5, 5)),
        ("flipped", (40, 20), (35, 5)),
        ("restored", (40, 20), (5, 5)),
        ("turned", (20, 40), (15, 35)),
    ],
)
def test_icons_and_aliases_are_drawn_in_their_boxes(online, name, size, inked):
    result = online.call("insert_icon", {"name": f"mdi:{name}", "size": 40, "color": "red"}).value
    assert result["licences"] == {"mdi": "Apache-2.0"}
    with online.read() as figma:
        icon = figma.node(result["id"])
        assert (icon.width, icon.height) == pytest.approx(size)
        assert_pixel(icon, *inked, "red")


def test_an_icon_keeps_its_own_colours(online):
    result = check_tool(online, "insert_icon", {"name": "mdi:painted", "color": "red"})
    assert result.warnings == ("mdi:painted has colours of its own, so color was not applied.",)
    with online.read() as figma:
        assert_pixel(figma.node(result.value["id"]), 1, 22, "blue")


def test_search_finds_aliases_and_leaves_out_withdrawn_icons(online):
    found = online.call("search_icons", {"queries": ["corner", "nook", "lucide:heart"], "set": "mdi", "limit": 2}).value
    assert found["icons"]["corner"] == found["icons"]["nook"] == ["mdi:corner"]
    assert found["icons"]["lucide:heart"][0] == "lucide:heart"
    assert found["licences"] == {"mdi": "Apache-2.0", "lucide": "ISC"}


def test_jsx_fetches_a_set_once(online, server):
    online.call("render", {"jsx": '<Frame flex><Icon name="mdi:corner" /><Icon name="mdi:nook" /></Frame>'})
    assert len(server.requests) == 2  # The package's list of versions, and its archive.


def test_only_iconifys_sets_are_asked_for(online, server):
    check_refusal(online, "insert_icon", {"name": "phosphor:house"}, 'no icon set "phosphor".*"ph"')
    check_refusal(online, "search_icons", {"queries": ["x"], "set": "../x"}, "no icon set")
    assert not server.requests


def test_refusals_name_the_cause(online, session):
    check_refusal(session, "insert_icon", {"name": "ph:house"}, "offline")
    check_refusal(online, "insert_icon", {"name": "ph:house"}, "could not be fetched.*404")
    check_refusal(online, "insert_icon", {"name": "mdi:cornr"}, 'Did you mean "mdi:corner"')
    check_refusal(online, "insert_icon", {"name": "mdi:endless"}, "no icon")


def test_a_licence_says_what_it_asks(registry):
    icons = registry.service("icons")
    assert icons.licence("solar:home").startswith("CC-BY-4.0 (credit ")
    assert "trademark" in icons.licence("logos:figma")


@pytest.mark.registry
def test_real_logos_look_as_resvg_draws_them(tmp_path):
    resvg = pytest.importorskip("resvg_py")
    registry = Registry(Settings())
    with Workspace(tmp_path, registry=registry).new().transaction() as figma:
        for name in ("logos:figma", "logos:chrome", "logos:firefox", "logos:slack-icon", "simple-icons:github"):
            markup = registry.service("icons").svg(name)
            square = re.sub(r'width="[^"]*" height="[^"]*"', 'width="24" height="24"', markup, count=1)
            expected = bytes(resvg.svg_to_bytes(svg_string=square, zoom=4, skip_system_fonts=True))
            assert_same_picture(
                picture(figma.create_node_from_svg(square), scale=4), expected, tolerance=100, share=0.005
            )


def test_render_names_the_licences_of_fetched_sets(online):
    both = online.call("render", {"jsx": '<Frame flex><Icon name="mdi:corner" /><Icon name="heart" /></Frame>'}).value
    assert both["licences"] == {"mdi": "Apache-2.0"}
    assert "licences" not in online.call("render", {"jsx": '<Icon name="heart" />'}).value
