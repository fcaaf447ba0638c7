import pytest

from opencore.testing import check_refusal, check_tool

LONG = "A sentence that is much too long for its card"
FIT = ("text-clipped", "text-overflow", "text-overlap", "text-truncated", "outside-frame")


def card(content, more=""):
    return f'<Frame name="Card" w={{200}} flex="col" p={{8}} bg="#FFF" {more}>{content}</Frame>'


def free(content, more=""):
    return f'<Frame name="Card" w={{200}} h={{100}} bg="#FFF" {more}>{content}</Frame>'


def text(more="", words=LONG):
    return f'<Text name="It" {more}>{words}</Text>'


CLIPS = 'overflow="hidden"'
ROW = '<Frame w="fill" h={40} bg="#EEE"><Text y={12}>Row</Text></Frame>'


@pytest.mark.parametrize(
    ("jsx", "rule", "severity", "words"),
    [
        (card(text(), CLIPS), "text-clipped", "error", 'past the right edge of "Card"'),
        (card(text('w="fill"'), f"h={{30}} {CLIPS}"), "text-clipped", "error", "bottom edge"),
        (card(text()), "text-overflow", "error", 'w="fill"'),
        (card(text("w={100} h={20}")), "text-overflow", "error", "outside its box"),
        (card(text("w={1}", "Hi there")), "text-overflow", "error", "one letter to a line"),
        (card(text('w="fill" maxLines={1}')), "text-truncated", "info", "ellipsis"),
        (free("<Text>First words</Text>" + text("", "Other words")), "text-overlap", "error", '"First words"'),
        (card('<Rectangle name="It" w={250} h={20} bg="red" />'), "outside-frame", "error", "58 px past the right"),
        (free('<Rectangle name="It" x={300} bg="red" />', CLIPS), "outside-frame", "warning", "hides it"),
        ('<Frame flex="col" h={20}><Ellipse name="It" bg="red" /></Frame>', "outside-frame", "warning", "80 px"),
        (card(text(), "rotate={30}"), "text-overflow", "error", "right edge"),
    ],
)
def test_what_does_not_fit(session, lint, jsx, rule, severity, words):
    quick = session.call("render", {"jsx": jsx}).value.get("findings", [])
    (finding,) = lint(*FIT)
    assert (finding["name"], finding["rule"], finding["severity"]) == ("It", rule, severity)
    assert words in finding["message"] + finding["fix"]
    assert quick == [finding] * (severity == "error")


@pytest.mark.parametrize(
    "jsx",
    [
        card(text('w="fill"'), CLIPS),
        card(text("w={400}", "Short"), CLIPS),
        card(text("lineHeight={40}", "Only leading is cut"), f"h={{38}} {CLIPS}"),
        card(text("w={100} h={10}", "One line")),
        card(text("visible={false}"), CLIPS),
        card(
            '<Frame position="absolute" x={190} y={-8} flex="row" p={4} bg="#900"><Text color="#FFF">99</Text></Frame>'
        ),
        free('<Ellipse x={150} y={-50} bg="red" />', CLIPS),
        free("<Text x={1} y={1}>Shadow</Text><Text>Shadow</Text>"),
        free('<Text>Behind a sheet</Text><Frame bg="#FFFFFFEE"><Text>In front</Text></Frame>'),
        free('<Text w={200}>Left</Text><Text w={200} textAlign="right">Right</Text>'),
    ],
)
def test_what_fits_or_is_meant(draw, lint, jsx):
    draw(jsx)
    assert lint(*FIT) == []


def test_a_clipped_list_is_no_error_and_a_scrolling_one_no_finding(session, draw, lint):
    id = draw(card(ROW * 6, f"h={{108}} {CLIPS}"))["Card"]
    assert {each["severity"] for each in lint(*FIT)} == {"warning"}
    with session.transaction() as figma:
        figma.node(id).overflow_direction = "VERTICAL"
    assert lint(*FIT) == []


def test_the_fix_for_overflow_names_every_layer_that_must_fill(session, draw, lint):
    ids = draw(card(f'<Frame name="Column" flex="col">{text()}</Frame>'))
    assert f'Give it and {ids["Column"]} w="fill"' in lint("text-overflow")[0]["fix"]
    with session.transaction() as figma:
        for name in ("Column", "It"):
            figma.node(ids[name]).layout_sizing_horizontal = "FILL"
    assert lint(*FIT) == []


def test_touch_targets(session, draw, lint):
    sizes = {"Close button": 20, "Button/Small": 32, "IconButton": 44, "Button group": 20, "Table": 20, "Dot": 16}
    nested = '<Frame name="Tab" w={80} h={48}><Frame name="Checkbox" w={16} h={16} /></Frame>'
    ids = draw("".join(f'<Frame name="{name}" w={{80}} h={{{side}}} />' for name, side in sizes.items()) + nested)
    with session.transaction() as figma:
        figma.node(ids["Dot"]).reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [{"type": "BACK"}]}]
    found = {each["name"]: each["severity"] for each in lint("touch-target")}
    assert found == {"Close button": "warning", "Dot": "warning", "Button/Small": "info"}
    assert len(lint("touch-target", min_target=24)) == 2


def test_spacing_is_checked_where_it_was_set_and_has_effect(draw, lint):
    draw('<Component name="Main" flex="row" gap={13} px={12} pt={2}><Ellipse /><Ellipse /></Component>')
    draw("""<Instance of="Main" name="Plain" /><Instance of="Main" name="Changed" pb={7} />
        <Frame flex="row" gap={13} w={300} justify="between"><Ellipse /><Ellipse /></Frame>""")
    assert {each["name"]: each["fix"] for each in lint("off-grid")} == {
        "Main": "Set itemSpacing 12.",
        "Changed": "Set paddingBottom 8.",
    }
    assert "paddingLeft 16" in lint("off-grid", grid=8)[0]["fix"]


