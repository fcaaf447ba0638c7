import pytest

from opencore import Registry, Settings, Workspace
from opencore.document import to_hex
from opencore.testing import check_refusal, check_tool

BOLD = {"family": "Inter", "style": "Bold"}
RED = [{"type": "SOLID", "color": "red"}]
NESTED = """<Component name="Chip" flex="row" p={8} bg="red"><Text name="Label" color="red">a cat</Text></Component>
<Component name="Card" flex="row"><Instance name="Inner" of="Chip"/></Component>
<Instance name="Plain" of="Card"/><Instance name="Changed" of="Card"/>"""


def replace(session, kind, find=None, replacement=None, **options):
    arguments = {"kind": kind, "find": find, "replacement": replacement} | options
    return check_tool(session, "find_and_replace", arguments).value


def label(figma, id):
    return figma.node(id).find_one(lambda node: node.type == "TEXT")


def colors(paints):
    return [to_hex(each["color"], each.get("opacity", 1)) for each in paints]


def test_a_colour_is_replaced_wherever_it_is_and_keeps_its_opacity(session):
    with session.transaction() as figma:
        stops = [{"position": 0, "color": "#f008"}, {"position": 1, "color": "#fe0000"}]
        box = figma.create_rectangle().set({"visible": False, "strokes": [{"type": "SOLID", "color": "#f008"}]})
        box.fills = [{"type": "GRADIENT_LINEAR", "gradientStops": stops, "gradientTransform": [[1, 0, 0], [0, 1, 0]]}]
        box.effects = [{"type": "DROP_SHADOW", "color": "red", "offset": {"x": 0, "y": 1}, "radius": 2}]
        text = figma.create_text().set({"characters": "one two"})
        text.set_range_fills(0, 3, RED)
    assert replace(session, "color", "red", "#00f")["changed"] == 2
    assert colors([*box.fills[0]["gradientStops"], *box.strokes]) == ["#0000ff88", "#fe0000", "#0000ff88"]
    assert colors([*box.effects, *text.get_range_fills(0, 3), *text.get_range_fills(3, 7)]) == [
        *("#0000ff", "#0000ff", "#000000")
    ]
    replace(session, "color", "#00f8", "lime")
    assert colors([*box.strokes, *box.effects]) == ["#00ff00", "#0000ff"]


def test_instances_follow_their_component_and_overrides_are_replaced_once(session, draw):
    ids = draw(NESTED)
    with session.transaction() as figma:
        label(figma, ids["Changed"]).set({"characters": "cat, cat", "strokes": RED})
    replace(session, "text", "cat", "cats")
    replace(session, "color", "red", "blue")
    assert [label(figma, ids[name]).characters for name in ("Chip", "Plain", "Changed")] == [
        *("a cats", "a cats", "cats, cats")
    ]
    assert colors([*label(figma, ids["Plain"]).fills, *label(figma, ids["Changed"]).strokes]) == ["#0000ff"] * 2
    assert figma.node(ids["Plain"]).overrides == [{"id": ids["Plain"], "overriddenFields": ["name"]}]
    assert [sorted(each["overriddenFields"]) for each in figma.node(ids["Changed"]).overrides] == [
        ["name"],
        ["characters", "strokes"],
    ]


def test_an_instance_gets_an_override_where_its_component_is_out_of_reach(tmp_path):
    with Workspace(
        tmp_path, registry=Registry(Settings(offline=True, libraries=(tmp_path / "kit.design",)))
    ) as workspace:
        workspace.new("kit.design").call("render", {"jsx": NESTED})
        session = workspace.new("app.design")
        id = session.call("render", {"jsx": '<Instance of="Card"/>'}).value["id"]
        replace(session, "text", "cat", "dog", page="*")
        replace(session, "color", "red", "blue")
        with session.read() as figma:
            assert (label(figma, id).characters, colors(label(figma, id).fills)) == ("a dog", ["#0000ff"])


def test_text_that_a_property_gives_is_replaced_in_the_property(session):
    with session.transaction() as figma:
        main = figma.create_component()
        main.append_child(text := figma.create_text().set({"characters": "Buy"}))
        text.component_property_references = {
            "characters": (key := main.add_component_property("Label", "TEXT", "Buy"))
        }
        plain, changed = main.create_instance(), main.create_instance()
        changed.set_properties({key: "Buy now"})
    replace(session, "text", "Buy", "Buy it")
    assert [each.component_properties[key]["value"] for each in (plain, changed)] == ["Buy it", "Buy it now"]


@pytest.mark.parametrize(
    ("find", "new", "options", "expected"),
    [
        ("cat", r"\1$&", {}, [r"😀 \1$&", r" Cat \1$&s cafe" + "\u0301"]),
        ("CAT", "dog", {"match_case": False, "whole_word": True}, ["😀 dog", " dog cats cafe\u0301"]),
        ("t C", "", {}, ["😀 ca", "at cats cafe\u0301"]),
        ("café", "bar", {}, ["😀 cat", " Cat cats bar"]),
        ("cafe", "bar", {}, ["😀 cat", " Cat cats cafe\u0301"]),
    ],
)
def test_replacing_words_keeps_the_ranges(session, find, new, options, expected):
    with session.transaction() as figma:
        text = figma.create_text().set({"characters": "😀 cat Cat cats cafe\u0301"})
        text.set_range_font_name(0, 6, BOLD)
    replace(session, "text", find, new, **options)
    assert [each["characters"] for each in text.get_styled_text_segments(["fontName"])] == expected


