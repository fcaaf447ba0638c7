"""Copying and pasting by way of the HTML that Figma puts on the clipboard."""

import json
import os
import random
import re
from base64 import b64decode
from contextlib import suppress

import pytest
from PIL import Image

from opencore import FileError, LimitError, OpenCoreError, ToolError, testing
from opencore.document import problems
from opencore.document.node_types import ASSETS
from opencore.testing import check_refusal, check_tool
from opencore_fig import container, kiwi
from opencore_fig.clipboard.markup import canvas_in, html_of
from tests.conftest import SHARED
from tests.opencore.random_edits import edit, prepare
from tests.plugins.fig import designs
from tests.plugins.fig.designs import add, named, paint
from tests.plugins.fig.files import LIMIT, alike, assert_same_design, fig_bytes, node, reopened

SAMPLES = [path.stem for path in sorted(SHARED.glob("clipboard/*.html"))] or ["absent"]
CARD = '<Frame name="Row" flex><Component name="Card" flex><Text name="T">Hi</Text></Component></Frame>'


def copy(session, *ids):
    with session.read() as figma:
        ids = list(ids) or [figma.current_page.id]
    return session.call("export_figma_clipboard", {"ids": ids}).value["html"]


def paste(session, html, **arguments):
    return session.call("import_figma_clipboard", {"html": html, **arguments})


def message_in(html):
    canvas = container.read_canvas(canvas_in(html), LIMIT)
    return kiwi.decode(kiwi.Schema.from_bytes(canvas.schema), canvas.message)


def outline(session):
    """What the current page shows, without ids."""
    with session.read() as figma:
        assert list(problems(figma.document)) == []
        return [
            (each.type, each.name, figma.document.absolute_transform(each.record), each.width, each.height)
            + ((each.characters,) if each.type == "TEXT" else ())
            for each in figma.current_page.find_all()
        ]


def assert_same_picture(actual, expected):
    """Outlines are smoothed a little otherwise than glyphs."""
    testing.assert_same_picture(actual, expected, tolerance=128)


def assert_same_page(first, second):
    assert alike(outline(first), outline(second))
    with first.read() as one, second.read() as other:
        assert_same_picture(other.current_page, one.current_page)


def assets(session):
    with session.read() as figma:
        records = figma.document.records.values()
        return sorted((each.type, each.props["name"]) for each in records if each.type in ASSETS | {"COMPONENT"})


def id_of(session, name):
    with session.read() as figma:
        return named(figma, name).id


@pytest.fixture
def system(session):
    with session.transaction() as figma:
        designs.design_system(figma)
    return session


@pytest.mark.parametrize("name", SAMPLES)
def test_figmas_own_copies_arrive_and_go_round(workspace, shared, name):
    html = (shared / "clipboard" / f"{name}.html").read_text()
    (workspace.root / "bare.fig").write_bytes(canvas_in(html))
    original, first, second = workspace.open("bare.fig"), workspace.new("a.fig"), workspace.new()
    assert paste(first, html).warnings == ()
    assert len(first.history()) == 1
    assert_same_page(original, first)
    paste(second, copy(first))
    assert_same_page(original, second)
    assert_same_design(first, reopened(first))


def test_figmas_copies_share_their_components(session, shared):
    def pasted(name):
        return paste(session, (shared / "clipboard" / f"component-component-{name}.html").read_text()).value

    (group,), (main,) = pasted("set")["nodes"], pasted("blue")["nodes"]
    results = [pasted(name) for name in ("instance-blue", "set-component-instance-blue-with-overrides")]
    assert [(each["added"], each["reused"]) for each in results] == [([], [main]), ([], [group])]
    with session.read() as figma:
        instance = figma.node(results[1]["nodes"][0]["id"])
        assert (instance.main_component.name, instance.fills[0]["opacity"]) == ("color=blue", 0.5)
        assert len({(each.x, each.y) for each in figma.current_page.children}) == 4


