"""What Figma's files hold, built by hand in Figma's own terms."""

import struct

import pytest

from opencore.testing import assert_pixel
from opencore_fig import kiwi
from opencore_fig.raw import guid_of
from opencore_fig.writing.source import own_schema
from tests.plugins.fig.designs import paint, picture_bytes
from tests.plugins.fig.files import HIDDEN, instance, node, nodes_of, path_to, reopened, solid, text

RED, BLUE = {"r": 1, "g": 0, "b": 0}, {"r": 0, "g": 0, "b": 1}


def by_key(key, version="1"):
    return {"assetRef": {"key": key, "version": version}}


def variable(id, key, type, values, version="1"):
    entries = [{"modeID": guid_of(mode), "variableData": {"value": value}} for mode, value in values.items()]
    fields = {
        "variableSetID": by_key("theme"),
        "variableResolvedType": type,
        "variableDataValues": {"entries": entries},
    }
    return node(id, "VARIABLE", "0:2", key=key, version=version, sourceLibraryKey="lk", **fields)


@pytest.mark.parametrize("entries", [None, {}])
@pytest.mark.parametrize("zstd", [False, True])
def test_containers_and_compressions(load, entries, zstd):
    with load([node("7:3", "ELLIPSE", box=(1, 2, 3, 4))], entries=entries, zstd=zstd).read() as figma:
        assert figma.node("7:3").bounds == (1, 2, 3, 4)


def test_siblings_go_by_position_and_children_may_come_first(load):
    nodes = [
        node("1:2", "ELLIPSE", "1:1", "a"),
        node("1:3", "STAR", "1:1", "Z"),
        node("1:1", "FRAME", resizeToFit=True),
    ]
    with load(nodes).read() as figma:
        assert (figma.node("1:1").type, [each.id for each in figma.node("1:1").children]) == ("GROUP", ["1:3", "1:2"])


@pytest.mark.parametrize(("version", "right"), [(1, 8), (101, 0)])
def test_an_absent_padding_mirrors_its_opposite_only_in_the_oldest_files(load, version, right):
    with load(
        [node("1:1", "FRAME", stackMode="HORIZONTAL", stackHorizontalPadding=8)], version=version
    ).read() as figma:
        frame = figma.node("1:1")
        assert (frame.padding_right, frame.primary_axis_sizing_mode, frame.counter_axis_sizing_mode) == (
            right,
            "AUTO",
            "FIXED",
        )


def test_an_image_in_a_bare_canvas_is_a_blob(load):
    fill = {"type": "IMAGE", "imageScaleMode": "FILL", "image": {"hash": b"\1" * 20, "dataBlob": 0}}
    with load(
        [node("1:1", "RECTANGLE", box=(0, 0, 80, 60), fillPaints=[fill])], blobs=[picture_bytes()]
    ).read() as figma:
        assert_pixel(figma.node("1:1"), 70, 50, "teal")


def test_ranges_count_code_points(load):
    data = {"characters": "😀ab", "characterStyleIDs": [0, 4], "styleOverrideTable": [{"styleID": 4, "fontSize": 30}]}
    with load([node("1:1", "TEXT", textData=data, fontSize=10)]).read() as figma:
        assert figma.node("1:1").record.props["textRuns"] == [{"start": 1, "end": 2, "fontSize": 30}]


def test_overrides_go_by_key_through_swaps_and_the_outer_one_wins(load):
    inner = [{"guidPath": path_to("50:1"), "opacity": 0.5, "fillPaints": [solid(1, 0, 0)]}]
    outer = [
        {"guidPath": path_to("50:3", "50:1"), "fillPaints": [solid(0, 0, 1)]},
        {"guidPath": path_to("3:4"), "overriddenSymbolID": guid_of("2:1")},
        {"guidPath": path_to("3:4", "2:2"), "textData": {"characters": "Swapped"}},
    ]
    derived = [{"guidPath": path_to("50:3", "50:1"), "size": {"x": 7, "y": 8}}]
    nodes = [
        *(node("1:1", "SYMBOL"), node("1:2", "ELLIPSE", "1:1", overrideKey=guid_of("50:1"))),
        *(node("2:1", "SYMBOL"), text("2:2", "2:1", "Other")),
        *(node("3:1", "SYMBOL"), node("3:2", "FRAME", "3:1")),
        instance("3:3", "1:1", "3:2", inner, overrideKey=guid_of("50:3")),
        instance("3:4", "1:1", "3:1"),
        instance("4:1", "3:1", overrides=outer, derivedSymbolData=derived),
    ]
    with load(nodes).read() as figma:
        dot = figma.node("I4:1;3:3;1:2")
        assert (dot.opacity, dot.fills[0]["color"], dot.width) == (0.5, BLUE, 7)
        assert figma.node("I4:1;3:4;2:2").characters == "Swapped"


def test_a_property_swaps_a_nested_instance_whose_own_properties_are_then_set(load):
    slot = {
        "id": guid_of("9:1"),
        "name": "Slot",
        "type": "INSTANCE_SWAP",
        "initialValue": {"guidValue": guid_of("1:1")},
    }
    words = {"id": guid_of("9:2"), "name": "Words", "type": "TEXT"}
    follows = {"variableField": "TEXT_DATA", "variableData": {"value": {"propRefValue": {"defId": guid_of("9:2")}}}}
    assigned = {"defID": guid_of("9:2"), "varValue": {"value": {"textDataValue": {"characters": "Deep"}}}}
    nodes = [
        node("1:1", "SYMBOL"),
        node("2:1", "SYMBOL", componentPropDefs=[words]),
        text("2:2", "2:1", "Default", parameterConsumptionMap={"entries": [follows]}),
        node("3:1", "SYMBOL", componentPropDefs=[slot]),
        instance(
            "3:2",
            "1:1",
            "3:1",
            componentPropRefs=[{"defID": slot["id"], "componentPropNodeField": "OVERRIDDEN_SYMBOL_ID"}],
        ),
        instance(
            "4:1",
            "3:1",
            overrides=[{"guidPath": path_to("3:2"), "componentPropAssignments": [assigned]}],
            componentPropAssignments=[{"defID": slot["id"], "value": {"guidValue": guid_of("2:1")}}],
        ),
    ]
    with load(nodes).read() as figma:
        assert figma.node("I4:1;3:2;2:2").characters == "Deep"
        assert figma.node("4:1").component_properties["Slot#9:1"]["value"] == "2:1"


