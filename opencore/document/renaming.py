"""Rewrites every id that a record's properties name, as an import from a library and a merge must."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from opencore.document.links import relinked
from opencore.document.record import Props
from opencore.document.variables import STYLE_TYPES, is_alias

_ONE_ID = frozenset({"componentId", "detachedFrom", "parentCollectionId", *STYLE_TYPES})
_BY_PATH = frozenset({"overridesByPath", "storedValues", "storedBoxes"})
_OPAQUE = frozenset({"foreign", "pluginData", "network", "storedText"})


@dataclass
class Renaming:
    ids: Mapping[str, str]
    """New ids of records, by their old ones."""
    components: Container[str] = ()
    """The old ids of components. Any other string in a component property is the user's text."""
    modes: Mapping[str, str] = field(default_factory=dict)
    property_keys: Mapping[str, str] = field(default_factory=dict)

    def id(self, id: str) -> str:
        return self.ids.get(id, id)

    def path(self, path: str) -> str:
        return ";".join(map(self.id, path.split(";")))

    def mode(self, mode: str) -> str:
        """An extension's mode ids begin with its own id."""
        extension, slash, rest = mode.partition("/")
        return self.modes.get(mode) or (self.id(extension) + slash + rest if slash else mode)

    def key(self, key: str) -> str:
        return self.property_keys.get(key, key)

    def props(self, props: Props) -> Props:
        return relinked(self._layer(props), self.ids)

    def _layer(self, props: Props) -> Props:
        return {name: self._property(name, value) for name, value in props.items()}

    def _property(self, name: str, value: Any) -> Any:
        if not value or name in _OPAQUE:
            return value
        if name in _ONE_ID:
            return self.id(value)
        if name in _BY_PATH:
            return _mapped(value, self.path, lambda item: self._layer(item) if isinstance(item, dict) else item)
        match name:
            case "textRuns":
                return [self._layer(run) for run in value]
            case "bindings":
                return _mapped(value, str, self.id)
            case "variableModes":
                return _mapped(value, self.id, self.mode)
            case "valuesByMode":
                return _mapped(value, self.mode, self._value)
            case "variableOverrides":
                return _mapped(value, self.id, lambda values: _mapped(values, self.mode, self._value))
            case "modes":
                return [{key: item if key == "name" else self.mode(item) for key, item in m.items()} for m in value]
            case "propertyValues" | "propertyDefinitions":
                return _mapped(value, self.key, lambda item: self._value(item, may_name_components=True))
            case "propertyReferences":
                return _mapped(value, str, self.key)
            case "slotOrigin":
                return self.path(value)
            case "slotKey":
                path, separator, key = value.rpartition(";")
                return self.path(path) + separator + self.key(key)
        return self._value(value)

    def _value(self, value: Any, may_name_components: bool = False) -> Any:
        if is_alias(value):
            return value | {"id": self.id(value["id"])}
        if isinstance(value, dict):
            may_name_components = may_name_components and value.get("type") != "TEXT"
            return {key: self._value(item, may_name_components) for key, item in value.items()}
        if isinstance(value, list):
            return [self._value(item, may_name_components) for item in value]
        return self.id(value) if may_name_components and value in self.components else value


def _mapped(value: Props, key_of: Callable[[str], str], item_of: Callable[[Any], Any]) -> Props:
    return {key_of(key): item_of(item) for key, item in value.items()}
