"""Files as editors save them, and files that must be refused."""

import gzip

import pytest

from opencore import Limits, Registry, Settings, Workspace
from opencore.testing import assert_pixel, check_refusal, check_tool
from tests.plugins.builtin.svg.drawings import document

PLAIN = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
<g id="Café"><rect width="40" height="20" fill="red"/>
<text y="35">Crème</text></g>
</svg>"""

ILLUSTRATOR = """<?xml version="1.0" encoding="utf-8"?>
<!-- Generator: Adobe Illustrator -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg">
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY st0 "fill:#FF0000;">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 40 40" xml:space="preserve">
<style type="text/css">.st1{font-family:'Inter-Regular';}</style>
<switch>
  <foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
  <g i:extraneous="self"><g id="Caf_xE9_"><rect style="&st0;" width="40" height="20"/>
  <text transform="matrix(1 0 0 1 0 35)" class="st1">Cr&egrave;me</text></g></g>
</switch>
<i:pgf>AAAA</i:pgf>
</svg>"""

INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg:svg xmlns:svg="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" width="40" height="40" viewBox="0 0 10 10">
<sodipodi:namedview inkscape:zoom="2"/><svg:metadata><about/></svg:metadata>
<svg:defs><inkscape:perspective/></svg:defs>
<svg:g id="layer1" inkscape:label="Café" inkscape:groupmode="layer" transform="translate(0,-287)">
<svg:rect y="287" width="10" height="5" style="fill:#ff0000 icc-color(sRGB, 1, 0, 0);stroke:none;marker:none"/>
<svg:text xml:space="preserve" style="font-size:4px;font-family:sans-serif;-inkscape-font-specification:'Sans'"
><svg:tspan sodipodi:role="line" x="0" y="295.75">Crème</svg:tspan></svg:text></svg:g>
</svg:svg>"""


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{PLAIN}'


FILES = {
    "plain": PLAIN.encode(),
    "bom": declared("UTF-8").encode("utf-8-sig"),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "blank-first-line": b"\n " + declared("UTF-8").encode(),
    "no-namespace": PLAIN.replace('xmlns="http://www.w3.org/2000/svg"', "").encode(),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + declared("UTF-16")).encode("utf-16-be"),
    "latin-1": declared("ISO-8859-1").encode("latin-1"),
    "windows-1252": declared("windows-1252").encode("cp1252"),
    "compressed": gzip.compress(PLAIN.encode()),
    "illustrator": ILLUSTRATOR.encode(),
    "inkscape": INKSCAPE.encode(),
}


def assert_cafe(session, result):
    assert not result.warnings
    with session.read() as figma:
        frame = figma.node(result.value["id"])
        (group,) = frame.children
        text = group.children[1]
        assert (group.name, text.characters, text.font_size, text.font_name["family"]) == ("Café", "Crème", 16, "Inter")
        assert_pixel(frame, 39, 10, "red")


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_layers(session, workspace, name):
    path = "Menu.svgz" if name == "compressed" else "Menu.svg"
    (workspace.root / path).write_bytes(FILES[name])
    result = check_tool(session, "import_svg", {"svg": path})
    assert result.value["name"] == "Menu"
    assert_cafe(session, result)


@pytest.mark.parametrize("markup", ["\ufeff" + PLAIN, declared("UTF-16"), declared("ISO-8859-1")])
def test_markup_is_text_whatever_it_declares(session, markup):
    assert_cafe(session, session.call("import_svg", {"svg": markup}))


def doubling(element, count=30):
    return "".join(element.format(id=f"a{level + 1}", to=f"#a{level}") for level in range(count))


DOTTED = '<path d="M0 0' + "h1" * 300 + '" marker-mid="url(#{})"/>'
REFUSED = {
    "not XML": ("hello", "not well-formed XML.*line 1"),
    "cut off": ("\n<svg>\n<g>", "not well-formed XML.*line 3"),
    "no svg": ('<path d="M0 0"/>', "Wrap the markup in <svg>"),
    "entities of entities": ('<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg>&b;</svg>', 'entity "b"'),
    "long entity": (f'<!DOCTYPE svg [<!ENTITY a "{"x" * 10_000}">]><svg>{"&a;" * 10_000}</svg>', 'entity "a"'),
    "external entity": ('<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]><svg><text>&a;</text></svg>', "never read"),
    "deep": (document("<g>" * 5000 + "</g>" * 5000), "levels deep"),
    "deep uses": (document(doubling('<use id="{id}" href="{to}"/>', 150)), "levels deep"),
    "doubling uses": (document(doubling('<g id="{id}"><use href="{to}"/><use href="{to}"/></g>')), "repeat more than"),
    "doubling masks": (
        document(doubling('<mask id="{id}"><g mask="url({to})"/><g mask="url({to})"/></mask>')),
        "repeat more than",
    ),
    "markers of markers": (
        document(
            f'<marker id="a"><circle r="1"/></marker><marker id="b">{DOTTED.format("a")}</marker>{DOTTED.format("b")}'
        ),
        "repeat more than",
    ),
    "endless": (document('<g transform="' + "scale(1e9)" * 40 + '"><circle r="1"/></g>'), "geometry"),
    "missing file": ("gone.svg", "Cannot read"),
    "outside the root": ("../other.svg", "outside the root"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(session, name):
    svg, message = REFUSED[name]
    check_refusal(session, "import_svg", {"svg": svg}, message)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (PLAIN.encode("latin-1"), "line 2.*UTF-8"),
        (declared("Klingon").encode(), "Save it as UTF-8"),
        (gzip.compress(PLAIN.encode())[:-12], "damaged"),
        (gzip.compress(bytes(1 << 20)) * 65, "inflates to more than"),
    ],
    ids=["undeclared encoding", "unknown encoding", "cut off", "inflating"],
)
def test_unreadable_files(session, workspace, data, message):
    (workspace.root / "bad.svg").write_bytes(data)
    check_refusal(session, "import_svg", {"svg": "bad.svg"}, message)


@pytest.mark.parametrize("svg", ["big.svg", "big.svgz", document("<g/>" * 300)], ids=["file", "compressed", "markup"])
def test_the_size_limit_holds_however_the_svg_arrives(tmp_path, svg):
    data = document("<g/>" * 300).encode()
    (tmp_path / "big.svg").write_bytes(data)
    (tmp_path / "big.svgz").write_bytes(gzip.compress(data))
    with Workspace(tmp_path, registry=Registry(Settings(limits=Limits(source_bytes=1000)))) as workspace:
        check_refusal(workspace.new(), "import_svg", {"svg": svg}, "1,000.*limits.source_bytes")
