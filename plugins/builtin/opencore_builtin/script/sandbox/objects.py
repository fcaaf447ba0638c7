"""The API objects that a script has met, by number, and the values that hold them. `js/objects.js` is the other end."""

from __future__ import annotations

import math
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from opencore import FigmaAPI, Node
from opencore.document import Record
from opencore.errors import ToolError
from opencore.figma import MIXED, APIObject, Handle, Member

_SHORT_LIST = 50


class Objects:
    def __init__(self, figma: FigmaAPI) -> None:
        self._figma = figma
        self._objects: dict[int, APIObject] = {}
        self._unwrapped: dict[int, Record] = {}
        """New nodes, most of which the script never touches again."""
        self._numbers: dict[object, int] = {}
        self._free_numbers = count(1)
        self._shapes: dict[tuple[type, str], int] = {}

    def at(self, number: int) -> APIObject:
        if number not in self._objects:
            self._objects[number] = self._figma.wrap(self._unwrapped.pop(number))
        return self._objects[number]

    def add_record(self, record: Record, number: int) -> None:
        self._unwrapped[number], self._numbers[record.id] = record, number

    def add(self, target: APIObject, number: int) -> None:
        self._objects[number] = target
        self._numbers[_identity(target)] = number

    def encode(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, float):
            return value if math.isfinite(value) else {"$": "number", "v": str(value).replace("inf", "Infinity")}
        if isinstance(value, APIObject):
            return self._reference(value)
        if isinstance(value, Mapping):
            encoded = {key: self.encode(item) for key, item in value.items()}
            return {"$": "object", "v": list(encoded.items())} if "$" in value else encoded
        if value is MIXED:
            return {"$": "mixed"}
        if isinstance(value, bytes):
            return {"$": "bytes", "v": b64encode(value).decode()}
        if isinstance(value, Iterable):
            items = list(value)
            if items and all(isinstance(item, Handle) for item in items):
                return {"$": "refs", "v": self._references(items)}
            return [self.encode(item) for item in items]
        raise ToolError(f"A {type(value).__name__} cannot be handed to a script.")

    def _references(self, targets: list[Handle]) -> list[Any]:
        if len(targets) <= _SHORT_LIST:
            return [self._reference(target) for target in targets]
        return [self._numbers.get(target.id) or self._reference(target) for target in targets]

    def _reference(self, target: APIObject) -> dict[str, Any]:
        number = self._numbers.get(_identity(target))
        if number is None:
            self.add(target, number := next(self._free_numbers))
        reference: dict[str, Any] = {"$": "ref", "v": number}
        key = (type(target), target.kind)
        if key not in self._shapes:
            self._shapes[key] = len(self._shapes)
            reference["members"] = {name: _sort_of(target, member) for name, member in target.members().items()}
        reference["shape"] = self._shapes[key]
        if isinstance(target, Node) and not target.removed:
            reference["known"] = target.summary()  # What most callbacks ask for.
        return reference

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        match value.get("$"):
            case "ref":
                return self.at(value["v"])
            case "bytes":
                return b64decode(value["v"])
            case "number":
                return float(value["v"])
            case "mixed":
                return MIXED
            case "object":
                value = value["v"]
        return {key: self.decode(item) for key, item in value.items()}


def _identity(target: APIObject) -> object:
    return target.id if isinstance(target, Handle) else id(target)


def _sort_of(target: APIObject, member: Member) -> str:
    if not member.is_method:
        return "writable" if member.writable else "value"
    returns = getattr(type(target), member.attribute).__annotations__.get("return")
    return "procedure" if returns == "None" else "function"
