"""Unresolved conflicts travel in the document, as plugin data of its root, which every format keeps."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import orjson

from opencore.document import Document
from opencore.document.blobs import keys_in
from opencore.errors import FileError
from opencore.merging.conflict import Conflict, Option, Write
from opencore.merging.leaves import written

_NAMESPACE = "opencore-conflicts"


def keep_conflicts(document: Document, conflicts: Iterable[Conflict]) -> None:
    """Each holds the images that it names, since a `.fig` keeps only those that layers show."""
    writes, keys = [], document.blobs.all_keys()
    for conflict in conflicts:
        entry = {each.name: getattr(conflict, each.name) for each in fields(conflict)}
        for side in ("ours", "theirs"):
            entry[side] = [entry[side].value, list(map(tuple, entry[side].writes)), entry[side].removes]
        hidden = orjson.dumps([entry[side] for side in ("ours", "theirs") if side != conflict.standing])
        entry["blobs"] = {key: b64encode(document.blobs.get(key) or b"").decode() for key in keys_in(hidden, keys)}
        text = orjson.dumps(entry, option=orjson.OPT_SORT_KEYS).decode()
        writes.append(Write("", ("pluginData", _NAMESPACE, conflict.key), text))
    document.replace_props(document.root, written(document.root.row(), writes).props)


def _entries(document: Document) -> dict[str, Any]:
    texts = document.root.props.get("pluginData", {}).get(_NAMESPACE, {})
    return {key: orjson.loads(text) for key, text in texts.items()}


def stored_conflicts(document: Document) -> list[Conflict]:
    try:
        conflicts = [_conflict(entry) for entry in _entries(document).values()]
    except (ValueError, TypeError, KeyError) as error:
        raise FileError(
            f'The conflicts of an earlier merge are damaged ({error}). Merge again, or clear the shared plugin data "'
            f'{_NAMESPACE}" of the document.'
        ) from None
    return sorted(conflicts, key=lambda each: (each.kind == "deletion", each.id, each.property))


def _conflict(entry: Any) -> Conflict:
    parts = {each.name: entry[each.name] for each in fields(Conflict)}
    for side in ("ours", "theirs"):
        value, writes, removes = entry[side]
        parts[side] = Option(value, tuple(Write(id, tuple(path), *rest) for id, path, *rest in writes), tuple(removes))
    return Conflict(**parts)


def forget_conflicts(document: Document, conflicts: Iterable[Conflict]) -> None:
    """Drop them from the document, which gets back the images that they held."""
    entries, writes = _entries(document), []
    for conflict in conflicts:
        for key, text in entries[conflict.key]["blobs"].items():
            if document.blobs.get(key) is None:
                document.blobs.add(b64decode(text), key)
        writes.append(Write("", ("pluginData", _NAMESPACE, conflict.key), erases=True))
    document.replace_props(document.root, written(document.root.row(), writes).props)
