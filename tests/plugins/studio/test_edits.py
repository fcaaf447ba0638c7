"""What the page's intentions do to the document."""

import random
from pathlib import Path

import pytest

from opencore import Workspace
from opencore.document import to_hex
from opencore.figma import to_json
from opencore.testing import assert_sound
from tests.plugins.studio.gestures import random_edit
from tests.plugins.studio.visiting import Refused, Visitor

CLIPBOARDS = sorted((Path(__file__).parents[4] / "shared" / "clipboard").glob("*.html"))
VIEW = [0, 0, 1000, 800]


def read(design, id, what):
    with design.read() as figma:
        return to_json(what(figma.node(id)))


def render(design, jsx, **where):
    return design.call("render", {"jsx": jsx, **where}).value["id"]


def child_names(node):
    return [each.name for each in node.children]


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_keep_the_document_sound_and_are_undone(open_studio, design, ids, seed):
    design.call("create_component", {"id": ids["Card"]})
    rng, start, studio = random.Random(seed), design.snapshot().rows(), open_studio(design, chat=False)
    visitor = Visitor(studio)
    for ticket in map(str, range(60)):
        with design.read() as figma:
            name, targets, arguments = random_edit(rng, figma)
        visitor.ask("show", name=name, ids=targets, arguments=arguments, ticket=ticket)
        try:
            visitor.ask("edit", name=name, ids=targets, arguments=arguments, ticket=ticket)
        except Refused as refusal:
            assert "InternalError" not in str(refusal) and "script" not in str(refusal)
    assert_sound(design)
    assert len(design.history()) > 20
    for _ in design.history()[2:]:
        visitor.ask("undo")
    assert design.snapshot().rows() == start
    assert visitor.layer_names([ids["Screen"], ids["Card"]]) == ["Screen", "Dot", "Card", "Title", "Bar"]


def test_what_is_only_shown_is_not_saved_and_goes_with_its_page(open_studio, design, ids):
    studio = open_studio(design)
    first, second = Visitor(studio), Visitor(studio)
    first.ask("select", page=first.page, ids=[ids["Dot"]])
    first.ask("show", name="nudge", ids=[ids["Dot"]], arguments={"dx": 5, "dy": 0}, ticket="a")
    design.call("update_node", {"id": ids["Dot"], "x": 100})
    second.until(lambda: second.state["properties"]["values"]["x"] == 105)
    first.view.close()
    second.until(lambda: second.state["properties"]["values"]["x"] == 100)
    assert len(design.history()) == 2


def test_an_edit_that_is_made_is_not_shown_again(visitor, ids):
    edit = {"name": "nudge", "ids": [ids["Dot"]], "arguments": {"dx": 5, "dy": 0}, "ticket": "a"}
    for method in ("show", "edit", "show"):
        visitor.ask(method, **edit)
    assert visitor.ask("outlines", ids=[ids["Dot"]])[0]["matrix"][4] == 265


def test_what_follows_a_refused_edit_hits_nothing(visitor, design, ids):
    with pytest.raises(Refused):
        visitor.ask("edit", name="ungroup", ids=[ids["Dot"]], ticket="a")
    with pytest.raises(Refused, match="Select a layer"):
        visitor.ask("edit", name="group", ids=[], after="a")


def test_an_entry_is_found_again_in_a_list_that_has_changed(visitor, design, ids):
    def set_fills(*colors):
        with design.transaction() as figma:
            figma.node(ids["Dot"]).fills = [{"type": "SOLID", "color": each} for each in colors]

    set_fills("red", "blue")
    place = ["fills", 1, 2, read(design, ids["Dot"], lambda node: node.fills[1])]
    set_fills("blue")
    visitor.edit("change_entry", [ids["Dot"]], place=place, path=["opacity"], value=0.5)
    assert read(design, ids["Dot"], lambda node: [(to_hex(f["color"]), f["opacity"]) for f in node.fills]) == [
        ["#0000ff", 0.5]
    ]
    with pytest.raises(Refused, match="removed meanwhile"):
        visitor.edit("change_entry", [ids["Dot"]], place=place, action="remove")


def test_where_two_change_the_same_word_the_user_is_told(visitor, design, ids):
    design.call("set_text", {"id": ids["Title"], "text": "Howdy"})
    reply = visitor.ask("edit", name="reword", ids=[ids["Title"]], arguments={"text": "Hi", "was": "Hello"})
    assert read(design, ids["Title"], lambda node: node.characters) == "Hi"
    assert "same words" in reply["warnings"][0]


