"""Images and other bytes, addressed by their SHA-1 as Figma's images are."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

import orjson

_SHA1 = re.compile(rb"[0-9a-f]{40}")


class Blobs:
    def __init__(
        self,
        fetch: Callable[[str], bytes | None] = lambda key: None,
        stored_keys: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self._fetch = fetch
        self._stored_keys = stored_keys
        self.unsaved: dict[str, bytes] = {}

    def add(self, data: bytes, key: str | None = None) -> str:
        """Keep `data` and return its key. Importers pass the key that their file uses."""
        from hashlib import sha1

        key = key or sha1(data, usedforsecurity=False).hexdigest()
        self.unsaved[key] = data
        return key

    def get(self, key: str) -> bytes | None:
        return self.unsaved[key] if key in self.unsaved else self._fetch(key)

    def all_keys(self) -> list[str]:
        return sorted({*self.unsaved, *self._stored_keys()})

    def named_in(self, values: Iterable[object]) -> Blobs:
        """Those whose keys occur anywhere in the JSON values, so that data of absent plugins keeps its own."""
        keys = self.all_keys()
        keys = sorted(keys_in(orjson.dumps(list(values)), keys)) if keys else []
        kept = set(keys)
        return Blobs(lambda key: self.get(key) if key in kept else None, lambda: keys)


def keys_in(text: bytes, keys: Iterable[str]) -> set[str]:
    hashes = set(_SHA1.findall(text))
    return {key for key in keys if key.encode() in (hashes if _SHA1.fullmatch(key.encode()) else text)}