def test_children_of_the_first_auto_layout_align_themselves(load):
    schema = own_schema().extended(
        kiwi.Schema.from_text("message NodeChange { stackCounterAlign:Old=120 } enum Old { MIN CENTER }")
    )
    nodes = [
        node("1:1", "FRAME", stackMode="VERTICAL"),
        node("1:2", "STAR", "1:1", box=(40, 0, 20, 100), stackCounterAlign="CENTER"),
    ]
    with load(nodes, schema=schema, version=2).transaction() as figma:
        figma.node("1:1").resize(200, 100)
        assert figma.node("1:2").x == 90


def test_library_variables_go_by_key_and_follow_the_modes_of_any_version_of_their_collection(load):
    schema = own_schema().extended(kiwi.Schema.from_text("message NodeChange { version:string=171 }"))
    modes = [
        {"id": guid_of("8:1"), "name": "Dark", "sortPosition": "b"},
        {"id": guid_of("8:0"), "name": "Light", "sortPosition": "a"},
    ]
    colors = {"8:0": {"colorValue": RED | {"a": 1}}, "8:1": {"colorValue": BLUE | {"a": 1}}}
    bound = solid(0, 0, 0, colorVar={"value": {"alias": by_key("accent")}})
    nodes = [
        HIDDEN,
        node("5:1", "VARIABLE_SET", "0:2", key="theme", version="1", sourceLibraryKey="lk", variableSetModes=modes),
        node("5:9", "VARIABLE_SET", "0:2", key="theme", version="2", sourceLibraryKey="lk", variableSetModes=modes),
        variable("5:2", "ink", "COLOR", colors),
        variable("5:3", "ink", "COLOR", dict.fromkeys(colors, colors["8:0"]), version="2"),
        variable("5:4", "accent", "COLOR", {mode: {"alias": by_key("ink")} for mode in colors}),
        node(
            "1:1",
            "FRAME",
            variableModeBySetMap={
                "entries": [{"variableSetID": by_key("theme", "2"), "variableModeID": guid_of("8:1")}]
            },
        ),
        node("1:2", "ELLIPSE", "1:1", fillPaints=[bound]),
        node("1:3", "ELLIPSE", fillPaints=[bound]),
    ]
    session = load(nodes, schema=schema)
    with session.transaction() as figma:
        assert [figma.node(id).fills[0]["color"] for id in ("1:2", "1:3")] == [BLUE, RED]
        assert [page.id for page in figma.root.children] == ["0:1"]
        figma.node("1:1").fills = figma.node("1:2").fills
    assert nodes_of(session.path)["1:1"]["fillPaints"][0]["colorVar"]["value"]["alias"] == by_key("accent")


@pytest.fixture
def branded(load):
    """Text in a font that is nowhere, whose one glyph is a square of one em."""
    square = b"".join(struct.pack("<Bff", 2 - (at == 0), *xy) for at, xy in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)]))
    line = {
        "position": {"x": 0, "y": 20},
        "width": 20,
        "lineY": 0,
        "lineHeight": 24,
        "firstCharacter": 0,
        "endCharacter": 1,
    }
    glyph = {"commandsBlob": 0, "position": {"x": 0, "y": 20}, "fontSize": 20, "firstCharacter": 0, "advance": 1}
    fields = {
        "fontName": {"family": "No Such Font", "style": "Regular", "postscript": ""},
        "derivedTextData": {"layoutSize": {"x": 20, "y": 24}, "baselines": [line], "glyphs": [glyph]},
        "textAutoResize": "WIDTH_AND_HEIGHT",
        "fontSize": 20,
        "fillPaints": [solid(1, 0, 0)],
    }
    frame = node("1:1", "FRAME", box=(0, 0, 20, 24), stackMode="HORIZONTAL")
    return load([frame, text("1:2", "1:1", "i", box=(0, 0, 20, 24), **fields)], blobs=[square + b"\0"])


def test_text_in_a_missing_font_keeps_its_size_and_outlines_also_in_a_copy(branded):
    with branded.transaction() as figma:
        figma.node("1:1").padding_left = 5
        copy = figma.node("1:2").clone().set({"fills": [paint("blue")]}).id
    with reopened(branded).read() as figma:
        assert figma.node("1:2").bounds == (5, 0, 20, 24)
        for id, color in (("1:2", "red"), (copy, "blue")):
            assert_pixel(figma.export([figma.node(id)], region=figma.node(id).bounds), 18, 2, color)


def test_editing_it_falls_back_with_a_warning_and_drops_the_outlines(branded):
    assert "No Such Font" in str(branded.call("get_font_status").value)
    result = branded.call("set_text", {"id": "1:2", "text": "iii"})
    assert "No Such Font" in " ".join(result.warnings)
    saved = nodes_of(branded.path)["1:2"]
    assert (saved["fontName"]["family"], saved["textData"]["characters"]) == ("No Such Font", "iii")
    assert "derivedTextData" not in saved
