import pytest
from PIL import ExifTags, Image

from opencore import InvalidValueError
from opencore.testing import check_refusal, check_tool


@pytest.fixture
def photo(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    Image.new("RGB", (30, 20), "teal").save(tmp_path / "photo.jpg", exif=exif)
    return "photo.jpg"


def test_a_skill_creates_a_file_and_works_in_it(workspace, tmp_path):
    (plan,) = workspace.call("whoami").value["plans"]
    arguments = {"planKey": plan["key"], "fileName": "../Shop: v2", "editorType": "design"}
    workspace.call("create_new_file", arguments, dry_run=True)
    assert not list(tmp_path.iterdir())
    first, second = (workspace.call("create_new_file", arguments).value["file_key"] for _ in range(2))
    assert (first, second) == ("Shop- v2.design", "Shop- v2 2.design")
    workspace.call("use_figma", {"fileKey": second, "code": "figma.createFrame()", "description": "Draw"})
    outlines = [workspace.call("get_metadata", {"fileKey": each, "nodeId": "0:1"}).value for each in (first, second)]
    assert ["<frame" in each for each in outlines] == [False, True]
    with pytest.raises(InvalidValueError, match="design"):
        workspace.call("create_new_file", arguments | {"editorType": "figjam"})


def test_uploads_become_layers_or_a_fill(session, photo):
    first, second = check_tool(session, "upload_assets", {"paths": [photo, photo], "count": 2}).value["assets"]
    id = session.call("render", {"jsx": "<Ellipse />"}).value["id"]
    session.call("upload_assets", {"paths": [photo], "nodeId": id, "scaleMode": "FIT"})
    with session.read() as figma:
        assert [figma.node(each["nodeId"]).x for each in (first, second)] == [0, 70]
        (fill,) = figma.node(id).fills
        assert (fill["imageHash"], fill["scaleMode"]) == (first["imageHash"], "FIT")
    check_refusal(session, "upload_assets", {"count": 1}, "Give the files as paths")
    check_refusal(session, "upload_assets", {"paths": [photo, photo], "nodeId": id}, "A node takes one")
    check_refusal(session, "upload_assets", {"paths": [photo, "absent.png"]}, "absent.png")


def test_downloads_are_exports_and_originals_without_their_position(session, photo, tmp_path):
    jsx = f'<Frame name="Hero" w={{50}} h={{40}}><Image name="Sea" src="{photo}" /></Frame>'
    arguments = {"nodeId": session.call("render", {"jsx": jsx}).value["id"], "defaultScale": 2}
    value = session.call("download_assets", arguments).value
    (export,), (original,) = value["exports"], value["rawImages"]
    assert Image.open(tmp_path / export["path"]).size == (100, 80)
    image = Image.open(tmp_path / original["path"])
    assert (image.size, image.getexif().get_ifd(ExifTags.IFD.GPSInfo)) == ((30, 20), {})
    assert session.call("download_assets", arguments).value == value
    (tmp_path / export["path"]).write_text("mine")
    check_refusal(session, "download_assets", arguments, "has been edited")
    with session.transaction() as figma:
        figma.node(arguments["nodeId"]).export_settings = [{"format": "SVG"}, {"format": "PDF"}]
    assert [each["path"][-3:] for each in session.call("download_assets", arguments).value["exports"]] == ["svg", "pdf"]
