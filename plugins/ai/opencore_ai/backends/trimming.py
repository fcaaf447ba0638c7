"""Keeps a long conversation within a model's context. The model can always look again.

Providers cache the start of a request, and any rewrite ends that. So the history only grows until it reaches a
bound, and is then cut to well below it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelRequest,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

CHARACTERS_PER_TOKEN = 4
_TOKENS_PER_IMAGE = 1500
_MOST_IMAGES, _IMAGES_KEPT = 12, 2
_MOST_IMAGE_BYTES = 12_000_000
"""In base64 this stays under the 20 MB of the strictest provider's request."""
_MOST_RESULT_CHARACTERS, _RESULT_CHARACTERS_KEPT = 160_000, 48_000
_SMALL_RESULT = 600
_OLD_IMAGE = "[An earlier picture was dropped to save room.]"
_OLD_TEXT = "… [The rest was dropped to save room. Call the tool again if you need it.]"


def trimmed(messages: list[ModelMessage], tokens: int) -> list[ModelMessage]:
    """Old pictures and large old results go first, and then the oldest turns. The latest results stay whole."""
    if not _is_full(messages, tokens):
        return messages
    room, pictures = min(_RESULT_CHARACTERS_KEPT, tokens * CHARACTERS_PER_TOKEN // 4), 0
    latest = {id(part) for part in messages[-1].parts}

    def shorten(part: ToolReturnPart) -> ToolReturnPart:
        nonlocal room, pictures
        text, files = result_text(part), part.files
        room, pictures = room - len(text), pictures + len(files)
        if id(part) in latest:
            return part
        if room < 0 and len(text) > _SMALL_RESULT:
            text = text[: _SMALL_RESULT // 2] + _OLD_TEXT
        if files and pictures > _IMAGES_KEPT:
            text, files = f"{text}\n{_OLD_IMAGE}", []
        return replace(part, content=[text, *files] if files else text)

    last_shown = max((index for index, each in enumerate(messages) if _attached([each])), default=0)
    kept = _rewritten([*_without_attached(messages[:last_shown], _OLD_IMAGE), *messages[last_shown:]], shorten)
    starts = [index for index, message in enumerate(kept) if isinstance(message.parts[0], UserPromptPart)]
    return kept[next((start for start in starts if estimate_tokens(kept[start:]) <= tokens * 2 // 3), starts[-1]) :]


def without_images(messages: Sequence[ModelMessage], note: str) -> list[ModelMessage]:
    return _rewritten(
        _without_attached(messages, note),
        lambda part: replace(part, content=f"{result_text(part)}\n{note}") if part.files else part,
    )


def attached_to(part: object) -> list[BinaryContent]:
    """The pictures of a user's message. They follow its text."""
    content = part.content if isinstance(part, UserPromptPart) else ""
    return [] if isinstance(content, str) else [each for each in content if isinstance(each, BinaryContent)]


def _attached(messages: Sequence[ModelMessage]) -> list[BinaryContent]:
    return [each for message in messages for part in message.parts for each in attached_to(part)]


def _without_attached(messages: Sequence[ModelMessage], note: str) -> list[ModelMessage]:
    return [
        ModelRequest([UserPromptPart(f"{first.content[0]}\n{note}")])
        if isinstance(first := each.parts[0], UserPromptPart) and attached_to(first)
        else each
        for each in messages
    ]


def _is_full(messages: Sequence[ModelMessage], tokens: int) -> bool:
    images = [file for part in _results(messages) for file in part.files if isinstance(file, BinaryContent)]
    images += _attached(messages)
    texts = (len(result_text(part)) for part in _results(messages))
    return (
        len(images) > _MOST_IMAGES
        or sum(len(image.data) for image in images) > _MOST_IMAGE_BYTES
        or sum(length for length in texts if length > _SMALL_RESULT) > _MOST_RESULT_CHARACTERS
        or estimate_tokens(messages) > tokens
    )


def _results(messages: Sequence[ModelMessage]) -> Iterator[ToolReturnPart]:
    return (part for message in messages for part in message.parts if isinstance(part, ToolReturnPart))


def _rewritten(
    messages: Sequence[ModelMessage], rewrite: Callable[[ToolReturnPart], ToolReturnPart]
) -> list[ModelMessage]:
    """`rewrite` gets each tool result, the newest first."""
    rewritten = []
    for message in reversed(messages):
        if isinstance(message, ModelRequest):
            parts = [rewrite(part) if isinstance(part, ToolReturnPart) else part for part in reversed(message.parts)]
            message = replace(message, parts=parts[::-1])
        rewritten.append(message)
    return rewritten[::-1]


def result_text(part: ToolReturnPart) -> str:
    return part.model_response_str(wrap_if_error=False)


def has_images(messages: Sequence[ModelMessage]) -> bool:
    return any(part.files for part in _results(messages)) or bool(_attached(messages))


def estimate_tokens(messages: Sequence[ModelMessage]) -> int:
    characters = pictures = 0
    for part in (part for message in messages for part in message.parts):
        if isinstance(part, ToolReturnPart):
            characters, pictures = characters + len(result_text(part)), pictures + len(part.files)
        elif isinstance(part, UserPromptPart) and (attached := attached_to(part)):
            characters, pictures = characters + len(str(part.content[0])), pictures + len(attached)
        else:
            characters += len(str(part.args if isinstance(part, ToolCallPart) else getattr(part, "content", "")))
    return characters // CHARACTERS_PER_TOKEN + pictures * _TOKENS_PER_IMAGE
