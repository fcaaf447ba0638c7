"""What Figma has added lately, and what it does with files that it did not write. Built by hand in its own terms."""

from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from opencore_fig import kiwi
from opencore_fig.raw import guid_of
from opencore_fig.writing.source import own_schema
from tests.plugins.fig import designs
from tests.plugins.fig.designs import named
from tests.plugins.fig.files import (
    HIDDEN,
    as_figma_reads,
    assert_same_design,
    fig_bytes,
    instance,
    node,
    nodes_of,
    path_to,
    reopened,
    solid,
    text,
)

RED = {"r": 1, "g": 0, "b": 0}
FIXED = {"stackPrimarySizing": "FIXED"}
LATER = own_schema().extended(
    kiwi.Schema.from_text("""
        enum StackJustify { SPIRAL=40 }
        enum StackMode { MASONRY=40 }
        enum StackCounterAlign { FLOAT=40 }
        enum TextWrapStyle { AUTO BALANCE PRETTY }
        message NodeChange { textWrapStyle:TextWrapStyle=900 }
    """)
)


def stack(places, frame=(400, 100), child=None, **fields):
    children = [
        node(f"2:{at}", "ROUNDED_RECTANGLE", "1:1", chr(40 + at), (x, y, 100, 100), **(child or {}))
        for at, (x, y) in enumerate(places)
    ]
    return [node("1:1", "FRAME", box=(0, 0, *frame), **{"stackMode": "HORIZONTAL"} | fields), *children]


def places(session):
    with session.read() as figma:
        return [(round(each.x), round(each.y)) for each in figma.node("1:1").children]


def run(session, code):
    return session.call("eval", {"code": f"const $ = id => figma.getNodeById(id); {code}"})


@pytest.mark.parametrize(
    ("fields", "stored"),
    [
        ({"stackPrimaryAlignItems": "SPACE_AROUND"}, [(50, 0), (250, 0)]),
        ({"stackPrimaryAlignItems": "SPACE_EVENLY_CSS"}, [(67, 0), (233, 0)]),
        ({"stackPrimaryAlignItems": "SPACE_EVENLY"}, [(0, 0), (300, 0)]),
        ({"stackMode": "VERTICAL", "stackWrap": "WRAP"}, [(0, 0), (100, 0)]),
    ],
)
def test_newer_layouts_keep_their_places_through_an_edit(load, fields, stored):
    session = load(stack(stored, **FIXED, **fields))
    run(session, '$("2:0").resize(100, 99)')
    assert places(reopened(session)) == stored
    with session.transaction() as figma:
        copy = figma.node("1:1").clone().id
    assert fields.items() <= nodes_of(session.path)[copy].items()


@pytest.mark.parametrize(
    ("fields", "child"),
    [
        ({"stackPrimaryAlignItems": "SPIRAL"}, {}),
        ({"stackMode": "MASONRY"}, {}),
        ({}, {"stackChildAlignSelf": "FLOAT"}),
    ],
)
def test_an_unknown_layout_keeps_figmas_geometry_and_warns(load, fields, child):
    session = load(stack([(30, 7), (170, 9)], child=child, **FIXED, **fields), schema=LATER)
    (value,) = [*fields.values(), *child.values()]
    assert f"is {value}, which OpenCore does not know" in run(session, '$("2:0").resize(100, 90)').warnings[0]
    assert places(reopened(session)) == [(30, 7), (170, 9)]
    saved = nodes_of(session.path)
    assert ({"stackMode": "HORIZONTAL"} | fields).items() <= saved["1:1"].items()
    assert child.items() <= saved["2:0"].items()


@pytest.mark.parametrize(
    ("box", "fields", "child"),
    [
        ((1239, 20), {"stackWrap": "WRAP"}, {"stackChildPrimaryGrow": 1}),
        ((274, 48), {"stackCounterSizing": "RESIZE_TO_FIT"}, {"stackChildAlignSelf": "STRETCH"}),
    ],
)
def test_a_hugging_frame_whose_child_fills_it_keeps_its_length(load, box, fields, child):
    inner = {"stackMode": "HORIZONTAL", "stackCounterSizing": "RESIZE_TO_FIT"}
    session = load(
        [
            node("1:1", "SYMBOL", box=(0, 0, *box), stackMode="HORIZONTAL", **fields),
            node("1:2", "FRAME", "1:1", box=(0, 0, *box), **inner, **child),
            node("1:3", "ELLIPSE", "1:2", box=(0, 0, 274, 20)),
            instance("1:4", "1:1", position="#", box=(0, 0, *box)),
        ]
    )
    run(session, '$("1:3").resize(270, 18); $("1:3").resize(274, 20)')
    with reopened(session).read() as figma:
        assert [(each.width, each.height) for each in figma.current_page.children] == [box, box]


