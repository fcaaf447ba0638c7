import re
from pathlib import Path

import pytest
from PIL import Image

SYSTEM = """
const theme = figma.variables.createVariableCollection('Theme'), dark = theme.addMode('Dark')
const ink = figma.variables.createVariable('ink', theme, 'COLOR')
ink.setValueForMode(theme.defaultModeId, figma.util.rgba('#f00'))
ink.setValueForMode(dark, figma.util.rgba('#00f'))
const style = figma.createPaintStyle(), main = figma.createComponent()
style.paints = [figma.util.solidPaint('#0f0')]
main.name = 'Main'; main.fills = style.paints
const section = figma.createSection()
for (const name of ['Bound', 'Styled', 'User', 'Plain']) {
  const frame = figma.createFrame(), inner = name == 'User' ? main.createInstance() : figma.createRectangle()
  frame.name = name; frame.resize(200, 200); frame.appendChild(inner); section.appendChild(frame)
  if (name == 'Bound') inner.fills = [figma.variables.setBoundVariableForPaint(inner.fills[0], 'color', ink)]
  if (name == 'Styled') inner.fillStyleId = style.id
}"""
NAMES = """
const f = name => figma.root.findOne(node => node.name == name), paint = figma.util.solidPaint
const theme = figma.variables.getLocalVariableCollections()[0], ink = figma.variables.getLocalVariables()[0];
"""


@pytest.fixture
def reported(shell):
    """The names of the frames in the report of an edit."""
    shell.ok("new", "a.design")
    shell.ok("eval", "a.design", "--code", SYSTEM)
    shell.ok("convert", "a.design", "old.json")

    def report(code):
        shell.ok("eval", "a.design", "--code", NAMES + code)
        shell.ok("diff", "old.json", "a.design", "--report", "out")
        return re.findall(r"(?m)^## Page 1 / (.*) \(\S+\)(.*)$", Path("out/report.md").read_text(encoding="utf-8"))

    return lambda code: ["".join(each) for each in report(code)]


@pytest.mark.parametrize(
    ("code", "frames"),
    [
        ("ink.setValueForMode(theme.defaultModeId, figma.util.rgba('#fe0000'))", ["Bound"]),
        ("ink.setValueForMode(theme.modes[1].modeId, figma.util.rgba('#000'))", []),
        ("figma.currentPage.setExplicitVariableModeForCollection(theme, theme.modes[1].modeId)", ["Bound"]),
        ("theme.removeMode(theme.defaultModeId)", ["Bound"]),
        ("figma.getLocalPaintStyles()[0].paints = [paint('#000')]", ["Styled"]),
        ("f('Main').cornerRadius = 20", ["Main", "User"]),
        ("f('Plain').x += 33.5; f('Bound').children[0].name = 'Renamed'", []),
        ("f('Plain').resize(300, 100)", ["Plain"]),
        (
            "f('Plain').remove(); figma.createStar(); f('User').visible = false",
            ["User, gone", "Star, new", "Plain, gone"],
        ),
    ],
)
def test_the_report_has_the_frames_that_look_different(reported, code, frames):
    assert reported(code) == frames
    for page in ("index.html", "report.md"):
        named = set(re.findall(r"frame-[\w-]+\.png", Path("out", page).read_text(encoding="utf-8")))
        assert named == {path.name for path in Path("out").glob("*.png")}


def test_only_what_differs_is_marked(reported):
    reported("figma.getLocalPaintStyles()[0].paints = [paint('#000')]")
    before, after, marked = (
        Image.open(f"out/frame-1-{each}.png").convert("RGB") for each in ("before", "after", "difference")
    )
    assert (before.getpixel((50, 50)), after.getpixel((50, 50))) == ((0, 255, 0), (0, 0, 0))
    red, green, _ = marked.getpixel((50, 50))
    assert red - green > 150
    assert marked.getpixel((150, 150)) == (255, 255, 255)


def test_names_stay_text(reported):
    reported("f('Plain').set({opacity: 0.5, name: '<img src=x> [a](b)\\n```'})")
    assert "<img src=x" not in Path("out/index.html").read_text(encoding="utf-8")
    assert r"\<img src=x\> \[a\](b)\\n\`\`\`" in Path("out/report.md").read_text(encoding="utf-8")


def test_a_second_report_replaces_the_first_and_nothing_else(shell, reported):
    reported("f('Main').cornerRadius = 20")
    Path("out/notes.txt").write_text("mine")
    assert "0 frames" in shell.ok("diff", "old.json", "old.json", "--report", "out").err
    assert sorted(path.name for path in Path("out").iterdir()) == ["index.html", "notes.txt", "report.md"]
    assert "2 frames" in shell.ok("diff", "a.design", "--report", "out").err
    Path("index.html").write_text("mine")
    assert "another folder" in shell.fails("diff", "a.design", "--report", ".")
    assert Path("index.html").read_text() == "mine"


def test_the_exit_code_tells_differences_from_failures(shell, reported):
    assert shell.run("diff", "old.json", "a.design", "--exit-code").status == 0
    reported("f('Plain').x += 1")
    assert shell.run("diff", "old.json", "a.design", "--exit-code").status == 1
    assert shell.run("diff", "absent.json", "a.design", "--exit-code").status == 2
