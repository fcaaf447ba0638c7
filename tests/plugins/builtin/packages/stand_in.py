"""A registry on loopback, which the real npm and the plain download both ask."""

import io
import json
import shutil
import tarfile
from base64 import b64encode
from contextlib import contextmanager
from hashlib import sha512
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.requests = {}, []

    def publish(self, name, files, version="1.0.0", **manifest):
        manifest = {"name": name, "version": version, **manifest}
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
            for path, data in {"package.json": json.dumps(manifest).encode(), **files}.items():
                member = tarfile.TarInfo(f"package/{path}")
                member.size = len(data)
                tar.addfile(member, io.BytesIO(data))
        path, data = f"/{name}/-/{version}.tgz", buffer.getvalue()
        dist = {"tarball": self.url + path, "integrity": f"sha512-{b64encode(sha512(data).digest()).decode()}"}
        versions = json.loads(self.pages.get(f"/{name}", '{"versions": {}}'))["versions"]
        versions[version] = manifest | {"dist": dist}
        index = {"name": name, "dist-tags": {"latest": version}, "versions": versions}
        self.pages |= {path: data, f"/{name}": json.dumps(index).encode()}
        return path


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(path := unquote(self.path))
        page = self.server.pages.get(path, self.server.pages.get(path.partition("?")[0]))
        body = page() if callable(page) else page
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(monkeypatch, folder, *, npm=False):
    """With an empty cache. Without `npm`, that program is hidden, and `server.url` must go into the settings."""
    server = StandIn()
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("npm_config_registry", server.url)
    monkeypatch.setenv("npm_config_offline", "false")
    if not npm:
        which = shutil.which
        monkeypatch.setattr(shutil, "which", lambda name, **more: None if name == "npm" else which(name, **more))
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
