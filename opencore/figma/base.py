"""A handle on one record, with the accessors that the property declarations call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from opencore.document import Document, Property, Props, Record, kinds, plugin_data, value_of
from opencore.document.declaration import camel_case
from opencore.document.node_types import EVERYTHING
from opencore.errors import InvalidValueError, NotFoundError, ToolError
from opencore.figma.members import APIObject, member
from opencore.figma.values import MIXED, freeze
from opencore.figma.write_rules import WRITERS, checked_value

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_READERS: dict[tuple[str, str], Callable[[Any, str], Any]] = {}


def _rule(table: dict[tuple[str, str], Any], names: Iterable[str], types: Iterable[str]) -> Callable[[F], F]:
    def register(function: F) -> F:
        table.update({(type, name): function for type in types for name in names})
        return function

    return register


def reads(*names: str, types: Iterable[str] = EVERYTHING) -> Callable[[F], F]:
    """Let a method `(self, name)` answer for declared properties whose reading takes more than a look-up."""
    return _rule(_READERS, names, types)


def writes(*names: str, types: Iterable[str] = EVERYTHING) -> Callable[[F], F]:
    """Let a method `(self, name, checked value)` carry out writes that have side effects in Figma."""
    return _rule(WRITERS, names, types)


def checked(where: str, kind: kinds.Kind[T], value: Any) -> T:
    """Check an argument, naming the member in the error as Figma does."""
    try:
        return kind(value)
    except InvalidValueError as error:
        raise InvalidValueError(f"in {where}: {error}") from None


class Handle(APIObject):
    """Holds an id, so it outlives undo and the re-expansion of instances."""

    __slots__ = ("_id", "_type", "figma")

    def __init__(self, figma: FigmaAPI, record: Record) -> None:
        self.figma = figma
        self._id = record.id
        self._type = record.type

    @property
    def document(self) -> Document:
        return self.figma.document

    @property
    def record(self) -> Record:
        document = self.figma.document
        record = document.records.get(self._id) or document.get(self._id)
        if record is None:
            raise NotFoundError(f'The node with id "{self._id}" does not exist: it was removed.')
        return record

    @property
    def kind(self) -> str:
        if record := self.figma.document.records.get(self._id):
            self._type = record.type
        return self._type

    @property
    def values(self) -> Props:
        """The sparse properties in effect. Do not edit them."""
        return self.figma.document.values(self.record)

    @property
    @member()
    def id(self) -> str:
        return self._id

    @property
    @member()
    def removed(self) -> bool:
        return self.figma.document.get(self._id) is None

    def value(self, name: str) -> Any:
        """Any declared property by its camelCase name, as stored: never mixed, and not to be edited."""
        return value_of(self.values, name)

    def store(self, layer: Mapping[str, Any]) -> None:
        """Write checked properties as they are, with none of the Plugin API's side effects."""
        self.figma.document.set(self.record, layer)

    def _read(self, declaration: Property[Any]) -> Any:
        record, name = self.record, declaration.name
        if record.type not in declaration.types:
            raise self.missing(name)
        reader = _READERS.get((record.type, name))
        return freeze(reader(self, name) if reader else value_of(self.figma.document.values(record), name))

    def _write(self, declaration: Property[Any], value: Any) -> None:
        record, name = self.record, declaration.name
        if record.type not in declaration.types:
            raise self.missing(name, writing=True)
        if value is MIXED:
            raise InvalidValueError(f"in set_{name}: figma.mixed cannot be assigned. Give one value.")
        try:
            value = checked_value(self.figma, name, value)
        except InvalidValueError as error:
            raise InvalidValueError(f"in set_{name}: {error}") from None
        if record.source is not None and not declaration.overridable:
            raise self.not_overridable(name)
        if writer := WRITERS.get((record.type, name)):
            writer(self, name, value)
        else:
            self.figma.document.set(record, {name: value})

    def not_overridable(self, name: str) -> ToolError:
        return ToolError(
            f"in set_{name}: This property cannot be overridden in an instance ({self._id}). "
            "Change the main component, or detach the instance."
        )

    def assign(self, name: str, value: Any) -> None:
        """Set a member by its JavaScript or Python name."""
        found = self.members().get(name) or self.members().get(camel_case(name))
        if found is None or not found.writable:
            raise self.missing(name, writing=True)
        setattr(self, found.attribute, value)

    @member()
    def get_plugin_data(self, key: str) -> str:
        return plugin_data.private(self.values, self.figma.data_owner).get(str(key), "")

    @member()
    def set_plugin_data(self, key: str, value: str) -> None:
        key, value = checked("setPluginData", kinds.list_of(kinds.string), [key, value])
        self.store(plugin_data.with_private(self.values, self.figma.data_owner, key, value))

    @member()
    def get_plugin_data_keys(self) -> list[str]:
        return list(plugin_data.private(self.values, self.figma.data_owner))

    @member()
    def get_shared_plugin_data(self, namespace: str, key: str) -> str:
        return plugin_data.shared(self.values, namespace).get(str(key), "")

    @member()
    def set_shared_plugin_data(self, namespace: str, key: str, value: str) -> None:
        key, value = checked("setSharedPluginData", kinds.list_of(kinds.string), [key, value])
        self.store(plugin_data.with_shared(self.values, namespace, key, value))

    @member()
    def get_shared_plugin_data_keys(self, namespace: str) -> list[str]:
        return list(plugin_data.shared(self.values, namespace))

    def summary(self) -> dict[str, Any]:
        """How the object appears in a tool's result."""
        return {"id": self._id, "name": value_of(self.values, "name"), "type": self.kind}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other._id == self._id and other.document is self.document

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return f"<{self.kind} {self._id}{' (removed)' if self.removed else ' ' + repr(self.value('name'))}>"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            raise AttributeError(name) if name.startswith("_") else self.missing(camel_case(name))
