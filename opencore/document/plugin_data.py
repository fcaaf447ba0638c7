"""Plugin data: strings by namespace and key, either shared or private to the plugin that wrote them."""

from __future__ import annotations

from opencore.document.properties import value_of
from opencore.document.record import Props
from opencore.errors import InvalidValueError, show

OUR_DATA = "opencore"
"""The owner for scripts, for Python and for OpenCore's own tools."""
_PRIVATE = "private:"
_UNOWNED = ""
"""Private data of format version 1, which did not record who wrote it. Every owner reads it."""


def _entries(values: Props, namespace: str) -> dict[str, str]:
    entries: dict[str, str] = value_of(values, "pluginData").get(namespace, {})
    return entries


def _with(values: Props, namespace: str, key: str, value: str) -> dict[str, dict[str, str]]:
    return {namespace: {name: text for name, text in (_entries(values, namespace) | {key: value}).items() if text}}


def private(values: Props, owner: str) -> dict[str, str]:
    return _entries(values, _UNOWNED) | _entries(values, _PRIVATE + owner)


def with_private(values: Props, owner: str, key: str, value: str) -> Props:
    claimed = _with(values, _UNOWNED, key, "") if key in _entries(values, _UNOWNED) else {}
    return {"pluginData": claimed | _with(values, _PRIVATE + owner, key, value)}


def shared(values: Props, namespace: str) -> dict[str, str]:
    return _entries(values, _shared_namespace(namespace))


def with_shared(values: Props, namespace: str, key: str, value: str) -> Props:
    return {"pluginData": _with(values, _shared_namespace(namespace), key, value)}


def _shared_namespace(namespace: object) -> str:
    if not isinstance(namespace, str) or len(namespace) < 3 or namespace.startswith(_PRIVATE):
        raise InvalidValueError(
            f"The namespace of shared plugin data needs at least 3 characters, and cannot begin with "
            f'"{_PRIVATE}". Got {show(namespace)}.'
        )
    return namespace
