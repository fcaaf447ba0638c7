import json
import re
from html.parser import HTMLParser

import pytest
from PIL import ExifTags, Image

from opencore import Workspace
from opencore.replies import reply_parts
from opencore.testing import check_refusal, check_tool

CARD = '<Frame name="Price card" flex="col" p={8}><Text name="Line">a</Text><Text name="Line">b</Text><Star /></Frame>'


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open, self.links = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.open += [tag] * (tag not in ("meta", "img", "br", "link"))
        self.links += [value for name, value in attributes if name == "href"]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def test_classes_are_named_after_layers_and_shared(session, render):
    html = check_tool(session, "export_html", {"id": render(CARD)}).value["html"]
    assert html.startswith("<!doctype html>")
    assert re.findall(r'class="(.*?)"', html) == ["price-card", "line", "line", "star"]
    assert html.count(".line {") == 1


def test_a_saved_page_finds_its_images_and_fonts_beside_it(session, render, tmp_path):
    value = session.call("export_html", {"id": render(CARD), "path": "site/index.html"}).value
    assert (value["path"], "html" in value) == ("site/index.html", False)
    urls = re.findall(r'(?:src="|url\(")(.*?)"', (tmp_path / "site/index.html").read_text())
    assert sorted(url.rpartition(".")[2] for url in urls) == ["svg", "ttf"]
    assert all((tmp_path / "site" / url).is_file() for url in urls)
    assert "Open Font License" in next((tmp_path / "site/design-assets").glob("*.txt")).read_text()


@pytest.mark.parametrize(
    ("tool", "path"), [("export_html", "a.html"), ("get_jsx", "a.jsx"), ("design_to_tokens", "a.css")]
)
def test_a_file_is_replaced_only_on_request(session, render, registry, tmp_path, tool, path):
    arguments = {"path": path} | ({} if tool == "design_to_tokens" else {"id": render(CARD)})
    session.call(tool, arguments, dry_run=True)
    with Workspace(tmp_path, registry=registry, read_only=True) as read_only:
        check_refusal(read_only.adopt(session.snapshot()), tool, arguments, "read-only")
    check_refusal(session, tool, arguments | {"path": f"../{path}"}, "outside the root")
    check_refusal(session, tool, arguments | {"path": "app.design"}, "must end in")
    assert not list(tmp_path.iterdir())
    (tmp_path / path).write_text("mine")
    check_refusal(session, tool, arguments, "already exists")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]
    size = session.call(tool, arguments | {"overwrite": True}).value["byteLength"]
    assert (tmp_path / path).stat().st_size == size


def test_only_web_and_mail_links_become_links(session, render):
    addresses = ["https://example.com/?a=1&b=2", "javascript:void(0)", "mailto:a@example.com"]
    spans = "".join(f'<span hyperlink={{{{type: "URL", value: "{each}"}}}}>x</span>' for each in addresses)
    assert (
        Tags(session.call("export_html", {"id": render(f"<Text>{spans}</Text>")}).value["html"]).links == addresses[::2]
    )


def test_a_capped_page_is_still_a_page(session, render):
    id = render('<Frame flex="col">{Array.from({length: 200}, (_, n) => <Text size={n + 1}>"{n}"</Text>)}</Frame>')
    (reply,) = reply_parts(session.call("export_html", {"id": id}), 5000)
    value = json.loads(reply)
    assert value["truncated"] is True
    assert "layers left out: give export_html a path" in value["html"]
    assert Tags(value["html"]).open == []


def test_a_photos_position_stays_behind(session, render, tmp_path):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    Image.new("RGB", (8, 8)).save(tmp_path / "photo.jpg", exif=exif)
    session.call("export_html", {"id": render('<Image src="photo.jpg" />')})
    (asset,) = (tmp_path / "design-assets").iterdir()
    assert asset.suffix == ".jpg"
    assert not Image.open(asset).getexif().get_ifd(ExifTags.IFD.GPSInfo)


