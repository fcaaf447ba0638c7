"""Unresolved conflicts travel in the document, as plugin data of its root, which every format keeps."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import orjson

from opencore.document import Document, kinds
from opencore.document.blobs import keys_in
from opencore.errors import FileError, InvalidValueError
from opencore.merging.conflict import Conflict, Option, Write
from opencore.merging.leaves import written

_NAMESPACE = "opencore-conflicts"


def keep_conflicts(document: Document, conflicts: Iterable[Conflict]) -> None:
    """Each holds the images that it names, since a `.fig` keeps only those that layers show."""
    conflicts = list(conflicts)
    writes, keys = [], document.blobs.all_keys() if conflicts else []  # Listing them reads all of a .fig.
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
    try:
        return {key: _entry(orjson.loads(text)) | {"key": key} for key, text in texts.items()}
    except (ValueError, InvalidValueError) as error:
        raise FileError(
            f'The conflicts of an earlier merge are damaged ({error}). Merge again, or clear the shared plugin data "'
            f'{_NAMESPACE}" of the document.'
        ) from None


def _option(parts: Any) -> Option:
    value, writes, removes = _triple(parts)
    return Option(value, tuple(kinds.list_of(_write)(writes)), tuple(_strings(removes)))


def _write(parts: Any) -> Write:
    id, path, value, erases = kinds.list_of(kinds.json_value, 4)(parts)
    if not path:
        raise InvalidValueError("a write has no path")
    return Write(kinds.string(id), tuple(_strings(path)), value, kinds.boolean(erases))


_strings, _triple = kinds.list_of(kinds.string), kinds.list_of(kinds.json_value, 3)
_entry = kinds.record(
    dict.fromkeys(("id", "name", "type", "property", "note", "key"), kinds.string)
    | {"kind": kinds.choice("value", "place", "deletion"), "standing": kinds.optional(kinds.choice("ours", "theirs"))}
    | {"ours": _option, "theirs": _option, "blobs": kinds.map_of(lambda text: b64decode(kinds.string(text)))}
)


def stored_conflicts(document: Document) -> list[Conflict]:
    """Deletions come last, since resolving one may take away what the others are about."""
    entries = _entries(document).values()
    conflicts = [Conflict(**{each.name: entry[each.name] for each in fields(Conflict)}) for entry in entries]
    return sorted(conflicts, key=lambda each: (each.kind == "deletion", each.id, each.property))


def forget_conflicts(document: Document, conflicts: Iterable[Conflict]) -> None:
    """Drop them from the document, which gets back the images that they held."""
    entries, writes = _entries(document), []
    for conflict in conflicts:
        for key, data in entries[conflict.key]["blobs"].items():
            if document.blobs.get(key) is None:
                document.blobs.add(data, key)
        writes.append(Write("", ("pluginData", _NAMESPACE, conflict.key), erases=True))
    document.replace_props(document.root, written(document.root.row(), writes).props)
