import pytest

from opencore import Registry, Settings, Workspace
from opencore.testing import check_refusal, check_tool

SHADOW = {"type": "DROP_SHADOW", "color": {"r": 0, "g": 0, "b": 0, "a": 0.25}, "offset": {"x": 0, "y": 4}, "radius": 8}


def make_system(session):
    with session.transaction() as figma:
        theme = figma.create_variable_collection("Theme")
        primary = figma.create_variable("Colors/Primary", "COLOR", theme.id, "#3b82f6")
        dark = theme.add_mode("Dark")
        primary.set_value_for_mode(dark, {"r": 0, "g": 0, "b": 0, "a": 0.5})
        gap = figma.create_variable("Gap", "FLOAT", theme.id, 12)
        gap.set_variable_code_syntax("WEB", "var(--gap)")
        size = figma.create_variable("Size/L", "FLOAT", theme.id, 30)
        figma.create_variable("Unused", "FLOAT", theme.id, 1)
        heading, raised = figma.create_text_style(), figma.create_effect_style()
        heading.name, heading.font_name = "Heading", {"family": "Inter", "style": "Bold"}
        heading.line_height = {"unit": "PIXELS", "value": 36}
        heading.set_bound_variable("fontSize", size)
        raised.name, raised.effects = "Raised", [SHADOW | {"visible": True, "blendMode": "NORMAL"}]
        button, label = figma.create_component(), figma.create_text()
        button.set({"name": "Button", "layoutMode": "HORIZONTAL", "description": "The main action"})
        button.append_child(label)
        label.set_text_style_id(heading.id)
        button.set_effect_style_id(raised.id)
        figma.bind_variable(button.id, "itemSpacing", gap.id)
        label.fills = [figma.variables.set_bound_variable_for_paint(label.fills[0], "color", primary)]
        variants = [figma.create_component().set({"name": f"State={state}"}) for state in ("Hover", "Pressed")]
        figma.combine_as_variants(variants).name = "IconButton"
        figma.create_component().name = ".Button base"
        night = button.create_instance()
        night.set_explicit_variable_mode_for_collection(theme, dark)
    return button.id, night.id


def test_variable_defs_are_the_used_ones_resolved(session):
    button, night = make_system(session)
    expected = {
        "Colors/Primary": "#3b82f6",
        "var(--gap)": "12",
        "Size/L": "30",
        "Heading": 'Font(family: "Inter", style: Bold, size: Size/L, weight: 700, lineHeight: 36, letterSpacing: 0)',
        "Raised": "Effect(type: DROP_SHADOW, color: #00000040, offset: (0, 4), radius: 8, spread: 0)",
    }
    assert check_tool(session, "get_variable_defs", {"nodeId": button}).value == expected
    assert session.call("get_variable_defs", {"nodeId": night}).value == expected | {"Colors/Primary": "#00000080"}
    (warning,) = session.call("get_variable_defs").warnings
    assert "#00000080" in warning


def test_variables_of_one_name_are_told_apart(session):
    with session.transaction() as figma:
        for name, value in (("Phone", 4), ("Desktop", 8)):
            variable = figma.create_variable("error", "FLOAT", figma.create_variable_collection(name).id, value)
            figma.bind_variable(figma.create_frame().id, "itemSpacing", variable.id)
    assert session.call("get_variable_defs").value == {"error": "4", "Desktop/error": "8"}


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("BUTTONS", ["Button", "IconButton", ".Button base"]),
        ("icon-button", ["IconButton"]),
        ("button pressed", ["IconButton"]),
        ("main action", ["Button"]),
        ("button or card", []),
    ],
)
def test_search_needs_every_word_and_ranks_by_name(session, query, names):
    make_system(session)
    reply = check_tool(session, "search_design_system", {"queries": [{"entity": "Component", "query": query}]}).value
    (result,) = reply["results"]
    assert (result["entity"], result["query"]) == ("component", query)
    assert [each["name"] for each in result["components"]] == names


def test_the_older_form_and_long_lists(session):
    make_system(session)
    with session.transaction() as figma:
        for _ in range(30):
            figma.create_component()
    reply = session.call("search_design_system", {"query": "", "includeVariables": False}).value
    newer = {"queries": [{"entity": "Variable", "query": ""}], "includeVariables": False}
    assert session.call("search_design_system", newer).value["results"][0]["variables"] == []
    assert (len(reply["components"]), reply["variables"]) == (25, [])
    assert reply["componentsOmitted"].startswith("8 more")
    assert [(each["name"], each["styleType"]) for each in reply["styles"]] == [
        ("Heading", "TEXT"),
        ("Raised", "EFFECT"),
    ]


def test_bad_searches(session):
    check_refusal(session, "search_design_system", {}, "either queries")
    check_refusal(session, "search_design_system", {"queries": [{"entity": "icon", "query": "x"}]}, "entity")
    check_refusal(session, "search_design_system", {"query": "x", "includeLibraryKeys": ["kit"]}, "no library")


def test_keys_from_a_library_can_be_imported(workspace):
    make_system(workspace.new("kit.design"))
    registry = Registry(Settings(libraries=(workspace.root / "kit.design",)))
    with Workspace(workspace.root, registry=registry) as other:
        session = other.new("app.design")
        found = session.call("search_design_system", {"query": "", "includeLibraryKeys": ["kit"]}).value
        assert {each["libraryName"] for each in found["components"]} == {"kit"}
        keys = {each["name"]: each.get("componentKey") or each["key"] for group in found.values() for each in group}
        assert ".Button base" not in keys
        code = f"""return [
            await figma.importComponentByKeyAsync("{keys["Button"]}"),
            await figma.importComponentSetByKeyAsync("{keys["IconButton"]}"),
            await figma.importStyleByKeyAsync("{keys["Raised"]}"),
            await figma.variables.importVariableByKeyAsync("{keys["Gap"]}"),
        ].map(each => each.name)"""
        imported = session.call("use_figma", {"code": code, "description": "Import"}).value
        assert imported == ["Button", "IconButton", "Raised", "Gap"]
        again = session.call("search_design_system", {"query": "main action"}).value["components"]
        assert [(each["name"], each["libraryName"]) for each in again] == [("Button", "kit")]
    registry.close()


def test_a_missing_library_names_the_setting(tmp_path):
    registry = Registry(Settings(libraries=(tmp_path / "nope.design",)))
    with Workspace(tmp_path, registry=registry) as workspace:
        check_refusal(workspace.new(), "search_design_system", {"query": ""}, "`libraries` setting")
    registry.close()


def test_search_leaves_out_what_was_deleted(session):
    button, _ = make_system(session)

    def found():
        value = session.call("search_design_system", {"query": ""}).value
        return {each["name"] for entity in ("components", "variables") for each in value[entity]}

    before = found()
    with session.transaction() as figma:
        figma.node(button).remove()
        figma.document.set(figma.component("IconButton").parent.record, {"deleted": True})
        figma.document.set(figma.variables.variable("Gap").record, {"deleted": True})
    assert before - found() == {"Button", "IconButton", "Gap"}
