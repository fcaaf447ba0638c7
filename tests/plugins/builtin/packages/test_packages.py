import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from threading import Barrier, Event
from types import SimpleNamespace

import pytest
from filelock import FileLock

from opencore import (
    FigmaAPI,
    InvalidValueError,
    Registry,
    Settings,
    ToolContext,
    ToolError,
    Workspace,
    define_tool,
    hookimpl,
)
from opencore.protocols import PACKAGES, DownloadError, Package
from opencore.protocols.packages import DownloadPendingError
from tests.plugins.builtin.packages.stand_in import serving

KIT = Package("@acme/kit", files=("*.css",))
FILES = {"css/a.css": b"a{}", "index.js": b"1"}
both_ways = pytest.mark.parametrize("server", ["npm", "plain"], indirect=True)


@pytest.fixture
def server(request, monkeypatch, tmp_path):
    npm = getattr(request, "param", "") == "npm"
    if npm and not shutil.which("npm"):
        pytest.skip("npm is not installed")
    with serving(monkeypatch, tmp_path, npm=npm) as server:
        yield server


def registry_for(server, plugins=None, offline=False, **table):
    settings = Settings(plugins=("builtin",), offline=offline, plugin={"packages": {"registry": server.url, **table}})
    return Registry(settings, plugins)


def packages(server, **options):
    return registry_for(server, **options).service(PACKAGES)


@both_ways
def test_a_package_is_fetched_once_and_runs_no_script(server, tmp_path):
    scripts = dict.fromkeys(("prepack", "prepare", "postinstall"), f"touch {tmp_path}/ran")
    server.publish(KIT.name, FILES, scripts=scripts)
    assert packages(server).cached(KIT) is None
    folder = packages(server).folder(KIT)
    assert [path.name for path in folder.rglob("*.*")] == ["a.css"]
    server.requests.clear()
    assert packages(server, offline=True).folder(KIT) == packages(server).folder(KIT) == folder
    assert not server.requests
    assert not (tmp_path / "ran").exists()


@both_ways
def test_a_changed_archive_is_refused(server):
    path = server.publish(KIT.name, FILES)
    server.pages[path] = server.pages[server.publish("other", {"b.css": b"b{}"})]
    with pytest.raises(DownloadError, match="checksum"):
        packages(server).folder(KIT)
    assert packages(server).cached(KIT) is None


@both_ways
def test_a_failure_gives_its_cause_and_is_remembered(server):
    with pytest.raises(DownloadError, match=r"@acme/kit could not be fetched: .*Not Found"):
        packages(server).folder(KIT)
    server.publish(KIT.name, FILES)
    with pytest.raises(DownloadError, match="Not Found"):
        packages(server).folder(KIT)
    assert packages(server).folder(KIT, retry=True).is_dir()


@both_ways
def test_a_silent_server_is_given_up(server):
    release = Event()
    server.pages[f"/{KIT.name}"] = lambda: release.wait(30) and None
    with pytest.raises(DownloadError, match=r"max_seconds|timed out"):
        packages(server, max_seconds=0.3).folder(KIT)
    release.set()


def test_a_partial_version_takes_the_newest_of_its_kind(server):
    for version in ("4.2.0", "4.10.0", "5.0.0"):
        server.publish("kit", {"v": version.encode()}, version)
    assert (packages(server).folder(Package("kit", "4")) / "v").read_text() == "4.10.0"


def test_offline_asks_nobody(server):
    with pytest.raises(DownloadError, match="offline"):
        packages(server, offline=True).folder(KIT)
    assert not server.requests


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"a.css": bytes(2_000_000)}, "larger than 1 MB"), ({"../../a.css": b""}, "outside"), ({}, "holds no file")],
)
def test_a_bad_package_leaves_nothing(server, tmp_path, files, cause):
    server.publish(KIT.name, files)
    with pytest.raises(DownloadError, match=cause):
        packages(server, max_megabytes=1).folder(KIT)
    assert not list(tmp_path.rglob("*.css"))


@pytest.mark.parametrize("name", ["--help", "../x", "user/repo", "file:x", "x.tgz", ""])
def test_only_package_names_are_taken(server, name):
    with pytest.raises(InvalidValueError, match="names no npm package"):
        packages(server).folder(Package(name))


