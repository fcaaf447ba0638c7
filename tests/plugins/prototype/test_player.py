"""The exported file, played in Chromium at a phone's size."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from PIL import Image

from tests.plugins.prototype.screens import id_of, render, screen

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver, closing(driver.chromium.launch(executable_path=chromium)) as browser:
        yield browser


@pytest.fixture
def play(browser, tmp_path):
    """Opens flow.html. A script error, a policy violation or a request for anything else fails the test."""
    faults, url = [], (tmp_path / "flow.html").as_uri()
    with closing(browser.new_context(viewport={"width": 390, "height": 844}, offline=True)) as context:

        def open_page(fragment=""):
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("request", lambda each: each.url.startswith((url, "blob:")) or faults.append(each.url))
            page.goto(url + fragment)
            return page

        yield open_page
    assert faults == []


def at(page, name):
    expect(page.locator(".screen")).to_have_count(1)
    expect(page.locator(".screen:only-of-type")).to_have_attribute("aria-label", name)


def control(page, name):
    return page.locator(":is(.screen, .backdrop):not(.leaving)").get_by_role("button", name=name, exact=True)


def pixel(page, x, y):
    page.wait_for_function(
        "() => [...document.images].every(each => each.complete) && !document.getAnimations().length"
    )
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((x, y))


def click_through(page):
    at(page, "Welcome")
    assert pixel(page, 60, 770) == (0x4F, 0x46, 0xE5)
    control(page, "Continue").hover()
    assert pixel(page, 60, 770) == (0x31, 0x2E, 0x81)
    page.mouse.move(5, 5)
    assert pixel(page, 60, 770) == (0x4F, 0x46, 0xE5)
    control(page, "Continue").click()
    at(page, "Trails")

    bar = control(page, "Filter").bounding_box()
    page.mouse.move(200, 400)
    page.mouse.wheel(0, 5000)
    expect(control(page, "Trail 20 22 km")).to_be_in_viewport(ratio=1)
    assert control(page, "Filter").bounding_box() == bar

    control(page, "Filter").click()
    expect(page.get_by_role("dialog", name="Filter")).to_be_visible()
    assert (pixel(page, 100, 5), pixel(page, 200, 835)) == ((153, 153, 153), (255, 255, 255))
    page.mouse.click(200, 300)
    expect(page.get_by_role("dialog")).to_have_count(0)

    control(page, "Trail 20 22 km").click()
    at(page, "Trail")
    control(page, "Back").click()
    at(page, "Trails")
    expect(control(page, "Trail 20 22 km")).to_be_in_viewport(ratio=1)
    page.go_back()
    at(page, "Welcome")


def test_a_flow_built_over_mcp(workspace, onboarding, play):
    serving = pytest.importorskip("opencore_mcp")
    import anyio
    from mcp import Client

    async def build():
        async with Client(serving.create_server(workspace)) as client:
            for tool, arguments in [
                ("new_document", {"path": "app.design"}),
                ("render", {"jsx": onboarding}),
                ("export_prototype", {"path": "flow.html"}),
            ]:
                reply = await client.call_tool(tool, arguments)
                assert not reply.is_error, reply

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop.
        thread.submit(anyio.run, build).result()
    click_through(play())


def test_the_same_flow_from_a_fig(flow, workspace, play):
    pytest.importorskip("opencore_fig")
    flow.save_as(workspace.root / "app.fig")
    workspace.open("app.fig").call("export_prototype", {"path": "flow.html"})
    click_through(play())


def test_keys_hints_and_the_address_of_a_screen(flow, play):
    flow.call("export_prototype", {"path": "flow.html"})
    page = play("#" + id_of(flow, "Trails").replace(":", "-"))
    at(page, "Trails")
    control(page, "Filter").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(control(page, "Under 5 km")).to_be_focused()
    page.keyboard.press("Escape")
    expect(control(page, "Filter")).to_be_focused()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.evaluate("""new MutationObserver(() => (window.hinted ||= !!document.querySelector(".hint")))
        .observe(document, { childList: true, subtree: true })""")
    page.mouse.click(195, 30)
    page.wait_for_function("() => window.hinted")


def test_the_other_triggers_and_actions(session, play):
    def text(name, props):
        return f"<Text w={{150}} {props}>{name}</Text>"

    content = [
        text("Hold", 'onPress={{overlay: "Tip"}}'),
        text("Open", 'onClick={{overlay: "First"}}'),
        text("Down", 'onClick={{scrollTo: "End"}}'),
        text("Swipe", 'onDrag="B"'),
        "<Rect w={10} h={900} />",
        text("End", 'name="End" onClick="B"'),
    ]
    render(
        session,
        screen("A", "".join(content), 'flow scroll onKey={{to: "B", key: "shift+k"}}'),
        screen("B", text("Return", 'onClick="back"')),
        '<Frame name="Tip" w={50} h={50} bg="red" />',
        '<Frame name="First" w={50} h={50} bg="red" onClick={{swap: "Second"}} />',
        '<Frame name="Second" w={50} h={50} bg="red" onClick="close" />',
    )
    session.call("export_prototype", {"path": "flow.html"})
    page = play()
    control(page, "Hold").hover()
    page.mouse.down()
    expect(page.get_by_role("tooltip", name="Tip")).to_be_visible()
    page.mouse.up()
    expect(page.get_by_role("tooltip")).to_have_count(0)
    for name in ("Open", "First", "Second"):
        control(page, name).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    control(page, "Swipe").drag_to(control(page, "Hold"))
    at(page, "B")
    control(page, "Return").click()
    at(page, "A")
    control(page, "Down").click()
    expect(control(page, "End")).to_be_in_viewport()
    page.keyboard.press("Shift+K")
    at(page, "B")


@pytest.mark.parametrize("trigger", ["onHover", "onPress"])
def test_a_tooltip_is_not_in_the_way_of_its_controls_click(session, play, trigger):
    def button(name, link):
        return f'<Text {trigger}={{{{overlay: "Tip"}}}} onClick={{{link}}}>{name}</Text>'

    render(
        session,
        screen("A", button("Open", '{overlay: "First"}'), "flow"),
        screen("First", button("Next", '{swap: "Second"}')),
        screen("Second", button("Close", '"close"') + button("Back", '"back"')),
        '<Frame name="Tip" w={50} h={50} bg="red" />',
    )
    session.call("export_prototype", {"path": "flow.html"})
    page = play()
    for last in ("Close", "Back"):
        for name, dialogs in (("Open", ["First"]), ("Next", ["Second"]), (last, [])):
            control(page, name).click()
            page.mouse.move(1, 1)
            shown = page.locator(".backdrop:not(.leaving)")
            expect(shown).to_have_count(len(dialogs))
            assert [each.get_attribute("aria-label") for each in shown.all()] == dialogs


def test_names_text_and_notes_stay_text(session, play):
    markup = "</script></title><img src=x onerror=alert(1)>"
    render(session, screen("A", f'<Text onClick="back">{{"{markup}"}}</Text>'))
    id = id_of(session, "A")
    session.call("update_node", {"id": id, "name": markup})
    session.call("add_note", {"id": id, "text": markup}, actor="designer")
    session.call("export_prototype", {"path": "flow.html", "flow": id, "notes": True})
    page = play()
    at(page, markup)
    page.get_by_role("button", name="Show notes").click()
    expect(page.locator("#note-card")).to_have_text(f"designer{markup}")
    assert page.title() == f"{markup} · {markup}"


def variants(name, *each, size="w={50} h={50}"):
    inner = (f'<Component name="{variant}" {size} {rest}</Component>' for variant, rest in each)
    return f'<ComponentSet name="{name}">{"".join(inner)}</ComponentSet>'


def test_components_keep_what_was_clicked(session, play):
    toggle = variants(
        "Toggle",
        ("On=No, State=Rest", 'bg="black" onHover="State=Hover">'),
        ("On=No, State=Hover", 'bg="gray" onClick="On=Yes">'),
        ("On=Yes, State=Rest", 'bg="lime" onHover="State=Hover">'),
        ("On=Yes, State=Hover", 'bg="green" onClick="On=No">'),
    )
    check = variants("Check", ("V=0", 'bg="red" onClick="V=1">'), ("V=1", 'bg="blue" onClick="V=0">'))
    inside = '<Instance of="Check" />'
    row = variants("Row", ("S=Rest", f'onHover="S=Hover">{inside}'), ("S=Hover", f">{inside}"), size="flex w={150}")
    home = '<Instance of="Toggle" /><Instance of="Row" /><Text onClick="B">Next</Text>'
    first = f'<Frame name="A" flow w={{390}} h={{844}} flex="col" bg="white">{home}</Frame>'
    render(session, toggle, check, row, first, screen("B", '<Text onClick="back">Back</Text>'))
    session.call("export_prototype", {"path": "flow.html"})
    page = play()

    def colors():
        page.mouse.move(300, 600)
        return pixel(page, 25, 25), pixel(page, 25, 75)

    page.mouse.click(25, 25)
    page.mouse.move(120, 75)
    page.mouse.click(25, 75)
    assert colors() == ((0, 255, 0), (0, 0, 255))
    control(page, "Next").click()
    control(page, "Back").click()
    at(page, "A")
    assert colors() == ((0, 255, 0), (0, 0, 255))
    page.locator("#restart").dispatch_event("click")
    at(page, "A")
    assert colors() == ((0, 0, 0), (255, 0, 0))
