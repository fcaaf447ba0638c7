import json

import pytest

from opencore.replies import reply_parts
from opencore.testing import check_refusal, check_tool


@pytest.fixture
def add(themed):
    """Adds variables to a collection. A value such as `$Brand` is an alias."""

    def add(collection, *variables):
        with themed.transaction() as figma:
            api = figma.variables
            owner = api.create_variable_collection(collection)
            for name, type, value, *more in variables:
                variable = api.create_variable(name, owner, type)
                is_alias = isinstance(value, str) and value.startswith("$")
                variable.set_value_for_mode(
                    owner.default_mode_id, api.create_variable_alias(api.variable(value[1:])) if is_alias else value
                )
                if more:
                    more[0](variable)

    return add


def output(session, **arguments):
    return session.call("design_to_tokens", arguments).value["output"]


def test_css_has_modes_and_aliases_that_follow_them(themed, add):
    add("Parts", ("Button/bgHover", "COLOR", "$Brand"))
    value = check_tool(themed, "design_to_tokens").value
    assert value["tokenCount"] == 3
    assert value["output"] == (
        ':root,\n[data-theme="light"] {\n  --brand: #4f46e5;\n  --gap: 6px;\n}\n\n'
        '[data-theme="dark"] {\n  --brand: #0f172a;\n  --gap: 20px;\n}\n\n'
        ":root,\n:where([data-theme]) {\n  --button-bg-hover: var(--brand);\n}\n"
    )


def test_an_alias_of_a_token_that_is_filtered_out_is_resolved(themed, add):
    add("Parts", ("Link", "COLOR", "$Brand"), ("Inset", "FLOAT", "$Gap"))
    assert output(themed, collection="Parts", type="COLOR").count("--") == 1
    assert "--link: #4f46e5;" in output(themed, collection="Parts")
    check_refusal(themed, "design_to_tokens", {"collection": "Prats"}, "Parts")


def test_units_and_names(themed, add, render):
    add(
        "More",
        ("Strong", "FLOAT", 700, lambda variable: setattr(variable, "scopes", ["FONT_WEIGHT"])),
        ("Faded", "FLOAT", 40),
        ("Border/Weight", "FLOAT", 2),
        ("gap", "FLOAT", 1),
        ("Coded", "COLOR", "#00000080", lambda variable: variable.set_variable_code_syntax("WEB", "var(--ds-scrim)")),
        ("色/主", "BOOLEAN", True),
    )
    id = render('<Frame opacity="$Faded" />')
    css = output(themed)
    for line in ("--strong: 700;", "--faded: 40%;", "--border-weight: 2px;", "--more-gap: 1px;", "--色-主: true;"):
        assert line in css
    assert "--ds-scrim: #00000080;" in css
    assert "opacity-[var(--faded,40%)]" in themed.call("get_design_context", {"nodeId": id}).value


def test_tailwind_puts_each_token_in_its_namespace(themed, add):
    add("More", ("Radius/md", "FLOAT", 8), ("Font size/Body", "FLOAT", 14), ("Font/Sans", "STRING", "Inter"))
    theme, _, rules = output(themed, format="tailwind").partition("}\n\n")
    assert theme.splitlines()[1:] == [
        "  --color-brand: var(--brand);",
        "  --spacing-gap: var(--gap);",
        "  --radius-ds-md: var(--ds-radius-md);",
        "  --text-body: var(--font-size-body);",
        "  --font-ds-sans: var(--ds-font-sans);",
    ]
    assert rules.replace("--ds-", "--") == output(themed)


def test_w3c_tokens(themed, add):
    add("Parts", ("Link", "COLOR", "$Brand"), ("Link/v1.5", "STRING", "x"))
    tree = json.loads(output(themed, format="json"))
    light, dark = ({"value": each, "unit": "px"} for each in (6, 20))
    modes = {"opencore": {"modes": {"Light": light, "Dark": dark}}}
    assert tree["Theme"]["Gap"] == {"$type": "dimension", "$value": light, "$extensions": modes}
    assert tree["Theme"]["Brand"]["$value"] == {
        "colorSpace": "srgb",
        "components": [0.3098, 0.2745, 0.898],
        "alpha": 1,
        "hex": "#4f46e5",
    }
    assert tree["Parts"]["Link"] == {
        "$root": {"$type": "color", "$value": "{Theme.Brand}"},
        "v1_5": {"$type": "string", "$value": "x", "$extensions": {"opencore": {"name": "Link/v1.5"}}},
    }