def test_a_layer_keeps_filling_its_width_in_a_flow_of_the_other_direction(visitor, design, ids):
    row = render(design, '<Frame flex="row" w={300} h={80}><Rect name="Wide" w="fill" h={10} /></Frame>', x=0, y=500)
    wide = read(design, row, lambda node: node.children[0].id)
    visitor.edit("drop", [wide], target=ids["Title"], where="below")
    assert read(design, ids["Card"], child_names) == ["Title", "Wide", "Bar"]
    assert read(design, wide, lambda node: (node.width, node.height)) == [180, 10]


def test_a_layer_dropped_in_layers_is_never_clipped_away(visitor, design, ids):
    far = render(design, '<Frame w={200} h={200} overflow="hidden" />', x=1000, y=100)
    visitor.edit("drop", [ids["Dot"]], target=far, where="into")
    assert read(design, ids["Dot"], lambda node: (node.x, node.y)) == [50, 60]


def test_in_a_grid_a_dragged_layer_takes_the_cell_under_it(visitor, design):
    cells = "".join(f'<Rect name="{name}" w={{20}} h={{20}} />' for name in "abc")
    grid = render(design, f'<Frame flex="row" w={{200}} h={{200}}>{cells}</Frame>', x=0, y=500)
    visitor.edit("set_direction", [grid], mode="GRID")
    a = read(design, grid, lambda node: node.children[0].id)

    def places():
        return read(design, grid, lambda node: {each.name: (each.x, each.y) for each in node.children})

    visitor.edit("move", [a], dx=0, dy=0, at=[150, 520])
    assert places() == {"a": [100, 0], "b": [0, 0], "c": [0, 100]}
    visitor.edit("move", [a], dx=0, dy=0, at=[150, 650])
    assert places() == {"a": [100, 100], "b": [0, 0], "c": [0, 100]}


def test_auto_layout_is_read_from_where_the_layers_lie(visitor, design):
    boxes = "".join(
        f'<Rect name="{x}" x={{{x}}} y={{{50 - h / 2}}} w={{20}} h={{{h}}} />' for x, h in ((64, 10), (0, 40), (32, 20))
    )
    frame = render(design, f"<Frame w={{300}} h={{300}}>{boxes}</Frame>", x=0, y=500)
    before = read(design, frame, lambda node: {each.id: each.bounds for each in node.children})
    (row,) = visitor.edit("add_auto_layout", list(before))
    assert read(design, row, lambda n: (n.layout_mode, n.item_spacing, child_names(n))) == [
        "HORIZONTAL",
        12,
        ["0", "32", "64"],
    ]
    assert read(design, row, lambda node: {each.id: each.bounds for each in node.children}) == before


@pytest.mark.parametrize(("step", "gap"), [(28, -12), (4, 10), (0, 10)])
def test_auto_layout_keeps_an_overlap_and_spreads_a_pile(visitor, design, step, gap):
    avatars = [render(design, "<Ellipse w={40} h={40} />", x=step * at, y=500) for at in range(3)]
    (row,) = visitor.edit("add_auto_layout", avatars)
    assert read(design, row, lambda node: [each.x for each in node.children]) == [0, 40 + gap, 80 + 2 * gap]


def test_a_frame_takes_in_what_it_is_drawn_around(visitor, design, ids):
    (frame,) = visitor.edit("draw", [visitor.page], type="FRAME", start=[250, 150], end=[380, 280], at=[250, 150])
    assert read(design, frame, lambda node: (node.parent.name, child_names(node))) == ["Screen", ["Dot"]]
    assert read(design, ids["Dot"], lambda node: node.bounds) == [260, 160, 100, 100]


def test_a_typed_rotation_is_about_the_centre(visitor, design, ids):
    visitor.edit("set", [ids["Card"]], props={"rotation": 90})
    assert read(design, ids["Card"], lambda node: node.bounds) == pytest.approx([70, -30, 100, 200])


