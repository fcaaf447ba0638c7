"""Where fonts come from, what stands in for a missing one, and what happens when it arrives."""

import json
from types import SimpleNamespace

import pytest

from opencore import InvalidValueError, NotFoundError, Registry, Settings, Workspace, hookimpl
from opencore.testing import assert_sound
from opencore_builtin.text.hooks import FontSource
from tests.plugins.builtin.text.tiny_fonts import engine_of, font_bytes, tiny_font

CARD = '<Frame name="Card" flex p={5}><Text font="Brand" size={20}>aaaa</Text></Frame>'


def text(characters, family="Inter", style="Regular", **axes):
    font = {"family": family, "style": style} | ({"variationSettings": axes} if axes else {})
    return {"characters": characters, "fontSize": 20, "fontName": font}


def bare(root):
    return Workspace(root, registry=Registry(Settings(plugins=("builtin",), system_fonts=False)))


def install(root, family="Brand", characters="a", **options):
    (root / "fonts").mkdir(exist_ok=True)
    (root / "fonts" / f"{family}.ttf").write_bytes(font_bytes(family, characters, **options))


def width_of(session, id):
    with session.read() as figma:
        return figma.node(id).width


def test_a_plugin_adds_a_source(tmp_path):
    tiny_font("Brand", "a").save(tmp_path / "brand.ttf")
    plugin = SimpleNamespace(opencore_font_sources=hookimpl(lambda: [FontSource("brand", lambda *_: [tmp_path])]))
    registry = Registry(Settings(plugins=("builtin",), system_fonts=False), {"brand": plugin})
    assert registry.service("text").families() == ["Brand", "Inter"]


def test_new_and_overwritten_files_in_the_project_are_seen_at_the_next_call(tmp_path):
    session = bare(tmp_path).new()
    assert session.call("render", {"jsx": CARD}).warnings
    for advance, width in ((1000, 90), (250, 30)):
        install(tmp_path, advance=advance)
        result = session.call("render", {"jsx": CARD})
        assert (width_of(session, result.value["id"]), result.warnings) == (width, ())


def test_the_projects_folder_does_not_lead_out_of_it(tmp_path):
    install(tmp_path)
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "fonts").symlink_to(tmp_path / "fonts")
    assert "leaves the project" in bare(tmp_path / "project").new().call("render", {"jsx": CARD}).warnings[0]


def test_text_is_measured_again_once_its_font_is_there(tmp_path):
    with bare(tmp_path) as workspace:
        session = workspace.new("a.design")
        card = session.call("render", {"jsx": CARD}).value["id"]
        with session.transaction() as figma:
            instance = figma.create_component_from_node(figma.node(card).clone()).create_instance().id
        before = width_of(session, card)
    install(tmp_path, advance=1000)
    with bare(tmp_path) as workspace:
        session = workspace.open("a.design")
        assert [width_of(session, card), width_of(session, instance)] == [90, 90] != [before] * 2
        assert len(session.history()) == 2
        session.call("set_opacity", {"id": card, "value": 0.5})
        with session.read_records() as document:
            assert (document.records[card].box[2], document.root.props.get("standIns")) == (90, None)
        session.undo()
        assert width_of(session, card) == 90
        session.redo()
        assert_sound(session)


def test_text_keeps_its_box_on_a_machine_that_lacks_its_font(tmp_path):
    install(tmp_path, advance=1000)
    with bare(tmp_path) as workspace:
        card = workspace.new("a.design").call("render", {"jsx": CARD}).value["id"]
    (tmp_path / "fonts" / "Brand.ttf").unlink()
    assert width_of(bare(tmp_path).open("a.design"), card) == 90


def test_missing_glyphs_are_measured_again_too(tmp_path):
    session = bare(tmp_path).new()
    id = session.call("render", {"jsx": "<Text size={20}>日本</Text>"}).value["id"]
    assert not session.call("get_font_status").value["faithful"]
    install(tmp_path, "Han", "日本", advance=1500)
    assert width_of(session, id) == 60
    assert session.call("get_font_status").value["faithful"]


@pytest.mark.parametrize(
    ("missing", "stand_in"),
    [
        *(("Arial", "Arimo"), ("Helvetica", "Arimo"), ("Times New Roman", "Tinos"), ("Courier New", "Cousine")),
        *(("Adobe Garamond", "Tinos"), ("SF Mono", "Cousine"), ("Microsoft Sans Serif", "Inter")),
        *(("Source Sans Pro", "Source Sans 3"), ("Arimo Variable", "Arimo"), ("Monotype Corsiva", "Inter")),
    ],
)
def test_a_missing_family_is_replaced_by_its_twin_or_its_kind(tmp_path, missing, stand_in):
    for family in ("Arimo", "Tinos", "Cousine", "Source Sans 3"):
        install(tmp_path, family)
    engine = engine_of(tmp_path)
    assert (engine.face(missing, "Regular").family, engine.available(missing, "Regular")) == (stand_in, False)


