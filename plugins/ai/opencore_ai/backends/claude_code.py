"""Claude Code as a backend: headless, with none of its own tools, working on the draft over MCP."""

from __future__ import annotations

import asyncio
import json
import os
import shutil
from asyncio.subprocess import PIPE
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from opencore import Attachment, OpenCoreError, Registry
from opencore_ai.backends.listing import listed_model
from opencore_ai.errors import ChatError, LimitReached
from opencore_ai.providers import KEY_VARIABLES, without_keys
from opencore_ai.settings import ChatSettings
from opencore_ai.turn import Turn, shortened

_SERVER = "opencore"
_LONGEST_LINE = 1 << 26
"""Its output repeats each tool result, pictures included."""
_TRANSCRIPT_CHARACTERS = 24_000
_GRACE_SECONDS = 1
_MODELS = {"default": "Claude Code's default", "sonnet": "Claude Sonnet", "opus": "Claude Opus"}
_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_HOW_TO_SIGN_IN = " Run `claude` and sign in. To pay with ANTHROPIC_API_KEY, set plugin.chat.claude_code_uses_key."
_KINDS = {"authentication_failed": "auth", "rate_limit": "rate_limit", "billing_error": "rate_limit"}


class ClaudeCode:
    name = "Claude Code"

    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def unavailable(self) -> str:
        if not shutil.which("claude"):
            return "Claude Code is not installed: there is no `claude` on PATH. Install it, or use another backend."
        try:
            self._registry.require("adapters", "mcp")
        except OpenCoreError as error:
            return f"Claude Code reaches the tools over MCP. {error}"
        return ""

    def models(self) -> list[dict[str, Any]]:
        reason = self.unavailable()
        return [
            listed_model(id, name, self.name, reason=reason, default=id == "default") for id, name in _MODELS.items()
        ]

    async def run(self, turn: Turn) -> None:
        from opencore_ai.backends.draft_server import make_server, serving

        turn.actor = self.name
        server = await asyncio.to_thread(make_server, turn)
        request = turn.prompt or "Go on from where you stopped."
        earlier = turn.memory.get("transcript", "")
        prompt = f"<earlier_conversation>\n{earlier}\n</earlier_conversation>\n\n{request}" if earlier else request
        prompt = _with_pictures(prompt, turn.pictures) if turn.pictures else prompt
        output = _Output(turn)
        environment = _environment(turn.draft.registry.settings_of(ChatSettings))
        try:
            with TemporaryDirectory(prefix="opencore-", ignore_cleanup_errors=True) as name:
                async with serving(server, turn.draft.registry.settings.limits) as entry:
                    await _converse(_command(turn, Path(name), entry), Path(name), environment, prompt, output)
        finally:
            # Its own sessions are not kept: a rejected proposal is to leave no trace.
            transcript = f"{earlier}\nUser: {request}\nYou: {''.join(output.said)}"
            turn.memory["transcript"] = transcript[-_TRANSCRIPT_CHARACTERS:].strip()


def _with_pictures(text: str, pictures: list[Attachment]) -> str:
    """One line of its `stream-json` input."""
    sources = ({"type": "base64", "media_type": x.mime_type, "data": b64encode(x.data).decode()} for x in pictures)
    content = [{"type": "text", "text": text}, *({"type": "image", "source": each} for each in sources)]
    return json.dumps({"type": "user", "message": {"role": "user", "content": content}}) + "\n"


def _environment(settings: ChatSettings) -> dict[str, str]:
    """Without our keys. Given Anthropic's, it would pay by the token, whatever its subscription."""
    withheld = {*KEY_VARIABLES, "OPENCORE_MCP_TOKEN"}
    if settings.claude_code_uses_key:
        withheld.remove("ANTHROPIC_API_KEY")
    elif os.environ.get("ANTHROPIC_API_KEY") and not os.environ.get("ANTHROPIC_AUTH_TOKEN"):
        withheld |= {"ANTHROPIC_BASE_URL", "ANTHROPIC_CUSTOM_HEADERS"}  # That key's gateway must not get the sign-in.
    return {name: value for name, value in os.environ.items() if name not in withheld}