def test_raw_values_are_matched_by_mode_scope_and_name(session, draw, lint):
    with session.transaction() as figma:
        theme = figma.variables.create_variable_collection("Theme")
        dark, made = theme.add_mode("Dark"), {}
        for name, light, other in [("Brand", "#336699", "#112233"), ("Ink", "#336699", "#336699")] + [
            (name, 8, 8) for name in ("Columns", "Radius/s", "Space/s")
        ]:
            made[name] = figma.variables.create_variable(name, theme, "COLOR" if light != 8 else "FLOAT")
            made[name].set_value_for_mode(theme.default_mode_id, light)
            made[name].set_value_for_mode(dark, other)
        made["Ink"].scopes = ["TEXT_FILL"]
    ids = draw("""<Frame name="Raw" flex="row" pl={8} rounded={8} bg="#336699">
        <Text color="#336699">Words</Text></Frame>
        <Frame name="Bound" bg="$Brand" /><Frame name="Dark" bg="#336699" />""")
    with session.transaction() as figma:
        figma.node(ids["Dark"]).set_explicit_variable_mode_for_collection(figma.variables.collection(theme.id), dark)
    expected = [("Raw", "fills/0", "Brand"), ("Raw", "paddingLeft", "Space/s"), ("Raw", "cornerRadius", "Radius/s")]
    expected += [("Words", "fills/0", "Ink")]
    assert [(each["name"], each["fix"]) for each in lint("unbound-value")] == [
        (node, f"Bind {field} to {made[variable].id}.") for node, field, variable in expected
    ]
    with session.transaction() as figma:
        for node, field, variable in expected:
            figma.node(ids[node]).bind(field, made[variable].id)
    assert lint("unbound-value") == []


def test_what_a_component_overrides_is_not_reported_again_in_its_instances(session, draw, lint):
    draw("""<Component name="Chip"><Frame name="Row" flex="row" pl={8}><Rect /></Frame></Component>
        <Component name="Bar"><Instance of="Chip" /></Component><Instance of="Bar" /><Instance of="Bar" />""")
    with session.transaction() as figma:
        _, in_component, _, overridden = figma.current_page.find_all(lambda node: node.name == "Row")
        in_component.padding_left = 10
        overridden.padding_left = 14
        expected = {in_component.id, overridden.id}
    assert {each["id"] for each in lint("off-grid")} == expected


def test_a_missing_font_in_a_range(session, draw, lint):
    id = draw("<Text name='It'>Two fonts</Text>")["It"]
    assert lint("missing-font") == []
    with session.transaction() as figma:
        run = {"start": 4, "end": 9, "fontName": {"family": "Nowhere Sans", "style": "Bold"}}
        figma.node(id).store({"textRuns": [run]})
    (finding,) = lint("missing-font")
    assert "Nowhere Sans Bold" in finding["message"]
    assert "use Inter Bold" in finding["fix"]


def test_a_layer_can_waive_rules_for_all_inside_it(session, draw, lint):
    id = draw(card(text('color="#EEE"')))["Card"]
    for waived, left in [("contrast", ["text-overflow"]), ("contrast, text-overflow", []), ("*", [])]:
        with session.transaction() as figma:
            figma.node(id).set_shared_plugin_data("opencore", "lint-ignore", waived)
        assert [each["rule"] for each in lint()] == left


def test_findings_come_gravest_first_and_in_pages(session, draw):
    draw(card(text("", "Fine"), "pt={5}") + card(text()) + card(text('color="#777"', "Grey")))
    first = check_tool(session, "lint", {"limit": 2}).value
    assert first["counts"] == {"error": 1, "warning": 1, "info": 1}
    assert [each["rule"] for each in first["findings"]] == ["text-overflow", "contrast"]
    rest = session.call("lint", {"offset": first["nextOffset"]}).value
    assert ([each["rule"] for each in rest["findings"]], "nextOffset" in rest) == (["off-grid"], False)
    assert session.call("lint", {"severity": "error"}).value["rules"] == {"text-overflow": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": ["contrst"]}, 'Did you mean "contrast"'),
        ({"id": "9:9"}, "not found"),
        ({"page": "Nowhere"}, "not found"),
        ({"id": "0:1", "page": "*"}, "not both"),
        ({"grid": 0}, "grid"),
    ],
)
def test_refusals(session, arguments, message):
    check_refusal(session, "lint", arguments, message)


def test_a_file_from_figma_has_its_visibly_clipped_texts_found(shared, workspace):
    pytest.importorskip("opencore_fig")
    report = workspace.open(shared / "fig/yapper-chat-app.fig").call("lint", {"page": "*", "severity": "error"}).value
    assert {each["message"].split('"')[1] for each in report["findings"]} == {
        "example@gmail.com",
        "John Doe",
        "Light Mode",
        "Stripe-powered subscription management",
    }


@pytest.mark.parametrize("justify", ["between", "around", "evenly"])
def test_a_gap_that_is_automatic_is_not_off_the_grid(session, draw, lint, justify):
    ids = draw(f'<Frame name="Row" flex="row" w={{400}} gap={{7}} justify="{justify}"><Rect /><Rect /></Frame>')
    assert lint("off-grid") == []
    assert session.call("describe", {"id": ids["Row"]}).value["nodes"][0]["layout"] == f"row, justify {justify}"
