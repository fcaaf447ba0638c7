"""Generated code in Chromium: the HTML as it is, and the React and Vue after a type check and a build."""

import importlib
import json
import random
import shutil
import subprocess
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

from opencore import Workspace

pytest.importorskip("playwright")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on the PATH")

BENCH = Path(__file__).parents[3] / "contrib" / "bench"
SCREENS = ["layout", "paint", "type", "components"]
RANDOM = ["seed1", "seed2"]
EXAMPLES = ["card", "dashboard"]
REAL = {
    "nest-app": ["125:1941", "46:631"],
    "yapper-chat-app": ["127:4461", "4:244", "5:579"],
    "f2s-stacks-wrap": ["2:11"],
}
BUTTON = """<Frame name="Button" w={120} h={44} flex="row" gap={8} bg="#3B82F6" rounded={8}>
  <Text size={14} weight="600" color="#FFF">Sign Up</Text></Frame>"""
PRODUCT = """<Frame name="Product Card" w={280} h="hug" flex="col" gap={16} p={16} bg="#FFF" rounded={12}>
  <Frame name="Image" w={248} h={248} bg="#E5E7EB" rounded={8} />
  <Frame flex="col" gap={8}>
    <Text size={16} weight="600">Product Name</Text><Text size={20} weight="700" color="#3B82F6">$99.99</Text>
  </Frame>
  <Frame name="Button" w="fill" h={44} flex="row" gap={8} bg="#3B82F6" rounded={8}>
    <Text size={14} weight="600" color="#FFF">Add to Cart</Text>
  </Frame>
</Frame>"""
AWKWARD = "</script></style></title><b>&amp; \"a\" 'b' {c} `${d}` */ --> \\ _x"
KINDS = ["html", "react", "vue"]


def random_design(session, seed):
    """Nested sets whose variants differ in any way, and instances that override any of it."""
    choice = random.Random(seed).choice

    def look():
        stroke = choice(["", 'stroke="#000"', 'stroke="#f00" strokeWidth={3}'])
        color = choice(["", 'bg="#fca"', 'bg="#acf"'])
        return (
            f'flex="{choice(["row", "col"])}" p="{choice(["0", "4", "0 9"])}" gap={{{choice([0, 6])}}} {stroke} {color}'
        )

    def mark():
        return choice(["", '<Star name="Mark" w={14} h={14} bg="#080" />', '<Rect name="Mark" w={20} h={8} />'])

    def instance(name):
        axes = f'Tone="{choice("ABC")}" Big="{choice(["true", "false"])}"'
        changes = [
            "",
            '"Word:characters": "other words"',
            '"Word:size": 22',
            '"Word:visible": false',
            '"Word:color": "red"',
        ]
        own = choice(["", "w={130}", 'bg="#ff0"', "p={7}", "opacity={0.5}"])
        return f'<Instance of="{name}" {axes} {own} overrides={{{{{choice(changes)}}}}} />'

    def family(name, content):
        variants = (
            f'<Component name="Tone={tone}, Big={big}" {look()}>{content()}</Component>'
            for tone in "ABC"
            for big in ("true", "false")
        )
        session.call("render", {"jsx": f'<ComponentSet name="{name}">{"".join(variants)}</ComponentSet>'})

    family("Chip", lambda: f'{mark()}<Text name="Word" size={{{choice([12, 16])}}}>{choice(["one", "two"])}</Text>')
    family("Tile", lambda: f"{instance('Chip')}{mark()}")
    rows = "".join(instance(choice(["Chip", "Tile"])) for _ in range(30))
    return session.call("render", {"jsx": f'<Frame flex="col" w={{300}} gap={{4}} bg="#fff">{rows}</Frame>'}).value[
        "id"
    ]


