"""Which records may read differently in two versions of a file, told from their bytes.

A record is read from its own node, the nodes around and inside it, and what it names. Whatever makes reading look
further needs a rule here.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from opencore.document.node_types import ASSETS, COMPONENTS, GROUPS, ROOT_ID, SLOT_CONTENT
from opencore_fig import names
from opencore_fig.kiwi.scalars import uint_bytes
from opencore_fig.reading.index import Index, key_of
from opencore_fig.reading.original import Original

_TEMPLATES = COMPONENTS | {SLOT_CONTENT}
"""Instances are read against these and their layers."""
_LINKS = ("hyperlink", "detachedSymbolId")
"""Fields that read differently once the node that they name is gone."""
_MOST_SEARCHES = 200


def unlike_records(first: Original, second: Original) -> set[str] | None:
    """The ids of all records whose content differs, and of some more. None where any may."""
    indexes = first.index, second.index
    if (first.canvas.version, first.index.edition) != (second.canvas.version, second.index.edition):
        return None
    if not (first.schema.extends(second.schema) or second.schema.extends(first.schema)):
        return None
    changed = first.nodes.unlike(second.nodes) | {ROOT_ID}
    assets = {id for index in indexes for id in index.assets if id in changed}
    if len(assets) > _MOST_SEARCHES or any(_has_any(index, assets, {"VARIABLE_COLLECTION"}) for index in indexes):
        return None
    found = changed | set(_with_other_blobs(*indexes))
    for index, other in (indexes, indexes[::-1]):
        found.update(_below(index, other, changed), _users(index, assets))
        if assets or _has_any(index, changed, {names.VALUE_OVERRIDE}):
            found.update(index.assets)
        if any(index.types.get(id) != other.types.get(id) for id in changed) or _has_any(index, changed, COMPONENTS):
            found.update(id for name in _LINKS for id in index.message.having(name))
    for index in indexes:
        _add_ancestors(index, found)
    if first.index.owners != second.index.owners or any(_has_any(index, found, _TEMPLATES) for index in indexes):
        for index in indexes:
            found.update(id for id, type in index.types.items() if type == "INSTANCE" or type in _TEMPLATES)
            found.update(id for frame in index.owners for id in (frame, *index.descendants(frame)))
    return {index.record_id(id) for index in indexes for id in found if id in index.types}


def _has_any(index: Index, ids: Iterable[str], types: Iterable[str]) -> bool:
    return not set(types).isdisjoint(map(index.types.get, ids))


def _below(index: Index, other: Index, changed: set[str]) -> set[str]:
    """Layers read their parent, the frame around their groups, and the properties of their component and its set."""
    found: set[str] = set()
    whole: set[str] = set()
    for id in changed & index.types.keys():
        type, parent = index.types[id], index.parents.get(id, "")
        if type in COMPONENTS or (type, parent) != (other.types.get(id), other.parents.get(id, "")):
            top = parent if index.types.get(parent) == "COMPONENT_SET" else id
            whole.update(() if top in whole else (top, *index.descendants(top)))
            continue
        pending = [id]
        while pending:
            children = [child for child in index.children.get(pending.pop(), ()) if child not in found]
            found.update(children)
            pending += [child for child in children if index.types[child] in GROUPS]
    return found | whole


def _users(index: Index, assets: set[str]) -> Iterator[str]:
    """The nodes that may name these, by guid or by key."""
    for id in assets:
        yield from index.message.holding(uint_bytes(*map(int, id.split(":"))))
        if index.types.get(id) in ASSETS and (key := key_of(index.nodes[id])):
            yield from index.message.holding(key.encode())


def _with_other_blobs(first: Index, second: Index) -> Iterator[str]:
    """A vector holds only the number of its blob."""
    count = max(len(first.blobs), len(second.blobs))
    numbers = [uint_bytes(at) for at in range(count) if first.blob(at) != second.blob(at)]
    pattern = re.compile(b"|".join(map(re.escape, numbers)) if len(numbers) <= _MOST_SEARCHES else b"")
    for id, type in first.types.items() if numbers else ():
        if type in ("VECTOR", "FOREIGN") and first.message.may_match(id, pattern):
            yield id


def _add_ancestors(index: Index, found: set[str]) -> None:
    """Frames and pages read what is inside them: fixed children, held lengths, the starts of flows."""
    for id in list(found):
        while (holder := index.holder(id)) and holder not in found:
            found.add(id := holder)
