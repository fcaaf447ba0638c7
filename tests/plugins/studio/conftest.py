import shutil
from contextlib import ExitStack, closing, contextmanager
from threading import Event

import pytest

from opencore_studio.server import address
from opencore_studio.studio import Studio
from tests.plugins.ai.servers import OpenAIServer
from tests.plugins.studio.visiting import PATIENCE, Visitor, served

SCREEN = """
<Frame name="Screen" w={400} h={300} bg="#FFFFFF">
  <Frame name="Card" x={20} y={20} w={200} h={100} flex="col" p={10} gap={10} bg="#0000FF">
    <Text name="Title" size={20} color="#FFFFFF">Hello</Text>
    <Rect name="Bar" w={100} h={20} bg="#00FF00" />
  </Frame>
  <Ellipse name="Dot" x={260} y={160} w={100} h={100} bg="#FF0000" />
</Frame>"""


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def design(workspace):
    session = workspace.new("app.design")
    session.call("render", {"jsx": SCREEN, "x": 0, "y": 0}, actor="author")
    return session


@pytest.fixture
def ids(design):
    with design.read() as figma:
        return {node.name: node.id for node in figma.current_page.find_all()}


@pytest.fixture
def cleanup(workspace):
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_studio(cleanup):
    return lambda session, **options: cleanup.enter_context(closing(Studio(session, actor="Studio", **options)))


@pytest.fixture
def visitor(open_studio, design):
    return Visitor(open_studio(design))


@pytest.fixture
def provider():
    pytest.importorskip("opencore_ai")
    with OpenAIServer() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    playwright.expect.set_options(timeout=PATIENCE * 1000)
    with playwright.sync_playwright() as driver, closing(driver.chromium.launch(executable_path=chromium)) as browser:
        yield browser


@pytest.fixture
def browse(browser, cleanup):
    """Opens a studio's page. Any script error, policy violation or request to another address fails the test."""
    faults = []

    def open_page(studio, before=lambda page: None, **options):
        url = address(cleanup.enter_context(served(studio)))
        options |= {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        page = cleanup.enter_context(closing(browser.new_page(**options)))
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith((url, "blob:")) or faults.append(request.url))
        before(page)
        page.goto(url)
        return page

    yield open_page
    assert faults == []


@pytest.fixture
def editor(browse, open_studio, design):
    """Opens the page without a chat, with these layers selected."""

    def open_editor(*ids, session=design, **options):
        with session.transaction() as figma:
            figma.current_page.selection = [figma.node(id) for id in ids]
        page = browse(open_studio(session, chat=False), **options)
        page.locator("canvas[aria-busy=false]").wait_for()
        return page

    return open_editor


@pytest.fixture
def held_saves(design, monkeypatch):
    """In its block no edit is saved, as with a large file on a slow disk."""
    free, call = Event(), design.call

    def slowed(name, *args, **options):
        assert name != "studio_edit" or free.wait(PATIENCE)
        return call(name, *args, **options)

    @contextmanager
    def hold():
        free.clear()
        try:
            yield
        finally:
            free.set()

    free.set()
    monkeypatch.setattr(design, "call", slowed)
    return hold
