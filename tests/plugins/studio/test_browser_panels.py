"""The pickers, the clipboard, and the panels that other plugins fill, in Chromium."""

from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

from opencore import Registry, Settings, Workspace
from opencore.document import to_hex
from tests.plugins.studio.driving import (
    CLIPBOARD,
    button,
    choose,
    click,
    enter,
    expect,
    expect_color,
    expect_selected,
    field,
    names,
    on_screen,
    press,
    saved,
)

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40H0z" fill="#ff00ff"/></svg>'
DROP = """([x, y, files]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, base64] of files)
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
  const event = new DragEvent("drop", { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true });
  document.querySelector("canvas").dispatchEvent(event);
}"""


def pick(page, opener, name):
    button(page, opener).click()
    page.get_by_role("listbox").get_by_role("option", name=name, exact=True).click()


def drop(page, x, y, **files):
    page.evaluate(DROP, [*on_screen(page, x, y), [[name, b64encode(data).decode()] for name, data in files.items()]])


def test_variables_styles_and_modes(editor, design, ids):
    with design.transaction() as figma:
        theme = figma.create_variable_collection("Theme")
        ink = figma.create_variable("ink", "COLOR", theme.id, "#111111")
        ink.set_value_for_mode(theme.add_mode("Dark"), "#eeeeee")
        figma.create_variable("roomy", "FLOAT", theme.id, 16)
        (style := figma.create_paint_style()).name = "Brand"
        style.paints = [{"type": "SOLID", "color": "#ffaa00"}]
    page = editor(ids["Card"])
    field(page, "Fill colour").hover()
    pick(page, "Variable for fill colour", "ink")
    expect_color(page, 200, 100, "#111111")
    choose(page, "Mode of Theme", "Dark")
    expect_color(page, 200, 100, "#eeeeee")
    field(page, "Gap").hover()
    pick(page, "Variable for gap", "roomy")
    expect(field(page, "Gap")).to_have_value("16")
    pick(page, "Variable for gap", "Detach the variable")
    pick(page, "Choose a fill style", "Brand")
    expect_color(page, 200, 100, "#ffaa00")
    saved(design, lambda find: (find("Card").item_spacing, find("Card").bound_variables), (16, {}))


def test_a_component_is_inserted_and_its_properties_are_set(editor, design, ids):
    with design.transaction() as figma:
        variants = []
        for name, color in (("Kind=Plain", "#cccccc"), ("Kind=Loud", "#ff8800")):
            variants.append(figma.create_component().set({"name": name, "fills": [{"type": "SOLID", "color": color}]}))
            variants[-1].resize(80, 30)
            figma.create("TEXT", variants[-1]).characters = "Go"
        (chip := figma.combine_as_variants(variants)).name = "Chip"
        keys = chip.add_component_property("Label", "TEXT", "Go"), chip.add_component_property("Shown", "BOOLEAN", True)
        for variant in variants:
            variant.children[0].component_property_references = {"characters": keys[0], "visible": keys[1]}
        figma.create_page().append_child(chip)
    page = editor()
    press(page, "Shift+I")
    expect(button(page, "Chip").locator("img")).to_be_visible()
    x, y = on_screen(page, 100, 220)
    box = page.locator("canvas").bounding_box()
    button(page, "Chip").drag_to(page.locator("canvas"), target_position={"x": x - box["x"], "y": y - box["y"]})
    expect_color(page, 130, 230, "#cccccc")
    choose(page, "Kind", "Loud")
    expect_color(page, 130, 230, "#ff8800")
    enter(page, "Label", "Stop")
    page.get_by_role("checkbox", name="Shown").click()

    def chip(find):
        return find("Chip").parent.name, [(each.characters, each.visible) for each in find("Chip").children]

    saved(design, chip, ("Screen", [("Stop", False)]))


def test_gradients_and_the_colour_picker(editor, design, ids):
    page = editor(ids["Dot"])
    button(page, "Pick fill colour").click()
    hue = page.get_by_role("slider", name="Hue")
    hue.click(position={"x": hue.bounding_box()["width"] / 2, "y": 6})
    saved(design, lambda find: find("Dot").fills[0]["color"], pytest.approx({"r": 0, "g": 1, "b": 1}, abs=0.04))
    press(page, "Escape")
    button(page, "Fill type").click()
    page.get_by_role("menuitem", name="Linear gradient").click()
    enter(page, "Stop 1 colour", "red")
    enter(page, "Stop 2 colour", "#0000ffff")
    enter(page, "Stop 2 position", "51")
    enter(page, "Stop 1 position", "49")
    enter(page, "Gradient angle", "180")
    expect_color(page, 280, 210, "#0000ff")
    expect_color(page, 340, 210, "#ff0000")
    button(page, "Add a stop").click()
    expect(field(page, "Stop 2 colour")).to_have_value("800080")