def test_a_font_is_replaced_in_ranges_and_each_keeps_its_style(session):
    with session.transaction() as figma:
        text = figma.create_text().set({"characters": "one two"})
        text.set_range_font_name(0, 3, BOLD)

    def fonts():
        return [tuple(each["fontName"].values()) for each in text.get_styled_text_segments(["fontName"])]

    replace(session, "font", "inter/bold", "Inter/semibold")
    assert fonts() == [("Inter", "Semi Bold"), ("Inter", "Regular")]
    result = session.call("find_and_replace", {"kind": "font", "find": "Inter", "replacement": "No Such"})
    assert fonts() == [("No Such", "Semi Bold"), ("No Such", "Regular")]
    assert "is missing" in result.warnings[0]


def test_styles_and_variables_stay_linked_and_change_with_the_whole_document(session):
    with session.transaction() as figma:
        ink = figma.create_variable("ink", "COLOR", figma.create_variable_collection("Theme").id, "red")
        style = figma.create_paint_style()
        style.name, style.paints = "Alert", RED
        bound, styled = figma.create_rectangle(), figma.create_rectangle().set({"fillStyleId": style.id})
        bound.bind("fills", ink)
    result = replace(session, "color", "red", "blue")
    assert (result["changed"], [each["why"].split('"')[1] for each in result["skipped"]]) == (0, ["ink", "Alert"])
    assert replace(session, "color", "red", "blue", page="*")["skipped"] == []
    assert colors([*bound.fills, *styled.fills]) == ["#0000ff"] * 2
    assert (styled.fill_style_id, bound.bound_variables["fills"][0]["id"]) == (style.id, ink.id)


def test_raw_values_are_bound_where_one_variable_fits(session, draw):
    ids = draw(NESTED + '<Frame name="Box" rounded={8} bg="lime" stroke="#ff000080"/>')
    with session.transaction() as figma:
        theme = figma.create_variable_collection("Theme").id
        for name, value in (("brand", "red"), ("one", "lime"), ("two", "lime"), ("space/m", 8), ("radius/m", 8)):
            figma.create_variable(name, "FLOAT" if value == 8 else "COLOR", theme, value)
        label(figma, ids["Changed"]).set_range_fills(0, 1, [*RED, *RED])
        figma.node(ids["Changed"]).corner_radius = 8
        before = figma.export([figma.current_page]).data
    (skipped,) = replace(session, "raw_values")["skipped"]
    assert '"one", "two", which fit equally well' in skipped["why"]

    def bound(node):
        aliases = {field: each[0] if isinstance(each, list) else each for field, each in node.bound_variables.items()}
        return {figma.variables.variable(each["id"]).name for each in aliases.values()}

    assert [bound(figma.node(ids[name])) for name in ("Chip", "Box", "Changed")] == [
        *({"brand", "space/m"}, {"radius/m"}, {"radius/m"})
    ]
    assert "boundVariables" in label(figma, ids["Changed"]).get_range_fills(0, 1)[1]
    assert figma.node(ids["Plain"]).overrides == [{"id": ids["Plain"], "overriddenFields": ["name"]}]
    with session.read() as now:
        assert now.export([now.current_page]).data == before
    assert replace(session, "raw_values")["changed"] == 0
    replace(session, "color", "lime", "two")
    assert bound(figma.node(ids["Box"])) == {"radius/m", "two"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"kind": "text", "find": "", "replacement": "a"}, "needs both"),
        ({"kind": "color", "find": "red", "replacement": "blu"}, "neither a colour nor a variable"),
        ({"kind": "color", "find": "reed", "replacement": "blue"}, "reed"),
        ({"kind": "color", "find": "red", "replacement": "blue", "whole_word": True}, "only for"),
        ({"kind": "font", "find": "/Bold", "replacement": "Inter"}, "names no font"),
        ({"kind": "raw_values", "find": "red"}, "takes no find"),
    ],
)
def test_what_cannot_be_replaced_is_refused(session, arguments, words):
    check_refusal(session, "find_and_replace", arguments, words)


@pytest.mark.parametrize(("kind", "changed"), [("text", {"club"}), ("font", {"base", "scoped"})])
def test_words_and_fonts_leave_each_others_variables_alone(session, kind, changed):
    with session.transaction() as figma:
        collection = figma.create_variable_collection("Theme").id
        base, club, scoped = (
            figma.create_variable(n, "STRING", collection, "Inter") for n in ("base", "club", "scoped")
        )
        scoped.scopes = ["FONT_FAMILY"]
        text = figma.create_text()
        text.bind("fontFamily", figma.create_variable("body", "STRING", collection, base))
        text.bind("characters", club)
    replace(session, kind, "Inter", "Milan", page="*")
    assert {each.name for each in (base, club, scoped) if each.resolve() == "Milan"} == changed