@pytest.mark.parametrize("part", designs.PARTS)
def test_every_feature_arrives(workspace, session, part):
    with session.transaction() as figma:
        part(figma)
    other = workspace.new()
    other.call("render", {"jsx": "<Frame><Rect /><Rect /></Frame>"})  # It uses the same ids.
    with other.transaction() as figma:
        figma.current_page = figma.create_page()
    paste(other, copy(session))
    assert_same_page(session, other)
    assert_same_design(other, reopened(other))


def test_the_tools_keep_the_contract(system):
    html = copy(system, id_of(system, "First"))
    check_tool(system, "import_figma_clipboard", {"html": html})
    check_tool(system, "export_figma_clipboard", {"ids": [id_of(system, "Label")]})
    check_refusal(system, "import_figma_clipboard", {"html": "<p>Hello</p>"}, "holds no layers from Figma")
    check_refusal(system, "import_figma_clipboard", {"html": html[:900]}, "cut short")
    check_refusal(system, "import_figma_clipboard", {"html": html, "parent_id": id_of(system, "First")}, "instance")


def test_an_instance_brings_what_it_needs_once_and_nothing_else(workspace, system):
    other, html = workspace.new(), copy(system, id_of(system, "Second"))
    paste(other, html)
    brought = assets(other)
    assert set(assets(system)) - set(brought) == {("GRID_STYLE", "Columns"), ("COMPONENT", "Star")}
    again = paste(other, html).value
    assert (assets(other), again["added"]) == (brought, [])
    with other.transaction() as figma, system.read() as source:
        assert_same_picture(figma.node(again["nodes"][0]["id"]), named(source, "Second"))
        assert "ink" in [each.name for each in figma.variables.get_local_variables()]
        assert figma.current_page.selection == figma.current_page.children[1:]


@pytest.mark.parametrize("suffix", ["design", "fig"])
def test_in_its_own_file_it_follows_what_has_changed_since(system, suffix):
    session = reopened(system, f"a.{suffix}")
    html, before = copy(session, id_of(session, "First")), assets(session)
    with session.transaction() as figma:
        named(figma, "Card").set({"name": "Tile", "paddingLeft": 30})
    (pasted,) = paste(session, html).value["nodes"]
    assert len(assets(session)) == len(before)
    with session.read() as figma:
        assert figma.node(pasted["id"]).main_component == named(figma, "Tile")
        assert_same_picture(figma.node(pasted["id"]), named(figma, "First"))


def test_a_namesake_is_reused_only_if_it_is_the_same(workspace, system):
    twin, stranger = workspace.new(), workspace.new()
    for each in (twin, stranger):
        with each.transaction() as figma:
            designs.design_system(figma)
    with stranger.transaction() as figma:
        ink = figma.variables.variable("ink")
        ink.set_value_for_mode(ink.collection.modes[1]["modeId"], "red")
    html = copy(system, id_of(system, "Second"))
    assert paste(twin, html).value["added"] == []
    result = paste(stranger, html).value
    with stranger.read() as figma, system.read() as source:
        assert_same_picture(figma.node(result["nodes"][0]["id"]), named(source, "Second"))
        assert figma.variables.variable("ink").id == ink.id


def test_a_component_that_has_grown_is_added_beside_the_old_one(workspace, session):
    session.call("render", {"jsx": CARD + '<Instance name="I" of="Card" />'})
    other = workspace.new()
    paste(other, copy(session, id_of(session, "I")))
    with session.transaction() as figma:
        designs.text(figma, named(figma, "Card"), "More")
    result = paste(other, copy(session, id_of(session, "I")))
    assert "so both are kept" in result.warnings[0]
    with other.read() as figma:
        assert [len(each.children) for each in figma.current_page.children] == [1, 2]


