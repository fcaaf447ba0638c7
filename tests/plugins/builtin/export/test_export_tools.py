from base64 import b64decode, b64encode, encodebytes, urlsafe_b64encode
from types import SimpleNamespace
from xml.etree.ElementTree import TreeBuilder, XMLParser, fromstring

import pytest

from opencore import Refusal, Registry, Renderer, Settings, Workspace, hookimpl
from opencore.testing import check_refusal, check_tool
from opencore.testing.pictures import assert_pixel, picture
from tests.plugins.builtin.skia.drawing import add, image_file


@pytest.fixture
def ids(session):
    with session.transaction() as figma:
        return [add(figma.current_page, "FRAME", (x, 0, 1000, 100), "red").id for x in (0, 1560)]


def test_export_image_shrinks_the_page_to_max_edge(session, ids):
    result = check_tool(session, "export_image")
    data = b64decode(result.value.pop("base64"))
    assert result.value == {"mimeType": "image/png", "byteLength": len(data), "width": 1280, "height": 50, "scale": 0.5}
    assert [attachment.data for attachment in result.attachments] == [data]
    assert_pixel(data, 10, 10, "red")


def test_export_image_saves_a_file(session, ids, tmp_path):
    arguments = {"ids": ids[:1], "format": "jpg", "scale": 2, "maxEdge": 4096, "path": "out/a.JPEG"}
    value = check_tool(session, "export_image", arguments).value
    assert value["path"] == "out/a.JPEG" and "base64" not in value
    assert picture(tmp_path / "out/a.JPEG").size == (2000, 200)


def test_export_pdf_gives_each_top_level_layer_a_page(session, ids, tmp_path):
    value = check_tool(session, "export_pdf").value
    data = b64decode(value["base64"])
    assert (value["mimeType"], value["byteLength"], data.count(b"/MediaBox")) == ("application/pdf", len(data), 2)
    check_tool(session, "export_pdf", {"ids": ids[:1], "path": "a.pdf"})
    assert (tmp_path / "a.pdf").read_bytes().count(b"/MediaBox") == 1


def test_export_svg(session, ids, tmp_path):
    svg = check_tool(session, "export_svg", {"ids": ids[:1]}).value["svg"]
    assert svg.startswith("<svg") and 'width="1000"' in svg
    assert (
        "give export_svg a path"
        in fromstring(svg.within(200), XMLParser(target=TreeBuilder(insert_comments=True)))[0].text
    )
    check_tool(session, "export_svg", {"ids": ids[:1], "path": "a.svg"})
    assert (tmp_path / "a.svg").read_text() == svg


@pytest.mark.parametrize(("tool", "suffix"), [("export_image", "png"), ("export_svg", "svg"), ("export_pdf", "pdf")])
def test_exports_write_only_their_own_kind_of_file_under_the_root(session, ids, registry, tmp_path, tool, suffix):
    design = tmp_path / "app.design"
    design.write_bytes(b"work")
    (tmp_path / f"link.{suffix}").symlink_to(design)
    check_refusal(session, tool, {"path": "app.design"}, f"must end in .{suffix}")
    check_refusal(session, tool, {"path": f"link.{suffix}"}, f"must end in .{suffix}")
    check_refusal(session, tool, {"path": f"../a.{suffix}"}, "root")
    check_refusal(session, tool, {"ids": ["9:99"]}, "not found")
    with Workspace(tmp_path, registry=registry, read_only=True) as workspace:
        check_refusal(workspace.adopt(session.snapshot()), tool, {"path": f"a.{suffix}"}, "read-only")
    assert "dry run" in session.call(tool, {"path": f"a.{suffix}"}, dry_run=True).warnings[0]
    assert design.read_bytes() == b"work" and not (tmp_path / f"a.{suffix}").exists()


WRITERS = [
    ("export_image", {"path": "a.png"}, "a.png"),
    ("export_svg", {"path": "a.svg"}, "a.svg"),
    ("export_pdf", {"path": "a.pdf"}, "a.pdf"),
    ("export_assets", {"path": ".", "formats": ["PNG"]}, "frame.png"),
]


@pytest.mark.parametrize(("tool", "arguments", "name"), WRITERS)
def test_an_existing_file_stays_unless_overwrite_is_given(session, ids, tmp_path, tool, arguments, name):
    (tmp_path / name).write_bytes(b"precious")
    check_refusal(session, tool, arguments, "already exists")
    assert [file.read_bytes() for file in tmp_path.iterdir() if file.is_file()] == [b"precious"]
    session.call(tool, arguments | {"overwrite": True})
    assert (tmp_path / name).read_bytes() != b"precious"


