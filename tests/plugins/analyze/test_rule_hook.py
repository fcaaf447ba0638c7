from types import SimpleNamespace

import pytest

from opencore import InvalidValueError, Registry, Settings, Workspace, hookimpl
from opencore_analyze.hooks import Finding, LintRule

SCREENS = '<><Frame name="A"><Rectangle name="Box" /></Frame><Frame name="B" /></>'


def session_with(*rules, **settings):
    plugin = SimpleNamespace(opencore_lint_rules=hookimpl(lambda: list(rules)), __name__="mine")
    session = Workspace(registry=Registry(Settings(plugin={"lint": settings}), {"mine": plugin})).new()
    return session, session.call("render", {"jsx": SCREENS}).value


def found(session, **arguments):
    return [
        (each["name"], each["rule"], each["severity"]) for each in session.call("lint", arguments).value["findings"]
    ]


def itself(node, run):
    yield Finding(node.id, "Wrong.", "Mend it.")


def children(page, run):
    return [Finding(each.id, "Wrong.", "Mend it.", "info") for each in page.children]


def test_a_node_rule_gets_the_layers_of_its_types():
    session, _ = session_with(LintRule("boxes", "", itself, types=["RECTANGLE"]))
    assert found(session) == [("Box", "boxes", "warning")]
    assert session.call("describe", {"depth": 2}).value["nodes"][0]["children"][0]["children"][0]["issues"]


def test_a_page_rule_keeps_to_the_node_that_is_checked_and_can_be_waived():
    session, made = session_with(LintRule("screens", "", children, scope="page"))
    assert found(session) == [("A", "screens", "info"), ("B", "screens", "info")]
    assert found(session, id=made["id"]) == [("A", "screens", "info")]
    with session.transaction() as figma:
        figma.node(made["id"]).set_shared_plugin_data("opencore", "lint-ignore", "screens")
    assert found(session) == [("B", "screens", "info")]


def test_a_quick_rule_reports_with_each_edit():
    _, made = session_with(LintRule("boxes", "", itself, types=["RECTANGLE"], severity="error", quick=True))
    assert [each["rule"] for each in made["findings"]] == ["boxes"]


def test_a_rule_that_crashes_or_writes_is_one_error_and_the_others_go_on():
    writer = LintRule("writer", "", lambda node, run: node.remove(), quick=True)
    session, _ = session_with(writer, LintRule("boxes", "", itself, types=["RECTANGLE"]))
    assert found(session) == [("A", "writer", "error"), ("Box", "boxes", "warning")]


def test_settings_choose_rules_and_severities():
    rules = LintRule("boxes", "", itself, types=["RECTANGLE"]), LintRule("screens", "", children, scope="page")
    session, _ = session_with(*rules, ignore=["screens"], severity={"boxes": "error"})
    assert found(session) == [("Box", "boxes", "error")]
    assert len(found(session, rules=["screens"])) == 2
    with pytest.raises(InvalidValueError, match='no rule "screen"'):
        found(session_with(*rules, ignore=["screen"])[0])