def test_a_new_variable_joins_its_collection_with_a_value_for_every_mode(workspace, session):
    with session.transaction() as figma:
        theme = figma.create_variable_collection("Theme").id
        for name in ("red", "blue"):
            figma.create_variable(name, "COLOR", theme, name)
            add(figma.current_page, figma.create_rectangle(), name=name).bind("fills", name)
    other = workspace.new()
    paste(other, copy(session, id_of(session, "red")))
    with other.transaction() as figma:
        figma.variables.variable("red").collection.add_mode("Dark")
    paste(other, copy(session, id_of(session, "blue")))
    with other.read() as figma:
        (collection,) = figma.variables.get_local_variable_collections()
        assert [(each.name, len(each.values_by_mode)) for each in collection.variables] == [("red", 2), ("blue", 2)]


def test_an_extension_comes_with_its_values(workspace, session):
    with session.transaction() as figma:
        theme = figma.create_variable_collection("Theme")
        ink, unused = (figma.create_variable(name, "COLOR", theme.id, "black") for name in ("ink", "unused"))
        brand = theme.extend("Brand")
        for each in (ink, unused):
            each.set_value_for_mode(brand.default_mode_id, "teal")
        box = figma.create_rectangle()
        box.bind("fills", "ink")
        box.set_explicit_variable_mode_for_collection(brand, brand.default_mode_id)
    other = workspace.new()
    paste(other, copy(session))
    assert_same_page(session, other)
    assert paste(other, copy(session)).value["added"] == []
    assert ("VARIABLE", "unused") not in assets(other)


@pytest.mark.parametrize("name", ["Label", "Action", "Size=Large", "inside", "Glyph"])
def test_a_part_of_a_component_or_instance_is_copied_as_it_looks(workspace, system, name):
    with system.read() as figma:
        part = named(figma, "First").children[2] if name == "inside" else named(figma, name)
    other, revision = workspace.new(), system.revision()
    paste(other, copy(system, part.id))
    assert system.revision() == revision
    with other.read() as figma, system.read() as source:
        (pasted,), part = figma.current_page.children, source.node(part.id)
        assert (pasted.type, pasted.absolute_bounding_box) == (part.type, part.absolute_bounding_box)
        assert_same_picture(pasted, part)


def test_layers_keep_their_order_and_one_inside_another_comes_once(workspace, session):
    session.call("render", {"jsx": '<Frame name="A"><Rect name="In" /></Frame><Rect name="B" />'})
    html = copy(session, *(id_of(session, name) for name in ("B", "In", "A")))
    assert [each["name"] for each in paste(workspace.new(), html).value["nodes"]] == ["A", "B"]


def test_where_the_layers_go(session):
    jsx = '<Rect name="R" x={10} y={20} w={30} h={30} /><Frame name="F" x={100} w={90} h={90} />'
    session.call("render", {"jsx": jsx + '<Frame name="Row" x={200} w={50} flex p={4} />'})
    html = copy(session, id_of(session, "R"))

    def place(**arguments):
        result = paste(session, html, **arguments)
        with session.read() as figma:
            pasted = figma.node(result.value["nodes"][0]["id"])
            return pasted.parent.name, pasted.x, pasted.y, len(result.warnings)

    assert place() == ("Page 1", 350, 20, 0)
    assert place(x=-5, y=0) == ("Page 1", -5, 0, 0)
    assert place(parent_id=id_of(session, "F"), x=7) == ("F", 7, 0, 0)
    assert place(parent_id=id_of(session, "Row"), x=7) == ("Row", 4, 4, 1)


def test_links_lead_among_the_copies_and_never_to_a_stranger(workspace, session):
    with session.transaction() as figma:
        screens = [figma.create_frame() for _ in range(3)]
        for at, each in enumerate(screens[:2]):
            action = {"type": "NODE", "destinationId": screens[at + 1].id, "navigation": "NAVIGATE", "transition": None}
            each.assign("reactions", [{"trigger": {"type": "ON_CLICK"}, "actions": [action]}])
    html = copy(session, screens[0].id, screens[1].id)
    for target, last in ((workspace.adopt(session.snapshot()), None), (session, screens[2].id)):
        result = paste(target, html)
        ids = [each["id"] for each in result.value["nodes"]]
        with target.read() as figma:
            assert [figma.node(id).reactions[0]["actions"][0]["destinationId"] for id in ids] == [ids[1], last]
        assert len(result.warnings) == (last is None)


