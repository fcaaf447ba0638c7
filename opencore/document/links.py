"""Properties that point at another layer: reactions, flows, text links and pattern paints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document.record import Props

_LINKING = frozenset(
    {"reactions", "flowStartingPoints", "hyperlink", "fills", "strokes", "textRuns", "overridesByPath"}
)
_ID_FIELDS = frozenset({"destinationId", "nodeId", "sourceNodeId"})


def relinked(props: Props, new_ids: Mapping[str, str]) -> Props:
    """`props`, where each link to a layer in `new_ids` leads to its counterpart."""
    return props | {name: _relinked(props[name], new_ids) for name in _LINKING.intersection(props)}


def _relinked(value: Any, new_ids: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_relinked(item, new_ids) for item in value]
    if not isinstance(value, dict) or value.get("type") == "SOLID":
        return value
    is_text_link = value.get("type") == "NODE"
    return {
        key: _new_id(item, new_ids)
        if isinstance(item, str) and (key in _ID_FIELDS or (is_text_link and key == "value"))
        else _relinked(item, new_ids)
        for key, item in value.items()
    }


def _new_id(id: str, new_ids: Mapping[str, str]) -> str:
    if id in new_ids or not id.startswith("I"):
        return new_ids.get(id, id)
    instance, _, path = id[1:].partition(";")
    return f"I{new_ids.get(instance, instance)};{path}"
