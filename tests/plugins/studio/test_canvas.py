import math
import random
from base64 import b64decode

import pytest
from PIL import Image

from opencore.document import solid_paint
from opencore.testing import assert_same_picture, picture
from opencore_studio.canvas.queries import Queries
from opencore_studio.stage import Stage

REGION = (-100, -100, 800, 600)


def tile(stage, scale, box):
    png = stage.tiles.draw(stage.focus.page, scale, *box)
    return picture(b64decode(png)) if png else Image.new("RGBA", box[2:])


def exported(session, scale, box):
    with session.read() as figma:
        return figma.export([figma.current_page], scale=scale, region=[each / scale for each in box])


@pytest.mark.parametrize(
    ("scale", "box"), [(0.37, (0, 0, 160, 120)), (1, (200, 100, 200, 200)), (64, (2000, 2200, 512, 512))]
)
def test_a_tile_has_the_pixels_of_an_export_at_any_zoom(design, scale, box):
    stage = Stage(design, None)
    tile(stage, 1, REGION)  # Its scene is kept, and serves the next one.
    assert tile(stage, scale, box).getcolors(1) is None, "The tile should hold an edge."
    assert_same_picture(tile(stage, scale, box), exported(design, scale, box))
    assert stage.tiles.draw(stage.focus.page, 1, 1000, 1000, 512, 512) is None


def build_system(figma):
    """Layers that depend on each other in every way that carries a change elsewhere. Gives the edits to try."""

    def shape(parent, x, y, create=figma.create_rectangle, color="#3366CC"):
        node = create()
        parent.append_child(node)
        node.resize(50, 40)
        node.x, node.y, node.fills = x, y, [solid_paint(color)]
        return node

    page, variables = figma.current_page, figma.variables
    collection = variables.create_variable_collection("Theme")
    tint = variables.create_variable("Tint", collection, "COLOR")
    dark = collection.add_mode("Dark")
    tint.set_value_for_mode(dark, {"r": 0, "g": 0.5, "b": 0})
    inner, outer = (shape(page, 440, y, figma.create_component) for y in (0, 80))
    part = shape(inner, 5, 5, color="#CC0000")
    part.fills = [variables.set_bound_variable_for_paint(part.fills[0], "color", tint)]
    outer.append_child(nested := inner.create_instance())
    page.append_child(instance := outer.create_instance())
    nested.x, nested.y, instance.x, instance.y = 10, 10, 560, 0
    floating = shape(page, 440, 200, figma.create_frame)
    floating.fills, floating.clips_content = [], False
    floating.effects = [{"type": "DROP_SHADOW", "color": "#000", "offset": {"x": 60, "y": 60}, "radius": 4}]
    masked = shape(page, 0, 340, figma.create_frame, "#EEEEEE")
    masked.resize(300, 100)
    mask, under = shape(masked, 10, 10, figma.create_ellipse), shape(masked, 0, 0, color="#AA00AA")
    under.resize(280, 90)
    mask.is_mask = True
    glass = shape(page, 365, 190, color="#FFFFFF22")
    glass.effects = [{"type": "BACKGROUND_BLUR", "radius": 20}]
    loose = [
        part,
        mask,
        glass,
        shape(floating, 0, 0),
        *page.find_all(lambda node: node.name in ("Dot", "Bar", "Title")),
    ]
    return [node.id for node in loose], mask.id, tint.id, dark


def edit_at_random(figma, chance, loose, mask, tint, dark):
    node, variable = figma.node(chance.choice(loose)), figma.variables.get_variable_by_id(tint)
    color = {channel: chance.random() for channel in "rgb"}
    collection = figma.variables.get_variable_collection_by_id(variable.variable_collection_id)
    mode = chance.choice([dark, collection.default_mode_id])
    chance.choice(
        [
            lambda: node.set({"x": node.x + chance.uniform(-30, 30), "rotation": chance.uniform(-40, 40)}),
            lambda: node.resize(chance.uniform(10, 90), chance.uniform(10, 90)),
            lambda: node.set({"opacity": chance.random(), "visible": chance.random() < 0.8}),
            lambda: node.set({"strokes": [solid_paint(color)], "strokeWeight": 6, "strokeAlign": "OUTSIDE"}),
            lambda: figma.node(mask).set({"isMask": not figma.node(mask).is_mask}),
            lambda: variable.set_value_for_mode(mode, color),
            lambda: figma.current_page.set_explicit_variable_mode_for_collection(collection, mode),
        ]
    )()