def test_pasting_again_goes_beside_and_another_frame_gets_the_same_place(visitor, design, ids):
    copied = visitor.ask("copy", ids=[ids["Screen"]])
    first = visitor.edit("insert", [ids["Screen"]], view=VIEW, **copied)
    second = visitor.edit("insert", first, view=VIEW, **copied)
    assert [read(design, id, lambda node: (node.parent.type, node.x)) for id in (*first, *second)] == [
        ["PAGE", 440],
        ["PAGE", 880],
    ]
    (dot,) = visitor.edit("insert", second, view=VIEW, **visitor.ask("copy", ids=[ids["Dot"]]))
    assert read(design, dot, lambda node: (node.parent.id, node.x, node.y)) == [second[0], 260, 160]


def test_a_copy_is_of_the_layer_as_it_was(visitor, design, ids):
    pytest.importorskip("opencore_fig")
    copied = visitor.ask("copy", ids=[ids["Dot"]])
    design.call("set_fill", {"id": ids["Dot"], "color": "#000000"})
    (dot,) = visitor.edit("insert", [visitor.page], view=VIEW, **copied)
    assert read(design, dot, lambda node: to_hex(node.fills[0]["color"])) == "#ff0000"


def cut(visitor, *ids):
    pytest.importorskip("opencore_structure")
    copied = visitor.ask("copy", ids=list(ids), cut=True)
    visitor.edit("remove", list(ids))
    return copied


@pytest.mark.parametrize("suffix", [".design", ".fig"])
@pytest.mark.parametrize("what", ["component", "variant", "set", "screen"])
def test_a_main_component_that_is_cut_and_pasted_keeps_its_instances(open_studio, workspace, design, what, suffix):
    if suffix == ".fig":
        pytest.importorskip("opencore_fig")
    with design.transaction() as figma:
        screen, main = figma.current_page.children[0], figma.create_component().set({"name": "Kind=Plain"})
        figma.create("TEXT", main).characters = "Go"
        owner = figma.combine_as_variants([main, figma.create_component()]) if what in ("variant", "set") else main
        screen.append_child(owner)
        main.create_instance().set({"name": "Use"}).children[0].characters = "Stop"
        figma.create_page().name = "Parts"
    design.save_as(f"moved{suffix}")
    visitor = Visitor(open_studio(session := workspace.open(f"moved{suffix}")))
    with session.read() as figma:
        use, parts = figma.current_page.children[-1], figma.page("Parts").id
        main = use.main_component
        use, moved = use.id, {"set": main.parent, "screen": figma.current_page.children[0]}.get(what, main).id
        main = main.id
    assert visitor.edit("insert", [parts], view=VIEW, **cut(visitor, moved)) == [moved]
    session.call("set_fill", {"id": main, "color": "#123456"})
    assert_sound(session)
    with Workspace(workspace.root, registry=workspace.registry) as other, other.open(session.path).read() as figma:
        use = figma.node(use)
        assert (use.main_component.id, use.main_component.page.name) == (main, "Parts")
        assert (to_hex(use.fills[0]["color"]), use.children[0].characters) == ("#123456", "Stop")


@pytest.mark.parametrize("selected", ["nothing", "the set", "a variant"])
def test_a_variant_that_is_cut_is_pasted_back_into_its_set(visitor, design, selected):
    with design.transaction() as figma:
        plain, loud = (figma.create_component().set({"name": f"Kind={kind}"}) for kind in ("Plain", "Loud"))
        label, chip = figma.create("TEXT", plain), figma.combine_as_variants([plain, loud])
        key = chip.add_component_property("Label", "TEXT", "Go")
        label.component_property_references = {"characters": key}
        (use := plain.create_instance()).set_properties({key: "Stop"})
        target = {"nothing": figma.current_page, "the set": chip, "a variant": loud}[selected].id
        plain, chip, use = plain.id, chip.id, use.id
    visitor.edit("insert", [target], view=VIEW, **cut(visitor, plain))
    assert read(design, plain, lambda node: node.parent.id) == chip
    assert read(design, chip, lambda node: sorted(node.component_property_definitions)) == ["Kind", key]
    assert read(design, use, lambda node: (node.variant_properties, node.children[0].characters)) == [
        {"Kind": "Plain"},
        "Stop",
    ]


def paste(visitor, design, id, target, how):
    if how == "copy, then change":
        pytest.importorskip("opencore_fig")
    copied = cut(visitor, id) if how == "cut" else visitor.ask("copy", ids=[id])
    if how == "copy, then change":
        design.call("update_node", {"id": id, "opacity": 0.5})
    return visitor.edit("insert", [target], view=VIEW, **copied)[0]


