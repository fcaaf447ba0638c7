"""The properties and the box of each record, read when they are asked for."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import DEFAULTS, Props, Record
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS, FRAMES, GROUPS, SCENE, SLOT_CONTENT
from opencore.geometry import Box
from opencore_fig.kept import with_kept
from opencore_fig.kiwi.scalars import uint_bytes
from opencore_fig.reading.assets import read_asset
from opencore_fig.reading.components import Components
from opencore_fig.reading.held import held_lengths
from opencore_fig.reading.index import Index, key_of
from opencore_fig.reading.instances import DerivedText, read_instance
from opencore_fig.reading.nodes import box_of, read_node, sparse
from opencore_fig.reading.tree import page_of

Content = tuple[Props, Box | None]

_PROPERTY_FIELDS = ("componentPropRefs", "parameterConsumptionMap", "variableConsumptionMap")
_MOST_SEARCHES = 50
"""Each goes through the whole message. Beyond these, reading every node costs less."""


class Contents:
    def __init__(self, index: Index) -> None:
        self.components = Components(index)
        self.derived_texts: dict[str, list[DerivedText]] = {}
        """Of each instance that has been read."""
        self._index, self._searches = index, 0
        self._known: dict[str, Content] = {ASSETS_ID: ({}, None)}

    def content(self, id: str) -> Content:
        if id not in self._known:
            props, box = self.as_figma_reads(id)
            node = self._index.nodes[self._index.stored_id(id)]
            self._known[id] = with_kept(props, node, self._index.warn) if "pluginData" in node else props, box
        return self._known[id]

    def box(self, id: str) -> Box | None:
        if self._index.types.get(id) not in SCENE:
            return None
        return self._index.message.stored_box(id) or box_of(self._index.nodes[id])

    def remember(self, id: str, content: Content) -> None:
        self._known[id] = content

    def as_figma_reads(self, id: str) -> Content:
        """Without what is kept beside the node's fields."""
        index = self._index
        id = index.stored_id(id)
        node, type = index.nodes[id], index.types[id]
        if type in ASSETS:
            return sparse(type, read_asset(index, id)), None
        if type == SLOT_CONTENT:
            return {"slotKey": index.owners[id][1]}, None
        box = box_of(node) if type in SCENE else None
        props = read_node(index, id, box)
        if box and type not in GROUPS and props["constraints"] != DEFAULTS["constraints"]:
            props["constraintBase"] = self._frame_size(id)
        if box and not node.keys().isdisjoint(_PROPERTY_FIELDS):
            props["propertyReferences"] = self.components.references(node, self._component_around(id))
        if type in COMPONENTS:
            props["propertyDefinitions"] = self.components.definitions(node)
        if type != "INSTANCE":
            props |= held_lengths(index, id, props) if "stackMode" in node and index.edition > 1 else {}
            return sparse(type, props), box
        main = self._main(self.components.component_of(node))
        props, self.derived_texts[id] = read_instance(index, self.components, id, props, main)
        return props, box

    def _frame_size(self, id: str) -> list[float] | None:
        index, parent = self._index, self._index.parents[id]
        while index.types[parent] in GROUPS:
            parent = index.parents[parent]
        return list(box_of(index.nodes[parent])[2:]) if index.types[parent] in FRAMES | {SLOT_CONTENT} else None

    def _component_around(self, id: str) -> str | None:
        parent = self._index.parents.get(id)
        while parent and self._index.types[parent] != "COMPONENT":
            parent = self._index.holder(parent)
        return parent

    def _main(self, id: str | None) -> Record | None:
        """A component, with its set."""
        if id is None or page_of(self._index, id) is None:
            return None
        main, parent = Record(id, "COMPONENT", 0, *self.content(id)), self._index.parents[id]
        if self._index.types[parent] == "COMPONENT_SET":
            main.parent = Record(parent, "COMPONENT_SET", 0, *self.content(parent))
        return main

    def possible_users(self, id: str) -> Iterable[str]:
        index = self._index
        stored = index.stored_id(id)
        if stored not in index.types or self._searches > _MOST_SEARCHES:
            return ()
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return map(index.record_id, index.types)
        node = index.nodes[stored]
        names = [uint_bytes(*node["guid"].values()), key_of(node).encode(), f'{stored}"'.encode()]
        found = {user for name in names if name for user in index.message.holding(name)}
        if index.types[stored] == "COMPONENT":  # A short guid occurs everywhere by chance.
            return [user for user in found if index.types[user] == "INSTANCE"]
        collections = (each for each in index.assets if index.types[each] == "VARIABLE_COLLECTION")
        return [*map(index.record_id, found), *map(index.record_id, collections)]