@pytest.mark.parametrize("seed", range(3))
def test_redrawing_only_the_damage_equals_drawing_anew(design, workspace, seed):
    session, chance = workspace.adopt(design.snapshot()), random.Random(seed)
    with session.transaction() as figma:
        system = build_system(figma)
    stage = Stage(session, None)
    screen, partial = tile(stage, 1, REGION), 0
    for _ in range(25):
        if chance.random() < 0.2 and sum(not step.undone for step in session.history()) > 1:
            session.undo()
        else:
            with session.transaction() as figma:
                edit_at_random(figma, chance, *system)
        boxes = (stage.catch_up(None) or {}).get(stage.focus.page, [])
        partial += bool(boxes)
        for x, y, width, height in [REGION] if boxes is None else boxes:
            box = (math.floor(x) - 2, math.floor(y) - 2, math.ceil(width) + 5, math.ceil(height) + 5)
            screen.paste(tile(stage, 1, box), (box[0] - REGION[0], box[1] - REGION[1]))
        # Skia smooths an edge a little differently where a picture's border cuts the path.
        assert_same_picture(screen, exported(session, 1, REGION), tolerance=8, share=0.0002)
    assert partial > 10


def names_at(stage, x, y, slack=0):
    stage.catch_up(None)
    return [each["name"] for each in Queries(stage.mirror).pick(stage.focus.page, x, y, slack)]


def test_picking_follows_outlines_and_gives_the_whole_chain(design):
    stage = Stage(design, None)
    assert names_at(stage, 40, 40) == ["Screen", "Card", "Title"]
    assert names_at(stage, 310, 210) == ["Screen", "Dot"]
    assert names_at(stage, 264, 164) == ["Screen"]  # Inside the circle's box, but not the circle.
    assert (names_at(stage, 258, 210), names_at(stage, 258, 210, slack=3)) == (["Screen"], ["Screen", "Dot"])
    assert names_at(stage, 500, 500) == []


@pytest.mark.parametrize("props", [{"visible": False}, {"locked": True}, {"fills": []}])
def test_picking_goes_through_what_is_hidden_locked_or_unpainted(design, ids, props):
    with design.transaction() as figma:
        figma.node(ids["Dot"]).set(props)
    assert names_at(Stage(design, None), 310, 210) == ["Screen"]


def test_picking_respects_clips_rotation_lines_and_instances(design, ids):
    stage = Stage(design, None)
    with design.transaction() as figma:
        figma.node(ids["Dot"]).x = 380
        figma.node(ids["Screen"]).clips_content = False
        figma.create_line().set({"name": "Rule", "x": 0, "y": 500, "rotation": -90})
        figma.current_page.append_child(
            instance := figma.create_component_from_node(figma.node(ids["Card"])).create_instance()
        )
        instance.set({"name": "Copy", "x": 600, "y": 0})
    assert names_at(stage, 430, 210) == ["Screen", "Dot"]
    assert (names_at(stage, 1, 550, slack=2), names_at(stage, 50, 500, slack=2)) == (["Rule"], [])
    assert names_at(stage, 620, 20) == ["Copy", "Title"]
    with design.transaction() as figma:
        figma.node(ids["Screen"]).clips_content = True
    assert names_at(stage, 430, 210) == []


def test_a_dragged_box_takes_a_whole_frame_or_else_its_children(design, ids):
    stage = Stage(design, None)
    assert Queries(stage.mirror).enclosed(stage.focus.page, (-10, -10, 500, 400)) == [ids["Screen"]]
    assert Queries(stage.mirror).enclosed(stage.focus.page, (200, 100, 100, 100)) == [ids["Dot"], ids["Card"]]


def test_every_layer_of_a_real_file_can_be_shown(workspace, shared):
    pytest.importorskip("opencore_fig")
    session = workspace.open(shared / "fig" / "f2s-structure.fig")
    stage = Stage(workspace.adopt(session.snapshot()), None)
    with session.read() as figma:
        layers = {node.id: (node.page.id, node.name) for page in figma.root.children for node in page.find_all()}
    assert len(layers) > 20
    for id, (page, name) in layers.items():
        stage.select(page, [id])
        assert stage.state()["properties"]["values"]["name"] == name
