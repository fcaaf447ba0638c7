"""A design as lines for `git diff`: a heading for each layer, and under it what was authored."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any
from zlib import crc32

from opencore.document import Document, Props, Record, is_alias
from opencore.merging import Version, readable, stored_conflicts

_LONGEST_VALUE = 300
_UNLISTED = frozenset({"standIns", "networkSize"})
_BY_ENTRY = ("bindings", "propertyValues", "propertyDefinitions", "valuesByMode", "variableModes")


def lines(document: Document) -> Iterator[str]:
    version = Version(document.rows())
    collections = (each for each in document.assets.children if "modes" in each.props)
    modes = {mode["modeId"]: mode["name"] for each in collections for mode in each.props["modes"]}
    listing = _Listing(version, modes)
    yield from (f"CONFLICT {each.key}: {each.describe()}" for each in stored_conflicts(document))
    for record in (*document.root.subtree(), *document.assets.subtree()):
        if record.parent is not None:
            yield from listing.of(record)


class _Listing:
    def __init__(self, version: Version, modes: dict[str, str]) -> None:
        self._version, self._modes = version, modes

    def of(self, record: Record) -> Iterator[str]:
        """Values that layout, a style or a variable gives are left out: their cause is listed where it is."""
        assert record.parent is not None
        within = f" in {record.parent.id}" if record.parent.parent else ""
        yield f"{record.type} {self._version.label(record.id)}{within}"
        hidden = self._version.derived(record.id) | {"name"}
        hidden |= {name for name in "xy" if not readable(record.props.get(name))}  # A .fig turns 0 into 1e-6 and back.
        yield from self._properties({name: value for name, value in record.props.items() if name not in hidden}, "")

    def _properties(self, props: Props, prefix: str) -> Iterator[str]:
        for name in sorted(props.keys() - _UNLISTED):
            value = props[name]
            if name == "overridesByPath":
                for path in sorted(value):
                    yield from self._properties(value[path], f"{self._version.label(path.rpartition(';')[2])} ")
            elif name in _BY_ENTRY:
                entries = sorted((self._name(key), self._text(item, name)) for key, item in value.items())
                yield from (f"    {prefix}{name}.{key}: {text}" for key, text in entries)
            else:
                yield f"    {prefix}{name}: {self._text(value, name)}"

    def _name(self, id: str) -> str:
        return self._modes.get(id) or self._version.name(id)

    def _text(self, value: Any, name: str) -> str:
        named = value["id"] if is_alias(value) else value if name.endswith("Id") or name == "bindings" else None
        if isinstance(named, str) and named in self._version.rows:
            return self._version.label(named)
        shown = self._name(value) if name == "variableModes" else _without_bound(readable(value))
        text = json.dumps(shown, ensure_ascii=False, sort_keys=True)
        is_shown = len(text) <= _LONGEST_VALUE or name == "characters"
        return text if is_shown else f"{text[:_LONGEST_VALUE]}… (checksum {crc32(text.encode()):08x})"


def _without_bound(value: Any) -> Any:
    """Beside a binding, a .fig keeps the variable's present value, and a .design one that may be long outdated."""
    if isinstance(value, list):
        return list(map(_without_bound, value))
    if isinstance(value, dict):
        bound = value["boundVariables"] if isinstance(value.get("boundVariables"), dict) else {}
        return {key: _without_bound(item) for key, item in value.items() if key not in bound}
    return value
