"""What a node holds beyond our schema, at any depth, as values by their paths."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from opencore_fig import kiwi, names
from opencore_fig.raw import Raw
from opencore_fig.reading.fields import plugin_data_place
from opencore_fig.writing.source import own_schema

_BOOKKEEPING = re.compile(
    r"^derived|(editInfo|userId|prevStatus|truncatedHeight|[vV]ersion|Timestamp|OffsetMap|Digest)$"
)
"""Figma renews these by itself, so a difference is nobody's edit."""
_KEYS = ("guidPath", "styleID", "modeID", "id", "pluginID")
"""Fields that tell an entry of a list from the others."""


class Step(NamedTuple):
    field: str
    entry: str | None = None
    """Which one, where the field is a list."""
    is_modelled: bool = False
    """Then the merge of the records decides whether it exists."""


Path = tuple[Step, ...]


def is_foreign(node: Raw) -> bool:
    return "type" in node and node["type"] not in own_schema().fields("NodeType")


def unmodelled_values(node: Raw) -> dict[Path, Any]:
    known = own_schema().fields("NodeChange")
    if is_foreign(node):
        del known["textData"]  # Its look is read as any layer's is, but not its words.
    return dict(_values(node, known, ()))


def _values(raw: Raw, known: dict[str, kiwi.Field], path: Path) -> Iterator[tuple[Path, Any]]:
    for name, value in raw.items():
        field = known.get(name)
        if _BOOKKEEPING.search(name) or (field and field.type < 0):
            continue
        is_list = isinstance(value, list) and (field or all(map(_key_of, value)))
        inside = own_schema().fields(own_schema().definitions[field.type].name) if field else {}
        for entry, part in _by_key(value).items() if is_list else [(None, value)]:
            if field and not _is_unknown(part, inside):
                if isinstance(part, dict):
                    yield from _values(part, inside, (*path, Step(name, entry, "guidPath" not in part)))
            elif not field and isinstance(part, dict) and any(isinstance(each, dict | list) for each in part.values()):
                yield from _values(part, {}, (*path, Step(name, entry)))
            else:
                yield (*path, Step(name, entry)), part


def _is_unknown(value: Any, known: dict[str, kiwi.Field]) -> bool:
    """An option that we lack, a paint or effect of such a type, an expression, or a plugin's private data."""
    if not isinstance(value, dict):
        return isinstance(value, str) and value not in known
    if "pluginID" in value:
        return value["pluginID"] != names.KEEPER_ID and plugin_data_place(value) is None
    if "type" in value and "type" in known and known["type"].type >= 0:
        return value["type"] not in own_schema().fields(own_schema().definitions[known["type"].type].name)
    return value.get("dataType") == "EXPRESSION"


def _key_of(entry: Any) -> Raw:
    if not isinstance(entry, dict) or entry.keys().isdisjoint(_KEYS):
        return {}
    return {name: entry[name] for name in (*_KEYS, "key") if name in entry}


def _by_key(entries: Iterable[Any]) -> dict[str, Any]:
    """Entries without a key are counted among those of their type."""
    found, counts = {}, Counter[str]()
    for entry in entries:
        key = repr(_key_of(entry) or (entry.get("type") if isinstance(entry, dict) else None))
        counts[key] += 1
        found[f"{key} {counts[key]}"] = entry
    return found


def with_value(raw: Raw, path: Path, value: Any, source: Raw) -> Raw:
    """None removes the value. `source` is the node that it comes from."""
    (field, entry, is_modelled), rest = path[0], path[1:]
    holder, other = (each if entry is None else _by_key(each.get(field, ())) for each in (raw, source))
    key = entry or field
    if rest:
        if key not in holder and (is_modelled or value is None):
            return raw
        start = holder.get(key) or (_key_of(other[key]) if entry else {})
        value = with_value(start, rest, value, other.get(key, {})) or ({} if is_modelled else None)
    holder = {name: each for name, each in (holder | {key: value}).items() if each is not None}
    return holder if entry is None else raw | {field: list(holder.values())}