def test_each_paragraph_keeps_its_direction_and_a_list_its_side(session, render):
    id = render('<Text w={180}>{"مرحبا\\nHello there!"}</Text>')
    assert re.findall(r'dir="(\w+)"', session.call("export_html", {"id": id}).value["html"]) == ["rtl", "ltr"]
    with session.transaction() as figma:
        figma.node(id).set_range_list_options(0, 5, {"type": "ORDERED"})
    assert "padding-inline-start: 1.5em" in session.call("export_html", {"id": id}).value["html"]


def test_bound_type_follows_the_mode(themed, render):
    id = render("<Text>a</Text>")
    with themed.transaction() as figma:
        variables = figma.variables
        theme = variables.collection("Theme")
        face = variables.create_variable("Face", theme, "STRING")
        for mode, style in zip(theme.modes, ("Regular", "Bold"), strict=True):
            face.set_value_for_mode(mode["modeId"], style)
        figma.node(id).set_bound_variable("fontSize", variables.variable("Gap"))
        figma.node(id).set_bound_variable("fontStyle", face)
    html = themed.call("export_html", {"id": id}).value["html"]
    assert "line-height: 1.21;" in html
    assert "font-weight: var(--face-weight, 400);" in html
    assert "--face-weight: 700;" in themed.call("design_to_tokens").value["output"]


@pytest.mark.parametrize(
    ("jsx", "expected", "warning"),
    [
        (
            '<Frame flex="row" justify="around" w={99}><Rect w={9} /><Rect w={9} /></Frame>',
            "justify-content: space-around",
            "",
        ),
        (
            '<Frame flex="row" justify="evenly" w={99}><Rect w={9} /><Rect w={9} /></Frame>',
            "justify-content: space-evenly",
            "",
        ),
        ('<Frame flex="col" wrap h={99}><Rect /></Frame>', "flex-direction: column; flex-wrap: wrap", ""),
        ('<Text w={99} textWrapStyle="BALANCE">a</Text>', "text-wrap: balance", ""),
        ("<Text w={99} hangingPunctuation>a</Text>", "hanging-punctuation", "punctuation hangs only"),
        ('<Rect effects={[{type: "NOISE"}]} />', "design-assets/noise-", "noise is a tile"),
        ('<Rect effects={[{type: "GLASS"}]} />', "backdrop-filter: blur(2px)", "does not refract"),
        ('<Rect effects={[{type: "TEXTURE"}]} />', "background-color", "a texture is left out"),
    ],
)
def test_newer_features_of_figma(session, render, jsx, expected, warning):
    result = session.call("export_html", {"id": render(jsx)})
    assert expected in " ".join(result.value["html"].split())
    assert [warning in each for each in result.warnings] == [True] * bool(warning)


def test_a_pattern_is_a_picture_and_a_hanging_list_has_no_indent(session, render, tmp_path):
    dot = render('<Ellipse w={8} h={8} bg="#f00" />')
    id = render(
        f'<Frame flex fills={{[{{type: "PATTERN", sourceNodeId: "{dot}"}}]}}><Text hangingList>a</Text></Frame>'
    )
    with session.transaction() as figma:
        figma.node(id).children[0].set_range_list_options(0, 1, {"type": "UNORDERED"})
    html = session.call("export_html", {"id": id}).value["html"]
    (url,) = re.findall(r'background-image: url\("(.*?)"', html)
    assert re.search("#ff0000|#f00|red", (tmp_path / url).read_text(), re.IGNORECASE)
    assert "list-style-type: disc" in html
    assert "padding-inline-start" not in html


def test_code_loads_the_fonts_that_it_uses(session, render, tmp_path):
    pytest.importorskip("opencore_fonts")
    id = render('<Frame flex><Text font="Playfair Display">a</Text><Text font="No Such Face">a</Text></Frame>')
    result = session.call("export_html", {"id": id})
    link = '<link rel="stylesheet" href="https://fonts.googleapis.com/css2?family=Playfair+Display'
    assert link in result.value["html"]
    assert 'The code does not load "No Such Face"' in "".join(result.warnings)
    assert link in session.call("get_design_context", {"nodeId": id}).value.replace('{"https', '"https')
    session.call("export_code", {"ids": [id], "path": "src", "target": "vue"})
    assert '@import url("https://fonts.googleapis.com/css2?family=Playfair' in (tmp_path / "src/Frame.css").read_text()
