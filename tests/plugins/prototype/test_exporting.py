import pytest
from click.testing import CliRunner

from opencore.testing import check_refusal
from opencore_prototype.command import prototype
from tests.plugins.prototype.screens import id_of, render, screen


def test_exporting_changes_nothing_and_replaces_no_file(flow):
    steps = len(flow.history())
    result = flow.call("export_prototype", {"path": "flow.html"})
    assert result.value["screens"] == ["Splash", "Welcome", "Trails", "Trail", "Filter"]
    assert (len(flow.history()), result.warnings) == (steps, ())
    check_refusal(flow, "export_prototype", {"path": "flow.html"}, "overwrite")
    check_refusal(flow, "export_prototype", {"path": "flow.txt"}, "must end in .html")


def test_the_command_starts_at_the_screen_that_is_named(flow, registry, tmp_path):
    arguments = [str(tmp_path / "app.design"), str(tmp_path / "out.html"), "--flow", "Trails"]
    result = CliRunner().invoke(prototype, arguments, obj=registry, catch_exceptions=False)
    assert "Wrote 3 screens" in result.output
    assert "<title>Trails</title>" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_the_command_keeps_the_projects_settings_for_a_file_elsewhere(flow, registry, tmp_path, monkeypatch):
    (project := tmp_path / "project").mkdir()
    monkeypatch.chdir(project)
    arguments = ["../app.design", "../out.pdf"]
    assert CliRunner().invoke(prototype, arguments, obj=registry).exit_code == 0
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
    assert "--overwrite" in str(CliRunner().invoke(prototype, arguments, obj=registry).exception)
    (project / "opencore.toml").write_text("fonts = 1")
    assert "opencore.toml" in str(CliRunner().invoke(prototype, [*arguments, "--overwrite"], obj=registry).exception)


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///notes.txt", "data:text/html,hello"])
def test_only_web_and_mail_addresses_are_kept(session, tmp_path, url):
    render(session, screen("A"))
    with session.transaction() as figma:
        reaction = {"trigger": {"type": "ON_CLICK"}, "actions": [{"type": "URL", "url": url}]}
        figma.node(id_of(session, "A")).reactions = [reaction]
    (warning,) = session.call("export_prototype", {"path": "a.html", "flow": "A"}).warnings
    assert "only web and mail" in warning
    assert url not in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_smart_animate_says_that_it_dissolves(session):
    render(session, screen("A", props='onClick={{to: "B", transition: "smart-animate"}}'), screen("B"))
    assert session.call("export_prototype", {"path": "a.html"}).warnings == ("Smart animate plays as a dissolve.",)


def test_without_a_path_the_page_is_returned(flow, tmp_path):
    flow.call("export_prototype", {"path": "flow.html"})
    assert flow.draft().call("export_prototype").value["html"].encode() == (tmp_path / "flow.html").read_bytes()


def test_a_pdf_has_a_page_for_each_screen_and_its_links(flow, tmp_path):
    pdfium = pytest.importorskip("pypdfium2")
    flow.call("export_prototype", {"path": "flow.pdf"})
    pdf = pdfium.PdfDocument((tmp_path / "flow.pdf").read_bytes())
    welcome = pdf[1]
    link = pdfium.raw.FPDFLink_GetLinkAtPoint(welcome, 195, 844 - 770)
    assert (len(pdf), pdfium.raw.FPDFDest_GetDestPageIndex(pdf, pdfium.raw.FPDFLink_GetDest(pdf, link))) == (5, 2)


def test_a_link_to_a_section_opens_its_first_screen(session):
    render(session, screen("A"), f'<Section name="Later">{screen("B")}</Section>')
    with session.transaction() as figma:
        action = {"type": "NODE", "navigation": "NAVIGATE", "destinationId": id_of(session, "Later")}
        figma.node(id_of(session, "A")).reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [action]}]
    assert session.call("export_prototype").value["screens"] == ["A", "B"]
