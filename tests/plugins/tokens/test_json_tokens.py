import json

import pytest

from opencore.document import to_hex
from opencore.testing import check_refusal, check_tool
from tests.plugins.tokens.reading_back import load, name_of, style, variables


def token(value, type=None, **more):
    return {"$value": value} | ({"$type": type} if type else {}) | more


def srgb(*components, **more):
    return {"colorSpace": "srgb", "components": components} | more


@pytest.mark.parametrize(
    ("type", "value", "expected"),
    [
        ("color", srgb(1, 0, 0, alpha=0.5), "#ff000080"),
        ("color", {"colorSpace": "hsl", "components": ["none", 0, 100]}, "#ffffff"),
        ("color", {"colorSpace": "oklch", "components": [0.628, 0.2577, 29.23]}, "#ff0000"),
        ("color", {"colorSpace": "display-p3", "components": [0.9175, 0.2003, 0.1386]}, "#ff0000"),
        ("color", {"colorSpace": "srgb-linear", "components": [0.2159, 0.2159, 0.2159]}, "#808080"),
        ("color", "#0F08", "#00ff0088"),
        ("color", "rgba(0, 0, 255, .2)", "#0000ff33"),
        ("dimension", {"value": 1.5, "unit": "rem"}, 24),
        ("dimension", "-.5REM", -8),
        ("dimension", "12pt", 16),
        ("dimension", "(4 + 4px) * 2", 16),
        ("duration", {"value": 0.2, "unit": "s"}, 200),
        ("number", 1.25, 1.25),
        ("fontWeight", "semi-bold", 600),
        ("fontWeights", "Bold Italic", "Bold Italic"),
        ("fontFamily", ["DM Sans", "sans-serif"], "DM Sans"),
        ("fontFamily", "system-ui, sans-serif", "Inter"),
        ("opacity", "40%", 40),
        ("opacity", 0.4, 40),
        ("cubicBezier", [0.5, 0, 1, 1], "cubic-bezier(0.5, 0, 1, 1)"),
        ("boolean", "false", False),
        *(("string", text, text) for text in ("007", "#fff", "Hi {name}, 5 $off", " a ", "")),
        *((None, text, text) for text in ("2024-01-31", "facade", "0 -1")),
        (None, "#fff", "#ffffff"),
        (None, "2rem", 32),
    ],
)
def test_values(session, type, value, expected):
    assert load(session, {"a": token(value, type)}).warnings == ()
    assert variables(session) == {"Tokens": {"a": expected}}