def awkward_design(session):
    """The text as a layer's name, its words, a font, and the names and values of components and variables."""
    with session.transaction() as figma:
        collection = figma.variables.create_variable_collection(AWKWARD)
        collection.add_mode(AWKWARD)
        for type, value in (("STRING", AWKWARD), ("COLOR", "#123456")):
            variable = figma.variables.create_variable(
                f"{type} " + AWKWARD.translate(dict.fromkeys(b".{}$")), collection, type
            )
            variable.set_value_for_mode(collection.default_mode_id, value)
        color = variable.id
    jsx = f"""const odd = {json.dumps(AWKWARD)};
    <>
      <ComponentSet name={{odd}} properties={{{{[odd]: odd}}}}>{{[odd, "plain"].map((value, index) =>
        <Component name={{`class=${{value}}`}} flex="row" p={{index}}>
          <Text name={{odd}} componentPropertyReferences={{{{characters: odd}}}}>{{odd}}</Text>
        </Component>)}}
      </ComponentSet>
      <Frame name={{odd}} flex="col" modes={{{{[odd]: odd}}}}>
        <Text font={{odd}} color="${color}">{{odd}}</Text>
        <Text fontName={{{{family: odd, style: "Regular"}}}}>{{odd.slice(0, 12)}}<b>{{odd.slice(12)}}</b></Text>
        <Star name={{odd}} />
        <Instance of={{odd}} class={{odd}} /><Instance of={{odd}} class="plain" />
      </Frame>
    </>"""
    session.call("render", {"jsx": jsx})
    with session.read() as figma:
        return figma.current_page.children[-1].id


@pytest.fixture(scope="module")
def bench():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(BENCH)
        yield importlib.import_module("codegen_browser")


@pytest.fixture(scope="module")
def examples(bench):
    spec = spec_from_file_location("codegen_bench", BENCH / "codegen.py")
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


@pytest.fixture(scope="module")
def shared_folder(request):
    """None where it is absent, so that only the real files are skipped."""
    try:
        return request.getfixturevalue("shared")
    except pytest.skip.Exception:
        return None


@pytest.fixture(scope="module")
def designs(bench, examples, registry, screen, shared_folder, tmp_path_factory):
    """Every design, with its code generated and built once."""
    with Workspace(tmp_path_factory.mktemp("site"), registry=registry) as workspace:
        found = {}
        for name in SCREENS:
            session = workspace.new()
            found[name] = bench.Design(session, screen(session, name), name)
        sources = {"button": BUTTON, "product": PRODUCT}
        for name in EXAMPLES if find_spec("opencore_icons") else ():
            sources[name] = (BENCH.parent / "examples" / f"{name}.jsx").read_text(encoding="utf-8")
        for name, jsx in sources.items():
            session = workspace.new()
            found[name] = bench.Design(session, session.call("render", {"jsx": jsx}).value["id"], name)
        session = workspace.new()
        found["awkward"] = bench.Design(session, awkward_design(session), "awkward")
        for file, ids in (
            REAL.items()
            if shared_folder and find_spec("opencore_fig") and find_spec("opencore_fonts") and bench.can_build()
            else ()
        ):
            session = workspace.adopt(workspace.open(shared_folder / "fig" / f"{file}.fig").snapshot())
            found |= {id: bench.Design(session, id, f"{file}-{id.replace(':', '-')}") for id in ids}
        for name in RANDOM:
            session = workspace.new()
            found[name] = bench.Design(session, random_design(session, name), name)
        found["settings"] = examples.settings_form(workspace)
        for design in found.values():
            design.generate()
        (workspace.root / "app").mkdir()
        with Workspace(workspace.root / "app", registry=registry) as project:
            found["app"] = examples.form_in_app(project)
            found["app"].generate()
            if bench.can_build():
                bench.build(workspace.root, found.values())
            yield found


@pytest.fixture(scope="module")
def chromium(bench, designs):
    with bench.browser(designs["layout"].session.workspace.root) as browser:
        yield browser


@pytest.fixture(params=KINDS)
def kind(request, bench):
    if request.param != "html" and not bench.can_build():
        pytest.skip("Run `npm ci` in contrib/bench/codegen_web")
    return request.param


@pytest.mark.parametrize(
    "name",
    [*SCREENS, "button", "product", "settings", *EXAMPLES, *(id for ids in REAL.values() for id in ids)],
)
def test_elements_are_where_the_design_has_them(chromium, designs, name, kind):
    if name not in designs:
        pytest.skip("It needs another plugin, the real files or their fonts from npm")
    score = chromium.score(designs[name], kind)
    assert score.share >= 0.95, score.misses
    assert score.pixels >= 0.95
    assert not score.inert
    if name in ("layout", "paint", "type", "settings"):
        assert not score.misses
    if name in ("layout", "paint"):
        assert score.pixels >= 0.99
    if kind != "html":
        assert chromium.findings() == []
        assert chromium.tab_through()[1] == []