def test_text_that_reads_like_an_id_stays_text(workspace, session):
    session.call("render", {"jsx": CARD + '<Instance name="I" of="Card" />'})
    with session.transaction() as figma:
        card = named(figma, "Card")
        named(figma, "T").component_property_references = {"characters": card.add_component_property("L", "TEXT", "")}
        named(figma, "I").set_properties({"L": card.id})
    other = workspace.new()
    paste(other, copy(session, id_of(session, "I")))
    assert outline(other)[1][-1] == card.id


def test_a_picture_that_figma_left_out_is_named_unless_the_document_has_it(session):
    data = designs.picture_bytes()
    with session.draft().transaction() as figma:
        hash = figma.create_image(data).hash
    fill = {"type": "IMAGE", "image": {"hash": bytes.fromhex(hash)}}
    html = html_of(fig_bytes([node("1:1", "ROUNDED_RECTANGLE", fillPaints=[fill])]), "file", 1)
    assert f"{hash} is missing from the clipboard" in paste(session, html).warnings[0]
    with session.transaction() as figma:
        add(figma.current_page, figma.create_rectangle(), fills=[{"type": "IMAGE", "imageHash": hash}, paint("#0000")])
        figma.create_image(data)
    assert paste(session, html).warnings == ()


def test_the_html_has_the_shape_of_figmas(system):
    first = id_of(system, "First")
    html = copy(system, first)
    meta = json.loads(b64decode(re.search(r'data-metadata="<!--\(figmeta\)(.*?)\(/figmeta\)-->"', html)[1]))
    message = message_in(html)
    assert meta == {"fileKey": message["pasteFileKey"], "pasteID": message["pasteID"], "dataType": "scene"}
    assert not container.read_canvas(canvas_in(html), LIMIT).zstd
    assert [each["type"] for each in message["nodeChanges"][:2]] == ["DOCUMENT", "CANVAS"]
    assert message["clipboardSelectionRegions"][0]["nodes"] == [node(first, "")["guid"]]
    texts = [each for each in message["nodeChanges"] if each["type"] == "TEXT" and "styleType" not in each]
    assert texts and all(each["derivedTextData"]["glyphs"] for each in texts)


def test_by_way_of_a_file(workspace, system):
    arguments = {"ids": [id_of(system, "First")], "path": "copy.html"}
    assert system.call("export_figma_clipboard", arguments).value == {"count": 1, "path": "copy.html"}
    check_refusal(system, "export_figma_clipboard", arguments, "overwrite")
    assert paste(workspace.new(), "copy.html").value["nodes"][0]["name"] == "First"


@pytest.mark.parametrize("name", ["aurochs-tabbar", "f2j-test", "f2s-structure", "strava-email"])
def test_a_page_of_a_real_file_arrives_with_figmas_geometry(workspace, shared, name):
    original, other = workspace.open(shared / "fig" / f"{name}.fig"), workspace.new()
    with original.read() as figma:
        backgrounds = figma.current_page.backgrounds
    with other.transaction() as figma:
        figma.current_page.backgrounds = backgrounds
    paste(other, copy(original))
    assert_same_page(original, other)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", "4"))))
def test_a_random_design_arrives(workspace, session, seed):
    rng = random.Random(seed)
    with session.transaction() as figma:
        prepare(figma)
        for _ in range(40):
            with suppress(ToolError), figma.document.savepoint():
                edit(figma, rng)
    other = workspace.new()
    paste(other, copy(session))
    assert alike(outline(session), outline(other))


def test_a_paste_is_held_to_the_limits(session):
    bomb = container.Canvas(101, b"", bytes(1 << 21))
    with session.read() as figma:
        limits = figma.document.limits
    session._limits = type(limits)(inflated_bytes=1 << 20)
    with pytest.raises(LimitError, match="inflated_bytes"):
        paste(session, html_of(container.write_canvas(bomb), "file", 1))