@pytest.mark.parametrize(
    ("type", "value", "cause"),
    [
        ("color", "#12345", "no colour"),
        ("color", srgb(255, 0, 0), "from 0 to 1"),
        *(("dimension", each, "no number") for each in ("1,5rem", "16 px", "16pz", "1e999", "4 +")),
        ("color", srgb(None, 0, 0), "must be numbers"),
        ("fontWeight", 5000, "no font weight"),
        ("number", None, "no number|no value"),
        ("typography", {"fontSize": "big"}, "no length"),
        ("shadow", 5, "no shadow"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_comes_in(session, type, value, cause):
    result = load(session, {"bad": token(value, type), "good": token(1)})
    assert (variables(session), result.value["skipped"], result.value["styles"]) == ({"Tokens": {"good": 1}}, 1, {})
    assert any(each in result.warnings[0] for each in cause.split("|"))
    assert result.warnings[0].endswith(": bad.")


def test_a_relative_length_stays_text_and_says_so(session):
    assert "Kept as text" in load(session, {"a": token("150%", "lineHeights")}).warnings[0]
    assert variables(session) == {"Tokens": {"a": "150%"}}


def test_groups_references_and_pointers(session):
    tokens = {
        "color": {
            "$type": "color",
            "link": token("{color.blue.$root}", **{"$description": "For links"}),
            "blue": {"$root": token(srgb(0, 0.2, 1)), "0.5": token("navy")},
            "copy": {"$ref": "#/color/blue/0.5/$value"},
            "teal": token(srgb(0, {"$ref": "#/color/blue/$root/$value/components/2"}, 1)),
        },
        "dim": {"$extends": "{color.blue}", "$type": "color", "0.5": token("black")},
        "line": token({"color": "{color.link}", "width": "2px", "style": "dashed"}, "border"),
    }
    check_tool(session, "import_tokens", {"source": json.dumps(tokens)})
    assert variables(session)["Tokens"] == {
        "color/link": "→color/blue",
        "color/blue": "#0033ff",
        "color/blue/0_5": "#000080",
        "color/copy": "→color/blue/0_5",
        "color/teal": "#00ffff",
        "dim": "#0033ff",
        "dim/0_5": "#000000",
        "line/color": "→color/link",
        "line/width": 2,
        "line/style": "dashed",
    }
    with session.read() as figma:
        assert figma.variables.variable("color/link").description == "For links"


def test_missing_and_circular_aliases_are_named(session):
    tokens = {
        name: token(value) for name, value in {"b": "{a}", "a": "{b}", "c": "{no.such}", "d": "{c}", "e": 1}.items()
    }
    assert load(session, tokens).warnings == (
        "Left out, because the aliases a → b → a are circular: b, a.",
        'Left out, because the alias "no.such" names no token: c, d.',
    )
    assert variables(session) == {"Tokens": {"e": 1}}
    check_refusal(session, "import_tokens", {"source": json.dumps({"x": token("{x}")})}, "x → x are circular")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{"a": {"$value": 1},}', "line 1"),
        ('{"name": "my-app"}', "holds no tokens"),
        ('{"a": {"$extends": "{b}"}, "b": {"$extends": "{a}"}}', "circular"),
        ('{"a":' * 100_000 + "1" + "}" * 100_000, "too deeply"),
        ("../elsewhere.json", "root"),
        ('{"resolutionOrder": [{"$ref": "../elsewhere.json"}]}', "root"),
        ("absent.json", "Cannot read"),
    ],
    ids=lambda each: each[:20],
)
def test_refusals(session, source, cause):
    check_refusal(session, "import_tokens", {"source": source}, cause)


def test_references_cannot_multiply_a_value_without_end(session):
    tokens = {"t0": token("xx")} | {f"t{n}": token(f"{{t{n - 1}}} {{t{n - 1}}}") for n in range(1, 60)}
    assert "grows past" in load(session, tokens).warnings[0]


STYLES = {
    "ink": token("#11223380", "color"),
    "size": token("1.5rem", "dimension"),
    "ratio": token(1.25, "number"),
    "h1": token(
        {"fontFamily": ["Inter"], "fontSize": "{size}", "fontWeight": 600, "lineHeight": "{ratio}"}
        | {"letterSpacing": "-0.02em", "textCase": "uppercase"},
        "typography",
    ),
    "title": token("{h1}"),
    "raised": token(
        [
            {"color": "{ink}", "offsetX": "0px", "offsetY": "1px", "blur": "2px", "spread": "0px"},
            {"color": "red", "x": 1, "y": 2, "blur": 3, "spread": -4, "type": "innerShadow"},
        ],
        "shadow",
    ),
    "fade": token([{"color": "{ink}", "position": 0}, {"color": "white", "position": 1}], "gradient"),
}


def test_composites_become_styles_that_are_bound_to_their_variables(session):
    result = load(session, STYLES)
    assert (result.value["styles"], result.warnings) == ({"created": 4}, ())
    for name in ("h1", "title"):
        assert style(session, name, "fontName", "fontSize", "lineHeight", "letterSpacing", "textCase") == [
            {"family": "Inter", "style": "Semi Bold"},
            24,
            {"unit": "PERCENT", "value": 125},
            {"unit": "PERCENT", "value": -2},
            "UPPER",
        ]
    assert {field: name_of(session, id) for field, id in style(session, "h1", "bindings").items()} == {
        "fontSize": "size"
    }
    inner, top = style(session, "raised", "effects")
    assert (inner["type"], inner["offset"], inner["radius"], inner["spread"]) == (
        "INNER_SHADOW",
        {"x": 1, "y": 2},
        3,
        -4,
    )
    assert (to_hex(top["color"]), name_of(session, top["boundVariables"]["color"])) == ("#11223380", "ink")
    first, _ = style(session, "fade", "fills")[0]["gradientStops"]
    assert name_of(session, first["boundVariables"]["color"]) == "ink"


def test_importing_again_updates_in_place_and_keeps_bindings(session):
    load(session, STYLES)
    assert load(session, STYLES).step is None
    with session.transaction() as figma:
        text = figma.create("TEXT", props={"characters": "Hi"})
        text.assign("textStyleId", figma.style("h1").id)
        text.bind("fills", "ink")
        id, height = text.id, text.height
    h1 = token(STYLES["h1"]["$value"] | {"fontSize": "48px"}, "typography")
    result = load(session, {"ink": token("lime", "color"), "h1": h1})
    assert (result.value["variables"], result.value["styles"]) == ({"updated": 1}, {"updated": 1})
    with session.read() as figma:
        assert (to_hex(figma.node(id).fills[0]["color"]), figma.node(id).height) == ("#00ff00", 2 * height)
    session.undo()
    assert (variables(session)["Tokens"]["ink"], style(session, "h1", "fontSize")) == ("#11223380", 24)


def test_an_alias_may_change_direction_and_a_type_may_not_change(session):
    load(session, {"a": token("{b}"), "b": token(1), "c": token(1)})
    (warning,) = load(session, {"b": token("{a}"), "a": token(2), "c": token("red")}).warnings
    assert variables(session) == {"Tokens": {"a": 2, "b": "→a", "c": 1}}
    assert "a COLOR and its variable a FLOAT" in warning


def test_files_come_one_by_one_into_collections_and_modes(session):
    load(session, {"gray": {"1": token("#eee"), "9": token("#111")}}, collection="Palette")
    for mode, shade, blur in (("Light", 1, 2), ("Dark", 9, 8)):
        tokens = {"bg": token(f"{{gray.{shade}}}"), "glow": token(f"0 0 {blur}px red", "shadow")}
        load(session, tokens, collection="Theme", mode=mode)
    assert variables(session)["Theme"] == {"bg": {"Light": "→gray/1", "Dark": "→gray/9"}}
    assert [style(session, name, "effects")[0]["radius"] for name in ("glow", "glow (Dark)")] == [2, 8]


def test_figmas_own_export_has_a_file_for_each_mode(session):
    load(session, {"bg": token("#111")}, collection="Palette")
    target = {"com.figma.aliasData": {"targetVariableName": "bg", "targetVariableSetName": "Palette"}}
    for mode, extensions in (("Day", {"com.figma.scopes": ["FRAME_FILL"]}), ("Night", target)):
        tokens = {"bg": token(srgb(1, 1, 1), "color", **{"$extensions": extensions})}
        load(session, tokens | {"$extensions": {"com.figma.modeName": mode}}, collection="Theme")
    assert variables(session)["Theme"] == {"bg": {"Day": "#ffffff", "Night": "→bg"}}
    with session.read() as figma:
        assert figma.variables.variable("Theme/bg").scopes == ["FRAME_FILL"]


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8-sig")


def test_a_resolvers_modifiers_are_modes(workspace, session):
    resolver = {
        "sets": {"base": {"sources": [{"$ref": "base.json"}]}},
        "modifiers": {"theme": {"contexts": {"dark": [{"bg": token("black")}], "light": []}, "default": "light"}},
        "resolutionOrder": [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}],
    }
    base = {"bg": token("white"), "größe": token(4), "card": token("{bg}"), "veil": token("rgba({bg}, 0.2)")}
    write(workspace.root, {"tokens/a.resolver.json": resolver, "tokens/base.json": base})
    assert load(session, "tokens/a.resolver.json").warnings == ()
    assert variables(session) == {
        "base": {"größe": 4, "card": "→bg"},
        "theme": {"bg": {"light": "#ffffff", "dark": "#000000"}, "veil": {"light": "#ffffff33", "dark": "#00000033"}},
    }


