"""Review notes. An open one is a Figma annotation. Who wrote it, and those that are resolved, are kept beside it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Node, NotFoundError, Param, ToolContext, ToolError, define_tool
from opencore.document import PROPERTIES, Props, kinds
from opencore.errors import show
from opencore.paging import Limit, Offset, paged

_NAMESPACE, _KEY = "opencore", "notes"
_entries = kinds.list_of(kinds.map_of(kinds.string))


def _text(annotation: Props) -> str:
    pinned = ", ".join(str(each.get("type")) for each in annotation.get("properties") or () if isinstance(each, dict))
    return str(annotation.get("labelMarkdown") or annotation.get("label") or pinned)


def _log(node: Node) -> list[dict[str, str]]:
    """Instances and copies inherit plugin data, so each entry names the node that it was written on."""
    try:
        return _entries(json.loads(node.get_shared_plugin_data(_NAMESPACE, _KEY) or "[]"))
    except (InvalidValueError, ValueError):
        raise ToolError(f'The shared plugin data "{_NAMESPACE}/{_KEY}" of {node.id} is damaged. Clear it.') from None


def _write_log(node: Node, entries: list[dict[str, str]]) -> None:
    node.set_shared_plugin_data(_NAMESPACE, _KEY, json.dumps(entries, ensure_ascii=False))


def open_notes(node: Node) -> list[dict[str, str]]:
    """A note that a component's layer has belongs to the component, and not to each instance."""
    annotations, source = node.value("annotations"), node.record.source
    inherited = node.document.values(source).get("annotations", ()) if source and annotations else ()
    texts = [_text(each) for each in annotations if each not in inherited]
    signed = {each.get("text"): each for each in (_log(node) if texts else ()) if "resolvedBy" not in each}
    return [signed.get(text, {}) | {"text": text} for text in texts]


def _is_own(node: Node, entry: dict[str, str]) -> bool:
    """It was written on this node, or on one that this has replaced."""
    id = entry.get("id", "")
    return id == node.id or (node.record.source is None and node.figma.get_node_by_id(id) is None)


def _notes_of(node: Node, status: str) -> Iterator[dict[str, Any]]:
    found = open_notes(node) if status != "resolved" else []
    if status != "open" and "pluginData" in node.values:
        found += [each for each in _log(node) if "resolvedBy" in each and _is_own(node, each)]
    return (each | {"id": node.id, "name": node.name} for each in found)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@define_tool(category="prototype", mutates=True, listed=False)
def add_note(
    figma: FigmaAPI, ctx: ToolContext, id: str, text: Annotated[str, Param(max_length=10_000)]
) -> dict[str, str]:
    """Leave a review note (an annotation, or comment) on a frame, shape or text, signed with your name."""
    node, text = figma.node(id, PROPERTIES["annotations"].types), text.strip()
    if not text or any(_text(each) == text for each in node.annotations):
        raise ToolError(f"The note is empty, or {show(node.name)} has it already. Write another.")
    entry = {"id": node.id, "text": text, "author": ctx.actor, "time": _now()}
    node.annotations = [*node.annotations, {"label": text}]
    _write_log(node, [*_log(node), entry])
    return entry


@define_tool(category="prototype", listed=False)
def list_notes(
    figma: FigmaAPI,
    id: Annotated[str | None, Param("A page or layer. Default: the whole document")] = None,
    status: Literal["open", "resolved", "all"] = "open",
    limit: Limit = 100,
    offset: Offset = 0,
) -> dict[str, Any]:
    """List review notes (annotations, or comments), with their layers and authors. Close each with resolve_note."""
    root = figma.node(id) if id else figma.root
    notes = [note for node in (root, *root.descendants()) for note in _notes_of(node, status)]
    return {"count": len(notes)} | paged("notes", notes, limit, offset)


@define_tool(category="prototype", mutates=True, listed=False)
def resolve_note(
    figma: FigmaAPI,
    ctx: ToolContext,
    id: Annotated[str, Param("The layer that has the note")],
    text: Annotated[str | None, Param("How the note starts, where the layer has several")] = None,
    reply: Annotated[str, Param("What was done about it", max_length=10_000)] = "",
) -> dict[str, str]:
    """Mark a review note as dealt with. It stays among the resolved ones."""
    node = figma.node(id)
    notes = open_notes(node)
    matches = [each for each in notes if each["text"] == text]
    matches = matches[:1] or [each for each in notes if each["text"].startswith(text or "")]
    if len(matches) != 1:
        listed = "; ".join(show(each["text"]) for each in notes) or "none"
        raise NotFoundError(
            f"Give as `text` the start of exactly one open note of {show(node.name)}. It has: {listed}."
        )
    note, annotations = matches[0], list(node.annotations)
    del annotations[[_text(each) for each in annotations].index(note["text"])]
    entry = (
        note | {"id": node.id, "resolvedBy": ctx.actor, "resolvedTime": _now()} | ({"reply": reply} if reply else {})
    )
    node.annotations = annotations
    _write_log(node, [*(each for each in _log(node) if each != note), entry])
    return entry
