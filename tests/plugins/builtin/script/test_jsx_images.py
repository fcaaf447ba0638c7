from urllib.parse import quote

import pytest

from opencore.testing import assert_pixel, assert_sound, check_refusal, check_tool

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><rect width="20" height="10" fill="red"/></svg>'


@pytest.fixture(autouse=True)
def logo(workspace):
    (workspace.root / "logo.SVG").write_text(LOGO, encoding="utf-8")


@pytest.mark.parametrize("src", ["logo.SVG", f"data:image/svg+xml,{quote(LOGO)}"])
def test_an_svg_becomes_vectors_in_proportion(draw, src):
    facts = "[n.name, n.width, n.height, n.children.map(box)]"
    assert draw(f'<Image src="{src}" alt="Logo" w={{60}} />', facts) == ["Logo", 60, 30, [[0, 0, 60, 30]]]


@pytest.mark.parametrize(("fit", "corner"), [("", "blue"), ('fit="cover"', "red")])
def test_an_svg_is_not_stretched(session, draw, fit, corner):
    id = draw(f'<Frame flex w={{40}}><Image src="logo.SVG" w="fill" h={{40}} bg="blue" {fit} /></Frame>')
    with session.read() as figma:
        assert figma.current_page.children == [figma.node(id)]
        assert_pixel(figma.node(id), 2, 20, "red")
        assert_pixel(figma.node(id), 2, 2, corner)
    assert_sound(session)


@pytest.mark.parametrize(
    ("jsx", "expected"),
    [
        ('<Image alt="Harbour at dawn" />', [300, 200, ["Harbour at dawn"]]),
        ('<Image alt="Harbour" w={150} />', [150, 100, ["Harbour"]]),
        ('<Image alt="Avatar" w={40} h={40} rounded="full" />', [40, 40, []]),
        ('<Image alt="Harbour" flex p={8}><Text color="#fff">Sail</Text></Image>', [300, 200, ["Sail", "Harbour"]]),
        ("<img />", [300, 200, []]),
    ],
)
def test_a_placeholder_is_labelled_where_there_is_room(session, draw, jsx, expected):
    assert "findings" not in check_tool(session, "render", {"jsx": jsx}).value
    assert draw(jsx, "[n.width, n.height, n.query('TEXT').map(each => each.characters)]") == expected


def test_a_url_is_not_fetched(session):
    check_refusal(session, "render", {"jsx": '<Image src="https://example.com/a.png" />'}, "leave out src")


@pytest.mark.parametrize("src", ["logo.SVG", "photo.png"])
def test_a_filling_image_keeps_its_proportions(session, workspace, draw, src):
    with session.transaction() as figma:
        (workspace.root / "photo.png").write_bytes(figma.create_rectangle().set({"width": 400, "height": 200}).export())
    jsx = f'<Frame flex="col" w={{60}}><Image src="{src}" w="fill" /></Frame>'
    assert draw(jsx, "box(n.children[0])") == [0, 0, 60, 30]
    assert_sound(session)
