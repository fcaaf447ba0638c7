"""The real packages, on a machine with no fonts."""

import asyncio
import json
import os
import sys
from base64 import b64decode
from io import BytesIO

import pytest

from opencore import Registry, Settings, Workspace

pytestmark = pytest.mark.registry

PAGE = """<Frame flex="col" gap={8} p={20} bg="white">
  <Text font="Playfair Display" weight={700} size={40}>Autumn menu</Text>
  <Text font="DM Sans" size={20}>Today: 骨付きの鶏を焼く</Text>
  <Text size={40}>🍅</Text>
  <Icon name="logos:figma" size={48} />
</Frame>"""


def test_an_mcp_client_gets_fonts_and_a_logo_in_one_call_and_the_same_pixels_offline(tmp_path):
    mcp = pytest.importorskip("mcp")
    pytest.importorskip("opencore_mcp")
    pytest.importorskip("opencore_icons")
    image = pytest.importorskip("PIL.Image")

    async def draw(file, **environment):
        bare = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "OPENCORE_SYSTEM_FONTS": "0"}
        arguments = ["-m", "opencore", "mcp", str(tmp_path / file), "--root", str(tmp_path)]
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments, env=os.environ | bare | environment)
        async with mcp.Client(server) as client:
            rendered = await client.call_tool("render", {"jsx": PAGE})
            assert not rendered.is_error, rendered.content[0].text
            assert "stands in" not in str(rendered.content)
            exported = await client.call_tool("export_image", {"scale": 1})
            status = json.loads((await client.call_tool("get_font_status", {})).content[0].text)
        assert status["faithful"]
        (png,) = [b64decode(part.data) for part in exported.content if part.type == "image"]
        return image.open(BytesIO(png)).convert("RGB")

    online = asyncio.run(draw("online.design"))
    fetched = {each.name.split("+")[1].split("@")[0] for each in tmp_path.glob("cache/opencore/packages/*/")}
    assert fetched == {"playfair-display", "dm-sans", "noto-sans-jp", "noto-color-emoji", "logos"}
    logo, tomato = (0x0A, 0xCF, 0x83), online.crop((20, 110, 70, 160))
    assert logo in {color for _, color in online.getcolors(1 << 24)}
    assert sum(count for count, (r, g, _) in tomato.getcolors(1 << 24) if r > 200 and g < 100) > 400
    offline = asyncio.run(draw("offline.design", OPENCORE_OFFLINE="1", npm_config_offline="true"))
    assert offline.tobytes() == online.tobytes()


@pytest.fixture
def width(tmp_path):
    with Workspace(tmp_path, registry=Registry(Settings(system_fonts=False))) as workspace:
        session = workspace.new()

        def width(jsx):
            result = session.call("render", {"jsx": jsx})
            assert result.warnings == ()
            return result.value["width"]

        yield width


def test_optical_size_changes_a_real_font(width):
    widths = [
        width(f'<Text font="DM Sans" size={{100}} {axes}>Hamburgefonstiv</Text>')
        for axes in ("", "axes={{opsz: 14}}", "axes={{opsz: 40}}")
    ]
    assert widths[1] == pytest.approx(widths[0], abs=2)
    assert widths[2] < 0.95 * widths[0]


def test_optical_size_follows_the_font_size_where_it_does_in_figma(width):
    automatic, large, small = (
        width(f'<Text font="Fraunces" size={{100}} {axes}>Hamburgefonstiv</Text>')
        for axes in ("", "axes={{opsz: 100}}", "axes={{opsz: 14}}")
    )
    assert automatic == large < 0.97 * small


def test_an_icon_font_joins_a_name_into_one_glyph(width):
    assert width('<Text font="Material Icons" size={24}>settings</Text>') == 24
