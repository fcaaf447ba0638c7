"""Gives the ids inside properties other spellings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document import STYLE_TYPES, Props, Record, is_alias, value_of

_NAMING = frozenset({*STYLE_TYPES, "componentId", "parentCollectionId"})
_NESTING = frozenset(
    {"fills", "strokes", "backgrounds", "effects", "layoutGrids", "textDecorationColor"}
    | {"reactions", "flowStartingPoints", "hyperlink"}
)
"""Properties with aliases or links somewhere inside."""


def collection_of(record: Record) -> str:
    """The collection to which the modes in a record's properties belong."""
    return record.parent.id if record.type == "VARIABLE" and record.parent else record.id


def mode_key(collection: str, mode: str) -> str:
    """A mode's id is unique only in its collection. An extension's already has that in front."""
    return mode if "/" in mode else f"{collection}/{mode}"


class Renaming:
    """It knows where ids stand, so a user's own text that reads like one stays as it is."""

    def __init__(self, ids: Mapping[str, str]) -> None:
        self.ids = ids

    def record(self, id: str) -> str:
        return self.ids.get(id, id)

    def link(self, id: str) -> str | None:
        """For a layer that is only pointed at. None ends the link."""
        return "I" + self.path(id[1:]) if id.startswith("I") else self.record(id)

    def mode(self, collection: str, id: str) -> str:
        return "/".join(map(self.record, id.split("/")))

    def key(self, key: str) -> str:
        """For a component property."""
        return key

    def is_swap(self, key: str) -> bool:
        """Whether a component property's values are components, and not text."""
        return True

    def path(self, path: str) -> str:
        return ";".join(map(self.record, path.split(";")))

    def props(self, props: Props, collection: str = "") -> Props:
        return {name: value and self._value(name, value, props, collection) for name, value in props.items()}

    def _value(self, name: str, value: Any, props: Props, collection: str) -> Any:
        if name in _NAMING:
            return self.record(value)
        if name in _NESTING:
            return self._nested(value)
        match name:
            case "bindings":
                return {field: self.record(id) for field, id in value.items()}
            case "textRuns":
                return [self.props(run) for run in value]
            case "overridesByPath" | "storedValues":
                return {self.path(path): self.props(layer) for path, layer in value.items()}
            case "storedBoxes":
                return {self.path(path): box for path, box in value.items()}
            case "detachedFrom":
                return self.origin(value)
            case "slotOrigin":
                return self.path(value)
            case "slotKey":
                path, separator, key = value.rpartition(";")
                return (path and self.path(path)) + separator + self.key(key)
            case "propertyReferences":
                return {field: self.key(key) for field, key in value.items()}
            case "propertyValues":
                return {self.key(key): self._given(self.is_swap(key), each) for key, each in value.items()}
            case "propertyDefinitions":
                return {
                    self.key(key): each
                    | {"defaultValue": self._given(each["type"] == "INSTANCE_SWAP", each["defaultValue"])}
                    for key, each in value.items()
                }
            case "variableModes":
                return {self.record(id): self.mode(id, mode) for id, mode in value.items()}
            case "valuesByMode":
                return self._by_mode(collection, value)
            case "variableOverrides":
                return {self.record(id): self._by_mode(collection, each) for id, each in value.items()}
            case "modes":
                owners = {"modeId": collection, "parentModeId": value_of(props, "parentCollectionId")}
                return [
                    each | {field: self.mode(owner, each[field]) for field, owner in owners.items() if field in each}
                    for each in value
                ]
        return value

    def origin(self, id: str) -> str:
        """For the component that a frame was detached from."""
        return self.record(id)

    def _by_mode(self, collection: str, values: Props) -> Props:
        return {self.mode(collection, mode): self._nested(each) for mode, each in values.items()}

    def _given(self, is_swap: bool, value: Any) -> Any:
        return self.record(value) if is_swap and isinstance(value, str) else self._nested(value)

    def _nested(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._nested(item) for item in value]
        if not isinstance(value, dict):
            return value
        if is_alias(value) and isinstance(value.get("id"), str):
            return value | {"id": self.record(value["id"])}
        result = {field: self._nested(item) for field, item in value.items()}
        texts = {field: item for field, item in value.items() if item and isinstance(item, str)}
        if texts.get("type") == "NODE" and "value" in texts:
            return result | {"value": target} if (target := self.link(texts["value"])) else None
        for field in texts.keys() & {"destinationId", "nodeId"}:
            result[field] = self.link(texts[field])
        for field in texts.keys() & {"sourceNodeId", "variableId", "variableCollectionId"}:
            result[field] = self.record(texts[field])
        if "variableModeId" in texts:
            result["variableModeId"] = self.mode(texts.get("variableCollectionId", ""), texts["variableModeId"])
        return result