@pytest.mark.parametrize("part", ["html", "message"])
def test_mutations_give_a_sound_document_or_our_own_error(workspace, system, part):
    html, rng = copy(system, id_of(system, "First"), id_of(system, "Second")), random.Random(part)
    canvas, refused = container.read_canvas(canvas_in(html), LIMIT), 0
    rounds = 10 * int(os.environ.get("FUZZ_SEEDS", "4"))
    for _ in range(rounds):
        data = bytearray(html.encode() if part == "html" else canvas.message)
        for _ in range(rng.choice([1, 1, 3])):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([1, 1, 1, 0, 9])] = [rng.choice([0, 1, 2, data[at] ^ 1, rng.randrange(128)])]
        damaged = container.Canvas(canvas.version, canvas.schema, bytes(data))
        text = data.decode() if part == "html" else html_of(container.write_canvas(damaged), "file", 1)
        target = rng.choice([workspace.new, system.draft])()
        try:
            paste(target, text)
        except OpenCoreError as error:
            assert type(error) in (FileError, LimitError, ToolError), error
            refused += 1
        else:
            outline(target)
    assert refused and (part == "html" or refused < rounds)


def with_one_fault(value, rng, guids):
    """Somewhere inside, a field is gone, doubled or out of range, or names another node."""
    if isinstance(value, dict) and value:
        name = rng.choice(list(value))
        if "localID" in value:
            return rng.choice(guids)
        rest = {each: item for each, item in value.items() if each != name}
        return rest if rng.random() < 0.15 else value | {name: with_one_fault(value[name], rng, guids)}
    if isinstance(value, list) and value:
        at = rng.randrange(len(value))
        faulty = [*value[:at], with_one_fault(value[at], rng, guids), *value[at + 1 :]]
        return rng.choice([faulty, faulty, faulty, value[1:], value * 2])
    if isinstance(value, str):
        return rng.randrange(40) if value.isupper() else value[: len(value) // 2]
    odd = {bool: [not value], float: [0, -1, 1e30, float("nan"), float("inf")], int: [0, 1, 10**6]}
    return rng.choice(odd.get(type(value), [value]))


def test_wrong_fields_give_a_sound_document_or_our_own_error(workspace, system):
    html, rng, pasted = copy(system), random.Random(0), 0
    canvas, message = container.read_canvas(canvas_in(html), LIMIT), message_in(html)
    schema, guids = kiwi.Schema.from_bytes(canvas.schema), [each["guid"] for each in message["nodeChanges"]]
    for _ in range(5 * int(os.environ.get("FUZZ_SEEDS", "4"))):
        nodes = [with_one_fault(each, rng, guids) if rng.random() < 0.1 else each for each in message["nodeChanges"]]
        try:
            canvas.message = kiwi.encode(schema, message | {"nodeChanges": nodes})
        except (KeyError, AttributeError):  # Kiwi itself cannot hold it.
            continue
        target = rng.choice([workspace.new, system.draft])()
        with suppress(FileError, LimitError):
            paste(target, html_of(container.write_canvas(canvas), "file", 1))
            pasted += 1
        outline(target)
    assert pasted


def test_a_copy_holds_no_photos_position_and_goes_only_into_html(session, workspace):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[18] = "GPSMARK"
    Image.new("RGB", (8, 8), "blue").save(workspace.root / "photo.jpg", exif=exif, quality=100)
    session.call("render", {"jsx": '<Image src="photo.jpg" />'})
    check_refusal(session, "export_figma_clipboard", {"ids": ["0:1"], "path": "old.fig"}, "ends in .html")
    paste(other := workspace.new(), copy(session))
    with other.read() as figma:
        (node,) = figma.current_page.children
        assert b"GPSMARK" not in figma.document.blobs.get(node.fills[0]["imageHash"])
        testing.assert_pixel(node, 4, 4, "blue")