@pytest.mark.parametrize("how", ["cut", "copy", "copy, then change"])
@pytest.mark.parametrize("flex", ["col", "row"])
@pytest.mark.parametrize(("name", "height"), [("Title", "HUG"), ("Bar", "FIXED")])
def test_a_pasted_layer_goes_on_filling_the_same_side(visitor, design, ids, name, height, flex, how):
    target = render(design, f'<Frame name="Other" w={{300}} h={{200}} flex="{flex}" />', x=500, y=0)
    visitor.edit("set", [ids[name]], props={"layoutSizingHorizontal": "FILL"})
    tall = read(design, ids[name], lambda node: node.height)
    layer = paste(visitor, design, ids[name], target, how)
    found = read(design, layer, lambda node: (node.layout_sizing_horizontal, node.layout_sizing_vertical))
    assert found == ["FILL", height]
    assert read(design, layer, lambda node: (node.width, node.height)) == pytest.approx([300, tall])


@pytest.mark.parametrize("how", ["cut", "copy", "copy, then change"])
def test_a_pasted_layer_goes_on_ignoring_auto_layout(visitor, design, ids, how):
    visitor.edit("set", [ids["Bar"]], props={"layoutPositioning": "ABSOLUTE"})
    visitor.edit("set", [ids["Bar"]], props={"x": 90, "y": 70})
    layer = paste(visitor, design, ids["Bar"], ids["Card"], how)
    assert read(design, layer, lambda node: (node.layout_positioning, node.x, node.y)) == ["ABSOLUTE", 90, 70]


def test_links_lead_to_a_screen_that_was_cut_and_pasted(visitor, design, ids):
    pytest.importorskip("opencore_prototype")
    thanks = render(design, '<Frame name="Thanks" />', x=500, y=0)
    design.call("set_prototype", {"layers": [{"id": ids["Dot"], "onClick": "Thanks"}]})
    (pasted,) = visitor.edit("insert", [visitor.page], view=VIEW, **cut(visitor, thanks))
    assert read(design, ids["Dot"], lambda node: node.reactions[0]["actions"][0]["destinationId"]) == pasted
    assert read(design, pasted, lambda node: node.bounds[:2]) == [500, 0]


@pytest.mark.parametrize("how", ["cut", "copy", "copy, then change"])
def test_screens_that_are_pasted_together_lead_to_each_other(visitor, design, ids, how):
    pytest.importorskip("opencore_prototype")
    pytest.importorskip("opencore_fig")
    screens = [ids["Screen"], render(design, '<Frame name="Thanks" />', x=500, y=0)]
    design.call("set_prototype", {"layers": [{"id": ids["Dot"], "onClick": "Thanks"}]})
    copied = cut(visitor, *screens) if how == "cut" else visitor.ask("copy", ids=screens)
    if how == "copy, then change":
        design.call("update_node", {"id": ids["Dot"], "opacity": 0.5})
    screen, thanks = visitor.edit("insert", [visitor.page], view=VIEW, **copied)
    assert read(design, screen, lambda node: node.children[1].reactions[0]["actions"][0]["destinationId"]) == thanks


@pytest.mark.parametrize("to", [0, 1])
def test_a_flow_goes_with_its_first_screen_to_the_page_where_that_is_pasted(visitor, design, ids, to):
    flows = [{"nodeId": ids["Screen"], "name": "Sign in"}]
    with design.transaction() as figma:
        figma.current_page.flow_starting_points = flows
        pages = [figma.current_page.id, figma.create_page().id]
    visitor.edit("insert", [pages[to]], view=VIEW, **cut(visitor, ids["Screen"]))
    assert [read(design, pages[at], lambda page: page.flow_starting_points) for at in (to, 1 - to)] == [flows, []]


def test_a_cut_gives_copies_once_its_layers_are_back_or_their_component_has_gone(visitor, design, ids):
    pytest.importorskip("opencore_fig")
    main = design.call("create_component", {"id": ids["Card"]}).value["id"]
    (instance,) = visitor.edit("duplicate", [main])
    copied = cut(visitor, instance)
    first, second = (visitor.edit("insert", [visitor.page], view=VIEW, **copied) for _ in range(2))
    assert first == [instance] != second
    for id in (*first, *second, main):
        design.call("delete_node", {"id": id})
    (third,) = visitor.edit("insert", [visitor.page], view=VIEW, **copied)
    assert read(design, third, lambda node: child_names(node.main_component)) == ["Title", "Bar"]


