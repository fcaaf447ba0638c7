import importlib.metadata
from types import SimpleNamespace

import pytest

from opencore import InvalidValueError, NotFoundError, OpenCoreError, Registry, Service, Settings, define_tool, hookimpl
from opencore.framework.discovery import entry_points
from opencore.settings import load_settings


def giving(name, value):
    return SimpleNamespace(opencore_services=hookimpl(lambda: [Service(name, lambda registry: value)]))


def test_faulty_plugins_are_reported_and_the_others_work():
    plugins = {
        "first": giving("clock", 1),
        "clashing": giving("clock", 2),
        "crashing": SimpleNamespace(opencore_services=hookimpl(lambda: 1 / 0)),
        "future": SimpleNamespace(OPENCORE_API=99),
        "misspelt": SimpleNamespace(opencore_tool=hookimpl(lambda: [])),
        "wrong": SimpleNamespace(opencore_services=hookimpl(lambda: ["clock"])),
    }
    registry = Registry(Settings(plugins=()), plugins)
    assert registry.service("clock") == 1
    problems = {name: " ".join(plugin.problems) for name, plugin in registry.plugins.items()}
    assert problems["first"] == ""
    assert 'first and clashing both give the service "clock"' in problems["clashing"]
    assert "ZeroDivisionError" in problems["crashing"]
    assert "needs plugin API 99" in problems["future"]
    assert "opencore_tool" in problems["misspelt"]
    assert "is no Service" in problems["wrong"]
    with pytest.raises(NotFoundError, match='Did you mean "clock"'):
        registry.service("clok")


def test_a_tool_with_unusable_parameters_does_not_spoil_the_list():
    def untyped(figma, size):
        """Has no type."""

    def unresolved(figma, size: "Nowhere"):  # noqa: F821
        """Names a type that does not exist."""

    def sound(figma, size: int):
        """Is in order."""

    tools = [define_tool(category="mine", mutates=False)(each) for each in (untyped, unresolved, sound)]
    registry = Registry(Settings(plugins=()), {"mine": SimpleNamespace(opencore_tools=hookimpl(lambda: tools))})
    assert [tool.name for tool in registry.toolset()] == ["sound"]
    first, second = registry.problems()
    assert "size: str" in first
    assert "Nowhere" in second


def test_discovery_agrees_with_the_standard_library(tmp_path, monkeypatch):
    for folder, metadata, points in (
        (
            "first/odd_one-2.0.dist-info",
            "METADATA",
            "[a]\r\nb=c\r\n[opencore]\r\n# x=y\r\nodd = os:path.sep [z]\r\n\r\n[d]\r\ne=f",
        ),
        ("first/old.egg-info", "PKG-INFO", "[opencore]\nold=json\n"),
        ("second/odd.one-1.0.dist-info", "METADATA", "[opencore]\nshadowed=json\n"),
    ):
        (tmp_path / folder).mkdir(parents=True)
        name = "old" if "old" in folder else "odd-one"
        (tmp_path / folder / metadata).write_text(f"Name: {name}\nVersion: 2.0\n\nName: in the description\n")
        (tmp_path / folder / "entry_points.txt").write_bytes(points.encode())
    monkeypatch.syspath_prepend(tmp_path / "second")
    monkeypatch.syspath_prepend(tmp_path / "first")
    theirs = {
        (e.name, e.dist.name, e.dist.version, e.load()) for e in importlib.metadata.entry_points(group="opencore")
    }
    assert {(e.name, e.distribution, e.version, e.load()) for e in entry_points()} == theirs
    assert {"odd", "old", "read"} <= {each[0] for each in theirs}


def test_the_allow_list():
    registry = Registry(Settings(plugins=("read", "raed")))
    assert {name for name, plugin in registry.plugins.items() if not plugin.problems} == {"read"}
    assert 'Did you mean "read"' in registry.problems()[0]


def settings_from(tmp_path, data, **environ):
    (tmp_path / "settings.toml").write_bytes(data)
    return load_settings({"OPENCORE_SETTINGS": str(tmp_path / "settings.toml"), **environ})


def test_settings_as_windows_saves_them_with_overrides(tmp_path):
    data = b"\xef\xbb\xbffont_dirs = ['fonts']\r\n[limits]\r\nnodes = 5\r\ntree_depth = 9\r\n"
    settings = settings_from(
        tmp_path, data, OPENCORE_LIMITS_NODES="7", OPENCORE_PLUGINS="a, b", OPENCORE_AI_ENABLED="off"
    )
    assert (settings.limits.nodes, settings.limits.tree_depth) == (7, 9)
    assert (settings.plugins, settings.font_dirs, settings.ai.enabled) == (("a", "b"), (tmp_path / "fonts",), False)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"[limits]\nnode = 1", 'Did you mean "nodes"'),
        (b"[limits]\nnodes = -1", "positive"),
        (b"a = ", "not valid TOML"),
    ],
)
def test_bad_settings(tmp_path, data, message):
    with pytest.raises(InvalidValueError, match=message):
        settings_from(tmp_path, data)


def test_one_of_our_tools_is_found_without_collecting_the_others():
    registry = Registry(Settings())
    tool = registry.tool("create_shape")
    assert not any("tools" in plugin.gives for plugin in registry.plugins.values())
    assert registry.plugin_of("create_shape") == "create"
    assert registry.tools["create_shape"] is tool


def test_a_wrapper_that_removes_one_of_our_tools_is_heard_from_the_first_call():
    class Without:
        @hookimpl(wrapper=True)
        def opencore_tools(self):
            return [[tool for tool in tools if tool.name != "create_shape"] for tools in (yield)]

    with pytest.raises(OpenCoreError, match="create_shape"):
        Registry(Settings(), plugins={"without": Without()}).tool("create_shape")
