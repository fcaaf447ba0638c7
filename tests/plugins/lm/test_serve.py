import io
import json
import subprocess
import sys
import time

import pytest

from opencore import Limits, Registry, Settings, Workspace
from opencore_lm.lines import LineServer


def test_a_host_talks_to_the_process(workspace):
    pytest.importorskip("opencore_figma_tools")
    session = workspace.new("app.design")
    command = [sys.executable, "-m", "opencore", "lm", "serve", "--root", workspace.root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def send(id, method, /, **params):
            process.stdin.write(json.dumps({"id": id, "method": method, "params": params}).encode() + b"\r\n")
            process.stdin.flush()

        def script(id, code):
            send(id, "invoke", tool="use_figma", input={"code": code, "description": "Try"}, file="app.design")

        def receive():
            return json.loads(process.stdout.readline())

        assert receive()["event"] == "ready"
        process.stdin.write(b"\n{oops\n")
        send(1, "invok")
        send(2, "invoke", input={})
        for id, message in [(None, "not JSON"), (1, 'Did you mean "invoke"'), (2, '"tool": Field required')]:
            reply = receive()
            assert reply["id"] == id
            assert message in reply["error"]["message"]

        script("running", "figma.createFrame(); while (true) {}")
        script("queued", "figma.createFrame()")
        send(3, "skill")
        assert receive()["result"]["name"] == "ui-designer"
        send(4, "cancel", id="queued")
        send(5, "cancel", id="running")
        replies = {reply["id"]: reply for reply in (receive() for _ in range(4))}
        assert [replies[id]["error"]["type"] for id in ("running", "queued")] == ["Cancelled"] * 2

        script(6, "return figma.createEllipse().type")
        process.stdin.close()
        assert receive()["result"]["content"] == [{"type": "text", "text": "ELLIPSE"}]
        assert process.stdout.read() == b""
    assert process.returncode == 0
    assert [(step.actor, step.created) for step in session.history()] == [("Chat agent", 1)]


def test_a_long_line_is_refused_and_an_idle_file_is_closed(tmp_path):
    def lines():
        yield json.dumps({"id": 7, "method": "invoke", "params": {"tool": "x" * 500}}).encode()
        workspace.open("app.design", create=True, make_current=False)
        deadline = time.monotonic() + 30
        while workspace.sessions and time.monotonic() < deadline:
            time.sleep(0.01)

    limits, output = Limits(request_bytes=500, idle_seconds=0.05), io.BytesIO()
    with Workspace(tmp_path, registry=Registry(Settings(limits=limits))) as workspace:
        LineServer(workspace, output).serve(lines())
        assert not workspace.sessions
    reply = json.loads(output.getvalue().splitlines()[1])
    assert reply["id"] == 7 and "limits.request_bytes" in reply["error"]["message"]
