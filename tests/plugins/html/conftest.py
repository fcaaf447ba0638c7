import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pytest
from PIL import Image

from opencore import NotInstalledError
from opencore.testing import assert_sound
from opencore_html.capture.browser import find_browser
from opencore_html.settings import HtmlSettings

RESET = "<style>* { box-sizing: border-box } body, p, h1 { margin: 0 } body { font: 16px/24px Inter }</style>"


@pytest.fixture(autouse=True)
def _browser():
    try:
        find_browser(HtmlSettings())
    except NotInstalledError:
        pytest.skip("no Chrome, Edge or Chromium is installed")


class Imported:
    """An imported frame, whose layers are found by name."""

    def __init__(self, figma, result):
        self.figma, self.result = figma, result
        self.frame = figma.node(result.value["id"])

    def __getitem__(self, name):
        found = self.all(name)
        assert found, f"{name} is not among {[each.name for each in self.frame.descendants()]}"
        return found[0]

    def all(self, name):
        return [each for each in self.frame.descendants() if each.name == name]

    def box(self, name):
        x, y, width, height = self[name].bounds
        return pytest.approx((x - self.frame.x, y - self.frame.y, width, height), abs=1.01)

    def resize(self, width):
        self.frame.set_size(width=width)

    @property
    def texts(self):
        return [each for each in self.frame.descendants() if each.type == "TEXT"]


@pytest.fixture
def imported(session):
    """Imports a body, 600 px wide, and keeps a transaction open on the result."""
    open_transactions = []

    def run(body, **arguments):
        while open_transactions:
            open_transactions.pop().__exit__(None, None, None)
        html = RESET + body if "<" in body else body
        result = session.call("import_html", {"html": html, "width": [600], "height": 300} | arguments)
        assert_sound(session)
        open_transactions.append(session.transaction())
        figma = open_transactions[0].__enter__()
        return Imported(figma, result)

    yield run
    for each in open_transactions:
        each.__exit__(None, None, None)


@pytest.fixture
def png():
    """40 by 20: red on the left, and blue on the right."""
    image, output = Image.new("RGB", (40, 20), "red"), BytesIO()
    image.paste("blue", (20, 0, 40, 20))
    image.save(output, "PNG")
    return output.getvalue()


@pytest.fixture
def serve():
    """Starts a server on loopback. `pages` has a body or a redirect for each path, and `seen` all connections."""
    servers = []

    def start(pages):
        class Handler(BaseHTTPRequestHandler):
            def handle(self):
                self.server.seen.append(self.client_address)
                super().handle()

            def do_GET(self):
                page = pages.get(self.path)
                self.send_response(404 if page is None else 302 if isinstance(page, tuple) else 200)
                self.send_header("Content-Type", "text/css" if self.path.endswith(".css") else "text/html")
                if isinstance(page, tuple):
                    self.send_header("Location", page[0])
                self.end_headers()
                self.wfile.write(page.encode() if isinstance(page, str) else b"")

            def log_message(self, *arguments):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
