from opencore.document import to_hex

PAGE = """<style>
:root { --color-brand: #f00; --space: 1rem; --ink: oklch(0 0 0); --unused: 3px }
@media (prefers-color-scheme: dark) { :root { --color-brand: #00f } }
#card { --own: var(--color-brand); background: var(--own); padding: var(--space) 5px; color: var(--ink);
  border-radius: var(--round, 6px) }
#plain { background: var(--color-brand); height: 9px } #plain#plain { background: #0f0 }
</style><div id="card"><p>Text</p></div><div id="plain"></div>"""


def bound(page, node):
    aliases = {field: each[0] if isinstance(each, list) else each for field, each in node.bound_variables.items()}
    return {field: page.figma.variables.variable(alias["id"]).name for field, alias in aliases.items()}


def test_tokens_become_variables(imported):
    page = imported(PAGE)
    names = bound(page, page["Card"])
    assert (names["fills"], names["paddingTop"], names["topLeftRadius"]) == ("color/brand", "space", "round")
    assert "paddingLeft" not in names
    assert bound(page, page["Text"]) == {"fills": "ink"}
    assert bound(page, page["Plain"]) == {}
    variables = {each.code_syntax["WEB"]: each.resolve() for each in page.figma.variables.get_local_variables()}
    assert variables.keys() == {"var(--color-brand)", "var(--space)", "var(--ink)", "var(--round)"}
    assert variables["var(--space)"] == 16


def test_the_designs_own_variable_wins(imported, session):
    with session.transaction() as figma:
        collection = figma.variables.create_variable_collection("Theme")
        brand = figma.variables.create_variable("Color/Brand", collection, "COLOR")
        brand.set_value_for_mode(collection.default_mode_id, "#0f0")
        figma.variables.create_variable("Space", collection, "STRING")
    page = imported(PAGE)
    assert bound(page, page["Card"])["fills"] == "Color/Brand"
    assert to_hex(page["Card"].fills[0]["color"]).lower() == "#00ff00"
    warnings = " ".join(page.result.warnings)
    assert "other values than the page for --color-brand" in warnings
    assert "--space is not bound" in warnings


def test_a_dark_import_adds_a_mode_and_leaves_the_light_frame_alone(imported):
    light = imported(PAGE)["Card"].id
    page = imported(PAGE, dark=True)
    colors = [to_hex(each.fills[0]["color"]).lower() for each in (page.figma.node(light), page["Card"])]
    assert colors == ["#ff0000", "#0000ff"]
    (collection,) = page.figma.variables.get_local_variable_collections()
    assert ([each["name"] for each in collection.modes], len(collection.variables)) == (["Light", "Dark"], 4)


def test_a_token_is_found_by_the_name_that_generated_code_gives_it(imported, session):
    with session.transaction() as figma:
        figma.create_variable("Tracking/-1", "FLOAT", figma.create_variable_collection("Type").id, -1)
    page = imported(
        "<style>:root { --tracking-neg-1: -1px } p { letter-spacing: var(--tracking-neg-1) }</style><p>Text"
    )
    assert bound(page, page["Text"]) == {"letterSpacing": "Tracking/-1"}
