"""Our surface against the reference lists of tools and Plugin API members."""

import json

import pytest

from opencore import NotSupportedError, Toolbox
from opencore.figma import Node
from opencore.figma.members import members_of

NODE_TYPES = {"BooleanOperationNode": "BOOLEAN_OPERATION", "ComponentSetNode": "COMPONENT_SET"}


@pytest.fixture(scope="module")
def interfaces(shared):
    return json.loads((shared / "reference/plugin-api-members.json").read_text(encoding="utf-8"))


def test_four_in_five_node_members_work_and_the_rest_are_refused_by_name(interfaces, figma):
    listed, working = set(), set()
    for interface, names in interfaces.items():
        if interface.endswith("Node"):
            type = NODE_TYPES.get(interface, interface.removesuffix("Node").upper())
            ours = members_of(Node, type)
            assert {f"{type}.{name}" for name in set(names) - ours.keys() - Node.UNSUPPORTED} <= Node.UNSUPPORTED
            listed |= set(names)
            working |= set(names) & ours.keys()
    assert working.isdisjoint(Node.UNSUPPORTED)
    assert len(working) >= 0.8 * len(listed)
    for name in listed - working:
        error = figma.root.missing(name)
        assert isinstance(error, NotSupportedError)
        assert name in str(error)


def test_every_member_of_figma_works_or_is_refused_by_name(interfaces, figma):
    for api, interface in ((figma, "PluginAPI"), (figma.variables, "VariablesAPI")):
        assert set(interfaces[interface]) - api.members().keys() == api.UNSUPPORTED


def test_every_reference_tool_exists_with_its_parameters(shared, registry):
    for name, reference in json.loads((shared / "reference/tools.json").read_text(encoding="utf-8")).items():
        schema = registry.tool(name).input_schema
        parameters = {each["name"]: each for each in reference["params"]}
        assert parameters.keys() <= schema.get("properties", {}).keys(), name
        assert all(parameters.get(each, {}).get("required") for each in schema.get("required", ())), name
        for key, parameter in parameters.items():
            if "enum" in schema["properties"][key]:
                assert set(parameter.get("enum", ())) <= set(schema["properties"][key]["enum"]), (name, key)


def test_the_specifications_tools_are_listed(shared, registry):
    specified = list(json.loads((shared / "reference/tools.json").read_bytes()))[:75]
    assert set(specified) <= {tool.name for tool in Toolbox(registry).listed}
