import pytest

from opencore import ToolError
from opencore.testing import assert_sound


def brand(figma):
    theme = figma.create_variable_collection("Theme")
    gap = figma.create_variable("gap", "FLOAT", theme.id, 10)
    frame = figma.create_frame()
    frame.bind("width", gap)
    return theme, theme.extend("Brand"), gap, frame


def test_an_extension_overrides_and_inherits(session):
    with session.transaction() as figma:
        theme, extension, gap, frame = brand(figma)
        mode = extension.default_mode_id
        frame.set_explicit_variable_mode_for_collection(extension, mode)
        assert (frame.width, frame.explicit_variable_modes) == (10, {extension.id: mode})
        gap.set_value_for_mode(mode, 30)
        assert (frame.width, gap.resolve(), extension.variable_overrides) == (30, 10, {gap.id: {mode: 30}})
        child = extension.extend("Campaign")
        assert (child.root_variable_collection_id, child.variable_ids) == (theme.id, [gap.id])
        frame.set_explicit_variable_mode_for_collection(child, "Mode 1")
        assert frame.width == 30
        gap.remove_override_for_mode(mode)
        assert (frame.width, gap.values_by_mode_for_collection(child)) == (10, {child.default_mode_id: 10})
        assert figma.get_local_variables() == [gap]
    assert_sound(session)


def test_an_extension_follows_its_parent(session):
    with session.transaction() as figma:
        theme, extension, gap, frame = brand(figma)
        dark = theme.add_mode("Dark")
        theme.rename_mode(dark, "Night")
        assert [(mode["name"], mode["parentModeId"]) for mode in extension.modes][1:] == [("Night", dark)]
        gap.set_value_for_mode(extension.mode_id("Night"), 50)
        frame.set_explicit_variable_mode_for_collection(extension, "Night")
        with pytest.raises(ToolError, match="is an extension"):
            extension.add_mode("Other")
        assert frame.width == 50
        theme.remove()
        assert (frame.width, extension.removed) == (50, True)
    assert_sound(session)


def test_removing_an_extension_returns_to_the_parents_values(session):
    with session.transaction() as figma:
        _, extension, gap, frame = brand(figma)
        gap.set_value_for_mode(extension.default_mode_id, 30)
        frame.set_explicit_variable_mode_for_collection(extension, "Mode 1")
        assert frame.width == 30
        extension.remove()
        assert frame.width == 10
    session.undo()
    assert_sound(session)


@pytest.mark.parametrize(("number", "text"), [(1234567, "1234567"), (0.1 + 0.2, "0.3"), (12.0, "12")])
def test_a_number_variable_shows_all_its_digits(figma, number, text):
    label = figma.create_text()
    label.bind("characters", figma.create_variable("n", "FLOAT", figma.create_variable_collection("C").id, number))
    assert label.characters == text
