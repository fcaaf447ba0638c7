"""Rules of SVG that move only a few pixels, so each is compared closely."""

# ruff: noqa: E501
from urllib.parse import quote

import pytest

from opencore.testing import assert_pixel, assert_same_picture, assert_sound, picture
from opencore_builtin.svg.reading import shapes
from tests.plugins.builtin.svg.drawings import document
from tests.plugins.builtin.svg.viewing import resvg

SIZE = 'width="160" height="100" font-family="Inter" font-size="30"'
SQUARE = 'x="60" y="30" width="40" height="40"'
DOT = '<marker id="m" markerUnits="userSpaceOnUse" markerWidth="40" markerHeight="40" refX="20" refY="20"><circle cx="20" cy="20" r="20" fill="orange"/></marker>'
RAMP = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
INNER = quote(document('<circle cx="5" cy="5" r="5" fill="red"/>', 'viewBox="0 0 10 10"'))
DETAILS = {
    "percent position": '<text x="50%" y="50%" text-anchor="middle">Photo</text>',
    "anchor over a shift": '<text x="80" y="50" text-anchor="middle">A<tspan dy="-9">22</tspan> to</text>',
    "baselines": '<text x="5" y="50" dominant-baseline="ideographic">Hop</text><text x="85" y="50" dominant-baseline="mathematical">Hop</text>',
    "kerning across dy": '<text x="8" y="45" font-size="40" dy="0 6 -6 6">AVAV</text>',
    "kerning across sizes": '<text x="8" y="70">T<tspan font-size="44">o</tspan>T</text>',
    "gradient over moved letters": f'{RAMP}<text x="10" y="50" dy="0 10 10 10" font-size="44" fill="url(#g)">HHHH</text>',
    "word spacing": '<text x="5" y="50" word-spacing="20">a b c</text>',
    "text length": '<text x="5" y="40" textLength="140">Hip</text><text x="5" y="80" textLength="140" lengthAdjust="spacingAndGlyphs">Hip</text>',
    "turned letters": '<text x="20" y="60" rotate="-20 30">Turn</text>',
    "vertical text": '<text x="80" y="10" writing-mode="vertical-rl">Hip</text>',
    "no kerning": '<text x="8" y="50" style="font-kerning:none">AVAVA</text>',
    "pattern on text": '<pattern id="t" patternUnits="userSpaceOnUse" width="20" height="20"><rect width="10" height="20"/></pattern><text y="80" font-size="80" fill="url(#t)">HE</text>',
    "origin of a clip": '<clipPath id="c" transform="scale(2)" transform-origin="80 50"><rect x="65" y="35" width="30" height="30"/></clipPath><rect width="160" height="100" clip-path="url(#c)"/>',
    "hidden child in bounds": f'<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath><g clip-path="url(#c)"><rect width="160" height="100" display="none"/><rect {SQUARE}/></g>',
    "cyclic clip": f'<clipPath id="c" clip-path="url(#c)"><circle cx="80" cy="50" r="20"/></clipPath><rect {SQUARE} clip-path="url(#c)"/>',
    "dashes": '<path d="M10 30H155" stroke="#000" stroke-width="10" stroke-dasharray="6 4"/><rect x="20" y="55" width="120" height="30" fill="none" stroke="#000" stroke-width="10" stroke-dasharray="0 12"/>',
    "dash over the start": f'<rect {SQUARE} fill="gold" stroke="#000" stroke-width="12" stroke-dasharray="30 10" stroke-dashoffset="15"/>',
    "open at its start": '<path d="M80 30L105 85H55L80 30" fill="none" stroke="#000" stroke-width="16" stroke-linecap="round"/>',
    "markers first": f'{DOT}<path d="M30 50H130" stroke="#000" stroke-width="8" marker-start="url(#m)" paint-order="markers"/>',
    "filter region": f'<filter id="f"><feGaussianBlur stdDeviation="10"/></filter><rect {SQUARE} filter="url(#f)"/>',
    "filter subregion": f'<filter id="f"><feGaussianBlur stdDeviation="2" x="70" width="15"/></filter><rect {SQUARE} filter="url(#f)"/>',
    "blur along one axis": f'<filter id="f" x="-1" width="3"><feGaussianBlur stdDeviation="10 0"/></filter><rect {SQUARE} filter="url(#f)"/>',
    "other languages": f'<rect {SQUARE} fill="green"/><rect {SQUARE} fill="red" systemLanguage="fi"/>',
    "SVG in an image": f'<image x="20" y="10" width="120" height="80" href="data:image/svg+xml,{INNER}"/>',
    "stroke beyond a viewport": '<svg x="60" y="30" width="40" height="40"><rect width="40" height="40" fill="none" stroke="red" stroke-width="12"/></svg>',
    "points up to a fault": '<polygon points="20 10 140 10 80 90 end"/>',
}