@pytest.mark.parametrize("kind", KINDS[1:], indirect=True)
@pytest.mark.parametrize("name", RANDOM)
def test_calls_draw_exactly_what_the_plain_markup_does(chromium, designs, name, kind):
    assert not chromium.score(designs[name], kind).misses
    assert designs[name].screens[kind].read_text().count("<Chip") > 5
    called = chromium.page.screenshot()
    chromium.show(designs[name], "html")
    assert chromium.page.screenshot() == called


def test_the_measure_notices_a_shift(chromium, designs, bench):
    design = designs["product"]
    html = (chromium.root / "product.html").read_text()
    (chromium.root / "shifted.html").write_text(html.replace("gap: 16px", "gap: 19px"))
    assert chromium.score(bench.Design(design.session, design.id, "shifted"), "html").share < 0.5


def test_the_checks_notice_a_nameless_button_and_one_that_tab_skips(chromium, bench):
    if not bench.can_build():
        pytest.skip("Run `npm ci` in contrib/bench/codegen_web")
    chromium.page.goto("about:blank")
    chromium.page.set_content('<html lang="en"><title>a</title><button tabindex="-1"></button><a href="/a">a</a>')
    assert [each.partition(":")[0] for each in chromium.findings()] == ["button-name"]
    assert chromium.tab_through() == (2, ['<button tabindex="-1"></button>'])


def test_the_form_is_made_of_real_controls(chromium, designs, kind):
    chromium.page.set_viewport_size({"width": 375, "height": 800})
    chromium.show(designs["settings"], kind)
    page = chromium.page
    assert page.get_by_role("heading", level=1).inner_text() == "Account settings"
    assert page.get_by_role("link", name="Privacy policy").count() == 1
    assert page.get_by_role("button", name="Reset").is_disabled()
    assert page.locator("form [type=submit]").inner_text() == "Save changes"
    page.get_by_text("Email", exact=True).click()
    page.keyboard.type("a@example.com")
    email = page.get_by_placeholder("you@example.com")
    assert (email.input_value(), email.get_attribute("type")) == ("a@example.com", "email")
    assert [page.get_by_label(each).is_checked() for each in ("Product updates", "Weekly summary")] == [True, False]


@pytest.mark.parametrize("kind", KINDS[1:], indirect=True)
def test_variants_for_states_follow_the_pointer_and_the_keyboard(chromium, designs, kind):
    chromium.page.set_viewport_size({"width": 375, "height": 800})
    chromium.show(designs["settings"], kind)
    page = chromium.page

    def look(element, name="backgroundColor"):
        return element.evaluate(f"(element) => getComputedStyle(element).{name}")

    save, reset = (page.get_by_role("button", name=each) for each in ("Save changes", "Reset"))
    page.mouse.move(0, 0)
    assert look(save) == "rgb(79, 70, 229)"
    save.hover()
    assert look(save) == "rgb(55, 48, 163)"
    reset.hover(force=True)
    assert (look(reset), look(reset.locator("span"), "color")) == ("rgb(255, 255, 255)", "rgb(100, 116, 139)")
    field = page.get_by_placeholder("Your name")
    field.focus()
    assert look(field.locator(".."), "outline") == "rgb(79, 70, 229) solid 2px"
    weekly = page.locator("label", has_text="Weekly summary")
    box = weekly.locator("> span").first
    assert not box.locator("span").is_visible()
    weekly.click()
    assert (look(box), box.locator("span").is_visible()) == ("rgb(79, 70, 229)", True)


