import json
import random
import re
from html import escape

import pytest

from opencore import InvalidValueError, LimitError
from opencore.document import to_hex
from opencore.testing import assert_pixel, assert_same_picture, assert_sound, check_refusal, check_tool, picture
from tests.plugins.builtin.skia.drawing import stage
from tests.plugins.builtin.svg.drawings import BOX, DRAWINGS, document
from tests.plugins.builtin.svg.scenes import SCENES
from tests.plugins.builtin.svg.test_svg_details import DETAILS
from tests.plugins.builtin.svg.viewing import resvg, similarity

SQUARE = '<rect width="10" height="10"/>'


def layers(figma, body, **options):
    return figma.create_node_from_svg(document(body, **options)).children


def box_of(node):
    return pytest.approx((node.x, node.y, node.width, node.height), abs=1e-3)


@pytest.mark.parametrize("name", DRAWINGS)
def test_it_looks_as_resvg_draws_it(session, name):
    svg = document(DRAWINGS[name])
    with session.transaction() as figma:
        drawn, expected = picture(figma.create_node_from_svg(svg), scale=3), resvg(svg, zoom=3)
        assert not figma.document.warnings
    assert similarity(drawn, expected) >= 0.98
    assert_same_picture(drawn, expected, tolerance=40, share=0.03)
    assert_sound(session)


@pytest.mark.parametrize(
    "name",
    ["gradient_RADIAL", "image_CROP", "image_TILE", "mask_ALPHA", "blend_SCREEN", "inner_shadow", "background_blur"],
)
def test_our_own_exports_come_back(figma, name):
    frame = stage(figma)
    SCENES[name](frame)
    back = figma.create_node_from_svg(frame.export({"format": "SVG_STRING"}))
    assert similarity(picture(back), picture(frame)) >= 0.98
    assert not figma.document.warnings


def test_layers_keep_their_kinds_names_and_order(figma):
    card, hidden = layers(
        figma,
        f"""<g id="Card"><rect {BOX} rx="4"/><g><circle r="5" data-name="Dot"/></g>
        <path d="M0 0H9V9"><title>Tick</title></path></g>
        <text id="Old_x20_note" display="none">Hi</text>""",
    )
    assert [(each.type, each.name) for each in (card, *card.children, hidden)] == [
        ("GROUP", "Card"),
        ("RECTANGLE", "Rectangle"),
        ("ELLIPSE", "Dot"),
        ("VECTOR", "Tick"),
        ("TEXT", "Old note"),
    ]
    assert (card.children[0].corner_radius, hidden.visible) == (4, False)


@pytest.mark.parametrize(
    ("attributes", "size", "square"),
    [
        ('viewBox="0 0 24 12"', (24, 12), (0, 0, 10, 10)),
        ('viewBox="-5,-5,20,20" width="40"', (40, 40), (10, 10, 20, 20)),
        ('viewBox="0 0 20 20" width="100%" height="100%"', (20, 20), (0, 0, 10, 10)),
        ('viewBox="0 0 25.4 25.4" width="25.4mm" height="1in"', (96, 96), (0, 0, 37.795, 37.795)),
        ('viewBox="0 0 10 10" width="40" height="20"', (40, 20), (10, 0, 20, 20)),
        ('viewBox="0 0 10 10" width="40" height="20" preserveAspectRatio="none"', (40, 20), (0, 0, 40, 20)),
        ("", (10, 10), (0, 0, 10, 10)),
    ],
)
def test_size_and_view_box(figma, attributes, size, square):
    frame = figma.create_node_from_svg(document(SQUARE, attributes))
    assert (frame.width, frame.height) == pytest.approx(size)
    assert box_of(frame.children[0]) == square
    assert (list(frame.fills), frame.clips_content) == ([], True)


def test_the_drawing_follows_a_resize_of_its_frame(figma):
    frame = figma.create_node_from_svg(document(f'<g id="a"><path d="M10 10H30V50z"/>{SQUARE}</g>'))
    frame.resize(200, 50)
    assert box_of(frame.children[0].children[0]) == (20, 5, 40, 20)


