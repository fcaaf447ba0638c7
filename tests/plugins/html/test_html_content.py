"""Text, pictures, decoration and controls."""

from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from opencore.testing import assert_pixel


def test_a_paragraph_is_one_text_with_ranges_and_links(imported):
    page = imported("""<p style="width: 200px">Read   <b>the <i>whole</i></b>
        <a href="https://example.com/a" style="color: red">guide</a> before you start.<br>Then go. 😀 <u>Now</u></p>""")
    (text,) = page.texts
    assert text.characters == "Read the whole guide before you start.\u2028Then go. 😀 Now"
    segments = {
        each["characters"]: each for each in text.get_styled_text_segments(["fontName", "hyperlink", "textDecoration"])
    }
    assert [segments[each]["fontName"]["style"] for each in ("the ", "whole")] == ["Bold", "Bold Italic"]
    assert segments["guide"]["hyperlink"] == {"type": "URL", "value": "https://example.com/a"}
    assert segments["Now"]["textDecoration"] == "UNDERLINE"
    assert (text.width, text.height) == (200, 72)


def test_case_truncation_and_preformatted_text(imported):
    page = imported("""<p style="text-transform: uppercase; letter-spacing: 2px; text-align: center">Quiet</p>
        <p style="width: 80px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">Far too long to fit</p>
        <pre style="font: inherit">a\n  b\n</pre>""")
    quiet, cut, code = page.texts
    assert (quiet.characters, quiet.text_case, quiet.text_align_horizontal) == ("Quiet", "UPPER", "CENTER")
    assert (cut.characters, cut.text_truncation, cut.width, cut.height) == ("Far too long to fit", "ENDING", 80, 24)
    assert code.characters == "a\n  b"


def test_highlights_and_pictures_leave_a_paragraph_whole(imported):
    page = imported("""<p style="width: 220px"><code style="font: inherit; padding: 0 10px;
        background: lime">make</code>
        builds it <span style="display: inline-block; width: 30px; height: 9px;
        background: red"></span> and goes on</p>""")
    (text,) = page.texts
    assert text.characters == "make builds it \xa0 and goes on"
    assert_pixel(page.frame, 4, 12, "lime")


def test_lists_and_pseudo_elements(imported):
    page = imported("""<style>h1::before { content: "No. " counter(x) } h1::after { content: ""; display: block;
        height: 4px; background: red }</style><h1>!</h1><ul><li>Dot</li></ul><ol start="3"><li>Third</li></ol>""")
    assert [each.characters for each in page.texts] == ["No. 0!", "Dot", "Third", "3."]
    assert page["Dot"].get_range_list_options(0, 3) == {"type": "UNORDERED"}
    assert page.box("After") == (0, 24, 600, 4)


def test_what_is_hidden_is_left_out(imported):
    hidden = [
        "display: none",
        "visibility: hidden",
        "opacity: 0",
        "position: absolute; clip: rect(0, 0, 0, 0)",
        "position: absolute; left: -9999px",
    ]
    page = imported("".join(f'<p style="{style}">Hidden</p>' for style in hidden) + "<p>Shown</p>")
    assert [each.characters for each in page.texts] == ["Shown"]
    assert page.box("Shown") == (0, 48, 600, 24)


def test_borders_radii_shadows_and_clipping(imported):
    page = imported("""<div id="card" style="margin: 20px; height: 60px; border: 2px solid blue;
        border-left: 8px solid red;
        border-radius: 4px 8px; box-shadow: 0 2px 6px 1px #0008; overflow: hidden; opacity: .5"></div>
        <div id="ring" style="height: 20px; box-shadow: inset 0 0 0 3px oklch(1 0 0)"></div>""")
    card, ring = page["Card"], page["Ring"]
    assert (card.top_left_radius, card.top_right_radius, card.clips_content, card.opacity) == (4, 8, True, 0.5)
    assert (card.stroke_top_weight, card.stroke_left_weight, page["Border"].stroke_left_weight) == (2, 0, 8)
    assert [(each["offset"]["y"], each["radius"], each["spread"]) for each in card.effects] == [(2, 6, 1)]
    assert (ring.stroke_weight, ring.stroke_align, ring.effects) == (3, "INSIDE", [])


