"""Hooks are called as pluggy calls them, and a plugin's fault stays its own."""

import zipfile
from typing import NamedTuple

import pytest

from opencore import FigmaAPI, RefusedError, Registry, Settings, Workspace, define_tool, hookimpl, hookspec
from tests.opencore.plugins import draw, plugin


class Palette(NamedTuple):
    name: str


class Specs:
    @hookspec
    def opencore_palettes(self):
        """Give palettes."""


@pytest.mark.parametrize("order", [1, -1])
def test_a_plugins_own_hook_works_in_any_load_order(order):
    plugins = {
        "owner": plugin(addhooks=lambda pluginmanager: pluginmanager.add_hookspecs(Specs)),
        "giver": plugin(palettes=lambda: [Palette("dusk")]),
        "crashing": plugin(palettes=lambda: 1 / 0),
    }
    registry = Registry(Settings(plugins=()), dict(list(plugins.items())[::order]))
    assert list(registry.collect("opencore_palettes", Palette)) == ["dusk"]
    assert [each.split(":")[0] for each in registry.problems()] == ["Plugin crashing"]


def test_observers_run_in_pluggys_order_past_a_crash(tmp_path):
    heard = []

    def wrapper(commit):
        heard.append("before")
        results = yield
        heard.append("after")
        return results

    def observer(name, **options):
        return plugin(committed=hookimpl(**options)(lambda commit: heard.append(name)))

    plugins = {
        "first": observer("first", tryfirst=True),
        "plain": observer("plain"),
        "crashing": plugin(committed=lambda commit: 1 / 0),
        "last": observer("last", trylast=True),
        "wrapper": plugin(committed=hookimpl(wrapper=True)(wrapper)),
    }
    with Workspace(tmp_path, registry=Registry(Settings(), plugins)) as workspace:
        (warning,) = workspace.new().call("create_page", {"name": "Two"}).warnings
    assert (heard, "plugin crashing" in warning) == (["before", "first", "plain", "last", "after"], True)


POLICY = """
from opencore import Refusal, hookimpl
@hookimpl
def opencore_authorize(request):
    return Refusal("Closed.")
"""


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("source", "message"),
    [
        (POLICY, "Closed"),
        (f"import absent_library\n{POLICY}", "may hold a policy"),
        (POLICY.replace("authorize", "authorise"), "may hold a policy"),
        (POLICY.replace("(request)", "(requets)"), "may hold a policy"),
    ],
    ids=["sound", "import", "spelling", "parameter"],
)
def test_a_policy_closes_the_door_wherever_it_lies_and_however_it_fails(tmp_path, monkeypatch, source, message, zipped):
    module = f"policy_{abs(hash(tmp_path))}"
    files = {
        f"{module}.py": source,
        "policy-1.dist-info/METADATA": "Name: policy\nVersion: 1\n",
        "policy-1.dist-info/entry_points.txt": f"[opencore]\npolicy = {module}\n",
    }
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        archive.extractall(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / ("site.zip" if zipped else "site"))
    with Workspace(tmp_path, registry=Registry(Settings())) as workspace, pytest.raises(RefusedError, match=message):
        draw(workspace.new(), "Card")


def test_each_plugin_has_its_own_node_data(tmp_path):
    def stamp(figma: FigmaAPI, text: str) -> str:
        """Stores a text, and gives the one before."""
        before = figma.current_page.get_plugin_data("stamp")
        figma.current_page.set_plugin_data("stamp", text)
        return before

    tools = {name: define_tool(category="test", name=name, mutates=True)(stamp) for name in ("red", "blue")}
    plugins = {name: plugin(tools=lambda *, tool=tool: [tool]) for name, tool in tools.items()}
    with Workspace(tmp_path, registry=Registry(Settings(), plugins)) as workspace:
        session = workspace.new()
        assert [session.call(name, {"text": name}).value for name in ("red", "blue", "red")] == ["", "", "red"]
        assert session.call("eval", {"code": "return figma.currentPage.getPluginDataKeys()"}).value == []
