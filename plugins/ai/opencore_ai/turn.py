"""One turn, as a backend sees it: the prompt, the tools, and the allowance."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Protocol

from opencore import Attachment, Draft, InvalidValueError
from opencore.replies import compact_json
from opencore.settings import AISettings
from opencore_ai.errors import LimitReached
from opencore_ai.tools.toolbox import Reply, Toolbox, parse_arguments

_SUMMARY_LENGTH = 90
_RESULT_LENGTH = 600


class Backend(Protocol):
    name: str

    def unavailable(self) -> str: ...

    def models(self) -> list[dict[str, Any]]: ...

    async def run(self, turn: Turn) -> None: ...


@dataclass
class Turn:
    prompt: str | None
    instructions: str
    model: str
    actor: str
    memory: dict[str, Any]
    settings: AISettings
    draft: Draft
    toolbox: Toolbox
    listener: Callable[[dict[str, Any]], None]
    earlier_tokens: int = 0
    pictures: list[Attachment] = field(default_factory=list)
    steps: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    estimated: bool = False
    changed: bool = False
    stopped: Event = field(default_factory=Event)
    """Once set, running tools give up and nothing more is reported."""

    @property
    def base_url(self) -> str:
        return self.settings.base_url

    @property
    def tools(self) -> list[dict[str, Any]]:
        return self.toolbox.definitions()

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def report(self, type: str, **fields: Any) -> None:
        if not self.stopped.is_set():
            self.listener({"type": type, **fields})

    def step(self) -> None:
        if self.steps >= self.settings.max_steps:
            raise LimitReached("steps")
        if self.tokens >= self.settings.max_tokens:
            raise LimitReached("tokens")
        self.steps += 1

    def say(self, text: str) -> None:
        if text:
            self.report("text", text=text)

    def used(self, input_tokens: int, output_tokens: int, *, estimated: bool = False) -> None:
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens
        self.estimated |= estimated
        self.report(
            "usage",
            steps=self.steps,
            input_tokens=self.input_tokens,
            output_tokens=self.output_tokens,
            total_tokens=self.earlier_tokens + self.tokens,
            estimated=self.estimated,
        )

    async def call(self, name: str, arguments: Any, id: str | None = None) -> Reply:
        return await asyncio.to_thread(self.call_blocking, name, arguments, id)

    def call_blocking(self, name: str, arguments: Any, id: str | None = None) -> Reply:
        id = id or f"call_{secrets.token_hex(6)}"
        try:
            shown = parse_arguments(arguments)
        except InvalidValueError:
            shown = {}
        label = name
        if name == "call_tool" and isinstance(shown.get("name"), str):  # People want to see the tool that runs.
            label, shown = shown["name"], inner if isinstance(inner := shown.get("arguments"), dict) else {}
        self.report("tool_call", id=id, name=label, arguments=shown, summary=_summary(shown))
        reply = self.toolbox.call(self.draft, name, arguments, self.actor, self.stopped)
        self.changed |= reply.changed
        text = shortened(reply.text, _RESULT_LENGTH)
        self.report(
            "tool_result", id=id, name=label, ok=reply.ok, text=text, changed=reply.changed, images=len(reply.images)
        )
        return reply


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _summary(arguments: dict[str, Any]) -> str:
    if isinstance(description := arguments.get("description"), str) and "code" in arguments:
        text = description
    else:
        shown = {name: each if isinstance(each, str) else compact_json(each) for name, each in arguments.items()}
        text = " ".join(each if len(shown) == 1 else f"{name}={each}" for name, each in shown.items())
    return shortened(" ".join(text.split()), _SUMMARY_LENGTH)
