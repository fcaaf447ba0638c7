import pytest
from click.testing import CliRunner

from opencore import Registry, Settings, Workspace
from opencore.document import to_hex
from opencore.testing import check_refusal
from opencore_builtin.cli.app import opencore
from tests.plugins.builtin.packages.stand_in import serving
from tests.plugins.tokens.reading_back import load, name_of, style, variables


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("a", "OKLCH(62.8% 0.2577 29.23) /* red */ !important", "#ff0000"),
        ("a", "0 100% 50%", "#ff0000"),
        ("rgb", "13, 110, 253", "#0d6efd"),
        ("a", "hsl(calc(60 * 2) 100% 50%)", "#00ff00"),
        ("a", "color-mix(in srgb, red 20%, blue)", "#3300cc"),
        ("a", "color-mix(in oklab, red 20%, transparent)", "#ff000033"),
        ("a", "calc(var(--nowhere, 1rem) - 2px)", 14),
        ("a", "calc(infinity * 1px)", 9999),
        ("a", "123456", 123456),
        ("a", '"12px"', "12px"),
        ("a", "true", True),
        ("a", "cubic-bezier(0.4, 0, 1, 1)", "cubic-bezier(0.4, 0, 1, 1)"),
        ("font", "'DM Sans', sans-serif", "DM Sans"),
        ("weight", "black", 900),
        ("opacity", ".5", 50),
    ],
)
def test_values(session, name, value, expected):
    assert load(session, f":root {{ --{name}: {value} }}").warnings == ()
    assert variables(session) == {"Tokens": {name: expected}}


@pytest.mark.parametrize(
    "css",
    [
        ".dark { --bg: #000 } :root { --bg: #fff }",
        "@layer base { html { --bg: #fff } html.dark, .dark-theme { --bg: #000 } }",
        ':root, [data-bs-theme=light] { --bg: #fff } [data-bs-theme="dark"] { --bg: #000 }',
        ":root { --bg: #fff; @media (prefers-color-scheme: dark) { --bg: #000 } }",
        ":root { --bg: #fff } @media (prefers-color-scheme:dark) { :root:not([data-mode=light]) { --bg: #000 } }"
        "[data-mode=dark] { --bg: #000 }",
        ":where(:root) { --bg: light-dark(#fff, #000) }",
        "@theme { --color-*: initial; --bg: #fff } @variant dark { :root { --bg: #000 } }",
    ],
)
def test_the_ways_to_write_a_dark_mode(session, css):
    assert load(session, css).warnings == ()
    assert variables(session) == {"Tokens": {"bg": {"Light": "#ffffff", "Dark": "#000000"}}}


def test_each_kind_of_mode_is_a_collection(session):
    css = """:root { --gap: 8px; --hue: 0; --ink: hsl(var(--hue) 100% 50%); --text-color: var(--ink) }
        [data-density=compact] { --gap: 4px } .dark { --hue: 240 }"""
    load(session, css)
    assert variables(session) == {
        "Tokens": {
            "hue": {"Light": 0, "Dark": 240},
            "ink": {"Light": "#ff0000", "Dark": "#0000ff"},
            "text/color": {"Light": "→ink", "Dark": "→ink"},
        },
        "Density": {"gap": {"Default": 8, "Compact": 4}},
    }
    check_refusal(session, "import_tokens", {"source": css, "collection": "Mine"}, "several collections")


def test_a_file_with_only_the_dark_theme_leaves_the_light_one(session):
    load(session, ":root, .light { --bg: #fff }")
    load(session, ".dark { --bg: #000 }")
    assert variables(session) == {"Tokens": {"bg": {"Light": "#ffffff", "Dark": "#000000"}}}


def test_what_is_left_out_is_named(session):
    css = """@import "more.css";
        :root { --a: 1px; --b: var(--c); --c: var(--b); --d: var(--nowhere); --e: red
          --f: blue; }
        .card { --a: 2px } @media (min-width: 40em) { :root { --a: 3px } }"""
    warnings = " ".join(load(session, css).warnings)
    assert variables(session) == {"Tokens": {"a": 1}}
    for named in ("--b → --c → --b", '"--nowhere"', "after line 2: --e", ".card", "min-width", "more.css"):
        assert named in warnings