def test_strokes_stay_strokes(figma):
    style = "stroke:red;stroke-width:2;stroke-linecap:square;stroke-linejoin:round"
    (line,) = layers(figma, f'<path d="M0 0H40V40" transform="scale(2)" fill="none" style="{style}"/>')
    assert (line.stroke_weight, line.stroke_align) == (4, "CENTER")
    assert (line.stroke_cap, line.stroke_join) == ("SQUARE", "ROUND")


def test_filters_become_effects(figma):
    (card,) = layers(figma, DRAWINGS["shadows_from_figma"])
    assert [(each["type"], each["radius"], each["spread"], to_hex(each["color"])) for each in card.effects] == [
        ("DROP_SHADOW", 6, 2, "#33009980"),
        ("INNER_SHADOW", 4, 0, "#ff0000bf"),
    ]


def test_image_patterns_become_image_fills(figma):
    modes = [layers(figma, DRAWINGS[name])[0].fills[0]["scaleMode"] for name in ("image_fill", "tiled_image")]
    assert modes == ["FILL", "TILE"]


def test_what_figma_notes_beside_its_html(figma):
    stops = [{"position": at, "color": {"r": at, "g": 0, "b": 0, "a": 1}} for at in (0, 1)]
    matrix = {"m00": 100, "m01": 0, "m02": 0, "m10": 0, "m11": 100, "m12": 0}
    note = escape(json.dumps({"type": "GRADIENT_ANGULAR", "stops": stops, "transform": matrix, "opacity": 1}))
    dial, glass = layers(
        figma,
        f"""<g data-figma-skip-parse="true"><foreignObject><div style="background:red"/></foreignObject></g>
        <rect width="100" height="100" data-figma-gradient-fill="{note}"/>
        <foreignObject><div xmlns="http://www.w3.org/1999/xhtml" style="backdrop-filter:blur(2px)"/></foreignObject>
        <rect {BOX} data-figma-bg-blur-radius="4" style="fill:var(--fill-0, #00f);fill:color(display-p3 0 0 1)"/>""",
    )
    assert_pixel(dial, 10, 50, (127, 0, 0))
    assert (glass.effects[0]["type"], glass.effects[0]["radius"]) == ("BACKGROUND_BLUR", 4)
    assert to_hex(glass.fills[0]["color"]) == "#0000ff"
    assert not figma.document.warnings


def test_lines_and_spans_are_one_text(figma):
    (node,) = layers(
        figma,
        """<text style="font:italic 10px 'No Such', Inter" transform="scale(2)">
          <tspan x="5" y="10">Tom   &amp; <tspan font-weight="700">Jerry</tspan></tspan><tspan
            x="5" y="25">&lt;3</tspan>
        </text>""",
    )
    assert (node.characters, node.font_size, node.x, node.line_height["value"]) == ("Tom & Jerry\n<3", 20, 10, 30)
    assert [node.get_range_font_name(at, at + 1)["style"] for at in (0, 6, 12)] == ["Italic", "Bold Italic", "Italic"]