@pytest.mark.parametrize(
    ("characters", "region"), [("骨を直す", "JP"), ("骨 한", "KR"), ("骨直", "SC"), ("骨駅", "JP"), ("骨們", "TC")]
)
def test_han_characters_take_their_languages_forms(tmp_path, characters, region):
    for each in ("JP", "KR", "SC", "TC"):
        install(tmp_path, f"Noto Sans {each}", "骨を直す한駅們")
    layout = engine_of(tmp_path).layout(text(characters), None, None)
    assert (layout.runs[0].face.family, layout.warnings) == (f"Noto Sans {region}", ())


def test_japanese_in_a_chinese_font_is_not_faithful(tmp_path):
    install(tmp_path, "Noto Sans SC", "骨を")
    session = bare(tmp_path).new()
    session.call("render", {"jsx": "<Text>骨を</Text>"})
    assert "No Japanese font" in session.call("get_font_status").value["issues"][0]["message"]


def test_axes_set_a_variable_font(tmp_path):
    axes = [("opsz", 9, 14, 40, "Optical size"), ("wdth", 75, 100, 100, "Width")]
    install(tmp_path, "Fluid", instances={"Regular": 400}, axes=axes)
    engine = engine_of(tmp_path)
    widths = [engine.measure(text("aaaa", "Fluid", wght=weight), None).width for weight in (400, 650, 900, 2000)]
    assert widths == [40, 60, 80, 80]
    (run,) = engine.layout(text("a", "Fluid", opsz=32), None, None).runs
    assert dict(run.face.variations) == {"wght": 400, "opsz": 32, "wdth": 100}
    assert dict(engine.face("Fluid", "9pt Condensed Bold").variations) == {"wght": 700, "opsz": 9, "wdth": 75}
    assert not engine.available("Fluid", "Expanded")
    assert "no axis GRAD" in engine.measure(text("a", "Fluid", GRAD=1), None).warnings[0]


def optical_sizes(engine, family, style="Regular", **axes):
    font = {"family": family, "style": style, "variationSettings": axes}
    layouts = (
        engine.layout({"characters": "a", "fontName": font, "fontSize": size}, None, None) for size in (6, 20, 90)
    )
    return [dict(each.runs[0].face.variations).get("opsz") for each in layouts]


def test_optical_size_follows_the_font_size_where_no_style_has_its_own(tmp_path):
    options = {"instances": {"Regular": 400, "Bold": 700}, "axes": [("opsz", 9, 14, 40, "Optical size")]}
    install(tmp_path, "Fluid", **options)
    pinned = tiny_font("Pinned", "a", **options)
    pinned["fvar"].instances[1].coordinates["opsz"] = 30
    pinned.save(tmp_path / "pinned.ttf")
    engine = engine_of(tmp_path)
    assert optical_sizes(engine, "Fluid") == [9, 20, 40]
    assert optical_sizes(engine, "Fluid", opsz=12) == optical_sizes(engine, "Fluid", "12pt Bold") == [12] * 3
    assert (optical_sizes(engine, "Pinned"), optical_sizes(engine, "Pinned", "Bold")) == ([14] * 3, [30] * 3)


def test_a_design_of_the_first_format_keeps_its_optical_sizes(tmp_path):
    install(tmp_path, "Fluid", instances={"Regular": 400}, axes=[("opsz", 9, 14, 40, "Optical size")])
    workspace = bare(tmp_path)
    workspace.new("new.design").save_as("old.design.json")
    path = workspace.root / "old.design.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 1}))
    for name, sizes in (("old.design.json", [None] * 3), ("new.design", [9, 20, 40])):
        with workspace.open(name).read() as figma:
            assert optical_sizes(figma.document.services.text, "Fluid") == sizes


def test_axes_as_figma_reports_them_for_inter(engine):
    assert engine.measure(text("Hi", wght=700, slnt=0), None) == engine.measure(text("Hi", style="Bold"), None)
    assert engine.layout(text("Hi", slnt=-10), None, None).runs[0].face.italic


def test_axes_in_the_plugin_api(figma):
    node = figma.create("TEXT", props={"characters": "Weight", "fontSize": 40})
    regular = node.width
    node.font_name = {"family": "Inter", "variationSettings": {"wght": 880}}
    assert (node.font_name["style"], node.width > regular, node.has_missing_font) == ("Black", True, False)
    assert figma.get_font_family_variation_axes("Inter") == ["wght"]
    with pytest.raises(InvalidValueError, match="four letters"):
        node.font_name = {"family": "Inter", "variationSettings": {"weight": 500}}
    with pytest.raises(NotFoundError, match="no font"):
        figma.get_font_family_variation_axes("Nowhere")


def test_a_new_style_ends_the_weight_axis(session):
    with session.transaction() as figma:
        font = {"family": "Inter", "style": "Medium", "variationSettings": {"wght": 450}}
        id = figma.create("TEXT", props={"characters": "a", "fontName": font}).id
    result = session.call("set_font", {"id": id, "style": "Bold"})
    assert result.value["fontName"] == {"family": "Inter", "style": "Bold"}


def test_an_imported_font_serves_only_a_family_that_nothing_else_has(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    install(tmp_path)
    engine = engine_of(tmp_path / "fonts")
    assert engine.keep(b"no font") == []
    for family, width in (("Page", 20), ("Brand", 10)):
        assert engine.keep(font_bytes(family, "a", advance=1000))[0].family == family
        assert engine.measure(text("a", family), None).width == width
