"""Documents made here, saved as .fig."""

import json
from hashlib import sha1

import pytest

from opencore.scene import unpack_path
from opencore.testing import assert_same_picture, picture
from opencore_fig.raw import guid_of
from tests.plugins.fig import designs
from tests.plugins.fig.designs import named, paint
from tests.plugins.fig.files import assert_same_design, entries_of, message_of, nodes_of, reopened


def stored(path, name):
    return next(node for node in nodes_of(path).values() if node.get("name") == name)


@pytest.mark.parametrize("part", designs.PARTS)
def test_it_reopens_with_the_same_values_boxes_and_pixels(session, part):
    with session.transaction() as figma:
        part(figma)
    saved = reopened(session)
    assert_same_design(session, saved)
    with session.read() as made, saved.read() as read:
        pictures = [picture(each.current_page, scale=2) for each in (read, made)]
    assert_same_picture(*pictures, tolerance=128)  # Outlines are smoothed a little otherwise than glyphs.


def test_a_hugging_instance_still_follows_the_size_of_its_component(session):
    main = '<Component name="B" flex="row" p={8}><Text name="L">Button</Text></Component>'
    session.call(
        "render", {"jsx": f'<Frame>{main}<Instance name="I" of="B" overrides={{{{"L:text": "Hi"}}}} /></Frame>'}
    )
    with reopened(session).transaction() as figma:
        instance = named(figma, "I")
        instance.main_component.resize(200, 60)
        assert (instance.width, instance.height) == (200, 60)


def test_a_blank_file_is_created_and_edited_in_place(workspace):
    session = workspace.new("new.fig")
    session.call("create_shape", {"type": "ELLIPSE", "x": 5, "y": 6, "width": 30, "height": 20, "name": "Dot"})
    dot = stored(session.path, "Dot")
    assert (dot["type"], dot["size"], dot["transform"]["m12"]) == ("ELLIPSE", {"x": 30, "y": 20}, 6)
    session.undo()
    assert [node["type"] for node in nodes_of(session.path).values()] == ["DOCUMENT", "CANVAS"]


def test_the_same_document_gives_the_same_bytes_also_by_way_of_json(session, workspace, sample_bytes):
    with session.transaction() as figma:
        designs.everything(figma)
    session.save_as("direct.fig")
    assert (workspace.root / "direct.fig").read_bytes() == sample_bytes
    assert_same_design(session, reopened(reopened(session, "text.json")))


def test_the_archive_has_a_thumbnail_its_description_and_the_images(sample):
    entries, image = entries_of(sample), designs.picture_bytes()
    shown = json.loads(entries["meta.json"])["client_meta"]
    thumbnail = picture(entries["thumbnail.png"])
    assert thumbnail.size == (shown["thumbnail_size"]["width"], shown["thumbnail_size"]["height"])
    assert max(thumbnail.size) == 400
    assert len(thumbnail.getcolors(1 << 20)) > 50
    assert entries[f"images/{sha1(image).hexdigest()}"] == image


def test_nodes_are_spelled_as_figma_spells_them(sample):
    row, buttons, boolean = (stored(sample, name) for name in ("Row", "Button", "Boolean"))
    assert (row["stackPrimaryAlignItems"], row["stackHorizontalPadding"]) == ("SPACE_EVENLY", 12)
    assert (buttons["type"], buttons["isStateGroup"]) == ("FRAME", True)
    assert buttons["stateGroupPropertyValueOrders"] == [{"property": "Size", "values": ["Small", "Large"]}]
    assert stored(sample, "Rich")["lineHeight"] == {"value": 1.5, "units": "RAW"}
    assert boolean["booleanOperation"] == "XOR"
    outline = unpack_path(message_of(sample)["blobs"][boolean["fillGeometry"][0]["commandsBlob"]]["bytes"])
    assert outline.bounds() == pytest.approx((0, 0, 150, 100), abs=0.01)
    home = stored(sample, "gap")["parentIndex"]["guid"]
    assert next(node for node in nodes_of(sample).values() if node["guid"] == home)["internalOnly"]


def test_variants_have_their_own_ids_for_the_properties_of_their_set(sample):
    nodes, large = nodes_of(sample).values(), stored(sample, "Size=Large")
    declared = {each["name"]: each["id"] for each in stored(sample, "Button")["componentPropDefs"]}
    own = next(each["id"] for each in large["componentPropDefs"] if each["parentPropDefId"] == declared["Label"])
    label = next(each for each in nodes if each["type"] == "TEXT" and each["parentIndex"]["guid"] == large["guid"])
    assert label["componentPropRefs"] == [{"defID": own, "componentPropNodeField": "TEXT_DATA"}]
    assert large["variantPropSpecs"] == [{"propDefId": declared["Size"], "value": "Large"}]
    swap = next(
        each for each in stored(sample, "First")["symbolData"]["symbolOverrides"] if "overriddenSymbolID" in each
    )
    assert swap["overriddenSymbolID"] == large["guid"]
    assert next(each for each in swap["componentPropAssignments"] if each["defID"] == own)["value"] == {
        "textValue": {"characters": "Buy now"}
    }


def test_an_instance_has_no_children_but_the_layout_of_its_layers(sample):
    first, title = stored(sample, "First"), stored(sample, "Title")
    assert not [node for node in nodes_of(sample).values() if node.get("parentIndex", {}).get("guid") == first["guid"]]
    derived = next(each for each in first["derivedSymbolData"] if each["guidPath"]["guids"] == [title["guid"]])
    assert derived["size"]["x"] > 2 * title["size"]["x"]
    glyphs = derived["derivedTextData"]["glyphs"]
    assert [glyph["firstCharacter"] for glyph in glyphs] == list(range(len("A longer title")))


def test_text_in_a_missing_font_is_saved_without_the_stand_ins_glyphs(session):
    with session.transaction() as figma:
        text = designs.text(figma, figma.current_page, "Brand", name="Text")
        figma.document.set(text.record, {"fontName": {"family": "No Such Font", "style": "Regular"}})
    node = stored(reopened(session).path, "Text")
    assert node["fontName"]["family"] == "No Such Font"
    assert "derivedTextData" not in node


def test_what_has_no_field_is_kept_beside_the_node_and_reported(session):
    with session.transaction() as figma:
        figma.create_frame().set({"name": "Frame", "exportSettings": [{"format": "WEBP"}], "expanded": False})
    warnings, saved = " ".join(session.call("save_file", {"path": "a.fig"}).warnings), reopened(session)
    assert "no WEBP export setting" in warnings
    assert stored(saved.path, "Frame")["exportSettings"][0]["imageType"] == "PNG"
    with saved.read() as figma:
        frame = named(figma, "Frame")
        assert (frame.export_settings, frame.expanded) == ([{"format": "WEBP"}], False)
        assert frame.get_plugin_data_keys() == []


def test_ids_that_are_no_guids_get_one(workspace):
    session = workspace.new("a.json")
    with session.transaction() as figma:
        main = figma.create_component().set({"name": "Main"})
        designs.add(main, figma.create_rectangle())
        main.create_instance().children[0].fills = [paint("red")]
        id = main.id
    (workspace.root / "b.json").write_text(session.path.read_text().replace(f'"{id}"', '"main"'))
    saved = reopened(workspace.open("b.json"))
    assert guid_of(id) not in [node["guid"] for node in nodes_of(saved.path).values()]
    with saved.read() as figma:
        main, instance = figma.current_page.children
        assert instance.main_component.id == main.id
        assert instance.children[0].fills[0]["color"] == {"r": 1, "g": 0, "b": 0}
