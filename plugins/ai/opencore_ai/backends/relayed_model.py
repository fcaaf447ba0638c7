"""A pydantic-ai model whose requests go to a host, in the shape that `vscode.lm` takes."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

from pydantic_ai.messages import BinaryContent, ModelMessage, TextPart, ToolCallPart, ToolReturnPart, UserPromptPart
from pydantic_ai.models.function import AgentInfo, DeltaToolCall, DeltaToolCalls, FunctionModel

from opencore_ai.backends.loop import CONTEXT_TOKENS, run_loop
from opencore_ai.backends.relay import JSON, Host
from opencore_ai.backends.silence import SilenceWatch
from opencore_ai.backends.trimming import attached_to, result_text
from opencore_ai.turn import Turn


async def run_relayed(turn: Turn, host: Host, offered: JSON) -> None:
    async def stream(messages: list[ModelMessage], _: AgentInfo) -> AsyncIterator[str | DeltaToolCalls]:
        # There is no system role.
        sent = [{"role": "user", "content": [_text(turn.instructions)]}, *filter(None, map(_message, messages))]
        calls = 0
        yield ""  # pydantic-ai takes a stream with nothing in it for a fault of ours.
        async with aclosing(host.ask({"model": turn.model, "messages": sent, "tools": turn.tools})) as answer:
            async for part in answer:
                if part["type"] == "text":
                    yield part["text"]
                else:
                    calls += 1
                    arguments = json.dumps(part.get("arguments") or {})
                    yield {calls: DeltaToolCall(part["name"], arguments, tool_call_id=part["id"])}

    await run_loop(
        turn,
        FunctionModel(stream_function=stream, model_name=turn.model),
        SilenceWatch(turn),
        vision=bool(offered.get("vision", True)),
        context_tokens=min(CONTEXT_TOKENS, offered.get("max_input_tokens") or CONTEXT_TOKENS),
        counts_tokens=False,
    )


def _message(message: ModelMessage) -> JSON | None:
    content = [each for part in message.parts for each in (_part(part), *map(_image, attached_to(part))) if each]
    return {"role": "user" if message.kind == "request" else "assistant", "content": content} if content else None


def _part(part: Any) -> JSON | None:
    if isinstance(part, UserPromptPart | TextPart):
        text = part.content[0] if attached_to(part) else part.content
        return _text(str(text)) if text else None
    if isinstance(part, ToolCallPart):
        return {"type": "tool_call", "id": part.tool_call_id, "name": part.tool_name, "arguments": part.args_as_dict()}
    if isinstance(part, ToolReturnPart):
        result = _text(("" if part.outcome == "success" else "Error: ") + result_text(part))
        images = [_image(each) for each in part.files if isinstance(each, BinaryContent)]
        return {"type": "tool_result", "id": part.tool_call_id, "content": [result, *images]}
    return None


def _text(text: str) -> JSON:
    return {"type": "text", "text": text}


def _image(picture: BinaryContent) -> JSON:
    return {"type": "image", "mime_type": picture.media_type, "data": b64encode(picture.data).decode()}