def test_every_effect_and_both_kinds_of_grid(editor, design, ids):
    page = editor(ids["Card"])
    button(page, "Add effect").click()
    for type, label, name in [
        ("Inner shadow", "Spread", "spread"),
        ("Layer blur", "Blur", "radius"),
        ("Noise", "Noise size", "noiseSize"),
        ("Background blur", "Blur", "radius"),
        ("Texture", "Texture radius", "radius"),
        ("Glass", "Depth", "depth"),
    ]:
        choose(page, "Effect type", type)
        enter(page, label, "3")
        expected = [(type.upper().replace(" ", "_"), 3)]
        saved(design, lambda find, name=name: [(each["type"], each[name]) for each in find("Card").effects], expected)
    button(page, "Grid").click()
    page.get_by_text("Column and row sizes").click()
    enter(page, "Column 1", "60")
    enter(page, "Column 2", "2fr")
    saved(design, lambda find: (find("Bar").x, find("Card").grid_column_sizes[1]["value"]), (80, 2))
    button(page, "Add guide").click()
    enter(page, "Count", "6")
    saved(
        design, lambda find: [(each["pattern"], each["count"]) for each in find("Card").layout_grids], [("COLUMNS", 6)]
    )


def test_copy_cut_and_paste(editor, design, ids):
    page = editor(ids["Bar"], **CLIPBOARD)
    press(page, "Control+c", "Control+v")
    saved(design, lambda find: names(find("Card")), ["Title", "Bar", "Bar"])
    click(page, 310, 210)
    press(page, "Control+v")
    saved(design, lambda find: names(find("Screen")), ["Card", "Dot", "Bar"])
    if {"export_figma_clipboard", "delete_node"} <= design.registry.tools.keys():
        click(page, 310, 210)
        press(page, "Control+x")
        saved(design, lambda find: names(find("Screen")), ["Card", "Bar"])
        html = "async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()"
        assert "(figma)" in page.evaluate(html)
        press(page, "Control+v")
        saved(design, lambda find: (find("Dot").id, find("Dot").bounds), (ids["Dot"], (260, 160, 100, 100)))


def test_pictures_and_svg_are_dropped_and_other_files_refused(editor, design, ids):
    with design.read() as figma:
        picture = figma.export([figma.node(ids["Bar"])]).data
    page = editor()
    drop(page, 100, 200, **{"photo.png": picture})
    expect_color(page, 100, 200, "#00ff00")
    drop(page, 100, 260, **{"logo.svg": LOGO.encode()})
    expect_color(page, 100, 260, "#ff00ff")
    drop(page, 100, 260, **{"again.png": picture, "notes.txt": b"words"})
    expect(page.get_by_text("“notes.txt” is no PNG")).to_be_visible()
    saved(design, lambda find: names(find("Screen")), ["Card", "Dot", "photo", "logo"])


def test_the_selection_is_exported(editor, design, ids):
    page = editor(ids["Dot"], ids["Card"])
    choose(page, "Export format", "SVG")
    with page.expect_download() as download:
        button(page, "Export").click()
    with ZipFile(BytesIO(download.value.path().read_bytes())) as archive:
        assert sorted(archive.namelist()) == ["Card.svg", "Dot.svg"]
        assert b'width="100"' in archive.read("Dot.svg")


def test_code_findings_and_notes(editor, design, ids):
    for plugin in ("codegen", "analyze", "prototype"):
        pytest.importorskip(f"opencore_{plugin}")
    design.call("set_fill", {"id": ids["Title"], "color": "#0000ee"})
    page = editor(ids["Card"])
    page.get_by_role("tab", name="Code").click()
    expect(page.get_by_role("region", name="Source")).to_contain_text("flex-direction: column")
    button(page, "React").click()
    expect(page.get_by_role("region", name="Source")).to_contain_text("function Card")
    press(page, "c")
    page.keyboard.type("Make it calmer\n")
    expect(page.get_by_role("list", name="Notes")).to_contain_text("Make it calmer")
    assert [(each["id"], each["author"]) for each in design.call("list_notes").value["notes"]] == [
        (ids["Card"], "Studio")
    ]
    design.call("resolve_note", {"id": ids["Card"], "reply": "Done"}, actor="Agent")
    expect(page.get_by_role("list", name="Notes")).to_contain_text("Resolved by Agent: Done")
    page.get_by_role("list", name="Findings").get_by_text("Contrast", exact=True).click()
    expect_selected(page, "Title")


def test_a_prototype_plays_and_writes_no_file(editor, design, ids, workspace):
    pytest.importorskip("opencore_prototype")
    jsx = '<Frame name="Thanks" w={400} h={300} bg="#ffffff"><Text name="Again" onClick="back">Again</Text></Frame>'
    design.call("render", {"jsx": jsx, "x": 500, "y": 0})
    design.call("set_prototype", {"layers": [{"id": ids["Dot"], "onClick": "Thanks"}]})
    page = editor()
    button(page, "Play the prototype").click()
    player = page.frame_locator("iframe")
    player.get_by_label("Dot").click()
    player.get_by_label("Again").click()
    expect(player.get_by_label("Dot")).to_be_visible()
    assert not list(workspace.root.glob("*.html"))


def test_what_absent_plugins_would_give_is_absent(editor, cleanup, design, registry, ids):
    builtin = tuple(name for name, plugin in registry.plugins.items() if "builtin" in repr(plugin) or name == "studio")
    cleanup.callback((bare := Registry(Settings(plugins=builtin))).close)
    session = cleanup.enter_context(Workspace(design.workspace.root, registry=bare)).open(design.path)
    page = editor(ids["Dot"], session=session)
    expect(page.get_by_role("tab")).to_have_text(["Layers", "Assets", "History", "Design"])
    for name in ("Play the prototype", "Leave a note"):
        expect(button(page, name)).to_have_count(0)
    enter(page, "Fill colour", "blue")
    saved(session, lambda find: to_hex(find("Dot").fills[0]["color"]), "#0000ff")
