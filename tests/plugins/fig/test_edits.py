"""Edits to a file that came from elsewhere change what they must, and nothing else."""

from hashlib import sha1

import pytest

from opencore import FileError
from opencore.geometry import Path
from opencore.scene import unpack_path
from opencore_fig import kiwi
from opencore_fig.writing.source import own_schema
from tests.plugins.fig import designs
from tests.plugins.fig.designs import named, paint
from tests.plugins.fig.files import (
    FUTURE,
    SECRET,
    SHIMMER,
    SPARKLE,
    assert_same_design,
    canvas_of,
    differing,
    entries_of,
    fig_bytes,
    message_of,
    node,
    nodes_of,
    path_to,
    reopened,
)


@pytest.fixture
def edited(workspace):
    """Applies an edit to a copy of a file, checks that it reopens the same, and gives the copy's path."""

    def edit(path, action):
        session = workspace.adopt(workspace.open(path).snapshot())
        with session.transaction() as figma:
            action(figma)
        saved = reopened(session, f"{path.stem}+.fig")
        assert_same_design(session, saved)
        return saved.path

    return edit


def names_of(ids, *paths):
    return {nodes[id].get("name") for nodes in map(nodes_of, paths) for id in ids if id in nodes}


def outline(path, geometry):
    blobs = message_of(path)["blobs"]
    return Path(sum((unpack_path(blobs[each["commandsBlob"]]["bytes"]).commands for each in geometry), ()))


def stored(path, name):
    return next(each for each in nodes_of(path).values() if each.get("name") == name)


@pytest.mark.parametrize("between", ["a.design", "a.json"])
def test_one_rename_on_the_way_changes_one_node(workspace, future, between):
    session = reopened(workspace.open(future), between)
    session.call("update_node", {"id": "1:1", "name": "Renamed"})
    session.close()
    back = reopened(workspace.open(between)).path
    assert differing(future, back) == {"1:1"}
    assert nodes_of(back)["1:1"] == nodes_of(future)["1:1"] | {"name": "Renamed"}
    assert message_of(back)["blobs"] == [{"bytes": b"pattern"}]
    assert entries_of(back) == entries_of(future)
    assert (canvas_of(back).version, canvas_of(back).schema) == (999, FUTURE.to_bytes())


def test_without_an_edit_the_bytes_are_the_same(workspace, sample):
    assert reopened(workspace.open(sample)).path.read_bytes() == sample.read_bytes()


def test_undo_restores_the_file_and_the_original_is_backed_up(workspace, sample, sample_bytes):
    session = workspace.open(sample)
    with session.transaction() as figma:
        named(figma, "Card").children[0].characters = "Another title"
    assert sample.read_bytes() != sample_bytes
    assert sample.with_suffix(".fig.bak").read_bytes() == sample_bytes
    session.undo()
    assert sample.read_bytes() == sample_bytes


@pytest.mark.parametrize("name", ["Card", "Button", "Title", "Rich", "First", "Boolean", "Grid"])
def test_renaming_anything_changes_one_node(sample, edited, name):
    back = edited(sample, lambda figma: named(figma, name).assign("name", "Renamed"))
    assert len(differing(sample, back)) == 1
    assert entries_of(back) == entries_of(sample)


def test_edits_leave_the_unknown_parts_of_what_they_change(future, edited):
    def edit(figma):
        frame = figma.node("1:1").set({"fills": [paint("blue")], "effects": [{"type": "LAYER_BLUR", "radius": 2}]})
        frame.set_plugin_data("mine", "yes")
        figma.node("1:3").set_range_fills(2, 4, [paint("red")])
        figma.node("I1:6;1:5").opacity = 0.25

    nodes = nodes_of(edited(future, edit))
    frame, text = nodes["1:1"], nodes["1:3"]["textData"]
    assert (frame["sparkle"], frame["effects"][0], frame["pluginData"][0]) == (SPARKLE, SHIMMER, SECRET)
    assert (frame["fillPaints"][0]["altText"], frame["fillPaints"][0]["color"]["b"]) == ("red", 1)
    table = {each["styleID"]: each.keys() - {"styleID"} for each in text["styleOverrideTable"]}
    assert [table.get(id) for id in text["characterStyleIDs"]] == [
        None,
        {"sparkle"},
        {"sparkle", "fillPaints"},
        {"fillPaints"},
    ]
    assert nodes["1:6"]["symbolData"]["symbolOverrides"] == [
        {"guidPath": path_to("9:9"), "sparkle": SPARKLE, "opacity": 0.25},
        {"guidPath": path_to("404:1"), "opacity": 0.5},
    ]


