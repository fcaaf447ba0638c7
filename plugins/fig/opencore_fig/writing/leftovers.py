"""The blobs and images that only deleted or replaced content used."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from opencore_fig.kiwi import Skipped
from opencore_fig.kiwi.scalars import uint_bytes
from opencore_fig.kiwi.schema import UINT
from opencore_fig.raw import Raw
from opencore_fig.reading.original import Original

_IMAGE_HASH = re.compile(rb"\x01\x14(?=(.{20}))", re.DOTALL)
"""How an `Image` encodes its hash. This finds those in fields that we do not model, too."""
_MOST_SEARCHES = 100
"""Each goes through the whole message. Beyond these, decoding every node costs less."""


class Leftovers:
    def __init__(self, original: Original, changes: Mapping[str, Raw | None]) -> None:
        self._nodes, self._changes = original.nodes, changes
        self._replaced = [id for id in changes if id in self._nodes]
        fields = (field for each in original.schema.definitions for field in each.fields)
        self._fields = {(each.name, each.id) for each in fields if each.name.endswith("Blob") and each.type == UINT}
        """Those that hold the index of a blob, whether or not we model them."""

    def images(self, message: bytes) -> list[str]:
        """`message` is the new one."""
        data = self._nodes.data
        hashes = {hash for id in self._replaced for hash in _IMAGE_HASH.findall(data, *self._nodes.span(id))}
        if len(hashes) > _MOST_SEARCHES:
            return [hash.hex() for hash in hashes.difference(_IMAGE_HASH.findall(message))]
        return [hash.hex() for hash in hashes if hash not in message]

    def blobs(self) -> set[int]:
        """They are emptied and keep their places, since the nodes that stay hold indices."""
        nodes, changes = self._nodes, self._changes
        if not (unused := self._used_by(nodes[id] for id in self._replaced)):
            return unused
        unused -= self._used_by(changes.values())
        if len(unused) > _MOST_SEARCHES:
            return unused - self._used_by(nodes[id] for id in nodes if id not in changes)
        return {blob for blob in unused if not self._is_used_elsewhere(blob)}

    def _is_used_elsewhere(self, blob: int) -> bool:
        parts = {uint_bytes(id, blob) for _, id in self._fields}
        holders = (id for part in parts for id in self._nodes.holding(part) if id not in self._changes)
        return any(blob in self._used_by([self._nodes[id]]) for id in holders)

    def _used_by(self, nodes: Iterable[Raw | None]) -> set[int]:
        names = {name for name, _ in self._fields}
        used: set[int] = set()
        pending: list[Any] = list(filter(None, nodes))
        while pending:
            for name, value in pending.pop().items():
                if name in names:
                    used.add(value)
                elif type(value) is dict:
                    pending.append(value)
                elif isinstance(value, list | Skipped) and value and type(value[0]) is dict:
                    pending += value
        return used
