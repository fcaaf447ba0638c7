from concurrent.futures import ThreadPoolExecutor
from threading import Event, Timer
from time import sleep

import pytest

from opencore import FigmaAPI, Limits, Registry, Settings, ToolContext, ToolError, Workspace
from opencore.prerequisites import require
from opencore.protocols import SCRIPT
from opencore.testing import check_refusal


@pytest.fixture(scope="module")
def registry():
    registry = Registry(Settings(limits=Limits(script_memory_mb=16)))
    yield registry
    registry.close()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("const all = []; for (;;) all.push(new Array(1e5).fill(1))", "out of memory at its limit of 16 MB"),
        ("globalThis.all = []; for (;;) all.push({})", "out of memory"),
        ("await 0; let text = 'x'; for (;;) text += text", "out of memory"),
        ("const text = 'x'.repeat(1e6); for (;;) figma.io.write('a.txt', text)", "out of memory"),
        ("function f() { f() } f()", "line 1.*recursion"),
        ("await new Promise(() => {})", "never settles"),
        ("const a = {}; a.a = a; return a", "circular"),
    ],
)
def test_runaways_end_and_the_next_call_works(session, run, code, message):
    check_refusal(session, "eval", {"code": "figma.createFrame(); " + code}, message)
    assert run("return 1") == 1


@pytest.mark.parametrize("code", ["while (true) {}", "for (;;) figma.createFrame()", "setInterval(() => {}, 1)"])
def test_time_limit(session, run, code):
    check_refusal(session, "eval", {"code": code, "timeout": 0.2}, "time limit of 0.2 s")
    assert run("return 1") == 1


def test_jsx_has_the_same_time_limit(tmp_path):
    registry = Registry(Settings(limits=Limits(script_seconds=0.2)))
    with Workspace(tmp_path, registry=registry) as workspace:
        check_refusal(workspace.new(), "render", {"jsx": "while (true) {}\n<Frame />"}, "time limit")
    registry.close()


def test_cancelling(session):
    cancelled = Event()
    Timer(0.1, cancelled.set).start()
    with pytest.raises(ToolError, match="cancelled"):
        session.call("eval", {"code": "while (true) {}"}, cancelled=cancelled)


def test_the_process_is_reused_but_not_its_context(registry, run):
    run("globalThis.left = 1; Array.prototype.left = 1")
    worker = registry.service("sandbox")._idle[-1]
    assert run("return [typeof left, [].left ?? null]") == ["undefined", None]
    assert registry.service("sandbox")._idle[-1] is worker


def test_a_killed_process_is_replaced(registry, session, run):
    def process():
        run("return 1")
        return registry.service("sandbox")._idle[-1].process

    idle = process()
    idle.kill()
    idle.wait()
    Timer(0.1, process().kill).start()
    check_refusal(session, "eval", {"code": "figma.createFrame(); while (true) {}"}, "stopped from outside")
    assert run("return 1") == 1


def test_scripts_load_no_files(session, run, tmp_path):
    (module := tmp_path / "module.js").write_text("export default 1")
    check_refusal(session, "eval", {"code": f"await import('{module.as_posix()}')"}, "could not load")
    assert run("return ['std', 'os', '__send', '__ask'].filter(name => name in globalThis)") == []


def test_parallel_sessions(workspace):
    def build(count):
        code = f"for (let i = 0; i < {count}; i++) figma.createFrame(); return figma.currentPage.children.length"
        return workspace.new().call("eval", {"code": code}).value

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(build, [300, 301, 302, 303])) == [300, 301, 302, 303]


def test_plugins_can_run_code_that_reaches_no_document(registry, session):
    ctx = ToolContext(session.workspace, "test")
    assert registry.service(SCRIPT).evaluate(ctx, "return [typeof figma, typeof tools]") == ["undefined"] * 2
    with pytest.raises(ToolError, match="line 2"):
        registry.service(SCRIPT).evaluate(ctx, "1\nmissing()")


@pytest.mark.parametrize(("tool", "parameter"), [("eval", "code"), ("render", "jsx")])
def test_sources_have_a_limit(tmp_path, tool, parameter):
    with Workspace(tmp_path, registry=Registry(Settings(limits=Limits(source_bytes=100)))) as workspace:
        check_refusal(workspace.new(), tool, {parameter: "// " + "é" * 60}, "123 bytes.*limits.source_bytes")


def test_the_time_limit_covers_the_layout_that_a_script_causes(session, run, monkeypatch):
    run("return 1")
    measure = (engine := type(session.registry.service("text"))).measure
    monkeypatch.setattr(engine, "measure", lambda *arguments: sleep(0.1) or measure(*arguments))
    code = "for (let i = 0; i < 100; i++) figma.createText().characters = 'a' + i"
    check_refusal(session, "eval", {"code": code, "timeout": 0.5}, "time limit of 0.5 s")


def test_a_script_stops_for_a_download_and_has_its_full_time_afterwards(session, monkeypatch):
    rounds, made = [], []

    def load_font(figma, font):
        if not require(font["family"], lambda: sleep(0.6) or rounds.append(len(made))):
            raise ToolError("It is not here yet.")

    create = FigmaAPI.create
    monkeypatch.setattr(FigmaAPI, "load_font", load_font)
    monkeypatch.setattr(FigmaAPI, "create", lambda *arguments: made.append(1) or create(*arguments))
    code = """for (const family of ["A", "B", "C", "D"]) await figma.loadFontAsync({family, style: "Regular"})
        for (let i = 0; i < 5; i++) figma.createFrame()
        return figma.currentPage.children.length"""
    assert session.call("eval", {"code": code, "timeout": 2}).value == 5
    assert rounds == [1, 1, 1, 1]