def test_a_frame_that_is_as_long_as_its_content_still_follows_it(load):
    session = load(
        [
            node("1:1", "FRAME", stackMode="HORIZONTAL"),
            node("1:2", "FRAME", "1:1", stackMode="HORIZONTAL", stackChildPrimaryGrow=1),
            node("1:3", "ELLIPSE", "1:2"),
        ]
    )
    assert run(session, '$("1:3").resize(60, 100); return $("1:1").width').value == 60


@pytest.mark.parametrize("own", [{}, {"fillPaints": [solid(0, 0, 1)], "cornerRadius": 2, "strokeWeight": 1}])
def test_an_instance_has_its_components_paints_and_radii_unless_an_override_lists_them(load, own):
    override = {"guidPath": path_to("1:1"), "cornerRadius": 4}
    main = node("1:1", "SYMBOL", fillPaints=[solid(1, 0, 0)], cornerRadius=10)
    with load(
        [main, instance("1:2", "1:1", **own), instance("1:3", "1:1", overrides=[override], **own)]
    ).read() as figma:
        looks = [(figma.node(id).fills[0]["color"], figma.node(id).corner_radius) for id in ("1:2", "1:3")]
    assert looks == [(RED, 10), (RED, 4)]


@pytest.mark.parametrize("absent", [(), ("transform",)])
def test_a_generated_file_is_laid_out_on_opening(load, absent):
    nodes = [{k: v for k, v in each.items() if k not in absent} for each in stack([(0, 0), (0, 0)], stackSpacing=8)]
    session = load(nodes)
    assert places(session) == [(0, 0), (108, 0)]
    run(session, '$("1:1").name = "Row"')
    saved = nodes_of(session.path)
    assert (saved["1:1"]["size"]["x"], saved["2:1"]["transform"]["m02"]) == (208, 108)


@pytest.mark.parametrize(("packing", "x"), [(ZIP_STORED, 90), (ZIP_DEFLATED, 0)])
def test_one_odd_row_among_many_counts_only_in_a_file_that_figma_did_not_pack(workspace, packing, x):
    rows = [node(f"1:{at}", "FRAME", stackMode="HORIZONTAL", **FIXED) for at in range(9)]
    rows += [node(f"2:{at}", "ELLIPSE", f"1:{at}", box=(0 if at else 90, 0, 5, 5)) for at in range(9)]
    with ZipFile(workspace.root / "a.fig", "w", packing) as archive:
        archive.writestr("canvas.fig", fig_bytes(rows))
        archive.writestr("meta.json", '{"client_meta": {"render_coordinates": {}}}')
    with workspace.open("a.fig").read() as figma:
        assert figma.node("2:0").x == x


def test_the_ranges_of_a_text_property_outlast_an_edit(load):
    bold = {"styleID": 1, "fontName": {"family": "Inter", "style": "Bold", "postscript": ""}}
    value = {"characters": "Buy now", "characterStyleIDs": [1, 1, 1], "styleOverrideTable": [bold]}
    definition = {
        "id": guid_of("5:1"),
        "name": "Label",
        "type": "TEXT",
        "initialValue": {"textValue": {"characters": "a"}},
    }
    reference = {"defID": guid_of("5:1"), "componentPropNodeField": "TEXT_DATA"}
    session = load(
        [
            node("1:1", "SYMBOL", componentPropDefs=[definition]),
            text("1:2", "1:1", "a", componentPropRefs=[reference]),
            instance("1:3", "1:1", componentPropAssignments=[{"defID": guid_of("5:1"), "value": {"textValue": value}}]),
        ]
    )
    run(session, '$("1:2").fontSize = 20; $("1:3").resize(200, 50)')
    with as_figma_reads(session).read() as figma:
        label = figma.node("I1:3;1:2")
        assert [label.get_range_font_name(at, at + 1)["style"] for at in (2, 3)] == ["Bold", "Regular"]