def session_with(root, **hooks):
    plugin = SimpleNamespace(**{name: hookimpl(hook) for name, hook in hooks.items()})
    return Workspace(root, registry=Registry(Settings(), {"extra": plugin}))


@pytest.mark.parametrize(("tool", "arguments", "name"), WRITERS)
def test_a_policy_that_allows_only_reading_stops_the_file(session, ids, tmp_path, tool, arguments, name):
    workspace = session_with(
        tmp_path, opencore_authorize=lambda request: Refusal("Look only") if request.mutates else None
    )
    guarded = workspace.adopt(session.snapshot())
    check_refusal(guarded, tool, arguments, "Look only")
    assert guarded.call("export_image").attachments and not (tmp_path / name).exists()


def test_a_saved_file_has_its_scale_and_only_the_picture_for_the_model_is_capped(session, tmp_path):
    id = session.call("render", {"jsx": '<Frame w={390} h={844} bg="red" />'}).value["id"]
    result = session.call("export_image", {"ids": [id], "scale": 2, "path": "a.png"})
    assert picture(tmp_path / "a.png").size == (result.value["width"], result.value["height"]) == (780, 1688)
    assert picture(result.attachments[0]).size == (592, 1280)
    session.call("node_resize", {"id": id, "width": 10, "height": 5000})
    (shot,) = session.call("eval", {"code": f"await figma.getNodeById('{id}').screenshot({{scale: 2}})"}).attachments
    assert picture(shot).height == 10_000 and picture(shot.for_model()).height == 4096


def test_the_renderer_of_another_plugin_serves_every_way_to_export(session, ids, tmp_path):
    renderer = Renderer("SIZE", "text/plain", (".size",), lambda scene: f"{scene.width}x{scene.height}".encode())
    extended = session_with(tmp_path, opencore_renderers=lambda: [renderer]).adopt(session.snapshot())
    extended.call("export_image", {"ids": ids[:1], "format": "size", "scale": 2, "path": "a.size"})
    extended.call("export_assets", {"ids": ids[:1], "formats": ["size"], "path": "."})
    code = f"return String.fromCharCode(...await figma.getNodeById('{ids[0]}').exportAsync({{format: 'SIZE'}}))"
    assert extended.call("eval", {"code": code}).value == (tmp_path / "frame.size").read_text() == "1000x100"
    assert (tmp_path / "a.size").read_text() == "2000x200"
    check_refusal(extended, "export_image", {"format": "TIFF"}, "TIFF")


def test_an_empty_page_is_refused(session):
    check_refusal(session, "export_image", {}, "no visible layers")


@pytest.mark.parametrize(
    "spell",
    [
        b64encode,
        encodebytes,
        lambda data: urlsafe_b64encode(data).rstrip(b"="),
        lambda data: b"data:image/png;base64," + b64encode(data),
    ],
    ids=["plain", "wrapped", "url-safe", "data URL"],
)
def test_set_image_fill(session, ids, spell):
    arguments = {"id": ids[0], "image_data": spell(image_file()).decode(), "scale_mode": "tile"}
    value = check_tool(session, "set_image_fill", arguments).value
    with session.read() as figma:
        assert value == {"id": ids[0], "imageHash": figma.node(ids[0]).fills[0]["imageHash"], "scaleMode": "TILE"}
        assert_pixel(figma.node(ids[0]), 70, 50, "blue")


def test_set_image_fill_takes_a_path_under_the_root(session, ids, tmp_path):
    (tmp_path / "cat.png").write_bytes(image_file())
    check_tool(session, "set_image_fill", {"id": ids[0], "path": "cat.png"})
    with session.read() as figma:
        assert_pixel(figma.node(ids[0]), 900, 50, "blue")
    check_refusal(session, "set_image_fill", {"id": ids[0], "path": "../cat.png"}, "root")
    check_refusal(session, "set_image_fill", {"id": ids[0]}, "either path or image_data")


def test_set_image_fill_refusals(session, ids):
    check_refusal(session, "set_image_fill", {"id": ids[0], "image_data": "photos/cat.png"}, "not base64")
    check_refusal(session, "set_image_fill", {"id": ids[0], "image_data": "aGVsbG8="}, "no PNG")
    check_refusal(session, "set_image_fill", {"id": "0:1", "image_data": "aGVsbG8="}, "is a PAGE")
