import re
from pathlib import Path

import pytest

from opencore import Registry, Settings
from opencore_builtin import skill

SOURCE = Path(skill.__file__).with_name("ui-designer.md").read_text(encoding="utf-8")


@pytest.fixture
def text(registry):
    return registry.service("skill").text


def examples(text, language):
    found = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


def test_it_is_short_enough_for_a_system_prompt(registry, text):
    assert registry.service("skill").name == "ui-designer"
    assert len(text.encode()) < 12_000


def test_its_jsx_renders_without_a_warning_or_a_finding(session, text):
    for jsx in examples(text, "jsx"):
        result = session.call("render", {"jsx": jsx})
        assert result.change.created
        assert not result.warnings
        assert "findings" not in result.value


@pytest.mark.parametrize(("tool", "more"), [("eval", {}), ("use_figma", {"description": "Example"})])
def test_its_scripts_run(session, text, tool, more):
    if tool == "use_figma":
        pytest.importorskip("opencore_figma_tools")
    for code in examples(text, "js"):
        result = session.call(tool, {"code": code} | more)
        assert result.change.created
        assert not result.warnings


def tools_in(text):
    return set(re.findall(r"`(render|eval|[a-z]+(?:_[a-z]+)+)`", text))


def test_the_tools_that_it_names_exist(registry, text):
    assert {"render", "set_text"} <= tools_in(text) <= registry.tools.keys()


@pytest.mark.parametrize("plugins", [("skill",), ("skill", "read", "modify"), ("skill", "script")])
def test_a_slim_install_is_taught_only_its_tools(plugins):
    registry = Registry(Settings(plugins=plugins))
    text = registry.service("skill").text
    assert tools_in(text) <= registry.tools.keys()
    assert ("```jsx" in text, "`set_fill`" in text) == ("script" in plugins, "modify" in plugins)
    assert "## Craft" in text
    assert "## Prototypes" not in text


def test_a_full_install_is_taught_everything(text):
    for plugin in ("codegen", "figma_tools", "fonts", "html", "icons", "prototype", "tokens", "variables"):
        pytest.importorskip(f"opencore_{plugin}")
    assert text == SOURCE


def test_only_what_needs_a_missing_tool_is_left_out():
    assert skill.for_tools(SOURCE, tools_in(SOURCE)) == SOURCE
    text = skill.for_tools(SOURCE, tools_in(SOURCE) - {"search_fonts"})
    assert [line[:9] for line in SOURCE.splitlines() if line not in text] == ["- Fonts: ", "  other s"]


def test_its_links_work(session, text):
    pytest.importorskip("opencore_prototype")
    links = [each for each in re.findall(r"`(on[A-Z][^`]+)`", text) if "State=" not in each]
    screens = "".join(f'<Frame name="{name}" />' for name in ("Checkout", "Help", "Cart", "Home"))
    result = session.call("render", {"jsx": "".join(f"<Frame {link} />" for link in links) + screens})
    assert not result.warnings
    with session.read() as figma:
        assert sum(len(each.reactions) for each in figma.current_page.children) == len(links) > 3