def test_a_cache_that_cannot_be_written_is_named(server, tmp_path):
    (tmp_path / "cache").write_text("")
    with pytest.raises(DownloadError, match="cannot be written"):
        packages(server).folder(KIT)


def test_several_at_once_share_one_download(server):
    path = server.publish(KIT.name, FILES)
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(lambda each: each.folder(KIT), [packages(server) for _ in range(4)]))) == 1
    assert server.requests.count(path) == 1


def test_progress_shows_only_on_a_terminal(server, capsys, monkeypatch):
    server.publish(KIT.name, FILES)
    packages(server).folder(KIT)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    packages(server).folder(Package(KIT.name))
    assert "Fetching @acme/kit" in capsys.readouterr().err


def test_a_call_downloads_with_its_document_unlocked(server, tmp_path):
    @define_tool(category="test", mutates=True)
    def use_kit(figma: FigmaAPI, ctx: ToolContext) -> str:
        """Name a frame after the kit."""
        frame = figma.create("FRAME")
        frame.name = (ctx.service(PACKAGES).folder(KIT) / "css/a.css").read_text()
        return frame.name

    plugin = SimpleNamespace(opencore_tools=hookimpl(lambda: [use_kit]))
    session = Workspace(tmp_path, registry=registry_for(server, {"kit": plugin})).new()
    archive = server.pages[path := server.publish(KIT.name, FILES)]
    server.pages[path] = lambda: session.revision() and archive  # On the server's thread, which needs the lock.
    assert session.call("use_kit").value == "a{}"
    with session.read() as figma:
        assert len(figma.current_page.children) == 1


def session_needing(server, tmp_path, names):
    @define_tool(category="test", mutates=True)
    def use_kits(figma: FigmaAPI, ctx: ToolContext) -> None:
        """Need them all."""
        for name in names:
            with suppress(DownloadPendingError):
                ctx.service(PACKAGES).folder(Package(name))

    plugin = SimpleNamespace(opencore_tools=hookimpl(lambda: [use_kits]))
    return Workspace(tmp_path, registry=registry_for(server, {"kit": plugin})).new()


def test_a_call_fetches_side_by_side_and_its_progress_rises_while_it_waits(server, tmp_path):
    names, all_asked, heard, has_risen = ["a", "b", "c", "d"], Barrier(4, timeout=20), [], Event()
    for name in names:
        archive = server.pages[path := server.publish(name, FILES)]
        server.pages[path] = lambda archive=archive: all_asked.wait() >= 0 and has_risen.wait(20) and archive

    def progress(*report):
        heard.append(report)
        if len(heard) == 2:
            has_risen.set()

    session_needing(server, tmp_path, names).call("use_kits", progress=progress)
    assert heard[0] == (0, 4, "Fetching a, b, c and 1 more")
    assert all(before[0] < after[0] < 4 for before, after in pairwise(heard))


@both_ways
def test_a_cancelled_call_stops_fetching_and_leaves_no_failure(server, tmp_path):
    cancelled, release = Event(), Event()
    archive = server.pages[path := server.publish("kit", FILES)]
    server.pages[path] = lambda: cancelled.set() or (release.wait(20) and archive)
    session = session_needing(server, tmp_path, ["kit"])
    with pytest.raises(ToolError, match="cancelled"):
        session.call("use_kits", cancelled=cancelled)
    release.set()
    for thread in threading.enumerate():
        if thread.name.startswith("download"):
            thread.join()
    assert packages(server).cached(Package("kit")) is None
    session.call("use_kits")
    assert packages(server).cached(Package("kit"))


def test_a_call_that_waits_for_another_process_can_be_cancelled(server, tmp_path):
    server.publish("kit", FILES)
    folder, cancelled = packages(server).folder(Package("kit")), Event()
    shutil.rmtree(folder)
    with FileLock(f"{folder}.lock"):
        with pytest.raises(ToolError, match="cancelled"):
            session_needing(server, tmp_path, ["kit"]).call(
                "use_kits", cancelled=cancelled, progress=lambda *report: cancelled.set()
            )
        for thread in threading.enumerate():
            if thread.name.startswith("download"):
                thread.join(20)
                assert not thread.is_alive()
