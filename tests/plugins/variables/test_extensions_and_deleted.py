import pytest

from opencore.testing import check_refusal, check_tool


@pytest.fixture
def accent(session):
    """A frame that is filled with the variable accent, of Theme, which Acme extends."""
    session.call("create_collection", {"name": "Theme", "modes": ["Light", "Dark"]})
    session.call("create_variable", {"name": "accent", "type": "COLOR", "collection_id": "Theme", "value": "#ff0000"})
    check_tool(session, "create_collection", {"name": "Acme", "extends": "Theme"})
    with session.transaction() as figma:
        id = figma.create_frame().id
    session.call("bind_variable", {"node_id": id, "field": "fills", "variable_id": "accent"})
    return lambda: session.call("node_bindings", {"id": id}).value["bindings"]["fills"][0] | {"node": id}


def test_an_extension_overrides_a_value_and_inherits_it_again(session, accent):
    theme, acme = session.call("list_collections").value["collections"]
    assert (acme["parentVariableCollectionId"], acme["variableCount"]) == (theme["id"], 1)
    assert session.call("list_variables").value["count"] == 1
    dark = acme["modes"][1]["modeId"]
    check_tool(session, "set_variable", {"id": "accent", "mode": "Dark", "value": "blue", "collection_id": "Acme"})
    assert session.call("get_variable", {"id": "accent"}).value["overrides"] == {"Acme": {dark: "#0000ff"}}
    assert accent()["value"] == "#ff0000"
    session.call("set_node_mode", {"id": accent()["node"], "collection_id": "Acme", "mode": "Dark"})
    assert session.call("set_variable", {"id": "accent", "mode": dark, "value": "lime"}).value["value"] == "#00ff00"
    assert accent()["value"] == "#00ff00"
    check_tool(session, "remove_variable_override", {"id": "accent", "collection_id": "Acme"})
    assert accent()["value"] == "#ff0000"
    assert session.call("set_node_mode", {"id": accent()["node"], "collection_id": "Acme"}).value["modes"] == {}


def test_what_an_extension_cannot_do(session, accent):
    session.call("create_collection", {"name": "Other"})
    check_refusal(
        session, "create_collection", {"name": "B", "extends": "Theme", "modes": ["x"]}, "modes of its parent"
    )
    check_refusal(
        session, "create_variable", {"name": "b", "type": "FLOAT", "collection_id": "Acme"}, "is an extension"
    )
    check_refusal(session, "remove_variable_override", {"id": "accent", "collection_id": "Acme"}, "no such override")
    elsewhere = {"id": "accent", "mode": "Mode 1", "value": "blue", "collection_id": "Other"}
    check_refusal(session, "set_variable", elsewhere, "has values only in")


def test_a_deleted_variable_shows_only_where_it_is_still_used(session, accent):
    with session.transaction() as figma:
        figma.document.set(figma.variables.variable("accent").record, {"deleted": True})
    assert session.call("list_variables").value["count"] == 0
    assert session.call("find_variables", {"query": "acc"}).value["count"] == 0
    assert session.call("get_collection", {"id": "Theme"}).value["variableIds"] == []
    assert (accent()["deleted"], accent()["value"]) == (True, "#ff0000")
    check_refusal(session, "get_variable", {"id": "accent"}, "was deleted")
    binding = {"node_id": accent()["node"], "field": "fills", "variable_id": accent()["id"]}
    check_refusal(session, "bind_variable", binding, "was deleted")
    again = {"name": "accent", "type": "COLOR", "collection_id": "Theme"}
    check_refusal(session, "create_variable", again | {"value": "{accent}"}, "was deleted")
    assert (
        session.call("create_variable", again).value["id"] == session.call("get_variable", {"id": "accent"}).value["id"]
    )
