"""OpenCore's own export comes back as the same variables and styles."""

import json

import pytest

from opencore import Workspace
from opencore.document import to_hex
from tests.plugins.tokens.reading_back import load, style, variables

pytest.importorskip("opencore_codegen")

SYSTEM = """
const V = figma.variables, alias = V.createVariableAlias
const make = (collection, name, type, ...values) => {
  const variable = V.createVariable(name, collection, type)
  values.forEach((value, at) => variable.setValueForMode(collection.modes[at].modeId, value))
  return variable
}
const base = V.createVariableCollection("Base v1.0"), theme = V.createVariableCollection("Theme")
base.hiddenFromPublishing = true
theme.renameMode(theme.defaultModeId, "Light"); theme.addMode("Dark")
const blue = make(base, "Blue", "COLOR", {r: 0.1234, g: 0.2, b: 1, a: 0.5})
const pale = make(base, "Blue/0.5", "COLOR", {r: 0.9, g: 0.9, b: 1}), size = make(base, "size/-4", "FLOAT", -4)
make(base, "opacity/muted", "FLOAT", 40)
make(base, "duration/slow", "FLOAT", 0.5); make(base, "z-index/top", "FLOAT", 9)
make(base, "copy", "STRING", "{user} & 'co', 100%"); make(base, "digits", "STRING", "007")
make(base, "on", "BOOLEAN", true)
const large = make(base, "font/size", "FLOAT", 20), face = make(base, "font/style", "STRING", "Bold Italic")
size.scopes = ["GAP"]; size.description = "Overlap"; size.setVariableCodeSyntax("WEB", "var(--overlap)")
const accent = make(theme, "accent", "COLOR", alias(blue), alias(pale))
const edge = make(theme, "edge/1.5", "FLOAT", alias(size), 2)
const acme = theme.extend("Acme")
accent.setValueForMode(acme.modes[1].modeId, {r: 1, g: 0, b: 0}); edge.setValueForMode(acme.modes[0].modeId, 7)
const text = Object.assign(figma.createTextStyle(), {name: "Body/Large", paragraphSpacing: 8, textCase: "TITLE"})
text.setBoundVariable("fontSize", large); text.setBoundVariable("fontStyle", face)
Object.assign(figma.createTextStyle(), {name: "Small", fontSize: 13, lineHeight: {unit: "PIXELS", value: 17}})
const stops = [{position: 0, color: {r: 1, g: 0, b: 0, a: 1}}, {position: 1, color: {r: 0, g: 0, b: 1, a: 1}}]
const paints = {
  Link: [V.setBoundVariableForPaint(figma.util.solidPaint("#000"), "color", accent)],
  Glow: [{type: "GRADIENT_RADIAL", gradientStops: stops, opacity: 0.5, gradientTransform: [[2, 0, 0], [0, 1, 0]]}],
  Layers: [figma.util.solidPaint("#123"), {...figma.util.solidPaint("#456"), blendMode: "MULTIPLY"}],
}
for (const name in paints) Object.assign(figma.createPaintStyle(), {name, paints: paints[name]})
const shadow = {type: "DROP_SHADOW", color: {r: 0, g: 0, b: 0, a: 0.3}, offset: {x: 0, y: 2}, radius: 4}
Object.assign(figma.createEffectStyle(), {name: "Card", effects: [shadow, {type: "BACKGROUND_BLUR", radius: 9},
  V.setBoundVariableForEffect(shadow, "color", accent)]})
"""


@pytest.fixture
def system(session):
    session.call("eval", {"code": SYSTEM})
    return session


def export(session, format):
    return str(session.call("design_to_tokens", {"format": format}).value["output"])


@pytest.mark.parametrize("file", ["b.design", "b.fig"])
def test_json_gives_a_new_document_the_same_system(system, workspace, file):
    if file.endswith(".fig"):
        pytest.importorskip("opencore_fig")
    source, copy = export(system, "json"), workspace.new(file)
    assert load(copy, source).value["skipped"] == 0
    copy.close()
    copy = Workspace(workspace.root).open(file)
    assert variables(copy) == variables(system)
    assert json.loads(export(copy, "json")) == json.loads(source)
    assert load(copy, source).step is None


@pytest.mark.parametrize("format", ["json", "css", "tailwind"])
def test_importing_a_documents_own_export_changes_nothing(system, format):
    result = load(system, export(system, format))
    assert (result.step, result.warnings) == (None, ())