def test_spans_placed_for_kerning_join_and_columns_do_not(figma):
    texts = layers(figma, '<text font-size="10" y="10">T<tspan x="5.6">ype</tspan><tspan x="60">Next</tspan></text>')
    assert [each.characters for each in texts] == ["Type", "Next"]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("<script>alert(1)</script>", "<script>"),
        ('<foreignObject id="note"><p>Hi</p></foreignObject>', '<foreignObject id="note">'),
        ("<foreignObject>Hi</foreignObject>", "<foreignObject>"),
        ('<circle r="4"><animate attributeName="r"/></circle>', "<animate>"),
        ('<filter id="f"><feTurbulence/></filter><circle r="4" filter="url(#f)"/>', "<feTurbulence>"),
        ('<circle r="4" filter="sepia(1)"/>', "sepia()"),
        ('<circle r="4" fill="url(#gone)"/>', "#gone"),
        ('<circle r="4" fill="blurple"/>', "blurple"),
        ('<circle r="4" transform="spin(3)"/>', "spin(3)"),
        ('<circle r="4" clip-path="inset(3px)"/>', "inset(3px)"),
        ('<circle r="wide"/>', "wide"),
        ('<path id="p" d="M0 0H9V9L"/>', '<path id="p">'),
        ('<image href="photo.png" width="9" height="9"/>', "photo.png"),
        ('<image href="data:image/png;base64,AAAA" width="9" height="9"/>', "<image>"),
        ('<use href="other.svg#a"/>', "other.svg#a"),
        ('<style>@import "theme.css";</style>', "@import"),
        ("<style>a" + " g" * 15 + "{fill:red}</style>" + "<g>" * 30 + "</g>" * 30, "selector"),
        ('<text rotate="30">Hi</text>', "a layer each"),
        ('<text writing-mode="tb">Hi</text>', "vertical"),
        ('<g id="a"><use href="#a"/></g>', 'id="a"> refers to itself'),
        ('<path d="M0 9H9000" stroke="red" stroke-dasharray="1"/>', "dashes"),
        ('<circle r="4" opacity="1mm"/>', "1mm"),
        ('<filter id="f"/><circle r="4" filter="url(#f)"/>', "leaves nothing"),
        ('<filter id="f"><feDropShadow stdDeviation="1 4"/></filter><circle r="4" filter="url(#f)"/>', "direction"),
        ('<image href="data:image/svg+xml,%3Csvg" width="9" height="9"/>', "damaged SVG"),
        ('<path id="p" d="M0 9H9"/><text><textPath href="#p">Hi</textPath></text>', "beyond the end"),
    ],
)
def test_what_is_left_out_is_named(figma, workspace, body, named):
    (workspace.root / "other.svg").write_text(document('<rect id="a" width="99" height="99"/>'))
    frame = figma.create_node_from_svg(document(SQUARE + body))
    assert [warning for warning in figma.document.warnings if named in warning]
    assert box_of(frame.children[0]) == (0, 0, 10, 10)
    assert_pixel(frame, 50, 50, "transparent")


def test_a_path_is_kept_up_to_its_fault(figma):
    assert box_of(layers(figma, '<path d="M1 1H9V5L7 x"/>')[0]) == (1, 1, 8, 4)


def test_import_svg(session):
    with session.transaction() as figma:
        parent = stage(figma).id
    svg = document('<rect width="9" height="9" fill="currentColor"/>')
    arguments = {"svg": svg, "name": "Logo", "color": "red", "parent_id": parent, "x": 5, "y": 7}
    result = check_tool(session, "import_svg", arguments).value
    assert (result["name"], result["type"]) == ("Logo", "FRAME")
    with session.read() as figma:
        assert_pixel(figma.node(parent), 5, 7, "red")
        assert_pixel(figma.node(parent), 4, 6, "transparent")
    check_refusal(session, "import_svg", arguments | {"parent_id": "9:9"}, "9:9")


def test_damaged_drawings_are_imported_or_refused_but_never_crash(session):
    chance = random.Random(3)
    odd = ["0", "-1", "1e9", "1e-30", "1e999", "50%", "", "none", "inherit", "url(#a)", "#p", "0 0", "scale(0)", "é"]
    imported = 0
    for body in [*DRAWINGS.values(), *DETAILS.values()] * 4:
        for _ in range(3):
            start, end = chance.choice([match.span() for match in re.finditer(r'(?<==")[^"]*', body)])
            body = body[:start] + chance.choice(odd) + body[end:]
        try:
            with session.transaction() as figma:
                frame = figma.create_node_from_svg(document(body))
                assert frame.export({"format": "SVG_STRING"}).startswith("<svg")
                frame.remove()
            imported += 1
        except (InvalidValueError, LimitError):
            pass
    assert imported > 3.5 * (len(DRAWINGS) + len(DETAILS))