def test_a_property_finds_its_variable_in_any_collection(session):
    with session.transaction() as figma:
        collection = figma.create_variable_collection("Brand")
        figma.create_variable("Color/Blue 500", "COLOR", collection.id)
        figma.create_variable("Main", "COLOR", collection.id).set_variable_code_syntax("WEB", "var(--primary)")
        figma.create_style("PAINT").name = "Sky"
    load(
        session,
        ":root { --color-blue-500: blue; --primary: var(--color-blue-500); --sky: cyan; --ink: red }"
        ".dark { --ink: tan }",
    )
    assert variables(session)["Brand"] == {"Color/Blue 500": "#0000ff", "Main": "→Color/Blue 500"}
    assert (list(variables(session)["Tokens"]), to_hex(style(session, "Sky", "fills")[0]["color"])) == (
        ["ink"],
        "#00ffff",
    )


THEME = """@import "tailwindcss";
:root { --primary: #123456; --radius: 0.625rem }
@theme inline { --color-primary: var(--primary); --radius-sm: calc(var(--radius) - 4px) }
@theme {
  --font-sans: "Poppins", sans-serif; --spacing-0\\.5: 2px;
  --text-sm: 0.875rem; --text-sm--line-height: calc(1.25 / 0.875); --text-sm--font-weight: 600;
  --shadow-card: 0 1px 3px var(--primary), inset 0 0 0 1px rgb(0 0 0 / 0.1);
  --gradient-hero: linear-gradient(to right, var(--primary), #fff 80%);
  @keyframes spin { to { transform: rotate(360deg) } }
}"""


def test_a_tailwind_theme(session):
    assert load(session, THEME).warnings == ()
    assert variables(session)["Tokens"] == {
        **{"primary": "#123456", "radius": 10, "radius/sm": 6},
        **{"font/sans": "Poppins", "spacing/0_5": 2, "text/sm": 14},
    }
    font, height, bindings = style(session, "text/sm", "fontName", "lineHeight", "bindings")
    assert (font["family"], font["style"].replace(" ", ""), sorted(bindings)) == (
        "Poppins",
        "SemiBold",
        ["fontFamily", "fontSize"],
    )
    assert height["value"] * 14 / 100 == pytest.approx(20)
    ring, drop = style(session, "shadow/card", "effects")
    assert (ring["type"], ring["spread"], name_of(session, drop["boundVariables"]["color"])) == (
        "INNER_SHADOW",
        1,
        "primary",
    )
    (paint,) = style(session, "gradient/hero", "fills")
    assert [stop["position"] for stop in paint["gradientStops"]] == [0, 0.8]
    assert name_of(session, paint["gradientStops"][0]["boundVariables"]["color"]) == "primary"
    assert load(session, THEME).step is None


BORROWING = "@theme { --color-brand: var(--color-sky-500); --gap: 1px }"


def test_tailwinds_own_theme_is_fetched_for_what_a_file_takes_from_it(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        server.publish("tailwindcss", {"theme.css": b"@theme { --color-sky-500: #0af; --color-red-500: red }"}, "4.0.0")

        def session(**more):
            settings = Settings(plugin={"packages": {"registry": server.url}}, **more)
            return Workspace(tmp_path, registry=Registry(settings)).new()

        assert "offline" in " ".join(load(session(offline=True), BORROWING).warnings)
        assert load(online := session(), BORROWING).warnings == ()
    assert variables(online) == {
        "Tailwind": {"color/sky-500": "#00aaff"},
        "Tokens": {"color/brand": "→color/sky-500", "gap": 1},
    }


@pytest.mark.registry
def test_the_real_default_theme(tmp_path):
    session = Workspace(tmp_path).new()
    assert load(session, BORROWING).warnings == ()
    assert variables(session)["Tailwind"] == {"color/sky-500": "#00a6f4"}


def test_the_import_command(tmp_path, monkeypatch, registry):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Theme.CSS").write_bytes(b"\xef\xbb\xbf:root {\r\n  --bg: #fff;\r\n}\r\n")
    result = CliRunner().invoke(opencore, ["import", "a.design", "Theme.CSS", "--collection", "Web"], obj=registry)
    assert result.exit_code == 0, result.output
    session = Workspace(tmp_path).open("a.design")
    assert (variables(session), len(session.history())) == ({"Web": {"bg": "#ffffff"}}, 1)