@pytest.mark.parametrize("path", CLIPBOARDS[:3] or [None], ids=lambda path: path and path.stem)
def test_a_copy_from_figma_lands_in_the_selected_frame(visitor, design, ids, path):
    pytest.importorskip("opencore_fig")
    if path is None:
        pytest.skip("the copies from Figma are not here")
    pasted = visitor.edit("insert", [ids["Screen"]], view=VIEW, html=path.read_text(), text="")
    assert {read(design, id, lambda node: node.parent.name) for id in pasted} == {"Screen"}
    assert len(design.history()) == 2


@pytest.mark.parametrize("read_only", [False, True])
def test_looking_at_code_writes_no_file(open_studio, cleanup, design, ids, read_only):
    pytest.importorskip("opencore_codegen")
    design.call("create_shape", {"type": "STAR", "x": 0, "y": 0, "width": 9, "height": 9, "parent_id": ids["Screen"]})
    root = design.workspace.root
    session = cleanup.enter_context(Workspace(root, registry=design.registry, read_only=read_only)).open(design.path)
    visitor, before = Visitor(open_studio(session)), sorted(root.rglob("*"))
    for language in ("react", "html", "jsx"):
        assert "Hello" in visitor.ask("code", id=ids["Screen"], language=language)
    assert sorted(root.rglob("*")) == before


@pytest.mark.parametrize("text", ["office  hours \n\nfly", "a 👍🏽 b", "שלום abc", ""])
def test_the_caret_has_a_place_for_every_unit_of_a_text(visitor, design, ids, text):
    visitor.edit("reword", [ids["Title"]], text=text)
    lines = visitor.ask("carets", id=ids["Title"])["lines"]
    assert [len(line["xs"]) - 1 for line in lines] == [len(each.encode("utf-16-le")) // 2 for each in text.split("\n")]
    xs = lines[0]["xs"]
    assert xs[:3] == sorted(set(xs[:3]), reverse=text.startswith("ש"))


def test_errors_and_history_speak_of_layers_and_fields(visitor, design, ids):
    with pytest.raises(Refused) as refusal:
        visitor.edit("set", [ids["Dot"]], props={"layoutSizingHorizontal": "HUG"})
    assert str(refusal.value).endswith(
        "Hug can only be set on auto-layout frames and text. Set direction on “Dot” first."
    )
    design.call("set_layout", {"id": ids["Card"], "direction": "VERTICAL", "spacing": 2, "padding": 3}, actor="Agent")
    latest = visitor.ask("history")["steps"][0]
    assert (latest["summary"], latest["ids"]) == ("Changed gap, padding of “Card”", [ids["Card"]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two\r\nlines", ["TEXT", "Two\nlines"]),
        ("Use <svg> here", ["TEXT", "Use <svg> here"]),
        ('<?xml version="1.0"?>\r\n<!-- Logo -->\r\n<svg width="9" height="9"><circle r="4"/></svg>', ["FRAME", ""]),
    ],
)
def test_pasted_text_is_a_text_or_an_svg(visitor, design, text, expected):
    (id,) = visitor.edit("insert", [visitor.page], view=VIEW, text=text)
    assert read(design, id, lambda node: (node.type, node.value("characters"))) == expected


def test_the_copy_of_a_screen_in_a_section_goes_beside_it(visitor, design, ids):
    section = design.call("create_shape", {"type": "SECTION", "x": -50, "y": -50, "width": 999, "height": 400})
    visitor.edit("drop", [ids["Screen"]], target=section.value["id"], where="into")
    (copy,) = visitor.edit("duplicate", [ids["Screen"]])
    assert read(design, copy, lambda node: (node.parent.type, node.bounds[:2])) == ["SECTION", [440, 0]]


@pytest.mark.parametrize(("edit", "arguments"), [("duplicate", {}), ("move", {"dx": 0, "dy": 0, "copy": True})])
def test_the_copy_of_a_main_component_is_an_instance(visitor, design, ids, edit, arguments):
    (main,) = visitor.edit("make_component", [ids["Card"]])
    (copy,) = visitor.edit(edit, [main], **arguments)
    assert read(design, copy, lambda node: (node.main_component.id, node.bounds)) == [main, [20, 20, 200, 100]]
    assert read(design, ids["Screen"], lambda node: [each.id for each in node.children]) == [main, copy, ids["Dot"]]