def _command(turn: Turn, folder: Path, entry: dict[str, Any]) -> list[str]:
    # Files, because other users can read a command line, and the entry holds the token.
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {_SERVER: entry}}), encoding="utf-8")
    (folder / "instructions.md").write_text(turn.instructions, encoding="utf-8")
    return [
        str(Path(shutil.which("claude") or "claude").absolute()),
        *("--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"),
        *(["--input-format", "stream-json"] if turn.pictures else []),
        *("--tools", "", "--strict-mcp-config", "--mcp-config", str(folder / "mcp.json")),
        *("--allowedTools", f"mcp__{_SERVER}", "--permission-mode", "dontAsk"),
        # A project's settings and hooks are sought in the folders above, where on a shared /tmp anyone may put some.
        *("--setting-sources", "user"),
        *("--system-prompt-file", str(folder / "instructions.md")),
        *("--max-turns", str(turn.settings.max_steps), "--no-session-persistence"),
        *([] if turn.model == "default" else [f"--model={turn.model}"]),
    ]


async def _converse(
    command: list[str], folder: Path, environment: dict[str, str], prompt: str, output: _Output
) -> None:
    (folder / "prompt.txt").write_text(prompt, encoding="utf-8")
    async with _running(command, folder, environment) as process:
        assert process.stdout
        async for line in process.stdout:
            try:
                message = json.loads(line)
            except ValueError:  # Launchers print notices here too.
                continue
            if isinstance(message, dict) and output.read(message):
                return
        status = await process.wait()
    said = without_keys((folder / "errors.txt").read_text(encoding="utf-8", errors="replace"))
    raise ChatError(
        "connection", f"Claude Code stopped early, with status {status}. {shortened(said.strip(), 400)}".strip()
    )


@asynccontextmanager
async def _running(
    command: list[str], folder: Path, environment: dict[str, str]
) -> AsyncIterator[asyncio.subprocess.Process]:
    try:
        with (folder / "prompt.txt").open("rb") as prompt, (folder / "errors.txt").open("wb") as errors:
            process = await asyncio.create_subprocess_exec(
                *command, cwd=folder, env=environment, stdin=prompt, stdout=PIPE, stderr=errors, limit=_LONGEST_LINE
            )
    except OSError as error:
        raise ChatError("unavailable", f"Cannot run {command[0]}: {error.strerror}. Install it again.") from None
    try:
        yield process
    finally:
        for stop in (process.terminate, process.kill):
            with suppress(ProcessLookupError, TimeoutError):
                stop()
                await asyncio.wait_for(process.wait(), _GRACE_SECONDS)


class _Output:
    """Follows the `stream-json` output. Tool calls are reported where they run, by the turn."""

    def __init__(self, turn: Turn) -> None:
        self.said: list[str] = []
        self._turn = turn
        self._usage: dict[str, Any] = {}
        self._failure = ""

    def read(self, message: dict[str, Any]) -> bool:
        """Whether the turn has finished."""
        match message:
            case {"type": "system", "subtype": "init"}:
                states = {each.get("name"): each.get("status") for each in message.get("mcp_servers", ())}
                if states.get(_SERVER) not in ("connected", "pending"):
                    raise ChatError("connection", "Claude Code could not reach the tools. Check its MCP policy.")
                self._turn.actor = f"{message['model']} (Claude Code)" if message.get("model") else self._turn.actor
            case {"type": "stream_event", "event": dict(event)}:
                self._follow(event)
            case {"type": "assistant", "error": str(failure)}:
                self._failure = failure
            case {"type": "result", "subtype": "error_max_turns"}:
                raise LimitReached("steps")
            case {"type": "result"}:
                if message.get("is_error") or message.get("subtype") != "success":
                    said = message.get("result") or "; ".join(map(str, message.get("errors", ()))) or message["subtype"]
                    advice = _HOW_TO_SIGN_IN if self._failure == "authentication_failed" else ""
                    raise ChatError(_KINDS.get(self._failure, "provider"), f"Claude Code failed: {said}{advice}")
                return True
        return False

    def _follow(self, event: dict[str, Any]) -> None:
        match event:
            case {"type": "message_start", "message": dict(started)}:
                self._turn.step()
                self._usage = started.get("usage") or {}
            case {"type": "content_block_start", "content_block": {"type": "tool_use", "name": str(name)}}:
                self.said.append(f" [called {name}] ")
            case {"type": "content_block_delta", "delta": {"type": "text_delta", "text": str(text)}}:
                self.said.append(text)
                self._turn.say(text)
            case {"type": "message_delta", "usage": dict(final)}:
                counts = {name: final.get(name) or self._usage.get(name) or 0 for name in _INPUT_COUNTS}
                self._turn.used(sum(counts.values()), final.get("output_tokens") or 0)