def test_gradients(imported):
    page = imported("""<div id="bar" style="height: 20px; background: linear-gradient(to right in oklab,
        red 50%, blue 50%)"></div>
        <p style="background: radial-gradient(red, blue); background-clip: text; color: transparent">Ink</p>""")
    assert_pixel(page["Bar"], 290, 10, "red")
    assert_pixel(page["Bar"], 310, 10, "blue")
    assert [each["type"] for each in page["Ink"].fills] == ["GRADIENT_RADIAL"]


def test_images_follow_object_fit(imported, workspace, png):
    (workspace.root / "flag.png").write_bytes(png)
    styles = {
        "Cover": "object-fit: cover",
        "Contain": "object-fit: contain",
        "Right": "object-fit: cover; object-position: right",
        "Fill": "",
    }
    images = "".join(
        f'<img alt="{name}" src="flag.png" width=40 height=40 style="{style}">' for name, style in styles.items()
    )
    page = imported(images + '<img alt="Wide" src="flag.png" style="display: block; width: 100%">')
    assert [page[name].fills[0]["scaleMode"] for name in styles] == ["FILL", "FIT", "CROP", "CROP"]
    assert_pixel(page["Right"], 5, 20, "blue")
    assert_pixel(page["Fill"], 5, 2, "red")
    page.resize(400)
    assert (page["Wide"].width, page["Wide"].height) == (400, 200)


def test_an_svg_file_is_cropped_like_any_image(imported, workspace):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="red"/></svg>'
    (workspace.root / "red.svg").write_text(svg)
    page = imported('<img src="red.svg" width="100" height="40" style="object-fit: cover">')
    assert_pixel(page.frame, 50, 35, "red")
    assert_pixel(page.frame, 50, 55, "white")


def test_superscripts_and_gradient_words(imported):
    page = imported("""<p>Area in m<sup>2</sup></p><p>Plain words <b style="background: linear-gradient(90deg, red 50%,
        blue 50%); background-clip: text; color: transparent">██</b></p>""")
    assert page["Area in m2"].get_range_open_type_features(9, 10) == {"SUPS": True}
    (first, _, offset), _ = page.texts[1].get_range_fills(12, 14)[0]["gradientTransform"]
    assert 90 < -offset / first * page.texts[1].width < 95  # Where the words start.


def test_a_paragraph_is_cut_below_a_float_and_between_columns(imported):
    words = "one two three four five six seven eight nine ten"
    page = imported(f"""<div style="width: 200px"><div style="float: left; width: 100px; height: 30px"></div>
        <p>{words}</p></div><p style="width: 300px; columns: 2; column-gap: 20px">{words} and more</p>""")
    assert " ".join(each.characters for each in page.texts) == f"{words} {words} and more"
    places = [each.bounds[:2] for each in page.texts]
    assert places == [(100, 0), (0, 48), (0, 96), (160, 96)]


def test_oklab_gradients_ellipses_and_outlined_text(imported):
    page = imported("""<div id="oval" style="height: 40px; border-radius: 50%;
        background: linear-gradient(90deg in oklab, blue, yellow)"></div>
        <p style="-webkit-text-stroke: 2px red">Ink</p>""")
    assert (page["Oval"].type, page["Ink"].stroke_weight) == ("ELLIPSE", 2)
    assert_pixel(page["Oval"], 300, 20, "#6cabc7")


def test_line_breaks_in_quirks_mode(imported, workspace):
    (workspace.root / "old.html").write_text(
        "<html><p style='line-height: 20px'><a>one</a><br><a>two</a><br><a>three</a><br>"
    )
    (text,) = imported("old.html").texts
    assert (text.line_height, text.height) == ({"unit": "PIXELS", "value": 20}, 60)


