"""Plays Claude Code: it takes the documented flags, calls the MCP server that it is given, and prints `stream-json`.

It does what `plan.json` beside its launcher says, and writes what it saw to `seen.json`.
"""

import argparse
import http.client
import json
import os
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

parser = argparse.ArgumentParser(allow_abbrev=False)
for flag in ("print", "verbose", "include-partial-messages", "strict-mcp-config", "no-session-persistence"):
    parser.add_argument(f"--{flag}", action="store_true")
parser.add_argument("--input-format")
for flag in ("output-format", "tools", "mcp-config", "allowedTools", "permission-mode", "system-prompt-file", "model"):
    parser.add_argument(f"--{flag}")
parser.add_argument("--setting-sources")
parser.add_argument("--max-turns", type=int)
options, home = parser.parse_args(), Path(sys.argv[0]).parent
plan = json.loads((home / "plan.json").read_text())
[(name, server)] = json.loads(Path(options.mcp_config).read_text())["mcpServers"].items()


def post(method, params, headers=server["headers"]):
    url = urlsplit(server["url"])
    assert url.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(url.netloc)
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    kinds = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
    connection.request("POST", url.path, body, headers | kinds)
    response = connection.getresponse()
    return json.load(response)["result"] if response.status == 200 else response.status


def say(**message):
    print(json.dumps(message), flush=True)


def save():
    (home / "seen.json").write_text(json.dumps(seen))


post("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "c", "version": "1"}})
seen = {
    "options": vars(options),
    "prompt": sys.stdin.read(),
    "instructions": Path(options.system_prompt_file).read_text(encoding="utf-8"),
    "tools": post("tools/list", {})["tools"],
    "without_token": post("tools/list", {}, {}),
    "environment": {name: text for name, text in os.environ.items() if text.startswith("fake")},
    "pid": os.getpid(),
    "results": [],
}
save()
say(type="system", subtype="init", model="stand-in", mcp_servers=[{"name": name, "status": "connected"}])
for number, step in enumerate(plan):
    if number == options.max_turns:
        say(type="result", subtype="error_max_turns", is_error=True)
        sys.exit(1)
    if "crash" in step:
        sys.exit(step["crash"])
    if "error" in step:
        say(type="assistant", error=step["error"])
        say(type="result", subtype="success", is_error=True, result="Invalid API key.")
        sys.exit(1)
    usage = {"input_tokens": 10, "cache_read_input_tokens": 90}
    delta = {"type": "text_delta", "text": step.get("text", "")}
    say(type="stream_event", event={"type": "message_start", "message": {"usage": usage}})
    say(type="stream_event", event={"type": "content_block_delta", "delta": delta})
    say(type="stream_event", event={"type": "message_delta", "usage": {"output_tokens": 20}})
    time.sleep(step.get("sleep", 0))
    for tool, arguments in step.get("calls", ()):
        seen["results"].append(post("tools/call", {"name": tool, "arguments": json.loads(arguments)}))
        save()
say(type="result", subtype="success", is_error=False)