@pytest.mark.parametrize("format", ["css", "tailwind"])
def test_an_edit_of_the_css_changes_just_that(system, format):
    expected = variables(system)
    expected["Theme"]["edge/1.5"]["Dark"] = expected["Acme"]["edge/1.5"]["Dark"] = 3
    expected["Acme"]["accent"]["Dark"] = "#00ff00"
    css = export(system, format).replace("edge-1-5: 2px", "edge-1-5: 3px").replace("accent: #ff0000", "accent: lime")
    load(system, css.replace("small-font-size: 13px", "small-font-size: 11px"))
    assert (variables(system), style(system, "Small", "fontSize")) == (expected, 11)


def test_css_gives_a_new_document_the_same_values(system, workspace):
    load(copy := workspace.new(), export(system, "css"))
    found = variables(copy)["Tokens"]
    assert found["accent"] == {"Light": "→blue", "Dark": "→blue/0-5", "Acme light": "→blue", "Acme dark": "#ff0000"}
    assert [found[name]["Light"] for name in ("opacity/muted", "digits", "on", "overlap")] == [40, "007", True, -4]
    assert style(copy, "small", "fontSize", "lineHeight") == [13, {"unit": "PIXELS", "value": 17}]


def test_an_edited_value_counts_over_what_the_extensions_say(system):
    tree = json.loads(export(system, "json"))
    tree["Theme"]["accent"]["$value"] = "#00ff00"
    tree["Text styles"]["Small"]["$value"]["fontSize"] = "15px"
    tree["Effect styles"]["Card"]["$value"][1]["blur"] = "40px"
    tree["Paint styles"]["Glow"]["$value"][0]["color"] = "#ffff00"
    assert load(system, tree).value["styles"] == {"updated": 3, "unchanged": 3}
    assert variables(system)["Theme"]["accent"] == {"Light": "#00ff00", "Dark": "→Blue/0.5"}
    assert style(system, "Small", "fontSize") == 15
    assert [each["radius"] for each in style(system, "Card", "effects")] == [9, 40, 4]
    (glow,) = style(system, "Glow", "fills")
    assert (glow["type"], to_hex(glow["gradientStops"][0]["color"])) == ("GRADIENT_RADIAL", "#ffff00")


def test_imported_numbers_keep_their_units(session):
    def exported():
        return session.call("design_to_tokens").value["output"]

    lines = ["--fast: 150ms;", "--delay: 5ms;", "--grow: 1.05;", "--same: var(--fast);", "--edge: 2px;"]
    load(session, f":root {{ {' '.join(lines)} }}")
    assert [each for each in lines if each not in exported()] == []
    load(session, {"tilt": {"$type": "number", "$value": 1}})
    load(session, ":root { --grow: 4px; --tilt: 2deg }")
    assert "--tilt: 2deg;" in exported()
    assert "--grow: 4px;" in exported()


@pytest.mark.parametrize(
    ("given", "exported"),
    [
        ("--tilt: -4deg", "--tilt: -4deg"),
        ("--tilt: 0.25turn", "--tilt: 90deg"),
        ("--tilt: 100grad", "--tilt: 90deg"),
        ("--tilt: 1rad", "--tilt: 57.2958deg"),
        ("--tilt: calc(2 * 5deg)", "--tilt: 10deg"),
        ("--fast: 0.2s", "--fast: 200ms"),
        ("--grow: 1.05", "--grow: 1.05"),
    ],
)
def test_a_unit_outlasts_the_json_export(session, workspace, given, exported):
    load(session, f":root {{ {given} }}")
    load(copy := workspace.new(), export(session, "json"))
    assert [f"{exported};" in export(each, "css") for each in (session, copy)] == [True, True]


def test_an_imported_unit_counts_over_the_name(session):
    lines = ["--transition-blur: 4px;", "--columns: 200px;", "--leading-trim: 2px;", "--angle-bracket: 12px;"]
    load(session, f":root {{ {' '.join(lines)} }}")
    assert [each for each in lines if each not in export(session, "css")] == []


def test_a_number_that_is_named_an_angle_is_one(session):
    load(session, {"rotation": {"half": {"$type": "number", "$value": 180}}})
    assert "--rotation-half: 180deg;" in export(session, "css")
