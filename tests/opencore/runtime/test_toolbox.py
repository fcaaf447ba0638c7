"""Any number of tools, of which a few are listed."""

import pytest

from opencore import FigmaAPI, RefusedError, Toolbox, define_tool
from tests.opencore.plugins import workspace_with


def test_more_tools_than_a_client_takes_are_found_and_run(tmp_path):
    def paint(figma: FigmaAPI) -> None:
        """Paints a mural."""

    with workspace_with(tmp_path, *(define_tool(category="test", name=f"mural_{n}")(paint) for n in range(200))) as own:
        toolbox = Toolbox(own.registry)
    listed = [each.name for each in toolbox.listed]
    assert (len(listed), "render" in listed, "mural_199" in listed) == (128, True, False)
    (found,) = toolbox.resolve("find_tools", {"query": "mural_199", "limit": 1}).value["tools"]
    assert (found["name"], found["description"]) == ("mural_199", "Paints a mural.")
    for name, arguments in (("call_tool", {"name": "mural_199"}), ("mural_199", {})):
        assert toolbox.resolve(name, arguments)[0].name == "mural_199"


def test_a_tool_set_or_read_only_mode_narrows_the_search_too(registry):
    for toolbox in (Toolbox(registry, read_only=True), Toolbox(registry, registry.toolset("read"))):
        assert "update_node" not in [each.name for each in toolbox.search("update a node")]
        with pytest.raises(RefusedError):
            toolbox.resolve("call_tool", {"name": "update_node", "arguments": {"id": "1:1"}})
