"""What a PDF's reader can copy and click."""

import ctypes
import shutil
from xml.etree.ElementTree import fromstring

import pytest

from opencore import Registry, Settings, Workspace
from opencore.testing.pictures import assert_same_picture, picture
from tests.plugins.builtin.skia.drawing import add, gradient, shadow, stage, text

pdfium = pytest.importorskip("pypdfium2")


def copied(node):
    return pdfium.PdfDocument(node.figma.export([node], "PDF").data)[0].get_textpage().get_text_range()


def links(pdf, index=0):
    """Each as its area from the page's top left corner, and its address or the index of its page."""
    raw, page, found = pdfium.raw, pdf[index], []
    position, link, area = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        raw.FPDFLink_GetAnnotRect(link, area)
        if destination := raw.FPDFLink_GetDest(pdf, link):
            target = raw.FPDFDest_GetDestPageIndex(pdf, destination)
        else:
            buffer = ctypes.create_string_buffer(999)
            raw.FPDFAction_GetURIPath(pdf, raw.FPDFLink_GetAction(link), buffer, 999)
            target = buffer.value.decode()
        top, bottom = sorted(page.get_height() - y for y in (area.top, area.bottom))
        found.append((tuple(map(round, (area.left, top, area.right, bottom))), target))
    return found


@pytest.mark.parametrize(
    "typed", ["Opens 12:30 (UTC)", "2024-2025 WI-FI +1 (555) 010-0199", "a -> b != 3x9 office", "e\u0301 Ω µ"]
)
@pytest.mark.parametrize(
    "style",
    [
        {},
        {"fills": [gradient("LINEAR")]},
        {"effects": [shadow(2, 2), {"type": "LAYER_BLUR", "radius": 1}]},
        {"effects": [{"type": "NOISE"}]},
        {"effects": [{"type": "LAYER_BLUR", "radius": 2, "blurType": "PROGRESSIVE"}, {"type": "NOISE"}]},
    ],
    ids=["plain", "gradient", "blurred", "noisy", "noisy and progressively blurred"],
)
def test_text_copies_out_as_typed(figma, typed, style):
    assert copied(text(figma.current_page, typed, 16, **style)) == typed


@pytest.mark.parametrize("typed", ["日本 文字", "किताब", "שלום", "سلام", "ok 👩‍👩‍👧"])
def test_other_scripts_copy_out_as_typed(tmp_path, typed):
    with Workspace(tmp_path, registry=Registry(Settings(offline=True))).new().transaction() as figma:
        assert copied(text(figma.current_page, typed, 16)) == typed


def test_a_column_of_short_texts_copies_out_in_lines(figma):
    frame, lines = add(figma.current_page, "FRAME", (0, 0, 390, 200)), ["a b", "Total", "12:30", "x"]
    for index, line in enumerate(lines):
        text(frame, line, 16, x=index % 2 * 300, y=index * 20)
    assert copied(frame).splitlines() == lines


def test_the_hidden_spelling_draws_nothing(figma):
    frame = stage(figma, "white")
    text(frame, "(1:2)->", 30, fills=[gradient("LINEAR", (0, "white"), (1, "white"))])
    drawn = pdfium.PdfDocument(figma.export([frame], "PDF").data)[0].render(scale=2).to_pil()
    assert_same_picture(drawn, picture(frame, scale=2))


def test_imported_text_copies_out(shared, workspace):
    pytest.importorskip("opencore_fig")
    shutil.copyfile(shared / "fig/strava-email.fig", workspace.root / "a.fig")
    with workspace.open("a.fig").read() as figma:
        texts = [node for node in figma.current_page.find_all() if node.type == "TEXT" and node.characters.isascii()]
        assert texts and [copied(node).split() for node in texts] == [node.characters.split() for node in texts]


def test_text_links_are_clickable_in_pdf_and_svg(figma):
    frame = add(figma.current_page, "FRAME", (500, 500, 200, 100))
    label = text(frame, "Open the site now", 20, x=10, y=30)
    label.set_range_hyperlink(9, 13, {"type": "URL", "value": "example.com/é?a=1&b"})
    label.set_range_hyperlink(14, 17, {"type": "URL", "value": "javascript:alert(1)"})
    ((area, address),) = links(pdfium.PdfDocument(figma.export([frame], "PDF").data))
    assert address == "https://example.com/%C3%A9?a=1&b" and area == pytest.approx((102, 30, 136, 54), abs=3)
    svg = frame.export({"format": "SVG_STRING"})
    (anchor,) = fromstring(svg).findall("{*}a")
    assert anchor.get("href") == address and float(anchor[0].get("x")) == pytest.approx(area[0], abs=1)
    assert "javascript" not in svg and "not clickable" in "".join(figma.document.warnings)


def test_prototype_links_lead_to_their_pages(figma):
    def on_click(action):
        return [{"trigger": {"type": "ON_CLICK"}, "actions": [action]}]

    def to(node):
        return on_click({"type": "NODE", "destinationId": node.id, "navigation": "NAVIGATE", "transition": None})

    first, second, absent = (stage(figma, "white", x=200 * index) for index in range(3))
    nested = add(second, "FRAME", (0, 50, 10, 10), "red")
    add(first, "FRAME", (80, 10, 50, 20), reactions=to(second))
    add(first, box=(0, 0, 9, 9), fill="red", reactions=to(absent))
    add(first, box=(0, 0, 9, 9), fill="red", reactions=to(second), visible=False)
    add(first, box=(0, 20, 9, 9), fill="red", reactions=to(nested))
    add(second, box=(0, 0, 9, 9), fill="red", reactions=on_click({"type": "URL", "url": "https://example.com/"}))
    pdf = pdfium.PdfDocument(figma.export([first, second], "PDF").data)
    assert links(pdf) == [((80, 10, 100, 30), 1), ((0, 20, 9, 29), 1)]
    assert links(pdf, 1) == [((0, 0, 9, 9), "https://example.com/")]


@pytest.mark.parametrize("format", ["PNG", "SVG", "PDF"])
def test_annotations_never_show(figma, format):
    frame = stage(figma, "white")
    plain = figma.export([frame], format).data
    frame.annotations = [{"label": "Too pale"}]
    assert figma.export([frame], format).data == plain
