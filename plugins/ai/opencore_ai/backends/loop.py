"""The tool loop: ask the model, run its calls, and ask again until it has no more."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydantic_ai.direct import model_request_stream
from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError
from pydantic_ai.messages import (
    BinaryContent,
    InstructionPart,
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    RetryFeedbackPart,
    RetryInfo,
    TextPart,
    TextPartDelta,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from opencore import InvalidValueError
from opencore.replies import compact_json
from opencore_ai.backends.silence import SilenceWatch
from opencore_ai.backends.trimming import CHARACTERS_PER_TOKEN, estimate_tokens, has_images, trimmed, without_images
from opencore_ai.backends.vision import drop_refused_pictures
from opencore_ai.errors import ChatError
from opencore_ai.tools.toolbox import parse_arguments
from opencore_ai.tools.toolset import CANNOT_SEE, reply_content
from opencore_ai.turn import Turn

CONTEXT_TOKENS = 100_000
_INTERRUPTED = "The turn was paused before this call ended. Check whether it took effect."
_SEND_LESS = "Send less in one call: build the outer frame first, and then each section with a call of its own."
_CUT_OFF = f"Your answer reached the output limit inside this call, so it did not run. {_SEND_LESS}"
_MALFORMED = f"Your last tool call was malformed, so nothing ran. Check it against the tool's schema. {_SEND_LESS}"
_MOST_BROKEN_ANSWERS = 3
"""In a row."""


async def run_loop(
    turn: Turn,
    model: Model,
    watch: SilenceWatch,
    *,
    vision: bool,
    context_tokens: int = CONTEXT_TOKENS,
    counts_tokens: bool = True,
) -> None:
    parameters = ModelRequestParameters(
        function_tools=[
            ToolDefinition(
                name=each["name"],
                description=each["description"],
                parameters_json_schema=each["input_schema"],
                strict=False,
            )
            for each in turn.tools
        ],
        instruction_parts=[InstructionPart(content=turn.instructions)],
    )
    fixed_tokens = (len(turn.instructions) + len(compact_json(turn.tools))) // CHARACTERS_PER_TOKEN
    _recall(turn)
    if turn.prompt or not _awaits_answer(turn):
        text, pictures = turn.prompt or "Go on.", [BinaryContent(x.data, media_type=x.mime_type) for x in turn.pictures]
        _remember(turn, ModelRequest([UserPromptPart([text, *pictures] if pictures else text)]))
    if turn.pictures and (not vision or turn.model in turn.memory.get("blind", ())):
        turn.report("notice", message=f"{turn.actor} takes no pictures, so it got only your words.")
    broken_answers = 0
    while True:
        turn.step()
        messages = turn.memory["messages"] = trimmed(turn.memory["messages"], context_tokens - fixed_tokens)
        if not vision or turn.model in turn.memory.get("blind", ()):
            messages = without_images(messages, CANNOT_SEE)
        try:
            response = await _ask(turn, model, messages, parameters, watch)
        except (ModelHTTPError, ChatError) as error:
            if has_images(messages) and drop_refused_pictures(turn, error):
                continue
            raise
        if counts_tokens and response.usage.input_tokens:
            turn.used(response.usage.input_tokens, response.usage.output_tokens)
        else:
            turn.used(fixed_tokens + estimate_tokens(messages), estimate_tokens([response]), estimated=True)
        if not await _follow(turn, response):
            return
        broken_answers = broken_answers + 1 if response.finish_reason in ("length", "error") else 0
        if broken_answers == _MOST_BROKEN_ANSWERS:
            fault = "ran past its output limit" if response.finish_reason == "length" else "made a malformed tool call"
            advice = "Ask for less at a time, or choose another model."
            raise ChatError("provider", f"{turn.actor} {fault} {broken_answers} times in a row. {advice}")


async def _follow(turn: Turn, response: ModelResponse) -> bool:
    """Act on an answer, and say whether the model is to be asked again."""
    if response.finish_reason == "error":  # Such as Gemini's MALFORMED_FUNCTION_CALL. None of it is usable.
        _remember(turn, ModelRequest([RetryFeedbackPart(_MALFORMED, retry=RetryInfo(cause="model_retry"))]))
        return True
    if response.parts:
        _remember(turn, replace(response, parts=[_sendable(part) for part in response.parts]))
    if not (calls := response.tool_calls):
        _check_ending(response, turn)
        return False
    await _run_calls(turn, calls, last_is_cut=response.finish_reason == "length")
    return True


def _recall(turn: Turn) -> None:
    """Take up the messages from before a restart."""
    if stored := turn.memory.pop("stored_messages", None):
        try:
            turn.memory["messages"] = ModelMessagesTypeAdapter.validate_json(stored)
        except ValueError:
            turn.report("notice", message="The earlier messages cannot be read, so the model sees only the design.")


def _awaits_answer(turn: Turn) -> bool:
    messages = turn.memory.get("messages")
    return bool(messages and isinstance(messages[-1], ModelRequest))


def _remember(turn: Turn, message: ModelMessage) -> None:
    turn.memory["messages"] = [*turn.memory.get("messages", ()), message]


async def _ask(
    turn: Turn, model: Model, messages: list[ModelMessage], parameters: ModelRequestParameters, watch: SilenceWatch
) -> ModelResponse:
    async with watch.request(), model_request_stream(model, messages, model_request_parameters=parameters) as stream:
        async for event in stream:
            watch.progressed()
            if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                turn.say(event.part.content)
            elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                turn.say(event.delta.content_delta)
        response = stream.get()
    if response.state == "incomplete":
        raise ModelAPIError(model.model_name, "The stream ended without its last event")
    return response


def _sendable(part: Any) -> Any:
    """Providers refuse a history that holds malformed arguments, even their own."""
    if isinstance(part, ToolCallPart):
        try:
            parse_arguments(part.args)
        except InvalidValueError:
            return replace(part, args={})
    return part


async def _run_calls(turn: Turn, calls: list[ToolCallPart], *, last_is_cut: bool) -> None:
    """In order, since one may build on another. Every call gets an answer, whatever happens."""
    answers = [ToolReturnPart(each.tool_name, _INTERRUPTED, each.tool_call_id, outcome="failed") for each in calls]
    if last_is_cut:
        answers[-1] = replace(answers[-1], content=_CUT_OFF)
        turn.report("notice", message=f"{turn.actor} reached its output limit in a call, and is told to send less.")
    try:
        for index, call in enumerate(calls[:-1] if last_is_cut else calls):
            reply = await turn.call(call.tool_name, call.args, call.tool_call_id)
            answers[index] = replace(
                answers[index], content=reply_content(reply), outcome="success" if reply.ok else "failed"
            )
    finally:
        _remember(turn, ModelRequest(answers))


def _check_ending(response: ModelResponse, turn: Turn) -> None:
    if response.finish_reason == "length":
        raise ChatError("provider", f"{turn.actor} reached the length limit of one answer. Go on, or ask for less.")
    if response.finish_reason == "content_filter":
        raise ChatError("provider", f"{turn.actor} declined to answer. Put the request in other words.")
    if not response.text and turn.steps == 1:
        raise ChatError("provider", f"{turn.actor} gave an empty answer. Try again, or choose another model.")
