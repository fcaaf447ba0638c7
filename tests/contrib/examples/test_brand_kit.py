"""The example that uses every extension point. `make installs` runs the same steps in a clean environment."""

import ast
import json
import subprocess
import sys
from pathlib import Path

from tests.plugins.builtin.text.tiny_fonts import font_bytes

ROOT = Path(__file__).parents[3]


def see_the_brand_kit_at_work(folder, python):
    def opencore(*arguments, status=0):
        done = subprocess.run([python, "-m", "opencore", *arguments], cwd=folder, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr * status

    (folder / "type").mkdir()
    (folder / "type/brand.ttf").write_bytes(font_bytes("Brand Sans", "ab"))
    (folder / "opencore.toml").write_text('[plugin.brand]\npalette = "ocean"\nfonts = "type"\n')
    (folder / "logo.gpl").write_text("GIMP Palette\nName: Logo\n255 99 71\tTomato\n")
    (folder / "a.jsx").write_text(
        '<Frame flex><Swatch color="accent" /><Rect bg="red" /><Text font="Brand Sans" size={20}>abab</Text></Frame>'
    )
    opencore("import", "brand.design", "logo.gpl")
    opencore("render", "brand.design", "a.jsx")
    code = """const [swatch, , text] = figma.currentPage.children[0].children;
        return [figma.getLocalPaintStyles()[0].name, Math.round(swatch.fills[0].color.r * 255), text.width]"""
    assert json.loads(opencore("eval", "brand.design", "--code", code, "--json")) == ["Tomato", 0x7F, 40]
    findings = json.loads(opencore("call", "brand.design", "lint", "--rules", "off-brand", "--json"))["findings"]
    assert [each["message"] for each in findings] == ["#FF0000 is not a brand colour."]
    assert "the palette ocean" in opencore("doctor")
    (folder / "opencore.toml").write_text('[plugin.brand]\npallete = "ocean"\n')
    assert 'Did you mean "palette"' in opencore("doctor", status=1)


def test_each_part_works(installed, tmp_path):
    installed("brand_kit")
    see_the_brand_kit_at_work(tmp_path, sys.executable)


def test_it_imports_only_what_the_manual_names():
    manual = " ".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    tree = ast.parse((ROOT / "contrib/examples/brand_kit/brand_kit.py").read_text(encoding="utf-8"))
    imports = [each for each in ast.walk(tree) if isinstance(each, ast.ImportFrom) and "opencore" in each.module]
    used = {name for each in imports for name in (each.module, *(alias.name for alias in each.names))}
    assert [name for name in used if f"`{name}`" not in manual and f"`{name}(" not in manual] == []