def old(value, type, **more):
    return {"value": value, "type": type} | more


SETS = {
    "core/color": {"blue": old("#3366cc", "color"), "weight": old("Bold Italic", "fontWeights")},
    "core/size": {"unit": old("4", "spacing"), "gap": old("{unit} * 2 + 1", "spacing"), "pad": old("$unit", "spacing")},
    "light": {"bg": old("#fff", "color"), "body": old({"fontWeight": "{weight}", "lineHeight": "20"}, "typography")},
    "dark": {"bg": old("{blue}", "color")},
}
THEMES = [
    {"name": name.title(), "group": "Scheme", "selectedTokenSets": {"core/color": "source", name: "enabled"}}
    for name in ("light", "dark")
]
CORE = {"blue": "#3366cc", "weight": "Bold Italic", "unit": 4, "gap": 9, "pad": "→unit"}


@pytest.mark.parametrize("source", ["one.json", "sets", "sets/$themes.json"])
def test_tokens_studios_themes(workspace, session, source):
    whole = SETS | {"$themes": THEMES, "$metadata": {"tokenSetOrder": list(SETS)}}
    write(workspace.root, {"one.json": whole} | {f"sets/{name}.json": each for name, each in whole.items()})
    assert load(session, source).warnings == ()
    assert variables(session) == {"core": CORE, "Scheme": {"bg": {"Light": "#ffffff", "Dark": "→blue"}}}
    font, height, bindings = style(session, "body", "fontName", "lineHeight", "bindings")
    assert (font["style"], height, list(bindings)) == ("Bold Italic", {"unit": "PIXELS", "value": 20}, ["fontStyle"])
    with session.read() as figma:
        assert figma.variables.variable("gap").scopes == ["GAP"]


