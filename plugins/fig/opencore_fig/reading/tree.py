"""The tree of records, without their properties."""

from __future__ import annotations

from collections.abc import Container, Iterator

from opencore.document import Place
from opencore.document.node_types import ASSETS_ID, CONTAINERS, ID_PREFIXES, ROOT_ID, SCENE, SLOT_CONTENT
from opencore_fig.reading.assets import sort_position
from opencore_fig.reading.index import Index

_PARENTS = CONTAINERS - {"INSTANCE", "DOCUMENT"}
_DEEPEST_UNPLACED = 32


class Tree:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._contents: dict[str, list[str]] = {}
        for frame, (instance, _) in index.owners.items():
            self._contents.setdefault(instance, []).append(frame)
        self.pages = [id for id in index.children.get(ROOT_ID, ()) if index.types[id] == "PAGE"]

    def places(self) -> Iterator[Place]:
        yield from self.trunk()
        for page in self.pages:
            yield from self.layers(page)

    def trunk(self) -> Iterator[Place]:
        """The root, the pages and the assets."""
        index = self._index
        yield ROOT_ID, "DOCUMENT", None, 0
        for order, id in enumerate(index.children.get(ROOT_ID, ())):
            yield from [(id, "PAGE", ROOT_ID, order)] if index.types[id] == "PAGE" else ()
        yield ASSETS_ID, "ASSETS", None, 0
        assets = list(enumerate(sorted(index.assets, key=lambda id: sort_position(index.nodes[id]))))
        for order, id in sorted(assets, key=lambda pair: index.types[pair[1]] == "VARIABLE"):
            type, collection = index.types[id], index.nodes[id].get("variableSetID")
            if parent := index.target(collection, "VARIABLE_COLLECTION") if type == "VARIABLE" else ASSETS_ID:
                yield ID_PREFIXES[type] + id, type, parent, order

    def layers(self, page: str) -> Iterator[Place]:
        pending, types, children, contents = [page], self._index.types, self._index.children, self._contents
        while pending:
            parent = pending.pop()
            for order, id in enumerate(children.get(parent, ())):
                if (type := types[id]) in SCENE:
                    yield id, type, parent, order
                    if type in _PARENTS:
                        pending.append(id)
                    elif id in contents:
                        yield from ((each, SLOT_CONTENT, id, at) for at, each in enumerate(contents[id]))
                        pending += contents[id]

    def warn_of_strays(self, placed: Container[str]) -> None:
        index = self._index
        unplaced = {id for id in index.types if id not in placed}

        def reaches_root(id: str) -> bool:
            for _ in range(_DEEPEST_UNPLACED):
                if id not in unplaced:
                    return id in index.types
                id = index.parents.get(id, "")
            return False

        if lost := sum(not reaches_root(id) for id in unplaced):
            index.warn(f"{lost} nodes are left out, because their parents are missing or form a cycle.")


def page_of(index: Index, id: str) -> str | None:
    """None for a node that has no place among the layers."""
    types, seen = index.types, set()
    while id not in seen and (types.get(id) in SCENE or id in index.owners):
        seen.add(id)
        parent = index.holder(id) or ""
        if types.get(parent) == "PAGE":
            return parent if index.parents.get(parent) == ROOT_ID else None
        if not (types.get(parent) in _PARENTS or id in index.owners or parent in index.owners):
            return None
        id = parent
    return None