def test_an_unknown_node_can_be_moved_and_copied(future, edited):
    nodes = nodes_of(edited(future, lambda figma: figma.node("1:2").clone().set({"name": "Copy", "x": 30})))
    copy = next(each for each in nodes.values() if each.get("name") == "Copy")
    assert (copy["type"], copy["sparkle"], copy["transform"]["m02"]) == ("HOLOGRAM", SPARKLE, 30)
    assert nodes["1:2"] == nodes_of(future)["1:2"]


def test_a_move_among_siblings_changes_the_node_that_moved(future, edited):
    back = edited(future, lambda figma: figma.current_page.insert_child(0, figma.node("1:4")))
    assert differing(future, back) == {"1:4"}


def test_a_deletion_takes_the_images_that_only_it_used(sample, edited):
    image = f"images/{sha1(designs.picture_bytes()).hexdigest()}"
    back = edited(sample, lambda figma: named(figma, "Shapes").remove())
    assert entries_of(sample).keys() - entries_of(back).keys() == {image}
    assert entries_of(back)["thumbnail.png"] != entries_of(sample)["thumbnail.png"]
    assert differing(sample, back).isdisjoint(nodes_of(back))


def test_moving_an_operand_rewrites_the_booleans_outline(sample, edited):
    back = edited(sample, lambda figma: named(figma, "Boolean").children[1].assign("y", 200))
    assert outline(back, stored(back, "Boolean")["fillGeometry"]).bounds() == pytest.approx((0, 0, 150, 140), abs=0.01)


def test_a_new_stroke_gets_an_outline_whose_hole_runs_backwards(future, edited):
    back = edited(future, lambda figma: figma.node("1:1").set({"strokes": [paint("red")], "strokeWeight": 10}))
    (geometry,) = nodes_of(back)["1:1"]["strokeGeometry"]
    area, start, at = 0, 0, 0
    for verb, *numbers in outline(back, [geometry]).commands:
        to = complex(*numbers[-2:]) if numbers else start
        start, area, at = (to, area, to) if verb == "M" else (start, area + (at.conjugate() * to).imag / 2, to)
    assert (geometry["windingRule"], abs(area)) == ("NONZERO", 110**2 - 90**2)


def test_new_words_get_new_glyphs_but_a_new_colour_does_not(sample, edited):
    recoloured = edited(sample, lambda figma: named(figma, "Cut").assign("fills", [paint("red")]))
    assert stored(recoloured, "Cut")["derivedTextData"] == stored(sample, "Cut")["derivedTextData"]
    reworded = edited(recoloured, lambda figma: named(figma, "Cut").assign("characters", "Hi"))
    assert len(stored(reworded, "Cut")["derivedTextData"]["glyphs"]) == 2


def test_a_component_edit_rewrites_the_derived_data_of_its_instances_only_where_it_moves_things(sample, edited):
    recoloured = edited(sample, lambda figma: named(figma, "Body").assign("opacity", 0.5))
    assert names_of(differing(sample, recoloured), sample) == {"Body"}
    padded = edited(recoloured, lambda figma: named(figma, "Card").assign("paddingLeft", 10))
    first = stored(padded, "First")
    assert first["size"]["x"] == stored(sample, "First")["size"]["x"] + 10
    assert first["stackHorizontalPadding"] == 10
    assert first["symbolData"] == stored(sample, "First")["symbolData"]