def test_without_themes_sets_with_the_same_tokens_are_modes(session):
    load(session, SETS)
    assert variables(session) == {"core": CORE, "Theme": {"bg": {"light": "#ffffff", "dark": "→blue"}}}


@pytest.mark.parametrize(
    ("type", "space", "expected"),
    [
        *(("lighten", "srgb", "#7094db"), ("lighten", "lch", "#7d91dc"), ("lighten", "p3", "#7294dc")),
        *(("darken", "hsl", "#24478f"), ("darken", "lch", "#2b478a"), ("mix", "hsl", "#24dbb8")),
        ("alpha", "srgb", "#3366cc4c"),
    ],
)
def test_modified_colours_are_those_of_tokens_studios_transforms(session, type, space, expected):
    change = {"studio.tokens": {"modify": {"type": type, "space": space, "value": "0.3", "color": "#fc0"}}}
    load(session, {"blue": old("#3366cc", "color"), "a": old("{blue}", "color", **{"$extensions": change})})
    assert variables(session)["Tokens"]["a"] == expected


@pytest.mark.parametrize(
    "bad",
    [
        {"huge": {"$value": 1e300}},
        {"half": {"$value": "a\ud800"}},
        {"a\ud800": {"$value": 1}},
        {"odd": {"$extensions": {"opencore": {"styles": "GRID"}}, "a": {"$value": "red"}}},
    ],
)
def test_what_a_document_cannot_hold_is_left_out(session, bad):
    assert load(session, bad | {"gap": {"$value": 4}}).value["skipped"] == 1
    assert variables(session) == {"Tokens": {"gap": 4}}