def test_no_variables_is_said(session):
    result = session.call("design_to_tokens")
    assert (result.value["tokenCount"], result.warnings) == (
        0,
        ("No variables or styles match, so there are no tokens.",),
    )


@pytest.mark.parametrize("format", ["css", "tailwind", "json"])
def test_a_capped_reply_holds_fewer_whole_tokens(themed, add, format):
    add("Many", *((f"Step/{index}", "FLOAT", index) for index in range(300)))
    (reply,) = reply_parts(themed.call("design_to_tokens", {"format": format}), 3000)
    value = json.loads(reply)
    assert value["truncated"] is True
    assert "more tokens are left out" in value["output"]
    assert value["output"].count("{") == value["output"].count("}") > 2


@pytest.mark.parametrize(
    ("name", "value", "declaration"),
    [
        ("spread/-4", -4, "--spread-neg-4: -4px;"),
        ("z-index/modal", 1000, "--z-index-modal: 1000;"),
        ("z/modal", 1000, "--z-modal: 1000;"),
        ("duration/fast", 150, "--duration-fast: 150ms;"),
        ("duration/slow", 0.5, "--duration-slow: 0.5s;"),
        ("line-height/body", 1.5, "--line-height-body: 1.5;"),
        ("line-height/body", 24, "--line-height-body: 24px;"),
        ("font/weight/bold", 700, "--font-weight-bold: 700;"),
        ("spacing/huge", 1234567, "--spacing-huge: 1234567px;"),
    ],
)
def test_a_number_has_the_unit_of_what_it_measures(themed, add, name, value, declaration):
    add("Base", (name, "FLOAT", value), ("spread/4", "FLOAT", 4))
    assert {declaration, "--spread-4: 4px;"} <= {line.strip() for line in output(themed).splitlines()}


def test_styles_are_tokens(session):
    code = """
    const body = figma.createTextStyle(); body.name = "Body"; body.fontSize = 16;
    body.lineHeight = {unit: "PERCENT", value: 150};
    const brand = figma.createPaintStyle(); brand.name = "Brand"; brand.paints = [figma.util.solidPaint("#123456")];
    const raised = figma.createEffectStyle(); raised.name = "Raised";
    raised.effects = [{type: "DROP_SHADOW", color: {r: 0, g: 0, b: 0, a: 1}, offset: {x: 0, y: 2}, radius: 4}];"""
    session.call("eval", {"code": code})
    css = output(session, format="tailwind")
    for line in ("--body-font-size: 16px;", "--body-line-height: 1.5;", "--brand: #123456;", "--raised: 0 2px 4px"):
        assert line in css
    for line in ("--text-body: var(--body-font-size);", "--color-brand: var(--brand);", "--shadow-raised: var("):
        assert line in css
    tree = json.loads(output(session, format="json"))
    types = [tree[group][name]["$type"] for group, name in zip(tree, ("Body", "Brand", "Raised"), strict=True)]
    assert types == ["typography", "color", "shadow"]
    assert "--brand" not in output(session, type="TEXT_STYLE")


def test_a_deleted_variable_is_left_out_and_its_users_keep_their_value(themed, add, render):
    id = render('<Frame bg="$Brand" />')
    add("Parts", ("Link", "COLOR", "$Brand"))
    with themed.transaction() as figma:
        figma.document.set(figma.variables.variable("Brand").record, {"deleted": True})
    assert "--brand" not in output(themed)
    assert "--link: #4f46e5;" in output(themed)
    assert "bg-[#4f46e5]" in themed.call("get_design_context", {"nodeId": id}).value


def test_an_extended_collection_adds_modes(themed):
    code = """
    const [theme] = await figma.variables.getLocalVariableCollectionsAsync(), acme = theme.extend("Acme");
    const brand = (await figma.variables.getLocalVariablesAsync()).find((each) => each.name === "Brand");
    brand.setValueForMode(acme.modes[1].modeId, {r: 1, g: 0, b: 0});
    const frame = figma.createFrame();
    frame.setExplicitVariableModeForCollection(acme, acme.modes[1].modeId);
    return frame.id;"""
    id = themed.call("eval", {"code": code}).value
    assert '[data-theme="acme-dark"] {\n  --brand: #ff0000;\n  --gap: 20px;' in output(themed)
    assert 'data-theme="acme-dark"' in themed.call("get_design_context", {"nodeId": id}).value
    extension = json.loads(output(themed, format="json"))["Acme"]
    assert list(extension["Brand"]["$extensions"]["opencore"]["modes"]) == ["Dark"]