def test_a_variables_new_value_reaches_the_plain_fields_that_it_is_bound_to(sample, edited):
    back = edited(sample, lambda figma: figma.set_variable_value("gap", "Mode 1", 9))
    assert stored(back, "Size=Small")["stackSpacing"] == 9
    assert stored(back, "Action")["stackSpacing"] == 9


EDITS = {
    "reset": lambda figma: named(figma, "First").remove_overrides(),
    "detach": lambda figma: named(figma, "Second").detach_instance(),
    "swap": lambda figma: named(figma, "First").swap_component(named(figma, "Size=Large")),
    "swap back": lambda figma: named(figma, "First").children[2].set_properties({"Size": "Small"}),
    "switch variant": lambda figma: named(figma, "Action").set_properties({"Size": "Large"}),
    "add variant": lambda figma: named(figma, "Button").append_child(
        named(figma, "Size=Large").clone().set({"name": "Size=Huge"})
    ),
    "rename axis": lambda figma: named(figma, "Button").edit_component_property("Size", {"name": "Scale"}),
    "add property": lambda figma: named(figma, "Button").add_component_property("Busy", "BOOLEAN", False),
    "rename property": lambda figma: named(figma, "Button").edit_component_property("Label", {"name": "Words"}),
    "delete property": lambda figma: named(figma, "Button").delete_component_property("Has icon"),
    "delete component": lambda figma: named(figma, "Dot").remove(),
    "combine": lambda figma: figma.combine_as_variants([named(figma, "Dot"), named(figma, "Card")], figma.current_page),
    "rescale": lambda figma: named(figma, "First").rescale(0.5),
    "add mode": lambda figma: figma.variables.collection("Theme").add_mode("Dim"),
    "remove mode": lambda figma: (theme := figma.variables.collection("Theme")).remove_mode(theme.modes[1]["modeId"]),
    "add variable": lambda figma: figma.create_variable("on", "BOOLEAN", "Theme", True),
    "delete variable": lambda figma: figma.variables.variable("gap").remove(),
    "unbind": lambda figma: named(figma, "Action").assign("itemSpacing", 1),
    "restyle": lambda figma: figma.style("Heading").assign("fontSize", 31),
    "delete style": lambda figma: figma.style("Surface").remove(),
    "insert text": lambda figma: named(figma, "Rich").insert_characters(9, "ooo"),
    "one size": lambda figma: named(figma, "Rich").assign("fontName", {"family": "Inter", "style": "Medium"}),
    "add column": lambda figma: named(figma, "Grid").assign("gridColumnCount", 3),
    "add cell": lambda figma: named(figma, "Grid").append_child(figma.create_ellipse()),
    "flatten": lambda figma: figma.flatten([named(figma, "Boolean")]),
    "stretch vector": lambda figma: named(figma, "Vector").resize(50, 200),
    "new page": lambda figma: figma.create_page().append_child(named(figma, "Row")),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_saved(sample, edited, name):
    assert differing(sample, edited(sample, EDITS[name]))


def test_an_old_schema_is_extended_for_what_it_lacks(workspace, edited):
    old = kiwi.Schema(
        [
            each._replace(fields=[field for field in each.fields if field.id < 100])
            if each.name == "NodeChange"
            else each
            for each in own_schema().definitions
        ]
    )
    path = workspace.root / "old.fig"
    path.write_bytes(fig_bytes([node("1:1", "FRAME")], schema=old, version=1))
    back = edited(path, designs.everything)
    assert back.read_bytes().startswith(b"fig-kiwi\1\0\0\0")
    assert nodes_of(back)["1:1"] == nodes_of(path)["1:1"]
    assert "glyphs" in stored(back, "Rich")["textData"]
    assert {"bytes": designs.picture_bytes()} in message_of(back)["blobs"]


def test_a_lost_original_is_refused_with_a_way_out(workspace, future):
    text = reopened(workspace.open(future), "a.json").path.read_text()
    (workspace.root / "b.json").write_text(text.replace('"canvas": "', '"canvas": "0'))
    with pytest.raises(FileError, match=r'is missing.*remove "foreign"'):
        workspace.open("b.json").save_as("b.fig")
    assert not (workspace.root / "b.fig").exists()
