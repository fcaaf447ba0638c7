from opencore.figma import batches
from opencore.testing import check_refusal, check_tool
from opencore.testing.pictures import picture
from tests.plugins.builtin.skia.drawing import add, text


def scaled(format, value, type="SCALE", **more):
    return {"format": format, "constraint": {"type": type, "value": value}, **more}


def paths(result):
    return [file["path"] for file in result.value["files"]]


def test_layers_are_written_by_their_export_settings(session, tmp_path):
    with session.transaction() as figma:
        screen = add(figma.current_page, "FRAME", fill="white", name="Home")
        settings = [{"format": "SVG"}, scaled("PNG", 2), scaled("JPG", 50, "WIDTH"), scaled("PNG", 1, suffix="_dark")]
        icon = add(screen, "COMPONENT", (0, 0, 24, 12), "red", name="Icons / Arrow Left", exportSettings=settings)
        add(icon, fill="blue", box=(0, 0, 4, 4), name="Dot", exportSettings=[{"format": "PDF"}])
        screen.append_child(icon.create_instance())
        add(screen, fill="red", name="Old", visible=False, exportSettings=settings)
    result = check_tool(session, "export_assets", {"path": "out", "overwrite": True})
    endings = (".svg", "@2x.png", "@50w.jpg", "_dark.png")
    assert paths(result) == [*(f"out/icons/arrow-left{ending}" for ending in endings), "out/dot.pdf"]
    assert [picture(tmp_path / path).size for path in paths(result)[1:4]] == [(48, 24), (50, 25), (24, 12)]
    assert '"Old"' in result.warnings[0]
    assert paths(session.call("export_assets", {"path": "b", "ids": [screen.id, icon.id]}))[-1] == "b/dot.pdf"


def test_formats_and_scales_name_each_variant_of_a_set(session):
    with session.transaction() as figma:
        names = ("Size=Small, Disabled=false", "Size=Large, Disabled=true")
        variants = [add(figma.current_page, "COMPONENT", fill="red", name=name) for name in names]
        figma.combine_as_variants(variants, figma.current_page).name = "Button"
    found = paths(session.call("export_assets", {"path": "a", "formats": ["svg", "png"], "scales": [1, 1.5]}))
    assert found[:3] == [f"a/button-small-disabled-false{ending}" for ending in (".svg", ".png", "@1.5x.png")]
    assert len(found) == 6


def test_names_are_clean_distinct_and_stay_in_the_folder(session):
    names = {
        "Logo.PNG": "logo",
        "logo": "logo-2",
        "Logo 2": "logo-2-2",
        "../../.git/config": "git/config",
        "C:\\Temp*?": "c-temp",
        "🎉": "rectangle",
        "NUL": "nul-layer",
        "按钮 किताब Café": "按钮-किताब-café",
        "x" * 300: "x" * 60,
    }
    with session.transaction() as figma:
        for name in names:
            add(figma.current_page, box=(0, 0, 4, 4), fill="red", name=name)
    found = paths(session.call("export_assets", {"path": "a", "scales": [1]}))
    assert found == [f"a/{stem}.png" for stem in names.values()]


def test_refusals_write_nothing(session, tmp_path):
    session.call("render", {"jsx": "<Rect />"})
    check_refusal(session, "export_assets", {"path": "a"}, "has export settings")
    check_refusal(session, "export_assets", {"path": "a", "formats": ["PNG", "TIFF"]}, "TIFF")
    check_refusal(session, "export_assets", {"path": "../a", "formats": ["PNG"]}, "root")
    assert not (tmp_path / "a").exists()


def test_a_batch_in_other_processes_gives_the_same_files_and_reports_each(session, tmp_path, monkeypatch):
    with session.transaction() as figma:
        for index in range(3):
            text(add(figma.current_page, "FRAME", fill="white"), f"No. {index}", 20)
    arguments, reports = {"formats": ["PNG", "PDF", "SVG", "WEBP"]}, []
    alone = paths(session.call("export_assets", arguments | {"path": "a"}))
    monkeypatch.setattr(batches, "_ALONE_SECONDS", 0)
    monkeypatch.setattr(batches, "cores", lambda: 2)
    apart = paths(session.call("export_assets", arguments | {"path": "b"}, progress=lambda *each: reports.append(each)))
    assert [(tmp_path / path).read_bytes() for path in apart] == [(tmp_path / path).read_bytes() for path in alone]
    assert reports == [(index + 1, 12, path) for index, path in enumerate(apart)]
