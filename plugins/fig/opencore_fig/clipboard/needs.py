"""What a selection needs beside itself: components, styles, variables and the sources of patterns."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import Document, Props, Record, value_of
from opencore.document.node_types import ASSETS, COMPONENTS, SCENE
from opencore_fig.identifiers import Renaming, collection_of


def swap_keys(document: Document) -> set[str]:
    """The keys of the component properties whose values are components."""
    components = [document.records[id] for id in document.components]
    owners = {*components, *(each.parent for each in components if each.parent and each.parent.type in COMPONENTS)}
    definitions = (pair for each in owners for pair in value_of(each.props, "propertyDefinitions").items())
    return {key for key, definition in definitions if definition["type"] == "INSTANCE_SWAP"}


class _Names(Renaming):
    """Changes nothing, and lists the ids that it meets."""

    def __init__(self, swaps: set[str]) -> None:
        super().__init__({})
        self._swaps = swaps
        self.met: list[str] = []

    def record(self, id: str) -> str:
        self.met.append(id)
        return id

    def path(self, path: str) -> str:
        return path

    def link(self, id: str) -> str:
        return id

    def origin(self, id: str) -> str:
        return id

    def mode(self, collection: str, id: str) -> str:
        self.record(id.partition("/")[0] if "/" in id else collection)
        return id

    def is_swap(self, key: str) -> bool:
        return key in self._swaps


class Needs:
    def __init__(self, document: Document, selection: list[Record]) -> None:
        self._document, self.swaps = document, swap_keys(document)
        self._taken = {each for top in selection for each in top.subtree()}
        self.assets: dict[Record, None] = {}
        """Of a collection, only the variables that are used."""
        self.layers: dict[Record, None] = {}
        """Components and whole sets, each after those that it uses."""
        for top in selection:
            self._add_used_by(top.subtree())
        count = -1
        while count != len(self.assets):  # An extension's values may be aliases of further variables.
            count = len(self.assets)
            self._add_used_by([each for each in self.assets if "variableOverrides" in each.props])

    def props(self, record: Record) -> Props:
        """An extension leaves behind its values for the variables that stay."""
        if "variableOverrides" not in record.props:
            return record.props
        records, overrides = self._document.records, record.props["variableOverrides"].items()
        return record.props | {
            "variableOverrides": {id: each for id, each in overrides if records.get(id) in self.assets}
        }

    def _add_used_by(self, records: Iterable[Record]) -> None:
        names = _Names(self.swaps)
        for record in records:
            names.props(self.props(record), collection_of(record))
        for record in filter(None, map(self._document.records.get, dict.fromkeys(names.met))):
            if record.type in ASSETS and record not in self.assets:
                self.assets[record] = None
                self._add_used_by([record])
            elif record.type in SCENE and record not in self._taken:
                self._add_layer(record)

    def _add_layer(self, record: Record) -> None:
        top = [record, *(each for each in record.ancestors() if each.type in COMPONENTS)][-1]
        fresh = [each for each in top.subtree() if each not in self._taken]
        self._taken.update(fresh)
        self._add_used_by(fresh)
        self.layers[top] = None
