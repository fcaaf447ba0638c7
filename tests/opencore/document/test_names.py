import pytest

from opencore import NotFoundError, ToolError


def test_names_follow_renames_and_undo(session):
    with session.transaction() as figma:
        collection = figma.create_variable_collection("Theme").id
        id = figma.create_variable("space/gap", "FLOAT", collection).id
    with session.transaction() as figma:
        figma.variables.variable("theme/Space/Gap").name = "size"
        assert figma.variables.variable("size").id == id
        with pytest.raises(NotFoundError):
            figma.variables.variable("space/gap")
    with session.transaction() as figma:
        figma.variables.variable("size").remove()
    session.undo()
    session.undo()
    with session.transaction() as figma:
        assert figma.variables.variable("space/gap").id == id
        with pytest.raises(ToolError, match="already has"):
            figma.create_variable("space/gap", "FLOAT", collection)
        figma.create_variable("space/gap", "FLOAT", figma.create_variable_collection("Other").id)
        assert figma.variables.variable("Theme/space/gap").id == id


def test_names_that_another_writer_gave_are_found(workspace):
    session = workspace.new("a.design")
    with session.transaction() as figma:
        figma.create_component().name = "Old"
        id = figma.component("Old").id
    with type(workspace)(workspace.root, registry=workspace.registry) as elsewhere:
        other = elsewhere.open("a.design")
        with other.transaction() as figma:
            figma.node(id).name = "New"
            figma.create_component().name = "Old"
    with session.read() as figma:
        assert figma.component("New").id == id != figma.component("Old").id
