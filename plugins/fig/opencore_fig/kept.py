"""What Figma's format cannot say, kept in a node's plugin data beside the fields that Figma reads.

Saving reads each node back, and notes where that differs from the record. A note holds only while the node still reads
the same there, so a later edit in Figma wins.
"""

from __future__ import annotations

import json
from array import array
from collections.abc import Callable, Container, Iterator
from math import isclose
from typing import Any

from opencore.document import PROPERTIES, Props
from opencore.document.kinds import LARGEST
from opencore.errors import InvalidValueError
from opencore_fig import names
from opencore_fig.raw import Raw, real

_ABSENT: Any = object()
_DEPTHS = {"overridesByPath": 3, "pluginData": 3, "propertyValues": 2, "propertyDefinitions": 2, "valuesByMode": 2}
"""How many keys deep a note may reach. Other properties are noted whole."""
_LAYERED = ("overridesByPath", "textRuns")


BOX = frozenset({"x", "y", "width", "height", "constraintBase"})
_SIZING = BOX.union(
    ("layoutMode", "primaryAxisSizingMode", "counterAxisSizingMode", "textAutoResize", "layoutGrow", "layoutAlign"),
    ("layoutPositioning", "constraints", "linear", "minWidth", "maxWidth", "minHeight", "maxHeight"),
)
"""The box that was authored is noted as one value, which holds only while all of these read the same."""


def alike(first: Any, second: Any) -> bool:
    """Equal, but for the rounding of 32-bit floats and for the values that variables supply."""
    if first == second:
        return True
    if isinstance(first, dict) and isinstance(second, dict):
        supplied = {*first.get("boundVariables", ())}
        supplied |= {"opacity"} if "color" in supplied and first.get("type") == "SOLID" else set()
        return first.keys() == second.keys() and all(alike(first[key], second[key]) for key in first.keys() - supplied)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(alike, first, second))
    are_numbers = isinstance(first, int | float) and isinstance(second, int | float)
    return are_numbers and isclose(first, second, rel_tol=1e-6, abs_tol=1e-4)


def _part(props: Props, names: Container[str]) -> Props:
    return {name: value for name, value in props.items() if name in names}


def notes(read: Props, meant: Props) -> list[Raw]:
    """Each has a path `at`, which is empty for the box, and the values `read` and `meant` unless they are absent."""
    box, others = _part(meant, BOX), (read.keys() | meant.keys()) - BOX
    found = [] if alike(_part(read, BOX), box) else [{"at": [], "read": _part(read, _SIZING), "meant": box}]
    return [*found, *_differences(_part(read, others), _part(meant, others), ())]


def _differences(read: Props, meant: Props, path: tuple[str, ...]) -> Iterator[Raw]:
    for key in sorted(read.keys() | meant.keys()):
        at, pair = (*path, key), {"read": read.get(key, _ABSENT), "meant": meant.get(key, _ABSENT)}
        if alike(pair["read"], pair["meant"]):
            continue
        if len(at) < _DEPTHS.get(at[0], 1) and all(isinstance(each, dict) for each in pair.values()):
            yield from _differences(pair["read"], pair["meant"], at)
        else:
            yield {"at": at, **{name: value for name, value in pair.items() if value is not _ABSENT}}


def is_notes(entry: Raw) -> bool:
    return (entry.get("pluginID"), entry.get("key")) == (names.KEEPER_ID, names.NOTES)


def _rounded(number: str) -> float:
    """As a field would hold it, so that saving again gives the same note."""
    return real(array("f", [float(number)])[0]) if abs(float(number)) < LARGEST else float(number)


def entry_of(found: list[Raw]) -> Raw:
    rounded = json.loads(json.dumps(found), parse_float=_rounded)
    if not found[0]["at"]:  # The box stays exact: a group's members may count from a far origin.
        rounded[0]["meant"] = found[0]["meant"]
    text = json.dumps(rounded, separators=(",", ":"), sort_keys=True)
    return {"pluginID": names.KEEPER_ID, "value": text, "key": names.NOTES}


def with_kept(props: Props, node: Raw, warn: Callable[[str], None]) -> Props:
    entry = next(filter(is_notes, node["pluginData"]), None)
    if entry is None:
        return props
    try:
        result = props
        found = json.loads(entry["value"])
        for note in found:
            if note["at"]:
                result = _noted(result, note["at"], note)
            elif alike(_part(props, _SIZING), note["read"]):
                result = _part(result, result.keys() - BOX) | _part(note["meant"], BOX)
        touched = BOX | {note["at"][0] for note in found if note["at"]}
        _check({name: result[name] for name in touched & result.keys()})
        return props if touched & names.NEVER_KEPT else result
    except (InvalidValueError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        warn(f'What OpenCore kept beside "{node.get("name", "")}" is damaged, so the layer is as Figma reads it.')
        return props


def _noted(values: Props, path: list[str], note: Raw) -> Props:
    key, *rest = path
    if rest:
        return values | {key: _noted(values[key], rest, note)} if key in values else values
    if not alike(values.get(key, _ABSENT), note.get("read", _ABSENT)):
        return values
    return values | {key: note["meant"]} if "meant" in note else {k: v for k, v in values.items() if k != key}


def _check(layer: Props) -> None:
    """Anyone may have written the file, and readers count on complete values."""
    for name, value in layer.items():
        if name in PROPERTIES and value is not None:
            if not alike(PROPERTIES[name].kind(value), value):
                raise ValueError(name)
            if name in _LAYERED:
                for each in value.values() if isinstance(value, dict) else value:
                    _check(each)
            if name == "textRuns" and not all(type(run["start"]) is type(run["end"]) is int for run in value):
                raise ValueError(name)
