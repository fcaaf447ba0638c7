"""Runs the official MCP conformance suite against our HTTP server on loopback. It needs Node 22.

    python contrib/conformance/run.py

It installs the suite beside itself, at the version in package-lock.json.

The suite calls tools by names of its own, so this script defines them as a plugin would. Some of its scenarios pass
even when the tool is absent, so those count only if the tool ran.
"""

import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from opencore import Attachment, FigmaAPI, Registry, Settings, ToolContext, ToolError, Workspace, define_tool, hookimpl
from opencore.serving import LOOPBACK, LocalGuard, listen
from opencore_mcp import create_server
from opencore_mcp.transports import serve_http

HERE = Path(__file__).resolve().parent
NODE = 22
SCENARIOS = {
    "server-initialize": None,
    "ping": None,
    "tools-list": None,
    "tools-call-simple-text": "test_simple_text",
    "tools-call-image": "test_image_content",
    "tools-call-embedded-resource": "test_embedded_resource",
    "tools-call-mixed-content": "test_multiple_content_types",
    "tools-call-error": "test_error_handling",
    "tools-call-with-progress": "test_tool_with_progress",
    "resources-list": None,
    "prompts-list": None,
    "server-sse-multiple-streams": None,
    "dns-rebinding-protection": None,
}
"""The rest need the suite's own prompts and resources, or what we do not offer: logging, completion, audio,
sampling, elicitation, subscriptions, resumable streams and schemas with references."""

finished = set()


def _attach(figma: FigmaAPI, ctx: ToolContext, format: str) -> None:
    picture = figma.export([figma.current_page], format)
    ctx.attachments.append(Attachment(picture.data, picture.mime_type, f"page.{format.lower()}"))


def _fixture(name: str, *formats: str, fails: bool = False):
    def run(figma: FigmaAPI, ctx: ToolContext) -> str:
        """A tool that the conformance suite calls."""
        for format in formats:
            _attach(figma, ctx, format)
        for done in (0, 50, 100):
            ctx.progress(done, 100)
        finished.add(name)
        if fails:
            raise ToolError("This tool always fails.")
        return "Done."

    return define_tool(name=name, category="conformance", mutates=False)(run)


class Fixtures:
    @hookimpl
    def opencore_tools(self):
        return [
            _fixture("test_simple_text"),
            _fixture("test_image_content", "PNG"),
            _fixture("test_embedded_resource", "PDF"),
            _fixture("test_multiple_content_types", "PNG", "PDF"),
            _fixture("test_tool_with_progress"),
            _fixture("test_error_handling", fails=True),
        ]


def _install() -> list[str]:
    """The command that starts the pinned suite."""
    node, npm = shutil.which("node"), shutil.which("npm")
    version = subprocess.check_output([node, "--version"], text=True).strip() if node and npm else ""
    if not version or int(version[1:].partition(".")[0]) < NODE:
        sys.exit(f"The suite needs Node {NODE} or later and npm on PATH, and found {version or 'none'}.")
    subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], cwd=HERE, check=True)
    return [node, str(HERE / "node_modules/@modelcontextprotocol/conformance/dist/index.js")]


def main() -> int:
    command = _install()
    registry = Registry(Settings(), {"conformance": Fixtures()})
    with tempfile.TemporaryDirectory() as root, Workspace(root, registry=registry) as workspace:
        workspace.new().call("render", {"jsx": '<Frame bg="#3B82F6" />'})
        listener = listen()
        guard = LocalGuard(listener.getsockname()[1])
        threading.Thread(target=serve_http, args=(create_server(workspace), listener, guard), daemon=True).start()
        url = f"http://{LOOPBACK}:{guard.port}/mcp?token={guard.token}"
        failures = 0
        for scenario, tool in SCENARIOS.items():
            arguments = [*command, "server", "--url", url, "--scenario", scenario]
            run = subprocess.run(arguments, capture_output=True, text=True, timeout=300)
            passed = run.returncode == 0 and (tool is None or tool in finished)
            tally = next((line for line in run.stdout.splitlines() if line.startswith("Passed:")), "")
            print(f"{'pass' if passed else 'FAIL'}  {scenario:30} {tally}", flush=True)
            if not passed:
                failures += 1
                print(run.stdout, run.stderr, file=sys.stderr)
    registry.close()
    print(f"{len(SCENARIOS) - failures} of {len(SCENARIOS)} scenarios pass")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