def test_inline_svg_takes_the_pages_styles_and_symbols(imported):
    page = imported("""<style>.dot { fill: currentColor }</style>
        <svg style="display: none"><symbol id="s" viewBox="0 0 2 2"><rect x="1" width="1" height="2"
        fill="blue"/></symbol></svg>
        <svg aria-label="Mark" viewBox="0 0 10 10" style="width: 40px; color: red"><use href="#s"/><rect class="dot"
        width="5" height="10"/></svg>""")
    assert_pixel(page["Mark"], 10, 20, "red")
    assert_pixel(page["Mark"], 30, 20, "blue")


def font_with_a_square(family, character):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 1000), (1000, 1000), (1000, 0)):
        pen.lineTo(point)
    pen.closePath()
    builder, output = FontBuilder(1000), BytesIO()
    builder.setupGlyphOrder([".notdef", "square"])
    builder.setupCharacterMap({ord(each): "square" for each in character})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "square"], (1000, 0)))
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=1000, usWinAscent=1000, usWinDescent=0)
    builder.setupPost()
    builder.font.flavor = "woff2"
    builder.save(output)
    return output.getvalue()


def test_icon_fonts_become_vectors_and_other_web_fonts_are_kept(imported, workspace):
    (workspace.root / "icons.woff2").write_bytes(font_with_a_square("Page Icons", "\uf101"))
    (workspace.root / "text.woff2").write_bytes(font_with_a_square("Page Squares", "xa"))
    page = imported("""<style>@font-face { font-family: i; src: url(icons.woff2) } @font-face { font-family: t;
        src: url(text.woff2) }
        .fa-home::before { content: "\\f101"; font: 20px/1 i; color: red }</style>
        <div><i class="fa fa-home"></i> Home</div><span style="font-family: t">xax</span>""")
    assert [each.characters for each in page.texts] == ["Home", "xax"]
    assert_pixel(page.all("Home")[0], 10, 10, "red")
    assert (page["xax"].font_name["family"], page["xax"].has_missing_font) == ("Page Squares", False)
    assert page.result.warnings == ()


def test_form_controls(imported):
    page = imported("""<style>::placeholder { color: red }</style><input placeholder="Name"><input type="password"
        value="abc">
        <select><option>One<option selected>Two</select><textarea>Long</textarea><input type="submit">
        <input type="checkbox" checked><input type="range">""")
    assert [each.characters for each in page.texts] == ["Name", "•••", "Two", "Long", "Submit"]
    assert page["Name"].fills[0]["color"] == {"r": 1, "g": 0, "b": 0}
    assert [each.name for each in page["Checkbox"].children] == ["Box", "Tick"]


def test_a_canvas_becomes_an_image_with_a_warning(imported):
    page = imported("""<p>Above</p><canvas id="chart" width="50" height="20"></canvas>
        <script>const pen = chart.getContext("2d"); pen.fillStyle = "lime"; pen.fillRect(0, 0, 25, 20)</script>""")
    assert page["Chart"].fills[0]["type"] == "IMAGE"
    assert_pixel(page["Chart"], 10, 10, "lime")
    assert "<canvas> (1)" in page.result.warnings[0]


@pytest.mark.parametrize(
    ("head", "encoding"),
    [("", "utf-8"), ("", "utf-8-sig"), ("", "utf-16"), ('<meta charset="windows-1252">', "cp1252")],
)
def test_encodings(imported, workspace, head, encoding):
    (workspace.root / "page.html").write_bytes(f"<!doctype html>{head}<p>Café €</p>".encode(encoding))
    assert [each.characters for each in imported("page.html").texts] == ["Café €"]


def test_sans_serif_is_a_font_on_a_machine_without_arial(imported):
    lines = (
        f'<p style="width: max-content; font-family: sans-serif, {each}">i i 2013</p>'
        for each in ("serif", "monospace")
    )
    first, second = imported("".join(lines)).texts
    assert (first.font_name, first.width) == (second.font_name, second.width)
