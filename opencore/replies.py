"""Turns a result into what a model reads: text within the cap, still well-formed, and pictures."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from opencore.errors import InternalError, OpenCoreError
from opencore.figma.protocols import Attachment
from opencore.runtime.context import Result

PICTURE_TYPES = frozenset({"image/png", "image/jpeg", "image/webp", "image/gif"})
"""What models take as an image."""

_SMALLEST_PART = 250
_HOW_TO_GET_MORE = "Ask for less at a time: one node by its id, a smaller depth, or a limit and an offset."
_STAGES = [(64, 200, 4000), (14, 200, 2000), (12, 200, 2000), (10, 200, 1000), (8, 200, 1000), (6, 200, 500)]
_STAGES += [(4, 200, 300), (4, 140, 300), (4, 100, 300), (4, 60, 300), (4, 25, 200), (3, 25, 200), (3, 10, 120)]
_STAGES += [(2, 10, 80), (1, 10, 80), (1, 3, 40), (0, 0, 40)]
"""Levels of nesting, items of a list or object, and characters of a string, ever fewer."""


class FittingText(str):
    """A tool's whole text, which knows how to say less where a reply is capped."""

    within: Callable[[int], str]
    """Gives a well-formed version of at most so many bytes, with the way to get the rest."""

    def __new__(cls, text: str, within: Callable[[int], str]) -> Self:
        self = super().__new__(cls, text)
        self.within = within
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def compact_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def byte_length(text: str) -> int:
    return len(text.encode(errors="replace"))


def cap_text(text: str, limit: int) -> str:
    """Cut plain text at a line's end, and say so."""
    total = byte_length(text)
    if total <= limit:
        return text
    if isinstance(text, FittingText):
        return cap_text(str(text.within(limit)), limit)
    note = f"\n[Cut: the whole is {total:,} bytes. {_HOW_TO_GET_MORE}]"
    if len(note) > limit:
        note = "\n[Cut]"[:limit]
    kept = text.encode(errors="replace")[: max(0, limit - len(note))].decode(errors="ignore")
    return (kept.rpartition("\n")[0] if "\n" in kept[len(kept) // 2 :] else kept) + note


def cap_json(value: Any, limit: int) -> str:
    """JSON of at most `limit` bytes. What is left out is counted in place, and `truncated` says so."""
    text = compact_json(value)
    if byte_length(text) > limit and isinstance(value, dict) and (shorter := _with_less_text(value, limit)):
        return shorter
    note = f"The whole reply is {byte_length(text):,} bytes. {_HOW_TO_GET_MORE}"
    for stage in _STAGES:
        if byte_length(text) <= limit:
            break
        pruned = _prune(value, *stage)
        fits_beside = isinstance(pruned, dict) and "truncated" not in pruned
        text = compact_json((pruned if fits_beside else {"result": pruned}) | {"truncated": note})
    return text if byte_length(text) <= limit else '{"truncated":true}'


def _with_less_text(value: dict[str, Any], limit: int) -> str | None:
    """The object with a shorter version of its `FittingText`, if it has one and that is enough."""
    key = next((key for key, item in value.items() if isinstance(item, FittingText)), None)
    room = limit - byte_length(compact_json(value | {key: "", "truncated": True})) if key else 0
    while key and room >= _SMALLEST_PART:
        text = compact_json(value | {key: value[key].within(room), "truncated": True})
        if byte_length(text) <= limit:
            return text
        room = int(room * min(0.95, limit / byte_length(text)))  # Escapes make the text longer in JSON.
    return None


def _prune(value: Any, depth: int, items: int, characters: int) -> Any:
    if isinstance(value, str):
        return value if len(value) <= characters else f"{value[:characters]}… ({len(value) - characters} more)"
    if not isinstance(value, list | dict) or not value:
        return value
    # A row of placeholders says no more than one does.
    if depth == 0 or (depth == 1 and isinstance(value, list) and all(isinstance(item, dict) for item in value)):
        return f"… ({len(value)} {'items' if isinstance(value, list) else 'keys'})"
    if isinstance(value, list):
        kept = [_prune(item, depth - 1, items, characters) for item in value[:items]]
        return kept if len(value) <= items else [*kept, f"… ({len(value) - items} more items)"]
    pairs = list(value.items())[: items * 2]
    shown = {key[:200]: _prune(item, depth - 1, items, characters) for key, item in pairs}
    if isinstance(value.get("nextOffset"), int):  # The next page must begin with the first item that was cut.
        page = max((item for item in value.values() if isinstance(item, list)), key=len, default=[])
        shown["nextOffset"] = value["nextOffset"] - len(page) + (min(len(page), items) if depth > 2 else 0)
    return shown if len(pairs) == len(value) else shown | {"…": f"{len(value) - len(pairs)} more keys"}


def reply_parts(result: Result, limit: int) -> list[str | Attachment]:
    """The value, further texts, logs and warnings, together within `limit` bytes; then the files."""
    notes = []
    if result.logs:
        notes.append(cap_text("Console:\n" + "\n".join(result.logs), limit // 5))
    if result.warnings:
        notes.append(cap_text("Warnings:\n" + "\n".join(f"- {each}" for each in result.warnings), limit // 10))
    files = [each.for_model() if each.for_model else each for each in result.attachments if not _is_text(each)]
    value = result.value
    if isinstance(value, dict) and files and "base64" in value:
        value = {key: item for key, item in value.items() if key != "base64"}
    room = limit - sum(map(byte_length, notes))
    texts = []
    if attached := [each for each in result.attachments if _is_text(each)]:
        needed = byte_length(value if isinstance(value, str) else compact_json(value))
        texts = _cap_attached(attached, max(room // 4, room - needed))
        room -= sum(map(byte_length, texts))
    main = cap_text(value, room) if isinstance(value, str) else cap_json(value, room)
    return [*map(_encodable, (main, *texts, *notes)), *files]


def error_text(error: Exception, limit: int) -> str:
    """What a model reads of a failure. A crash's traceback goes to the log instead."""
    expected = isinstance(error, OpenCoreError)
    if not expected or isinstance(error, InternalError):
        import logging

        logging.getLogger("opencore").error("A call crashed", exc_info=error)
    return _encodable(cap_text(str(error) if expected else f"Internal error: {type(error).__name__}: {error}", limit))


def _cap_attached(attached: list[Attachment], limit: int) -> list[str]:
    texts = [each.data.decode(errors="replace") for each in attached]
    if sum(map(byte_length, texts)) <= limit:
        return texts
    share = limit // len(texts)
    if share < _SMALLEST_PART:
        return [cap_text("\n\n".join(texts), limit)]
    return [_cap_file(text, each.mime_type, share) for text, each in zip(texts, attached, strict=True)]


def _cap_file(text: str, mime_type: str, limit: int) -> str:
    if mime_type == "application/json":
        with suppress(ValueError, RecursionError):
            return cap_json(json.loads(text), limit)
    return cap_text(text, limit)


def _encodable(text: str) -> str:
    """A script can make half of a surrogate pair, which no transport can send."""
    return text.encode(errors="replace").decode()


def _is_text(attachment: Attachment) -> bool:
    return attachment.mime_type.startswith("text/") or attachment.mime_type == "application/json"
