"""A proposal as people review it: a list of changes, and pictures of before and after."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from opencore import Draft, FigmaAPI, Node, NotFoundError
from opencore.document import Change
from opencore.geometry import format_number, union
from opencore.replies import compact_json
from opencore_ai.turn import shortened

_MOST_CHANGES = 200
_MOST_PROPERTIES = 4
_MARGIN = 24


def summarize(draft: Draft) -> dict[str, Any] | None:
    """The fields of a `proposal` event, or None when the draft has changed nothing."""
    change = draft.proposed()
    if not any(change.counts().values()):
        return None
    with draft.read() as figma:
        entries = _fold_trees(change.describe())
        for entry in entries[:_MOST_CHANGES]:
            if node := figma.get_node_by_id(entry["id"]):
                entry["name"] = node.name
            entry["text"] = _line(entry)
        nodes = [node.id for node in _top_frames(figma, _touched(change))]
    more = max(0, len(entries) - _MOST_CHANGES)
    return {"counts": change.counts(), "changes": entries[:_MOST_CHANGES], "more": more, "nodes": nodes}


def chosen(proposal: dict[str, Any], ids: list[str]) -> list[str]:
    """The lines of these changes."""
    lines = {each["id"]: each["text"] for each in proposal["changes"]}
    if not ids or not lines.keys() >= set(ids):
        raise NotFoundError("The proposal has no such change. Take ids from its list of changes.")
    return [lines[id] for id in ids]


def _fold_trees(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A new card is one change, however many layers it has."""
    whole = {each["id"]: each for each in entries if each["action"] != "changed" and each["type"] not in _LISTS}
    layers: Counter[str] = Counter()
    kept = []
    for entry in entries:
        top = entry
        while (parent := whole.get(top.get("parent"))) and parent["action"] == entry["action"]:
            top = parent
        layers[top["id"]] += 1
        if top is entry:
            kept.append(entry)
    return [each if each["action"] == "changed" else each | {"layers": layers[each["id"]] - 1} for each in kept]


_LISTS = frozenset({"PAGE", "VARIABLE_COLLECTION"})
"""Containers whose content deserves lines of its own."""


def _line(entry: dict[str, Any]) -> str:
    kind = entry["type"].lower().replace("_", " ")
    name = shortened(" ".join(entry["name"].split()), 60)
    line = f"{entry['action'].capitalize()} {kind}" + (f' "{name}"' if name else "")
    if layers := entry.get("layers"):
        return f"{line} with {layers} layer{'s' * (layers != 1)}"
    details = [_difference(name, **sides) for name, sides in entry.get("properties", {}).items()]
    if len(details) > _MOST_PROPERTIES:
        details[_MOST_PROPERTIES:] = [f"and {len(details) - _MOST_PROPERTIES} more"]
    return f"{line}: {', '.join(details)}" if details else line


def _difference(name: str, before: Any, after: Any) -> str:
    sides = _brief(before), _brief(after)
    return f"{name} {sides[0]} → {sides[1]}" if all(sides) and sides[0] != sides[1] and name != "order" else name


def _brief(value: Any) -> str:
    """A value in a few characters, or nothing when it is too intricate for that."""
    if isinstance(value, list | tuple):
        return " ".join(map(_brief, value)).strip() if value else "none"
    if isinstance(value, dict):
        if value.get("type") == "SOLID":
            return "#" + "".join(f"{round(value['color'][channel] * 255):02X}" for channel in "rgb")
        return ""
    return format_number(value, 2) if isinstance(value, float) else shortened(compact_json(value), 32)


def _touched(change: Change) -> list[str]:
    return [*change.created, *change.changed, *change.deleted]


def _top_frames(figma: FigmaAPI, ids: Iterable[str]) -> list[Node]:
    """The children of pages that hold these records, or that use them as a variable, style or component."""
    document = figma.document
    pending = [document.records[id] for id in ids if id in document.records]
    seen, tops = {each.id for each in pending}, {}
    for record in pending:  # Grows as users are found.
        line = [record, *record.ancestors()]
        if len(line) > 2 and line[-2].type == "PAGE":
            tops[line[-3].id] = line[-3]
        for user in (
            user for each in line if each is record or each.type == "COMPONENT" for user in document.users(each.id)
        ):
            if user.id not in seen:
                seen.add(user.id)
                pending.append(user)
    return [figma.wrap(each) for each in tops.values()]


def pictures(draft: Draft, max_edge: int) -> dict[str, bytes | None]:
    """The live document without and with the proposal, over one region, on the page with most of the changes."""
    touched, adopt = _touched(draft.proposed()), draft.workspace.adopt
    with adopt(draft.base.snapshot()).read() as before, adopt(draft.preview().document).read() as after:
        sides = {"before": before, "after": after}
        frames = [node for figma in sides.values() for node in _top_frames(figma, touched)]
        if not frames:
            return dict.fromkeys(sides)
        page = Counter(node.page.id for node in frames if node.page).most_common(1)[0][0]
        ids = {node.id for node in frames}
        shown = {name: _drawn(figma, page, ids) for name, figma in sides.items()}
        box = union(node.bounds for nodes in shown.values() for node in nodes)
        if box is None:
            return dict.fromkeys(sides)
        region = (box[0] - _MARGIN, box[1] - _MARGIN, box[2] + 2 * _MARGIN, box[3] + 2 * _MARGIN)
        return {
            name: sides[name].export(nodes, scale=2, max_edge=max_edge, region=region, background="#F0F0F0").data
            if nodes
            else None
            for name, nodes in shown.items()
        }


def _drawn(figma: FigmaAPI, page_id: str, ids: set[str]) -> list[Node]:
    page = figma.get_node_by_id(page_id)
    return [node for node in page.children if node.id in ids and node.value("visible")] if page else []