def imported(figma, body):
    return figma.create_node_from_svg(document(body, SIZE))


@pytest.mark.parametrize("name", DETAILS)
def test_it_is_as_resvg_draws_it(session, name):
    expected = resvg(document(DETAILS[name], SIZE), zoom=2, languages=["en"])
    assert expected.getbbox()
    with session.transaction() as figma:
        assert_same_picture(picture(imported(figma, DETAILS[name]), scale=2), expected, tolerance=90, share=0.002)
    assert_sound(session)


def test_an_anchor_counts_the_steps_in_its_line(figma):
    *_, last = imported(figma, '<text x="150" y="50" text-anchor="end">Area<tspan dx="9">22</tspan></text>').children
    assert (last.characters, last.x + last.width) == ("22", pytest.approx(150, abs=1))


def test_letters_follow_their_path_around_a_corner(figma):
    path = '<defs><path id="p" d="M10 40H110V140"/></defs>'
    frame = imported(
        figma, f'{path}<text><textPath href="#p" startOffset="50%" text-anchor="middle">HH</textPath></text>'
    )
    upright, turned = (each.render_bounds for each in frame.children)
    assert (upright[0] + upright[2], upright[1] + upright[3]) == pytest.approx((107.4, 40), abs=0.3)
    assert turned == pytest.approx((110, 42.6, upright[3], upright[2]), abs=0.3)


def test_a_blur_along_one_axis_follows_a_resize(figma):
    frame = imported(figma, DETAILS["blur along one axis"])
    frame.resize(160, 200)
    assert picture(frame).getbbox()[1::2] == pytest.approx((60, 140), abs=1)


def test_every_decoration_is_drawn(figma):
    frame = imported(
        figma,
        '<text y="60" text-decoration="overline"><tspan text-decoration="underline line-through">. .</tspan></text>',
    )
    column = picture(frame, scale=4).crop((50, 0, 51, 400)).getchannel("A").tobytes()
    rows = [row / 4 for row in range(1, 400) if column[row - 1] < 128 <= column[row]]
    assert rows == pytest.approx([31, 50, 65], abs=2.5)


def test_weights_are_relative_to_the_parent(figma):
    texts = imported(
        figma,
        """<g font-weight="900"><text font-weight="lighter">a</text></g>
        <g font-weight="200"><text font-weight="bolder">a</text><text font-weight="1500">a</text></g>""",
    ).find_all(lambda node: node.type == "TEXT")
    assert [each.font_name["style"] for each in texts] == ["Bold", "Regular", "Extra Light"]


@pytest.mark.parametrize("kind", ["serif", "monospace"])
def test_a_generic_family_is_not_inter(figma, kind):
    assert imported(figma, f'<text font-family="{kind}">a</text>').children[0].font_name["family"] != "Inter"


@pytest.mark.parametrize(
    ("direction", "typed", "mark"),
    [("ltr", "שלום abc!", "\u200e"), ("rtl", "abc!", "\u200f"), ("ltr", "שלום", ""), ("rtl", "שלום abc!", "")],
)
def test_direction_comes_from_the_svg_and_not_from_the_first_letter(figma, direction, typed, mark):
    assert imported(figma, f'<text direction="{direction}">{typed}</text>').children[0].characters == mark + typed


def test_centred_lines_with_spaces_between_them_are_one_text(figma):
    body = '<text text-anchor="middle"><tspan x="80" y="30">One</tspan>\n <tspan x="80" y="70">Three</tspan></text>'
    (node,) = imported(figma, body).children
    assert node.characters.split() == ["One", "Three"]


def test_a_region_that_cuts_nothing_visible_adds_no_mask(figma):
    region = 'filterUnits="userSpaceOnUse" x="52" y="22" width="56" height="56"'
    body = f'<filter id="f" {region}><feGaussianBlur stdDeviation="4"/></filter><rect {SQUARE} filter="url(#f)"/>'
    frame = imported(figma, body)
    assert [each.type for each in frame.children] == ["RECTANGLE"]
    assert_pixel(frame, 80, 50, "black")


def test_dashes_beyond_the_budget_of_the_file_stay_a_pattern(figma, monkeypatch):
    monkeypatch.setattr(shapes, "_MOST_DASHES_IN_FILE", 25)
    lines = imported(figma, '<path d="M0 9H100" fill="none" stroke="red" stroke-dasharray="6 4"/>' * 3).children
    assert [list(each.dash_pattern) for each in lines] == [[], [], [6, 4]]
    assert "too many dashes" in "".join(figma.document.warnings)
