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
