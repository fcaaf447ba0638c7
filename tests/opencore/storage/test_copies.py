"""A copy holds only what is live."""

import base64
import io

import pytest
from PIL import Image


def photo(color):
    Image.new("RGB", (8, 8), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize("copy", ["copy.design", "copy.json"])
def test_deleted_photos_and_text_stay_behind(workspace, copy):
    session = workspace.new("app.design")
    kept, deleted = photo("green"), photo("red")
    with session.transaction() as figma:
        for data in (kept, deleted):
            shape = figma.create_rectangle()
            shape.fills = [{"type": "IMAGE", "imageHash": figma.create_image(data).hash, "scaleMode": "FILL"}]
        figma.create_text().characters = "Salaries"
    with session.transaction() as figma:
        for node in figma.current_page.children[1:]:
            node.remove()
    session.save_as(copy)
    session.compact()
    for name in (copy, "app.design"):
        content = (workspace.root / name).read_bytes()
        stored = base64.b64encode if name.endswith(".json") else bytes
        assert [each in content for each in (stored(kept), stored(deleted), b"Salaries")] == [True, False, False]