def test_a_deleted_variable_is_in_no_list_and_still_gives_its_value(load):
    def variable(id, **fields):
        values = {"entries": [{"modeID": guid_of("7:0"), "variableData": {"value": {"floatValue": 6}}}]}
        fields |= {"variableSetID": {"guid": guid_of("2:1")}, "variableResolvedType": "FLOAT"}
        return node(id, "VARIABLE", "0:2", variableDataValues=values, **fields)

    alias = {"variableData": {"value": {"alias": {"guid": guid_of("2:3")}}}, "variableField": "CORNER_RADIUS"}
    session = load(
        [
            HIDDEN,
            node("2:1", "VARIABLE_SET", "0:2", variableSetModes=[{"id": guid_of("7:0"), "name": "Mode"}]),
            *(variable("2:2"), variable("2:3", isSoftDeleted=True)),
            node("1:1", "FRAME", variableConsumptionMap={"entries": [alias]}),
        ]
    )
    with session.read() as figma:
        assert [each.name for each in figma.variables.get_local_variables()] == ["2:2"]
        assert (figma.node("1:1").corner_radius, figma.variables.variable("VariableID:2:3").remote) == (6, False)


def test_the_axes_of_a_variable_font(load):
    font = {"family": "Inter", "style": "Regular", "postscript": ""}
    axes = [{"axisTag": int.from_bytes(b"wght"), "axisName": "Weight", "value": 550}]
    session = load([text("1:1", "0:1", "a", fontName=font, fontVariations=axes)])
    assert run(session, 'return $("1:1").fontName.variationSettings').value == {"wght": 550}
    run(session, '$("1:1").fontName = {family: "Inter", style: "Regular", variationSettings: {opsz: 20}}')
    saved = nodes_of(session.path)["1:1"]
    assert saved["fontVariations"] == [{"axisTag": int.from_bytes(b"opsz"), "axisName": "Optical size", "value": 20}]
    assert saved["detachOpticalSizeFromFontSize"]


def test_the_wrap_style_is_figmas_field_where_the_file_has_one(load):
    session = load([text("1:1", "0:1", "a", textWrapStyle="BALANCE")], schema=LATER)
    assert (
        run(session, 'const was = $("1:1").textWrapStyle; $("1:1").textWrapStyle = "PRETTY"; return was').value
        == "BALANCE"
    )
    assert nodes_of(session.path)["1:1"]["textWrapStyle"] == "PRETTY"


@pytest.mark.parametrize("part", [designs.surfaces, designs.slots, designs.brands, designs.prototype])
def test_figmas_own_fields_hold_them(session, part):
    with session.transaction() as figma:
        part(figma)
    assert session.save_as("a.fig").warnings == ()
    assert_same_design(session, as_figma_reads(session))


def test_slot_content_is_a_frame_on_the_hidden_page(session):
    with session.transaction() as figma:
        designs.slots(figma)
        use = named(figma, "Filled").id
    nodes = nodes_of(reopened(session).path)
    (assignment,) = nodes[use]["componentPropAssignments"]
    (content,) = [
        each for each in nodes.values() if each["guid"] == assignment["varValue"]["value"]["slotContentIdValue"]["guid"]
    ]
    (page,) = [each for each in nodes.values() if each["guid"] == content["parentIndex"]["guid"]]
    assert (content["isSlotContent"], page["internalOnly"]) == (True, True)


@pytest.mark.parametrize(("name", "kinds"), [("f2s-noise-grain", {"NOISE", "TEXTURE"}), ("aurochs-tabbar", {"GLASS"})])
def test_the_newer_effects_of_real_files_are_read(workspace, shared, name, kinds):
    with workspace.open(shared / "fig" / f"{name}.fig").read_records() as document:
        assert kinds <= {
            each["type"] for record in document.records.values() for each in record.props.get("effects", ())
        }


def test_nodes_have_the_fields_that_figmas_always_have(sample):
    pen = {"strokeWeight", "strokeAlign", "strokeJoin"}
    for each in nodes_of(sample).values():
        if each["type"] not in ("VARIABLE", "VARIABLE_SET", "VARIABLE_OVERRIDE") and "styleType" not in each:
            usual = {"CANVAS": set(), "SYMBOL": pen | {"isSymbolPublishable"}}.get(each["type"], pen)
            assert usual | {"transform", "visible", "opacity"} <= each.keys(), each["name"]


def test_a_variable_name_that_figma_refuses_is_reported(session):
    with session.transaction() as figma:
        figma.create_variable("space.small", "FLOAT", figma.create_variable_collection("Sizes").id, 4)
    assert 'Rename "space.small"' in session.save_as("a.fig").warnings[0]