@pytest.mark.parametrize("kind", KINDS[1:], indirect=True)
def test_the_apps_own_button_is_used_and_its_theme_turns_an_icon_dark(chromium, designs, examples, kind):
    assert examples.own_buttons(chromium, designs["app"], kind) == [
        ["Add address", "secondary sm"],
        ["Reset", "secondary md"],
        ["Cancel", "secondary md"],
        ["Save changes", "primary md"],
    ]
    page = chromium.page
    assert page.get_by_role("button", name="Reset").is_disabled()
    tick = page.locator("label", has_text="Product updates").locator("[style*=mask]")
    for mode, color in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(2, 6, 23)")):
        page.evaluate(f"document.body.dataset.theme = '{mode}'")
        assert tick.evaluate("(element) => getComputedStyle(element).backgroundColor") == color


def test_awkward_text_stays_text(chromium, designs, kind):
    chromium.show(designs["awkward"], kind)
    page = chromium.page
    assert page.locator("p").all_text_contents() == [AWKWARD] * 4
    assert page.locator("b, script:not([src])").count() == 0
    assert page.evaluate("document.images[0].naturalWidth") == 100
    assert kind != "html" or page.title() == AWKWARD
    assert (
        "</script" not in designs["awkward"].session.call("get_design_context", {"nodeId": designs["awkward"].id}).value
    )


def test_awkward_text_survives_jsx_and_tokens(chromium, designs):
    session, id = designs["awkward"].session, designs["awkward"].id
    jsx = session.call("get_jsx", {"id": id}).value["jsx"]
    again = session.call("render", {"jsx": jsx}).value["id"]
    with session.read() as figma:
        assert figma.node(again).name == AWKWARD
        assert [each.characters for each in figma.node(again).descendants() if each.kind == "TEXT"] == [AWKWARD] * 4
    css, w3c = (session.call("design_to_tokens", {"format": each}).value["output"] for each in ("css", "json"))
    assert "</script" not in jsx + css + w3c
    assert json.dumps(AWKWARD) in json.dumps(json.loads(w3c))
    name = next(line for line in css.splitlines() if line.startswith("  --string")).partition(":")[0]
    chromium.page.set_content(f"<style>{css} p::before {{ content: var({name}) }}</style><p></p>")
    content = chromium.page.evaluate("getComputedStyle(document.querySelector('p'), '::before').content")
    assert json.loads(content) == AWKWARD


def test_exported_tokens_restyle_the_code_by_mode(chromium, designs, kind):
    design = designs["components"]
    chromium.show(design, kind)
    tokens = design.session.call("design_to_tokens").value["output"]
    chromium.page.add_style_tag(content=tokens.replace("#4f46e5", "#010101").replace("#0f172a", "#020202"))
    color = "(label) => getComputedStyle(label.parentElement).backgroundColor"
    assert chromium.page.get_by_text("Save").evaluate(color) == "rgb(1, 1, 1)"
    assert chromium.page.get_by_text("Dark").evaluate(color) == "rgb(2, 2, 2)"


def test_the_tailwind_theme_gives_utilities_that_follow_the_modes(chromium, bench, themed, tmp_path):
    if not bench.can_build():
        pytest.skip("Run `npm ci` in contrib/bench/codegen_web")
    with themed.transaction() as figma:
        variables = figma.variables
        parts = variables.create_variable_collection("Parts")
        radius = variables.create_variable("Radius/md", parts, "FLOAT")
        radius.set_value_for_mode(parts.default_mode_id, variables.create_variable_alias(variables.variable("Gap")))
    themed.call("design_to_tokens", {"format": "tailwind", "path": "tokens.css"})
    packages, classes = bench.WEB / "node_modules", "bg-brand p-gap rounded-ds-md"
    (tmp_path / "node_modules").symlink_to(packages)
    source = f'@import "tailwindcss" source(none); @import "./tokens.css"; @source inline("{classes}");'
    (tmp_path / "input.css").write_text(source)
    command = [packages / ".bin" / "tailwindcss", "--input", "input.css"]
    css = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    box = f'<p class="{classes}"></p>'
    chromium.page.set_content(f'<style>{css}</style>{box}<div data-theme="dark">{box}</div>')
    looks = chromium.page.locator("p").evaluate_all(
        "(all) => all.map((p) => getComputedStyle(p)).map((s) => [s.backgroundColor, s.padding, s.borderRadius])"
    )
    assert looks == [["rgb(79, 70, 229)", "6px", "6px"], ["rgb(15, 23, 42)", "20px", "20px"]]
