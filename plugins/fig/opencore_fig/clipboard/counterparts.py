"""From the ids in a paste to those in the document."""

from __future__ import annotations

from collections.abc import Container

from opencore.document import Props
from opencore_fig.identifiers import Renaming, mode_key

_BY_PATH = frozenset({"overridesByPath", "storedValues", "storedBoxes"})


class Counterparts(Renaming):
    """An id without a counterpart would mean something else here, so it becomes empty."""

    ids: dict[str, str]

    def __init__(self, swaps: set[str], unchanged: Container[str]) -> None:
        """`unchanged` are the document's ids, where it is the one that the layers were copied in."""
        super().__init__({})
        self.modes: dict[str, str] = {}
        self.keys: dict[str, str] = {}
        self.lost_links: set[str] = set()
        self._swaps, self._unchanged = swaps, unchanged

    def record(self, id: str) -> str:
        return self.ids.get(id) or (id if id in self._unchanged else "")

    def link(self, id: str) -> str | None:
        if self._leads_somewhere(id.removeprefix("I")):
            return super().link(id)
        self.lost_links.add(id)
        return None

    def mode(self, collection: str, id: str) -> str:
        return self.modes.get(mode_key(collection, id), id)

    def key(self, key: str) -> str:
        return self.keys.get(key, key)

    def is_swap(self, key: str) -> bool:
        return key in self._swaps

    def props(self, props: Props, collection: str = "") -> Props:
        """What an instance says of a layer that is gone is left out."""
        for name in _BY_PATH.intersection(props):
            layers = props[name] and {path: each for path, each in props[name].items() if self._leads_somewhere(path)}
            props = props | {name: layers}
        return super().props(props, collection)

    def _leads_somewhere(self, path: str) -> bool:
        return all(map(self.record, path.split(";")))
