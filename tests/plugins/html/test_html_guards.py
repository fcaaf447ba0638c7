"""Pages reach files under the root, and nothing else."""

from contextlib import contextmanager

import pytest

from opencore import InvalidValueError, LimitError, Registry, Settings, Workspace
from opencore.testing import check_refusal


@contextmanager
def session_with(root, **settings):
    registry = Registry(Settings(offline=True, **settings))
    try:
        with Workspace(root, registry=registry) as workspace:
            yield workspace.new()
    finally:
        registry.close()


def words(session):
    with session.read() as figma:
        return [each.characters for each in figma.current_page.descendants() if each.type == "TEXT"]


def test_a_page_reaches_no_server(session, serve):
    server = serve({})
    url = server.url
    html = f"""<link rel="stylesheet" href="{url}/a.css"><link rel="preconnect" href="{url}"><link rel="prefetch"
        href="{url}/p">
        <img src="{url}/a.png"><iframe src="{url}/frame"></iframe><p>Still here</p><script>
        fetch("{url}/fetch").catch(() => {{}}); navigator.sendBeacon("{url}/beacon"); open("{url}/popup");
        new WebSocket("{url.replace("http", "ws")}/socket"); new EventSource("{url}/events");
        new Worker(URL.createObjectURL(new Blob(['fetch("{url}/worker")'])));
        onload = () => location = "{url}/away"</script>"""
    blocked = session.call("import_html", {"html": html}).value["blocked"]
    assert server.seen == []
    assert {f"{url}/a.css", f"{url}/a.png", f"{url}/fetch"} <= set(blocked["its origin is not in allowed_origins"])
    assert words(session) == ["Still here"]


def test_a_model_cannot_choose_an_address(session, serve):
    server = serve({"/": "<p>Private</p>"})
    check_refusal(session, "import_html", {"html": server.url}, "not among allowed_origins")
    check_refusal(session, "generate_figma_design", {"url": server.url}, "not among allowed_origins")
    assert server.seen == []


def test_an_allowed_server_cannot_lead_elsewhere_or_read_files(tmp_path, serve):
    (tmp_path / "own.css").write_text("p::after { content: ' and a file' }")
    other = serve({"/a.css": "p::after { content: ' and more' }"})
    links = '<link rel="stylesheet" href="/a.css"><link rel="stylesheet" href="http://files.localhost/own.css">'
    server = serve({"/": f"{links}<p>Served</p>", "/a.css": (f"{other.url}/a.css",), "/away": (other.url,)})
    with session_with(tmp_path, allowed_origins=(server.url,)) as session:
        session.call("import_html", {"html": server.url})
        assert words(session) == ["Served"]
        check_refusal(session, "import_html", {"html": f"{server.url}/away"}, "redirects to")
    assert other.seen == []


def test_a_page_reads_only_visible_files_under_the_root(registry, tmp_path):
    root = tmp_path / "root"
    (root / ".config").mkdir(parents=True)
    for path in (tmp_path / "outside.txt", root / ".env", root / ".config/key.json", root / "open.txt"):
        path.write_text(path.name)
    (root / "link.txt").symlink_to(tmp_path / "outside.txt")
    urls = [
        "open.txt",
        "../outside.txt",
        "..%2Foutside.txt",
        "link.txt",
        ".env",
        ".config/key.json",
        (tmp_path / "outside.txt").as_uri(),
    ]
    html = f"""<body><script>for (const url of {urls}) fetch(url).then((reply) => reply.text())
        .then((text) => document.body.append(text), () => {{}})</script>"""
    session = Workspace(root, registry=registry).new()
    blocked = session.call("import_html", {"html": html}).value["blocked"]
    assert words(session) == ["open.txt"]
    assert "link.txt" in blocked["it is outside the root"]


def test_time_and_size_are_limited(tmp_path, png):
    (tmp_path / "large.png").write_bytes(png + bytes(10_000))
    with session_with(tmp_path, plugin={"html": {"elements": 50, "resource_bytes": 5000}}) as session:
        check_refusal(session, "import_html", {"html": "<p>x" * 60}, "the limit is 50")
        blocked = session.call("import_html", {"html": '<img src="large.png">'}).value["blocked"]
        assert blocked == {"it is beyond plugin.html.resource_bytes": ["large.png"]}
    with (
        session_with(tmp_path, plugin={"html": {"seconds": 1}}) as session,
        pytest.raises(LimitError, match="never ends"),
    ):
        session.call("import_html", {"html": "<script>while (true);</script>"})


def test_a_project_cannot_choose_the_program(tmp_path):
    (tmp_path / "opencore.toml").write_text('[plugin.html]\nbrowser = "./browser"')
    with pytest.raises(InvalidValueError, match="browser"), session_with(tmp_path) as session:
        session.call("import_html", {"html": "<p>x</p>"})
